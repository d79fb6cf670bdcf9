"""A board picture, described. Each game says what is on it, and `painter` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Shards:
    count: int


@dataclass(frozen=True)
class Meter:
    """`value` cells filled, of which the first `safe` do no harm."""

    value: int
    safe: int


@dataclass(frozen=True)
class DieMark:
    """A coloured die. Its letter says the same as its colour."""

    letter: str
    face: str
    colour: str


@dataclass(frozen=True)
class Crystal:
    """A deposit, with an exhaustion token on it or not."""

    name: str
    token: bool


@dataclass(frozen=True)
class CardMark:
    """A card, upright or turned on its side."""

    turned: bool


Mark = Shards | Meter | DieMark | Crystal | CardMark | str


@dataclass(frozen=True)
class Row:
    label: str
    marks: Sequence[Mark] = ()
    heading: bool = False
    out: bool = False


@dataclass(frozen=True)
class Picture:
    title: str
    subtitle: str
    rows: Sequence[Row]
    alt: str
