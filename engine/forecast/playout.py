"""One fight, played an action at a time so that it can be stopped and carried on."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

from engine.base.errors import RuleError
from engine.base.model import Action, Actor
from engine.base.wording import Text
from engine.core.actions import NewTable, NextRound
from engine.core.table import AnyTable
from engine.dice.rolling import Chance
from engine.forecast.policy import harm_of, next_action
from engine.reducer import apply
from engine.riftwalker.actions import ClearFight, LoadEncounter, TakeWalker
from engine.riftwalker.events import Defended
from engine.riftwalker.fight.chair import require_unsealed
from engine.riftwalker.notation.bestiary import POOLS, Encounter
from engine.riftwalker.party import READY_MADE
from engine.riftwalker.state import FightResult, RiftTable

MOST_ROUNDS = 20
# Why a fight is still going: the foes make up their losses, or lose too little.
Stall = Literal["recovering", "tough"]


class Fight(NamedTuple):
    """`strength` is the sum of the party's pools at the start and after each round. `harm` is by move."""

    result: FightResult | None
    strength: tuple[int, ...]
    emptied: bool
    harm: Counter[str]
    stall: Stall | None = None

    @property
    def rounds(self) -> int:
        return len(self.strength) - 1

    @property
    def share_lost(self) -> float:
        """A party that heals in the fight can end it stronger than it began, and has then lost nothing."""
        return max(0, 1 - self.strength[-1] / self.strength[0])


@dataclass(frozen=True)
class Stage:
    """Where every fight of a forecast starts. An `encounter` is set up afresh for each, since it may roll stats."""

    table: RiftTable
    actor: Actor
    encounter: Encounter | None
    is_ready_made: bool
    # Fights are played without it.
    has_a_map: bool = False
    # Whether whoever asked will play against these foes, and is not to see their numbers.
    is_blind: bool = False

    @property
    def full_strength(self) -> int:
        return sum(walker.most(pool) for walker in self.table.pieces for pool in POOLS)


def stage_for(
    table: AnyTable | None, actor: Actor, encounter: Encounter | None = None, *, is_new: bool = False
) -> Stage:
    """Set up the channel's fight as it stands, or its party in a new one. With no Walkers, the ready-made stand in."""
    is_new = is_new or encounter is not None
    if not isinstance(table, RiftTable) or table.ended:
        table = _played(None, actor, NewTable(game="riftwalker"))
    if not (table.is_run_by(actor) or (table.may_add_foes(actor) and not table.foes)):
        raise RuleError(Text("Only the GM can do that, since it shows the foes' numbers."))
    if not is_new and not table.in_the_fight:
        raise RuleError(Text("No fight is on. Add foes with /foe add, or name an encounter, such as ritual."))
    if not is_new:
        require_unsealed(table)
    seat = table.seat_of(actor.user) or next((each for each in table.players if not each.guest), actor)
    actor = Actor(user=seat.user, name=seat.name, manager=True)
    has_a_map = bool(encounter.grid if encounter else table.map and not is_new)
    is_blind = table.is_blind
    settings = table.settings.but(dice="bot", foe_stats="open", gm="player")
    table = table.but(settings=settings, pieces=tuple(table.present), tallies=(), bench=(), map=None)
    is_ready_made = not table.pieces
    if is_ready_made:
        for name in READY_MADE:
            table = _played(table, actor, TakeWalker(name=name))
    if is_new:
        table = _played(table, actor, ClearFight())
    if not table.standing:
        raise RuleError(Text("Every Walker is out, so there is no fight to play. /rest brings them back."))
    return Stage(table, actor, encounter and encounter.but(grid=None), is_ready_made, has_a_map, is_blind)


def _played(table: RiftTable | None, actor: Actor, action: Action, chance: Chance = lambda _, sides: 0) -> RiftTable:
    after = apply(table, actor, action, chance).table
    assert isinstance(after, RiftTable)
    return after


@dataclass
class Playout:
    table: RiftTable
    actor: Actor
    harms: dict[str, float]
    strength: list[int]
    empty_pools: int
    harm: Counter[str] = field(default_factory=Counter)
    # `_toughness` at the start.
    toughness: int = 0

    @staticmethod
    def of(stage: Stage, chance: Chance) -> "Playout":
        table = stage.table
        if stage.encounter:
            table = _played(table, stage.actor, LoadEncounter(encounter=stage.encounter), chance)
        harms = {breed.name: harm_of(breed.type) for breed in table.breeds}
        return Playout(table, stage.actor, harms, [_strength(table)], _empty_pools(table), toughness=_toughness(table))

    def step(self, chance: Chance) -> Fight | None:
        """Play one action. The last gives the whole fight."""
        action = next_action(self.table, self.harms)
        if isinstance(action, NextRound):
            self.strength.append(_strength(self.table))
        outcome = apply(self.table, self.actor, action, chance)
        table = self.table = cast(RiftTable, outcome.table)
        for event in outcome.events:
            if isinstance(event, Defended) and event.outcome.lost:
                self.harm[event.move] += event.outcome.lost
        if table.result is None and len(self.strength) <= MOST_ROUNDS:
            return None
        if not isinstance(action, NextRound):
            self.strength.append(_strength(table))
        is_emptied = _empty_pools(table) > self.empty_pools
        return Fight(table.result, tuple(self.strength), is_emptied, self.harm, None if table.result else self._stall())

    def _stall(self) -> Stall:
        regained = _toughness(self.table) - self.toughness
        return "recovering" if 2 * regained > self.table.score.dealt else "tough"


def _toughness(table: RiftTable) -> int:
    """Return what the foes have left plus what they have been dealt, which only healing and newcomers raise."""
    return table.score.dealt + sum(foe.toughness for foe in table.foes if foe.fate != "sacrificed")


def _strength(table: RiftTable) -> int:
    return sum(sum(walker.pools) for walker in table.pieces)


def _empty_pools(table: RiftTable) -> int:
    return sum(walker.pools.count(0) for walker in table.pieces)
