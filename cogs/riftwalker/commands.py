"""Rift Walker's commands."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import act, offer_after, plays, prepare_each, show
from cogs.kit.runtime.options import (
    PLAYERS,
    PRIVATE,
    ROLLED,
    LongText,
    NameText,
    Number,
    combined,
    from_saved,
    from_table,
    suggest,
)
from cogs.riftwalker import bringing, drafts, homebrew
from cogs.riftwalker._sheet import BuildPower, with_its_language_checked
from cogs.riftwalker.drafts import MakeFoes
from cogs.riftwalker.forecast import ShowForecast
from cogs.riftwalker.saved import ENCOUNTERS, FOES, RestoreParty, _known_names, known_encounter, known_foes
from cogs.shared._tools import suggest_what_follows
from cogs.shared.party import PartyKind, register_party
from engine.base.model import Action
from engine.base.wording import Text
from engine.core.tools import StartClock
from engine.forecast.report import Difficulty
from engine.riftwalker import actions
from engine.riftwalker.fight.resting import left_out_of_a_party, party_to_save
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import Pool
from engine.riftwalker.party import Party
from engine.riftwalker.state import RiftTable

_LIVING = from_table(RiftTable, lambda table, _: table.living)
_WALKERS = from_table(RiftTable, lambda table, _: table.pieces)
_ACTING = from_table(RiftTable, lambda table, _: [*table.groups(), *(foe for foe in table.living if foe.actions)])
_GROUPS = from_table(RiftTable, lambda table, _: [each.type for each in table.living if each.type != each.name])
_NEGATING = from_table(RiftTable, lambda table, _: [each for each in table.foes if each.struck or not each.defeated])
_POWERS = from_table(RiftTable, lambda table, context: _power_names(table, context.user))
LIVING = suggest(_LIVING)
WALKERS = suggest(_WALKERS)
KNOWN = suggest(_known_names)
_ENCOUNTERS = suggest(from_saved(ENCOUNTERS, library.RITUAL.name))
_CHECK_ROLLED = f"{ROLLED}; or pass, fail, or 2 successes"  # not a message
_WALKER = "Which Walker, if you have several"  # not a message


async def _consequences(context: Context) -> list[str]:
    return ["win", "lose", *(f"add {name}" for name in await _known_names(context))]  # not a message


def _walkers_of(party: Party) -> list[str]:
    return [walker.name for member in party.members for walker in member.walkers]


def _count_of(count: int) -> Text:
    return Text.plural("{count} Walker", "{count} Walkers", count=count)


def _power_names(table: RiftTable, user: int) -> list[str]:
    walkers = sorted(table.pieces, key=lambda each: table.player(each.owner).user != user)
    return list(dict.fromkeys(power.name for walker in walkers for power in walker.powers))


class FoeCommands(commands.GroupCog, group_name="foe", group_description="Rift Walker: the GM's foes"):
    @app_commands.command(description="Bring a foe into the fight, or start a scene")
    @app_commands.describe(
        name="A sample foe or scene, or one of yours",
        count="How many",
        stats="Values in place of rolls, like E 4 W 2",
        rolled=ROLLED,
    )
    @app_commands.autocomplete(name=KNOWN)
    @plays
    async def add(
        self,
        interaction: discord.Interaction,
        name: NameText,
        count: app_commands.Range[int, 1, 25] = 1,
        stats: NameText | None = None,
        rolled: LongText | None = None,
    ) -> Action:
        types = await bringing.types_for(Context.of(interaction), name)
        return actions.AddFoes(types=types, count=count, stats=stats, rolled=rolled)

    @app_commands.command(description="Run a foe or a group: the next one, unless you name it")
    @app_commands.describe(
        foe="A foe, or a type to run its whole group",
        move="Pick a face instead of rolling",
        targets="Walkers, with commas; or a foe for guard, barrier, heal and threat",
        pool="The pool to check, where the move offers a choice",
        rolled="Real dice: the move, a random pool, then damage and the like",
    )
    @app_commands.autocomplete(foe=suggest(_ACTING), targets=suggest(combined(_WALKERS, _LIVING), several=True))
    @plays
    async def turn(
        self,
        interaction: discord.Interaction,
        foe: NameText | None = None,
        move: app_commands.Range[int, 1, 6] | None = None,
        targets: LongText | None = None,
        pool: Pool | None = None,
        rolled: LongText | None = None,
    ) -> Action:
        return actions.FoeTurn(foe=foe, move=move, targets=targets, pool=pool, rolled=rolled)

    @app_commands.command(description="Change the targets or the pool of the newest move with open defences")
    @app_commands.describe(targets="Walkers, with commas", pool="Another pool that the move offers")
    @app_commands.autocomplete(targets=suggest(_WALKERS, several=True))
    @plays
    async def redirect(
        self, interaction: discord.Interaction, targets: LongText | None = None, pool: Pool | None = None
    ) -> Action:
        return actions.Redirect(targets=targets, pool=pool)

    @app_commands.command(name="roll-rest", description="Roll every defence that is still open")
    @plays
    async def roll_rest(self, interaction: discord.Interaction) -> Action:
        return actions.RollRest()

    @app_commands.command(description="Hit a foe, through its guard and barrier")
    @app_commands.describe(
        foe="A foe, a type for its whole group, or all",
        stat="What it loses. Either of the first two wears down HP",
        amount="How much",
    )
    @app_commands.autocomplete(foe=suggest(combined(_LIVING, _GROUPS)))
    @plays
    async def damage(
        self,
        interaction: discord.Interaction,
        foe: NameText,
        stat: Literal["endurance", "will", "threat"],
        amount: Number,
    ) -> Action:
        return actions.DamageFoe(foe=foe, stat=stat, amount=amount)

    @app_commands.command(description="A foe spends an action to negate a Condition or Power")
    @app_commands.describe(foe="Who negates")
    @app_commands.autocomplete(foe=suggest(_NEGATING))
    @plays
    async def negate(self, interaction: discord.Interaction, foe: NameText) -> Action:
        return actions.Negate(foe=foe)

    @app_commands.command(description="A foe's morale breaks, and it leaves the fight")
    @app_commands.describe(foe="Who flees")
    @app_commands.autocomplete(foe=LIVING)
    @plays
    async def flee(self, interaction: discord.Interaction, foe: NameText) -> Action:
        return actions.RemoveFoe(foe=foe, flees=True)

    @app_commands.command(description="Our morale check: a foe flees if 2d6 is over its morale")
    @app_commands.describe(foe="A foe, or a type for its whole group", rolled=ROLLED)
    @app_commands.autocomplete(foe=LIVING)
    @plays
    async def morale(self, interaction: discord.Interaction, foe: NameText, rolled: LongText | None = None) -> Action:
        return actions.CheckMorale(foe=foe, rolled=rolled)

    @app_commands.command(description="The Walkers retreat, which ends the fight")
    @plays
    async def retreat(self, interaction: discord.Interaction) -> Action:
        return actions.Retreat()

    @app_commands.command(name="fight-on", description="Take back a fight's result, and go on with the foes that stand")
    @plays
    async def fight_on(self, interaction: discord.Interaction) -> Action:
        return actions.FightOn()

    @app_commands.command(description="Play the fight out many times, to see how it will go", extras=PRIVATE)
    @app_commands.describe(encounter="One that you saved, instead of this fight")
    @app_commands.autocomplete(encounter=_ENCOUNTERS)
    async def forecast(self, interaction: discord.Interaction, encounter: NameText | None = None) -> None:
        await show(interaction, ShowForecast(encounter=encounter))

    @app_commands.command(description="Draft foes for this party, tuned by the forecast", extras=PRIVATE)
    @app_commands.describe(
        difficulty="By how much of its pools the party usually loses", name="What to call the main foe"
    )
    async def make(
        self, interaction: discord.Interaction, difficulty: Difficulty, name: NameText | None = None
    ) -> None:
        await show(interaction, MakeFoes(difficulty=difficulty, name=name))

    @app_commands.command(description="Take a foe off the table")
    @app_commands.describe(foe="Which foe")
    @app_commands.autocomplete(foe=suggest(from_table(RiftTable, lambda table, _: table.foes)))
    @plays
    async def remove(self, interaction: discord.Interaction, foe: NameText) -> Action:
        return actions.RemoveFoe(foe=foe)

    @app_commands.command(description="Clear the foes and clocks for the next fight. The Walkers stay")
    @plays
    async def clear(self, interaction: discord.Interaction) -> Action:
        return actions.ClearFight()

    @app_commands.command(description="Set up the sample fight, ritual, or one that you saved")
    @app_commands.describe(name="Which encounter", reroll="Roll the stats again instead of using those saved")
    @app_commands.autocomplete(name=_ENCOUNTERS)
    @plays
    async def encounter(self, interaction: discord.Interaction, name: NameText, reroll: bool = False) -> Action:
        return actions.LoadEncounter(encounter=await known_encounter(Context.of(interaction), name), reroll=reroll)

    @app_commands.command(
        description="Keep the standing foes, the clocks and the map as an encounter of yours", extras=PRIVATE
    )
    @app_commands.describe(name="What to call it")
    async def save(self, interaction: discord.Interaction, name: NameText) -> None:
        await homebrew.save_encounter(Context.of(interaction), name)

    @app_commands.command(
        description="Save foes of your own from stat blocks. With no option, opens a form", extras=PRIVATE
    )
    @app_commands.describe(
        text="One stat block. Put | between its lines if I misread them",
        file="A text file of stat blocks, or another GM's encounter",
    )
    async def define(
        self, interaction: discord.Interaction, text: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        await homebrew.DefineFoes().take(Context.of(interaction), text, file)

    @app_commands.command(description="Change one of your foes, or make your own from a sample", extras=PRIVATE)
    @app_commands.describe(name="Which foe")
    @app_commands.autocomplete(name=KNOWN)
    async def edit(self, interaction: discord.Interaction, name: NameText) -> None:
        context = Context.of(interaction)
        await homebrew.open_editor(context, library._find_foe(name, await known_foes(context)))

    @app_commands.command(name="show", description="A foe's stat block", extras=PRIVATE)
    @app_commands.describe(name="Which foe")
    @app_commands.autocomplete(name=suggest(combined(_LIVING, _known_names)))
    async def show_foe(self, interaction: discord.Interaction, name: NameText) -> None:
        await show(interaction, homebrew.ShowFoe(name=name))

    @app_commands.command(
        name="list", description="Your own foes and encounters, with a file of the foes", extras=PRIVATE
    )
    async def list_own(self, interaction: discord.Interaction) -> None:
        await show(interaction, homebrew.OwnFoes())

    @app_commands.command(description="Delete one of your foes or encounters", extras=PRIVATE)
    @app_commands.describe(name="Which one", encounter="Mean the encounter, where a foe has the same name")
    @app_commands.autocomplete(name=suggest(combined(from_saved(FOES), from_saved(ENCOUNTERS))))
    async def delete(self, interaction: discord.Interaction, name: NameText, encounter: bool = False) -> None:
        await homebrew.delete(Context.of(interaction), name, encounter=encounter)


class WalkerCommands(commands.Cog):
    @app_commands.command(description="Rift Walker: answer your oldest open defence, or roll a free check")
    @app_commands.describe(
        pool="For a free check",
        walker=_WALKER,
        against="A foe whose Threat counts",
        rolled=_CHECK_ROLLED,
        modifier="Dice to add to a free check, or with a minus, to take",
        label="What a free check is for",
    )
    @app_commands.autocomplete(walker=WALKERS, against=LIVING)
    @plays
    async def check(
        self,
        interaction: discord.Interaction,
        pool: Pool | None = None,
        walker: NameText | None = None,
        against: NameText | None = None,
        rolled: LongText | None = None,
        modifier: Number = 0,
        label: LongText | None = None,
    ) -> Action:
        return actions.Check(pool=pool, walker=walker, against=against, rolled=rolled, modifier=modifier, label=label)

    @app_commands.command(description="Rift Walker: attack or hinder a foe")
    @app_commands.describe(
        foe="Who you attack",
        pool="Might and Speed wear Endurance; Mind and Social wear Will",
        walker=_WALKER,
        hinder="Lower its Threat instead",
        rolled=_CHECK_ROLLED,
    )
    @app_commands.autocomplete(foe=LIVING, walker=WALKERS)
    @plays
    async def attack(
        self,
        interaction: discord.Interaction,
        foe: NameText,
        pool: Pool,
        walker: NameText | None = None,
        hinder: bool = False,
        rolled: LongText | None = None,
    ) -> Action:
        return actions.Attack(foe=foe, pool=pool, walker=walker, hinder=hinder, rolled=rolled)

    @app_commands.command(description="Rift Walker: break free of a condition, or free an ally")
    @app_commands.describe(walker="Who is held", ally="Who makes the check, if not they", rolled=_CHECK_ROLLED)
    @app_commands.autocomplete(walker=WALKERS, ally=WALKERS)
    @plays
    async def free(
        self,
        interaction: discord.Interaction,
        walker: NameText | None = None,
        ally: NameText | None = None,
        rolled: LongText | None = None,
    ) -> Action:
        return actions.BreakFree(walker=walker, ally=ally, rolled=rolled)

    @app_commands.command(description="Rift Walker: restore a Walker's pool, up to full")
    @app_commands.describe(amount="How much", pool="Which pool", walker=_WALKER)
    @app_commands.autocomplete(walker=WALKERS)
    @plays
    async def heal(
        self,
        interaction: discord.Interaction,
        amount: Number | None = None,
        pool: Pool | None = None,
        walker: NameText | None = None,
    ) -> Action:
        return actions.Heal(walker=walker, pool=pool, amount=amount)

    @app_commands.command(description="Rift Walker: the party rests, which restores pools and clears conditions")
    @app_commands.describe(amount="How much of every pool. By default, all of it")
    @plays
    async def rest(self, interaction: discord.Interaction, amount: Number | None = None) -> Action:
        return actions.Rest(amount=amount)

    @app_commands.command(description="Rift Walker: hand the table to another GM")
    @app_commands.describe(player="The new GM")
    @app_commands.autocomplete(player=PLAYERS)
    @plays
    async def gm(self, interaction: discord.Interaction, player: NameText) -> Action:
        return actions.HandOver(player=player)


class PowerCommands(commands.GroupCog, group_name="power", group_description="Rift Walker: a Walker's Powers"):
    @app_commands.command(description="Give a Walker Powers. With no text, build one from menus")
    @app_commands.describe(text="Like Fireball: damage endurance; targets d6, with | between Powers", walker=_WALKER)
    @app_commands.autocomplete(walker=WALKERS)
    async def define(
        self, interaction: discord.Interaction, text: str | None = None, walker: NameText | None = None
    ) -> None:
        if text:
            await act(interaction, actions.DefinePowers(text=text, walker=walker))
        else:
            await show(interaction, BuildPower(walker=walker))

    @app_commands.command(description="Spend a Power Die on a Power, as your action")
    @app_commands.describe(
        name="Which Power",
        walker=_WALKER,
        targets="Foes or Walkers, with commas",
        rolled="Real dice: the Power Die, then any d6 for targets or turns",
    )
    @app_commands.autocomplete(
        name=suggest(_POWERS), walker=WALKERS, targets=suggest(combined(_LIVING, _WALKERS), several=True)
    )
    @plays
    async def use(
        self,
        interaction: discord.Interaction,
        name: NameText,
        walker: NameText | None = None,
        targets: LongText | None = None,
        rolled: LongText | None = None,
    ) -> Action:
        return actions.UsePower(name=name, walker=walker, targets=targets, rolled=rolled)

    @app_commands.command(description="Take a Power from a Walker")
    @app_commands.describe(name="Which Power", walker=_WALKER)
    @app_commands.autocomplete(name=suggest(_POWERS), walker=WALKERS)
    @plays
    async def remove(self, interaction: discord.Interaction, name: NameText, walker: NameText | None = None) -> Action:
        return actions.RemovePower(name=name, walker=walker)


COGS = (FoeCommands, PowerCommands, WalkerCommands)
suggest_what_follows("riftwalker", _consequences)
prepare_each(actions.DefinePowers, with_its_language_checked)
prepare_each(StartClock, bringing.with_its_foe)
register_party(
    PartyKind(
        "riftwalker",
        RestoreParty,
        party_to_save,
        lambda party: actions.LoadParty(party=party),
        _walkers_of,
        _count_of,
        left_out_of_a_party,
    )
)
offer_after(actions.ClearFight, bringing.saved_encounters)
offer_after(actions.LoadEncounter, drafts.keeping_a_draft)
