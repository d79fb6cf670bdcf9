"""Fantos and RIVEN, through their commands and by taps."""

import re

from tests.support.room import Answer


async def test_a_three_player_fantos_game_by_taps(room):
    await room.slash("Ada", "roster add", text="Bowman: harvest 2, war 3; Cook: harvest 2, war 1; Guard: war 2")
    await room.slash("Ben", "roster add", text="Brute: harvest 1, war 4; Miner: harvest 5")
    await room.slash("Cy", "roster add", text="Seer: harvest 1, war 5")
    await room.slash("Ada", "table set", setting="trove", value="40")

    harvest = await room.tick("Ada", "Ada harvests", "Bowman", "Cook")
    assert re.search(r"Base 4 \+ dice `\d` `\d`.*Trial.*Left to defend: Guard.*Trove \d+.*Stand-in", harvest.text, re.S)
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


async def test_a_solo_skirmish_of_three_against_three_by_taps(room):
    heroes = "Kara: mettle 3+, might 4, agility 2, wit 2; Bron: mettle 4+, might 3; Isk: mettle 2+, wit 4, power 3"
    await room.slash("Sol", "roster add", text=f"{heroes}; Raider x3: mettle 4+, might 2, enemy")
    turns = set()
    for _ in range(60):
        table = await room.table()
        if not all(any(not model.down for model in table.models_of(side)) for side in table.sides()):
            break
        turns.add(table.turn_name)
        card = await room.tap("Sol", "^Activate" if room.newest("Sol").find("^Activate") else "End turn")
        if card.private:
            card = await room.tap("Sol", "^3 dice")
        victim = next(model for model in table.models_of(table.after(table.turn)) if not model.down)
        while card.cards[0].find("^Might"):
            assert "Odds of Miss · Partial · Hit · Critical" in card.text
            card = await room.tap("Sol", "^Might")
            if re.search("Hit:|Critical:", card.text):
                for label in (f"^{victim.name} ·", "^Down" if victim.strain else r"Strain \+1"):
                    await room.tap("Sol", label)
                break
    assert turns == {"Sol", "Enemy"}
    await room.tap("Sol", "More")
    assert "0 of 3 models standing" in (await room.tap("Sol", "End the game")).text


async def test_each_choice_of_dice_shows_its_chance_of_losing_the_turn(room):
    await room.slash("Sol", "table new", game="riven")
    await room.tap("Sol", "Activate")
    labels = (await room.tap("Sol", r"3\+")).labels
    assert labels == [
        "1 die · 33.3% to lose the turn",
        "2 dice · 55.6% to lose the turn",
        "3 dice · 25.9% to lose the turn",
    ]


async def test_riven_by_commands(room):
    await room.slash("Sol", "roster add", text="Kara: mettle 3+, might 4, agility 2, wit 2; Bron: mettle 4+")
    await room.slash("Sol", "table set", setting="flavor", value="scifi")
    card = await room.slash("Sol", "activate", dice=3, model="Kara", rolled="3 6 2")
    assert "Might: 0 · 16.7 · 41.7 · 41.7%" in card.text
    assert "Tech +1" in card.labels
    assert "1 action left" in (await room.slash("Sol", "test", attribute="tech", rolled="6 6")).text
    assert "left" not in (await room.slash("Sol", "spend")).text
    assert await room.suggestions("Sol", "activate", "model") == ["Bron"]
    assert re.search(
        "says: Yes.*locked.*Stand-in", (await room.slash("Sol", "oracle", question="locked?", rolled="6")).text, re.S
    )
    assert "**Partial** 41.7% (5/12)" in (await room.slash("Sol", "odds", dice="2d6+1")).text
    await room.refused("Sol", "reservoir", "no shards")


async def test_riven_works_in_a_dm_with_a_pinned_board(room):
    sol = room.env.create_user("Sol")
    card = Answer(await sol.slash("activate", dice=2, mettle=3, rolled="5 6")).cards[0]
    assert "2 actions" in card.text
    assert "1 action left" in Answer(await sol.click(card.message, label="No test")).text
    assert len(sol.dm_channel.pinned_messages()) == 1


async def test_a_model_past_the_end_of_the_marking_menu_can_be_marked(room):
    await room.slash("Sol", "roster add", text="Kara: mettle 3+; Raider x30: mettle 4+, enemy")
    for label in ("7 more…", "^Raider 30$", "^Down"):
        await room.tap("Sol", label)
    assert (await room.sheet("Sol"))["Raider 30", "down"] == "1"
