"""/league."""

from collections.abc import Callable, Collection
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.present.blocks import Result
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import MENU_SIZE, Choice, Group, Screen
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import show
from cogs.kit.runtime.options import NameText, _offer_games, given, suggest
from cogs.kit.runtime.references import _mentioned_in
from cogs.shared._league import words
from cogs.shared._league.common import leagues_at
from cogs.shared._league.organising import EnterResult
from cogs.shared._league.season import EndLeague, JoinLeague, LeagueCard, LeagueSheet, StartLeague, contests
from engine._league.season import League, Member, require_a_manager
from engine.base.errors import RuleError
from engine.base.names import find_named
from engine.base.wording import Text

_NAME = "Which league, where several run"  # not a message


async def _meant(context: Context, name: str | None) -> list[League]:
    """Return the named league. With no name, those that are running, or else the newest."""
    leagues = await leagues_at(context).listed()
    if not leagues:
        raise RuleError(Text("This server has no league yet. A manager starts one with /league start."))
    if name:
        return [find_named(name, leagues, Text("league"))]
    return [each for each in leagues if not each.has_ended] or leagues[:1]


async def _show_for(
    context: Context, leagues: list[League], screen: Callable[[League], Screen], *, public: bool = True
) -> None:
    if len(leagues) == 1:
        await show(context.interaction, screen(leagues[0]), public=public)
        return
    choices = [Choice(words.title_of(each), screen(each)) for each in leagues[:MENU_SIZE]]
    await context.answer_privately(Card([Result(Text("Which league?"))], groups=[Group(Text("Choose…"), choices)]))


def _member(league: League, typed: str) -> Member:
    if (user := _mentioned_in(typed)) is None:
        return find_named(typed, league.members, Text("player in {league}", league=league.name))
    if (member := league.member_for(user)) is None:
        raise RuleError(Text("They have not joined {league}. They can with /league join.", league=league.name))
    return member


async def _league_names(context: Context) -> list[str]:
    return [each.name for each in await leagues_at(context).listed()]


async def _player_names(context: Context) -> list[str]:
    return await leagues_at(context).players_of([each.id for each in await _meant(context, given(context, "name"))])


_LEAGUES = suggest(_league_names)
_PLAYERS = suggest(_player_names)


class LeagueCommands(commands.GroupCog, group_name="league", group_description="A season of one game on this server"):
    def __init__(self, offered: Collection[str]) -> None:
        _offer_games(self.start, contests(offered))

    @app_commands.command(description="Managers: start a league on this server")
    @app_commands.describe(name="What the season is called", game="Which game")
    async def start(self, interaction: discord.Interaction, name: NameText, game: str) -> None:
        await show(interaction, StartLeague(name=name, game=game))

    @app_commands.command(description="Join a league, and play each of its players once")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_LEAGUES)
    async def join(self, interaction: discord.Interaction, name: NameText | None = None) -> None:
        context = Context.of(interaction)
        await _show_for(context, await _meant(context, name), lambda league: JoinLeague(league=league.id))

    @app_commands.command(description="A league's standings, and who has yet to play whom")
    @app_commands.describe(name=_NAME, format="csv is a file for a spreadsheet")
    @app_commands.autocomplete(name=_LEAGUES)
    async def standings(
        self, interaction: discord.Interaction, name: NameText | None = None, format: Literal["card", "csv"] = "card"
    ) -> None:
        context = Context.of(interaction)
        sort = LeagueSheet if format == "csv" else LeagueCard
        await _show_for(
            context, await _meant(context, name), lambda league: sort(league=league.id), public=format == "card"
        )

    @app_commands.command(description="Managers: enter a game that was played elsewhere, or correct a result")
    @app_commands.describe(winner="Who won", loser="Who lost", draw="The two drew instead", name=_NAME)
    @app_commands.autocomplete(winner=_PLAYERS, loser=_PLAYERS, name=_LEAGUES)
    async def result(
        self,
        interaction: discord.Interaction,
        winner: NameText,
        loser: NameText,
        draw: bool = False,
        name: NameText | None = None,
    ) -> None:
        context = Context.of(interaction)
        heads = await _meant(context, name)
        require_a_manager(context.actor)
        results: dict[int, Screen] = {}
        refusals = []
        for head in heads:
            league = await leagues_at(context).read(head.id)
            try:
                won, lost = _member(league, winner), _member(league, loser)
                results[head.id] = EnterResult(league=head.id, winner=won.id, loser=lost.id, is_draw=draw)
            except RuleError as refusal:
                refusals.append(refusal)
        if not results:
            raise refusals[0]
        await _show_for(context, [each for each in heads if each.id in results], lambda league: results[league.id])

    @app_commands.command(description="Managers: close a league, with its champion")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_LEAGUES)
    async def end(self, interaction: discord.Interaction, name: NameText | None = None) -> None:
        context = Context.of(interaction)
        leagues = await _meant(context, name)
        require_a_manager(context.actor)
        await _show_for(context, leagues, lambda league: EndLeague(league=league.id))
