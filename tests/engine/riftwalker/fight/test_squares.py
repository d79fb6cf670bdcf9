"""Where pieces start, how they move, and how layouts are read. The layouts here are ours."""

import pytest

from engine import RuleError
from engine.base.errors import Lapsed
from engine.core.actions import NextRound, RemovePiece
from engine.core.grid import Grid, Marker, as_the_crow_flies, away_from
from engine.core.tools import ClearMap, MovePiece, NewMap, PlaceMarker
from engine.riftwalker import events
from engine.riftwalker.actions import (
    AddFoes,
    Afflict,
    Attack,
    Check,
    CloseIn,
    FoeTurn,
    LoadEncounter,
    RemoveFoe,
    Retreat,
)
from engine.riftwalker.notation.library import SAMPLES, define, with_summons
from engine.shared.layouts import LAYOUTS, read_grid
from tests.support.probing import adjust, answers, fields, ids, is_invalid, labels, offered, told, typed
from tests.support.sitting import Sitting

OGRE = define(
    "Ogre\nE 9 W 9 A 6\n1 Sweep: check speed; targets near\n2 Shove: check might; push 2\n3 Shield: guard\n"
    "4-6 Call: summon Cultist",
    SAMPLES,
)
OGRE = with_summons(OGRE, SAMPLES)
POOLS = "might 6, speed 5, mind 8, social 7"
SWEEP = FoeTurn(move=1)


def on(layout):
    fight = Sitting("riftwalker", "Gwen", "Pat").do(AddFoes(types=OGRE)).roster(f"Ash: {POOLS}", "Pat")
    return fight.do(NewMap(text=layout))


def at(fight, *names):
    return " ".join(fight.table.square_of(fight[name]) for name in names)


def moved(fight, **where):
    return fields(fight.do(MovePiece(**where), "Pat").events[0], "end steps beside")


def test_with_no_starts_foes_line_the_top_and_walkers_the_bottom_from_the_middle():
    fight = on("#####|.....|.....|.....").do(AddFoes(name="Ogre")).roster(f"Oak x2: {POOLS}")
    assert at(fight, "Ogre", "Ogre 2", "Ash", "Oak 1", "Oak 2") == "C2 B2 C4 B4 D4"
    assert at(fight.do(NewMap(size="4x2")), "Ogre", "Ogre 2", "Ash", "Oak 1", "Oak 2") == "B1 C1 B2 C2 A2"
    assert fight.events == (events.MapSet(width=4, height=2),)
    assert fight.table.readings(fight["Ogre"]) == {"square": "B1"}
    fight.do(NewMap(size="5x1")).refuses(NewMap(size="4x1"), "5 pieces")


def test_a_fallen_foe_is_in_nobodys_way_and_gets_up_where_there_is_room():
    fight = adjust(on("ff.|w..").do(AddFoes(name="Ogre")), "Ogre", defeated=1)
    assert fight.table.square_of(fight["Ogre"]) is None
    fight.refuses(MovePiece(who="Ogre", to="C1"), "not on the map")
    assert at(adjust(fight.do(MovePiece(who="Ogre 2", to="C2")), "Ogre", defeated=0), "Ogre") == "A1"
    adjust(fight, "Ogre 2", defeated=1).do(MovePiece(to="C2"), "Pat")
    assert at(adjust(fight, "Ogre 2", defeated=0), "Ash", "Ogre 2") == "C2 B1"
    assert len(fight.do(RemovePiece(piece="Ash")).table.map.places) == 2


def test_opening_a_door_leaves_everyone_in_place_and_another_map_does_not():
    fight = on("f#.|w#.")
    assert "Walls cut" in fight.remarks
    assert (moved(fight, to="C1"), "no way" in fight.remarks, fight.table.map.trail) == (
        ("C1", 2, None),
        True,
        ("A2", "C1"),
    )
    fight.do(PlaceMarker(name="Altar", square="C2")).do(NewMap(text="f..|w#."))
    assert (at(fight, "Ash"), len(fight.table.map.grid.markers), told(fight)) == ("C1", 1, ["MapSet", "Remark"])
    assert at(fight.do(NewMap(text="f.#|w#.")), "Ash") == "B1"
    assert at(fight.do(NewMap(text="f.#|w#.")), "Ash") == "A2"


def test_what_is_offered_with_and_without_a_map():
    fight, choose = Sitting("riftwalker").do(LoadEncounter()), NewMap(choose=True)
    assert offered(fight, NewMap) == [NewMap(text="ritual"), choose]
    assert answers(fight, choose) == [
        NewMap(size="8x8"),
        NewMap(size="12x12"),
        *(NewMap(text=n) for n in LAYOUTS),
        NewMap(),
    ]
    assert typed(fight, choose) == ["text"]
    for action in (ClearMap(), PlaceMarker(), MovePiece()):
        assert (offered(fight, type(action)), answers(fight, action, "no map")) == ([], [choose])
    start = fight.table
    assert offered(fight.do(Retreat()), NewMap) == [choose]
    fight.table = start
    assert at(fight.do(NewMap(text="cave")), "Well of Lost Souls") != "A8"
    assert at(fight.do(NewMap(text="ritual")), "Elder Beast", "Cultist 2", "Well of Lost Souls") == "D3 D5 A8"
    assert [len(offered(fight, sort)) for sort in (NewMap, ClearMap, PlaceMarker, MovePiece)] == [1, 1, 1, 7]
    assert (told(fight.do(ClearMap())), fight.table.map) == (["MapCleared"], None)
    assert offered(fight.do(RemoveFoe(foe="Elder Beast")), NewMap) == [choose]


def test_markers_are_placed_moved_and_taken_away_up_to_twelve():
    fight = on("f..|w..")
    assert (typed(fight, PlaceMarker()), typed(fight, PlaceMarker(name="A"))) == (["name"], ["square"])
    for name in "ABCDEFGHIJKL":
        fight.do(PlaceMarker(name=name, square="B1"))
    fight.refuses(PlaceMarker(name="M", square="B1"), "12 markers")
    assert fight.do(PlaceMarker(name="A", square="c 2")).events == (events.Marked(name="A", square="C2"),)
    assert fight.do(answers(fight, PlaceMarker())[1]).events == (events.Marked(name="B", square=None),)
    assert "".join(each.name for each in fight.table.map.grid.markers) == "CDEFGHIJKLA"


def test_players_move_their_own_walkers_and_the_gm_anything():
    fight = on("f.#|w..")
    assert {each.who for each in answers(fight, MovePiece())} == {*ids(fight, "Ash", "Ogre")}
    for action, reason, by in (
        (MovePiece(who="Ogre"), "Only the GM", "Pat"),
        (MovePiece(who="Ash"), "Only Pat", "Quin"),
        (MovePiece(), "no piece here", "Quin"),
        (MovePiece(to="C1"), "is a wall", "Pat"),
        (MovePiece(to="A2"), "A2 already\\.", "Pat"),
        (MovePiece(to="A1"), "one piece", "Pat"),
        (MovePiece(to="D1"), "A1 to C2", "Pat"),
        (MovePiece(to="A3"), "A1 to C2", "Pat"),
        (MovePiece(to="A0"), "A1 to C2", "Pat"),
        (MovePiece(to="there"), "A1 to C2", "Pat"),
        (MovePiece(direction="left"), "in the way", "Pat"),
        (MovePiece(toward="Ogre"), "next to Ogre", "Pat"),
    ):
        fight.refuses(action, reason, by)
    assert (moved(fight, direction="up-right"), moved(fight, to="2c"), told(fight)) == (
        ("B1", 1, None),
        ("C2", 1, None),
        ["Moved"],
    )
    fight.refuses(MovePiece(away=True), "nowhere", "Pat")


def test_the_ways_to_move_are_closing_in_the_nearest_first_backing_away_and_each_free_step():
    fight = on("f....|.....|.#w.f|..f..").do(AddFoes(name="Ogre", count=2))
    fight.do(MovePiece(who="Ogre", to="E1"))
    for name, square in (("Near", "D3"), ("Far", "A3")):
        fight.do(PlaceMarker(name=name, square=square))
    move, steps = MovePiece(who=fight["Ash"].id), ("up", "right", "up-left", "up-right", "down-left", "down-right")
    closing = [move.but(toward=each) for each in (*ids(fight, "Ogre", "Ogre 2"), "Far")]
    assert answers(fight, MovePiece(), by="Pat") == [
        *closing,
        move.but(away=True),
        *(move.but(direction=s) for s in steps),
        move,
    ]
    assert typed(fight, MovePiece(), "Pat") == ["to"]
    assert labels(fight, MovePiece(who="Ogre"))[0] == "Close in on Ash"
    assert moved(fight, toward="Far") == ("B2", 1, "Far")
    assert labels(on("f.w"), MovePiece(), by="Pat") == ["Close in on Ogre", "Go left", "Type a square…"]


def test_a_way_goes_around_walls_and_backing_away_goes_three_steps():
    fight = on("f#w|.#.|...")
    fight.refuses(Attack(foe="Ogre"), "4 squares", "Pat")
    assert "4 squares" in fight.do(Attack(foe="Ogre", pool="might", rolled="fail"), "Pat").remarks
    assert told(fight.do(Attack(foe="Ogre", pool="speed", rolled="fail"), "Pat")) == ["Attacked"]
    assert (moved(fight, toward="Ogre"), fight.table.map.trail) == (("A2", 3, "Ogre"), ("C1", "C2", "B3", "A2"))
    assert told(fight.do(Attack(foe="Ogre", pool="might", rolled="fail"), "Pat")) == ["Attacked"]
    assert fight.do(AddFoes(name="Ogre")).table.map.trail == ("C1", "C2", "B3", "A2")
    assert "2 squares" in on("f.w").do(Attack(foe="Ogre", pool="might"), "Pat").remarks
    assert moved(on("fw......"), away=True) == ("E1", 3, None)
    assert moved(on(".....|fw...|....."), away=True) == ("E2", 3, None)
    walled = on("f#...w")
    assert moved(walled, toward="Ogre") == ("C1", 3, None)
    walled.refuses(MovePiece(toward="Ogre"), "no nearer", "Pat")
    on("f#|#w").refuses(Attack(foe="Ogre"), "1 square", "Pat")
    on("f#|#w").refuses(MovePiece(direction="up-left"), "in the way", "Pat")


@pytest.mark.parametrize(("condition", "remarks"), [("Stuck", 1), ("Held until might check", 1), ("Weak -1", 0)])
def test_a_walker_who_is_held_or_out_moves_with_a_remark(condition, remarks):
    fight = on("fw..").roster(f"Oak: {POOLS}").do(Afflict(target="Ash", name=condition))
    assert told(fight.do(MovePiece(to="D1"), "Pat")).count("Remark") == remarks
    assert (
        "is out" in adjust(fight, "Oak", might=0, speed=0, mind=0, social=0).do(MovePiece(who="Oak", to="B1")).remarks
    )
    assert not fight.do(SWEEP).table.open_defences()


@pytest.mark.parametrize(
    ("layout", "rolled", "pushed"),
    [
        ("fw...", "fail", (2, "D1")),
        ("fw.#.", "fail", (1, "C1")),
        ("fw", "fail", (0, "B1")),
        ("fw..", "pass", (None, None)),
    ],
)
def test_a_push_goes_straight_away_until_something_is_in_the_way(layout, rolled, pushed):
    fight = on(layout).do(FoeTurn(move=2)).do(Check(rolled=rolled), "Pat")
    assert fields(fight.events[0].outcome, "pushed square") == pushed
    assert (at(fight, "Ash"), bool(fight.table.map.trail)) == (pushed[1] or "B1", bool(pushed[0]))


def test_a_guard_runs_to_its_ward_and_a_summoned_foe_appears_beside_its_summoner():
    def square(move):
        return fight.do(FoeTurn(foe="Ogre", move=move)).events[0].deeds[0].effects[0].square

    fight = on("f.w.f.").do(AddFoes(name="Elder Beast"))
    assert (square(3), square(3), square(4), at(fight, "Ogre", "Cultist")) == ("D1", None, "B1", "D1 B1")
    fight.do(FoeTurn(move=2)).do(Check(rolled="fail"), "Pat")
    assert at(fight, "Ash") == "C1"
    fight.do(FoeTurn(move=2)).do(RemoveFoe(foe="Ogre")).do(Check(rolled="fail"), "Pat")
    assert fight.events[0].outcome.pushed is None


def test_a_foe_that_found_nobody_near_may_close_in_this_round():
    fight = on("w...f..w").roster(f"Oak: {POOLS}")
    assert offered(fight.do(FoeTurn(move=2, targets="Ash")), CloseIn) == []
    [close] = offered(fight.do(SWEEP), CloseIn)
    idle = fight.table
    assert fields(fight.do(close).events[0], "end beside") == ("G1", "Oak")
    assert (fight.events[1].walkers, isinstance(fight.refuses(close, "No foe"), Lapsed)) == (("Oak",), True)
    fight.table = idle
    assert told(fight.do(MovePiece(to="D1"), "Pat").do(close)) == ["Redirected"]
    fight.table = idle
    assert offered(fight.do(NextRound()), CloseIn) == []
    walled = on("f..#w").do(SWEEP)
    assert fields(walled.do(*offered(walled, CloseIn)).events[0], "end beside") == ("C1", None)
    walled.refuses(*offered(walled, CloseIn), "no way")
    assert offered(walled.do(RemovePiece(piece="Ash")), CloseIn) == []


def test_straight_away_is_the_nearest_of_the_eight_steps():
    away = {(3, 0): (1, 0), (-3, 1): (-1, 0), (2, 1): (1, 1), (1, -2): (1, -1), (12, 5): (1, 0), (7, 3): (1, 1)}
    assert {by: away_from((20, 30), (20 + by[0], 30 + by[1])) for by in away} == away
    assert as_the_crow_flies((1, 2), (4, 6)) == 25


def test_a_path_keeps_straight_and_free_squares_come_nearest_first():
    assert read_grid("4x3", None).path((0, 1), (3, 1)) == [(0, 1), (1, 1), (2, 1), (3, 1)]
    grid = Grid(rows=("..#...",))
    assert list(grid.free_near([(5, 0)], [(4, 0), (0, 0)])) == [(5, 0), (3, 0), (1, 0)]
    is_invalid(grid, "differ", rows=("..", ".", ".."))
    here = Marker(name="Altar", square="A1")
    is_invalid(grid, "off the map", markers=(here, Marker(name="Tomb", square="A2")))
    is_invalid(grid, "share a name", markers=(here, here))


@pytest.mark.parametrize(
    ("size", "text", "rows"),
    [
        (None, None, ("." * 8,) * 8),
        ("2", None, ("..", "..")),
        ("26x1", None, ("." * 26,)),
        ("Cave", None, LAYOUTS["cave"].rows),
        ("3x2", "`… #.F`", ("...", "#.f")),
        (None, "# #|w .|", ("##", "w.")),
        (None, ".", (".",)),
        (None, ".|" * 26, (".",) * 26),
        (None, "." * 26, ("." * 26,)),
    ],
)
def test_a_size_or_a_layout_is_read(size, text, rows):
    assert read_grid(size, text).rows == rows


@pytest.mark.parametrize(
    ("size", "text", "reason"),
    [
        ("big", None, "not a size"),
        ("3x0", None, "1 to 26"),
        ("27x3", None, "1 to 26"),
        ("cave", "..", "not a size"),
        ("3x1", "..", "is 2x1"),
        (None, "." * 2_705, "too large"),
        (None, "." * 2_704, "Row 1 has 2,?704"),
        (None, "castle", "no layout called"),
        (None, ". #", "cannot tell"),
        (None, "||", "cannot tell"),
        (None, ".|" * 27, "27 rows"),
        (None, "..|.?", "Row 2 has"),
        (None, ".. .", "Row 2 has 1 square"),
        (None, "##|##", "all wall"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_size_or_a_layout_that_makes_no_map_is_refused(size, text, reason):
    with pytest.raises(RuleError, match=reason):
        read_grid(size, text)
