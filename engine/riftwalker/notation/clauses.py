"""The notation's clauses, such as `check might` or `heal d6 all`. A bad argument is an error."""

import re
from collections.abc import Callable
from typing import Any, get_args

from engine.base.errors import RuleError
from engine.base.limits import STAT_MAX, TEXT_LENGTH
from engine.base.names import valid_name
from engine.base.text import quoted
from engine.dice.expression import Expression, parse_expression
from engine.riftwalker.notation.bestiary import (
    MOST_FOES,
    MOST_PUSH,
    MOST_THREAT,
    POOLS,
    Condition,
    Consequence,
    Tactic,
    Whom,
)

Fields = dict[str, Any]
POOL = "|".join(POOLS)
DICE = (
    r"\d{0,9}d\d{1,9}(?: ?[+-] ?\d{0,9}d\d{1,9}){0,5}(?: ?[+-] ?\d{1,9}(?![\dd]| (?:target|walker|player"
    r"|rw|pc)))?|\d{1,9}"
)
NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_POOLS = rf"(?:{POOL})(?:(?: ?/ ?|,? or |, )(?:{POOL}))*"
_A_COUNT = rf"(\d{{1,9}}|{'|'.join(NUMBER_WORDS)}) +"
_CONDITION = re.compile(
    rf"(?P<name>.+?)(?: (?P<modifier>[+-]\d{{1,4}})(?: dice| die)?(?: (?:to |on )?(?P<pool>{POOL}|checked))?)?"
    r"(?:,? until (?P<until>.+))?",
    re.I,
)
_GIFT = re.compile(rf"(?P<amount>[+-]? ?(?:{DICE}))(?: (?P<track>endurance|will)\b)?(?: (?P<whom>[^\d+-].*))?", re.I)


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


def read_consequence(text: str) -> Consequence:
    verb, _, foe = text.strip(" .").partition(" ")
    if verb.lower() not in ("win", "lose", "add") or (verb.lower() == "add") != bool(foe):
        raise RuleError(f"then takes win, lose, or add and a foe's name, not {quoted(text)}.")
    return Consequence.model_validate({"verb": verb.lower(), "foe": valid_name(foe) if foe else None})


def number_of(word: str) -> int:
    """0 for what is no number."""
    return int(word) if re.fullmatch(r"\d{1,9}", word) else NUMBER_WORDS.get(word.lower(), 0)


def note(text: str) -> Fields:
    if not 0 < len(text) <= TEXT_LENGTH:
        raise RuleError(f"a note holds 1 to {TEXT_LENGTH} characters. Split a long one with semicolons.")
    return {"notes": (text,)}


def gift(verb: str, amount: str, whom: str | None = None, foe: str | None = None, track: str | None = None) -> Fields:
    """A barrier, healing or Threat. Each way to mean the same foes has one form."""
    if verb != "threat":
        size = read_amount(amount, verb)
    elif re.fullmatch(rf"[+-]? ?[1-{MOST_THREAT}]", amount):
        size = Expression(plus=int(amount.replace(" ", "")))
    else:
        raise RuleError(f"threat takes a change of up to {MOST_THREAT}, like +1, not {quoted(amount)}.")
    if track and verb != "heal":
        raise RuleError(f"{verb} is not for {track} alone. Leave that out.")
    if (verb, whom) in (("heal", "self"), ("threat", "self")):
        whom = None
    elif verb != "heal" and whom == "leader":
        whom = "ally"
    return {
        "tactics": (Tactic.model_validate({"verb": verb, "amount": size, "whom": whom, "foe": foe, "track": track}),)
    }


def summons(foe: str, count: int) -> Fields:
    if not foe or not 1 <= count <= MOST_FOES or re.match(r"\d*d\d+\b", foe, re.I):
        raise RuleError(f"summon takes a count up to {MOST_FOES} and a foe, like “summon 2 Cultist”.")
    # The count is kept where the name would otherwise be read as one.
    amount = Expression(plus=count) if count > 1 or re.match(_A_COUNT, foe, re.I) else None
    return {"tactics": (Tactic(verb="summon", foe=valid_name(foe), amount=amount),)}


def _check(text: str) -> Fields:
    if text.lower() == "random":
        return {"pools": POOLS, "random_pool": True}
    if not re.fullmatch(_POOLS, text, re.I):
        raise RuleError(f"check takes might, speed, mind, social, two like might/speed, or random, not {quoted(text)}.")
    return {"pools": tuple(dict.fromkeys(re.findall(POOL, text.lower()))), "random_pool": False}


def _targets(text: str) -> Fields:
    word = text.lower()
    if word in ("near", "nearby", "adjacent"):
        return {"targets": "near"}
    if word in ("all", "every", "each"):
        return {"targets": "all"}
    if not 1 <= number_of(word) <= STAT_MAX:
        raise RuleError(f"targets takes a number, all or near, not {quoted(text)}.")
    return {"targets": number_of(word)}


def _push(text: str) -> Fields:
    if not 1 <= (squares := number_of(re.sub(r" squares?$", "", text, flags=re.I))) <= MOST_PUSH:
        raise RuleError(f"push takes 1 to {MOST_PUSH} squares, not {quoted(text)}.")
    return {"push": squares}


def _summon(text: str) -> Fields:
    count, name = re.findall(rf"^(?:{_A_COUNT})?(.*)", text, re.I)[0]
    return summons(name, number_of(count) if count else 1)


def _gift(verb: str, text: str) -> Fields:
    if not (found := _GIFT.fullmatch(text)):
        return gift(verb, text)
    whom, track = found["whom"], found["track"] and found["track"].lower()
    if whom is None or whom.lower() in get_args(Whom):
        return gift(verb, found["amount"], whom and whom.lower(), track=track)
    return gift(verb, found["amount"], foe=valid_name(whom), track=track)


READERS: dict[str, Callable[[str], Fields]] = {
    "check": _check,
    "targets": _targets,
    "damage": lambda text: {"damage": read_amount(text, "damage")},
    "push": _push,
    "condition": lambda text: {"condition": read_condition(text)},
    "guard": lambda text: {"tactics": (Tactic(verb="guard", foe=valid_name(text) if text else None),)},
    "sacrifice": lambda text: {"tactics": (Tactic(verb="sacrifice", foe=valid_name(text) if text else None),)},
    "barrier": lambda text: _gift("barrier", text),
    "heal": lambda text: _gift("heal", text),
    "threat": lambda text: _gift("threat", text),
    "summon": _summon,
}
