"""Undo and redo. Each appends a row that restores an earlier state, so nothing is ever replayed."""

from dataclasses import replace

from data.entry import Entry, decode
from data.errors import NewerFormat, Unreadable
from data.store import UNDO_DEPTH, Store
from engine.base.errors import RuleError
from engine.base.model import Actor
from engine.permissions import require_may_revert

_MOST_OWED = 5_000
_SALVAGE_DEPTH = 50


async def undo(store: Store, channel: int, head: Entry, actor: Actor) -> Entry:
    undone = head if head.origin == head.seq else await store.entry(channel, head.origin)
    if undone is None or undone.author is None:
        raise RuleError("There is nothing to undo.")
    target = await store.entry(channel, undone.parent) if undone.parent else Entry()
    if target is None:
        raise RuleError(f"That is as far back as undo goes: {UNDO_DEPTH} steps. /adjust can correct any number.")
    replaced = target.snapshot.began != head.snapshot.began
    require_may_revert(head.table, target.table, actor, undone.author, replaced=replaced)
    owed = (*undone.throws, *head.snapshot.owed)[:_MOST_OWED]
    snapshot = replace(target.snapshot, owed=owed, next_id=head.snapshot.next_id)
    step = replace(undone, step="undo", rolls=(), throws=(), snapshot=snapshot)
    return replace(step, origin=undone.parent, parent=head.seq, redo=head.seq + 1)


async def redo(store: Store, channel: int, head: Entry, actor: Actor) -> Entry:
    undoing = await store.entry(channel, head.redo) if head.redo else None
    before = await store.entry(channel, undoing.parent) if undoing else None
    if undoing is None or undoing.author is None or before is None:
        raise RuleError("There is nothing to redo. Redo follows an undo, until a new action is taken.")
    require_may_revert(head.table, before.table, actor, undoing.author, replaced=head.table is None)
    snapshot = replace(before.snapshot, next_id=head.snapshot.next_id)
    return replace(undoing, step="redo", snapshot=snapshot, origin=before.origin, parent=0, redo=before.redo)


async def last_readable(store: Store, channel: int) -> Entry:
    """The newest entry that is not damaged, or an empty one."""
    for row in await store.rows(channel, _SALVAGE_DEPTH):
        try:
            return decode(row)
        except NewerFormat:
            raise
        except Unreadable:
            continue
    return Entry()


async def salvage(store: Store, channel: int, actor: Actor) -> tuple[Entry, Entry]:
    """Undo for a table whose newest row is damaged. Returns that row's place, and a step back to the last good one."""
    [newest], good = await store.rows(channel, 1), await last_readable(store, channel)
    if not good.seq:
        raise Unreadable("no earlier row can be read")
    require_may_revert(good.table, None, actor, None, replaced=False)
    # The lost rows issued ids of their own, which their buttons still carry.
    snapshot = replace(good.snapshot, next_id=good.snapshot.next_id + 10_000)
    step = Entry(step="undo", author=actor, game=good.game, snapshot=snapshot, origin=good.origin)
    return Entry(seq=newest.seq, interaction=newest.interaction), step
