"""A GM's own foes and encounters, which are theirs in any channel."""

from dataclasses import replace

from pydantic import ConfigDict

from cogs.kit.present.cards import Card, File, Form
from cogs.kit.present.markdown import bold, dotted, plain
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.router import Submission
from cogs.kit.runtime.screens import Operation, Query
from cogs.kit.wire.forms import FORM_LENGTH
from cogs.riftwalker.words import COLOUR, understood
from cogs.shared.saved import Restore
from data.library import SavedKind, stored_item
from data.offload import by_size, read_input
from engine.base.errors import RuleError
from engine.base.model import Frozen
from engine.base.names import Word, exactly, find_named, fold, match
from engine.base.text import counted
from engine.riftwalker.fight.foes import encounter_to_save
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import Encounter, FoeType, Troop
from engine.riftwalker.notation.statblock import MOST_BLOCKS
from engine.riftwalker.state import RiftTable
from engine.riftwalker.veil import require_sight_of

FOES = SavedKind("foe", FoeType, MOST_BLOCKS, "/foe delete")
ENCOUNTERS = SavedKind("encounter", Encounter, 100, "/foe delete")
EXAMPLE = "Bog Hag\nE 2d6 W 3d6 T 1 A 2\n1-4 Claws: check speed; damage d6\n5-6 Sink: barrier 1d6"


class EncounterOutline(Frozen):
    """An encounter without its stat blocks, which a list has no use for."""

    model_config = ConfigDict(extra="ignore")

    name: str
    troops: tuple[Troop, ...]


_ENCOUNTER_OUTLINES = SavedKind(ENCOUNTERS.kind, EncounterOutline, ENCOUNTERS.limit, ENCOUNTERS.removal)
# About the most JSON that an ordinary stat block takes.
_FOE_WEIGHT = 2_000


class RestoreFoes(Restore):
    kind = "riftwalker.RestoreFoes"
    saved_kind = FOES


class RestoreEncounter(Restore):
    kind = "riftwalker.RestoreEncounter"
    saved_kind = ENCOUNTERS


async def known_foes(context: Context) -> list[FoeType]:
    return library.with_samples(await context.services.library.all(FOES, context.user))


async def known_encounter(context: Context, name: str) -> Encounter:
    own = await context.services.library.names(ENCOUNTERS, context.user)
    samples = [] if exactly(library.RITUAL.name, own) else [Word(library.RITUAL.name)]
    found = find_named(name, [*own, *samples], "encounter")
    return library.RITUAL if found in samples else await context.services.library.find(ENCOUNTERS, context.user, found)


def _preview(foe: FoeType) -> list[str]:
    return [f"{bold(foe.name)} · {foe.stat_line}", *(line for move in foe.moves for line in understood(move)), ""]


async def _previews(context: Context, title: str, foes: list[FoeType]) -> Card:
    def lines() -> list[str]:
        return [line for foe in sorted(foes, key=lambda foe: fold(foe.name)) for line in _preview(foe)]

    shown = await by_size(context.user, _FOE_WEIGHT * len(foes), lines)
    return Card([f"### {title}", *shown], COLOUR, again=OwnFoes(only=tuple(foe.name for foe in foes)))


class DefineFoes(Submission, Operation):
    kind = "riftwalker.DefineFoes"

    async def form(self, context: Context) -> Form:
        title = "Edit foes" if self.text else "Define foes"
        return Form(title, "A name, stats, then moves for 1 to 6", EXAMPLE, long=True, takes_file=True)

    async def perform(self, context: Context) -> Card:
        own = await context.services.library.names(FOES, context.user)
        try:
            foes = await read_input(len(self.text), library.define, self.text, own)
        except RuleError as problem:
            raise RuleError(f"{problem} Nothing was saved.") from None
        items = await by_size(context.user, len(self.text), lambda: list(map(stored_item, foes)))
        replaced, buttons = await RestoreFoes.save(context, items)
        card = await _previews(context, f"{counted(len(foes), 'foe')} saved, and understood like this", foes)
        card.buttons = buttons
        for button in buttons:
            card.again = card.again and card.again.but(replaced=button.does)
        if replaced:
            which = bold(replaced[0].name) if len(replaced) == 1 else f"{len(replaced)} foes of the same names"
            card.lines.insert(1, f"This replaced your earlier {which}. A fight in progress keeps the old version.")
        card.lines.insert(1, "-# `/foe add` brings one into a fight, and `/foe edit` changes it.")
        return card


class OwnFoes(Query):
    """The named foes in full, or else a list of all that the user has."""

    kind = "riftwalker.OwnFoes"

    only: tuple[str, ...] = ()
    # The only copy of what a save replaced, which must outlast the turning of a page.
    replaced: RestoreFoes = RestoreFoes(items=())

    async def draw(self, context: Context) -> Card:
        foes = await context.services.library.all(FOES, context.user)
        if self.only:
            named = [foe for foe in foes if foe.name in self.only]
            return replace(await _previews(context, "Your foes", named), again=self, buttons=self.replaced.buttons())
        lines = [dotted(bold(foe.name), foe.stat_line) for foe in foes] or ["None yet. `/foe define` makes one."]
        encounters = [
            dotted(bold(each.name), ", ".join(f"{troop.count} {plain(troop.name)}" for troop in each.troops))
            for each in await context.services.library.all(_ENCOUNTER_OUTLINES, context.user)
        ] or ["None yet. `/foe save` keeps the foes of a fight."]
        text = await by_size(context.user, _FOE_WEIGHT * len(foes), lambda: "\n\n".join(map(str, foes)))
        file = File("foes.txt", text.encode()) if foes else None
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
    await DefineFoes(text=str(foe or "")).open(context)


async def save_encounter(context: Context, name: str) -> None:
    encounter = encounter_to_save((await context.unfiltered_head()).table, context.actor, name)
    replaced, buttons = await RestoreEncounter.save(context, [stored_item(encounter)])
    title, foes = bold(encounter.name), counted(sum(troop.count for troop in encounter.troops), "foe")
    saved = f"{title} is saved, with {foes}."
    if replaced:
        saved = f"{title} is saved, with {foes}, and has replaced your earlier encounter of that name."
    await context.answer_privately(Card([f"{saved} `/foe encounter` sets it up anywhere."], COLOUR, buttons=buttons))


async def delete(context: Context, name: str, *, encounter: bool) -> None:
    saved = context.services.library
    is_encounter = encounter or (
        not exactly(name, await saved.names(FOES, context.user))
        and exactly(name, await saved.names(ENCOUNTERS, context.user))
    )
    saved_kind = ENCOUNTERS if is_encounter else FOES
    await context.require_alive()
    found = await saved.delete(saved_kind, context.user, name)
    await context.answer_privately(
        Card([f"Your {saved_kind.kind} {bold(found)} is deleted. A fight in progress keeps its own copy."], COLOUR)
    )
