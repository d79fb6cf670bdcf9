"""Sheets as people lay them out, and text that has lost its line breaks."""

import pytest

from engine.base.errors import RuleError
from engine.rosters.reader import read_roster
from tests.support.sitting import Sitting

CLEAN = "Shard Smith: veteran, ingenuity 2, health 5\nHound x2: follower, ingenuity 1, health 1"
ROWS = "Shard Smith,1,Veteran,2,5\nHound,2,Follower,1,1"
MARKDOWN = (
    "| **Unit** | *Qty.* | Type | `Ing.` | HP |\n|:-|-:|:-:|--|-|\n"
    "| **Shard Smith** | 1 | Veteran | 2 | **5** |\n| Hound | x2 | _Follower_ | 1 | 1 |"
)
SIDEWAYS = "Name,Shard Smith,Hound\nQty,1,2\nType,Veteran,Follower\nIngenuity,2,1\nHit Points,5,1"


def read(text, game="rivenstone"):
    return read_roster(text, game).lines


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{name},Qty.,Type,Ing.,Hit Points\n{ROWS}"
            for name in ("Model", "UNIT", "Character", "Legacy", "Unit name")
        ),
        f"Unit,My warband,,,\n\nName:,Quantity,Rank,Ingenuity,Health (HP)\n{ROWS}",
        f",Qty,Type,Ingenuity,Health\n{ROWS}",
        MARKDOWN.replace("**Unit**", ""),
        f"# Rank, ingenuity, health\n{CLEAN}",
        f"Name,Qty,Type,Ing,Health\n{ROWS}".replace("Hound", "Hound x2"),
        f"Name,Qty,Type,Ing,Health,Notes\n{ROWS}".replace(",5", ',5,"big,\nslow, loud, rude"'),
        MARKDOWN.replace("HP |", "HP | Notes |").replace("** |\n", '** | " |\n').replace("1 | 1 |", '1 | 1 | " |'),
        MARKDOWN,
        f"# Warband\n\n{MARKDOWN}\n",
        SIDEWAYS,
        SIDEWAYS.replace("Name", ""),
        "Warband;;;\n;;;\n;" + SIDEWAYS.replace("Name", "Stat").replace(",", ";").replace("\n", "\n;"),
        "|" + SIDEWAYS.replace(",", "|").replace("\n", "|\n|").replace("\n", "\n|-|-|-|\n", 1) + "|",
        CLEAN.replace("\n", " "),
        "• " + CLEAN.replace("\n", " • ").replace(": ", " – "),
        "Shard Smith: ingenuity: 2, health: 5, Veteran 2x Hound: ingenuity 1 health 1 follower",
        MARKDOWN.replace("\n", " "),
        f"Name,Qty,Type,Ing,Health\n{ROWS}".replace("\n", " "),
        f"Name,Qty,Type,Ing,Health\n{ROWS}".replace("\n", " ").replace(",", "\t"),
    ],
)
def test_a_layout_reads_as_clean_lines(text):
    assert read(text) == read(CLEAN)


def test_a_type_of_hero_or_enemy_in_riven():
    for heading, hero, enemy in (
        ("Type", "Hero", "Enemy"),
        ("Side", "Heroes", "Enemies"),
        ("Hero", "yes", "no"),
        ("Hero", "x", ""),
    ):
        sheet = f"{heading},Mettle\nKara,{hero},3+\nImp,{enemy},4+"
        game = Sitting("riven").roster(f"Name,{sheet}")
        assert (game["Kara"].enemy, game["Imp"].enemy, "left" in game.remarks) == (False, True, False)


@pytest.mark.parametrize(
    ("game", "sheet", "left_out"),
    [
        ("riven", "Name,Owner,Type,Powers,Mettle\nKara,Ann,Soldier,Fireball,3+", ("type", "powers")),
        ("fantos", "Legacy,Type,Harvest,War\nCook,Human,2,1", ("type",)),
        ("riftwalker", "Name,Unit,Might,Speed,Mind,Social\nAbbot,First,1,2,3,4", ("unit",)),
    ],
)
def test_a_column_that_the_game_has_no_use_for_is_left_out(game, sheet, left_out):
    assert read_roster(sheet, game).skipped == left_out


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Name,Smith,Hound\nHealth,5,lots", "Column 3: health is a whole number"),
        ("Unit,Typ\nSmith,5", "Line 1: .*Did you mean type"),
        ("Unit,Type\nSmith,Vetran", "Line 2: .*Did you mean veteran"),
        ("Name,Type,Hit Points,Notes\n", "has no pieces"),
        ("Name,\n,", "has no pieces"),
        ("Name|\n|", "has no pieces"),
        ('",Name,Smith\nx,HP,y"', "has no pieces"),
        ("My crew\nName,Type,Health\n", "has no pieces"),
        ("Type,Health\nVeteran,5", "Line 1: .*no column of names"),
        ("Warband\nWho,Health\nSmith,5", "Line 2: .*no column of names"),
        (",Health,Ingenuity\n0,5,2", "no column of names"),
        ('Name,HP,Notes\nSmith,5,"big\nHound,1,small', "quote mark opens before “Hound,1,small”"),
        ('Name,HP,Notes\nSmith,5,"\nHound,1,"\nImp,1,x', "quote mark opens before “Hound,1,”"),
        ('Name,HP\nSmith,5\n"Hound,1', "Line 3: a quote mark opens before “Hound,1”, and is never closed"),
        ('Name,HP\n"Smith,5\n"Hound",1', "Line 2: a quote mark opens before “Smith,5”"),
        ('{\n "shardkeeper": "save",\n "format": 1}', "saved game.*/table import"),
        ("Smith\nStat,Current,Max\nHealth,4,6", "Line 2: “Current” is where a piece's name should be"),
        ("Name,HP\nSmith,5\nTotal:,5", "row of totals"),
        ("Name,HP\nSmith,5\nTotal,0", "row of totals"),
        ("Side,HP\nHero,5", "Line 1: .*no column of names"),
        ("Name,HP\nSmith,5\nTotal points,5", "row of totals"),
        (f"{MARKDOWN}\nThat is 20 points.", "“That is 20 points.” is not a piece"),
        ("Smith,2,5\nHound,1,1", "row of headings"),
        ("Smith: health 5 (ranged) Hound: health 1", "cannot tell where the stats end"),
        ("Smith: health 5 Hound: helth 1", "Did you mean health"),
        ("Name,HP,Health\nSmith,5,5", "two “health” columns"),
        ("Smith: health 5 Veteran Hound: health 1", "“Veteran Hound”.*form"),
        ("Smith: veteran, helth 5 Hound: follower", "helth 5 Hound.*form"),
        ("Smith: health 5 folower Hound: health 1", "folower Hound.*form"),
        ("Smith: helth 5 Hound: follower", "Did you mean health"),
        ("# Warband Smith: veteran", "comment.*form"),
        ("Name Type Health Smith Veteran 5", "table all on one line.*form"),
        ("Name,Health,Notes Smith,5,very brave Hound,1,fast", "table all on one line"),
        ("Name,Type,Health Smith,Veteran, 3 Hounds,Follower,1", "table all on one line"),
    ],
)
def test_what_is_uncertain_names_the_cause(text, problem):
    with pytest.raises(RuleError, match=problem):
        read(text)


@pytest.mark.parametrize("name", ["Knight: Champion of Light", "Kara: The Bold", "Model, the Great", "Unit 7", "Hero"])
def test_a_name_that_only_looks_like_two_pieces_or_a_header(name):
    assert [each.name for each in read(f"{name}: veteran, health 5")] == [name]


def test_the_reply_says_how_a_count_was_read_and_how_to_keep_it_in_the_name():
    game = Sitting("riven").roster("Imp x2: mettle 4+; Droid X9: mettle 4+")
    assert "“Droid X9” as 9 copies of Droid" in game.remarks and "“Droid X9 x1”" in game.remarks
    assert [each.name for each in Sitting("riven").roster("Droid X9 x1: mettle 4+").table.pieces] == ["Droid X9"]


def test_beside_a_count_column_a_capital_x_is_part_of_the_name():
    assert [(each.name, each.count) for each in read("Name,Qty,HP\nDroid X9,2,8")] == [("Droid X9", 2)]


def test_a_sheet_with_a_bad_cell_does_not_start_another_game():
    with pytest.raises(RuleError, match="social is a whole number"):
        read_roster("Name,Might,Speed,Mind,Social\nAbbot,2,3,4,x", None)


def test_a_side_among_notes_is_read_or_its_column_is_named_as_left_out():
    sheet = "Name,Mettle,Might,Agility,Wit,Notes\nBo,2,3,3,3,{}\nRaider,2,2,2,1,enemy"
    assert read(sheet.format(""), "riven")[1].values["enemy"]
    assert "“notes”, so I left that out" in Sitting("riven").do(read_roster(sheet.format("brave"), "riven")).remarks
