"""/roll and /odds, which need no table."""

import asyncio
from fractions import Fraction

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.present.cards import Card, Choice
from cogs.kit.present.markdown import bar, bold, dotted, faces, percent, plain, signed
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import show
from cogs.kit.runtime.options import PRIVATE, NameText, fixed, suggest
from cogs.kit.runtime.screens import Query
from engine import freeroll
from engine.base.text import counted, tidy
from engine.dice.expression import Expression, Result

_EXAMPLES = suggest(fixed("2d6", "2d6+3", "8d6>=5", "d20", "shard", "3 skill"))
_DICE = "Like 2d6+3, 8d6>=5 to count successes, shard, or 3 skill"


def _stand_ins(wanted: Expression | freeroll.NamedDice) -> list[str]:
    return [wanted.die.name] if isinstance(wanted, freeroll.NamedDice) and wanted.die.stand_in else []


class FreeRoll(Query):
    kind = "FreeRoll"
    private = False

    dice: str
    label: str = ""

    async def draw(self, context: Context) -> Card:
        table = await context.table_if_any()
        wanted = freeroll.read(self.dice, table)
        result = freeroll.roll(wanted, lambda _, sides: context.services.ledger.draw(sides))
        if isinstance(result, Result):
            counts = isinstance(wanted, Expression) and wanted.target is not None
            outcome = counted(result.total, "success", "successes") if counts else str(result.total)
            outcome = dotted(outcome, freeroll.band(wanted, result.total, table))
            working = faces(result.faces) + (f" {signed(result.plus)}" if result.plus else "")
        else:
            outcome, working = result[0].capitalize() if len(result) == 1 else str(wanted), faces(result)
        title = f"{plain(self.label)}: {outcome}" if self.label else outcome
        return Card(
            [f"### 🎲 {title}", f"{plain(str(wanted))}: {working}"],
            buttons=[Choice("Roll again", self)],
            small_print=[f"By {context.actor.name}"],
            stand_ins=_stand_ins(wanted),
        )


class Odds(Query):
    kind = "Odds"

    dice: str

    async def draw(self, context: Context) -> Card:
        table = await context.table_if_any()
        wanted = freeroll.read(self.dice, table)
        odds = await asyncio.to_thread(freeroll.odds_of, wanted, table)
        lines = [f"### 🎲 Odds of {plain(str(wanted))}"]
        if odds.bands:
            lines += [f"{bold(name)} {_exactly(chance)}" for name, chance in odds.bands.items()] + [""]
        tallest, at_least = max(odds.rows.values()), Fraction(1)
        wide = max(map(len, odds.rows))
        for value, chance in odds.rows.items():
            onward = "" if odds.measure == "face" else f"{value}+ {plain(percent(at_least))}"
            lines.append(f"`{value:>{wide}}` {bar(chance / tallest, 6)} {dotted(_exactly(chance), onward)}")
            at_least -= chance
        legend = (
            []
            if odds.measure == "face"
            else [f"Each line: the {odds.measure}, its chance, and the chance of that or more"]
        )
        return Card(lines, small_print=legend, stand_ins=_stand_ins(wanted), again=self)


def _exactly(chance: Fraction) -> str:
    return f"{plain(percent(chance))} ({chance})" if 1 < chance.denominator <= 1_296 else plain(percent(chance))


class DiceCommands(commands.Cog):
    @app_commands.command(description="Roll dice, with or without a table")
    @app_commands.describe(dice=_DICE, label="What the roll is for")
    @app_commands.autocomplete(dice=_EXAMPLES)
    async def roll(self, interaction: discord.Interaction, dice: NameText, label: NameText | None = None) -> None:
        await show(interaction, FreeRoll(dice=dice, label=tidy(label or "")))

    @app_commands.command(description="The exact chance of each total, shown only to you", extras=PRIVATE)
    @app_commands.describe(dice=_DICE)
    @app_commands.autocomplete(dice=_EXAMPLES)
    async def odds(self, interaction: discord.Interaction, dice: NameText) -> None:
        await show(interaction, Odds(dice=dice))
