"""Consuming shards, and the Threshold damage that follows."""

from dataclasses import dataclass

from engine.base._languages import own_words
from engine.base.errors import Lapsed, Option, Question, RuleError, ask_number
from engine.base.limits import STAT_MAX
from engine.base.names import Word, by_id, fold, similar, valid_name
from engine.base.text import listed
from engine.base.wording import Text, sentences, term
from engine.core.play import capped
from engine.rivenstone.actions import Consume, Consumed
from engine.rivenstone.eruption import StonePlay, remark_if_out_of_turn
from engine.rivenstone.models import hurt, named_model
from engine.rivenstone.state import THRESHOLDS, Ability, Model, RivenstoneTable, Warband
from engine.rivenstone.vigor import close_burning

INFUSE = "Infuse"  # not a message
CARD_ABILITY = "Card ability"  # not a message
# Infuse costs the model's Infuse stat.
COMMON_COSTS = {"Burst of Strength": 1, "Rapid Reload": 1, "Arcane Surge": 2, INFUSE: None}  # not a message
# not a message: the keys are stored names.
SHORT_NAMES: dict[str, str] = {
    "Burst of Strength": Text("Burst"),
    "Rapid Reload": Text("Reload"),
    "Arcane Surge": Text("Surge"),
}
USUAL_COSTS = (1, 2, 3, 4)
_MOST_COSTS_TOLD = 3


@dataclass(frozen=True)
class Price:
    cost: int
    damage: int
    destroys: bool


def ability_name(ability: str) -> str:
    """Return an ability's name as our own word, unless a table typed it."""
    return term(ability) if ability in COMMON_COSTS or ability == CARD_ABILITY else ability


def threshold_damage(consumed_this_turn: int, threshold: int) -> int:
    return max(0, consumed_this_turn - threshold)


def cost_of(model: Model, ability: str, shards: int | None) -> int | None:
    if ability == INFUSE:
        return model.infuse or shards
    remembered = model.ability.cost if model.ability and fold(model.ability.name) == fold(ability) else None
    return COMMON_COSTS.get(ability) or shards or remembered


def price_of(model: Model, ability: str, shards: int | None = None) -> Price | None:
    """Return what this consumption would do, if the cost and the model's type are known."""
    cost = cost_of(model, ability, shards)
    if cost is None or model.threshold is None:
        return None
    damage = threshold_damage(capped(model.consumed + cost), model.threshold)
    unhealed = 0 if ability == INFUSE else model.damage
    return Price(cost, damage, model.destroyed_by(unhealed + damage))


def price_of_action(table: RivenstoneTable, action: Consume) -> Price | None:
    """Return the price of a question's option or a button. There, a model that is not given by its id is new."""
    model = by_id(action.model, table.pieces) if isinstance(action.model, int) else Model(id=0, name="new", owner=0)
    return price_of(model.but(type=action.type or model.type), action.ability, action.shards) if model else None


def can_use(table: RivenstoneTable, model: Model, ability: str, shards: int | None = None) -> bool:
    affordable = (cost_of(model, ability, shards) or 1) <= table.player(model.owner).shards
    return affordable and not model.destroyed and not (ability == INFUSE and model.type == "follower")


def consume(play: StonePlay, action: Consume) -> None:
    """Pay for an ability from the reservoir. The model then takes its total for the turn, less its Threshold."""
    ability = _ability_named(action)
    play.pin(ability=ability)
    model = _consumer(play, action, ability)
    if action.seen is not None and action.seen != model.consumed:
        raise Lapsed(Text("{model} has consumed since, so that price is out of date.", model=model.name))
    if ability == INFUSE and model.type == "follower":
        raise RuleError(Text("Only heroes can Infuse, and {model} is a Follower.", model=model.name))
    player = play.table.player(model.owner)
    price = _price(model, ability, action, player.shards)

    _pay(play, player, ability, price)
    latest = max(each.consumed_at or 0 for each in play.table.pieces_of(player))
    play.update(play.add(model, consumed=price.cost), last_used=ability, consumed_at=latest + 1)
    if ability == INFUSE:
        play.update(model, infused=True, damage=0, conditions=(), infuse=price.cost)
    elif ability not in COMMON_COSTS:
        play.update(model, ability=Ability(name=ability, cost=price.cost))
    after = hurt(play, model, price.damage)
    close_burning(play, player)

    play.emit(_consumed(player, model, after, ability, price))
    if ability == INFUSE and model.infused:
        play.remark(Text("{model} was infused already.", model=model.name))
    if ability in COMMON_COSTS:
        remark_if_out_of_turn(play, player)


def _pay(play: StonePlay, player: Warband, ability: str, price: Price) -> None:
    if price.cost > player.shards:
        raise RuleError(
            Text.plural(
                "{ability} costs {count} shard, and {player} has {shards}. Harvest more, or correct it with /adjust.",
                "{ability} costs {count} shards, and {player} has {shards}. Harvest more, or correct it with /adjust.",
                count=price.cost,
                ability=ability_name(ability),
                player=player.name,
                shards=player.shards,
            )
        )
    score = player.score.plus(consumed=price.cost, threshold_damage=price.damage)
    play.update(player, shards=player.shards - price.cost, score=score)


def _consumed(player: Warband, before: Model, after: Model, ability: str, price: Price) -> Consumed:
    return Consumed(
        player=player.name,
        model=before.name,
        model_id=before.id,
        ability=ability,
        cost=price.cost,
        total=after.consumed,
        threshold=after.threshold or 0,
        damage=price.damage,
        healed=before.damage if ability == INFUSE else 0,
        damage_now=after.damage,
        health=after.health,
        destroyed=after.destroyed,
        cured=before.conditions if ability == INFUSE else (),
    )


def _ability_named(action: Consume) -> str:
    """Find a common ability by name or prefix. Anything else, or a prefix with another cost, is a card's own."""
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
        model = play.recruit(Model, owner, own_words(action.type.title(), play.language), numbered=True)
    elif action.new:
        raise Question(Text("What type is the new model?"), _types(action, ability))
    else:
        raise _who_consumes(play, action, ability)
    if action.type is None and model.type is None:
        raise Question(Text("What type is {model}?", model=model.name), _types(action, ability))
    if action.type and model.type and model.type != action.type:
        play.remark(
            Text(
                "{model} was a {old}, and is a {new} from now on.",
                model=model.name,
                old=term(model.type.title()),
                new=term(action.type.title()),
            )
        )
    return play.update(model, type=action.type or model.type)


def _types(action: Consume, ability: str) -> list[Option]:
    ranks = [rank for rank in THRESHOLDS if ability != INFUSE or rank != "follower"]
    return [Option(term(rank.title()), action.but(type=rank)) for rank in ranks]


def consumers_of(table: RivenstoneTable, player: Warband) -> list[Model]:
    """Return a player's models: the latest to consume first, then heroes before followers."""
    return sorted(table.pieces_of(player), key=lambda model: (-(model.consumed_at or 0), -(model.threshold or 0)))


def last_consumer(table: RivenstoneTable, player: Warband) -> Model | None:
    """Return the player's model that consumed last, if any has."""
    has_consumed = any(model.consumed_at for model in table.pieces_of(player))
    return consumers_of(table, player)[0] if has_consumed else None


def _who_consumes(play: StonePlay, action: Consume, ability: str) -> RuleError:
    """Offer one player's models: the actor's own if they can pay. The others' are a tap further."""
    table = play.table
    least = COMMON_COSTS.get(ability) or action.shards or 1
    players = table.players if action.player is None else [play.find(action.player, table.players, "player")]
    payers = sorted(
        (each for each in players if each.shards >= least),
        key=lambda each: (not play.owns(each), each.id != table.turn),
    )
    if not payers:
        return RuleError(
            Text.plural(
                "{ability} needs {count} shard in the reservoir. Harvest more, or use /adjust.",
                "{ability} needs {count} shards in the reservoir. Harvest more, or use /adjust.",
                count=least,
                ability=ability_name(ability),
            )
        )
    player, *others = payers
    models = [model for model in consumers_of(table, player) if can_use(table, model, ability, action.shards)]
    options = [Option(model.name, action.but(model=model.id, player=None, seen=model.consumed)) for model in models]
    options.append(Option(Text("Add a model for {player}", player=player.name), action.but(player=player.id, new=True)))
    options += [
        Option(Text("Use it for {player}…", player=other.name), action.but(player=other.id)) for other in others
    ]
    prompt = Text("Who uses {ability} for {player}?", ability=ability_name(ability), player=player.name)
    return Question(sentences(prompt, _too_dear(table, player, ability, action.shards)), options)


def _too_dear(table: RivenstoneTable, player: Warband, ability: str, shards: int | None) -> Text | None:
    """Say what an ability costs the models that are left out for want of shards."""
    costs = [
        Text("{model} needs {cost}", model=model.name, cost=cost)
        for model in consumers_of(table, player)
        if not model.destroyed and (cost := cost_of(model, ability, shards) or 0) > player.shards
    ]
    if not costs:
        return None
    return Text.plural(
        "{player} has {count} shard, and {costs}.",
        "{player} has {count} shards, and {costs}.",
        count=player.shards,
        player=player.name,
        costs=listed(costs[:_MOST_COSTS_TOLD]),
    )


def _price(model: Model, ability: str, action: Consume, reservoir: int) -> Price:
    if action.shards is not None and not 1 <= action.shards <= STAT_MAX:
        raise RuleError(Text("An ability costs 1 to {most:,} shards.", most=STAT_MAX))
    price = price_of(model, ability, action.shards)
    if price is None:
        raise _ask_cost(model, ability, action, reservoir)
    if action.shards is not None and action.shards != price.cost:
        problem = Text(
            "{ability} costs {model} {cost}, not {given}. Leave shards out.",
            ability=ability_name(ability),
            model=model.name,
            cost=price.cost,
            given=action.shards,
        )
        advice = Text("If its Infuse stat has changed, use /adjust stat:infuse.") if ability == INFUSE else None
        raise RuleError(sentences(problem, advice))
    return price


def _ask_cost(model: Model, ability: str, action: Consume, reservoir: int) -> Question:
    affordable = [cost for cost in USUAL_COSTS if cost <= reservoir]
    if ability == INFUSE:
        return ask_number(Text("What is the Infuse stat of {model}?", model=model.name), action, "shards", affordable)
    prompt = Text("How many shards does {ability} cost?", ability=ability_name(ability))
    close = [each.name for each in similar(ability, [Word(name) for name in COMMON_COSTS])]
    meant = [Option(Text("I meant {ability}", ability=term(name)), action.but(ability=name)) for name in close]
    return Question(prompt, [*meant, *ask_number(prompt, action, "shards", affordable).options])
