"""What every league screen needs."""

from dataclasses import replace

from cogs.kit.present.blocks import Block
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.registry import presenter_for, shortcut
from cogs.kit.runtime.context import Context
from data.keeping._leagues import Leagues
from engine._league.season import League
from engine.base.errors import RuleError
from engine.base.wording import Text


def leagues_at(context: Context) -> Leagues:
    if (guild := context.interaction.guild_id) is None:
        raise RuleError(Text("A league belongs to a server. Here, /table record has your results."))
    return Leagues(context.services.store.database, guild, context.actor, context.interaction.id)


def card_of(league: League, lines: list[Block], *buttons: Choice) -> Card:
    return Card(lines, presenter_for(league.game).colour, buttons=list(buttons))


def to_the_standings(league: League) -> Choice:
    choice = shortcut("league")
    return replace(choice, does=choice.does.but(league=league.id))
