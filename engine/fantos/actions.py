"""Fantos's actions and events."""

from typing import ClassVar

from engine.base.model import Action, Event, Ref, Rolling
from engine.fantos.state import Score

# Typed names and bare stats, or the ids that a menu gives.
Party = str | tuple[int, ...] | None


class Tasking(Rolling):
    """An action that tasks Legacies. `again` allows a second one in a turn."""

    kind = "fantos.Tasking"
    # What the rulebook calls it.
    title: ClassVar[str]

    legacies: Party = None
    player: Ref | None = None
    bonus: int = 0
    again: bool = False


class Harvest(Tasking):
    kind = "fantos.Harvest"
    title = "Harvest"


class War(Tasking):
    """With `weigh`, the attacker is shown the odds before anything is tasked."""

    kind = "fantos.War"
    title = "War"

    weigh: bool = False


class Tribute(Tasking):
    kind = "fantos.Tribute"
    title = "Tribute"


class Defend(Rolling):
    kind = "fantos.Defend"
    lasts = "game"

    legacies: Party = None
    bonus: int = 0
    battle: int | None = None


class Labor(Action):
    """Laborers for the newest score. `attack` gives them to the attacker of a War that has been answered."""

    kind = "fantos.Labor"
    lasts = "action"
    amends = True

    by: int
    attack: bool = False


class CancelHarvest(Action):
    kind = "fantos.CancelHarvest"
    lasts = "action"
    amends = True


class MoveShards(Action):
    kind = "fantos.MoveShards"

    giver: Ref
    taker: Ref
    shards: int | None = None


class Hire(Action):
    kind = "fantos.Hire"
    lasts = "game"

    player: Ref | None = None
    name: str | None = None
    harvest: int | None = None
    war: int | None = None
    cost: int | None = None


class DrawZodraz(Action):
    kind = "fantos.DrawZodraz"


class TurnTaken(Event):
    kind = "fantos.TurnTaken"

    player: str


class Harvested(Event):
    """`labored` is how far Laborers just moved an earlier Harvest."""

    kind = "fantos.Harvested"

    player: str
    score: Score
    taken: int
    labored: int = 0


class HarvestCancelled(Event):
    kind = "fantos.HarvestCancelled"

    player: str
    returned: int


class Fought(Event):
    kind = "fantos.Fought"
    player_fields = ("attacker", "defender")

    attacker: str
    defender: str
    attack: Score
    defence: Score | None


class WarUnanswered(Event):
    kind = "fantos.WarUnanswered"
    player_fields = ("attacker", "defender")

    attacker: str
    defender: str


class Nominated(Event):
    kind = "fantos.Nominated"

    player: str
    nominee: str


class ShardsMoved(Event):
    kind = "fantos.ShardsMoved"
    player_fields = ("giver", "taker")

    giver: str
    taker: str
    shards: int


class Hired(Event):
    kind = "fantos.Hired"

    player: str
    name: str
    harvest: int
    war: int
    cost: int


class ZodrazDrawn(Event):
    kind = "fantos.ZodrazDrawn"

    player: str


class LastRoundOver(Event):
    kind = "fantos.LastRoundOver"
