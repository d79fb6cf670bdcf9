"""Counters and conditions on cards, boards and pictures."""

from collections.abc import Sequence

from cogs.kit.present.cards import MENU_SIZE, Choice, Group
from cogs.kit.present.markdown import clip, plain
from cogs.kit.present.phone import button_lines
from cogs.kit.present.screens import Pieces
from engine import legal_actions
from engine.base.model import Event
from engine.core.actions import SetCondition
from engine.core.events import CounterSet
from engine.core.table import AnyTable, Markable
from engine.registry import GAMES
from engine.shared.marks import counter_changes_of, counter_nudges

# What a picture's row and a card's status have room for. The board's text has them all.
_MOST_DRAWN, _MOST_IN_A_STATUS, _DRAWN_LENGTH = 6, 3, 18
_FEW_NUDGES = 4
_TITLE = "🔢 Counters…"


def counters_of(thing: Markable) -> list[str]:
    """Markdown."""
    return [f"{plain(each.name)} {each.value}" for each in thing.counters]


def marks_of(thing: Markable) -> list[str]:
    """Markdown."""
    return [*map(plain, thing.condition_names()), *counters_of(thing)]


def first_counters_of(thing: Markable) -> list[str]:
    return _first(counters_of(thing), _MOST_IN_A_STATUS) if thing.counters else []


def drawn_marks_of(thing: Markable) -> list[str]:
    """Plain text."""
    conditions = (clip(name, _DRAWN_LENGTH) for name in thing.condition_names())
    counters = (f"{clip(each.name, _DRAWN_LENGTH - 4)} {each.value}" for each in thing.counters)
    marks = _first([*conditions, *counters], _MOST_DRAWN)
    return [*(f"{each}," for each in marks[:-1]), *marks[-1:]]


def counter_groups(table: AnyTable, events: Sequence[Event], room: int) -> list[Group]:
    """Plus and minus for every counter. With too few lines of `room`, only the one just changed has buttons.

    The rest are then in a menu, or failing that, under More.
    """
    holders = [each for each in table.things() if getattr(each, "counters", None) and isinstance(each, Markable)]
    if not holders:
        return []
    changed = {(each.subject, each.name) for each in events if isinstance(each, CounterSet)}
    every, latest = list[Choice](), list[Choice]()
    for holder in holders:
        if len(every) > MENU_SIZE and all(subject != holder.id for subject, _ in changed):
            continue
        label = table.label(holder)
        for action in counter_nudges(holder):
            every.append(Choice(f"{label}: {action.name} {action.by:+}", action))
            if (holder.id, action.name) in changed:
                latest.append(Choice(f"{action.name} {action.by:+}", action))
    if len(every) <= _FEW_NUDGES and button_lines(every) <= room:
        return [Group(_TITLE, every, is_spare=not latest)]
    has_menu = room > button_lines(latest) and len(every) > len(latest)
    menu = Group(_TITLE, every if has_menu else [], wide=0, more=Pieces(everyone=True), is_spare=True)
    return [Group(_TITLE, latest), menu]


def marking(table: AnyTable, thing: Markable) -> list[Choice]:
    """Everything that can be done to one thing's counters and conditions."""
    choices = [
        Choice(f"Remove {each.name}" if each.remove else f"{each.name} {each.by:+}" if each.by else "Counter…", each)
        for each in counter_changes_of(GAMES[table.game], table, thing)
    ]
    conditions = [each for each in legal_actions(table, only=SetCondition) if each.target == thing.id]
    return [*choices, *(Choice(f"Clear {each.name}" if each.clear else "Condition…", each) for each in conditions)]


def _first(texts: list[str], most: int) -> list[str]:
    return texts if len(texts) <= most else [*texts[: most - 1], f"{len(texts) - most + 1} more"]
