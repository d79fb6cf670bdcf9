"""The defence card: one for each foe turn, redrawn as its targets roll."""

from collections.abc import Sequence

from cogs.kit.present.cards import Choice, Group
from cogs.kit.present.markdown import bold, percent, plain
from cogs.riftwalker import words
from engine.base.model import Event
from engine.base.names import by_id
from engine.base.text import counted, listed
from engine.riftwalker.actions import Check
from engine.riftwalker.events import Defended, FoesActed, Redirected
from engine.riftwalker.fight.checks import chance_to_pass, dice_for
from engine.riftwalker.fight.defences import threat_of
from engine.riftwalker.state import Defence, RiftTable, Volley, Walker

ON_THE_CARD = (FoesActed, Defended, Redirected)


def volley_shown(table: RiftTable, events: Sequence[Event]) -> Volley | None:
    """The foe turn that these events are all about, if there is just one."""
    ids = {event.volley for event in events if isinstance(event, ON_THE_CARD)}
    return next((volley for volley in table.volleys if {volley.id} == ids), None)


def story(table: RiftTable, volley: Volley) -> list[str]:
    lines = [words.volley_title(volley.deeds)]
    for index, deed in enumerate(volley.deeds):
        lines += [""] * bool(index) + words.deed(deed, alone=len(volley.deeds) == 1)
        if deed.move and deed.pool and not table.pieces:
            lines.append(f"Aimed at {words.targets(deed.move)}")
        for defence in (each for each in volley.defences if each.deed == index):
            walker = _walker(table, defence)
            result = words.outcome(defence.outcome) if defence.outcome else _to_roll(table, volley, defence)
            lines.append(f"🛡️ {bold(walker.name)} {result}")
    return lines


def still_open(table: RiftTable, besides: Volley | None) -> list[str]:
    """The oldest foe turn that is waiting for rolls, other than the card's own."""
    waiting = [volley for volley in table.volleys if volley.open and volley is not besides]
    if not waiting:
        return []
    deed, later = waiting[0].deeds[waiting[0].open[0].deed], sum(len(volley.open) for volley in waiting[1:])
    who = listed(dict.fromkeys(plain(_walker(table, defence).name) for defence in waiting[0].open))
    return [f"⏳ Still to defend against {plain(deed.name)}: {who}{f'; then {later} more' * bool(later)}"]


def rolls(table: RiftTable, volley: Volley, *, stay: bool) -> Group:
    """One tap rolls all of a Walker's defences on the card. Real dice are answered one at a time."""
    waiting: dict[int, list[Defence]] = {}
    for defence in volley.open:
        waiting.setdefault(defence.walker, []).append(defence)
    choices = []
    for first, *others in waiting.values():
        name, odds = table.label(_walker(table, first)), _odds(table, volley, first)
        if table.settings.dice == "real":
            check = Check(walker=first.walker, defence=first.id)
            choices.append(Choice(f"{name}: Pass", check.but(rolled="pass"), "good", odds, stay=stay))
            choices.append(Choice(f"{name}: Fail", check.but(rolled="fail"), "danger", stay=stay))
        else:
            label = f"Roll {name}{f' ×{len(others) + 1}' * bool(others)}"
            choices.append(
                Choice(label, Check(walker=first.walker, volley=volley.id), "good", "" if others else odds, stay=stay)
            )
    return Group("🛡️ Defend…", choices, wide=10, more=Check())


def _walker(table: RiftTable, defence: Defence) -> Walker:
    walker = by_id(defence.walker, table.pieces)
    assert walker is not None
    return walker


def _odds(table: RiftTable, volley: Volley, defence: Defence) -> str:
    deed = volley.deeds[defence.deed]
    if table.hides or deed.pool is None:
        return ""
    return percent(chance_to_pass(table, _walker(table, defence), deed.pool, threat_of(table, deed)))


def _to_roll(table: RiftTable, volley: Volley, defence: Defence) -> str:
    deed = volley.deeds[defence.deed]
    if not (odds := _odds(table, volley, defence)) or deed.pool is None:
        return "to roll"
    dice = dice_for(_walker(table, defence), deed.pool, threat_of(table, deed))
    return f"{counted(dice, 'die', 'dice')}, {plain(odds)} to pass"
