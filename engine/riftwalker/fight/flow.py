"""The flow of a fight: sides, rounds, clocks and who is the GM."""

from engine.base.errors import Option, Question, RuleError
from engine.base.limits import STAT_MAX
from engine.base.names import by_id, exactly, valid_name
from engine.core.game import Duty, start_round
from engine.core.table import Player
from engine.dice.rolling import D6, Purpose
from engine.riftwalker.actions import ClearFight, HandOver, SetClock
from engine.riftwalker.events import ClockSet, ClockTicked, FightCleared, GmChanged, SideUp
from engine.riftwalker.fight.conditions import end_conditions
from engine.riftwalker.fight.foes import RiftPlay
from engine.riftwalker.state import MOST_CLOCKS, Clock, FightScore, RiftTable

COUNTDOWN = Purpose(key="countdown", words="countdown")


def suggestion(table: RiftTable) -> str | None:
    """Who might go next. The sides alternate while both have someone left; None means the round is done."""
    walkers = [table.label(walker) for walker in table.pieces if not walker.acted]
    foes = list(table.groups())
    return next(iter(walkers + foes if table.up_next == "walkers" else foes + walkers), None)


def duties(table: RiftTable) -> list[Duty]:
    """Open defences come first. Then it is the suggested Walker's move, or else the GM's."""
    owners = {walker.id: walker.owner for walker in table.pieces}
    if waiting := table.open_defences():
        return list(dict.fromkeys(Duty(owners[each.walker], "defence", volley.id) for volley, each in waiting))
    rested = [walker for walker in table.pieces if not walker.acted]
    if table.living and rested and (table.up_next == "walkers" or not table.groups()):
        return [Duty(rested[0].owner, "turn")]
    return [Duty(gm.id, "turn")] if (gm := by_id(table.gm, table.players)) else []


def switch_sides(play: RiftPlay) -> None:
    side = "foes" if play.table.up_next == "walkers" else "walkers"
    play.change(up_next=side, beat=play.new_id())
    play.emit(SideUp(side=side))


def next_round(play: RiftPlay) -> None:
    start_round(play)
    foes = [foe if foe.defeated else foe.but(actions=foe.per_round, negatable=()) for foe in play.table.foes]
    play.change(foes=tuple(foes), pieces=tuple(walker.but(acted=False) for walker in play.table.pieces))
    for walker in play.table.pieces:
        end_conditions(play, walker, lambda condition: condition.until == "round")
    for clock in play.table.clocks:
        if clock.rounds:
            play.emit(ClockTicked(name=clock.name, rounds=play.add(clock, rounds=-1).rounds))


def set_clock(play: RiftPlay, action: SetClock) -> None:
    """A countdown of d6 rounds unless they are given. 0 takes the clock away."""
    name = valid_name(action.name)
    rounds = play.dice.numbers(D6, 1, COUNTDOWN)[0] if action.rounds is None else action.rounds
    if not 0 <= rounds <= STAT_MAX:
        raise RuleError(f"A clock runs for up to {STAT_MAX:,} rounds.")
    if old := exactly(name, play.table.clocks):
        play.discard(old)
    elif not rounds:
        raise RuleError(f"There is no clock called {name} to take away.")
    if rounds:
        if len(play.table.clocks) == MOST_CLOCKS:
            raise RuleError(f"A fight holds {MOST_CLOCKS} clocks. Take one away with /clock rounds:0.")
        play.place(Clock(id=play.new_id(), name=name, rounds=rounds))
    play.emit(ClockSet(name=name, rounds=rounds))


def clear_fight(play: RiftPlay, action: ClearFight) -> None:
    """The Walkers stay as they are, wounds included."""
    walkers = tuple(walker.but(acted=False) for walker in play.table.pieces)
    play.change(foes=(), breeds=(), clocks=(), volleys=(), pieces=walkers)
    play.change(round=1, up_next=None, score=FightScore(), beat=play.new_id())
    play.emit(FightCleared())


def possible_gms(table: RiftTable) -> list[Player]:
    return [player for player in table.players if not player.guest and player.id != table.gm]


def hand_over(play: RiftPlay, action: HandOver) -> None:
    heirs = possible_gms(play.table)
    if not heirs:
        raise RuleError("Nobody else is seated. The next GM can /table join.")
    if action.player is None:
        raise Question("Who is the GM from now on?", [Option(each.name, action.but(player=each.id)) for each in heirs])
    heir = play.find(action.player, heirs, "other player")
    play.change(gm=heir.id)
    play.emit(GmChanged(player=heir.name))


def ensure_a_gm(play: RiftPlay) -> None:
    """A table with players has a GM, unless the last one left with the stats hidden. Then the place waits for them."""
    table = play.table
    gm = by_id(table.gm, table.players)
    if (gm and not gm.guest) or (table.hides and table.gm is not None):
        return
    heir = next((player for player in table.players if not player.guest), None)
    play.change(gm=heir.id if heir else None)
    if heir:
        play.emit(GmChanged(player=heir.name))
