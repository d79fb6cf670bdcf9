"""When a forecast's Walker uses a Power in place of an attack."""

from engine.base.names import by_id
from engine.legal import legal_actions
from engine.riftwalker.actions import UsePower
from engine.riftwalker.fight._aiming import within_reach
from engine.riftwalker.fight._powers import healed_pool
from engine.riftwalker.notation.powers import Power
from engine.riftwalker.state import Foe, RiftTable, Walker

_AVERAGE = 3.5
# A pool that has lost less would waste most of the die.
_WORTH_HEALING = 3


def better_power(table: RiftTable, walker: Walker, foe: Foe | None, share_by_attack: float) -> UsePower | None:
    """Return a Power that heals a pool at half or less, or that does more than attacking this foe.

    Harm is measured in foes ended: `share_by_attack` is how much of this one an attack would take.
    """
    best: tuple[float, Power, Walker | Foe] | None = None
    for power in walker.powers:
        if power.is_for_walkers and power.heal and (patient := _patient(table, power)):
            best = 0, power, patient
            break
        if (
            foe
            and power.damage
            and (share := _share(table, walker, power, foe)) > (best[0] if best else share_by_attack)
        ):
            best = share, power, foe
    if best is None:
        return None
    _, power, target = best
    use = next(
        each for each in legal_actions(table, only=UsePower) if (each.walker, each.name) == (walker.id, power.name)
    )
    return use.but(targets=(target.id,), spreads=True)


def _patient(table: RiftTable, power: Power) -> Walker | None:
    for walker in table.present:
        pool = healed_pool(walker, power)
        if walker.most(pool) - walker.pool(pool) >= max(_WORTH_HEALING, walker.pool(pool)):
            return walker
    return None


def _share(table: RiftTable, walker: Walker, power: Power, foe: Foe) -> float:
    reachable = [each for each in within_reach(table, walker, power) if isinstance(each, Foe)]
    if power.damage == "threat" or not by_id(foe.id, reachable):
        return 0
    damage = _AVERAGE * (_AVERAGE if power.turns == "d6" else power.turns or 1)
    count = {"d6": round(_AVERAGE), "all": len(reachable)}.get(str(power.targets)) or int(power.targets)
    others = (each for each in reachable if each is not foe)
    tracks = (each.barrier + (each.hp or getattr(each, str(power.damage))) for each in [foe, *others][:count])
    return sum(min(1, damage / left) for left in tracks)
