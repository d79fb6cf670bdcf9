"""Heroes and enemies for a first skirmish. The source prints none, so these are ours."""

import functools

from engine.base._languages import own_words
from engine.base._own_names import spellings
from engine.base.errors import RuleError
from engine.base.names import fold
from engine.base.wording import Language, Text
from engine.core.events import PiecesAdded
from engine.riven.actions import TakeReadyMade
from engine.riven.activation import RivenPlay
from engine.riven.state import ATTRIBUTES, Model, RivenTable

# Mettle, then Might, Agility, Wit and Power.
HEROES = {"Vanguard": (3, 4, 2, 2, 1), "Pathfinder": (3, 2, 4, 2, 1), "Adept": (3, 1, 2, 2, 4)}  # not a message
ENEMIES = {  # not a message
    "Warlord": (3, 3, 2, 2, 1),
    "Reaver 1": (4, 2, 1, 1, 1),
    "Reaver 2": (4, 2, 1, 1, 1),
    "Slinger": (4, 1, 2, 1, 1),
}


def ready_made(table: RivenTable) -> list[TakeReadyMade]:
    """List the ready-made bands that are not at the table, both together first."""
    here = {fold(each.name) for each in table.pieces}
    bands = []
    if here.isdisjoint(_in_any_language(*HEROES)):
        bands.append(TakeReadyMade(heroes=True))
    if here.isdisjoint(_in_any_language(*ENEMIES)):
        bands.append(TakeReadyMade(enemies=True))
    return [TakeReadyMade(heroes=True, enemies=True), *bands] if len(bands) == 2 else bands


@functools.cache
def _in_any_language(*names: str) -> set[str]:
    parts = (name.partition(" ") for name in names)
    return {fold(each + space + number) for word, space, number in parts for each in spellings(word)}


def _named(english: str, language: Language) -> str:
    word, space, number = english.partition(" ")
    return own_words(word, language) + space + number


def take_ready_made(play: RivenPlay, action: TakeReadyMade) -> None:
    if action not in ready_made(play.table):
        raise RuleError(Text("Those ready-made models are at the table already. /roster add brings more."))
    player = play.acting_player(play.table.players, None)
    profiles = (HEROES if action.heroes else {}) | (ENEMIES if action.enemies else {})
    names = tuple(_named(each, play.language) for each in profiles)
    for name, (english, (mettle, *values)) in zip(names, profiles.items(), strict=True):
        attributes = dict(zip(ATTRIBUTES, values, strict=True))
        play.recruit(Model, player, name, numbered=False, mettle=mettle, enemy=english in ENEMIES, **attributes)
    play.emit(PiecesAdded(player=player.name, names=names))
    play.remark(Text("These models are Shardkeeper's own, not the author's. /adjust changes them."))
