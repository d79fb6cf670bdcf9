"""Answering a foe's move: a pass avoids it, and a failure takes the damage, less armour."""

from engine.base.errors import Lapsed, Option, Question
from engine.base.names import by_id
from engine.core.play import capped
from engine.riftwalker.actions import Check, RollRest
from engine.riftwalker.events import Defended
from engine.riftwalker.fight import conditions, walkers
from engine.riftwalker.fight.checks import may_run, own_walker, roll_check
from engine.riftwalker.fight.foes import RiftPlay
from engine.riftwalker.fight.turns import open_volley, replace_volley
from engine.riftwalker.state import Deed, Defence, Outcome, RiftTable, Volley, Walker


def threat_of(table: RiftTable, deed: Deed) -> int:
    """The foe's Threat now, or what it had if it has left the table."""
    foe = by_id(deed.foe, table.foes)
    return foe.threat if foe else deed.threat


def check(play: RiftPlay, action: Check) -> None:
    """Answer the Walker's oldest open defence, or else roll a free check."""
    waiting = [] if action.free else play.table.open_defences()
    walker = _defender(play, action, waiting)
    waiting = [(volley, defence) for volley, defence in waiting if defence.walker == walker.id]
    if action.volley is not None or action.defence is not None:
        tapped = [
            pair for pair in waiting if action.volley in (None, pair[0].id) and action.defence in (None, pair[1].id)
        ]
        if not tapped:
            raise Lapsed("That defence has been answered.")
        for volley, defence in tapped[:1] if play.dice.entered else tapped:
            _defend(play, volley.id, defence)
    elif fitting := [pair for pair in waiting if action.pool in (None, pair[0].deeds[pair[1].deed].pool)]:
        _defend(play, fitting[0][0].id, fitting[0][1])
    elif waiting:
        deed = waiting[0][0].deeds[waiting[0][1].deed]
        options = [
            Option(f"Defend with {str(deed.pool).title()}", action.but(walker=walker.id, pool=None)),
            Option(f"Free {str(action.pool).title()} check", action.but(walker=walker.id, free=True)),
        ]
        raise Question(f"{walker.name} has a defence open against {deed.name}, with another pool.", options)
    else:
        walkers.free_check(play, walker, action)


def roll_rest(play: RiftPlay, action: RollRest) -> None:
    volley = open_volley(play, action.volley)
    for each in play.table.volleys if action.volley is None else (volley,):
        for defence in each.open:
            _defend(play, each.id, defence)


def forget_absent(play: RiftPlay) -> None:
    here = {walker.id for walker in play.table.pieces}
    for volley in play.table.volleys:
        replace_volley(play, volley.but(defences=tuple(each for each in volley.defences if each.walker in here)))


def _defender(play: RiftPlay, action: Check, waiting: list[tuple[Volley, Defence]]) -> Walker:
    """Unnamed, it is whichever of the actor's Walkers has waited longest."""
    if action.walker is None:
        has_own = any(play.owns(walker) for walker in play.table.pieces)
        for _, defence in waiting:
            walker = play.find(defence.walker, play.table.pieces, "Walker")
            if play.owns(walker) if has_own else may_run(play, walker):
                return walker
    return own_walker(play, action.walker, action)


def _defend(play: RiftPlay, volley_id: int, defence: Defence) -> None:
    volley = open_volley(play, volley_id)
    deed, walker = volley.deeds[defence.deed], play.find(defence.walker, play.table.pieces, "Walker")
    move, pool = deed.move, deed.pool
    assert move is not None and pool is not None
    roll = roll_check(play, walker, pool, threat_of(play.table, deed))
    damage = capped(deed.damage.total) if deed.damage and not roll.successes else 0
    taken = max(0, damage - walker.armour)
    critical = taken > 0 and walker.pool(pool) == 0
    walker = play.add(walker, **{pool: -taken})
    landed = move.condition.name if move.condition and not roll.successes else None
    outcome = Outcome(
        roll=roll,
        taken=taken,
        absorbed=damage - taken,
        pool_left=walker.pool(pool),
        critical=critical,
        condition=landed,
    )

    answered = tuple(each.but(outcome=outcome) if each.id == defence.id else each for each in volley.defences)
    replace_volley(play, volley.but(defences=answered))
    score, passed = play.table.score, bool(roll.successes)
    play.change(
        score=score.but(
            passed=score.passed + passed, failed=score.failed + (not passed), suffered=score.suffered + taken
        )
    )
    play.emit(Defended(volley=volley.id, walker=walker.name, move=move.name, outcome=outcome))
    if move.condition and not passed:
        condition = move.condition.but(pool=pool) if move.condition.pool == "checked" else move.condition
        conditions.afflict_walker(play, walker, condition, deed.foe)
