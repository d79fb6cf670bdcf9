"""One card a turn: which message a step lands on, and what is left of the cards before it."""

import discord
import pytest

from cogs.kit.present.phone import SCREEN_PIXELS
from tests.support.cards import beside, pixels_of
from tests.support.messages import items_of
from tests.support.room import Seen

WARBAND = "Knight: champion, ingenuity 2; Scout: follower, ingenuity 1, health 1"


@pytest.fixture
async def eruption(room):
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.slash("Nate", "table join")
    return (await room.slash("Hanna", "erupt", deposit="A", rolled="short 3")).cards[0]


def public(room):
    return [card for card in room.cards() if not card.is_board and not card.private]


def with_buttons(room):
    return [card.id for card in public(room) if card.labels]


def now(room, card):
    return next(each for each in room.cards() if each.id == card.id)


async def test_taps_redraw_the_turns_card_and_a_new_turn_shrinks_it_to_a_record(room, eruption):
    count = len(public(room))
    await room.tap("Hanna", "Harvest: Hanna, Ingenuity 3")
    for label in ("More", "Raise Nate's shards", "More", "Lower Nate's vigor"):
        await room.tap("Nate", label)
    assert (len(public(room)), with_buttons(room)) == (count, [eruption.id])
    assert all(line in now(room, eruption).text for line in ("Deposit A erupts", "Nate: shards 0 → **1**", "vigor 7"))

    following = (await room.tap("Nate", "Erupt B")).cards[0]
    assert (len(public(room)), with_buttons(room)) == (count + 1, [following.id])
    record = now(room, eruption).text
    assert all(line in record for line in ("Deposit A erupts", "**Hanna** harvests"))
    assert "**Hanna** 💎" not in record, "a balance would go stale"


async def test_a_typed_command_starts_a_card(room, eruption):
    typed = (await room.slash("Hanna", "adjust", stat="shards", to=4)).cards[0]
    assert with_buttons(room) == [typed.id] != [eruption.id]
    assert (await room.tap("Nate", "Harvest: Nate, Ingenuity 1")).cards[0].id == typed.id


async def test_the_turns_card_and_its_story_outlast_a_restart(room, eruption):
    for label in ("More", "Raise Nate's shards"):
        await room.tap("Nate", label)
    await room.simulator.restart()
    # A roll that a vigor could save would have a button beside it, in the story's room.
    room.services.ledger.draw = lambda sides: 0
    redrawn = (await room.tap("Hanna", "Harvest: Hanna, Ingenuity 1")).cards[0]
    assert redrawn.id == eruption.id
    assert "Nate: shards 0 → **1**" in redrawn.text
    await room.simulator.restart()
    typed = (await room.slash("Hanna", "round")).cards[0]
    assert with_buttons(room) == [typed.id]
    assert "**Hanna** harvests" in now(room, eruption).text


async def test_a_late_tap_on_an_older_card_leaves_no_newer_card_with_an_older_balance(room, eruption):
    await room.slash("Hanna", "adjust", stat="shards", to=4)
    await room.resend("Hanna", eruption, "Harvest: Hanna, Ingenuity 1")
    assert "**Hanna** 💎 **5**" in public(room)[-1].text
    assert [card.id for card in public(room) if "**Hanna** 💎" in card.text] == with_buttons(room)
    assert len(with_buttons(room)) == 1


async def test_a_public_board_takes_over_from_the_turns_card(room, eruption):
    await room.slash("Hanna", "table show")
    await room.tap("Hanna", "Harvest: Hanna, Ingenuity 1")
    assert "**Hanna** 💎 **1**" in public(room)[-1].text
    assert with_buttons(room) == [public(room)[-1].id]
    assert not any("**Hanna** 💎 **0**" in card.text for card in public(room))


async def test_a_button_on_an_embed_of_format_1_works_and_the_embed_becomes_a_record(room, eruption):
    harvest = 'sk|{}|{}|s||rivenstone.Harvest|"player":{},"eruption":{},"ingenuity":1'
    table, (_, seq, moment, *_) = await room.table(), eruption.find("Harvest: Hanna, Ingenuity 1")[0].split("|")
    custom_id = harvest.format(seq, moment, table.players[0].id, table.eruption.id)
    row = {"type": 1, "components": [{"type": 2, "style": 3, "label": "Harvest", "custom_id": custom_id}]}
    backend, embeds = room.env.backend, [{"description": "### Deposit A erupts"}]
    backend.create_message(room.channel.id, backend.bot_user.id, "", embeds=embeds, components=[row])
    await room.env.settle()
    old = Seen(room.channel.history()[-1])
    answer = await room.tap("Hanna", "Harvest", old)
    assert "**Hanna** 💎 **1**" in answer.text
    assert with_buttons(room) == [answer.cards[0].id]
    assert (now(room, old).message.embeds, "Deposit A erupts" in now(room, old).text) == ([], True)


async def test_the_game_goes_on_where_the_bot_cannot_edit(room, eruption, monkeypatch):
    async def hang_up(*_, **__):
        raise TimeoutError

    monkeypatch.setattr(discord.PartialMessage, "edit", hang_up)
    await room.tap("Nate", "More")
    answer = await room.tap("Nate", "Raise Nate's shards")
    assert "**Nate** 💎 **1**" in public(room)[-1].text
    assert public(room)[-1].id != eruption.id
    assert "⚠️" not in answer.text


async def test_a_menu_that_asks_a_question_is_updated_so_that_it_can_be_picked_again(room, eruption):
    await room.slash("Hanna", "roster add", text=WARBAND)
    card = (await room.slash("Hanna", "adjust", stat="shards", to=4)).cards[0]
    assert card.find("Rapid Reload")[1], "it is in a menu"
    asked = await room.tap("Hanna", "Rapid Reload")
    assert (asked.result.response.message.id, asked.private) == (card.id, True)
    assert items_of(now(room, card).rows) == items_of(card.rows)


async def test_commands_can_be_tapped_and_a_users_slash_stays_text(room):
    assert "</erupt:" in (await room.slash("Sol", "help")).cards[0].markdown
    await room.simulator.restart()
    assert "</erupt:" in (await room.slash("Sol", "help")).cards[0].markdown, "with no registering needed"
    await room.slash("Sol", "table new", game="rivenstone")
    for name in ("/undo", "`/undo`", "a /table end"):
        assert "</" not in (await room.slash("Sol", "roster add", text=f"{name}: follower")).cards[0].markdown
        assert "</undo" not in (await room.slash("Sol", "roll", dice="d6", label=name)).cards[0].markdown
        assert "</undo" not in (await room.slash("Sol", "roster remove", name=f"x {name} y")).cards[0].markdown


async def test_real_dice_keep_the_first_die_and_show_the_outcome_where_they_were_entered(room, eruption):
    await room.slash("Hanna", "roster add", text="Scout: follower, ingenuity 2, health 1")
    await room.slash("Hanna", "table set", setting="dice", value="real")
    for label in ("^Harvest: Hanna's Scout", "Focus"):
        await room.tap("Hanna", label)
    outcome = await room.fill("Hanna", await room.tap("Hanna", "Type the rest"), "blank")
    assert outcome.private
    assert "`focus blank` +1 💎 ☠️ **destroyed**" in outcome.text
    assert "✅" not in outcome.text
    await room.tap("Hanna", "Burn a vigor", outcome.cards[0])
    assert (await room.sheet("Hanna"))["Scout", "destroyed"] == "0"


async def test_a_model_with_no_ingenuity_can_be_picked_to_harvest(room, eruption):
    await room.slash("Hanna", "roster add", text="Trooper x3: follower, ingenuity 1; Cook: follower")
    assert "Ingenuity of Cook" in (await room.tap("Hanna", "^Harvest: Hanna's Cook")).text


async def test_a_seat_follows_a_new_nickname_which_is_no_way_to_roll_again(room, eruption):
    await room.slash("Hanna", "harvest", ingenuity=3)
    rolled = (await room.table()).eruption.harvests[-1].faces
    await room.slash("Hanna", "undo")
    room.env.backend.get_guild(room.simulator.guild.id).members[room.member("Hanna").id].nick = "Countess"
    room.services.ledger.draw = lambda sides: pytest.fail("a new die was rolled")
    assert "**Countess** 💎 **1**" in (await room.slash("Hanna", "harvest", ingenuity=3)).text
    assert (await room.table()).eruption.harvests[-1].faces == rolled


async def test_undone_steps_leave_the_story_and_the_record(room, eruption):
    for label in ("Harvest: Hanna, Ingenuity 3", "Harvest: Nate, Ingenuity 3", "Undo", "Undo", "Redo"):
        await room.tap("Hanna", label)
    await room.tap("Nate", "Erupt B")
    record = now(room, eruption).text
    assert (record.count("harvests"), "**Hanna** harvests" in record, "4 more in" in record) == (1, True, True)
    undone = (await room.tap("Nate", "Undo")).cards[0]
    await room.slash("Nate", "erupt", deposit="C")
    assert "Undone: 🌋 Deposit B" in now(room, undone).text


async def test_burning_a_vigor_says_whose_roll_it_saves(room, eruption):
    for who in ("Hanna", "Nate"):
        await room.slash(who, "roster add", text=WARBAND)
    harvested = await room.slash("Nate", "harvest", with_="Scout", rolled="focus")
    assert beside(harvested.cards[0].rows)["Burn a vigor for Nate"].startswith("**Nate**'s Scout `focus`")


async def test_a_fights_records_and_waiting_defences_keep_what_matters(room):
    await room.slash("Gwen", "foe encounter", name="ritual")
    await room.tap("Pat", "Play the Priest")
    await room.tap("Wes", "Play the Warrior")
    await room.slash("Gwen", "foe turn", foe="Elder Beast", rolled="2 3 4")
    await room.slash("Gwen", "adjust", stat="endurance", target="Cultist 1", to=1)
    kill = await room.slash("Wes", "attack", foe="Cultist 1", pool="might", rolled="2 successes")
    assert "Priest and Warrior · Rattled to the Core · **Social** check · **7** damage" in kill.text
    await room.tap("Gwen", "Roll the rest")
    await room.slash("Gwen", "round")
    first, second = now(room, kill.cards[0]).text.splitlines()
    assert ("☠️ **Cultist 1**" in first, "Priest" in second, "Warrior" in second) == (True, True, True)


async def test_riven_names_the_owner_of_a_namesake_that_activates(room):
    await room.slash("Sol", "table new", game="riven")
    for who in ("Sol", "Tam"):
        await room.slash(who, "roster add", text="Kara: mettle 3+")
    assert "**Kara (Sol)** gets" in (await room.slash("Sol", "activate", model="Kara", dice=1)).text


async def test_the_gms_rarer_controls_are_in_a_private_panel_that_players_do_not_get(room):
    await room.slash("Gwen", "foe encounter", name="ritual")
    card = (await room.tap("Pat", "Play the Priest")).cards[0]
    gms, players = [await room.tap(who, "More", card) for who in ("Gwen", "Pat")]
    rarer = {"Pick a foe's move", "Damage a foe", "Let a foe flee", "Start a clock", "Hand over as GM", "End the game"}
    assert (gms.private, rarer <= set(gms.labels), "Roll a check" in players.labels) == (True, True, True)
    assert not rarer & {*card.labels, *players.labels}
    assert not any("(GM)" in label for label in players.labels)


async def test_adjusting_names_an_owner_only_for_a_namesake(room, eruption):
    await room.slash("Hanna", "roster add", text=WARBAND)
    await room.slash("Nate", "roster add", text="Scout: follower")
    scout, knight = [
        await room.slash("Hanna", "adjust", stat="health", target=name, to=4) for name in ("Scout", "Knight")
    ]
    assert ("Scout (Hanna): health" in scout.text, "Knight: health" in knight.text) == (True, True)


@pytest.mark.parametrize(("room_for_pictures", "pictures"), [(4 << 20, 1), (10, 0)])
async def test_a_shrunk_board_keeps_its_picture_unless_memory_is_short(room, monkeypatch, room_for_pictures, pictures):
    monkeypatch.setattr("cogs.kit.runtime.turn_cards._PICTURE_BYTES", room_for_pictures)
    await room.slash("Hanna", "table new", game="rivenstone")
    shown = (await room.slash("Hanna", "table show")).cards[0]
    await room.slash("Hanna", "turn")
    [shrunk] = [card for card in room.cards() if card.id == shown.id]
    galleries = sum(row["type"] == 12 for row in shrunk.rows)
    assert (shrunk.labels, galleries, len(shrunk.message.attachments)) == ([], pictures, pictures)


async def test_a_card_that_was_drawn_for_a_write_that_lost_a_race_is_never_sent(room, eruption, monkeypatch):
    await room.slash("Hanna", "adjust", stat="shards", to=3)
    store = room.services.store
    stale = store.cached(room.channel.id)
    await room.slash("Hanna", "adjust", stat="shards", to=10)
    monkeypatch.setitem(store._heads, room.channel.id, stale)
    assert "10 → **11**" in (await room.slash("Hanna", "adjust", stat="shards", by=1)).text


async def test_the_controls_that_are_asked_for_fit_a_phone_and_stay_when_a_page_is_turned(room):
    await room.slash("Gwen", "foe encounter", name="ritual")
    controls = await room.tap("Gwen", "^Show the controls", (await room.slash("Gwen", "help")).cards[0])
    assert pixels_of(controls.cards[0].rows) <= SCREEN_PIXELS
    second = await room.tap("Gwen", "^Read page 2", controls.cards[0])
    assert "Page 2 of" in second.text and second.cards[0].id != controls.cards[0].id
