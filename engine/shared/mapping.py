"""Laying out a map, placing its markers, and putting it away."""

import itertools
from collections.abc import Iterable
from typing import Any

from engine.base._languages import own_words
from engine.base.errors import Option, Question, RuleError
from engine.base.names import exactly, find_named, valid_name
from engine.base.wording import Text, term
from engine.core.game import AnyGame
from engine.core.grid import FLOOR, MOST_MARKERS, STEPS, WALL, BattleMap, Grid, Marker, point_of, square_of
from engine.core.play import Play
from engine.core.table import AnyTable, Bearer
from engine.core.tools import ClearMap, MapCleared, MapSet, Marked, NewMap, PlaceMarker
from engine.shared.layouts import LAYOUTS, USUAL_SIZE, read_grid
from engine.shared.squares import put, taken


def require_map(table: AnyTable) -> BattleMap:
    if table.map is None:
        raise RuleError(
            Text("This table has no map. /map new lays one out."),
            [Option(Text("Lay out a map"), NewMap(choose=True))],
        )
    return table.map


def new_map(game: AnyGame, play: Play[Any], action: NewMap) -> None:
    if action.choose:
        options = [Option(Text("Open ground, {size}", size=size), NewMap(size=size)) for size in (USUAL_SIZE, "12x12")]
        options += [Option(term(name.title()), NewMap(text=name)) for name in LAYOUTS]
        raise Question(
            Text("Which map? The layouts are ours."), [*options, Option(Text("Type a layout…"), NewMap(), typed="text")]
        )
    grid = read_grid(action.size, action.text)
    posts = game.before_a_map(play, grid)
    if (old := play.table.map) and _only_walls_differ(old.grid, grid):
        _change_the_walls(play, old, grid)
        return
    # Only our layouts come with markers.
    markers = tuple(each.but(name=own_words(each.name, play.language)) for each in grid.markers)
    lay_out(play, grid.but(markers=markers), posts)


def _change_the_walls(play: Play[Any], old: BattleMap, grid: Grid) -> None:
    """Keep everyone in place, but for those whose square is now a wall. They go to the nearest free one."""
    walled_in = {point: each for point, each in taken(play.table).items() if not grid.is_floor(point)}
    kept = tuple(each for each in old.places if grid.is_floor(point_of(each.square)))
    play.change(map=BattleMap(grid=grid.but(markers=old.grid.markers), places=kept))
    play.emit(MapSet(width=grid.width, height=grid.height))
    if not walled_in:
        play.remark(Text("Only the walls have changed, so pieces and markers stay where they were."))
    for start, piece in walled_in.items():
        nearby = itertools.islice(grid.free_near([start], {start, *taken(play.table)}), len(STEPS))
        # Not into a corner that the new walls shut off.
        if end := max(nearby, key=lambda point: len(grid.walks_from([point])), default=None):
            put(play, {piece.id: end})
            play.remark(
                Text(
                    "{start} is now a wall, so {piece} steps to {end}.",
                    start=square_of(start),
                    piece=play.table.label(piece),
                    end=square_of(end),
                )
            )


def _only_walls_differ(old: Grid, new: Grid) -> bool:
    """Return whether two maps are the same but for their walls, as when a door opens."""
    before, after = ([row.replace(WALL, FLOOR) for row in grid.rows] for grid in (old, new))
    return before == after and old.rows != new.rows


def lay_out(play: Play[Any], grid: Grid, posts: Iterable[tuple[Bearer, str]]) -> None:
    """Set the map and put pieces on their posts. Whoever has none is placed when the action is over."""
    play.change(map=BattleMap(grid=grid))
    put(play, {piece.id: point_of(square) for piece, square in posts})
    play.emit(MapSet(width=grid.width, height=grid.height))
    if len(grid.walks_from(grid.points()[:1])) < len(grid.points()):
        play.remark(Text("Walls cut some squares off from the rest. Only /move with a square crosses them."))


def clear_map(play: Play[Any], action: ClearMap) -> None:
    require_map(play.table)
    play.change(map=None)
    play.emit(MapCleared())


def place_marker(play: Play[Any], action: PlaceMarker) -> None:
    battle = require_map(play.table)
    markers = battle.grid.markers
    if action.name is None:
        removals = [
            Option(Text("Remove {marker}", marker=each.name), PlaceMarker(name=each.name, remove=True))
            for each in markers
        ]
        raise Question(Text("Which marker?"), [Option(Text("A new one…"), action, typed="name"), *removals])
    if action.remove:
        old = find_named(play._as_named(action.name, markers), markers, "marker")
        play.change(map=battle.but(grid=battle.grid.but(markers=tuple(each for each in markers if each is not old))))
        play.emit(Marked(name=old.name, square=None))
        return
    name = valid_name(action.name)
    if action.square is None:
        raise Question(
            Text("Where is {marker}?", marker=name), [Option(Text("Type the square…"), action, typed="square")]
        )
    marker = Marker(name=name, square=square_of(battle.grid.read(action.square)))
    moved = exactly(name, markers)
    if moved is None and len(markers) == MOST_MARKERS:
        raise RuleError(
            Text("A map holds {most} markers. Take one away with /map mark remove:True.", most=MOST_MARKERS)
        )
    others = [each for each in markers if each is not moved]
    play.change(map=battle.but(grid=battle.grid.but(markers=(*others, marker))))
    play.emit(Marked(name=name, square=marker.square))


def map_clearings(table: AnyTable) -> list[ClearMap]:
    return [ClearMap()] if table.map else []


def marker_placements(table: AnyTable) -> list[PlaceMarker]:
    return [PlaceMarker()] if table.map else []
