"""What a game must supply, and the hooks that it may."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal

from engine.base.model import Action, Actor, Event
from engine.base.wording import ENGLISH, Language, Text
from engine.core.actions import Adjust, RosterLine, SetCondition
from engine.core.events import Adjusted, Remark, RoundStarted, TurnPassed
from engine.core.grid import Grid
from engine.core.notation import Notation
from engine.core.play import Play, capped
from engine.core.rulebook import Rulebook
from engine.core.settings import Setting
from engine.core.table import AnyTable, Bearer, Markable, Piece, Player, Settings, TableT, Thing
from engine.dice.expression import Expression
from engine.dice.rolling import Die
from engine.dice.tables import RandomTable

# What is told in place of an event that no filter knows, while a table hides numbers.
HIDDEN_EVENT = Remark(text=Text("Something happened that is hidden."))
# The events of any game that hold no hidden number.
# not a message
_OPEN_KINDS = frozenset(
    {
        *("Started", "Imported", "Ended", "Decided", "TurnPassed", "RoundStarted", "SettingChanged"),
        *("Joined", "Left", "PiecesAdded", "PieceRemoved", "NamedAnew", "CounterSet", "ConditionSet"),
        *("ClockStarted", "Noted", "NoteErased", "TableRolled", "DiceRolled", "riven.OracleAnswered"),
        *(f"riftwalker.{name}" for name in ("ClockTicked", "MapSet", "MapCleared", "Marked", "Moved")),
        *("Remark", "StepReplaced", "StepsLost", "Rewound", "Allowed", "MemberSeated", "SeatConfirmed"),
    }
)


@dataclass(frozen=True)
class GameResult:
    """`winners` names the players or sides that won: several for a draw, and none where nobody has said."""

    winners: tuple[str, ...] = ()


@dataclass(frozen=True)
class Duty:
    """A move that the game is waiting for. `occasion` tells it from the same player's last one of that sort."""

    player: int
    move: Literal["turn", "harvest", "defence", "war"]
    occasion: int = 0


class Game(ABC, Generic[TableT]):
    key: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    table_type: type[TableT]
    player_type: ClassVar[type[Player]] = Player
    piece_type: ClassVar[type[Piece]]
    defaults: ClassVar[Settings]
    settings: ClassVar[tuple[Setting, ...]]
    notation: ClassVar[Notation]
    rules: Rulebook[TableT]
    # Whether the players win or lose together, so that none of them is the winner.
    is_cooperative: ClassVar[bool] = False
    # The counters that a player and a piece are offered, so that the usual ones need no typing.
    player_counters: ClassVar[tuple[str, ...]] = ("VP",)
    piece_counters: ClassVar[tuple[str, ...]] = ("Wounds",)  # not a message
    # Whether its conditions have rules, which `set_condition` applies in place of keeping them by name.
    has_own_conditions: ClassVar[bool] = False
    # Whether `next_round` runs the clocks down, because they can end the game before the round begins.
    ticks_its_own_clocks: ClassVar[bool] = False
    # Whether a public `/roll` goes in its log.
    logs_free_rolls: ClassVar[bool] = False
    is_named_by_players: ClassVar[bool] = False

    @abstractmethod
    def end_turn(self, play: Play[TableT]) -> None: ...

    @abstractmethod
    def next_round(self, play: Play[TableT]) -> None: ...

    # Each hook below does nothing until a game has a rule for it.

    def result(self, table: TableT) -> GameResult | None:
        """Return who has won, once the rules can tell. It is also asked of a game that the table has ended."""
        return None

    def result_in_a_word(self, table: TableT) -> str | None:
        """Return the result for the sheet, in a game whose result is no winner's name."""
        return None

    def duties(self, table: TableT) -> list[Duty]:
        """Return the moves that the game is waiting for. By default, the turn."""
        return [Duty(player.id, "turn") for player in table.players if player.id == table.turn]

    def settle(self, table: TableT, actor: Actor, action: Action) -> TableT:
        """Return the table without what this action closes, such as the chance to amend the one before."""
        return table if action.amends else table.settled()

    def answer(self, play: Play[TableT]) -> None:
        """Play whatever the bot itself does in reply to an action, in the same step."""
        return

    def finish(self, play: Play[TableT]) -> None:
        """Do what any action can leave to be done. It is called after each."""
        return

    def set_for_this_game(self, play: Play[TableT], setting: str, value: Any) -> bool:
        """Apply a setting as a correction that later games do not inherit. False leaves it an ordinary setting."""
        return False

    def set_condition(self, play: Play[TableT], action: SetCondition) -> None:
        return

    def rematched(self, play: Play[TableT], old: TableT) -> None:
        """Carry over whatever a rematch keeps besides seats, settings and pieces."""
        return

    def sequels(self, table: TableT) -> Sequence[Action]:
        """Return the actions that go on with a campaign once this game has ended."""
        return ()

    def carry_over(self, play: Play[TableT], old: TableT) -> None:
        """Keep what the next game of a campaign has that a rematch does not."""
        return

    def before_a_map(self, play: Play[TableT], grid: Grid) -> Sequence[tuple[Bearer, str]]:
        """Prepare for a new map, and return the pieces that have a square of their own on it."""
        return ()

    def movers(self, table: TableT, actor: Actor) -> Sequence[Bearer]:
        """Return what someone may move on the map, the likeliest first."""
        if not (actor.manager or table.seat_of(actor.user)):
            return ()
        return sorted(table.pieces, key=lambda piece: table.player(piece.owner).user != actor.user)

    def require_to_move(self, play: Play[TableT], piece: Bearer) -> None:
        self.authorise(play, piece)

    def moved(self, play: Play[TableT], piece: Bearer) -> None:
        return

    @property
    def label(self) -> str:
        """What a choice of this game says."""
        return self.title

    def title_at(self, table: TableT) -> str:
        """Return what the game at this table is called."""
        return self.title

    def record_key(self, table: TableT) -> str:
        """Return what this table's results are filed under: the game's key, then perhaps a colon and its own title."""
        return self.key

    def random_tables(self, table: TableT | None, language: Language = ENGLISH) -> Sequence[RandomTable]:
        """Return the random tables that come with the game. A user's own of the same name takes the place of one."""
        return ()

    def corrections(self, table: TableT) -> Iterable[Adjust]:
        """Return the adjustments that are part of ordinary play, and so are among the legal actions."""
        return ()

    def configured(self, play: Play[TableT], setting: str | None) -> None:
        """Apply what follows from a changed setting, or with None, from the table being set up."""
        return

    def joined(self, play: Play[TableT], player: Player) -> None:
        if play.table.turn is None:
            play.change(turn=player.id)

    def recruited(self, play: Play[TableT], piece: Piece) -> None:
        return

    def removed(self, play: Play[TableT]) -> None:
        """Drop whatever pointed to a player or a piece that has gone."""
        return

    def adjusted(self, play: Play[TableT], thing: Thing | None, stat: str) -> None:
        """Apply what follows from a corrected stat."""
        return

    def hand_turn(self, play: Play[TableT], side: int) -> None:
        """Correct whose turn it is."""
        play.give_turn(side)

    def inherit_turn(self, play: Play[TableT], side: int | None) -> None:
        """Start a side's turn because the side that had it is gone."""
        pass_turn(play, side)

    def come_round(self, play: Play[TableT]) -> None:
        """Count a round, in a game that does so by turns: a side that is gone has left the turn to an earlier one."""
        return

    def authorise(self, play: Play[TableT], subject: Thing | TableT | None = None) -> None:
        """Refuse what this seat may not do. Called for the action, and again for what a shared action touches."""
        return

    def presides(self, table: TableT, user: int) -> bool:
        """Return whether a user may replace the game, and undo other players' actions."""
        return table.seat_of(user) is not None

    def is_gm(self, table: TableT, user: int) -> bool:
        """Return whether a user runs a game of the sort that one person runs."""
        return False

    def require_within_limits(self, table: TableT) -> None:
        """Raise ValueError for an imported table that is larger than play could have made it."""
        return

    def hides(self, table: TableT) -> bool:
        """Return whether the table keeps numbers from everyone who does not preside."""
        return False

    def seals(self, table: TableT) -> bool:
        """Return whether it keeps them even from those who preside, because nobody runs the game."""
        return False

    def party(self, table: TableT, counter: str | None) -> Sequence[Markable]:
        """Return who gets a counter that is for the whole party, in a game that has one."""
        return ()

    def veil(self, table: TableT) -> TableT:
        """Return the table without its hidden numbers."""
        return table

    def veil_event(self, event: Event) -> Event:
        """Return an event without hidden numbers. A game that `hides` must list its own events, or none is told."""
        return veil_common_event(event)

    def named_dice(self, settings: Any) -> Mapping[str, Die]:
        """Return the game's own dice, for `/roll` and `/odds`."""
        return {}

    def band(self, expression: Expression, total: int) -> str | None:
        """Return what the game calls this total of a free roll, if anything."""
        return None

    def roster_of(self, table: TableT, player: Player) -> list[Piece]:
        """Return a player's pieces as they would start a new game."""
        return table.pieces_of(player)

    def line_of(self, piece: Piece) -> RosterLine:
        """Return a piece as it would be entered afresh."""
        return self.notation.line_of(piece)


def may_see_secrets(table: AnyTable, viewer: Actor, *, presides: bool) -> bool:
    """Return whether hidden numbers are shown to a viewer: one who presides, or a manager who is not playing."""
    return presides or (viewer.manager and viewer.user not in table.users)


def veil_common_event(event: Event) -> Event:
    """Return an event of any game without hidden numbers, or `HIDDEN_EVENT` for any other."""
    if type(event) is Adjusted:
        return event.but(before=None, after=None)
    return event if event.kind in _OPEN_KINDS else HIDDEN_EVENT


def pass_turn(play: Play[Any], to: int | None) -> None:
    play.give_turn(to)
    if name := play.table.turn_name:
        play.emit(TurnPassed(to=name))


def note_starter(play: Play[Any], side: int | None) -> None:
    """Note that the first side to play a turn began the game, whoever was expected to."""
    if play.table.starter is None:
        play.change(starter=side)


def start_round(play: Play[Any]) -> None:
    play.change(round=capped(play.table.round + 1), beat=play.new_id())
    play.emit(RoundStarted(number=play.table.round))


AnyGame = Game[Any]
