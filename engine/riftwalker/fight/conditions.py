"""Conditions on Walkers and foes, and how they end."""

import re
from collections.abc import Callable

from engine.base._languages import own_words
from engine.base._own_names import spellings
from engine.base.errors import Option, Question, RuleError
from engine.base.limits import MOST_CONDITIONS
from engine.base.names import Word, _english_for, find_named, valid_name
from engine.base.text import straighten, tidy
from engine.base.wording import Text
from engine.core.actions import SetCondition
from engine.core.lasting import is_the_same_condition, warning_of_its_length, without_its_rounds
from engine.riftwalker.actions import Afflict, ClearCondition
from engine.riftwalker.events import Afflicted, AwayChanged, ConditionEnded
from engine.riftwalker.fight.checks import may_run, require_own
from engine.riftwalker.notation.bestiary import POOLS, Condition, Pool
from engine.riftwalker.notation.clauses import read_condition
from engine.riftwalker.state import Affliction, Foe, RiftPlay, Walker
from engine.shared.marks import has_room_for, put_on

# The word after a modifier.
_MODIFIED = re.compile(r"(?<=[+-]\d )[^\W\d]+")
# The names that are stored for what a player does not name.
_UNNAMED = {"Condition": Text("A Condition"), "Power": Text("A Power")}  # not a message


def afflict_walker(
    play: RiftPlay,
    walker: Walker,
    condition: Condition,
    foe: int | None = None,
    *,
    order: str | None = None,
    passes: Pool | None = None,
) -> None:
    """Put a condition on a Walker. The same one on the same pool is renewed, not doubled, and takes the new value."""
    kept = [
        each
        for each in play.current(walker).afflictions
        if (each.condition.pool, each.passes) != (condition.pool, passes)
        or not is_the_same_condition(each.condition.name, condition.name)
    ]
    if len(kept) == MOST_CONDITIONS:
        oldest = kept.pop(0).condition
        play.remark(
            Text(
                "{walker} holds {most} conditions, so {condition} has gone.",
                walker=walker.name,
                most=MOST_CONDITIONS,
                condition=oldest.name,
            )
        )
    play.update(walker, afflictions=(*kept, Affliction(condition=condition, foe=foe, order=order, passes=passes)))


def end_conditions(play: RiftPlay, walker: Walker, ends: Callable[[Condition], bool]) -> None:
    afflictions = play.current(walker).afflictions
    ended = [each for each in afflictions if ends(each.condition)]
    for each in ended:
        play.emit(ConditionEnded(target=walker.name, condition=each.condition.name))
    if ended:
        play.update(walker, afflictions=tuple(each for each in afflictions if not ends(each.condition)))


def count_a_round(play: RiftPlay, walker: Walker) -> None:
    end_conditions(play, walker, lambda condition: condition.until == "round" or condition.rounds == 1)
    afflictions = (
        each.but(condition=each.condition.but(rounds=rounds - 1)) if (rounds := each.condition.rounds) else each
        for each in play.current(walker).afflictions
    )
    play.update(walker, afflictions=tuple(afflictions))


def has_acted(play: RiftPlay, walker: Walker) -> None:
    end_conditions(play, walker, lambda condition: condition.until == "action")
    if walker.away:
        play.emit(AwayChanged(walker=play.table.label(walker), away=False))
    play.update(walker, away=False)
    # What is done between fights does not use up the first turn of the next.
    if play.table.foes:
        play.update(walker, acted=True)
        play.change(up_next="foes")


def set_condition(play: RiftPlay, action: SetCondition) -> None:
    if action.clear:
        clear_condition(play, ClearCondition(target=action.target, name=action.name))
    else:
        afflict(play, Afflict(target=action.target, name=action.name))


def afflict(play: RiftPlay, action: Afflict) -> None:
    table = play.table
    if action.target is None:
        if not table.living:
            raise RuleError(Text("No foe is standing. To put a condition on a Walker, name them in /condition."))
        raise Question(Text("On which foe?"), [Option(foe.name, action.but(target=foe.id)) for foe in table.living])
    everyone: list[Foe | Walker] = [*table.living, *table.pieces]
    target = play.find(action.target, everyone, Text("foe or Walker"))
    play.pin(target=target.id)
    if action.name is None:
        unnamed = [Option(label, action.but(name=own_words(name, play.language))) for name, label in _UNNAMED.items()]
        raise Question(
            Text("What is put on {target}?", target=target.name),
            [*unnamed, Option(Text("Name it…"), action, typed="name")],
        )
    if isinstance(target, Walker):
        condition = read_condition(_MODIFIED.sub(_with_its_pool_in_english, straighten(tidy(action.name))))
        if condition.pool == "checked":
            raise RuleError(Text("Name the pool that it weakens, like “Shaken -2 mind”."))
        afflict_walker(play, require_own(play, target), condition)
        play.emit(Afflicted(target=target.name, condition=str(condition)))
        if warning := warning_of_its_length(condition.name):
            play.remark(warning)
        return
    typed, rounds = without_its_rounds(tidy(action.name))
    name = valid_name(typed)
    if not has_room_for(target, name):
        raise RuleError(
            Text(
                "{target} holds {most} conditions. The GM can clear one with /condition.",
                target=target.name,
                most=MOST_CONDITIONS,
            )
        )
    play.emit(Afflicted(target=target.name, condition=name, rounds=rounds))
    put_on(play, target, name, rounds)
    earlier = (each for each in target.negatable if not is_the_same_condition(each, name))
    terms = tuple(each for each in target.terms or () if each.name != name)
    play.update(target, negatable=(*earlier, name), terms=terms or None)
    play.change(up_next="foes")
    # A GM who also plays a Walker may be only keeping track.
    is_named = all(name not in spellings(each) for each in _UNNAMED)
    is_keeping_track = table.is_presided_over_by(play.actor.user) and is_named
    if len(own := [walker for walker in table.pieces if play.owns(walker)]) == 1 and not is_keeping_track:
        play.remark(Text("That is the action of {walker}.", walker=own[0].name))
        has_acted(play, own[0])


def clear_condition(play: RiftPlay, action: ClearCondition) -> None:
    table = play.table
    runs_foes = table.is_run_by(play.actor)
    everyone: list[Foe | Walker] = [*table.pieces, *table.living]
    named = None if action.target is None else play.find(action.target, everyone, Text("foe or Walker"))
    if isinstance(named, Walker):
        require_own(play, named)
    elif named and not runs_foes:
        raise RuleError(Text("Only the GM can clear a condition from a foe."))
    if named is None or action.name is None:
        allowed = [each for each in everyone if (may_run(play, each) if isinstance(each, Walker) else runs_foes)]
        options = [
            Option(
                Text("{holder}: {condition}", holder=play.table.label(each), condition=name),
                action.but(target=each.id, name=name),
            )
            for each in ([named] if named else allowed)
            for name in _names(each)
        ]
        if not options:
            raise RuleError(Text("There is no condition to clear."))
        raise Question(Text("Clear which condition?"), options)
    held = _names(named)
    name = find_named(play._as_named(action.name, held), held, Text("condition on {holder}", holder=named.name))
    if isinstance(named, Walker):
        end_conditions(play, named, lambda condition: condition.name == name)
    else:
        negatable = tuple(each for each in named.negatable if each != name)
        play.update(named, conditions=tuple(each for each in named.conditions if each != name), negatable=negatable)
        play.emit(ConditionEnded(target=named.name, condition=name.name))


def _names(holder: Foe | Walker) -> list[Word]:
    return [Word(name) for name in holder.condition_names()]


def _with_its_pool_in_english(found: re.Match[str]) -> str:
    return found[0] if found[0].lower() in POOLS else _english_for(found[0], POOLS) or found[0]
