"""What a GM keeps in their library: foes, encounters and parties."""

import contextlib
from collections.abc import Sequence

from cogs.kit.present.blocks import Result
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import names
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Operation
from cogs.shared.saved import Restore
from data.errors import DamagedSavedItem
from data.keeping.library import SavedKind, stored_item
from engine.base.names import Word, exactly, find_named, fold
from engine.base.wording import Text
from engine.riftwalker.fight.encounters import with_new_blocks
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import Encounter, FoeType
from engine.riftwalker.notation.statblock import MOST_BLOCKS
from engine.riftwalker.party import Party

FOES = SavedKind("foe", FoeType, MOST_BLOCKS, "/foe delete")  # not a message
ENCOUNTERS = SavedKind("encounter", Encounter, 100, "/foe delete")  # not a message
PARTIES = SavedKind("party", Party, 25, "/party delete", plural="parties")  # not a message


class RestoreParty(Restore):
    kind = "riftwalker.RestoreParty"
    saved_kind = PARTIES


class RestoreFoes(Restore):
    kind = "riftwalker.RestoreFoes"
    saved_kind = FOES


class RestoreEncounter(Restore):
    kind = "riftwalker.RestoreEncounter"
    saved_kind = ENCOUNTERS


async def known_foes(context: Context) -> list[FoeType]:
    own = await context.services.library.all(FOES, context.user)
    return library.with_samples(own, context._language_for(private=False))


async def _known_names(context: Context) -> list[str]:
    """Name the user's own foes, then the samples and our scenes, but for those that one of theirs replaces."""
    own = await context.services.library.names(FOES, context.user)
    shipped = library._shipped_in(context._language_for(private=False))
    ours = (foe.name for english, foe in shipped.items() if foe.name == english or not exactly(english, own))
    return [*map(str, own), *ours]


async def known_encounter(context: Context, name: str) -> Encounter:
    own = await context.services.library.names(ENCOUNTERS, context.user)
    samples = [] if exactly(library.RITUAL.name, own) else [Word(library.RITUAL.name)]
    found = find_named(name, [*own, *samples], "encounter")
    return library.RITUAL if found in samples else await context.services.library.find(ENCOUNTERS, context.user, found)


class UpdateEncounters(Operation):
    """Give the user's encounters the saved version of some foes."""

    kind = "riftwalker.UpdateEncounters"

    foes: tuple[str, ...]

    async def perform(self, context: Context) -> Card:
        known = await known_foes(context)
        foes = [foe for foe in known if foe.name in self.foes]
        updated = [with_new_blocks(each, foes, known) for each in await _outdated(context, foes)]
        if not updated:
            return Card([Result(Text("Your encounters are up to date."))])
        _, buttons = await RestoreEncounter.save(context, list(map(stored_item, updated)))
        done = Text("The new version is now in {encounters}.", encounters=names(each.name for each in updated))
        return Card([Result(done)], buttons=buttons)


async def ways_to_update_encounters(context: Context, foes: Sequence[FoeType]) -> list[Choice]:
    """Return a button, if any of the user's encounters holds another version of these foes."""
    if not foes or not (count := len(await _outdated(context, foes))):
        return []
    label = Text.plural("Update {count} saved encounter too", "Update {count} saved encounters too", count=count)
    return [Choice(label, UpdateEncounters(foes=tuple(foe.name for foe in foes)))]


async def _outdated(context: Context, foes: Sequence[FoeType]) -> list[Encounter]:
    newest = {fold(foe.name): foe for foe in foes}
    with contextlib.suppress(DamagedSavedItem):
        encounters = await context.services.library.all(ENCOUNTERS, context.user)
        return [each for each in encounters if any(newest.get(fold(old.name), old) != old for old in each.types)]
    return []
