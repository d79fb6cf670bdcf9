"""Taking a user out of everything that is stored."""

import json
import zlib

import pytest
from sqlalchemy import delete, update

from data.db.formats import FORMAT
from data.db.schema import ACTIONS, CHANNELS, LONG_BUTTONS, PEOPLE, RESULTS, SAVED_ITEMS
from data.errors import NewerFormat, StoreError
from data.log import anonymising, rows
from data.log._erasures import LIBRARIES, begin_erasure, places_to_erase, users_to_erase
from data.log._stale_boards import marks_in, stale_channels, unmark
from data.log.actions import Import
from data.log.anonymising import rewrite
from data.log.entry import Entry, Snapshot
from data.log.store import BoardPost
from data.workers.offload import Offloader
from engine.access.anonymity import FORMER_PLAYER
from engine.access.claims import Claim
from engine.core.actions import Adjust, End, EndTurn, Join, Leave
from engine.core.events import Joined
from engine.core.table import NOBODY
from engine.core.tools import Noted, WriteNote
from engine.dice.rolling import Roll
from engine.riftwalker.actions import AddFoes, FoeTurn
from engine.riftwalker.notation.library import define
from tests.data.log_helpers import (
    ANN,
    BOB,
    CHANNEL,
    EVE,
    HANNA,
    MORE,
    NEW,
    add_button,
    before_the_next,
    execute,
    play,
    stored,
)
from tests.support.largest import wordy_foes
from tests.support.sitting import Sitting, actor

ALIAS = FORMER_PLAYER.name
SHARED = ((NEW, "Ann"), (Join(), "Bob"))


@pytest.fixture(autouse=True)
def no_worker_process(monkeypatch):
    async def at_once(_, work, *arguments):
        return work(*arguments)

    monkeypatch.setattr(Offloader, "in_worker", at_once)


def row_for(table=None, by="Bob", action=None, state=None, **fields):
    """Return a stored step. `state` is the rest of its snapshot."""
    fields = {"actor": actor(by), "author": actor(by), "snapshot": Snapshot(table, **state or {})} | fields
    _, row = rows.encode(Entry(seq=1, **fields), action or EndTurn(), None)
    return rows.StoredRow(**row, channel=1, tap=None, actor=actor(by).user)


def row_without_ann(row):
    [columns], _ = rewrite([row], ANN, set())
    return row._replace(**columns)


def without_ann(*arguments, **fields):
    return rows.decode(row_without_ann(row_for(*arguments, **fields)))


def table_of(*names):
    return Sitting("fantos", *names).table


async def steps_naming(worker, name):
    found = await worker.store.rows(CHANNEL, 99)
    return [row.seq for row in found if name.encode() in zlib.decompress(row.record) + zlib.decompress(row.state)]


@pytest.mark.parametrize(("by", "told"), [("Ann", FORMER_PLAYER), ("Bob", actor("Bob"))])
def test_only_the_users_own_steps_lose_their_actor_and_author(by, told):
    row = row_without_ann(row_for(table_of("Ann", "Bob"), by))
    assert (row.actor, rows.decode(row).actor, rows.decode(row).author) == (told.user, told, told)


def test_events_rolls_and_kept_dice_take_the_alias():
    throws = (("hit/Ann/6", 1), ("hit/Bob/6", 2))
    roll = Roll(purpose="Ann's roll", die="d6", faces=("2",))
    fields = {"events": (Joined(player="Ann"),), "rolls": (roll,), "throws": throws, "state": {"owed": throws}}
    entry = without_ann(table_of("Ann", "Bob"), **fields)
    assert entry.events == (Joined(player=ALIAS),)
    assert entry.rolls == (roll.but(purpose=f"{ALIAS}'s roll"),)
    assert entry.throws == entry.snapshot.owed == ((f"hit/{ALIAS}/6", 1), ("hit/Bob/6", 2))
    assert [seat.name for seat in entry.table.players] == [ALIAS, "Bob"]


def test_a_step_that_left_no_table_loses_the_name_too():
    assert without_ann(None, "Ann", events=(Joined(player="Ann"),)).events == (Joined(player=ALIAS),)


def test_claims_and_the_list_of_players_lose_the_users_id():
    held = Claim(seq=1, users=(ANN, BOB), joined=(ANN, BOB), against=EVE, replaced=True)
    caused = Claim(seq=2, users=(BOB,), against=ANN, replaced=False)
    snapshot = without_ann(state={"claims": (held, caused), "recorded": (ANN, BOB)}).snapshot
    assert snapshot.claims == (held.but(users=(BOB,), joined=(BOB,)), caused.but(against=NOBODY))
    assert snapshot.recorded == (BOB,)


@pytest.mark.parametrize(
    ("action", "kept"),
    [
        (Adjust(stat="vp", target="Ann"), None),
        (FoeTurn(targets="Kara (Ann)"), None),
        (FoeTurn(targets=(4, 5)), FoeTurn(targets=(4, 5))),
        (Leave(player=4), Leave(player=4)),
    ],
    ids=["typed", "typed targets", "tapped targets", "tapped"],
)
def test_an_action_is_kept_only_if_nothing_in_it_was_typed(action, kept):
    assert rows.action_of(row_without_ann(row_for(action=action))) == kept


def test_the_users_names_are_gathered_from_their_seat_and_steps_but_not_their_guests():
    table = Sitting("fantos", "Ann", "Bob").do(Join(guest="Kid")).table
    table = table.but(players=(table.players[0].but(joined_as="First"), *table.players[1:]))
    steps = [row_for(table), row_for(actor=actor("Ann").but(name="Acting"), author=actor("Ann").but(name="Author"))]
    assert rewrite(steps, ANN, {"Earlier"})[1] == {"Earlier", "Ann", "First", "Acting", "Author"}


def test_another_player_or_a_guest_keeps_a_name_that_the_user_once_had():
    for table in (table_of("Ann", "Nan"), Sitting("fantos", "Ann").do(Join(guest="Nan")).table):
        row = row_for(table, events=(Joined(player="Nan"),))
        [columns], _ = rewrite([row], ANN, {"Nan"})
        assert rows.decode(row._replace(**columns)).events == (Joined(player="Nan"),)


def test_a_damaged_step_is_wiped_and_the_next_is_still_rewritten():
    row = row_for(by="Ann")
    [wiped, following], _ = rewrite([row._replace(state=b"Ann"), row], ANN, set())
    assert wiped == {"actor": NOBODY, "record": b"", "state": b""}
    assert following["actor"] == NOBODY


def test_a_step_from_a_newer_release_is_not_wiped():
    with pytest.raises(NewerFormat):
        rewrite([row_for()._replace(format=FORMAT + 1)], ANN, set())


async def test_a_users_own_tables_are_deleted_and_shared_ones_rewritten(worker):
    await play(worker, (NEW, "Ann"), channel=1)
    await play(worker, (NEW, "Bob"), (Join(), "Ann"), channel=2)
    await play(worker, (NEW, "Bob"), channel=3)
    assert await worker.store.erase_user(ANN) == ({1: None}, [2])
    assert await stored(worker, PEOPLE.c.channel, PEOPLE.c.person) == [(2, BOB), (3, BOB)]
    assert worker.store.cached(2) is None


async def test_a_table_that_the_user_started_is_found_without_the_list_of_people(worker):
    await play(worker, (NEW, "Ann"))
    await execute(worker, delete(PEOPLE))
    assert await worker.store.forget_user(ANN) == {CHANNEL: None}


async def test_a_user_whom_only_a_save_seated_is_taken_out_too(worker):
    await worker.do(Import(table=table_of("Hanna", "Ann")))
    await worker.store.forget_user(ANN)
    assert await steps_naming(worker, "Ann") == []


async def test_every_batch_of_a_long_history_is_rewritten(worker, monkeypatch):
    monkeypatch.setattr(anonymising, "_BATCH", 2)
    await play(worker, *SHARED, *[(MORE, "Bob")] * 3)
    await worker.store.forget_user(ANN)
    assert await steps_naming(worker, "Ann") == []
    assert await steps_naming(worker, "Bob") == [5, 4, 3, 2]


async def test_a_step_taken_during_the_rewriting_is_rewritten_too(worker, other, monkeypatch):
    await play(worker, *SHARED)
    before_the_next(monkeypatch, Offloader, "in_worker", lambda: other.do(MORE, "Bob"))
    await worker.store.forget_user(ANN)
    assert await steps_naming(worker, "Ann") == []


async def test_two_users_who_ask_at_once_are_both_taken_out(worker, other, monkeypatch):
    await play(worker, (NEW, "Hanna"), (Join(), "Ann"), (Leave(), "Ann"), (Join(), "Bob"))
    before_the_next(monkeypatch, Offloader, "in_worker", lambda: other.store.forget_user(BOB))
    await worker.store.forget_user(ANN)
    assert await steps_naming(worker, "Ann") == await steps_naming(worker, "Bob") == []


async def test_a_channel_with_no_steps_still_loses_the_user(worker):
    await play(worker, *SHARED)
    await execute(worker, delete(ACTIONS))
    await anonymising._anonymise(Offloader(), worker.database, CHANNEL, ANN)
    assert await stored(worker, PEOPLE.c.person) == [BOB]


async def test_a_channel_that_is_started_during_the_rewriting_is_read_from_its_first_step(worker, monkeypatch):
    before_the_next(monkeypatch, Offloader, "in_worker", lambda: play(worker, *SHARED))
    await anonymising._anonymise(Offloader(), worker.database, CHANNEL, ANN)
    assert await steps_naming(worker, "Ann") == []


async def test_only_the_newest_step_is_renumbered_and_to_no_interactions_id(worker):
    first = await worker.do(NEW, "Ann")
    await worker.do(Join(), "Bob")
    await worker.store.forget_user(ANN)
    newest, oldest = await worker.store.rows(CHANNEL, 2)
    assert newest.interaction < 0
    assert oldest.interaction == first.interaction


async def test_rewriting_one_channel_changes_its_results_and_starter_and_no_others(worker):
    for channel in (1, 2):
        await play(
            worker, (NEW, "Ann"), (Join(guest="Kid"), "Ann"), (MORE, "Ann"), (End(winner="Kid"), "Ann"), channel=channel
        )
    await anonymising._anonymise(Offloader(), worker.database, 1, ANN)
    results = await stored(worker, RESULTS.c.channel, RESULTS.c.side, RESULTS.c.person, RESULTS.c.name)
    assert results == [(1, 0, NOBODY, ALIAS), (1, 1, NOBODY, "Kid"), (2, 0, ANN, "Ann"), (2, 1, ANN, "Kid")]
    assert await stored(worker, CHANNELS.c.channel, CHANNELS.c.starter) == [(1, NOBODY), (2, ANN)]
    assert await stored(worker, PEOPLE.c.channel) == [2]


async def test_a_channel_that_another_user_started_keeps_its_starter(worker):
    await play(worker, *SHARED)
    await worker.store.forget_user(BOB)
    assert await stored(worker, CHANNELS.c.starter) == [ANN]


async def test_the_buttons_that_may_name_the_user_are_deleted(worker):
    await play(worker, *SHARED)
    await add_button(worker, "theirs", by=ANN, channel=2)
    await add_button(worker, "pages", "1|kit.Pages|2")
    await add_button(worker, "names them", '{"player":"ann"}')
    await add_button(worker, "their piece", '{"model":"Kara (Ann)"}')
    await add_button(worker, "their seat", json.dumps(f'{{"user":"{ANN}"}}'), channel=2)
    await add_button(worker, "kept: a longer name", '{"player":"Annex"}')
    await add_button(worker, "kept: another channel", '|kit.Pages|{"player":"Ann"}', channel=2)
    await worker.store.forget_user(ANN)
    assert await stored(worker, LONG_BUTTONS.c.key) == ["kept: a longer name", "kept: another channel"]


async def test_a_wildcard_in_a_name_takes_no_other_buttons(worker):
    await play(worker, (NEW, "A%"), (Join(), "Bob"))
    await add_button(worker, "kept", '{"player":"Abe"}')
    await worker.store.forget_user(actor("A%").user)
    assert await stored(worker, LONG_BUTTONS.c.key) == ["kept"]


async def test_a_users_library_is_deleted_and_their_seat_in_others_parties_made_nameless(worker):
    ann = {"id": 4, "user": str(ANN), "guest": False, "name": "Ann"}
    kid, bob = ann | {"guest": True, "name": "Kid"}, ann | {"user": str(BOB), "name": "Bob"}
    for owner, seats in ((ANN, []), (BOB, [ann, kid, bob]), (HANNA, [bob])):
        item = {"owner": owner, "kind": "party", "key": "a", "name": "A", "format": FORMAT}
        await execute(worker, SAVED_ITEMS.insert().values(**item, body=json.dumps(seats, separators=(",", ":"))))
    await worker.store.forget_user(ANN)
    left = {owner: json.loads(body) for owner, body in await stored(worker, SAVED_ITEMS.c.owner, SAVED_ITEMS.c.body)}
    nobodys = {"user": str(NOBODY), "guest": True}
    assert left == {BOB: [ann | nobodys | {"name": f"{ALIAS} 4"}, kid | nobodys, bob], HANNA: [bob]}


async def test_stat_blocks_that_rewriting_splits_off_are_stored(worker, monkeypatch):
    with monkeypatch.context() as older_release:
        older_release.setattr("data.log.blocks._WORTH_SPLITTING", 10**9)
        before = await play(worker, (AddFoes(types=tuple(define(wordy_foes(3), []))), "Bob"), (Join(), "Ann"))
    await worker.store.forget_user(ANN)
    after = await worker.head()
    assert len(after.blocks) == 3
    assert list(after.table.blocks()) == list(before.table.blocks())


@pytest.mark.parametrize(("writer", "left"), [("Ann", ("", None)), ("Bob", ("We set out.", "Dawn"))])
def test_only_the_users_own_note_is_unwritten(writer, left):
    [note] = without_ann(by=writer, events=(Noted(player=writer, text="We set out.", heading="Dawn"),)).events
    assert (note.text, note.heading) == left


def test_a_channels_chosen_settings_outlast_the_forgetting():
    chosen = (("fantos", {"seats": 3}),)
    assert without_ann(state={"chosen": chosen}).snapshot.chosen == chosen


@pytest.mark.parametrize(
    ("fields", "has_text"), [({"a": [4, "Ann"]}, True), ({"a": 4, "b": "Ann"}, True), ({"a": [], "b": [4]}, False)]
)
def test_one_text_anywhere_among_an_actions_numbers_counts(fields, has_text):
    assert anonymising._has_text(fields) is has_text


def test_the_users_notes_leave_the_pieces():
    game = Sitting("fantos", "Ann", "Bob")
    for writer in ("Ann", "Bob"):
        game.do(WriteNote(text=f"By {writer}, of Ann", target="Bob"), writer)
    assert [note.text for note in without_ann(game.table).table.players[1].notes] == [f"By Bob, of {ALIAS}"]


def test_a_saved_party_loses_only_the_users_notes():
    theirs, others = ({"text": "A key", "user": str(user)} for user in (ANN, BOB))
    body = json.dumps({"notes": [theirs, others, "a foe's"], "part": {"notes": None}})
    assert json.loads(anonymising._without_seats(body, ANN)) == {"notes": [others, "a foe's"], "part": {"notes": None}}


@pytest.mark.parametrize(
    ("result", "left"),
    [
        ({"name": "Ann"}, ALIAS),
        ({"seq": 99}, ALIAS),
        ({}, "Cy"),
        ({"name": "Ann", "person": BOB}, "Ann"),
        ({"name": "Ann", "seated": BOB}, "Ann"),
        ({"name": "Ann", "guest": True}, "Ann"),
        ({"seated": ANN}, ALIAS),
        ({"person": ANN}, ALIAS),
    ],
    ids=str,
)
async def test_a_result_loses_its_name_if_it_is_the_users_or_nothing_tells_that_it_is_not(worker, result, left):
    await play(worker, *SHARED)
    game = {"channel": CHANNEL, "seq": 1, "side": 0, "began": 1, "game": "riven", "at": 0, "finish": "won"}
    seat = {"person": NOBODY, "guest": False, "name": "Cy"}
    await execute(worker, RESULTS.insert().values(game | seat | result))
    await worker.store.forget_user(ANN)
    [(name, *users)] = await stored(worker, RESULTS.c.name, RESULTS.c.person, RESULTS.c.seated)
    assert name == left
    assert ANN not in users


async def test_the_rewriting_begins_again_at_the_first_step_after_a_restore(worker, monkeypatch):
    monkeypatch.setattr(anonymising, "_BATCH", 1)
    await play(worker, *SHARED)
    [first] = await worker.store.rows(CHANNEL, 1, skip=1)
    batches = []

    async def restoring_at_the_second_batch(_, work, rows, *others):
        batches.append(rows[0].seq)
        if batches == [1, 2]:
            await execute(worker, update(ACTIONS).where(ACTIONS.c.seq == 1).values(record=first.record))
            await execute(worker, update(CHANNELS).values(restored=7))
        return work(rows, *others)

    monkeypatch.setattr(Offloader, "in_worker", restoring_at_the_second_batch)
    await worker.store.forget_user(ANN)
    assert batches == [1, 2, 1, 2]
    assert await steps_naming(worker, "Ann") == []


async def test_a_second_try_knows_the_names_that_the_first_had_already_taken_out(worker, monkeypatch):
    monkeypatch.setattr(anonymising, "_BATCH", 2)
    await play(worker, (NEW, "Ann"), (NEW, "Manager"), (WriteNote(text="Ann was here"), "Manager"))

    async def failing_at_the_second_batch(_, work, rows, *others):
        if rows[0].seq > 1:
            raise StoreError
        return work(rows, *others)

    with monkeypatch.context() as first_try, pytest.raises(StoreError):
        first_try.setattr(Offloader, "in_worker", failing_at_the_second_batch)
        await worker.store.forget_user(ANN)
    assert await steps_naming(worker, "Ann") == [3]
    assert (await worker.store.finish_erasing(ANN)).shared == [CHANNEL]
    assert await steps_naming(worker, "Ann") == []


@pytest.mark.parametrize(("error", "left"), [(ValueError(), [1]), (StoreError(), [1, 2, 3, 4])], ids=repr)
async def test_a_table_that_fails_stays_listed_and_holds_up_no_other_unless_the_database_failed(
    worker, monkeypatch, error, left
):
    async def fail():
        raise error

    for channel in (1, 2):
        await play(worker, *SHARED, channel=channel)
    for channel in (3, 4):
        await worker.do(NEW, "Ann", channel)
    for user in (ANN, BOB):
        await begin_erasure(worker.database, user)
    before_the_next(monkeypatch, Offloader, "in_worker", fail)
    erased = await worker.store.finish_erasing(ANN)
    assert erased.failure is error
    assert await places_to_erase(worker.database, ANN) == left
    assert sorted([*left, *erased.shared, *erased.own]) == [1, 2, 3, 4]
    await worker.store.finish_erasing(ANN)
    assert await users_to_erase(worker.database) == [BOB]
    assert await places_to_erase(worker.database, BOB) == [LIBRARIES, 1, 2]


async def test_a_board_is_stale_after_a_forgetting_unless_its_channel_is_gone(worker):
    for channel, board in ((1, 70), (2, 80), (3, 90), (4, None)):
        await play(worker, *SHARED, channel=channel)
        await worker.store.save_board(channel, BoardPost(board, False, ""))
    await worker.store.forget_if_only_played_by(2, {ANN, BOB})
    await worker.store.forget_table(3)
    await worker.store.forget_user(ANN)
    assert sorted(await stale_channels(worker.database)) == [1, 2]
    assert [list((await marks_in(worker.database, channel)).values()) for channel in (1, 2)] == [[70], [80]]


async def test_a_drawing_clears_only_the_marks_that_it_began_with(worker):
    await play(worker, *SHARED, (Leave(), "Bob"), Join())
    await worker.store.save_board(CHANNEL, BoardPost(70, False, ""))
    await worker.store.forget_user(ANN)
    first = await marks_in(worker.database, CHANNEL)
    await worker.store.forget_user(BOB)
    both = await marks_in(worker.database, CHANNEL)
    await unmark(worker.database, CHANNEL, first)
    assert (await marks_in(worker.database, CHANNEL)).keys() == both.keys() - first.keys() != set()
