"""A GM's work before and between fights: pasting foes, forecasts, drafts, encounters and parties."""

import re

import pytest
from sqlalchemy import select

from data.db.schema import LONG_BUTTONS, SAVED_ITEMS
from tests.support.messages import parts_of, text_of

GHOUL = "Ghoul\nE 9 W 9\n1-5 Bite: Might check else d6 damage\n6 Howl: its allies stir and grow bolder"


async def taps(room, who, *labels):
    for label in labels:
        answer = await room.tap(who, label)
    return answer


async def test_a_move_that_was_not_understood_is_marked_and_mended_with_menus(room):
    preview = await room.slash("Gwen", "foe define", text=GHOUL.replace("\n", " | "))
    assert "⚠️ Not understood, and kept as a note: “its allies stir and grow bolder”" in preview.text
    saved = await taps(room, "Gwen", "^Mend Howl", "Guard, heal", "^Add threat", "^all foes", "^Save")
    assert "**Howl**: threat +1 on all foes" in saved.text
    await taps(room, "Gwen", "Ghoul: Bite", "^2d6 damage", "^Stuck", "^until might check", "^-2 on Speed", "^Save")
    listing = await (await room.slash("Gwen", "foe list")).file()
    assert listing.decode().endswith("damage 2d6; condition Stuck -2 speed until might check\n6 Howl: threat +1 all")


async def test_the_forecast_is_one_private_card_for_the_gm_and_changes_nothing(room, monkeypatch):
    monkeypatch.setattr("cogs.riftwalker.forecast.FORECAST_SECONDS", 1)
    await room.slash("Gwen", "table new", game="riftwalker")
    await room.slash("Gwen", "table set", setting="foe-stats", value="hidden")
    await room.slash("Gwen", "foe encounter", name="ritual")
    await room.tap("Pat", "Play the Mage")
    before = await room.table()
    assert not (await room.tap("Pat", "^More")).cards[0].find("^Forecast")
    await room.refused("Pat", "foe forecast", "Only the GM", encounter="ritual")
    await room.refused("Pat", "foe make", "Only the GM", difficulty="easy")
    await taps(room, "Gwen", "^More", "^Forecast")
    [forecast] = [each for each in room.cards("Gwen") if each.private]
    assert re.match(
        r"### . \w+\nIt costs.*\*\*win \d+%\*\* of the time \(likely \d+% to \d+%\).*spend their Power Dice",
        forecast.text,
        re.S,
    )
    assert forecast.message.attachments[0].filename == "chart.png"
    assert await room.table() == before


async def test_a_user_has_one_forecast_at_a_time_and_only_so_many(room):
    room.services.simulations.per_minute = 1
    room.services.simulating.add(room.member("Gwen").id)
    await room.refused("Gwen", "foe make", "still playing", difficulty="easy")
    room.services.simulating.clear()
    await room.slash("Gwen", "foe forecast", encounter="ritual")
    await room.refused("Gwen", "foe forecast", "Try again in", encounter="ritual")


async def test_a_draft_is_edited_saved_and_added(room):
    draft = await room.slash("Gwen", "foe make", difficulty="easy", name="Old Tom")
    assert draft.private and "**Old Tom**\n> E " in draft.text
    await room.fill("Gwen", await room.tap("Gwen", "^Edit"), GHOUL.replace("Ghoul", "Ghoul x3"))
    assert re.search(r"They \*\*win.*\*\*Ghoul\*\* ×3.*Not understood", room.newest("Gwen").text, re.S)
    await taps(room, "Gwen", "^Save", "Add to the fight")
    assert [foe.name for foe in (await room.table()).foes] == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]
    assert await room.suggestions("Gwen", "foe encounter", "name") == ["Ghoul", "ritual"]


async def test_add_a_foe_and_next_fight_offer_the_gms_own(room):
    await room.slash("Gwen", "foe define", text="Cultist | HP 77 | 1-6 Glare: check mind")
    await room.slash("Gwen", "table new", game="riftwalker")
    await taps(room, "Gwen", "^Add a foe", "^Cultist")
    await room.slash("Gwen", "foe save", name="Chapel")
    await room.slash("Gwen", "round")
    await room.slash("Gwen", "foe flee", foe="Cultist")
    await taps(room, "Gwen", "Start the next fight", "^Chapel")
    table = await room.table()
    assert (table.round, [(foe.name, foe.hp) for foe in table.foes]) == (1, [("Cultist", 77)])


async def test_a_late_player_is_offered_a_ready_made_walker(room):
    await room.slash("Gwen", "foe encounter", name="ritual")
    await room.tap("Pat", "Play the Mage")
    await room.slash("Gwen", "foe turn")
    assert "Play the Priest" in (await taps(room, "Lee", "^Attack or hinder", "^Elder Beast")).labels
    assert "Play the Priest" in (await room.slash("Lee", "table join")).labels


@pytest.mark.parametrize("stats", ["open", "hidden"])
async def test_a_hit_that_a_barrier_stops_does_not_read_as_damage(room, stats):
    await room.slash("Gwen", "foe add", name="Elder Beast")
    await room.slash("Gwen", "table set", setting="foe-stats", value=stats)
    await room.slash("Gwen", "adjust", target="Elder Beast", stat="barrier", to=4)
    held, broke = [(await room.slash("Gwen", "foe damage", foe="Elder", stat="will", amount=3)).text for _ in range(2)]
    assert "barrier of **Elder Beast** stops" in held and "loses" not in held
    assert ("loses 2 Will" if stats == "open" else "loses some Will") in broke


async def test_a_redrawn_group_card_keeps_its_sacrifice(room):
    await room.slash("Gwen", "foe add", name="Elder Beast")
    await room.slash("Gwen", "foe add", name="Cultist", count=2)
    await room.slash("Pat", "roster add", text="Mage: might 9, speed 9, mind 9, social 9")
    await room.slash("Gwen", "foe turn", foe="Cultist", rolled="6 1 3")
    await room.tap("Pat", "^Defend: Mage")
    card = room.newest("Pat")
    text = (await room.tap("Pat", "Show all")).text if card.find("Show all") else card.text
    assert text.count("**Cultist 1** ends itself") == 1


async def test_forget_me_reaches_a_party_that_someone_else_saved_and_the_tables_it_was_loaded_at(room):
    await room.slash("Gwen", "foe add", name="Cultist")
    await room.slash("Patricia", "roster add", text="Mage: might 9, speed 9, mind 9, social 9")
    for mind in (8, 7):
        await room.slash("Gwen", "adjust", target="Mage", stat="mind", to=mind)
        await room.slash("Gwen", "party save", name="Tuesday")
    room.move()
    await room.slash("Gwen", "party load", name="Tuesday")
    await room.slash("Patricia", "forget-me")
    await room.tap("Patricia", "Delete")
    read = room.services.store.database.read
    stored = str([await read(select(SAVED_ITEMS)), await read(select(LONG_BUTTONS.c.payload)), await room.table()])
    assert "Patricia" not in stored and str(room.member("Patricia").id) not in stored
    room.move()
    await room.slash("Gwen", "party list")
    await room.tap("Gwen", "Load Tuesday")
    assert (await room.table()).pieces[0].mind == 7


async def test_mending_one_move_leaves_the_marks_on_the_others(room):
    await room.slash("Gwen", "foe define", text="Ghoul | E 9 W 9 | 1-5 Hide: flees | 6 Howl: its allies stir")
    saved = await taps(room, "Gwen", "^Mend Howl", "Guard, heal", "^Add threat", "^Save")
    assert re.findall("Not understood.*“(.*)”", saved.text) == ["flees"]
    assert "Mend Hide" in saved.labels and "Mend Howl" not in saved.labels


async def test_nobody_is_announced_as_the_gm_until_a_foe_is_added(room):
    assert "is the GM" not in (await room.slash("Pat", "table new", game="riftwalker")).text
    assert "**Gwen** is the GM" in (await room.slash("Gwen", "foe add", name="Cultist")).text


async def test_a_previews_buttons_come_before_its_stat_blocks(room):
    rows = (await room.slash("Gwen", "foe define", text=GHOUL.replace("\n", " | "))).cards[0].rows
    controls = [at for at, row in enumerate(rows) if row["type"] == 1]
    assert "Mend Howl" in [part.get("label") for part in parts_of(rows)]
    above, below = text_of(rows[: controls[0]]), text_of(rows[controls[-1] + 1 :])
    assert "I did not understand" in above and "Bite" not in above
    assert all(part in below for part in ("Ghoul", "E 9", "Bite", "Howl"))


async def test_a_drafts_unread_move_is_on_its_first_page_and_its_other_moves_on_the_second(room):
    await room.slash("Gwen", "foe make", difficulty="easy")
    await room.fill("Gwen", await room.tap("Gwen", "^Edit"), GHOUL)
    first = room.newest("Gwen").text
    assert "Not understood, and kept as a note: “its allies stir and grow bolder”" in first
    assert "Page 1 of 2" in first and "Bite" not in first
    assert "Bite" in (await room.tap("Gwen", "^Read page 2")).text


async def test_a_player_who_taps_the_public_cards_forecast_is_refused(room):
    await room.slash("Pat", "roster add", text="Mira: might 9, speed 9, mind 9, social 9")
    await room.slash("Gwen", "foe add", name="Cultist")
    refusal = await room.tap("Pat", "^Forecast")
    assert refusal.private and "Only the GM" in refusal.text


async def test_saving_a_move_is_the_main_button_only_once_it_is_mended(room):
    def style_of_save(answer):
        return next(part["style"] for part in parts_of(answer.cards[0].rows) if part.get("label") == "Save")

    await room.slash("Gwen", "foe define", text=GHOUL.replace("\n", " | "))
    untouched = await room.tap("Gwen", "^Mend Howl")
    mended = await taps(room, "Gwen", "Guard, heal", "^Add threat")
    assert (style_of_save(untouched), style_of_save(mended)) == (2, 1)
