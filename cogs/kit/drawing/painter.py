"""Drawing a board picture. It has its own dark panel, so it reads the same in light and dark themes."""

import asyncio
import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from cogs.kit.drawing import lettering
from cogs.kit.present.cards import File
from cogs.kit.present.markdown import clip
from cogs.kit.present.picture import CardMark, Crystal, DieMark, Mark, Meter, Picture, Row, Shards
from data.locks import Locks

# One column is about twice a phone's width in points, so 30-pixel text reads at about 14.
_COLUMN, _MARGIN, _HEADER, _ROW, _GAP = 720, 24, 104, 56, 10
_TEXT, _SMALL = 30, 24
_ONE_COLUMN_ROWS, _TWO_COLUMN_ROWS, _MOST_ROWS = 18, 60, 120
_PANEL, _BAND, _EDGE = "#1c2130", "#2d354d", "#66718f"
_INK, _DIM, _DARK = "#f4f6fb", "#b4bdd2", "#10131c"
_SHARD, _FACET, _HARM, _TOKEN = "#4fd3f0", "#c6f4ff", "#ff6b5e", "#f2b441"
_DRAWN_SHARDS, _DRAWN_CELLS = 8, 7
Pen = ImageDraw.ImageDraw


class Painter:
    def __init__(self) -> None:
        # Fonts are shared and FreeType is not thread-safe, so one picture is drawn at a time.
        self._lock, self._queues = asyncio.Lock(), Locks()

    async def paint(self, picture: Picture, channel: int = 0) -> File:
        """Only one of a channel's pictures is in line at a time, so that a flood from one holds up no other."""
        async with self._queues(channel), self._lock:
            return File("board.png", await asyncio.to_thread(draw, picture), clip(picture.alt, 1_000))


def draw(picture: Picture) -> bytes:
    rows = list(picture.rows)
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS - 1 :] = [Row(f"{len(rows) - _MOST_ROWS + 1} more rows are in the text")]
    columns = 1 if len(rows) <= _ONE_COLUMN_ROWS else 2 if len(rows) <= _TWO_COLUMN_ROWS else 3
    depth = max(1, math.ceil(len(rows) / columns))
    image = Image.new("RGB", (columns * _COLUMN, _HEADER + depth * _ROW + _MARGIN), _PANEL)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width - 1, image.height - 1), outline=_EDGE, width=2)
    room = image.width - 2 * _MARGIN
    lettering.write(pen, _MARGIN, 38, picture.title, 36, _INK, bold=True)
    lettering.write(pen, _MARGIN, 78, lettering.fitted(picture.subtitle, _SMALL, room), _SMALL, _DIM)
    for position, row in enumerate(rows):
        _row(pen, row, position // depth * _COLUMN, _HEADER + (position % depth + 0.5) * _ROW)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _row(pen: Pen, row: Row, left: int, middle: float) -> None:
    if row.heading:
        pen.rounded_rectangle((left + 12, middle - 26, left + _COLUMN - 12, middle + 26), 10, _BAND)
    x = left + _COLUMN - _MARGIN - _span(row.marks) + _GAP
    label = lettering.fitted(row.label, _TEXT, x - left - _MARGIN - _GAP, bold=row.heading) if row.label else ""
    lettering.write(pen, left + _MARGIN, middle, label, _TEXT, _DIM if row.out else _INK, bold=row.heading)
    if row.out:
        pen.line((left + _MARGIN, middle, left + _MARGIN + lettering.width(label, _TEXT), middle), _DIM, 2)
    x = x if row.label else left + _MARGIN
    for mark in row.marks:
        _mark(pen, mark, x, middle)
        x += _width(mark) + _GAP


def _span(marks: Sequence[Mark]) -> float:
    return sum(_width(mark) + _GAP for mark in marks)


def _width(mark: Mark) -> float:
    match mark:
        case Shards(count):
            return 24 * _icons(count) + 6 + lettering.width(str(count), _TEXT, bold=True)
        case Meter(value, safe):
            return 24 * min(max(value, safe), _DRAWN_CELLS) + 10 + lettering.width(f"{value}/{safe}", _SMALL)
        case DieMark(letter, face):
            return max(56, 18 + lettering.width(letter, 20) + lettering.width(face, 26, bold=True))
        case Crystal():
            return 56
        case CardMark():
            return 44
    return lettering.width(mark, _SMALL)


def _icons(count: int) -> int:
    return count if 0 < count <= _DRAWN_SHARDS else 1


def _mark(pen: Pen, mark: Mark, x: float, y: float) -> None:
    match mark:
        case Shards(count):
            for index in range(_icons(count)):
                _shard(pen, x + 24 * index + 10, y, 10, 19, dull=not count)
            lettering.write(pen, x + 24 * _icons(count) + 6, y, str(count), _TEXT, _SHARD, bold=True)
        case Meter():
            _meter(pen, mark, x, y)
        case DieMark(letter, face, colour):
            wide, lead = _width(mark), lettering.width(letter, 20) + 3
            pen.rounded_rectangle((x, y - 23, x + wide, y + 23), 9, colour)
            start = x + (wide - lead - lettering.width(face, 26, bold=True)) / 2
            lettering.write(pen, start, y + 2, letter, 20, _DARK)
            lettering.write(pen, start + lead, y, face, 26, _DARK, bold=True)
        case Crystal(name, token):
            _shard(pen, x + 12, y, 12, 23, dull=token)
            lettering.write(pen, x + 30, y, name, _TEXT, _DIM if token else _INK, bold=True)
            if token:
                pen.ellipse((x - 2, y - 6, x + 26, y + 22), _TOKEN, _DARK, 2)
                lettering.write(pen, x + 3, y + 8, "×", 22, _DARK, bold=True)
        case CardMark(turned):
            across, down = (21, 14) if turned else (14, 21)
            pen.rounded_rectangle(
                (x + 22 - across, y - down, x + 22 + across, y + down), 4, _EDGE if turned else _TOKEN, _INK, 2
            )
        case str():
            lettering.write(pen, x, y, mark, _SMALL, _DIM)


def _shard(pen: Pen, x: float, y: float, across: int, down: int, *, dull: bool = False) -> None:
    top, bottom = (x, y - down), (x, y + down)
    pen.polygon((top, (x + across, y - down / 4), bottom), _EDGE if dull else _SHARD)
    pen.polygon((top, (x - across, y - down / 4), bottom), _DIM if dull else _FACET)


def _meter(pen: Pen, meter: Meter, x: float, y: float) -> None:
    """A pip for each shard. Those past the Threshold are spikes as well as red."""
    cells = min(max(meter.value, meter.safe), _DRAWN_CELLS)
    for cell in range(cells):
        left = x + 24 * cell
        if cell < meter.safe:
            pen.ellipse((left, y - 10, left + 20, y + 10), _SHARD if cell < meter.value else _BAND, _SHARD, 2)
        else:
            pen.polygon(((left, y + 14), (left + 10, y - 16), (left + 20, y + 14)), _HARM)
    lettering.write(pen, x + 24 * cells + 6, y, f"{meter.value}/{meter.safe}", _SMALL, _INK)
