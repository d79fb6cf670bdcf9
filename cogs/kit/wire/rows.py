"""Fitting a card's choices into rows of buttons and menus."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from cogs.kit.present.choices import MENU_SIZE, ROW_SIZE, Choice, Group, Multi, _filled
from cogs.kit.present.markdown import clip
from cogs.kit.present.phone import LABEL_LENGTH, in_rows, label_of, wrapped_lines
from cogs.kit.wire.custom_ids import MENU, CustomIds
from engine.base.wording import Text

Component = dict[str, Any]
_ROW, _BUTTON, _SELECT = (discord.ComponentType[name].value for name in ("action_row", "button", "string_select"))
# A message holds 40 components, of which a card's frame, text, small print, file and “Show all” take up to 8.
ROOM = 32
# A menu and its row.
_MENU = 2
_STYLES = {
    "plain": discord.ButtonStyle.secondary.value,
    "main": discord.ButtonStyle.primary.value,
    "good": discord.ButtonStyle.success.value,
    "danger": discord.ButtonStyle.danger.value,
}


class Rows(discord.ui.View):
    """Components that are only sent. Taps are routed by their ids, so no items or callbacks need building.

    With `body`, the card's text and picture, and `after`, they make a Components V2 message.
    """

    def __init__(self, rows: list[list[Component]]) -> None:
        super().__init__(timeout=None)
        self.rows = rows
        self.body: list[Component] = []
        self.after: list[Component] = []
        # discord.py keeps a view in memory unless it is stopped.
        self.stop()

    def to_components(self) -> list[Component]:
        rows = [{"type": _ROW, "components": row} for row in self.rows]
        return [*self.body, *rows, *self.after]

    def has_components_v2(self) -> bool:
        return bool(self.body)

    @property
    def lines(self) -> int:
        """Return how many lines of controls a phone shows."""
        return sum(wrapped_lines(each["label"] for each in row) if "label" in row[0] else 1 for row in self.rows)


def _as_buttons(groups: Sequence[Group | Multi], buttons: Sequence[Choice], room: int) -> set[int]:
    """Return the positions of the groups that are buttons. The widest become menus until the components fit."""

    def components(choices: Sequence[Choice]) -> int:
        return len(choices) + math.ceil(len(choices) / ROW_SIZE)

    sizes = {
        position: components(group.choices)
        for position, group in enumerate(groups)
        if isinstance(group, Group) and group.is_buttons
    }
    while sizes and sum(sizes.values()) + _MENU * (len(groups) - len(sizes)) + components(buttons) > room:
        del sizes[max(sizes, key=sizes.__getitem__)]
    return set(sizes)


def room_beside(lines: Sequence[str]) -> int:
    """Return the room for rows. A line with a button takes a section, its text, the button and a new text."""
    return ROOM - 4 * sum(getattr(line, "beside", None) is not None for line in lines)


def rows_of(groups: Sequence[Group | Multi], buttons: Sequence[Choice], ids: CustomIds, room: int = ROOM) -> Rows:
    groups = _filled(groups)
    spread = _as_buttons(groups, buttons, room)
    rows: list[list[Component]] = []
    used: set[str] = set()
    for position, group in enumerate(groups):
        if isinstance(group, Multi):
            rows.append([_multi(group, ids)])
        elif position in spread:
            rows += _button_rows(group.choices, ids, used, group.columns or ROW_SIZE)
        else:
            rows.append([_menu(group, position, ids)])
    return Rows(rows + _button_rows(buttons, ids, used))


def button(choice: Choice, custom_id: str) -> Component:
    fields = {"type": _BUTTON, "label": label_of(choice), "style": _STYLES[choice.style], "custom_id": custom_id}
    return {**fields, "disabled": True} if choice.disabled else fields


def _button_rows(
    choices: Sequence[Choice], ids: CustomIds, used: set[str], size: int = ROW_SIZE
) -> list[list[Component]]:
    buttons: list[Component] = []
    for choice in choices:
        if (token := ids.write(choice)) not in used:
            used.add(token)
            buttons.append(button(choice, token))
    return in_rows(buttons, size)


def within_a_menu(group: Group) -> Group:
    """Return the group with no more choices than a menu holds, the last of which then leads to the rest."""
    if len(group.choices) <= MENU_SIZE:
        return group
    if group.more is None:
        raise ValueError(f"the menu {group.title!r} overflows and has no way to the rest")
    first = group.choices[: MENU_SIZE - 1]
    rest = Choice(Text("{count} more…", count=len(group.choices) - len(first)), group.more)
    return replace(group, choices=[*first, rest], wide=0)


def _menu(group: Group, position: int, ids: CustomIds) -> Component:
    choices = {ids.write(choice): choice for choice in within_a_menu(group).choices}
    return _select(f"{MENU}{position}", group.title, [_option(*each) for each in choices.items()], 1)


def _option(token: str, choice: Choice) -> dict[str, str]:
    """Return a menu's entry. A phone cuts a long one short, so its price then goes on a line of its own."""
    if choice.price and choice.label_with_price[1] > LABEL_LENGTH:
        return {"label": clip(choice.label, 100), "description": clip(choice.price, 100), "value": token}
    return {"label": label_of(choice, 100), "value": token}


def _multi(group: Multi, ids: CustomIds) -> Component:
    if group.of_members:
        kind = discord.ComponentType.user_select.value
        return {"type": kind, "custom_id": ids.write(group.choice, menu=True), "placeholder": group.choice.label}
    options = [
        {"label": clip(label, 100), "value": str(identifier), **({"description": price} if price else {})}
        for identifier, label, price in group.entries[:MENU_SIZE]
    ]
    most = min(group.most or MENU_SIZE, len(options))
    return _select(ids.write(group.choice, menu=True), group.choice.label, options, most)


def _select(custom_id: str, title: str, options: list[dict[str, str]], most: int) -> Component:
    fields = {"custom_id": custom_id, "placeholder": clip(title, 150), "options": options}
    return {"type": _SELECT, **fields, "min_values": 1, "max_values": most}
