import functools
import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from engine.core.actions import EndTurn, Set
from engine.forecast.drafts import as_text, encounter_at, from_text, new_idea
from engine.forecast.playout import MOST_ROUNDS, Fight, stage_for
from engine.forecast.report import LEAST_LOST, Forecast
from engine.forecast.tuning import Tuning
from engine.riftwalker.actions import AddFoes, SetClock
from engine.riftwalker.notation.library import RITUAL, define
from tests.support.sitting import Sitting, actor

GM = actor("Hanna")


def dice(seed):
    draw = random.Random(seed).random
    return lambda _, sides: int(draw() * sides)


def played(stage, fights, seed=1):
    forecast, chance = Forecast(stage), dice(seed)
    while len(forecast.fights) < fights:
        forecast.step(chance)
    return forecast


def duel(might, hp, damage):
    game = Sitting("riftwalker").roster(f"Hero: might {might}, speed 0, mind 0, social 0")
    return game.do(AddFoes(types=tuple(define(f"Ogre\nHP {hp}\n1-6 Club: check might; damage {damage}", []))))


def exact_chance(might, hp, damage, *, foes_first):
    """Worked out from the manual's rules, with none of the engine."""

    @functools.cache
    def attack(might, hp, turns):
        ways = [math.comb(might, hits) * 5 ** (might - hits) for hits in range(might + 1)]
        after = [1 if hits >= hp else defend(might, hp - hits, turns - 1) for hits in range(might + 1)]
        return Fraction(sum(map(math.prod, zip(ways, after, strict=True))), 6**might) if turns else 0

    @functools.cache
    def defend(might, hp, turns):
        if turns <= 0:
            return 0
        fails = Fraction(5, 6) ** might
        hurt = attack(might - damage, hp, turns - 1) if might > damage else 0
        return fails * hurt + (1 - fails) * attack(might, hp, turns - 1)

    return (defend if foes_first else attack)(might, hp, 2 * MOST_ROUNDS)


@pytest.mark.parametrize(("might", "hp", "damage"), [(6, 2, 3), (4, 1, 4), (8, 4, 2), (3, 3, 1)])
@pytest.mark.parametrize("foes_first", [False, True])
@pytest.mark.long
def test_a_small_duel_matches_its_exact_odds_within_the_margin(might, hp, damage, foes_first):
    """The margin holds 19 times in 20, so a change to the order of the dice may call for another seed."""
    game = duel(might, hp, damage)
    if foes_first:
        game.do(EndTurn()).do(EndTurn())
    forecast = played(stage_for(game.table, GM), 400, seed=might + 10 * foes_first)
    assert abs(forecast.win_chance - exact_chance(might, hp, damage, foes_first=foes_first)) <= forecast.margin < 0.055


def test_the_sample_fight_takes_five_to_seven_rounds():
    forecast = played(stage_for(None, GM, RITUAL), 60)
    assert 5 <= forecast.rounds.middle <= 7
    assert forecast.worst_move[0] in ("Rattled to the Core", "Souls of the Damned")
    assert forecast.strength[0] == (1, 1, 1)
    assert all(each.low <= each.middle <= each.high < 1 for each in forecast.strength[2:])


def test_a_fight_that_nobody_can_win_is_undecided_and_a_clock_decides_it():
    game = duel(1, 9999, 0).do(Set(setting="dice", value="real"))
    forecast = played(stage_for(game.table, GM), 3)
    assert (forecast.undecided, forecast.rounds.middle, forecast.loss_chance) == (1, MOST_ROUNDS, 0)
    assert (forecast.stall, forecast.difficulty) == ("tough", "easy"), "an undecided fight is no loss"
    forecast = played(stage_for(game.do(SetClock(name="Dawn", rounds=3, then="win")).table, GM), 3)
    assert (forecast.win_chance, forecast.rounds.middle, forecast.difficulty) == (1, 3, "easy")
    assert forecast.margin > 0.5


def fight(cost, result="won"):
    return Fight(result, (100, 100 - cost), False, Counter())


@pytest.mark.parametrize(
    ("fights", "needed"),
    [
        ([fight(15)], 100),
        ([fight(24), fight(26)], 120),
        ([fight(24), fight(24), fight(26)], 100),
        ([fight(15), fight(15, "lost")], 381),
    ],
    ids=["clear", "between two bands", "mostly in one", "as often lost as won"],
)
def test_a_forecast_stops_at_a_margin_of_five_points_and_later_if_its_difficulty_is_in_doubt(fights, needed):
    forecast = Forecast(stage_for(None, GM, RITUAL))
    for each in itertools.takewhile(lambda _: not forecast.is_done, itertools.cycle(fights)):
        forecast.add(forecast.next_stage, each)
    assert len(forecast.fights) == pytest.approx(needed, abs=1)
    assert forecast.margin <= 0.05


@pytest.mark.parametrize(("costs", "needed"), [([35] * 8, 48), ([20] * 5 + [35] * 7, 84)])
def test_a_draft_well_within_its_band_is_done_sooner(costs, needed):
    tuning = Tuning(stage_for(None, GM, is_new=True), new_idea(dice(0)), "hard")
    for cost in itertools.takewhile(lambda _: not tuning.is_done, itertools.cycle(costs)):
        tuning.add(tuning.next_stage, fight(cost))
    assert len(tuning.best.fights) == needed


def test_a_fight_that_comes_back_after_the_search_has_moved_on_is_not_counted():
    tuning = Tuning(stage_for(None, GM, is_new=True), new_idea(dice(0)), "hard")
    too_weak = tuning.next_stage
    for _ in range(20):
        tuning.add(too_weak, fight(0))
    assert [len(each.fights) for each in tuning.tried.values()] == [12, 0]


@pytest.mark.parametrize("difficulty", LEAST_LOST)
@pytest.mark.long
def test_made_foes_land_in_their_band_by_a_fresh_forecast(difficulty):
    """`python3 run.py bench --only drafts` makes ten at each difficulty."""
    chance = dice(0)
    tuning = Tuning(stage_for(None, GM, is_new=True), new_idea(chance), difficulty)
    while not tuning.is_done:
        tuning.step(chance)
    assert played(tuning.best.stage, 60).difficulty == difficulty


@pytest.mark.parametrize("seed", range(30))
def test_a_made_foe_keeps_to_the_articles_ranges_and_pattern_at_any_strength(seed):
    idea = new_idea(dice(seed))
    for level in (0, len(idea.ladder) // 2, len(idea.ladder)):
        encounter = encounter_at(idea, level)
        assert from_text(as_text(encounter), [])[0] == encounter
        for foe in encounter.types:
            for track in (foe.endurance, foe.will):
                [term] = track.dice.terms
                assert term.count <= track.fixed <= 6 * term.count <= 36
            assert all(foe.move(face).damage for face in (1, 2, 3))
            assert all(foe.move(face).tactics and not foe.move(face).pools for face in (4, 5))


def test_ten_ideas_in_a_row_share_no_word():
    chance, names = dice(3), []
    for _ in range(10):
        names.append(new_idea(chance, unlike=names).name)
    assert len(set(" ".join(names).split())) == 20


def test_a_party_that_ends_stronger_than_it_began_has_had_an_easy_fight():
    forecast = Forecast(duel(6, 4, 1), [fight(-5)], wins=1)
    assert (forecast.share_lost.middle, forecast.difficulty) == (0, "easy")
