"""Cutting a card's text into pages that Discord shows whole."""

import re
from collections.abc import Callable, Iterator, Sequence

from cogs.kit.present.blocks import Line, Title
from cogs.kit.present.markdown import length

# A message holds 4,000 characters, of which the rest are for small print.
_PAGE_LENGTH = 3_300
# A message holds 9,000 bytes, of which the rest are for small print and controls. A Japanese letter takes three.
_PAGE_BYTES = 5_400
# Clients drop what follows about 200 markdown elements, and say nothing.
_PAGE_ELEMENTS = 140
_ELEMENT = re.compile(
    r"`[^`]+`|\*\*.+?\*\*|\*.+?\*|~~|<[@#t/:][^>]*>|^-?#+ |^> |[\u2190-\u2bff\U0001f000-\U0001faff]", re.MULTILINE
)


def pages_of(lines: Sequence[str]) -> list[list[str]]:
    """Return the pages. A block is parted only if it is longer than a page, and a heading goes with what follows."""
    lines = list(_with_their_headings(lines))
    if any(lines) and _fits_a_page("\n".join(lines)):
        return [list(lines)]
    pages: list[list[str]] = [[]]
    size = weight = elements = 0
    for line in (piece for whole in lines for piece in _pieces(whole)):
        size += length(line) + 1
        weight += _bytes(line) + 1
        elements += _elements(line)
        if size > _PAGE_LENGTH or weight > _PAGE_BYTES or elements > _PAGE_ELEMENTS:
            page = pages[-1]
            takes_its_heading = len(page) > 1 and isinstance(page[-1], Title) and _fits_a_page(f"{page[-1]}\n{line}")
            pages.append([page.pop()] if takes_its_heading else [])
            if heading := getattr(line, "under", None):
                pages[-1].append(page.pop() if page[-1] == heading else heading)
            size = sum(length(each) + 1 for each in (*pages[-1], line))
            weight = sum(_bytes(each) + 1 for each in (*pages[-1], line))
            elements = sum(map(_elements, (*pages[-1], line)))
        pages[-1].append(line)
    return [page for page in pages if any(page)] or [["…"]]


def _with_their_headings(lines: Sequence[str]) -> Iterator[str]:
    """Repeat the heading of any block that fitting has parted from it."""
    seen = set()
    for line in lines:
        if (heading := getattr(line, "under", None)) and heading not in seen:
            seen.add(heading)
            yield heading
        seen.add(line)
        yield line


def _elements(text: str) -> int:
    return len(_ELEMENT.findall(text))


def _bytes(text: str) -> int:
    return len(text.encode())


def _fits_a_page(text: str) -> bool:
    if len(text) <= _PAGE_ELEMENTS:
        return True
    return length(text) < _PAGE_LENGTH and _bytes(text) < _PAGE_BYTES and _elements(text) <= _PAGE_ELEMENTS


def _pieces(line: str, fits: Callable[[str], bool] = _fits_a_page) -> Iterator[str]:
    """Break what would not fit: between its lines, or else between the items of a list."""
    if fits(line):
        yield line
        return
    half = min(len(line), _PAGE_LENGTH) // 2
    ends = (at + len(sign) for sign in ("\n", "**, ", " · ", "), ", ". ", " ") if (at := line.rfind(sign, 0, half)) > 0)
    cut = next(ends, half)
    yield from _pieces(Line(line[:cut].removesuffix("\n"), getattr(line, "beside", None)), fits)
    yield from _pieces(line[cut:], fits)
