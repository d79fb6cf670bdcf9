"""Ending a game, naming its result, and setting up its rematch."""

from typing import Any, Literal

from engine.base.errors import Lapsed, Option, Question, RuleError
from engine.base.names import _translates, by_id, exactly, fold
from engine.base.wording import Text
from engine.core.actions import End
from engine.core.events import Decided, Ended
from engine.core.game import AnyGame, GameResult
from engine.core.play import Play
from engine.core.table import AnyTable
from engine.shared.seats import side_named

DRAW: Literal["draw"] = "draw"
_KEPT_OF_A_SEAT = ("name", "user", "guest", "joined_as", "host", "is_unconfirmed")


def result_of(game: AnyGame, table: AnyTable) -> GameResult | None:
    """Return what the players have named, since a card may break a tie, or else what the rules can tell."""
    sides = table.sides()
    if table.verdict is None and table.won_by is not None:
        return GameResult(tuple(name for side, name in table.contenders().items() if side in table.won_by))
    if table.verdict is None:
        return game.result(table) or (GameResult() if table.ended else None)
    return GameResult(tuple(sides.values()) if table.verdict == DRAW else (sides[table.verdict],))


def endings(game: AnyGame, table: AnyTable) -> list[End]:
    """List the way to end a game, or once it has ended with no result, each one that could be named."""
    if not table.ended:
        return [End()]
    sides = table.sides()
    contenders = table.contenders()
    if not goes_on_record(game, table) or result_of(game, table) != GameResult():
        return []
    winners = [End(winner=side) for side in sides if side in contenders]
    return [*winners, End(draw=True)] if len(winners) > 1 else winners


def goes_on_record(game: AnyGame, table: AnyTable) -> bool:
    """Return whether a result would be kept: of a game between two sides or more, in which someone moved."""
    return not game.is_cooperative and table.has_begun and len(table.contenders()) > 1


def end(game: AnyGame, play: Play[Any], action: End) -> None:
    had_ended = play.table.ended
    verdict = _verdict(game, play.table, action)
    if had_ended and verdict == play.table.verdict:
        raise RuleError(Text("That is this game's result already."))
    play.change(ended=True, verdict=verdict, beat=play.new_id())
    winners = (result_of(game, play.table) or GameResult()).winners
    winner = winners[0] if len(winners) == 1 else None
    play.emit(Decided(winner=winner) if had_ended else Ended(winner=winner, drawn=len(winners) > 1))
    if not game.is_cooperative and not play.table.has_begun and len(play.table.sides()) > 1:
        play.remark(Text("Nobody made a move, so this game does not go on record."))


def _verdict(game: AnyGame, table: AnyTable, action: End) -> int | Literal["draw"] | None:
    if not action.names_a_result:
        return None
    if game.is_cooperative:
        raise RuleError(Text("In {game} the players win or lose together. Leave winner out.", game=game.title))
    sides = table.sides()
    if isinstance(action.winner, int):
        if action.winner not in sides:
            raise Lapsed(Text("That side is no longer at the table."))
        return action.winner
    if action.winner is not None and fold(action.winner) not in (DRAW, "tie", "a draw"):
        if not _translates(action.winner, DRAW, sides.values()):
            return side_named(action.winner, sides, "player")
    elif action.winner is not None and (namesake := exactly(action.winner, table.players)):
        options = [
            Option(Text("{player} won", player=namesake.name), End(winner=namesake.id)),
            Option(Text("Nobody won"), End(draw=True)),
        ]
        raise Question(Text("Do you mean the player called {player}?", player=namesake.name), options)
    if len(sides) < 2:
        raise RuleError(Text("A draw takes two sides, and this game has one. Leave winner out."))
    return DRAW


def seat_again(game: AnyGame, play: Play[Any], old: AnyTable) -> None:
    """Fill a new table with an old one's seats and pieces, at full strength."""
    play.change(is_reserved=old.is_reserved, league=old.league)
    for player in old.players:
        seat = play.place(
            game.player_type(id=play.new_id(), **{field: getattr(player, field) for field in _KEPT_OF_A_SEAT})
        )
        for piece in game.roster_of(old, player):
            values: dict[str, Any] = game.line_of(piece).values
            fresh = play.place(
                game.piece_type(id=play.new_id(), name=piece.name, owner=seat.id, notes=piece.notes, **values)
            )
            game.recruited(play, fresh)
    # A hero who has advanced was remarked on when they first came.
    play.events.clear()
    game.rematched(play, old)
    if old.turn is not None:
        began = by_id(old.turn if old.starter is None else old.starter, old.players)
        seats = play.table.players
        play.give_turn(seats[(old.players.index(began) + 1) % len(seats) if began else 0].id)
