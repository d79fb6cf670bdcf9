"""A card: text and the choices under it, before Discord's limits are applied."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal, Self

from cogs.kit.present.picture import Chart
from engine.base.model import Action, Record

NEUTRAL = 0x7C8798
REFUSAL = 0xD9534F
MENU_SIZE = 25
ROW_SIZE = 5
ROWS = 5

Style = Literal["plain", "main", "good", "danger"]


class Screen(Record):
    """What a command or a button can ask for besides an action. It adds no step to the game."""

    kind = "kit.Screen"

    private: ClassVar[bool] = True
    # Whether it leads straight to an action, so that a double tap must count once.
    plays: ClassVar[bool] = False

    page: int = 0


@dataclass(frozen=True)
class Choice:
    """A button or a menu entry."""

    label: str
    does: Action | Screen
    style: Style = "plain"
    price: str = ""
    # On a private card, the result joins the turn's card instead of starting a new one.
    stay: bool = False
    # It means something different for each user, so two users' taps are not a double tap.
    personal: bool = False
    # A field of the action that the user fills in first: by typing, or in a `Multi` by ticking.
    asks: str = ""
    # What `stay` was in format 1: the id of the card to redraw.
    home: int = 0
    page: int = 0
    # A button that is greyed out keeps its neighbours in their places.
    disabled: bool = False

    @cached_property
    def payload(self) -> str:
        """What it does, as a button's id holds it. Choices that are the same on every card work this out once."""
        return f"{self.does.kind}|{self.does.model_dump_json(exclude_defaults=True)[1:-1]}"


class Line(str):
    """A line of a card that has a button beside it, or that must not be folded away."""

    beside: Choice | None

    def __new__(cls, text: str, beside: Choice | None = None) -> Self:
        line = super().__new__(cls, text)
        line.beside = beside
        return line


@dataclass(frozen=True)
class Form:
    """What a form shows. With `takes_file`, a text file can be given instead."""

    title: str
    label: str
    example: str = ""
    long: bool = False
    takes_file: bool = False


@dataclass(frozen=True)
class Group:
    """Buttons where up to `wide` of them fit, and otherwise a menu. `more` leads to those past a menu's 25.

    One that `is_spare` is also under More, and is left off a turn's card that would not fit a phone.
    """

    title: str
    choices: Sequence[Choice]
    wide: int = ROW_SIZE
    more: Action | Screen | None = None
    is_spare: bool = False


@dataclass(frozen=True)
class Multi:
    """A menu in which several entries can be ticked. Each is an id, a label and a price."""

    choice: Choice
    entries: Sequence[tuple[int, str, str]]
    most: int | None = None


@dataclass(frozen=True)
class File:
    name: str
    # Empty for a file that the message has already.
    content: bytes
    alt: str | None = None


@dataclass
class Card:
    """`lines` are markdown, where `-# ` starts an aside. `small_print` is plain text.

    `stand_ins` names what the rolls and odds here rest on. `again` draws the card anew, for text that needs pages.
    """

    lines: list[str]
    colour: int = NEUTRAL
    groups: list[Group | Multi] = field(default_factory=list)
    buttons: list[Choice] = field(default_factory=list)
    small_print: list[str] = field(default_factory=list)
    stand_ins: list[str] = field(default_factory=list)
    file: File | None = None
    again: Screen | None = None
    # Whether the small print already says that dice were entered.
    marks_entered_dice: bool = False
    # Lines that make way if the card is too tall for a phone, by position, the least needed first.
    # The story's simply go. The others are counted, with a button that shows them.
    story: list[int] = field(default_factory=list)
    foldable: list[int] = field(default_factory=list)
    # Drawn as its file, where the bot may attach one.
    chart: Chart | None = None

    @property
    def weight(self) -> int:
        return sum(map(len, self.lines))
