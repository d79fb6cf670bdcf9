import re

HANNA = "Shard Knight: champion, ingenuity 2, infuse 3; Scout: follower, ingenuity 1, health 1"


async def seated(room):
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.tap("Nate", "Join")


async def test_the_published_eruption_by_commands(room):
    await seated(room)
    await room.slash("Hanna", "roster add", text="B: follower, ingenuity 1, health 3")
    await room.slash("Nate", "roster add", text="D: follower, ingenuity 1, health 1")
    erupted = await room.slash("Hanna", "erupt", deposit="A", rolled="short 2")
    assert re.search(r"Short.*up to \*\*2.*Dice entered", erupted.text, re.S)
    await room.slash("Hanna", "harvest", with_="B", rolled="fist")
    assert "1 damage" in (await room.slash("Hanna", "harvest", with_="b", rolled="blank")).text
    assert "destroyed" in (await room.slash("Nate", "harvest", with_="D", rolled="blank")).text
    await room.refused("Hanna", "harvest", "none left", with_="B")
    await room.refused("Nate", "erupt", "Expected a range", deposit="B", rolled="short 9")
    balances = await room.slash("Nate", "reservoir")
    assert balances.private
    assert "**Hanna** 💎 **2**" in balances.text
    assert await room.suggestions("Nate", "erupt", "deposit") == ["B", "C"]


async def test_a_three_round_game_by_taps_alone(room):
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.tap("Nate", "Join")
    harvests = consumptions = 0
    for turn in range(18):
        player, opponent = ("Hanna", "Nate")[:: 1 if turn % 2 == 0 else -1]
        if turn in (6, 12):
            await room.tap(player, "New round")
        # The consumptions are spread over the game. None uses the one-tap repeat.
        while consumptions < 25 * (turn + 1) // 18 and (table := await room.table()).players[turn % 2].shards:
            await room.tap(player, "Burst of Strength")
            if not any(model.owner == table.turn for model in table.pieces):
                await room.tap(player, f"New model for {player}")
            await room.tap(player, "^Champion")
            consumptions += 1
        await room.tap(player, "^Erupt")
        for harvester in (player, opponent):
            if harvests < 30:
                await room.tap(harvester, f"^{harvester}: Ingenuity 2")
                harvests += 1
    table = await room.table()
    assert (table.round, table.eruptions) == (3, 18)
    assert [sum(getattr(each.score, name) for each in table.players) for name in ("harvested", "consumed")] == [30, 25]
    # The manual gives this count.
    assert room.taps == 103
    summary = (await room.slash("Hanna", "table end")).text
    assert all(word in summary for word in ("Harvested 15", "from harvests", "from Threshold", "Luck"))


async def test_a_three_round_game_with_rosters_of_ten_takes_few_messages_and_touches(room):
    for who in ("Hanna", "Nate"):
        roster = f"{who[0]} Lord: champion, ingenuity 2; {who[0]} Trooper x9: follower, ingenuity 1"
        await room.slash(who, "roster add", text=roster)
    harvests = consumptions = 0
    for turn in range(18):
        player, opponent = ("Hanna", "Nate")[:: 1 if turn % 2 == 0 else -1]
        if turn in (6, 12):
            await room.tap(player, "New round")
        while consumptions < 25 * (turn + 1) // 18 and (await room.table()).players[turn % 2].shards:
            if room.newest(player).find(again := f"^({player[0]} Lord: )?Burst ·"):
                await room.tap(player, again)
            else:
                await room.tap(player, "Burst of Strength")
                await room.tap(player, f"^{player[0]} Lord")
            consumptions += 1
        await room.tap(player, "^Erupt")
        for harvester in (player, opponent):
            if harvests < 30:
                await room.tap(harvester, f"^{harvester[0]} Lord ·")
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
        "Shard Knight · 25% hurt",
        "Scout · 50% ☠️ destroyed",
        "Nate: Ingenuity 3 · 12.5% hurt",
    } <= set(erupted.labels)
    assert "Stand-in: skill die" in erupted.text
    count = len(room.cards())
    harvested = await room.tap("Nate", "Shard Knight")
    assert (len(room.cards()), harvested.cards[0].id) == (count, erupted.cards[0].id)
    assert "By Nate" in harvested.text


async def test_consuming_takes_two_taps_and_one_to_repeat_with_the_damage_on_each(room):
    await room.slash("Hanna", "roster add", text=HANNA)
    await room.slash("Hanna", "adjust", stat="shards", to=9)
    asked = await room.tap("Hanna", "Arcane Surge")
    assert asked.private
    assert asked.labels[:2] == ["Shard Knight · no damage", "Scout · 1 damage ☠️ destroys"]
    first = await room.tap("Hanna", "^Shard Knight")
    assert not first.private
    assert not any(card.private for card in room.cards("Hanna")), "the question is cleared away"
    assert first.labels[:4] == ["Burst · no damage", "Reload · no damage", "Surge · 1 damage", "Infuse · 2 damage"]
    assert "4 consumed, Threshold 3: 💥 **1 damage**" in (await room.tap("Hanna", "^Surge")).text
    assert "out of date" in (await room.resend("Hanna", first.cards[0], "^Burst ·")).text


async def test_mining_adjusting_and_respawning_take_two_taps_each(room):
    await seated(room)
    await room.slash("Hanna", "roster add", text=HANNA)
    await room.slash("Hanna", "adjust", stat="destroyed", target="Scout", to=1)
    for first, second in (
        ("Mine", "Nate: Ingenuity 1"),
        ("More", r"Hanna: shards \+1"),
        ("More", "Nate: vigor -1"),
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
    assert {"Burn a vigor: Nate", "Undo", "Redo"} <= set((await room.slash("Nate", "undo")).labels)
    await room.slash("Nate", "burn")
    assert (await room.sheet("Nate"))["Nate", "vigor"] == "6"


async def test_a_table_with_real_dice_taps_or_types_what_it_rolled(room):
    await seated(room)
    await room.slash("Hanna", "table set", setting="dice", value="real")
    await room.tap("Hanna", "Erupt A")
    card = (await room.fill("Hanna", await room.tap("Hanna", "Type the roll"), "far 4")).cards[0]
    # Both are asked at once, each in private, and both results land on the eruption's card.
    for who, label in (
        ("Hanna", "Hanna: Ingenuity 2"),
        ("Nate", "Nate: Ingenuity 1"),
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
        for way in (f"{who} harvests with another", "Rapid Reload", "Mine"):
            labels = (await room.tap(who, way, erupted.cards[0])).labels
            # A button has room for only the start and the end of a name.
            assert all(any(label.startswith(name[:3]) for label in labels) for name in warband)
    for text in (
        await room.all_pages("Hanna", await room.slash("Hanna", "table show")),
        await room.all_pages("Nate", await room.tap("Nate", "Picture", room.board)),
    ):
        assert all(name.replace("_", r"\_") in text for name in everyone)


async def test_choices_past_a_menus_length_are_on_further_pages(room):
    await room.slash("P0", "table new", game="rivenstone")
    await room.slash("P0", "table set", setting="seats", value="6")
    for seat in range(6):
        await room.slash(f"P{seat}", "roster add", text=f"M{seat} x50: follower, ingenuity 1")
    page = await room.tap("P0", "Mine")
    labels = page.labels
    while "Later choices" in page.labels:
        page = await room.tap("P0", "Later choices")
        labels += page.labels
    assert len({label for label in labels if label.startswith("M")}) == 300
    await room.slash("P0", "erupt", deposit="A", rolled="far 1")
    assert "M5 50 · 50% hurt" in (await room.tap("P5", "P5 harvests")).labels
