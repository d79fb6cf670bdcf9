"""Turns in seat order, one action in each, and the last round."""

from engine.base.errors import Option, RuleError
from engine.base.names import by_id
from engine.core.game import note_starter, pass_turn, start_round
from engine.core.play import Play, capped
from engine.fantos.actions import (
    DrawZodraz,
    Harvest,
    Hire,
    LastRoundOver,
    LastTurn,
    Tasking,
    TurnTaken,
    WarUnanswered,
    ZodrazDrawn,
)
from engine.fantos.state import Citadel, FantosTable

FantosPlay = Play[FantosTable]


def take_action(play: FantosPlay, citadel: Citadel, action: Tasking) -> None:
    """Use a Citadel's one action. Out of turn, this starts its turn."""
    table = play.table
    goes_on = isinstance(action, Harvest) and action.next_turn and table.acted and table.last_turns is None
    if not table.has_a_turn_left(citadel.id) and not action.again:
        raise too_late(table, citadel, action)
    if table.turn != citadel.id or goes_on:
        _start_turn(play, citadel.id, is_passed=False)
        play.give_turn(citadel.id)
        play.emit(TurnTaken(player=citadel.name))
    elif table.acted and not action.again:
        if table.last_turns is not None:
            raise too_late(table, citadel, action)
        raise RuleError(
            f"{citadel.name} has taken this turn's action. End the turn with /turn, unless a card allows another.",
            [Option("A card allows it", action.but(again=True))],
        )
    note_starter(play, citadel.id)
    _close_battle(play)
    play.change(acted=True)


def too_late(table: FantosTable, citadel: Citadel, action: Tasking | Hire) -> RuleError:
    standings = ", ".join(f"{each.name} {each.shards}" for _, each in table.standings())
    return RuleError(
        f"Zodraz is drawn, and {citadel.name} has taken their last action. The standings: {standings}.",
        [Option("A card allows it", action.but(again=True))],
    )


def hand_on(play: FantosPlay, following: int | None) -> None:
    note_starter(play, play.table.turn if play.table.turn in play.table.sides() else None)
    was_over = play.table.is_played_out
    _start_turn(play, following)
    if play.table.is_played_out and not was_over:
        play.give_turn(following)
    else:
        pass_turn(play, following)


def next_round(play: FantosPlay) -> None:
    order, number = play.table.turn_order(), play.table.round
    first = next((each for each in order if play.table.has_a_turn_left(each)), play.table.after(None))
    _start_turn(play, first)
    play.change(round=number)
    start_round(play)
    pass_turn(play, first)


def draw_zodraz(play: FantosPlay, action: DrawZodraz) -> None:
    table = play.table
    if table.last_turns is not None:
        raise RuleError("Zodraz has been drawn already. If that was a mistake, use /undo.")
    play.change(last_turns=tuple(citadel.id for citadel in table.players), drew_zodraz=True)
    play.emit(ZodrazDrawn(player=table.turn_name or play.actor.name))


def forget_absent(play: FantosPlay) -> None:
    table, seated = play.table, play.table.sides().keys()
    if table.battle and not {table.battle.attacker, table.battle.defender} <= seated:
        play.change(battle=None)
    if table.last_turns:
        play.change(last_turns=tuple(each for each in table.last_turns if each in seated))


def _start_turn(play: FantosPlay, identifier: int | None, *, is_passed: bool = True) -> None:
    """A Citadel that another goes before, without having acted or passed, keeps its last turn."""
    table = play.table
    _close_battle(play)
    if table.last_turns is not None:
        is_used = is_passed or table.acted or table.drew_zodraz
        left = tuple(each for each in table.last_turns if each != table.turn or not is_used)
        play.change(last_turns=left, drew_zodraz=False)
        if table.last_turns and not left:
            play.emit(LastRoundOver())
        elif left == (identifier,):
            play.emit(LastTurn(player=table.player(identifier).name))
    order = table.turn_order()
    has_come_round = table.turn in order and identifier in order and order.index(identifier) <= order.index(table.turn)
    if has_come_round and table.starter is not None:
        play.change(round=capped(table.round + 1))
    play.change(acted=False, pieces=tuple(p.but(tasked=False) if p.owner == identifier else p for p in table.pieces))


def _close_battle(play: FantosPlay) -> None:
    battle, players = play.table.battle, play.table.players
    attacker, defender = (by_id(battle.attacker, players), by_id(battle.defender, players)) if battle else (None, None)
    if battle and battle.defence is None and attacker and defender:
        play.emit(WarUnanswered(attacker=attacker.name, defender=defender.name))
    play.change(battle=None)
