"""Seating members, records, a manager's list and removal, and asking before an undo."""

import discord
import pytest


async def seat(room, who, member):
    return await room.slash(who, "table seat", member=room.member(member))


async def record(room, who="Eve", **options):
    return (await room.slash(who, "table record", **options)).text


def mentioned(room):
    names = {member.id: name for name, member in room.members.items()}
    return [names[user.id] for each in room._stored(None) for user in room._read(each).message.mentions]


async def tablet_game(room, winner="Ada"):
    await room.slash("Ada", "table new", game="rivenstone")
    await seat(room, "Ada", "Ben")
    await room.slash("Ada", "turn")
    return await room.slash("Ada", "table end", winner=winner)


async def test_a_member_is_seated_from_the_menu_and_told_once(room):
    await room.slash("Ada", "table new", game="plain")
    await room.tap("Ada", "More")
    await room.tap("Ada", "Seat a member")
    await room.pick("Ada", "Ben")
    assert (await room.table()).users == [room.member("Ada").id, room.member("Ben").id]
    await room.slash("Ada", "undo")
    await room.slash("Ada", "redo")
    await room.slash("Ada", "undo")
    await seat(room, "Ada", "Ben")
    await room.slash("Ada", "table set", setting="pace", value="post")
    await room.slash("Ada", "turn")
    await room.refused("Ada", "table nudge", "waiting for you")
    assert mentioned(room) == ["Ben"]
    assert "waiting for Ben" in (await room.slash("Ben", "table list")).text
    await room.slash("Ben", "table leave")
    await room.refused("Ada", "table seat", "has left this game", member=room.member("Ben"))
    await room.refused("Ada", "undo", "has said no")


async def test_a_bot_is_not_seated(room):
    await room.slash("Ada", "table new", game="fantos")
    robot = room.simulator.guild.add_member(room.env.create_user("Robot", bot=True))
    await room.refused("Ada", "table seat", "is a bot", member=robot)


@pytest.mark.parametrize("winner", ["Ada", "Ben"])
async def test_a_seated_members_game_is_on_record_only_once_they_confirm_however_late(room, winner):
    asking = (await tablet_game(room, winner)).cards[-1]
    await room.slash("Ada", "table rematch")
    assert "No game" in await record(room)
    for who in ("Ada", "Manager"):
        assert "for Ben to answer" in (await room.tap(who, "Confirm the result", asking)).text
    await room.simulator.restart()
    room.move()
    await record(room, "Ben")
    await room.tap("Ben", "Confirm a game of mine")
    assert "It is in /table record" in (await room.tap("Ben", "Confirm the result")).text
    assert f"`1` **{winner}** · 1 won, 0 lost" in await record(room)
    assert "guest" not in await record(room)


async def test_a_member_who_confirms_their_seat_is_on_record_at_once(room):
    await room.slash("Ada", "table new", game="rivenstone")
    await seat(room, "Ada", "Ben")
    await room.tap("Ben", "Confirm my seat")
    await room.slash("Ada", "turn")
    assert "Confirm the result" not in (await room.slash("Ada", "table end", winner="Ada")).labels
    assert "**Ada** beat Ben" in await record(room)


async def test_an_absent_member_keeps_nobody_elses_result_off_the_record(room):
    await room.slash("Ada", "table new", game="plain")
    await seat(room, "Ada", "Ben")
    await room.slash("Cy", "turn")
    await room.slash("Ada", "table end", winner="Cy")
    assert "**Cy** beat Ada ·" in await record(room)
    assert "Ben" not in await record(room)


async def test_an_undone_ending_cannot_be_confirmed(room):
    asking = (await tablet_game(room)).cards[-1]
    await room.slash("Ada", "undo")
    assert "undone" in (await room.tap("Ben", "Confirm the result", asking)).text
    assert "No game" in await record(room)


async def guest_game(room, winner):
    await room.slash("Ada", "table new", game="rivenstone")
    await room.slash("Ada", "table join", name="Gus")
    await room.slash("Ada", "turn")
    await room.slash("Ada", "table end", winner=winner)


async def test_a_win_over_ones_own_guest_is_marked_and_anyones_record_is_shown(room):
    await guest_game(room, "Ada")
    await guest_game(room, "Gus")
    await room.slash("Ada", "table new", game="rivenstone")
    await room.slash("Ben", "turn")
    await room.slash("Ada", "table end", winner="Ada")
    for shown in (await record(room), await record(room, player="Ada")):
        assert "2 won (1 over their own guest), 1 lost" in shown
        assert "**Ada** beat Gus, their own guest" in shown
        assert shown.count("own guest") == 2


async def test_a_guests_results_are_claimed_with_the_hosts_agreement_and_forgotten_with_the_heir(room):
    await guest_game(room, "Gus")
    await guest_game(room, "Ada")
    room.move()
    await record(room, "Ben", player="Gus")
    assert "your own guest" in (await room.tap("Ada", "Claim these")).text
    await room.tap("Ben", "Claim these")
    question = (await room.tap("Ben", "Ask the host")).cards[-1]
    for who in ("Ben", "Manager"):
        assert "to answer" in (await room.tap(who, "Agree", question)).text
    assert "**Gus** (guest)" in await record(room)
    assert "**Ben** now has 2 results" in (await room.tap("Ada", "Agree", question)).text
    assert "**Ben** · 1 won, 1 lost" in await record(room)
    assert "guest" not in await record(room)
    await room.slash("Ben", "forget-me")
    await room.tap("Ben", "Delete")
    assert "Ben" not in await record(room)


async def test_a_game_in_which_the_heir_played_too_stays_the_guests(room):
    await room.slash("Ada", "table new", game="plain")
    await room.slash("Ada", "table join", name="Gus")
    await room.slash("Ben", "turn")
    await room.slash("Ada", "table end", winner="Gus")
    await record(room, "Ben", player="Gus")
    await room.tap("Ben", "Claim these")
    await room.tap("Ben", "Ask the host")
    assert "had a seat too" in (await room.tap("Ada", "Agree")).text
    assert "**Ben** · 0 won, 1 lost" in await record(room)


async def test_a_manager_sees_and_nudges_only_the_games_in_channels_that_they_can_see(room):
    await room.slash("Ada", "table new", game="fantos")
    await room.slash("Ben", "table join")
    first = room.channel
    shut = discord.PermissionOverwrite(view_channel=False)
    room.channel = room.simulator.guild.create_text_channel("secret", overwrites={room.member("Manager"): shut})
    secret = room.channel
    await room.slash("Cy", "table new", game="riven")
    room.move()
    assert "Ada" not in (await room.slash("Eve", "table list")).text
    listing = await room.slash("Manager", "table list")
    assert listing.private and "Ada and Ben\nThe game is waiting for Ada.\n-# Round 1 · last move <t:" in listing.text
    assert "Cy" not in listing.text and str(secret.id) not in listing.text
    assert "I have nudged them" in (await room.tap("Manager", "Ada", listing.cards[0])).text
    assert "once an hour" in (await room.tap("Manager", "Ada", listing.cards[0])).text
    room.channel = first
    assert room.called() == [("Ada", "turn")]


async def test_nobody_but_a_manager_undoes_a_removal_however_often_it_is_tried(room):
    await room.slash("Ada", "table new", game="fantos")
    await room.slash("Ivo", "table join")
    for _ in range(2):
        await room.slash("Manager", "table leave", name="Ivo")
        await room.refused("Ivo", "undo", "removed you")
        await room.refused("Ada", "undo", "takes a manager")
        await seat(room, "Manager", "Ivo")
        await room.refused("Ada", "undo", "takes a manager")
    await room.slash("Manager", "undo")
    await room.refused("Ivo", "redo", "removed you")
    await room.refused("Ada", "redo", "takes a manager")
    await room.slash("Manager", "undo")
    assert len((await room.table()).players) == 2


async def asking_table(room):
    await room.slash("Ada", "table new", game="rivenstone")
    await room.slash("Ben", "table join")
    await room.slash("Ada", "table set", setting="undo", value="ask")


async def test_taking_back_a_roll_needs_an_opponents_tap(room):
    await asking_table(room)
    await room.slash("Ada", "erupt", deposit="A")
    before = await room.table()
    [question] = (await room.tap("Ada", "Undo")).cards
    assert not question.private and "Ada asks to undo this" in question.text
    await room.simulator.restart()
    for who in ("Ada", "Eve"):
        assert "for Ben to allow" in (await room.tap(who, "Allow the undo", question)).text
    assert await room.table() == before
    assert "Ada asked for this" in (await room.tap("Ben", "Allow the undo", question)).text
    assert (await room.table()).eruption is None


async def test_a_question_is_closed_by_a_no_or_by_the_next_step(room):
    await asking_table(room)
    await room.slash("Ada", "erupt", deposit="A")
    await room.slash("Ada", "undo")
    assert "**Ben** says no" in (await room.tap("Ben", "Say no")).text
    assert not any(card.find("Allow") for card in room.cards())
    [question] = (await room.slash("Ada", "undo")).cards
    await room.slash("Ben", "turn")
    before = await room.table()
    assert "moved on" in (await room.resend("Ben", question, "Allow")).text
    assert await room.table() == before


@pytest.mark.parametrize(
    ("author", "undoer", "asks"),
    [("Ada", "Ada", False), ("Ben", "Ada", True), ("Ada", "Manager", False)],
)
async def test_a_step_with_no_roll_needs_a_tap_only_if_it_is_anothers(room, author, undoer, asks):
    await asking_table(room)
    await room.slash(author, "adjust", stat="shards", target="Ben", to=5)
    assert ("asks to undo" in (await room.slash(undoer, "undo")).text) == asks
    assert (await room.sheet("Ada"))["Ben", "shards"] == ("5" if asks else "0")


async def test_switching_it_off_needs_a_tap_too_and_a_guest_is_never_asked(room):
    await asking_table(room)
    assert "Now **free**" in (await room.slash("Ada", "table set", setting="undo", value="free")).text
    assert (await room.table()).settings.undo == "ask"
    await room.tap("Manager", "Allow it")
    assert (await room.table()).settings.undo == "free"
    await room.slash("Ada", "table set", setting="undo", value="ask")
    await room.slash("Ben", "table leave")
    await room.slash("Ada", "table join", name="Gus")
    await room.slash("Ada", "erupt", deposit="A")
    assert "Ada undid a step" in (await room.slash("Ada", "undo")).text


async def test_by_post_the_opponent_is_called_to_the_question_once(room):
    await asking_table(room)
    await room.slash("Ben", "table set", setting="pace", value="post")
    before = mentioned(room)
    await room.slash("Ada", "undo")
    await room.slash("Ada", "undo")
    assert mentioned(room) == [*before, "Ben"]
