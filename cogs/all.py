"""Every cog that the bot loads."""

from discord.ext import commands

from cogs.dice import DiceCommands
from cogs.harvest import HarvestCommand
from cogs.help import HelpCommand
from cogs.keeping import Keeping
from cogs.kit.registry import cogs_for
from cogs.play import PlayCommands
from cogs.roster import RosterCommands
from cogs.table import TableCommands
from engine.games import GAMES


def all_cogs() -> list[commands.Cog]:
    shared = (TableCommands, RosterCommands, PlayCommands, DiceCommands, HelpCommand, Keeping, HarvestCommand)
    return [*(cog() for cog in shared), *(cog for game in GAMES for cog in cogs_for(game))]
