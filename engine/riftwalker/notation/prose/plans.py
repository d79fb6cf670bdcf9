"""A clause that is a tactic: where it ends, and which foe its pronouns stand for."""

import re
from itertools import islice

from engine.base.text import _lower
from engine.riftwalker.notation.bestiary import Tactic
from engine.riftwalker.notation.clauses import DICE
from engine.riftwalker.notation.prose._description import is_colour
from engine.riftwalker.notation.prose.cursor import Cursor
from engine.riftwalker.notation.prose.sentence import TAKEN, Sentence
from engine.riftwalker.notation.prose.tactics import take_tactics
from engine.riftwalker.notation.prose.whom import walkers_in
from engine.riftwalker.notation.prose.words import ANOTHER_FOE, ASIDE, OTHER, OWN

_MOST_CLAUSES = 4
# How many characters into a move a pronoun is still traced back.
_PRONOUNS_REACH = 500
_AFTER_A_CLAUSE = re.compile(
    r"$|,| and | or | then | but | [+&] (?!\d)| ?\((?!\d*d\d)|(?<!\d)\)"
    rf"| (?:on|if|unless|as|either way|with an?|by [a-z]+ing|{ASIDE})\b"
)
_MAY_BE_A_TACTIC = re.compile(
    r"threat|barrier|shield|ward|armou?r|heal|restor|regain|recover|back|regen|regrow|mend|repair|patch|stitch|hit|blow"
    r"|attack|strike|guard|tank|absorb|soak"
    rf"|protect|defend|sacrific|remain|left|life|essence|endurance|\bend\b|hp|temp|itself|dies|block|{OTHER}|{OWN}"
)
# The bot limits no move's reach, and puts the summoned on free squares.
_IN_RANGE = r" (?:that )?(?:it|he|she) can see| within \d+ (?:feet|ft|squares)(?: of (?:it|him|her))?"
_PLAINER = (  # not a message
    (rf"\d+ \(({DICE})\)", r"\1"),
    (r"one of (?:its|his|her|their) allies|that ally", "one ally"),
    (r" w/ ", " with "),
    (r" and (?:acts?|fights?) (?:as its all(?:y|ies)|on its side|for it)$", ""),
    (r"^(?:through|from|out of) which ", ""),
    (r"^self: (.*)", r"\1 on itself"),
    (r"\ba (?:pair|couple) of\b", "two"),
    (r"(?<=summon )(\d) ?x ", r"\1 "),
    (r"(?<=summon )(.+) x ?(\d)$", r"\2 \1"),
    (rf"\b(?:an?|one) (?:nearby |willing |adjacent )?ally(?:{_IN_RANGE}| of its choice)*", "one ally"),
    (rf" (?:in|to) (?:an? |the nearest )?(?:unoccupied|empty|open|adjacent) (?:space|square)s?(?:{_IN_RANGE})?", ""),
    (r"(?:,| \(|, on) ?(?:it)?self(?: only)?$", " on itself"),
    (r"^(?:which )?(?:absorb|soak)(?:s|ing)(?= (?:up |to |the next )*\d*d?\d)", "barrier absorbing"),
    (r"(?<=barrier to )itself or (?:an|one) ally", "one target"),
    (r"\b(?:gets?|gains?) (?:back |(\S+ \w+) back$)", r"regains \1"),
    (r"\b(?:a|one) point of threat", "1 Threat"),
    (r"\b(?:points? of |more |(?:status |circumstance )?bonus to (?:its |their )?)threat", "Threat"),
)
_IDLE_WORDS = re.compile(rf"[^\w{OTHER}]|\b(?:and|also|then|it|the|up to (?:its )?max(?:imum)?)\b", re.I)
# Where those who are summoned come from, and what a barrier is made of.
_COLOUR = {
    "summon": rf"(?<={TAKEN}) (?:out of|off|from|beside|next to|near|nearby|behind|through|into|in"
    r"|at its|to its|to answer|to join)\b[a-z' -]*$",
    "barrier": rf"(?<={TAKEN}) (?:of|(?:made|woven|spun|built|formed) (?:of|from|out of)) [a-z' -]+(?=$|{TAKEN})",
}
# Before a group's name, these leave it to the GM which of it are meant.
_ONLY_SOME = re.compile(
    r"\b(?:(?:near|clos|f[au]rth|weak|strong|tough)est|nearby|adjacent|chosen|random|most \w+"
    r"|(?:half|some|most|few) (?:of )?(?:the|its|his|her|their)) $"
)
_WRAPS = re.compile(
    r"(?: (?:a?round|over|onto|upon|about)|\b(?:wrap|coat|cloak|cover|surround|encase|shroud)s) (?:the |its )?$"
)
_A_NAME = re.compile(f"{OWN}+|{OTHER}+")
_PRONOUN = re.compile(
    r"(?:\b(?:(?:grant|giv|provid|restor|heal|shield|protect|guard|cover|mend|wrap)\w*|(?<!next )to|for|at|on|against"
    r"|around"
    r"|strike|hit) "
    rf"|(?:(?<={OTHER}, )|(?<=ally, ))(?=wh))(it|him|her|them|which|who)\b(?! (?:has|had|instead)\b)"
)
# With no recipient named, these verbs could be for whoever was last spoken of.
_FOR_SOMEONE = re.compile(
    r"(?:to )?(?:heal|restor|mend|repair|patch|stitch|grant|giv|provid|rais|add|increas|creat"
    r"|boost|conjur|harden|thicken|form|\+?\d|d\d)"
)


def tactic(cursor: Cursor) -> Tactic | None:
    """Read one tactic that accounts for every word up to the end of a clause. It can run over several."""
    ends = islice(_AFTER_A_CLAUSE.finditer(cursor.lowered, cursor.at, cursor.end), _MOST_CLAUSES)
    for stop in reversed([found.start() for found in ends]):
        if not _MAY_BE_A_TACTIC.search(cursor.lowered, cursor.at, stop):
            return None
        sentence = Sentence(_in_plain_words(cursor, stop), cursor.names)
        tactics: list[Tactic] = [each for fields, _ in take_tactics(sentence) for each in fields["tactics"]]
        if len(tactics) == 1 and not sentence.doubts and not _is_more_to(sentence, tactics[0]):
            if meant := _with_its_recipient(cursor, stop, tactics[0]):
                cursor.move_to(stop)
            return meant
    return None


def _with_its_recipient(cursor: Cursor, stop: int, found: Tactic) -> Tactic | None:
    """Return a tactic for the foe that earlier words show it is for, or None if they leave that in doubt."""
    if not _may_be_for_another(cursor, stop, found):
        return found.but(whom="self") if _is_its_own_barrier(cursor, found) else found
    others = list(ANOTHER_FOE.finditer(cursor.lowered, 0, cursor.at))
    if found.foe or (found.whom and not cursor.peek("the|this")) or len(others) != 1:
        return None
    [other] = others
    is_wrapped = found.verb == "barrier" and _WRAPS.search(cursor.lowered, 0, other.start())
    if is_wrapped and re.fullmatch(r"(?:an |one )?ally|leader|master", other[0]):
        return found.but(whom="ally")
    foe = None if other["count"] else cursor.names.find(cursor.name_of(other))
    return found.but(foe=foe, whom=None) if foe and (is_wrapped or found.verb == "guard") else None


def _is_its_own_barrier(cursor: Cursor, found: Tactic) -> bool:
    """Return whether a barrier is for the foe because nobody else is spoken of, as in “Curls up (barrier 4)”."""
    is_for_nobody = found.verb == "barrier" and not found.whom and not found.foe
    # With no more said, these are the notation's barrier, which goes to the toughest foe.
    is_bare = cursor.at == 0 and cursor.peek(r"(?:provide|grant|give|cast|add)s?|(?:an? )?(?:barrier|\+?\d*d?\d+)")
    names_nobody = not ANOTHER_FOE.search(cursor.lowered) and "target" not in cursor.lowered
    return bool(is_for_nobody and names_nobody and not is_bare)


def _in_plain_words(cursor: Cursor, stop: int) -> str:
    """Return the text up to a stop, with each foe's whole name in place of a short one or a pronoun."""
    span = cursor.lowered, cursor.at, stop
    names = {found.span(): cursor.name_of(found) for found in _A_NAME.finditer(*span)}
    names |= {found.span(1): _meant_by(cursor, found) for found in _PRONOUN.finditer(*span)}
    text = cursor.text[:stop]
    for (start, end), name in sorted(names.items(), reverse=True):
        text = text[:start] + name + text[end:]
    text = re.sub(rf"(?<= of )the {re.escape(cursor.names.own)}'s", "its", text[cursor.at :], flags=re.I)
    text = re.sub(rf"the {re.escape(cursor.names.own)}(?= takes$| would take$)", "it", text, flags=re.I)
    for phrase, plainer in _PLAINER:
        text = re.sub(phrase, plainer, text, flags=re.I)
    return text


def _meant_by(cursor: Cursor, pronoun: re.Match[str]) -> str:
    """Return the foe that a pronoun stands for, or the pronoun again if there could be two."""
    word = pronoun[1]
    before = cursor.lowered[: pronoun.start(1)]
    if len(before) > _PRONOUNS_REACH:
        return word
    others = list(ANOTHER_FOE.finditer(before))
    if not others:
        is_for_a_thing = re.search(r"\b(?:over|on|onto|at|(?!as |is )[a-z]+s) (?:an?|the) [a-z]", before)
        return "itself" if word == "it" and not is_for_a_thing else word
    last = others[-1]
    since = before[last.end() :]
    is_one_foe = len({cursor.name_of(each).lower() for each in others}) == 1
    # In “The Bone Lord blesses the boar, healing it”, it is the boar.
    could_be_itself = word == "it" and (OWN in since or "." in since or re.match(r" [a-z]+s\b", since))
    is_only_some = _ONLY_SOME.search(before[: last.start()])
    if not is_one_foe or is_only_some or could_be_itself or walkers_in(before, 0, cursor.at):
        return word
    return cursor.text[slice(*last.span("whole"))] if last["role"] or last["count"] else cursor.name_of(last)


def _may_be_for_another(cursor: Cursor, stop: int, found: Tactic) -> bool:
    """Return whether it names nobody after another foe was named, as in “licks the wolf, healing d6”."""
    if found.verb in ("guard", "sacrifice") and found.foe == cursor.names.own:
        return True
    if found.verb == "summon" or found.foe or found.whom not in (None, "self"):
        return False
    clause = cursor.lowered[cursor.at : stop]
    if re.search(rf"itself|its own|{OWN}|{ANOTHER_FOE.pattern}", clause):
        return False
    if found.verb in ("guard", "sacrifice"):
        return OTHER in cursor.lowered[: cursor.at]
    has_a_subject = re.search(rf"(?:\bit|{OWN})(?: also| then)? $", cursor.lowered[: cursor.at])
    is_open = _FOR_SOMEONE.match(clause) or (found.verb == "barrier" and not clause.startswith(("gain", "get")))
    return bool(not has_a_subject and is_open and ANOTHER_FOE.search(cursor.lowered, 0, cursor.at))


def _is_more_to(sentence: Sentence, found: Tactic) -> bool:
    rest = _lower(sentence.rest)
    colour = re.search(_COLOUR[found.verb], rest) if found.verb in _COLOUR else None
    if colour and _is_only_colour(colour[0]):
        rest = rest.replace(colour[0], "")
    return bool(_IDLE_WORDS.sub("", rest))


def _is_only_colour(text: str) -> bool:
    says_more = re.search(r"\b(?:that|which|and|as)\b|from the (?:fray|field)|of (?:reach|existence)", text)
    # “In a puff of smoke” is how they come, and “in a trance” may be more.
    says_more = says_more or re.match(r" in (?!an? [a-z]+ of)", text)
    return not says_more and is_colour(re.sub(r"^ (?:next to|off)| (?:to join|into) the (?:fight|battle)", "", text))
