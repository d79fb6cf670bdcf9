"""Every game's cards and commands, and every cog that the bot loads."""

from collections.abc import Collection, Sequence

from discord import app_commands
from discord.ext import commands

from cogs.fantos import cards as fantos_cards
from cogs.fantos import commands as fantos_commands
from cogs.kit.present.choices import Choice
from cogs.kit.present.presenter import AnyPresenter
from cogs.kit.present.registry import register_presenter, register_shortcut
from cogs.kit.runtime.shared_names import AnyCommand, shared_command
from cogs.plain import cards as plain_cards
from cogs.riftwalker import cards as riftwalker_cards
from cogs.riftwalker import commands as riftwalker_commands
from cogs.riven import cards as riven_cards
from cogs.riven import commands as riven_commands
from cogs.rivenstone import cards as rivenstone_cards
from cogs.rivenstone import commands as rivenstone_commands
from cogs.shared._league.commands import LeagueCommands
from cogs.shared._league.season import LeagueCard, contests
from cogs.shared._random import OwnTables, RandomCommands
from cogs.shared._seating import PickAMember
from cogs.shared._tools import ToolCommands, Tools
from cogs.shared.dice import DiceCommands
from cogs.shared.help import HelpCommand
from cogs.shared.maps import MapCommands, MoveCommand, ShowMap
from cogs.shared.marks import MarkCommands
from cogs.shared.party import PARTY_KINDS, PartyCommands
from cogs.shared.play import PlayCommands
from cogs.shared.post import Nudge
from cogs.shared.privacy import PrivacyCommands
from cogs.shared.record import Standings
from cogs.shared.roster import RosterCommands
from cogs.shared.table import TableCommands
from cogs.shared.table_menu import TableMenu
from engine.base.wording import Text
from engine.registry import GAMES, games_among, offered_games

_COGS: dict[str, Sequence[type[commands.Cog]]] = {}


def register(game: str, presenter: AnyPresenter, cogs: Sequence[type[commands.Cog]]) -> None:
    register_presenter(game, presenter)
    _COGS[game] = cogs


register("rivenstone", rivenstone_cards.PRESENTER, rivenstone_commands.COGS)
register("riftwalker", riftwalker_cards.PRESENTER, riftwalker_commands.COGS)
register("fantos", fantos_cards.PRESENTER, fantos_commands.COGS)
register("riven", riven_cards.PRESENTER, riven_commands.COGS)
register("plain", plain_cards.PRESENTER, ())

register_shortcut("table", Choice(Text("Open the log, records, seats…"), TableMenu()))
register_shortcut("records", Choice(Text("See the records"), Standings()))
register_shortcut("map", Choice(Text("Move on the map"), ShowMap()))
register_shortcut("tools", Choice(Text("Use notes, tables, clocks, a map…"), Tools()))
register_shortcut("tables", Choice(Text("Roll another table…"), OwnTables()))
register_shortcut("seat", Choice(Text("Seat a member…"), PickAMember()))
register_shortcut("league", Choice(Text("See the standings"), LeagueCard(league=0)))
register_shortcut("nudge", Choice(Text("Nudge"), Nudge()))


def cogs_for(game: str, among: Collection[str] = GAMES) -> list[commands.Cog]:
    """Return a game's cogs, without the commands whose names it shares with another of the games `among`."""
    return _cogs_without(game, _shared_names(among))


def _cogs_without(game: str, shared: Collection[str]) -> list[commands.Cog]:
    cogs = [cog() for cog in _COGS[game]]
    for cog in cogs:
        cog.__cog_app_commands__ = [
            each for each in cog.__cog_app_commands__ if cog.app_command or each.name not in shared
        ]
    return cogs


def _shared_names(among: Collection[str]) -> dict[str, dict[str, AnyCommand]]:
    """Return the commands that several games have, by name and then by game. A group's name cannot be shared."""
    by_name: dict[str, dict[str, AnyCommand]] = {}
    for game in among:
        for command in (command for cog in _COGS[game] for command in cog().get_app_commands()):
            if isinstance(command, app_commands.Command):
                by_name.setdefault(command.name, {})[game] = command
    return {name: by_game for name, by_game in by_name.items() if len(by_game) > 1}


def shared_cogs(among: Collection[str] = GAMES) -> dict[str, type[commands.Cog]]:
    return {name: shared_command(name, by_game) for name, by_game in _shared_names(among).items()}


def all_cogs(offered: Collection[str] | None = None) -> list[commands.Cog]:
    """Return the cogs of any game, and of those offered. Buttons need no cog, so they work in every game."""
    games = offered_games() if offered is None else games_among(offered)
    shared = _shared_names(games)
    general = [TableCommands(games), RosterCommands(), PlayCommands(games), DiceCommands(), HelpCommand()]
    general += [
        MarkCommands(),
        PrivacyCommands(),
        *(shared_command(name, by_game)() for name, by_game in shared.items()),
    ]
    general += [ToolCommands(), RandomCommands(), MapCommands(), MoveCommand()]
    general += [PartyCommands()] if games.keys() & PARTY_KINDS.keys() else []
    general += [LeagueCommands(games)] if contests(games) else []
    return [*general, *(cog for game in games for cog in _cogs_without(game, shared))]
