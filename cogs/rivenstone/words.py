"""Rivenstone's events in words."""

import functools
from collections.abc import Mapping, Sequence

from cogs.kit.present.blocks import Block, Caution, Result, Status
from cogs.kit.present.choices import Choice
from cogs.kit.present.dice import own_dice, threshold_meter
from cogs.kit.present.markdown import Markdown, Pictured, bold
from engine.base.model import Event
from engine.base.text import listed
from engine.base.wording import Text, sentences, term
from engine.rivenstone import actions as events
from engine.rivenstone.consume import ability_name
from engine.rivenstone.dice import FOCUS, INCHES
from engine.rivenstone.state import HarvestRoll, RivenstoneTable
from engine.rivenstone.vigor import FAILED_ROLL_DAMAGE


def tell(event: Event) -> list[Block]:
    match event:
        case events.Erupted():
            erupted = Text.plural(
                "🌋 Deposit {deposit} erupts: {reach}, {count} shard each",
                "🌋 Deposit {deposit} erupts: {reach}, {count} shards each",
                count=event.icons,
                deposit=event.deposit,
                reach=term(event.reach.title()),
            )
            return [Result(erupted)]
        case events.TokensCleared():
            return [Result(Text("Every deposit was exhausted, so all tokens came off."), small=True)]
        case events.HarvestFinished():
            untaken = Text.plural(
                "That leaves {count} shard untaken.", "That leaves {count} shards untaken.", count=event.left
            )
            return [
                Result(Markdown("✋ **{player}** is done harvesting", player=event.player)),
                Result(untaken, small=True),
            ]
        case events.HarvestUnclaimed():
            unclaimed = Text.plural(
                "{player} left {count} earlier shard unclaimed.",
                "{player} left {count} earlier shards unclaimed.",
                count=event.left,
                player=event.player,
            )
            return [Caution(unclaimed, small=True)]
        case events.Damaged():
            return _damaged(event)
        case events.Harvested():
            return [Result(_harvested(event)), _outcome(event.roll)]
        case events.VigorBurned():
            return [
                Result(Markdown("🔥 **{player}** burns a vigor", player=event.player)),
                Result(Markdown("**{model}** is unharmed after all", model=event.roll.model_name or Text("The model"))),
            ]
        case events.Consumed():
            return _consumed(event)
        case events.Destroyed():
            return [Result(Markdown("☠️ **{model}** is destroyed", model=event.model))]
        case events.Respawned():
            return [
                Result(Markdown("✨ **{model}** is back, with no damage, conditions or infusion", model=event.model))
            ]
    raise TypeError(f"{event.kind} has no words")


def brief(event: Event, others: Sequence[Event] = ()) -> str:
    """Tell an event in one line that says who was hurt, since the rest of it is no longer shown."""
    if isinstance(event, events.VigorBurned):
        return Markdown("{what}, saved by a 🔥 vigor", what=_harvested(event))
    line = _harvested(event) if isinstance(event, events.Harvested) else tell(event)[0].text
    harm = _harm_in_brief(event, others)
    if harm and isinstance(event, events.Harvested) and FOCUS in event.roll.faces:
        return Markdown("{what} {harm} unless a vigor saves it", what=line, harm=harm)
    return Markdown("{what} {harm}", what=line, harm=harm) if harm else line


def eruption_story(table: RivenstoneTable, burns: Mapping[HarvestRoll, Choice] | None = None) -> list[Block]:
    """Tell the open eruption and its harvests. The newest, and any that has one of the `burns`, are results."""
    eruption = table.eruption
    assert eruption is not None
    reach = Markdown(
        "Harvest within **{reach}** range ({inches}″), up to **{icons}** 💎 each."
        if eruption.icons
        else "It reaches **{reach}** range ({inches}″), and has no shards.",
        reach=term(eruption.reach.title()),
        inches=INCHES[eruption.reach],
        icons=eruption.icons,
    )
    die = Pictured(reach, [f"shard_{eruption.reach}_{eruption.icons}"], keeps_words=True)
    lines: list[Block] = [Result(Text("🌋 Deposit {deposit} erupts", deposit=eruption.deposit)), Result(die)]
    latest = {roll.player: roll for roll in eruption.harvests}
    for roll in eruption.harvests:
        burn = (burns or {}).get(roll) if roll is latest[roll.player] else None
        if roll is eruption.harvests[-1] or burn:
            lines.append(Result(whose_roll(table, roll), beside=burn))
        else:
            lines.append(Status(whose_roll(table, roll), small=True))
    return lines


def whose_roll(table: RivenstoneTable, roll: HarvestRoll) -> Text:
    """Tell a harvest roll with its player and model."""
    player = table.sides().get(roll.player) or Text("Someone")
    who = bold(player)
    if roll.model_name:
        who = Markdown("**{player}**'s {model}", player=player, model=roll.model_name)
    return sentences(who, _outcome(roll).text, Text("(entered)") if roll.entered else None)


def mining_story(event: events.Harvested, burn: Choice) -> list[Block]:
    return [Result(_harvested(event)), Result(_outcome(event.roll).text, beside=burn)]


def _harvested(event: events.Harvested | events.VigorBurned) -> Text:
    model = event.roll.model_name
    if model and event.roll.mined:
        return Markdown("⛏️ **{model}** mines a shard for {player}", model=model, player=event.player)
    if model:
        return Markdown("⛏️ **{model}** harvests a shard for {player}", model=model, player=event.player)
    if event.roll.mined:
        return Markdown("⛏️ **{player}** mines a shard", player=event.player)
    return Markdown("⛏️ **{player}** harvests a shard", player=event.player)


def _outcome(roll: HarvestRoll) -> Block:
    return _outcome_of(roll.faces, roll.hurt, roll.destroyed, roll.burned)


@functools.lru_cache(maxsize=512)
def _outcome_of(rolled: tuple[str, ...], hurt: bool, destroyed: bool, burned: bool) -> Block:
    """Word an outcome once. A few dice have few outcomes, and an eruption's card retells them all."""
    pictures = ["focus_burned" if burned and face == FOCUS else face for face in rolled]
    parts: list[str] = [own_dice("skill", rolled, pictures), Markdown("+1 💎")]
    if destroyed:
        parts.append(Markdown("☠️ **destroyed**"))
    elif hurt:
        parts.append(Markdown("💥 **{damage} damage**", damage=FAILED_ROLL_DAMAGE))
    if burned:
        parts.append(Text("🔥 vigor burned"))
    return Result(sentences(*parts))


def _harm_in_brief(event: Event, others: Sequence[Event]) -> Text | None:
    match event:
        case events.Harvested(roll=HarvestRoll(destroyed=True)) | events.Consumed(destroyed=True):
            return Text("☠️ destroyed")
        case events.Damaged() if any(isinstance(each, events.Destroyed) for each in others):
            return Text("☠️ destroyed")
        case events.Harvested(roll=HarvestRoll(hurt=True)):
            return Text("💥 {damage} damage", damage=FAILED_ROLL_DAMAGE)
        case events.Consumed(damage=damage) if damage:
            return Text("💥 {damage} damage", damage=damage)
    return None


def _consumed(event: events.Consumed) -> list[Block]:
    lines: list[Block] = [
        Result(Markdown("⚡ **{model}** uses {ability}", model=event.model, ability=ability_name(event.ability))),
        Result(Text("{player} spends {cost} 💎", player=event.player, cost=event.cost)),
    ]
    if event.healed:
        lines.append(Result(Text("Infusing removes {damage} damage first", damage=event.healed)))
    if event.cured:
        lines.append(Result(Text("Infusing clears {conditions}", conditions=listed(event.cured))))
    lines.append(Result(threshold_meter(_threshold_sum(event), event.total, event.threshold)))
    if event.destroyed:
        lines.append(Result(Markdown("☠️ **{model}** is **destroyed**", model=event.model)))
    elif event.damage_now:
        lines.append(_so_far(event))
    return lines


def _threshold_sum(event: events.Consumed) -> Text:
    if not event.damage:
        return Text("{total} consumed, Threshold {threshold}: no damage", total=event.total, threshold=event.threshold)
    return Markdown(
        "{total} consumed, Threshold {threshold}: 💥 **{damage} damage**",
        total=event.total,
        threshold=event.threshold,
        damage=event.damage,
    )


def _damaged(event: events.Damaged) -> list[Block]:
    if event.amount > 0:
        change = Markdown("💥 **{model}** takes {damage} damage", model=event.model, damage=event.amount)
    else:
        change = Markdown("💚 **{model}** heals {damage} damage", model=event.model, damage=-event.amount)
    return [Result(change), _so_far(event)]


def _so_far(event: events.Consumed | events.Damaged) -> Block:
    """Give a model's damage as a result, since the line has no name of its own to move with."""
    if event.health:
        return Result(Text("Damage so far: {damage} of {health} Health", damage=event.damage_now, health=event.health))
    return Result(Text("Damage so far: {damage}", damage=event.damage_now))
