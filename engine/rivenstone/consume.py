"""Consuming shards, and the Threshold damage that follows."""

from dataclasses import dataclass

from engine.base.errors import Lapsed, Option, Question, RuleError, ask_number
from engine.base.limits import STAT_MAX
from engine.base.names import Word, by_id, fold, similar, valid_name
from engine.base.text import counted
from engine.core.play import capped
from engine.rivenstone.actions import Consume, Consumed
from engine.rivenstone.eruption import StonePlay, remark_if_out_of_turn
from engine.rivenstone.models import hurt, named_model
from engine.rivenstone.state import THRESHOLDS, Ability, Model, RivenstoneTable, Warband
from engine.rivenstone.vigor import close_burning

INFUSE = "Infuse"
CARD_ABILITY = "Card ability"
# Infuse costs the model's Infuse stat.
COMMON_COSTS = {"Burst of Strength": 1, "Rapid Reload": 1, "Arcane Surge": 2, INFUSE: None}
SHORT_NAMES = {"Burst of Strength": "Burst", "Rapid Reload": "Reload", "Arcane Surge": "Surge"}
USUAL_COSTS = (1, 2, 3, 4)


@dataclass(frozen=True)
class Price:
    cost: int
    damage: int
    destroys: bool


def threshold_damage(consumed_this_turn: int, threshold: int) -> int:
    return max(0, consumed_this_turn - threshold)


def cost_of(model: Model, ability: str, shards: int | None) -> int | None:
    if ability == INFUSE:
        return model.infuse or shards
    remembered = model.ability.cost if model.ability and fold(model.ability.name) == fold(ability) else None
    return COMMON_COSTS.get(ability) or shards or remembered


def price_of(model: Model, ability: str, shards: int | None = None) -> Price | None:
    """What this consumption would do, if the cost and the model's type are known."""
    cost = cost_of(model, ability, shards)
    if cost is None or model.threshold is None:
        return None
    damage = threshold_damage(capped(model.consumed + cost), model.threshold)
    return Price(cost, damage, model.destroyed_by(damage + (0 if ability == INFUSE else model.damage)))


def price_of_action(table: RivenstoneTable, action: Consume) -> Price | None:
    """The price of a question's option or a button. In those, a model that is not given by its id is a new one."""
    model = by_id(action.model, table.pieces) if isinstance(action.model, int) else Model(id=0, name="new", owner=0)
    return price_of(model.but(type=action.type or model.type), action.ability, action.shards) if model else None


def can_use(table: RivenstoneTable, model: Model, ability: str, shards: int | None = None) -> bool:
    affordable = (cost_of(model, ability, shards) or 1) <= table.player(model.owner).shards
    return affordable and not model.destroyed and not (ability == INFUSE and model.type == "follower")


def consume(play: StonePlay, action: Consume) -> None:
    ability = _ability_named(action)
    play.pin(ability=ability)
    model = _consumer(play, action, ability)
    if action.seen is not None and action.seen != model.consumed:
        raise Lapsed(f"{model.name} has consumed since, so that price is out of date.")
    if ability == INFUSE and model.type == "follower":
        raise RuleError(f"Only heroes can Infuse, and {model.name} is a Follower.")
    player = play.table.player(model.owner)
    price = _price(model, ability, action, player.shards)
    if price.cost > player.shards:
        has = f"{player.name} has {player.shards}"
        raise RuleError(
            f"{ability} costs {counted(price.cost, 'shard')}, and {has}. Harvest more, or correct it with /adjust."
        )

    score = player.score.plus(consumed=price.cost, threshold_damage=price.damage)
    play.update(player, shards=player.shards - price.cost, score=score)
    latest = max(each.consumed_at or 0 for each in play.table.pieces_of(player))
    play.update(play.add(model, consumed=price.cost), last_used=ability, consumed_at=latest + 1)
    if ability == INFUSE:
        play.update(model, infused=True, damage=0, conditions=(), infuse=price.cost)
    elif ability not in COMMON_COSTS:
        play.update(model, ability=Ability(name=ability, cost=price.cost))
    after = hurt(play, model, price.damage)
    close_burning(play, player)

    play.emit(
        Consumed(
            player=player.name,
            model=model.name,
            model_id=model.id,
            ability=ability,
            cost=price.cost,
            total=after.consumed,
            threshold=after.threshold or 0,
            damage=price.damage,
            healed=model.damage if ability == INFUSE else 0,
            damage_now=after.damage,
            health=after.health,
            destroyed=after.destroyed,
            cured=model.conditions if ability == INFUSE else (),
        )
    )
    if ability == INFUSE and model.infused:
        play.remark(f"{model.name} was infused already.")
    if ability in COMMON_COSTS:
        remark_if_out_of_turn(play, player)


def _ability_named(action: Consume) -> str:
    """A common ability by name or prefix. Anything else, or a prefix with another cost, is a card's own."""
    name = valid_name(action.ability)
    for common, cost in COMMON_COSTS.items():
        is_short_for = fold(common).startswith(fold(name)) or fold(name) == fold(SHORT_NAMES.get(common, common))
        fits_prefix = is_short_for and (cost is None or action.shards in (None, cost))
        if fold(common) == fold(name) or fits_prefix:
            return common
    return name


def _consumer(play: StonePlay, action: Consume, ability: str) -> Model:
    if action.model is not None:
        model = named_model(play, action, may_be_new=action.new or action.type is not None)
        if action.seen is None:
            play.pin(seen=model.consumed)
    elif action.type is not None:
        owner = play.acting_player(play.table.players, action.player, on_turn=True)
        model = play.recruit(Model, owner, action.type.title(), numbered=True)
    else:
        raise _ask_type("the new model", action, ability) if action.new else _who_consumes(play, action, ability)
    if action.type is None and model.type is None:
        raise _ask_type(model.name, action, ability)
    if action.type and model.type not in (None, action.type):
        play.remark(f"{model.name} was a {str(model.type).title()}, and is a {action.type.title()} from now on.")
    return play.update(model, type=action.type or model.type)


def _ask_type(name: str, action: Consume, ability: str) -> Question:
    ranks = [rank for rank in THRESHOLDS if ability != INFUSE or rank != "follower"]
    return Question(f"What type is {name}?", [Option(rank.title(), action.but(type=rank)) for rank in ranks])


def consumers_of(table: RivenstoneTable, player: Warband) -> list[Model]:
    """The latest to consume first, then heroes before followers."""
    return sorted(table.pieces_of(player), key=lambda model: (-(model.consumed_at or 0), -(model.threshold or 0)))


def _who_consumes(play: StonePlay, action: Consume, ability: str) -> RuleError:
    """One player's models: the actor's own if they can pay. The others' are a tap further."""
    table, least = play.table, COMMON_COSTS.get(ability) or action.shards or 1
    players = table.players if action.player is None else [play.find(action.player, table.players, "player")]
    payers = sorted(
        (each for each in players if each.shards >= least),
        key=lambda each: (not play.owns(each), each.id != table.turn),
    )
    if not payers:
        return RuleError(f"{ability} needs {counted(least, 'shard')} in the reservoir. Harvest more, or use /adjust.")
    player, *others = payers
    models = [model for model in consumers_of(table, player) if can_use(table, model, ability, action.shards)]
    options = [Option(model.name, action.but(model=model.id, player=None, seen=model.consumed)) for model in models]
    options.append(Option(f"New model for {player.name}", action.but(player=player.id, new=True)))
    options += [Option(f"For {other.name}…", action.but(player=other.id)) for other in others]
    return Question(f"Who uses {ability} for {player.name}?", options)


def _price(model: Model, ability: str, action: Consume, reservoir: int) -> Price:
    if action.shards is not None and not 1 <= action.shards <= STAT_MAX:
        raise RuleError(f"An ability costs 1 to {STAT_MAX:,} shards.")
    price = price_of(model, ability, action.shards)
    affordable = [cost for cost in USUAL_COSTS if cost <= reservoir]
    if price is None and ability == INFUSE:
        raise ask_number(f"What is the Infuse stat of {model.name}?", action, "shards", affordable)
    if price is None:
        question = ask_number(f"How many shards does {ability} cost?", action, "shards", affordable)
        close = similar(ability, [Word(name) for name in COMMON_COSTS])
        meant = [Option(f"I meant {name}", action.but(ability=name.name)) for name in close]
        raise Question(str(question), [*meant, *question.options])
    if action.shards not in (None, price.cost):
        fix = " If its Infuse stat has changed, use /adjust stat:infuse." if ability == INFUSE else ""
        raise RuleError(f"{ability} costs {model.name} {price.cost}, not {action.shards}. Leave shards out.{fix}")
    return price
