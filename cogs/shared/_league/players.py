"""One player's season."""

from cogs.kit.present.blocks import Block, Result, Status, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice, Group
from cogs.kit.present.controls import spread
from cogs.kit.present.markdown import Markdown, bullet
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Operation, Query
from cogs.shared._league import words
from cogs.shared._league.common import card_of, leagues_at, to_the_standings
from cogs.shared._league.organising import Pairing
from cogs.shared._overview import MOST_CHANNELS, running_at
from data.keeping._leagues import member_of
from data.log.people import venues_of
from engine._league.season import League
from engine._league.standings import standings, still_to_play
from engine.access.anonymity import seats_of
from engine.base.names import fold
from engine.base.text import listed
from engine.base.wording import Text


def menu_of_players(league: League) -> Group:
    return Group(Text("See a player's games…"), _players(league, None), wide=0, more=LeaguePlayers(league=league.id))


def _players(league: League, against: int | None) -> list[Choice]:
    members = sorted(league.members, key=lambda each: fold(each.name))
    if against is None:
        return [Choice(each.name, LeaguePlayer(league=league.id, member=each.id)) for each in members]
    others = (each for each in members if each.id != against)
    return [Choice(each.name, Pairing(league=league.id, first=against, second=each.id)) for each in others]


class LeaguePlayers(Query):
    """Every player, or for a manager, every opponent of one."""

    kind = "LeaguePlayers"

    league: int
    against: int | None = None

    async def draw(self, context: Context) -> Card:
        league = await leagues_at(context).read(self.league)
        if self.against is None:
            question = Text("Which player?")
        else:
            question = Text("Whom did {player} play?", player=member_of(league, self.against).name)
        card = card_of(league, [Result(question)])
        spread(card, _players(league, self.against), self.page, Choice("", self))
        return card


class LeaguePlayer(Query):
    kind = "LeaguePlayer"

    league: int
    member: int

    async def draw(self, context: Context) -> Card:
        league = await leagues_at(context).read(self.league)
        member = member_of(league, self.member)
        [row] = [each for each in standings(league) if each.member == member]
        lines: list[Block] = [Title(Text("🏆 {league}", league=words.title_of(league))), Status(words.line_of(row))]
        if not league.has_ended and (left := still_to_play(league, member)):
            lines.append(Status(Text("Still to play: {players}", players=listed(each.name for each in left))))
        games = (each for each in (*league.unsettled, *league.counted.values()) if member.id in each.pair)
        card = card_of(league, lines, to_the_standings(league))
        card.listing = [Status(bullet(words.standing_of(league, each))) for each in games]
        card.again = self
        if league.has_ended:
            return card
        if context.actor.manager and len(league.members) > 1:
            opponents = LeaguePlayers(league=league.id, against=member.id)
            card.buttons.append(Choice(Text("Enter, correct or void a result…"), opponents))
        if not row.played and (context.actor.manager or member.user == context.user):
            label = Text("Leave the league" if member.user == context.user else "Take them out of the league")
            card.buttons.append(Choice(label, LeaveLeague(league=league.id, member=member.id), "danger"))
        return card


class LeaveLeague(Operation):
    kind = "LeaveLeague"
    private = False

    league: int
    member: int

    async def perform(self, context: Context) -> Card:
        venues = await venues_of(context.services.store.database, context.user, MOST_CHANNELS)
        games = await running_at(context, (each for each in venues if each.guild == context.place.guild))
        tables = [table for _, table in games if any(each.user == context.user for each in seats_of(table))]
        league, member = await leagues_at(context).take_out(self.league, self.member, tables)
        if member.user == context.user:
            news = Markdown("**{player}** leaves {league}.", player=member.name, league=league.name)
        else:
            news = Markdown(
                "**{manager}** takes **{player}** out of {league}.",
                manager=context.actor.name,
                player=member.name,
                league=league.name,
            )
        return card_of(league, [Result(news)], to_the_standings(league))
