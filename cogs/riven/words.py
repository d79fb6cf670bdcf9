"""RIVEN's events in words."""

from cogs.kit.present.blocks import Aside, Block, Caution, Result
from cogs.kit.present.dice import d6
from cogs.kit.present.markdown import Markdown, signed
from cogs.riven._mission_words import tell_of_a_mission
from engine.base.model import Event
from engine.base.wording import Text, sentences, term
from engine.riven import actions as events
from engine.riven.checks import BANDS

# Each band's emoji, and what it means.
_BANDS = dict(
    zip(
        BANDS,
        (
            ("❌", Text("It fails, and something else goes wrong.")),
            ("🔶", Text("It works, at a price.")),
            ("✅", Text("It works.")),
            ("🌟", Text("It goes better than hoped.")),
        ),
        strict=True,
    )
)


def tell(event: Event) -> list[Block]:
    match event:
        case events.Activated():
            return _activated(event)
        case events.EnemyChose():
            plan = Text.plural(
                "I chose {count} die, which gives the Enemy the most actions on average.",
                "I chose {count} dice, which give the Enemy the most actions on average.",
                count=event.dice,
            )
            return [Aside(plan)]
        case events.TurnFinished():
            return [
                Result(Markdown("➡️ **{side}** is done, and **{next}** is up", side=event.side, next=event.next_side))
            ]
        case events.DownChanged(down=True):
            return [Result(Markdown("💀 **{model}** is Down", model=event.name))]
        case events.DownChanged():
            return [Result(Markdown("✨ **{model}** is back up", model=event.name))]
        case events.SideBeaten():
            return [Result(Markdown("Every model of **{side}** is Down", side=event.side))]
        case events.Tested():
            return _tested(event)
        case events.ActionSpent():
            return [Result(Markdown("👣 **{model}** takes an action", model=event.name))]
    if blocks := _of_a_target(event) or tell_of_a_mission(event):
        return blocks
    raise TypeError(f"{event.kind} has no words")


def _of_a_target(event: Event) -> list[Block]:
    match event:
        case events.Wounded():
            wounded = Markdown.plural(
                "🩸 **{model}** has {count} wound",
                "🩸 **{model}** has {count} wounds",
                count=event.wounds,
                model=event.name,
            )
            return [Result(wounded)]
        case events.EnemySuggested():
            return [Result(_suggestion(event))]
    return []


def _suggestion(event: events.EnemySuggested) -> Text:
    match event.attribute:
        case "might":
            return Markdown("💭 It might close on **{target}**, and strike.", target=event.target)
        case "agility":
            return Markdown("💭 It might keep its distance, and shoot at **{target}**.", target=event.target)
        case "wit":
            return Markdown("💭 It might try to trick or unnerve **{target}**.", target=event.target)
    return Markdown("💭 It might turn its powers on **{target}**.", target=event.target)


def _activated(event: events.Activated) -> list[Block]:
    count = event.actions
    title = Markdown.plural(
        "🎲 **{model}** gets {count} action", "🎲 **{model}** gets {count} actions", count=count, model=event.name
    )
    roll = Markdown.plural(
        "{dice} against Mettle {mettle}+: {count} success",
        "{dice} against Mettle {mettle}+: {count} successes",
        count=count,
        dice=d6(event.faces, (face >= event.mettle for face in event.faces)),
        mettle=event.mettle,
    )
    if not event.keeps_turn:
        roll = Markdown("{roll}, **too few to keep the turn**", roll=roll)
    return [Result(title), Result(roll)]


def _tested(event: events.Tested) -> list[Block]:
    emoji, meaning = _BANDS[event.band]
    band = term(event.band)
    attribute = term(event.attribute) if event.attribute else ""
    if attribute and event.target:
        title = Markdown(
            "{emoji} {band}: **{model}** tests {attribute} on **{target}**",
            emoji=emoji,
            band=band,
            model=event.name,
            attribute=attribute,
            target=event.target,
        )
    elif event.target:
        title = Markdown(
            "{emoji} {band}: **{model}** tests on **{target}**",
            emoji=emoji,
            band=band,
            model=event.name,
            target=event.target,
        )
    elif attribute:
        title = Markdown(
            "{emoji} {band}: **{model}** tests {attribute}",
            emoji=emoji,
            band=band,
            model=event.name,
            attribute=attribute,
        )
    else:
        title = Markdown("{emoji} {band}: **{model}** tests", emoji=emoji, band=band, model=event.name)
    terms = sentences(
        d6(event.faces),
        signed(event.value, attribute) if event.value else None,
        signed(event.bonus) if event.bonus else None,
    )
    lines: list[Block] = [
        Result(title),
        Result(Markdown("{terms} = **{total}**", terms=terms, total=event.total)),
        Result(meaning),
    ]
    if event.momentum is not None:
        lines.append(Result(Markdown("Momentum rises by 1, to **{momentum}**.", momentum=event.momentum)))
    elif event.band == "Critical":
        lines.append(Caution(Markdown("No model was named, so I have added no Momentum. `/adjust` can."), small=True))
    return lines
