"""/map and /move, and the private card on which a piece is moved by taps."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.present import map_picture
from cogs.kit.present.blocks import Result, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice, Group
from cogs.kit.present.markdown import Markdown
from cogs.kit.present.registry import presenter_for
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import offer_after, plays, show
from cogs.kit.runtime.options import NameText, fixed, from_table, suggest
from cogs.kit.runtime.screens import Query
from engine.base.model import Action, Actor
from engine.base.names import by_id
from engine.base.wording import Text, term
from engine.core.grid import Direction
from engine.core.table import AnyTable, Table
from engine.core.tools import ClearMap, MovePiece, NewMap, PlaceMarker
from engine.registry import GAMES
from engine.shared.layouts import LAYOUTS
from engine.shared.mapping import require_map
from engine.shared.moving import ways_to_move
from engine.shared.squares import distances

# As they lie on the pad. Its middle is the piece's own square.
_PAD: dict[Direction | None, str] = {
    "up-left": "↖️",
    "up": "⬆️",
    "up-right": "↗️",
    "left": "⬅️",
    None: "⏺️",
    "right": "➡️",
    "down-left": "↙️",
    "down": "⬇️",
    "down-right": "↘️",
}
_PAD_COLUMNS = 3


def _add_moves(card: Card, table: AnyTable, viewer: Actor, who: int | None) -> None:
    if table.ended or not (movers := GAMES[table.game].movers(table, viewer)):
        return
    piece = by_id(who, movers) or movers[0]
    mover = Markdown(
        "Move **{piece}**, who is on {square}", piece=table.label(piece), square=str(table.square_of(piece))
    )
    card.lines.append(Result(mover))
    steps = distances(table, piece)
    is_engaged = any(steps.get(each.id) == 1 for each in table.opponents_of(piece))
    closing: list[Choice] = []
    open_ways: set[str] = set()
    for way in ways_to_move(table, piece):
        move = way.action
        assert isinstance(move, MovePiece)
        if move.direction:
            open_ways.add(move.direction)
        elif way.typed:
            card.buttons.append(Choice(Text("Type a square…"), move, asks=way.typed))
        else:
            distance = Text("{count} away", count=steps[move.toward]) if isinstance(move.toward, int) else ""
            is_main = distance and not closing and not is_engaged
            closing.append(Choice(way.label, move, "main" if is_main else "plain", distance))
    others = [
        Choice(Text("Move {piece}", piece=table.label(each)), ShowMap(who=each.id), price=table.square_of(each) or "")
        for each in movers
        if each is not piece
    ]
    arrows = [
        Choice(arrow, MovePiece(who=piece.id, direction=way), disabled=way not in open_ways)
        for way, arrow in _PAD.items()
    ]
    card.groups += [
        Group(Text("Close in…"), closing[:1]),
        Group(Text("Step…"), arrows, columns=_PAD_COLUMNS),
        Group(Text("Go somewhere else…"), closing[1:], wide=0, more=MovePiece(who=piece.id)),
        Group(Text("Move someone else…"), others, wide=0, more=MovePiece()),
    ]


class ShowMap(Query):
    """The picture or, `in_words`, its text. A private one that is not `whole` has the ways to move `who`."""

    kind = "riftwalker.ShowMap"
    package = None

    who: int | None = None
    in_words: bool = False
    whole: bool = False

    async def draw(self, context: Context) -> Card:
        table = await context.table()
        battle = require_map(table)
        presenter = presenter_for(table.game)
        card = Card([], presenter.colour, again=self)
        is_in_words = self.in_words or not context.can_attach
        is_for_moving = context.private and not self.whole
        if is_in_words:
            card.lines += await context.compute(
                lambda: map_picture.in_words(table, battle, presenter.on_the_map(table, battle))
            )
        if is_for_moving:
            await context.compute(_add_moves, card, table, context.actor, self.who)
        else:
            card.buttons.append(Choice(Text("Move"), ShowMap(who=self.who), "main"))
        if not is_in_words and (picture := await context.compute(presenter.battle_map, table)):
            if is_for_moving and card.groups:
                card.battle_map = picture
            else:
                picture = replace(picture, is_whole=self.whole)
                card.file = await context.services.painter.map(picture, context.channel, context.language)
        card.lines = card.lines or [Title(Text("🗺️ The map"))]
        if context.can_attach:
            card.buttons += self._other_views(is_small=card.battle_map is not None)
        return card

    def _other_views(self, *, is_small: bool) -> list[Choice]:
        if self.in_words:
            return [Choice(Text("Draw it"), self.but(in_words=False, page=0))]
        whole = [] if self.whole else [Choice(Text("See the whole map"), self.but(whole=True))]
        return whole if is_small else [*whole, Choice(Text("Read it in words"), self.but(in_words=True, whole=False))]


async def another_step(context: Context, move: MovePiece) -> Card | None:
    """Draw the map again after a step, since an arrow is seldom tapped only once."""
    return await ShowMap(who=move.who).draw(context) if move.direction and isinstance(move.who, int) else None


class MapCommands(commands.GroupCog, group_name="map", group_description="A grid to play on"):
    @app_commands.command(description="Lay out a map and put everyone on it")
    @app_commands.describe(
        size="Squares across and down, like 8x8",
        text="A ready-made layout, or rows with | between: . floor, # wall, w and f where each side starts",
    )
    @app_commands.autocomplete(text=suggest(fixed(*map(term, LAYOUTS))))
    @plays
    async def new(
        self, interaction: discord.Interaction, size: NameText | None = None, text: str | None = None
    ) -> Action:
        return NewMap(size=size, text=text)

    @app_commands.command(name="show", description="The map, with everyone on it")
    async def show_map(self, interaction: discord.Interaction) -> None:
        await show(interaction, ShowMap(), public=True)

    @app_commands.command(description="Put the map away, and go on without one")
    @plays
    async def clear(self, interaction: discord.Interaction) -> Action:
        return ClearMap()

    @app_commands.command(description="Name something on the map, such as a captive or a lever")
    @app_commands.describe(name="What it is", square="Like C4", remove="Take it off the map instead")
    @app_commands.autocomplete(
        name=suggest(
            from_table(Table, lambda table, _: [each.name for each in table.map.grid.markers] if table.map else [])
        )
    )
    @plays
    async def mark(
        self, interaction: discord.Interaction, name: NameText, square: NameText | None = None, remove: bool = False
    ) -> Action:
        return PlaceMarker(name=name, square=square, remove=remove)


class MoveCommand(commands.Cog):
    @app_commands.command(description="Move a piece on the map")
    @app_commands.describe(who="Who moves", to="A square, like C4. Left out, I offer the usual moves")
    @app_commands.autocomplete(who=suggest(from_table(Table, lambda table, _: table.on_the_map)))
    @plays
    async def move(
        self, interaction: discord.Interaction, who: NameText | None = None, to: NameText | None = None
    ) -> Action:
        return MovePiece(who=who, to=to)


offer_after(MovePiece, another_step)
