"""Changing one part of a move at a time, so that it can be mended from menus."""

from collections.abc import Sequence
from typing import Literal

from engine.base._languages import own_words
from engine.base.errors import Lapsed
from engine.base.wording import ENGLISH, Language, Text
from engine.dice.expression import Expression
from engine.dice.grammar import parse_expression
from engine.riftwalker.notation.bestiary import POOLS, Condition, FoeType, Move, Tactic
from engine.riftwalker.notation.prose.reader import has_a_check

Part = Literal["check", "targets", "damage", "push", "condition", "dice", "until", "tactics", "amount", "whom"]
_CHECKS = (*((pool,) for pool in POOLS), ("might", "speed"), ("mind", "social"))
_AMOUNTS = tuple(map(parse_expression, ("1", "2", "3", "d4", "d6", "d8", "d10", "2d6", "3d6", "4d6")))
# not a message: these names are stored in the move
_CONDITIONS = ("Shaken", "Stuck", "Stunned", "Controlled", "Poisoned", "Blinded", "Frightened", "Prone", "Burning")
_D6 = parse_expression("d6")


def against_walkers(move: Move, language: Language = ENGLISH) -> dict[Part, list[Move]]:
    """Return each way to change what a move does to Walkers. With no check, there is nothing to fail."""
    always = tuple(each.but(on=None) for each in move.tactics)
    harmless = Move(low=move.low, high=move.high, name=move.name, tactics=always, notes=move.notes)
    checks = [*(move.but(pools=pools, random_pool=False) for pools in _CHECKS), move.but(pools=POOLS, random_pool=True)]
    ways: dict[Part, list[Move]] = {"check": [*checks, harmless]}
    if not move.pools:
        return ways
    ways["targets"] = [move.but(targets=each) for each in (1, 2, 3, 4, "near", "all", "picked")]
    no_damage = move.but(damage=None, damaged_pool=None, ignores_armour=None, half_on_a_pass=None)
    ways["damage"] = [no_damage, *(move.but(damage=each) for each in _AMOUNTS)]
    ways["push"] = [move.but(push=each) for each in (None, 1, 2, 3, 4)]
    old = move.condition
    names = (own_words(each, language) for each in _CONDITIONS)
    named = (old.but(name=name) if old else Condition(name=name) for name in names)
    ways["condition"] = [move.but(condition=None, second_condition=None), *(move.but(condition=each) for each in named)]
    if old:
        dice = [(0, None), *((size, pool) for pool in ("checked", None, *POOLS) for size in (-1, -2, -3))]
        ways["dice"] = [move.but(condition=old.but(modifier=size, pool=pool)) for size, pool in dice]
        ways["until"] = [move.but(condition=old.but(until=each)) for each in (None, "action", "round", *POOLS)]
    return ways


def among_foes(move: Move, foes: Sequence[str]) -> dict[Part, list[Move]]:
    """Return each way to add or take out a tactic, and to change the amount or the object of the newest."""
    used = {each.verb for each in move.tactics}
    fresh = [
        Tactic(verb="guard"),
        Tactic(verb="sacrifice"),
        Tactic(verb="barrier", amount=_D6),
        Tactic(verb="heal", amount=_D6),
        Tactic(verb="threat", amount=Expression(plus=1)),
        Tactic(verb="hurt", amount=_D6),
        *(Tactic(verb="summon", foe=name) for name in foes),
    ]
    added = [(*move.tactics, each) for each in fresh if each.verb not in used]
    removed = [tuple(other for other in move.tactics if other is not each) for each in move.tactics]
    ways: dict[Part, list[Move]] = {"tactics": [move.but(tactics=each) for each in (*removed, *added)]}
    if move.tactics:
        *others, newest = move.tactics
        ways["amount"] = [move.but(tactics=(*others, newest.but(amount=each))) for each in _amounts(newest)]
        ways["whom"] = [
            move.but(tactics=(*others, newest.but(whom=whom, foe=foe))) for whom, foe in _objects(newest, foes)
        ]
    return {part: moves for part, moves in ways.items() if moves}


def without_its_prose(move: Move) -> Move:
    """Return a move to mend from. An earlier release kept the whole of a sentence that it doubted as a note."""
    return move.but(unread=None, notes=tuple(each for each in move.notes if not has_a_check(each)))


def with_move(foe: FoeType, move: Move) -> FoeType:
    if not any((each.low, each.high) == (move.low, move.high) for each in foe.moves):
        raise Lapsed(Text("The moves of {foe} have changed since.", foe=foe.name))
    return foe.but(moves=tuple(move if each.low == move.low else each for each in foe.moves))


def _amounts(tactic: Tactic) -> Sequence[Expression | None]:
    match tactic.verb:
        case "summon":
            return [None, *(Expression(plus=count) for count in (2, 3, 4))]
        case "threat":
            return [Expression(plus=change) for change in (1, 2, 3, -1)]
    return _AMOUNTS if tactic.amount else ()


def _objects(tactic: Tactic, foes: Sequence[str]) -> list[tuple[str | None, str | None]]:
    if tactic.verb in ("hurt", "condition"):
        return []
    words = {"barrier": ("self", "ally", "all"), "heal": ("ally", "leader", "all"), "threat": ("ally", "all")}
    usual = [] if tactic.verb == "summon" else [(whom, None) for whom in (None, *words.get(tactic.verb, ()))]
    return [*usual, *((None, name) for name in foes)]
