"""Keeping a channel's history to a bounded size."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import delete, select

from data.db.database import Database
from data.db.locks import lock_channels
from data.db.schema import ACTIONS, BLOCKS
from data.log.blocks import digests_in
from data.log.reading import IN_CHANNEL, NEWEST_INTERACTION
from data.workers.offload import LARGE, Offloader

UNDO_DEPTH = 500
LOG_LENGTH = 1_000
_BATCH = 100


async def _prune(offloader: Offloader, database: Database, channel: int, claimed: Iterable[int]) -> None:
    """Keep the log's last entries, and whatever undo and redo can still reach, from the `claimed` steps too."""
    columns = (ACTIONS.c.seq, ACTIONS.c.origin, ACTIONS.c.parent, ACTIONS.c.redo, ACTIONS.c.interaction)
    links = {row.seq: row for row in await database.read(select(*columns).where(IN_CHANNEL), {"channel": channel})}
    if not links:
        return
    head = links[max(links)]
    claimed_rows = [links[seq] for seq in claimed if seq in links]
    taken = [links[row.parent] for row in claimed_rows if row.parent in links]
    needed = {row.seq for row in (*claimed_rows, *taken)}
    needed.update(seq for row in (head, *taken) for seq in _undoable(links, row.origin))
    seq = head.redo
    while seq in links and (before := links.get(links[seq].parent)):
        needed |= {seq, before.seq, before.origin}
        seq = before.redo
    if spare := [links[seq].interaction for seq in links if seq <= head.seq - LOG_LENGTH and seq not in needed][:5_000]:
        async with database.transaction() as connection:
            await lock_channels(connection, [channel])
            await connection.execute(delete(ACTIONS).where(ACTIONS.c.interaction.in_(spare)))
        await _drop_unused_blocks(offloader, database, channel, head.interaction)


def _undoable(links: Mapping[int, Any], seq: int) -> list[int]:
    chain: list[int] = []
    while seq in links and len(chain) <= UNDO_DEPTH:
        chain.append(seq)
        seq = links[seq].parent
    return chain


async def _drop_unused_blocks(offloader: Offloader, database: Database, channel: int, newest: int) -> None:
    """If a step comes in meanwhile it may need one of them, so they wait for the next pruning."""
    unused = {row.digest for row in await database.read(select(BLOCKS.c.digest).where(BLOCKS.c.channel == channel))}
    states = select(ACTIONS.c.seq, ACTIONS.c.state).where(ACTIONS.c.channel == channel).order_by(ACTIONS.c.seq)
    after = 0
    while unused and (rows := await database.read(states.where(ACTIONS.c.seq > after).limit(_BATCH))):
        after = rows[-1].seq
        unused -= await offloader.run_inline_or_in_thread(
            channel, LARGE + 1, _digests_in_all, [row.state for row in rows]
        )
    if not unused:
        return
    async with database.transaction() as connection:
        await lock_channels(connection, [channel])
        if await connection.scalar(NEWEST_INTERACTION, {"channel": channel}) == newest:
            doomed = BLOCKS.c.digest.in_(sorted(unused)[:5_000])
            await connection.execute(delete(BLOCKS).where(BLOCKS.c.channel == channel, doomed))


def _digests_in_all(states: Iterable[bytes]) -> set[str]:
    return set().union(*map(digests_in, states))
