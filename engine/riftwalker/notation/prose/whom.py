"""Phrases that say which Walkers a move is for."""

import re
from typing import Literal, NamedTuple

from engine.riftwalker.notation.clauses import number_of
from engine.riftwalker.notation.prose import _lexicon
from engine.riftwalker.notation.prose._description import WALKERS, is_colour
from engine.riftwalker.notation.prose.words import END_OF_WORD, FEET, NUMBER, OWN, PLAIN, THE_FOE


class Aim(NamedTuple):
    """`targets` is None where a phrase only points back, as “the target” does."""

    targets: int | Literal["all", "near", "picked"] | None = None
    # Whether there is more to the phrase than could be read.
    is_doubtful: bool = False


_ONE = (
    r"(?:(?:rift )?walker|rw|pc|player character|player|character|hero|party member|adventurer|target|creature"
    r"|enemy|opponent|victim|person|foe|man|woman|soul|guy|dude|intruder|mortal)"
)
_MANY = rf"(?:{_ONE}s|heroes|enemies|people|ppl|folks)"
_CLOSE = r"(?:near|nearby|adjacent|surrounding|engaged)"
_SORT = (
    r"(?:(?:random|different|separate|other|living|standing|single|chosen|unlucky|luckless|hapless|unfortunate|poor"
    r"|hostile|visible|bitten|struck|lone|unwary|careless|nearby) )*"
)
_FEW = r"(?:[1-6]|one|two|three|four)"
_SINGLED_OUT = (
    r"(?:nearest|closest|f[au]rthest|weakest|strongest|slowest|fastest|biggest|largest|smallest|loudest"
    r"|toughest|front|lead|rearmost|most \w+|least \w+)"
)
_HEADS: tuple[tuple[str, str], ...] = (
    ("picked", rf"(?:the )?(?:{_FEW} )?{_SINGLED_OUT} (?:{_FEW} )?(?:{_MANY}|of (?:you|them|the {_MANY}))"),
    ("picked", rf"(?:the )?(?:one )?{_SINGLED_OUT} {_ONE}"),
    ("picked", rf"(?:\d*d\d+|\d ?- ?\d|several|some|multiple|one or two|two or three) {_MANY}"),
    ("near", rf"(?:(?:all|each|every|any)(?: of)? (?:the )?|the )?{_CLOSE} {_MANY}|(?:each|every|any) {_CLOSE} {_ONE}"),
    ("near", r"^adjacent$"),
    ("picked", rf"(?:who(?:ever)?(?: is|'s)(?: standing)?|the one) {_SINGLED_OUT}"),
    (
        "near",
        r"(?:all |the |every )?(?:squares? (?:(?:all )?around|next to|beside)(?: it)?|(?:adjacent"
        r"|surrounding) squares?)",
    ),
    ("picked", rf"(?:one|an?) (?:small|medium|large|huge) or smaller {_ONE}"),
    ("count", rf"(?:up to )?(?P<count>{NUMBER}) of (?:you|them|the {_MANY}|the party|its {_MANY})"),
    (
        "count",
        rf"(?:up to )?(?P<count>{NUMBER}|an?|single) {_SORT}(?:{_CLOSE} )?(?:{_MANY}|{_ONE})",
    ),
    ("count", rf"targets?:? (?P<count>{NUMBER})(?: {_MANY}|(?! {_SORT}{_ONE}))"),
    (
        "same",
        rf"(?:the |its |that |each of the )?(?:targets|victims)|(?:the|its|that|this|each) (?:target|victim)"
        rf"|(?:the|that) (?:unlucky |luckless |poor |chosen )?{_ONE}|(?:its|his|her) prey"
        r"|(?:each|both|all) of (?:them|whom)|each one|both",
    ),
    (
        "all",
        rf"(?:all|each|every|any)(?: of)?(?: the| its)? (?:living |hostile |visible |single )?(?:{_MANY}|{_ONE})"
        rf"|(?:the )?{_MANY}|targets?:? all",
    ),
    (
        "all",
        r"everyone|everybody|anyone|anybody|(?:all|each|every one) of you"
        r"|you all(?=$| (?:make|roll|take|check|must|need|have))|y'all|all$"
        r"|(?:the )?(?:whole|entire) (?:party|group)|the (?:party|group)",
    ),
    ("whoever", r"all those|all|those|any|whoever"),
    ("same", rf"they|them|you|who|which(?= must|$)|each|{_ONE}"),
    ("count", r"someone|somebody"),
)
HEAD = "|".join(re.sub(r"\(\?P<\w+>", "(?:", pattern) for _, pattern in _HEADS)
_IT = rf"(?:it|them|him|her|the creature|{THE_FOE})"
_WHO = r"(?:(?:(?:who|that) )?(?:is|are|stands?) |standing |caught )?"
_WITHIN_REACH = re.compile(
    rf"{_WHO}(?:(?:within |up to )?(?:(?:one|1|a) square|(?:5|five){FEET})(?: away)?|adjacent|next to|beside"
    rf"|around"
    rf"|near(?:by)?|(?:too )?close(?: by)?|engaged with|in (?:the |a )?squares? (?:all )?(?:around|next to|beside)"
    rf"|(?:with)?in (?:its |his |her |arm's )?(?:melee(?: range)?|reach|immediate (?:range|distance))"
    rf"|in (?:the |an? )?(?:adjacent|surrounding|neighbou?ring) squares?)(?: (?:of|to|from|with))?(?: {_IT})?"
)
_PRESENT = re.compile(
    rf"(?:who|that) (?:can )?(?:hears?|sees?)(?: or (?:hears?|sees?))?(?: {_IT}| (?:the|its) {PLAIN}| this)?"
    rf"|(?:that )?{_IT} can see"
    r"|(?:with)?in (?:sight|earshot|view|the (?:party|group|room|fight|scene|battle|hall|chamber))|present|at once"
    r"|in turn"
    r"|on the (?:map|field)"
)
_DISTANCE = (
    rf"(?:(?:{NUMBER}|ten|twenty|thirty)(?:{FEET}| ?(?:squares?|spaces?|met(?:re|er)s?))"
    r"|(?:short|long|near|close) (?:range|distance)|range)"
)
_RANGE = rf"(?:with)?in {_DISTANCE}(?: of {_IT})?"
_SHAPE = r"(?:cone|line|radius|sphere|cube|circle|burst|blast|arc|area|cloud|path|way|zone|spray|splash|emanation)"
_SIZE = r"(?:\d+(?:[- ]?(?:foot|feet|ft|square)|['′])(?:[- ](?:long|wide|radius))? |straight |wide |narrow )"
AREA = rf"(?:in (?:an?|the|that|its) {_SIZE}*|(?:an? |(?=\d)){_SIZE}+){_SHAPE}(?: that is \d+{FEET} (?:wide|long))?"
_IN_AN_AREA = re.compile(rf"{_WHO}(?:{AREA}|{_RANGE}|in front of {_IT}|behind {_IT})(?: (?:{_PRESENT.pattern}))?")
# The bot limits no move's reach, so none of this changes who can be one target.
_ANY_ONE = re.compile(
    rf"(?:(?:{_RANGE}|{_PRESENT.pattern}|{_WITHIN_REACH.pattern}|(?:chosen )?at random|per (?:attack|action"
    r"|move|use|charge|swing|sweep|blast|strike|cast|volley|throw)"
    rf"|of (?:its|his|her|(?:the )?(?:gm|rm|{OWN}+)'s) choice)(?: |$))+"
)
# Where they stand, or what sets them apart. The GM can see that, and picks them.
_SET_APART = re.compile(
    rf"{_WHO}(?:in|on|at|under|beneath|behind|before|near|inside|among|along|directly|holding|carrying|wearing|wielding"
    r"|(?:held|caught|trapped|grappled|pinned|marked|(?:hit|struck|bitten|stung) by|engaged|nearest|closest"
    r"|f[au]rthest)"
    r"|(?:who|that) (?:(?:last|just) (?:hit|hurt)|(?:last |just )?(?:struck|wounded|attacked)"
    r"|breathes?|inhales?|smells?|meets? its)"
    rf"|(?:that )?{_IT} (?:is (?:holding|grappling|facing)|has (?:grabbed|grappled|caught|bitten)|can)"
    r"|with the (?:most|least|lowest|highest))\b"
)
# What follows Walkers can be how a thing is done, and not which of them, as in “bites a PC on the leg”.
_HOW = re.compile(
    r" (?:with (?:an?|its|his|her|(?:[a-z]+ )?[a-z]+$)|as|in its (?!way|path)[a-z]+|(?:under|beneath) (?:an?|its)|on "
    r"(?:its|a (?:tusk|horn))"
    r"|how|what|their|aside|back|flying|across the|off (?:their|your) feet|from|like|feels?|hears?|sees?"
    r"|(?:on|by|in|under|across|over) (?:the )?"
    rf"(?:{'|'.join(_lexicon.OF_A_WALKER.split())})s?(?! (?:rank|row|line|of)))\b"
)
_WRAPS = re.compile(r"(?:wrap|coat|douse|drench|cover|encase|tangle|engulf|bathe|shower|burie|trap|envelop|bind)s $")
_BY_A_MEASURE = re.compile(
    r"with the (?:most|least|[a-z]+est) \w+|(?:who|that) (?:looks|seems|is) (?:the )?(?:most \w+|\w+est)"
)
_ATTACKS = re.compile(
    rf"\b(?:targets|makes? an? (?:(?!free|opportunity|double|bonus){PLAIN} ){{0,2}}(?:attack|strike) (?:against|on))"
    r"(?= (?:one|up to|an?|two|three|the) )"
)
_MENTION = re.compile(rf"(?<![\w'])(?!which)(?:{HEAD}){END_OF_WORD}|\b(?!in the way)(?:{AREA})\b")


def aim_of(phrase: str) -> Aim | None:
    """Read a whole phrase, or return None if it does not start by naming Walkers."""
    for sort, pattern in _HEADS:
        if found := re.match(rf"(?:{pattern}){END_OF_WORD}", phrase):
            return _aim(sort, found, phrase[found.end() :].strip())
    return Aim("picked") if re.fullmatch(AREA, phrase) else None


def _aim(sort: str, head: re.Match[str], tail: str) -> Aim:
    if sort == "count" and (not tail or _ANY_ONE.fullmatch(tail)):
        word = head.groupdict().get("count") or "one"
        count = 1 if word == "single" else number_of(word)
        return Aim(count) if count else Aim("picked", is_doubtful=True)
    if sort == "picked" and (not tail or _ANY_ONE.fullmatch(tail)):
        return Aim("picked")
    if not tail:
        return {"all": Aim("all"), "near": Aim("near")}.get(sort, Aim())
    if sort == "same" and not head[0].endswith("s") and _ANY_ONE.fullmatch(tail):
        return Aim() if _PRESENT.fullmatch(tail) else Aim("picked")
    if _WITHIN_REACH.fullmatch(tail):
        return Aim("near")
    if _PRESENT.fullmatch(tail):
        return Aim("near" if sort == "near" else "all")
    return Aim("picked", is_doubtful=not (_IN_AN_AREA.fullmatch(tail) or _sets_apart(tail)))


def _sets_apart(tail: str) -> bool:
    if _BY_A_MEASURE.fullmatch(tail) or (_ANY_ONE.fullmatch(tail) and not re.search(r"random|per ", tail)):
        return True
    found = _SET_APART.match(tail)
    rest = re.sub(rf"\bthem$|earlier$|{_RANGE}", "", tail[found.end() :]) if found else ""
    return bool(found) and is_colour(rest) and not _MENTION.search(rest)


def without_walkers(description: str) -> str:
    """Return a description with one sign in place of each naming of Walkers."""
    description = _ATTACKS.sub("attacks", description)
    mention = mention_in(description)
    if mention and not (aim_of(description[mention[1] :]) or Aim()).is_doubtful:
        is_an_area = description.startswith("in ", mention[1])
        description = description[: mention[1]] + "in " * is_an_area + WALKERS
    description = re.sub(rf"\b(?:an?|one|the) {_SORT}{_ONE}(?='s )", WALKERS, description)
    # These say nothing of who is meant, and may not be Walkers at all.
    vague = ("all", "any", "both", "each", "they", "them", "those", "who", "whoever")
    return _MENTION.sub(lambda found: found[0] if found[0] in vague else WALKERS, description)


def walkers_in(lowered: str, start: int, end: int) -> tuple[Aim, tuple[int, int]] | None:
    """Return the first Walkers that a stretch of text names, and where."""
    found = _MENTION.search(lowered, start, end)
    return found and (aim_of(found[0]) or Aim(), found.span())


def mention_in(description: str) -> tuple[Aim, int] | None:
    """Return the Walkers that a description ends by naming, as “spits at two PCs” does, and where they are named."""
    for found in _MENTION.finditer(description):
        aim = None if description[found.start() :] == "all" else aim_of(description[found.start() :])
        # With no more than “the target” or “all”, what follows is likely to be about something else.
        says_who = found[0] != "all" and aim_of(found[0]) not in (Aim(), Aim(1))
        if aim_of(found[0]) == Aim("all") and description.endswith((" of ", " behind "), 0, found.start()):
            return Aim("picked", is_doubtful=True), found.start()
        is_wrapped = _WRAPS.search(description, 0, found.start()) and description.startswith(" in ", found.end())
        is_how = is_wrapped or found[0] == "you" or _HOW.match(description, found.end())
        is_one = aim_of(found[0]) == Aim(1) or re.fullmatch(r"you|(?:the|its) \w+[^s]", found[0])
        if aim and aim.targets == "picked" and is_one and is_how:
            aim = Aim(1)
        if aim == Aim("picked") and found[0].endswith("party"):
            aim = Aim("all")
        if aim and aim.targets and (says_who or not aim.is_doubtful):
            return (aim.is_doubtful and is_how and aim_of(found[0])) or aim, found.start()
    return None
