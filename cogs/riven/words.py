"""RIVEN's events in words."""

from cogs.kit.present.markdown import bold, faces, plain, signed
from engine.base.model import Event
from engine.base.text import counted
from engine.riven import actions as events

_BANDS = {
    "Miss": ("❌", "It fails, and something else goes wrong."),
    "Partial": ("🔶", "It works, at a price."),
    "Hit": ("✅", "It works."),
    "Critical": ("🌟", "It goes better than hoped."),
}


def tell(event: Event) -> list[str]:
    match event:
        case events.Activated():
            successes = counted(event.actions, "success", "successes")
            turn = "the side keeps the turn" if event.keeps_turn else "**the turn is lost**"
            title = f"🎲 {bold(event.name)} gets {counted(event.actions, 'action')}"
            return [title, f"{faces(event.faces)} against {event.mettle}+: {successes}, so {turn}"]
        case events.EnemyChose():
            dice, average = counted(event.dice, "die", "dice"), f"{event.expected_actions:.1f}"
            return [f"-# By our sums, {dice} for {average} more actions on average."]
        case events.TurnFinished():
            return [f"➡️ {bold(event.side)} is done, and {bold(event.next_side)} is up"]
        case events.DownChanged():
            return [f"💀 {bold(event.name)} is Down" if event.down else f"✨ {bold(event.name)} is back up"]
        case events.SideBeaten():
            return [f"Every model of {bold(event.side)} is Down"]
        case events.Tested():
            return _tested(event)
        case events.ActionSpent():
            return [f"👣 {bold(event.name)} takes an action"]
        case events.OracleAnswered():
            kept = {"even": "", "likely": ", likely: the higher", "unlikely": ", unlikely: the lower"}[event.likelihood]
            asked = [f"> {plain(event.question)}"] if event.question else []
            return [f"🔮 The Oracle says: {event.answer}", *asked, f"{faces(event.faces)}{kept}"]
    raise TypeError(f"{event.kind} has no words")


def _tested(event: events.Tested) -> list[str]:
    mark, meaning = _BANDS[event.band]
    parts = [faces(event.faces)]
    parts += [f"+ {event.attribute} {event.value}"] if event.value else []
    parts += [signed(event.bonus)] if event.bonus else []
    title = f"{mark} {event.band}: {bold(event.name)} tests{f' {event.attribute}' if event.attribute else ''}"
    momentum = [] if event.momentum is None else [f"That earns 1 Momentum. Momentum is now **{event.momentum}**"]
    if event.band == "Critical" and event.momentum is None:
        momentum = ["-# No model was named, so I have added no Momentum. `/adjust` can."]
    return [title, f"{' '.join(parts)} = **{event.total}**", meaning, *momentum]
