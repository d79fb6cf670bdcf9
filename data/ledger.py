"""The one path from an action to a stored entry: lock the channel, load, apply, append."""

import secrets
import time
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from data.db.locks import Locks
from data.errors import NewerFormat, StoreError, Unreadable
from data.keeping.library import Library
from data.log import history
from data.log._asking import require_a_tap
from data.log._leagues import running_for
from data.log.actions import Import, Meant, Redo, Undo, _Allow
from data.log.entry import MOST_OWED, Entry, Settings, Snapshot, Throw
from data.log.store import Place, Store, _Meanwhile, weight_of
from engine import reducer
from engine._league.games import leagues_of, marked, match_of, may_change_its_league, pair_at
from engine._league.season import Match
from engine.access._consent import to_act, to_replace
from engine.access.claims import claim_of, claims_after
from engine.access.permissions import require_replaceable
from engine.base.errors import Lapsed, NoSeat, RuleError
from engine.base.model import Action, Actor, unpack
from engine.base.names import by_id
from engine.base.wording import ENGLISH, Language, Text, sentences
from engine.calls import calls_after
from engine.core.actions import NewTable, PieceAction
from engine.core.events import Imported, SettingChanged, StepReplaced
from engine.core.game import AnyGame
from engine.core.settings import chosen_settings
from engine.core.table import AnyTable
from engine.registry import GAMES, games_among, offered_games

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
    # The opponent who has agreed to it.
    allowed_by: Actor | None = None
    # The language of a table that has chosen none.
    language: Language = ENGLISH


class OwedDiceFirst:
    """The system's randomness, after any dice that an undo has left owing. Nothing stored predicts a new die."""

    def __init__(self, owed: tuple[Throw, ...], draw: Callable[[int], int]) -> None:
        self._owed = dict(enumerate(owed))
        self._draw = draw
        self._positions: dict[str, deque[int]] = {}
        for position, (key, _) in self._owed.items():
            self._positions.setdefault(key, deque()).append(position)
        self.throws: list[Throw] = []

    @property
    def owed(self) -> list[Throw]:
        return list(self._owed.values())

    def __call__(self, purpose: str, sides: int) -> int:
        positions = self._positions.get(key := f"{purpose}/{sides}")
        self.throws.append(self._owed.pop(positions.popleft()) if positions else (key, self._draw(sides)))
        return self.throws[-1][1]


class _SameDice(OwedDiceFirst):
    """For a step that is played in place of another. Its dice are that one's, even if another side now rolls them."""

    def __init__(self, owed: tuple[Throw, ...], draw: Callable[[int], int], earlier: tuple[Throw, ...]) -> None:
        super().__init__(owed, draw)
        self._earlier = {key.partition("/")[0]: key.rpartition("/")[0] for key, _ in earlier}

    def __call__(self, purpose: str, sides: int) -> int:
        side = super().__call__(self._earlier.get(purpose.partition("/")[0], purpose), sides)
        self.throws[-1] = (f"{purpose}/{sides}", side)
        return side


class Ledger:
    def __init__(
        self,
        store: Store,
        library: Library,
        draw: Callable[[int], int] = secrets.randbelow,
        offered: Collection[str] | None = None,
    ) -> None:
        self.store = store
        self.library = library
        self.draw = draw
        self._offered = None if offered is None else games_among(offered)
        self._locks = Locks()

    @property
    def offered(self) -> dict[str, AnyGame]:
        """The games that can be started. Where none were given, they are those of `offer_only`."""
        return offered_games() if self._offered is None else self._offered

    async def perform(self, request: Request, meanwhile: _Meanwhile | None = None) -> Entry:
        """Apply and store an action, and return its entry. On any exception but `Unconfirmed`, nothing changed."""
        store = self.store
        channel = request.place.channel
        # Another program's store may not take it.
        extra = {"meanwhile": meanwhile} if meanwhile else {}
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
                entry = draft.but(
                    seq=head.seq + 1, interaction=request.interaction, at=int(time.time()), actor=request.actor
                )
                if stored := await store.append(request.place, head, entry, request.action, request.tap, **extra):
                    return stored
                await store.refuse_repeats(request.interaction, request.tap)
                known = None
        raise StoreError("other processes kept writing to this channel first")

    async def _draft(self, request: Request, known: Entry | None) -> tuple[Entry, Entry]:
        """Return the entry to build on, and the one that would follow it."""
        store = self.store
        channel = request.place.channel
        action = request.action
        try:
            head = known or await store.head(channel)
        except Unreadable as damage:
            if isinstance(action, Undo) and not isinstance(damage, NewerFormat):
                return await history.salvage(store, channel, request.actor)
            raise
        if request.moment is not None and request.moment != head.moment(action):
            raise Lapsed(Text("The game has moved on since that button."))
        if isinstance(action, _Allow):
            request = _as_asked(request, head, action)
            action = request.action
        if isinstance(action, Undo):
            return head, await history.undo(store, channel, head, request.actor, request.allowed_by)
        if isinstance(action, Redo):
            return head, await history.redo(store, channel, head, request.actor)
        if isinstance(action, Meant):
            return head, await self._replay_as_meant(request, head, action)
        try:
            return head, await self._apply(request, head)
        except NoSeat as refusal:
            if way_back := _way_back(head, request.actor.user):
                raise NoSeat(sentences(str(refusal), way_back), refusal.options) from None
            raise

    async def _replay_as_meant(self, request: Request, head: Entry, meant: Meant) -> Entry:
        """Undo a step and play it as it was meant, in one step, so the same dice come up and nothing is half done."""
        channel = request.place.channel
        slip = await self.store.action(channel, head.origin)
        undone = await history.undo(self.store, channel, head, request.actor, request.allowed_by)
        piece = by_id(meant.piece, undone.table.pieces) if undone.table else None
        if not isinstance(slip, PieceAction) or piece is None or undone.seq != head.origin:
            raise Lapsed(Text("That step can no longer be changed."))
        try:
            entry = await self._apply(
                replace(request, action=slip.meaning(piece)),
                replace(undone, seq=head.seq),
                _SameDice(undone.snapshot.owed, self.draw, head.throws),
            )
        except RuleError as refusal:
            # Its ways forward would be played after the slip, and not in its place.
            raise RuleError(
                Text(
                    "That cannot be played for {piece} as it stands. {refusal} Use /undo first.",
                    piece=piece.name,
                    refusal=str(refusal),
                )
            ) from None
        calls = calls_after(head.table, entry.table, request.actor)
        return replace(entry, events=(*entry.events, StepReplaced()), calls=calls)

    async def _apply(self, request: Request, head: Entry, chance: OwedDiceFirst | None = None) -> Entry:
        before = head.snapshot
        table = before.table
        action = request.action
        actor = request.actor
        chance = chance or OwedDiceFirst(before.owed, self.draw)
        chosen = dict(before.chosen)
        started = reducer.game_started_by(table, action)
        claim = claim_of(before.claims, actor.user, table)
        if claim and claim.replaced and isinstance(action, NewTable | Import):
            # The claim stands in for a seat, as a manager's permission does.
            actor = actor.but(manager=True)
        if isinstance(action, Import):
            require_replaceable(table, actor)
            started = action.table.game
            replaced = table.game if table and not table.ended else None
            outcome = reducer.Outcome(action.table, (Imported(game=started, replaced=replaced),))
            chosen[started] = _chosen_after_importing(action.table, chosen.get(started, {}))
        else:
            if table is not None and table.next_id < before.next_id:
                table = table.but(next_id=before.next_id)
            settings = await self._settings_for(started, request.place, chosen) if started else None
            arguments = (table, actor, action, chance, settings, self.offered, request.language)
            outcome = await self.store.offloader.run_inline_or_in_thread(
                request.place.channel, weight_of(head, action), reducer.apply, *arguments
            )
        after = outcome.table
        game = GAMES[after.game]
        for event in outcome.events:
            if isinstance(event, SettingChanged) and not event.this_game_only:
                # A group that changes its game does not change its language.
                for key in GAMES if event.setting == "language" else [game.key]:
                    chosen[key] = chosen.get(key, {}) | {event.setting: event.value}
        began = request.interaction if started else before.began
        matches: tuple[tuple[int, Match], ...] = ()
        if may_change_its_league(outcome.events):
            outcome, matches = await self._in_its_league(request, outcome, began, chosen)
            after = outcome.table
        claims = claims_after(before.claims, head.seq + 1, actor, action, table, after, replaced=bool(started))
        entry = Entry(
            origin=head.seq + 1,
            parent=head.origin,
            author=request.actor,
            game=game.key,
            began=began,
            hidden=game.hides(after),
            events=outcome.events,
            rolls=outcome.rolls,
            throws=tuple(chance.throws[:MOST_OWED]),
            calls=calls_after(None if started else table, after, request.actor),
            matches=matches,
            snapshot=Snapshot(
                after,
                began,
                tuple(chosen.items()),
                tuple(chance.owed),
                max(before.next_id, after.next_id),
                claims,
                before.recorded,
            ),
        )
        if table is None or table.settings.undo != "ask":
            return entry
        opponents = to_replace(table, actor) if started else to_act(table, after, actor, action, entry.events)
        if opponents and isinstance(action, Import):
            raise RuleError(Text("A save cannot take the place of a league game that is under way."))
        allowed = require_a_tap(opponents, request.actor, request.allowed_by, entry, is_an_undo=False)
        return entry.but(events=(*entry.events, *allowed))

    async def _in_its_league(
        self, request: Request, outcome: reducer.Outcome, began: int, chosen: dict[str, Settings]
    ) -> tuple[reducer.Outcome, tuple[tuple[int, Match], ...]]:
        """Return the outcome as a league game's or not, and for an ending, its result in each league."""
        table = outcome.table
        guild = request.place.guild
        pair = pair_at(table)
        running = await running_for(self.store.database, guild, table.game, pair) if guild and pair else []
        leagues = leagues_of(table, began, running)
        if not (leagues or table.league):
            return outcome, ()
        usual_undo = (await self._settings_for(table.game, request.place, chosen)).get("undo", "free")
        table, news = marked(table, leagues, is_new=began == request.interaction, usual_undo=usual_undo)
        results = ((each.id, match_of(table, each, request.actor.user)) for each in leagues)
        matches = tuple((league, match) for league, match in results if match)
        return replace(outcome, table=table, events=(*outcome.events, *news)), matches

    async def _settings_for(self, game: str, place: Place, chosen: dict[str, Settings]) -> Settings:
        """Return what the channel has chosen, over the server's defaults."""
        defaults = await self.library.server_defaults(place.guild, game) if place.guild else {}
        return defaults | chosen.get(game, {})


def _as_asked(request: Request, head: Entry, allow: _Allow) -> Request:
    seat = head.table.seat_of(allow.asker) if head.table else None
    if seat is None or head.origin != allow.origin:
        raise Lapsed(Text("The game has moved on since that button."))
    asker = Actor(user=seat.user, name=seat.name, manager=allow.is_a_manager)
    return replace(request, actor=asker, action=unpack(Action, *allow.wish), allowed_by=request.actor)


def _chosen_after_importing(table: AnyTable, chosen: Settings) -> Settings:
    game = GAMES[table.game]
    kept = {each.name: chosen[each.name] for each in game.settings if each.stays_with_its_game and each.name in chosen}
    taken = (each for each in game.settings if not each.stays_with_its_game)
    return kept | chosen_settings(taken, table.settings, game.defaults)


def _way_back(head: Entry, user: int) -> Text | None:
    """Say how a user who has a claim can use it."""
    if claim_of(head.snapshot.claims, user, head.table, rewound=True):
        return Text("/redo brings your game back.")
    if claim := claim_of(head.snapshot.claims, user, head.table):
        return Text("/undo brings your game back.") if claim.replaced else Text("/undo brings your seat back.")
    return None
