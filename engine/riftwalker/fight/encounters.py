"""Saving a fight's foes and clocks as an encounter, and setting one up."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from engine.base.errors import RuleError, require
from engine.base.model import Actor
from engine.base.names import exactly, numbered, valid_name
from engine.base.wording import Text
from engine.core.grid import point_of
from engine.core.play import Play
from engine.core.table import NOBODY, AnyTable
from engine.dice.expression import Expression
from engine.dice.rolling import Dice
from engine.riftwalker.actions import LoadEncounter
from engine.riftwalker.fight.chair import require_unsealed, take_the_chair
from engine.riftwalker.fight.clocks import start_clock
from engine.riftwalker.fight.endings import renew_if_over
from engine.riftwalker.fight.entering import arrival, enter, learn
from engine.riftwalker.fight.limits import require_few_dice
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import (
    Amount,
    Countdown,
    Deadline,
    Encounter,
    FoeType,
    GivenStats,
    Trappings,
    Troop,
    summoned,
)
from engine.riftwalker.state import MOST_BREEDS, Clock, Foe, RiftPlay, RiftSettings, RiftTable
from engine.shared.mapping import lay_out
from engine.shared.squares import place_everyone


def load_encounter(play: RiftPlay, action: LoadEncounter) -> None:
    encounter = action.encounter or library.RITUAL
    take_the_chair(play)
    follows_a_map = bool(play.table.result and play.table.map)
    renew_if_over(play)
    if follows_a_map and encounter.grid:
        play.change(map=None)
        play.remark(Text("The encounter's own map takes the place of the last fight's."))
    elif follows_a_map:
        play.remark(Text("The encounter has no map, so it stands on the last fight's. /map clear puts that away."))
    is_the_sample = encounter.types == library.SAMPLES
    learn(play, [library._shipped_in(play.language)[each.name] if is_the_sample else each for each in encounter.types])
    sizes = Counter(troop.name for troop in encounter.troops for _ in range(troop.count))
    troops = [troop.but(kept=()) if action.reroll else troop for troop in encounter.troops]
    opening = len(play.events)
    foes = [foe for troop in troops for foe in _enter_with_trappings(play, troop, lone=sizes[troop.name] == 1)]
    play.events.insert(opening, arrival(play.table, foes, encounter.name))
    if encounter.grid and play.table.map:
        play.remark(Text("This fight has a map already, so the encounter's own is left out."))
    elif encounter.grid:
        squares = (each for troop in troops for each in troop.squares)
        lay_out(play, encounter.grid, zip((foe for foe in foes if not foe.scene), squares, strict=False))
    for countdown in encounter.clocks:
        start_clock(play, countdown)


def _enter_with_trappings(play: RiftPlay, troop: Troop, *, lone: bool) -> list[Foe]:
    foes = enter(play, troop, lone=lone)
    for foe, trappings in zip(foes, troop.trappings, strict=False):
        actions = (trappings.actions or foe.actions) if foe.per_round else 0
        play.update(foe, **vars(trappings.but(actions=actions)))
    return foes


def with_new_blocks(encounter: Encounter, foes: Sequence[FoeType], known: Sequence[FoeType]) -> Encounter:
    """Return an encounter with new versions of some stat blocks. A foe whose stats have changed is rolled afresh."""
    types = [(exactly(old.name, foes) or old).but(name=old.name) for old in encounter.types]
    restated = {old.name for old, new in zip(encounter.types, types, strict=True) if _stats(old) != _stats(new)}
    troops = tuple(
        each.but(kept=(), given=GivenStats()) if each.name in restated else each for each in encounter.troops
    )
    return encounter.but(troops=troops, types=library.with_summons(types, known))


def _stats(block: FoeType) -> tuple[str, Deadline | None]:
    return block.stat_line, block.countdown


def left_out_of_an_encounter(table: RiftTable) -> list[str]:
    """Name what a fight has that saving it as an encounter does not keep."""
    living = table.living
    losses = {
        Text("the foes' wounds"): any(foe.left(track) < foe.most(track) for foe in living for track in foe.tracks),
        Text("what play has done to their Threat"): any(foe.full_threat not in (None, foe.threat) for foe in living),
        Text("the actions that they have spent"): any(foe.actions < foe.per_round for foe in living),
        Text("what Powers are doing to them"): bool(table.lingering) or any(foe.terms for foe in living),
        Text("who is guarding"): any(foe.guarding for foe in living),
        Text("the fallen foes"): len(living) < len(table.foes),
        Text("the rounds that its clocks have run"): any(each.rounds < (each.full or 0) for each in table.clocks),
        Text("the numbers in the foes' names, which start afresh"): _are_renumbered(table),
        Text("the morale checks that foes have passed"): any(foe.steadied for foe in living),
        Text("the notes on the foes"): any(foe.notes for foe in living),
        Text("the players' counters"): any(player.counters for player in table.players),
        Text("where the Walkers stand"): bool(table.map and table.pieces),
    }
    return [words for words, is_lost in losses.items() if is_lost]


def _are_renumbered(table: RiftTable) -> bool:
    """Return whether any foe would come back under another name."""
    sizes = Counter(foe.type for foe in table.living)
    made: Counter[str] = Counter()
    for foe in chain.from_iterable(_alike(table).values()):
        made[foe.type] += 1
        if foe.name != (foe.type if sizes[foe.type] == 1 else numbered(foe.type, made[foe.type])):
            return True
    return False


def _alike(table: RiftTable) -> dict[tuple[str, GivenStats], list[Foe]]:
    alike: dict[tuple[str, GivenStats], list[Foe]] = {}
    for foe in table.living:
        alike.setdefault((foe.type, foe.given), []).append(foe)
    return alike


def encounter_of(table: RiftTable, name: str) -> Encounter:
    """Return the standing foes, the clocks and the map, at full strength, with whatever the GM has changed."""
    if not table.living:
        raise RuleError(Text("No foe is standing, so there is nothing to save. Add some with /foe add."))
    troops = [
        Troop(
            name=sort,
            count=len(foes),
            given=given,
            kept=tuple(_at_full_strength(foe).but(countdown=_countdown_of(table, foe)) for foe in foes),
            squares=tuple(filter(None, map(table.square_of, foes))),
            trappings=tuple(map(_trappings, foes)),
        )
        for (sort, given), foes in _alike(table).items()
    ]
    clocks = [
        Countdown(name=each.name, rounds=rounds, then=each.then)
        for each in table.clocks
        if (rounds := each.full or each.rounds) and each.of is None
    ]
    timed: list[Foe | Clock] = [*table.living, *table.clocks]
    known = [breed.type for breed in table.breeds]
    needed = [*(troop.name for troop in troops), *(each.then.foe for each in timed if each.then and each.then.foe)]
    needed += [name for troop in troops for name in troop.given.brings]
    types = library.with_summons(dict.fromkeys(filter(None, (summoned(each, known) for each in needed))), known)
    return Encounter(
        name=name, troops=tuple(troops), types=types, clocks=tuple(clocks), grid=table.map.grid if table.map else None
    )


def encounter_to_save(table: AnyTable | None, actor: Actor, name: str) -> Encounter:
    """Return the fight as an encounter, for the GM alone, since it holds numbers that may be hidden."""
    if not isinstance(table, RiftTable):
        raise RuleError(Text("There is no Rift Walker fight in this channel. Start one with /foe add."))
    if not table.is_run_by(actor):
        raise RuleError(Text("Only the GM can save this fight's foes."))
    require_unsealed(table)
    return encounter_of(table, valid_name(name))


def require_playable(encounter: Encounter) -> None:
    """Raise ValueError or RuleError for an encounter from a file that could not have been saved from a fight."""
    require(encounter.troops and len(encounter.types) <= MOST_BREEDS, "an encounter has foes, of a few sorts")
    require(all(exactly(troop.name, encounter.types) for troop in encounter.troops), "a foe has no stat block")
    require(all(len(each.kept) in (0, each.count) for each in encounter.troops), "a foe has no stats")
    require(all(clock.rounds for clock in encounter.clocks), "a clock has no rounds")
    require_few_dice(encounter)
    action = LoadEncounter(encounter=encounter)
    dice = Dice(action, lambda _, sides: 0, real=False)
    play = Play(RiftTable(settings=RiftSettings()), Actor(user=NOBODY, name="?"), action, dice)
    load_encounter(play, action)
    play.table.but(map=None).validated(None)
    if battle := play.table.map:
        require(
            all(battle.grid.is_floor(point_of(each.square)) for each in battle.places),
            "a piece is in a wall or off the map",
        )
    place_everyone(play)
    play.table.validated(None)


def _countdown_of(table: RiftTable, foe: Foe) -> Deadline | None:
    if (clock := next((each for each in table.clocks if each.of == foe.id), None)) is None:
        return None
    return Deadline(rounds=Amount(dice=Expression(plus=clock.full or 1)), then=clock.then)


def _trappings(foe: Foe) -> Trappings:
    actions = foe.actions if foe.actions > foe.per_round else None
    return Trappings(
        barrier=foe.barrier, actions=actions, counters=foe.counters, conditions=foe.conditions, timers=foe.timers
    )


def _at_full_strength(foe: Foe) -> GivenStats:
    """Return a foe's unhurt stats. One whose full Threat was not stored has its block's again."""
    numbers = {track: foe.most(track) for track in foe.tracks} | {
        "threat": foe.full_threat,
        "actions": foe.per_round or None,
    }
    amounts = {stat: Amount(dice=Expression(plus=number)) for stat, number in numbers.items() if number is not None}
    return GivenStats.model_validate(amounts | {"morale": foe.morale})
