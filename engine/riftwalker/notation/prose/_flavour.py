"""Flavour whose verbs need not be known: what leads up to a move's rules, and what only tells how it feels.

Authors put most of their flavour before the rules, and in any words. So there it is the harmful words that are listed.
What such words do, and to what, is judged in `_deeds`.
"""

import re
from typing import Literal

from engine.riftwalker.notation.prose import _lexicon
from engine.riftwalker.notation.prose._description import (
    WALKERS,
    changes_the_game,
    forms_of,
    is_a_strike,
    without_its_own,
)
from engine.riftwalker.notation.prose.words import OTHER, OWN, is_hedged, is_of_the_rules

# What a description can need: a rule after it, a check, an outcome's effect, stated targets, or another foe served.
# A `boon` is a move with no check, which may draw on anything.
_Part = Literal["rule", "check", "stakes", "targets", "ward", "boon"]
# Or the very rule that it foretells. A `state` is a condition or a push, and `two` and `three` count targets.
_Rule = Literal["state", "push", "prone", "two", "three", "piercing", "heal", "barrier", "summon", "guard"]
Need = _Part | _Rule
_BINDS = re.compile(
    # A price, a denial or a count.
    r"\b(?:needs?|needed|require\w*|spends?|costs?|an? charge|recharg\w+|weakens|cancels|negates|pretends?|prepares?"
    r"|no|not|never|nobody|\w+n't|except|exempt|against|u[ns][a-z]*[ai]ble|safe|effects?|power over"
    r"|another|else|again|twice|thrice|several|two|three|four|five|six|both|each|extra|times|repeatedly"
    r"|the more|more than one|couple|its number"
    r"|(?<=[sf] )(?:any|all)(?! (?:of )?(?:its|his|her|the way|this|along|over))|for any|for [a-z]+ing"
    # A time.
    r"|if|unless|while|once|after|later|soon|shortly|forever|rarely|sometimes|usually|till?|from now|delay\w*|linger\w*"
    r"|permanent\w*"
    r"|(?:next|first|last)(?=$| (?:turn|time|hit|attack|strike|blow|action|move|resort|to)\b)"
    r"|(?:the|first|same|whole|full) round$|rounds|minutes?|(?:an?|full|whole) turn|dawn|morning|night"
    r"|(?:a|this|of the) fight"
    r"|trigger|frequency|reactions?|response|passive|^death throes|(?<!the )(?:attack|move)$"
    # The place, and who is in it.
    r"|underwater|terrain|cover|exits?|bridges?|wall of|on fire|ablaze|out of reach|ritual|its place"
    r"|(?:standing|sitting|lying|resting) (?:in|on)|dead|asleep|invis\w*|captives?|hostages?|attackers"
    r"|(?:archer|mage|wizard|healer|caster|straggler|neighbou?r)s?"
    # What can be lost.
    r"|weapons?|shields?|armou?r|mail|through plate|torch(?:es)?|lanterns?|lights|spells|powers|potions|packs|items?"
    r"|purses?|its (?:one|guard))\b"
)
# Where such words bind nothing, as in “It doesn't blink” and “It was a pig once”.
_INNOCENT = re.compile(
    # A denial.
    r"\b(?:(?:does|did|has|had|was|is|should)(?:n't| not)|(?<=you )(?:do|have|are)(?:n't| not)"
    r"|(?:(?<=with )|(?<=has )|(?<=is )|(?<=makes ))no(?! longer)|never(?= (?:see|saw|hear|blink|forget|alone))"
    r"|(?:nobody|no one)(?= (?:sees|knows|hears|remembers|likes|wants))|(?<=. )without(?= an? | [a-z]+ing\b| so much)"
    r"|can(?:not|'t)(?: quite)?(?= (?:answer|name|understand|believe|bear|place|remember|forget|describe|explain|help))"
    # A time.
    r"|(?<=. )once(?! (?:per|an? (?:day|fight)|it|he|she|they|the|its|each|every)\b)|^once(?=$| an? \w+$)"
    r"|(?<=. )(?<!waits )(?<!time )until(?= (?:its|his|her|the|your) \w+ \w| it (?:cakes|dries|hardens|sets)\b)"
    r"|(?:jaws|edge|feet|face|point) first"
    rf"|(?<=. )before(?=$| [a-z]+ing\b| it [a-z]+s$| its| the| your| {WALKERS}$)|before {WALKERS} (?:can|know|see|hear)"
    # A likeness.
    r"|as (?:if|though)(?: \w+ never)?|^only(?= [a-z]+er$)|(?<=as )any|each(?= (?:one |as )?\w+ (?:as|than) )"
    r"|twice(?= (?:its|the) size)|becomes(?= more )|else's|half-\w+"
    # A count of its own parts.
    r"|(?:two|three|four|five|six|both)(?=-| (?:[a-z]+ )?(?:arms|eyes|feet|fists|hands|legs|mouths|voices|wings))"
    r"|extra(?= (?:[a-z]+s|hard)\b)|all(?= (?:teeth|claws|wrong|sorts)\b)"
    # Another sense of the word.
    r"|against(?= (?:its|his|her|them|the (?:wall|floor|ground|stone))\b)|(?<=s )escapes(?= its)"
    r"|(?:dead|night)(?= (?!(?:is|and|or|it|the|to|in|of|ally)\b)[a-z]+)|(?<=of the )(?:dead|night)"
    r"|(?<=a )(?:torch|lantern|ritual)|^(?:lights|packs)(?= [a-z])|lights(?= flicker)"
    r"|(?:(?<=its )|(?<='s )|(?<=your ))failures?)\b"
)
# No denial or time is innocent if it is of the move itself, or of what anyone may do about it.
_OF_PLAY = re.compile(
    r"\b(?:this|can|may|work|affect|appl[iy]|happen|allow|count|help|protect|matter|hit|harm|hurt|attack|miss|move|act"
    r"|dodge|block|avoid|escape|cure|defen[cs]e|way|resist|roll|need|use|end|do|have to|leave|let|stop|stack|provoke"
    r"|real)(?:e?s|e?d)?\b"
)
_THEM = rf"(?:(?<={WALKERS})|(?<=them))"
# Words that foretell a rule, as “regenerates” does a healing. They are flavour in a move that has it.
_FORETOLD: dict[Need, str] = {
    "push": rf"{_THEM} (?:across the|back(?:wards?)?|aside|flying)",
    "prone": rf"{_THEM} (?:off (?:their|your) feet|(?:in)?to the (?:ground|floor)|(?:down|over)$)",
    "piercing": r"\b(?:through|past|between|under) (?:the |your |their |any )?(?:armou?r|plate|mail)",
    "two": r"\btwo(?= (?:[a-z]+ )?[a-z]+s\b)",
    "three": r"\bthree(?= (?:[a-z]+ )?[a-z]+s\b)",
    "guard": rf"\bbetween (?:the )?[{WALKERS}{OTHER}].*",
    "ward": rf"\b(?:guard|protect|shield|defend)(?:s|ing)?(?= (?:the |its |an )?(?:{OTHER}|leader|master|ally))",
    "barrier": r"(?<!'s )(?<!your )(?<!their )\b(?:barrier|shields?|armou?r|wall(?= of))",
    "heal": r"\b(?:regenerat(?:es|ing)|heal(?:s|ing)?)(?=$| its| [a-z]+$)",
    "summon": r"\bsummon(?:s|ing)?(?=$| (?:help|aid|backup|reinforcements)$)",
}
# What it does to its own body or gear, as in “uses its tail”, changes nothing.
_A_VERB = re.compile(
    r"(?<!its )(?<!the )\b[a-z]+(?:s|ing)\b(?! up | (?:into |behind )?(?:its|his|her) (?!place|form|shape))"
)
# A verb that is not known may do anything to its object, as “tosses” and “curses” do.
_DONE_TO_A_WALKER = re.compile(rf"\b([a-z]+(?:s|ing)) (?:{WALKERS}(?!'s| an? )|them\b)")
_DONE_TO_A_FOE = re.compile(rf"\b([a-z]+(?:s|ing)) (?:(?:an?|one|the|its) )?(?:{OTHER}+(?![{OTHER}'])|all(?:y|ies))")
_IS_KIND = re.compile(
    r"giv|hand|touch|bless|cradl|pat|tend|anoint|bolster|embolden|inspir|rall|prais|cheer|comfort|join|cloak|cover"
    r"|shroud|encas|nuzzl|hug"
)
_LEAVES_THEM_BE = {
    *("shows", "tells", "calls", "reminds", "offers", "promises", "asks", "gives", "makes", "is", "has"),
    *("knows", "sees", "hears", "smells", "remembers", "loves", "hates", "fears", "wants"),
}
_WHAT = rf"(?:it|he|she|this|that|everything|(?:the|its) \S+|{OWN}+)"
_QUITE = r"(?:(?:[a-z]+ly|just|still|very|so|quite|super|pretty|not|nothing|as) )*"
_FELT = re.compile(
    rf"(?:{_WHAT} )?{_QUITE}(?:(?:smell|stink|reek|sound|taste|hurt|sting|burn|feel)s (?:like|of|a lot|good|better)\b"
    r"|(?:seems to )?(?:laugh|cackl|giggl|grin|smil|enjoy|admir|apologi[sz]|gloat|savou?r)(?:e?s?|n?ing)\b"
    r"|(?:hurts|stings|stinks|reeks|what an? \w+|(?:stand|sit)s there(?: \w+(?:ly|ing))?)$)"
    # An opinion.
    rf"|(?:{_WHAT}(?:'s| is| isn't| looks| seems)? )?(?:(?:smell|sound|taste|look|feel)s )?{_QUITE}"
    rf"(?:{'|'.join(_lexicon.OPINIONS.split())})(?:$| (?:with|about|of|as) | to watch)"
    r"|(?:the|an?|its) (?:\w+ )?(?:smell|stench|stink|reek|sound|noise)(?: of(?: \w+){1,3})? (?:hangs|fills|echoes)\b"
    # What a Walker's body feels.
    rf"|(?:your |their )?(?:{'|'.join(_lexicon.OF_A_WALKER.split())}|vision)s? "
    r"(?:ring|swim|spin|reel|ach|pound|rac|scatter|crawl|water|chatter|rattl|throb|churn|sting|sink|prickl)[a-z]{0,4}"
    r"(?:$| like | with | from )"
)
# These go on to say what comes of a feeling.
_GOES_ON = re.compile(rf"[{WALKERS}{OTHER}]|\b(?:for|them|and|out|(?<!seems )to(?! watch| itself))\b")


def needs_of_a_lead_in(lowered: str) -> set[Need] | None:
    """Return what a move must have for words that lead up to its rules to be flavour, or None if they cannot be."""
    plain = without_its_own(lowered)
    text = _INNOCENT.sub("", plain)
    if is_hedged(re.sub(r"n't|always", " not", plain)) and _OF_PLAY.search(text):
        return None
    needs: set[Need] = {"rule"}
    for need, words in _FORETOLD.items():
        text, count = re.subn(rf"{words}(?![a-z])", "", text)
        if count:
            needs.add(need)
    if _BINDS.search(text) or is_hedged(text) or is_of_the_rules(text, ""):
        return None
    if changes_the_game(text) or not forms_of(_lexicon.CHANGES).isdisjoint(_A_VERB.findall(text)):
        return None
    if not all(is_a_strike(verb) or verb in _LEAVES_THEM_BE for verb in _DONE_TO_A_WALKER.findall(text)):
        needs.add("state")
    if not all(map(_IS_KIND.match, _DONE_TO_A_FOE.findall(text))):
        needs.add("guard")
    return needs


def is_harmless(lowered: str) -> bool:
    """Return whether some words could lead up to any rule."""
    return needs_of_a_lead_in(lowered) == {"rule"}


def is_only_felt(lowered: str) -> bool:
    """Return whether a clause only tells how a move looks, smells or feels. That is flavour wherever it stands."""
    return bool(_FELT.match(lowered) and is_harmless(lowered) and not _GOES_ON.search(lowered))
