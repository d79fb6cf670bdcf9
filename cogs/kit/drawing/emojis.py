"""Our own faces for dice and meters. They are read at 20 px, so a success is bright and solid and a failure hollow."""

import io
import math
from collections.abc import Callable, Sequence
from functools import partial

from PIL import Image, ImageDraw

from cogs.kit.drawing.symbols import Pen
from cogs.kit.drawing.tokens import centred

_SIZE = 128
# They are drawn on a square of 256, and scaled down, which smooths them.
_CANVAS = 256
_MIDDLE = _CANVAS // 2
_DARK = "#10131c"
_HOLLOW = "#2b3040"
_DULL = "#9aa3b8"
_WHITE = "#f4f6fb"
_GOLD = "#ffd24d"
_SHARD = "#4fd3f0"
_HARM = "#ff6b5e"
_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
# The author's colours for a foe's dice.
_STATS = {
    "endurance": ("E", "#6fd08c"),
    "will": ("W", "#6ea3ff"),
    "hp": ("H", "#b5ecff"),
    "threat": ("T", "#ff7b72"),
    "actions": ("A", _WHITE),
}
_SHARD_FACES = (("close", 2), ("close", 3), ("short", 1), ("short", 2), ("medium", 1), ("medium", 2), ("long", 1))
_REACHES = {"close": "#ff9d6e", "short": _GOLD, "medium": "#8fe0a5", "long": "#a9c4ff"}


def _cube(pen: Pen, fill: str, edge: str = _DARK) -> None:
    pen.rounded_rectangle((10, 10, 246, 246), 52, fill, edge, 16 if fill == _HOLLOW else 8)


def _d6(pen: Pen, face: int, *, fill: str) -> None:
    _cube(pen, fill, _DULL if fill == _HOLLOW else _DARK)
    for across, down in _PIPS[face]:
        radius = 36 if face == 1 else 26
        pen.circle((_MIDDLE + 56 * across, _MIDDLE + 60 * down), radius, _DULL if fill == _HOLLOW else _DARK)


def _gem(pen: Pen, x: float, y: float, size: float, colour: str) -> None:
    pen.polygon(
        ((x, y - size), (x + size * 0.58, y - size / 5), (x, y + size), (x - size * 0.58, y - size / 5)), colour
    )


def _gems(pen: Pen, count: int, y: float, size: float, colour: str) -> None:
    size *= (1, 0.85, 0.66)[count - 1]
    for number in range(count):
        _gem(pen, _MIDDLE + (number - (count - 1) / 2) * size * 1.28, y, size, colour)


def _star(points: int, outer: float, inner: float) -> Sequence[tuple[float, float]]:
    turns = [(math.pi * corner / points, inner if corner % 2 else outer) for corner in range(2 * points)]
    return [(_MIDDLE + radius * math.sin(turn), _MIDDLE + 6 - radius * math.cos(turn)) for turn, radius in turns]


def _fist(pen: Pen) -> None:
    _cube(pen, _GOLD)
    pen.rounded_rectangle((68, 104, 188, 170), 26, _DARK)
    pen.rectangle((98, 160, 160, 198), _DARK)
    for left in range(68, 188, 31):
        pen.rounded_rectangle((left, 60, left + 27, 130), 13, _DARK)
    for x in (97, 128, 159):
        pen.line((x, 60, x, 112), _GOLD, 7)
    pen.line((68, 122, 138, 122, 138, 144), _GOLD, 8)


def _wild(pen: Pen) -> None:
    _cube(pen, _GOLD)
    pen.polygon(_star(5, 100, 42), _DARK)


def _focus(pen: Pen, *, succeeds: bool) -> None:
    ink = _DARK if succeeds else _DULL
    _cube(pen, _GOLD if succeeds else _HOLLOW, ink)
    pen.circle((_MIDDLE, _MIDDLE), 72, None, ink, 20)
    pen.circle((_MIDDLE, _MIDDLE), 26, ink)


def _shard_die(pen: Pen, reach: str, icons: int) -> None:
    pen.regular_polygon((_MIDDLE, _MIDDLE + 12, 134), 5, 0, _REACHES[reach], _DARK, 8)
    _gems(pen, icons, _MIDDLE + 16, 76, _DARK)


def _fantos_die(pen: Pen, shards: int) -> None:
    _cube(pen, "#c9b3ff")
    _gems(pen, shards, _MIDDLE + 2, 88, _DARK)


def _stat(pen: Pen, letter: str, colour: str) -> None:
    _cube(pen, colour)
    centred(pen, _MIDDLE, _MIDDLE, letter, 180, _DARK, bold=True)


def _gauge(pen: Pen, level: int) -> None:
    edge = _DULL if level else _HARM
    # It has a battery's cap, since a plain empty box looks like a letter that the font lacks.
    pen.rounded_rectangle((94, 0, 162, 52), 10, edge)
    pen.rounded_rectangle((52, 36, 204, 254), 28, _HOLLOW, edge, 16)
    colour = (_HARM, _HARM, _GOLD, "#6fd08c", "#6fd08c")[level]
    for bar in range(level):
        pen.rounded_rectangle((78, 194 - 44 * bar, 178, 228 - 44 * bar), 8, colour)


# not a message
DRAWINGS: dict[str, Callable[[Pen], None]] = {
    **{f"d6_{face}": partial(_d6, face=face, fill=_WHITE) for face in range(1, 7)},
    **{f"hit_{face}": partial(_d6, face=face, fill=_GOLD) for face in range(1, 7)},
    **{f"miss_{face}": partial(_d6, face=face, fill=_HOLLOW) for face in range(1, 7)},
    "skill_fist": _fist,
    "skill_wild": _wild,
    "skill_focus": partial(_focus, succeeds=False),
    "skill_focus_burned": partial(_focus, succeeds=True),
    "skill_blank": partial(_cube, fill=_HOLLOW, edge=_DULL),
    **{f"shard_{reach}_{icons}": partial(_shard_die, reach=reach, icons=icons) for reach, icons in _SHARD_FACES},
    **{f"fantos_{shards}": partial(_fantos_die, shards=shards) for shards in range(1, 4)},
    **{f"stat_{stat}": partial(_stat, letter=letter, colour=colour) for stat, (letter, colour) in _STATS.items()},
    "pip_full": lambda pen: pen.circle((_MIDDLE, _MIDDLE), 96, _SHARD, _DARK, 8),
    "pip_empty": lambda pen: pen.circle((_MIDDLE, _MIDDLE), 96, _HOLLOW, _SHARD, 22),
    "pip_over": lambda pen: pen.polygon(((20, 236), (_MIDDLE, 12), (236, 236)), _HARM, _DARK, 8),
    **{f"gauge_{level}": partial(_gauge, level=level) for level in range(5)},
}


def draw_emoji(name: str) -> bytes:
    image = Image.new("RGBA", (_CANVAS, _CANVAS))
    DRAWINGS[name](ImageDraw.Draw(image))
    png = io.BytesIO()
    image.reduce(_CANVAS // _SIZE).save(png, "PNG")
    return png.getvalue()
