"""Reading a move's prose from left to right, a whole clause at a time: its subject, its verb, and its outcome.

A clause is applied only if every word of it is accounted for. Words that follow it and are not understood make it void.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from engine.base.text import _lower
from engine.riftwalker.notation.clauses import Fields
from engine.riftwalker.notation.prose import phrases
from engine.riftwalker.notation.prose.amendments import amend
from engine.riftwalker.notation.prose.cursor import Cursor
from engine.riftwalker.notation.prose.leftovers import pass_over, void_the_sentence
from engine.riftwalker.notation.prose.sentence import Names
from engine.riftwalker.notation.prose.story import Outcome, Story
from engine.riftwalker.notation.prose.subjects import read_a_check, read_a_clause, read_a_described_clause
from engine.riftwalker.notation.prose.thread import Thread
from engine.riftwalker.notation.prose.whom import aim_of
from engine.riftwalker.notation.prose.words import pool_named

_BEFORE_TARGETS = r"to|on|at|against|vs|hits|affects|targets(?! (?:\d+|all)$)|targeting"


class Reading(NamedTuple):
    """`unread` is the text that may mean something in the rules, and has no effect."""

    parts: list[Fields]
    unread: list[str]

    @property
    def says_something(self) -> bool:
        return any(part.keys() - {"notes"} for part in self.parts)


def has_a_check(text: str) -> bool:
    return any(re.search(rf"\b(?:{pattern})\b", _lower(text)) for pattern in phrases.CHECKS)


def read_prose(text: str, names: Names, pools: tuple[str, ...] | None, given: Collection[str] = ()) -> Reading:
    """Read a move's prose. `given` names the fields that the move has in the notation, and `pools` are its check's."""
    thread = Thread(Story(Cursor(text, names), tuple(map(pool_named, pools or ())), given))
    for span in thread.cursor.sentences():
        thread.start_a_sentence(*span)
        while thread.take_the_joint():
            _read_what_comes_next(thread)
    fields = thread.story.fields()
    unread = list(fields.pop("unread"))
    return Reading([{name: value} for name, value in fields.items() if value], unread)


def _read_what_comes_next(thread: Thread) -> None:
    cursor = thread.cursor
    if cursor.at > thread.start and not thread.last:
        # As in “Its wounds close as it regains d6”.
        cursor.take(r"as(?= it| he| she)")
    start = cursor.at
    is_a_choice = "or" in thread.joint and not thread.follows_the_check
    if {"else", "otherwise"} & set(thread.joint) and not thread.story.pools:
        void_the_sentence(thread, start)
        return
    if {"else", "otherwise"} & set(thread.joint) or ("or" in thread.joint and not is_a_choice):
        follows_a_failure = not thread.follows_the_check and (thread.outcome or thread.earlier_outcome) == "failure"
        thread.hang_on("pass" if follows_a_failure else "failure")
        is_a_choice = False
    elif is_a_choice and thread.effects and not cursor.peek(phrases.HALF):
        void_the_sentence(thread, start)
        return
    for read in (amend, _outcome, read_a_clause, _targets, read_a_described_clause):
        if read(thread):
            if is_a_choice and thread.last and thread.last.start == start:
                # As in “It flees or heals d6”.
                thread.void_the_last()
            return
        cursor.at = start
    pass_over(thread)


def _outcome(thread: Thread) -> bool:
    cursor = thread.cursor
    start = cursor.at
    if cursor.take(phrases.EITHER_WAY):
        _whatever_the_outcome(thread)
        return True
    clauses = thread.story.clauses
    ends = [clauses[-1].end, *(end for _, end in thread.story.purposes)] if clauses else [0]
    follows_a_check = clauses and clauses[-1].sort == "check" and not cursor.typed(max(ends), start).strip(".;")
    if follows_a_check and not re.search(r"\bfail", cursor.lowered[:start]) and cursor.take(phrases.IF_NOT):
        thread.hang_on("failure")
        return True
    outcome: Outcome = "failure" if cursor.peek(phrases.FAILURE) else "pass"
    if (found := cursor.take(phrases.FAILURE) or cursor.take(phrases.PASSING)) is None:
        return _hit_or_miss(thread)
    # “d6 damage on a failed save” names the outcome of what stands before it.
    looks_back = not thread.has_a_comma or found[0].startswith("unless") or not thread.story.pools
    if looks_back and "and" not in thread.joint:
        thread.look_back(outcome)
    thread.it_may_be_a_walker |= bool(re.search(r"target|victim|creature|\bit\b", found[0]))
    thread.hang_on(outcome)
    read_a_check(thread, start)
    is_whole = cursor.at == cursor.end or not cursor.peek(r"by|(?:an?|the|their) \w+ (?:check|save|roll|test)")
    # As in “If they fail by 5”, which is some other outcome.
    thread.is_lost |= not is_whole
    thread.last = None
    return True


def _whatever_the_outcome(thread: Thread) -> None:
    """The rules harm only a Walker who fails, so a harm that comes either way is void."""
    cursor = thread.cursor
    ends_a_clause = thread.last and (cursor.at == cursor.end or not (thread.joint or thread.has_a_comma))
    if thread.last and ends_a_clause:
        thread.last.outcome = None
        thread.last.is_open = False
        thread.last.is_void |= thread.last.sort != "tactic"
    elif cursor.at == cursor.end:
        thread.story.unread.append((thread.start, cursor.end))
    thread.outcome = thread.subject = thread.last = None
    thread.is_either_way = True


def _hit_or_miss(thread: Thread) -> bool:
    check = thread.story.check
    if check is None or not (found := thread.cursor.take(phrases.HIT_OR_MISS)):
        return False
    cursor = thread.cursor
    # Where the player is told to roll, or is spoken to, the miss is theirs.
    told = cursor.lowered[check.start : check.end]
    is_spoken_to = told.startswith(("make ", "check ")) or cursor.peek(r",? ?you")
    is_the_players = bool(re.search(r"\b(?:roll|check)s?[ +]+\w+ ?$", told) or (is_spoken_to and not found["hit"]))
    outcome: Outcome = "pass" if is_the_players == bool(found["hit"]) else "failure"
    if is_the_players and not thread.has_a_comma:
        thread.look_back(outcome)
    thread.hang_on(outcome)
    return is_the_players or bool(found["hit"])


def _targets(thread: Thread) -> bool:
    """Read targets that stand by themselves, as in “- two RWs”, or that follow a harm, as in “to all PCs”."""
    cursor = thread.cursor
    is_set_apart = not thread.last or thread.has_a_comma or cursor.lowered[cursor.at - 1] == "("
    is_an_object = cursor.take(_BEFORE_TARGETS) or (thread.follows_the_check and cursor.take("from|for|by"))
    stop = thread.end_of_the_clause()
    aim = aim_of(cursor.lowered[cursor.at : stop].strip())
    if aim is None or aim.is_doubtful or not (is_an_object or (is_set_apart and aim.targets)):
        return False
    # As in “d6 damage, and 2 damage to everyone near”.
    harms = [each for each in thread.story.clauses if each.sort == "harm"]
    is_for_one_harm = is_an_object and thread.last in harms[1:]
    if is_for_one_harm or (thread.last and "and" in thread.joint):
        return False
    thread.story.aims.append((aim, (cursor.at, stop)))
    cursor.move_to(stop)
    return True
