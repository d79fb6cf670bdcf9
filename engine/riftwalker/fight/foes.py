"""Foes entering a fight, taking hits and leaving it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from engine.base.errors import Lapsed, Option, Question, RuleError, ask_number
from engine.base.limits import STAT_MAX
from engine.base.model import Action, Actor, Ref
from engine.base.names import exactly, fold, numbered, valid_name
from engine.core.play import Play, capped
from engine.core.table import AnyTable
from engine.dice.rolling import Purpose
from engine.riftwalker.actions import AddFoes, DamageFoe, LoadEncounter, Negate, RemoveFoe
from engine.riftwalker.events import FightWon, FoeFell, FoeHit, FoeRemoved, FoesAdded, Negated
from engine.riftwalker.notation import library
from engine.riftwalker.notation.bestiary import (
    MOST_ACTIONS,
    MOST_FOES,
    MOST_THREAT,
    Encounter,
    FoeType,
    GivenStats,
    Troop,
)
from engine.riftwalker.notation.statblock import read_stats
from engine.riftwalker.state import MOST_BREEDS, MOST_FALLEN, Breed, Fate, Foe, RiftTable, Track

FOE_STAT = Purpose(key="{stat} of {foe}", words="{stat} of {foe}")

RiftPlay = Play[RiftTable]
_FATES: dict[Track, Fate] = {"endurance": "killed", "will": "broken", "hp": "destroyed"}


def living_foe(play: RiftPlay, ref: Ref | None, action: Action, prompt: str = "Which foe?") -> Foe:
    table = play.table
    if ref is None:
        if not table.living:
            raise RuleError("No foe is standing. The GM adds one with /foe add.")
        raise Question(prompt, [Option(foe.name, action.but(foe=foe.id)) for foe in table.living])
    foe = (play.match(ref, table.living, "foe") if isinstance(ref, str) else None) or play.find(ref, table.foes, "foe")
    if isinstance(ref, str) and (fallen := exactly(ref, table.foes)) and fallen.defeated:
        foe = fallen
    if foe.defeated:
        raise (Lapsed if isinstance(ref, int) else RuleError)(f"{foe.name} is out of the fight.")
    return foe


def add_foes(play: RiftPlay, action: AddFoes) -> None:
    known = library.with_samples(breed.type for breed in play.table.breeds)
    if action.name is None and not action.types:
        raise Question("Add which foe?", [Option(each.name, action.but(name=each.name)) for each in known])
    types = action.types or library.types_for(action.name or "", known)
    _learn(play, types)
    foes = _enter(play, types[0].name, action.count, GivenStats(**read_stats(action.stats or "")))
    play.emit(FoesAdded(names=tuple(foe.name for foe in foes), samples=types[0] in library.SAMPLES))


def load_encounter(play: RiftPlay, action: LoadEncounter) -> None:
    encounter = action.encounter or library.RITUAL
    _learn(play, encounter.types)
    foes = [foe for troop in encounter.troops for foe in _enter(play, troop.name, troop.count, troop.given)]
    samples = any(each in library.SAMPLES for each in encounter.types)
    play.emit(FoesAdded(names=tuple(foe.name for foe in foes), encounter=encounter.name, samples=samples))


def encounter_of(table: RiftTable, name: str) -> Encounter:
    """The standing foes, to be added afresh another day."""
    sorts = list(dict.fromkeys(foe.type for foe in table.living))
    if not sorts:
        raise RuleError("No foe is standing, so there is nothing to save. Add some with /foe add.")
    known = [breed.type for breed in table.breeds]
    types = library.with_summons((each for each in known if each.name in sorts), known)
    alike = Counter((foe.type, foe.given) for foe in table.living)
    troops = tuple(Troop(name=sort, count=count, given=given) for (sort, given), count in alike.items())
    return Encounter(name=name, troops=troops, types=types)


def encounter_to_save(table: AnyTable | None, actor: Actor, name: str) -> Encounter:
    """An encounter holds its foes' numbers, which may be hidden, so only the GM can keep one."""
    if not isinstance(table, RiftTable):
        raise RuleError("There is no Rift Walker fight in this channel. Start one with /foe add.")
    if not table.is_run_by(actor):
        raise RuleError("Only the GM can save this fight's foes.")
    return encounter_of(table, valid_name(name))


def spawn(play: RiftPlay, name: str, *, lone: bool, given: GivenStats | None = None) -> Foe:
    """Roll up one foe of a sort that the fight knows."""
    breed = next(breed for breed in play.table.breeds if fold(breed.name) == fold(name))
    given = given or GivenStats()
    block, dice, made = breed.type.but(**{stat: value for stat, value in given if value}), play.dice, breed.made + 1
    title = breed.name if lone and made == 1 else numbered(breed.name, made)
    while exactly(title, play.table.foes):
        title = numbered(breed.name, made := made + 1)
    fields: dict[str, Any] = {}
    for track in _FATES:
        if amount := getattr(block, track):
            fields[track] = fields[f"{track}_max"] = max(
                1, capped(amount.roll(dice, FOE_STAT.of(stat=track, foe=breed.name)))
            )
    threat, actions = 0, 1
    if block.threat:
        threat = capped(block.threat.roll(dice, FOE_STAT.of(stat="threat", foe=breed.name)), MOST_THREAT)
    if block.actions:
        actions = max(1, capped(block.actions.roll(dice, FOE_STAT.of(stat="actions", foe=breed.name)), MOST_ACTIONS))
    play.change(breeds=tuple(each.but(made=made) if each is breed else each for each in play.table.breeds))
    fields |= {"threat": threat, "per_round": actions, "actions": actions, "hazard": block.hazard}
    return play.place(Foe(id=play.new_id(), name=title, type=breed.name, given=given, **fields))


def damage_foe(play: RiftPlay, action: DamageFoe) -> None:
    foe = living_foe(play, action.foe, action)
    play.pin(foe=foe.id)
    if action.stat is None:
        names = {"endurance": "Endurance", "will": "Will"} if foe.hp is None else {"endurance": "HP"}
        options = [Option(label, action.but(stat=stat)) for stat, label in (names | {"threat": "Threat"}).items()]
        raise Question(f"What does {foe.name} lose?", options)
    if action.amount is None:
        raise ask_number(f"How much does {foe.name} lose?", action, "amount", range(1, 10))
    if not 1 <= action.amount <= STAT_MAX:
        raise RuleError(f"Damage runs from 1 to {STAT_MAX:,}. To give something back, use /adjust.")
    hit(play, foe, action.stat, action.amount)


def hit(play: RiftPlay, foe: Foe, stat: str, amount: int, *, entered: bool = False) -> None:
    """A hit goes to a guard first, then a barrier, then the stat. Neither stops hindering."""
    if stat == "threat":
        play.emit(
            FoeHit(foe=foe.name, stat=stat, amount=amount, left=play.add(foe, threat=-amount).threat, entered=entered)
        )
        return
    guard = next((each for each in play.table.living if each.guarding == foe.id), None)
    victim = play.update(guard, guarding=None) if guard else foe
    track: Track = "hp" if victim.hp is not None else "will" if stat == "will" else "endurance"
    absorbed = min(victim.barrier, amount)
    victim = play.add(victim, barrier=-absorbed, **{track: absorbed - amount})
    play.change(score=play.table.score.but(dealt=play.table.score.dealt + amount))
    guarded = foe.name if guard else None
    play.emit(
        FoeHit(
            foe=victim.name,
            stat=track,
            amount=amount,
            guarded=guarded,
            absorbed=absorbed,
            left=victim.left(track),
            entered=entered,
        )
    )
    if not victim.left(track):
        fall(play, victim, _FATES[track])


def fall(play: RiftPlay, foe: Foe, fate: Fate) -> None:
    play.update(foe, defeated=True, fate=fate, actions=0, barrier=0, guarding=None, negatable=())
    play.emit(FoeFell(foe=foe.name, fate=fate))
    _after_departure(play, foe)


def remove_foe(play: RiftPlay, action: RemoveFoe) -> None:
    if action.flees:
        fall(play, living_foe(play, action.foe, action, "Who flees?"), "fled")
        return
    foe = living_foe(play, None, action) if action.foe is None else play.find(action.foe, play.table.foes, "foe")
    play.discard(foe)
    play.emit(FoeRemoved(foe=foe.name))
    if not foe.defeated:
        _after_departure(play, foe)


def negate(play: RiftPlay, action: Negate) -> None:
    foe = living_foe(play, action.foe, action)
    if action.condition is not None and (action.condition not in foe.negatable or not foe.can_negate):
        raise Lapsed(f"It is too late for {foe.name} to negate that.")
    if foe.per_round == 1:
        raise RuleError(f"Only a foe with several actions a round can negate, and {foe.name} has one.")
    if not foe.actions:
        raise RuleError(f"{foe.name} has no action left to negate with, until /round.")
    name = action.condition or next(reversed(foe.negatable), None)
    conditions, negatable = (tuple(each for each in names if each != name) for names in (foe.conditions, foe.negatable))
    play.update(foe, actions=foe.actions - 1, conditions=conditions, negatable=negatable)
    play.emit(Negated(foe=foe.name, condition=name))


def reconcile(play: RiftPlay, foe: Foe, stat: str) -> None:
    """Keep a corrected foe's tracks and defeat in step."""
    empty = next((track for track in foe.tracks if not foe.left(track)), None)
    if (stat == "defeated" and foe.defeated and not foe.fate) or (empty and not foe.defeated and stat != "defeated"):
        fall(play, foe, _FATES[empty or foe.tracks[0]])
    elif stat == "defeated" and not foe.defeated:
        play.update(foe, fate=None, **{track: foe.left(track) or 1 for track in foe.tracks})
    elif stat in foe.tracks and not empty and foe.fate == _FATES[stat]:
        play.update(foe, defeated=False, fate=None)
    if len(play.table.living) > MOST_FOES:
        raise _fight_is_full()


def _fight_is_full() -> RuleError:
    return RuleError(f"A fight holds {MOST_FOES} living foes. Make room with /foe remove.")


def _after_departure(play: RiftPlay, gone: Foe) -> None:
    foes = [foe.but(guarding=None) if foe.guarding == gone.id else foe for foe in play.table.foes]
    forgotten = [foe.id for foe in foes if foe.defeated and foe.id != gone.id][:-MOST_FALLEN]
    play.change(foes=tuple(foe for foe in foes if foe.id not in forgotten))
    if play.table.is_won:
        play.emit(FightWon())


def _learn(play: RiftPlay, types: Sequence[FoeType]) -> None:
    """A fight keeps its own copy of each stat block, so later edits do not reach foes that are in it."""
    for block in types:
        table = play.table
        breed = exactly(block.name, table.breeds)
        if breed is None:
            play.change(breeds=(*table.breeds, Breed(name=block.name, type=block)))
        elif breed.type != block and table.living:
            play.remark(f"{breed.name} keeps the stat block that it entered this fight with.")
        else:
            renewed = breed.but(type=block.but(name=breed.name))
            play.change(breeds=tuple(renewed if each is breed else each for each in table.breeds))
    if len(play.table.breeds) > MOST_BREEDS:
        raise RuleError(f"A fight holds {MOST_BREEDS} sorts of foe. Start a new one with /foe clear.")


def _enter(play: RiftPlay, name: str, count: int, given: GivenStats) -> list[Foe]:
    if count < 1 or len(play.table.living) + count > MOST_FOES:
        raise _fight_is_full()
    block = next(breed.type for breed in play.table.breeds if fold(breed.name) == fold(name))
    if strange := next((track for track in _FATES if getattr(given, track) and not getattr(block, track)), None):
        raise RuleError(f"{block.name} has no {strange}. Give stats like “{'HP 4' if block.hp else 'E 4 W 2'}”.")
    return [spawn(play, name, lone=count == 1, given=given) for _ in range(count)]
