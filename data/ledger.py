"""The one path from an action to a stored entry: lock the channel, load, apply, append."""

import asyncio
import secrets
import time
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

from data import history
from data.actions import Import, Redo, Undo
from data.entry import Entry, Settings, Snapshot, Throw
from data.errors import NewerFormat, StoreError, Unreadable
from data.library import Library
from data.store import Place, Store
from engine import reducer
from engine.base.errors import Lapsed, RuleError
from engine.base.model import Action, Actor
from engine.core.events import Imported, SettingChanged
from engine.core.settings import chosen_settings
from engine.permissions import require_replaceable
from engine.registry import GAMES

_ATTEMPTS = 40


@dataclass(frozen=True)
class Request:
    """A button also gives the `moment` that it was drawn in, and a `tap` key that can be stored only once."""

    place: Place
    interaction: int
    actor: Actor
    action: Action
    moment: str | None = None
    tap: int | None = None


class Locks:
    """A lock for each key, which lasts only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: weakref.WeakValueDictionary[Hashable, asyncio.Lock] = weakref.WeakValueDictionary()

    def __call__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class OwedDiceFirst:
    """The system's randomness, after any dice that an undo has left owing. Nothing stored predicts a new die."""

    def __init__(self, owed: tuple[Throw, ...], draw: Callable[[int], int]) -> None:
        self.owed, self._draw = list(owed), draw
        self.throws: list[Throw] = []

    def __call__(self, purpose: str, sides: int) -> int:
        key = f"{purpose}/{sides}"
        position = next((index for index, (each, _) in enumerate(self.owed) if each == key), None)
        self.throws.append((key, self._draw(sides)) if position is None else self.owed.pop(position))
        return self.throws[-1][1]


class Ledger:
    def __init__(self, store: Store, library: Library, draw: Callable[[int], int] = secrets.randbelow) -> None:
        self.store, self.library, self.draw = store, library, draw
        self._locks = Locks()

    async def perform(self, request: Request) -> Entry:
        """Returns once the entry is durable. Any exception but `Unconfirmed` means that nothing changed."""
        store, channel = self.store, request.place.channel
        async with self._locks(channel):
            known = store.cached(channel)
            for _ in range(_ATTEMPTS):
                try:
                    head, draft = await self._draft(request, known)
                except RuleError:
                    # A refusal must not rest on a state that another process has moved past.
                    latest = known and await store.head(channel)
                    await store.refuse_repeats(request.interaction, request.tap)
                    if latest is known:
                        raise
                    known = None
                    continue
                entry = replace(
                    draft, seq=head.seq + 1, interaction=request.interaction, at=int(time.time()), actor=request.actor
                )
                if stored := await store.append(request.place, head, entry, request.action, request.tap):
                    return stored
                await store.refuse_repeats(request.interaction, request.tap)
                known = None
        raise StoreError("other processes kept writing to this channel first")

    async def _draft(self, request: Request, known: Entry | None) -> tuple[Entry, Entry]:
        """The entry to build on, and the one that would follow it."""
        store, channel, action = self.store, request.place.channel, request.action
        try:
            head = known or await store.head(channel)
        except Unreadable as damage:
            if isinstance(action, Undo) and not isinstance(damage, NewerFormat):
                return await history.salvage(store, channel, request.actor)
            raise
        if request.moment is not None and request.moment != head.moment(action):
            raise Lapsed("The game has moved on since that button.")
        if isinstance(action, Undo):
            return head, await history.undo(store, channel, head, request.actor)
        if isinstance(action, Redo):
            return head, await history.redo(store, channel, head, request.actor)
        return head, await self._apply(request, head)

    async def _apply(self, request: Request, head: Entry) -> Entry:
        before, action, table = head.snapshot, request.action, head.table
        thrower, chosen = OwedDiceFirst(before.owed, self.draw), dict(before.chosen)
        started = reducer.game_started_by(table, action)
        if isinstance(action, Import):
            require_replaceable(table, request.actor)
            started = action.table.game
            outcome = reducer.Outcome(action.table, (Imported(game=started),))
            chosen[started] = chosen_settings(GAMES[started].settings, action.table.settings, GAMES[started].defaults)
        else:
            if table is not None and table.next_id < before.next_id:
                table = table.but(next_id=before.next_id)
            settings = await self._settings_for(started, request.place, chosen) if started else None
            outcome = reducer.apply(table, request.actor, action, thrower, settings)
        after, game = outcome.table, GAMES[outcome.table.game]
        for event in outcome.events:
            if isinstance(event, SettingChanged):
                chosen[game.key] = chosen.get(game.key, {}) | {event.setting: event.value}
        began = request.interaction if started else before.began
        return Entry(
            origin=head.seq + 1,
            parent=head.origin,
            author=request.actor,
            game=game.key,
            began=began,
            hidden=game.hides(after),
            events=outcome.events,
            rolls=outcome.rolls,
            throws=tuple(thrower.throws),
            snapshot=Snapshot(
                after, began, tuple(chosen.items()), tuple(thrower.owed), max(before.next_id, after.next_id)
            ),
        )

    async def _settings_for(self, game: str, place: Place, chosen: dict[str, Settings]) -> Settings:
        """What the channel has chosen, over the server's defaults."""
        defaults = await self.library.server_defaults(place.guild, game) if place.guild else {}
        return defaults | chosen.get(game, {})
