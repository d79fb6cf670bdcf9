"""What a sort of foe is: its stat block and moves. Each prints itself in the notation."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from engine.base._own_names import OwnName, spellings
from engine.base.errors import require
from engine.base.limits import MOST_CONDITIONS, MOST_COUNTERS
from engine.base.model import ONE_LINE, Count, Frozen, Modifier, Name
from engine.base.names import NamedT, exactly
from engine.base.wording import Text
from engine.core.grid import Grid, Square
from engine.core.table import Counter, Rounds, Timer
from engine.dice.expression import Expression
from engine.dice.rolling import Dice, Purpose

Pool = Literal["might", "speed", "mind", "social"]
POOLS: tuple[Pool, ...] = get_args(Pool)
MOST_THREAT = 6
MOST_ACTIONS = 6
MOST_FOES = 25
MOST_NOTES = 5
MOST_PUSH = 25
MOST_MORALE = 12
NOTE_LENGTH = 2_000
_CONTROLLED = "Controlled"  # not a message
_TURNED = "must attack an ally"  # not a message
Note = Annotated[str, Field(min_length=1, max_length=NOTE_LENGTH, pattern=ONE_LINE)]


Pools = Annotated[tuple[Pool, ...], Field(min_length=1, max_length=len(POOLS))]
# The pools that wear down each of a foe's two tracks.
WORN_BY: dict[str, tuple[Pool, ...]] = {"endurance": ("might", "speed"), "will": ("mind", "social")}
Whom = Literal["all", "self", "ally", "leader"]


class Amount(Frozen):
    """Dice or a number. `fixed` is used in place of a roll."""

    dice: Expression
    fixed: Count | None = None

    def __str__(self) -> str:
        return str(self.dice) if self.fixed is None else f"{self.dice} ({self.fixed})"

    def roll(self, dice: Dice, purpose: Purpose | str) -> int:
        return self.dice.roll(dice, purpose, secret=True).total if self.fixed is None else self.fixed


class Condition(Frozen):
    """`pool` is where the modifier applies: one pool, the one that was checked, or (None) all of them."""

    name: Name
    modifier: Modifier = 0
    pool: Pool | Literal["checked"] | None = None
    until: Pool | Literal["action", "round"] | None = None
    rounds: Rounds | None = None

    @property
    def ending(self) -> str:  # not a message
        """When it ends, in the notation."""
        if self.until is None:
            return ""
        return f"until {self.until} check" if self.until in POOLS else f"until next {self.until}"

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        length = f"for {self.rounds} round{'s' if self.rounds > 1 else ''}" if self.rounds else ""  # not a message
        return " ".join(filter(None, (self.name, modifier, self.pool, self.ending, length)))


class Tactic(Frozen):
    """What a move does among the foes. `foe` is who is served or summoned, and `amount` how much or how many.

    A barrier, healing or Threat with a `foe` is for that whole group. `track` limits healing to one.
    `hurt` and `condition` are for the foe itself. With `on`, it waits for the target's defence to have that outcome.
    """

    verb: Literal["guard", "barrier", "sacrifice", "summon", "heal", "threat", "hurt", "condition"]
    foe: Name | None = None
    amount: Expression | None = None
    whom: Whom | None = None
    track: Literal["endurance", "will"] | None = None
    condition: Condition | None = None
    on: Literal["failure", "pass"] | None = None

    def __str__(self) -> str:  # not a message
        amount = f"{self.amount.plus:+}" if self.amount and self.verb == "threat" else self.amount
        verb = {"hurt": "self damage", "condition": "self condition"}.get(self.verb, self.verb)
        parts = (self.on and f"on {self.on}", verb, amount, self.condition, self.track, self.whom, self.foe)
        return " ".join(str(part) for part in parts if part is not None)

    @model_validator(mode="after")
    def _has_its_arguments(self) -> Self:
        require(self.amount or self.verb not in ("barrier", "heal", "threat", "hurt"), f"{self.verb} needs an amount")
        require(self.foe or self.verb != "summon", "summon needs a foe")
        require((self.verb == "condition") == (self.condition is not None), "only self condition takes a condition")
        return self


class Move(Frozen):
    low: int = Field(ge=1, le=6)
    high: int = Field(ge=1, le=6)
    name: Name
    # The GM picks among several pools. All four with `random_pool` are rolled for instead.
    pools: tuple[Pool, ...] = Field(default=(), max_length=len(POOLS))
    random_pool: bool = False
    targets: Annotated[Count, Field(ge=1)] | Literal["all", "near", "picked"] = 1
    damage: Expression | None = None
    condition: Condition | None = None
    push: Annotated[int, Field(ge=1, le=MOST_PUSH)] | None = None
    tactics: tuple[Tactic, ...] = Field(default=(), max_length=8)
    notes: tuple[Note, ...] = Field(default=(), max_length=MOST_NOTES)
    # Dice on the check.
    modifier: Modifier | None = None
    # Where the damage goes, if not to the pool that was checked.
    damaged_pool: Pool | None = None
    ignores_armour: Literal[True] | None = None
    half_on_a_pass: Literal[True] | None = None
    second_condition: Condition | None = None
    # The parts of its text that were not understood, and have no effect.
    unread: Annotated[tuple[Note, ...], Field(max_length=MOST_NOTES)] | None = None

    @property
    def conditions(self) -> list[Condition]:
        return [each for each in (self.condition, self.second_condition) if each]

    @property
    def faces(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"

    @property
    def notes_in_words(self) -> tuple[str, ...]:
        """Its notes for a card. Those that we wrote are stored in English, and are texts here."""
        is_compelled = any(each.name in spellings(_CONTROLLED) for each in self.conditions)
        return tuple(_note_in_words(note, is_compelled) for note in self.notes)

    @property
    def order(self) -> str | None:
        """What its condition makes a Walker do, if a note says so."""
        return next((note for note in self.notes if note.startswith("must ")), None) if self.condition else None

    def clauses(self) -> Iterator[str]:  # not a message
        """Yield what it does, in the notation."""
        if self.pools:
            modifier = f" {self.modifier:+}" if self.modifier else ""
            yield f"check {'random' if self.random_pool else '/'.join(self.pools)}{modifier}"
        if self.targets != 1:
            yield f"targets {self.targets}"
        if self.damage:
            pool = f" to {self.damaged_pool}" if self.damaged_pool else ""
            yield f"damage {self.damage}{pool}{' past armour' if self.ignores_armour else ''}"
        if self.half_on_a_pass:
            yield "half on a pass"
        if self.push:
            yield f"push {self.push}"
        yield from (f"condition {each}" for each in self.conditions)
        yield from map(str, self.tactics)
        yield from (f"note {note}" for note in self.notes)
        yield from (f"unread {text}" for text in self.unread or ())

    def __str__(self) -> str:
        return f"{self.faces} {self.name}: {'; '.join(self.clauses())}".rstrip()


def _note_in_words(note: str, is_compelled: bool) -> str:
    if note == "loses the next action":
        return Text("loses the next action")
    if note == _TURNED:
        return OwnName(note)
    if is_compelled and note.startswith("must "):
        return Text("must {deed}", deed=_deed_in_words(note))
    return note


def _deed_in_words(order: str) -> str:
    deed = order.removeprefix("must ")
    return Text("attack the nearest ally") if deed == "attack the nearest ally" else deed


class Consequence(Frozen):
    """What follows when a clock runs out or an objective is worn down."""

    verb: Literal["win", "lose", "add"]
    foe: Name | None = None

    def __str__(self) -> str:
        return f"{self.verb} {self.foe}" if self.foe else self.verb

    @model_validator(mode="after")
    def _adds_a_foe(self) -> Self:
        require((self.verb == "add") == (self.foe is not None), "only add takes a foe, and it needs one")
        return self


class Deadline(Frozen):
    """A countdown that starts when its foe or scene enters."""

    rounds: Amount
    then: Consequence | None = None

    def __str__(self) -> str:  # not a message
        return f"Countdown: {self.rounds} rounds, then {self.then}" if self.then else f"Countdown: {self.rounds} rounds"


class GivenStats(Frozen):
    endurance: Amount | None = None
    will: Amount | None = None
    hp: Amount | None = None
    threat: Amount | None = None
    actions: Amount | None = None
    hazard: bool = False
    morale: Annotated[int, Field(ge=2, le=MOST_MORALE)] | None = None
    objective: Literal[True] | None = None
    then: Consequence | None = None
    # Set for a scene: the pools that can work on it.
    scene: Pools | None = None
    countdown: Deadline | None = None

    @property
    def brings(self) -> list[str]:
        """The foes that enter when it is worn down, or when its countdown runs out."""
        consequences = (self.then, self.countdown and self.countdown.then)
        return [each.foe for each in consequences if each and each.foe]


class FoeType(GivenStats):
    """A foe has Endurance and Will, or one `hp` track."""

    name: Name
    moves: tuple[Move, ...]
    about: Note | None = None

    def move(self, face: int) -> Move:
        return next(move for move in self.moves if move.low <= face <= move.high)

    @property
    def summons(self) -> list[str]:
        """The foes that it can bring into a fight."""
        names = [each.foe for move in self.moves for each in move.tactics if each.verb == "summon" and each.foe]
        return [*names, *self.brings]

    @property
    def stat_line(self) -> str:  # not a message
        stats = {"E": self.endurance, "W": self.will, "HP": self.hp, "T": self.threat, "A": self.actions}
        words = [word for word, is_so in (("objective", self.objective), ("scene", self.scene)) if is_so]
        words += [f"{letter} {amount}" for letter, amount in (stats | {"M": self.morale}).items() if amount]
        if self.scene and self.scene != POOLS:
            words.append(f"({' or '.join(self.scene)} only)")
        if self.hazard and not self.hp:
            words.append("hazard")
        return " ".join([*words, f"then {self.then}"] if self.then else words)

    def __str__(self) -> str:
        about = self.about and f"About: {self.about}"  # not a message
        return "\n".join(map(str, filter(None, [self.name, self.stat_line, self.countdown, about, *self.moves])))

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        require(bool(self.endurance) == bool(self.will) != bool(self.hp), "a foe has Endurance and Will, or HP")
        faces = sorted(face for move in self.moves for face in range(move.low, move.high + 1))
        is_covered = faces == [1, 2, 3, 4, 5, 6] and len(self.moves) <= 6
        require(is_covered or ((self.objective or self.scene) and not self.moves), "moves must cover faces 1 to 6 once")
        require(self.hp or not self.scene, "a scene has one track")
        return self


def summoned(name: str, known: Sequence[NamedT]) -> NamedT | None:
    return exactly(name, known) or exactly(name.removesuffix("s"), known)


class Trappings(Frozen):
    """What a saved foe has besides its stats."""

    barrier: Count = 0
    # Those that it had in hand, where they were more than it has each round.
    actions: Annotated[int, Field(ge=1, le=MOST_ACTIONS)] | None = None
    counters: tuple[Counter, ...] = Field(default=(), max_length=MOST_COUNTERS)
    conditions: tuple[Name, ...] = Field(default=(), max_length=MOST_CONDITIONS)
    timers: tuple[Timer, ...] = Field(default=(), max_length=MOST_CONDITIONS)


class Troop(Frozen):
    """`kept` has each foe's stats as they were saved, which take the place of rolls, and `squares` its place."""

    name: Name
    count: int = Field(ge=1, le=MOST_FOES)
    given: GivenStats = GivenStats()
    kept: tuple[GivenStats, ...] = Field(default=(), max_length=MOST_FOES)
    squares: tuple[Square, ...] = Field(default=(), max_length=MOST_FOES)
    trappings: tuple[Trappings, ...] = Field(default=(), max_length=MOST_FOES)


class Countdown(Frozen):
    name: Name
    rounds: Count
    then: Consequence | None = None


class Encounter(Frozen):
    """A set of foes to add together. It carries their stat blocks, so it outlives edits to them."""

    name: Name
    troops: tuple[Troop, ...]
    types: tuple[FoeType, ...]
    clocks: tuple[Countdown, ...] = ()
    grid: Grid | None = None
