"""A place in a move's text, which only moves forward over what has been matched."""

import functools
import re
import string
from collections.abc import Iterable

from engine.base.names import fold
from engine.riftwalker.notation.prose.sentence import FOE, Names, Sentence
from engine.riftwalker.notation.prose.whom import aim_of
from engine.riftwalker.notation.prose.words import ACTIONS, END_OF_WORD, OTHER, OWN, POOL, is_of_the_rules

# `str.lower` can change a text's length, and so its positions.
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_FULL_STOP = re.compile(r"(?<!\bft)(?<!\bvs)[.!?]+\"?(?: |$)|(?<=\bft)\.(?: (?=[A-Z])|$)|; | - |[.;]$")
# Some books open a move with its actions and traits, as in “[one-action] (fire, primal)”. Each is a sentence.
_TAGS = re.compile(rf"(?:{ACTIONS}|\([a-z, ]+\)(?= [A-Z]))( (?:Effect (?=[A-Z]))?)")
_ANY_FOE = ("monster", "beast", "brute")
_EPITHET = r"(?:(?:great|old|huge|massive|giant|mighty|maddened|enraged|wounded|furious|hulking|ancient|foul) ){0,2}"
# Other games call a Walker a creature too, but not in a move's first words, where it acts.
_THE_CREATURE_ACTS = re.compile(r"the creature(?:'s| (?!takes|suffers|loses|is|has|makes|rolls|falls|needs)[a-z]+s\b)")
Span = tuple[int, int]


class Cursor:
    """`lowered` is the text in lower case, with foes' names masked. `end` is that of the sentence being read."""

    def __init__(self, text: str, names: Names) -> None:
        self.text = re.sub(
            r"\b(ft|vs)\.(?! [A-Z][a-z]+ [a-z]+ |$)|\b(vs)\.", lambda found: found[1] or found[2], text, flags=re.I
        )
        self.names = names
        lowered = _with_its_short_names_masked(_masked(self.text, names), names.own)
        self._short_names = _short_names(self.text, lowered, names)
        for word in self._short_names:
            lowered = re.sub(rf"(?<=\bthe ){re.escape(word)}\b", OTHER * len(word), lowered)
        self.lowered = lowered
        self.at = 0
        self.end = len(self.text)

    def sentences(self) -> list[Span]:
        stops = [found.span() for found in _FULL_STOP.finditer(self.text)]
        at = 0
        while tag := _TAGS.match(self.text, at):
            stops.append(tag.span(1))
            at = tag.end()
        stops.sort()
        starts = [0, *(end for _, end in stops)]
        ends = [*(start for start, _ in stops), len(self.text)]
        return [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]

    def peek(self, pattern: str) -> re.Match[str] | None:
        """Return a match of whole words that starts here."""
        return _compiled(pattern).match(self.lowered, self.at, self.end)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Move past a match, and the space after it."""
        if found := self.peek(pattern):
            self.move_to(found.end())
        return found

    def take_any(self, patterns: Iterable[str]) -> re.Match[str] | None:
        return next(filter(None, map(self.take, patterns)), None)

    def move_to(self, position: int) -> None:
        self.at = position + self.lowered.startswith(" ", position, self.end)

    def typed(self, start: int, end: int) -> str:
        return self.text[start:end].strip(" ,:")

    def name_of(self, mention: re.Match[str]) -> str:
        """Return the whole name of the foe in a match, in the plural if it was typed so."""
        mask = re.compile(f"{OWN}+|{OTHER}+").search(self.lowered, *mention.span())
        typed = self.text[slice(*(mask or mention).span())]
        if mask and OWN in mask[0]:
            return self.names.own
        return self._short_names.get(fold(typed), typed)

    def is_of_the_rules(self, start: int, end: int) -> bool:
        return is_of_the_rules(self.lowered[start:end], self.text[max(start - 1, 0) : end])


@functools.lru_cache(maxsize=256)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern}){END_OF_WORD}")


def _masked(text: str, names: Names) -> str:
    sentence = Sentence(text, names)
    return re.sub(FOE, lambda found: _mask_for(sentence, found), sentence.rest).translate(_LOWER)


def _with_its_short_names_masked(lowered: str, own: str) -> str:
    """A Dire Boar is also “the boar”, and “the great beast”."""
    words = [word for word in re.findall(r"\w{3,}", fold(own)) if word != "the" and not aim_of(word)]
    nouns = [*words, *_ANY_FOE]
    if _THE_CREATURE_ACTS.match(lowered) and not re.search(r"(?<!the )creature", lowered):
        nouns.append("creature")
    short = rf"(?:(?<=\bthe )|(?<=\bthis )){_EPITHET}(?:{'|'.join(nouns)})\b"
    # With no article, only the last word of its name is the foe.
    alone = rf"|(?:^|(?<=[.,;] )|(?<= - )|(?<= and )){words[-1]}\b" if words else ""
    names_no_check = rf"(?! (?:check|save)(?!s? (?:their |with )?{POOL}))"
    return re.sub(rf"(?:{short}{alone}){names_no_check}", lambda found: OWN * len(found[0]), lowered)


def _short_names(text: str, lowered: str, names: Names) -> dict[str, str]:
    """Return the other foes that a move names, each by its last word. A word that two share is left out."""
    named = {names.find(text[slice(*found.span())]) or "" for found in re.finditer(f"{OTHER}+", lowered)} - {""}
    words = [fold(name).split()[-1] for name in named]
    return {word: name for word, name in zip(words, named, strict=True) if words.count(word) == 1 and not aim_of(word)}


def _mask_for(sentence: Sentence, name: re.Match[str]) -> str:
    is_own = fold(sentence.words_of(name)) == fold(sentence.names.own)
    return OWN * len(name[0]) if is_own else name[0]
