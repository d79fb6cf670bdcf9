"""A GM's own foes and encounters, which are theirs in any channel."""

import asyncio
from dataclasses import replace

from cogs.kit.cards import Card, Choice, File, Screen
from cogs.kit.router import Submission
from cogs.kit.text import bold, dotted, plain
from cogs.kit.visit import FORM_LENGTH, Visit
from cogs.riftwalker.words import COLOUR, understood
from data.library import Shelf
from engine.access import presides
from engine.errors import RuleError
from engine.names import exactly, find_named, fold, match, valid_name
from engine.riftwalker import library
from engine.riftwalker.bestiary import Encounter, FoeType
from engine.riftwalker.foes import encounter_of
from engine.riftwalker.statblock import MOST_BLOCKS
from engine.riftwalker.state import RiftTable
from engine.table import AnyTable
from engine.text import counted

FOES = Shelf("foe", FoeType, MOST_BLOCKS, "/foe delete")
ENCOUNTERS = Shelf("encounter", Encounter, 100, "/foe delete")
EXAMPLE = "Bog Hag\nE 2d6 W 3d6 T 1 A 2\n1-4 Claws: check speed; damage d6\n5-6 Sink: barrier 1d6"


async def known_foes(visit: Visit) -> list[FoeType]:
    return library.with_samples(await visit.desk.library.all(FOES, visit.user))


async def known_encounter(visit: Visit, name: str) -> Encounter:
    own = await visit.desk.library.all(ENCOUNTERS, visit.user)
    samples = [] if exactly(library.RITUAL.name, own) else [library.RITUAL]
    return find_named(name, [*own, *samples], "encounter")


def _refuse_if_hidden(visit: Visit, table: AnyTable | None, name: str) -> None:
    if (
        isinstance(table, RiftTable)
        and table.hides
        and exactly(name, table.breeds)
        and not presides(table, visit.actor)
    ):
        raise RuleError(f"The stats of {name} are hidden in this fight. /table show says how it looks.")


def _preview(foe: FoeType) -> list[str]:
    return [f"{bold(foe.name)} · {foe.stat_line}", *(line for move in foe.moves for line in understood(move)), ""]


def _previews(title: str, foes: list[FoeType]) -> Card:
    lines = [line for foe in sorted(foes, key=lambda foe: fold(foe.name)) for line in _preview(foe)]
    return Card([f"### {title}", *lines], COLOUR, again=OwnFoes(only=tuple(foe.name for foe in foes)))


class DefineFoes(Submission):
    kind = "riftwalker.DefineFoes"

    async def draw(self, visit: Visit) -> Card:
        own = await visit.desk.library.all(FOES, visit.user)
        try:
            foes = await asyncio.to_thread(library.define, self.text, own)
        except RuleError as problem:
            raise RuleError(f"{problem} Nothing was saved.") from None
        replaced = await visit.desk.library.save(FOES, visit.user, foes)
        card = _previews(f"{counted(len(foes), 'foe')} saved, and understood like this", foes)
        if replaced:
            card.small_print.append(f"{len(replaced)} replaced: a fight in progress keeps the old version")
        card.small_print.append("/foe add brings one into a fight, and /foe edit changes it")
        return card


class OwnFoes(Screen):
    """The named foes in full, or else a list of all that the user has."""

    kind = "riftwalker.OwnFoes"

    only: tuple[str, ...] = ()

    async def draw(self, visit: Visit) -> Card:
        foes = await visit.desk.library.all(FOES, visit.user)
        if self.only:
            return replace(_previews("Your foes", [foe for foe in foes if foe.name in self.only]), again=self)
        lines = [dotted(bold(foe.name), foe.stat_line) for foe in foes] or ["None yet. `/foe define` makes one."]
        encounters = [
            dotted(bold(each.name), ", ".join(f"{troop.count} {plain(troop.name)}" for troop in each.troops))
            for each in await visit.desk.library.all(ENCOUNTERS, visit.user)
        ] or ["None yet. `/foe save` keeps the foes of a fight."]
        file = File("foes.txt", "\n\n".join(map(str, foes)).encode()) if foes else None
        return Card(["### Your foes", *lines, "### Your encounters", *encounters], COLOUR, file=file, again=self)


class ShowFoe(Screen):
    """A foe as the fight has it, or else as the user's library does."""

    kind = "riftwalker.ShowFoe"

    name: str

    async def draw(self, visit: Visit) -> Card:
        table, known = (await visit.unfiltered_head()).table, await known_foes(visit)
        if isinstance(table, RiftTable):
            fighting = exactly(self.name, table.foes)
            breed = exactly(fighting.type if fighting else self.name, table.breeds)
            breed = breed or (None if exactly(self.name, known) else match(self.name, table.breeds))
            if breed:
                _refuse_if_hidden(visit, table, breed.name)
                return self._card(breed.type, ["As it is in this fight"])
        return self._card(find_named(self.name, known, "foe"), [])

    def _card(self, foe: FoeType, small_print: list[str]) -> Card:
        credit = [library.SAMPLE_CREDIT] * (foe in library.SAMPLES)
        return Card(_preview(foe), COLOUR, small_print=[*small_print, *credit], again=self)


async def open_editor(visit: Visit, foe: FoeType | None) -> None:
    if foe in library.SAMPLES and foe:
        _refuse_if_hidden(visit, (await visit.unfiltered_head()).table, foe.name)
    if foe and len(str(foe)) > FORM_LENGTH:
        raise RuleError("That foe is too long for a form. /foe list gives a file to edit and send to /foe define.")
    form = Choice("Edit a foe" if foe else "Define foes", DefineFoes(), asks="text")
    await visit.ask(form, "A name, stats, then moves for 1 to 6", example=EXAMPLE, text=str(foe or ""), long=True)


async def save_encounter(visit: Visit, name: str) -> None:
    table = (await visit.unfiltered_head()).table
    if not isinstance(table, RiftTable):
        raise RuleError("There is no Rift Walker fight in this channel. Start one with /foe add.")
    if not presides(table, visit.actor):
        raise RuleError("Only the GM can save this fight's foes.")
    encounter = encounter_of(table, valid_name(name))
    verb = "replaced" if await visit.desk.library.save(ENCOUNTERS, visit.user, [encounter]) else "saved"
    foes = counted(sum(troop.count for troop in encounter.troops), "foe")
    await visit.whisper(
        Card([f"{bold(encounter.name)} is {verb}, with {foes}. `/foe encounter` sets it up anywhere."], COLOUR)
    )


async def delete(visit: Visit, name: str, *, encounter: bool) -> None:
    shelves = visit.desk.library
    is_encounter = encounter or (
        not exactly(name, await shelves.names(FOES, visit.user))
        and exactly(name, await shelves.names(ENCOUNTERS, visit.user))
    )
    shelf = ENCOUNTERS if is_encounter else FOES
    found = await shelves.delete(shelf, visit.user, name)
    await visit.whisper(
        Card([f"Your {shelf.kind} {bold(found)} is deleted. A fight in progress keeps its own copy."], COLOUR)
    )
