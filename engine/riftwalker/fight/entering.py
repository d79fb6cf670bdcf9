"""Foes entering a fight."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from engine.base.errors import Option, Question, RuleError
from engine.base.limits import MOST_CLOCKS
from engine.base.names import _english_for, exactly, fold, numbered
from engine.base.wording import Text, term
from engine.core.play import capped
from engine.dice.rolling import Purpose
from engine.riftwalker.actions import AddFoes
from engine.riftwalker.events import ClockSet, FoesAdded
from engine.riftwalker.fight.chair import take_the_chair
from engine.riftwalker.fight.endings import renew_if_over
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import (
    MOST_ACTIONS,
    MOST_FOES,
    MOST_THREAT,
    Deadline,
    FoeType,
    GivenStats,
    Troop,
    summoned,
)
from engine.riftwalker.notation.statblock import read_stats
from engine.riftwalker.state import MOST_BREEDS, Breed, Clock, Foe, RiftPlay, RiftTable, Track

FOE_STAT = Purpose(key="{stat} of {foe}", words="{stat} of {foe}")
_TRACKS: tuple[Track, ...] = get_args(Track)
_TYPED_STATS = (*_TRACKS, "threat", "actions", "morale", "objective", "scene")
_WORDS = re.compile(r"[^\W\d]{2,}(?:[ -][^\W\d]{2,})*")


def add_foes(play: RiftPlay, action: AddFoes) -> None:
    known = library.with_samples((breed.type for breed in play.table.breeds), play.language)
    if action.name is None and not action.types:
        raise Question(Text("Add which foe?"), [Option(each.name, action.but(name=each.name)) for each in known])
    types = action.types or library.types_for(action.name or "", known)
    if types[0] in (*library.SAMPLES, *library.SCENES):
        # One that starts a game was looked up before the table had its language.
        types = (library._shipped_in(play.language)[types[0].name], *types[1:])
    given = GivenStats(**_read_given(action.stats or ""))
    if not 1 <= action.count <= MOST_FOES:
        raise fight_is_full()
    take_the_chair(play)
    renew_if_over(play)
    learn(play, types)
    for name in given.brings:
        if not summoned(name, play.table.breeds):
            scene = None if exactly(name, known) else library._scene_called(name)
            learn(play, [scene] if scene else library.types_for(name, known))
    opening = len(play.events)
    foes = enter(play, Troop(name=types[0].name, count=action.count, given=given), lone=action.count == 1)
    play.events.insert(opening, arrival(play.table, foes))


def arrival(table: RiftTable, foes: Sequence[Foe], encounter: str | None = None) -> FoesAdded:
    blocks = list(map(table.type_of, foes))
    shipped = list(filter(library._is_shipped, blocks))
    return FoesAdded(
        names=tuple(foe.name for foe in foes),
        encounter=encounter,
        samples=any(not each.scene for each in shipped),
        scene=all(foe.scene for foe in foes),
        ours=any(each.scene for each in shipped),
        about=blocks[0].about,
    )


def _read_given(text: str) -> dict[str, Any]:
    def in_english(words: re.Match[str]) -> str:
        return _english_for(words[0], _TYPED_STATS) or " ".join(
            _english_for(word, _TYPED_STATS) or word for word in words[0].split()
        )

    try:
        return read_stats(text)
    except RuleError:
        return read_stats(_WORDS.sub(in_english, text))


def learn(play: RiftPlay, types: Sequence[FoeType]) -> None:
    """Copy stat blocks into the fight, so that later edits do not reach foes that are in it."""
    for block in types:
        table = play.table
        breed = exactly(block.name, table.breeds)
        if breed is None:
            play.change(breeds=(*table.breeds, Breed(name=block.name, type=block)))
        elif breed.type != block and table.living:
            play.remark(Text("{foe} keeps the stat block that it entered this fight with.", foe=breed.name))
        else:
            renewed = breed.but(type=block.but(name=breed.name))
            play.change(breeds=tuple(renewed if each is breed else each for each in table.breeds))
    if len(play.table.breeds) > MOST_BREEDS:
        raise RuleError(Text("A fight holds {most} sorts of foe. Start a new one with /foe clear.", most=MOST_BREEDS))


def enter(play: RiftPlay, troop: Troop, *, lone: bool) -> list[Foe]:
    if len(play.table.living) + troop.count > MOST_FOES:
        raise fight_is_full()
    block = next(breed.type for breed in play.table.breeds if fold(breed.name) == fold(troop.name))
    given = troop.given
    if strange := next((track for track in _TRACKS if getattr(given, track) and not getattr(block, track)), None):
        example = "HP 4" if block.hp else "E 4 W 2"
        raise RuleError(
            Text(
                "{foe} has no {track}. Give stats like “{example}”.",
                foe=block.name,
                track=term(strange),
                example=example,
            )
        )
    if given.scene and not block.hp:
        raise RuleError(Text("{foe} has two tracks, and a scene has one.", foe=block.name))
    if given.then and not (given.objective or block.objective or given.scene or block.scene):
        raise RuleError(Text("Only an objective has then. Give stats like “objective HP 3 then win”."))
    kept = troop.kept or [None] * troop.count
    return [spawn(play, troop.name, lone=lone, given=given, kept=each) for each in kept]


def spawn(
    play: RiftPlay, name: str, *, lone: bool, given: GivenStats | None = None, kept: GivenStats | None = None
) -> Foe:
    """Roll up one foe of a sort that the fight knows."""
    breed = next(breed for breed in play.table.breeds if fold(breed.name) == fold(name))
    block = breed.type
    dice = play.dice
    made = breed.made + 1
    for stats in filter(None, (given, kept)):
        # The fight's own block decides which tracks there are.
        changes = {stat: value for stat, value in stats if value and (stat not in _TRACKS or getattr(block, stat))}
        block = block.but(**changes)
    title = breed.name if lone and made == 1 else numbered(breed.name, made)
    while exactly(title, play.table.foes):
        made += 1
        title = numbered(breed.name, made)
    fields: dict[str, Any] = {}
    for track in _TRACKS:
        if amount := getattr(block, track):
            rolled = amount.roll(dice, FOE_STAT.of(stat=term(track), foe=breed.name))
            fields[track] = fields[f"{track}_max"] = max(1, capped(rolled))
    threat = 0
    actions = 1 if block.moves else 0
    if block.threat:
        threat = capped(block.threat.roll(dice, FOE_STAT.of(stat=Text("threat"), foe=breed.name)), MOST_THREAT)
    if block.actions and block.moves:
        actions = max(
            1, capped(block.actions.roll(dice, FOE_STAT.of(stat=Text("actions"), foe=breed.name)), MOST_ACTIONS)
        )
    play.change(breeds=tuple(each.but(made=made) if each is breed else each for each in play.table.breeds))
    fields |= {"threat": threat, "full_threat": threat, "per_round": actions, "actions": actions}
    fields |= {"hazard": block.hazard, "morale": block.morale, "objective": bool(block.objective), "then": block.then}
    foe = Foe(id=play.new_id(), name=title, type=breed.name, given=given or GivenStats(), scene=block.scene, **fields)
    play.place(foe)
    if block.countdown:
        _start_its_countdown(play, foe, block.countdown)
    return foe


def _start_its_countdown(play: RiftPlay, foe: Foe, countdown: Deadline) -> None:
    rounds = max(1, capped(countdown.rounds.roll(play.dice, FOE_STAT.of(stat=Text("countdown"), foe=foe.type))))
    others = [each for each in play.table.clocks if fold(each.name) != fold(foe.name)]
    if len(others) == MOST_CLOCKS:
        others = list(filter(play.table.is_running, others))
    if len(others) == MOST_CLOCKS:
        play.remark(Text("A fight holds {most} clocks, so {foe} has no countdown.", most=MOST_CLOCKS, foe=foe.name))
        return
    clock = Clock(id=play.new_id(), name=foe.name, rounds=rounds, full=rounds, then=countdown.then, of=foe.id)
    play.change(clocks=(*others, clock))
    play.emit(ClockSet(name=foe.name, rounds=rounds, then=countdown.then))


def fight_is_full() -> RuleError:
    return RuleError(Text("A fight holds {most} living foes. Make room with /foe remove.", most=MOST_FOES))
