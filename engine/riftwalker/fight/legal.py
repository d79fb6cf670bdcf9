"""What can be done in a Rift Walker fight."""

import functools
from collections.abc import Iterator

from engine.base._own_names import ours_among
from engine.base.names import by_id
from engine.core.table import Markable
from engine.core.tools import NewMap
from engine.riftwalker import actions
from engine.riftwalker.fight._aiming import has_a_target
from engine.riftwalker.fight._powers import negatable_power
from engine.riftwalker.fight.chair import possible_gms
from engine.riftwalker.fight.checks import dice_for
from engine.riftwalker.fight.endings import can_fight_on
from engine.riftwalker.fight.escapes import rescuers
from engine.riftwalker.fight.mapping import is_the_ritual
from engine.riftwalker.fight.morale import can_flee, shaken_foes
from engine.riftwalker.fight.resting import needs_rest
from engine.riftwalker.notation.bestiary import MOST_FOES
from engine.riftwalker.notation.library import RITUAL
from engine.riftwalker.party import READY_MADE
from engine.riftwalker.state import RiftTable, Volley
from engine.shared.clocks import new_clocks

# A forecast lists these at every step, and a frozen action can be shared.
_attack = functools.lru_cache(maxsize=256)(actions.Attack)
_foe_turn = functools.lru_cache(maxsize=256)(actions.FoeTurn)
_use_power = functools.lru_cache(maxsize=256)(actions.UsePower)


def new_foes(table: RiftTable) -> list[actions.AddFoes]:
    return [actions.AddFoes()] if len(table.in_the_fight) < MOST_FOES else []


def encounters(table: RiftTable) -> list[actions.LoadEncounter]:
    fits = len(table.in_the_fight) + sum(troop.count for troop in RITUAL.troops) <= MOST_FOES
    return [actions.LoadEncounter()] if fits else []


def foe_turns(table: RiftTable) -> list[actions.FoeTurn]:
    """List each group's rolled turn, then one whose foe and move the GM picks."""
    rolled = [_foe_turn(foe=name) for name in table.groups()]
    return [*rolled, _foe_turn(choose=True)] if rolled else []


def redirections(table: RiftTable) -> list[actions.Redirect]:
    return [actions.Redirect(volley=volley.id) for volley in table.volleys if volley.open]


def rolls_of_the_rest(table: RiftTable) -> list[actions.RollRest]:
    return [actions.RollRest(volley=volley.id) for volley in table.volleys if volley.open]


def damages(table: RiftTable) -> list[actions.DamageFoe]:
    return [actions.DamageFoe()] if table.in_the_fight else []


def negations(table: RiftTable) -> Iterator[actions.Negate]:
    """Yield the negating of each able foe's newest Power and condition. With neither, of a Power told aloud."""
    for foe in table.foes:
        if power := negatable_power(table, foe):
            yield actions.Negate(foe=foe.id, power=power)
    for foe in table.in_the_fight:
        if foe.can_negate and (foe.negatable or not foe.struck):
            yield actions.Negate(foe=foe.id, condition=next(reversed(foe.conditions), None))


def removals(table: RiftTable) -> list[actions.RemoveFoe]:
    return [actions.RemoveFoe(flees=True), actions.RemoveFoe()] if table.in_the_fight else []


def clocks(table: RiftTable) -> list[actions.SetClock]:
    return [actions.SetClock(**vars(each)) for each in new_clocks(table)]


def retreats(table: RiftTable) -> list[actions.Retreat]:
    return [actions.Retreat()] if table.in_the_fight else []


def resumptions(table: RiftTable) -> list[actions.FightOn]:
    return [actions.FightOn()] if can_fight_on(table) else []


def morale_checks(table: RiftTable) -> Iterator[actions.CheckMorale]:
    if shaken_foes(table):
        yield actions.CheckMorale(due=True)
    if any(map(can_flee, table.in_the_fight)):
        yield actions.CheckMorale()


def rests(table: RiftTable) -> list[actions.Rest]:
    return [actions.Rest()] if needs_rest(table) else []


def clearings(table: RiftTable) -> list[actions.ClearFight]:
    return [actions.ClearFight()] if table.foes or table.clocks else []


def handovers(table: RiftTable) -> list[actions.HandOver]:
    return [actions.HandOver()] if table.has_a_gm and possible_gms(table) else []


def checks(table: RiftTable) -> Iterator[actions.Check]:
    for volley in table.volleys:
        yield from _defences(table, volley)
    if table.pieces:
        yield actions.Check(free=True)


def _defences(table: RiftTable, volley: Volley) -> Iterator[actions.Check]:
    """Yield one roll for all of a Walker's defences against a foe turn. Real dice answer one at a time."""
    answered = set()
    for defence in volley.open:
        if defence.walker in answered:
            continue
        answered.add(defence.walker)
        if table.settings.dice != "real" or table.is_blind:
            yield actions.Check(walker=defence.walker, volley=volley.id)
            continue
        walker = by_id(defence.walker, table.pieces)
        if walker and dice_for(walker, volley.deeds[defence.deed].pool_of(walker), 0):
            yield actions.Check(walker=defence.walker, defence=defence.id, rolled="pass")
        yield actions.Check(walker=defence.walker, defence=defence.id, rolled="fail")


def attacks(table: RiftTable) -> list[actions.Attack]:
    on_foes = [_attack(foe=foe.id) for foe in table.in_the_fight] if table.pieces else []
    turned = [each for each in table.pieces if each.afflictions and each.is_turned and each in table.standing]
    if turned and not (on_foes and table.standing[1:]):
        turned = []
    return [*on_foes, *(actions.Attack(walker=each.id, on_an_ally=True) for each in turned)]


def power_uses(table: RiftTable) -> Iterator[actions.UsePower]:
    foes = table.in_the_fight
    for walker in table.pieces:
        for power in walker.powers if walker.power_dice and not walker.away else ():
            if has_a_target(power, foes):
                yield _use_power(walker=walker.id, name=power.name)


def power_removals(table: RiftTable) -> list[actions.RemovePower]:
    return [actions.RemovePower(walker=walker.id) for walker in table.pieces if walker.powers]


def absences(table: RiftTable) -> list[actions.SetAway]:
    each = [actions.SetAway(walker=walker.id, away=not walker.away) for walker in table.pieces]
    return [actions.SetAway(), *each] if each else []


def escapes(table: RiftTable) -> list[actions.BreakFree]:
    can_be_freed = not table.result and any(rescuers(table, walker) for walker in table.standing)
    return [actions.BreakFree(choose=True)] if can_be_freed else []


def heals(table: RiftTable) -> list[actions.Heal]:
    return [actions.Heal()] if any(walker.hurt_pools or walker.critical_wounds for walker in table.pieces) else []


def afflictions(table: RiftTable) -> list[actions.Afflict]:
    on_one = [actions.Afflict(target=each.id) for each in (*table.in_the_fight, *table.pieces)]
    return [actions.Afflict(), *on_one] if table.in_the_fight else on_one


def cures(table: RiftTable) -> list[actions.ClearCondition]:
    holders: list[Markable] = [*table.pieces, *table.living]
    each = [actions.ClearCondition(target=one.id, name=name) for one in holders for name in one.condition_names()]
    return [actions.ClearCondition(), *each] if each else []


def ready_made_walkers(table: RiftTable) -> list[actions.TakeWalker]:
    return [actions.TakeWalker(name=name) for name in READY_MADE if not ours_among(name, table.pieces)]


def new_maps(table: RiftTable) -> Iterator[NewMap]:
    if table.map is None and is_the_ritual(table) and not table.result:
        yield NewMap(text="ritual")
    yield NewMap(choose=True)
