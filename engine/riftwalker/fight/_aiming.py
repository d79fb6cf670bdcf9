"""Who a Power can reach, and who it is aimed at."""

from collections.abc import Sequence

from engine.base.errors import Option, Pick, Question, RuleError
from engine.base.model import Ref
from engine.base.names import by_id, exactly, fold, split_names
from engine.base.wording import Text
from engine.riftwalker.actions import UsePower
from engine.riftwalker.fight.attacks import only_its_pools
from engine.riftwalker.fight.endings import require_a_fight
from engine.riftwalker.fight.walkers import require_present
from engine.riftwalker.notation.bestiary import POOLS, WORN_BY
from engine.riftwalker.notation.powers import Power
from engine.riftwalker.state import Foe, RiftPlay, RiftTable, Walker
from engine.shared.squares import distances

Target = Walker | Foe
_FACES = 6


def within_reach(table: RiftTable, walker: Walker, power: Power) -> list[Target]:
    """Return all whom a Power can be used on, the likeliest first."""
    foes = [foe for foe in table.in_the_fight if _works_on(power, foe)]
    if steps := distances(table, walker):
        foes.sort(key=lambda foe: steps.get(foe.id, 0))
    if power.is_for_foes:
        return [*foes]
    allies = [each for each in table.pieces if not each.away or each.id == walker.id]
    allies.sort(key=lambda each: (-_need(each, power), each.id != walker.id))
    return [*allies] if power.is_for_walkers else [*foes, *allies]


def has_a_target(power: Power, foes: Sequence[Foe]) -> bool:
    return not power.is_for_foes or any(_works_on(power, foe) for foe in foes)


def _works_on(power: Power, foe: Foe) -> bool:
    return not foe.scene or any(pool in foe.scene for pool in WORN_BY.get(power.damage or "", POOLS))


def _need(walker: Walker, power: Power) -> int:
    lost = [walker.most(pool) - walker.pool(pool) for pool in POOLS if power.heal in (pool, "any")]
    return max(lost) + walker.critical_wounds if lost else 0


def targets_of(play: RiftPlay, walker: Walker, power: Power, action: UsePower) -> list[Target]:
    """Return the targets in order. Where a d6 decides how many, it takes them from the first."""
    table = play.table
    if not (reachable := within_reach(table, walker, power)):
        require_a_fight(table)
        if table.living:
            raise RuleError(only_its_pools(table.living[0]))
        raise RuleError(Text("No foe is standing for {power} to be used on.", power=power.name))
    most = len(reachable) if power.targets == "all" else _FACES if power.targets == "d6" else power.targets
    is_one_side = power.is_for_foes or power.is_for_walkers
    is_for_all = isinstance(action.targets, str) and fold(action.targets) == "all" and not exactly("all", reachable)
    if action.targets and not is_for_all:
        named = _named(play, power, action.targets, reachable)
    elif is_for_all or len(reachable) == 1 or (is_one_side and power.targets != "d6" and len(reachable) <= most):
        named = reachable[:most] if power.targets == "d6" else reachable
    else:
        raise _ask(table, power, action.but(walker=walker.id, name=power.name), reachable, most)
    if len(named) > most:
        raise RuleError(
            Text.plural(
                "{power} reaches {count} target, and that is {named}.",
                "{power} reaches up to {count} targets, and that is {named}.",
                count=most,
                power=power.name,
                named=len(named),
            )
        )
    return _spread(named, reachable)[:most] if action.spreads else named


def _named(play: RiftPlay, power: Power, targets: str | tuple[int, ...], reachable: Sequence[Target]) -> list[Target]:
    everyone: list[Target] = [*play.table.pieces, *play.table.in_the_fight]
    named: dict[int, Target] = {}
    for ref in split_names(targets, everyone) if isinstance(targets, str) else targets:
        named |= {each.id: each for each in _meant_by(play, ref, everyone)}
    for target in named.values():
        if not by_id(target.id, reachable):
            raise _out_of_reach(power, target)
    return list(named.values())


def _meant_by(play: RiftPlay, ref: Ref, everyone: Sequence[Target]) -> Sequence[Target]:
    """Return the one with that name or id, or else every foe of that type."""
    group = []
    if isinstance(ref, str) and not exactly(ref, everyone):
        group = [each for each in play.table.in_the_fight if fold(ref) == fold(each.type)]
    return group or [play.find(ref, everyone, Text("Walker or foe"))]


def _out_of_reach(power: Power, target: Target) -> RuleError:
    if isinstance(target, Foe):
        helps = Text("{power} helps a Walker, and {foe} is none.", power=power.name, foe=target.name)
        return RuleError(helps if power.is_for_walkers else only_its_pools(target))
    require_present([target])
    return RuleError(Text("{power} is for foes, and {walker} is a Walker.", power=power.name, walker=target.name))


def _spread(named: list[Target], reachable: Sequence[Target]) -> list[Target]:
    """Go on to the others on the first target's side, those of its own type first."""
    first = named[0]
    others = [each for each in reachable if type(each) is type(first) and not by_id(each.id, named)]
    others.sort(key=lambda each: isinstance(each, Foe) and isinstance(first, Foe) and each.type != first.type)
    return [*named, *others]


def _ask(table: RiftTable, power: Power, action: UsePower, reachable: Sequence[Target], most: int) -> Question:
    if most == 1:
        options = [Option(table.label(each), action.but(targets=(each.id,))) for each in reachable]
        return Question(Text("Use {power} on whom?", power=power.name), options)
    options = [
        Option(Text("Start with {target}", target=table.label(each)), action.but(targets=(each.id,), spreads=True))
        for each in reachable
    ]
    among = tuple((each.id, table.label(each)) for each in reachable)
    prompt = Text(
        "{power} reaches {number} targets. Choose the first and I add the others, or pick them all.",
        power=power.name,
        number=str(power.targets),
    )
    return Question(prompt, options, Pick(Text("Pick the targets…"), action, "targets", among, min(most, len(among))))
