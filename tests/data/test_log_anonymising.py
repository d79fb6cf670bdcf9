"""Taking a user out of everything that is stored."""

import json
import zlib

import pytest
from sqlalchemy import delete

from data.db.formats import FORMAT
from data.db.schema import ACTIONS, CHANNELS, LONG_BUTTONS, PEOPLE, RESULTS, SAVED_ITEMS
from data.errors import NewerFormat
from data.log import anonymising, rows
from data.log.actions import Import
from data.log.anonymising import rewrite
from data.log.entry import Entry, Snapshot
from data.workers.offload import Offloader
from engine.access.anonymity import FORMER_PLAYER
from engine.access.claims import Claim
from engine.core.actions import Adjust, End, EndTurn, Join, Leave
from engine.core.events import Joined
from engine.core.table import NOBODY
from engine.core.tools import Noted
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
