"""Discord markdown. Whatever a user wrote goes through `plain` or `bold`."""

import re
from collections.abc import Iterable
from fractions import Fraction

from engine.base.text import listed

SHARD = "💎"
_MARKUP = re.compile(r"[\\*_~`|\[\]<>#@]|:(?=//|\w+:)|^[-+]|\.(?=gg/)|(?<!\w)/(?=[a-z])")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def plain(text: str) -> str:
    # Most of what is escaped is a name with nothing in it to escape.
    if text.replace(" ", "").isalpha():
        return text
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def sentence(text: str, names: Iterable[str] = ()) -> str:
    """Like `plain`, for a message of ours in which commands stay commands, except within quotes or `names`."""
    theirs = "|".join(["“[^”]*”", *(re.escape(name) for name in names if "/" in name)])
    parts = re.split(f"({theirs})", text)
    return "".join(
        plain(part) if position % 2 else plain(part).replace("\\/", "/") for position, part in enumerate(parts)
    )


def bold(text: object) -> str:
    return f"**{plain(str(text))}**"


def names(texts: Iterable[str]) -> str:
    return listed(map(bold, texts))


def faces(rolled: Iterable[object]) -> str:
    """One code span for a roll. Nothing can be escaped inside one, and a face may have come from a save."""
    text = " ".join(map(str, rolled)).replace("`", "´")
    return f"`{text}`" if text else ""


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def signed(number: int, noun: str = "") -> str:
    """A term of a sum, such as `+ 3` or `- Laborers 2`."""
    sign = "-" if number < 0 else "+"
    return f"{sign} {noun} {abs(number)}" if noun else f"{sign} {abs(number)}"


def percent(chance: Fraction) -> str:
    """To a tenth of a percent. Only the impossible is 0% and only the certain 100%."""
    tenths = round(chance * 1000)
    if tenths in (0, 1000) and 0 < chance < 1:
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:g}%"


def bar(share: Fraction, width: int = 10) -> str:
    eighths = max(round(share * width * 8), share > 0)
    return "█" * (eighths // 8) + ("", *"▏▎▍▌▋▊▉")[eighths % 8]


def length(text: str) -> int:
    """Length in UTF-16 units, the stricter of the ways that Discord counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    """Shorten from the middle, so that a copy's number survives."""
    if 2 * len(text) <= limit:
        return text
    keep = limit
    clipped = text
    while length(clipped) > limit:
        keep -= 1
        clipped = f"{text[: keep - keep // 4]}…{text[len(text) - keep // 4 :]}"
    return clipped
