"""Every game's cards and commands, and every cog that the bot loads."""

from collections.abc import Sequence

from discord.ext import commands

from cogs.fantos import cards as fantos_cards
from cogs.fantos import commands as fantos_commands
from cogs.kit.present.presenter import AnyPresenter
from cogs.kit.present.registry import register_presenter
from cogs.riftwalker import cards as riftwalker_cards
from cogs.riftwalker import commands as riftwalker_commands
from cogs.riven import cards as riven_cards
from cogs.riven import commands as riven_commands
from cogs.rivenstone import cards as rivenstone_cards
from cogs.rivenstone import commands as rivenstone_commands
from cogs.shared.dice import DiceCommands
from cogs.shared.harvest import HarvestCommand
from cogs.shared.help import HelpCommand
from cogs.shared.play import PlayCommands
from cogs.shared.privacy import PrivacyCommands
from cogs.shared.roster import RosterCommands
from cogs.shared.table import TableCommands
from engine.registry import GAMES

_COGS: dict[str, Sequence[type[commands.Cog]]] = {}


def register(game: str, presenter: AnyPresenter, cogs: Sequence[type[commands.Cog]]) -> None:
    register_presenter(game, presenter)
    _COGS[game] = cogs


register("rivenstone", rivenstone_cards.PRESENTER, rivenstone_commands.COGS)
register("riftwalker", riftwalker_cards.PRESENTER, riftwalker_commands.COGS)
register("fantos", fantos_cards.PRESENTER, fantos_commands.COGS)
register("riven", riven_cards.PRESENTER, riven_commands.COGS)


def cogs_for(game: str) -> list[commands.Cog]:
    return [cog() for cog in _COGS[game]]


def all_cogs() -> list[commands.Cog]:
    shared = (TableCommands, RosterCommands, PlayCommands, DiceCommands, HelpCommand, PrivacyCommands, HarvestCommand)
    return [*(cog() for cog in shared), *(cog for game in GAMES for cog in cogs_for(game))]
