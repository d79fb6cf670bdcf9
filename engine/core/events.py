"""What can happen in any game."""

from engine.base.model import Event


class Remark(Event):
    """The bot may be out of date, so it says so and goes on."""

    kind = "Remark"

    text: str


class Started(Event):
    kind = "Started"

    game: str
    replaced: str | None = None


class Imported(Event):
    kind = "Imported"

    game: str


class Joined(Event):
    kind = "Joined"

    player: str
    guest: bool = False
    returned: bool = False


class Left(Event):
    kind = "Left"

    player: str


class SettingChanged(Event):
    kind = "SettingChanged"

    setting: str
    value: str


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


class PiecesAdded(Event):
    kind = "PiecesAdded"

    player: str
    names: tuple[str, ...]


class PieceRemoved(Event):
    kind = "PieceRemoved"

    player: str
    name: str


class TurnPassed(Event):
    kind = "TurnPassed"
    player_fields = ("to",)

    to: str


class RoundStarted(Event):
    kind = "RoundStarted"

    number: int


class Ended(Event):
    kind = "Ended"


class StepsLost(Event):
    """An undo went back past steps that are damaged."""

    kind = "StepsLost"

    count: int


class Rewound(Event):
    """An undo or a redo by a claim, which passes over any number of steps at once."""

    kind = "Rewound"


# What an undo or a redo says of itself, beside the events of the step that it concerns.
StepNote = StepsLost | Rewound
