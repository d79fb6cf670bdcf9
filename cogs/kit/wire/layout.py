"""Fitting a card into a Discord message, with nothing silently left out."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from cogs.kit.present.cards import MENU_SIZE, Card, Choice, File, Multi
from cogs.kit.present.markdown import clip, dotted, length
from cogs.kit.wire.custom_ids import CustomIds
from cogs.kit.wire.rows import Rows, rows_of

# Two embeds make a page, which leaves room for small print within a message's 6,000 characters.
_EMBED_LENGTH = 2_700
_FOOTER_LENGTH = 500
# Italics, because not every client renders subtext inside an embed.
_ASIDE = re.compile(r"^(> )?-# (.*\S)", re.MULTILINE)


@dataclass(frozen=True)
class Message:
    embeds: list[discord.Embed]
    view: Rows
    file: File | None

    def to_send(self) -> dict[str, Any]:
        view = {"view": self.view} if self.view.rows else {}
        return {"embeds": self.embeds, **view, **({"files": self._files()} if self.file else {})}

    def to_edit(self) -> dict[str, Any]:
        return {"embeds": self.embeds, "view": self.view, "attachments": self._files()}

    def _files(self) -> list[discord.File]:
        file = self.file
        return [discord.File(io.BytesIO(file.content), file.name, description=file.alt)] if file else []


def lay_out(card: Card, ids: CustomIds) -> Message:
    parts = list(_parts(card.lines)) or ["…"]
    pages = math.ceil(len(parts) / 2)
    page = min(card.again.page, pages - 1) if card.again else 0
    embeds = [discord.Embed(description=part, colour=card.colour) for part in parts[2 * page : 2 * page + 2]]
    small_print, groups, buttons = list(dict.fromkeys(card.small_print)), card.groups, card.buttons
    if card.stand_ins:
        small_print.append(f"Stand-in: {', '.join(dict.fromkeys(card.stand_ins))}")
    if pages > 1:
        small_print.insert(0, f"Page {page + 1} of {pages}")
        turners = [
            Choice(f"{verb} page {number + 1}", card.again.but(page=number), "main")
            for verb, number in (("Back to", page - 1), ("Read", page + 1))
            if card.again and 0 <= number < pages
        ]
        groups, buttons = ([], turners) if page else (groups, [*buttons, *turners])
    if any(isinstance(group, Multi) and len(group.entries) > MENU_SIZE for group in groups):
        small_print.append(f"A menu lists the first {MENU_SIZE}; the slash command takes any")
    if small_print:
        embeds[-1].set_footer(text=clip(dotted(*small_print), _FOOTER_LENGTH))
    if card.file and card.file.alt:
        embeds[-1].set_image(url=f"attachment://{card.file.name}")
    return Message(embeds, rows_of(groups, buttons, ids), card.file)


def _parts(lines: Sequence[str]) -> Iterator[str]:
    part: list[str] = []
    size = 0
    for line in (
        piece for whole in lines for piece in _pieces(_ASIDE.sub(r"\1*\2*", whole) if "-# " in whole else whole)
    ):
        if size + length(line) > _EMBED_LENGTH:
            yield "\n".join(part).strip("\n")
            part, size = [], 0
        part.append(line)
        size += length(line) + 1
    if text := "\n".join(part).strip("\n"):
        yield text


def _pieces(line: str) -> Iterator[str]:
    """Break an overlong line, between the items of a list if it is one."""
    while length(line) > _EMBED_LENGTH:
        half = _EMBED_LENGTH // 2
        cut = next((at + len(mark) for mark in ("**, ", " · ", " ") if (at := line.rfind(mark, 0, half)) > 0), half)
        yield line[:cut]
        line = line[cut:]
    yield line
