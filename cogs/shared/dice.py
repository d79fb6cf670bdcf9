"""/roll and /odds, which need no table."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.present import dice_words
from cogs.kit.present.blocks import Block, Caution, Result, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice, Screen
from cogs.kit.present.dice import own_dice
from cogs.kit.present.markdown import dotted
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import act, prepare_each, show
from cogs.kit.runtime.options import PRIVATE, ROLLED, NameText, fixed, suggest
from cogs.kit.runtime.screens import Query
from cogs.shared.help import Help
from cogs.shared.odds import odds_card
from engine import freeroll
from engine.base.model import Action, Rolling
from engine.base.text import tidy
from engine.base.wording import Text
from engine.core.tools import RollDice
from engine.dice import doubts
from engine.dice.formula import Formula
from engine.dice.rolling import Dice, face_in_words
from engine.dice.throwing import faces_as_entered
from engine.registry import GAMES

# not a message
_EXAMPLES = suggest(fixed("2d6", "2d6+3", "8d6>=5", "d20", "d20+5 adv", "4d6kh3", "3d6!", "shard", "3 skill"))
# not a message: Discord translates an option's description
_DICE = "Like 2d6+3, 4d6kh3, d20 adv, 8d6>=5 to count successes, shard, or 3 skill"


class FreeRoll(Query):
    """`rolled` is the faces of real dice, or those of an earlier card that is turned or read the other way."""

    kind = "FreeRoll"
    private = False

    dice: str
    label: str = ""
    rolled: str = ""
    is_entered: bool = False
    is_reread: bool = False

    async def draw(self, context: Context) -> Card:
        table = await context.table_if_any()
        wanted = freeroll.understand(self.dice, table, offered=context.services.offered)
        rolled = faces_as_entered(wanted, self.rolled) if isinstance(wanted, Formula) else self.rolled
        dice = Dice(Rolling(rolled=rolled), lambda _, sides: context.services.ledger.draw(sides), real=False)
        outcome, lines = dice_words.told(wanted, dice, table) if isinstance(wanted, Formula) else _named(wanted, dice)
        dice.finish()
        label = dotted(self.label, wanted.label)
        title = dice_words.title_of_a_roll(label, outcome)
        by = Text(
            "The same dice as before, read again for {player}" if self.is_reread else "Rolled by {player}",
            player=context.actor.name,
        )
        same_dice = self.but(rolled=" ".join(face for roll in dice.rolls for face in roll.faces))
        card = Card(
            [Title(title), *lines],
            buttons=[Choice(Text("Roll again"), type(self)(dice=self.dice, label=self.label))],
            small_print=[by],
            stand_ins=[] if self.is_entered else dice_words.stand_ins(wanted),
            again=same_dice,
        )
        if isinstance(wanted, Formula):
            card.lines += [Caution(note, small=True) for note in doubts.cautions(self.dice, wanted)]
            if other := wanted.other_reading:
                reread = same_dice.but(dice=str(other), label=label, is_reread=True)
                card.buttons.append(Choice(dice_words.other_way(other), reread))
            for other in doubts.other_rolls(self.dice):
                afresh = type(self)(dice=str(other), label=dotted(self.label, other.label))
                card.buttons.append(Choice(dice_words.other_roll(wanted, other), afresh))
        if self.is_entered:
            card.small_print.append(Text("Entered from real dice"))
        if card.stand_ins:
            card.buttons.append(Choice(Text("Explain the stand-in"), Help(topic="Stand-ins")))  # not a message
        return card


class PrivateRoll(FreeRoll):
    kind = "PrivateRoll"
    private = True


class Odds(Query):
    kind = "Odds"

    dice: str

    async def draw(self, context: Context) -> Card:
        return await odds_card(context, self.dice, self)


def _named(wanted: freeroll.NamedDice, dice: Dice) -> tuple[str, list[Block]]:
    """Roll a game's own dice, and return their outcome and the line under that."""
    result = freeroll.roll_with(wanted, dice)
    if isinstance(result, tuple):
        outcome = face_in_words(result[0].capitalize()) if len(result) == 1 else str(wanted)
        shown = own_dice("skill" if wanted.die.succeeds else "shard", result)
    else:
        outcome = str(result.total)
        shown = own_dice("fantos", result.faces)
    return outcome, [Result(Text("{dice}: {faces}", dice=str(wanted), faces=shown))]


async def can_be_logged(context: Context) -> bool:
    """Return whether the channel has a running game in whose log this user may put a roll."""
    table = await context.table_if_any()
    if table is None or table.ended:
        return False
    is_welcome = table.is_open and context.user not in table.removed
    return is_welcome or context.actor.manager or table.seat_of(context.user) is not None


async def _logged_if_it_can_be(context: Context, action: RollDice) -> Action | Screen:
    wanted = freeroll.understand(action.dice, await context.table_if_any(), offered=context.services.offered)
    if not isinstance(wanted, Formula) or not await can_be_logged(context):
        return FreeRoll(
            dice=action.dice, label=action.label, rolled=action.rolled or "", is_entered=bool(action.rolled)
        )
    return action.but(rolled=action.rolled and faces_as_entered(wanted, action.rolled))


prepare_each(RollDice, _logged_if_it_can_be)


class DiceCommands(commands.Cog):
    @app_commands.command(description="Roll dice, with or without a table")
    @app_commands.describe(dice=_DICE, label="What the roll is for", private="Show it only to you", rolled=ROLLED)
    @app_commands.autocomplete(dice=_EXAMPLES)
    async def roll(
        self,
        interaction: discord.Interaction,
        dice: NameText,
        label: NameText | None = None,
        private: bool = False,
        rolled: app_commands.Range[str, 1, 1_000] | None = None,
    ) -> None:
        sort = PrivateRoll if private else FreeRoll
        entered = tidy(rolled or "")
        label = tidy(label or "")
        table = None if private else await Context.of(interaction).table_if_any()
        if table and GAMES[table.game].logs_free_rolls:
            await act(interaction, RollDice(dice=dice, label=label, rolled=entered or None))
        else:
            await show(interaction, sort(dice=dice, label=label, rolled=entered, is_entered=bool(entered)))

    @app_commands.command(description="The exact chance of each total, shown only to you", extras=PRIVATE)
    @app_commands.describe(dice=_DICE)
    @app_commands.autocomplete(dice=_EXAMPLES)
    async def odds(self, interaction: discord.Interaction, dice: NameText) -> None:
        await show(interaction, Odds(dice=dice))
