"""What a player can ask for in any game."""

from typing import Literal

from engine.base.model import Action, Frozen, Name, Ref, UserId
from engine.core.table import Piece


class NewTable(Action):
    kind = "NewTable"
    lasts = "action"
    takes_seat = False

    game: str


class Rematch(Action):
    """`anyway` gives up a game that has not ended."""

    kind = "Rematch"
    lasts = "game"
    takes_seat = False

    anyway: bool = False


class Join(Action):
    kind = "Join"
    is_a_move = False
    lasts = "game"

    guest: str | None = None


class SeatMember(Action):
    """Seat another user. `game` starts one where none is running, and `guest` is the seat that they take over."""

    kind = "SeatMember"
    is_a_move = False
    lasts = "game"
    takes_seat = False
    seats_others = True

    member: UserId
    name: Name
    game: str | None = None
    guest: int | Literal["none"] | None = None


class ConfirmSeat(Action):
    kind = "ConfirmSeat"
    is_a_move = False
    lasts = "game"
    takes_seat = False


class Leave(Action):
    kind = "Leave"
    is_a_move = False
    takes_seat = False

    player: Ref | None = None


class Set(Action):
    kind = "Set"
    is_a_move = False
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


class SetCounter(Action):
    """With none of `by`, `to` and `remove`, it adds 1."""

    kind = "SetCounter"
    lasts = "game"

    name: str | None = None
    target: Ref | None = None
    by: int | None = None
    to: int | None = None
    remove: bool = False


class SetCondition(Action):
    kind = "SetCondition"
    lasts = "game"

    target: Ref | None = None
    name: str | None = None
    clear: bool = False


class RosterLine(Frozen):
    name: str
    count: int = 1
    values: dict[str, int | str | bool]


class RosterGroup(Frozen):
    """The `lines` under a heading, a tab or a cell whose `name` is none of the game's words.

    | `sort` | The name is |
    |---|---|
    | owner | A player's or a side's, or the roster's title |
    | comment | The same, but counts only where one such names a player |
    | piece | The same, or else a piece with no stats, where `word` would still hold from the heading before |
    | type | In place of a word such as Follower |
    """

    name: str
    sort: Literal["owner", "comment", "piece", "type"] = "owner"
    lines: tuple[int, ...] = ()
    word: str | None = None
    # The answers.
    player: int | None = None
    is_left_out: bool = False


class UnreadColumn(Frozen):
    """A column of numbers that could be one of the missing `stats`, or the count. It has a cell for each line."""

    heading: str
    stats: tuple[str, ...]
    cells: tuple[str, ...]


class AddPieces(Action):
    """`skipped` names the columns of a spreadsheet that were not stats. `counts` are names as typed with a count.

    Nothing is added while one of the `groups` or the `unread` columns is in doubt.
    """

    kind = "AddPieces"
    is_a_move = False
    lasts = "game"

    game: str
    lines: tuple[RosterLine, ...]
    skipped: tuple[str, ...] = ()
    counts: tuple[str, ...] = ()
    groups: tuple[RosterGroup, ...] = ()
    unread: tuple[UnreadColumn, ...] = ()
    player: Ref | None = None

    @property
    def belongs_to(self) -> str:
        return self.game


class RemovePiece(Action):
    kind = "RemovePiece"
    is_a_move = False
    lasts = "game"

    piece: Ref | None = None
    player: Ref | None = None


class EndTurn(Action):
    kind = "EndTurn"


class NextRound(Action):
    """`anyway` closes what other players have left open, where that is asked first."""

    kind = "NextRound"

    anyway: bool = False


class End(Action):
    """`winner` is a side, or typed, also the word draw. Once a game has ended, this can still name its result."""

    kind = "End"
    is_a_move = False
    takes_seat = False

    winner: Ref | None = None
    draw: bool = False

    @property
    def names_a_result(self) -> bool:
        return self.draw or self.winner is not None


class PieceAction(Action):
    """An action whose typed `model` may be a new name, which makes a piece."""

    kind = "PieceAction"

    def meaning(self, piece: Piece) -> "PieceAction":
        """Return the action for a piece that was there already, without what was given only to make a new one."""
        return self.but(model=piece.id)
