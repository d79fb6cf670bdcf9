"""/table: starting, joining, setting up, showing and ending a game."""

from collections.abc import Collection
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.present.screens import Board
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import plays, show
from cogs.kit.runtime.options import PLAYERS, PRIVATE, LongText, NameText, _offer_games, given, on_any_table, suggest
from cogs.shared._seating import SeatPicked
from cogs.shared.export import Export
from cogs.shared.log import Log, Luck
from cogs.shared.post import CatchUp, Nudge, RunningGames
from cogs.shared.privacy import ForgetTable
from cogs.shared.record import Standings, rival_names
from cogs.shared.saved import save_server_defaults
from data.files.saves import read_save
from data.files.uploads import read_text, require_no_workbook
from data.log.actions import Import
from engine.access.secrecy import hides, keeps_secrets
from engine.base.model import Action
from engine.base.wording import term
from engine.core.actions import End, Join, Leave, NewTable, Rematch, Set
from engine.core.settings import _value_in_words
from engine.core.table import AnyTable
from engine.registry import GAMES, games_among, offered_games
from engine.shared.ending import DRAW
from engine.shared.rules import setting_named


def _values(table: AnyTable, context: Context) -> list[str]:
    setting = setting_named(GAMES[table.game], given(context, "setting"))
    return [_value_in_words(setting.name, each) for each in (setting.show(table.settings), *setting.examples)]


class TableCommands(commands.GroupCog, group_name="table", group_description="This channel's game"):
    def __init__(self, offered: Collection[str] | None = None) -> None:
        _offer_games(self.new, offered_games() if offered is None else games_among(offered))

    @app_commands.command(description="Start a game in this channel, and take a seat")
    @app_commands.describe(game="Which game")
    @plays
    async def new(self, interaction: discord.Interaction, game: str) -> Action:
        return NewTable(game=game)

    @app_commands.command(description="Take a seat, or seat a guest who shares your phone")
    @app_commands.describe(name="A guest's name")
    @plays
    async def join(self, interaction: discord.Interaction, name: NameText | None = None) -> Action:
        return Join(guest=name)

    @app_commands.command(description="Seat a member, who is told. You can play for them on your phone")
    @app_commands.describe(member="Who takes the seat")
    async def seat(self, interaction: discord.Interaction, member: discord.User) -> None:
        await show(interaction, SeatPicked(members=(member.id,)))

    @app_commands.command(description="Free a seat")
    @app_commands.describe(name="Whose seat, if not yours")
    @app_commands.autocomplete(name=PLAYERS)
    @plays
    async def leave(self, interaction: discord.Interaction, name: NameText | None = None) -> Action:
        return Leave(player=name)

    @app_commands.command(description="Change a setting, such as real dice or your own die faces")
    @app_commands.describe(setting="Which setting", value="Its new value, or default")
    @app_commands.autocomplete(
        setting=on_any_table(lambda table, _: [setting.name for setting in GAMES[table.game].settings]),
        value=on_any_table(_values),
    )
    @plays
    async def set(self, interaction: discord.Interaction, setting: NameText, value: LongText) -> Action:
        return Set(setting=setting, value=value)

    @app_commands.command(description="Make this table's settings the server's defaults", extras=PRIVATE)
    @app_commands.describe(clear="Remove the server's defaults for this game instead")
    async def defaults(self, interaction: discord.Interaction, clear: bool = False) -> None:
        await save_server_defaults(Context.of(interaction), clear=clear)

    @app_commands.command(name="show", description="The board, with its picture and buttons")
    async def show_board(self, interaction: discord.Interaction) -> None:
        context = Context.of(interaction)
        await show(interaction, Board(), public=True)
        context.services.boards.touch(interaction, even_if_unchanged=True)
        table = await context.table()
        if hides(table) and keeps_secrets(table, context.actor):
            await show(interaction, Board())

    @app_commands.command(description="What happened, newest first, with every die", extras=PRIVATE)
    async def log(self, interaction: discord.Interaction) -> None:
        await show(interaction, Log())

    @app_commands.command(description="The bot's rolls at this table, against expectation", extras=PRIVATE)
    async def luck(self, interaction: discord.Interaction) -> None:
        await show(interaction, Luck())

    @app_commands.command(description="Get this game as a file", extras=PRIVATE)
    @app_commands.describe(
        format="json is a save that /table import continues; csv is a sheet of every stat; md is a journal"
    )
    async def export(self, interaction: discord.Interaction, format: Literal["json", "csv", "md"] = "json") -> None:
        await show(interaction, Export(format=format))

    @app_commands.command(name="import", description="Continue a saved game in this channel")
    @app_commands.describe(file="A save from /table export")
    @plays
    async def import_save(self, interaction: discord.Interaction, file: discord.Attachment) -> Action:
        context = Context.of(interaction)
        content = await context.download(file)
        require_no_workbook(content)
        text, context.caveat = await context.offloader.read_input(len(content), read_text, content, is_slow=True)
        return Import(table=await context.offloader.read_input(len(content), read_save, text.encode()))

    @app_commands.command(description="End the game, with a summary, or name the winner of one that has ended")
    @app_commands.describe(winner="A player, or draw. Fantos and RIVEN can tell for themselves")
    @app_commands.autocomplete(winner=on_any_table(lambda table, _: [*table.sides().values(), term(DRAW)]))
    @plays
    async def end(self, interaction: discord.Interaction, winner: NameText | None = None) -> Action:
        return End(winner=winner)

    @app_commands.command(description="Play again with the same seats, settings and pieces, at full strength")
    @plays
    async def rematch(self, interaction: discord.Interaction) -> Action:
        return Rematch()

    @app_commands.command(description="This server's standings and recent games, or one player's record")
    @app_commands.describe(player="Whose record, with your games against them")
    @app_commands.autocomplete(player=suggest(rival_names))
    async def record(self, interaction: discord.Interaction, player: NameText | None = None) -> None:
        await show(interaction, Standings(player=player), public=True)

    @app_commands.command(
        name="catch-up", description="What happened since you last acted, and what waits on you", extras=PRIVATE
    )
    async def catch_up(self, interaction: discord.Interaction) -> None:
        await show(interaction, CatchUp())

    @app_commands.command(
        name="list", description="Your running games, and for a manager, the server's", extras=PRIVATE
    )
    async def list_games(self, interaction: discord.Interaction) -> None:
        await show(interaction, RunningGames())

    @app_commands.command(description="By post, remind whoever owes a move. Once an hour", extras=PRIVATE)
    async def nudge(self, interaction: discord.Interaction) -> None:
        await show(interaction, Nudge())

    @app_commands.command(description="Delete all that is stored for this channel", extras=PRIVATE)
    async def forget(self, interaction: discord.Interaction) -> None:
        await show(interaction, ForgetTable())
