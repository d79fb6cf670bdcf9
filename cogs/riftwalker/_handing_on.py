"""A foe or an encounter as a file, for another GM."""

import re

from cogs.kit.present.blocks import Aside, Block, Caution, Result
from cogs.kit.present.cards import Card, File
from cogs.kit.present.choices import Choice
from cogs.kit.present.controls import spread
from cogs.kit.present.markdown import Markdown, names
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Query
from cogs.riftwalker.bringing import BringEncounter
from cogs.riftwalker.saved import ENCOUNTERS, FOES, RestoreEncounter, known_foes
from cogs.riftwalker.words import COLOUR
from data.files.saves import read_keepsake, write_keepsake
from data.keeping.library import stored_item
from engine.base.text import listed
from engine.base.wording import Text
from engine.riftwalker.fight.encounters import require_playable
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import Encounter, FoeType, summoned


class HandOn(Query):
    """One of the user's foes or encounters as a file. With neither, it asks which."""

    kind = "riftwalker.HandOn"
    foe: str | None = None
    encounter: str | None = None

    async def draw(self, context: Context) -> Card:
        saved = context.services.library
        context.keeps_tapped_card = True
        if self.encounter:
            encounter = await saved.find(ENCOUNTERS, context.user, self.encounter)
            return _file_card(
                encounter.name, "json", write_keepsake(ENCOUNTERS.kind, encounter), contents_of(encounter)
            )
        if self.foe:
            foes = _with_those_it_names(await saved.find(FOES, context.user, self.foe), await known_foes(context))
            text = "\n\n".join(map(str, foes))
            return _file_card(foes[0].name, "txt", text.encode(), names(each.name for each in foes))
        choices = [
            *(
                Choice(Text("{name} (encounter)", name=str(each)), HandOn(encounter=each))
                for each in await saved.names(ENCOUNTERS, context.user)
            ),
            *(Choice(str(each), HandOn(foe=each)) for each in await saved.names(FOES, context.user)),
        ]
        card = Card([Result(Text("Which one goes in the file?"))], COLOUR)
        spread(card, choices, self.page, Choice("", self))
        return card


def _with_those_it_names(foe: FoeType, known: list[FoeType]) -> list[FoeType]:
    """Return a foe and the user's others that it summons or serves, without which the file would be refused."""
    needed = [foe]
    for each in needed:
        named = [*(tactic.foe for move in each.moves for tactic in move.tactics if tactic.foe), *each.brings]
        for other in filter(None, (summoned(name, known) for name in named)):
            if other not in needed and not library._is_shipped(other):
                needed.append(other)
    return needed


def _file_card(name: str, ending: str, content: bytes, contents: str) -> Card:
    lines: list[Block] = [
        Result(Markdown("This file has {contents}.", contents=contents)),
        Aside(Markdown("Send it to another GM, who gives it to `/foe define` as its file.")),
    ]
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or "foes"
    return Card(lines, COLOUR, file=File(f"{stem}.{ending}", content))


def contents_of(encounter: Encounter) -> Text:
    scene_names = {each.name for each in encounter.types if each.scene}
    scenes = sum(troop.count for troop in encounter.troops if troop.name in scene_names)
    foes = sum(troop.count for troop in encounter.troops) - scenes
    parts = [Text.plural("{count} foe", "{count} foes", count=foes)] if foes or not scenes else []
    if scenes:
        parts.append(Text.plural("{count} scene", "{count} scenes", count=scenes))
    if encounter.clocks:
        parts.append(Text.plural("{count} clock", "{count} clocks", count=len(encounter.clocks)))
    if encounter.grid:
        parts.append(Text("the map"))
    return listed(parts)


async def receive_encounter(context: Context, text: str) -> Card:
    """Save an encounter from another GM's file. It carries its own stat blocks, so the user's foes are untouched."""
    encounter = await context.offloader.read_input(
        len(text), read_keepsake, text, ENCOUNTERS.kind, Encounter, require_playable, is_slow=True
    )
    replaced, buttons = await RestoreEncounter.save(context, [stored_item(encounter)])
    saved = Markdown(
        "The encounter **{name}** is now yours too, with {contents}.",
        name=encounter.name,
        contents=contents_of(encounter),
    )
    lines: list[Block] = [Result(saved)]
    if replaced:
        lines.append(Caution(Text("This replaced your earlier {names}.", names=encounter.name)))
    # Adding takes this card away, and with it the only copy of what was replaced.
    adding = Choice(Text("Add to the fight"), BringEncounter(name=encounter.name), "main")
    return Card(lines, COLOUR, buttons=buttons or [adding])
