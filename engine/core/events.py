"""What can happen in any game."""

from engine.base.model import Event, Frozen
from engine.base.wording import StoredText


class Remark(Event):
    """The bot may be out of date, so it says so and goes on."""

    kind = "Remark"

    text: StoredText


class Started(Event):
    kind = "Started"

    game: str
    replaced: str | None = None
    rematch: bool = False
    # Whether it is the next game of a campaign, which shares one journal.
    continues: bool = False


class Imported(Event):
    kind = "Imported"

    game: str
    replaced: str | None = None


class Joined(Event):
    kind = "Joined"

    player: str
    guest: bool = False
    returned: bool = False


class MemberSeated(Event):
    """`guest` is the name that the seat had, if it was a guest's."""

    kind = "MemberSeated"

    player: str
    guest: str | None = None
    returned: bool = False


class SeatConfirmed(Event):
    kind = "SeatConfirmed"

    player: str


class Left(Event):
    """One who is `removed` by a manager cannot come back by themselves."""

    kind = "Left"

    player: str
    removed: bool = False


class SettingChanged(Event):
    kind = "SettingChanged"

    setting: str
    value: str
    this_game_only: bool = False


class Adjusted(Event):
    """`before` and `after` are None where a number is unknown or hidden."""

    kind = "Adjusted"
    player_fields = ("owner",)

    noun: str
    name: str
    stat: str
    before: int | None
    after: int | None
    subject: int | None = None
    # Given only where another thing has the same name.
    owner: str | None = None


class CounterSet(Event):
    """`before` is None for a new counter, and `after` for one that is taken away."""

    kind = "CounterSet"
    player_fields = ("holder",)

    holder: StoredText
    subject: int
    name: str
    before: int | None
    after: int | None


class ConditionSet(Event):
    kind = "ConditionSet"

    holder: str
    name: str
    cleared: bool = False
    rounds: int | None = None
    # The same condition with another value, which this one takes the place of.
    replaces: str | None = None


class NamedAnew(Event):
    """A typed name made a new piece, although it is close to the names of the pieces `near`."""

    kind = "NamedAnew"

    name: str
    near: tuple[int, ...]
    labels: tuple[str, ...]


class Copies(Frozen):
    """The pieces of one roster line, with the words and stats that were read for them."""

    names: tuple[str, ...]
    words: tuple[str, ...] = ()
    stats: tuple[tuple[str, int], ...] = ()


class PiecesAdded(Event):
    kind = "PiecesAdded"

    player: str
    names: tuple[str, ...]
    as_read: tuple[Copies, ...] = ()


class PieceRemoved(Event):
    kind = "PieceRemoved"

    player: str
    name: str


class TurnPassed(Event):
    kind = "TurnPassed"
    player_fields = ("to",)

    to: StoredText


class RoundStarted(Event):
    kind = "RoundStarted"

    number: int


class Ended(Event):
    kind = "Ended"
    player_fields = ("winner",)

    winner: StoredText | None = None
    drawn: bool = False


class Decided(Event):
    """The result of a game that had ended already. With no `winner`, a draw."""

    kind = "Decided"
    player_fields = ("winner",)

    winner: StoredText | None = None


class StepReplaced(Event):
    """The step before was taken back, and this one is played in its place."""

    kind = "StepReplaced"


class StepsLost(Event):
    """An undo went back past steps that are damaged."""

    kind = "StepsLost"

    count: int


class Rewound(Event):
    """An undo or a redo by a claim, which passes over any number of steps at once."""

    kind = "Rewound"


class Allowed(Event):
    """The step is what `player` asked for, and whoever took it agreed."""

    kind = "Allowed"

    player: str


# What an undo or a redo says of itself, beside the events of the step that it concerns.
StepNote = StepsLost | Rewound | Allowed
