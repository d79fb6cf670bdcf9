"""What a player can ask for in any game."""

from engine.base.model import Action, Frozen, Ref


class NewTable(Action):
    kind = "NewTable"
    lasts = "action"
    takes_seat = False

    game: str


class Join(Action):
    kind = "Join"
    lasts = "game"

    guest: str | None = None


class Leave(Action):
    kind = "Leave"
    takes_seat = False

    player: Ref | None = None


class Set(Action):
    kind = "Set"
    lasts = "game"

    setting: str
    value: str


class Adjust(Action):
    kind = "Adjust"
    lasts = "game"
    takes_seat = False

    stat: str
    target: Ref | None = None
    by: int | None = None
    to: int | None = None


class RosterLine(Frozen):
    name: str
    count: int = 1
    values: dict[str, int | str | bool]


class AddPieces(Action):
    """`skipped` names the columns of a spreadsheet that were not stats."""

    kind = "AddPieces"
    lasts = "game"

    game: str
    lines: tuple[RosterLine, ...]
    skipped: tuple[str, ...] = ()
    player: Ref | None = None

    @property
    def belongs_to(self) -> str:
        return self.game


class RemovePiece(Action):
    kind = "RemovePiece"
    lasts = "game"

    piece: Ref | None = None
    player: Ref | None = None


class EndTurn(Action):
    kind = "EndTurn"


class NextRound(Action):
    kind = "NextRound"


class End(Action):
    kind = "End"
    takes_seat = False
