"""/foe make: foes for this party, tuned by the forecast."""

from collections import deque
from functools import partial
from typing import get_args

from cogs.kit.present.blocks import Aside, Block, Caution, Detail, Result, Status, Title
from cogs.kit.present.cards import Card, Form
from cogs.kit.present.choices import Choice, Group
from cogs.kit.present.markdown import Markdown, bold, names
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.router import Submission
from cogs.kit.runtime.screens import Operation, Query
from cogs.riftwalker import forecast as forecasts
from cogs.riftwalker.board import LEGEND
from cogs.riftwalker.mending import Unread, preview
from cogs.riftwalker.saved import ENCOUNTERS, FOES, RestoreEncounter, RestoreFoes
from cogs.riftwalker.words import COLOUR
from data.keeping.library import stored_item
from engine.base.names import exactly
from engine.base.wording import Text, term
from engine.forecast.drafts import as_text, from_text, new_idea
from engine.forecast.playout import Stage, stage_for
from engine.forecast.report import Difficulty, Forecast
from engine.forecast.tuning import Tuning
from engine.riftwalker.actions import LoadEncounter
from engine.riftwalker.notation.bestiary import Encounter
from engine.riftwalker.notation.library import RITUAL
from engine.riftwalker.state import RiftTable

MAKING_SECONDS = 9.0
_UNREPEATED = 10


async def _stage(context: Context, encounter: Encounter | None = None) -> Stage:
    table = (await context.unfiltered_head()).table
    return await context.compute(partial(stage_for, is_new=True), table, context.actor, encounter)


class MakeFoes(Query):
    kind = "riftwalker.MakeFoes"

    difficulty: Difficulty | None = None
    name: str | None = None

    async def draw(self, context: Context) -> Card:
        stage = await _stage(context)
        if self.difficulty is None:
            choices = [Choice(term(word.title()), self.but(difficulty=word)) for word in get_args(Difficulty)]
            question = Result(Text("How hard should the fight be for this party?"))
            return Card([question], COLOUR, [Group(Text("Choose…"), choices)])
        recent = context.services.recent_drafts.setdefault(context.user, deque(maxlen=_UNREPEATED))
        draw = context.services.ledger.draw
        idea = new_idea(lambda _, among: draw(among), self.name, recent, context._language_for(private=False))
        async with forecasts.one_at_a_time(context):
            recent.append(f"{idea.nature.word} {idea.kind.name}")
            if context.interaction.message:
                # Discord shows that a command is being thought about, but not a tap.
                making = Markdown("⏳ Making **{foe}**, and playing it out…", foe=idea.name)
                await context.show_progress(Card([Result(making)], COLOUR))
            tuning = await forecasts.played_out(
                context, Tuning(stage, idea, self.difficulty), MAKING_SECONDS, lambda _: None
            )
        card = _draft_card(tuning.best, self)
        if tuning.best and tuning.best.difficulty != self.difficulty:
            nearest = Text(
                "⚠️ That is the nearest to {difficulty} that this foe came. Another may do better.",
                difficulty=term(self.difficulty),
            )
            card.lines.insert(2, Caution(nearest))
        return card


class EditDraft(Submission, Query):
    kind = "riftwalker.EditDraft"

    another: MakeFoes = MakeFoes()

    async def form(self, context: Context) -> Form:
        label = Text("Stat blocks. x3 after a name makes three")
        return Form(Text("Edit the draft"), label, long=True, takes_file=True)

    async def draw(self, context: Context) -> Card:
        own = await context.services.library.all(FOES, context.user)
        encounter, blocks = await context.offloader.read_input(len(self.text), from_text, self.text, own, is_slow=True)
        forecast = await forecasts.forecast_of(context, Forecast(await _stage(context, encounter)))
        return _draft_card(forecast, self.another, {each.foe.name: each.unread for each in blocks})


class SaveDraft(Operation):
    kind = "riftwalker.SaveDraft"

    encounter: Encounter

    async def perform(self, context: Context) -> Card:
        encounter = self.encounter
        foes = [each for each in encounter.types if any(troop.name == each.name for troop in encounter.troops)]
        old_foes, foe_buttons = await RestoreFoes.save(context, list(map(stored_item, foes)))
        old_encounters, buttons = await RestoreEncounter.save(context, [stored_item(encounter)])
        saved = Markdown(
            "The encounter **{encounter}** is saved, and so is each of its foes. `/foe encounter` sets it up anywhere.",
            encounter=encounter.name,
        )
        lines: list[Block] = [Result(saved)]
        if replaced := dict.fromkeys(each.name for each in (*old_foes, *old_encounters)):
            lines.append(Caution(Text("This replaced your earlier {names}.", names=names(replaced))))
        back = [
            *(Choice(Text("Bring the old foes back"), each.does) for each in foe_buttons),
            *(Choice(Text("Bring the old encounter back"), each.does) for each in buttons),
        ]
        return Card(lines, COLOUR, buttons=[_adding(encounter), *back])


def _adding(encounter: Encounter) -> Choice:
    return Choice(Text("Add to the fight"), LoadEncounter(encounter=encounter), "main")


def _draft_card(forecast: Forecast | None, another: MakeFoes, unread: Unread | None = None) -> Card:
    if forecast is None or forecast.stage.encounter is None:
        return Card([Caution(Text("⛔ {refusal}", refusal=forecasts.TOO_LARGE))], COLOUR)
    encounter = forecast.stage.encounter
    if forecast.stage.is_blind and unread is None:
        return _blind_card(forecast, encounter, another)
    lines: list[Block] = [Caution(forecasts.TOO_LARGE)]
    if forecast.fights:
        lines = [*forecasts.headline(forecast), *forecasts.figures(forecast)[:1]]
    foes = list(zip(encounter.troops, encounter.types, strict=False))
    for troop, foe in foes:
        name = Markdown("**{foe}** ×{count}", foe=foe.name, count=troop.count) if troop.count > 1 else bold(foe.name)
        lines.append(Status(name, foe.stat_line, quoted=True))
    lines += [Detail(Markdown("*{about}*", about=foe.about)) for _, foe in foes[:1] if foe.about]
    moves = [line for _, foe in foes for line in preview(foe, unread)]
    # A warning is never left for a later page.
    lines += [line for line in moves if isinstance(line, Caution)]
    card = Card([*lines, Aside(LEGEND)], COLOUR, later=moves)
    card.later.append(Aside(Text("The forecast is for these foes alone, against the party as it is now.")))
    card.buttons = [_adding(encounter), Choice(Text("Make another"), another), *_keeping(encounter, another)]
    if forecast.fights:
        forecasts.assumptions(card, forecast)
        card.later.append(card.lines.pop())
    return card


def _blind_card(forecast: Forecast, encounter: Encounter, another: MakeFoes) -> Card:
    """Show a draft without its numbers, to someone who will fight it with the stats hidden."""
    lines: list[Block] = [
        Title(encounter.name),
        *(forecasts.headline(forecast)[:1] if forecast.fights else [Caution(forecasts.TOO_LARGE)]),
        Result(Markdown("*{about}*", about=encounter.types[0].about or "")),
        Aside(Text("I keep its numbers hidden, since I am the GM.")),
    ]
    return Card(lines, COLOUR, buttons=[_adding(encounter), Choice(Text("Make another"), another)])


async def keeping_a_draft(context: Context, action: LoadEncounter) -> Card | None:
    """Return the card that follows adding foes that are saved nowhere, since their own card is gone."""
    encounter = action.encounter
    if encounter is None or encounter == RITUAL:
        return None
    if isinstance(table := await context.table(), RiftTable) and table.is_blind:
        return None
    if exactly(encounter.name, await context.services.library.names(ENCOUNTERS, context.user)):
        return None
    unsaved = Markdown("**{encounter}** is in the fight, and is not saved for another day.", encounter=encounter.name)
    return Card([Result(unsaved)], COLOUR, buttons=_keeping(encounter, MakeFoes()))


def _keeping(encounter: Encounter, another: MakeFoes) -> list[Choice]:
    return [
        Choice(Text("Edit"), EditDraft(text=as_text(encounter), another=another), asks="text"),
        Choice(Text("Save"), SaveDraft(encounter=encounter)),
    ]
