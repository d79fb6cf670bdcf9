"""How fights end, and what lasts between them."""

import pytest

from engine import legal_actions, result
from engine.core.actions import Adjust, NextRound, Set, SetCondition, SetCounter
from engine.placings import result_in_a_word
from engine.riftwalker import actions as act
from engine.riftwalker.events import FightEnded, MoraleChecked, Negated
from engine.riftwalker.fight.checks import chance_of, chance_to_pass
from engine.riftwalker.fight.encounters import encounter_of
from engine.riftwalker.fight.morale import shaken_foes
from engine.riftwalker.fight.resting import party_to_save
from engine.riftwalker.notation.library import SAMPLES, define, with_summons
from engine.riftwalker.veil import veil_event
from tests.support.sitting import Sitting, actor

WELL = act.AddFoes(name="Well", stats="HP 4")
BLAST = act.FoeTurn(foe="Well", rolled="1 3 3")


def own(text):
    return act.AddFoes(types=with_summons(define(text, [])[:1], SAMPLES))


@pytest.fixture
def game():
    game = Sitting("riftwalker", "Gus", "Pia").do(WELL)
    return game.roster("Priest: might 0, speed 0, mind 2, social 0", "Pia")


def test_a_party_that_is_all_out_has_lost_and_the_summary_counts_no_overkill(game):
    game.do(BLAST).do(act.Check(rolled="fail"), "Pia")
    assert (result_in_a_word(game.table), result(game.table).winners) == ("lost", ("Foes",))
    assert game.table.score.suffered == 2
    game.refuses(act.DamageFoe(foe="Well", stat="will", amount=1), "fight is over")
    game.do(act.Heal(amount=1), "Pia").do(act.DamageFoe(foe="Well", stat="will", amount=50))
    assert (game.table.result, game.table.score.dealt) == ("won", 4)


def test_a_rest_does_not_reopen_a_lost_fight_and_the_next_foe_starts_a_new_one(game):
    game.do(NextRound()).do(BLAST).do(act.Check(rolled="fail"), "Pia").do(act.Rest())
    assert (game.table.result, game["Priest"].mind) == ("lost", 2)
    table = game.do(act.AddFoes(name="Cultist")).table
    assert (table.result, table.round, table.score.failed) == (None, 1, 0)
    assert [foe.name for foe in table.foes] == ["Cultist"]


def test_a_walker_who_is_out_is_not_targeted_or_suggested(game):
    game.roster("Mage: might 1, speed 1, mind 9, social 0", "Pia").do(Set(setting="out-at", value="3")).do(BLAST)
    assert [defence.walker for _, defence in game.table.open_defences()] == [game["Mage"].id]
    assert game.do(Adjust(target="Priest", stat="might", to=1)).table.standing == list(game.table.pieces)


def test_a_win_closes_the_defences_against_the_dead(game):
    game.do(BLAST).do(act.DamageFoe(foe="Well", stat="will", amount=4))
    assert not [each for each in legal_actions(game.table, only=act.Check) if not each.free]


def test_a_retreat_ends_the_fight_until_the_gm_fights_on(game):
    game.refuses(act.Retreat(), "Only the GM", "Pia")
    assert result_in_a_word(game.do(act.Retreat()).table) == "retreated"
    assert game.answer(BLAST, "Fight on").do(BLAST).table.open_defences()


@pytest.mark.parametrize(("then", "outcome", "foes"), [("win", "won", 1), ("Lose", "lost", 1), ("add cult", None, 2)])
def test_a_clock_that_runs_out_does_what_it_was_set_to_once(game, then, outcome, foes):
    game.do(act.SetClock(name="Gate", rounds=1, then=then)).do(act.SetClock(name="Gate", rounds=2))
    assert game.do(NextRound()).table.result is None
    game.do(NextRound()).do(NextRound())
    assert (game.table.result, len(game.table.living)) == (outcome, foes)


def test_an_objective_takes_no_turn_keeps_no_fight_going_and_can_win_it(game):
    game.do(own("Seal\nobjective HP 3 then win")).do(NextRound())
    assert list(game.table.groups()) == ["Well of Lost Souls"]
    before = game.table
    assert game.do(act.DamageFoe(foe="Seal", stat="will", amount=3)).event(FightEnded).ending.cause == "Seal"
    game.table = before
    assert game.do(act.DamageFoe(foe="Well", stat="will", amount=4)).table.result == "won"


def test_an_objective_that_brings_a_foe_is_no_win_when_it_is_the_last_thing_standing():
    game = Sitting("riftwalker").do(own("Egg\nobjective HP 1 then add Elder Beast"))
    assert game.table.result is None
    game.do(act.DamageFoe(foe="Egg", stat="will", amount=1))
    assert (game.table.result, [foe.name for foe in game.table.living]) == (None, ["Elder Beast"])


def test_morale_is_offered_once_for_each_reason_and_breaks_only_over_its_number():
    game = Sitting("riftwalker").do(act.AddFoes(name="Cultist", count=2, stats="E 4 W 4 M 9"))
    game.do(act.DamageFoe(foe="Cultist 1", stat="will", amount=2))
    assert shaken_foes(game.table) == []
    assert shaken_foes(game.do(Set(setting="morale", value="on")).table) == [game["Cultist 1"]]
    assert shaken_foes(game.do(act.CheckMorale(due=True, rolled="4 5")).table) == []
    assert veil_event(game.event(MoraleChecked)).morale is None
    game.do(act.RemoveFoe(foe="Cultist 2", flees=True)).do(act.CheckMorale(due=True, rolled="5 5"))
    assert (game["Cultist 1"].fate, game.table.result) == ("fled", "won")


def test_an_encounter_comes_back_at_full_strength_with_the_gms_changes(game):
    game.do(act.AddFoes(name="Elite", count=2, rolled="1 2 3 4 5 6 6 6"))
    game.do(Adjust(target="Elite Cultist Warlock 1", stat="will-max", to=30))
    game.do(Adjust(target="Elite Cultist Warlock 1", stat="threat", to=5))
    game.do(act.DamageFoe(foe="Elite Cultist Warlock 1", stat="threat", amount=2))
    game.do(act.SetClock(name="Portal", rounds=4, then="add Elder Beast")).do(NextRound())
    saved = encounter_of(game.table, "crypt")
    again = Sitting("riftwalker").do(act.LoadEncounter(encounter=saved))
    assert [(foe.endurance, foe.will, foe.threat) for foe in again.table.foes[1:]] == [(3, 30, 5), (11, 12, 2)]
    assert (again.rolls, again["Portal"].rounds, again["Portal"].then.foe) == ((), 4, "Elder Beast")
    rerolled = Sitting("riftwalker").do(act.LoadEncounter(encounter=saved, reroll=True))
    assert (len(rerolled.rolls), rerolled["Well of Lost Souls"].hp) == (4, 4)


def test_a_party_comes_back_with_owners_wounds_conditions_and_counters(game):
    game.do(Adjust(target="Priest", stat="mind", to=1)).do(SetCondition(target="Priest", name="Cursed -1"))
    game.do(SetCounter(name="XP", to=7), "Pia").do(SetCounter(name="Oil", target="Priest"))
    load = act.LoadParty(party=party_to_save(game.table, actor("Gus"), "Tuesday"))
    again = Sitting(None, "Gus").do(load).do(act.Rest()).do(load)
    [priest] = again.table.pieces
    assert priest.but(id=0, owner=0) == game["Priest"].but(id=0, owner=0)
    assert (again.table.player(priest.owner).user, again["Pia"].counters[0].value) == (actor("Pia").user, 7)
    assert again.table.is_gm(actor("Gus").user)


def test_whoever_first_adds_a_foe_takes_the_chair():
    game = Sitting("riftwalker", "Pia").roster("Mage: might 1, speed 1, mind 1, social 1").do(WELL, "Gus")
    assert game.table.is_gm(actor("Gus").user)
    game.do(act.ClearFight(), "Gus").refuses(WELL, "Only the GM, Gus", "Pia")


def test_negate_takes_off_the_newest_condition_however_old():
    game = Sitting("riftwalker").do(act.AddFoes(name="Elder Beast"))
    game.do(act.Afflict(target="Elder", name="Blinded")).do(act.Afflict(target="Elder", name="Slowed")).do(NextRound())
    assert game.do(act.Negate(foe="Elder"))["Elder Beast"].conditions == ("Blinded",)
    assert game.do(act.Negate(foe="Elder")).do(act.Negate(foe="Elder")).event(Negated).condition is None


def test_a_plain_check_that_would_free_a_walker_counts_the_holders_threat():
    game = Sitting("riftwalker").do(act.AddFoes(name="Elder Beast")).roster("Mage: might 6, speed 6, mind 6, social 6")
    game.do(act.FoeTurn(move=5)).do(act.Check(rolled="fail"))
    check = act.Check(walker=game["Mage"].id, pool="might", free=True)
    assert chance_of(game.table, check) == chance_to_pass(game.table, game["Mage"], "might", 4)
    assert len(game.do(check).rolls[0].faces) == 2


@pytest.mark.parametrize(("target", "stat"), [("Priest", "mind"), ("Well of Lost Souls", "hp")])
def test_lowering_a_maximum_lowers_the_stat(game, target, stat):
    assert getattr(game.do(Adjust(target=target, stat=f"{stat}-max", to=1))[target], stat) == 1


def test_healing_and_threat_can_be_for_all_a_group_or_an_ally():
    moves = "1-2 A: heal 2 all\n3-4 B: threat +1 Cultist\n5-6 C: heal 9 will ally"
    game = Sitting("riftwalker").do(own(f"Drummer\nE 9 W 9 A 3\n{moves}"))
    game.do(act.AddFoes(name="Cultist", count=2, stats="E 6 W 6"))
    for foe, stat, amount in (("Drummer", "will", 3), ("Cultist 1", "will", 1), ("Cultist 2", "will", 5)):
        game.do(act.DamageFoe(foe=foe, stat=stat, amount=amount))
    game.do(act.DamageFoe(foe="Cultist 2", stat="endurance", amount=4))
    for move in (1, 3, 5):
        game.do(act.FoeTurn(foe="Drummer", move=move))
    assert [(foe.endurance, foe.will, foe.threat) for foe in game.table.foes] == [(9, 8, 0), (6, 6, 1), (4, 6, 1)]
