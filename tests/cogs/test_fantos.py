import re


async def test_a_three_player_fantos_game_by_taps(room):
    await room.slash("Ada", "roster add", text="Bowman: harvest 2, war 3; Cook: harvest 2, war 1; Guard: war 2")
    await room.slash("Ben", "roster add", text="Brute: harvest 1, war 4; Miner: harvest 5")
    await room.slash("Cy", "roster add", text="Seer: harvest 1, war 5")
    await room.slash("Ada", "table set", setting="trove", value="40")

    harvest = await room.tick("Ada", "Ada harvests", "Bowman", "Cook")
    assert re.search(r"Base 4 \+ dice `\d \d`.*Trial.*Left to defend: Guard.*Trove \d+.*Stand-in", harvest.text, re.S)
    assert (await room.tap("Ada", r"Laborer \+1")).cards[0].id == harvest.cards[0].id
    await room.tap("Ada", "End turn")

    # Brute's 4 and a die against Seer's 5 and a die: only 3 against 1 wins.
    assert (await room.tick("Ben", "War on Cy", "Brute")).labels == ["Attack · 11.1% to win"]
    await room.tap("Ben", "Attack")
    war = await room.tick("Cy", "Cy defends", "Seer")
    assert re.search(r"War: Ben \d, Cy \d.*(ahead by|A tie)", war.text, re.S)
    await room.tap("Ben", "End turn")

    await room.tick("Cy", "War on Ada", "Seer")
    for label in (
        "Attack",
        "No defender",
        "Shards: Ada → Cy",
        "^3$",
        "Hire",
        "^2$",
        "^1$",
        "^3$",
        "More",
        "Zodraz",
        "End turn",
    ):
        await room.tap("Cy", label)
    assert "nominates **Guard**" in (await room.tick("Ada", "Tribute", "Guard")).text
    for label in ("More", "Lose a Legacy", "Guard", "End turn"):
        await room.tap("Ada", label)
    await room.tick("Ben", "Ben harvests", "Miner")
    await room.tap("Ben", "Cancel")
    assert "last round is over" in (await room.tap("Ben", "End turn")).text
    standings = (await room.tap("Cy", "End the game")).text
    assert re.search(r"🏆 `1` \*\*Ada.*`2` \*\*Ben.*tied.*`2` \*\*Cy.*tied", standings, re.S)
    table = await room.table()
    assert table.trove + sum(each.shards for each in table.players) == 37


async def test_fantos_by_commands(room):
    await room.slash("Ada", "hire", name="Bowman", harvest=2, war=3, cost=0)
    await room.slash("Ada", "roster add", text="Cook: harvest 2, war 1")
    await room.slash("Ben", "table join")
    assert await room.suggestions("Ada", "harvest", "with", "Bowman, ") == ["Bowman, Cook"]
    for command in ("harvest", "war", "tribute"):
        assert "Type names or stats…" in (await room.slash("Ada", command)).labels
    assert "harvests 7 shards" in (await room.slash("Ada", "harvest", with_="Bowman, Cook", rolled="1 2")).text
    assert "harvests 9 shards" in (await room.slash("Ada", "laborer", by=2)).text
    assert "9 💎 go back" in (await room.slash("Ada", "cancel")).text
    await room.refused("Ada", "tribute", "taken this turn's action", with_="Cook")
    assert "**100%**" in (await room.slash("Ben", "war", with_="4", rolled="3")).text
    assert "ahead by **5**" in (await room.slash("Ada", "defend", rolled="2")).text
    assert await room.suggestions("Ada", "war", "with", "bo") == ["Bowman"], "acting would untask it"
    assert "last round" in (await room.slash("Ben", "zodraz")).text
    assert "**Ada** 💎 **0**" in (await room.slash("Ben", "reservoir")).text
