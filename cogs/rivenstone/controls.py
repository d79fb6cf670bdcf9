"""Rivenstone's buttons, and the price on each."""

import functools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from cogs.kit.present.choices import MENU_SIZE, Choice, Group
from cogs.kit.present.markdown import percent
from cogs.kit.present.phone import label_of
from cogs.kit.present.presenter import Controls, adjust_again, adjust_button, offered
from cogs.kit.present.screens import Pieces
from engine import legal_actions
from engine.base.model import Action, Event, Ref
from engine.base.names import by_id
from engine.base.wording import Text, term
from engine.core.actions import Adjust, EndTurn, NextRound
from engine.rivenstone.actions import (
    BurnVigor,
    Consume,
    Consumed,
    Erupt,
    Erupted,
    FinishHarvest,
    Harvest,
    Harvested,
    StoneAction,
    VigorBurned,
)
from engine.rivenstone.consume import COMMON_COSTS, SHORT_NAMES, ability_name, last_consumer, price_of_action
from engine.rivenstone.harvest import Risk, risk_of
from engine.rivenstone.state import HarvestRoll, Model, RivenstoneTable, Warband
from engine.rivenstone.vigor import can_be_saved

_DAMAGE = Choice(Text("Mark damage"), Pieces(), is_spare=True)
_CONSUME = Text("⚡ Consume shards…")
_HARVEST = Text("⛏️ Harvest…")
_MINE = Text("Mine a shard")
_NEW_ROUND = Text("Start a new round")


def is_of_the_eruption(event: Event) -> bool:
    if isinstance(event, Harvested | VigorBurned):
        return not event.roll.mined
    return isinstance(event, Erupted)


def price(table: RivenstoneTable, action: Action) -> str:
    if isinstance(action, Harvest) and (risk := risk_of(table, action)):
        return _risk_in_words(risk)
    if isinstance(action, Consume) and (cost := price_of_action(table, action)):
        if cost.destroys:
            return Text("{damage} damage ☠️", damage=cost.damage)
        return Text("{damage} damage", damage=cost.damage) if cost.damage else Text("no damage")
    return ""


def controls(table: RivenstoneTable, events: Sequence[Event]) -> Controls:
    """Offer to harvest while anyone can, then to consume, then to erupt. Each keeps its place between taps."""
    legal = _legal_by_sort(table)
    consumer = next((by_id(each.model_id, table.pieces) for each in events if isinstance(each, Consumed)), None)
    harvesting = _harvests(table, legal[Harvest], legal[FinishHarvest])
    is_waited_for = table.settings.pace == "post" or all(deposit.exhausted for deposit in table.deposits)
    # After an undo, Redo and two buttons to burn a vigor can take the room of the menu of abilities.
    is_crowded = not events and len(table.burnables) > 1
    return Controls(
        [
            *harvesting,
            adjust_again(table.players, events, ("shards", "vigor")),
            *_consuming(table, legal[Consume], consumer, is_crowded=is_crowded),
            _erupting(table, legal[Erupt]),
        ],
        [
            *(replace(each, is_spare=True) for each in _finishing(legal[FinishHarvest]) if is_waited_for),
            *((_DAMAGE,) if table.pieces else ()),
            *(() if harvesting else _mining(legal[Harvest])),
        ],
    )


def burning(table: RivenstoneTable) -> list[Choice]:
    return list(burns_by_roll(table).values())


def burns_by_roll(table: RivenstoneTable) -> dict[HarvestRoll, Choice]:
    """Return the button for each failed roll that a vigor can still save."""
    if not table.burnable:
        return {}
    return {
        roll: Choice(Text("Burn a vigor for {player}", player=table.player(roll.player).name), burn, "good")
        for roll, burn in zip(table.burnables, legal_actions(table, only=BurnVigor), strict=False)
        if can_be_saved(table, roll)
    }


def more(table: RivenstoneTable) -> list[Choice]:
    things = {thing.id: thing for thing in table.things()}
    choices = [
        *_mining(legal_actions(table, only=Harvest)),
        *offered(table, NextRound, _NEW_ROUND),
        *_finishing(legal_actions(table, only=FinishHarvest)),
        *offered(table, EndTurn, Text("End the turn with no eruption")),
    ]
    for action in legal_actions(table, only=Adjust):
        thing = things[int(action.target or 0)]
        if action.stat == "destroyed" and not action.to:
            choices.append(Choice(Text("Respawn {model}", model=table.label(thing)), action))
        elif isinstance(thing, Warband):
            choices.append(adjust_button(action, term(action.stat), thing.name))
    return choices


def combat(table: RivenstoneTable, subject: int) -> list[Choice]:
    """Return one model's panel: the amount of damage or healing, and its end or its return."""
    changes = [each for each in legal_actions(table, only=Adjust) if each.target == subject]
    if (model := by_id(subject, table.pieces)) is None:
        return [adjust_button(each, term(each.stat.title())) for each in changes]
    if model.destroyed:
        return [
            Choice(Text("Take back 1 damage"), each) if each.by else Choice(Text("Respawn"), each, "good")
            for each in changes
        ]
    hits = [
        Choice(
            Text("Deal {damage}", damage=each.by),
            each,
            "plain",
            "☠️" if model.destroyed_by(model.damage + each.by) else "",
        )
        for each in changes
        if each.by and each.by > 0
    ]
    if not hits or not hits[-1].price:
        hits += [Choice(Text("Deal more…"), each, asks="by") for each in changes if (each.by, each.to) == (None, None)]
    heals = [
        Choice(Text("Heal {damage}", damage=-each.by), each, "good") for each in changes if each.by and each.by < 0
    ]
    return [*hits, *heals, *(Choice(Text("Destroy"), each, "danger") for each in changes if each.to)]


def _legal_by_sort(table: RivenstoneTable) -> Mapping[type[Action], list[Any]]:
    by_sort: dict[type[Action], list[Any]] = defaultdict(list)
    for action in legal_actions(table, only=StoneAction):
        by_sort[type(action)].append(action)
    return by_sort


def _finishing(legal: Sequence[FinishHarvest]) -> list[Choice]:
    return [Choice(Text("Stop harvesting"), each, personal=True) for each in legal]


def _mining(legal: Sequence[Harvest]) -> list[Choice]:
    return [_spare(_MINE, each) for each in legal if each.mine]


def _harvests(table: RivenstoneTable, legal: Sequence[Harvest], finishes: Sequence[FinishHarvest]) -> list[Group]:
    """Return a button for each player's likeliest harvest, and a menu of all."""
    # Each of these leads to a question that lists all of one player's ways.
    askers = {each.player: each for each in legal if each.player is not None and each.ingenuity is None}
    players = [player for player in table.players if player.id in askers]
    joining = [
        Choice(_joining(each.ingenuity), each, price=price(table, each), personal=True)
        for each in legal
        if each.ingenuity and each.player is None
    ]
    if not players:
        return [Group(Text("⛏️ Join, and harvest…"), joining, wide=0)] if joining else []
    ways = [_ways_of(table, player, legal) for player in players]
    share = (MENU_SIZE - len(joining) - len(finishes)) // len(players)
    everyone = []
    for player, own in zip(players, ways, strict=True):
        another = Choice(Text("Harvest with another of {player}'s…", player=player.name), askers[player.id])
        everyone += own if len(own) <= share else [*own[: share - 1], another]
    menu = Group(Text("⛏️ Harvest another way…"), [*everyone, *joining, *_finishing(finishes)], wide=0)
    likeliest = [own[0] for own in ways if own][:2]
    if any(label_of(each, 100) != label_of(each) for each in likeliest):
        likeliest = [_without_its_owner(table, each) for each in likeliest]
    return [Group(_HARVEST, [replace(each, style="main") for each in likeliest[:1]] + likeliest[1:]), menu]


def _joining(ingenuity: int) -> Text:
    return Text("Join and harvest: Ingenuity {ingenuity}", ingenuity=ingenuity)


def _ways_of(table: RivenstoneTable, player: Warband, legal: Sequence[Harvest]) -> list[Choice]:
    models: dict[Ref | None, Model] = {model.id: model for model in table.pieces_of(player)}
    choices = []
    for way in legal:
        if way.model in models:
            label = Text("Harvest: {player}'s {model}", player=player.name, model=models[way.model].name)
        elif way.player == player.id and way.ingenuity:
            label = Text("Harvest: {player}, Ingenuity {ingenuity}", player=player.name, ingenuity=way.ingenuity)
        else:
            continue
        choices.append(Choice(label, way, price=price(table, way)))
    return choices


def _without_its_owner(table: RivenstoneTable, way: Choice) -> Choice:
    """Shorten a harvest's label to what says the most: the model, or with none, the player."""
    assert isinstance(way.does, Harvest)
    if isinstance(way.does.model, int) and (model := by_id(way.does.model, table.pieces)):
        has_a_namesake = table.label(model) != model.name
        return way if has_a_namesake else replace(way, label=Text("Harvest: {model}", model=model.name))
    player = table.player(int(way.does.player or 0))
    dice = way.does.ingenuity or 0
    label = Text.plural(
        "Harvest: {player}, {count} die", "Harvest: {player}, {count} dice", count=dice, player=player.name
    )
    return replace(way, label=label)


def _consuming(
    table: RivenstoneTable, legal: Sequence[Consume], consumer: Model | None, *, is_crowded: bool
) -> list[Group]:
    """Return a button for the last ability again, and a menu that starts with that model's others."""
    player = by_id(table.turn, table.players)
    model = consumer or (last_consumer(table, player) if player else None)
    own = [each for each in legal if model and each.model == model.id]
    again = [_use(table, model, each) for each in own if model and each.ability == model.last_used]
    others = [_use(table, consumer, each) for each in own if consumer]
    abilities = [*others, *(_ability(each) for each in legal if each.model is None)]
    return [
        Group(_CONSUME, again, is_spare=consumer is None),
        Group(_CONSUME, abilities, wide=0, is_last_spare=is_crowded),
    ]


def _use(table: RivenstoneTable, model: Model, action: Consume) -> Choice:
    label = Text("Use {ability}: {model}", ability=_short_name(action.ability), model=table.label(model))
    return Choice(label, action, price=price(table, action))


def _erupting(table: RivenstoneTable, legal: Sequence[Erupt]) -> Group:
    """Offer the ready deposits. They are in a menu while an eruption would close someone's harvest."""
    player = table.turn_name if len(table.players) > 1 else None
    title = Text("🌋 Erupt: end {player}'s turn…", player=player) if player else Text("🌋 Erupt: end the turn…")
    is_next = not table.still_harvesting
    choices = [_eruption(each, player, is_main=is_next and each is legal[0]) for each in legal]
    # A button to burn a vigor can take the room of the menu, which is then under More.
    is_crowded = table.burnable is not None and not is_next
    return Group(title, choices, wide=len(choices) if is_next else 0, is_last_spare=is_crowded)


@functools.lru_cache(maxsize=64)
def _risk_in_words(risk: Risk) -> Text:
    """Word a risk once, since an eruption's card prices every model and most of them share one."""
    chance = percent(risk.chance)
    return Text("{chance} risk ☠️" if risk.destroys else "{chance} risk", chance=chance)


def _short_name(ability: str) -> str:
    return SHORT_NAMES.get(ability) or ability_name(ability)


# The choices below are few and on every card, so each one's id is worked out once.


@functools.lru_cache(maxsize=16)
def _spare(label: str, action: Action) -> Choice:
    return Choice(label, action, is_spare=True)


@functools.lru_cache(maxsize=256)
def _eruption(action: Erupt, player: str | None, *, is_main: bool) -> Choice:
    deposit = str(action.deposit)
    if player:
        label = Text("Erupt {deposit} for {player}", deposit=deposit, player=player)
    else:
        label = Text("Erupt {deposit}", deposit=deposit)
    return Choice(label, action, "main" if is_main else "plain")


@functools.cache
def _ability(action: Consume) -> Choice:
    cost = action.shards or COMMON_COSTS[action.ability]
    shards = Text.plural("{count} shard", "{count} shards", count=cost) if cost else ""
    return Choice(Text("Use {ability}", ability=ability_name(action.ability)), action, price=shards)
