"""Reading, caching, writing and pruning a channel's rows."""

import asyncio
import contextlib
import threading

import pytest
from sqlalchemy import delete, update

from data.db.formats import FORMAT
from data.db.schema import ACTIONS, BLOCKS, CHANNELS, PEOPLE
from data.errors import NewerFormat, StoreError, Unconfirmed, Unreadable
from data.log import deletion, people, pruning, store
from data.log.actions import Redo, Undo
from data.log.anonymising import _anonymise
from data.log.entry import Entry
from data.log.rows import compressed
from data.log.store import BoardPost, Store
from data.log.writer import Append, Writer
from data.workers.offload import LARGE, Offloader
from engine.core.actions import EndTurn, Join
from engine.riftwalker.actions import AddFoes
from engine.riftwalker.notation.library import define
from tests.data.log_helpers import ANN, CHANNEL, HANNA, MORE, NEW, before_the_next, execute, play, stored
from tests.support.largest import wordy_foes

DIGEST = "a" * 24


def seqs(entries):
    return [entry.seq for entry in entries]


def row(seq, channel=1, **columns):
    """Return a bare row that follows the one before it."""
    interaction = channel * 100 + seq
    links = {"seq": seq, "origin": seq, "parent": seq - 1, "redo": 0, "previous": interaction - 1 if seq > 1 else 0}
    rest = {"tap": None, "actor": 1, "at": 0, "format": 1, "record": b"", "state": b""}
    return {"channel": channel, "interaction": interaction} | links | rest | columns


def person(channel, user):
    return {"channel": channel, "person": user, "played": True}


async def write(worker, *rows):
    writer = Writer(worker.database)
    assert all(await asyncio.gather(*(writer.append(each, None) for each in rows)))


async def add_block(worker, digest, channel=1):
    await execute(worker, BLOCKS.insert().values(channel=channel, digest=digest, body=b""))


@pytest.fixture
def short(monkeypatch):
    """The log keeps two steps, and undo goes back one."""
    monkeypatch.setattr(pruning, "LOG_LENGTH", 2)
    monkeypatch.setattr(pruning, "UNDO_DEPTH", 1)


async def test_outlines_are_read_by_number_forwards_and_backwards(worker):
    await play(worker, NEW, *[MORE] * 4)
    assert seqs(await worker.store.outlines(CHANNEL, [2, 4])) == [4, 2]
    assert seqs(await worker.store.outlines_after(CHANNEL, 2, 2)) == [3, 4]
    assert seqs(await worker.store.outlines_up_to(CHANNEL, 4, 2)) == [4, 3]


async def test_a_page_of_the_log_never_reaches_past_its_length(worker, monkeypatch):
    monkeypatch.setattr(store, "LOG_LENGTH", 3)
    await play(worker, NEW, *[MORE] * 4)
    assert [seqs(await worker.store.log(CHANNEL, 2, skip)) for skip in (0, 2, 3, 4)] == [[5, 4], [3], [], []]


async def test_a_steps_action_can_be_read_back(worker):
    await play(worker, NEW, MORE)
    assert [await worker.store.action(CHANNEL, seq) for seq in (1, 2, 3)] == [NEW, MORE, None]


async def test_a_missing_step_has_no_entry_and_no_outline(worker):
    assert await worker.store.entry(CHANNEL, 1) is await worker.store.outline(CHANNEL, 1) is None


async def test_a_new_entry_knows_which_stat_blocks_are_stored_apart(worker):
    entry = await worker.do(AddFoes(types=tuple(define(wordy_foes(3), []))))
    assert entry.blocks == set(await stored(worker, BLOCKS.c.digest)) != set()


async def test_a_step_whose_stat_blocks_are_missing_is_damaged(worker):
    await worker.do(AddFoes(types=tuple(define(wordy_foes(3), []))))
    await execute(worker, update(BLOCKS).values(channel=2))
    with pytest.raises(Unreadable):
        await worker.head()


async def test_the_newest_entry_is_decoded_once(worker, other):
    await worker.do(NEW)
    head = await other.store.head(CHANNEL)
    assert other.store.cached(CHANNEL) is head
    assert await other.store.head(CHANNEL) is head


async def test_the_cache_follows_another_processs_step(worker, other):
    await worker.do(NEW)
    newer = await other.do(MORE)
    await worker.store.head(CHANNEL)
    assert worker.store.cached(CHANNEL) == newer


async def test_an_emptied_channel_leaves_the_cache(worker, other):
    await worker.do(NEW)
    await other.store.forget_table(CHANNEL)
    assert await worker.store.head(CHANNEL) == Entry()
    assert worker.store.cached(CHANNEL) is None


async def test_a_step_that_lands_while_an_older_one_is_decoded_stays_in_the_cache(worker, other, monkeypatch):
    await worker.do(NEW)
    before_the_next(monkeypatch, other.store, "_decoded", lambda: other.do(MORE))
    await other.store.head(CHANNEL)
    assert other.store.cached(CHANNEL).seq == 2


async def test_a_step_that_lands_during_a_read_stays_in_the_cache(worker, other, monkeypatch):
    await worker.do(NEW)
    read = other.database.read

    async def overtaken(*arguments):
        rows = await read(*arguments)
        monkeypatch.setattr(other.database, "read", read)
        await other.do(MORE)
        return rows

    monkeypatch.setattr(other.database, "read", overtaken)
    await other.store.head(CHANNEL)
    assert other.store.cached(CHANNEL).seq == 2


async def test_the_cache_is_bounded_by_the_size_of_its_states(worker, monkeypatch):
    size = max([(await worker.do(NEW, channel=channel)).size for channel in (1, 2)])
    monkeypatch.setattr(store, "_CACHE_SIZE", size + 1_000)
    small = Store(worker.database)
    heads = [await small.head(channel) for channel in (1, 2)]
    assert [small.cached(channel) for channel in (1, 2)] == [None, heads[1]]


async def test_a_state_lists_its_last_few_players_once_each_also_after_an_undo(worker, monkeypatch):
    monkeypatch.setattr(store, "_RECORDED", 2)
    entry = await play(worker, NEW, (Join(), "Ann"), (MORE, "Ann"), (Undo(), "Ann"), (Undo(), "Ann"))
    assert entry.snapshot.recorded == (HANNA, ANN)
    assert len((await worker.do(Join(), "Bob")).snapshot.recorded) == 2


async def test_a_new_channel_has_a_starter_and_no_board_or_card(worker):
    await worker.do(NEW, guild=10)
    assert await stored(worker, CHANNELS.c.guild, CHANNELS.c.starter) == [(10, HANNA)]
    assert await worker.store.board(CHANNEL) == BoardPost(None, False, "")
    assert await worker.store.card(CHANNEL) is None


async def test_a_board_is_saved_only_for_a_channel_with_a_table(worker):
    await worker.do(NEW, channel=1)
    post = BoardPost(77, True, "pin")
    assert [await worker.store.save_board(channel, post) for channel in (1, 2)] == [True, False]
    assert [await worker.store.board(channel) for channel in (1, 2)] == [post, None]


async def test_cards_saved_together_each_keep_their_newest(worker):
    for channel in (1, 2):
        await worker.do(NEW, channel=channel)
    await asyncio.gather(*(worker.store.save_card(*card) for card in ((1, 70, 1), (2, 80, 2), (1, 71, 3))))
    assert [await worker.store.card(channel) for channel in (1, 2, 3)] == [(71, 3), (80, 2), None]


async def test_a_saved_card_is_not_written_again_over_another_processs(worker, other):
    for channel in (1, 2):
        await worker.do(NEW, channel=channel)
    await worker.store.save_card(1, 70, 1)
    await other.store.save_card(1, 71, 2)
    await worker.store.save_card(2, 80, 1)
    assert await worker.store.card(1) == (71, 2)


@pytest.mark.parametrize("extra", [None, "place", "people", "blocks", "also"])
def test_an_append_is_one_row_only_if_nothing_comes_with_it(extra):
    fields = {"row": {}, "place": None, "done": None} | ({extra: [1]} if extra else {})
    assert Append(**fields).is_one_row is (extra is None)


async def test_a_row_is_stored_only_right_after_the_one_that_it_follows(worker):
    writer = Writer(worker.database)
    attempts = (row(2), row(1), row(1, interaction=7), row(2, previous=7), row(2))
    assert [await writer.append(each, None) for each in attempts] == [False, True, False, False, True]


async def test_what_comes_with_a_row_is_stored_only_if_the_row_is(worker):
    writer = Writer(worker.database)
    appends = [
        writer.append(row(2, channel=2), None, [person(2, 20)], also=[delete(PEOPLE)]),
        writer.append(row(1), None, [person(1, 10)]),
    ]
    assert await asyncio.gather(*appends) == [False, True]
    assert await stored(worker, PEOPLE.c.person) == [10]


async def test_a_failed_write_fails_everyone_who_waited_for_it_and_no_later_one(worker):
    writer = Writer(worker.database)
    appends = [writer.append(row(1), None, [person(1, None)]), writer.append(row(1, channel=2), None)]
    assert [type(each) for each in await asyncio.gather(*appends, return_exceptions=True)] == [StoreError] * 2
    assert await writer.append(row(1), None) is True


async def test_a_caller_that_gives_up_holds_up_no_other(worker):
    writer = Writer(worker.database)
    first, second = (asyncio.create_task(writer.append(row(1, channel), None)) for channel in (1, 2))
    await asyncio.sleep(0)
    first.cancel()
    assert await second is True


def lose_the_answer(monkeypatch, database, *, is_committed):
    transaction = database.transaction

    @contextlib.asynccontextmanager
    async def unconfirmed():
        async with transaction() as connection:
            yield connection
            if not is_committed:
                raise Unconfirmed
        raise Unconfirmed

    monkeypatch.setattr(database, "transaction", unconfirmed)


async def test_an_unconfirmed_commit_that_landed_tells_which_rows_did(worker, monkeypatch):
    writer = Writer(worker.database)
    lose_the_answer(monkeypatch, worker.database, is_committed=True)
    assert await asyncio.gather(writer.append(row(1), None), writer.append(row(2, channel=2), None)) == [True, False]


async def test_an_unconfirmed_commit_that_is_not_found_stays_in_doubt(worker, monkeypatch):
    lose_the_answer(monkeypatch, worker.database, is_committed=False)
    with pytest.raises(Unconfirmed):
        await Writer(worker.database).append(row(1), None, [person(1, 10)])


async def test_an_unconfirmed_commit_that_cannot_be_looked_up_stays_in_doubt(worker, monkeypatch):
    async def unreachable(*_):
        raise StoreError

    lose_the_answer(monkeypatch, worker.database, is_committed=True)
    monkeypatch.setattr(Writer, "_landed", unreachable)
    with pytest.raises(Unconfirmed):
        await Writer(worker.database).append(row(1), None, [person(1, 10)])


@pytest.mark.parametrize(("length", "depth", "kept"), [(3, 1, [4, 5, 6]), (1, 3, [3, 4, 5, 6])])
async def test_pruning_keeps_the_log_and_what_undo_can_reach(worker, monkeypatch, length, depth, kept):
    monkeypatch.setattr(pruning, "LOG_LENGTH", length)
    monkeypatch.setattr(pruning, "UNDO_DEPTH", depth)
    await write(worker, *map(row, range(1, 7)))
    await pruning._prune(Offloader(), worker.database, 1, [])
    assert await stored(worker, ACTIONS.c.seq) == kept


async def test_pruning_an_empty_channel_leaves_the_others_alone(worker, short):
    await write(worker, *map(row, range(1, 5)))
    await pruning._prune(Offloader(), worker.database, 2, [])
    assert await stored(worker, ACTIONS.c.seq) == [1, 2, 3, 4]


async def test_pruning_keeps_a_claimed_step_and_what_undo_can_reach_from_before_it(worker, short):
    await write(worker, *map(row, range(1, 9)))
    await pruning._prune(Offloader(), worker.database, 1, [4, 99])
    assert await stored(worker, ACTIONS.c.seq) == [2, 3, 4, 7, 8]


async def test_pruning_keeps_every_step_that_redo_needs(worker, short):
    await play(worker, NEW, *[MORE] * 4, *[Undo()] * 4)
    await worker.store.prune(CHANNEL)
    assert [(await worker.do(Redo())).table.players[0].shards for _ in range(4)] == [1, 2, 3, 4]
    assert (await play(worker, Undo(), Undo())).table.players[0].shards == 2


async def test_pruning_drops_only_its_channels_blocks_that_no_step_refers_to(worker, short):
    referring = compressed(b'{"block":"%s"}' % DIGEST.encode())
    await write(worker, row(1, state=referring), *map(row, range(2, 6)))
    for digest, channel in ((DIGEST, 1), ("unused", 1), ("unused", 2)):
        await add_block(worker, digest, channel)
    await pruning._prune(Offloader(), worker.database, 1, [1])
    assert await stored(worker, BLOCKS.c.channel, BLOCKS.c.digest) == [(1, DIGEST), (2, "unused")]


async def test_blocks_wait_for_the_next_pruning_if_a_step_comes_in_meanwhile(worker, short, monkeypatch):
    await write(worker, *map(row, range(1, 5)))
    await add_block(worker, DIGEST)
    before_the_next(monkeypatch, Offloader, "run_inline_or_in_thread", lambda: write(worker, row(5)))
    await pruning._prune(Offloader(), worker.database, 1, [])
    assert await stored(worker, BLOCKS.c.digest) == [DIGEST]


async def with_damaged_blocks(worker):
    await play(worker, AddFoes(types=tuple(define(wordy_foes(3), []))), (Join(), "Ann"))
    await execute(worker, update(BLOCKS).values(body=b"junk"))


async def test_reading_a_step_mends_its_blocks_from_the_state_in_memory_if_there_is_one(worker, other):
    await with_damaged_blocks(worker)
    with pytest.raises(Unreadable):
        await other.store.entry(CHANNEL, 1)
    assert len((await worker.store.entry(CHANNEL, 1)).blocks) == 3
    assert (await other.store.head(CHANNEL)).seq == 2


async def test_no_block_is_rewritten_for_a_step_from_a_newer_release(worker):
    await with_damaged_blocks(worker)
    await execute(worker, update(ACTIONS).values(format=FORMAT + 1))
    with pytest.raises(NewerFormat):
        await worker.store.entry(CHANNEL, 1)
    assert set(await stored(worker, BLOCKS.c.body)) == {b"junk"}


async def test_mending_stores_no_block_for_games_that_were_deleted_meanwhile(worker, other, monkeypatch):
    await with_damaged_blocks(worker)
    before_the_next(monkeypatch, worker.store, "_renew_blocks", lambda: other.store.forget_table(CHANNEL))
    with pytest.raises(Unreadable):
        await worker.store.entry(CHANNEL, 1)
    assert await stored(worker, BLOCKS.c.digest) == []


async def test_a_damaged_step_of_a_table_without_blocks_is_not_worth_a_write(worker, monkeypatch):
    await play(worker, NEW, MORE)
    await execute(worker, update(ACTIONS).where(ACTIONS.c.seq == 1).values(state=b"junk"))
    monkeypatch.delattr(type(worker.database), "transaction")
    with pytest.raises(Unreadable):
        await worker.store.entry(CHANNEL, 1)


async def test_blocks_are_stored_again_every_few_steps_and_not_in_between(worker, monkeypatch):
    monkeypatch.setattr(store, "_RENEW_BLOCKS_EVERY", 4)
    await with_damaged_blocks(worker)
    await worker.do(EndTurn())
    assert set(await stored(worker, BLOCKS.c.body)) == {b"junk"}
    await worker.do(EndTurn())
    assert b"junk" not in await stored(worker, BLOCKS.c.body)


async def test_a_step_is_encoded_off_the_loop_if_the_table_is_large_before_or_after_it(worker, monkeypatch):
    on_the_loop = []
    encode = store.encode

    def watched(*arguments):
        on_the_loop.append(threading.current_thread() is threading.main_thread())
        return encode(*arguments)

    assert (await worker.do(AddFoes(types=tuple(define(wordy_foes(3), []))))).size > LARGE
    monkeypatch.setattr(store, "encode", watched)
    await play(worker, Undo(), Redo(), NEW, MORE, Undo(), Undo())
    assert on_the_loop == [False, False, False, True, True, False]


async def test_a_board_replaces_only_the_one_that_it_expects_or_itself(worker):
    await worker.do(NEW)
    none, ours, theirs = (BoardPost(message, False, "") for message in (None, 70, 80))
    attempts = (ours, theirs, none, BoardPost(70, True, ""))
    assert [await worker.store.save_board(CHANNEL, each, none) for each in attempts] == [True, False, False, True]
    assert await worker.store.save_board(CHANNEL, theirs, ours)


async def test_every_write_holds_its_channels_lock(worker, short, monkeypatch):
    """Only PostgreSQL needs it, where a missing lock would show just in a rare race."""
    locked = []

    async def lock_channels(_, channels):
        locked.extend(channels)

    async def locks_taken(write):
        locked.clear()
        await write
        return locked

    await with_damaged_blocks(worker)
    for module in ("anonymising", "deletion", "people", "pruning", "store", "writer"):
        monkeypatch.setattr(f"data.log.{module}.lock_channels", lock_channels)
    assert await locks_taken(worker.store.entry(CHANNEL, 1)) == [CHANNEL]
    assert await locks_taken(worker.do(NEW, channel=2)) == [2]
    head = await play(worker, (NEW, "Manager"), (Join(), "Ann"), (MORE, "Ann"), (MORE, "Ann"))
    assert await locks_taken(worker.store.prune(CHANNEL)) == [CHANNEL] * 2, "for its steps, and then its blocks"
    assert await locks_taken(worker.store.save_board(CHANNEL, BoardPost(70, False, ""))) == [CHANNEL]
    assert await locks_taken(people.take_nudge(worker.database, CHANNEL, ANN, 0)) == [CHANNEL]
    assert await locks_taken(deletion.agree(worker.database, CHANNEL, ANN, head.interaction)) == [CHANNEL]
    assert await locks_taken(worker.store.forget_table(CHANNEL)) == [CHANNEL]
    assert await locks_taken(_anonymise(Offloader(), worker.database, CHANNEL, ANN)) == [CHANNEL]


async def test_asking_who_has_played_does_not_wait_for_a_writer(worker, other):
    await worker.do(NEW)
    async with other.database.transaction():
        assert (await deletion.players_of(worker.database, CHANNEL)).played == {HANNA}


async def test_a_row_that_was_there_before_its_batch_does_not_bring_its_statements_again(worker):
    writer = Writer(worker.database)
    assert await writer.append(row(1), None, [person(1, 10)])
    appends = [writer.append(row(1), None, also=[delete(PEOPLE)]), writer.append(row(1, channel=2), None)]
    assert await asyncio.gather(*appends) == [False, True]
    assert await stored(worker, PEOPLE.c.person) == [10]


async def test_pruning_looks_for_blocks_in_every_batch_of_steps(worker, short, monkeypatch):
    monkeypatch.setattr(pruning, "_BATCH", 2)
    digests = {seq: str(seq) * 24 for seq in range(1, 7)}
    await write(
        worker, *(row(seq, state=compressed(f'{{"block":"{each}"}}'.encode())) for seq, each in digests.items())
    )
    for digest in digests.values():
        await add_block(worker, digest)
    await pruning._prune(Offloader(), worker.database, 1, [2])
    assert await stored(worker, BLOCKS.c.digest) == [digests[seq] for seq in (1, 2, 5, 6)]
