"""A fight's map as a picture, and in words."""

import re
from collections import Counter
from string import ascii_uppercase

from cogs.kit.present.battle_map import MapPicture, Token
from cogs.kit.present.ending import progress
from cogs.kit.present.markdown import bold, dotted, plain
from cogs.riftwalker import board
from engine.riftwalker.map.grid import WALL, point_of
from engine.riftwalker.state import BattleMap, Foe, RiftTable, Walker


def _short_names(table: RiftTable) -> dict[int, str]:
    """A name's main word and its number. Where that is not enough to tell two apart, their initials."""

    def parts(name: str) -> tuple[list[str], str]:
        words, number = re.findall(r"^(.+?)(?: (\d+))?$", name)[0]
        return re.split(r" of | the |,", words)[0].split() or [words], number

    named = {each.id: (*parts(each.name), each) for each in table.on_the_map}
    mains = {
        key: words[0 if isinstance(each, Walker) and len(words[0]) > 3 else -1]
        for key, (words, _, each) in named.items()
    }
    uses = Counter((mains[key][:4], number, type(each)) for key, (_, number, each) in named.items())
    return {
        key: (mains[key] if uses[mains[key][:4], number, type(each)] == 1 or len(words) == 1 else _initials(words))
        + number
        for key, (words, number, each) in named.items()
    }


def _initials(words: list[str]) -> str:
    return "".join(word[:2].title() for word in words)


def picture(table: RiftTable, battle: BattleMap) -> MapPicture:
    short, grid = _short_names(table), battle.grid
    points = {each.piece: point_of(each.square) for each in battle.places}

    def token(piece: Walker | Foe) -> Token:
        is_walker = isinstance(piece, Walker)
        return Token(
            points[piece.id],
            table.label(piece),
            short[piece.id],
            is_hero=is_walker,
            dice=tuple(board.dice_of(table, piece)) if isinstance(piece, Foe) else (),
            is_guarding=isinstance(piece, Foe) and piece.guarding is not None,
            has_condition=bool(piece.condition_names()),
            is_out=isinstance(piece, Walker) and table.is_out(piece),
        )

    pieces: list[Walker | Foe] = [*table.living, *table.pieces]
    places = [f"{table.label(each)} {battle.square(each.id)}" for each in (*table.pieces, *table.living)]
    places += [f"{each.name} {each.square}" for each in grid.markers]
    return MapPicture(
        title=progress(table, board.up_next(table)),
        width=grid.width,
        height=grid.height,
        walls=frozenset(grid.points(WALL)),
        tokens=tuple(map(token, pieces)),
        markers=tuple((each.name, point_of(each.square)) for each in grid.markers),
        fallen=tuple(points[foe.id] for foe in table.foes if foe.defeated and foe.id in points and foe.fate != "fled"),
        trail=tuple(map(point_of, battle.trail)),
        meanings=tuple(board.MEANINGS.items()),
        alt=f"A map of {grid.width} by {grid.height} squares, which “In words” gives as text. {', '.join(places)}.",
    )


def in_words(table: RiftTable, battle: BattleMap) -> list[str]:
    grid = battle.grid
    cells = [["#" if sort == WALL else "." for sort in row] for row in grid.rows]
    signs = [(each.square, "*") for each in grid.markers]
    signs += [(str(battle.square(each.id)), "W" if isinstance(each, Walker) else "F") for each in table.on_the_map]
    for square, sign in signs:
        x, y = point_of(square)
        cells[y][x] = sign
    gap = " " if grid.width <= 13 else ""
    drawn = [
        f"   {gap.join(ascii_uppercase[: grid.width])}",
        *(f"{y:>2} {gap.join(row)}" for y, row in enumerate(cells, 1)),
    ]
    lines = ["```\n" + "\n".join(drawn) + "\n```", "-# W is a Walker, F a foe, \\* a marker and \\# a wall."]
    lines += [board.lines_of(table, walker)[0] for walker in table.pieces]
    lines += [line for foe in table.living for line in board.foe_lines(table, foe)]
    lines += [dotted(f"★ {bold(each.name)}", each.square) for each in grid.markers]
    lines += [
        dotted(f"~~{plain(foe.name)}~~ {foe.fate or 'defeated'}", at)
        for foe in table.foes
        if foe.defeated and (at := battle.square(foe.id))
    ]
    return [*lines, f"-# Last move: {battle.trail[0]} to {battle.trail[-1]}"] if battle.trail else lines
