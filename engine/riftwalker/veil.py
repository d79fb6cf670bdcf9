"""The one filter behind `foe-stats: hidden`. What passes through it holds no foe's numbers at all."""

from engine.base.errors import RuleError
from engine.base.model import Actor, Event
from engine.base.names import exactly
from engine.core.events import Adjusted
from engine.core.table import AnyTable
from engine.dice.expression import Expression
from engine.riftwalker.events import Attacked, Checked, Defended, FoeHit, FoesActed, MoraleChecked
from engine.riftwalker.notation.bestiary import GivenStats, Move
from engine.riftwalker.state import CheckRoll, Deed, Foe, Outcome, RiftTable, Volley

# A veiled track holds an index into these.
GRADES = ("spent", "badly hurt", "hurt", "unhurt")


def grade(left: int, most: int) -> int:
    if left == most:
        return GRADES.index("unhurt")
    if 2 * left > most:
        return GRADES.index("hurt")
    return GRADES.index("badly hurt" if left else "spent")


def require_sight_of(table: AnyTable | None, actor: Actor, block: str) -> None:
    """Refuse to show a stat block that a fight is hiding."""
    if isinstance(table, RiftTable) and table.hides and exactly(block, table.breeds) and not table.is_run_by(actor):
        raise RuleError(f"The stats of {block} are hidden in this fight. /table show says how it looks.")


def veil_table(table: RiftTable) -> RiftTable:
    # Stat blocks hold the numbers too, and a tally of dice or of damage would give away how many were rolled.
    foes, volleys = tuple(map(_foe, table.foes)), tuple(map(_volley, table.volleys))
    return table.but(foes=foes, volleys=volleys, breeds=(), tallies=(), score=table.score.but(dealt=0))


def veil_event(event: Event) -> Event:
    match event:
        case FoesActed():
            return event.but(deeds=tuple(map(_deed, event.deeds)))
        case Defended():
            return event.but(outcome=_outcome(event.outcome))
        case Attacked():
            return event.but(roll=_roll(event.roll), damage=0 if event.roll.entered else event.damage)
        case Checked(against=str()):
            return event.but(roll=_roll(event.roll))
        case FoeHit():
            barrier = ("held" if event.absorbed == event.amount else "broke") if event.absorbed else None
            return event.but(absorbed=None, left=None, amount=None if event.entered else event.amount, barrier=barrier)
        case MoraleChecked():
            return event.but(faces=(), morale=None)
        case Adjusted(noun="foe") if event.stat != "defeated":
            return event.but(before=None, after=None)
    return event


def _foe(foe: Foe) -> Foe:
    grades = {track: grade(foe.left(track), foe.most(track)) for track in foe.tracks}
    mosts = {f"{track}_max": len(GRADES) - 1 for track in foe.tracks}
    flags = {"per_round": min(foe.per_round, 2), "actions": min(foe.actions, 1), "barrier": min(foe.barrier, 1)}
    return foe.but(veiled=True, threat=0, full_threat=None, morale=None, given=GivenStats(), **grades, **mosts, **flags)


def _roll(roll: CheckRoll) -> CheckRoll:
    """The number of dice would give away the Threat. So would the successes, to a player who entered all sixes."""
    return roll.but(faces=(), successes=min(roll.successes, 1), veiled=True) if roll.entered else roll.but(faces=())


def _outcome(outcome: Outcome) -> Outcome:
    return outcome.but(roll=_roll(outcome.roll))


def _move(move: Move) -> Move:
    return move.but(tactics=tuple(tactic.but(amount=tactic.amount and Expression()) for tactic in move.tactics))


def _deed(deed: Deed) -> Deed:
    effects = tuple(effect.but(amount=None, surplus=None) for effect in deed.effects)
    return deed.but(move=deed.move and _move(deed.move), effects=effects, threat=0)


def _volley(volley: Volley) -> Volley:
    defences = tuple(each.but(outcome=each.outcome and _outcome(each.outcome)) for each in volley.defences)
    return volley.but(deeds=tuple(map(_deed, volley.deeds)), defences=defences)
