"""The defence card: one for each foe turn, redrawn as its targets roll."""

from collections.abc import Sequence

from cogs.kit.present.blocks import Block, Detail, Result, Status
from cogs.kit.present.choices import MENU_SIZE, Choice, Group
from cogs.kit.present.markdown import Markdown, bold, dotted, names, percent
from cogs.riftwalker import words
from engine import legal_actions
from engine.base.model import Event, Ref
from engine.base.names import by_id
from engine.base.text import listed
from engine.base.wording import Text, term
from engine.riftwalker.actions import Check, Redirect, RollRest
from engine.riftwalker.events import Defended, FoeFell, FoesActed, OutChanged, Redirected
from engine.riftwalker.fight.checks import chance_to_pass, dice_for
from engine.riftwalker.fight.defences import dice_lost
from engine.riftwalker.state import Deed, Defence, RiftTable, Volley, Walker

ON_THE_CARD = (FoesActed, Defended, Redirected)
_MOST_JUST_ROLLED = 2


def is_on_the_card(event: Event) -> bool:
    """Whether `story` tells an event. It tells a sacrifice with its move, so that a redrawn card keeps it."""
    if isinstance(event, OutChanged):
        return event.out
    return isinstance(event, ON_THE_CARD) or (isinstance(event, FoeFell) and event.fate == "sacrificed")


def volley_shown(table: RiftTable, events: Sequence[Event]) -> Volley | None:
    """Return the foe turn that these events are all about, if there is just one."""
    ids = {event.volley for event in events if isinstance(event, ON_THE_CARD)}
    return next((volley for volley in table.volleys if {volley.id} == ids), None)


def story(table: RiftTable, volley: Volley, events: Sequence[Event] = ()) -> list[Block]:
    """Tell a foe turn: each move, and under it each defence as it stands."""
    # These stay on the first page: what was just rolled, and what is rolled next.
    current = {each.id for each in (*_just_rolled(table, volley, events), *volley.open[:1])}
    is_alone = len(volley.deeds) == 1
    is_retold = bool(events) and not any(isinstance(each, FoesActed) for each in events)
    blocks: list[Block] = [Result(words.volley_title(volley.deeds))]
    for index, deed in enumerate(volley.deeds):
        told = words.deed(deed, alone=is_alone, terms=Result if is_alone else _role_of_terms(volley, index))
        # A move that the channel has seen makes way for the newest rolls, unless the next attack will meet it.
        if is_retold and not any(effect.verb in ("guard", "barrier") for effect in deed.effects):
            heading = 0 if is_alone else 1
            told[heading:] = map(_as_seen, told[heading:])
        defences = [each for each in volley.defences if each.deed == index]
        told += [(Result if each.id in current else Status)(_standing(table, volley, each)) for each in defences]
        if not defences:
            told += _untargeted(table, volley, deed)
        if not is_alone and not any(isinstance(each, Result) for each in told[1:]):
            # Statuses leave the page from the last, so a foe's name never goes before the lines under it.
            told[0] = told[0].as_role(Status)
        blocks += told if is_alone else [told[0], *(each.listed_under(told[0]) for each in told[1:])]
    # One line, since their rolls may be on the next page.
    if out := [each.walker for each in events if isinstance(each, OutChanged) and each.out]:
        went = Markdown.plural(
            "💤 {walkers} is **out**", "💤 {walkers} are **out**", count=len(out), walkers=names(out)
        )
        blocks.append(Result(went))
    return blocks


def still_open(table: RiftTable, besides: Volley | None) -> list[Block]:
    """Tell the oldest move that is waiting for rolls, other than the card's own. Its own card has shrunk by then."""
    waiting = [volley for volley in table.volleys if volley.open and volley is not besides]
    if not waiting:
        return []
    volley = waiting[0]
    index = volley.open[0].deed
    deed = volley.deeds[index]
    assert deed.move and deed.pool
    walkers = [_defender(table, deed, each) for each in volley.open if each.deed == index]
    line = dotted(
        Text("⏳ Still to defend against {foe}: {walkers}", foe=deed.name, walkers=listed(walkers)),
        deed.move.name,
        words.check_of(deed),
        words.at_stake(deed),
    )
    if later := sum(len(each.open) for each in waiting) - len(walkers):
        line = Text("{defences}; then {count} more", defences=line, count=later)
    # The card's own defences are rolled first.
    return [Status(line) if besides and besides.open else Result(line)]


def rolls(table: RiftTable, volley: Volley, *, stay: bool = False) -> Group:
    """Offer the legal answers to one foe turn."""
    waiting: dict[Ref | None, list[Defence]] = {}
    for defence in volley.open:
        waiting.setdefault(defence.walker, []).append(defence)
    choices = []
    for check in legal_actions(table, only=Check):
        defences = waiting.get(check.walker)
        if not defences or (check.volley != volley.id and check.defence != defences[0].id):
            continue
        name = table.label(_walker(table, defences[0]))
        if check.rolled == "pass":
            choices.append(Choice(Text("Pass: {walker}", walker=name), check, stay=stay))
        elif check.rolled == "fail":
            choices.append(Choice(Text("Fail: {walker}", walker=name), check, stay=stay))
        elif len(defences) > 1:
            choices.append(
                Choice(Text("Defend: {walker} ×{count}", walker=name, count=len(defences)), check, stay=stay)
            )
        else:
            choices.append(Choice(Text("Defend: {walker}", walker=name), check, stay=stay))
    return Group(Text("🛡️ Defend with another…"), choices, wide=min(len(choices), MENU_SIZE), more=Check())


def for_the_gm(table: RiftTable, volley: Volley) -> list[Choice]:
    """Offer the GM's buttons for a foe turn."""
    # With no map, a move at those near starts on one Walker, so its targets are often changed.
    aims = {deed.move.targets for deed in volley.deeds if deed.move}
    is_picked = "picked" in aims
    # With no GM, anyone can tap the one Defend button.
    is_needless = not table.has_a_gm and len({each.walker for each in volley.open}) == 1
    redirections = legal_actions(table, only=Redirect) if is_picked or ("near" in aims and not table.map) else []
    return [
        *(
            Choice(Text("Change targets"), each, is_spare=not is_picked)
            for each in redirections
            if each.volley == volley.id
        ),
        *(
            Choice(Text("Roll the rest (GM)" if table.has_a_gm else "Roll for everyone"), each)
            for each in legal_actions(table, only=RollRest)
            if each.volley == volley.id and not is_needless
        ),
    ]


def _walker(table: RiftTable, defence: Defence) -> Walker:
    walker = by_id(defence.walker, table.pieces)
    assert walker is not None
    return walker


def _odds(table: RiftTable, volley: Volley, defence: Defence) -> str:
    deed = volley.deeds[defence.deed]
    if table.hides or deed.pool is None:
        return ""
    walker = _walker(table, defence)
    return percent(chance_to_pass(table, walker, deed.pool_of(walker), dice_lost(table, deed, deed.pool_of(walker))))


def _just_rolled(table: RiftTable, volley: Volley, events: Sequence[Event]) -> list[Defence]:
    """Return the first few of the defences that these events settled, which are each Walker's latest."""
    unmatched = [(event.walker, event.outcome) for event in events if isinstance(event, Defended)]
    rolled = []
    for defence in reversed(volley.defences):
        if defence.outcome and (settled := (_walker(table, defence).name, defence.outcome)) in unmatched:
            unmatched.remove(settled)
            rolled.append(defence)
    # A failure matters more.
    rolled.reverse()
    rolled.sort(key=lambda each: bool(each.outcome and each.outcome.roll.successes))
    return rolled[:_MOST_JUST_ROLLED]


def _as_seen(block: Block) -> Block:
    return Status(*block.texts, small=block.small) if isinstance(block, Result) else block


def _role_of_terms(volley: Volley, index: int) -> type[Block]:
    """Return the role of a move's check and its stakes."""
    if volley.deeds[index].pool and not volley.defences:
        # With no Walkers at the table, they are all that the move has to say.
        return Status
    return Result if volley.open and volley.open[0].deed == index else Detail


def _untargeted(table: RiftTable, volley: Volley, deed: Deed) -> list[Block]:
    """Say why a move that calls for a check has no defences, if there is a reason to give."""
    if deed.move is None or deed.pool is None:
        return []
    if not table.standing and not volley.defences:
        return [Status(Text("Aimed at {targets}", targets=words.targets(deed.move)))]
    return [Status(Text("Nobody is near, so it hits nobody."))] if table.map and not table.result else []


def _standing(table: RiftTable, volley: Volley, defence: Defence) -> Text:
    """Say how a defence went, or what it will roll."""
    walker = _walker(table, defence)
    name = table.label(walker)
    if defence.outcome:
        return Markdown("🛡️ **{walker}** {outcome}", walker=name, outcome=words.outcome(defence.outcome))
    deed = volley.deeds[defence.deed]
    pool = deed.pool_of(walker)
    defender = bold(name)
    if pool != deed.pool:
        defender = Markdown("**{walker}** with {pool}", walker=name, pool=term(pool.title()))
    if not (odds := _odds(table, volley, defence)):
        return Markdown("🛡️ {defender} must defend", defender=defender)
    return Markdown.plural(
        "🛡️ {defender}: {count} die, {odds} to pass",
        "🛡️ {defender}: {count} dice, {odds} to pass",
        count=dice_for(walker, pool, dice_lost(table, deed, pool)),
        defender=defender,
        odds=odds,
    )


def _defender(table: RiftTable, deed: Deed, defence: Defence) -> str:
    """Name a Walker, and at a table with real dice, how many to pick up."""
    walker = _walker(table, defence)
    if table.hides or table.settings.dice != "real" or not deed.pool:
        return table.label(walker)
    dice = dice_for(walker, deed.pool_of(walker), dice_lost(table, deed, deed.pool_of(walker)))
    return Text.plural("{walker} ({count} die)", "{walker} ({count} dice)", count=dice, walker=table.label(walker))
