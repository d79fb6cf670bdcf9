"""The test that words must pass to count as mere description. Whatever fails it is marked.

English has few words of grammar, so those that can carry a rule are all listed. It has no end of verbs, so beside
and after a rule only those that are known to be harmless pass.
"""

import functools
import re
from typing import Literal

from engine.riftwalker.notation.prose import _lexicon
from engine.riftwalker.notation.prose.words import LOADED, OTHER, OWN, PLAIN, is_of_the_rules, without_idioms

# A `show` changes nothing. A `deed` may, so it is description only where a rule follows to say what it does.
Kind = Literal["show", "deed"]
# This stands for the Walkers that some words name.
WALKERS = "\4"
_DETERMINERS = {"a", "an", "the", "its", "his", "her", "their", "your", "one", "some"}
_PREPOSITIONS = {
    *("about", "above", "across", "against", "along", "among", "around", "at", "before", "behind", "below"),
    *("beneath", "beside", "between", "by", "down", "for", "from", "in", "into", "of", "on", "onto", "out", "over"),
    *("past", "through", "to", "toward", "towards", "under", "up", "upon", "with", "like", "near"),
}
# “In water it heals” may be the only place where it does.
_SETS_A_CONDITION = {"in", "on", "upon", "at", "under", "near", "against", "by", "below", "for"}
_POSES = {"lowered", "raised", "bared", "spread", "extended", "outstretched", "drawn", "agape", "wide", "open", "aglow"}
_LABELS = {"attack", "aura", "spell"}
_SORTS = {"a", "an", "melee", "ranged", "heavy", "quick", "wild"}
_THE_FOE = re.compile(rf"it|he|she|{OWN}+")
_OBJECTS = {WALKERS, "them", "itself", "himself", "herself", "themselves", "it", "him"} | _DETERMINERS
_NO_VERBS = _PREPOSITIONS | _OBJECTS | {"forth", "back", "forward"}
_LOADED = re.compile(rf"\b(?:{LOADED})\b")
_INNER_CLAUSE = re.compile(r"\b(?:so that|that|which|as)\b")
# What is past changes nothing now.
_HISTORY = re.compile(rf"(?:its|his|her|the|{OWN}+)(?: \S+){{0,3}} (?:used to|was once|were once) ")
_OF_A_WALKER = re.compile(rf"(?:{WALKERS}'s?|\btheir|\byour) ([a-z]+) ?([a-z]*)")
# A Walker who is only struck stays where they are, and keeps what they have.
_MOVES_OR_ROBS = re.compile(
    rf"(?:{WALKERS}|them) (?:into(?! the wall)|to|down|off|over|through|onto|up|out|towards?|back|across the)\b"
    rf"|(?:from|between) {WALKERS}|(?:out|off) {WALKERS}'s"
)
# The foe's own gear and limbs are no rule.
_ITS_OWN = re.compile(r"\b((?:its|his|her)(?: [a-z]+)??) (?:shield|torch|lantern|weapons|many|twin|third)\b")
# “Rings the bell”, “howls for help” and “shimmers out of view” do more than make a show.
_HAS_AN_END = re.compile(
    r"(?:(?:up|down) )?the (?!(?:\w+ )?(?:air|ground|earth|dirt|floor|wind|edge)\b)"
    r"|.*\b(?:for|to|out|back an?|over the (?:edge|side|wall)|gates?|doors?|windows?|stairs?)\b(?! \w+self)"
)
_A_PHRASE = re.compile(rf"\b(?:{'|'.join(_PREPOSITIONS)}|back|[a-z]+(?:ly|self))\b")
_AN_ACT = "attack|bellow|bite|breath|cry|drink|gulp|howl|leap|lunge|noise|roar|scream|shriek|swig|swing|swipe|whistle"
# Ways to say one deed with a helping verb, or by a likeness.
_PLAINER = (  # not a message
    (r"\b(?:is|are) (?=[a-z]+ing\b)", ""),
    (r"\b(?:is|are) (?:(?:as )?[a-z]+ as|like|(?=an? [a-z]+ of ))", "looks like "),
    (rf"\b(?:tries|attempts) to ([a-z]+)(?= (?:at )?{WALKERS})", r"\1"),
    (rf"\b(?:takes|makes?|gives) (?:an? )?(?:{PLAIN} )?({_AN_ACT})\b", r"\1"),
    (r"(?<=[a-z]{4} )lights go out$", "flickers"),
    (rf"\bgoes for(?= the throat| {WALKERS})", "attacks"),
)
# As in “it lobs a flask at a Walker” and “runes gyre around its head”.
_AIMED = re.compile(rf"(?:the |its )?\S+(?: \S+)?(?: (?:an?|its)(?: \S+)? (?P<thing>\S+))? (?:at|towards?) {WALKERS}")
_OF_ITS_BODY = re.compile(
    r"(?:(?:the|an?|its) )?(?:\S+ )?(?P<subject>\S+) [a-z]+ (?:a?round|across|along|over|from|on|in) (?:its|his|her)"
    r"(?: \S+)? (?P<thing>\S+)"
)
# These can limit, time, count or deny a rule that comes after them, or are a rule about the place or about gear.
_BINDS = re.compile(
    r"\b(?:needs?|requires?|spends?|costs?|weakens|cancels|negates|stops|(?:attack|move)$|pretends?|prepares?|against"
    r"|no|not|never|nobody|\w+n't|except|another|else|again|twice|thrice|several|two|three|four|five|six|both|many"
    r"|if|unless|while|once|after|later|next|first|last|already|always|forever|rarely|sometimes|usually|often|times"
    r"|rounds?|minutes?|hours?|days?|dawn|dusk|night|underwater|delay\w*|linger\w*|permanent\w*|dead|captives?"
    r"|fight|battle|ritual|terrain|cover|exits?|bridges?|weapons|shields?|armou?r|gear|torch(?:es)?|lanterns?|lights"
    r"|spells|powers|potions|packs|items?|gold|coins?|purses?|mail|through plate|on fire|reactions?|passive|from now"
    r"|repeatedly|works on|(?:archer|mage|wizard|healer|caster|straggler|neighbou?r)s?)\b"
)
# A verb that is not known may do anything to its object, as “tosses” and “curses” do.
_DONE_TO_A_WALKER = re.compile(rf"(?<!shows)(?<=[a-z]s) {WALKERS}(?!'s)")
_PERCEIVES = re.compile(rf"{WALKERS} (?:see|hear|feel|smell|taste|relive|glimpse|meet)s? ")
_FAR_AND_WIDE = re.compile(
    r"\b(?:(?<!glare )(?<!light )(?:fill|flood|blanket|engulf)\w*|room|area|battlefield|field|wide|circle|everywhere"
    r"|rows?"
    r"|the line|its way|rains?|outwards?|(?:shock)?waves?(?= of|$)|(?<!so )that|which"
    r"|(?:floor|ground|earth|ceiling|roof)(?= [a-z]+s\b)|them|those|their|around(?! (?:an?|one|the|its)\b))\b"
)
_AN_OBJECT = re.compile(r"\b([a-z]+s) (?:an? (?:[a-z]+ )?(?=[a-z]+$)|(?=[a-z]+s\b))([a-z]+)")
_A_DEFINITE_OBJECT = re.compile(rf"(?<=. )the ((?:(?!(?:{'|'.join(_PREPOSITIONS)}|that|as)\b)[\w'-]+ ?)+)")


def is_colour(lowered: str) -> bool:
    """Return whether some words have none that could carry a rule: of the game, or of time, amount or doubt."""
    text = _ITS_OWN.sub(r"\1", without_idioms(lowered))
    return not (_LOADED.search(text) or is_of_the_rules(text, "") or _moves_or_robs(text))


def _moves_or_robs(text: str) -> bool:
    takes_gear = any(_forms(_lexicon.OF_A_WALKER).isdisjoint(words) for words in _OF_A_WALKER.findall(text))
    return takes_gear or bool(_MOVES_OR_ROBS.search(text))


def sets_the_scene(lowered: str) -> bool:
    """Return whether words that stand before all of a move's rules are flavour, whatever their verb.

    That is where authors put their flavour, so it is enough that no word of it could bind what follows.
    """
    text = _ITS_OWN.sub(r"\1", without_idioms(lowered))
    return not (_BINDS.search(text) or _DONE_TO_A_WALKER.search(text) or _moves_or_robs(text) or OTHER in text)


def kind_of(lowered: str) -> Kind | None:
    """Return what sort of description a clause is, or None if it may be more than that."""
    if _HISTORY.match(lowered) and not re.search(f"[{WALKERS}{OTHER}]", lowered):
        return "show"
    if _PERCEIVES.match(lowered):
        return "deed" if is_colour(re.sub(r"(?:their|your) (?:worst )?", "", lowered)) else None
    for phrase, plainer in _PLAINER:
        lowered = re.sub(phrase, plainer, lowered)
    if not is_colour(lowered):
        return None
    clauses = _INNER_CLAUSE.split(without_idioms(lowered))
    kinds = {_kind_of_one(words) for each in clauses if (words := re.findall(rf"[\w'{OWN}{OTHER}{WALKERS}-]+", each))}
    if None in kinds:
        return None
    return "deed" if "deed" in kinds else "show"


def is_a_deed(word: str) -> bool:
    return word in _forms(_lexicon.SHOWS, _lexicon.STRIKES, _lexicon.DEEDS)


def is_a_strike(word: str) -> bool:
    return word in _forms(_lexicon.STRIKES)


def is_known(word: str) -> bool:
    return is_a_deed(word) or word in _forms(_lexicon.THINGS)


def may_say_who(lowered: str) -> bool:
    """Return whether a description may be of whom a move is for, as “gores the archers” and “fills the room” are."""
    lowered = without_idioms(lowered)
    objects = (found[1].split()[-1] for found in _A_DEFINITE_OBJECT.finditer(lowered))
    struck = (found[2] for found in _AN_OBJECT.finditer(lowered) if is_a_strike(found[1]))
    others = {*objects, *struck} - _PREPOSITIONS - _DETERMINERS
    return bool(_FAR_AND_WIDE.search(lowered)) or not all(map(is_known, others))


def _kind_of_one(words: list[str]) -> Kind | None:
    if words[0] in _SETS_A_CONDITION:
        return None
    if words[0] == "like" and not any(_THE_FOE.fullmatch(each) or each == WALKERS for each in words):
        return "deed"
    at = _verb_in(words)
    if at is None:
        return "deed" if _is_a_known_thing(words) or _is_a_safe_frame(words) else None
    verb = words[at]
    if WALKERS in words[:at] or any(_hides_a_verb(words, each) for each in range(len(words)) if each != at):
        return None
    # In “touch it” and “moving near it”, someone else acts.
    is_done_to_it = at == 0 and not verb.endswith("s") and any(map(_THE_FOE.fullmatch, words[1:3]))
    if is_done_to_it:
        return None
    if words[at + 1 : at + 2] in ([WALKERS], ["them"]) and not is_a_strike(verb):
        return None
    return "show" if _is_a_show(verb, " ".join(words[at + 1 :])) and OTHER not in "".join(words) else "deed"


def _is_a_show(verb: str, rest: str) -> bool:
    """No rule has to follow a show, so each thing that it speaks of must be known too."""
    things = [each.split() for each in _A_PHRASE.split(rest) if each.strip() not in ("", WALKERS, "it")]
    # In “shakes loose”, a word that is known as a verb is no thing.
    are_known = all(is_known(each[-1]) and (each[1:] or each[0] not in _forms(_lexicon.DEEDS)) for each in things)
    return verb in _forms(_lexicon.SHOWS) and are_known and not _HAS_AN_END.match(rest)


def _verb_in(words: list[str]) -> int | None:
    """Return where a clause's verb is, if it is a known one."""
    for at, word in enumerate(words):
        before = [each for each in words[:at] if not each.endswith(("ly", "self"))]
        if before and (before[-1] in _DETERMINERS | _PREPOSITIONS or before[-1].endswith("'s")):
            continue
        follows_the_foe = before and _THE_FOE.fullmatch(before[-1])
        # In “its acid spit dissolves metal”, “spit” is no verb.
        agrees = not before or word.endswith(("s", "ing")) or any(map(_is_plural, before))
        if is_a_deed(word) and (agrees or follows_the_foe):
            return at
        if follows_the_foe and not word.endswith(("ly", "self")):
            return None
    return None


def _is_plural(word: str) -> bool:
    return word in ("teeth", "feet") or (word.endswith("s") and word not in _DETERMINERS)


def _hides_a_verb(words: list[str], at: int) -> bool:
    """Return whether a word stands where only a verb can, before an object or after “to”, and is not a known one."""
    word = words[at]
    if words[at - 1 : at] == [WALKERS] and word not in _PREPOSITIONS and not word.endswith("ly"):
        # As in “strikes a Walker blind”.
        return True
    if word.startswith(WALKERS) or word in _NO_VERBS or word.endswith("ly"):
        return False
    following = words[at + 1] if at + 1 < len(words) else ""
    if following in (WALKERS, "them"):
        return not is_a_strike(word)
    is_before_an_object = following in _OBJECTS and not (following == "it" and at + 2 < len(words))
    return (is_before_an_object or (words[at - 1 : at] == ["to"] and OTHER not in word)) and not is_known(word)


def _is_a_known_thing(words: list[str]) -> bool:
    """Return whether words with no verb only name an attack or its manner, as “foul breath” and “with a roar” do."""
    if words[0] in ("with", "like") or words[:2] in (["from", "the"], ["from", "its"]):
        words = words[1:]
    phrase = [each for each in words if not each.endswith("ly")]
    end = next((at for at, word in enumerate(phrase) if word in _PREPOSITIONS), len(phrase))
    has_a_verb = any(_hides_a_verb(phrase, at) for at in range(len(phrase)))
    # In “the boar sheds skin” and “acid dissolves iron”, the last word is an object.
    has_a_subject = any(_THE_FOE.fullmatch(each) or _is_plural(each) for each in phrase[: end - 1] if "'" not in each)
    # “Free attack” and “lair move” are labels, which say when it can be used.
    is_a_label = not _LABELS.isdisjoint(phrase) and not all(each in _SORTS or is_known(each) for each in phrase[:end])
    if is_a_label or phrase[-1:] == ["move"]:
        return False
    return not phrase or (end > 0 and _is_a_head(phrase[end - 1]) and not has_a_verb and not has_a_subject)


def _is_a_safe_frame(words: list[str]) -> bool:
    """Return whether a clause is only a lead-in, whatever its verb: it is aimed, or it is about the foe's own body."""
    text = " ".join(words)
    if len(words) == 2 and is_known(words[0]) and words[1] in _POSES:
        return True
    if found := _AIMED.fullmatch(text):
        return not found["thing"] or is_known(found["thing"])
    found = _OF_ITS_BODY.fullmatch(text)
    return bool(found and is_known(found["thing"]) and not _THE_FOE.fullmatch(found["subject"]))


def _is_a_head(word: str) -> bool:
    return is_known(word) or bool(_THE_FOE.fullmatch(word))


@functools.cache
def _forms(*lists: str) -> frozenset[str]:
    """Return some words with their endings. A wrong form, such as “cutes”, does no harm."""
    stems = " ".join(lists).split()
    forms = ((each, f"{each}s", f"{each}es", f"{each}ing", f"{each}{each[-1]}ing") for each in stems)
    shortened = (each[:-1] + {"e": "ing", "y": "ies"}[each[-1]] for each in stems if each[-1] in "ey")
    return frozenset(shortened).union(*forms)
