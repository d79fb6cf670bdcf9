"""What happens in a Rift Walker fight. Numbers that a table can hide are None once veiled."""

from engine.model import Event
from engine.riftwalker.bestiary import Pool
from engine.riftwalker.state import CheckRoll, Deed, Fate, Outcome


class FoesAdded(Event):
    names: tuple[str, ...]
    encounter: str | None = None
    samples: bool = False


class FoesActed(Event):
    volley: int
    deeds: tuple[Deed, ...]


class Redirected(Event):
    volley: int
    move: str
    pool: Pool
    walkers: tuple[str, ...]


class Defended(Event):
    volley: int
    walker: str
    move: str
    outcome: Outcome


class Checked(Event):
    walker: str
    roll: CheckRoll
    against: str | None = None


class Attacked(Event):
    walker: str
    foe: str
    roll: CheckRoll
    hinder: bool
    damage: int


class FoeHit(Event):
    foe: str
    stat: str
    amount: int
    guarded: str | None = None
    absorbed: int | None = None
    left: int | None = None


class FoeFell(Event):
    foe: str
    fate: Fate


class FoeRemoved(Event):
    foe: str


class Negated(Event):
    foe: str
    condition: str | None


class Afflicted(Event):
    target: str
    condition: str


class ConditionEnded(Event):
    target: str
    condition: str


class Healed(Event):
    walker: str
    pool: Pool
    amount: int
    now: int


class ClockSet(Event):
    name: str
    rounds: int


class ClockTicked(Event):
    name: str
    rounds: int


class SideUp(Event):
    side: str


class FightWon(Event):
    pass


class FightCleared(Event):
    pass


class GmChanged(Event):
    player: str
