"""Moving on the map. Nothing limits how far."""

from typing import Any

from engine.base.errors import Option, Question, RuleError
from engine.base.names import exactly
from engine.base.wording import Text
from engine.core.game import AnyGame
from engine.core.grid import STEPS, BattleMap, Point, apart, as_the_crow_flies, point_of, square_of
from engine.core.play import Play
from engine.core.table import AnyTable, Bearer
from engine.core.tools import Moved, MovePiece
from engine.shared.mapping import require_map
from engine.shared.squares import distances, next_to, taken, walk

# How far Back away goes. It is only a convenience of ours.
BACK_AWAY_STEPS = 3

_WAYS = {
    "up": Text("Go up"),
    "down": Text("Go down"),
    "left": Text("Go left"),
    "right": Text("Go right"),
    "up-left": Text("Go up and left"),
    "up-right": Text("Go up and right"),
    "down-left": Text("Go down and left"),
    "down-right": Text("Go down and right"),
}


def ways_to_move(table: AnyTable, piece: Bearer) -> list[Option]:
    """List closing in on each opponent, nearest first, and on each marker; then backing away, and each free step."""
    battle = require_map(table)
    occupied = taken(table)
    going = MovePiece(who=piece.id)
    start = point_on(battle, piece)
    steps = distances(table, piece)
    far = sorted((each for each in table.opponents_of(piece) if steps[each.id] > 1), key=lambda each: steps[each.id])
    markers = [each for each in battle.grid.markers if not battle.grid.is_beside(start, point_of(each.square))]
    onward = {direction: battle.grid.step(start, by) for direction, by in STEPS.items()}
    return [
        *(Option(Text("Close in on {target}", target=table.label(each)), going.but(toward=each.id)) for each in far),
        *(Option(Text("Close in on {target}", target=each.name), going.but(toward=each.name)) for each in markers),
        *([Option(Text("Back away"), going.but(away=True))] if _refuge(table, piece) != start else ()),
        *(
            Option(_WAYS[way], going.but(direction=way))
            for way, point in onward.items()
            if point and point not in occupied
        ),
        Option(Text("Type a square…"), going, typed="to"),
    ]


def move_piece(game: AnyGame, play: Play[Any], action: MovePiece) -> None:
    require_map(play.table)
    piece = _mover(game, play, action)
    play.pin(who=piece.id)
    end, beside = _destination(play, piece, action)
    move(play, piece, end, beside)
    game.moved(play, piece)


def _mover(game: AnyGame, play: Play[Any], action: MovePiece) -> Bearer:
    table = play.table
    if action.who is None:
        if not (pieces := game.movers(table, play.actor)):
            raise RuleError(Text("You have no piece here to move. Add one with /roster add."))
        if len(pieces) > 1:
            raise Question(Text("Who moves?"), [Option(table.label(each), action.but(who=each.id)) for each in pieces])
        return pieces[0]
    named = exactly(action.who, table.things()) if isinstance(action.who, str) else None
    if isinstance(named, Bearer) and not exactly(named.name, table.on_the_map):
        raise RuleError(Text("{piece} is not on the map, so it cannot move.", piece=named.name))
    piece: Bearer = play.find(action.who, table.on_the_map, Text("piece on the map"))
    game.require_to_move(play, piece)
    return piece


def _destination(play: Play[Any], piece: Bearer, action: MovePiece) -> tuple[Point, str | None]:
    """Return where a piece goes, and the name of what it is then beside if it was closing in."""
    table = play.table
    battle = require_map(table)
    start = point_on(battle, piece)
    name = table.label(piece)
    if action.to is not None:
        return battle.grid.read(action.to), None
    if action.direction is not None:
        if (onward := battle.grid.step(start, STEPS[action.direction])) is None:
            raise RuleError(Text("A wall or the edge of the map is in the way of {piece}.", piece=name))
        return onward, None
    if action.away:
        if (refuge := _refuge(table, piece)) == start:
            raise RuleError(Text("{piece} has nowhere to back away to.", piece=name))
        return refuge, None
    if action.toward is None:
        raise Question(
            Text("Where does {piece} go from {square}?", piece=name, square=square_of(start)),
            ways_to_move(table, piece),
        )
    markers = battle.grid.markers
    if isinstance(action.toward, str) and (marker := exactly(play._as_named(action.toward, markers), markers)):
        goal = point_of(marker.square)
        aim = marker.name
    else:
        other = play.find(action.toward, table.on_the_map, Text("piece on the map"))
        goal = point_on(battle, other)
        aim = table.label(other)
    if (end := next_to(battle, start, goal, taken(table))) == start:
        raise RuleError(
            Text("{piece} is next to {target} already.", piece=name, target=aim)
            if battle.grid.is_beside(start, goal)
            else Text("{piece} can get no nearer to {target}.", piece=name, target=aim)
        )
    return end, aim if battle.grid.is_beside(end, goal) else None


def move(play: Play[Any], piece: Bearer, end: Point, beside: str | None) -> None:
    table = play.table
    battle = require_map(table)
    start = point_on(battle, piece)
    square = square_of(end)
    if not battle.grid.is_floor(end):
        raise RuleError(Text("{square} is a wall.", square=square))
    if end == start:
        raise RuleError(Text("{piece} is on {square} already.", piece=table.label(piece), square=square))
    if holder := taken(table).get(end):
        raise RuleError(
            Text(
                "{piece} is on {square} already, and a square holds one piece.",
                piece=table.label(holder),
                square=square,
            )
        )
    path = walk(play, piece, end)
    steps = len(path) - 1 if path else apart(start, end)
    play.emit(Moved(piece=table.label(piece), start=square_of(start), end=square, steps=steps, beside=beside))
    if path is None:
        play.remark(Text("Walls leave no way there on foot."))


def _refuge(table: AnyTable, piece: Bearer) -> Point:
    """Return the free square within a few steps that is farthest from the nearest opponent."""
    battle = require_map(table)
    occupied = taken(table)
    start = point_on(battle, piece)
    others = {each.id for each in table.opponents_of(piece)}
    threats = [point for point, each in occupied.items() if each.id in others]
    walks = battle.grid.walks_from([start])
    danger = battle.grid.walks_from(threats)
    within = [
        point
        for point, steps in walks.items()
        if steps <= BACK_AWAY_STEPS and (point == start or point not in occupied)
    ]
    return max(within, key=lambda point: (danger.get(point, 0), -walks[point], -as_the_crow_flies(point, start)))


def point_on(battle: BattleMap, piece: Bearer) -> Point:
    point = battle.point(piece.id)
    assert point is not None
    return point


def moves(table: AnyTable) -> list[MovePiece]:
    return [MovePiece(who=each.id) for each in table.on_the_map] if table.map else []
