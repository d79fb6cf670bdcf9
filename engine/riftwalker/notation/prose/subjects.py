"""A clause's subject decides what its verb can do: a Walker takes harm, and the foe deals it or acts among the foes."""

import re

from engine.riftwalker.notation.bestiary import POOLS, Tactic
from engine.riftwalker.notation.clauses import Fields
from engine.riftwalker.notation.prose import effects, phrases, plans
from engine.riftwalker.notation.prose._description import is_colour, kind_of
from engine.riftwalker.notation.prose.leftovers import void_the_sentence
from engine.riftwalker.notation.prose.story import Clause
from engine.riftwalker.notation.prose.thread import Thread
from engine.riftwalker.notation.prose.whom import HEAD, Aim, aim_of, walkers_in
from engine.riftwalker.notation.prose.words import ANOTHER_FOE, OTHER, OWN, POOL, TEST, THE_FOE, pool_named

_FORCING = (
    rf"(?:(?:it|this|which|{THE_FOE}) )?(?:forc(?:es?|ing)|requir(?:es|ing)|call(?:s|ing)? for|demands|prompts)"
    rf"|ask(?: for)?|tell|(?:have|make|let)(?= (?:{HEAD})\b)"
)
_MAY = rf"(?:may|can)(?= (?:{phrases.MAKES}|save|check|test)\b)"
_SUFFERS = rf"{phrases.TAKES}|{phrases.IS}|los(?:es?|ing)|falls?|gains?|has|have"
_VERB = (
    rf"(?!to |(?:(?<= who )|(?<= that ))(?:is|are|has|have) (?!to ))(?:(?:each|all|also) )?"
    rf"(?:{phrases.MUST}|{_MAY}|{phrases.MAKES}|{_SUFFERS}|checks?|tests?|saves?|resists?|defends?"
    r"|(?<!who )(?<!that )(?:stands? [a-z]+(?:ed|en)|tumbles?|skips?|spends?|forfeits?|staggers?|stumbles?"
    r"|slips?|go(?:es)? [a-z]+ing)"
    rf"|next (?!to)\w+|{POOL} (?:{TEST}|or|else))\b"
)
_ENDS_WHO = r" and |\b(?:cannot|not|never|\w+n't) (?:make|roll|take|need|have|get)"
_WHO = rf"(?P<who>(?:{HEAD})(?:(?<!they)(?<!them)(?<!you)(?<!whom)(?<!which) (?:(?!{_ENDS_WHO})[^,:()]){{1,60}}?)??)"
_WALKERS = rf"{_WHO}(?:'s)?(?= (?:{phrases.WHO_FAILS}|{phrases.WHO_PASSES}|{_VERB}))"
_FORCED = rf"{_WHO}(?: for(?= an? )|(?= (?:each |all )?(?:to )?(?:{phrases.MAKES}|check|test|save)\b))"
_SOMEONE = rf"(?P<who>(?:whoever|whichever|the one) [^,:()]{{1,60}}?)(?= {_VERB})"
# A subject that is only description, as in “Caked mud gives…” or “It emits a pulse that deals…”.
_DESCRIBED = (
    r"(?:(?:(?! (?:and|or|then|but|to|who|that|which) )[^,:()]){1,80}?"
    rf"|(?:(?:it|{THE_FOE}) )?(?:emits|releases|exudes|breathes|spits|lets out|unleashes)(?: [a-z]+){{1,5}}? that)"
    r"(?= (?:give|grant|bring|attract|summon|call|raise|add|increase|provide|heal|restore|mend|conjure|deal|inflict"
    r"|cause|leave|render|knock|push|shove|throw|hurl|fling|send|stun|blind|deafen|daze|poison|frighten|sicken)"
    r"(?:e?s)? )"
)
# As in “Striking it gives…” or “Fire heals it”, which wait for someone to do that.
_AN_EVENT = re.compile(
    r"[a-z]+ing (?:it|the|an?)\b|an? (?:hit|wound|attack|blow)|"
    r"(?:fire|lightning|cold|acid|poison|magic|water|rain) \w+s "
)
# As in “Any RW that strikes it”, for whom the move waits.
_SETS_IT_OFF = re.compile(
    r"\b(?:that|who|whoever) (?!is |are |has |have |was |were |can|fail|(?:hit|hurt) it last|\w+[^e]ed\b)"
    r"|(?<!\ba)(?<!the) (?:attack|strik|hitt|touch|mov|pass|enter|leav|cross|cast|start|end|approach|flee)ing\b"
    r"| (?:using|trying|rising|standing up)\b"
    r"|\b(?:first|next|the start|the end) (?!to)| to (?:attack|strike|hit|touch|move|enter|leave|cast)\b"
)
_IN_ORDER_TO = (
    r"(?:howl|roar|bellow|squeal|scream|shriek|whistle|chant|pray|eat|drink|feed|devour|gobble|roll|wallow|lick|dig"
    r"|hunker|curl|pause|rest|stamp|blow|sound|ring|beat|step|leap|move|trot|run|rush)s"
    r"(?: (?!and |or )[a-z']+){0,5}? to"
)
_ON_THOSE_WHO_FAIL = rf"(?:on|to|against)(?= {_WHO} (?:{phrases.WHO_FAILS}))"
_ITS_OWN = rf"(?:{THE_FOE}'s )?threat|what(?:ever)?(?: is left|'s left| remains) of its"
_THAT_FOE = rf"(?:(?<={OTHER}, )|(?<=ally, ))(?:which|who)(?= (?:gains|regains|heals|recovers)\b)"
_NAMES_THE_FOE = re.compile(rf"(?:\b(?:it|he|she)\b|{OWN})[^.;]*$")
_IF = re.compile(r"\bfail|\bon a (?:success|pass|miss|hit)|; $")
_A_PERSON = re.compile(r"\b(?:s?he|his|her|him)\b")
# In “Speed (hard) check”, the brackets say more than what the attack is like.
_HOW_HARD = re.compile(
    r"\b(?:hard|easy|eased|tough|tricky|difficult|routine|severe|high|low|opposed|contested|group|secret|hidden|free"
    r"|unarmed)\b"
)
_GETS_CLEAR = re.compile(r"(?<=[a-z]) (?:aside|away|off)$")
# How many characters back a sentence's subject is looked for.
_A_SENTENCE = 200
_OTHER_FOES = rf"{_THAT_FOE}|all|each|every|its|that ally|the|an?|one|another|two|three|four|\d+|{OTHER}+"


def read_a_clause(thread: Thread) -> bool:
    cursor = thread.cursor
    start = cursor.at
    cursor.take(_FORCING)
    if thread.story.pools and cursor.take(r"failing(?= \w+s )"):
        thread.hang_on("failure")
        return cursor.take(HEAD) is not None
    if thread.last and thread.last.sort == "harm" and cursor.take(_ON_THOSE_WHO_FAIL):
        thread.look_back("failure")
        return read_a_clause(thread)
    if cursor.peek(_THAT_FOE):
        return _among_the_foes(thread, start)
    subject = cursor.at
    if found := cursor.take(_WALKERS if subject == start else _FORCED) or cursor.take(_SOMEONE):
        aim = aim_of(found["who"]) or Aim("picked", is_doubtful=True)
        if aim.is_doubtful and _SETS_IT_OFF.search(found["who"]):
            void_the_sentence(thread, start)
            return True
        if _about_walkers(thread, aim, found.span("who"), start):
            return True
        # “All allies” starts as “all” Walkers do.
        cursor.at = subject
        return (aim.is_doubtful or "foe" in found["who"]) and _among_the_foes(thread, start)
    if cursor.take(rf"(?:{THE_FOE}|it) and(?= (?:all|each|its)\b)"):
        return bool(cursor.peek(r"(?:(?:all|each) (?:of )?)?(?:its )?all(?:y|ies)")) and _among_the_foes(thread, start)
    if cursor.take(THE_FOE):
        thread.it_may_be_a_walker = False
        return _about_the_foe(thread, start)
    if cursor.take(r"it|he|she"):
        return _about_it(thread, start)
    return _with_no_subject(thread, start)


def read_a_described_clause(thread: Thread) -> bool:
    """Read a clause whose subject is no piece, as in “Its stare leaves a PC dazed”. It must say whom it is for."""
    cursor = thread.cursor
    start = cursor.at
    is_set_apart = not thread.last or thread.joint or thread.has_a_comma
    if not is_set_apart or thread.subject == "other" or not cursor.take(_DESCRIBED) or not _is_plain(thread, start):
        return False
    if _AN_EVENT.match(cursor.lowered, start) or not kind_of(cursor.lowered[start : cursor.at]):
        return False
    is_a_thing = re.match(rf"(?:the|an?|one|some) (?!{OWN})", cursor.lowered[start:])
    earlier = thread.subject
    thread.subject = "thing" if is_a_thing else "part"
    verb = cursor.at
    if _harm_by_the_foe(thread, verb) or _among_the_foes(thread, verb):
        thread.story.shown.append((start, verb))
        return True
    thread.subject = earlier
    return False


def read_a_check(thread: Thread, start: int) -> bool:
    cursor = thread.cursor
    opening = cursor.at
    cursor.take(f"each|all|{_MAY}")
    verbs = (phrases.MAKES, "", phrases.MANAGES) if cursor.take(phrases.MUST) else (phrases.MAKES, "")
    start_of_the_verb = cursor.at
    for verb in verbs:
        cursor.at = start_of_the_verb
        if (not verb or cursor.take(verb)) and (found := cursor.take_any(phrases.CHECKS)):
            break
    else:
        cursor.at = opening
        return False
    glosses = re.findall(r"\(([^)]+)", found["pools"] or "")
    if any(_HOW_HARD.search(each) or not is_colour(_GETS_CLEAR.sub("", each)) for each in glosses):
        thread.story.unread.append(found.span())
    words = re.findall(rf"\b{POOL}\b", re.sub(r"\([^)]*\)", "", found["pools"] or ""))
    pools = tuple(dict.fromkeys(map(pool_named, words))) or POOLS
    known = thread.story.pools
    if pools == known and thread.outcome and not thread.effects:
        # As in “On a failed Might check”, which names it again.
        return True
    clause = thread.add("check", {"pools": pools, "random_pool": bool(found["random"])}, start)
    clause.is_void = thread.is_lost = bool(known) or thread.is_hedged or thread.waits
    if set(words) - set(POOLS) or re.search(phrases.DIFFICULTY, found[0]):
        thread.story.shown.append(found.span())
    if "basic " in found[0]:
        _halve_on_a_pass(thread, clause)
    thread.subject = "walker"
    return True


def _halve_on_a_pass(thread: Thread, check: Clause) -> None:
    """A “basic” save is against the damage that was just told, and halves it."""
    for clause in thread.story.damages:
        clause.fields["half_on_a_pass"] = True
        clause.outcome = "failure"
    if not thread.story.damages:
        thread.story.unread.append((check.start, check.end))


def _about_walkers(thread: Thread, aim: Aim, span: tuple[int, int], start: int) -> bool:
    cursor = thread.cursor
    story = thread.story
    thread.it_may_be_a_walker = bool(re.search(r"(?:target|victim|creature|which)\b", cursor.lowered[slice(*span)]))
    fails = cursor.take(phrases.WHO_FAILS)
    if fails or cursor.take(phrases.WHO_PASSES):
        thread.hang_on("failure" if fails else "pass")
        if read_a_check(thread, start) or (aim.targets == "picked" and story.pools):
            story.aims.append((aim, span))
        thread.last = None
        return True
    if cursor.take("also") or cursor.peek(r"(?:is|are) also"):
        thread.outcome = thread.outcome or thread.earlier_outcome
    if read_a_check(thread, start):
        story.aims += [] if thread.is_lost else [(aim, span)]
        return True
    cursor.take("each|all")
    # Once the check is known, a harm is for whoever made it.
    has_an_outcome = thread.outcome or (story.pools and cursor.peek(r"[^,]{1,60} on a (?:failed|failure)"))
    is_for_several = any(each.targets not in (None, 1) for each, _ in story.aims + story.mentions)
    whoever_made_it = r"(?:an?|each) \w+" if is_for_several else r"an? \w+"
    if has_an_outcome and not aim.is_doubtful and re.fullmatch(whoever_made_it, cursor.lowered[slice(*span)]):
        aim = Aim()
    is_for_others = story.pools and aim.targets and (thread.outcome or any(aim != each for each, _ in story.aims))
    if is_for_others or aim.is_doubtful or not (fields := effects.harm_to_a_walker(cursor)):
        return False
    story.aims.append((aim, span))
    thread.subject = "walker"
    thread.add("harm", fields, start, is_loose=bool(story.pools))
    return True


def _about_the_foe(thread: Thread, start: int) -> bool:
    cursor = thread.cursor
    if cursor.peek("and|or"):
        return False
    cursor.take(r"also|then|(?:magical|sudden|immediate|quick|instant|slow)ly")
    if not _harm_by_the_foe(thread, start):
        if not (tactic := effects.harm_to_itself(cursor) or _tactic(thread)):
            return False
        _add_a_tactic(thread, tactic, start)
    thread.subject = "foe"
    return True


def _harm_by_the_foe(thread: Thread, start: int) -> bool:
    cursor = thread.cursor
    verb = cursor.at
    if not (fields := effects.harm_by_the_foe(cursor)):
        return False
    clause = thread.add("harm", fields, start, is_loose=True)
    if (named := walkers_in(cursor.lowered, verb, cursor.at)) and named[0].targets:
        # Once the check is known, a harm is for whoever made it.
        clause.is_void |= bool(thread.story.pools)
        thread.story.aims += [] if clause.is_void else [named]
    return True


def _is_plain(thread: Thread, start: int) -> bool:
    """Return whether the words just passed are description, with no rule, doubt or other actor in them."""
    cursor = thread.cursor
    text = cursor.lowered[start : cursor.at]
    names_walkers = walkers_in(cursor.lowered, start, cursor.at) or re.search(rf"\b(?:{HEAD})'|\b(?:their|your) ", text)
    has_an_actor = names_walkers or ANOTHER_FOE.search(text)
    return is_colour(text) and not (has_an_actor or cursor.is_of_the_rules(start, cursor.at))


def _tactic(thread: Thread) -> Tactic | None:
    """Read a tactic, with the deed that leads up to it, as in “eats a corpse to regain d6”."""
    cursor = thread.cursor
    start = cursor.at
    if tactic := plans.tactic(cursor):
        return tactic
    if cursor.take(r"(?:uses|spends) (?:its|his|her|an|this) (?:action|turn)(?: to)?"):
        return plans.tactic(cursor)
    if cursor.take(_IN_ORDER_TO) and _is_plain(thread, start):
        deed = start, cursor.at - len(" to ")
        if tactic := plans.tactic(cursor):
            thread.story.shown.append(deed)
    return tactic


def _about_it(thread: Thread, start: int) -> bool:
    cursor = thread.cursor
    verb = cursor.at
    # In “It bites a hero. He must…”, the foe has had no “he”.
    is_a_person = re.match(r"s?he ", cursor.lowered[start:]) and not _A_PERSON.search(cursor.lowered, 0, start)
    is_a_creature = re.search(r"\b(?:an?|one) creature\b[^.]*\. $", cursor.lowered[:start])
    thread.it_may_be_a_walker |= bool(
        (is_a_person or is_a_creature) and thread.story.mentions and cursor.peek(phrases.MUST)
    )
    if thread.it_may_be_a_walker and read_a_check(thread, start):
        return True
    harm = effects.harm_to_a_walker(cursor)
    if harm and thread.it_may_be_a_walker:
        thread.add("harm", harm, start)
        return True
    cursor.at = verb
    # “Might check, else it takes d6 damage” could be about either.
    is_ambiguous = thread.it_may_be_a_walker or (harm and thread.outcome == "failure")
    return not is_ambiguous and _about_the_foe(thread, start)


def _with_no_subject(thread: Thread, start: int) -> bool:
    """Read a clause that goes on with the subject of the one before, or that is only a noun."""
    cursor = thread.cursor
    verb = cursor.at
    unread = thread.story.unread
    follows_the_unread = unread and not cursor.typed(unread[-1][1], start)
    # In “it jumps to another Walker for d6”, the damage is part of what was not understood.
    is_set_apart = thread.joint or (thread.has_a_comma and not thread.story.damages)
    if follows_the_unread and not is_set_apart and cursor.peek(phrases.DEALS):
        return False
    is_an_order = verb != start or cursor.peek(r"make|roll|pass|succeed|attempt")
    is_anothers = thread.subject not in (None, "walker") and cursor.peek(rf"{phrases.MUST}|{phrases.MAKES}")
    if (is_an_order or not is_anothers) and read_a_check(thread, start):
        return True
    is_a_noun = not cursor.peek(_SUFFERS)
    is_a_walkers = thread.subject == "walker" or (thread.subject is None and bool(thread.story.pools))
    may_be_a_harm = (is_a_walkers or is_a_noun) and not cursor.peek(r"\S+ (?:damage|dmg) to (?:it)?self")
    if may_be_a_harm and (fields := effects.harm_to_a_walker(cursor)) and not _describes(thread, fields):
        thread.add("harm", fields, start, is_loose=is_a_noun or bool(thread.story.pools))
        return True
    cursor.at = verb
    # In “…or attack a friend, dealing d6 damage”, it is the Walker who deals it.
    is_a_walkers_deed = thread.subject == "walker" and follows_the_unread
    return (not is_a_walkers_deed and _harm_by_the_foe(thread, start)) or _among_the_foes(thread, start)


def _describes(thread: Thread, fields: Fields) -> bool:
    """Return whether a word that could be a condition is an adjective, as in “Enraged, it charges”."""
    if "condition" not in fields or fields["condition"].modifier or thread.outcome or thread.last:
        return False
    cursor = thread.cursor
    return not (thread.story.pools and (cursor.at == cursor.end or cursor.peek(r"\(?(?:until|for|[+-]\d)")))


def _among_the_foes(thread: Thread, start: int) -> bool:
    cursor = thread.cursor
    names_its_subject = cursor.peek(_OTHER_FOES)
    is_the_foes = thread.subject in (None, "foe") or (thread.subject == "part" and cursor.peek(r"[a-z]+ing"))
    is_sure = is_the_foes or names_its_subject or cursor.peek(_ITS_OWN)
    if not (is_sure or thread.subject in ("part", "thing")):
        return False
    verb = cursor.at
    # After a check, “Stumbles and takes d6 damage” could be about whoever made it.
    is_named = not thread.story.pools or _NAMES_THE_FOE.search(cursor.lowered, max(verb - _A_SENTENCE, 0), verb)
    says_so = thread.subject is None and cursor.peek(r"(?:\S+ ){1,4}(?:itself|self|recoil)")
    harm = effects.harm_to_itself(cursor) if (thread.subject == "foe" and is_named) or says_so else None
    if not (tactic := harm or _tactic(thread)):
        return False
    if not (is_sure or _says_for_whom(thread, tactic, verb)):
        return False
    _add_a_tactic(thread, tactic, start)
    thread.subject = "other" if names_its_subject else "foe" if is_sure else thread.subject
    return True


def _says_for_whom(thread: Thread, tactic: Tactic, verb: int) -> bool:
    """Return whether a tactic is the same whatever brings it about. Only the foe can guard, or give its life."""
    if tactic.verb in ("guard", "sacrifice"):
        return False
    cursor = thread.cursor
    # In “A ward surrounds it, absorbing d6”, whom is told before the verb.
    text = cursor.lowered[
        thread.start if cursor.lowered.startswith(("absorbing", "forming"), verb) else verb : cursor.at
    ]
    is_for_itself = OWN in text or re.search(r"\bits?\b", text) or (thread.subject == "part" and "itself" in text)
    return bool(tactic.foe or tactic.whom not in (None, "self") or is_for_itself)


def _add_a_tactic(thread: Thread, tactic: Tactic, start: int) -> None:
    before = thread.cursor.lowered[:start]
    # “…, then it heals” may or may not hang on the failure, and so may a sentence after “On a failure…”.
    is_after_an_effect = thread.outcome and "then" in thread.joint and thread.effects
    is_after_an_outcome = thread.earlier_outcome and not (thread.outcome or thread.is_either_way) and _IF.search(before)
    # In “A wolf appears. It gains 1 Threat”, that may be the wolf.
    is_for_whom = ANOTHER_FOE.search(before.rpartition(OWN)[2]) and re.match(
        r"(?:it|he|she) ", thread.cursor.lowered[start:]
    )
    is_for_itself = tactic.verb not in ("guard", "sacrifice", "summon") and not tactic.foe
    clause = thread.add("tactic", {"tactic": tactic}, start)
    clause.is_open = bool(is_after_an_outcome)
    clause.is_void |= bool(is_after_an_effect or (is_for_whom and is_for_itself))
