"""A Rift Walker table: the Walkers, the foes, and the defences that are still open."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from engine.base._own_names import is_called
from engine.base.errors import distinct, require
from engine.base.limits import DICE_PER_ROLL, MOST_CLOCKS, MOST_CONDITIONS
from engine.base.model import Actor, Count, Frozen, Id, Modifier, Name, Total
from engine.base.names import by_id, fold
from engine.core.grid import Square
from engine.core.play import Play
from engine.core.table import Bearer, Piece, Player, RoundClock, Rounds, Settings, Stat, Table, Thing, Timer, flag
from engine.dice.expression import Result
from engine.riftwalker.notation.bestiary import (
    _CONTROLLED,
    MOST_ACTIONS,
    MOST_FOES,
    MOST_MORALE,
    MOST_THREAT,
    POOLS,
    Condition,
    Consequence,
    FoeType,
    GivenStats,
    Move,
    Note,
    Pool,
    Pools,
    summoned,
)
from engine.riftwalker.notation.powers import MOST_POWERS, Power

SEATS = 12
STAND_IN_SUCCESS = 6
STAND_IN_OUT_AT = 4
STAND_IN_WOUNDS = 3
MOST_WOUNDS = 9
USUAL_MORALE = 8
MOST_BREEDS = 60
MOST_FALLEN = 75
MOST_OPEN_DEFENCES = 600
MOST_VOLLEYS = 30
MOST_LINGERING = 100
POWER_DICE = 3
PROFILE = (
    *(Stat(pool) for pool in POOLS),
    Stat("armour"),
    *(Stat(f"{pool}-damage", -99, 99) for pool in POOLS),
    Stat("power-dice"),
)

Track = Literal["endurance", "will", "hp"]
Fate = Literal["killed", "broken", "destroyed", "sacrificed", "fled", "overcome"]
FightResult = Literal["won", "lost", "retreated"]
Threat = Annotated[int, Field(ge=0, le=MOST_THREAT)]


class RiftSettings(Settings):
    seats: int = Field(default=SEATS, ge=SEATS, le=SEATS)
    success: Annotated[int, Field(ge=4, le=6)] | None = None
    foe_stats: Literal["open", "hidden"] = "open"
    out_at: Annotated[int, Field(ge=1, le=len(POOLS))] | None = None
    morale: Literal["off", "on"] = "off"
    wounds: Annotated[int, Field(ge=1, le=MOST_WOUNDS)] | Literal["off"] | None = None
    gm: Literal["player", "shared", "bot"] = "player"


class Affliction(Frozen):
    """A condition on a Walker, and the foe that put it there."""

    condition: Condition
    foe: Id | None = None
    # What it makes them do, as the move's note has it: “must attack the nearest ally”.
    order: Note | None = None
    # A Power's promise: their next check of this pool succeeds.
    passes: Pool | None = None

    @property
    def turns_on_allies(self) -> bool:
        words = fold(self.order or "").split()
        return is_called(self.condition.name, _CONTROLLED) or ("attack" in words and "ally" in words)


class Walker(Piece):
    noun = "walker"
    STATS = (
        *PROFILE,
        *(Stat(f"{pool}-max") for pool in POOLS),
        Stat("critical-wounds"),
        Stat("power-dice-max"),
        flag("away"),
    )

    might: Count
    speed: Count
    mind: Count
    social: Count
    armour: Count = 0
    might_damage: Modifier = 0
    speed_damage: Modifier = 0
    mind_damage: Modifier = 0
    social_damage: Modifier = 0
    # The pools when unhurt. Healing stops there.
    might_max: Count = 0
    speed_max: Count = 0
    mind_max: Count = 0
    social_max: Count = 0
    critical_wounds: Count = 0
    afflictions: tuple[Affliction, ...] = Field(default=(), max_length=MOST_CONDITIONS)
    acted: bool = False
    powers: tuple[Power, ...] = Field(default=(), max_length=MOST_POWERS)
    power_dice: Count = POWER_DICE
    power_dice_max: Count = POWER_DICE
    # Their player is not there tonight.
    away: bool = False
    # A Walker's conditions have rules, and are its `afflictions`.
    conditions: tuple[Name, ...] = Field(default=(), max_length=0, exclude=True)
    timers: tuple[Timer, ...] = Field(default=(), max_length=0, exclude=True)

    @field_validator("powers", mode="before")
    @classmethod
    def _from_a_roster(cls, powers: object) -> object:
        """A roster's line has only words and numbers, so it holds them as JSON."""
        return json.loads(powers) if isinstance(powers, str) else powers

    def sure_of(self, pool: Pool) -> Affliction | None:
        """Return what makes their next check of a pool succeed."""
        return next((each for each in self.afflictions if each.passes == pool), None)

    def condition_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.condition.name for each in self.afflictions))

    @property
    def is_turned(self) -> bool:
        """Whether a condition has them attack their allies."""
        return any(each.turns_on_allies for each in self.afflictions)

    def pool(self, pool: Pool) -> int:
        dice: int = getattr(self, pool)
        return dice

    @property
    def pools(self) -> tuple[int, int, int, int]:
        return self.might, self.speed, self.mind, self.social

    @property
    def hurt_pools(self) -> list[Pool]:
        return [pool for pool in POOLS if self.pool(pool) < self.most(pool)]

    def most(self, pool: Pool) -> int:
        most: int = max(getattr(self, f"{pool}_max"), getattr(self, pool))
        return most


class Blow(Frozen):
    """What a Power did to one foe, kept until the foes' next turn so that it can be negated."""

    power: Name
    stat: Track | Literal["threat"] | None = None
    lost: Count = 0
    absorbed: Count = 0
    condition: Name | None = None
    # Where it felled the foe: the actions that the foe had.
    actions: Annotated[int, Field(ge=1, le=MOST_ACTIONS)] | None = None


class Lingering(Frozen):
    """A Power's damage or healing, which comes again as each of so many more rounds begins."""

    power: Power
    target: Id
    amount: int = Field(ge=1, le=6)
    rounds: Rounds


class Foe(Bearer):
    """`veiled` is set on the copy that players see when stats are hidden: its numbers only grade how hurt it is."""

    noun = "foe"
    shelf = "foes"

    type: Name
    hazard: bool = False
    endurance: Count | None = None
    will: Count | None = None
    hp: Count | None = None
    endurance_max: Count = 0
    will_max: Count = 0
    hp_max: Count = 0
    threat: Threat = 0
    # Its Threat before any hindering or tactic, which a saved encounter keeps.
    full_threat: Threat | None = None
    # 0 for an objective with no moves.
    per_round: int = Field(default=1, ge=0, le=MOST_ACTIONS)
    actions: int = Field(default=1, ge=0, le=MOST_ACTIONS)
    barrier: Count = 0
    guarding: Id | None = None
    # The conditions put on since it last acted, which the card offers to negate.
    negatable: tuple[Name, ...] = Field(default=(), max_length=MOST_CONDITIONS)
    # The stats that it was given in place of its block's, which a saved encounter keeps.
    given: GivenStats = GivenStats()
    morale: Annotated[int, Field(ge=2, le=MOST_MORALE)] | None = None
    # How many of its reasons to check morale it has stood firm against.
    steadied: int = Field(default=0, ge=0, le=2)
    objective: bool = False
    then: Consequence | None = None
    defeated: bool = False
    fate: Fate | None = None
    # Set for a scene: the pools that can work on it.
    scene: Pools | None = None
    # The terms of the conditions that Powers have put on it. One whose condition has gone means nothing.
    terms: Annotated[tuple[Condition, ...], Field(max_length=MOST_CONDITIONS)] | None = None
    struck: Annotated[tuple[Blow, ...], Field(max_length=MOST_POWERS)] | None = None
    veiled: bool = Field(default=False, exclude=True)

    @property
    def tracks(self) -> tuple[Track, ...]:
        return ("endurance", "will") if self.hp is None else ("hp",)

    def left(self, track: Track) -> int:
        return int(getattr(self, track))

    def most(self, track: Track) -> int:
        return max(int(getattr(self, f"{track}_max")), self.left(track))

    @property
    def toughness(self) -> int:
        return (self.endurance or 0) + (self.will or 0) + (self.hp or 0)

    @property
    def can_negate(self) -> bool:
        return self.per_round > 1 and self.actions > 0 and not self.defeated

    def opening(self, pool: Pool) -> int:
        """Return the dice that its conditions add to a Walker's check against it."""
        if not self.terms:
            return 0
        return -sum(each.modifier for each in self.terms if each.name in self.conditions and each.pool in (None, pool))

    def stats(self) -> tuple[Stat, ...]:
        if self.veiled:
            return (flag("defeated"),)
        numbers = (Stat("threat", 0, MOST_THREAT), Stat("actions", 0, MOST_ACTIONS), Stat("barrier"))
        return (
            *(Stat(track) for track in self.tracks),
            *numbers,
            flag("defeated"),
            *(Stat(f"{t}-max", 1) for t in self.tracks),
            *(() if self.hazard or self.objective else (Stat("morale", 2, MOST_MORALE),)),
        )

    @model_validator(mode="after")
    def _keeps_the_rules(self) -> Self:
        require((self.endurance is None) == (self.will is None) != (self.hp is None), "a foe has two tracks or HP")
        require(all(self.most(track) for track in self.tracks), "a foe has no maximum")
        require(self.defeated or all(self.left(track) for track in self.tracks), "a foe stands with an empty track")
        require(self.hp is not None or not self.scene, "a scene has one track")
        blows = self.struck or ()
        require(all(each.stat in (None, "threat", *self.tracks) for each in blows), "a Power hit no track of its foe")
        require(not self.veiled, "a veiled foe is only for showing")
        return self


class Clock(RoundClock):
    then: Consequence | None = None
    # The scene or foe that it is the countdown of. It stops when that is overcome.
    of: Id | None = None


class Breed(Frozen):
    """A sort of foe as this fight knows it. `made` counts its copies, so that no name is used twice."""

    name: Name
    type: FoeType
    made: Total = 0


class Effect(Frozen):
    """What a move did among the foes. `amount` is None where it is hidden or has no size."""

    verb: Literal["guard", "barrier", "sacrifice", "summon", "heal", "threat", "hurt", "condition"]
    foe: Name
    amount: int | None = None
    surplus: int | None = None
    # On a map: where a summoned foe appeared, or a guard ran to.
    square: Square | None = None
    condition: Condition | None = None
    scene: Literal[True] | None = None


class Deed(Frozen):
    """One foe's move. With no `move`, it had none that it could make."""

    foe: Id
    name: Name
    move: Move | None = None
    faces: tuple[int, ...] = ()
    pool: Pool | None = None
    damage: Result | None = None
    effects: tuple[Effect, ...] = ()
    threat: Threat = 0
    # Set where the move offers several pools and the GM has picked none.
    any_pool: Literal[True] | None = None
    scene: Literal[True] | None = None

    @property
    def modifier(self) -> int:
        """The dice that its move adds to each defence."""
        return (self.move and self.move.modifier) or 0

    def pool_of(self, walker: Walker) -> Pool:
        """Return the pool that a target checks: of those on offer, the first that is not empty."""
        assert self.move is not None and self.pool is not None
        return next(filter(walker.pool, self.move.pools), self.pool) if self.any_pool else self.pool


class CheckRoll(Frozen):
    """`faces` is empty when a result was declared, the pool was empty, or the dice are hidden."""

    pool: Pool
    faces: tuple[Annotated[int, Field(ge=1, le=6)], ...] = Field(default=(), max_length=DICE_PER_ROLL)
    successes: Count
    entered: bool = False
    # The Power that made it succeed.
    power: Name | None = None
    # Set on a copy for players in which `successes` is only 0 or 1.
    veiled: bool = Field(default=False, exclude=True)


class Outcome(Frozen):
    roll: CheckRoll
    taken: Count = 0
    # What the pool really lost, which stops at 0.
    lost: Count | None = None
    absorbed: Count = 0
    pool_left: Count
    critical: bool = False
    # The pool that was hurt, if not the one that was checked.
    hurt: Pool | None = None
    second_condition: Name | None = None
    # After a critical wound, where the table counts them: how many more would put the Walker out.
    wounds_to_go: Count | None = None
    condition: Name | None = None
    # On a map: how far a push took them, and where they then stood.
    pushed: Count | None = None
    square: Square | None = None


class Defence(Frozen):
    id: Id
    deed: Total
    walker: Id
    outcome: Outcome | None = None


class Volley(Frozen):
    """One foe turn, and the defences that it asked for. It is one card."""

    id: Id
    deeds: tuple[Deed, ...] = Field(min_length=1, max_length=MOST_FOES)
    defences: tuple[Defence, ...] = ()
    # Those that were open when the fight ended, in case it goes on.
    set_aside: tuple[Defence, ...] | None = None

    @property
    def open(self) -> list[Defence]:
        return [defence for defence in self.defences if defence.outcome is None]


class FightScore(Frozen):
    passed: Total = 0
    failed: Total = 0
    dealt: Total = 0
    suffered: Total = 0


class Ending(Frozen):
    """A fight's result, and the clock or objective that brought it. With no foe standing, a win needs none of these."""

    result: FightResult
    cause: Name | None = None


class RiftTable(Table[Player, Walker, RiftSettings]):
    game: Literal["riftwalker"] = "riftwalker"
    # While stats are hidden, this goes on naming a GM who has left, so that nobody inherits their secrets.
    gm: Id | None = None
    # Until then, whoever first adds a foe takes the chair.
    gm_is_settled: bool = False
    breeds: tuple[Breed, ...] = ()
    foes: tuple[Foe, ...] = ()
    clocks: tuple[Clock, ...] = Field(default=(), max_length=MOST_CLOCKS)
    volleys: tuple[Volley, ...] = ()
    up_next: Literal["walkers", "foes"] | None = None
    score: FightScore = FightScore()
    ending: Ending | None = None
    lingering: Annotated[tuple[Lingering, ...], Field(max_length=MOST_LINGERING)] | None = None

    def things(self) -> Iterator[Thing]:
        yield from self.players
        yield from self.pieces
        yield from self.foes
        yield from self.clocks

    def blocks(self) -> Iterator[Frozen]:
        yield from (breed.type for breed in self.breeds)
        yield from (deed.move for volley in self.volleys for deed in volley.deeds if deed.move)

    @property
    def living(self) -> list[Foe]:
        return [foe for foe in self.foes if not foe.defeated]

    @property
    def hides(self) -> bool:
        return self.settings.foe_stats == "hidden"

    @property
    def has_a_gm(self) -> bool:
        """Whether one player runs the game."""
        return self.settings.gm == "player"

    @property
    def is_blind(self) -> bool:
        """Whether the bot keeps new foes' numbers from everyone."""
        return self.hides and self.settings.gm == "bot"

    @property
    def is_sealed(self) -> bool:
        """Whether nobody at all may see the foes' numbers now."""
        return self.is_blind and bool(self.in_the_fight)

    @property
    def is_a_scene(self) -> bool:
        """Whether there is nothing to fight but scenes."""
        return bool(self.foes) and all(foe.scene for foe in self.foes)

    def is_gm(self, user: int) -> bool:
        gm = by_id(self.gm, self.players)
        return gm is not None and not gm.guest and gm.user == user and self.has_a_gm

    def is_presided_over_by(self, user: int) -> bool:
        return self.is_gm(user) if self.has_a_gm else self.seat_of(user) is not None

    def is_run_by(self, actor: Actor) -> bool:
        """Return whether someone may do what the GM does."""
        return actor.manager or self.is_presided_over_by(actor.user)

    @property
    def is_won(self) -> bool:
        return self.result == "won"

    @property
    def result(self) -> FightResult | None:
        """Return how the fight ended. An objective keeps it going only if objectives are all that it ever had."""
        if self.ending:
            return self.ending.result
        for foe in self.foes:
            if not foe.defeated and not foe.objective:
                return None
        only_objectives_to_beat = self.living and all(foe.objective for foe in self.foes)
        return "won" if self.foes and not only_objectives_to_beat else None

    @property
    def in_the_fight(self) -> list[Foe]:
        """The foes that can still act and be attacked."""
        return [] if self.result else self.living

    @property
    def wound_limit(self) -> int | None:
        """How many critical wounds put a Walker out."""
        wounds = self.settings.wounds
        return None if wounds == "off" else wounds or STAND_IN_WOUNDS

    def is_out(self, walker: Walker) -> bool:
        if walker.critical_wounds and (limit := self.wound_limit) and walker.critical_wounds >= limit:
            return True
        return walker.pools.count(0) >= (self.settings.out_at or STAND_IN_OUT_AT)

    @property
    def standing(self) -> list[Walker]:
        """The Walkers who are neither out nor away."""
        return [walker for walker in self.pieces if not walker.away and not self.is_out(walker)]

    @property
    def present(self) -> list[Walker]:
        return [walker for walker in self.pieces if not walker.away]

    @property
    def are_all_out(self) -> bool:
        return not self.standing and bool(self.present)

    def is_running(self, clock: Clock) -> bool:
        return clock.rounds > 0 and (clock.of is None or by_id(clock.of, self.living) is not None)

    def label(self, thing: Thing) -> str:
        # Its countdown has its name, and is no reason to qualify it.
        has_a_countdown = isinstance(thing, Foe) and any(each.of == thing.id for each in self.clocks)
        return thing.name if has_a_countdown else super().label(thing)

    def readings(self, thing: Thing) -> dict[str, int | str]:
        readings: dict[str, int | str] = {"out": int(self.is_out(thing))} if isinstance(thing, Walker) else {}
        return readings | super().readings(thing)

    @property
    def on_the_map(self) -> list[Walker | Foe]:
        """Those that take up a square, which a scene does not."""
        return [*self.pieces, *(foe for foe in self.living if not foe.scene)]

    def square_of(self, thing: Thing) -> str | None:
        return self.map.square(thing.id) if self.map and not (isinstance(thing, Foe) and thing.defeated) else None

    def starts_near(self, piece: Bearer) -> bool:
        return isinstance(piece, Walker)

    def opponents_of(self, piece: Bearer) -> Sequence[Bearer]:
        return self.standing if isinstance(piece, Foe) else [foe for foe in self.living if not foe.scene]

    def may_add_foes(self, actor: Actor) -> bool:
        return self.is_run_by(actor) or not self.gm_is_settled or not self.has_a_gm

    def type_of(self, foe: Foe) -> FoeType:
        return next(breed.type for breed in self.breeds if breed.name == foe.type)

    def groups(self) -> dict[str, list[Foe]]:
        """Return the foes that have an action left, by type, in the order added."""
        groups: dict[str, list[Foe]] = {foe.type: [] for foe in self.foes}
        for foe in self.in_the_fight:
            if foe.actions:
                groups[foe.type].append(foe)
        return {name: foes for name, foes in groups.items() if foes}

    def open_defences(self) -> list[tuple[Volley, Defence]]:
        return [(volley, defence) for volley in self.volleys for defence in volley.open]

    @model_validator(mode="after")
    def _keeps_the_rules(self) -> Self:
        require(self.gm is None or self.hides or by_id(self.gm, self.players), "the GM has no seat")
        require(self.turn is None, "Rift Walker has no turn holder")
        require(len(self.living) <= MOST_FOES, f"a fight holds {MOST_FOES} living foes")
        require(distinct(fold(foe.name) for foe in self.foes), "two foes share a name")
        require({foe.type for foe in self.foes} <= {breed.name for breed in self.breeds}, "a foe has no stat block")
        blocks = [breed.type for breed in self.breeds]
        require(all(breed.name == breed.type.name for breed in self.breeds), "a stat block is under another name")
        is_known = (summoned(name, blocks) for block in blocks for name in block.summons)
        require(all(is_known), "a summoned foe has no stat block")
        timed: list[Foe | Clock] = [*self.foes, *self.clocks]
        brought = (each.then.foe for each in timed if each.then and each.then.foe)
        require(all(summoned(name, blocks) for name in brought), "a foe that is to be added has no stat block")
        walkers = {walker.id for walker in self.pieces}
        for volley in self.volleys:
            for defence in (*volley.defences, *(volley.set_aside or ())):
                deed = volley.deeds[defence.deed] if defence.deed < len(volley.deeds) else None
                require(deed and deed.move and deed.pool and defence.walker in walkers, "a defence answers nothing")
        return self


RiftPlay = Play[RiftTable]
