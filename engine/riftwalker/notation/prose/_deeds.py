"""What a description does, and to what. Flavour tells the deed that the move's rule settles, and no second one.

So before a check, the foe may move its own body, make a show, wield something or go for a Walker. Whatever else it
acts on, as in “it seals the doors”, may be changed by that.
"""

import re

from engine.riftwalker.notation.prose import _lexicon
from engine.riftwalker.notation.prose._description import (
    PREPOSITIONS,
    WALKERS,
    changes_the_game,
    forms_of,
    is_a_deed,
    is_a_strike,
    is_known,
    kind_of,
    without_its_own,
)
from engine.riftwalker.notation.prose._flavour import Need
from engine.riftwalker.notation.prose.words import ASIDE, OTHER, OWN, THE_FOE

_A_LIKENESS = re.compile(r"\b(?:like|as if|as though|(?<=.)the way(?= \w+ \w)|the (?:voice|face|size) of) .*")
_AN_ATTACK = rf"(?:{'|'.join(_lexicon.ATTACKS.split())})s?"
_A_FIXTURE = rf"(?:{'|'.join(_lexicon.FIXTURES.split())})s?"
_CARRIES_A_RULE = re.compile(
    # Who is hit, or how they are chosen.
    r"\b(?:random\w*|indiscriminate\w*|friend(?:ly|s? (?:and|or))|alike|own (?:side|team|guys|kind)|quarry"
    r"|(?:see|picks?|chooses?|decides?|care) wh(?:o|om|ich)|whoever|whichever|by (?:lot|chance|sound|smell|scent)"
    r"|prefers|favou?rs|ricochet\w*|contagious|infectious|spreads$|from (\w+) to \1"
    rf"|{'|'.join(_lexicon.PEOPLE.split())}"
    # More than one attack.
    rf"|(?:with|between) (?:its )?{_AN_ATTACK} and|splits its|follows? up|flurry of (?:blows|attacks)"
    r"|every (?:head|arm|kill|hit|wound)|one attack|attacks are"
    # A price or a measure.
    r"|takes (?:what\w*|something)|as (?:an? |its )?(?:toll|payment|price|tribute|trophy)"
    r"|(?:an?|one|to \w+) size|an? (?:level|moment to)|(?:hits|strikes|makes it) [a-z]+er|always \w+s$"
    # A word of other games.
    r"|phase|stage|clock|alarm|stealth|concentration|line of sight|actions?|daily|^aura$|(?:one|single) (?:use|shot)"
    r"|reload\w*|on (?:a )?charge|spaces|the map"
    # The foe stays where it has gone.
    r"|burrows(?=$| away| under)|climbs (?:the|an?)|flies up|(?:sinks|melts) into the (?:ground|floor|wall)"
    r"|enters the|merges|melds|moves(?=$| at)|is (?:now|on|in) \w+|airborne|high ground"
    # Something is warded off, or goes on after the move.
    r"|blocks? the (?!blow|hit)\w+|^[a-z]+ing your \w+ \w+s|^magic(?= [a-z]+s\b)"
    r"|festers?|which (?:keeps|stays|remains)|takes? root"
    # The foe is left changed.
    r"|(?:its|his|her|changes|shifts) (?:\w+ )?(?:form|shape|footing)$|(?:trades|swaps|leaves|releases) its|lets go"
    r"|exposing|overextends|wears \w+self out|^blows up|to the death|[a-z]+er to (?:hit|hurt|see))\b"
)
# Only some Walkers will do, as in “picks lone targets”.
_SOME_WALKERS = re.compile(
    rf"{WALKERS} (?:[a-z]+ed|held|caught|bitten) (?:by|in|with)\b|{WALKERS} (?:that )?(?:it|he|she) (?:has|is) "
    rf"|[a-z]s (?!(?:{'|'.join(PREPOSITIONS)}|the|off|back|round)\b)[a-z]+(?<!s) {WALKERS}$"
)
# These are flavour only in a move that has what they tell of.
_TELLS_OF: dict[Need, re.Pattern[str]] = {
    "state": re.compile(
        r"\b(?:(?:latch|hold|hang|cling)\w* on(?: tight\w*)?$|attaches|locks? (?:its )?jaws?|flesh to stone"
        rf"|(?:pins|(?:reel|haul|draw|pull)s in|^(?:put|take|throw|separate|capture|move|trap|turn|drag)) {WALKERS}"
        rf"|makes {WALKERS} (?!an? )|gives {WALKERS} an? \w+$|(?:lays|plants) .* in (?:{WALKERS}|your)"
        r"|(?:takes|steals|saps|drains|eats) (?:an? \w+ of )?your)"
    ),
    "targets": re.compile(r"\b(?:at|hits) anything|\b(?:its|his|her) (?:friends|buddies)|(?:out|s) (?:blind|wild)ly$"),
    "boon": re.compile(
        rf"\b(?:for help$|on \w+self$|into the shadows|(?:an?|the) (?:\w+ )?{_A_FIXTURE}$|^the (?:way|{_A_FIXTURE}) "
        r"|(?:oil|grease|slime|ice|tar|caltrops) (?:on|over|across) the|to (?:mud|ice|lava)$"
        r"|the (?:ground|floor) (?:in|with|to|into) (?!its|his|her|an? ))"
    ),
}
_THE_FOE_ACTS = re.compile(rf"(?:it|he|she|{THE_FOE}) |(?=(?:[a-z]+ly |just )?[a-z]+(?:[^s]s|ing)\b)")
_ITS_PART = re.compile(rf"(?:its|his|her|{THE_FOE}'s) \S+ ")
_ITS_PARTS = re.compile(r".+ [a-z]+[^su]s ")
_A_THING_ACTS = re.compile(r"(?:(?:the|an?) )?(?!the |an? )[a-z]+ (?=[a-z]+[^s]s\b)")
_A_PARTICLE = {"up", "down", "out", "off", "over", "away", "back", "open", "forth", "forward", "apart", "together"}
# In “runs up walls”, nothing is done to them.
_GOES_ALONG = re.compile(r"(?:run|rush|race|scuttle|skitter|slide|charge|leap|jump)e?s (?:up|down|over|off) ")
_A_MANNER = {"wide", "round", "clean", "deep", "everywhere", "upward", "upwards", "downward", "outward", "sideways"}
_ENDS_AN_OBJECT = PREPOSITIONS | _A_PARTICLE | _A_MANNER | {"as", "that", "which", "so", "until", "without"}
_ITS_OWN = re.compile(rf"(?:its|his|her|both|it|\w+self)\b|the {OWN}")
_ONLY_IS = {"is", "are", "was", "has", "had", "doesn't", "does", "looks", "seems", "knows", "remembers", "stops"}
_A_WALKER_ACTS = re.compile(rf"{WALKERS} (?!(?:can )?(?:feel|hear|see|meet|smell|taste|think|thought|is|are)s?\b)[a-z]")
_IS_DONE_TO_IT = re.compile(r"\b(?!from|of|around|in|behind|beneath|before)[a-z]+ it(?: off)?$")
# What is done to a Walker or another foe is judged in `_flavour`.
_IS_AIMED = re.compile(rf"[{WALKERS}{OTHER}]|\b(?:u|your|them)\b")
_IS_OF_ITS_OWN = re.compile(r"\b(?:of|from|on|in|to) (?:its|his|her) ")
_AN_ASIDE = re.compile(rf"(?:it's|that's|that|there is|there are|nothing) |(?:{ASIDE}|\w+ style)$|.* as \w+ as ")
_MAY_BE_A_NAME = re.compile(rf"(?:{OWN}|\bit|\b(?:uses|extends|activates|casts)(?: its| his| her)?) (?=([a-z]+))")
_A_JOINT = re.compile(r",? (?:and )?then |, and | and |, ?|/")


def needs_of_a_deed(lowered: str) -> set[Need] | None:
    """Return what a move must have for a deed to be flavour, or None if it cannot be. A `boon` has no check."""
    text = _A_LIKENESS.sub("", without_its_own(lowered)).strip().removeprefix("when ")
    # The other tests do not know “ur”.
    text, is_casual = re.subn(r"\bur\b", "your", text)
    if _CARRIES_A_RULE.search(text) or (is_casual and changes_the_game(text)) or _SOME_WALKERS.search(text):
        return None
    if _A_WALKER_ACTS.match(text) or _is_of_what_they_have(text):
        return None
    if needs := {need for need, words in _TELLS_OF.items() if words.search(text)}:
        return needs
    if not text or _IS_AIMED.search(text) or _AN_ASIDE.match(text):
        return set()
    if words := _verb_onwards(text):
        return _needs_of_a_verb(*words)
    if not kind_of(text) or _IS_DONE_TO_IT.search(text):
        return {"boon"}
    found = _A_THING_ACTS.match(text)
    return _needs_of_a_verb(*text[found.end() :].split()) if found else set()


def _needs_of_a_verb(verb: str, *rest: str) -> set[Need] | None:
    if verb in _ONLY_IS or verb in forms_of(_lexicon.WIELDS):
        return set()
    if rest[:2] in (("into", "a"), ("into", "an")) and not is_known(verb):
        return None
    thing = () if _GOES_ALONG.match(" ".join((verb, *rest))) else _object_in(rest)
    if not thing:
        return set() if is_known(verb) else {"boon"}
    if _ITS_OWN.match(" ".join(thing)):
        return set()
    if thing[-1] in forms_of(_lexicon.GEAR) | {"barrier"} and verb in forms_of(_lexicon.RUINS):
        return None
    is_unharmed = thing[-1] in forms_of(_lexicon.UNHARMED) or _IS_OF_ITS_OWN.search(" ".join(rest))
    # It may take up something to fight with, as in “tears a branch from the oak”.
    is_taken_up = thing[0] in ("a", "an") and verb in forms_of(_lexicon.FETCHES)
    is_a_show = verb in forms_of(_lexicon.SHOWS) and thing[0] != "the"
    return set() if is_unharmed or is_taken_up or is_a_show else {"boon"}


def names_another_rule(lowered: str, typed: str) -> bool:
    """Return whether a capital shows an action of another game, as in “The ogre Strides” or “uses its Dread Aura”."""
    return any(typed[slice(*found.span(1))].istitle() for found in _MAY_BE_A_NAME.finditer(lowered))


def is_several_attacks(lowered: str) -> bool:
    """Return whether a sentence opens with a list of attacks, as “It bites, then claws” and “Claw/claw/bite” do."""
    parts = _A_JOINT.split(lowered)
    attacks = [each for each in parts if re.search(rf"(?<!its )\b(?:{_AN_ATTACK}|strides|strikes)$", each)]
    is_in_turn = " then " in lowered and sum(any(map(is_a_strike, each.split())) for each in parts) > 1
    return len(attacks) > 1 or is_in_turn


def _is_of_what_they_have(text: str) -> bool:
    """Return whether its subject is a Walker's, and no part of them, as in “your horse bolts”."""
    return text.startswith("your ") and forms_of(_lexicon.OF_A_WALKER).isdisjoint(text.split()[1:3])


def _verb_onwards(text: str) -> list[str] | None:
    """Return a clause's words from its verb, if its subject is the foe or something of the foe's."""
    found = _ITS_PART.match(text) or _THE_FOE_ACTS.match(text)
    words = [each for each in text[found.end() :].split() if not each.endswith("ly")] if found else []
    verbs = (at for at, word in enumerate(words) if word.endswith(("s", "ing", "n't")) or is_a_deed(word))
    # After a plural, as in “its spores animate corpses”, the verb has no ending.
    at = 0 if found and words and _ITS_PARTS.fullmatch(found[0]) else next(verbs, None)
    # In “arrows bounce off it” and “withering touch”, the first word is no verb.
    is_a_noun = found and not found[0] and any(map(is_a_deed, words[1:2])) and not is_a_deed(words[0])
    is_a_name = len(words) == 2 and words[0].endswith("ing") and is_known(words[1])
    return None if at is None or is_a_noun or is_a_name else words[at:]


def _object_in(words: tuple[str, ...]) -> tuple[str, ...]:
    start = next((at for at, word in enumerate(words) if word not in _A_PARTICLE), len(words))
    end = next((at for at in range(start, len(words)) if words[at] in _ENDS_AN_OBJECT), len(words))
    return words[start:end]
