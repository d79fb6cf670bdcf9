"""Counters and conditions on cards, boards and pictures."""

from collections.abc import Sequence

from cogs.kit.present.choices import Choice, Group
from cogs.kit.present.markdown import Markdown, clip
from engine import legal_actions
from engine.base._own_names import OwnName
from engine.base.model import Event
from engine.base.wording import Series, Text
from engine.core.actions import SetCondition, SetCounter
from engine.core.events import CounterSet
from engine.core.table import AnyTable, Bearer, Markable
from engine.registry import GAMES
from engine.shared.marks import counter_changes_of, plus_and_minus_of_counters

# What a picture's row and a card's status have room for. The board's text has them all.
_MOST_DRAWN = 6
_MOST_IN_A_STATUS = 3
_DRAWN_LENGTH = 18
_ADD_A_CONDITION = Text("Add a condition…")


def counters_of(thing: Markable) -> list[str]:
    return [_counter(each.name, each.value) for each in thing.counters]


def marks_of(thing: Markable) -> list[str]:
    """Return a thing's conditions and counters."""
    conditions = (
        lasting(Markdown("{name}", name=name), thing.rounds_left(name) if isinstance(thing, Bearer) else None)
        for name in thing.condition_names()
    )
    return [*conditions, *counters_of(thing)]


def lasting(condition: str, rounds: int | None) -> str:
    """Return a condition with the rounds that it has left."""
    if rounds is None:
        return condition
    return Markdown.plural(
        "{condition} for {count} round", "{condition} for {count} rounds", count=rounds, condition=condition
    )


def first_counters_of(thing: Markable) -> list[str]:
    """Return the counters that a turn's card has room for. One that is at 0 is only on the board."""
    return _first([_counter(each.name, each.value) for each in thing.counters if each.value], _MOST_IN_A_STATUS)


def drawn_marks_of(thing: Markable) -> list[str]:
    """Return the conditions and counters that a picture's row has room for."""
    conditions = (clip(name, _DRAWN_LENGTH) for name in thing.condition_names())
    counters = (Series(" ", [clip(each.name, _DRAWN_LENGTH - 4), each.value]) for each in thing.counters)
    marks = _first([*conditions, *counters], _MOST_DRAWN)
    return [*(Text("{mark},", mark=each) for each in marks[:-1]), *marks[-1:]]


def counter_groups(table: AnyTable, events: Sequence[Event], room: int = 0) -> list[Group]:
    """Return plus and minus for the counter that has just changed. Idle ones are under More, whatever the `room`."""
    changed = {(each.subject, each.name) for each in events if isinstance(each, CounterSet)}
    if len(changed) != 1:
        return []
    choices = [
        Choice(_change_to_a_counter(action, table.label(holder)), action)
        for holder in table.markables()
        for action in plus_and_minus_of_counters(holder)
        if (holder.id, action.name) in changed
    ]
    return [Group(Text("🔢 Change a counter…"), choices)]


def counter_choices(table: AnyTable) -> list[Choice]:
    """Return plus and minus for the players' counters. A piece's are on its own panel."""
    return [
        Choice(_change_to_a_counter(action, table.label(holder)), action)
        for holder in table.players
        for action in plus_and_minus_of_counters(holder)
    ]


def marking(table: AnyTable, thing: Markable) -> list[Choice]:
    """Return everything that can be done to one thing's counters and conditions."""
    counters = counter_changes_of(GAMES[table.game], table, thing)
    counted = [each.name for each in thing.counters]
    choices = []
    for change in counters:
        is_new = change.name and change.name not in counted
        label = _starting(change.name or "", table) if is_new else _change_to_a_counter(change)
        choices.append(Choice(label, change))
    for action in legal_actions(table, only=SetCondition):
        if action.target == thing.id:
            label = Text("Clear {condition}", condition=action.name or "") if action.clear else _ADD_A_CONDITION
            choices.append(Choice(label, action))
    return choices


def _starting(name: str, table: AnyTable) -> Text:
    is_in_use = any(counter.name == name for each in table.markables() for counter in each.counters)
    return Text("Start counting {counter}", counter=name if is_in_use else OwnName(name))


def _counter(name: str, value: int) -> Text:
    return Markdown("{name} {value}", name=name, value=value)


def _change_to_a_counter(action: SetCounter, holder: str = "") -> Text:
    name = action.name or ""
    if action.remove:
        return Text("Stop counting {counter}", counter=name)
    return step_in_words(name, action.by, holder) if action.by else Text("Count something…")


def step_in_words(what: str, by: int, holder: str = "") -> Text:
    """Return the label of a button that raises or lowers a number by 1."""
    if holder:
        return Text("Raise {holder}'s {what}" if by > 0 else "Lower {holder}'s {what}", holder=holder, what=what)
    return Text("Raise {what}" if by > 0 else "Lower {what}", what=what)


def _first(texts: list[str], most: int) -> list[str]:
    if len(texts) <= most:
        return texts
    return [*texts[: most - 1], Text("{count} more", count=len(texts) - most + 1)]
