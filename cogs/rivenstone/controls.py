"""Rivenstone's buttons, and the price on each."""

import functools
from collections.abc import Sequence

from cogs.kit.present.cards import MENU_SIZE, Choice, Group
from cogs.kit.present.markdown import percent
from cogs.kit.present.presenter import Controls, nudge_again, nudges
from engine.base.limits import DICE_PER_ROLL
from engine.base.model import Action, Event
from engine.base.names import by_id
from engine.base.text import counted
from engine.core.actions import Adjust, EndTurn, NextRound
from engine.rivenstone.actions import BurnVigor, Consume, Consumed, Erupt, Erupted, Harvest, Harvested, VigorBurned
from engine.rivenstone.consume import CARD_ABILITY, COMMON_COSTS, SHORT_NAMES, USUAL_COSTS, can_use, price_of
from engine.rivenstone.harvest import USUAL_INGENUITY, chance_of_harm, ways_to_harvest
from engine.rivenstone.state import Model, RivenstoneTable, Warband

_HARVEST_ROWS = 2
_ALWAYS = (Choice("Mine", Harvest(mine=True)), Choice("New round", NextRound()))


def is_of_the_eruption(event: Event) -> bool:
    return isinstance(event, Erupted) or (isinstance(event, Harvested | VigorBurned) and not event.roll.mined)


def price(table: RivenstoneTable, action: Action) -> str:
    if not isinstance(action, Harvest | Consume):
        return ""
    model = by_id(action.model, table.pieces) if isinstance(action.model, int) else None
    if isinstance(action, Harvest):
        ingenuity = action.ingenuity or (model.ingenuity if model else None)
        if not ingenuity or action.rolled:
            return ""
        risk = percent(chance_of_harm(table, min(ingenuity, DICE_PER_ROLL), focus=action.focus))
        return f"{risk} ☠️ destroyed" if model and model.destroyed_by(model.damage + 1) else f"{risk} hurt"
    if action.type and model is None and action.model is None:
        model = Model(id=0, name="new", owner=0)
    if not model or not (cost := price_of(model.but(type=action.type or model.type), action.ability, action.shards)):
        return ""
    return f"{cost.damage} damage ☠️ destroys" if cost.destroys else f"{cost.damage or 'no'} damage"


def controls(table: RivenstoneTable, events: Sequence[Event]) -> Controls:
    stay = any(map(is_of_the_eruption, events))
    consumer = next((by_id(each.model_id, table.pieces) for each in events if isinstance(each, Consumed)), None)
    again = _again(table, consumer) if consumer else nudge_again(table.players, events, ("shards", "vigor"))
    richest = max((player.shards for player in table.players), default=0)
    shown = Controls(
        [
            again,
            *_harvests(table, stay, _HARVEST_ROWS - bool(again.choices)),
            _consumptions(min(richest, max(USUAL_COSTS))),
        ]
    )
    # With one seat taken, whoever taps erupts for themselves and so can join.
    erupting = table.turn if len(table.players) > 1 else None
    ready = table.ready_deposits
    shown.groups.append(
        Group(
            "🌋 Erupt, and end the turn…",
            [Choice(f"Erupt {each.name}", Erupt(deposit=each.name, player=erupting), "danger") for each in ready],
        )
    )
    if table.burnable:
        shown.buttons.append(Choice("Burn a vigor", BurnVigor(), "main", stay=stay))
    shown.buttons += _ALWAYS
    return shown


def more(table: RivenstoneTable) -> list[Choice]:
    choices = [
        choice
        for player in table.players
        for stat in ("shards", "vigor")
        for choice in nudges(player, stat, f"{player.name}: {stat}")
    ]
    fallen = [model for model in table.pieces if model.destroyed]
    choices += [
        Choice(f"Respawn {table.label(m)}", Adjust(stat="destroyed", target=m.id, to=0), "good") for m in fallen
    ]
    return [*choices, Choice("End turn, no eruption", EndTurn())]


def _priced(
    table: RivenstoneTable, label: str, action: Action, *, stay: bool = False, personal: bool = False
) -> Choice:
    style = "good" if isinstance(action, Harvest) else "main"
    return Choice(label, action, style, price(table, action), stay=stay, personal=personal)  # type: ignore[arg-type]


def _harvests(table: RivenstoneTable, stay: bool, rows: int) -> list[Group]:
    eruption = table.eruption
    if eruption is None:
        return []
    base = Harvest(eruption=eruption.id)
    order = sorted(table.players, key=lambda player: player.id != eruption.player)
    groups = [_harvests_of(table, player, base, stay) for player in order if eruption.left_for(player.id) > 0]
    if len(table.players) == 1 and table.has_free_seat and eruption.icons:
        ways = [(f"Join and harvest: Ingenuity {n}", base.but(ingenuity=n)) for n in USUAL_INGENUITY]
        groups.append(
            Group("Join and harvest…", [_priced(table, *way, stay=stay, personal=True) for way in ways], wide=0)
        )
    if len(groups) <= rows:
        return groups
    everyone = [choice for group in groups for choice in group.choices]
    if len(everyone) > MENU_SIZE:
        everyone = [Choice(f"{p.name} harvests…", base.but(player=p.id)) for p in order if eruption.left_for(p.id) > 0]
    return [Group("⛏️ Harvest…", everyone, wide=0)]


def _harvests_of(table: RivenstoneTable, player: Warband, base: Harvest, stay: bool) -> Group:
    ways = ways_to_harvest(table, player, base)
    choices = [_priced(table, f"{player.name}: {way.label}", way.action, stay=stay) for way in ways]
    anyone = base.but(player=player.id)
    if any(model.can_harvest and model.ingenuity is None for model in table.pieces_of(player)) and len(ways) < 3:
        choices.append(Choice(f"{player.name}: another…", anyone))
    return Group(f"⛏️ {player.name} harvests with…", choices, more=anyone)


def _again(table: RivenstoneTable, model: Model) -> Group:
    abilities = [*COMMON_COSTS, *([model.ability.name] if model.ability else [])]
    choices = [
        _priced(table, SHORT_NAMES.get(name, name), Consume(ability=name, model=model.id, seen=model.consumed))
        for name in abilities
        if can_use(table, model, name)
    ]
    return Group(f"{model.name} again…", choices)


@functools.cache
def _consumptions(most: int) -> Group:
    """The abilities that cost at most this much."""
    choices = [
        Choice(name, Consume(ability=name), price=counted(cost, "shard") if cost else "")
        for name, cost in COMMON_COSTS.items()
        if (cost or 1) <= most
    ]
    choices += [
        Choice(CARD_ABILITY, Consume(ability=CARD_ABILITY, shards=cost), price=counted(cost, "shard"))
        for cost in USUAL_COSTS
        if cost <= most
    ]
    return Group("⚡ Consume shards…", choices, wide=0)
