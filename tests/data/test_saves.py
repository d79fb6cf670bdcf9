import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.kit.present.compose import action_card, board_card
from cogs.kit.present.screens import Board
from data.saves import read_save, write_save
from engine.base.errors import RuleError
from engine.registry import GAMES
from engine.rivenstone.actions import Erupt, Harvest
from tests.support.cards import cards_of_random_play, entry_of
from tests.support.random_play import play_at_random, set_up
from tests.support.sitting import Sitting

GAME = st.sampled_from(list(GAMES))


def played(game, seed, steps):
    sitting = set_up(game, seed)
    for _ in play_at_random(sitting, steps):
        pass
    return sitting


@given(GAME, st.integers(0, 10_000), st.integers(0, 60))
@settings(max_examples=60)
def test_export_then_import_gives_the_same_table(game, seed, steps):
    table = played(game, seed, steps).table
    assert read_save(write_save(table)) == table


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from places(child)


@pytest.mark.parametrize("game", GAMES)
def test_a_save_with_any_value_changed_is_refused_or_can_be_played(game):
    chance, verdicts = random.Random(game), Counter()
    saves = [write_save(played(game, seed, 25).table) for seed in range(4)]
    for _ in range(150):
        save = json.loads(chance.choice(saves))
        node, key = chance.choice(list(places(save)))
        value = chance.choice([None, -1, 0, 1, 2, 7, 10**4, 10**30, "", "x", [], {}, True, 1.5])
        if node[key] == value:
            continue
        node[key], sitting = value, Sitting(None, "Hanna", "Nate")
        try:
            sitting.table = read_save(json.dumps(save).encode())
        except RuleError:
            verdicts["refused"] += 1
            continue
        verdicts["played"] += 1
        entry = entry_of(sitting, "Hanna")
        assert action_card(entry).lines and board_card(entry, Board()).lines
        assert all(card.lines for card, _ in cards_of_random_play(sitting, 15))
    assert verdicts["refused"] > 50
    assert verdicts["played"] > 5


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"save"', '"other"', "not a Shardkeeper save"),
        ('"format": 1', '"format": 2', "newer"),
        ('"rivenstone"', '"chess"', "does not know"),
        ('"shards": 1', '"shards": -1', "greater than or equal to 0"),
        ('"shards": 1,', "", "shards is missing"),
        ('"shards": 1', '"shards": 1, "shards": 9', "given twice"),
        ('"vigor"', '"vigour"', "Extra inputs"),
        ('"icons": 1', '"icons": 0', "over-harvested"),
        ('"seats": 2', '"seats": 1', "more players than seats"),
        ('"Nate"', '"hanna"', "share a name"),
        ('"players": [', '"players": [' + "{}," * 300_000, "far more than any table"),
        ("{", "[" * 100_000, "damaged"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_foreign_newer_or_rule_breaking_save_is_refused(old, new, reason):
    table = set_up("rivenstone", 0).do(Erupt(deposit="A", rolled="far 1")).do(Harvest(ingenuity=1)).table
    with pytest.raises(RuleError, match=reason):
        read_save(write_save(table).decode().replace(old, new, 1).encode())
