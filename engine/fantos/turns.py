"""Turns in seat order, one action in each, and the last round."""

from engine.base.errors import Option, RuleError
from engine.base.names import by_id
from engine.core.game import pass_turn, start_round
from engine.core.play import Play, capped
from engine.fantos.actions import DrawZodraz, LastRoundOver, Tasking, TurnTaken, WarUnanswered, ZodrazDrawn
from engine.fantos.state import Citadel, FantosTable

FantosPlay = Play[FantosTable]


def take_action(play: FantosPlay, citadel: Citadel, action: Tasking) -> None:
    """Use a Citadel's one action. Out of turn, this starts its turn."""
    if play.table.turn != citadel.id:
        _start_turn(play, citadel.id)
        play.give_turn(citadel.id)
        play.emit(TurnTaken(player=citadel.name))
    elif play.table.acted and not action.again:
        raise RuleError(
            f"{citadel.name} has taken this turn's action. End the turn with /turn, unless a card allows another.",
            [Option("A card allows it", action.but(again=True))],
        )
    _close_battle(play)
    play.change(acted=True)


def hand_on(play: FantosPlay, following: int | None) -> None:
    _start_turn(play, following)
    pass_turn(play, following)


def next_round(play: FantosPlay) -> None:
    first, number = play.table.after(None), play.table.round
    _start_turn(play, first)
    play.change(round=number)
    start_round(play)
    pass_turn(play, first)


def draw_zodraz(play: FantosPlay, action: DrawZodraz) -> None:
    table = play.table
    if table.last_turns is not None:
        raise RuleError("Zodraz has been drawn already. If that was a mistake, use /undo.")
    play.change(last_turns=tuple(citadel.id for citadel in table.players))
    play.emit(ZodrazDrawn(player=table.turn_name or play.actor.name))


def forget_absent(play: FantosPlay) -> None:
    table, seated = play.table, play.table.sides().keys()
    if table.battle and not {table.battle.attacker, table.battle.defender} <= seated:
        play.change(battle=None)
    if table.last_turns:
        play.change(last_turns=tuple(each for each in table.last_turns if each in seated))


def _start_turn(play: FantosPlay, identifier: int | None) -> None:
    table = play.table
    _close_battle(play)
    if table.last_turns:
        play.change(last_turns=tuple(each for each in table.last_turns if each != table.turn))
        if not play.table.last_turns:
            play.emit(LastRoundOver())
    order = list(table.sides())
    if table.turn in order and identifier in order and order.index(identifier) <= order.index(table.turn):
        play.change(round=capped(table.round + 1))
    play.change(acted=False, pieces=tuple(p.but(tasked=False) if p.owner == identifier else p for p in table.pieces))


def _close_battle(play: FantosPlay) -> None:
    battle, players = play.table.battle, play.table.players
    attacker, defender = (by_id(battle.attacker, players), by_id(battle.defender, players)) if battle else (None, None)
    if battle and battle.defence is None and attacker and defender:
        play.emit(WarUnanswered(attacker=attacker.name, defender=defender.name))
    play.change(battle=None)
