"""Fantos's actions and events."""

from engine.fantos.state import Score
from engine.model import Action, Event, Ref, Rolling

# Typed names and bare stats, or the ids that a menu gives.
Party = str | tuple[int, ...] | None


class Tasking(Rolling):
    """An action that tasks Legacies. `again` allows a second one in a turn."""

    legacies: Party = None
    player: Ref | None = None
    bonus: int = 0
    again: bool = False


class Harvest(Tasking):
    pass


class War(Tasking):
    """With `weigh`, the attacker is shown the odds before anything is tasked."""

    weigh: bool = False


class Tribute(Tasking):
    pass


class Defend(Rolling):
    lasts = "game"

    legacies: Party = None
    bonus: int = 0
    battle: int | None = None


class Labor(Action):
    """Laborers for the newest score. `attack` gives them to the attacker of a War that has been answered."""

    lasts = "action"
    amends = True

    by: int
    attack: bool = False


class CancelHarvest(Action):
    lasts = "action"
    amends = True


class MoveShards(Action):
    giver: Ref
    taker: Ref
    shards: int | None = None


class Hire(Action):
    lasts = "game"

    player: Ref | None = None
    name: str | None = None
    harvest: int | None = None
    war: int | None = None
    cost: int | None = None


class DrawZodraz(Action):
    pass


class TurnTaken(Event):
    player: str


class Harvested(Event):
    """`labored` is how far Laborers just moved an earlier Harvest."""

    player: str
    score: Score
    taken: int
    labored: int = 0


class HarvestCancelled(Event):
    player: str
    returned: int


class Fought(Event):
    attacker: str
    defender: str
    attack: Score
    defence: Score | None


class WarUnanswered(Event):
    attacker: str
    defender: str


class Nominated(Event):
    player: str
    nominee: str


class ShardsMoved(Event):
    giver: str
    taker: str
    shards: int


class Hired(Event):
    player: str
    name: str
    harvest: int
    war: int
    cost: int


class ZodrazDrawn(Event):
    player: str


class LastRoundOver(Event):
    pass
