"""What carries a group from one game to the next."""

import io
import re

import pytest
from PIL import Image

from cogs.kit.present.registry import presenter_for
from engine.registry import GAMES
from tests.support.random_play import ROSTERS


async def taps(room, who, *labels):
    for label in labels:
        answer = await room.tap(who, label)
    return answer


async def test_two_rivenstone_games_in_a_row_with_nothing_typed_after_the_rosters(room):
    await room.slash("Hanna", "roster add", text="Knight: champion, ingenuity 3, health 8, infuse 1")
    await room.slash("Nate", "roster add", text="Smith: veteran, ingenuity 3, health 6; Digger: follower, health 2")
    for first, second, winner in (("Hanna", "Nate", "Nate"), ("Nate", "Hanna", "Nate")):
        table = await room.table()
        assert (table.turn_name, table.round) == (first, 1)
        assert not any(each.damage or each.destroyed or each.conditions or each.infused for each in table.pieces)
        assert not any(each.shards or each.counters for each in table.players)

        hit = await taps(room, first, "^Mark damage", "^Digger", "^Deal 2 · ☠️")
        assert re.search(r"Digger\*\* takes 2 damage.*Digger\*\* is destroyed", hit.text, re.S)
        await taps(room, first, "Erupt A", "^Harvest: .*Knight ·")
        await taps(room, second, "^Mark damage", "^Knight", "^Deal 3", "^Mark damage", "^Knight", "^Heal 1")
        await taps(room, second, "^Mark damage", "^Knight", "Add a condition", "^Burning")
        assert re.search(r"Knight .* damage \d/8 · Burning", room.board.text)
        assert "clears Burning" in (await taps(room, "Hanna", "^Use Infuse", "^Knight")).text
        await taps(room, second, "^Mark damage", "^Digger", "Respawn")
        await taps(room, winner, "More", "Set counters", f"^{winner}$", "^Start counting VP$")
        assert "VP **2**" in (await taps(room, winner, "Raise .*VP")).text
        await taps(room, second, "Erupt B")
        assert "VP **3**" in (await taps(room, winner, "More", "Raise Nate's VP")).text

        summary = (await taps(room, first, "More", "End the game")).cards[0]
        assert "Winner: **Nate**" in (await taps(room, first, f"Record a win for {winner}")).text
        assert "A rematch of Rivenstone" in (await taps(room, second, "Play again")).text
        [kept] = [card for card in room.cards() if card.id == summary.id]
        assert Image.open(io.BytesIO(await kept.message.attachments[0].read())).width == 720
    standings = await taps(room, "Hanna", "More", "records", "See the records")
    assert re.search(r"`1` \*\*Nate\*\* · 2 won, 0 lost\n`2` \*\*Hanna\*\* · 0 won, 2 lost", standings.text)
    assert "**Hanna 0**, **Nate 2**" in (await taps(room, "Hanna", "^Nate")).text


async def test_the_card_that_ends_a_game_of_two_has_both_sides_and_its_chart_is_a_tap_away(room):
    for who, deposit in (("Hanna", "A"), ("Nate", "B")):
        await room.slash(who, "roster add", text=f"{who}'s Knight: champion, ingenuity 3, health 8")
        await room.slash(who, "erupt", deposit=deposit)
        await room.slash(who, "harvest", with_=f"{who}'s Knight")
    ending = await taps(room, "Hanna", "More", "End the game")
    assert ending.text.count("ends with") == 2
    summary = await room.tap("Hanna", "Show all")
    assert [each.filename for each in summary.cards[0].message.attachments] == ["chart.png"]
    assert Image.open(io.BytesIO(await summary.file())).width == 720


@pytest.mark.parametrize("game", GAMES)
async def test_counters_and_conditions_show_on_the_board_and_its_picture(room, game):
    await room.slash("Hanna", "table new", game=game)
    await room.slash("Hanna", "roster add", text=ROSTERS[game].format("Knight", "Trooper"))
    await room.slash("Hanna", "counter", name="Glory", by=7)
    await room.slash("Hanna", "counter", name="Oaths", target="Knight", to=3)
    await room.slash("Hanna", "condition", target="Knight", name="Dazed")
    assert await room.suggestions("Hanna", "condition", "name", target="Knight", clear=True) == ["Dazed"]
    drawn = [mark for row in presenter_for(game).picture(await room.table()).rows for mark in row.marks]
    assert all(each in room.board.text and each in str(drawn) for each in ("Glory 7", "Oaths 3", "Dazed"))
    assert "Glory **6**" in (await taps(room, "Hanna", "More", "Lower Hanna's Glory")).text
    await taps(room, "Hanna", "More", "Set counters", "^Knight", "Clear Dazed")
    assert "Dazed" not in room.board.text


async def test_the_record_is_read_from_any_channel_and_names_what_it_cannot_find(room):
    assert "No game has a result" in (await room.slash("Ada", "table record")).text
    await room.slash("Ada", "harvest", with_="2", bonus=1)
    await room.slash("Ben", "table join")
    assert "Winner: **Ada**" in (await room.slash("Ben", "table end")).text
    room.move()
    assert await room.suggestions("Ben", "table record", "player") == ["Ada", "Ben"]
    shown = await room.slash("Ben", "table record", player="ad")
    assert not shown.private and re.search(r"Ben 0.*Ada 1.*\*\*Ada\*\* beat Ben", shown.text, re.S)
    await room.refused("Ben", "table record", "no player on record called", player="Zed")
    own = await room.slash("Ben", "table record", player="Ben")
    assert "0 won, 1 lost" in own.text and "against" not in own.text


async def test_a_near_name_makes_a_model_says_so_and_is_put_right_in_one_tap(room):
    await room.slash("Hanna", "roster add", text="Shard Knight: champion, health 8")
    await room.slash("Hanna", "adjust", stat="shards", to=9)
    await room.slash("Hanna", "adjust", stat="consumed", target="Shard", to=3)
    made = await room.slash("Hanna", "consume", ability="Burst", model="Knight", type="champion")
    assert "**Knight** is new to this table. Did you mean **Shard Knight**?" in made.text
    await room.simulator.restart()
    assert "4 consumed, Threshold 3" in (await room.tap("Hanna", "I meant Shard Knight")).text
    table = await room.table()
    assert ([(each.name, each.damage) for each in table.pieces], table.players[0].shards) == ([("Shard Knight", 1)], 8)
    await room.slash("Hanna", "undo")
    assert (await room.sheet("Hanna"))["Hanna", "shards"] == "9"


async def test_the_model_that_was_meant_gets_the_same_dice_and_its_own_mettle(room):
    await room.slash("Sol", "roster add", text="Kara: mettle 4+")
    slip = await room.slash("Sol", "activate", dice=3, model="Kar", mettle=2)
    meant = await room.tap("Sol", "I meant Kara")
    assert re.search(r"`[\d ]+` against ", slip.text)[0] + "Mettle 4+" in meant.text
    assert [each.name for each in (await room.table()).pieces] == ["Kara"]


async def test_an_import_says_that_it_replaces_a_running_game(room):
    await room.slash("Ada", "table new", game="fantos")
    save = ("save.json", await (await room.slash("Ada", "table export")).file())
    assert "It replaces a game of The Fate of Fantos" in (await room.slash("Ada", "table import", file=save)).text
    await room.slash("Ada", "table end")
    assert "replaces" not in (await room.slash("Ada", "table import", file=save)).text


async def test_a_corrected_trove_is_not_the_next_games(room):
    await room.slash("Ada", "table new", game="fantos")
    await room.slash("Ada", "table set", setting="trove", value="50")
    await room.slash("Ada", "harvest", with_="2")
    assert "corrects this game" in (await room.slash("Ada", "table set", setting="trove", value="9")).text
    await room.slash("Ada", "table new", game="fantos")
    assert (await room.table()).trove == 50


async def test_a_slip_for_the_other_sides_model_is_no_re_roll(room):
    await room.slash("Sol", "table new", game="riven")
    await room.tap("Sol", "ready-made")
    slip = await room.slash("Sol", "activate", model="Slingr", mettle=4, dice=3)
    room.services.ledger.draw = lambda sides: pytest.fail("a new die was rolled")
    assert re.search(r"`[\d ]+` against", slip.text)[0] in (await room.tap("Sol", "I meant Slinger")).text


async def test_a_slip_in_one_word_of_a_name_is_noticed(room):
    await room.slash("Hanna", "roster add", text="Ancient Shard Knight: champion")
    await room.slash("Hanna", "adjust", stat="shards", to=2)
    slip = await room.slash("Hanna", "consume", ability="Burst", model="Knigt", type="champion")
    assert "I meant Ancient Shard Knight" in slip.labels


async def test_a_death_that_a_vigor_could_undo_stays_in_view_with_both_balances(room):
    await room.slash("Hanna", "roster add", text="Shard Knight: ingenuity 2, health 8; Scout: ingenuity 1")
    await room.slash("Nate", "roster add", text="Digger: ingenuity 1, health 1; Weldmonger: ingenuity 2")
    await room.slash("Hanna", "erupt", deposit="A", rolled="short 2")
    await room.slash("Nate", "harvest", with_="Digger", rolled="focus")
    card = await room.slash("Hanna", "harvest", with_="Shard Knight", rolled="fist fist")
    assert re.search(r"Digger.*destroyed.*> \*\*Hanna.*> \*\*Nate", card.text, re.S)
