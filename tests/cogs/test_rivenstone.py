import re

import pytest

from tests.support.cards import beside
from tests.support.messages import controls_of, items_of

HANNA = "Shard Knight: champion, ingenuity 2, infuse 3; Scout: follower, ingenuity 1, health 1"


async def seated(room):
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.tap("Nate", "Join")


async def test_the_published_eruption_by_commands(room):
    await seated(room)
    await room.slash("Hanna", "roster add", text="B: follower, ingenuity 1, health 3")
    await room.slash("Nate", "roster add", text="D: follower, ingenuity 1, health 1")
    erupted = await room.slash("Hanna", "erupt", deposit="A", rolled="short 2")
    assert re.search(r"Short.*up to \*\*2.*Entered from real dice", erupted.text, re.S)
    await room.slash("Hanna", "harvest", with_="B", rolled="fist")
    assert "1 damage" in (await room.slash("Hanna", "harvest", with_="b", rolled="blank")).text
    assert "destroyed" in (await room.slash("Nate", "harvest", with_="D", rolled="blank")).text
    await room.refused("Hanna", "harvest", "none left", with_="B")
    await room.refused("Nate", "erupt", "Expected a range", deposit="B", rolled="short 9")
    balances = await room.slash("Nate", "reservoir")
    assert balances.private
    assert "**Hanna** 💎 **2**" in balances.text
    assert await room.suggestions("Nate", "erupt", "deposit") == ["B", "C"]


async def erupt(room, player):
    """A button to burn a vigor can take the menu's room."""
    if not room.newest(player).find("^Erupt"):
        await room.tap(player, "More")
    await room.tap(player, "^Erupt")


async def test_a_three_round_game_by_taps_alone(room):
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.tap("Nate", "Join")
    harvests = consumptions = 0
    for turn in range(18):
        player, opponent = ("Hanna", "Nate")[:: 1 if turn % 2 == 0 else -1]
        if turn in (6, 12):
            await room.tap(player, "More")
            await room.tap(player, "Start a new round")
        # The consumptions are spread over the game. None uses the one-tap repeat.
        while consumptions < 25 * (turn + 1) // 18 and (table := await room.table()).players[turn % 2].shards:
            await room.tap(player, "Burst of Strength")
            if not any(model.owner == table.turn for model in table.pieces):
                await room.tap(player, f"Add a model for {player}")
            await room.tap(player, "^Champion")
            consumptions += 1
        await erupt(room, player)
        for harvester in (player, opponent):
            if harvests < 30:
                await room.tap(harvester, f"^Harvest: {harvester}, Ingenuity 2")
                harvests += 1
    table = await room.table()
    assert (table.round, table.eruptions) == (3, 18)
    assert [sum(getattr(each.score, name) for each in table.players) for name in ("harvested", "consumed")] == [30, 25]
    assert room.taps == 107
    await room.slash("Hanna", "table end")
    summary = (await room.tap("Hanna", "Show all")).text
    assert all(word in summary for word in ("Harvested 15", "from harvests", "from Threshold", "is usual"))


async def test_a_three_round_game_with_rosters_of_ten_takes_few_messages_and_touches(room):
    for who in ("Hanna", "Nate"):
        roster = f"{who[0]} Lord: champion, ingenuity 2; {who[0]} Trooper x9: follower, ingenuity 1"
        await room.slash(who, "roster add", text=roster)
    harvests = consumptions = 0
    for turn in range(18):
        player, opponent = ("Hanna", "Nate")[:: 1 if turn % 2 == 0 else -1]
        if turn in (6, 12):
            await room.tap(player, "More")
            await room.tap(player, "Start a new round")
        while consumptions < 25 * (turn + 1) // 18 and (await room.table()).players[turn % 2].shards:
            if room.newest(player).find(again := f"^Use Burst: {player[0]} Lord ·"):
                await room.tap(player, again)
            else:
                await room.tap(player, "Burst of Strength")
                await room.tap(player, f"^{player[0]} Lord")
            consumptions += 1
        await erupt(room, player)
        for harvester in (player, opponent):
            if harvests < 30:
                await room.tap(harvester, f"^Harvest: {harvester}'s {harvester[0]} Lord ·")
                harvests += 1
    table = await room.table()
    assert (table.round, table.eruptions) == (3, 18)
    assert [sum(getattr(each.score, name) for each in table.players) for name in ("harvested", "consumed")] == [30, 25]
    await room.slash("Hanna", "table end")
    assert len(room.cards()) <= 25
    assert room.touches <= 130


async def test_a_harvest_redraws_the_eruptions_card_and_shows_its_price(room):
    await seated(room)
    await room.slash("Hanna", "roster add", text=HANNA)
    erupted = await room.slash("Hanna", "erupt", deposit="A", rolled="short 2")
    assert {
        "Harvest: Hanna's Shard Knight · 25% risk",
        "Harvest: Hanna's Scout · 50% risk ☠️",
        "Harvest: Nate, Ingenuity 3 · 12.5% risk",
    } <= set(erupted.labels)
    assert "Our stand-in: skill die" in erupted.text
    count = len(room.cards())
    harvested = await room.tap("Nate", "Shard Knight")
    assert (len(room.cards()), harvested.cards[0].id) == (count, erupted.cards[0].id)
    assert "Played by Nate" in harvested.text


async def test_consuming_takes_two_taps_and_one_to_repeat_with_the_damage_on_each(room):
    await room.slash("Hanna", "roster add", text=HANNA)
    await room.slash("Hanna", "adjust", stat="shards", to=9)
    asked = await room.tap("Hanna", "Arcane Surge")
    assert asked.private
    assert asked.labels[:2] == ["Shard Knight · no damage", "Scout · 1 damage ☠️"]
    first = await room.tap("Hanna", "^Shard Knight")
    assert not first.private
    assert not any(card.private for card in room.cards("Hanna")), "the question is cleared away"
    assert "Use Surge: Shard Knight · 1 damage" in controls_of(first.cards[0].rows), "the repeat is a button"
    assert first.labels[1:5] == [
        "Use Burst: Shard Knight · no damage",
        "Use Reload: Shard Knight · no damage",
        "Use Surge: Shard Knight · 1 damage",
        "Use Infuse: Shard Knight · 2 damage",
    ]
    assert "4 consumed, Threshold 3: 💥 **1 damage**" in (await room.tap("Hanna", "^Use Surge")).text
    assert "out of date" in (await room.resend("Hanna", first.cards[0], "^Use Burst:")).text


async def test_mining_adjusting_and_respawning_take_two_taps_each(room):
    await seated(room)
    await room.slash("Hanna", "roster add", text=HANNA)
    await room.slash("Hanna", "adjust", stat="destroyed", target="Scout", to=1)
    for first, second in (
        ("Mine", "Nate: Ingenuity 1"),
        ("More", "Raise Hanna's shards"),
        ("More", "Lower Nate's vigor"),
        ("More", "Respawn Scout"),
    ):
        await room.tap("Hanna", first)
        await room.tap("Hanna", second)
    sheet = await room.sheet("Hanna")
    assert [
        sheet[key] for key in (("Nate", "shards"), ("Hanna", "shards"), ("Nate", "vigor"), ("Scout", "destroyed"))
    ] == ["1", "1", "6", "0"]


async def test_burning_a_vigor_by_button_after_a_restart_and_by_command_after_an_undo(room):
    await seated(room)
    await room.slash("Hanna", "erupt", deposit="A", rolled="short 2")
    await room.slash("Nate", "harvest", ingenuity=1, rolled="focus")
    await room.simulator.restart()
    assert "vigor burned" in (await room.tap("Nate", "Burn a vigor")).text
    assert {"Burn a vigor for Nate", "Undo", "Redo"} <= set((await room.slash("Nate", "undo")).labels)
    await room.slash("Nate", "burn")
    assert (await room.sheet("Nate"))["Nate", "vigor"] == "6"


async def test_a_table_with_real_dice_taps_or_types_what_it_rolled(room):
    await seated(room)
    await room.slash("Hanna", "table set", setting="dice", value="real")
    await room.tap("Hanna", "Erupt A")
    card = (await room.fill("Hanna", await room.tap("Hanna", "Type the roll"), "far 4")).cards[0]
    # Both are asked at once, each in private, and both results land on the eruption's card.
    for who, label in (
        ("Hanna", "Harvest: Hanna, Ingenuity 2"),
        ("Nate", "Harvest: Nate, Ingenuity 1"),
        ("Hanna", "Blank"),
        ("Nate", "Fist"),
        ("Hanna", "Wild"),
    ):
        assert (await room.tap(who, label)).private
    assert room.newest("Hanna").id == card.id
    assert re.search(r"Far.*Nate\*\* `fist`.*Hanna\*\* `blank wild`.*entered", room.newest("Hanna").text, re.S)


async def test_a_command_that_lacks_a_fact_asks_and_carries_on_even_with_long_names(room):
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.slash("Hanna", "adjust", stat="shards", to=9)
    await room.slash("Hanna", "consume", ability="É" * 40, model="Ö" * 40)
    await room.tap("Hanna", "New model")
    await room.simulator.restart()
    await room.tap("Hanna", "Veteran")
    assert "3 consumed, Threshold 2" in (await room.tap("Hanna", "^3")).text
    assert await room.suggestions("Hanna", "consume", "ability", "eé") == ["É" * 40]


async def test_harvest_in_an_empty_channel_asks_which_game(room):
    assert (await room.slash("Ada", "harvest", with_="2, 2", rolled="1 2")).labels == [
        "Rivenstone",
        "The Fate of Fantos",
    ]
    assert "7 shards" in (await room.tap("Ada", "Fantos")).text
    await room.refused("Ada", "harvest", "takes no mine", mine=True)


async def test_two_full_warbands_with_the_longest_names_lose_nothing(room):
    names = {who: [f"{who[0]}{n:02}".ljust(39, "_") + "🐉" for n in range(25)] for who in ("Hanna", "Nate")}
    for who, warband in names.items():
        await room.slash(
            who, "roster add", text="; ".join(f"{name}: legend, ingenuity 2, health 9999" for name in warband)
        )
        await room.slash(who, "adjust", stat="shards", to=50)
    everyone = [*names["Hanna"], *names["Nate"]]
    erupted = await room.slash("Hanna", "erupt", deposit="A", rolled="far 5")
    for who, warband in names.items():
        more = (await room.tap(who, "More", erupted.cards[0])).cards[0]
        for way in (f"Harvest with another of {who}'s", "Rapid Reload", "Mine"):
            labels = (await room.tap(who, way, more if way == "Mine" else erupted.cards[0])).labels
            # A button has room for only the start and the end of a name.
            assert all(any(label.startswith(name[:3]) for label in labels) for name in warband)
    for text in (
        await room.all_pages("Hanna", await room.slash("Hanna", "table show")),
        await room.all_pages("Nate", await room.tap("Nate", "Draw the board", room.board)),
    ):
        assert all(name.replace("_", r"\_") in text for name in everyone)


async def test_choices_past_a_menus_length_are_on_further_pages(room):
    await room.slash("P0", "table new", game="rivenstone")
    await room.slash("P0", "table set", setting="seats", value="6")
    for seat in range(6):
        await room.slash(f"P{seat}", "roster add", text=f"M{seat} x50: follower, ingenuity 1")
    await room.tap("P0", "More")
    page = await room.tap("P0", "Mine")
    labels = page.labels
    while "Show later choices" in page.labels:
        page = await room.tap("P0", "Show later choices")
        labels += page.labels
    assert len({label for label in labels if label.startswith("M")}) == 300
    await room.slash("P0", "erupt", deposit="A", rolled="far 1")
    assert "M5 50 · 50% risk" in (await room.tap("P5", "Harvest with another of P5's")).labels


def now(room, card):
    return next(each for each in room.cards() if each.id == card.id)


async def test_the_first_eruptions_card_says_harvest(room):
    await seated(room)
    [card] = (await room.slash("Hanna", "erupt", deposit="A", rolled="short 2")).cards
    assert "Harvest within **Short** range (3″), up to **2** 💎 each." in card.text
    assert "A harvest always gains a shard" in card.text
    [main] = [item["label"] for item in items_of(card.rows) if item.get("style") == 1]
    assert main.startswith("Harvest: Hanna")


async def both_can_burn(room):
    """Return a card with two rolls to save, harvests left, and shards to consume."""
    await seated(room)
    for who in ("Hanna", "Nate"):
        await room.slash(who, "roster add", text=HANNA)
        await room.slash(who, "adjust", stat="shards", to=9)
        await room.slash(who, "consume", ability="Burst", model="Shard Knight")
    await room.slash("Hanna", "table set", setting="pace", value="post")
    await room.slash("Hanna", "erupt", deposit="A", rolled="far 5")
    await room.slash("Hanna", "harvest", with_="Scout", rolled="focus")
    harvested = await room.slash("Nate", "harvest", with_="Shard Knight", rolled="focus blank")
    return harvested.cards[0]


async def test_burn_a_vigor_is_a_button_even_on_the_most_crowded_card(room):
    harvested = await both_can_burn(room)
    corrected = (await room.slash("Hanna", "adjust", stat="shards", by=1)).cards[0]
    assert list(beside(corrected.rows)) == ["Burn a vigor for Nate"], "her own correction ends Hanna's chance"
    for card in (harvested, (await room.slash("Hanna", "undo")).cards[0]):
        assert len(items_of(card.rows)) >= 7
        assert {"Burn a vigor for Hanna", "Burn a vigor for Nate"} <= set(controls_of(card.rows))
    await room.tap("Hanna", "Burn a vigor for Hanna")
    assert [player.vigor for player in (await room.table()).players] == [6, 7]


async def test_burn_a_vigor_stands_beside_its_owners_result(room):
    lines = beside((await both_can_burn(room)).rows)
    assert list(lines) == ["Burn a vigor for Hanna", "Burn a vigor for Nate"]
    assert lines["Burn a vigor for Hanna"].startswith("**Hanna**'s Scout `focus` +1 💎 ☠️ **destroyed**")
    assert lines["Burn a vigor for Nate"].startswith("**Nate**'s Shard Knight `focus blank` +1 💎 💥 **1 damage**")
    assert list(beside((await room.tap("Nate", "Burn a vigor for Nate")).cards[0].rows)) == ["Burn a vigor for Hanna"]
    assert [player.vigor for player in (await room.table()).players] == [7, 6]


async def test_a_card_with_a_vigor_to_burn_has_at_most_eight_controls(room):
    cards = [await both_can_burn(room)]
    cards += (await room.slash("Hanna", "adjust", stat="shards", by=1)).cards
    cards += (await room.slash("Hanna", "undo")).cards
    assert [controls for card in cards if len(controls := controls_of(card.rows)) > 8] == []


@pytest.mark.parametrize(("face", "burns"), [("Focus", ["Burn a vigor for Nate"]), ("Blank", []), ("Fist", [])])
async def test_with_real_dice_a_private_result_never_offers_the_other_players_vigor(room, face, burns):
    await seated(room)
    await room.slash("Hanna", "table set", setting="dice", value="real")
    await room.slash("Hanna", "erupt", deposit="A", rolled="short 2")
    await room.tap("Hanna", "Harvest: Hanna, Ingenuity 1")
    assert (await room.tap("Hanna", "Focus")).labels == ["Burn a vigor for Hanna"]
    await room.tap("Nate", "Harvest: Nate, Ingenuity 1")
    result = await room.tap("Nate", face)
    assert (result.private, result.labels) == (True, burns)
    assert "Burn a vigor for Hanna" in room.newest(None).labels


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_record_does_not_call_a_model_destroyed_once_a_vigor_saved_it(room, restarts):
    await seated(room)
    await room.slash("Hanna", "roster add", text=HANNA)
    await room.slash("Hanna", "erupt", deposit="A", rolled="short 2")
    [card] = (await room.slash("Hanna", "harvest", with_="Scout", rolled="focus")).cards
    assert "destroyed" in card.text
    await room.tap("Hanna", "Burn a vigor")
    if restarts:
        await room.simulator.restart()
    await room.tap("Nate", "Erupt B")
    record = now(room, card)
    assert (record.labels, "destroyed" in record.text) == ([], False)
    assert "**Scout** harvests a shard for Hanna, saved by a 🔥 vigor" in record.text


async def test_the_summary_counts_combat_damage(room):
    await seated(room)
    await room.slash("Hanna", "roster add", text="Knight: champion, ingenuity 1, health 9")
    for hit in ("Deal 2", "Deal 1", "Heal 1"):
        for label in ("Mark damage", "^Knight", hit):
            await room.tap("Nate", label)
    await room.slash("Hanna", "harvest", with_="Knight", mine=True, rolled="blank")
    summary = await room.all_pages("Hanna", await room.slash("Hanna", "table end"))
    assert re.findall(r"\*\*(\w+)\*\* ends with.*\n.*\n-# Damage taken: (.*)", summary) == [
        ("Hanna", "3 in combat, 1 from harvests, 0 from Threshold"),
        ("Nate", "0 in combat, 0 from harvests, 0 from Threshold"),
    ]


async def ending(room):
    await seated(room)
    await room.slash("Hanna", "erupt", deposit="A", rolled="short 2")
    for who in ("Hanna", "Nate"):
        await room.slash(who, "harvest", ingenuity=1, rolled="blank")
    return (await room.slash("Hanna", "table end")).cards[0]


@pytest.mark.parametrize("restarts", ["never", "before", "after"])
async def test_the_summary_stays_whole_with_its_chart_and_no_buttons_after_play_again(room, restarts):
    card = await ending(room)
    if restarts == "before":
        await room.simulator.restart()
    await room.tap("Hanna", "Play again")
    if restarts == "after":
        await room.simulator.restart()
    await room.tap("Hanna", "Erupt A")
    kept = now(room, card)
    assert all(f"**{who}** ends with 1 💎" in kept.text for who in ("Hanna", "Nate"))
    assert [kept.text.count(fact) for fact in ("Harvested 1", "1 from harvests", "1 harvest roll failed")] == [2, 2, 2]
    assert kept.labels == []
    [chart] = kept.message.attachments
    assert (await chart.read()).startswith(b"\x89PNG")


async def test_the_summary_shrinks_if_the_ending_is_undone(room):
    card = await ending(room)
    assert "ends with" in card.text
    await room.tap("Hanna", "Undo")
    await room.tap("Nate", "Erupt B")
    record = now(room, card)
    assert (record.text, record.labels, record.message.attachments) == ("-# ↩️ Undone: 🏁 The game is over", [], [])
