"""Fitting a card into a Discord message, with nothing silently left out."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import ui

from cogs.kit.cards import MENU_SIZE, ROW_SIZE, ROWS, Card, Choice, File, Group, Multi
from cogs.kit.taps import MENU, Tokens
from cogs.kit.text import clip, dotted, length

# Two embeds make a page, which leaves room for small print within a message's 6,000 characters.
_EMBED_LENGTH = 2_700
_FOOTER_LENGTH = 500
# Italics, because not every client renders subtext inside an embed.
_ASIDE = re.compile(r"^(> )?-# (.*\S)", re.MULTILINE)
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "good": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


@dataclass(frozen=True)
class Message:
    embeds: list[discord.Embed]
    view: ui.View
    file: File | None

    def to_send(self) -> dict[str, Any]:
        view = {"view": self.view} if self.view.total_children_count else {}
        return {"embeds": self.embeds, **view, **({"files": self._files()} if self.file else {})}

    def to_edit(self) -> dict[str, Any]:
        return {"embeds": self.embeds, "view": self.view, "attachments": self._files()}

    def _files(self) -> list[discord.File]:
        file = self.file
        return [discord.File(io.BytesIO(file.content), file.name, description=file.alt)] if file else []


def lay_out(card: Card, tokens: Tokens) -> Message:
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
    return Message(embeds, _view(groups, buttons, tokens), card.file)


def _parts(lines: Sequence[str]) -> Iterator[str]:
    part: list[str] = []
    size = 0
    for line in (piece for whole in lines for piece in _pieces(_ASIDE.sub(r"\1*\2*", whole))):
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


def _within_rows(
    groups: list[Group | Multi], buttons: Sequence[Choice]
) -> tuple[list[Group | Multi], Sequence[Choice]]:
    """Loose buttons that have no row left join the last group."""
    excess = len(buttons) - (ROWS - len(groups)) * ROW_SIZE
    if excess <= 0:
        return groups, buttons
    host = next(group for group in reversed(groups) if isinstance(group, Group))
    merged = replace(host, choices=[*buttons[:excess], *host.choices])
    return [merged if group is host else group for group in groups], buttons[excess:]


def _view(groups: Sequence[Group | Multi], buttons: Sequence[Choice], tokens: Tokens) -> ui.View:
    groups, buttons = _within_rows(
        [each for each in groups if (each.entries if isinstance(each, Multi) else each.choices)], buttons
    )
    spread = {
        position: math.ceil(len(group.choices) / ROW_SIZE)
        for position, group in enumerate(groups)
        if isinstance(group, Group) and len(group.choices) <= group.wide
    }
    spare = ROWS - len(groups) - math.ceil(len(buttons) / ROW_SIZE)
    while spread and sum(rows - 1 for rows in spread.values()) > spare:
        del spread[max(spread, key=spread.__getitem__)]

    rows: list[list[ui.Item[Any]]] = []
    used: set[str] = set()
    for position, group in enumerate(groups):
        if isinstance(group, Multi):
            rows.append([_multi(group, tokens)])
        elif position in spread:
            rows += _button_rows(group.choices, tokens, used)
        else:
            rows.append([_menu(group, position, tokens)])
    view = ui.View(timeout=None)
    for number, row in enumerate(rows + _button_rows(buttons, tokens, used)):
        for item in row:
            item.row = number
            view.add_item(item)
    # Taps are routed by their ids. A stopped view is one that discord.py does not keep in memory.
    view.stop()
    return view


def _label(choice: Choice, limit: int) -> str:
    return dotted(clip(choice.label, limit - (length(choice.price) + 3 if choice.price else 0)), choice.price)


def _button_rows(choices: Sequence[Choice], tokens: Tokens, used: set[str]) -> list[list[ui.Item[Any]]]:
    buttons: list[ui.Item[Any]] = []
    for choice in choices:
        if (token := tokens.write(choice)) not in used:
            used.add(token)
            buttons.append(ui.Button(label=_label(choice, 80), style=_STYLES[choice.style], custom_id=token))
    return [buttons[start : start + ROW_SIZE] for start in range(0, len(buttons), ROW_SIZE)]


def _menu(group: Group, position: int, tokens: Tokens) -> ui.Select[Any]:
    choices = list(group.choices)
    if len(choices) > MENU_SIZE:
        if group.more is None:
            raise ValueError(f"the menu {group.title!r} overflows and has no way to the rest")
        choices[MENU_SIZE - 1 :] = [Choice(f"{len(choices) - MENU_SIZE + 1} more…", group.more)]
    labels = {tokens.write(choice): _label(choice, 100) for choice in choices}
    options = [discord.SelectOption(label=label, value=token) for token, label in labels.items()]
    return ui.Select(custom_id=f"{MENU}{position}", placeholder=clip(group.title, 150), options=options)


def _multi(group: Multi, tokens: Tokens) -> ui.Select[Any]:
    options = [
        discord.SelectOption(label=clip(label, 100), value=str(identifier), description=price or None)
        for identifier, label, price in group.entries[:MENU_SIZE]
    ]
    title, most = clip(group.choice.label, 150), min(group.most or MENU_SIZE, len(options))
    return ui.Select(
        custom_id=tokens.write(group.choice, menu=True), placeholder=title, options=options, max_values=most
    )
