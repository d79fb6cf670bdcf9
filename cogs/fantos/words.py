"""Fantos's events in words."""

from cogs.kit.present.blocks import Block, Caution, Detail, Result, Status
from cogs.kit.present.dice import own_dice
from cogs.kit.present.markdown import Markdown, signed
from engine.base.model import Event
from engine.base.text import listed
from engine.base.wording import Text, sentences
from engine.fantos import actions as events
from engine.fantos.state import Score


def tell(event: Event) -> list[Block]:
    match event:
        case events.Harvested():
            return _harvested(event)
        case events.HarvestCancelled():
            return [
                Result(Markdown("🚫 The Harvest of **{player}** is cancelled", player=event.player)),
                Result(Text("{shards} 💎 go back, and the Legacies stay tasked.", shards=event.returned)),
            ]
        case events.Fought():
            return _fought(event)
        case events.WarUnanswered():
            closed = Text(
                "{defender} never answered the War of {attacker}, so it is closed.",
                defender=event.defender,
                attacker=event.attacker,
            )
            return [Caution(closed, small=True)]
        case events.TurnTaken():
            started = Text("This starts {player}'s turn, so their Legacies are free again.", player=event.player)
            return [Result(started, small=True)]
        case events.Nominated():
            nominated = Markdown(
                "👑 **{player}** nominates **{nominee}** for Tribute", player=event.player, nominee=event.nominee
            )
            return [Result(nominated), Result(Text("Settle the Tribute at the table."))]
        case events.ShardsMoved():
            moved = Markdown.plural(
                "💎 **{giver}** gives **{taker}** {count} shard",
                "💎 **{giver}** gives **{taker}** {count} shards",
                count=event.shards,
                giver=event.giver,
                taker=event.taker,
            )
            return [Result(moved)]
        case events.Hired():
            hired = Markdown("🤝 **{player}** hires **{legacy}**", player=event.player, legacy=event.name)
            terms = Text(
                "Harvest {harvest} · War {war} · {cost} 💎 paid", harvest=event.harvest, war=event.war, cost=event.cost
            )
            return [Result(hired), Result(terms)]
        case events.ZodrazDrawn():
            ruling = Text(
                "By our ruling {player} finishes this turn, and each other Citadel has one more.", player=event.player
            )
            return [Result(Text("🌑 Zodraz is drawn: this is the last round")), Result(ruling, small=True)]
        case events.LastTurn():
            return [Result(Markdown("🌑 **{player}** has the last turn of the game", player=event.player))]
        case events.LastRoundOver():
            return [Result(Text("🏁 The last round is over"))]
    raise TypeError(f"{event.kind} has no words")


def _sum(score: Score) -> Text:
    """Add up a score: its Legacies' stats, its dice and its Laborers."""
    dice = own_dice("fantos", score.faces)
    terms = sentences(
        Markdown("Legacies {base} + dice {dice}", base=score.base, dice=dice) if score.helpers else dice,
        signed(score.laborers, Text("Laborers")) if score.laborers else None,
    )
    return Markdown("{terms} = **{total}**", terms=terms, total=score.total)


def _tasked(score: Score) -> Block:
    if not score.helpers:
        return Detail(Text("With no defender it is one die, and no Laborers."), small=True)
    party = [
        Text("{legacy} ({stat})", legacy=each.name, stat=each.stat) if each.name else str(each.stat)
        for each in score.helpers
    ]
    return Detail(Text("Tasked: {party}", party=listed(party)), small=True)


def _harvested(event: events.Harvested) -> list[Block]:
    if event.labored:
        title = Markdown.plural(
            "🌾 **{player}** harvests {count} shard, after Laborer {by:+}",
            "🌾 **{player}** harvests {count} shards, after Laborer {by:+}",
            count=event.taken,
            player=event.player,
            by=event.labored,
        )
    else:
        title = Markdown.plural(
            "🌾 **{player}** harvests {count} shard",
            "🌾 **{player}** harvests {count} shards",
            count=event.taken,
            player=event.player,
        )
    lines = [Result(title), Result(_sum(event.score)), _tasked(event.score)]
    if shortfall := event.score.total - event.taken:
        lines.append(
            Caution(
                Markdown("Only {taken} could be taken: **{shortfall} short**", taken=event.taken, shortfall=shortfall)
            )
        )
    return [*lines, Result(Text("Now put a Trial card into play."))]


def _fought(event: events.Fought) -> list[Block]:
    attack, defence = event.attack, event.defence
    if defence is None:
        title = Markdown(
            "⚔️ **{attacker}** attacks **{defender}** with {total}",
            attacker=event.attacker,
            defender=event.defender,
            total=attack.total,
        )
        return [Result(title), Result(_sum(attack)), _tasked(attack)]
    scores = Text(
        "⚔️ War: {attacker} {attack}, {defender} {defence}",
        attacker=event.attacker,
        attack=attack.total,
        defender=event.defender,
        defence=defence.total,
    )
    gap = attack.total - defence.total
    if gap:
        leader = event.attacker if gap > 0 else event.defender
        verdict = Markdown("**{player}** is ahead by **{gap}**.", player=leader, gap=abs(gap))
    else:
        verdict = Markdown("**A tie**.")
    return [
        Result(scores),
        Status(Markdown("**{player}** attacks", player=event.attacker), _sum(attack)),
        _tasked(attack),
        Status(Markdown("**{player}** defends", player=event.defender), _sum(defence)),
        _tasked(defence),
        Result(sentences(verdict, Text("Move any spoils by your rulebook."))),
    ]
