import pytest

from engine.core.rulebook import Rule, Rulebook
from engine.rivenstone import legal
from engine.rivenstone.actions import Erupt
from engine.rivenstone.eruption import erupt
from engine.rivenstone.harvest import harvest


def test_an_action_cannot_have_two_rules():
    with pytest.raises(TypeError, match="Erupt has two rules"):
        Rulebook(Rule(Erupt, erupt, legal.eruptions), Rule(Erupt, erupt, legal.eruptions))


def test_a_rule_for_another_action_is_refused_at_once():
    with pytest.raises(TypeError, match="harvest is a rule for Harvest, not Erupt"):
        Rule(Erupt, harvest, legal.eruptions)
