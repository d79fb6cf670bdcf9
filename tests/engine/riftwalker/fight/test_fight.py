import pytest

from engine.core.actions import Adjust, End, Leave, NewTable, NextRound, Set
from engine.riftwalker import actions, events
from engine.riftwalker.actions import AddFoes, Afflict, Attack, Check, DamageFoe, FoeTurn, Heal, Negate, RemoveFoe
from engine.riftwalker.fight.flow import suggestion
from engine.riftwalker.fight.foes import encounter_of
from engine.riftwalker.notation.library import define
from tests.support.sitting import Sitting

BEAST = "Elder Beast"


@pytest.fixture
def fight():
    fight = Sitting("riftwalker", "Gwen", "Pat", "Quin").do(AddFoes(name=BEAST))
    return fight.roster("Priest: might 6, speed 2, mind 8, social 7, armour 1, might damage 2", "Pat")


@pytest.mark.parametrize(("pool", "dice"), [("mind", 4), ("speed", 1)])
def test_threat_takes_dice_but_leaves_at_least_one(fight, pool, dice):
    assert len(fight.do(Check(pool=pool, against=BEAST), "Pat").rolls[0].faces) == dice


def test_an_empty_pool_fails_and_more_damage_is_a_critical_wound(fight):
    fight.do(Adjust(stat="mind", target="Priest", to=0), "Pat").do(FoeTurn(move=1, rolled="4"))
    fight.refuses(Check(rolled="pass"), "is 0", "Pat")
    outcome = fight.do(Check(), "Pat").event(events.Defended).outcome
    assert (outcome.critical, outcome.pool_left, fight.rolls) == (True, 0, ())


def test_a_pass_avoids_the_move_and_the_success_setting_counts(fight):
    fight.do(Set(setting="success", value="5")).do(FoeTurn(move=1, rolled="6")).do(Check(rolled="1 1 1 5"), "Pat")
    assert fight["Priest"].mind == 8


@pytest.mark.parametrize(
    ("pool", "rolled", "hinder", "left"),
    [
        ("might", "6 1", False, (15, 18, 4)),
        ("speed", "6", False, (17, 18, 4)),
        ("mind", "6 6 1 1", False, (18, 16, 4)),
        ("social", "3 successes", False, (18, 15, 4)),
        ("might", "6 6", True, (18, 18, 0)),
        ("might", "5 5", False, (18, 18, 4)),
    ],
)
def test_an_attack_deals_its_successes_plus_the_modifier(fight, pool, rolled, hinder, left):
    beast = fight.do(Attack(foe=BEAST, pool=pool, rolled=rolled, hinder=hinder), "Pat")[BEAST]
    assert (beast.endurance, beast.will, beast.threat, beast.defeated) == (*left, False)


@pytest.mark.parametrize(("stat", "fate"), [("endurance", "killed"), ("will", "broken")])
def test_either_track_at_zero_ends_a_foe_and_the_last_one_ends_the_fight(fight, stat, fate):
    assert fight.do(DamageFoe(foe=BEAST, stat=stat, amount=30))[BEAST].fate == fate
    assert events.FightWon() in fight.events
    assert not fight.do(Adjust(stat=stat, target=BEAST, to=3))[BEAST].defeated


def test_defences_are_answered_oldest_first_and_block_nothing(fight):
    fight.do(FoeTurn(move=1, rolled="3")).do(FoeTurn(move=3, rolled="6")).do(NextRound())
    priest = fight.do(Check(rolled="fail"), "Pat")["Priest"]
    assert (priest.mind, priest.might, len(fight.table.open_defences())) == (6, 6, 1)
    assert not fight.do(actions.RollRest()).table.open_defences()


def test_negate_spends_an_action_of_a_foe_that_has_several(fight):
    fight.do(Afflict(target=BEAST, name="Blinded"), "Pat").do(Negate(foe=BEAST))
    assert (fight[BEAST].conditions, fight[BEAST].actions) == ((), 2)
    fight.do(FoeTurn()).do(FoeTurn()).refuses(Negate(foe=BEAST), "no action left")
    fight.do(AddFoes(name="Cultist")).refuses(Negate(foe="Cultist"), "several actions")


def test_names_are_numbered_and_never_reused(fight):
    fight.do(AddFoes(name="Cultist")).do(AddFoes(name="Cultist", count=2)).do(RemoveFoe(foe="Cultist 3")).do(
        AddFoes(name="Cultist")
    )
    assert [foe.name for foe in fight.table.foes] == [BEAST, "Cultist", "Cultist 2", "Cultist 4"]
    assert len(fight.do(FoeTurn(foe="Cultist", move=1)).event(events.FoesActed).deeds) == 3, "the type wins"


def test_groups_go_in_the_order_added_and_the_sides_alternate():
    fight = Sitting("riftwalker", "Gwen").do(actions.LoadEncounter()).do(actions.TakeWalker(name="Mage"))
    assert [foe.type[:4] for foe in fight.table.foes] == ["Cult"] * 3 + ["Elit"] * 2 + ["Elde", "Well"]
    assert suggestion(fight.do(FoeTurn(move=1)).table) == "Mage"
    assert suggestion(fight.do(Attack(foe=BEAST, pool="mind")).table) == "Elite Cultist Warlock"
    assert [fight.do(FoeTurn(move=1)).event(events.FoesActed).deeds[0].name[:4] for _ in range(5)] == [
        "Elit",
        *["Elde"] * 3,
        "Well",
    ]
    fight.refuses(FoeTurn(), "/round")


def test_a_fight_holds_25_living_foes(fight):
    fight.do(AddFoes(name="Elite", count=24)).refuses(AddFoes(name="Cultist"), "25 living")
    assert "full" in fight.do(FoeTurn(foe="Elite Cultist Warlock 1", move=6)).remarks


def test_clocks_tick_with_the_round_and_stop_at_zero(fight):
    fight.do(actions.SetClock(name="Cave-in", rolled="2"))
    assert [fight.do(NextRound())["Cave-in"].rounds for _ in range(3)] == [1, 0, 0]


def test_healing_stops_at_the_full_pool(fight):
    fight.do(Adjust(stat="mind", by=-3), "Pat")
    assert fight.do(Heal(amount=9), "Pat")["Priest"].mind == 8


def test_an_edited_stat_block_does_not_reach_a_fight_in_progress(fight):
    fight.do(AddFoes(types=define("Elder Beast\nE 1 W 1\n1-6 Nap:", [])))
    assert (fight["Elder Beast 2"].endurance, "keeps the stat block" in fight.remarks) == (18, True)


@pytest.mark.parametrize(
    "action",
    [
        FoeTurn(),
        AddFoes(name="Cultist"),
        NextRound(),
        End(),
        NewTable(game="riven"),
        Set(setting="foe-stats", value="open"),
        actions.SetClock(name="x"),
        Adjust(stat="will", target=BEAST, to=1),
        Adjust(stat="round", to=3),
        Leave(player="Gwen"),
        Adjust(stat="mind", target="Priest", to=1),
        Attack(foe=BEAST, walker="Priest", pool="mind"),
    ],
    ids=lambda action: action.kind,
)
def test_a_player_runs_neither_the_table_nor_anothers_walker(fight, action):
    fight.refuses(action, "GM", "Quin")
    assert fight.do(action, "Manager").events


def test_the_gm_hands_over_and_the_chair_is_never_empty(fight):
    fight.do(actions.HandOver(player="Quin")).refuses(FoeTurn(), "Quin")
    assert fight.do(Leave(), "Quin").event(events.GmChanged).player == "Gwen"


def test_a_mistyped_correction_does_not_move_a_maximum(fight):
    for target, stat, right in (("Priest", "might", 6), (BEAST, "will", 18)):
        fight.do(Adjust(stat=stat, target=target, to=81)).do(Adjust(stat=stat, target=target, to=right))
        assert fight[target].most(stat) == right
    assert fight.do(Adjust(stat="might-max", to=8), "Pat").do(Heal(amount=9), "Pat")["Priest"].might == 8


def test_each_condition_can_be_negated_and_a_power_is_the_walkers_action(fight):
    fight.do(Afflict(target=BEAST, name="Blind"), "Pat").do(Afflict(target=BEAST, name="Slow"), "Pat")
    assert [fight.do(Negate(foe=BEAST))[BEAST].conditions for _ in range(2)] == [("Blind",), ()]
    assert fight["Priest"].acted


def test_with_hidden_stats_entered_dice_past_the_true_count_are_ignored_in_silence(fight):
    fight.do(Set(setting="foe-stats", value="hidden")).refuses(Leave(), "/gm")
    assert fight.do(Attack(foe=BEAST, pool="mind", rolled="6 " * 8), "Pat")[BEAST].will == 14
    assert fight.do(Attack(foe=BEAST, pool="mind", rolled="8 successes"), "Pat")[BEAST].will == 10
    fight.refuses(Attack(foe=BEAST, pool="mind", rolled="6 " * 9), "Too many", "Pat")
    fight.refuses(Attack(foe=BEAST, pool="mind", rolled="9 successes"), "at most 8", "Pat")


def test_a_saved_encounter_keeps_the_stats_that_were_given(fight):
    saved = encounter_of(fight.do(AddFoes(name="Cultist", count=2, stats="E 60 T 3")).table, "Ambush")
    again = Sitting("riftwalker").do(actions.LoadEncounter(encounter=saved))
    assert [(foe.name, foe.endurance, foe.threat) for foe in again.table.foes[1:]] == [
        ("Cultist 1", 60, 3),
        ("Cultist 2", 60, 3),
    ]
