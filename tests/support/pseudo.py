"""A pseudo-language. It has no Latin letters, so any that reach a player were not translated."""

import gettext
import re
import string

from cogs.riftwalker.homebrew import EXAMPLE
from cogs.shared._random import _EXAMPLE as TABLE_EXAMPLE
from engine.access.anonymity import FORMER_PLAYER
from engine.forecast import creatures
from engine.registry import GAMES
from engine.riftwalker.notation.library import RITUAL, SCENES
from engine.riftwalker.party import READY_MADE
from engine.riven._mission_tables import our_tables
from engine.shared.layouts import LAYOUTS
from engine.shared.marks import USUAL_CONDITIONS
from tests.support.tour import STAT_BLOCK

_LETTERS = str.maketrans(string.ascii_letters, "абцдефгхийклмнопяржтувшщызАБЦДЕФГХИЙКЛМНОПЯРЖТУВШЩЫЗ")
_FIELD = re.compile(r"(\{\{|\}\}|\{\w+(?::[^{}]*)?\})")
_NAMING_FIELDS = ("name", "names", "notes", "conditions", "about", "note")
# Timestamps, links, what a user typed or could type, and a stat line.
_NOT_PROSE = re.compile(r"<t:[^>]*>|https://\S+|“[^”]*”|/[a-z][a-z ]*|\b\d*d\d+\S*|\bHP \d")
# A label that is too long loses its middle, which can leave the start and the end of a name.
_CUT_SHORT = re.compile(r"[A-Za-z<>*_ ]*…(?=.*\w)[A-Za-z<>*_ ]*")
# What is typed as it is: a clock's suggested consequences, and the options that one game's /harvest lacks.
_TYPED = re.compile(r"^(?:win|lose)$|^add(?= [A-Z])")
# The notation stays English: a scene's line of stats, and the clauses that a Power can have.
_NOTATION = re.compile(r"^scene (?:HP|W) .*|damage, heal, condition, pass, targets, turns \S+ note")
_HARVEST_OPTIONS = re.compile(r"\b(?:ingenuity|focus|done)\b")


def disguised(text):
    return text.translate(_LETTERS)


class _Pseudo(gettext.NullTranslations):
    def gettext(self, message):
        parts = _FIELD.split(message)
        return "".join(part if position % 2 else disguised(part) for position, part in enumerate(parts))

    def ngettext(self, msgid1, msgid2, n):
        return self.gettext(msgid1 if n == 1 else msgid2)


PSEUDO = _Pseudo()


def _names_of_made_foes():
    tables = [table for name, table in vars(creatures).items() if name.isupper()]
    abouts = (*(kind.about for kind in creatures.KINDS), *creatures.MANNERS.values())
    return [*abouts, *re.findall(r"['\"]([A-Z][^'\":]*(?:'s[^\":]*)?)", repr(tables))]


class English:
    """Finds Latin words that are neither a user's, a name, nor something that is typed as it is."""

    def __init__(self):
        self._phrases = {"Hanna", "Nate", "Passerby", "Manager", "Zog", "Quib", "Grue", "Dazed", "Shardkeeper"}
        # These are stored as names, like those that users type.
        self._phrases |= {*USUAL_CONDITIONS, FORMER_PLAYER.name}
        self._phrases |= {*READY_MADE, *LAYOUTS, *_names_of_made_foes(), "Shield Its Own", "Call Another"}
        self._phrases |= {"attack the nearest ally", "Boosted", "Weakened", "Follower", "Veteran", "Champion", "Legend"}
        # Examples of what to type.
        self._phrases |= {
            "shard",
            "3 skill",
            "d20+5 adv",
            "1d20+5 adv",
            "1d20 adv",
            "name:ritual",
            "mine",
            "bonus",
            "game:plain",
            *EXAMPLE.splitlines(),
            *TABLE_EXAMPLE.splitlines(),
            *(part.strip() for part in re.split(r"[\n,]|1-6", STAT_BLOCK)),
        }
        # The words of our missions' tables, between the dice and the tables that a row rolls.
        for table in (*our_tables("fantasy"), *our_tables("sci-fi")):
            pieces = (re.split(r"\[\[.*?\]\]|\{.*?\}|[:;,.()]", row.text) for row in table.rows)
            self._phrases |= {table.name, *(piece.strip() for row in pieces for piece in row)}
        self.learn(RITUAL, *SCENES)
        for game in GAMES.values():
            self._phrases |= {*game.player_counters, *game.piece_counters, *game.notation.example.splitlines()}
            self._phrases |= set(re.findall(r"^[^:\n]+?(?= x\d|:)", game.notation.example, re.M))
            self._phrases |= {game.title, game.credit, game.key}
            self._phrases |= {word for each in game.settings for word in (each.name, each.unset, *each.examples)}

    def learn(self, *models):
        """Take in the names that these tables or events hold."""
        for model in models:
            self._learn(model.model_dump())

    def _learn(self, part, field=""):
        if isinstance(part, dict):
            for name, value in part.items():
                self._learn(value, name)
        elif isinstance(part, tuple):
            for each in part:
                self._learn(each, field)
        elif isinstance(part, str) and field in _NAMING_FIELDS:
            self._phrases.add(part)

    def found_in(self, texts):
        """Return each English word, with a line that has it."""
        phrases = sorted({re.sub(r" \d+$", "", each) for each in self._phrases if each}, key=len, reverse=True)
        known = re.compile(rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, phrases))})(?![A-Za-z])", re.IGNORECASE)
        found = {}
        for line in {line for text in texts for line in text.splitlines()}:
            plain = _TYPED.sub(" ", _NOTATION.sub(" ", line.replace("\\", "")))
            if "/harvest" in plain:
                plain = _HARVEST_OPTIONS.sub(" ", plain)
            rest = _NOT_PROSE.sub(" ", known.sub(" ", _CUT_SHORT.sub(" ", plain)))
            found |= dict.fromkeys(re.findall("[A-Za-z]{2,}", rest), line)
        return found
