"""One row of a channel's history, as values."""

import zlib
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from engine._league.season import Match
from engine.access.claims import Claim
from engine.access.secrecy import Viewer, hides, keeps_secrets, view_for
from engine.base.model import Action, Actor, Event
from engine.calls import Calls
from engine.core.table import AnyTable
from engine.dice.rolling import Roll
from engine.registry import GAMES

# A die that the bot rolled: what for, and which side came up.
Throw = tuple[str, int]
Settings = dict[str, str]
# Undone dice past this many are rolled afresh, so a step need not keep them.
MOST_OWED = 5_000


@dataclass(frozen=True)
class Snapshot:
    """A channel's whole state. Its containers are never changed in place."""

    table: AnyTable | None = None
    # The interaction that started this game, which tells its buttons from another game's.
    began: int = 0
    # The settings that this channel has chosen, by game.
    chosen: tuple[tuple[str, Settings], ...] = ()
    # Undone dice. They come up again before any new ones, so that undo is no re-roll.
    owed: tuple[Throw, ...] = ()
    # Undo does not wind ids back, so an old button never reaches a new piece.
    next_id: int = 0
    claims: tuple[Claim, ...] = ()
    # The last few users that are on record as having played here, which spares most steps a write.
    recorded: tuple[int, ...] = ()


@dataclass(frozen=True)
class Entry:
    """An undo or a redo repeats the `events`, `author`, `game` and `began` of the action that it concerns."""

    seq: int = 0
    interaction: int = 0
    at: int = 0
    origin: int = 0
    parent: int = 0
    redo: int = 0
    step: Literal["action", "undo", "redo"] = "action"
    actor: Actor | None = None
    author: Actor | None = None
    game: str | None = None
    began: int = 0
    hidden: bool = False
    events: tuple[Event, ...] = ()
    rolls: tuple[Roll, ...] = ()
    throws: tuple[Throw, ...] = ()
    snapshot: Snapshot = Snapshot()
    # The state's length as JSON, and the digests of the blocks that are stored apart from it.
    size: int = 0
    blocks: frozenset[str] = frozenset()
    # Known only as the step is taken, and not stored: the undo that a redo takes back, and who is to be called.
    redone: int = field(default=0, compare=False)
    calls: Calls = field(default_factory=dict, compare=False)
    # Likewise: an ending's result for each league that it counts for, by the league's id.
    matches: tuple[tuple[int, Match], ...] = field(default=(), compare=False)
    # Set by `seen_by` where it leaves hidden numbers in: the one user who may be shown this copy.
    audience: int | None = field(default=None, compare=False)

    def but(self, **changes: Any) -> "Entry":
        """Return what `replace` would, in a fifth of the time. A step is copied several times before it is stored."""
        copy = object.__new__(Entry)
        vars(copy).update(vars(self), **changes)
        return copy

    @property
    def table(self) -> AnyTable | None:
        return self.snapshot.table

    @property
    def weight(self) -> int:
        """About how much JSON it holds, for telling a large entry from an everyday one."""
        return self.size + 100 * len(self.events) + 10 * len(self.throws)

    def moment(self, action: Action) -> str:
        """Return a short code that stays the same for as long as a button for this action is good."""
        beat = self.table.beat if self.table else 0
        span = {"action": f"a{self.interaction}", "turn": f"t{beat}", "game": ""}[action.span]
        return f"{zlib.crc32(f'{self.snapshot.began}{span}'.encode()):x}"

    def seen_by(self, user: Viewer = None, head: "Entry | None" = None) -> "Entry":
        """Return the entry as a viewer, or the public, may see it. `head` is the newest entry, if this one is old."""
        now = (head or self).snapshot
        entry = self
        # Presiding over today's game gives no sight of an earlier one's secrets.
        current = now.table if now.began == self.began else None
        if self.game and (self.hidden or hides(current)):
            entry = entry._only_for(user) if keeps_secrets(current, user) else entry._with_veiled_events(self.game)
        if self.table is not None and hides(self.table):
            # Within one game, whoever keeps its secrets today decides, and not whoever did then.
            newest = now.table if now.began == self.snapshot.began else self.table
            entry = entry._only_for(user) if keeps_secrets(newest, user) else entry._with_veiled_table(self.table)
        return entry

    def _only_for(self, user: Viewer) -> "Entry":
        return self.but(audience=user.user if isinstance(user, Actor) else user)

    def _with_veiled_events(self, game: str) -> "Entry":
        events = tuple(map(GAMES[game].veil_event, self.events))
        rolls = tuple(roll.but(faces=()) if roll.secret else roll for roll in self.rolls)
        return self.but(events=events, rolls=rolls, throws=())

    def _with_veiled_table(self, table: AnyTable) -> "Entry":
        return self.but(snapshot=replace(self.snapshot, table=view_for(table), owed=()))
