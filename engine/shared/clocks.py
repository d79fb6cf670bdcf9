"""Countdowns, which any table can have."""

from typing import Any

from engine.base._languages import own_words
from engine.base.errors import Option, Question, RuleError
from engine.base.limits import MOST_CLOCKS, STAT_MAX, TEXT_LENGTH
from engine.base.names import exactly, fresh_names, valid_name
from engine.base.text import tidy
from engine.base.wording import Text
from engine.core.play import Play
from engine.core.table import AnyTable, RoundClock
from engine.core.tools import ClockStarted, ClockTicked, StartClock
from engine.dice.rolling import D6, Purpose

COUNTDOWN = Purpose(key="countdown", words="countdown")
_UNNAMED = "Countdown"  # not a message


def start_clock(play: Play[Any], action: StartClock) -> None:
    """Start a clock, or set one again. Its `then` is only said, since no rule of this game follows from it."""
    name = valid_name(action.name)
    if action.choose:
        raise ask_how_long(action.but(name=_offered_name(play, action.name)))
    if len(says := tidy(action.then or "")) > TEXT_LENGTH:
        raise RuleError(Text("What follows a clock holds up to {most} characters.", most=TEXT_LENGTH))
    if not (rounds := rounds_of(play, action)):
        play.emit(ClockStarted(name=take_away(play, name), rounds=0))
        return
    old: RoundClock | None = exactly(name, play.table.clocks)
    kept = old.says if old and action.then is None else says or None
    make_room_for(play, name)
    play.place(RoundClock(id=play.new_id(), name=name, rounds=rounds, full=rounds, says=kept))
    play.emit(ClockStarted(name=name, rounds=rounds, says=kept))
    if says:
        play.remark(Text("When it runs out I say so, and the rest is up to you."))


def ask_how_long(action: StartClock) -> Question:
    lengths = [Option(str(rounds), action.but(rounds=rounds, choose=False)) for rounds in range(1, 7)]
    return Question(Text("How many rounds?"), [Option(Text("Roll a d6"), action.but(choose=False)), *lengths])


def rounds_of(play: Play[Any], action: StartClock) -> int:
    rounds = play.dice.numbers(D6, 1, COUNTDOWN)[0] if action.rounds is None else action.rounds
    if not 0 <= rounds <= STAT_MAX:
        raise RuleError(Text("A clock runs for up to {most:,} rounds.", most=STAT_MAX))
    return rounds


def make_room_for(play: Play[Any], name: str) -> None:
    if old := exactly(name, play.table.clocks):
        play.discard(old)
    if len(play.table.clocks) == MOST_CLOCKS:
        raise RuleError(Text("A table holds {most} clocks. Take one away with /clock rounds:0.", most=MOST_CLOCKS))


def take_away(play: Play[Any], name: str) -> str:
    """Take a clock away, and return its name as it was spelt."""
    old: RoundClock | None = exactly(name, play.table.clocks)
    if old is None:
        raise RuleError(Text("There is no clock called {clock} to take away.", clock=name))
    play.discard(old)
    return old.name


def tick(play: Play[Any], clock: RoundClock) -> None:
    if clock.rounds:
        play.emit(ClockTicked(name=clock.name, rounds=play.add(clock, rounds=-1).rounds, says=clock.says))


def new_clocks(table: AnyTable) -> list[StartClock]:
    return [StartClock(name=_numbered(_UNNAMED, table), choose=True)] if len(table.clocks) < MOST_CLOCKS else []


def _offered_name(play: Play[Any], name: str) -> str:
    """Put the name that a button gave into the table's language."""
    ours = own_words(_UNNAMED, play.language)
    return _numbered(ours, play.table) if ours != _UNNAMED and name.startswith(f"{_UNNAMED} ") else name


def _numbered(name: str, table: AnyTable) -> str:
    return fresh_names(name, 1, [clock.name for clock in table.clocks], always_number=True)[0]
