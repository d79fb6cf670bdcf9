"""What can be tapped on a card: buttons, menus, and the screens that they can lead to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

from cogs.kit.present.markdown import length
from engine.base.model import Action, Record

MENU_SIZE = 25
ROW_SIZE = 5
ROWS = 5
# What a first-time player takes in at a glance.
MOST_CONTROLS = 8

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
    """A button or a menu entry. Its `label` and `price` are each a `Text`, or a user's own words."""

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
    # It is also under More, and is left off a card that is crowded.
    is_spare: bool = False

    @cached_property
    def label_with_price(self) -> tuple[str, int]:
        """Its whole label, and the length of that as Discord counts."""
        whole = f"{self.label} · {self.price}" if self.price else self.label
        return whole, length(whole)

    @cached_property
    def span(self) -> str:
        """How long it stays good. Choices with the same span start their ids alike."""
        if isinstance(self.does, Action):
            return self.does.span
        return "tap" if self.does.plays else "always"

    @cached_property
    def payload(self) -> str:
        """What it does, as a button's id holds it. Choices that are the same on every card work this out once."""
        return f"{self.does.kind}|{self.does.model_dump_json(exclude_defaults=True)[1:-1]}"


@dataclass(frozen=True)
class Group:
    """Buttons where up to `wide` of them fit, and otherwise a menu. `more` leads to those past a menu's 25.

    One that `is_spare` is also under More, and is left off a card that is crowded. With `columns` it is a pad.
    """

    title: str
    choices: Sequence[Choice]
    wide: int = ROW_SIZE
    more: Action | Screen | None = None
    is_spare: bool = False
    columns: int = 0
    # Like a spare, but left off only when the card is too full otherwise.
    is_last_spare: bool = False

    @property
    def is_buttons(self) -> bool:
        return bool(self.columns) or len(self.choices) <= self.wide


@dataclass(frozen=True)
class Multi:
    """A menu in which several entries can be ticked. Each is an id, a label and a price.

    One `of_members` has none of its own: Discord lists the members, and one is picked.
    """

    choice: Choice
    entries: Sequence[tuple[int, str, str]]
    most: int | None = None
    of_members: bool = False


def _filled(groups: Sequence[Group | Multi]) -> list[Group | Multi]:
    return [each for each in groups if (each.choices if isinstance(each, Group) else each.entries or each.of_members)]
