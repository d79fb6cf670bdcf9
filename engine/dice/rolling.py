"""Dice for one action: rolled by a source of chance that is passed in, or read from entered faces."""

import contextlib
import functools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.base.errors import Option, Question, RuleError
from engine.base.limits import DICE_PER_ROLL
from engine.base.model import Action, Frozen, Rolling
from engine.base.names import _english_for, fold
from engine.base.text import listed, quoted, whole_number
from engine.base.wording import Series, StoredText, Text, sentences, term

# Given a roll's key and how many sides the die has, returns which side came up, from 0.
Chance = Callable[[str, int], int]
_MOST_FACES_TO_TAP = 20


class Purpose(NamedTuple):
    """What a roll is for. Undone dice are stored under `key`, so it never changes. `words` is a template."""

    key: str
    words: str

    def of(self, **blanks: str) -> "Purpose":
        """Fill in the blanks, as in `damage of {move}`."""
        return _filled(self, **blanks)


# Typed, since our word and a user's can be spelt alike.
@functools.lru_cache(maxsize=512, typed=True)
def _filled(purpose: Purpose, /, **blanks: str) -> Purpose:
    words = Text(purpose.words, **blanks)  # not a message: the template is written where the purpose is
    return Purpose(purpose.key.format_map(blanks), words)


@dataclass(frozen=True)
class Die:
    """`name` and `faces` are stored, and shown by `term` and `face_in_words`. `expects` is a `Text`."""

    name: str
    faces: tuple[str, ...]
    # Turns entered text into a face, or None. It may accept faces that a stand-in lacks.
    read: Callable[[str], str | None]
    expects: str
    stand_in: bool = False
    words_per_face: int = 1
    succeeds: tuple[str, ...] = ()


def read_number(low: int, high: int) -> Callable[[str], str | None]:
    def read(text: str) -> str | None:
        number = whole_number(text)
        return str(number) if number is not None and low <= number <= high else None

    return read


@functools.lru_cache(maxsize=32)
def plain_die(sides: int) -> Die:
    faces = tuple(map(str, range(1, sides + 1)))
    return Die(f"d{sides}", faces, read_number(1, sides), Text("1 to {sides}", sides=sides))


D6 = plain_die(6)


class Roll(Frozen):
    """Dice as they go in the log. `secret` ones would give away a number that a table may hide."""

    purpose: StoredText
    die: str
    faces: tuple[str, ...]
    entered: bool = False
    stand_in: bool = False
    secret: bool = False


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|-?\d+(?:\.\d+)?|[^\s,;]", text)


def face_in_words(face: str) -> Text:
    """Return a face such as `4`, `fist` or `short 2`, whose words are ours."""
    return Series(" ", [term(part) if part.isalpha() else part for part in face.split(" ")])


def _faces_for(count: int, purpose: str) -> Text:
    return Text.plural(
        "{count} face for the {purpose}", "{count} faces for the {purpose}", count=count, purpose=purpose
    )


def _result_in_english(text: str) -> str:
    results = ("successes", "success") if text[:1].isdecimal() else ("pass", "fail")
    return re.sub(r"[^\W\d].*", lambda words: _english_for(words[0], results) or words[0], text)


def _as_purpose(purpose: Purpose | str) -> Purpose:
    return Purpose(purpose, purpose) if isinstance(purpose, str) else purpose


class Dice:
    def __init__(self, action: Action, chance: Chance, *, real: bool) -> None:
        self._action = action
        self._chance = chance
        self._text = ""
        if isinstance(action, Rolling) and action.entry != "bot":
            self._text = (action.rolled or "").strip()
        self._words = words_of(self._text) if self._text else []
        self._given = len(self._words)
        self._faces_read: list[str] = []
        self._asks = isinstance(action, Rolling) and (
            action.entry == "partial" or (real and action.entry == "whole" and action.asks and not self._words)
        )
        self.entered = bool(self._words) or self._asks
        self.rolls: list[Roll] = []
        self.thrown: list[tuple[Die, int]] = []

    def roll(
        self, die: Die, count: int, purpose: Purpose | str, *, by: str = "", secret: bool = False
    ) -> tuple[str, ...]:
        """Roll `count` dice. An undone roll comes back for the same key and `by`. Bare text is its own key."""
        if count > DICE_PER_ROLL:
            raise RuleError(Text("That would be {dice} dice, and a roll holds {most}.", dice=count, most=DICE_PER_ROLL))
        key, words = _as_purpose(purpose)
        words = term(words)
        if self.entered:
            faces = [self._read(die, count, words, position) for position in range(count)]
        else:
            faces = []
            key = f"{key}/{by}"
            for _ in range(count):
                side = self._chance(key, len(die.faces))
                self.thrown.append((die, side))
                faces.append(die.faces[side])
        shown = tuple(faces)
        if shown:
            stand_in = die.stand_in and not self.entered
            self.rolls.append(
                Roll(purpose=words, die=die.name, faces=shown, entered=self.entered, stand_in=stand_in, secret=secret)
            )
        return shown

    def numbers(
        self, die: Die, count: int, purpose: Purpose | str, *, by: str = "", secret: bool = False
    ) -> tuple[int, ...]:
        return tuple(map(int, self.roll(die, count, purpose, by=by, secret=secret)))

    def draw(self, among: int, purpose: Purpose | str) -> int:
        """Make a random choice, such as a target. Nobody enters these."""
        return self._chance(_as_purpose(purpose).key, among)

    @property
    def waiting(self) -> bool:
        """Whether the table rolls real dice and has not said what came up."""
        return self._asks and not self._words

    @property
    def remaining(self) -> int:
        return len(self._words)

    @contextlib.contextmanager
    def never_asked_for(self) -> Iterator[None]:
        """Let the bot roll dice that the player could not foresee, unless they have entered faces to spare."""
        entered = self.entered
        self.entered = entered and bool(self._words)
        try:
            yield
        finally:
            self.entered = entered

    def declared(self, pattern: str, purpose: str, *, secret: bool = False) -> re.Match[str] | None:
        """Take the whole entry as a result, such as `pass`, if it has that form."""
        if not self._words:
            return None
        typed = fold(" ".join(self._words))
        found = re.fullmatch(pattern, typed) or re.fullmatch(pattern, _result_in_english(typed))
        if found:
            self._words.clear()
            self.rolls.append(Roll(purpose=term(purpose), die="result", faces=(found[0],), entered=True, secret=secret))
        return found

    def finish(self) -> None:
        """Refuse entered faces that no roll has used."""
        if not self._words:
            return
        problem = Text("Too many faces in {entered}.", entered=quoted(self._text))
        raise RuleError(sentences(problem, self._expected() if self.rolls else Text("Expected no dice.")))

    def _expected(self, *more: str) -> Text:
        done = (_faces_for(len(roll.faces), roll.purpose) for roll in self.rolls)
        return Text("Expected {faces}.", faces=listed([*done, *more], "then"))

    def _read(self, die: Die, count: int, purpose: str, position: int) -> str:
        if self.waiting:
            raise Question(self._prompt(count, purpose, position), self._answers(die))
        if len(self._words) < die.words_per_face:
            problem = Text("Too few faces in {entered}.", entered=quoted(self._text))
            wanted = Text("{faces} ({expects})", faces=_faces_for(count, purpose), expects=die.expects)
            raise RuleError(sentences(problem, self._expected(wanted)))
        text = " ".join(self._words[: die.words_per_face])
        del self._words[: die.words_per_face]
        if (face := die.read(fold(text))) is None:
            problem = Text("{entered} is not a face of the {die}.", entered=quoted(text), die=term(die.name))
            raise RuleError(sentences(problem, Text("Expected {faces}.", faces=die.expects)))
        self._faces_read.append(face)
        return face

    def _prompt(self, count: int, purpose: str, position: int) -> Text:
        if count > 1:
            question = Text(
                "What came up for the {purpose}, die {number} of {dice}?",
                purpose=purpose,
                number=position + 1,
                dice=count,
            )
        else:
            question = Text("What came up for the {purpose}?", purpose=purpose)
        if not self._text:
            return question
        # Faces that were tapped in are our words, and any other spelling is the player's.
        tapped = Series(" ", map(face_in_words, self._faces_read))
        return sentences(question, Text("So far: {faces}.", faces=tapped if tapped == self._text else self._text))

    def _answers(self, die: Die) -> list[Option]:
        action = self._action
        faces = dict.fromkeys(die.faces)
        options = [
            Option(face_in_words(face.capitalize()), action.but(rolled=f"{self._text} {face}".strip(), entry="partial"))
            for face in (faces if len(faces) <= _MOST_FACES_TO_TAP else ())
        ]
        typing = Text("Type the rest…") if self._text else Text("Type the roll…")
        options.append(Option(typing, action.but(rolled=self._text or None, entry="partial"), typed="rolled"))
        if not self._given:
            options.append(Option(Text("Bot rolls"), action.but(entry="bot")))
        return options
