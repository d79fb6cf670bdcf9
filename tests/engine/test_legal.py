"""The engine's public surface."""

import random
import re
from pathlib import Path

import pytest

from engine import GameResult, Question, RuleError, apply, legal_actions, result, view_for
from engine.core.actions import AddPieces, Adjust, ConfirmSeat, End, EndTurn, Leave, NewTable, SeatMember, Set
from engine.core.tools import EraseNote, RollDice, RollTable, StartClock, WriteNote
from engine.fantos.actions import DrawZodraz
from engine.registry import GAMES
from engine.riftwalker.actions import AddFoes, Attack, CloseIn, DamageFoe, DefinePowers, FoeTurn, LoadParty
from engine.riven.actions import LoadHeroes
from engine.shared.rules import rules_of
from tests.support.properties import first_is_quick
from tests.support.random_play import play_at_random, set_up
from tests.support.sitting import Sitting, actor


def test_the_manuals_example_prints_what_the_manual_says(capsys):
    page = (Path(__file__).parents[2] / "docs" / "engine.md").read_text("utf-8")
    code, printed = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", page, re.S).groups()
    exec(code, {})
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_random_play_reaches_every_rule(game):
    # These take what is typed, saved or picked from Discord's members, or need a foe whose move finds nobody near.
    unreached = set(rules_of(GAMES[game])) - {AddPieces, DefinePowers, End, LoadParty, LoadHeroes, CloseIn}
    unreached -= {SeatMember, ConfirmSeat}
    unreached -= {WriteNote, EraseNote, RollTable, RollDice, *([StartClock] if game == "riftwalker" else [])}
    for seed in range(40):
        if unreached:
            steps = play_at_random(set_up(game, seed).do(Leave(), "Nate"), 400)
            unreached -= {type(action) for _, action, refusal in steps if not refusal}
    assert not unreached


@pytest.mark.parametrize("game", first_is_quick(*GAMES))
def test_an_actors_legal_actions_are_accepted_whatever_the_dice(game):
    sitting, chance, count = set_up(game, 1), random.Random(1), 0
    for step, (who, _, _) in enumerate(play_at_random(sitting, 200)):
        for action in legal_actions(sitting.table, actor(who)) if step % 20 == 0 else ():
            table = sitting.table.but(settings=sitting.table.settings.but(dice="bot"))
            assert apply(table, actor(who), action, lambda _, sides: chance.randrange(sides)).events
            count += 1
    assert count > 20


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_every_opening_leads_somewhere_for_someone(game):
    def leads_somewhere(action, who):
        try:
            apply(sitting.table, actor(who), action, lambda _, sides: chance.randrange(sides))
        except RuleError as refusal:
            return isinstance(refusal, Question) or any(option.typed for option in refusal.options)
        return True

    sitting, chance = set_up(game, 2), random.Random(2)
    for _ in play_at_random(sitting, 150):
        for action in legal_actions(sitting.table):
            assert any(leads_somewhere(action, who) for who in ("Hanna", "Nate", "Newcomer", "Manager")), action


def test_a_player_is_not_offered_the_gms_actions_and_an_onlooker_at_a_full_table_nothing():
    table = set_up("riftwalker", 0).table
    assert legal_actions(table, actor("Hanna"), only=FoeTurn)
    assert legal_actions(table, actor("Nate"), only=FoeTurn) == []
    attacks = legal_actions(table, actor("Nate"), only=Attack)
    assert len(attacks) == (7 + 3) * 2 * 4, "foes and those with Threat to hinder, his Walkers, and pools"
    assert legal_actions(set_up("rivenstone", 0).table, actor("Passerby")) == []


def test_with_no_game_or_an_ended_one_a_new_game_is_all_that_is_legal():
    for table in (None, Sitting("riven").do(End()).table):
        assert legal_actions(table, actor("Passerby")) == [NewTable(game=key) for key in GAMES]


def test_a_fight_is_won_when_no_foe_stands():
    game = Sitting("riftwalker")
    assert result(game.table) is result(None) is None
    assert result(game.do(AddFoes(name="Cultist")).table) is None
    assert result(game.do(DamageFoe(foe="Cultist", stat="will", amount=6)).table) == GameResult(("Walkers",))


def test_fantos_goes_to_the_most_shards_after_the_last_round():
    game = Sitting("fantos", "Ada", "Ben", "Cy")
    for name in ("Ada", "Cy"):
        game.do(Adjust(stat="shards", target=name, to=5))
    assert result(game.do(DrawZodraz()).do(EndTurn()).do(EndTurn()).table) is None
    assert result(game.do(EndTurn()).table) == GameResult(("Ada", "Cy"))


def test_riven_is_lost_by_the_side_whose_every_model_is_down():
    game = Sitting("riven").roster("Kara: mettle 3+; Raider x2: mettle 4+, enemy")
    assert result(game.do(Adjust(stat="down", target="Raider 1", to=1)).table) is None
    assert result(game.do(Adjust(stat="down", target="Raider 2", to=1)).table) == GameResult(("Hanna",))


def test_an_ended_game_whose_rules_name_no_winner_has_none():
    assert result(Sitting("rivenstone").do(End()).table) == GameResult()


def test_only_the_gm_and_managers_see_hidden_numbers():
    game = Sitting("riftwalker", "Gwen", "Pat").do(AddFoes(name="Elder Beast"))
    assert view_for(game.table, None) is game.table
    table = game.do(Set(setting="foe-stats", value="hidden")).table
    viewers = (actor("Gwen"), actor("Manager"), actor("Pat"), None)
    assert [view_for(table, viewer).foes[0].threat for viewer in viewers] == [4, 4, 0, 0]
