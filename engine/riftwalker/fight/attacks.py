"""A Walker's attack: on a foe, to hinder one, or on an ally when a condition forces it."""

from engine.base.errors import Option, Question, RuleError
from engine.base.names import exactly
from engine.base.text import listed
from engine.base.wording import Text, sentences, term
from engine.core.play import capped
from engine.riftwalker.actions import Attack
from engine.riftwalker.events import Attacked, WalkerHit
from engine.riftwalker.fight.checks import ask_pool, own_walker, roll_check
from engine.riftwalker.fight.conditions import has_acted
from engine.riftwalker.fight.endings import require_a_fight, review_the_party, tell_who_is_out
from engine.riftwalker.fight.foes import hit, living_foe
from engine.riftwalker.fight.wounds import wound
from engine.riftwalker.notation.bestiary import _TURNED, POOLS, _deed_in_words
from engine.riftwalker.state import CheckRoll, Foe, RiftPlay, RiftTable, Walker
from engine.shared.squares import distances

_WHICH_FOE = Text("Attack which foe?")


def attack(play: RiftPlay, action: Attack) -> None:
    if action.on_an_ally or _names_an_ally(play.table, action):
        _attack_an_ally(play, action.but(on_an_ally=True))
        return
    foe = living_foe(play, action.foe, action, Text("Work on what?") if play.table.is_a_scene else _WHICH_FOE)
    play.pin(foe=foe.id)
    walker = own_walker(play, action.walker, action)
    steps = distances(play.table, walker).get(foe.id)
    if action.pool is None:
        raise _ask_how(play.table, walker, foe, steps, action)
    if foe.scene and action.pool not in foe.scene:
        raise RuleError(only_its_pools(foe), _ways(walker, foe, action))
    if action.hinder and not foe.threat and not play.table.hides:
        attacking = Option(Text("Attack instead"), action.but(hinder=False))
        raise RuleError(Text("{foe} has no Threat to hinder.", foe=foe.name), [attacking])
    roll = roll_check(play, walker, action.pool, foe.threat, counting=True, modifier=foe.opening(action.pool))
    damage = _damage(walker, roll)
    play.emit(
        Attacked(
            walker=walker.name, foe=foe.name, roll=roll, hinder=action.hinder, damage=damage, scene=bool(foe.scene)
        )
    )
    if damage:
        worn = "endurance" if action.pool in ("might", "speed") else "will"
        hit(play, foe, "threat" if action.hinder else worn, damage, entered=roll.entered)
    if action.pool == "might" and steps and steps > 1:
        play.remark(
            Text.plural(
                "Might is for melee, and by my count {walker} is {count} square from {foe}.",
                "Might is for melee, and by my count {walker} is {count} squares from {foe}.",
                count=steps,
                walker=walker.name,
                foe=foe.name,
            )
        )
    if reminder := reminder_for(play.table, walker):
        play.remark(reminder)
    has_acted(play, walker)


def only_its_pools(scene: Foe) -> Text:
    pools = listed((term(pool.title()) for pool in scene.scene or ()), "or")
    return Text("Only {pools} can work on {scene}.", pools=pools, scene=scene.name)


def reminder_for(table: RiftTable, walker: Walker) -> Text | None:
    """Say what keeps a Walker from acting freely, if anything does."""
    if table.is_out(walker):
        return Text("By my count {walker} is out.", walker=table.label(walker))
    for each in walker.afflictions:
        if each.turns_on_allies and not _allies_of(table, walker):
            continue
        names = {"walker": table.label(walker), "condition": each.condition.name}
        if each.order and each.order != _TURNED:
            return Text("{walker} is {condition}, and must {deed}.", deed=_deed_in_words(each.order), **names)
        if each.turns_on_allies:
            return Text("{walker} is {condition}, and must attack an ally.", **names)
    return None


def _damage(walker: Walker, roll: CheckRoll) -> int:
    return capped(roll.successes + getattr(walker, f"{roll.pool}_damage")) if roll.successes else 0


def _ask_how(table: RiftTable, walker: Walker, foe: Foe, steps: int | None, action: Attack) -> Question:
    if steps:
        how = Text.plural(
            "How does {walker} go at {foe}, {count} square away?",
            "How does {walker} go at {foe}, {count} squares away?",
            count=steps,
            walker=walker.name,
            foe=foe.name,
        )
    else:
        how = Text("How does {walker} go at {foe}?", walker=walker.name, foe=foe.name)
    # Leaving it out would give away a hidden Threat of 0.
    can_hinder = foe.threat or table.hides
    if foe.scene:
        how = Text("How does {walker} work on {scene}?", walker=walker.name, scene=foe.name)
        effects = Text("Hindering lowers its Threat, and makes no progress.") if can_hinder else None
    elif foe.hp is not None:
        effects = Text(
            "Any pool wears down its HP, and hindering its Threat." if can_hinder else "Any pool wears down its HP."
        )
    elif can_hinder:
        effects = Text("Might and Speed wear down its Endurance, Mind and Social its Will, and hindering its Threat.")
    else:
        effects = Text("Might and Speed wear down its Endurance, and Mind and Social its Will.")
    reminder = reminder_for(table, walker)
    prompt = sentences(reminder, how, effects)
    options = []
    if not (action.hinder and can_hinder):
        options += _ways(walker, foe, action.but(hinder=False))
    if can_hinder:
        options += _ways(walker, foe, action.but(hinder=True))
    if walker.is_turned and _allies_of(table, walker):
        options.append(Option(Text("Attack an ally instead"), Attack(walker=walker.id, on_an_ally=True)))
    return Question(prompt, options)


def _ways(walker: Walker, foe: Foe | None, action: Attack) -> list[Option]:
    """List the pools that a Walker can use on a foe, or with None, on an ally."""
    scene = foe.scene if foe else None
    ways = []
    for pool, way in zip(POOLS, ask_pool("", walker, action).options, strict=True):
        if action.hinder:
            label = Text("Hinder: {pool}", pool=way.label)
        else:
            label = Text("Use {pool}" if scene else "Attack: {pool}", pool=way.label)
        if pool in (scene or POOLS):
            ways.append(Option(label, way.action))
    return ways


def _names_an_ally(table: RiftTable, action: Attack) -> bool:
    if not isinstance(action.foe, str) or exactly(action.foe, table.foes):
        return False
    return bool(exactly(action.foe, table.pieces)) and any(each.is_turned for each in table.pieces)


def _allies_of(table: RiftTable, walker: Walker) -> list[Walker]:
    """Return the others who are not out, on a map the nearest first."""
    steps = distances(table, walker)
    return sorted((each for each in table.standing if each.id != walker.id), key=lambda each: steps.get(each.id, 0))


def _attack_an_ally(play: RiftPlay, action: Attack) -> None:
    """Our ruling: a check with no Threat, whose damage comes off the ally's same pool, less armour."""
    require_a_fight(play.table)
    walker = own_walker(play, action.walker, action)
    allies = _allies_of(play.table, walker)
    if not walker.is_turned or action.hinder:
        raise RuleError(Text("A Walker can attack an ally only while Controlled, and cannot hinder one."))
    if not allies:
        raise RuleError(Text("{walker} has no ally standing, so attack a foe instead.", walker=walker.name))
    action = action.but(walker=walker.id)
    if action.foe is None and len(allies) > 1:
        raise _ask_which_ally(play.table, walker, allies, action)
    ally = allies[0] if action.foe is None else play.find(action.foe, allies, Text("ally"))
    if action.pool is None:
        prompt = Text(
            "How does {walker} go at {ally}? By our ruling, the damage comes off the same pool of theirs.",
            walker=walker.name,
            ally=ally.name,
        )
        raise Question(prompt, _ways(walker, None, action.but(foe=ally.id)))
    before = play.table
    roll = roll_check(play, walker, action.pool, None, counting=True)
    damage = _damage(walker, roll)
    play.emit(Attacked(walker=walker.name, foe=ally.name, roll=roll, hinder=False, damage=damage))
    if damage:
        outcome = wound(play, ally, roll, damage)
        play.emit(WalkerHit(walker=ally.name, outcome=outcome))
        play.change(score=before.score.but(suffered=before.score.suffered + (outcome.lost or 0)))
    has_acted(play, walker)
    if tell_who_is_out(play, [ally], before):
        review_the_party(play)


def _ask_which_ally(table: RiftTable, walker: Walker, allies: list[Walker], action: Attack) -> Question:
    steps = distances(table, walker)
    options = []
    for ally in allies:
        label = Text("Attack {ally}", ally=table.label(ally))
        if ally.id in steps:
            label = Text.plural(
                "Attack {ally}, {count} square away",
                "Attack {ally}, {count} squares away",
                count=steps[ally.id],
                ally=table.label(ally),
            )
        options.append(Option(label, action.but(foe=ally.id)))
    return Question(sentences(reminder_for(table, walker), Text("Which ally?")), options)
