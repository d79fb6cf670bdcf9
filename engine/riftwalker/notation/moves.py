"""Reading one move: clauses in the notation, or as much as can be understood of prose."""

import re
from collections.abc import Callable
from typing import Any

from engine.base.errors import RuleError
from engine.base.limits import STAT_MAX, TEXT_LENGTH
from engine.base.names import valid_name
from engine.base.text import quoted
from engine.dice.expression import Expression, parse_expression
from engine.riftwalker.notation.bestiary import MOST_FOES, MOST_NOTES, MOST_THREAT, POOLS, Condition, Move, Tactic

Fields = dict[str, Any]
POOL = "|".join(POOLS)
DICE = r"\d{0,9}d\d{1,9}(?: ?[+-] ?\d{0,9}d\d{1,9}){0,5}(?: ?[+-] ?\d{1,9}(?![\dd]| (?:target|walker|player)))?|\d{1,9}"
_POOLS = rf"(?:{POOL})(?:(?: ?/ ?|,? or |, )(?:{POOL}))*"
_NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_HOW_MANY = r"\d{1,4}|all|every|each|one|two|three|four|five|six"
_A_COUNT = rf"(\d{{1,9}}|{'|'.join(_NUMBER_WORDS)}) +"
_WALKERS = "targets?|walkers?|players?|characters?|pcs?|enemies|enemy"
_NEAR = "near|nearby|adjacent"
_PROSE = {
    "check": rf"\b({_POOLS}|random)(?: pool)? (?:check|save|roll)\b|\b(?:check|save|roll):? ({_POOLS}|random)\b",
    "damage": rf"\b({DICE}) (?:points of )?(?:(?!{_WALKERS}|take)[a-z]+ )?(?:damage|dmg)\b|\bdamage:? ({DICE})\b",
    "targets": (
        rf"\b(?:(?:all|each|every|any) )?({_NEAR}) (?:{_WALKERS})\b|\b(?:everyone|(?:all |each )?(?:{_WALKERS})) "
        rf"({_NEAR})\b"
        rf"|\b(?:up to )?({_HOW_MANY}) (?:random |different )?(?:{_WALKERS})\b"
        rf"|\btargets?:? (?:up to )?({_HOW_MANY})\b(?: (?:{_WALKERS})\b)?|\b(every)one\b"
    ),
}
_FILLER = re.compile(
    r"\b(?:a|an|the|or|else|and|to|of|on|must|makes?|takes?|suffer|fail|failure|pass|avoid|targets?|attack)\b|\W", re.I
)
# What follows "guard" or "sacrifice" in a sentence, as opposed to a foe's name.
_NOT_A_NAME = re.compile(r"(?:the|a|an|its|their|his|her|self|itself|to|for|another)\b")
_CONDITION = re.compile(
    rf"(?P<name>.+?)(?: (?P<modifier>[+-]\d{{1,4}})(?: dice| die)?(?: (?:to |on )?(?P<pool>{POOL}|checked))?)?"
    r"(?:,? until (?P<until>.+))?",
    re.I,
)


def read_move(low: int, high: int, text: str) -> Move:
    name, rest = _name_and_text(text)
    clauses = [clause.strip() for clause in rest.split(";") if clause.strip()]
    has_check = any(_finds("check", each) for each in clauses if not re.match(r"note\b", each, re.I))
    fields: Fields = {"tactics": (), "notes": ()}
    for clause in clauses:
        _put(fields, _read_clause(clause, has_check))
    if not fields.get("pools") and (needy := next((w for w in ("damage", "condition") if w in fields), None)):
        raise RuleError(f"{needy} follows a failed check, so the move needs one, like “check might”.")
    return Move(low=low, high=high, name=valid_name(name), **fields)


def _finds(word: str, text: str) -> re.Match[str] | None:
    return re.search(_PROSE[word], text, re.I)


def _name_and_text(text: str) -> tuple[str, str]:
    """With no colon, the name ends at a dash or a full stop. A move that is all effect has none."""
    if ":" in text:
        name, _, rest = text.partition(":")
        return name, rest
    name, rest, *_ = *re.split(r" - |\. ", text, maxsplit=1), ""
    return ("Attack", text) if _finds("check", name) else (name, rest)


def read_condition(text: str) -> Condition:
    found = _CONDITION.fullmatch(re.sub(r"\(([+-]\d[^()]*|until [^()]*)\)", r"\1", text))
    if not found or re.search(r"(^| )([+-]\d|until$)|^until ", found["name"], re.I):
        raise RuleError("condition takes a name, a modifier and an end, like “Stuck -2 speed until might check”.")
    until = (found["until"] or "cleared").lower()
    ends = {"cleared": None, "next action": "action", "next round": "round", "end of round": "round"}
    ends |= {form.format(pool): pool for pool in POOLS for form in ("{} check", "a {} check")}
    if until not in ends:
        raise RuleError(
            f"a condition lasts until a pool's check, next action, next round or cleared, not {quoted(until)}."
        )
    modifier = int(found["modifier"] or 0)
    pool = found["pool"].lower() if found["pool"] and modifier else None
    return Condition.model_validate(
        {"name": valid_name(found["name"]), "modifier": modifier, "pool": pool, "until": ends[until]}
    )


def read_amount(text: str, word: str) -> Expression:
    try:
        amount = parse_expression(text)
    except RuleError as problem:
        raise RuleError(f"{word} takes dice or a number, like 2d6 or 3. {problem}") from None
    if (
        amount.target is not None
        or any(term.negative for term in amount.terms)
        or not (amount.terms or amount.plus >= 0)
    ):
        raise RuleError(f"{word} takes dice or a number, like 2d6 or 3, not {quoted(text)}.")
    return amount


def _read_clause(clause: str, has_check: bool) -> Fields:
    word, argument = re.findall(r"^([^\s:]*):?\s*(.*)", clause)[0]
    word = word.lower().rstrip(".")
    if word == "note":
        return _note(argument)
    if word not in _READERS:
        return (_prose(clause) if has_check else {}) or _note(clause)
    if word in ("guard", "sacrifice") and _NOT_A_NAME.match(argument):
        return _READERS[word]("") | _note(clause)
    try:
        return _READERS[word](argument.rstrip(". "))
    except RuleError:
        # "Check Speed or take 2d6 damage" starts like the notation and is prose. "check sped" is a mistake.
        read = _prose(clause) if has_check else {}
        if len(read.keys() - {"notes", "random_pool"}) < 1 + ("notes" in read):
            raise
        return read


def _put(fields: Fields, read: Fields) -> None:
    for name, value in read.items():
        if name in ("tactics", "notes"):
            fields[name] += value
        elif fields.setdefault(name, value) != value:
            raise RuleError(f"the move has two different {name.replace('pools', 'check')} clauses. Keep one.")
    if len(fields["notes"]) > MOST_NOTES:
        raise RuleError(f"a move holds {MOST_NOTES} notes.")
    if len({tactic.verb for tactic in fields["tactics"]}) < len(fields["tactics"]):
        raise RuleError(f"the move has {fields['tactics'][-1].verb} twice. Keep one.")


def _prose(clause: str) -> Fields:
    """Pick the check, damage and targets out of a sentence. If it says more, it is kept as a note too."""
    read: Fields = {}
    rest = clause
    for word in _PROSE:
        if found := _finds(word, rest):
            read |= _READERS[word](next(filter(None, found.groups())))
            rest = f"{rest[: found.start()]} {rest[found.end() :]}"
    return read | _note(clause) if read and _FILLER.sub("", rest) else read


def _note(text: str) -> Fields:
    if not 0 < len(text) <= TEXT_LENGTH:
        raise RuleError(f"a note holds 1 to {TEXT_LENGTH} characters. Split a long one with semicolons.")
    return {"notes": (text,)}


def _check(text: str) -> Fields:
    if text.lower() == "random":
        return {"pools": POOLS, "random_pool": True}
    if not re.fullmatch(_POOLS, text, re.I):
        raise RuleError(f"check takes might, speed, mind, social, two like might/speed, or random, not {quoted(text)}.")
    return {"pools": tuple(dict.fromkeys(re.findall(POOL, text.lower()))), "random_pool": False}


def _targets(text: str) -> Fields:
    word = text.lower()
    if re.fullmatch(_NEAR, word):
        return {"targets": "near"}
    if word in ("all", "every", "each"):
        return {"targets": "all"}
    count = int(word) if re.fullmatch(r"\d{1,4}", word) else _NUMBER_WORDS.get(word, 0)
    if not 1 <= count <= STAT_MAX:
        raise RuleError(f"targets takes a number, all or near, not {quoted(text)}.")
    return {"targets": count}


def _summon(text: str) -> Fields:
    count, name = re.findall(rf"^(?:{_A_COUNT})?(.*)", text, re.I)[0]
    many = int(count) if count.isdecimal() else _NUMBER_WORDS.get(count.lower(), 1)
    if not name or not 1 <= many <= MOST_FOES or re.match(r"\d*d\d+\b", name, re.I):
        raise RuleError(f"summon takes a count up to {MOST_FOES} and a foe, like “summon 2 Cultist”.")
    # The count is kept where the name would otherwise be read as one.
    amount = Expression(plus=many) if many > 1 or re.match(_A_COUNT, name, re.I) else None
    return {"tactics": (Tactic(verb="summon", foe=valid_name(name), amount=amount),)}


def _threat(text: str) -> Fields:
    if not re.fullmatch(rf"[+-]? ?[1-{MOST_THREAT}]", text):
        raise RuleError(f"threat takes a change of up to {MOST_THREAT}, like +1, not {quoted(text)}.")
    return {"tactics": (Tactic(verb="threat", amount=Expression(plus=int(text.replace(" ", "")))),)}


_READERS: dict[str, Callable[[str], Fields]] = {
    "check": _check,
    "targets": _targets,
    "damage": lambda text: {"damage": read_amount(text, "damage")},
    "condition": lambda text: {"condition": read_condition(text)},
    "guard": lambda text: {"tactics": (Tactic(verb="guard", foe=valid_name(text) if text else None),)},
    "sacrifice": lambda text: {"tactics": (Tactic(verb="sacrifice", foe=valid_name(text) if text else None),)},
    "barrier": lambda text: {"tactics": (Tactic(verb="barrier", amount=read_amount(text, "barrier")),)},
    "heal": lambda text: {"tactics": (Tactic(verb="heal", amount=read_amount(text, "heal")),)},
    "summon": _summon,
    "threat": _threat,
}
