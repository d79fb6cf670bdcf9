"""Rivenstone's commands."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import plays
from cogs.kit.runtime.options import PLAYER, PLAYERS, LongText, NameText, Number, combined, fixed, from_table, suggest
from engine.base.errors import RuleError
from engine.base.model import Action
from engine.base.names import _english_for
from engine.base.wording import Text
from engine.rivenstone.actions import BurnVigor, Consume, Erupt, FinishHarvest, Harvest
from engine.rivenstone.consume import COMMON_COSTS, ability_name
from engine.rivenstone.state import Rank, RivenstoneTable

_DEPOSITS = from_table(RivenstoneTable, lambda table, _: [deposit.name for deposit in table.ready_deposits])
_MODELS = from_table(RivenstoneTable, lambda table, _: [model for model in table.pieces if not model.destroyed])
_HARVESTERS = from_table(RivenstoneTable, lambda table, _: [model for model in table.pieces if model.can_harvest])
_ABILITIES = from_table(RivenstoneTable, lambda table, _: [m.ability.name for m in table.pieces if m.ability])


class RivenstoneCommands(commands.Cog):
    @app_commands.command(description="Rivenstone: erupt a deposit, which ends the turn")
    @app_commands.describe(deposit="Which deposit", rolled="The face of a real shard die, like short 2", player=PLAYER)
    @app_commands.autocomplete(deposit=suggest(_DEPOSITS), player=PLAYERS)
    @plays
    async def erupt(
        self,
        interaction: discord.Interaction,
        deposit: NameText | None = None,
        rolled: LongText | None = None,
        player: NameText | None = None,
    ) -> Action:
        return Erupt(deposit=deposit, rolled=rolled, player=player)

    @app_commands.command(description="Rivenstone: spend shards on an ability, and take any Threshold damage")
    @app_commands.describe(
        ability="A common ability, or any card's",
        model="Who consumes",
        type="The model's type, the first time",
        shards="A card ability's cost, or an Infuse stat that I do not know",
        player=PLAYER,
    )
    @app_commands.autocomplete(
        ability=suggest(combined(fixed(*map(ability_name, COMMON_COSTS)), _ABILITIES)),
        model=suggest(_MODELS),
        player=PLAYERS,
    )
    @plays
    async def consume(
        self,
        interaction: discord.Interaction,
        ability: NameText,
        model: NameText | None = None,
        type: Rank | None = None,
        shards: Number | None = None,
        player: NameText | None = None,
    ) -> Action:
        # Any other name is a card's own ability, so only the languages at hand count.
        ability = _english_for(ability, COMMON_COSTS, await Context.of(interaction)._typed_languages()) or ability
        return Consume(ability=ability, model=model, type=type, shards=shards, player=player)

    @app_commands.command(description="Rivenstone: burn a vigor to save the harvest roll that just failed on focus")
    @app_commands.describe(player=PLAYER)
    @app_commands.autocomplete(player=PLAYERS)
    @plays
    async def burn(self, interaction: discord.Interaction, player: NameText | None = None) -> Action:
        return BurnVigor(player=player)


class RivenstoneHarvest(commands.Cog):
    @app_commands.command(description="Rivenstone: harvest one shard")
    @app_commands.rename(with_="with")
    @app_commands.describe(
        with_="A model",
        ingenuity="Ingenuity for this roll",
        focus="Burn a vigor, so that focus succeeds",
        mine="Mine a deposit in Tight range, with no eruption",
        rolled="Real dice, like fist blank",
        player=PLAYER,
        done="Take no more shards from this eruption",
    )
    @app_commands.autocomplete(with_=suggest(_HARVESTERS), player=PLAYERS)
    @plays
    async def harvest(
        self,
        interaction: discord.Interaction,
        with_: LongText | None = None,
        ingenuity: Number | None = None,
        focus: bool = False,
        mine: bool = False,
        rolled: LongText | None = None,
        player: NameText | None = None,
        done: bool = False,
    ) -> Action:
        if done and (with_ or ingenuity is not None or focus or mine or rolled):
            raise RuleError(Text("done takes no shard, so it goes alone. Harvest first, then send /harvest done:True."))
        if done:
            return FinishHarvest(player=player)
        return Harvest(model=with_, ingenuity=ingenuity, focus=focus, mine=mine, rolled=rolled, player=player)


COGS = (RivenstoneCommands, RivenstoneHarvest)
