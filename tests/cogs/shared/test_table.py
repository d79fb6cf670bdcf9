"""The commands of any game."""

import json
import re

import discord
import pytest
from markdown_it import MarkdownIt

from cogs.kit.drawing import painter
from cogs.kit.drawing.arrangement import arrange
from data.errors import StoreError, Unconfirmed
from engine.registry import GAMES
from tests.support.properties import first_is_quick
from tests.support.random_play import ROSTERS

HOSTILE = ["@everyone", "**x", "a\\", "[x](http://a)", "{0}", "=SUM(A1)", "<@1> `c`", "#a ||s||", "1. a__u__"]


@pytest.fixture
async def game(room):
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.slash("Nate", "table join")
    return room


async def test_an_undo_is_public_and_names_what_it_undid_and_who_asked(game):
    rolled = await game.slash("Hanna", "erupt", deposit="B")
    face = (await game.table()).eruption
    await game.refused("Passerby", "undo", "seats are taken")
    undone = await game.tap("Nate", "Undo", rolled.cards[0])
    assert not undone.private
    assert re.search("Nate undid.*Deposit B erupts.*by Hanna", undone.text, re.S)
    assert f"`{face.reach} {face.icons}` (stand-in)" in (await game.slash("Nate", "table log")).text, (
        "undone dice stay in the log"
    )
    assert "Hanna redid" in (await game.slash("Hanna", "redo")).text
    await game.refused("Hanna", "redo", "nothing to redo")


async def test_the_log_has_ten_steps_a_page_newest_first(game):
    for shards in range(1, 13):
        await game.slash("Nate", "adjust", stat="shards", to=shards)
    log = await game.slash("Hanna", "table log")
    assert re.findall(r"→ \*\*(\d+)", log.text) == [str(number) for number in range(12, 2, -1)]
    assert log.text.count("by Nate") == 10
    assert "A new game of Rivenstone" in (await game.tap("Hanna", "Read older steps")).text


async def test_a_new_game_keeps_the_channels_settings_and_those_it_replaced_may_undo_it(game):
    await game.slash("Hanna", "table set", setting="deposits", value="5")
    await game.refused("Passerby", "table new", "seats are taken", game="riven")
    await game.slash("Hanna", "table new", game="riven")
    await game.slash("Nate", "undo")
    await game.slash("Hanna", "table new", game="fantos")
    await game.slash("Hanna", "table new", game="rivenstone")
    assert len((await game.table()).deposits) == 5
    assert await game.suggestions("Hanna", "table set", "value", setting="dice") == ["bot", "real"]


async def test_a_manager_makes_a_tables_settings_the_servers_defaults(game):
    await game.slash("Hanna", "table set", setting="shard-die", value="far 3, " * 12)
    await game.refused("Hanna", "table defaults", "Manage Server")
    await game.slash("Manager", "table defaults")
    game.move()
    erupted = await game.slash("Sam", "erupt", deposit="A")
    assert "Far" in erupted.text
    assert "shard die" not in erupted.text
    await game.slash("Manager", "table defaults", clear=True)
    game.move()
    assert "Our stand-in: shard die" in (await game.slash("Sam", "erupt", deposit="A")).text


async def test_guests_leaving_and_acting_for_another(game):
    assert "Played by Hanna" in (await game.slash("Hanna", "harvest", mine=True, ingenuity=1, player="nate")).text
    await game.slash("Nate", "table leave")
    await game.slash("Hanna", "table join", name="Gus")
    await game.slash("Hanna", "harvest", mine=True, ingenuity=1, player="gus")
    assert re.search(r"\*\*Gus\*\* mines[^#]*# by Hanna", (await game.slash("Hanna", "table log")).text)
    assert (await game.sheet("Hanna"))["Gus", "shards"] == "1"
    assert await game.suggestions("Hanna", "table leave", "name") == ["Hanna", "Gus"]
    assert await game.suggestions("Hanna", "adjust", "target", stat="exhausted") == ["A", "B", "C"]


async def test_rosters_come_from_a_form_or_a_file_and_load_in_any_channel(game):
    form = await game.slash("Hanna", "roster add")
    assert "Shard Knight: champion" in str(form.form)
    await game.fill("Hanna", form, "Scout: follower\nSpare: legend")
    await game.slash("Hanna", "roster add", file=("w.csv", "Title\r\nName;Type\r\nZoë x2;Veteran\r\n".encode("cp1252")))
    await game.refused("Hanna", "roster add", "Line 2.*Nothing was added", file=("w.txt", b"A: legend\nB: helth 2"))
    await game.refused("Hanna", "roster remove", "Did you mean Spare", name="Spear")
    await game.slash("Hanna", "roster remove", name="spare")
    await game.slash("Hanna", "roster save", name="Empire")
    game.move()
    await game.refused("Nate", "roster load", "no saved roster", name="Empire")
    await game.slash("Hanna", "roster load", name="empire")
    assert await game.suggestions("Hanna", "consume", "model") == ["Scout", "Zoë 1", "Zoë 2"]
    assert "**Empire** · Rivenstone · 3 pieces" in (await game.slash("Hanna", "roster list")).text
    await game.slash("Hanna", "roster delete", name="Empire")
    assert "None yet" in (await game.slash("Hanna", "roster list")).text


@pytest.mark.parametrize("command", ["roster add", "table import", "foe define"])
async def test_an_upload_past_the_limit_is_refused_without_a_download(game, command, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    await game.refused("Hanna", command, "stop at 1 MiB", file=("big.txt", bytes((1 << 20) + 1)))


async def test_a_save_carries_an_open_eruption_and_a_bad_one_changes_nothing(game):
    await game.slash("Hanna", "erupt", deposit="A", rolled="short 1")
    save, table = await (await game.slash("Nate", "table export")).file(), await game.table()
    await game.refused("Passerby", "table import", "seats are taken", file=("s.json", save))
    await game.refused("Hanna", "table import", "damaged", file=("s.json", save[:-40]))
    await game.refused(
        "Hanna", "table import", "newer", file=("s.json", json.dumps(json.loads(save) | {"format": 99}).encode())
    )
    game.move()
    await game.slash("Passerby", "table import", file=("s.json", save))
    assert await game.table() == table
    assert "+1" in (await game.tap("Nate", "Harvest: Nate, Ingenuity 1")).text


@pytest.mark.parametrize("key", first_is_quick(*GAMES))
@pytest.mark.parametrize("name", HOSTILE)
async def test_names_stay_plain_text(room, key, name):
    await room.slash("Hanna", "table new", game=key)
    await room.slash("Hanna", "table join", name=name)
    line = ROSTERS[key].format(name, "Other").split(";")[0]
    # A roster drops one list number, which must not be the name's own.
    added = await room.slash("Hanna", "roster add", text=f"1. {line}", player=name)
    shown, log = await room.slash("Hanna", "table show"), await room.slash("Hanna", "table log")
    rolled = await room.slash("Hanna", "roll", dice="d6", label=name)
    for card in (added.cards[0], shown.cards[0], log.cards[0], rolled.cards[0], room.board):
        markdown = card.markdown
        parts = [child for token in MarkdownIt().parse(markdown) for child in token.children or ()]
        assert any(name in part.content for part in parts if part.type == "text"), markdown
        assert not any(part.type in ("link_open", "html_inline") for part in parts)
        assert not re.search(r"(?<!\\)@", markdown)
    expected = f"'{name}" if name[0] in "=@" else name
    assert any(row_name == expected for row_name, _ in await room.sheet("Hanna"))


async def test_roll_and_odds_need_no_table(room):
    assert re.search(
        r"kidneys: \d+\n2d6\+3: `\d \d` \+ 3", (await room.slash("Sol", "roll", dice="2D6 + 3", label="kidneys")).text
    )
    assert not (await room.tap("Sol", "Roll again")).private
    assert "Our stand-in: skill die" in (await room.slash("Sol", "roll", dice="3 skill")).text
    assert re.search(r"` 7` 16.7% \(1/6\) · 7\+ 58.3%", (await room.slash("Sol", "odds", dice="2d6")).text)
    assert (await room.all_pages("Sol", await room.slash("Sol", "odds", dice="60d6"))).count("\n`") == 301
    await room.refused("Sol", "roll", "100 dice", dice="10000000d6")
    assert await room.table() is None


async def test_help_knows_the_game_and_looks_up_any_rule(room):
    welcome = (await room.slash("Sol", "help")).text
    assert "/erupt starts **Rivenstone**" in welcome
    assert all(f"starts **{game.label}**" in welcome for game in GAMES.values())
    await room.tap("Sol", "Fantos")
    assert "**Next:** Get Legacies" in (await room.slash("Sol", "help")).text
    assert "**stand-in**" in (await room.tap("Sol", "See the settings")).text
    assert "Trove" in (await room.slash("Sol", "help", topic="harvest")).text
    assert "Champion 3" in (await room.slash("Sol", "help", topic="threshold")).text
    await room.refused("Sol", "help", "Did you mean Threshold", topic="Treshhold")
    for topic in await room.suggestions("Sol", "help", "topic"):
        assert f"### {topic}" in (await room.slash("Sol", "help", topic=topic)).text


async def test_a_tables_rolls_against_expectation(room):
    await room.slash("Sol", "harvest", mine=True, ingenuity=60)
    await room.slash("Sol", "harvest", mine=True, ingenuity=1, rolled="fist")
    assert re.search(
        r"60 rolls\n`fist` \S* \*\*\d+\*\* · expected 20.0, usual 13–27", (await room.slash("Sol", "table luck")).text
    )


@pytest.mark.logs_an_error
@pytest.mark.parametrize("by_button", [False, True])
async def test_an_unexpected_error_is_logged_and_the_user_is_still_answered(game, monkeypatch, by_button):
    monkeypatch.setattr("engine.reducer.apply", lambda *_: 1 / 0)
    answer = await (game.tap("Hanna", "Erupt A") if by_button else game.slash("Hanna", "erupt", deposit="A"))
    assert answer.private
    assert "went wrong" in answer.text


async def test_suggestions_are_empty_when_the_database_fails(room, monkeypatch):
    async def fail(*_):
        raise StoreError("down")

    monkeypatch.setattr(room.services.store.database, "read", fail)
    assert await room.suggestions("Hanna", "consume", "model") == []


async def damage(room, statement):
    async with room.services.store.database.transaction() as connection:
        await connection.exec_driver_sql(statement)
    await room.simulator.restart()


async def test_a_damaged_table_keeps_its_seats_and_does_not_stop_free_rolls(game):
    await damage(game, "UPDATE actions SET state = x'00' WHERE seq = 2")
    assert "Only those who have played" in (await game.slash("Passerby", "table forget")).text
    assert "cannot be undone" in (await game.slash("Hanna", "table forget")).text
    assert not (await game.slash("Passerby", "roll", dice="d6")).private


async def test_a_damaged_roster_is_named_and_can_be_deleted(game):
    await game.slash("Hanna", "roster add", text="Scout: follower")
    await game.slash("Hanna", "roster save", name="Empire")
    await damage(game, "UPDATE keepsakes SET body = '{'")
    await game.refused("Hanna", "roster list", "“Empire” is damaged. Remove it with /roster delete")
    assert "is deleted" in (await game.slash("Hanna", "roster delete", name="Empire")).text


async def test_a_commit_that_cannot_be_confirmed_is_not_called_unsaved(game, monkeypatch):
    async def doubt(*_, **__):
        raise Unconfirmed("connection lost")

    monkeypatch.setattr(game.services.store, "append", doubt)
    await game.refused("Hanna", "turn", "Perhaps not saved.*/table log")


async def test_undo_says_when_it_goes_past_a_damaged_step(game):
    for shards in (1, 2, 3):
        await game.slash("Hanna", "adjust", stat="shards", to=shards)
    await damage(game, "UPDATE actions SET state = x'00' WHERE seq = 4")
    assert re.search(r"2 → \*\*3.*before it was damaged.*💎 \*\*1", (await game.slash("Hanna", "undo")).text, re.S)
    assert "damaged" not in (await game.slash("Hanna", "redo")).text


@pytest.mark.parametrize("way", [[], ["More", "Open the log"]], ids=["first card", "more"])
async def test_a_guest_is_seated_by_a_button_and_its_form(room, way):
    await room.slash("Ada", "table new", game="fantos")
    for label in way:
        await room.tap("Ada", label)
    await room.fill("Ada", await room.tap("Ada", "Seat a guest"), "Gus")
    assert [each.name for each in (await room.table()).players] == ["Ada", "Gus"]
    assert any("**Gus** takes a seat" in card.text for card in room.cards())


@pytest.mark.parametrize("key", GAMES)
async def test_an_idle_counter_has_its_buttons_under_more_and_not_on_the_turns_card(room, key):
    def of_glory(answer):
        return [label for label in answer.labels if "Glory" in label]

    both = ["Raise Hanna's Glory", "Lower Hanna's Glory"]
    await room.slash("Hanna", "table new", game=key)
    assert of_glory(await room.slash("Hanna", "counter", name="Glory", by=7)) == both
    assert of_glory(await room.slash("Hanna", "roster add", text=ROSTERS[key].format("Knight", "Trooper"))) == []
    assert of_glory(await room.tap("Hanna", "^More")) == both
    assert "Glory **8**" in (await room.tap("Hanna", both[0])).text


@pytest.mark.parametrize("key", GAMES)
async def test_the_picture_is_first_on_the_board(room, key):
    await room.slash("Hanna", "table new", game=key)
    await room.slash("Hanna", "roster add", text=ROSTERS[key].format("Knight", "Trooper"))
    [shown] = (await room.slash("Hanna", "table show")).cards
    assert [part["type"] for part in shown.rows[:2]] == [12, 17]


async def test_names_that_begin_alike_have_different_labels_in_a_board_of_two_columns(game, monkeypatch):
    arranged = []
    monkeypatch.setattr(painter, "arrange", lambda *given: arranged.append(arrange(*given)) or arranged[-1])
    names = ("Iron Guard Weldmonger", "Iron Guard Messenger")
    await game.slash("Hanna", "roster add", text="; ".join(f"{name}: champion, health 8" for name in names))
    await game.slash("Nate", "roster add", text="Digger x14: follower")
    await game.slash("Hanna", "table show")
    _, (left, right) = arranged[-1]
    first, second = (cell.label for cell in (*left, *right) if cell.row.label in names)
    assert first.startswith("…Wel") and second.startswith("…Mes")


@pytest.mark.parametrize("end", [" | ", "|", "; ", ";"])
@pytest.mark.parametrize("ends_the_last", [False, True])
async def test_a_roster_on_one_line_gives_the_same_pieces_as_on_separate_lines(room, end, ends_the_last):
    rows = ["name,health", "Ef,3", "Gh,2"]
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.fill("Hanna", await room.slash("Hanna", "roster add"), "\n".join(rows))
    pieces = (await room.table()).pieces
    assert [(each.name, each.health) for each in pieces] == [("Ef", 3), ("Gh", 2)]
    room.move()
    await room.slash("Hanna", "table new", game="rivenstone")
    await room.slash("Hanna", "roster add", text=end.join(rows) + end * ends_the_last)
    assert (await room.table()).pieces == pieces
