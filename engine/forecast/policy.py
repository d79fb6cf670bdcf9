"""How both sides play in a forecast. Every choice is one of the legal actions."""

import functools
import math

from engine.base.model import Action
from engine.core.actions import NextRound
from engine.dice.expression import Expression
from engine.forecast._spending import better_power
from engine.legal import legal_actions
from engine.riftwalker.actions import Attack, CheckMorale, FoeTurn, RollRest
from engine.riftwalker.fight.checks import dice_for, resistance, success_on
from engine.riftwalker.notation.bestiary import POOLS, FoeType, Pool
from engine.riftwalker.state import Foe, RiftTable, Walker
from engine.shared.squares import distances

# So that an attack that can do nothing still has a number of turns.
_LEAST_DAMAGE = 0.01
_USUAL_PARTY = 4


def harm_of(block: FoeType) -> float:
    """Estimate the harm of one of its actions, by which Walkers choose whom to deal with first."""
    harm = 0.0
    for move in block.moves:
        damage = _average(move.damage) if move.damage else 1
        if isinstance(move.targets, int):
            targets = min(move.targets, _USUAL_PARTY)
        else:
            targets = _USUAL_PARTY if move.targets == "all" else 1
        harm += (move.high - move.low + 1) * damage * targets
    return max(harm / 6, 1)


def _average(dice: Expression) -> float:
    return sum(term.count * (term.sides + 1) / 2 for term in dice.terms) + dice.plus


def next_action(table: RiftTable, harms: dict[str, float]) -> Action:
    """Choose the next action. Defences are rolled at once, and Walkers go first unless the foes are up."""
    if rolls := legal_actions(table, only=RollRest):
        return rolls[0]
    checks = legal_actions(table, only=CheckMorale) if table.settings.morale == "on" else []
    if due := [each for each in checks if each.due]:
        return due[0]
    turns = legal_actions(table, only=FoeTurn) if table.up_next == "foes" else []
    if not turns:
        walker = next((each for each in table.pieces if not (each.acted or each.away or table.is_out(each))), None)
        if walker and (action := _forced_attack(table, walker) or _attack_or_power(table, walker, harms)):
            return action
        turns = legal_actions(table, only=FoeTurn)
    return turns[0] if turns else NextRound()


def _attack_or_power(table: RiftTable, walker: Walker, harms: dict[str, float]) -> Action | None:
    aim = _best_aim(table, walker, harms)
    if walker.powers and walker.power_dice:
        share = 1 / _turns_to_end(table, walker, *aim) if aim else 0
        if use := better_power(table, walker, aim[0] if aim else None, share):
            return use
    return aim and _attack_on(table, walker, *aim)


def _turns_to_end(table: RiftTable, walker: Walker, foe: Foe, pool: Pool) -> float:
    dice = dice_for(walker, pool, resistance(foe, pool))
    return _turns(_left(foe, pool), dice, getattr(walker, f"{pool}_damage"), success_on(table))


def _left(foe: Foe, pool: Pool) -> int:
    return (foe.hp or (foe.endurance if pool in ("might", "speed") else foe.will) or 0) + foe.barrier


def _forced_attack(table: RiftTable, walker: Walker) -> Attack | None:
    """Return a Controlled Walker's attack, with their best pool, on the ally who has most of it to lose."""
    if not walker.is_turned:
        return None
    forced = next((each for each in legal_actions(table, only=Attack) if each.walker == walker.id), None)
    if forced is None:
        return None
    pool = max(POOLS, key=walker.pool)
    ally = max((each for each in table.standing if each.id != walker.id), key=lambda each: each.pool(pool))
    return forced.but(foe=ally.id, pool=pool)


def advice(table: RiftTable, walker: Walker, foe: Foe | None = None) -> Attack | None:
    """Return the attack that a forecast would make, on any foe or on this one. Hidden numbers give none."""
    if not table.in_the_fight or any(each.veiled for each in table.living):
        return None
    aim = _best_aim(table, walker, {breed.name: harm_of(breed.type) for breed in table.breeds}, foe)
    return aim and _attack_on(table, walker, *aim)


def _best_aim(
    table: RiftTable, walker: Walker, harms: dict[str, float], only: Foe | None = None
) -> tuple[Foe, Pool] | None:
    """Choose the foe that does most harm for the turns needed to end it, and the pool that needs fewest."""
    foes = table.living
    steps = distances(table, walker)
    lowest = success_on(table)
    ways = [(pool, dice, getattr(walker, f"{pool}_damage")) for pool in POOLS if (dice := dice_for(walker, pool, 0))]
    urgent = [clock.of for clock in table.clocks if clock.then and clock.then.verb == "lose"]
    best = None
    best_rate = 0.0
    for foe in [only] if only else foes:
        if not (worth := 1 if only else _worth(foe, foes, harms, is_urgent=foe.id in urgent)):
            continue
        for pool, dice, bonus in ways:
            if (pool == "might" and steps.get(foe.id, 1) > 1) or (foe.scene and pool not in foe.scene):
                continue
            rate = worth / _turns(_left(foe, pool), dice - foe.threat, bonus, lowest)
            if rate > best_rate:
                best = foe, pool
                best_rate = rate
    return best


def _attack_on(table: RiftTable, walker: Walker, foe: Foe, pool: Pool) -> Attack:
    attack = next(each for each in legal_actions(table, only=Attack) if each.foe == foe.id)
    bonus = getattr(walker, f"{pool}_damage")
    hinder = _hindering_pays(_left(foe, pool), dice_for(walker, pool, 0), foe.threat, bonus, success_on(table))
    return attack.but(walker=walker.id, pool=pool, hinder=hinder)


def _worth(foe: Foe, foes: list[Foe], harms: dict[str, float], *, is_urgent: bool) -> float:
    """Rate ending a foe. One that wins the fight, or would lose it in time, is worth them all. One that loses it, none.

    One that brings a foe is worked on only when there is nothing else to do.
    """
    if foe.then and foe.then.foe and all(each.then and each.then.verb != "win" for each in foes):
        return _LEAST_DAMAGE
    if is_urgent or (foe.then and foe.then.verb == "win"):
        return 1 + sum(harms[each.type] * each.per_round for each in foes)
    if foe.then and (foe.objective or foe.then.verb == "lose"):
        return 0
    return harms[foe.type] * foe.per_round or _LEAST_DAMAGE


@functools.lru_cache(maxsize=4_096)
def _turns(left: int, dice: int, bonus: int, lowest: int) -> float:
    """Estimate how many attacks it takes to deal this much."""
    dice = max(dice, 1)
    each = (7 - lowest) / 6
    chances = (math.comb(dice, hits) * each**hits * (1 - each) ** (dice - hits) for hits in range(1, dice + 1))
    damage = sum(chance * min(max(hits + bonus, 0), left) for hits, chance in enumerate(chances, 1))
    return left / max(damage, _LEAST_DAMAGE)


def _hindering_pays(left: int, dice: int, threat: int, bonus: int, lowest: int) -> bool:
    """Return whether hindering saves more turns than the one that it takes."""
    if not threat:
        return False
    lowered = threat - round(threat / _turns(threat, dice - threat, bonus, lowest))
    return _turns(left, dice - threat, bonus, lowest) - _turns(left, dice - lowered, bonus, lowest) > 1
