"""How much of a 390 px phone a card takes. These are estimates, from the try-out's page."""

import re
from collections.abc import Iterable

from cogs.kit.present.cards import ROW_SIZE, Choice, Group, Multi
from cogs.kit.present.markdown import clip, length

SCREEN_PIXELS = 560
FRAME_PIXELS, LINE_PIXELS, BUTTON_PIXELS = 50, 19, 40
# Discord's own advice. Clients cut a longer one short, at the end, where the price is.
LABEL_LENGTH = 38
_LINE_LENGTH, _WIDTH_PIXELS = 42, 322
_MARKS = re.compile(r"[*`>#]")


def label_of(choice: Choice, limit: int = LABEL_LENGTH) -> str:
    """The name gives way, and the price never does."""
    price = f" · {choice.price}" if choice.price else ""
    if 2 * len(whole := choice.label + price) <= limit or (whole.isascii() and len(whole) <= limit):
        return whole
    return clip(choice.label, max(limit - length(price), 3)) + price


def text_lines(line: str) -> int:
    if len(line) < _LINE_LENGTH and "\n" not in line:
        return 1
    return sum(len(part) // _LINE_LENGTH + 1 for part in _MARKS.sub("", line).split("\n"))


def wrapped_lines(labels: Iterable[str]) -> int:
    """How many lines one row of buttons wraps to."""
    lines, used = 0, _WIDTH_PIXELS
    for label in labels:
        width = 7 * len(label) + 32
        lines, used = (lines + 1, width) if used + width > _WIDTH_PIXELS else (lines, used + width)
    return lines


def button_lines(choices: Iterable[Choice]) -> int:
    if not (labels := list(map(label_of, choices))):
        return 0
    return sum(wrapped_lines(labels[start : start + ROW_SIZE]) for start in range(0, len(labels), ROW_SIZE))


def group_lines(group: Group | Multi) -> int:
    if isinstance(group, Multi):
        return int(bool(group.entries))
    return button_lines(group.choices) if len(group.choices) <= group.wide else 1
