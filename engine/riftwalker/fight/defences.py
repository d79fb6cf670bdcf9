"""Answering a foe's move: a pass avoids it, and a failure takes the damage, less armour."""

from collections.abc import Sequence

from engine.base._own_names import spellings
from engine.base.errors import Lapsed, Option, Question
from engine.base.names import by_id
from engine.base.wording import Text, term
from engine.core.play import capped
from engine.riftwalker.actions import Check, RollRest
from engine.riftwalker.events import Defended, FoeReacted
from engine.riftwalker.fight import conditions, escapes, positions, tactics
from engine.riftwalker.fight.checks import may_run, own_walker, roll_check
from engine.riftwalker.fight.endings import review_the_party, tell_who_is_out
from engine.riftwalker.fight.turns import open_volley, replace_volley
from engine.riftwalker.fight.wounds import wound
from engine.riftwalker.notation.bestiary import _CONTROLLED, Pool
from engine.riftwalker.state import Deed, Defence, Outcome, RiftPlay, RiftTable, Volley, Walker


def threat_of(table: RiftTable, deed: Deed) -> int:
    """Return the foe's Threat, or what it had if it has left the table."""
    foe = by_id(deed.foe, table.foes)
    return foe.threat if foe else deed.threat


def dice_lost(table: RiftTable, deed: Deed, pool: Pool) -> int:
    """Return how many dice come off a defence in all."""
    return threat_of(table, deed) - _modifier(table, deed, pool)


def _modifier(table: RiftTable, deed: Deed, pool: Pool) -> int:
    foe = by_id(deed.foe, table.foes)
    return deed.modifier + (foe.opening(pool) if foe else 0)


def check(play: RiftPlay, action: Check) -> None:
    """Answer the Walker's oldest open defence, or else roll a free check."""
    waiting = [] if action.free or action.label else play.table.open_defences()
    walker = _defender(play, action, waiting)
    waiting = [(volley, defence) for volley, defence in waiting if defence.walker == walker.id]
    fitting = [
        (volley, each) for volley, each in waiting if action.pool in (None, volley.deeds[each.deed].pool_of(walker))
    ]
    if action.volley is not None or action.defence is not None:
        tapped = [
            (volley, defence)
            for volley, defence in waiting
            if action.volley in (None, volley.id) and action.defence in (None, defence.id)
        ]
        if not tapped:
            raise Lapsed(Text("That defence has been answered."))
        _defend(play, tapped[:1] if play.dice.entered else tapped)
    elif fitting and not action.modifier:
        _defend(play, fitting[:1])
    elif waiting:
        volley, oldest = waiting[0]
        deed = volley.deeds[oldest.deed]
        options = [
            Option(
                Text("Defend with {pool}", pool=term(deed.pool_of(walker).title())),
                action.but(walker=walker.id, pool=None, modifier=0),
            ),
            Option(
                Text("Free {pool} check", pool=term(action.pool.title())) if action.pool else Text("Roll a check"),
                action.but(walker=walker.id, free=True),
            ),
        ]
        doubt = Text(
            "{walker} has a defence open against {foe}, and a modifier is only for a free check."
            if fitting
            else "{walker} has a defence open against {foe}, with another pool.",
            walker=walker.name,
            foe=deed.name,
        )
        raise Question(doubt, options)
    else:
        escapes.free_check(play, walker, action)


def roll_rest(play: RiftPlay, action: RollRest) -> None:
    volley = open_volley(play, action.volley)
    _defend(play, play.table.open_defences() if action.volley is None else [(volley, each) for each in volley.open])


def forget_absent(play: RiftPlay) -> None:
    """Drop the defences of Walkers who have left, and the open ones of those who are away."""
    here = {walker.id for walker in play.table.pieces}
    present = {walker.id for walker in play.table.present}
    volleys = (
        volley.but(
            defences=tuple(each for each in volley.defences if each.walker in (here if each.outcome else present)),
            set_aside=tuple(each for each in volley.set_aside or () if each.walker in present) or None,
        )
        for volley in play.table.volleys
    )
    play.change(volleys=tuple(volleys))


def _defender(play: RiftPlay, action: Check, waiting: list[tuple[Volley, Defence]]) -> Walker:
    """Return the named Walker, or else whichever of the actor's has waited longest."""
    if action.walker is None:
        has_own = any(play.owns(walker) for walker in play.table.pieces)
        for _, defence in waiting:
            walker = by_id(defence.walker, play.table.pieces)
            assert walker is not None
            if play.owns(walker) or (not has_own and may_run(play, walker)):
                return walker
    return own_walker(play, action.walker, action)


def _defend(play: RiftPlay, waiting: Sequence[tuple[Volley, Defence]]) -> None:
    """Roll each defence in turn, then record them all at once."""
    before = play.table
    outcomes = {defence.id: _outcome(play, volley, defence) for volley, defence in waiting}
    for volley in {volley.id: volley for volley, _ in waiting}.values():
        defences = [each.but(outcome=outcomes[each.id]) if each.id in outcomes else each for each in volley.defences]
        replace_volley(play, volley.but(defences=tuple(defences)))
    score = play.table.score
    passed = sum(bool(outcome.roll.successes) for outcome in outcomes.values())
    suffered = sum(outcome.lost or 0 for outcome in outcomes.values())
    failed = len(outcomes) - passed
    play.change(
        score=score.but(passed=score.passed + passed, failed=score.failed + failed, suffered=score.suffered + suffered)
    )
    if any(not outcome.pool_left for outcome in outcomes.values()):
        defenders = {defence.walker for _, defence in waiting}
        if tell_who_is_out(play, (each for each in before.pieces if each.id in defenders), before):
            review_the_party(play)
    for volley, defence in waiting:
        _react(play, volley.deeds[defence.deed], outcomes[defence.id])


def _outcome(play: RiftPlay, volley: Volley, defence: Defence) -> Outcome:
    deed = volley.deeds[defence.deed]
    walker = by_id(defence.walker, play.table.pieces)
    move = deed.move
    assert move is not None and walker is not None
    pool = deed.pool_of(walker)
    roll = roll_check(play, walker, pool, threat_of(play.table, deed), modifier=_modifier(play.table, deed, pool))
    damage = capped(deed.damage.total) if deed.damage else 0
    if not roll.successes:
        names = dict(zip(("condition", "second_condition"), (each.name for each in move.conditions), strict=False))
        outcome = wound(play, walker, roll, damage, move).but(**names)
    elif move.half_on_a_pass:
        outcome = wound(play, walker, roll, damage // 2, move)
    else:
        outcome = Outcome(roll=roll, pool_left=walker.pool(pool))
    if move.push and not roll.successes and (pushed := positions.push(play, walker, deed.foe, move.push)):
        outcome = outcome.but(pushed=pushed[0], square=pushed[1])
    play.emit(Defended(volley=volley.id, walker=walker.name, move=move.name, outcome=outcome))
    for condition in () if roll.successes else move.conditions:
        applied = condition.but(pool=pool) if condition.pool == "checked" else condition
        is_an_order = len(move.conditions) == 1 or condition.name in spellings(_CONTROLLED)
        conditions.afflict_walker(play, walker, applied, deed.foe, order=move.order if is_an_order else None)
    return outcome


def _react(play: RiftPlay, deed: Deed, outcome: Outcome) -> None:
    """Carry out the tactics that waited for this outcome."""
    on = "pass" if outcome.roll.successes else "failure"
    waiting = [each for each in deed.move.tactics if each.on == on] if deed.move else []
    if waiting and (foe := by_id(deed.foe, play.table.in_the_fight)):
        position = len(play.events)
        with play.dice.never_asked_for():
            effects = tactics.perform_all(play, foe, waiting)
        play.events.insert(position, FoeReacted(foe=foe.name, effects=tuple(effects)))
