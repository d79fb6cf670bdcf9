"""Phrases for what a move does among the foes, and for whom."""

import re
from collections.abc import Iterator

from engine.base.names import fold
from engine.base.text import _lower
from engine.riftwalker.notation.clauses import DICE, READERS, Fields, gift, number_of, summons
from engine.riftwalker.notation.prose.sentence import FOE, ITS, ITSELF, NUMBER, WALKER, Sentence
from engine.riftwalker.notation.prose.words import PLAIN

Phrase = re.Match[str]
_LEADER = r"(?:leader|lord|master|mistress|boss|elite|queen|king|chief|captain)"
_ONE = (
    rf"(?:(?:{ITS}|the|an?|one|another|any one)(?: other| single| chosen|(?: most)? (?:wounded|injured|hurt))?|single)"
)
_WARD = rf"(?:{_ONE} )?(?:{_LEADER}|ally|{FOE})"
_ALLIES = r"(?:all(?:y|ies)|foes?|friends?|minions?|monsters?|buddies|followers)"
_EVERY = rf"(?:all|each|every)(?: one)?(?: of)?(?: {ITS}| the)?(?: other| standing| allied)?"
_WHOM = {
    "all": rf"(?:(?:{ITSELF}|it) and )?(?:{_EVERY} {_ALLIES}|(?:{ITS} )?allies|{ITS} (?:whole )?(?:team|side))",
    "self": ITSELF,
    "leader": rf"(?:{_ONE} )?{_LEADER}",
    "ally": rf"{_ONE} (?:ally|friend|minion|buddy)|ally|another foe",
    "any": rf"{_ONE} (?:target|foe)",
    "group": rf"(?:{_EVERY} |{_ONE} |(?:two|three|four) )?{FOE}",
}
_WHO = f"(?P<who>{'|'.join(_WHOM.values())})"
_AMOUNT = rf"\+?(?P<amount>{DICE}|{NUMBER})"
_TRACKS = (
    r"(?:(?:endurance|end|e)(?: and | & | ?/ ?| or )(?:will ?power|will|wp|w)|hp|hit points?|health|damage|points?"
    r"|(?P<endurance>endurance|end)|(?P<will>will ?power|will|wp))"
)
_GIVES = (
    r"(?:provid(?:es?|ing)|grant(?:s|ing)?|giv(?:es?|ing)|rais(?:es?|ing)|creates?|forming|conjures?|casts?"
    r"|projects?"
    r"|puts?(?: up)?|places?|adds?)"
)
_GAINS = (
    r"(?P<gains>gain(?:s|ing)?|gets?|grows?|dons?|(?:now )?has|have|receives?|is (?:protected|shielded) by"
    r"|(?:hide|shelter|duck|hunker)s (?:down )?behind|(?:harden|thicken|form)(?:s|ing)? into)"
)
_SHIELD = r"(?:barrier|shield|ward|temp(?:orary)? (?:hp|hit points?)|(?P<armour>armou?r))"
_MADE_OF = r"(?:magic(?:al)?|protective|shimmering|thick|bony|bone|mud|ice|stone|bark|shadow|force|arcane|natural)"
_GRANTS = rf"(?:(?:{_GIVES}(?: {_WHO})?|{_GAINS}) )?(?:an? )?"
_SHELL = r"(?:barrier|shield|ward|shell|bubble|field|layer|coat|crust|dome|veil|cocoon|aura)"
_ABSORBS = (
    r"(?:(?:that|which|to) )?(?:can |will )?(?:absorb|block|soak|stop|prevent)(?:s|ing)?(?: up)? "
    r"(?:to |the (?:next|first) )?"
)
_POINTS = (
    rf"\(?{_AMOUNT}\)?(?: damage| dmg| points?(?: of damage)?| hp| hit points)?"
    rf"(?: (?:that )?(?:it|he|she|they) (?:takes?|would take)| (?:dealt|done) to (?:it|{ITSELF}))?"
)
_BARRIERS = (
    rf"{_GRANTS}(?<!-){_AMOUNT}(?:[ -](?:damage|points? of|points?|hp))?(?: {_MADE_OF})? {_SHIELD}",
    rf"{_GRANTS}(?:{_MADE_OF} )?{_SHIELD} (?:of |worth |equal to |for |with |(?:of {PLAIN} )?{_ABSORBS})?{_POINTS}",
    rf"(?:shield|ward)(?:s|ing)? {_WHO} for {_POINTS}",
    rf"(?P<gains>(?:the|its|this) {PLAIN} (?:absorb|soak)s?(?: up)? the next) {_POINTS}",
    rf"the next {_POINTS} (?P<gains>is|are) absorbed",
    # What it is said to absorb makes anything a barrier.
    rf"(?:{_GAINS} |{PLAIN}(?:s|ing)(?: up)? (?:{_WHO} (?:with |in )?)?)?an? (?:{PLAIN} ){{0,2}}{_SHELL}"
    rf"(?: of(?: {PLAIN}){{1,2}})?"
    rf"(?: (?:on|over|around|about) (?P<whose>{'|'.join(_WHOM.values())}))?,? {_ABSORBS}{_POINTS}",
)
_HEALS = (
    r"(?:heal(?:s|ing)?|restor(?:es?|ing)|regain(?:s|ing)?|recover(?:s|ing)?|regen(?:s|erat(?:es?|ing))?|regrows?"
    r"|self-heals?"
    r"|mend(?:s|ing)?|repair(?:s|ing)?|(?:patch(?:es|ing)?|stitch(?:es|ing)?)(?: up)?|(?:is|are) healed)"
    rf"(?: {_WHO})?(?: up| back)?(?: for| by| of)? {_AMOUNT}"
    rf"(?: (?:points? )?(?:of (?:{ITS} )?|to {ITS} )?(?:lost )?(?:{_TRACKS}|wounds))?",
    rf"{_AMOUNT} healing",
    rf"^(?=\+){_AMOUNT} (?!damage|points?){_TRACKS}",
)
_UP = (
    r"(?:rais(?:es?|ing)|increas(?:es?|ing)|is (?:increased|raised)|boosts?|rises?|go(?:es)? up|grows?|climbs?|bumps?"
    r"|ups?)"
)
_DOWN = r"(?P<down>lower(?:s|ing)?|reduc(?:es?|ing)|decreases?|drops?|falls?|go(?:es)? down|loses?)"
_THREAT = r"threat(?: levels?)?"
_STEP = rf"(?P<amount>[+-]?{NUMBER})"
_THREATS = (
    rf"(?:{_UP}|{_DOWN}) (?:{_WHO}'s? |(?:{ITS} )?(?:own )?|the )?{_THREAT}(?: of "
    rf"(?P<whose>{'|'.join(_WHOM.values())}))? by {_STEP}",
    rf"(?:{_WHO}'s? |{ITS} )?{_THREAT} (?:{_UP}|{_DOWN})(?: by)? {_STEP}",
    rf"(?:{_GIVES}(?: {_WHO})?|{_GAINS}|{_DOWN}) (?:an? (?=[+-]))?{_STEP} (?:to (?:{ITS} )?)?{_THREAT}",
    rf"(?P<amount>[+-]\d) (?:to (?:{ITS} )?(?:own )?)?{_THREAT}",
    rf"{_THREAT} (?P<amount>[+-]\d)",
)
_NEXT_HIT = rf"(?:the |an? |any |one |his |her )?(?:next |first )?(?:{WALKER}(?:'s)? )?(?:hit|blow|attack|strike)"
_TAKES_THE_HIT = (
    r"(?:(?:ready )?to |will )?(?:(?P<takes>ta[kl]es?|taking|becom(?:es|ing) the target of"
    r"|(?:jump|step|get|dive|leap)s in (?:the way|front) of"
    r"|(?:intercept|tank)(?:s|ing)?)"
    rf"|(?:absorb|block|soak|eat|catch|cop|suffer|bear)(?:e?s|ing)?(?: up)?) {_NEXT_HIT}"
)
_MEANT_FOR = (
    r" (?:(?:(?:that|which) (?:is|was|would be) )?"
    r"(?:meant|intended|aimed|directed|made|headed|coming|thrown|swung|dealt)"
    r" (?:for|at|against|to)|for|against|on|at|to|in place of|instead of|targeting|on behalf of"
    r"|(?:that |which )?(?:would (?:have |otherwise )?)?(?:hit|strike|struck|land(?:s|ed)? on|target|hurt|reach)s?)"
    rf" (?:{_WARD}(?: or {_WARD})?|them|him|her)"
)
_FOR_ANOTHER = (
    rf"{_MEANT_FOR}| (?:that )?(?:they|he|she|{_WARD}) would (?:take|suffer|have taken)| instead| {ITSELF}"
    rf"| (?:in|on) (?:{ITS}|{_WARD}'s) (?:place|stead|behalf)| with {ITS} (?:own )?(?:body|bulk|face|chest)"
)
_STEPS_IN = (
    rf"covers? {_WARD}|(?:run|step|jump|leap|dive|move|rush|stand|{PLAIN}s(?: {ITSELF}| its (?:bulk|body))?) "
    r"(?:over |up |in )?"
    rf"(?:(?:to|in front of|before|beside|over) {_WARD}(?: or {_WARD})?"
    rf"|between (?:{_WARD} and (?:harm|danger|(?:an|the) attackers?|the (?:{WALKER}|party))|the (?:{WALKER}"
    rf"|party) and {_WARD}))"
)
_GUARDS = (
    rf"(?:(?:(?:body)?guard|protect|shield|defend)(?:s|ing)?|(?:body[- ]?block|tank)s?(?: for)?"
    r"|(?:stands?|standing) guard (?:over|for|beside))"
    rf" {_WARD}(?: or {_WARD})?"
    rf"(?!')(?: with its (?:own )?(?:body|bulk))?(?: from {_NEXT_HIT})?"
)
_HITS_IT_INSTEAD = (
    rf"(?:so (?:that )?)?{_NEXT_HIT}(?:{_MEANT_FOR}| (?:that )?(?:they|he|she|{_WARD}) would (?:take|suffer))?"
    r" (?:will |instead )?(?:(?:hit|strike|target)s?|(?:land|fall)s? on|go(?:es)? to"
    r"|is (?:taken by|redirected to|dealt to))"
    rf" (?:(?:the )?(?P<taker>{FOE})(?: instead)?|(?:it|him|her) instead)"
    rf"|(?:the )?next time (?:{_WARD}|he|she) (?:would (?:be|take)|is|gets|takes) (?:hit|struck|attacked|damage|a hit)"
    r"(?: by an attack)?,"
    rf" (?:(?:the )?(?P<taker_too>{FOE})|it) (?:is hit|takes (?:it|the (?:hit|blow|damage|attack)))(?: instead)?"
    rf"|(?:redirect|draw|pull)s {_NEXT_HIT}(?:{_MEANT_FOR}| away from {_WARD})(?: and)? (?:on)?to {ITSELF}"
)
_LIFE = (
    r"(?:(?:endurance|end|e)(?: and | & | ?/ ?)(?:will ?power|will|wp|w)|life(?: force)?|hp|hit points|health|essence"
    r"|(?<=remaining )(?:strength|vitality))"
)
_ALL_ITS_LIFE = (
    rf"(?:all (?:of )?)?(?:(?:(?:{ITS} )?(?:remaining|leftover)|(?:the last of )?{ITS}|what(?:ever)?(?: is left|'s left"
    rf"| remains) of {ITS}) "
    rf"{_LIFE}|(?:the|whatever) {_LIFE} it has left)"
)
_GIVES_ITS_LIFE = (
    r"(?:to )?(?:giv(?:es?|ing)|transfer(?:s|ring)?|pass(?:es|ing)?|(?:grant|feed|pour|send)(?:s|ing)?) "
    rf"(?:{_WARD} )?{_ALL_ITS_LIFE}(?: (?:to|into|for) {_WARD})?"
    rf"|{_WARD} (?:gains|receives|gets) (?=(?:all )?its remaining){_ALL_ITS_LIFE}"
    rf"|(?=(?:all )?(?:its )?remaining|what|the last){_ALL_ITS_LIFE} "
    rf"(?:go(?:es)?|pass(?:es)?|flows?|pours?) (?:to|into) {_WARD}"
)
_DIES = (
    rf"(?:sacrific(?:es?|ing) {ITSELF}|(?:kills?|ends?|destroys?) {ITSELF}|dies)(?: (?:to"
    rf"|for) (?:heal |restore |feed |refill )?{_WARD})?"
)
_ITS_LIMITS = (
    rf"up to (?:{ITS} |the )?max(?:imum)?",
    r"(?:the |any )?(?:remaining|remainder|rest|surplus|excess|extra) (?:can |may )?(?:go(?:es)? to"
    rf"|becomes?) {_THREAT}",
)
_NEWCOMERS = (
    rf"(?:(?P<count>{NUMBER}|an?|another) )?(?:(?:more|other|new|extra|additional|basic|regular|ordinary|fresh) )*"
    rf"(?P<foe>{FOE}|cop(?:y|ies) of {ITSELF})(?!')"
)
_COMES = (
    r"(?:slip|burst|come|lope|rise|bound|pad|crawl|claw|spring|slink|step|climb|clamber|drop|rush|run|hurr[yi]|stumble"
    r"|shamble|shuffle|scuttle|scramble|tumble|spill|pour|pop|walk|wander|leap|charge|drag|haul|pull|dig|hatch|creep"
    r"|stagger|lurch|wade|wriggle|slither|swoop|march|peel|tear|squeeze|emerge|form|coalesce|sprout|unfold)"
    r"(?:e?s|n?ing)?"
)
_SUMMONS = (
    rf"(?:come|emerge)s? (?={NUMBER} |an? ){_NEWCOMERS}",
    rf"(?:summon(?:s|ing)?|call(?:s|ing)?(?: in| forth| up| for)?|raises?|spawns?|conjures?"
    r"|bring(?:s|ing)?(?: in| forth)?|raising|attracts?|adds?|whistles (?:up|for)"
    r"|(?:which |that )?hatch(?:es)?(?: into)?"
    r"|births|deploys|animates|creates|(?:cough|spit|vomit|dredge|dig)s (?:up|out))"
    rf" {_NEWCOMERS}(?: running|,? (?:which|who|that) (?:appear|arrive)s?)?",
    rf"(?={NUMBER} |an? |another ){_NEWCOMERS} "
    r"(?:appears?|arrives?|emerges?|materiali[sz]es?|spawns?(?: in)?|(?:answer|heed)s?(?: (?:the|its|his|her) [a-z]+)?"
    r"|(?:join|enter)s? (?:in|the (?:fight|fray|battle))|(?:show|turn|pop|rock)s? up|(?:is|are) (?:summoned|added)"
    r"|enters?"
    rf"|(?!(?:run|drop|rush|leap)s? (?:out$|off))(?:comes? )?{_COMES}(?: (?:its|their) way| {ITSELF})?(?: up| down)?"
    r"(?: in(?=$| from| through| to )| forth| out(?! of)| through$"
    r"|(?= out of| off | from| through | into the f| to its))"
    r"|comes? [a-z]+ing(?: in)?)",
)
_TO_ITS_AID = (
    rf" (?:to|into) (?:the )?(?:fight|battle|fray|encounter|scene)| to {ITS} (?:aid|side)"
    r"| (?:to|for) (?:help|aid)(?: it(?:self)?)?"
)


def take_tactics(sentence: Sentence) -> Iterator[tuple[Fields, Phrase]]:
    """Take each tactic, with its phrase. A sacrifice goes first, since it speaks of healing and Threat."""
    yield from _sacrifice(sentence)
    for verb, patterns in (("threat", _THREATS), ("barrier", _BARRIERS), ("heal", _HEALS)):
        yield from _gift(sentence, verb, patterns)
    yield from _guard(sentence)
    yield from _summons(sentence)


def _gift(sentence: Sentence, verb: str, patterns: tuple[str, ...]) -> Iterator[tuple[Fields, Phrase]]:
    found = next(filter(None, map(sentence.find, patterns)), None)
    if found is None or _is_about_walkers(sentence, found):
        return
    sentence.blank(found)
    parts = found.groupdict()
    amount = str(number_of(parts["amount"]) or parts["amount"])
    whom, foe = _recipient(sentence, found)
    if whom is None and foe is None and (parts.get("gains") or parts.get("armour")):
        whom = "self"
    track = next((each for each in ("endurance", "will") if parts.get(each)), None)
    if verb == "heal":
        sentence.take(_ITS_LIMITS[0], found.end())
    yield (
        gift(
            verb,
            f"-{amount.lstrip('+-')}" if parts.get("down") else amount,
            None if whom == "any" else whom,
            foe,
            track,
        ),
        found,
    )


def _is_about_walkers(sentence: Sentence, phrase: Phrase) -> bool:
    """Return whether a phrase is about a Walker's armour or healing, or takes some away. Neither is a tactic."""
    before, after = sentence.rest[: phrase.start()], sentence.rest[phrase.end() :]
    takes_away = r"loses?|losing|removes?|reduces?|destroys?|strips?|pierces?|breaks?|shreds?|through|by|drains?"
    walkers = rf"(?!target\b){WALKER}"
    return bool(
        re.search(rf"\b(?:{WALKER}(?:'s)?|{takes_away})(?: {ITS}| an?)? $", before, re.I)
        or re.match(rf"(?: (?:to|on|for|from)(?: \w+)?)? {walkers}\b", after, re.I)
    )


def _recipient(sentence: Sentence, phrase: Phrase) -> tuple[str | None, str | None]:
    """Return who it is for: named in the phrase, after it, or before it."""
    group = next((name for name in ("whose", "who") if phrase.groupdict().get(name)), None)
    found = phrase if group else sentence.take_after(phrase, rf" (?:to|on|onto|for|over|around) {_WHO}")
    is_subject = found is None and not re.match(_GIVES, phrase[0], re.I)
    found = found or sentence.take_before(
        phrase, rf"(?:shield|protect|ward|surround|cover|wrap|coat|cloak)(?:s|p?ing)? {_WHO} (?:with|in)"
    )
    if found is None and is_subject:
        found = sentence.take_before(phrase, rf"(?:^|(?<=, )|(?<=\. )|(?<=- )|(?<=and )){_WHO}(?: each| all)?")
    if found is None:
        return None, None
    group = group or "who"
    # A tactic has one recipient.
    if other := sentence.take_before(found, rf"{_WHO} and") or sentence.take_after(found, rf" and {_WHO}(?=$|[,.])"):
        sentence.doubt(other)
    whom = next(whom for whom, pattern in _WHOM.items() if re.fullmatch(pattern, found[group], re.I))
    if whom == "any" and not re.search("barrier|shield|ward|armou?r", phrase[0], re.I):
        return "ally", None
    if whom != "group":
        return whom, None
    foe = sentence.foe_in(found, group)
    if foe == sentence.names.own and fold(sentence.words_of(found, group)).removeprefix("the ") == fold(foe):
        return "self", None
    if re.match(r"(?:an?|one|another|single|two|three|four) ", found[group], re.I):
        # The rules serve a whole group, unless the GM names one of it.
        sentence.doubt(found)
    return None, foe


def _guard(sentence: Sentence) -> Iterator[tuple[Fields, Phrase]]:
    hit = sentence.find(_HITS_IT_INSTEAD)
    if hit and sentence.foe_in(hit, "taker" if hit["taker"] else "taker_too") in (None, sentence.names.own):
        sentence.blank(hit)
        yield READERS["guard"](_ward(sentence, [hit])), hit
        return
    hit = sentence.find(rf"{_TAKES_THE_HIT}(?P<whose>{_FOR_ANOTHER})*")
    step = sentence.find(_STEPS_IN)
    guards = sentence.find(_GUARDS)
    # “Blocks the next hit” may be one that is meant for itself.
    if not guards and not (hit and (hit["whose"] or step or (hit["takes"] and " next " in _lower(hit[0])))):
        return
    phrases = [each for each in (guards, step, hit) if each]
    for phrase in phrases:
        sentence.blank(phrase)
    sentence.take(rf"(?:in|as a) (?:reaction|response) to (?:an? )?{WALKER}(?:'s)? attack")
    yield READERS["guard"](_ward(sentence, phrases)), phrases[0]


def _sacrifice(sentence: Sentence) -> Iterator[tuple[Fields, Phrase]]:
    gives = sentence.take(_GIVES_ITS_LIFE)
    dies = sentence.find(_DIES)
    if dies and (gives or _lower(dies[0]).startswith("sacrific") or re.search(_WARD, dies[0], re.I)):
        sentence.blank(dies)
    else:
        dies = None
    if phrases := [each for each in (gives, dies) if each]:
        for limit in _ITS_LIMITS:
            sentence.take(limit)
        yield READERS["sacrifice"](_ward(sentence, phrases)), phrases[0]


def _ward(sentence: Sentence, phrases: list[Phrase]) -> str:
    """Return the foe that is served. A leader or a choice of foes gives "", which means the toughest other foe."""
    named = (sentence.foe_in(each) for each in phrases if " or " not in _lower(each[0]))
    return next(filter(None, named), "")


def _summons(sentence: Sentence) -> Iterator[tuple[Fields, Phrase]]:
    if (found := next(filter(None, map(sentence.find, _SUMMONS)), None)) is None:
        return
    foe = sentence.foe_in(found, "foe") or sentence.names.own
    if not found["count"] and fold(sentence.words_of(found, "foe")) != fold(foe):
        # It does not say how many.
        return
    sentence.blank(found)
    sentence.take_after(found, _TO_ITS_AID)
    sentence.take(r"(?:using|with|use) (?:the )?(?:stats|stat block) (?:above|below)", found.end())
    count = 0 if found["count"] == "0" else number_of(found["count"] or "") or 1
    yield summons(foe, count), found
