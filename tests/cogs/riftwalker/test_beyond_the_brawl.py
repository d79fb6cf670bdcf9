import json
import re

import pytest

from data.db.formats import FORMAT
from tests.support.messages import items_of

CHASE = """Rooftop Chase
Stats: 3d6 HP (Speed or Mind only) T 1
Countdown: 3 rounds, then lose
1-6 Tiles: Speed check else d6 damage"""
OWNERS = {"Scoundrel": "Ann", "Mage": "Bo"}


async def party(room, gm="bot"):
    await room.slash("Ann", "table new", game="riftwalker")
    for walker, player in OWNERS.items():
        await room.slash(player, "turn")
        await room.tap(player, f"Play the {walker}", (await room.slash(player, "check", pool="mind")).cards[0])
    await room.slash("Ann", "table set", setting="gm", value=gm)


def main_button(card):
    return next(item["label"] for item in items_of(card.rows) if item.get("style") == 1)


async def tap_the_main_button(room):
    card = room.newest(None)
    label = main_button(card)
    return await room.tap("Bo" if "Mage" in label else "Ann", re.escape(label), card)


async def play_out(room):
    """Return the text of every card on the way to the result."""
    told = []
    while not (await room.table()).result:
        told.append((await tap_the_main_button(room)).text)
        assert len(told) < 200
    return "\n".join(told)


async def test_two_players_play_a_chase_and_then_a_fight_with_powers_by_taps_alone(room):
    await party(room)
    await room.slash("Ann", "party save", name="Pair")
    room.move()
    await room.slash("Ann", "party load", name="Pair")
    await room.tap("Ann", "Start a scene")
    await room.tap("Ann", "Market Chase")
    await room.tap("Ann", "Let the bot be GM")
    chase = await play_out(room)
    assert "progress" in chase
    assert not re.search("hits|destroyed|broken|Endurance", chase)
    await room.tap("Bo", "Start the next fight")
    await room.tap("Bo", "Add a foe")
    await room.tap("Bo", "Elder Beast")
    used = await room.tap("Bo", "Use Mind Spike: Mage, 3 dice left")
    assert re.search(r"Mage\*\* uses \*\*Mind Spike.*2 Power Dice left.*loses \d Will.*Elder Beast: ", used.text, re.S)
    await play_out(room)
    assert (await room.table()).pieces[1].power_dice == 2


@pytest.mark.parametrize("seed", range(3))
async def test_a_round_with_two_walkers_takes_at_most_eight_touches_on_the_turns_card(room, seed):
    await party(room)
    room.seed(seed)
    await room.slash("Ann", "foe encounter", name="ritual")
    room.touches = 0
    while (await room.table()).round == 1:
        assert not (await tap_the_main_button(room)).private
    assert room.touches <= 8


async def test_undo_takes_back_the_bots_answer_with_the_action(room):
    await party(room)
    await room.slash("Ann", "foe add", name="Elder Beast")
    before = await room.table()
    first = await tap_the_main_button(room)
    await room.tap("Bo", "Undo")
    assert await room.table() == before
    assert (await tap_the_main_button(room)).text == first.text


async def test_by_post_the_bots_targets_are_called(room):
    await party(room)
    await room.slash("Ann", "table set", setting="pace", value="post")
    await room.slash("Ann", "foe add", name="Well of Lost Souls", stats="HP 50")
    room.called()
    await tap_the_main_button(room)
    assert [name for name, _ in room.called()] == ["Bo"]


async def test_no_hidden_number_reaches_anyone_while_the_bot_is_gm(room):
    await party(room)
    await room.slash("Ann", "table set", setting="foe-stats", value="hidden")
    await room.slash(
        "Ann", "foe define", text="Idol | E 7771 W 7772 T 3 A 2 | 1-6 Glare: check mind; damage 1; barrier 777"
    )
    await room.slash("Ann", "foe add", name="Idol")
    start = len(room.cards("Ann"))
    seen = [(await tap_the_main_button(room)).text for _ in range(6)]
    await room.slash("Bo", "power use", name="Mind Spike")
    for who in ("Ann", "Bo", "Manager"):
        asked = [
            *((command, {}) for command in ("table show", "table log", "turn", "foe forecast", "table export")),
            ("foe show", {"name": "Idol"}),
            ("foe save", {"name": "Peek"}),
            ("adjust", {"target": "Idol", "stat": "will", "by": -9999}),
        ]
        for command, options in asked:
            answer = await room.slash(who, command, **options)
            seen += [answer.text, *answer.labels]
        for kind in ("csv", "md"):
            seen.append((await (await room.slash(who, "table export", format=kind)).file()).decode())
        seen += await room.suggestions(who, "attack", "foe")
    seen += [json.dumps([card.text, card.labels]) for card in room.cards("Ann")[start:]]
    assert not re.search(r"\b77\d+|7,7\d\d|Threat 3|\d%", "\n".join(seen))
    await room.slash("Ann", "foe retreat")
    assert (await room.sheet("Bo"))["Idol", "endurance-max"] == "7771"


async def test_a_draft_for_a_table_that_fights_it_blind_shows_no_number(room):
    await party(room)
    await room.slash("Ann", "table set", setting="foe-stats", value="hidden")
    await room.slash("Ann", "foe make", difficulty="easy", name="Bog Hag")
    card = room.newest("Ann")
    assert "A controller" in card.text and not re.search(r"\d", card.text)
    assert card.labels == ["Add to the fight", "Make another"]


async def test_a_scene_is_previewed_and_played_in_its_own_words(room):
    await party(room, "player")
    preview = await room.slash("Ann", "foe define", text=CHASE)
    assert "A scene, which Speed or Mind can work on" in preview.text
    assert "A countdown of 3 rounds, then the Walkers lose" in preview.text
    assert "progress 0 of 6" in (await room.slash("Ann", "foe add", name="Rooftop Chase", rolled="2 2 2")).text
    await room.refused("Bo", "attack", "Only Speed or Mind can work on", foe="Rooftop", pool="might")
    step = await room.slash("Bo", "attack", foe="Rooftop", pool="speed", rolled="1 success")
    assert "▰▰▰▱▱▱ progress 3 of 6 · ⏳ 3 rounds left" in step.text
    ending = await room.slash("Bo", "attack", foe="Rooftop", pool="speed", rolled="1 success")
    assert "is overcome" in ending.text and "The Walkers succeed" in ending.text


async def test_a_power_is_built_from_menus_and_used_in_two_taps(room):
    await party(room, "player")
    await room.slash("Ann", "foe add", name="Cultist", count=3, stats="E 9 W 9")
    await room.slash("Ann", "foe turn", foe="Cultist 1", move=1)
    await room.slash("Ann", "foe roll-rest")
    await room.slash("Bo", "power define")
    await room.tap("Bo", "d6 damage to Will")
    await room.tap("Bo", "^d6 targets")
    made = await room.fill("Bo", await room.tap("Bo", "Name it"), "Dread")
    assert "**Dread**: d6 damage to Will, d6 targets" in made.text
    await room.tap("Bo", "Use Dread", room.newest(None))
    await room.tap("Bo", "Start with Cultist 2")
    table = await room.table()
    assert table.foes[1].will < 9 and table.pieces[1].acted and not table.pieces[0].acted


async def test_bad_input_about_a_power_is_refused_in_private(room):
    await party(room, "player")
    await room.refused("Bo", "power define", "do not know the clause “explode”", text="Zap: explode")
    await room.refused("Bo", "power use", "Only Ann or the GM", name="Slip Away")
    await room.slash("Bo", "adjust", target="Mage", stat="power-dice", to=0)
    await room.refused("Bo", "power use", "no Power Dice left", name="Ward")


async def test_the_gm_negates_the_blow_that_won_from_its_card(room):
    await party(room, "player")
    await room.slash("Ann", "foe add", name="Elder Beast", stats="W 2")
    await room.slash("Bo", "power use", name="Mind Spike", rolled="6")
    assert "The fight goes on" in (await room.tap("Ann", "Negate Mind Spike")).text


async def test_a_sheet_is_one_tap_and_has_the_way_to_be_away(room):
    await party(room, "player")
    await room.slash("Ann", "counter", name="XP", target="party", by=4)
    sheet = await room.tap("Bo", "Show my sheet")
    assert sheet.private
    assert all(part in sheet.text for part in ("Mage", "Mind 10", "XP 4", "Power Dice: 3 of 3", "Fireball"))
    await room.tap("Bo", "Mark as away")
    assert (await room.sheet("Ann"))["Mage", "away"] == "1"


async def handed_encounter(room):
    await room.slash("Ann", "foe define", text=CHASE)
    for name in ("Rooftop Chase", "Elite Cultist Warlock"):
        await room.slash("Ann", "foe add", name=name)
    await room.slash("Ann", "map new", text="f.#|..w")
    await room.slash("Ann", "foe save", name="Night Run")
    return await (await room.tap("Ann", "Get it as a file")).file()


async def test_an_encounter_goes_to_another_gm_with_its_map(room):
    content = await handed_encounter(room)
    before = await room.sheet("Ann")
    room.move()
    received = await room.slash("Cy", "foe define", file=("night-run.json", content))
    assert "1 foe, 1 scene and the map" in received.text
    await room.tap("Cy", "Add to the fight")
    assert await room.sheet("Cy") == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (f'"format":{FORMAT}', '"format":99', "newer Shardkeeper"),
        ('"squares":["A1"]', '"squares":["C1"]', "in a wall"),
        ('"troops":[{"name":"Rooftop Chase"', '"troops":[{"name":"Nobody"', "no stat block"),
        ('"name":"Cultist"', '"name":"Other"', "no stat block"),
        ('"count":1', '"count":26', "damaged"),
        ("}}", "", "damaged"),
        ('{"shardkeeper"', '```json\n{"shardkeeper"', "damaged"),
        ('"shardkeeper":"encounter"', '"shardkeeper":"save"', "/table import"),
    ],
)
async def test_a_damaged_encounter_is_refused_with_its_cause(room, old, new, cause):
    content = (await handed_encounter(room)).decode()
    assert old in content
    file = ("night-run.json", content.replace(old, new).encode())
    await room.refused("Cy", "foe define", cause, file=file)
    assert await room.suggestions("Cy", "foe encounter", "name") == ["ritual"]


async def test_a_foe_goes_to_another_gm_with_those_that_it_summons(room):
    await room.slash("Ann", "foe define", text="Imp | E 1 W 1 | 1-6 Nip: check speed; damage 1")
    await room.slash("Ann", "foe define", text="Lord | E 9 W 9 | About: Tall. | 1-6 Call: summon Imp")
    await room.slash("Ann", "foe list")
    await room.tap("Ann", "Get one as a file")
    content = await (await room.tap("Ann", "Lord")).file()
    assert "2 foes saved" in (await room.slash("Cy", "foe define", file=("lord.txt", content))).text


async def test_the_form_for_powers_shows_examples_and_reopens_with_what_was_refused(room):
    await party(room)
    await room.slash("Bo", "power define")
    form = await room.tap("Bo", "Write it as a line")
    assert "Mend: heal any" in json.dumps(form.form)
    assert "builds one from menus" in (await room.fill("Bo", form, "Zap: explodes")).text
    form = await room.tap("Bo", "Edit what I typed")
    assert "Zap: explodes" in json.dumps(form.form)
    assert "**Mage** gains 2 Powers" in (await room.fill("Bo", form, "Zap: damage will\nSalve: heal any")).text


async def test_the_faces_of_a_real_power_die_are_only_faces(room):
    await party(room)
    await room.slash("Ann", "table set", setting="dice", value="real")
    await room.slash("Ann", "foe add", name="Cultist", count=2)
    assert "E " in (await room.slash("Bo", "power use", name="Mind Spike")).labels[0]
    assert (await room.tap("Bo", "Cultist 1")).labels == [*"123456", "Type the roll…", "Bot rolls"]


async def test_a_scenes_preview_says_when_its_countdown_leads_to_nothing(room):
    block = "Ferryman | Will 9 | Countdown: 2 rounds, then he rows away | 1-6 Sulk: He regains d6 Will."
    preview = await room.slash("Ann", "foe define", text=block)
    assert re.search("1 scene saved.*he rows away.*2 rounds, then lose`.*1d6 progress\n", preview.text, re.S)
    await room.tap("Ann", "Start the scene")
    assert "with 1 scene." in (await room.slash("Ann", "foe save", name="Ferry")).text
    assert "only say so" not in (await room.slash("Ann", "foe define", text=CHASE)).text


async def test_the_bots_answer_is_told_after_the_turn_that_was_passed_to_it(room):
    await party(room)
    await room.slash("Ann", "foe add", name="Well of Lost Souls")
    await room.slash("Ann", "adjust", target="Mage", stat="away", to=1)
    await room.slash("Ann", "turn")
    card = await room.slash("Ann", "turn")
    assert re.search("The foes are up.*Souls of the Damned", card.text, re.S)
    assert "Defend: Scoundrel" in card.labels and "Roll for everyone" not in card.labels


async def test_a_gms_many_other_choices_keep_their_first_buttons_and_plain_menus(room):
    await party(room, "player")
    await room.slash("Ann", "foe encounter", name="ritual")
    [more] = (await room.tap("Ann", "^More")).cards
    menus = [item["placeholder"] for item in items_of(more.rows) if "options" in item]
    assert menus == ["Choose another…", "Choose a rarer one…"]
    assert more.find("End the game") and len(list(items_of(more.rows))) <= 8
