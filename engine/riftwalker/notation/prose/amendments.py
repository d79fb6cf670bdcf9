"""Words that change an earlier clause: a check's dice, a condition's end, or what damage does."""

import re

from engine.riftwalker.notation.bestiary import Condition
from engine.riftwalker.notation.clauses import Fields, number_of
from engine.riftwalker.notation.prose import effects, phrases
from engine.riftwalker.notation.prose._description import is_known
from engine.riftwalker.notation.prose.story import Clause
from engine.riftwalker.notation.prose.thread import Thread
from engine.riftwalker.notation.prose.whom import Aim
from engine.riftwalker.notation.prose.words import ACTIONS, PLAIN, POOL, TEST, pool_named

_OF_THE_CHECK = rf"(?:the|this) {TEST}|[+-]\d(?: dice| die)? (?:to|on) (?:the|this) {TEST}"
_GETS_CLEAR = re.compile(
    r"(?:duck|sidestep|brace|endure|defend|weather|outrun|stomach|see through|look away|get out of the way"
    r"|(?:get|dive|jump|leap|roll|step|scramble|twist|pull|slip) (?:clear|aside|away|back|over|under|free)"
    r"|(?:shut|block|tune|ride|tough|shake|shrug|fight|fend|laugh|brush) (?:it |them )?(?:out|off)"
    r"|(?:stand|hold|stay) (?:firm|fast|steady|calm|standing|upright|up|awake|on (?:their|your) feet)"
    r"|(?:keep|hold|stand) (?:their|your) "
    r"(?:nerve|cool|head|ground|temper|feet|footing|balance|wits|breath|composure|lunch)"
    r"|cover (?:their|your) (?:ears|eyes))(?: in time)?(?: of| from)?\b ?"
)


def amend(thread: Thread) -> bool:
    start = thread.cursor.at
    for read in (_dice_of_the_check, _purpose_of_the_check, _terms_of_a_condition, _past_armour, _half, _no_change):
        if read(thread):
            return True
        thread.cursor.at = start
    return False


def _dice_of_the_check(thread: Thread) -> bool:
    cursor = thread.cursor
    check = thread.story.check
    if check is None or not (thread.last is check or cursor.peek(_OF_THE_CHECK)):
        return False
    if (found := cursor.take_any(phrases.CHECK_MODIFIERS)) is None:
        return False
    # In “a Speed check, or a Might check at -2”, the dice may be for one of the two.
    names_two = len(re.findall(rf"\b{POOL} {TEST}", cursor.lowered[check.start : check.end])) > 1
    check.is_void = names_two or "modifier" in check.fields
    check.fields["modifier"] = -number_of(found["fewer"]) if "fewer" in found.groupdict() else int(found["size"])
    thread.last = check
    return True


def _purpose_of_the_check(thread: Thread) -> bool:
    """Read what a check is for: a harm, as in “to avoid d6 damage”, or anything with no word of the rules."""
    cursor = thread.cursor
    if not thread.follows_the_check or not (found := cursor.take(rf"{phrases.TO_AVOID}|to(?= [a-z])")):
        return False
    avoids = found[0] != "to"
    start = cursor.at
    cursor.take(r"the(?= \d*d?\d)")
    # One word, as in “to resist burning”, is what the check is against.
    if avoids and (fields := effects.harm_to_a_walker(cursor)) and " " in cursor.typed(start, cursor.at):
        thread.hang_on("failure")
        thread.add("harm", fields, start)
        return True
    cursor.at = start
    stop = thread.end_of_the_clause()
    if cursor.is_of_the_rules(start, stop) and not cursor.peek(r"(?:the|this|all) damage$"):
        return False
    cursor.move_to(stop)
    is_only_the_attack = _names_the_attack(cursor.lowered[start:stop].strip(), avoids=avoids)
    (thread.story.purposes if is_only_the_attack else thread.story.unread).append((found.start(), stop))
    if avoids and not cursor.peek(r",? ?(?:or|else)"):
        for clause in thread.story.harms or thread.effects:
            clause.outcome = clause.outcome or "failure"
            # As in “Heals d6, Mind check negates”.
            clause.is_void |= clause.sort == "tactic"
    return True


def _names_the_attack(purpose: str, *, avoids: bool) -> bool:
    """Return whether a check's purpose is only to get clear. “To keep hold of the rope” has stakes of its own."""
    gets_clear = None if avoids else _GETS_CLEAR.match(purpose)
    attack = purpose[gets_clear.end() :] if gets_clear else purpose
    # “To avoid drowning” tells of a harm.
    names_it = rf"|it|them|(?:the|this|all) damage|(?:the|its|his|her) (?:{PLAIN} )?{PLAIN}|({PLAIN})"
    found = (avoids or gets_clear) and re.fullmatch(names_it, attack)
    return bool(found and (not found[1] or is_known(found[1])))


def _terms_of_a_condition(thread: Thread) -> bool:
    cursor = thread.cursor
    holders = [each for each in thread.story.clauses if each.condition]
    if not holders or (thread.effects and thread.last is not holders[-1]):
        return False
    *earlier, clause = holders
    # A sentence of its own could be about any of several effects.
    if not thread.effects and (clause is not thread.story.clauses[-1] or any(map(_is_only_a_name, earlier))):
        return False
    start = cursor.at
    can_weaken = clause.sort == "harm" and thread.last is clause and not _has(clause, {"modifier": 0})
    changes = effects.weakening(cursor) if can_weaken else None
    if changes is None and (found := cursor.take_any(phrases.ENDS)):
        changes = _end_of(thread, found, is_a_walkers=clause.sort == "harm")
        # “Blinded and deafened until…” ends both. Getting up from prone is another matter.
        if changes and earlier and earlier[-1] in thread.effects and _is_only_a_name(earlier[-1]):
            earlier[-1].change_condition(**changes)
    if changes is None or _has(clause, changes):
        return False
    clause.change_condition(**changes)
    if not changes or re.search(phrases.DIFFICULTY, cursor.lowered[start : cursor.at]):
        thread.story.shown.append((start, cursor.at))
    thread.last = clause
    return True


def _has(clause: Clause, terms: Fields) -> bool:
    return any(getattr(clause.condition, name) for name in terms)


def _is_only_a_name(clause: Clause) -> bool:
    condition = clause.condition
    return condition is not None and condition == Condition(name=condition.name) and condition.name != effects.PRONE


def _end_of(thread: Thread, found: re.Match[str], *, is_a_walkers: bool) -> Fields | None:
    """Return the fields of a condition's end, or None if the rules have no such end."""
    parts = found.groupdict()
    pools = thread.story.pools
    if parts.get("pool"):
        return {"until": pool_named(parts["pool"])} if is_a_walkers else None
    if parts.get("again"):
        return {"until": pools[0]} if is_a_walkers and len(pools) == 1 else None
    if parts.get("second"):
        return {"rounds": 2}
    if parts.get("foes"):
        # The nearest that the rules have, so its own words are shown too.
        thread.story.shown += [found.span()] if is_a_walkers else []
        return {"until": "round" if is_a_walkers else "action"}
    if parts.get("rounds"):
        return {"rounds": rounds} if (rounds := number_of(parts["rounds"])) else None
    if is_a_walkers and parts.get("whose") == "its" and not thread.it_may_be_a_walker:
        return None
    if span := parts.get("span"):
        return {"until": "round" if span == "round" else "action"}
    return {}


def _past_armour(thread: Thread) -> bool:
    damages = thread.story.damages
    if not damages or not thread.cursor.take(phrases.PAST_ARMOUR):
        return False
    for clause in damages:
        clause.fields["ignores_armour"] = True
    thread.last = damages[-1]
    return True


def _half(thread: Thread) -> bool:
    cursor = thread.cursor
    damages = thread.story.damages
    if not damages and thread.outcome == "pass" and (found := cursor.take(phrases.HALF)):
        # Some books list a success before a failure.
        thread.story.halves.append(found.span())
        return True
    # “Speed check or d6 damage (save for half)” names its check again.
    pools = "|".join(thread.story.pools)
    names_it_again = pools and cursor.take(rf"(?:(?:{pools}) )?{TEST}(?= for half| halves)")
    follows_it = names_it_again or (thread.follows_the_check and not thread.is_lost)
    is_what_the_check_does = follows_it and cursor.peek(r"for half|halves")
    if not damages or not cursor.take(phrases.HALF):
        return False
    if not (is_what_the_check_does or thread.outcome == "pass" or cursor.take(phrases.PASSING)):
        return False
    for clause in damages:
        clause.fields["half_on_a_pass"] = True
        clause.outcome = clause.outcome or "failure"
    thread.hang_on("pass")
    thread.last = damages[-1]
    return True


def _no_change(thread: Thread) -> bool:
    """Read what the rules do anyway."""
    cursor = thread.cursor
    if thread.outcome == "pass" and cursor.take(phrases.NOTHING):
        return True
    if cursor.at <= 1 and (tag := cursor.take(ACTIONS)):
        thread.story.shown.append(tag.span())
        return True
    if found := cursor.take(r"(?:each|apiece)(?=$|[,)]| unless| on a)"):
        thread.story.aims.append((Aim(), found.span()))
        return True
    if (found := cursor.take(phrases.GIVENS)) is None:
        return False
    thread.it_may_be_a_walker |= "creature" in found[0]
    if re.search(r"\d", found[0]):
        thread.story.shown.append(found.span())
    return True
