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
from engine.riftwalker.notation.prose.words import ANOTHER_FOE, OTHER, OWN

_MOST_CLAUSES = 4
# How many characters into a move a pronoun is still traced back.
_PRONOUNS_REACH = 500
_AFTER_A_CLAUSE = re.compile(
    r"$|,| and | or | then | but | [+&] (?!\d)| ?\((?!\d*d\d)|(?<!\d)\)| (?:on|if|unless|as|either way)\b"
)
_MAY_BE_A_TACTIC = re.compile(
    r"threat|barrier|shield|ward|armou?r|heal|restor|regain|recover|back|regenerat|mend|repair|patch|stitch|hit|blow"
    r"|attack|guard"
    rf"|protect|defend|sacrific|remain|left|life|essence|endurance|\bend\b|hp|temp|itself|dies|block|{OTHER}|{OWN}"
)
_PLAINER = (  # not a message
    (rf"\d+ \(({DICE})\)", r"\1"),
    (r"one of (?:its|his|her|their) allies|that ally", "one ally"),
    (r" w/ ", " with "),
    (r"(?<=barrier to )itself or (?:an|one) ally", "one target"),
    (r"\bgets? (?:back |(\S+ \w+) back$)", r"regains \1"),
    (r"\b(?:a|one) point of threat", "1 Threat"),
    (r"\b(?:points? of |more )threat", "Threat"),
)
_IDLE_WORDS = re.compile(rf"[^\w{OTHER}]|\b(?:and|also|then|it|the|up to (?:its )?max(?:imum)?)\b", re.I)
# Where those who are summoned come from, and what a barrier is made of.
_COLOUR = {
    "summon": rf"(?<={TAKEN}) (?:out of|from|beside|next to|through|into|at its|to its|to answer|to join) ?[a-z' -]*$",
    "barrier": rf"(?<={TAKEN}) of [a-z -]+(?=$|{TAKEN})",
}
# Before a group's name, these leave it to the GM which of it are meant.
_ONLY_SOME = re.compile(
    r"\b(?:(?:near|clos|f[au]rth|weak|strong|tough)est|nearby|adjacent|chosen|random|most \w+"
    r"|(?:half|some|most|few) (?:of )?(?:the|its|his|her|their)) $"
)
_A_NAME = re.compile(f"{OWN}+|{OTHER}+")
_PRONOUN = re.compile(
    r"(?:\b(?:(?:grant|giv|heal|shield|protect|guard|cover|mend|wrap)\w*|to|for|at|on|around|strike|hit) "
    rf"|(?<={OTHER}, )(?=wh))(it|him|her|them|which|who)\b(?! (?:has|had)\b)"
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
            if _may_be_for_another(cursor, stop, tactics[0]):
                return None
            is_its_own = _is_a_barrier_in_passing(cursor, tactics[0])
            cursor.move_to(stop)
            return tactics[0].but(whom="self") if is_its_own else tactics[0]
    return None


def _is_a_barrier_in_passing(cursor: Cursor, found: Tactic) -> bool:
    """Return whether it only puts a number to what the foe just did, as in “Curls up (barrier 4)”."""
    is_for_nobody = found.verb == "barrier" and not found.whom and not found.foe
    has_no_verb = cursor.peek(r"(?:an? )?(?:barrier|shield|ward|\+?\d*d?\d+)")
    names_nobody = not ANOTHER_FOE.search(cursor.lowered) and "target" not in cursor.lowered
    return bool(is_for_nobody and has_no_verb and names_nobody and cursor.at)


def _in_plain_words(cursor: Cursor, stop: int) -> str:
    """Return the text up to a stop, with each foe's whole name in place of a short one or a pronoun."""
    span = cursor.lowered, cursor.at, stop
    names = {found.span(): cursor.name_of(found) for found in _A_NAME.finditer(*span)}
    names |= {found.span(1): _meant_by(cursor, found) for found in _PRONOUN.finditer(*span)}
    text = cursor.text[:stop]
    for (start, end), name in sorted(names.items(), reverse=True):
        text = text[:start] + name + text[end:]
    text = re.sub(rf"(?<=one of )the {re.escape(cursor.names.own)}'s", "its", text[cursor.at :], flags=re.I)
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
    return bool(not has_a_subject and _FOR_SOMEONE.match(clause) and ANOTHER_FOE.search(cursor.lowered, 0, cursor.at))


def _is_more_to(sentence: Sentence, found: Tactic) -> bool:
    rest = _lower(sentence.rest)
    colour = re.search(_COLOUR[found.verb], rest) if found.verb in _COLOUR else None
    if colour and _is_only_colour(colour[0]):
        rest = rest.replace(colour[0], "")
    return bool(_IDLE_WORDS.sub("", rest))


def _is_only_colour(text: str) -> bool:
    says_more = re.search(r"\b(?:that|which|and|as)\b|from the (?:fray|field)", text)
    return not says_more and is_colour(re.sub(r"^ (?:next to|to join the fight|into the fight)", "", text))
