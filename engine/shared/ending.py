"""Ending a game, naming its result, and setting up its rematch."""

from typing import Any, Literal

from engine.base.errors import Lapsed, Option, Question, RuleError
from engine.base.names import Word, by_id, exactly, find_named, fold
from engine.core.actions import End
from engine.core.events import Decided, Ended
from engine.core.game import AnyGame, GameResult
from engine.core.play import Play
from engine.core.table import AnyTable

DRAW: Literal["draw"] = "draw"


def result_of(game: AnyGame, table: AnyTable) -> GameResult | None:
    """What the players have named goes before what the rules can tell, since a card may break a tie."""
    sides = table.sides()
    if table.verdict is None:
        return game.result(table) or (GameResult() if table.ended else None)
    return GameResult(tuple(sides.values()) if table.verdict == DRAW else (sides[table.verdict],))


def endings(game: AnyGame, table: AnyTable) -> list[End]:
    """Once a game has ended with no result, each one that could be named."""
    if not table.ended:
        return [End()]
    sides = table.sides()
    if game.is_cooperative or len(sides) < 2 or result_of(game, table) != GameResult():
        return []
    return [*(End(winner=side) for side in sides), End(draw=True)]


def end(game: AnyGame, play: Play[Any], action: End) -> None:
    had_ended, verdict = play.table.ended, _verdict(game, play.table, action)
    if had_ended and verdict == play.table.verdict:
        raise RuleError("That is this game's result already.")
    play.change(ended=True, verdict=verdict, beat=play.new_id())
    winners = (result_of(game, play.table) or GameResult()).winners
    winner = winners[0] if len(winners) == 1 else None
    play.emit(Decided(winner=winner) if had_ended else Ended(winner=winner, drawn=len(winners) > 1))


def _verdict(game: AnyGame, table: AnyTable, action: End) -> int | Literal["draw"] | None:
    if not action.names_a_result:
        return None
    if game.is_cooperative:
        raise RuleError(f"In {game.title} the players win or lose together. Leave winner out.")
    sides = table.sides()
    if isinstance(action.winner, int):
        if action.winner not in sides:
            raise Lapsed("That side is no longer at the table.")
        return action.winner
    ids = {name: side for side, name in sides.items()}
    names = [Word(name) for name in ids]
    if action.winner is not None and fold(action.winner) not in (DRAW, "tie", "a draw"):
        return ids[find_named(action.winner, names, "player")]
    if action.winner is not None and (namesake := exactly(action.winner, names)):
        options = [Option(f"{namesake} won", End(winner=ids[namesake])), Option("Nobody won", End(draw=True))]
        raise Question(f"Do you mean the player called {namesake}?", options)
    if len(sides) < 2:
        raise RuleError("A draw takes two sides, and this game has one. Leave winner out.")
    return DRAW


def seat_again(game: AnyGame, play: Play[Any], old: AnyTable) -> None:
    """Fill a new table with an old one's seats and pieces, at full strength."""
    for player in old.players:
        seat = play.place(
            game.player_type(
                id=play.new_id(), name=player.name, user=player.user, guest=player.guest, joined_as=player.joined_as
            )
        )
        for piece in game.roster_of(old, player):
            values: dict[str, Any] = game.notation.line_of(piece).values
            fresh = play.place(game.piece_type(id=play.new_id(), name=piece.name, owner=seat.id, **values))
            game.recruited(play, fresh)
    # A hero who has advanced was remarked on when they first came.
    play.events.clear()
    game.rematched(play, old)
    if old.turn is not None:
        began = by_id(old.turn if old.starter is None else old.starter, old.players)
        seats = play.table.players
        play.give_turn(seats[(old.players.index(began) + 1) % len(seats) if began else 0].id)
