"""A GM's own foes and encounters, which are theirs in any channel."""

import asyncio
from dataclasses import replace

from cogs.kit.present.cards import Card, Choice, File
from cogs.kit.present.markdown import bold, dotted, plain
from cogs.kit.runtime.context import FORM_LENGTH, Context
from cogs.kit.runtime.router import Submission
from cogs.kit.runtime.screens import Operation, Query
from cogs.riftwalker.words import COLOUR, understood
from data.library import SavedKind
from engine.base.errors import RuleError
from engine.base.names import exactly, find_named, fold, match
from engine.base.text import counted
from engine.riftwalker.fight.foes import encounter_to_save
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import Encounter, FoeType
from engine.riftwalker.notation.statblock import MOST_BLOCKS
from engine.riftwalker.state import RiftTable
from engine.riftwalker.veil import require_sight_of

FOES = SavedKind("foe", FoeType, MOST_BLOCKS, "/foe delete")
ENCOUNTERS = SavedKind("encounter", Encounter, 100, "/foe delete")
EXAMPLE = "Bog Hag\nE 2d6 W 3d6 T 1 A 2\n1-4 Claws: check speed; damage d6\n5-6 Sink: barrier 1d6"


async def known_foes(context: Context) -> list[FoeType]:
    return library.with_samples(await context.services.library.all(FOES, context.user))


async def known_encounter(context: Context, name: str) -> Encounter:
    own = await context.services.library.all(ENCOUNTERS, context.user)
    samples = [] if exactly(library.RITUAL.name, own) else [library.RITUAL]
    return find_named(name, [*own, *samples], "encounter")


def _preview(foe: FoeType) -> list[str]:
    return [f"{bold(foe.name)} · {foe.stat_line}", *(line for move in foe.moves for line in understood(move)), ""]


def _previews(title: str, foes: list[FoeType]) -> Card:
    lines = [line for foe in sorted(foes, key=lambda foe: fold(foe.name)) for line in _preview(foe)]
    return Card([f"### {title}", *lines], COLOUR, again=OwnFoes(only=tuple(foe.name for foe in foes)))


class DefineFoes(Submission, Operation):
    kind = "riftwalker.DefineFoes"

    async def perform(self, context: Context) -> Card:
        own = await context.services.library.all(FOES, context.user)
        try:
            foes = await asyncio.to_thread(library.define, self.text, own)
        except RuleError as problem:
            raise RuleError(f"{problem} Nothing was saved.") from None
        replaced = await context.services.library.save(FOES, context.user, foes)
        card = _previews(f"{counted(len(foes), 'foe')} saved, and understood like this", foes)
        if replaced:
            card.small_print.append(f"{len(replaced)} replaced: a fight in progress keeps the old version")
        card.small_print.append("/foe add brings one into a fight, and /foe edit changes it")
        return card


class OwnFoes(Query):
    """The named foes in full, or else a list of all that the user has."""

    kind = "riftwalker.OwnFoes"

    only: tuple[str, ...] = ()

    async def draw(self, context: Context) -> Card:
        foes = await context.services.library.all(FOES, context.user)
        if self.only:
            return replace(_previews("Your foes", [foe for foe in foes if foe.name in self.only]), again=self)
        lines = [dotted(bold(foe.name), foe.stat_line) for foe in foes] or ["None yet. `/foe define` makes one."]
        encounters = [
            dotted(bold(each.name), ", ".join(f"{troop.count} {plain(troop.name)}" for troop in each.troops))
            for each in await context.services.library.all(ENCOUNTERS, context.user)
        ] or ["None yet. `/foe save` keeps the foes of a fight."]
        file = File("foes.txt", "\n\n".join(map(str, foes)).encode()) if foes else None
        return Card(["### Your foes", *lines, "### Your encounters", *encounters], COLOUR, file=file, again=self)


class ShowFoe(Query):
    """A foe as the fight has it, or else as the user's library does."""

    kind = "riftwalker.ShowFoe"

    name: str

    async def draw(self, context: Context) -> Card:
        table, known = (await context.unfiltered_head()).table, await known_foes(context)
        if isinstance(table, RiftTable):
            fighting = exactly(self.name, table.foes)
            breed = exactly(fighting.type if fighting else self.name, table.breeds)
            breed = breed or (None if exactly(self.name, known) else match(self.name, table.breeds))
            if breed:
                require_sight_of(table, context.actor, breed.name)
                return self._card(breed.type, ["As it is in this fight"])
        return self._card(find_named(self.name, known, "foe"), [])

    def _card(self, foe: FoeType, small_print: list[str]) -> Card:
        credit = [library.SAMPLE_CREDIT] if foe in library.SAMPLES else []
        return Card(_preview(foe), COLOUR, small_print=[*small_print, *credit], again=self)


async def open_editor(context: Context, foe: FoeType | None) -> None:
    if foe in library.SAMPLES and foe:
        require_sight_of((await context.unfiltered_head()).table, context.actor, foe.name)
    if foe and len(str(foe)) > FORM_LENGTH:
        raise RuleError("That foe is too long for a form. /foe list gives a file to edit and send to /foe define.")
    form = Choice("Edit a foe" if foe else "Define foes", DefineFoes(), asks="text")
    await context.ask(form, "A name, stats, then moves for 1 to 6", example=EXAMPLE, text=str(foe or ""), long=True)


async def save_encounter(context: Context, name: str) -> None:
    encounter = encounter_to_save((await context.unfiltered_head()).table, context.actor, name)
    verb = "replaced" if await context.services.library.save(ENCOUNTERS, context.user, [encounter]) else "saved"
    foes = counted(sum(troop.count for troop in encounter.troops), "foe")
    await context.answer_privately(
        Card([f"{bold(encounter.name)} is {verb}, with {foes}. `/foe encounter` sets it up anywhere."], COLOUR)
    )


async def delete(context: Context, name: str, *, encounter: bool) -> None:
    saved = context.services.library
    is_encounter = encounter or (
        not exactly(name, await saved.names(FOES, context.user))
        and exactly(name, await saved.names(ENCOUNTERS, context.user))
    )
    saved_kind = ENCOUNTERS if is_encounter else FOES
    found = await saved.delete(saved_kind, context.user, name)
    await context.answer_privately(
        Card([f"Your {saved_kind.kind} {bold(found)} is deleted. A fight in progress keeps its own copy."], COLOUR)
    )
