"""Drawing a league's table."""

import io

from PIL import Image, ImageDraw

from cogs.kit.drawing import lettering
from cogs.kit.drawing.arrangement import MARGIN, WIDTH
from cogs.kit.drawing.symbols import BAND, DIM, EDGE, INK, PANEL, SMALL, TEXT
from cogs.kit.drawing.tokens import centred
from cogs.kit.present.picture import _Ranking

_ROW = 42
_RANK = 48
_COLUMN = 84


def draw_ranking(ranking: _Ranking) -> bytes:
    lines = 2 + len(ranking.rows) + bool(ranking.footer)
    image = Image.new("RGB", (WIDTH, lines * _ROW + MARGIN), PANEL)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width - 1, image.height - 1), outline=EDGE, width=2)
    lettering.write(
        pen, MARGIN, 28, lettering.fitted(ranking.title, TEXT, WIDTH - 2 * MARGIN, bold=True), TEXT, INK, bold=True
    )
    left = WIDTH - MARGIN - _COLUMN * len(ranking.headings)
    middles = [left + _COLUMN * (column + 0.5) for column in range(len(ranking.headings))]
    y = 28 + _ROW
    for x, heading in zip(middles, ranking.headings, strict=True):
        centred(pen, x, y, lettering.fitted(heading, SMALL, _COLUMN - 2), SMALL, DIM)
    names = [name for _, name, _ in ranking.rows]
    for position, (rank, name, numbers) in enumerate(ranking.rows):
        y += _ROW
        if position % 2 == 0:
            pen.rounded_rectangle((8, y - _ROW / 2 + 1, WIDTH - 8, y + _ROW / 2 - 1), 8, BAND)
        lettering.write(pen, MARGIN, y, str(rank), TEXT, DIM)
        room = left - MARGIN - _RANK
        lettering.write(pen, MARGIN + _RANK, y, lettering.fitted_among(name, names, TEXT, room), TEXT, INK)
        for x, number in zip(middles, numbers, strict=True):
            centred(pen, x, y, str(number), TEXT, INK if x == middles[-1] else DIM)
    if ranking.footer:
        lettering.write(pen, MARGIN, y + _ROW, lettering.drawable(ranking.footer), SMALL, DIM)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()
