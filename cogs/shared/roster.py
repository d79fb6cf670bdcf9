"""/roster: bringing pieces to a table, and keeping them for next time."""

import asyncio
import contextlib

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.present.blocks import Block, Caution, Result, Status, Title
from cogs.kit.present.cards import Card, Form
from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import Markdown, bold, dotted
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import act, plays, show
from cogs.kit.runtime.options import PIECES, PLAYER, PLAYERS, PRIVATE, NameText, from_saved, suggest
from cogs.kit.runtime.router import Submission
from cogs.kit.runtime.screens import Operation, Query
from cogs.shared.saved import Restore
from data.errors import DamagedSavedItem
from data.keeping.library import ROSTERS, SavedRoster, stored_item
from engine.base.model import Action
from engine.base.names import exactly, valid_name
from engine.base.wording import Text, say, sentences
from engine.core.actions import AddPieces, RemovePiece
from engine.registry import GAMES
from engine.rosters.reader import read_roster, roster_to_save

_SAVED = suggest(from_saved(ROSTERS))


class RosterForm(Submission):
    kind = "RosterForm"

    player: str | None = None

    async def form(self, context: Context) -> Form:
        game = None
        # A form cannot be deferred, so a slow database costs only the example.
        with contextlib.suppress(TimeoutError):
            game = await asyncio.wait_for(context.game(), 1)
        notation = GAMES[game or next(iter(context.services.offered))].notation
        example = notation._example(lines=2)
        if len(say(example, context._language_for(private=True))) > 100:
            example = notation._example(lines=1)
        return Form(Text("Add to your roster"), Text("One piece on each line"), example, long=True, takes_file=True)

    async def submit(self, context: Context) -> None:
        await _add(context, self.text, self.player)


class SavedRosters(Query):
    kind = "SavedRosters"

    async def draw(self, context: Context) -> Card:
        lines: list[Block] = [Title(Text("Your saved rosters"))]
        rosters = await context.services.library.all(ROSTERS, context.user)
        for roster in rosters:
            pieces = Text.plural("{count} piece", "{count} pieces", count=len(roster.lines))
            lines.append(Status(dotted(bold(roster.name), GAMES[roster.game].title, pieces)))
        if not rosters:
            lines.append(Result(Markdown("None yet. `/roster save` keeps your pieces at a table.")))
        return Card(lines, again=self)


class RestoreRoster(Restore):
    kind = "RestoreRoster"
    saved_kind = ROSTERS


class SaveRoster(Operation):
    """`sure` confirms saving over another game's roster."""

    kind = "SaveRoster"

    name: str
    player: str | None = None
    sure: bool = False

    async def perform(self, context: Context) -> Card:
        table = await context.table()
        lines = await context.compute(roster_to_save, table, context.user, self.player)
        roster = SavedRoster(name=valid_name(self.name), game=table.game, lines=lines)
        if not self.sure and (old := await _saved_as(context, roster.name)) and old.game != roster.game:
            taken = Markdown(
                "**{name}** is your roster for {game}. Nothing is saved yet.", name=old.name, game=GAMES[old.game].title
            )
            ways = Text("Save this one under another name, or replace that one.")
            replace = Choice(Text("Replace it"), self.but(sure=True), "danger")
            return Card([Caution(taken), Result(ways)], buttons=[replace])
        replaced, buttons = await RestoreRoster.save(context, [stored_item(roster)])
        how = Markdown("`/roster load` brings it to any channel.")
        return Card([Result(sentences(_saved(roster, has_replaced=bool(replaced)), how))], buttons=buttons)


def _saved(roster: SavedRoster, *, has_replaced: bool) -> Text:
    if has_replaced:
        return Markdown.plural(
            "**{name}** is saved, with {count} piece, and has replaced your earlier roster of that name.",
            "**{name}** is saved, with {count} pieces, and has replaced your earlier roster of that name.",
            count=len(roster.lines),
            name=roster.name,
        )
    return Markdown.plural(
        "**{name}** is saved, with {count} piece.",
        "**{name}** is saved, with {count} pieces.",
        count=len(roster.lines),
        name=roster.name,
    )


async def _saved_as(context: Context, name: str) -> SavedRoster | None:
    library = context.services.library
    with contextlib.suppress(DamagedSavedItem):
        if exactly(name, await library.names(ROSTERS, context.user)):
            return await library.find(ROSTERS, context.user, name)
    return None


async def _add(context: Context, text: str, player: str | None) -> None:
    offered = list(context.services.offered)
    game = await context.game()
    action: AddPieces = await context.offloader.read_input(
        len(text), read_roster, text, game, player, offered, await context._typed_languages(), is_slow=True
    )
    await act(context.interaction, action)


class RosterCommands(commands.GroupCog, group_name="roster", group_description="Your models, Walkers or Legacies"):
    @app_commands.command(description="Add pieces from roster lines or a spreadsheet. With no option, opens a form")
    @app_commands.describe(
        text="Lines like Scout x2: follower, ingenuity 1, with ; between them",
        file="A text, CSV or .xlsx file",
        player=PLAYER,
    )
    @app_commands.autocomplete(player=PLAYERS)
    async def add(
        self,
        interaction: discord.Interaction,
        text: str | None = None,
        file: discord.Attachment | None = None,
        player: NameText | None = None,
    ) -> None:
        await RosterForm(player=player).take(Context.of(interaction), text, file)

    @app_commands.command(description="Take a piece off the table")
    @app_commands.describe(name="Which piece", player=PLAYER)
    @app_commands.autocomplete(name=PIECES, player=PLAYERS)
    @plays
    async def remove(self, interaction: discord.Interaction, name: NameText, player: NameText | None = None) -> Action:
        return RemovePiece(piece=name, player=player)

    @app_commands.command(description="Keep your pieces, to load in any channel", extras=PRIVATE)
    @app_commands.describe(name="What to call the roster", player="Whose pieces, if not yours")
    @app_commands.autocomplete(name=_SAVED, player=PLAYERS)
    async def save(self, interaction: discord.Interaction, name: NameText, player: NameText | None = None) -> None:
        await show(interaction, SaveRoster(name=name, player=player))

    @app_commands.command(description="Add the pieces of a roster that you saved")
    @app_commands.describe(name="Which roster", player=PLAYER)
    @app_commands.autocomplete(name=_SAVED, player=PLAYERS)
    @plays
    async def load(self, interaction: discord.Interaction, name: NameText, player: NameText | None = None) -> Action:
        roster = await Context.of(interaction).services.library.find(ROSTERS, interaction.user.id, name)
        return AddPieces(game=roster.game, lines=roster.lines, player=player)

    @app_commands.command(name="list", description="The rosters that you have saved", extras=PRIVATE)
    async def list_saved(self, interaction: discord.Interaction) -> None:
        await show(interaction, SavedRosters())

    @app_commands.command(description="Delete a roster that you saved", extras=PRIVATE)
    @app_commands.describe(name="Which roster")
    @app_commands.autocomplete(name=_SAVED)
    async def delete(self, interaction: discord.Interaction, name: NameText) -> None:
        context = Context.of(interaction)
        await context.require_alive()
        deleted = await context.services.library.delete(ROSTERS, context.user, name)
        await context.answer_privately(
            Card([Result(Markdown("The saved roster **{name}** is deleted.", name=str(deleted)))])
        )
