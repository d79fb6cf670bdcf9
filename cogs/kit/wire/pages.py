"""Cutting a card's lines to a phone's screen, and into pages that Discord shows whole."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cogs.kit.present.cards import Card, Choice, Line
from cogs.kit.present.markdown import length
from cogs.kit.present.phone import BUTTON_PIXELS, FRAME_PIXELS, LINE_PIXELS, SCREEN_PIXELS, text_lines
from engine.base.text import counted

# A message holds 4,000 characters, of which the rest are for small print.
_PAGE_LENGTH = 3_300
# Clients drop what follows about 200 markdown elements, and say nothing.
_PAGE_ELEMENTS = 140
_ELEMENT = re.compile(r"`[^`]+`|\*\*.+?\*\*|\*.+?\*|~~|<[@#t/:][^>]*>|^-?#+ |^> |[\u2190-\u2bff\U0001f000-\U0001faff]")


def folded(card: Card, lines: Sequence[str], other_pixels: int) -> Sequence[str]:
    """Leave out as few of the card's spare lines as let it fit one screen."""
    heights = list(map(_height, lines))
    excess = _excess(heights, other_pixels)
    dropped, counted_lines = set(), 0
    for position in (*card.story, *card.foldable):
        if excess <= 0:
            break
        if position in card.foldable:
            excess += 0 if counted_lines else BUTTON_PIXELS
            counted_lines += 1
        dropped.add(position)
        excess -= heights[position]
    if sum(heights[position] for position in dropped if position in card.foldable) <= BUTTON_PIXELS:
        # The button that shows them would take as much room as they do.
        dropped, counted_lines = dropped.difference(card.foldable), 0
    kept = [line for position, line in enumerate(lines) if position not in dropped]
    if counted_lines and card.again:
        kept.append(Line(f"-# {counted(counted_lines, 'more line')}", Choice("Show all", card.again)))
    return kept


def fits(lines: Sequence[str], other_pixels: int) -> bool:
    return _excess(map(_height, lines), other_pixels) <= 0


def _excess(heights: Iterable[int], other_pixels: int) -> int:
    return FRAME_PIXELS + other_pixels + sum(heights) - SCREEN_PIXELS


def _height(line: str) -> int:
    return max(LINE_PIXELS * text_lines(line), BUTTON_PIXELS if isinstance(line, Line) and line.beside else 0)


def pages_of(lines: Sequence[str]) -> list[list[str]]:
    if any(lines) and sum(map(len, lines)) <= _PAGE_ELEMENTS:
        return [list(lines)]
    pages: list[list[str]] = [[]]
    size = elements = 0
    for line in (piece for whole in lines for piece in _pieces(whole)):
        more_size, more_elements = length(line) + 1, len(_ELEMENT.findall(line))
        if size + more_size > _PAGE_LENGTH or elements + more_elements > _PAGE_ELEMENTS:
            pages.append([])
            size = elements = 0
        pages[-1].append(line)
        size, elements = size + more_size, elements + more_elements
    return [page for page in pages if any(page)] or [["…"]]


def _pieces(line: str) -> Iterator[str]:
    """Break a line that would not fit a page, between the items of a list if it is one."""
    while len(line) > _PAGE_ELEMENTS and (length(line) >= _PAGE_LENGTH or len(_ELEMENT.findall(line)) > _PAGE_ELEMENTS):
        half = min(len(line), _PAGE_LENGTH) // 2
        cut = next((at + len(mark) for mark in ("**, ", " · ", " ") if (at := line.rfind(mark, 0, half)) > 0), half)
        yield line[:cut]
        line = line[cut:]
    yield line
