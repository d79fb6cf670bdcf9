"""Undo and redo. Each appends a row that restores an earlier state, so nothing is ever replayed."""

from dataclasses import replace

from data.errors import NewerFormat, Unreadable
from data.log._asking import require_a_tap
from data.log.entry import MOST_OWED, Entry
from data.log.pruning import UNDO_DEPTH
from data.log.store import Store
from engine.access._consent import to_undo
from engine.access.claims import claim_of, claims_after_rewind, claims_after_undo
from engine.access.permissions import _require_removals_to_hold, require_may_revert
from engine.access.secrecy import require_no_probing
from engine.base.errors import RuleError
from engine.base.model import Actor
from engine.base.wording import Text
from engine.calls import calls_after, calls_after_undo
from engine.core.events import Allowed, Rewound, StepNote, StepsLost

_BATCH = 50


async def undo(store: Store, channel: int, head: Entry, actor: Actor, allowed_by: Actor | None = None) -> Entry:
    """Take back the newest step, or for someone who may not but has a claim, everything since the claimed one."""
    undone = head if head.origin == head.seq else await store.outline(channel, head.origin)
    if undone is None or not undone.seq:
        raise RuleError(Text("There is nothing to undo."))
    target, lost = await _before(store, channel, undone)
    claims = claims_after_undo(head.snapshot.claims, target.snapshot.claims)
    notes: list[StepNote] = []
    try:
        replaced = target.snapshot.began != head.snapshot.began
        require_may_revert(head.table, target.table, actor, undone.author, replaced=replaced)
        require_no_probing(head.table, actor, undone.rolls)
        if not replaced:
            _require_removals_to_hold(head.table, target.table, actor)
        opponents = to_undo(head.table, actor, undone.author, has_rolled=bool(undone.rolls or undone.throws))
        notes += require_a_tap(opponents, actor, allowed_by, undone, is_an_undo=True)
    except RuleError:
        claim = claim_of(head.snapshot.claims, actor.user, head.table)
        if claim is None or (undone := await store.outline(channel, claim.seq)) is None:
            raise
        target, lost = await _before(store, channel, undone)
        claims = claims_after_rewind(head.snapshot.claims, target.snapshot.claims, head.seq + 1, actor, head.table)
        if undone.seq != head.origin:
            notes.append(Rewound())
    if lost:
        notes.append(StepsLost(count=len(lost)))
    owed = (*(throw for each in (*reversed(lost), undone) for throw in each.throws), *head.snapshot.owed)[:MOST_OWED]
    return replace(
        undone,
        step="undo",
        author=undone.author or actor,
        events=(*(each for each in undone.events if not isinstance(each, Allowed)), *notes),
        rolls=(),
        throws=(),
        snapshot=replace(target.snapshot, owed=owed, next_id=head.snapshot.next_id, claims=claims),
        size=target.size,
        origin=target.seq,
        parent=head.seq,
        redo=head.seq + 1,
        calls=calls_after_undo(head.table, target.table, actor, undone.author),
    )


async def _before(store: Store, channel: int, step: Entry) -> tuple[Entry, list[Entry]]:
    """Return the nearest state before a step that can be read, and the damaged steps in between."""
    lost: list[Entry] = []
    seq = step.parent
    while seq:
        try:
            if found := await store.entry(channel, seq):
                return found, lost
        except NewerFormat:
            raise
        except Unreadable:
            lost.append(await store.outline(channel, seq) or Entry())
            seq = lost[-1].parent
        else:
            raise RuleError(
                Text(
                    "That is as far back as undo goes: {count} steps. /adjust can correct any number.", count=UNDO_DEPTH
                )
            )
    if lost:
        raise RuleError(
            Text("Every earlier step is damaged, so this is as far back as it goes. /adjust can correct any number.")
        )
    return Entry(), lost


async def redo(store: Store, channel: int, head: Entry, actor: Actor) -> Entry:
    """Put back what was just undone, or else for someone with a claim, all that was rewound."""
    try:
        undoing, before = await _undone_by(store, channel, head.redo)
        require_may_revert(head.table, before.table, actor, undoing.author, replaced=head.table is None)
        if head.snapshot.began == before.snapshot.began:
            _require_removals_to_hold(head.table, before.table, actor)
    except RuleError:
        if (claim := claim_of(head.snapshot.claims, actor.user, head.table, rewound=True)) is None:
            raise
        undoing, before = await _undone_by(store, channel, claim.seq)
        claims = claims_after_rewind(head.snapshot.claims, before.snapshot.claims, head.seq + 1, actor, head.table)
        before = replace(before, snapshot=replace(before.snapshot, claims=claims))
    is_one_step = undoing.seq == head.redo
    is_one_game = head.snapshot.began == before.snapshot.began
    events = tuple(event for event in undoing.events if not isinstance(event, StepNote))
    return replace(
        undoing,
        step="redo",
        author=undoing.author or actor,
        events=events if is_one_step else (*events, Rewound()),
        snapshot=replace(before.snapshot, next_id=head.snapshot.next_id),
        size=before.size,
        origin=before.origin,
        parent=head.seq,
        redo=before.redo,
        redone=undoing.seq,
        calls=calls_after(head.table if is_one_game else None, before.table, actor),
    )


async def _undone_by(store: Store, channel: int, seq: int) -> tuple[Entry, Entry]:
    """Return the step that took a state away, and that state."""
    try:
        if (undoing := await store.outline(channel, seq)) and (before := await store.entry(channel, undoing.parent)):
            return undoing, before
    except NewerFormat:
        raise
    except Unreadable:
        raise RuleError(Text("That step is damaged, so it cannot be put back. Play it again instead.")) from None
    raise RuleError(Text("There is nothing to redo. Redo follows an undo, until a new action is taken."))


async def last_steps_of_games(store: Store, channel: int, head: Entry, most: int) -> list[Entry]:
    """Return the outline of each game's last step that is not undone, the newest game first."""
    last: dict[int, Entry] = {}
    wanted = head.origin
    while wanted and len(last) < most and (entries := await store.outlines_up_to(channel, wanted, _BATCH)):
        if entries[0].seq != wanted:
            break
        for entry in entries:
            if entry.seq == wanted:
                wanted = entry.parent
                if entry.game:
                    last.setdefault(entry.began, entry)
    return list(last.values())[:most]


async def last_readable(store: Store, channel: int) -> Entry:
    """Return the newest entry that is not damaged, or an empty one."""
    for seq in await store.steps(channel):
        try:
            return await store.entry(channel, seq) or Entry()
        except NewerFormat:
            raise
        except Unreadable:
            continue
    return Entry()


async def salvage(store: Store, channel: int, actor: Actor) -> tuple[Entry, Entry]:
    """Undo for a table whose newest row is damaged. Returns that row's place, and a step back to the last good one."""
    [newest] = await store.rows(channel, 1)
    good = await last_readable(store, channel)
    if not good.seq:
        raise RuleError(
            Text("Every step here is damaged, so there is none to go back to. /table forget starts afresh.")
        )
    require_may_revert(good.table, None, actor, None, replaced=False)
    # The lost rows issued ids of their own, which their buttons still carry.
    snapshot = replace(good.snapshot, next_id=good.snapshot.next_id + 10_000)
    step = Entry(step="undo", author=actor, game=good.game, snapshot=snapshot, size=good.size, origin=good.origin)
    return Entry(seq=newest.seq, interaction=newest.interaction), step
