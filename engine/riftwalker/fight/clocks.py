"""Countdowns, and what follows when one runs out."""

from engine.base.errors import Option, Question
from engine.base.names import exactly, fold, valid_name
from engine.base.wording import Text
from engine.core.events import Adjusted
from engine.riftwalker.actions import SetClock
from engine.riftwalker.events import ClockSet
from engine.riftwalker.fight import foes
from engine.riftwalker.fight.chair import take_the_chair
from engine.riftwalker.fight.endings import renew_if_over
from engine.riftwalker.fight.entering import learn
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import Consequence, Countdown
from engine.riftwalker.notation.clauses import read_consequence
from engine.riftwalker.state import Clock, RiftPlay, RiftTable
from engine.shared.clocks import _offered_name, ask_how_long, make_room_for, rounds_of, take_away, tick

NOTHING = "nothing"
_MOST_OFFERED = 10


def set_clock(play: RiftPlay, action: SetClock) -> None:
    """Start a countdown, by default of d6 rounds, or with 0 take it away. Set again, it keeps what follows it."""
    name = valid_name(action.name)
    if action.choose:
        raise _question(play.table, action.but(name=_offered_name(play, action.name)))
    if rounds := rounds_of(play, action):
        known = library.with_samples((breed.type for breed in play.table.breeds), play.language)
        renew_if_over(play)
        old = exactly(name, play.table.clocks)
        then = consequence_of(action.then)
        if then and then.foe:
            types = action.types or library.types_for(then.foe, known)
            take_the_chair(play)
            learn(play, types)
            then = then.but(foe=types[0].name)
        start_clock(play, Countdown(name=name, rounds=rounds, then=old.then if old and action.then is None else then))
    else:
        play.emit(ClockSet(name=take_away(play, name), rounds=0))


def consequence_of(text: str | None) -> Consequence | None:
    return None if text is None or fold(text) in (NOTHING, "none") else read_consequence(text)


def start_clock(play: RiftPlay, countdown: Countdown) -> None:
    name = countdown.name
    rounds = countdown.rounds
    then = countdown.then
    old = exactly(name, play.table.clocks)
    make_room_for(play, name)
    play.place(
        Clock(
            id=play.new_id(),
            name=name,
            rounds=rounds,
            full=rounds,
            then=then,
            of=old.of if old and play.table.is_running(old) else None,
        )
    )
    play.emit(ClockSet(name=name, rounds=rounds, then=then))


def tick_clocks(play: RiftPlay) -> None:
    """Take a round off each clock. Of two that run out together, the one set first decides the fight."""
    for clock in play.table.clocks:
        if play.table.is_running(clock) and not play.table.result:
            tick(play, clock)
            if clock.rounds == 1:
                foes.follow(play, clock.then, clock.name)


def reconcile(play: RiftPlay, clock: Clock) -> None:
    """Keep a corrected clock's full length in step, and let it run out at 0."""
    [before] = (each.before or 0 for each in play.events if isinstance(each, Adjusted))
    has_run = before < (clock.full or 0)
    play.update(clock, full=max(clock.rounds, clock.full or 0) if has_run or not clock.rounds else clock.rounds)
    if not clock.rounds and not play.table.result and play.table.is_running(clock.but(rounds=1)):
        foes.follow(play, clock.then, clock.name)


def _question(table: RiftTable, action: SetClock) -> Question:
    if action.then is None:
        answers = {NOTHING: Text("Nothing"), "win": Text("The Walkers win"), "lose": Text("The Walkers lose")}
        names = [each.name for each in table.breeds[:_MOST_OFFERED] if not each.type.objective]
        answers |= {str(Consequence(verb="add", foe=name)): Text("Add {foe}", foe=name) for name in names}
        options = [Option(label, action.but(then=then)) for then, label in answers.items()]
        return Question(Text("What happens when it runs out?"), options)
    return ask_how_long(action)
