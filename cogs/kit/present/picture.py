"""A board picture, described. Each game says what is on it, and `painter` draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Shards:
    """Without a count, a shard alone, for a legend."""

    count: int | None


@dataclass(frozen=True)
class Meter:
    """`value` cells filled, of which the first `safe` do no harm."""

    value: int
    safe: int


@dataclass(frozen=True)
class DieSymbol:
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
class CardSymbol:
    """A card, upright or turned on its side."""

    turned: bool


Symbol = Shards | Meter | DieSymbol | Crystal | CardSymbol | str


@dataclass(frozen=True)
class Row:
    label: str
    marks: Sequence[Symbol] = ()
    heading: bool = False
    out: bool = False


@dataclass(frozen=True)
class Picture:
    """`legend` says what the symbols mean: each entry is a sample and its words."""

    title: str
    subtitle: str
    rows: Sequence[Row]
    alt: str
    legend: Sequence[Row] = ()


@dataclass(frozen=True)
class Chart:
    """Lines over time, each with its name. They end together, so a shorter one began later.

    `band` is the lows and highs of a shaded area behind them, and `steps` has a label for each step between the ends.
    """

    title: str
    lines: Sequence[tuple[str, Sequence[int]]]
    start: str
    end: str
    alt: str
    band: tuple[Sequence[int], Sequence[int]] | None = None
    band_name: str = ""
    steps: Sequence[str] = ()
    # Values in percent are drawn against 100.
    is_percent: bool = False


@dataclass(frozen=True)
class Bar:
    """`figure` is its chance in words. One that is not solid is an outline."""

    label: str
    chance: float
    figure: str
    is_solid: bool = True


@dataclass(frozen=True)
class Bars:
    title: str
    bars: Sequence[Bar]
    alt: str


@dataclass(frozen=True)
class _Ranking:
    """Each row is a rank, a name, and a number for each of the `headings`."""

    title: str
    headings: Sequence[str]
    rows: Sequence[tuple[int, str, Sequence[int]]]
    footer: str
    alt: str


def legend_of_dice(
    rows: Sequence[Row], meanings: Mapping[str, str], colours: Mapping[str, str] | None = None
) -> list[Row]:
    """Return an entry for each lettered die in the rows, in its first colour unless `colours` has one for it."""
    drawn = {mark.letter: mark.colour for row in reversed(rows) for mark in row.marks if isinstance(mark, DieSymbol)}
    shown = drawn | dict(colours or {})
    return [Row(words, [DieSymbol(letter, "", shown[letter])]) for letter, words in meanings.items() if letter in drawn]
