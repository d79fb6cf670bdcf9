"""Each of the thirteen sample moves, then the clauses that no sample uses."""

import pytest

from engine.core.actions import NextRound
from engine.riftwalker.actions import AddFoes, Attack, BreakFree, Check, ClearCondition, DamageFoe, FoeTurn, Redirect
from engine.riftwalker.fight.checks import dice_for
from engine.riftwalker.notation.library import SAMPLES, define
from tests.support.sitting import Sitting

BEAST, WARLOCK = "Elder Beast", "Elite Cultist Warlock"


@pytest.fixture
def fight():
    fight = Sitting("riftwalker", "Gwen", "Pat")
    fight.roster(
        "Priest: might 6, speed 5, mind 8, social 7, armour 1; Ally x3: might 9, speed 9, mind 9, social 9", "Pat"
    )
    fight.do(AddFoes(name=BEAST)).do(AddFoes(name="Cultist", count=2, stats="E 4 W 3"))
    return fight.do(AddFoes(name=WARLOCK, stats="E 7 W 7")).do(AddFoes(name="Well", stats="HP 5"))


def fail(fight, walker="Priest"):
    return fight.do(Check(walker=walker, rolled="fail"), "Pat")[walker]


def asked(fight):
    return [volley.deeds[defence.deed].pool for volley, defence in fight.table.open_defences()]


def test_there_are_thirteen():
    assert sum(len(foe.moves) for foe in SAMPLES) == 13


def test_ceremonial_dagger_checks_might_unless_the_gm_picks_speed(fight):
    assert fail(fight.do(FoeTurn(foe="Cultist 1", targets="Priest", rolled="3 4"))).might == 3
    assert fail(fight.do(FoeTurn(foe="Cultist 2", move=1, targets="Priest", pool="speed", rolled="2"))).speed == 4


def test_protect_the_lord_takes_one_hit_with_no_spill(fight):
    fight.do(FoeTurn(foe="Cultist 1", move=4)).do(DamageFoe(foe=BEAST, stat="endurance", amount=9))
    assert (fight["Cultist 1"].fate, fight[BEAST].endurance) == ("killed", 18)
    fight.do(FoeTurn(foe="Cultist 2", move=5))
    for _ in range(2):
        fight.do(DamageFoe(foe=BEAST, stat="will", amount=1))
    assert (fight["Cultist 2"].will, fight[BEAST].will) == (2, 17)


def test_end_thyself_heals_the_beast_and_the_surplus_becomes_threat(fight):
    fight.do(DamageFoe(foe=BEAST, stat="endurance", amount=5)).do(DamageFoe(foe=BEAST, stat="will", amount=2))
    beast = fight.do(FoeTurn(foe="Cultist 1", move=6))[BEAST]
    assert (beast.endurance, beast.will, beast.threat, fight["Cultist 1"].defeated) == (17, 18, 5, True)
    assert fight.do(FoeTurn(foe="Cultist 2", move=6))[BEAST].threat == 6


def test_blast_of_the_unholy_rolls_damage_once_for_two_targets(fight):
    fight.do(FoeTurn(foe=WARLOCK, rolled="2 5"))
    assert len({defence.walker for _, defence in fight.table.open_defences()}) == 2
    fight.do(Redirect(targets="Ally 1, Ally 2", pool="speed"))
    assert (fail(fight, "Ally 1").speed, fail(fight, "Ally 2").speed, asked(fight)) == (4, 4, [])


def test_beasts_gift_shields_the_toughest_foe_and_keeps_the_higher_barrier(fight):
    fight.do(FoeTurn(foe=WARLOCK, rolled="4 5")).do(NextRound()).do(FoeTurn(foe=WARLOCK, rolled="5 2"))
    assert fight[BEAST].barrier == 5
    beast = fight.do(DamageFoe(foe=BEAST, stat="threat", amount=1)).do(DamageFoe(foe=BEAST, stat="will", amount=8))[
        BEAST
    ]
    assert (beast.threat, beast.barrier, beast.will) == (3, 0, 15)


def test_summon_cultist_acts_from_the_next_round(fight):
    summoned = fight.do(FoeTurn(foe=WARLOCK, rolled="6 2 5"))["Cultist 3"]
    assert (summoned.endurance, summoned.will, summoned.actions) == (2, 5, 0)
    assert fight.do(NextRound())["Cultist 3"].actions == 1


def test_visions_of_madness(fight):
    assert asked(fight.do(FoeTurn(foe=BEAST, rolled="1 6"))) == ["mind"] * 3


def test_rattled_to_the_core(fight):
    assert asked(fight.do(FoeTurn(foe=BEAST, rolled="2 3 4"))) == ["social"] * 4
    assert (fail(fight).social, fail(fight, "Ally 1").social) == (1, 2)


def test_smashing_sweep_hits_those_that_the_gm_names(fight):
    fight.do(FoeTurn(foe=BEAST, move=3, targets="Priest, Ally 3", rolled="6"))
    assert (asked(fight), fail(fight).might) == (["might"] * 2, 1)
    assert fight.table.volleys[0].deeds[0].move.push == 2


def test_unnatural_visage_weakens_the_rolled_pool_until_cleared(fight):
    priest = fail(fight.do(FoeTurn(foe=BEAST, targets="Priest", rolled="4 3")))
    assert (dice_for(priest, "mind", 0), dice_for(priest, "social", 0), priest.mind) == (6, 7, 8)
    assert fight.do(NextRound())["Priest"].afflictions
    assert not fight.do(ClearCondition(target="Priest", name="shaken"), "Pat")["Priest"].afflictions


@pytest.mark.parametrize(
    "escape", [Check(walker="Priest", pool="might"), BreakFree(), BreakFree(walker="Priest", ally="Ally 1")], ids=str
)
def test_speed_of_the_spider_holds_until_a_might_check_is_passed(fight, escape):
    assert dice_for(fail(fight.do(FoeTurn(foe=BEAST, move=5, targets="Priest"))), "speed", 0) == 3
    assert fight.do(escape.but(rolled="fail"), "Pat")["Priest"].afflictions
    assert not fight.do(escape.but(rolled="pass"), "Pat")["Priest"].afflictions


def test_takeover_lasts_until_the_walkers_next_action(fight):
    assert fail(fight.do(FoeTurn(foe=BEAST, move=6, targets="Priest"))).afflictions[0].condition.name == "Controlled"
    assert fail(fight.do(FoeTurn(foe=BEAST, move=1, targets="Priest"))).afflictions, "a defence is not an action"
    assert not fight.do(Attack(foe=BEAST, walker="Priest", pool="might"), "Pat")["Priest"].afflictions


def test_souls_of_the_damned(fight):
    assert asked(fight.do(FoeTurn(foe="Well", rolled="4 6 6"))) == ["mind"] * 4
    assert fail(fight).mind == 0


def test_with_nobody_to_serve_a_roll_is_rolled_again_and_a_pick_is_refused():
    fight = Sitting("riftwalker").do(AddFoes(name="Cultist", count=2)).do(AddFoes(name="Well"))
    fight.refuses(FoeTurn(foe="Cultist 1", move=4), "nobody to serve")
    fight.refuses(FoeTurn(foe="Cultist 1", move=4, targets="Well"), "hazard")
    deed = fight.do(FoeTurn(foe="Cultist 1", rolled="5 6 1 3")).table.volleys[0].deeds[0]
    assert (deed.faces, deed.damage.total) == ((5, 6, 1), 3)


def test_a_foe_that_can_only_guard_does_not_roll_for_ever():
    fight = Sitting("riftwalker").do(AddFoes(types=define("Wall\nE 3 W 3\n1-6 Block: guard", [])))
    assert fight.do(FoeTurn()).table.volleys[0].deeds[0].move is None


def test_heal_and_threat_act_on_the_foe_itself_unless_another_is_named(fight):
    fight.do(AddFoes(types=define("Troll\nE 9 W 9 A 3\n1-3 Mend: heal 3\n4-6 Roar: threat +2", [])))
    fight.do(DamageFoe(foe="Troll", stat="endurance", amount=5)).do(FoeTurn(foe="Troll", move=1))
    fight.do(FoeTurn(foe="Troll", move=4)).do(FoeTurn(foe="Troll", move=4, targets="Cultist 1"))
    assert (fight["Troll"].endurance, fight["Troll"].will, fight["Troll"].threat, fight["Cultist 1"].threat) == (
        7,
        9,
        2,
        2,
    )
