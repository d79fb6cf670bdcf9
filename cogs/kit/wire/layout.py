"""Fitting a card into a Components V2 message, with nothing silently left out."""

import functools
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from cogs.kit.present.cards import MENU_SIZE, Card, Choice, File, Group, Line, Multi, Screen
from cogs.kit.present.markdown import clip, dotted, plain
from cogs.kit.present.phone import BUTTON_PIXELS, LINE_PIXELS, group_lines, text_lines
from cogs.kit.wire.custom_ids import CustomIds
from cogs.kit.wire.mentions import Mentions
from cogs.kit.wire.pages import fits, folded, pages_of
from cogs.kit.wire.rows import ROOM, Component, Rows, button, rows_of

_FOOTER_LENGTH = 300
_CONTAINER, _SECTION, _TEXT, _GALLERY, _FILE = (
    discord.ComponentType[name].value for name in ("container", "section", "text_display", "media_gallery", "file")
)


@dataclass(frozen=True)
class Message:
    """`embeds` is empty. An edit sends it all the same, which is what turns a card of format 1 into one of these."""

    embeds: list[discord.Embed]
    view: Rows
    file: File | None

    def to_send(self) -> dict[str, Any]:
        return {"view": self.view, **({"files": self._files()} if self.file else {})}

    def to_edit(self) -> dict[str, Any]:
        keeps_its_file = self.file is not None and not self.file.content
        return {"embeds": self.embeds, "view": self.view, **({} if keeps_its_file else {"attachments": self._files()})}

    def _files(self) -> list[discord.File]:
        file = self.file
        return [discord.File(io.BytesIO(file.content), file.name, description=file.alt)] if file else []


def lay_out(card: Card, ids: CustomIds, mentions: Mentions | None = None) -> Message:
    lines: Sequence[str] = [_mentioning(line, mentions) for line in card.lines] if mentions else card.lines
    small_print = _small_print(card)
    lines, rows = _fitted(card, lines, text_lines(_footer(*small_print)) if small_print else 0, ids)
    pages = pages_of(lines)
    page = min(card.again.page, len(pages) - 1) if card.again else 0
    if len(pages) > 1:
        small_print.insert(0, f"Page {page + 1} of {len(pages)}")
        rows = _rows_of_a_page(card, pages, page, ids)
    parts = _texts(pages[page], ids)
    if small_print:
        # Apart, or it would read as more of the quote or list above it.
        parts.append({"type": _TEXT, "content": _footer(*small_print)})
    rows.body = [{"type": _CONTAINER, "accent_color": card.colour, "components": parts}]
    if file := card.file:
        media = {"url": f"attachment://{file.name}"}
        picture = {"type": _GALLERY, "items": [{"media": media, "description": file.alt}]}
        # Outside the container, whose padding would shrink a picture's text.
        rows.body.append(picture if file.alt else {"type": _FILE, "file": media})
    return Message([], rows, card.file)


def _fitted(card: Card, lines: Sequence[str], footer_lines: int, ids: CustomIds) -> tuple[Sequence[str], Rows]:
    """Where folding a turn's lines is not enough, its controls give way, but only if the card then fits."""
    tries = []
    for groups in _ever_shorter(card.groups):
        rows = rows_of(groups, card.buttons, ids, _room(card))
        other_pixels = BUTTON_PIXELS * rows.lines + LINE_PIXELS * footer_lines
        if not (card.story or card.foldable) or fits(lines, other_pixels):
            return lines, rows
        tries.append((shown := folded(card, lines, other_pixels), rows))
        if fits(shown, other_pixels):
            return shown, rows
    return tries[0]


def _ever_shorter(groups: Sequence[Group | Multi]) -> Iterator[Sequence[Group | Multi]]:
    yield groups
    kept = [each for each in groups if isinstance(each, Multi) or not each.is_spare]
    if len(kept) < len(groups):
        yield kept
    for position, group in reversed(list(enumerate(kept))):
        if isinstance(group, Group) and group_lines(group) > 1:
            kept[position] = replace(group, wide=0)
            yield kept


def _room(card: Card) -> int:
    """A line with a button takes a section, its text, the button, and a new text after it."""
    return ROOM - 4 * sum(isinstance(line, Line) and line.beside is not None for line in card.lines)


def _mentioning(line: str, mentions: Mentions) -> str:
    return line if isinstance(line, Line) else mentions.within(line)


def _small_print(card: Card) -> list[str]:
    notes = [note for note in dict.fromkeys(card.small_print) if note]
    if card.stand_ins:
        notes.append(f"Stand-in: {', '.join(dict.fromkeys(card.stand_ins))}")
    if any(isinstance(group, Multi) and len(group.entries) > MENU_SIZE for group in card.groups):
        notes.append(f"A menu lists the first {MENU_SIZE}; the slash command takes any")
    return notes


@functools.lru_cache(maxsize=1_024)
def _footer(*small_print: str) -> str:
    return f"-# {plain(clip(dotted(*small_print), _FOOTER_LENGTH))}"


def _rows_of_a_page(card: Card, pages: Sequence[Sequence[str]], page: int, ids: CustomIds) -> Rows:
    """Only the first page can be played from. A button whose line is on a later one joins the rest."""
    turners = [
        Choice(f"{verb} page {number + 1}", card.again.but(page=number), "main")
        for verb, number in (("Back to", page - 1), ("Read", page + 1))
        if card.again and 0 <= number < len(pages)
    ]
    if page:
        return rows_of([], [*turners, *(each for each in card.buttons if isinstance(each.does, Screen))], ids)
    stranded = [line.beside for later in pages[1:] for line in later if isinstance(line, Line) and line.beside]
    return rows_of(card.groups, [*stranded, *card.buttons, *turners], ids, _room(card))


def _texts(lines: Sequence[str], ids: CustomIds) -> list[Component]:
    """A run of lines is one text, and a line with a button is a section."""
    parts: list[Component] = []
    run: list[str] = []

    def end_the_run() -> None:
        if text := "\n".join(run).strip("\n"):
            parts.append({"type": _TEXT, "content": text})
        run.clear()

    for line in lines:
        if isinstance(line, Line) and line.beside:
            end_the_run()
            accessory = button(line.beside, ids.write(line.beside))
            parts.append(
                {"type": _SECTION, "components": [{"type": _TEXT, "content": str(line)}], "accessory": accessory}
            )
        else:
            run.append(line)
    end_the_run()
    return parts
