"""What can happen in any game."""

from engine.model import Event


class Remark(Event):
    """The bot may be out of date, so it says so and goes on."""

    text: str


class Started(Event):
    game: str
    replaced: str | None = None


class Imported(Event):
    game: str


class Joined(Event):
    player: str
    guest: bool = False
    returned: bool = False


class Left(Event):
    player: str


class SettingChanged(Event):
    setting: str
    value: str


class Adjusted(Event):
    """`before` and `after` are None where a number is unknown or hidden."""

    noun: str
    name: str
    stat: str
    before: int | None
    after: int | None
    subject: int | None = None


class PiecesAdded(Event):
    player: str
    names: tuple[str, ...]


class PieceRemoved(Event):
    player: str
    name: str


class TurnPassed(Event):
    to: str


class RoundStarted(Event):
    number: int


class Ended(Event):
    pass
