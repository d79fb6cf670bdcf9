"""Bringing foes and encounters into a fight by taps, the GM's own among them."""

from cogs.kit.present.blocks import Aside, Result
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.controls import spread
from cogs.kit.present.markdown import Markdown
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Lookup, Query
from cogs.riftwalker.saved import ENCOUNTERS, _known_names, known_encounter, known_foes
from cogs.riftwalker.words import COLOUR
from engine.base.errors import RuleError
from engine.base.model import Action
from engine.base.names import exactly, fold
from engine.base.wording import Text
from engine.core.tools import StartClock
from engine.riftwalker.actions import AddFoes, LoadEncounter, SetClock
from engine.riftwalker.fight.clocks import consequence_of
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import FoeType
from engine.riftwalker.state import RiftTable


async def types_for(context: Context, name: str) -> tuple[FoeType, ...]:
    """Return the user's own foe of that name, or a sample, or else one that the fight has already."""
    own = await known_foes(context)
    table = (await context.unfiltered_head()).table
    here = []
    if isinstance(table, RiftTable) and table.is_run_by(context.actor):
        here = [each.type for each in table.breeds if not exactly(each.name, own)]
    return library.types_for(name, [*own, *here])


async def with_its_foe(context: Context, action: StartClock) -> Action:
    """Return a fight's own kind of clock, with the stat blocks of a foe that it adds."""
    if await context.game() not in ("riftwalker", None):
        return action
    follows = consequence_of(action.then)
    return SetClock(**vars(action), types=await types_for(context, follows.foe) if follows and follows.foe else ())


async def _require_the_gm(context: Context) -> RiftTable | None:
    table = await context.table_if_any()
    if not isinstance(table, RiftTable):
        return None
    if not table.may_add_foes(context.actor):
        raise RuleError(Text("Only the GM can add foes."))
    return table


class BringFoe(Lookup):
    kind = "riftwalker.BringFoe"

    name: str

    async def action(self, context: Context) -> Action:
        return AddFoes(types=await types_for(context, self.name))


class BringEncounter(Lookup):
    kind = "riftwalker.BringEncounter"

    name: str

    async def action(self, context: Context) -> Action:
        return LoadEncounter(encounter=await known_encounter(context, self.name))


class ChooseFoe(Query):
    """Those in the fight, the user's own, then the samples."""

    kind = "riftwalker.ChooseFoe"

    async def draw(self, context: Context) -> Card:
        table = await _require_the_gm(context)
        here = [foe.type for foe in table.in_the_fight] if table else []
        names = {fold(name): name for name in (*here, *await _known_names(context))}
        card = Card([Result(Text("Add which foe?"))], COLOUR)
        spread(card, [Choice(name, BringFoe(name=name)) for name in names.values()], self.page, Choice("", self))
        return card


class ChooseScene(Query):
    """The user's own scenes, then ours."""

    kind = "riftwalker.ChooseScene"

    async def draw(self, context: Context) -> Card:
        await _require_the_gm(context)
        scenes = sorted((each for each in await known_foes(context) if each.scene), key=library._is_shipped)
        about = Markdown("In a scene the Walkers make progress against the clock. `/foe define` takes your own.")
        card = Card([Result(Text("Start which scene?")), Aside(about)], COLOUR)
        spread(card, [Choice(each.name, BringFoe(name=each.name)) for each in scenes], self.page, Choice("", self))
        return card


class ChooseEncounter(Query):
    kind = "riftwalker.ChooseEncounter"

    async def draw(self, context: Context) -> Card:
        await _require_the_gm(context)
        own = await context.services.library.names(ENCOUNTERS, context.user)
        names = [*own, *([] if exactly(library.RITUAL.name, own) else [library.RITUAL.name])]
        if own:
            prompt = Text("Which encounter?")
        else:
            prompt = Markdown("You have saved no encounter yet, so here is the sample. `/foe save` keeps your own.")
        card = Card([Result(prompt)], COLOUR)
        choices = [Choice(str(name), BringEncounter(name=str(name)), "good") for name in names]
        spread(card, choices, self.page, Choice("", self))
        return card


async def saved_encounters(context: Context, action: Action) -> Card | None:
    """Return the card that follows Next fight, for a GM who has saved any encounters."""
    has_some = await context.services.library.names(ENCOUNTERS, context.user)
    return await ChooseEncounter().draw(context) if has_some else None
