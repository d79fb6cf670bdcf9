"""RIVEN's commands."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import plays, prepare_each
from cogs.kit.runtime.options import ROLLED, LongText, NameText, Number, combined, fixed, from_table, suggest
from cogs.shared._random import own_tables
from cogs.shared.party import PartyKind, register_party
from cogs.shared.saved import Restore
from data.keeping.library import SavedKind
from engine.base._own_names import spellings
from engine.base.model import Action
from engine.base.wording import Text, term
from engine.core.table import AnyTable
from engine.riven._mission_tables import NAMES as MISSION_TABLES
from engine.riven._missions import heroes_to_save
from engine.riven._targets import GOAL
from engine.riven.actions import (
    Activate,
    ActivateEnemy,
    Complicate,
    Drawing,
    LoadHeroes,
    SpendAction,
    StartMission,
    Test,
)
from engine.riven.state import ATTRIBUTES, METTLES, MOST_DICE, HeroParty, RivenTable

_READY = from_table(
    RivenTable, lambda table, _: sorted((m for m in table.pieces if m.ready), key=lambda m: m.side != table.turn)
)
_MODELS = from_table(RivenTable, lambda table, _: table.pieces)
_TARGETS = from_table(
    RivenTable,
    lambda table, _: [*([term(GOAL)] if table.mission else ()), *(each for each in table.pieces if not each.down)],
)
_ATTRIBUTES = combined(
    fixed(*(term(each.title()) for each in ATTRIBUTES)),
    from_table(RivenTable, lambda table, _: [table.attribute_name("power")]),
)


class RivenCommands(commands.Cog):
    @app_commands.command(description="RIVEN: activate a model with 1, 2 or 3 dice")
    @app_commands.describe(
        dice="How many dice to risk", model="Who activates", mettle="Its Mettle, if I do not know it", rolled=ROLLED
    )
    @app_commands.choices(mettle=[app_commands.Choice(name=f"{mettle}+", value=mettle) for mettle in METTLES])
    @app_commands.autocomplete(model=suggest(_READY))
    @plays
    async def activate(
        self,
        interaction: discord.Interaction,
        dice: app_commands.Range[int, 1, MOST_DICE],
        model: NameText | None = None,
        mettle: int | None = None,
        rolled: LongText | None = None,
    ) -> Action:
        return Activate(dice=dice, model=model, mettle=mettle, rolled=rolled)

    @app_commands.command(description="RIVEN: I activate the next enemy model, with the dice that serve it best")
    @app_commands.describe(rolled=ROLLED)
    @plays
    async def enemy(self, interaction: discord.Interaction, rolled: LongText | None = None) -> Action:
        return ActivateEnemy(rolled=rolled)

    @app_commands.command(description="RIVEN: roll 2d6 plus an attribute")
    @app_commands.describe(
        attribute="What is tested",
        model="Who tests",
        bonus="Added on top, or alone with no model",
        rolled=ROLLED,
        target="A model that it is aimed at, or a mission's goal",
    )
    @app_commands.autocomplete(attribute=suggest(_ATTRIBUTES), model=suggest(_MODELS), target=suggest(_TARGETS))
    @plays
    async def test(
        self,
        interaction: discord.Interaction,
        attribute: NameText | None = None,
        model: NameText | None = None,
        bonus: Number | None = None,
        rolled: LongText | None = None,
        target: NameText | None = None,
    ) -> Action:
        return Test(attribute=attribute, model=model, bonus=bonus, rolled=rolled, target=target)

    @app_commands.command(description="RIVEN: spend one of the active model's actions without a test")
    @plays
    async def spend(self, interaction: discord.Interaction) -> Action:
        return SpendAction()

    @app_commands.command(description="RIVEN: start a mission of ours for these heroes, or the next one")
    @plays
    async def mission(self, interaction: discord.Interaction) -> Action:
        return StartMission()


HEROES = SavedKind("hero party", HeroParty, 25, "/party delete", plural="parties of heroes")  # not a message


class RestoreHeroes(Restore):
    kind = "riven.RestoreHeroes"
    saved_kind = HEROES


async def _with_own_tables(context: Context, action: Drawing) -> Action:
    names = [name for each in MISSION_TABLES for name in spellings(each)]
    return action.but(tables=tuple(await own_tables(context, names)))


def _heroes_of(party: HeroParty) -> list[str]:
    return [hero.name for member in party.members for hero in member.heroes]


def _count_of(count: int) -> Text:
    return Text.plural("{count} hero", "{count} heroes", count=count)


def _departed(table: AnyTable | None) -> list[str]:
    return [each.name for entry in table.bench for each in entry.pieces if not each.enemy] if table else []


COGS = (RivenCommands,)
prepare_each(StartMission, _with_own_tables)
prepare_each(Complicate, _with_own_tables)
register_party(
    PartyKind(
        "riven", RestoreHeroes, heroes_to_save, lambda party: LoadHeroes(party=party), _heroes_of, _count_of, _departed
    )
)
