"""Rift Walker's events in words: in full for a card, and in brief for its record."""

import contextlib
from collections.abc import Sequence

from cogs.kit.present.blocks import Block, Caution, Detail, Result
from cogs.kit.present.dice import d6
from cogs.kit.present.markdown import Markdown, bold, dotted, names
from cogs.kit.present.marks import lasting
from cogs.riftwalker import words
from cogs.riftwalker._power_words import tell_of_a_power
from cogs.riftwalker._scene_words import tell_of_a_scene, worked_on
from engine.base._own_names import spellings
from engine.base.errors import RuleError
from engine.base.model import Event
from engine.base.text import listed
from engine.base.wording import Series, Text, term
from engine.riftwalker import events
from engine.riftwalker.notation.bestiary import Consequence
from engine.riftwalker.notation.clauses import read_condition
from engine.riftwalker.state import CheckRoll, Ending, Outcome

_MOST_IN_BRIEF = 3
_STATS = {"endurance": Text("Endurance"), "will": Text("Will"), "hp": Text("HP"), "threat": Text("Threat")}


def tell(event: Event) -> list[Block]:
    blocks = tell_of_a_scene(event) or tell_of_a_power(event) or _tell(event)
    if isinstance(event, events.FoesAdded) and event.about:
        blocks.insert(1, Detail(Markdown("*{about}*", about=event.about)))
    return blocks


def _tell(event: Event) -> list[Block]:
    match event:
        case events.FoesAdded(names=(_, _, *_), encounter=None):
            entering = Text.plural("👹 {count} foe enters", "👹 {count} foes enter", count=len(event.names))
            return [Result(entering), Detail(names(event.names))]
        case events.FoesActed():
            deeds = [block for each in event.deeds for block in words.deed(each, alone=len(event.deeds) == 1)]
            return [Result(words.volley_title(event.deeds)), *deeds]
        case events.FoeReacted():
            lines = words.effects_in_words(event.foe, event.effects)
            return [*map(Result, lines)] or [Result(Markdown("**{foe}** has nobody to help.", foe=event.foe))]
        case events.Checked():
            modifier = event.modifier and Text.plural(
                "{dice:+} die", "{dice:+} dice", count=abs(event.modifier), dice=event.modifier
            )
            return [Result(dotted(_checked(event), event.label)), Result(dotted(_successes(event.roll), modifier))]
        case events.Attacked():
            roll = Series(" ", [term(event.roll.pool.title()), _successes(event.roll)])
            return [Result(_attacked(event)), Result(roll)]
        case events.FoeHit():
            return _hit(event)
        case events.MoraleChecked():
            return _morale_checked(event)
        case events.FightRenewed():
            return [Caution(Text("The last fight was over, so this is a new one."), small=True)]
        # As a caution, an ending is on the first page even when the results fill several.
        case events.FightWon():
            return [Caution(Markdown("🏆 **No foe is left standing**"))]
        case events.FightEnded():
            return [Caution(_ending(event.ending))]
    if text := _of_a_foe(event) or _of_a_walker(event) or _of_the_fight(event):
        return [Result(text)]
    raise TypeError(f"{event.kind} has no words")


def alike_hits(happened: Sequence[Event]) -> tuple[list[Block], list[Event]]:
    """Tell a blow that hit many foes alike in a line or two, and return the events that this covers."""
    hits = [each for each in happened if isinstance(each, events.FoeHit)]
    hits = [each for each in hits if not (each.guarded or each.scene or _barrier(each))]
    hits = [each for each in hits if (each.stat, each.amount) == (hits[0].stat, hits[0].amount)]
    if len(hits) < _MOST_IN_BRIEF or hits[0].amount is None:
        return [], []
    falls = [each for each in happened if isinstance(each, events.FoeFell) and each.foe in {hit.foe for hit in hits}]
    fallen = [each.foe for each in falls]
    standing = [
        hit.foe if hit.left is None else Markdown("{foe} (**{left}** left)", foe=hit.foe, left=hit.left)
        for hit in hits
        if hit.foe not in fallen
    ]
    lost = Markdown(
        "💥 Each loses **{amount}** {stat}: {foes}",
        amount=hits[0].amount,
        stat=_STATS[hits[0].stat],
        foes=listed(standing),
    )
    ended = Markdown.plural(
        "☠️ {foes} is defeated", "☠️ {foes} are defeated", count=len(fallen), foes=listed(map(bold, fallen))
    )
    return [Result(text) for text, foes in ((lost, standing), (ended, fallen)) if foes], [*hits, *falls]


def brief(event: Event, others: Sequence[Event]) -> str:
    """Tell a step in one line, with who was hurt, who fell and how the fight ended."""
    hits = [each for each in others if isinstance(each, events.FoeHit)]
    first = _brief(event)
    if barrier := next(filter(None, map(_barrier, hits)), None):
        what_it_did = Text("a barrier stops it") if barrier == "held" else Text("it breaks a barrier")
        first = dotted(tell(event)[0].text, what_it_did)
    if answer := next((each for each in others if isinstance(each, events.Negated)), None):
        first = dotted(first, _brief(answer))
    guards = [Markdown("its guard **{foe}** takes it", foe=hit.foe) for hit in hits if hit.guarded]
    # Who fell matters more than each roll, where not all fit.
    lasting: list[Event] = [each for each in others if isinstance(each, events.FoeFell | events.OutChanged)]
    rolls = [each for each in others if isinstance(each, events.Defended | events.MoraleChecked)]
    lasting = [*lasting, *rolls] if len(lasting) + len(rolls) > _MOST_IN_BRIEF else [*rolls, *lasting]
    parts = [first, *guards, *map(_brief, lasting[:_MOST_IN_BRIEF])]
    if len(lasting) > _MOST_IN_BRIEF:
        parts.append(Text("{count} more", count=len(lasting) - _MOST_IN_BRIEF))
    following = (each for each in others if isinstance(each, events.FoesActed | events.FightWon | events.FightEnded))
    return dotted(*parts, *map(_brief, following))


def _brief(event: Event) -> str:
    match event:
        case events.FoesActed(deeds=(_, _, *_)):
            moves = listed(dict.fromkeys(each.move.name for each in event.deeds if each.move)) or Text("no move")
            return Markdown("{foes_act}: {moves}", foes_act=words.volley_title(event.deeds), moves=moves)
        case events.Defended(outcome=Outcome(roll=CheckRoll(successes=0), taken=0)):
            return Markdown("❌ **{walker}** fails to defend", walker=event.walker)
        case events.Defended(outcome=Outcome(roll=CheckRoll(successes=0), taken=taken)):
            return Markdown("❌ **{walker}** fails to defend, and takes {taken}", walker=event.walker, taken=taken)
        case events.Defended():
            return Markdown("✅ **{walker}** defends", walker=event.walker)
        case events.Attacked(walker=walker, foe=foe, damage=damage, hinder=True) if damage:
            return Markdown("⚔️ **{walker}** hinders **{foe}** for {damage}", walker=walker, foe=foe, damage=damage)
        case events.Attacked(walker=walker, foe=foe, damage=damage, scene=True) if damage:
            return Markdown(
                "🎯 **{walker}** makes {amount} progress on **{scene}**", walker=walker, scene=foe, amount=damage
            )
        case events.Attacked(walker=walker, foe=foe, damage=damage) if damage:
            return Markdown("⚔️ **{walker}** hits **{foe}** for {damage}", walker=walker, foe=foe, damage=damage)
    return tell(event)[0].text


def _of_a_foe(event: Event) -> Text | None:
    match event:
        case events.FoesAdded(encounter=str(encounter)):
            return Markdown("👹 The encounter **{encounter}** begins", encounter=encounter)
        case events.FoesAdded(names=(name,)):
            return Markdown("👹 **{foe}** enters the fight", foe=name)
        case events.Redirected():
            return Markdown(
                "🎯 {move} now checks the {pool} of {walkers}",
                move=event.move,
                pool=term(event.pool.title()),
                walkers=names(event.walkers) or Text("its targets"),
            )
        case events.FoeFell():
            return _fell(event)
        case events.FoeRemoved():
            return Markdown("**{foe}** is taken off the table", foe=event.foe)
        case events.Negated():
            condition = event.power or event.condition or Text("a Power told aloud")
            return Markdown("✋ **{foe}** spends an action to negate {condition}", foe=event.foe, condition=condition)
    return None


def _of_a_walker(event: Event) -> Text | None:
    match event:
        case events.Defended():
            outcome = words.outcome(event.outcome)
            return Markdown(
                "🛡️ **{walker}** against {move}: {outcome}", walker=event.walker, move=event.move, outcome=outcome
            )
        case events.Healed():
            return Markdown(
                "💚 **{walker}** regains {amount} {pool}, to **{now}**",
                walker=event.walker,
                amount=event.amount,
                pool=term(event.pool.title()),
                now=event.now,
            )
        case events.WalkerHit():
            return words.harm_done(Markdown("💥 **{walker}** is hit", walker=event.walker), event.outcome)
        case events.WoundHealed():
            return Markdown(
                "🩹 **{walker}** heals a critical wound, leaving **{left}**", walker=event.walker, left=event.left
            )
        case events.AwayChanged(away=True):
            return Markdown("🚪 **{walker}** is away, and is not targeted or waited for", walker=event.walker)
        case events.AwayChanged():
            return Markdown("👋 **{walker}** is back", walker=event.walker)
        case events.OutChanged(out=True):
            return Markdown("💤 **{walker}** is **out**", walker=event.walker)
        case events.OutChanged():
            return Markdown("✨ **{walker}** is back in", walker=event.walker)
        case events.Rested(amount=int(amount)):
            return Text("🏕️ The party rests: {amount} back in every pool, and no conditions", amount=amount)
        case events.Rested():
            return Text("🏕️ The party rests, and is at full strength")
        case events.PartyLoaded():
            return Markdown("🎒 The party **{party}** is back", party=event.name)
    return None


def _in_words(condition: str) -> str:
    """A Walker's condition is stored in the notation, whose pools and ends are English."""
    with contextlib.suppress(RuleError):
        read = read_condition(condition)
        if read.pool or read.until or read.rounds:
            return words.condition_in_words(read)
    return condition


def _of_the_fight(event: Event) -> Text | None:
    match event:
        case events.Afflicted() if event.condition in spellings("Condition"):
            return Markdown("🌀 A Condition takes hold of **{target}**", target=event.target)
        case events.Afflicted() if event.condition in spellings("Power"):
            return Markdown("🌀 A Power strikes **{target}**", target=event.target)
        case events.Afflicted():
            return Markdown(
                "🌀 **{target}** now has {condition}",
                target=event.target,
                condition=lasting(bold(_in_words(event.condition)), event.rounds),
            )
        case events.ConditionEnded():
            return Markdown("✨ **{target}** is free of {condition}", target=event.target, condition=event.condition)
        case events.ClockSet(rounds=0):
            return Markdown("⏳ The clock **{clock}** is taken away", clock=event.name)
        case events.ClockSet(then=Consequence() as then):
            return Markdown.plural(
                "⏳ **{clock}**: {count} round left, then {consequence}",
                "⏳ **{clock}**: {count} rounds left, then {consequence}",
                count=event.rounds,
                clock=event.name,
                consequence=words.consequence(then),
            )
        case events.ClockSet():
            return Markdown.plural(
                "⏳ **{clock}**: {count} round left",
                "⏳ **{clock}**: {count} rounds left",
                count=event.rounds,
                clock=event.name,
            )
        case events.FightResumed():
            return Text("⚔️ The fight goes on")
        case events.SideUp():
            return Text("➡️ The Walkers are up") if event.side == "walkers" else Text("➡️ The foes are up")
        case events.FightCleared():
            return Text("🧹 The table is clear for the next fight")
        case events.GmChanged():
            return Markdown("**{player}** is the GM", player=event.player)
    return None


def _fell(event: events.FoeFell) -> Text:
    match event.fate:
        case "fled":
            return Markdown("🏃 **{foe}** flees", foe=event.foe)
        case "sacrificed":
            return Markdown("☠️ **{foe}** ends itself", foe=event.foe)
        case "broken":
            return Markdown("☠️ **{foe}** is broken", foe=event.foe)
        case "destroyed":
            return Markdown("☠️ **{foe}** is destroyed", foe=event.foe)
    return Markdown("☠️ **{foe}** is killed", foe=event.foe)


def _ending(ending: Ending) -> Text:
    if ending.result == "retreated":
        return Markdown("🏃 **The Walkers retreat**")
    if ending.cause is None:
        return Markdown("💀 **Every Walker is out, and the fight is lost**")
    if ending.result == "won":
        return Markdown("🏆 **The fight is won**, by {cause}", cause=ending.cause)
    return Markdown("💀 **The fight is lost**, to {cause}", cause=ending.cause)


def _morale_checked(event: events.MoraleChecked) -> list[Block]:
    if event.flees:
        verdict = Result(Markdown("🎲 The morale of **{foe}** **breaks**", foe=event.foe))
    else:
        verdict = Result(Markdown("🎲 The morale of **{foe}** **holds**", foe=event.foe))
    if not event.morale:
        return [verdict]
    roll = Markdown(
        "{faces} is over its morale of {morale}" if event.flees else "{faces} is not over its morale of {morale}",
        faces=d6(event.faces),
        morale=event.morale,
    )
    return [verdict, Detail(roll, small=True)]


def _checked(event: events.Checked) -> Text:
    roll = {"walker": event.walker, "pool": term(event.roll.pool.title())}
    if event.against and event.roll.successes:
        return Markdown("🎲 **{walker}** passes a {pool} check against {foe}", foe=event.against, **roll)
    if event.against:
        return Markdown("🎲 **{walker}** fails a {pool} check against {foe}", foe=event.against, **roll)
    if event.roll.successes:
        return Markdown("🎲 **{walker}** passes a {pool} check", **roll)
    return Markdown("🎲 **{walker}** fails a {pool} check", **roll)


def _attacked(event: events.Attacked) -> Text:
    if event.scene and not (event.hinder and event.roll.successes):
        return worked_on(event)
    if not event.roll.successes:
        return Markdown("⚔️ **{walker}** misses **{foe}**", walker=event.walker, foe=event.foe)
    if event.hinder:
        return Markdown("⚔️ **{walker}** hinders **{foe}**", walker=event.walker, foe=event.foe)
    return Markdown("⚔️ **{walker}** hits **{foe}**", walker=event.walker, foe=event.foe)


def _successes(roll: CheckRoll) -> Text:
    if roll.power:
        return Markdown("**1 success**, by {power}", power=roll.power)
    if roll.veiled and roll.successes:
        return Markdown("**succeeds**")
    count = Markdown.plural("**{count} success**", "**{count} successes**", count=roll.successes)
    return Series(": ", [words.dice_of_a_check(roll), count]) if roll.faces else count


def _barrier(hit: events.FoeHit) -> str | None:
    """Return whether a barrier `held` or `broke`, if the hit met one."""
    if hit.barrier or not hit.absorbed:
        return hit.barrier
    return "held" if hit.absorbed == hit.amount else "broke"


def _hit(hit: events.FoeHit) -> list[Block]:
    barrier = _barrier(hit)
    # The size of a hit would give away that of a hidden barrier.
    amount = None if hit.barrier else hit.amount
    absorbed = hit.absorbed or 0
    if barrier != "held":
        first = _harm(hit, None if amount is None else amount - absorbed)
    elif amount is None:
        first = Markdown("🔷 The barrier of **{foe}** stops it", foe=hit.foe)
    else:
        first = Markdown("🔷 The barrier of **{foe}** stops all {amount}", foe=hit.foe, amount=amount)
    notes = [Text("It was guarding {foe}.", foe=hit.guarded)] if hit.guarded else []
    if barrier == "broke" and amount is None:
        notes.append(Text("Its barrier stopped some, and is gone."))
    elif barrier == "broke":
        notes.append(Text("Its barrier stopped {absorbed} more, and is gone.", absorbed=absorbed))
    return [Result(first), *(Result(note, small=True) for note in notes)]


def _harm(hit: events.FoeHit, amount: int | None) -> Text:
    """Tell what a foe lost. A table that hides the amount hides what is left, too."""
    harmed = {"foe": hit.foe, "stat": _STATS[hit.stat]}
    if amount is None:
        return Markdown("💥 **{foe}** loses some {stat}", **harmed)
    if hit.left is None:
        return Markdown("💥 **{foe}** loses {amount} {stat}", amount=amount, **harmed)
    return Markdown("💥 **{foe}** loses {amount} {stat}, leaving **{left}**", amount=amount, left=hit.left, **harmed)
