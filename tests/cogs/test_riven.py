import re

import pytest

from tests.support.messages import items_of
from tests.support.room import Answer


async def test_a_solo_skirmish_of_three_against_three_by_taps(room):
    heroes = "Kara: mettle 3+, might 4, agility 2, wit 2; Bron: mettle 4+, might 3; Isk: mettle 2+, wit 4, power 3"
    await room.slash("Sol", "roster add", text=f"{heroes}; Raider x3: mettle 4+, might 2, enemy")
    turns = set()
    room.seed(1)
    for _ in range(60):
        table = await room.table()
        if not all(any(not model.down for model in table.models_of(side)) for side in table.sides()):
            break
        turns.add(table.turn_name)
        card = await room.tap("Sol", "^Activate" if room.newest("Sol").find("^Activate") else "^End .*'s turn")
        if card.private:
            card = await room.tap("Sol", "^Roll 3 dice")
        while card.cards[0].find("^Test .* on "):
            assert card.cards[0].find("^Test Might .* Miss .*%, Partial .*%, Hit .*%, Critical .*%")
            card = await room.tap("Sol", "^Test .* on ")
            if re.search("Hit:|Critical:", card.text):
                await room.tap("Sol", "^Put .* Down")
                break
    assert turns == {"Sol", "Enemy"}
    await room.tap("Sol", "More")
    assert "0 of 3 models standing" in (await room.tap("Sol", "End the game")).text


async def test_each_choice_of_dice_shows_its_chance_of_losing_the_turn(room):
    await room.slash("Sol", "table new", game="riven")
    await room.tap("Sol", "Activate")
    labels = (await room.tap("Sol", r"3\+")).labels
    assert labels == [
        "Roll 1 die · 33.3% to lose the turn",
        "Roll 2 dice · 55.6% to lose the turn",
        "Roll 3 dice · 25.9% to lose the turn",
    ]


async def test_riven_by_commands(room):
    await room.slash("Sol", "roster add", text="Kara: mettle 3+, might 4, agility 2, wit 2; Bron: mettle 4+")
    await room.slash("Sol", "table set", setting="flavor", value="scifi")
    card = await room.slash("Sol", "activate", dice=3, model="Kara", rolled="3 6 2")
    assert "Test Might +4 · Miss 0%, Partial 16.7%, Hit 41.7%, Critical 41.7%" in card.labels
    assert card.cards[0].find(r"^Test Tech \+1 ·")
    assert "1 action left" in (await room.slash("Sol", "test", attribute="tech", rolled="6 6")).text
    assert "left" not in (await room.slash("Sol", "spend")).text
    assert await room.suggestions("Sol", "activate", "model") == ["Bron"]
    assert re.search(
        "says: Yes.*locked.*stand-in", (await room.slash("Sol", "oracle", question="locked?", rolled="6")).text, re.S
    )
    assert "**Partial** 41.7% (5/12)" in (await room.slash("Sol", "odds", dice="2d6+1")).text
    await room.refused("Sol", "reservoir", "no shards")


async def test_riven_works_in_a_dm_with_a_pinned_board(room):
    sol = room.env.create_user("Sol")
    card = Answer(await sol.slash("activate", dice=2, mettle=3, rolled="5 6")).cards[0]
    assert "2 actions" in card.text
    assert "1 action left" in Answer(await sol.click(card.message, label="Act without a test")).text
    assert len(sol.dm_channel.pinned_messages()) == 1


async def test_a_model_past_the_end_of_the_marking_menu_can_be_marked(room):
    await room.slash("Sol", "roster add", text="Kara: mettle 3+; Raider x30: mettle 4+, enemy")
    for label in ("7 more…", "^Raider 30 ", "^Put it Down"):
        await room.tap("Sol", label)
    assert (await room.sheet("Sol"))["Raider 30", "down"] == "1"


async def test_a_first_solo_skirmish_needs_no_typing_and_ends_when_a_side_is_down(room):
    await room.slash("Sol", "help")
    await room.tap("Sol", "RIVEN")
    assert "Shardkeeper's own" in (await room.tap("Sol", "ready-made skirmish")).text
    while (await room.table()).turn_name == "Sol":
        await room.tap("Sol", "^Activate")
        await room.tap("Sol", "^Roll 2 dice")
    before = room.touches
    enemy = await room.tap("Sol", "Activate the next enemy")
    assert (room.touches - before, "**Warlord** gets" in enemy.text, "not RIVEN's" in enemy.text) == (1, True, True)
    while (await room.table()).active_model:
        await room.tap("Sol", "Act without a test")
    for name in ("Warlord", "Reaver 1", "Reaver 2", "Slinger"):
        await room.tap("Sol", f"^Adjust {name} ·")
        card = await room.tap("Sol", "^Put it Down$")
        assert f"**{name}** is Down" in card.text
    assert "**Sol** has won" in card.text and "ready" not in card.text.rpartition("is Down")[2]
    await room.refused("Sol", "enemy", "Every enemy model is Down")
    assert "Winner: **Sol**" in (await room.tap("Sol", "End the game")).text
    assert (await room.sheet("Sol"))["", "result"] == "Sol"


async def test_end_turn_names_its_side_and_is_not_offered_for_one_that_has_yet_to_play(room):
    await room.slash("Sol", "roster add", text="Kara: mettle 3+; Raider: mettle 4+, enemy")
    await room.slash("Sol", "activate", dice=2, model="Kara", rolled="3 1")
    card = await room.tap("Sol", "End Sol's turn")
    assert "Enemy's turn" in card.text and not card.cards[0].find("^End ")
    await room.tap("Sol", "More")
    assert "Sol's turn" in (await room.tap("Sol", "End Enemy's turn")).text


@pytest.mark.parametrize("heroes", ["Kara", "Kara x2"])
@pytest.mark.parametrize("rolled", ["6", "1", "6 6", "6 1", "1 1", "6 6 1", "6 1 1"])
async def test_a_card_never_says_both_that_a_side_keeps_the_turn_and_that_it_passes(room, heroes, rolled):
    await room.slash("Sol", "roster add", text=f"{heroes}: mettle 3+; Raider: mettle 4+, enemy")
    model = (await room.table()).pieces[0].name
    text = (await room.slash("Sol", "activate", model=model, dice=len(rolled.split()), rolled=rolled)).text
    says_it_keeps = bool(re.search("keeps the turn|Sol's turn", text))
    says_it_passes = bool(re.search("too few to keep the turn|ends its turn|Enemy's turn", text))
    has_passed = (await room.table()).turn_name == "Enemy"
    assert (says_it_keeps, says_it_passes) == (not has_passed, has_passed), text


@pytest.mark.parametrize(("turnover", "dice"), [("as-written", "Roll 3 dice"), ("two-failures", "Roll 1 die")])
async def test_the_main_number_of_dice_is_the_one_that_gives_the_side_most_actions(room, turnover, dice):
    await room.slash("Sol", "table new", game="riven")
    await room.slash("Sol", "table set", setting="turnover", value=turnover)
    await room.slash("Sol", "roster add", text="Kara: mettle 4+; Finch x2: mettle 2+")
    question = await room.tap("Sol", "Kara")
    main = [item["label"] for item in items_of(question.cards[0].rows) if item.get("style") == 1]
    assert [label.partition(" · ")[0] for label in main] == [dice]
