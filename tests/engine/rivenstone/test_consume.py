import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.actions import Adjust, EndTurn
from engine.rivenstone.actions import Consume, Consumed, Erupt
from tests.support.sitting import Sitting

BURST = "Burst of Strength"


def rich(roster=None):
    game = Sitting("rivenstone", "Hanna", "Nate").do(Adjust(stat="shards", to=99))
    return game.roster(roster) if roster else game


def test_the_published_shard_knight():
    game = rich("Shard Knight: champion, infuse 3")
    abilities = [BURST, "Infuse", BURST, BURST, BURST, BURST]
    assert [game.do(Consume(ability=each, model="shard")).event(Consumed).damage for each in abilities] == [
        0,
        1,
        2,
        3,
        4,
        5,
    ]


def test_the_published_weldmonger_heals_before_threshold_hurts():
    game = rich("Weldmonger: veteran, infuse 2")
    for _ in range(3):
        game.do(Consume(ability=BURST, model="Weldmonger"))
    assert game["Weldmonger"].damage == 1
    assert game.do(Consume(ability="infuse", model="Weldmonger"))["Weldmonger"].damage == 3


@pytest.mark.parametrize(("ability", "cost"), [(BURST, 1), ("rapid reload", 1), ("arcane", 2), ("Infuse", 4)])
def test_the_common_abilities_cost(ability, cost):
    assert rich("Lord: legend, infuse 4").do(Consume(ability=ability, model="Lord"))["Hanna"].shards == 99 - cost


@given(
    st.sampled_from([("follower", 1), ("veteran", 2), ("champion", 3), ("legend", 4)]),
    st.lists(st.integers(1, 5), max_size=8),
)
def test_each_consumption_deals_the_turns_total_less_threshold(rank, costs):
    game, damage = rich(f"M: {rank[0]}"), 0
    for count, cost in enumerate(costs, 1):
        game.do(Consume(ability="Zap", model="M", shards=cost))
        damage += max(0, sum(costs[:count]) - rank[1])
    assert (game["M"].damage, game["Hanna"].shards) == (damage, 99 - sum(costs))


@pytest.mark.parametrize("ending", [EndTurn(), Erupt(deposit="A")])
def test_totals_are_each_models_own_and_reset_on_both_sides_with_the_turn(ending):
    game = rich("Trooper x2: follower").do(Adjust(stat="shards", target="Nate", to=1))
    game.do(Consume(ability=BURST, model="Trooper 1")).do(Consume(ability=BURST, model="Trooper 2"))
    game.do(Consume(ability="Parry", model="Foil", type="veteran", shards=1), "Nate")
    assert [(each.consumed, each.damage) for each in game.table.pieces] == [(1, 0)] * 3
    assert not game.remarks, "a card's ability may be a reaction"
    assert [each.consumed for each in game.do(ending).table.pieces] == [0] * 3


def test_only_heroes_infuse_and_a_second_time_gets_a_remark():
    game = rich("Trooper: follower; Vet: veteran, infuse 1")
    game.refuses(Consume(ability="Infuse", model="Trooper", shards=1), "Only heroes")
    assert (
        "already" in game.do(Consume(ability="Infuse", model="Vet")).do(Consume(ability="Infuse", model="Vet")).remarks
    )


def test_too_few_shards_are_refused():
    rich("M: legend").do(Adjust(stat="shards", to=1)).refuses(
        Consume(ability="Arcane Surge", model="M"), "costs 2 shards"
    )


def test_damage_destroys_only_a_model_with_health():
    game = rich("Frail: follower, health 1; Tough: follower")
    game.do(Consume(ability="Arcane Surge", model="Frail")).do(Consume(ability="Zap", model="Tough", shards=50))
    assert (game["Frail"].destroyed, game["Tough"].destroyed) == (True, False)
    game.refuses(Consume(ability=BURST, model="Frail"), "destroyed")


def test_a_typo_creates_nothing_and_a_type_makes_a_new_model():
    game = rich("Shard Knight: champion")
    asked = game.refuses(Consume(ability=BURST, model="Shard Knigth"), "Did you mean Shard Knight")
    assert [each.label for each in asked.options] == ["Shard Knight", "New model: Shard Knigth"]
    assert game.do(Consume(ability=BURST, model="Shard", type="veteran"))["Shard"].threshold == 2


def test_a_named_piece_acts_for_its_owner():
    game = rich("Knight: champion").do(Consume(ability=BURST, model="Knight"), "Nate")
    assert (game["Hanna"].shards, game["Nate"].shards) == (98, 0)


def test_an_exact_name_wins_even_with_a_type_unless_the_player_is_named():
    game = rich("Trooper: follower").do(Adjust(stat="shards", to=1), "Nate")
    assert "of Hanna" in game.do(Consume(ability="reload", model="Trooper", type="follower"), "Nate").remarks
    game.do(Consume(ability=BURST, model="Trooper", type="follower", player="Nate"), "Nate")
    assert (game["Trooper (Hanna)"].consumed, game["Trooper (Nate)"].consumed) == (1, 1)
