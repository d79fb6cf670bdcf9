"""What an action, an undo and a redo each put in the log."""

import pytest
from sqlalchemy import delete

from data.db.formats import FORMAT
from data.db.schema import ACTIONS, RESULTS
from data.errors import NewerFormat, Redelivered, StoreError
from data.keeping.library import DEFAULTS, ServerDefaults
from data.ledger import Ledger, Request
from data.log.actions import Import, Meant, Redo, Undo
from data.log.entry import Entry
from data.log.history import last_readable, last_steps_of_games
from data.log.results import may_change_results
from data.log.store import Place
from engine.base.errors import Lapsed, NoSeat, RuleError
from engine.core.actions import End, EndTurn, Join, Leave, NewTable, Set
from engine.core.events import Ended, Imported, Rewound, StepReplaced, StepsLost
from engine.core.table import NOBODY
from engine.riftwalker.actions import AddFoes, Attack
from engine.riven.actions import Activate
from engine.rivenstone.actions import Consume, Harvest
from engine.rosters.reader import read_roster
from tests.data.log_helpers import ANN, CHANNEL, HANNA, MORE, NEW, execute, play, stored, tamper
from tests.support.sitting import Sitting, actor
from tests.support.worker import Worker

MINE = Harvest(mine=True, ingenuity=3)
BY_POST = Set(setting="pace", value="post")
KARA = read_roster("Kara: champion", "rivenstone")
SLIP = Consume(ability="Rapid Reload", model="Karra", type="veteran", new=True)
# Eve's game takes the place of Hanna's, which has ended, and is then played.
REPLACED = (NEW, End(), (NEW, "Eve"), (Join(guest="Kid"), "Eve"))


def shards(entry):
    return entry.table.players[0].shards


def save(game="rivenstone"):
    return Import(table=Sitting(game, "Hanna", "Ann").do(EndTurn()).table)


async def test_a_step_records_who_took_it_when_and_in_which_game(worker, monkeypatch):
    first = await worker.do(NEW)
    monkeypatch.setattr("data.ledger.time.time", lambda: 1234.5)
    entry = await worker.do(Join(), "Ann")
    assert (entry.actor, entry.author, entry.at) == (actor("Ann"), actor("Ann"), 1234)
    assert (entry.game, entry.began, entry.snapshot.began) == ("rivenstone", first.interaction, first.interaction)


async def test_a_step_records_whether_numbers_were_hidden(worker):
    entries = [await worker.do(each) for each in (AddFoes(name="Cultist"), Set(setting="foe-stats", value="hidden"))]
    assert [entry.hidden for entry in entries] == [False, True]


async def test_undo_and_redo_link_to_the_steps_that_they_concern(worker):
    entries = [await worker.do(action) for action in (NEW, MORE, MORE, Undo(), Undo(), Redo(), MORE)]
    assert [(each.step, each.origin, each.parent, each.redo, each.redone) for each in entries[2:]] == [
        ("action", 3, 2, 0, 0),
        ("undo", 2, 3, 4, 0),
        ("undo", 1, 4, 5, 0),
        ("redo", 2, 5, 4, 5),
        ("action", 7, 2, 0, 0),
    ]


async def test_undo_and_redo_repeat_the_author_and_events_but_not_the_dice(worker):
    step = await play(worker, NEW, (Join(), "Ann"), MINE)
    for action in (Undo(), Redo()):
        entry = await worker.do(action, "Ann")
        assert (entry.actor, entry.author, entry.events) == (actor("Ann"), actor("Hanna"), step.events)
        assert (entry.rolls, entry.throws) == ((), ())


async def test_undone_dice_are_owed_in_the_order_that_they_were_rolled(worker):
    first, second = await worker.do(MINE), await worker.do(MINE)
    assert (await play(worker, Undo(), Undo())).snapshot.owed == first.throws + second.throws
    assert (await worker.do(Redo())).snapshot.owed == second.throws


async def test_no_id_is_issued_twice_after_undo_or_redo(worker):
    issued = (await play(worker, NEW, MORE, KARA)).table.pieces[0].id
    entry = await play(worker, Undo(), Undo(), Redo(), KARA)
    assert entry.table.pieces[0].id > issued


async def test_a_new_game_does_not_lower_the_count_of_ids(worker):
    before = await play(worker, NEW, KARA, KARA)
    assert (await worker.do(NEW)).snapshot.next_id == before.table.next_id


async def test_by_post_a_step_calls_whoever_is_next_and_its_undo_calls_its_author(worker):
    assert (await play(worker, NEW, BY_POST, (Join(), "Ann"), EndTurn())).calls == {ANN: ["turn"]}
    assert (await worker.do(Undo(), "Ann")).calls == {HANNA: ["turn"]}
    assert (await worker.do(Redo(), "Ann")).calls == {}


async def test_by_post_nobody_is_called_twice_for_a_move_unless_the_game_is_new(worker):
    entry = await play(worker, NEW, BY_POST, (Join(), "Ann"), (MORE, "Ann"))
    assert entry.calls == {}
    assert (await worker.do(Import(table=entry.table), "Ann")).calls == {HANNA: ["turn"]}


async def test_a_button_works_only_in_its_moment(worker):
    moment = (await play(worker, NEW, (Join(), "Ann"))).moment(EndTurn())
    assert (await worker.do(EndTurn(), moment=moment)).table.turn_name == "Ann"
    with pytest.raises(Lapsed):
        await worker.do(EndTurn(), moment=moment)


async def test_a_redelivered_action_is_told_as_that_and_not_refused_by_the_rules(worker):
    await worker.do(NEW)
    await worker.do(Join(), "Ann", interaction=5)
    with pytest.raises(Redelivered):
        await worker.do(Join(), "Ann", interaction=5)


async def test_a_step_that_never_gets_its_turn_to_be_written_is_given_up(worker, monkeypatch):
    async def overtaken(*_):
        return None

    monkeypatch.setattr(worker.store, "append", overtaken)
    with pytest.raises(StoreError, match="kept writing"):
        await worker.do(NEW)


async def test_a_ledger_starts_only_the_games_that_it_offers(worker):
    ledger = Ledger(worker.store, worker.library, offered=["fantos"])
    with pytest.raises(RuleError, match="switched off"):
        await ledger.perform(Request(Place(1), 1, actor("Ann"), NEW))


async def test_a_channels_settings_carry_into_its_next_game_of_that_sort(worker):
    await play(worker, NEW, BY_POST, Set(setting="dice", value="real"))
    assert (await worker.do(NewTable(game="fantos"))).table.settings.pace == "live"
    settings = (await worker.do(NEW)).table.settings
    assert (settings.pace, settings.dice) == ("post", "real")


async def test_a_correction_for_one_game_does_not_carry_over(worker):
    entry = await play(worker, NewTable(game="fantos"), EndTurn(), Set(setting="trove", value="7"))
    assert entry.snapshot.chosen == ()


async def test_a_channels_choice_goes_over_the_servers_defaults(worker):
    defaults = ServerDefaults(name="rivenstone", settings={"pace": "post", "dice": "real"})
    await worker.library.save(DEFAULTS, 10, [defaults])
    settings = (await play(worker, NEW, Set(setting="dice", value="bot"), NEW, guild=10)).table.settings
    assert (settings.pace, settings.dice) == ("post", "bot")


async def test_an_imported_games_settings_become_the_channels(worker):
    entry = await play(worker, Import(table=Sitting("rivenstone").do(BY_POST).table), NEW)
    assert entry.table.settings.pace == "post"


@pytest.mark.parametrize(("before", "replaced"), [([], None), ([NEW], "rivenstone"), ([NEW, End()], None)])
async def test_an_import_tells_of_the_running_game_that_it_replaces(worker, before, replaced):
    entry = await play(worker, *before, save("fantos"))
    assert entry.events == (Imported(game="fantos", replaced=replaced),)
    assert entry.began == entry.interaction


async def test_a_stranger_cannot_import_over_a_running_game(worker):
    with pytest.raises(NoSeat):
        await play(worker, NEW, (save(), "Eve"))


@pytest.mark.parametrize(
    ("steps", "way_back"),
    [
        (((NEW, "Eve"), Join(), (Leave(player="Hanna"), "Eve"), (Join(guest="Kid"), "Eve")), "/undo brings your seat"),
        (REPLACED, "/undo brings your game"),
    ],
)
async def test_someone_without_a_seat_is_told_of_their_claim(worker, steps, way_back):
    with pytest.raises(NoSeat, match=way_back):
        await play(worker, *steps, MORE)


async def test_a_claim_to_a_seat_does_not_let_its_holder_replace_the_game(worker):
    await play(worker, (NEW, "Eve"), Join(), (Leave(player="Hanna"), "Eve"))
    with pytest.raises(NoSeat):
        await worker.do(NEW)


async def test_an_undo_and_a_redo_by_a_claim_say_that_they_passed_over_steps(worker):
    undone = await play(worker, *REPLACED, Undo())
    assert (undone.origin, undone.events[-1]) == (2, Rewound())
    redone = await play(worker, Undo(), (Redo(), "Eve"))
    assert (redone.origin, redone.events.count(Rewound())) == (4, 1)


async def test_an_undo_by_a_claim_of_just_the_newest_step_is_an_ordinary_one(worker):
    entry = await play(worker, (NEW, "Eve"), Join(), (Leave(player="Hanna"), "Eve"), Undo())
    assert len(entry.table.players) == 2
    assert Rewound() not in entry.events


async def test_a_claim_to_a_redo_points_at_the_step_that_rewound(worker):
    undone = await play(worker, *REPLACED, Undo())
    redone = await play(worker, Undo(), (Redo(), "Eve"))
    assert [[each.seq for each in entry.snapshot.claims if each.rewound] for entry in (undone, redone)] == [[5], [7]]


async def test_a_stranger_cannot_redo(worker):
    with pytest.raises(NoSeat):
        await play(worker, NEW, MORE, Undo(), (Redo(), "Eve"))


async def test_any_player_of_a_game_that_was_undone_to_nothing_can_redo_it(worker):
    await play(worker, (AddFoes(name="Cultist"), "Gwen"), (Join(), "Pat"))
    table = (await worker.head()).table
    await play(worker, (Import(table=table), "Gwen"), (Undo(), "Gwen"), channel=2)
    assert (await worker.do(Redo(), "Pat", channel=2)).table == table


async def test_an_undo_past_damaged_steps_counts_them_and_owes_their_dice(worker):
    await worker.do(NEW)
    steps = [await worker.do(MINE) for _ in range(3)]
    restarted = await tamper(worker, 2, 3, state=b"junk")
    entry = await restarted.do(Undo())
    assert (entry.origin, entry.events[-1]) == (1, StepsLost(count=2))
    assert entry.snapshot.owed == tuple(throw for step in steps for throw in step.throws)
    assert (await restarted.do(Redo())).events == steps[-1].events


async def test_an_undo_stops_at_a_step_from_a_newer_release(worker):
    await play(worker, NEW, MORE, MORE)
    with pytest.raises(NewerFormat):
        await (await tamper(worker, 2, format=FORMAT + 1)).do(Undo())


@pytest.mark.parametrize(
    ("change", "error", "reason"),
    [({"state": b"junk"}, RuleError, "cannot be put back"), ({"format": FORMAT + 1}, NewerFormat, "newer")],
)
async def test_a_step_that_cannot_be_read_is_not_redone(worker, change, error, reason):
    await play(worker, NEW, MORE, Undo())
    with pytest.raises(error, match=reason):
        await (await tamper(worker, 2, **change)).do(Redo())


async def test_undoing_a_damaged_newest_step_restores_the_last_good_one_with_room_for_lost_ids(worker):
    good = await play(worker, NEW, MORE)
    await worker.do(MORE)
    entry = await (await tamper(worker, 3, state=b"junk")).do(Undo())
    assert (entry.seq, entry.step, entry.origin, entry.game) == (4, "undo", 2, "rivenstone")
    assert (entry.table, entry.snapshot.next_id) == (good.table, good.snapshot.next_id + 10_000)


async def test_a_stranger_cannot_undo_a_damaged_step(worker):
    await play(worker, NEW, MORE)
    with pytest.raises(NoSeat):
        await (await tamper(worker, 2, state=b"junk")).do(Undo(), "Eve")


async def test_the_search_for_a_readable_step_stops_at_a_newer_format(worker):
    assert await last_readable(worker.store, CHANNEL) == Entry()
    await play(worker, NEW, MORE)
    with pytest.raises(NewerFormat):
        await last_readable((await tamper(worker, 2, format=FORMAT + 1)).store, CHANNEL)


async def test_a_slip_is_replaced_by_the_step_that_was_meant(worker):
    kara = (await play(worker, NEW, KARA, MORE)).table.pieces[0]
    await worker.do(SLIP)
    entry = await worker.do(Meant(piece=kara.id))
    assert [(piece.name, piece.consumed) for piece in entry.table.pieces] == [("Kara", 1)]
    assert (entry.origin, entry.parent, entry.events[-1]) == (5, 3, StepReplaced())


async def test_a_replaced_slip_calls_nobody_who_was_called_before_it(worker):
    kara = (await play(worker, NEW, BY_POST, KARA, MORE, (Join(), "Ann"), EndTurn())).table.pieces[0]
    assert (await play(worker, SLIP, Meant(piece=kara.id))).calls == {}


@pytest.mark.parametrize(("last", "offset"), [(MORE, 0), (SLIP, 99)], ids=["no slip", "no such piece"])
async def test_only_a_slip_can_be_replayed_and_only_for_a_piece_that_was_there(worker, last, offset):
    kara = (await play(worker, NEW, KARA, MORE)).table.pieces[0]
    with pytest.raises(Lapsed, match="no longer be changed"):
        await play(worker, last, Meant(piece=kara.id + offset))


async def test_a_channels_first_step_cannot_be_replayed(worker):
    with pytest.raises(Lapsed, match="no longer be changed"):
        await play(worker, NEW, Meant(piece=1))


async def test_a_slip_stays_if_the_meant_step_breaks_a_rule(worker):
    follower = (await play(worker, NEW, read_roster("Kara: follower", "rivenstone"), MORE)).table.pieces[0]
    slip = await worker.do(SLIP.but(ability="Infuse", type="champion", shards=1))
    with pytest.raises(RuleError, match=r"cannot be played for Kara.*Only heroes"):
        await worker.do(Meant(piece=follower.id))
    assert await worker.head() == slip


async def test_a_result_is_stored_for_each_side_by_the_step_that_ends_the_game(worker):
    entry = await play(worker, save(), End(winner="Ann"))
    columns = [RESULTS.c[name] for name in ("side", "person", "name", "finish", "seq", "began", "at")]
    step = (2, entry.began, entry.at)
    assert await stored(worker, *columns) == [(0, HANNA, "Hanna", "lost", *step), (1, NOBODY, "Ann", "won", *step)]


async def test_an_undo_voids_only_later_results_of_its_channel_and_a_redo_restores_them(worker):
    for channel in (1, 2):
        await play(worker, save(), End(winner="Ann"), End(winner="Hanna"), channel=channel)
    columns = (RESULTS.c.channel, RESULTS.c.seq, RESULTS.c.void)
    await worker.do(Undo(), channel=1)
    assert {row for row in await stored(worker, *columns) if row[2]} == {(1, 3, 4)}
    await worker.do(Redo(), channel=1)
    assert set(await stored(worker, RESULTS.c.void)) == {None}


async def test_an_imported_trove_is_not_the_next_games_and_its_other_settings_are(worker):
    saved = Sitting("fantos").do(Set(setting="trove", value="7")).do(Set(setting="dice", value="real"))
    entry = await play(worker, Import(table=saved.table), NewTable(game="fantos"))
    assert (entry.table.trove, entry.table.settings.dice) == (None, "real")
    entry = await play(worker, Set(setting="trove", value="50"), Import(table=saved.table), NewTable(game="fantos"))
    assert entry.table.trove == 50


async def test_a_step_that_another_process_has_stored_is_refused_as_a_repeat_with_its_results_once(worker):
    await play(worker, save())
    other = Worker(worker.database)
    await other.store.head(CHANNEL)
    await worker.do(End(winner="Ann"), interaction=77)
    with pytest.raises(Redelivered):
        await other.do(End(winner="Ann"), interaction=77)
    assert await stored(worker, RESULTS.c.name) == ["Ann", "Hanna"]


async def test_someone_whose_game_was_set_aside_is_told_of_their_redo(worker):
    with pytest.raises(NoSeat, match="/redo brings your game"):
        await play(worker, *REPLACED, Undo(), Undo(), Join(guest="Kid"), (MORE, "Eve"))


async def test_a_stranger_with_no_claim_is_promised_no_way_back(worker):
    with pytest.raises(NoSeat) as refusal:
        await play(worker, *REPLACED, (MORE, "Bob"))
    assert "brings" not in str(refusal.value)


async def test_an_import_drops_the_channels_choice_of_a_setting_that_it_leaves_at_its_default(worker):
    assert (await play(worker, NEW, BY_POST, save(), NEW)).table.settings.pace == "live"


async def test_a_slip_that_passed_the_turn_does_not_call_the_next_player_again_when_it_is_replaced(worker):
    roster = read_roster("Kara: mettle 3+; Rook: mettle 3+", "riven")
    before = await play(worker, NewTable(game="riven"), BY_POST, roster, (Join(), "Ann"), (roster, "Ann"))
    slip = await worker.do(Activate(model="Karra", mettle=3, new=True, dice=3, rolled="1 1 1"))
    meant = await worker.do(Meant(piece=before.table.pieces[0].id))
    assert (slip.table.turn_name, meant.table.turn_name) == ("Ann", "Ann")
    assert (list(slip.calls), meant.calls) == ([ANN], {})


async def test_a_claim_does_not_replay_a_slip_in_the_game_that_was_replaced(worker):
    kara = (await play(worker, NEW, KARA)).table.pieces[0]
    await play(worker, End(), (NEW, "Eve"), (MORE, "Eve"), (SLIP, "Eve"))
    with pytest.raises(Lapsed, match="no longer be changed"):
        await worker.do(Meant(piece=kara.id))


async def test_a_redo_of_an_import_calls_as_a_new_game_does_and_within_a_game_only_for_what_is_new(worker):
    entry = await play(worker, NEW, BY_POST, (Join(), "Ann"), (MORE, "Ann"))
    assert (await play(worker, (Undo(), "Ann"), (Redo(), "Ann"))).calls == {}
    await play(worker, (Import(table=entry.table), "Ann"), (Undo(), "Ann"))
    assert (await worker.do(Redo(), "Ann")).calls == {HANNA: ["turn"]}


async def test_nothing_is_redone_once_the_state_that_was_undone_is_gone(worker):
    await play(worker, NEW, MORE, Undo())
    await execute(worker, delete(ACTIONS).where(ACTIONS.c.seq == 2))
    with pytest.raises(RuleError, match="nothing to redo"):
        await worker.do(Redo())


async def test_nothing_is_undone_in_an_empty_channel_or_past_its_first_step(worker):
    for steps in ([Undo()], [NEW, Undo(), Undo()]):
        with pytest.raises(RuleError, match="nothing to undo"):
            await play(worker, *steps)


async def test_a_player_cannot_take_back_real_dice_against_a_hidden_number(worker):
    walker = read_roster("Kara: might 3, speed 3, mind 3, social 3", "riftwalker")
    await play(worker, AddFoes(name="Cultist"), (walker, "Ann"), Set(setting="foe-stats", value="hidden"))
    await worker.do(Attack(foe="Cultist", pool="might", rolled="1 1 1"), "Ann")
    with pytest.raises(RuleError, match="only the GM can take back real dice"):
        await worker.do(Undo(), "Ann")


async def test_whoever_redoes_or_undoes_a_step_that_cannot_be_read_stands_in_for_its_author(worker):
    await play(worker, NEW, (Join(), "Ann"), MORE, Undo())
    await tamper(worker, 4, record=b"junk")
    assert (await worker.do(Redo(), "Ann")).author == actor("Ann")
    await tamper(worker, 3, record=b"junk")
    assert (await worker.do(Undo(), "Ann")).author == actor("Ann")


async def test_each_game_is_listed_by_its_last_step_that_stands_the_newest_first(worker, monkeypatch):
    monkeypatch.setattr("data.log.history._BATCH", 2)
    head = await play(worker, NEW, MORE, NEW, MORE, MORE, Undo(), NEW, NEW, MORE, MORE, Undo())

    async def listed(most):
        return [each.seq for each in await last_steps_of_games(worker.store, CHANNEL, head, most)]

    assert [await listed(most) for most in (1, 2, 9)] == [[9], [9, 7], [9, 7, 4, 2]]
    await tamper(worker, 9, record=b"junk")
    await execute(worker, delete(ACTIONS).where(ACTIONS.c.seq == 4))
    assert await listed(9) == [8, 7]


@pytest.mark.parametrize(
    ("step", "events", "may"),
    [("action", [], False), ("action", [Rewound], False), ("action", [Rewound, Ended], True), ("undo", [], True)],
)
def test_only_an_ending_an_undo_or_a_redo_may_change_results(step, events, may):
    assert may_change_results(Entry(step=step, events=tuple(each.model_construct() for each in events))) is may


async def test_a_result_tells_a_guest_from_their_host_and_whom_a_save_had_seated(worker):
    await play(worker, save(), Set(setting="seats", value="3"), Join(guest="Kid"), End(winner="Ann"))
    seats = await stored(worker, RESULTS.c.name, RESULTS.c.guest, RESULTS.c.seated)
    assert seats == [("Ann", False, ANN), ("Hanna", False, HANNA), ("Kid", True, HANNA)]
