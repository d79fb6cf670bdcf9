"""What every game's state has: seats, pieces, settings and a sheet of stats."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import Field, field_validator, model_validator

from engine.base.errors import distinct, require
from engine.base.limits import (
    MOST_CLOCKS,
    MOST_CONDITIONS,
    MOST_COUNTERS,
    MOST_NOTES_ON_A_PIECE,
    MOST_ROUNDS_OF_A_CONDITION,
    NOTE_CHARACTERS,
    PIECES_PER_PLAYER,
    STAT_MAX,
    TEXT_LENGTH,
)
from engine.base.model import ONE_LINE, Count, Frozen, Id, Name, Total, UserId
from engine.base.names import by_id, fold
from engine.base.wording import Text, term
from engine.core.grid import BattleMap, point_of

BENCH_SIZE = 12
_MOST_REMOVED = 100
TALLIED_SIDES = 20
# In place of the user of a seat whose player asked to be forgotten.
NOBODY = 0
Rounds = Annotated[int, Field(ge=1, le=MOST_ROUNDS_OF_A_CONDITION)]


@dataclass(frozen=True)
class Stat:
    """A number or flag that shows on the sheet and can be adjusted."""

    name: str
    low: int = 0
    high: int = STAT_MAX

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")


def flag(name: str) -> Stat:
    return Stat(name, 0, 1)


class Thing(Frozen):
    """Anything with a name on the sheet. `shelf` is the table's field that holds its sort."""

    noun: ClassVar[str]
    shelf: ClassVar[str]
    STATS: ClassVar[tuple[Stat, ...]] = ()

    id: Id
    name: Name

    def stats(self) -> tuple[Stat, ...]:
        return self.STATS


class Counter(Frozen):
    """A number of the table's own, such as VP. No rule touches it."""

    name: Name
    value: Count


class PieceNote(Frozen):
    """What a user has written on a piece, such as its gear."""

    text: Annotated[str, Field(min_length=1, max_length=NOTE_CHARACTERS, pattern=ONE_LINE)]
    user: UserId


class Markable(Thing):
    """A thing that the table can put counters and notes on."""

    notes: Annotated[tuple[PieceNote, ...], Field(max_length=MOST_NOTES_ON_A_PIECE)] | None = None
    counters: tuple[Counter, ...] = Field(default=(), max_length=MOST_COUNTERS)

    def condition_names(self) -> tuple[str, ...]:
        return ()

    @field_validator("counters")
    @classmethod
    def _one_of_each_name(cls, counters: tuple[Counter, ...]) -> tuple[Counter, ...]:
        require(distinct(fold(each.name) for each in counters), "two counters share a name")
        return counters


class Player(Markable):
    """A seat. A guest has no account, and `user` is whoever shares their phone."""

    noun = "player"
    shelf = "players"

    user: UserId
    guest: bool = False
    # The name that the seat had before it first followed a new nickname.
    joined_as: Name | None = None
    # Whether they have done more than set up. Only then does leaving count as a loss.
    has_moved: bool = False
    # The user who seated this member, and who plays for them until they make a move of their own.
    host: UserId | None = None
    # Whether someone else seated them and they have yet to act. Until then they are neither called nor on record.
    is_unconfirmed: bool = False

    @property
    def dice_key(self) -> str:
        """What this player's undone dice are kept under, so that a new nickname is no re-roll."""
        return self.joined_as or self.name


class Timer(Frozen):
    """The rounds that a condition has left."""

    name: Name
    rounds: Rounds


class Bearer(Markable):
    """A thing that can have conditions. A timer whose condition has gone means nothing."""

    conditions: tuple[Name, ...] = Field(default=(), max_length=MOST_CONDITIONS)
    timers: tuple[Timer, ...] = Field(default=(), max_length=MOST_CONDITIONS)

    def condition_names(self) -> tuple[str, ...]:
        return self.conditions

    def rounds_left(self, condition: str) -> int | None:
        return next((each.rounds for each in self.timers if each.name == condition), None)


class Piece(Bearer):
    shelf = "pieces"

    owner: Id


class RoundClock(Thing):
    """A clock, which loses a round as each new one begins."""

    noun = "clock"
    shelf = "clocks"
    STATS = (Stat("rounds"),)
    rounds: Count
    # The rounds that it was set to.
    full: Count | None = None
    # What is said when it runs out.
    says: Annotated[str, Field(min_length=1, max_length=TEXT_LENGTH, pattern=ONE_LINE)] | None = None


class Settings(Frozen):
    dice: Literal["bot", "real"] = "bot"
    seats: int = Field(default=2, ge=1, le=6)
    pace: Literal["live", "post"] = "live"
    undo: Literal["free", "ask"] = "free"
    # Not a choice of codes, so that a save from a host with one more language still opens, in English.
    language: str = Field(default="auto", pattern=r"^[A-Za-z-]{2,12}$")


PlayerT = TypeVar("PlayerT", bound=Player)
PieceT = TypeVar("PieceT", bound=Piece)
SettingsT = TypeVar("SettingsT", bound=Settings)


class Benched(Frozen, Generic[PlayerT, PieceT]):
    """A player who left, kept so that they can come back to what they had."""

    player: PlayerT
    pieces: tuple[PieceT, ...] = Field(max_length=PIECES_PER_PLAYER)

    def __reduce__(self) -> tuple[Any, ...]:
        """Each game's form of this class is made on demand, so pickle cannot find it by name."""
        return benched, (self.__pydantic_generic_metadata__["args"], self.player, self.pieces)


def benched(types: tuple[type[Player], type[Piece]], player: Player, pieces: tuple[Piece, ...]) -> Benched[Any, Any]:
    sort: Any = Benched.__class_getitem__(types)
    entry: Benched[Any, Any] = sort(player=player, pieces=pieces)
    return entry


class Tally(Frozen):
    """How often the bot has rolled each side of one die."""

    die: Name
    faces: tuple[Name, ...] = Field(min_length=1, max_length=TALLIED_SIDES)
    counts: tuple[Total, ...]

    @model_validator(mode="after")
    def _one_count_a_side(self) -> Self:
        require(len(self.faces) == len(self.counts), "a tally needs a count for each face")
        return self


class Table(Frozen, Generic[PlayerT, PieceT, SettingsT]):
    # Not a field, so it is never compared or stored, and a changed copy starts without it.
    __slots__ = ("_name_index",)

    STATS: ClassVar[tuple[Stat, ...]] = (Stat("round", 1),)

    game: str
    settings: SettingsT
    players: tuple[PlayerT, ...] = ()
    pieces: tuple[PieceT, ...] = ()
    bench: tuple[Benched[PlayerT, PieceT], ...] = Field(default=(), max_length=BENCH_SIZE)
    turn: Id | None = None
    round: Count = Field(default=1, ge=1)
    ended: bool = False
    tallies: tuple[Tally, ...] = Field(default=(), max_length=2 * TALLIED_SIDES)
    next_id: Id = 1
    # Changes whenever the turn does, which retires the buttons of the turn before.
    beat: Id = 0
    # The side that had the first turn, once that is known.
    starter: Id | None = None
    # The result that the players have named: the side that won, or a draw.
    verdict: Id | Literal["draw"] | None = None
    # The winners by the rules, kept here once someone leaves whose going would change them.
    won_by: Annotated[tuple[Id, ...], Field(max_length=BENCH_SIZE)] | None = None
    clocks: tuple[RoundClock, ...] = Field(default=(), max_length=MOST_CLOCKS)
    map: BattleMap | None = None
    # Whether a manager set this match up, so that nobody else sits down unasked.
    is_reserved: bool = False
    # The users whom a manager has removed from this game.
    removed: tuple[UserId, ...] = Field(default=(), max_length=_MOST_REMOVED)
    # The league that this game is for.
    league: Name | None = None

    def things(self) -> Iterator[Thing]:
        """Yield everything with a name. This one listing serves the sheet, `/adjust` and autocomplete."""
        yield from self.players
        yield from self.pieces
        yield from self.clocks

    def stats(self) -> tuple[Stat, ...]:
        return self.STATS

    def markables(self) -> list[Markable]:
        return [thing for thing in self.things() if isinstance(thing, Markable)]

    def readings(self, thing: Thing) -> dict[str, int | str]:
        """Return numbers for the sheet that follow from others, and so cannot be adjusted."""
        return {"square": square} if (square := self.square_of(thing)) else {}

    @property
    def on_the_map(self) -> Sequence[Bearer]:
        """Those that take up a square."""
        return self.pieces

    def square_of(self, thing: Thing) -> str | None:
        return self.map.square(thing.id) if self.map else None

    def starts_near(self, piece: Bearer) -> bool:
        """Return whether a piece starts at the foot of a map, as the first player's do."""
        return isinstance(piece, Piece) and piece.owner == self.players[0].id

    def opponents_of(self, piece: Bearer) -> Sequence[Bearer]:
        """Return those on the map that a piece would close in on."""
        return [each for each in self.pieces if not isinstance(piece, Piece) or each.owner != piece.owner]

    def blocks(self) -> Iterable[Frozen]:
        """Return the large parts that never change, such as stat blocks, which storage then keeps only once."""
        return ()

    def sides(self) -> dict[int, str]:
        """Return who can hold the turn, in order."""
        return {player.id: player.name for player in self.players}

    def contenders(self) -> dict[int, str]:
        """Return who wins or loses on record: the sides, then those who moved and have left."""
        return self.sides() | {each.player.id: each.player.name for each in self.bench if each.player.has_moved}

    @property
    def _every_seat(self) -> list[Player]:
        """The seats in use, and those on the bench."""
        return [*self.players, *(each.player for each in self.bench)]

    @property
    def has_begun(self) -> bool:
        """Whether anyone has done more than set up."""
        return self.starter is not None or any(each.has_moved for each in self._every_seat)

    @property
    def turn_name(self) -> str | None:
        return None if self.turn is None else self.sides().get(self.turn)

    def after(self, side: int | None) -> int | None:
        order = list(self.sides())
        if side not in order:
            return next(iter(order), None)
        return order[(order.index(side) + 1) % len(order)]

    def turn_order(self) -> list[int]:
        """Return the sides of one round, from the one that began."""
        order = list(self.sides())
        first = order.index(self.starter) if self.starter in order else 0
        return order[first:] + order[:first]

    def player(self, identifier: int | None) -> PlayerT:
        if (found := by_id(identifier, self.players)) is None:
            raise LookupError(f"no player {identifier}")
        return found

    def seat_of(self, user: int) -> PlayerT | None:
        return next((player for player in self.players if player.user == user and not player.guest), None)

    @property
    def users(self) -> list[int]:
        """The real users who have a seat, earliest first."""
        return [player.user for player in self.players if not player.guest]

    def pieces_of(self, player: Player) -> list[PieceT]:
        return [piece for piece in self.pieces if piece.owner == player.id]

    @property
    def has_free_seat(self) -> bool:
        return len(self.players) < self.settings.seats

    @property
    def is_open(self) -> bool:
        """Whether a newcomer takes a seat by acting."""
        return self.has_free_seat and not self.is_reserved and not self._is_a_league_game_under_way

    @property
    def _is_a_league_game_under_way(self) -> bool:
        return self.league is not None and self.has_begun and not self.ended

    def labels(self) -> dict[int, str]:
        """Return each thing's name by its id, with its owner or sort where something else has that name too."""
        return {thing.id: self.label(thing) for thing in self.things()}

    def label(self, thing: Thing) -> str:
        is_shared = self._ids_by_name().get(fold(thing.name), thing.id) != thing.id
        return self._qualified(thing) if is_shared else thing.name

    def _ids_by_name(self) -> dict[str, int | None]:
        """Return the id that has each name, or None if several do. It is kept, as a card labels hundreds of things."""
        ids: dict[str, int | None] | None = getattr(self, "_name_index", None)
        if ids is None:
            ids = {}
            for thing in self.things():
                name = fold(thing.name)
                ids[name] = None if name in ids else thing.id
            object.__setattr__(self, "_name_index", ids)
        return ids

    def _qualified(self, thing: Thing) -> str:
        if isinstance(thing, Piece):
            # Both names are users' words.
            return f"{thing.name} ({self.player(thing.owner).name})"
        return Text("{name} ({noun})", name=thing.name, noun=term(thing.noun))

    def settled(self) -> Self:
        """Return the table without whatever lasts only until the next action."""
        return self

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        resting = [thing.id for entry in self.bench for thing in (entry.player, *entry.pieces)]
        ids = [thing.id for thing in self.things()] + resting
        are_issued = not ids or (min(ids) > 0 and max(ids) < self.next_id)
        require(distinct(ids) and are_issued, "ids must be distinct and issued")
        require(len(self.players) <= self.settings.seats, "there are more players than seats")
        require(distinct(fold(player.name) for player in self.players), "two players share a name")
        require(distinct(player.user for player in self.players if not player.guest), "one user holds two seats")
        require(distinct([(each.owner, fold(each.name)) for each in self.pieces]), "a player's pieces share a name")
        owners = [piece.owner for piece in self.pieces]
        require(set(owners) <= {player.id for player in self.players}, "a piece has no owner")
        require(all(p.owner == entry.player.id for entry in self.bench for p in entry.pieces), "a piece has no owner")
        require(all(owners.count(owner) <= PIECES_PER_PLAYER for owner in set(owners)), "a player has too many pieces")
        require(self.turn is None or self.turn in self.sides(), "the turn belongs to nobody at the table")
        if self.verdict is not None:
            require(self.ended and self.verdict in (*self.sides(), "draw"), "the result is not of this game")
        if self.map:
            self._require_places(self.map)
        return self

    def _require_places(self, battle: BattleMap) -> None:
        squares = {place.piece: place.square for place in battle.places}
        here = {each.id for each in self.things() if isinstance(each, Bearer)}
        require(len(squares) == len(battle.places) and squares.keys() <= here, "a square is held for nobody")
        require(all(each.id in squares for each in self.on_the_map), "a piece is not on the map")
        require(distinct(squares[each.id] for each in self.on_the_map), "two pieces share a square")
        is_on_floor = (battle.grid.is_floor(point_of(each)) for each in (*squares.values(), *battle.trail))
        require(all(is_on_floor), "a piece is in a wall or off the map")


AnyTable = Table[Any, Any, Any]
TableT = TypeVar("TableT", bound=AnyTable)
