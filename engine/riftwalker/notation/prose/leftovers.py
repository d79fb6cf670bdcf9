"""Words that are no clause of the rules. They are description, or they are marked and may void what stands before."""

import re

from engine.riftwalker.notation.prose._deeds import is_several_attacks, names_another_rule, needs_of_a_deed
from engine.riftwalker.notation.prose._description import (
    WALKERS,
    Kind,
    is_a_deed,
    is_a_strike,
    is_known,
    kind_of,
    may_say_who,
)
from engine.riftwalker.notation.prose._flavour import Need, is_harmless, is_only_felt, needs_of_a_lead_in
from engine.riftwalker.notation.prose.story import Clause
from engine.riftwalker.notation.prose.thread import Subject, Thread
from engine.riftwalker.notation.prose.whom import HEAD, mention_in, without_walkers
from engine.riftwalker.notation.prose.words import (
    ANOTHER_FOE,
    OTHER,
    PLAIN,
    POOL,
    TEST,
    THE_FOE,
    is_hedged,
    is_of_the_rules,
)

# How a harm comes about, as in “d6 damage from the blast”.
_HOW = re.compile(
    rf"(?!.* (?:max|pool|total))(?:(?:from|by) (?:its|his|her|the) (?:{PLAIN} )?{PLAIN}(?: of(?: {PLAIN}){{1,2}})?"
    rf"|from {PLAIN} {PLAIN})"
    rf"|(?:from|by) (?:{PLAIN} )?(?P<thing>{PLAIN})"
    rf"|with an? (?:{PLAIN},? ){{0,2}}"
    r"(?:noise|sound|crunch|crack|thud|snap|pop|slurp|sigh|roar|grin|hiss|flourish|gesture|word)"
    r"|to the (?:face|head|legs?|gut|ribs|chest)"
    rf"|(?:in|under|beneath|with) (?:the |its |an? )?(?:{PLAIN} )?"
    r"(?:web(?:s|bing)?|net|roots|vines|coils|jaws|grip|mud|ice"
    r"|tar|slime|chains|tentacles|rubble|bulk|weight|pain|agony|fear|terror)"
)
# Where the summoned stand, which is where the rules put them anyway.
_ARRIVAL = re.compile(
    r"(?:which|who|it|they|the \S+) (?:appear|arrive)s? (?:at once|nearby|(?:next to|beside|near) (?:it|him|her)"
    r"|in (?:an )?(?:unoccupied|empty) (?:space|square)s?"
    r"(?: nearby| (?:beside|near|next to|within \d+ feet of) (?:it|him|her)| (?:it|he|she) can see)?)"
    r"|using (?:the )?stats above"
)
# The comma in “its long, yellow tusks” ends no clause.
_AN_ADJECTIVE = re.compile(
    rf"(?:with )?(?:an?|the|its|his|her) (?P<word>{PLAIN})(?:,| and) (?!(?:it|he|she|the|an?|its)\b){PLAIN} "
)
_NAMES_A_CHECK = re.compile(rf"\b{TEST}\b")
# The first half of a pair, as in “Might and Speed check” or “It and its leader gain”.
_HALF_A_PAIR = re.compile(
    rf"(?:.* )?{POOL}|{HEAD}|{THE_FOE}|it|(?:the |its )?(?:{OTHER}+|leader)|(?:grant|give|heal|shield)s? itself"
)
_SCENE = re.compile(rf"(?:when|as) (?=(?:it|he|she|{THE_FOE}) )")
_WHEN = r"at|on|upon|below|under|above|during|in|from|every|each time|as soon as|as long as"
_SEEN = re.compile(rf"(?:(?<=ally)|(?<={OTHER})) (?:that )?(?:it|he|she) can see$|next (?=to )")
# The foe may not outlive these, which is accounted for only where it gives its life.
_ITS_END = re.compile(
    rf"(?:(?:it|he|she|{THE_FOE}) )?(?:burst|crumble|split|collapse|melt|dissolve|shatter|detonate|explode|rupture)s"
    r"(?=$| (?:into|to|open|apart|down|in|like|with|[a-z]+ly)\b)"
)
_CHANGES_SHAPE = re.compile(
    rf"(?:(?:it|he|she|{THE_FOE}) )?(?:turn|shift|grow|twist|warp|swell|form)s (?:in)?to (?!face)"
)
# What may be done to another foe, less those strikes that do it no harm.
_VERBS = re.compile(
    r"(?<!\ba )\b(?!whips itself into|touch|choos|pick|nudg|shoulder|wrap|coat|bath|wash|surround)[a-z]+(?:s|ing)\b"
)
_EATS = re.compile("eat|feed|feast|devour|drink|gobbl|gorg|consum|suck|chew|munch|gulp")
_BREAKS = re.compile(r"\b(?:breaks?|snaps?$|away|gives way)\b")
_DOES_NOTHING = re.compile(
    r"(?:(?:it|this) has )?no (?:mechanical |real )?effect|nothing happens"
    r"|(?:just|purely|pure) (?:for show|flavou?r|cosmetic)"
)
# In “The wound you gave it closes” and “it fears you”, nothing is done to them.
_IN_PASSING = re.compile(
    rf"{WALKERS} (?:[a-z]+ed|gave|left|made|cut|hear|see|watch|think)\b|(?:love|hate|fear|remember|know)s {WALKERS}"
)
_MOOD = r"(?:enraged|confused|exhausted)"
_NEEDS: dict[Kind, set[Need]] = {"show": set(), "deed": {"rule"}}
# “In water”, “Cornered” and “Touching it” say when a rule applies.
_SAYS_WHEN = re.compile(
    rf"(?!every (?!time))(?:{_WHEN}|when|as|near|against|by|for|given|within|inside|outside)\b"
    r"|[a-z]+(?<!e)ed\b(?! \S+ \S)"
    r"|[a-z]+ing (?:[a-z]+ )?(?:it|him|her)\b"
)
# So can any words that hang on the next clause, as in “Close to death, it heals”, unless they tell of a deed.
_THE_FOE_IS_NEXT = re.compile(rf", (?:it|he|she|{THE_FOE}) ")
_TELLS_A_DEED = re.compile(
    rf"(?:it|he|she|its|his|her|the|an?|{THE_FOE}|[a-z]+s|like) |[a-z]+ing (?:its|his|her|an?) "
    r"|with an? \S+ (?:of|like) "
)
_OTHER_HALF = re.compile(rf"(?:{POOL}|wp|endurance|threat|to)\b")


def pass_over(thread: Thread) -> None:
    cursor = thread.cursor
    story = thread.story
    start = cursor.at
    stop = thread.end_of_the_clause(start)
    if _HALF_A_PAIR.fullmatch(cursor.lowered, start, stop) and cursor.lowered.startswith(" and ", stop):
        stop = thread.end_of_the_clause(stop)
    if (found := _AN_ADJECTIVE.match(cursor.lowered, start, cursor.end)) and not is_known(found["word"]):
        stop = thread.end_of_the_clause(stop + 1)
    text = cursor.lowered[start:stop].rstrip()
    if _stands_alone(thread, text, stop):
        story.shown.append((start, stop))
        cursor.move_to(stop)
        return
    if _is_an_if_in_disguise(thread, text, stop) or _is_a_trigger(thread, start, stop):
        void_the_sentence(thread, start)
        return
    is_first = thread.subject is None and not thread.effects
    opens_a_scene = is_first and _SCENE.match(text)
    lead_in = _needs_as_a_lead_in(thread, text, stop)
    if lead_in is None:
        thread.is_hedged |= not _is_the_move_itself(thread, text) if opens_a_scene else is_hedged(text)
        thread.is_hedged |= "but" in thread.joint
    if thread.is_hedged and (thread.effects or thread.last or cursor.is_of_the_rules(start, cursor.end)):
        void_the_sentence(thread, start)
        return
    mention = None if thread.outcome else mention_in(text)
    has_a_rule = cursor.is_of_the_rules(start, start + mention[1] if mention and not mention[0].is_doubtful else stop)
    thread.is_lost |= bool(has_a_rule and story.pools and not thread.last and _NAMES_A_CHECK.search(text))
    kind = None if has_a_rule else _kind(thread, _SCENE.sub("", text, count=1) if opens_a_scene else text)
    needs = lead_in if kind is None else _NEEDS[kind]
    cursor.move_to(stop)
    goes_on = thread.last and (not {"and", "then"} & set(thread.joint) or _OTHER_HALF.match(text))
    if goes_on and not has_a_rule and _says_how(thread, text):
        story.shown.append((start, stop))
        return
    if goes_on and (has_a_rule or not thread.has_a_comma):
        thread.void_the_last()
        needs = None
    _file(thread, needs, text, (start, stop))
    if mention and not (needs is None and story.clauses and story.pools):
        story.mentions.append((mention[0], (start + mention[1], stop)))
    thread.it_may_be_a_walker |= bool(re.match(r"(?:the|an?|each|one) (?:target|victim|creature)\b", text))
    thread.subject = _subject_of(text) or thread.subject or "foe"
    thread.last = None


def _stands_alone(thread: Thread, text: str, stop: int) -> bool:
    """Return whether some words are description whatever else the move has."""
    cursor = thread.cursor
    clauses = thread.story.clauses
    if _is_the_foes_mood(thread) or (_ARRIVAL.fullmatch(text) and any(map(_is_a_summons, clauses))):
        return True
    if _DOES_NOTHING.fullmatch(text):
        return not cursor.is_of_the_rules(0, len(cursor.text)) and not clauses
    is_set_apart = not thread.last or thread.joint or thread.has_a_comma or cursor.lowered[cursor.at - 1] == "("
    # In “Speed check or the boar laughs”, it is all that the check is about.
    is_the_stakes = thread.outcome and not thread.effects
    is_a_lead_in = not clauses and cursor.text[stop:].strip(".!")
    return bool(is_set_apart and not (is_the_stakes or is_a_lead_in) and is_only_felt(without_walkers(text)))


def _needs_as_a_lead_in(thread: Thread, text: str, stop: int) -> set[Need] | None:
    """Return what the move must have for words before its first rule to be flavour, or None if they cannot be."""
    cursor = thread.cursor
    # As in “On a failure the net lands, and they are Entangled”.
    tells_the_failure = (
        thread.outcome == "failure"
        and not thread.effects
        and _subject_of(text) in ("foe", "part", "thing")
        and not re.search(r"^an? | (?:is|are|gets|burns)\b(?! them| you)", text)
        and cursor.is_of_the_rules(stop, cursor.end)
    )
    if (thread.story.clauses and not tells_the_failure) or thread.is_hedged:
        return None
    # Beside the notation, prose may stand after the rules that it goes with.
    follows_a_rule = thread.story.given and cursor.is_of_the_rules(thread.start, cursor.end)
    if follows_a_rule or is_of_the_rules("", cursor.text[max(cursor.at - 1, 0) : stop]):
        return None
    hangs_on = _THE_FOE_IS_NEXT.match(cursor.lowered, stop) and not _TELLS_A_DEED.match(text)
    is_a_label = cursor.at == thread.start and stop == cursor.end
    if (hangs_on or _SAYS_WHEN.match(text)) and (is_a_label or cursor.is_of_the_rules(stop, cursor.end)):
        return None
    # A deed that follows a blow may be a second effect.
    follows_a_blow = WALKERS in without_walkers(cursor.lowered[thread.start : cursor.at])
    needs = needs_of_a_lead_in(without_walkers(text))
    if needs and _CHANGES_SHAPE.match(text):
        return needs | {"barrier"}
    if needs and follows_a_blow and re.match(r"(?:(?:it|he|she) )?(?!its |his |\w+less)[a-z]+(?:s|ing)\b", text):
        return needs | {"state"} if all(aim.targets == 1 for aim, _ in thread.story.mentions) else None
    return needs


def _is_the_move_itself(thread: Thread, text: str) -> bool:
    """“When it charges you, roll…” is the move. “When it bites, it heals” is some other time."""
    cursor = thread.cursor
    deed = without_walkers(_SCENE.sub("", text, count=1))
    kind = kind_of(deed)
    is_an_attack = kind == "show" or (kind and (WALKERS in deed or re.search(r" (?:its|his|her) |charges", deed)))
    return bool(is_an_attack and not thread.story.clauses and _NAMES_A_CHECK.search(cursor.lowered, cursor.at))


def _kind(thread: Thread, text: str) -> Kind | None:
    subject = _subject_of(text)
    # After a check, “…and drops the sword” is likely to be what a Walker does.
    is_a_walkers = subject is None and thread.subject == "walker"
    if is_a_walkers or subject == "other" or thread.is_hedged or (thread.outcome and not _is_only_the_foes(text)):
        return None
    kind = kind_of(without_walkers(_SEEN.sub("", text)))
    follows_walkers = WALKERS in without_walkers(thread.cursor.lowered[thread.start : thread.cursor.at])
    if follows_walkers and kind == "deed" and not thread.outcome and not _is_the_same_blow(thread, text.split()):
        return None
    # In “d6 damage and poison”, it is a second harm.
    if kind == "deed" and subject is None and thread.last and thread.last.sort == "harm" and "and" in thread.joint:
        return None
    first = text.partition(" ")[0]
    # After a comma, “snuffing flames” is a deed, and no sort of flames.
    if _CHANGES_SHAPE.match(text) or (thread.has_a_comma and first.endswith("ing") and not is_known(first)):
        return None
    # After a rule, “The acid bubbles on” is likely to be more of it.
    is_the_foes = (subject or thread.subject) in ("foe", "part")
    return "deed" if kind and thread.story.clauses and not is_the_foes else kind


def _is_the_same_blow(thread: Thread, words: list[str]) -> bool:
    """Return whether a deed after Walkers are named adds nothing. “Bites a Walker and holds on” has two effects."""
    match words:
        case [verb]:
            # In “leaps over the party and bites”, it may bite only one.
            return is_a_strike(verb) and all(aim.targets == 1 for aim, _ in thread.story.mentions)
        case [_, "a" | "an" | "its" | "his" | "her" | "their", *_]:
            return True
        case [verb, "them"]:
            return is_a_strike(verb) and not re.match("pin|grab|grip|hook|seiz|snar|wrap|clutch|chok|strang", verb)
        case [first, last]:
            return is_known(first) and (last.endswith("ed") or (is_known(last) and not is_a_deed(last)))
    return _subject_of(" ".join(words)) in ("thing", "part") or bool(mention_in(" ".join(words)))


def _file(thread: Thread, needs: set[Need] | None, text: str, span: tuple[int, int]) -> None:
    """Mark some words, or keep them as description with whatever else the move must have for them to be that."""
    story = thread.story
    plain = without_walkers(text)
    more = _needs_of_its_deed(thread, plain) if needs or not story.clauses else set()
    if needs is None or more is None:
        story.unread.append(span)
        return
    needs = needs | more
    before, walkers, _ = plain.partition(WALKERS)
    only_looks = not needs and before.endswith((" at ", "s ", "ing "))
    if walkers and not (only_looks or _IN_PASSING.search(plain)):
        needs |= {"rule"} if "guard" in needs else {"check", "rule"}
    # In “slaps a bandage on the wolf”, the wolf is not slapped.
    verbs = _VERBS.findall(re.sub(r"\w+ (?:an?|some) [a-z ]+ (?:on|over|around) ", "", text))
    is_harmful = any(is_a_strike(verb) or _EATS.match(verb) for verb in verbs)
    if ANOTHER_FOE.search(text):
        needs.add("guard" if is_harmful else "ward")
    if _ITS_END.match(text) or (re.search(r"s (?:it|him|her)self\b", text) and is_harmful):
        needs.add("ward")
    if thread.outcome:
        needs.add("stakes")
    if may_say_who(text) and not story.harms:
        needs.add("targets")
    story.descriptions.append((span, needs))


def _needs_of_its_deed(thread: Thread, plain: str) -> set[Need] | None:
    cursor = thread.cursor
    so_far = cursor.lowered[thread.start : cursor.at].rstrip()
    if is_several_attacks(so_far) or names_another_rule(so_far, cursor.text[thread.start :]):
        return None
    is_a_trait = cursor.lowered.startswith("(", thread.start) and " " not in plain
    return set() if is_a_trait else needs_of_a_deed(plain)


def _is_a_summons(clause: Clause) -> bool:
    return clause.sort == "tactic" and clause.fields["tactic"].verb == "summon"


def _says_how(thread: Thread, text: str) -> bool:
    if found := _HOW.fullmatch(text):
        return not found["thing"] or is_known(found["thing"])
    # “Heals d6 by licking its wounds” is the foe's doing. “d6 damage by touching it” may be a Walker's.
    is_a_means = thread.last and thread.last.sort == "tactic" and re.match(r"by [a-z]+ing (?:its|an?|the|on) ", text)
    clause = text.removeprefix("by " if is_a_means else "as ")
    if clause == text or not _is_only_how(clause):
        return False
    # A Walker's own doings, as in “as they fall”, may be a second harm.
    return _subject_of(clause) != "walker" and is_harmless(without_walkers(clause))


def _is_only_how(clause: str) -> bool:
    return not (
        _BREAKS.search(clause)
        or _ITS_END.match(clause)
        or _CHANGES_SHAPE.match(clause)
        or mention_in(clause)
        or ANOTHER_FOE.search(clause)
    )


def void_the_sentence(thread: Thread, start: int) -> None:
    """Give up the rest of a sentence, and the effects before it, which it may change."""
    cursor = thread.cursor
    for clause in thread.effects:
        clause.is_void = True
    thread.void_the_last()
    thread.is_lost |= bool(_NAMES_A_CHECK.search(cursor.lowered, start, cursor.end))
    thread.story.unread.append((start, cursor.end))
    cursor.at = cursor.end


def _is_an_if_in_disguise(thread: Thread, text: str, stop: int) -> bool:
    """Return whether it is an order that stands for an outcome, as in “Hold firm and the boar loses 1 Threat”."""
    is_an_order = (
        thread.subject is None and _subject_of(text) is None and not re.match(r"\w+(?:[^s\W]s|ing|ed)\b", text)
    )
    sequel = r",? and " if thread.story.pools or thread.is_lost else r",? and (?:make|roll|take) "
    return is_an_order and bool(re.match(sequel, thread.cursor.lowered[stop:]))


def _is_a_trigger(thread: Thread, start: int, stop: int) -> bool:
    """Return whether it opens a sentence by saying when the rest happens, as in “At 0 Endurance, it heals”."""
    cursor = thread.cursor
    is_first = thread.subject is None and not thread.effects and not thread.last
    return bool(is_first and cursor.peek(_WHEN) and cursor.is_of_the_rules(start, stop))


def _is_the_foes_mood(thread: Thread) -> bool:
    """Return whether a condition's name only says how it acts, as in “The ogre, enraged, swings”."""
    cursor = thread.cursor
    if thread.story.clauses or thread.outcome or thread.is_hedged:
        return False
    follows_the_foe = re.match(
        rf"(?:{THE_FOE}|it|he|she)(?: [a-z]+s(?: around| about)?)?, $", cursor.lowered[: cursor.at]
    )
    return bool(
        cursor.peek(rf"{_MOOD}, (?:{THE_FOE}|it|he|she)") or (follows_the_foe and cursor.peek(rf"{_MOOD}(?=,)"))
    )


def _is_only_the_foes(text: str) -> bool:
    return _subject_of(text) in ("foe", "part") and not re.search(rf"\b(?:{HEAD}|their|your)\b", text)


def _subject_of(text: str) -> Subject | None:
    if re.match(rf"(?:(?:the|an?|one|its|some|two|three) (?:[a-z]+ )?)?(?:{OTHER}+|all(?:y|ies)|leader|master) ", text):
        return "other"
    if re.match(rf"(?:its|his|her|{THE_FOE}'s) ", text):
        return "part"
    if re.match(rf"(?:it|he|she|{THE_FOE}) ", text):
        return "foe"
    if re.match(rf"(?:{HEAD})\b", text):
        return "walker"
    return "thing" if re.match(r"(?:the|an?|one|some|two|three) ", text) else None
