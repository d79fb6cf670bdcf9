"""Rivenstone's actions and events."""

from engine.base.model import Action, Event, Ref, Rolling
from engine.rivenstone.state import HarvestRoll, Rank


class Erupt(Rolling):
    kind = "rivenstone.Erupt"

    deposit: Ref | None = None
    player: Ref | None = None


class Harvest(Rolling):
    """`eruption` ties a button to one eruption. `new` confirms that an unknown name is a new model."""

    kind = "rivenstone.Harvest"
    lasts = "game"

    model: Ref | None = None
    player: Ref | None = None
    ingenuity: int | None = None
    focus: bool = False
    mine: bool = False
    eruption: int | None = None
    new: bool = False


class BurnVigor(Action):
    kind = "rivenstone.BurnVigor"
    lasts = "action"
    amends = True


class Consume(Action):
    """`seen` is the total that a button's price was worked out from."""

    kind = "rivenstone.Consume"

    ability: str
    model: Ref | None = None
    player: Ref | None = None
    type: Rank | None = None
    shards: int | None = None
    new: bool = False
    seen: int | None = None


class Erupted(Event):
    kind = "rivenstone.Erupted"

    player: str
    deposit: str
    reach: str
    icons: int


class TokensCleared(Event):
    kind = "rivenstone.TokensCleared"


class Harvested(Event):
    kind = "rivenstone.Harvested"

    player: str
    roll: HarvestRoll


class VigorBurned(Event):
    kind = "rivenstone.VigorBurned"

    player: str
    roll: HarvestRoll


class Consumed(Event):
    kind = "rivenstone.Consumed"

    player: str
    model: str
    model_id: int
    ability: str
    cost: int
    total: int
    threshold: int
    damage: int
    healed: int
    damage_now: int
    health: int | None
    destroyed: bool


class Destroyed(Event):
    kind = "rivenstone.Destroyed"

    model: str


class Respawned(Event):
    kind = "rivenstone.Respawned"

    model: str
