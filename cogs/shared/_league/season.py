"""A league's own card, and starting, joining and ending one."""

from collections.abc import Collection

from cogs.kit.present.blocks import Block, Caution, Result, Title
from cogs.kit.present.cards import Card, File
from cogs.kit.present.choices import Choice
from cogs.kit.present.controls import spread
from cogs.kit.present.markdown import Markdown
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Operation, Query
from cogs.shared._league import words
from cogs.shared._league.common import card_of, leagues_at, to_the_standings
from cogs.shared._league.confirming import ToConfirm
from cogs.shared._league.players import LeaguePlayers, menu_of_players
from data.files.saves import _write_csv
from engine._league.season import League, name_for_a_league, require_a_manager
from engine._league.standings import standings
from engine.base.wording import Text
from engine.core.game import AnyGame
from engine.registry import games_among

_COLUMNS = ("rank", "player", "played", "won", "drawn", "lost", "points")


def contests(offered: Collection[str]) -> dict[str, AnyGame]:
    return {key: game for key, game in games_among(offered).items() if not game.is_cooperative}


async def _league_card(context: Context, identifier: int, *news: Block, page: int = 0) -> Card:
    league = await leagues_at(context).read(identifier)
    rows = standings(league)
    card = card_of(league, [Title(Text("🏆 {league}", league=words.title_of(league))), *news, *words.state_of(league)])
    card.listing = words.listing_of(league, rows)
    card.again = LeagueCard(league=league.id, page=page)
    card.groups = [menu_of_players(league)]
    if not league.has_ended:
        card.buttons.append(_joining(league))
    if league.unsettled and not league.has_ended:
        card.buttons.append(Choice(Text("Confirm a result…"), ToConfirm(league=league.id)))
    if league.counted:
        card.buttons.append(Choice(Text("Get the spreadsheet"), LeagueSheet(league=league.id)))
    card.buttons.append(Choice(Text("Organise (managers)…"), Organise(league=league.id)))
    if league.counted and context.can_attach and not page:
        picture = words.picture_of(league, rows)
        card.file = await context.services.painter._ranking(picture, context.channel, context.language)
        card.has_its_picture_first = True
    return card


def _joining(league: League) -> Choice:
    return Choice(Text("Join the league"), JoinLeague(league=league.id), "main")


class LeagueCard(Query):
    kind = "LeagueCard"
    keeps_its_buttons = True

    league: int

    async def draw(self, context: Context) -> Card:
        return await _league_card(context, self.league, page=self.page)


class LeagueSheet(Query):
    kind = "LeagueSheet"

    league: int

    async def draw(self, context: Context) -> Card:
        league = await leagues_at(context).read(self.league)
        context.keeps_tapped_card = True
        rows = [
            (each.rank, each.member.name, each.played, each.won, each.drawn, each.lost, each.points)
            for each in standings(league)
        ]
        about = Text("The standings of {league}, for a spreadsheet.", league=league.name)
        return Card([Result(about)], file=File("standings.csv", _write_csv([_COLUMNS, *rows])))


class LeagueList(Query):
    kind = "LeagueList"

    async def draw(self, context: Context) -> Card:
        leagues = await leagues_at(context).listed()
        none = Markdown("This server has no league yet. A manager starts one with `/league start`.")
        card = Card([Result(Text("Which league?") if leagues else none)])
        if context.actor.manager and contests(context.services.offered):
            card.buttons.append(Choice(Text("Start a league…"), StartLeague(), asks="name"))
        choices = [
            Choice(words.title_of(each), LeagueCard(league=each.id), price=Text("ended") if each.has_ended else "")
            for each in leagues
        ]
        spread(card, choices, self.page, Choice("", self))
        return card


class StartLeague(Operation):
    kind = "StartLeague"
    private = False

    name: str = ""
    game: str | None = None

    async def perform(self, context: Context) -> Card:
        leagues = leagues_at(context)
        if self.game is not None:
            return await _league_card(context, (await leagues.start(self.name, self.game)).id)
        require_a_manager(context.actor)
        question = Text("Which game is {league} for?", league=name_for_a_league(self.name, await leagues.listed()))
        games = [Choice(game.label, self.but(game=key)) for key, game in contests(context.services.offered).items()]
        return Card([Result(question)], buttons=games, audience=context.user)


class JoinLeague(Operation):
    kind = "JoinLeague"
    private = False

    league: int

    async def perform(self, context: Context) -> Card:
        leagues = leagues_at(context)
        name = await leagues.join(self.league)
        if context.interaction.message and not context.is_on_private_card:
            return await _league_card(context, self.league, Result(Markdown("**{player}** has joined.", player=name)))
        league = await leagues.read(self.league)
        news = Markdown("🏆 **{player}** joins {league}.", player=name, league=league.name)
        return card_of(league, [Result(news)], _joining(league), to_the_standings(league))


class Organise(Query):
    kind = "Organise"

    league: int

    async def draw(self, context: Context) -> Card:
        league = await leagues_at(context).read(self.league)
        require_a_manager(context.actor)
        card = card_of(league, [Result(Markdown("What about **{name}**?", name=league.name))])
        ending = EndLeague(league=league.id)
        if league.has_ended:
            card.buttons.append(Choice(Text("Reopen the league"), ending.but(reopens=True)))
        else:
            if league.members:
                card.buttons.append(Choice(Text("Change a player's results…"), LeaguePlayers(league=league.id)))
            card.buttons.append(Choice(Text("End the league"), ending))
        card.buttons.append(Choice(Text("Delete it…"), DeleteLeague(league=league.id), "danger"))
        return card


class EndLeague(Operation):
    kind = "EndLeague"
    private = False

    league: int
    reopens: bool = False
    anyway: bool = False

    async def perform(self, context: Context) -> Card:
        league = await leagues_at(context).read(self.league)
        require_a_manager(context.actor)
        if league.unsettled and not (league.has_ended or self.reopens or self.anyway):
            buttons = [
                Choice(Text("Confirm a result…"), ToConfirm(league=league.id), "main"),
                Choice(Text("End it anyway"), self.but(anyway=True)),
            ]
            return Card([words.unconfirmed_in(league)], buttons=buttons, audience=context.user)
        await leagues_at(context).set_ended(self.league, has_ended=not self.reopens)
        card = await _league_card(context, self.league)
        card.small_print.append(
            Text("Reopened by {player}" if self.reopens else "Ended by {player}", player=context.actor.name)
        )
        return card


class DeleteLeague(Operation):
    kind = "DeleteLeague"
    private = False

    league: int
    sure: bool = False

    async def perform(self, context: Context) -> Card:
        leagues = leagues_at(context)
        if self.sure:
            league = await leagues.delete(self.league)
            news = Markdown("🗑️ **{manager}** has deleted {league}.", manager=context.actor.name, league=league.name)
            return Card([Result(news)])
        league = await leagues.read(self.league)
        require_a_manager(context.actor)
        warning = Markdown(
            "Delete {league}, with its players and results? **This cannot be undone.**", league=league.name
        )
        buttons = [
            Choice(Text("Get the spreadsheet"), LeagueSheet(league=league.id)),
            Choice(Text("Delete the league"), self.but(sure=True), "danger"),
        ]
        return Card([Caution(warning)], buttons=buttons, audience=context.user)
