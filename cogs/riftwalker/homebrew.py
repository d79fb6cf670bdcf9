"""A GM's own foes and encounters, which are theirs in any channel."""

import contextlib
from dataclasses import replace

from pydantic import ConfigDict, Field

from cogs.kit.present.blocks import Aside, Block, Caution, Result, Status, Title
from cogs.kit.present.cards import Card, File, Form
from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import Markdown, bold, dotted, names
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.router import Submission
from cogs.kit.runtime.screens import Operation, Query
from cogs.riftwalker._handing_on import HandOn, contents_of, receive_encounter
from cogs.riftwalker.board import LEGEND
from cogs.riftwalker.bringing import BringFoe
from cogs.riftwalker.mending import Unread, preview, ways_to_mend
from cogs.riftwalker.saved import ENCOUNTERS, FOES, RestoreEncounter, RestoreFoes, known_foes, ways_to_update_encounters
from cogs.riftwalker.words import COLOUR
from data.errors import DamagedSavedItem
from data.files.saves import is_a_keepsake
from data.keeping.library import SavedKind, stored_item
from engine.base.errors import RuleError
from engine.base.model import Frozen
from engine.base.names import Word, exactly, fold, match
from engine.base.text import listed
from engine.base.wording import Series, Text, sentences
from engine.riftwalker.fight.encounters import encounter_to_save, left_out_of_an_encounter
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import FoeType, summoned
from engine.riftwalker.state import RiftTable
from engine.riftwalker.veil import require_sight_of

# not a message
EXAMPLE = "Bog Hag\nE 2d6 W 3d6 T 1 A 2\n1-4 Claws: Speed check or take d6 damage\n5-6 Sink: Gains d6 armour"
_AS_A_FILE = Text("Get it as a file")
_ONLY_ENGLISH = Text("I read stat blocks only in English, but once a foe is saved, menus can mend its moves.")


class TroopOutline(Frozen):
    model_config = ConfigDict(extra="ignore")

    name: str
    count: int


class EncounterOutline(Frozen):
    """An encounter without its stat blocks, which a list has no use for."""

    model_config = ConfigDict(extra="ignore")

    name: str
    troops: tuple[TroopOutline, ...]


_ENCOUNTER_OUTLINES = SavedKind(ENCOUNTERS.kind, EncounterOutline, ENCOUNTERS.limit, ENCOUNTERS.removal)
# About the most JSON that an ordinary stat block takes.
_FOE_WEIGHT = 2_000


async def _previews(context: Context, title: Text, foes: list[FoeType], unread: Unread) -> Card:
    """Return how these foes were understood. Those with something that was not come first."""
    foes = sorted(foes, key=lambda foe: (not any(move.unread for move in foe.moves), fold(foe.name)))

    def lines() -> list[Block]:
        return [line for foe in foes for line in preview(foe, unread)]

    shown = await context.offloader.run_inline_or_in_thread(context.user, _FOE_WEIGHT * len(foes), lines)
    head: list[Block] = [Title(title)]
    if count := sum(bool(move.unread) for foe in foes for move in foe.moves):
        warning = Text.plural(
            "⚠️ {count} move has words that I did not understand.",
            "⚠️ {count} moves have words that I did not understand.",
            count=count,
        )
        head.append(Caution(warning))
    again = OwnFoes(only=tuple(foe.name for foe in foes), unread=dict(unread))
    return Card(head, COLOUR, ways_to_mend(foes, unread), small_print=[LEGEND], again=again, listing=shown)


def _replacing(foes: list[str]) -> Block:
    if len(foes) == 1:
        replaced: Text = Markdown("This replaced your earlier **{foe}**.", foe=foes[0])
    else:
        replaced = Text.plural(
            "This replaced your earlier {count} foe of the same name.",
            "This replaced your earlier {count} foes of the same names.",
            count=len(foes),
        )
    return Caution(sentences(replaced, Text("A fight in progress keeps the old version.")))


def _outlined(encounter: EncounterOutline) -> Block:
    troops = [Text("{count} {foe}", count=troop.count, foe=troop.name) for troop in encounter.troops]
    return Status(dotted(bold(encounter.name), Series(", ", troops)))


class DefineFoes(Submission, Operation):
    kind = "riftwalker.DefineFoes"

    async def form(self, context: Context) -> Form:
        title = Text("Edit foes") if self.text else Text("Define foes")
        return Form(title, Text("A name, stats, then moves for 1 to 6"), EXAMPLE, long=True, takes_file=True)

    async def perform(self, context: Context) -> Card:
        if is_a_keepsake(self.text):
            return await receive_encounter(context, self.text)
        own = await context.services.library.names(FOES, context.user)
        only_english = _ONLY_ENGLISH if await context._typed_languages() else None
        try:
            blocks = await context.offloader.read_input(
                len(self.text), library.understood_foes, self.text, own, is_slow=True
            )
        except RuleError as problem:
            raise RuleError(sentences(str(problem), Text("Nothing was saved."), only_english)) from None
        foes = [each.foe for each in blocks]
        items = await context.offloader.run_inline_or_in_thread(
            context.user, len(self.text), lambda: list(map(stored_item, foes))
        )
        replaced, buttons = await RestoreFoes.save(context, items)
        title = Text.plural(
            "{count} foe saved, and understood like this",
            "{count} foes saved, and understood like this",
            count=len(foes),
        )
        are_scenes = all(foe.scene for foe in foes)
        if are_scenes:
            title = Text.plural(
                "{count} scene saved, and understood like this",
                "{count} scenes saved, and understood like this",
                count=len(foes),
            )
        card = await _previews(context, title, foes, {})
        # Adding takes this card away, and with it the only copy of what was replaced.
        label = Text("Start the scene") if are_scenes else Text("Add to the fight")
        adding = [Choice(label, BringFoe(name=foes[0].name))] if len(foes) == 1 and not buttons else []
        card.buttons = [*adding, *buttons, *await ways_to_update_encounters(context, foes if replaced else [])]
        for button in buttons:
            card.again = card.again and card.again.but(replaced=button.does)
        if only_english and any(move.unread for foe in foes for move in foe.moves):
            card.lines.insert(2, Caution(only_english))
        if replaced:
            card.lines.insert(1, _replacing([each.name for each in replaced]))
        card.lines.insert(1, Aside(Markdown("`/foe add` brings one into a fight, and `/foe edit` changes it.")))
        return card


class OwnFoes(Query):
    """The named foes in full, or else a list of all that the user has."""

    kind = "riftwalker.OwnFoes"

    only: tuple[str, ...] = ()
    unread: Unread = Field(default_factory=dict)
    # The only copy of what a save replaced, which must outlast the turning of a page.
    replaced: RestoreFoes = RestoreFoes(items=())

    async def draw(self, context: Context) -> Card:
        foes = await context.services.library.all(FOES, context.user)
        if self.only:
            named = [foe for foe in foes if foe.name in self.only]
            card = await _previews(context, Text("Your foes"), named, self.unread)
            return replace(card, again=self, buttons=self.replaced.buttons())
        encounters = await context.services.library.all(_ENCOUNTER_OUTLINES, context.user)
        lines: list[Block] = [Title(Text("Your foes"))]
        lines += [
            Status(dotted(bold(foe.name), foe.stat_line, any(move.unread for move in foe.moves) and "⚠️"))
            for foe in foes
        ]
        if not foes:
            lines.append(Result(Markdown("None yet. `/foe define` makes one.")))
        lines += [Title(Text("Your encounters")), *map(_outlined, encounters)]
        if not encounters:
            lines.append(Result(Markdown("None yet. `/foe save` keeps the foes of a fight.")))
        text = await context.offloader.run_inline_or_in_thread(
            context.user, _FOE_WEIGHT * len(foes), lambda: "\n\n".join(map(str, foes))
        )
        file = File("foes.txt", text.encode()) if foes else None
        buttons = [Choice(Text("Get one as a file"), HandOn())] if foes or encounters else []
        return Card(lines, COLOUR, buttons=buttons, small_print=[LEGEND] if foes else [], file=file, again=self)


class ShowFoe(Query):
    """A foe as the fight has it, or else as the user's library does."""

    kind = "riftwalker.ShowFoe"

    name: str

    async def draw(self, context: Context) -> Card:
        table = (await context.unfiltered_head()).table
        known = await known_foes(context)
        if isinstance(table, RiftTable):
            fighting = exactly(self.name, table.foes)
            breed = exactly(fighting.type if fighting else self.name, table.breeds)
            breed = breed or (None if exactly(self.name, known) else match(self.name, table.breeds))
            if breed:
                require_sight_of(table, context.actor, breed.name)
                card = self._card(breed.type, [Text("As it is in this fight")])
                is_theirs = breed.type in known and not library._is_shipped(breed.type)
                card.groups = ways_to_mend([breed.type]) if is_theirs else []
                return card
        foe = library._find_foe(self.name, known)
        card = self._card(foe, [])
        if not library._is_shipped(foe):
            card.groups = ways_to_mend([foe])
            card.buttons = [Choice(_AS_A_FILE, HandOn(foe=foe.name))]
        return card

    def _card(self, foe: FoeType, small_print: list[str]) -> Card:
        whose = Text("This scene is ours") if foe.scene else library.SAMPLE_CREDIT
        credit = [whose] if library._is_shipped(foe) else []
        return Card(preview(foe), COLOUR, small_print=[LEGEND, *small_print, *credit], again=self)


async def open_editor(context: Context, foe: FoeType | None) -> None:
    if foe and library._is_shipped(foe):
        require_sight_of((await context.unfiltered_head()).table, context.actor, foe.name)
    await DefineFoes(text=str(foe or "")).open(context)


async def save_encounter(context: Context, name: str) -> None:
    table = (await context.unfiltered_head()).table
    encounter = encounter_to_save(table, context.actor, name)
    replaced, buttons = await RestoreEncounter.save(context, [stored_item(encounter)])
    saved = Markdown(
        "**{name}** is saved, with {contents}, and has replaced your earlier encounter of that name."
        if replaced
        else "**{name}** is saved, with {contents}.",
        name=encounter.name,
        contents=contents_of(encounter),
    )
    lines: list[Block] = [Result(sentences(saved, Markdown("`/foe encounter` sets it up anywhere.")))]
    assert isinstance(table, RiftTable)
    if omitted := left_out_of_an_encounter(table):
        lines.append(Caution(Text("It leaves out {things}.", things=listed(omitted))))
    buttons.append(Choice(_AS_A_FILE, HandOn(encounter=encounter.name)))
    await context.answer_privately(Card(lines, COLOUR, buttons=buttons))


async def delete(context: Context, name: str, *, encounter: bool) -> None:
    saved = context.services.library
    is_encounter = encounter or (
        not exactly(name, await saved.names(FOES, context.user))
        and exactly(name, await saved.names(ENCOUNTERS, context.user))
    )
    saved_kind = ENCOUNTERS if is_encounter else FOES
    await context.require_alive()
    old = await saved.as_stored(saved_kind, context.user, name)
    found = await saved.delete(saved_kind, context.user, name)
    deleted = Markdown(
        "Your encounter **{name}** is deleted." if is_encounter else "Your foe **{name}** is deleted.", name=str(found)
    )
    line = Result(sentences(deleted, Text("A fight in progress keeps its own copy.")))
    way_back = (RestoreEncounter if is_encounter else RestoreFoes)(items=tuple(old))
    card = Card([line], COLOUR, buttons=[Choice(Text("Bring it back"), way_back)])
    if not is_encounter and (bereft := await _summoners_of(context, found)):
        warning = Text(
            "⚠️ {foes} cannot be added until {foe} is defined again, or is no longer summoned.",
            foes=names(bereft),
            foe=str(found),
        )
        card.lines.append(Caution(warning))
    await context.answer_privately(card)


async def _summoners_of(context: Context, name: str) -> list[str]:
    """Return the foes that summon a deleted one, unless a sample takes its place."""
    with contextlib.suppress(DamagedSavedItem):
        known = await known_foes(context)
        missing = (
            foe.name
            for foe in known
            for each in foe.summons
            if summoned(each, [Word(name)]) and not summoned(each, known)
        )
        return list(dict.fromkeys(missing))
    return []
