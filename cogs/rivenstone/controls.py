"""Rivenstone's buttons, and the price on each."""

import functools
from collections.abc import Sequence

from cogs.kit.present.cards import MENU_SIZE, Choice, Group
from cogs.kit.present.markdown import percent
from cogs.kit.present.presenter import Controls, nudge, nudge_again, offered
from engine import legal_actions
from engine.base.model import Action, Event, Ref
from engine.base.names import by_id
from engine.base.text import counted
from engine.core.actions import Adjust, EndTurn, NextRound
from engine.rivenstone.actions import BurnVigor, Consume, Consumed, Erupt, Erupted, Harvest, Harvested, VigorBurned
from engine.rivenstone.consume import (
    COMMON_COSTS,
    SHORT_NAMES,
    price_of_action,
)
from engine.rivenstone.harvest import risk_of
from engine.rivenstone.state import Model, RivenstoneTable, Warband

_HARVEST_ROWS = 2


def is_of_the_eruption(event: Event) -> bool:
    return isinstance(event, Erupted) or (isinstance(event, Harvested | VigorBurned) and not event.roll.mined)


def price(table: RivenstoneTable, action: Action) -> str:
    if isinstance(action, Harvest) and (risk := risk_of(table, action)):
        return f"{percent(risk.chance)} ☠️ destroyed" if risk.destroys else f"{percent(risk.chance)} hurt"
    if isinstance(action, Consume) and (cost := price_of_action(table, action)):
        return f"{cost.damage} damage ☠️ destroys" if cost.destroys else f"{cost.damage or 'no'} damage"
    return ""


def controls(table: RivenstoneTable, events: Sequence[Event]) -> Controls:
    stay = any(map(is_of_the_eruption, events))
    consumptions, harvests = legal_actions(table, only=Consume), legal_actions(table, only=Harvest)
    consumer = next((by_id(each.model_id, table.pieces) for each in events if isinstance(each, Consumed)), None)
    again = (
        _again(table, consumer, consumptions) if consumer else nudge_again(table.players, events, ("shards", "vigor"))
    )
    eruptions = [Choice(f"Erupt {each.deposit}", each, "danger") for each in legal_actions(table, only=Erupt)]
    return Controls(
        [
            again,
            *_harvests(table, harvests, stay, _HARVEST_ROWS - 1 if again.choices else _HARVEST_ROWS),
            Group("⚡ Consume shards…", [_ability(each) for each in consumptions if each.model is None], wide=0),
            Group("🌋 Erupt, and end the turn…", eruptions),
        ],
        [
            *(Choice("Burn a vigor", each, "main", stay=stay) for each in legal_actions(table, only=BurnVigor)),
            *(Choice("Mine", each) for each in harvests if each.mine),
            *offered(table, NextRound, "New round"),
        ],
    )


def more(table: RivenstoneTable) -> list[Choice]:
    choices, things = [], {thing.id: thing for thing in table.things()}
    for action in legal_actions(table, only=Adjust):
        thing = things[int(action.target or 0)]
        if action.stat == "destroyed":
            choices.append(Choice(f"Respawn {table.label(thing)}", action, "good"))
        else:
            choices.append(nudge(action, f"{thing.name}: {action.stat}"))
    return [*choices, *offered(table, EndTurn, "End turn, no eruption")]


def _harvests(table: RivenstoneTable, legal: Sequence[Harvest], stay: bool, rows: int) -> list[Group]:
    """A group for each player who can still harvest, or one for all if those would take too many rows."""
    # Each of these leads to a question that lists all of one player's ways.
    askers = [each for each in legal if each.player is not None and each.ingenuity is None]
    players = {player.id: player for player in table.players}
    asked_of = [(players[int(each.player or 0)], each) for each in askers]
    groups = [_harvests_of(table, player, legal, asker, stay) for player, asker in asked_of]
    joining = [
        Choice(f"Join and harvest: Ingenuity {each.ingenuity}", each, "good", price(table, each), stay, personal=True)
        for each in legal
        if each.ingenuity and each.player is None
    ]
    if joining:
        groups.append(Group("Join and harvest…", joining, wide=0))
    if len(groups) <= rows:
        return groups
    everyone = [choice for group in groups for choice in group.choices]
    if len(everyone) > MENU_SIZE:
        everyone = [Choice(f"{player.name} harvests…", asker) for player, asker in asked_of]
    return [Group("⛏️ Harvest…", everyone, wide=0)]


def _harvests_of(
    table: RivenstoneTable, player: Warband, legal: Sequence[Harvest], asker: Harvest, stay: bool
) -> Group:
    models: dict[Ref | None, Model] = {model.id: model for model in table.pieces_of(player)}
    ways = [(table.label(models[each.model]), each) for each in legal if each.model in models]
    ways += [(f"Ingenuity {each.ingenuity}", each) for each in legal if each.player == player.id and each.ingenuity]
    choices = [Choice(f"{player.name}: {label}", way, "good", price(table, way), stay) for label, way in ways]
    if any(model.can_harvest and model.ingenuity is None for model in models.values()) and len(ways) < 3:
        choices.append(Choice(f"{player.name}: another…", asker))
    return Group(f"⛏️ {player.name} harvests with…", choices, more=asker)


def _again(table: RivenstoneTable, model: Model, legal: Sequence[Consume]) -> Group:
    own = [each for each in legal if each.model == model.id]
    choices = [Choice(SHORT_NAMES.get(each.ability, each.ability), each, "main", price(table, each)) for each in own]
    return Group(f"{model.name} again…", choices)


@functools.cache
def _ability(action: Consume) -> Choice:
    """There are only a few of these and they are on every card, so each one's id is worked out once."""
    cost = action.shards or COMMON_COSTS[action.ability]
    return Choice(action.ability, action, price=counted(cost, "shard") if cost else "")
