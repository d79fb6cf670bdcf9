"""Drawing a board picture. It has its own dark panel, so it reads the same in light and dark themes."""

import asyncio
import io
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PIL import Image, ImageDraw

from cogs.kit.drawing import lettering
from cogs.kit.drawing._ranking import draw_ranking
from cogs.kit.drawing.arrangement import MARGIN, WIDTH, arrange, height_of, span, wrapped
from cogs.kit.drawing.bars import draw_bars
from cogs.kit.drawing.battle_map import draw_map
from cogs.kit.drawing.chart import draw_chart
from cogs.kit.drawing.emojis import draw_emoji
from cogs.kit.drawing.rows import draw_column, draw_symbols
from cogs.kit.drawing.small_map import draw_small_map
from cogs.kit.drawing.symbols import DIM, EDGE, INK, PANEL, SMALL
from cogs.kit.present.battle_map import MapPicture
from cogs.kit.present.cards import Card, File
from cogs.kit.present.markdown import clip
from cogs.kit.present.picture import Bars, Chart, Picture, Row, _Ranking
from cogs.kit.present.translation import translated
from data.db.locks import Locks
from engine.base.wording import ENGLISH, Language

_TITLE = 30
_HEADER = 84
_PADDING = 10
_LEGEND_LINE = 34
_LEGEND_GAP = 18
_ALT_LENGTH = 1_000
_DescribedT = TypeVar("_DescribedT", Picture, MapPicture, Chart, Bars, _Ranking)
Pen = ImageDraw.ImageDraw


class Painter:
    def __init__(self) -> None:
        # Fonts are shared and FreeType is not thread-safe, so one picture is drawn at a time.
        self._lock = asyncio.Lock()
        self._queues = Locks()

    async def paint(self, picture: Picture, channel: int = 0, language: Language = ENGLISH) -> File:
        return await self._file("board.png", partial(draw, language=language), translated(picture, language), channel)

    async def map(self, picture: MapPicture, channel: int = 0, language: Language = ENGLISH) -> File:
        return await self._file("map.png", partial(draw_map, language=language), translated(picture, language), channel)

    async def small_map(self, picture: MapPicture, channel: int = 0, language: Language = ENGLISH) -> File:
        return await self._file("map.png", draw_small_map, translated(picture, language), channel)

    async def of_a_card(self, card: Card, channel: int = 0, language: Language = ENGLISH) -> File | None:
        """Return a card's chart or map, or else the file that it has."""
        if isinstance(card.chart, Bars):
            return await self._file("chart.png", draw_bars, translated(card.chart, language), channel)
        if card.chart:
            return await self.chart(card.chart, channel, language)
        return await self.small_map(card.battle_map, channel, language) if card.battle_map else card.file

    async def chart(self, chart: Chart, channel: int = 0, language: Language = ENGLISH) -> File:
        return await self._file("chart.png", draw_chart, translated(chart, language), channel)

    async def _ranking(self, ranking: _Ranking, channel: int, language: Language) -> File:
        return await self._file("standings.png", draw_ranking, translated(ranking, language), channel)

    async def emoji(self, name: str) -> bytes:
        async with self._lock:
            return await asyncio.to_thread(draw_emoji, name)

    async def _file(
        self, name: str, drawing: Callable[[_DescribedT], bytes], described: _DescribedT, channel: int
    ) -> File:
        """Only one of a channel's pictures is in line at a time, so that a flood from one holds up no other."""
        async with self._queues(channel), self._lock:
            return File(name, await asyncio.to_thread(drawing, described), clip(described.alt, _ALT_LENGTH))


def draw(picture: Picture, language: Language = ENGLISH) -> bytes:
    top, columns = arrange(picture.rows, language)
    room = WIDTH - 2 * MARGIN
    legend = wrapped(picture.legend, [_legend_width(entry) for entry in picture.legend], room + _LEGEND_GAP)
    bottom = _HEADER + height_of(top) + max(map(height_of, columns)) + _PADDING
    image = Image.new("RGB", (WIDTH, bottom + (len(legend) * _LEGEND_LINE + 2 * _PADDING if legend else 0)), PANEL)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width - 1, image.height - 1), outline=EDGE, width=2)
    lettering.write(pen, MARGIN, 28, lettering.fitted(picture.title, _TITLE, room, bold=True), _TITLE, INK, bold=True)
    lettering.write(pen, MARGIN, 62, lettering.fitted(picture.subtitle, SMALL, room), SMALL, DIM)
    draw_column(pen, top, 0, _HEADER)
    for position, column in enumerate(columns):
        draw_column(pen, column, position * WIDTH // 2, _HEADER + height_of(top))
    if len(columns) > 1:
        pen.line((WIDTH // 2, _HEADER + height_of(top), WIDTH // 2, bottom - _PADDING), EDGE)
    if legend:
        _legend(pen, legend, bottom)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _legend_width(entry: Row) -> float:
    return span(entry.marks, WIDTH) + lettering.width(entry.label, SMALL) + _LEGEND_GAP


def _legend(pen: Pen, lines: Sequence[Sequence[Row]], top: int) -> None:
    pen.line((MARGIN, top, WIDTH - MARGIN, top), EDGE)
    for number, line in enumerate(lines):
        x, middle = float(MARGIN), top + _PADDING + (number + 0.5) * _LEGEND_LINE
        for entry in line:
            draw_symbols(pen, entry.marks, x, middle, WIDTH)
            lettering.write(pen, x + span(entry.marks, WIDTH), middle, entry.label, SMALL, DIM)
            x += _legend_width(entry)
