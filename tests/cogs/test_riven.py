import re

from tests.support.room import Answer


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
            assert "Odds of Miss / Partial / Hit / Critical" in card.text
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
    assert "Might: 0/16.7/41.7/41.7%" in card.text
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
    for label in ("7 more…", "^Raider 30 ", "^Down"):
        await room.tap("Sol", label)
    assert (await room.sheet("Sol"))["Raider 30", "down"] == "1"


async def test_a_first_solo_skirmish_needs_no_typing_and_ends_when_a_side_is_down(room):
    await room.slash("Sol", "help")
    await room.tap("Sol", "RIVEN")
    assert "Shardkeeper's own" in (await room.tap("Sol", "ready-made skirmish")).text
    while (await room.table()).turn_name == "Sol":
        await room.tap("Sol", "^Activate")
        await room.tap("Sol", "^2 dice")
    before = room.touches
    enemy = await room.tap("Sol", "Next enemy")
    assert (room.touches - before, "**Warlord** gets" in enemy.text, "not RIVEN's" in enemy.text) == (1, True, True)
    for name in ("Warlord", "Reaver 1", "Reaver 2", "Slinger"):
        await room.tap("Sol", f"^{name} ·")
        card = await room.tap("Sol", "^Down$")
        assert f"**{name}** is Down" in card.text
    assert "**Sol** has won" in card.text and "ready" not in card.text.rpartition("is Down")[2]
    await room.refused("Sol", "enemy", "Every enemy model is Down")
    assert "Winner: **Sol**" in (await room.tap("Sol", "End the game")).text
    assert (await room.sheet("Sol"))["", "result"] == "Sol"


async def test_end_turn_names_its_side_and_is_not_offered_for_one_that_has_yet_to_play(room):
    await room.slash("Sol", "roster add", text="Kara: mettle 3+; Raider: mettle 4+, enemy")
    await room.slash("Sol", "activate", dice=2, model="Kara", rolled="3 1")
    card = await room.tap("Sol", "End turn: Sol")
    assert "Enemy's turn" in card.text and not any("End turn" in label for label in card.labels)
    await room.tap("Sol", "More")
    assert "Sol's turn" in (await room.tap("Sol", "End turn: Enemy")).text
