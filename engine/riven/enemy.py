"""Playing the enemy for a solo player. The choice is arithmetic on the published table, and no rule of RIVEN."""

import functools
from fractions import Fraction
from typing import NamedTuple

from engine.base.errors import Option, RuleError
from engine.base.wording import Text
from engine.riven.actions import Activate, ActivateEnemy, EnemyChose, TakeReadyMade
from engine.riven.activation import RivenPlay, activate, ask_mettle, chance_of_turnover
from engine.riven.state import ENEMY, METTLES, MOST_DICE, Model, RivenTable


class Plan(NamedTuple):
    dice: int
    expected_actions: Fraction


def ready_enemies(table: RivenTable) -> list[Model]:
    """Return the ready enemy models, the best Mettle first. One that is not known counts as the worst."""
    return sorted((each for each in table.models_of(ENEMY) if each.ready), key=lambda each: each.mettle or max(METTLES))


@functools.lru_cache(maxsize=256)
def best_plan(mettles: tuple[int, ...], turnover: str) -> Plan:
    """Return the dice for the first of these models that give their side the most actions before its turn passes.

    Worked back from the last model, each of which goes on to choose as well. A tie goes to fewer dice.
    """
    plan = Plan(0, Fraction(0))
    for mettle in reversed(mettles):
        plans = []
        for dice in range(1, MOST_DICE + 1):
            own_actions = Fraction(dice * (7 - mettle), 6)
            later_actions = _chance_to_keep(dice, mettle, turnover) * plan.expected_actions
            plans.append(Plan(dice, own_actions + later_actions))
        plan = max(plans, key=lambda each: each.expected_actions)
    return plan


def _plan_for(table: RivenTable, model: Model, mettle: int) -> Plan:
    """Return the best plan for a model that goes before the rest of its side's ready ones."""
    others = (each for each in table.models_of(model.side) if each.ready and each.id != model.id)
    return best_plan((mettle, *sorted(each.mettle or max(METTLES) for each in others)), table.settings.turnover)


@functools.cache
def _chance_to_keep(dice: int, mettle: int, turnover: str) -> Fraction:
    return 1 - chance_of_turnover(dice, mettle, turnover)


def activate_enemy(play: RivenPlay, action: ActivateEnemy) -> None:
    """Activate the ready enemy model with the best Mettle, on the dice that serve its side best."""
    table = play.table
    if not table.models_of(ENEMY):
        band = [Option(Text("Add our enemy band"), TakeReadyMade(enemies=True))]
        raise RuleError(Text("There is no enemy model. Mark a roster line enemy, or take our ready-made band."), band)
    if not (ready := ready_enemies(table)):
        if ENEMY in table.beaten_sides:
            raise RuleError(Text("Every enemy model is Down. /table end ends the game."))
        raise RuleError(Text("Every standing enemy model has activated. Pass the turn with /turn."))
    model = ready[0]
    mettle = model.mettle or action.mettle
    if mettle is None or mettle not in METTLES:
        raise ask_mettle(model.name, action)
    plan = _plan_for(table, model, mettle)
    play.emit(EnemyChose(name=table.label(model), dice=plan.dice, expected_actions=float(plan.expected_actions)))
    activate(play, Activate(model=model.id, dice=plan.dice, mettle=mettle))
