"""How much of a 390 px phone a card takes. The figures are the try-out's, and its Chromium test holds them."""

import functools
import math
import re
import struct
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TypeVar

from cogs.kit.present.choices import ROW_SIZE, Choice, Group, Multi
from cogs.kit.present.markdown import clip, length

ItemT = TypeVar("ItemT")

# What is in view. Every estimate errs on the tall side.
SCREEN_PIXELS = 624
# The author's line, the command's, and the card's border and padding.
FRAME_PIXELS = 97
LINE_PIXELS = 22
BUTTON_PIXELS = 40
# Discord's own advice. Clients cut a longer one short, at the end, where the price is.
LABEL_LENGTH = 38
_SMALL_LINE_PIXELS = 19.25
_MENU_PIXELS = 46
# A narrow screen puts a line's button under it.
_BESIDE_PIXELS = 64
_MARGIN_PIXELS = 4
# About a quote or a list, and above a heading that follows some text.
_RUN_PIXELS = 8
# A picture of a die, or code, makes its line a little taller.
_INSET_PIXELS = 2
_COLUMN_WIDTH = 302
_TEXT_WIDTH = 265
_INDENTS = {"> ": 16, "- ": 24}
_BUTTON_PADDING = 26
_BUTTON_GAP = 8
_SMALL = 0.875
# It follows each bold letter, and takes the room that the letter gains.
_BOLDER = "\x01"
_LETTERS = {
    0: "*\ufe0e\ufe0f",
    0.65: _BOLDER,
    4.15: "ijl'’ ",
    4.3: "J!,.:;·",
    5.2: "()-`",
    5.8: "ftI[]“”",
    6.6: 'r"″\\{}',
    7.7: "csz?_",
    8.5: "kvxyFL–",
    9: "aeEST",
    9.2: "0123456789XYZ$+<=>^|~×",
    9.9: "bdghnopquKPRV",
    10.4: "ABC#",
    # A slash is narrower, but the command that it starts is padded.
    12.5: "DGHNOQU&/",
    13.3: "w%…",
    15: "mMW@",
    16: "—→",
}
_MARKUP = re.compile(r"<:\w+:\d+>|<(/[\w -]+):\d+>|<[t#@][^>]*>|\]\(https[^)]*\)|\\(?=\W)")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_CODE = re.compile(r"`([^`]+)`")
_RUN = re.compile(r"\n(?=### )|^> .*(?:\n> .*)*|^- .*(?:\n- .*)*", re.MULTILINE)
_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_START = re.compile(r"(> )?(### |-# )?(- )?")


class _Widths(dict[str, float]):
    """Each character's width in Noto Sans at 16 px."""

    def __missing__(self, letter: str) -> float:
        if unicodedata.category(letter) == "So":
            return 20
        if unicodedata.east_asian_width(letter) in "WF":
            return 16
        return 12.5 if letter.isupper() else 10


_WIDTHS = _Widths({letter: width for width, letters in _LETTERS.items() for letter in letters})


def label_of(choice: Choice, limit: int = LABEL_LENGTH) -> str:
    """Return a label with its price, within the limit. The name gives way, and the price never does."""
    whole, size = choice.label_with_price
    if size <= limit:
        return whole
    price = whole.removeprefix(choice.label)
    return clip(choice.label, max(limit - length(price), 3)) + price


def text_lines(line: str) -> int:
    return sum(_measured(part)[0] for part in line.split("\n"))


def text_pixels(line: str) -> float:
    """Return the height of some markdown, with the button that is beside it."""
    # A button also cuts a quote in two.
    button = _BESIDE_PIXELS + _RUN_PIXELS * line.startswith("> ") if getattr(line, "beside", None) else 0
    return button + sum([_measured(part)[1] for part in line.split("\n")])


def _pixels_of(lines: Sequence[str]) -> float:
    """Return the height of a card's text. All digits are as wide, so most cards of a turn are measured once."""
    if any(getattr(line, "beside", None) for line in lines):
        return sum(map(text_pixels, lines)) + _margin_pixels(lines)
    return _pixels_of_a_text("\n".join(lines).encode().translate(_AS_ZEROS)) if lines else 0


@functools.lru_cache(maxsize=512)
def _pixels_of_a_text(text: bytes) -> float:
    lines = [text.decode()]
    return text_pixels(lines[0]) + _margin_pixels(lines)


def _margin_pixels(lines: Iterable[str]) -> int:
    """Return the room between some lines. Leaving any of them out never adds to it."""
    return _RUN_PIXELS * len(_RUN.findall("\n".join(lines)))


@functools.lru_cache(maxsize=2_048)
def _measured(line: str) -> tuple[int, float]:
    """Return how many lines a line of markdown wraps to, and their height."""
    if not line:
        return 1, _MARGIN_PIXELS
    start = _START.match(line)
    assert start is not None
    quote, size, bullet = start.groups()
    text = _MARKUP.sub(_as_shown, line[start.end() :])
    text = _CODE.sub(_in_even_letters, text)
    text = _BOLDER.join(text.replace("**", "")) if size == "### " else _BOLD.sub(_in_bold_letters, text)
    scale = _SMALL if size == "-# " else 1
    lines = _wrapped_words(text, (_TEXT_WIDTH - _INDENTS.get(quote, 0) - _INDENTS.get(bullet, 0)) / scale)
    pixels = _SMALL_LINE_PIXELS if size == "-# " else LINE_PIXELS
    if "<:" in line or (size == "-# " and "`" in line):
        pixels += _INSET_PIXELS if size == "-# " else 1
    margin = _MARGIN_PIXELS if bullet or size == "### " else 0
    return lines, margin + lines * pixels


def _in_even_letters(code: re.Match[str]) -> str:
    """Return letters as wide as some code, in which a space is as wide as the rest."""
    return "`" + "i ".join("x" * len(word) for word in code[1].split(" ")) + "`"


def _in_bold_letters(bold: re.Match[str]) -> str:
    return _BOLDER.join(bold[1]) + _BOLDER


def _as_shown(markup: re.Match[str]) -> str:
    if markup[0].startswith("<:"):
        return "🎲"
    # A time or a mention is about this wide.
    return markup[1] or ("0" * 12 if markup[0].startswith("<") else "")


def _width(text: str) -> float:
    return sum(map(_WIDTHS.__getitem__, text))


def _wrapped_words(text: str, room: float) -> int:
    if _width(text) <= room:
        return 1
    lines = 1
    used = -_WIDTHS[" "]
    for word in text.split(" "):
        width = _width(word)
        used += _WIDTHS[" "] + width
        if used > room:
            more, used = divmod(width, room)
            lines += 1 + int(more)
    return lines


@functools.lru_cache(maxsize=1_024)
def _button_width(label: str) -> float:
    return _width(label) * _SMALL * 1.02 + _BUTTON_PADDING


def wrapped_lines(labels: Iterable[str]) -> int:
    """Return how many lines one row of buttons wraps to."""
    lines = 0
    used = float(_COLUMN_WIDTH)
    for width in map(_button_width, labels):
        used += _BUTTON_GAP + width
        if used > _COLUMN_WIDTH:
            # A label that is wider than the column wraps within its button.
            lines += 1 + (width > _COLUMN_WIDTH)
            used = width
    return lines


def button_lines(choices: Iterable[Choice]) -> int:
    return _lines_of_labels(tuple(map(label_of, choices)))


@functools.lru_cache(maxsize=512)
def _lines_of_labels(labels: tuple[str, ...]) -> int:
    return sum(map(wrapped_lines, in_rows(list(labels))))


def in_rows(buttons: list[ItemT], size: int = ROW_SIZE) -> list[list[ItemT]]:
    """Return the rows that some buttons fill. The last is never left alone on a row."""
    rows = [buttons[start : start + size] for start in range(0, len(buttons), size)]
    if len(rows) > 1 and len(rows[-1]) == 1:
        rows[-1].insert(0, rows[-2].pop())
    return rows


def group_lines(group: Group | Multi) -> int:
    if isinstance(group, Multi):
        return int(bool(group.entries))
    if group.columns:
        return len(group.choices) // group.columns
    return button_lines(group.choices) if group.is_buttons else 1


def group_pixels(group: Group | Multi) -> int:
    return BUTTON_PIXELS * group_lines(group) if isinstance(group, Group) and group.is_buttons else _MENU_PIXELS


def picture_pixels(png: bytes) -> int:
    """Return the height of a picture that fills the chat's column."""
    width, height = map(int, struct.unpack(">II", png[16:24]))
    return math.ceil(_COLUMN_WIDTH * height / width) + 2 * _MARGIN_PIXELS
