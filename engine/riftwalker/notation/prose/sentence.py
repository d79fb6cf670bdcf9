"""A sentence from which phrases are taken one by one. What is left over is what was not understood."""

import copy
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.base.limits import TEXT_LENGTH
from engine.base.names import fold
from engine.riftwalker.notation.clauses import POOL

# These stand in for each letter of a phrase that is taken, of one that is set aside, and of a foe's name.
TAKEN, _ASIDE, _NAME = "\0", "\1", "\2"
FOE = rf"{_NAME}+(?!{_NAME})"
WORD = rf"[a-z{_NAME}]+"
NUMBER = r"(?:\d{1,4}|one|two|three|four|five|six)"
WALKER = (
    r"(?:(?:rift )?walkers?|rws?|pcs?|player characters?|players?|characters?|hero(?:es)?|party members?|targets?"
    r"|enem(?:y|ies)|opponents?|victims?)"
)
ITS = r"(?:its|their|his|her)"
ITSELF = r"(?:itself|themselves|themself|himself|herself|self)"
_LONGEST_NAME = 8
# A word of the rules. Text that has one, and was not read, is more than description.
_RULE_WORD = re.compile(
    rf"\d|\b(?:{POOL}|{NUMBER}|checks?|checked|saves?|damages?|dmg|heal\w*|armou?r|barriers?|shields?|threat|summon\w*"
    r"|guards?|sacrific\w+|conditions?|modifier|squares?|rounds?|turns?|actions?|until|push\w*|pull\w*|all(?:y|ies)|foes"
    r"|all|each|every\w*|half|double[sd]?|twice|hp|endurance|will ?power|wp|dice|if|when\w*|unless"
    r"|while|nearest|closest|f[au]rthest|weakest|strongest|healthiest|lowest|highest|dies|flees|succe\w+|passe[sd]"
    r"|adjacent|nearby|random\w*|rws|pcs|walkers|players|targets|party)\b",
    re.I,
)
_FILLER = re.compile(
    rf"\b(?:an?|the|or|else|otherwise|and|then|also|to|of|on|in|by|for|from|with|against|must|makes?|rolls?|takes?|taking"
    rf"|suffers?|deals?|dealing|gains?|gets?|becomes?|is|are|be|being|fails?|failure|pass|avoid|resist|attacks?|it|they"
    rf"|them|{ITS}|rw|pc|walker|player|target|condition)\b|[^\w{_NAME}]",
    re.I,
)
_LOOSE_END = re.compile(
    r"^(?:\W|(?:and|or|else|then)\b)+|(?:[\s,.:(-]|\b(?:and|or|else|then|to|must|makes?|an?|the))+$", re.I
)
_CONDITIONAL = (
    r"if|when|whenever|unless|while|once|after|except|at the (?:start|end) of|(?:each|every) (?:round|turn)"
    r"|on (?:an? )?(?:pass|success)\w*"
)
_NEGATION = (
    r"not|no|never|cannot|can't|nothing|nobody|without|immune|ignor\w+|pretends?"
    r"|(?:fails?|refuses?|forgets?|unable|threatens?|prepares?) to"
)
# What depends on something, or is denied, is no clause. A sentence that starts with its condition goes whole.
_HEDGE = re.compile(
    rf"(?:^|(?<=\. )|(?<= - ))(?:{_CONDITIONAL})\b(?:(?! - )[^.])*|\b(?:{_CONDITIONAL}|{_NEGATION})\b"
    r"(?:(?! - )[^,.:)\0])*",
    re.I,
)


class Names:
    """The foes that a move can name, found in the singular or the plural. `own` is whose move it is."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self.own = ""
        self.known = list(known)
        self._by_form = {form: name for name in self.known for form in _plurals(fold(name))}
        self._by_form |= {fold(name): name for name in self.known}

    def for_moves_of(self, own: str) -> "Names":
        names = copy.copy(self)
        names.own = own
        return names

    def find(self, text: str) -> str | None:
        return self._by_form.get(fold(text))


def _plurals(name: str) -> Iterator[str]:
    yield from (f"{name}s", f"{name}es")
    for ending, plural in (("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")):
        if name.endswith(ending):
            yield name.removesuffix(ending) + plural


class Leftover(NamedTuple):
    """`is_description` where it only leads in to what was read, and has no word of the rules."""

    text: str
    is_description: bool


class Sentence:
    def __init__(self, text: str, names: Names) -> None:
        self.text = text
        self.rest = text
        self.names = names
        self._foes: dict[int, str] = {}
        # Phrases that were read, although the rules cannot do just what they say.
        self.doubts: list[str] = []
        self._mask_names()

    def find(self, pattern: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        """Return the first match that starts and ends with a whole word."""
        whole = re.compile(rf"(?<![\w{_NAME}])(?:{pattern})(?![\w{_NAME}])", re.I)
        return whole.search(self.rest, start, len(self.rest) if end is None else end)

    def take(self, pattern: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        if found := self.find(pattern, start, end):
            self.blank(found)
        return found

    def take_after(self, phrase: re.Match[str], pattern: str) -> re.Match[str] | None:
        """Take what follows straight on from a phrase."""
        if found := re.compile(rf"(?:{pattern})(?![\w{_NAME}])", re.I).match(self.rest, phrase.end()):
            self.blank(found)
        return found

    def take_before(self, phrase: re.Match[str], pattern: str) -> re.Match[str] | None:
        return self.take(rf"(?:{pattern}) $", 0, phrase.start())

    def blank(self, phrase: re.Match[str]) -> None:
        self._fill(*phrase.span(), TAKEN)

    def taken_since(self, rest: str) -> list[int]:
        """Return the positions that have been taken since `rest` was what remained."""
        return [at for at, (then, now) in enumerate(zip(rest, self.rest, strict=True)) if then != now]

    def words_of(self, phrase: re.Match[str], group: int | str = 0) -> str:
        return self.text[slice(*phrase.span(group))].strip()

    def doubt(self, phrase: re.Match[str]) -> None:
        self.doubts.append(self.words_of(phrase))

    def foe_in(self, phrase: re.Match[str], group: int | str = 0) -> str | None:
        return next((name for at, name in self._foes.items() if at in range(*phrase.span(group))), None)

    def set_hedges_aside(self) -> None:
        for hedge in _HEDGE.finditer(self.rest):
            self._fill(*hedge.span(), _ASIDE)

    def leftovers(self) -> Iterator[Leftover]:
        for part in re.finditer(rf"[^{TAKEN}]+", self.rest):
            text = self.words_of(part)
            if not _FILLER.sub("", text):
                continue
            others = [name for at, name in self._foes.items() if at in range(*part.span()) and name != self.names.own]
            leads_in = part.start() == 0 and part.end() < len(self.rest)
            # What is too long for a note is refused, so there is no need to trim it.
            text = (len(text) <= 2 * TEXT_LENGTH and _LOOSE_END.sub("", text)) or text
            unnamed = re.sub(re.escape(self.names.own), "", text, flags=re.I)
            if _FILLER.sub("", unnamed):
                yield Leftover(text, leads_in and not others and not _RULE_WORD.search(unnamed))

    def _fill(self, start: int, end: int, letter: str) -> None:
        self.rest = self.rest[:start] + letter * (end - start) + self.rest[end:]

    def _mask_names(self) -> None:
        """Mask foes' names, the longest first. One like Guard, also a word of the rules, must have its capital."""
        words = list(re.finditer(r"[^\W_]+", self.text))
        position = 0
        while position < len(words):
            start = words[position].start()
            size = 1
            for count in range(min(_LONGEST_NAME, len(words) - position), 0, -1):
                text = self.text[start : words[position + count - 1].end()]
                is_a_word = count == 1 and _RULE_WORD.fullmatch(text) and not (start and text.istitle())
                if (name := self.names.find(text)) and not is_a_word and not re.fullmatch(POOL, text, re.I):
                    self._foes[start] = name
                    size = count
                    self._fill(start, start + len(text), _NAME)
                    break
            position += size
