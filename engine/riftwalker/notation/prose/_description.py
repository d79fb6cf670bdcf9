"""The test that words must pass to count as mere description. Whatever fails it is marked.

English has few words of grammar, so those that can carry a rule are all listed. It has no end of verbs, so beside
and after a rule only those that are known to be harmless pass.
"""

import functools
import re
from typing import Literal

from engine.riftwalker.notation.prose import _lexicon
from engine.riftwalker.notation.prose.words import LOADED, OTHER, OWN, is_of_the_rules, without_idioms

# A `show` changes nothing. A `deed` may, so it is description only where a rule follows to say what it does.
Kind = Literal["show", "deed"]
# This stands for the Walkers that some words name.
WALKERS = "\4"
_DETERMINERS = {"a", "an", "the", "its", "his", "her", "their", "your", "one", "some"}
PREPOSITIONS = {
    *("about", "above", "across", "against", "along", "among", "around", "at", "before", "behind", "below"),
    *("beneath", "beside", "between", "by", "down", "for", "from", "in", "into", "of", "on", "onto", "out", "over"),
    *("past", "through", "to", "toward", "towards", "under", "up", "upon", "with", "like", "near"),
}
# “In water it heals” may be the only place where it does.
_SETS_A_CONDITION = {"in", "on", "upon", "at", "under", "near", "against", "by", "below", "for"}
_LABELS = {"attack", "aura", "spell"}
_SORTS = {"a", "an", "melee", "ranged", "heavy", "quick", "wild"}
_THE_FOE = re.compile(rf"it|he|she|{OWN}+")
_OBJECTS = {WALKERS, "them", "itself", "himself", "herself", "themselves", "it", "him"} | _DETERMINERS
_NO_VERBS = PREPOSITIONS | _OBJECTS | {"forth", "back", "forward"}
_LOADED = re.compile(rf"\b(?:{LOADED})\b")
_INNER_CLAUSE = re.compile(r"\b(?:so that|that|which|as)\b")
_OF_A_WALKER = re.compile(rf"(\w*) ?(?:{WALKERS}'s?|\btheir|\byour) ([a-z]+) ?([a-z]*)")
_RUINS = re.compile("tak|eat|snap|break|melt|rip|tear|grab|seiz|knock|smash|burn|shatter|drain|rust|crush|dissolv|from")
_CHANGES = re.compile(
    # A Walker who is only struck stays where they are, and keeps what they have.
    rf"(?:{WALKERS}|them) (?:into(?! the wall)|to|down|off|over|through|onto|up|out|towards?|back|across the)\b"
    r"(?! (?:the )?(?:head|chest|face|ribs|gut|heart|shoulder|legs?|knees?)\b)"
    rf"|(?:pull|lift|swallow|yank|haul|reel|shrink|hoist)(?:s|ing) (?:them|{WALKERS})"
    rf"|(?:from|between) {WALKERS}|(?:out|out of|off|breaks) {WALKERS}'s|breaks your|from (?:your|their) (?:hand|grip)"
    # Only some Walkers will do, as in “stamps on a prone Walker”.
    r"|(?:\b(?:an?|one|the|all|each|every|any|two|three|[a-z]+est) (?!of |at |on |to )[a-z]+(?<!s)|[a-z]{3}ed"
    rf"|(?:s|at|on) [a-z]+ing) {WALKERS}(?=$|'| (?:with|in|on|at|by|like|for) )|{WALKERS} (?:that|who|with low)\b"
    # The foe goes elsewhere, or becomes something else.
    r"|\b(?:(?:out of|from) (?:range|sight|view)"
    r"|(?:fl[iy]|run|dart|slip|leap|move|walk|back|fade|throw)\w* (?:away|off(?! its))"
    r"|back into(?! its| place)|takes (?:flight|off$|to the)|(?:blinks|moves) (?:behind|across|up to)|underground"
    r"|to the (?:ceiling|rafters)|(?:swap|switch|trade|exchange)s (?:places|positions|(?:\w+ )*with)|gets back"
    r"|dead ally"
    r"|breaks (?:free|loose)|(?:takes on|assumes) \S+ (?:shape|form)|(?:grow|shed)s an? \w* ?(?:head|arm)|blows \w+self"
    r"|appears (?:behind|beside|next)|^(?:it )?stands up$|itself in place"
    r"|(?:turn|goe)s (?:ethereal|intangible|incorporeal)"
    # The GM, a player or another foe is told to do something.
    r"|^(?:roll|mark|start|flip|draw) (?:an?|on)|(?:picks|chooses) which"
    rf"|(?:command|order|let)s (?:the|an?) {OTHER}+ \w+"
    # Something is spent, or the place is changed.
    r"|one use|its (?:own )?life|(?:shrugs|bites|cuts|cutting) off|the (?:wounded|fallen)$"
    r"|go(?:es)? dark|zone|turns the (?:floor|ground) (?:in)?to|onwards?|shakes off what\w*|puts out|leaves an? \w+ of"
    r"|(?:lays|sets) a trap)\b"
)
_ITS_OWN = re.compile(
    rf"((?:\b(?:its|his|her)|{OWN}'s)(?: [a-z]+)??) (?:shield|torch|lantern|weapons|many|twin|third)\b"
)
# “Rings the bell”, “howls for help” and “shimmers out of view” do more than make a show.
_HAS_AN_END = re.compile(
    r"(?:(?:up|down) )?the (?!(?:\w+ )?(?:air|ground|earth|dirt|floor|wind|edge)\b)"
    r"|.*\b(?:for|to|out|back an?|over the (?:edge|side|wall)|gates?|doors?|windows?|stairs?)\b(?! \w+self)"
)
_A_PHRASE = re.compile(rf"\b(?:{'|'.join(PREPOSITIONS)}|back|[a-z]+(?:ly|self))\b")
_FAR_AND_WIDE = re.compile(
    r"\b(?:(?<!glare )(?<!light )(?:fill|flood|blanket|engulf)\w*(?! your| its| one |\w)|room|area|battlefield|field"
    r"|wide"
    r"|circle|everywhere"
    r"|adjacent|near(?:by|est)|closest|aoe|cone|radius|multi\w*|group|crowd|team|everything(?! it)|all$|(?:at|hits) all"
    r"|rows?|the (?:front |back )?line|number of|its way|rains?|outwards?|(?:shock)?waves?(?= of|$)"
    r"|\w+s the \w+ (?:that|which)"
    r"|(?:floor|ground|earth|ceiling|roof)(?= [a-z]+s\b)|(?<!of )them|those|their|around(?= it\b| itself| him| her\b)"
    r"|(?:all|s) around)\b"
)
_AN_OBJECT = re.compile(r"\b([a-z]+s) (?:an? (?:[a-z]+ )?(?=[a-z]+$)|(?=[a-z]+s\b))([a-z]+)")
# Their object is more often a weapon than a victim.
_WIELDS = {"grabs", "seizes", "whips", "sweeps", "snaps", "sprays", "shoots", "swipes", "splashes", "jabs", "slams"}
_A_DEFINITE_OBJECT = re.compile(
    rf"\b([a-z]+) (?:(?:at|into|through|on|over) )?the ((?:(?!(?:{'|'.join(PREPOSITIONS)}|that|as)\b)[\w'-]+ ?)+)"
)


def is_colour(lowered: str) -> bool:
    """Return whether some words have none that could carry a rule: of the game, or of time, amount or doubt."""
    text = without_its_own(lowered)
    return not (_LOADED.search(text) or is_of_the_rules(text, "") or changes_the_game(text))


def without_its_own(lowered: str) -> str:
    """Return some words less their idioms and the foe's own gear, neither of which is a rule."""
    # In “scatters them over two Walkers”, they are things.
    return re.sub(rf" them(?= [a-z]+ {WALKERS})", "", _ITS_OWN.sub(r"\1", without_idioms(lowered)))


def changes_the_game(text: str) -> bool:
    """Return whether some words may change who is where, or has what."""
    for verb, *owned in _OF_A_WALKER.findall(text):
        is_gear = not forms_of(_lexicon.GEAR).isdisjoint(owned)
        if forms_of(_lexicon.OF_A_WALKER).isdisjoint(owned) and (is_gear or _RUINS.match(verb)):
            return True
    return bool(_CHANGES.search(text))


def kind_of(lowered: str) -> Kind | None:
    """Return what sort of description a clause is, or None if it may be more than that."""
    # Lights that are named, as “marsh lights” are, are not the party's.
    lowered = re.sub(r"(?<=[a-z]{4} )lights go out$", "flickers", lowered)
    if not is_colour(lowered):
        return None
    clauses = _INNER_CLAUSE.split(without_idioms(lowered))
    kinds = {_kind_of_one(words) for each in clauses if (words := re.findall(rf"[\w'{OWN}{OTHER}{WALKERS}-]+", each))}
    if None in kinds:
        return None
    return "deed" if "deed" in kinds else "show"


def is_a_deed(word: str) -> bool:
    return word in forms_of(_lexicon.SHOWS, _lexicon.STRIKES, _lexicon.DEEDS)


def is_a_strike(word: str) -> bool:
    return word in forms_of(_lexicon.STRIKES)


def is_known(word: str) -> bool:
    return is_a_deed(word) or word in forms_of(_lexicon.THINGS)


def may_say_who(lowered: str) -> bool:
    """Return whether a description may be of whom a move is for, as “gores the archers” and “fills the room” are."""
    lowered = re.sub(r"(?<!up) across the \w+| like .*|\bthe \w+'s \w+", "", without_idioms(lowered))
    # A plural may be people, whatever is done to it.
    definite = ((verb, name.split()[-1]) for verb, name in _A_DEFINITE_OBJECT.findall(lowered))
    objects = (
        name for verb, name in definite if verb.endswith(("s", "ing")) and (is_a_strike(verb) or _is_plural(name))
    )
    struck = (found[2] for found in _AN_OBJECT.finditer(lowered) if is_a_strike(found[1]) and found[1] not in _WIELDS)
    others = {*objects, *struck} - PREPOSITIONS - _DETERMINERS
    return bool(_FAR_AND_WIDE.search(lowered)) or not all(map(is_known, others))


def _kind_of_one(words: list[str]) -> Kind | None:
    if words[0] in _SETS_A_CONDITION:
        return None
    if words[0] == "like" and not any(_THE_FOE.fullmatch(each) or each == WALKERS for each in words):
        return "deed"
    at = _verb_in(words)
    if at is None:
        return "deed" if _is_a_known_thing(words) else None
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
    phrases = _A_PHRASE.split(re.sub(r"\blike .*", "", rest))
    things = [each.split() for each in phrases if each.strip() not in ("", WALKERS, "it")]
    # In “shakes loose”, a word that is known as a verb is no thing.
    are_known = all(is_known(each[-1]) and (each[1:] or each[0] not in forms_of(_lexicon.DEEDS)) for each in things)
    return verb in forms_of(_lexicon.SHOWS) and are_known and not _HAS_AN_END.match(rest)


def _verb_in(words: list[str]) -> int | None:
    """Return where a clause's verb is, if it is a known one."""
    for at, word in enumerate(words):
        before = [each for each in words[:at] if not each.endswith(("ly", "self"))]
        if before and (before[-1] in _DETERMINERS | PREPOSITIONS or before[-1].endswith("'s")):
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
    if words[at - 1 : at] == [WALKERS] and word not in PREPOSITIONS and not word.endswith("ly"):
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
    end = next((at for at, word in enumerate(phrase) if word in PREPOSITIONS), len(phrase))
    has_a_verb = any(_hides_a_verb(phrase, at) for at in range(len(phrase)))
    # In “the boar sheds skin” and “acid dissolves iron”, the last word is an object.
    has_a_subject = any(_THE_FOE.fullmatch(each) or _is_plural(each) for each in phrase[: end - 1] if "'" not in each)
    # “Free attack” and “lair move” are labels, which say when it can be used.
    is_a_label = not _LABELS.isdisjoint(phrase) and not all(each in _SORTS or is_known(each) for each in phrase[:end])
    if is_a_label or phrase[-1:] == ["move"]:
        return False
    return not phrase or (end > 0 and _is_a_head(phrase[end - 1]) and not has_a_verb and not has_a_subject)


def _is_a_head(word: str) -> bool:
    return is_known(word) or bool(_THE_FOE.fullmatch(word))


@functools.cache
def forms_of(*lists: str) -> frozenset[str]:
    """Return some words with their endings. A wrong form, such as “cutes”, does no harm."""
    stems = " ".join(lists).split()
    forms = ((each, f"{each}s", f"{each}es", f"{each}ing", f"{each}{each[-1]}ing") for each in stems)
    shortened = (each[:-1] + {"e": "ing", "y": "ies"}[each[-1]] for each in stems if each[-1] in "ey")
    return frozenset(shortened).union(*forms)
