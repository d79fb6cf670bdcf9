"""What moves do among the foes: guard, barrier, sacrifice, summon, heal and threat."""

from engine.base.errors import RuleError
from engine.base.names import fold
from engine.core.play import capped
from engine.dice.rolling import Purpose
from engine.riftwalker.fight.foes import RiftPlay, fall, spawn
from engine.riftwalker.notation.bestiary import MOST_FOES, MOST_THREAT, Tactic, summoned
from engine.riftwalker.state import Effect, Foe, RiftTable, Track

TACTIC = Purpose(key="{verb}", words="{verb}")


def served_by(table: RiftTable, foe: Foe, tactic: Tactic, named: Foe | None) -> Foe | None:
    """Who a tactic is for. None means that a guard or sacrifice has nobody to serve."""
    if tactic.verb == "barrier":
        return named or max(table.living, key=lambda each: each.toughness)
    if tactic.verb not in ("guard", "sacrifice"):
        return named or foe
    others = [each for each in table.living if each.id != foe.id]
    worthy = [each for each in others if each.type != foe.type and not each.hazard]
    if named:
        if named not in (worthy if tactic.verb == "guard" else others):
            raise RuleError(
                f"{foe.name} cannot do that for {named.name}: nobody serves itself, its own type or a hazard."
            )
        return named
    if tactic.foe:
        allowed = worthy if tactic.verb == "guard" else others
        worthy = [each for each in allowed if fold(tactic.foe) in (fold(each.type), fold(each.name))]
    return max(worthy, key=lambda each: each.toughness, default=None)


def perform(play: RiftPlay, foe: Foe, tactic: Tactic, served: Foe) -> list[Effect]:
    foe, served = play.current(foe), play.current(served)
    if tactic.verb == "summon":
        return _summon(play, tactic)
    if tactic.verb == "sacrifice":
        return [_sacrifice(play, foe, served)]
    if tactic.amount is None:
        play.update(foe, guarding=served.id)
        return [Effect(verb="guard", foe=served.name)]
    amount = tactic.amount.roll(play.dice, TACTIC.of(verb=tactic.verb), secret=True).total
    if tactic.verb == "barrier":
        amount = play.update(served, barrier=max(served.barrier, capped(amount))).barrier
    elif tactic.verb == "threat":
        amount = play.update(served, threat=capped(served.threat + amount, MOST_THREAT)).threat
    else:
        for track in served.tracks:
            _restore(play, served, track, capped(amount))
    return [Effect(verb=tactic.verb, foe=served.name, amount=amount)]


def _restore(play: RiftPlay, foe: Foe, track: Track, amount: int) -> int:
    """Refill a track up to its maximum, and return what did not fit."""
    foe = play.current(foe)
    given = min(amount, foe.most(track) - foe.left(track))
    play.add(foe, **{track: given})
    return amount - given


def _sacrifice(play: RiftPlay, foe: Foe, lord: Foe) -> Effect:
    surplus = 0
    for track in foe.tracks:
        surplus += _restore(play, lord, track if track in lord.tracks else lord.tracks[0], foe.left(track))
    play.update(lord, threat=capped(lord.threat + surplus, MOST_THREAT))
    play.update(foe, **dict.fromkeys(foe.tracks, 0))
    fall(play, foe, "sacrificed")
    return Effect(verb="sacrifice", foe=lord.name, amount=foe.toughness - surplus, surplus=surplus)


def _summon(play: RiftPlay, tactic: Tactic) -> list[Effect]:
    block = summoned(tactic.foe or "", [breed.type for breed in play.table.breeds])
    assert block is not None
    wanted = tactic.amount.plus if tactic.amount else 1
    count = min(wanted, MOST_FOES - len(play.table.living))
    if count < wanted:
        play.remark(f"The fight is full at {MOST_FOES} foes, so {block.name} could not be summoned in full.")
    # A summoned foe acts from the next round.
    foes = [play.update(spawn(play, block.name, lone=count == 1), actions=0) for _ in range(count)]
    return [Effect(verb="summon", foe=foe.name) for foe in foes]
