"""What a clause does, read from its verb onwards: to a Walker, or to the foe itself."""

import re

from engine.base.errors import RuleError
from engine.base.limits import NAME_LENGTH
from engine.base.names import valid_name
from engine.dice.expression import Expression
from engine.riftwalker.notation.bestiary import Condition, Tactic
from engine.riftwalker.notation.clauses import READERS, Fields, number_of, read_amount
from engine.riftwalker.notation.prose import phrases
from engine.riftwalker.notation.prose._description import is_colour
from engine.riftwalker.notation.prose.cursor import Cursor
from engine.riftwalker.notation.prose.words import STATE_OF_A_FOE, pool_named

# The author gives no size for “hindered”, and no names for his conditions. These are ours.
_HINDERED_DICE = -2
# not a message: these names are stored in the move
_WEAKENED, _HINDERED, _CONTROLLED, _STUNNED, PRONE = "Shaken", "Hindered", "Controlled", "Stunned", "Prone"
_ON_FIRE, _ASLEEP = "On fire", "Asleep"  # not a message
_FINAL = re.compile(
    r"kill|dead$|death$|gone|destroy|defeat|remov|teleport|pull|dragg|mov|heal|damag|spar|un(?:harm|affect)"
)
_WHOM_TO_ATTACK = re.compile(
    r"(?:their )?(?:nearest|closest) (?=ally|friend|walker|rw|pc|creature)\w+|\b"
    r"(?:an?other \w+|their own|friend|away)\b|in whatever way"
)
_FEET_A_SQUARE = 5
_ITSELF = r"(?:(?:to|on) )?(?:it|him|her)?self"
_DICE_ALONE = r"\d*d\d+(?:[+-]\d+)?(?=$|[,)]| \(| (?:and|unless|on|to|each|apiece|might|speed|mind|social)\b| \+ )"


def harm_to_a_walker(cursor: Cursor) -> Fields | None:
    """Read what a Walker takes, loses or becomes."""
    start = cursor.at
    for read in (_damage_taken, _order, _push, weakening_alone, _state):
        if fields := read(cursor):
            return fields
        cursor.at = start
    return None


def harm_by_the_foe(cursor: Cursor) -> Fields | None:
    """Read what is done to a Walker, as in “deals d6 damage” or “knocks them prone”."""
    start = cursor.at
    for read in (_damage_dealt, _push_given, _state_given):
        if fields := read(cursor):
            return fields
        cursor.at = start
    return None


def harm_to_itself(cursor: Cursor) -> Tactic | None:
    """Read what the foe takes, loses or becomes."""
    start = cursor.at
    # “…and take d6 damage” is said to a player. Of the foe it would be “takes”.
    if cursor.peek(r"take|suffer|mark|receive|sustain|be|become|get|lose|skip|miss"):
        return None
    is_dealt = cursor.take(phrases.DEALS) or cursor.peek(r"\d*d?\d+")
    if is_dealt or cursor.take(rf"{phrases.TAKES}|los(?:es|ing)|(?:hurts|hurting|damages) {_ITSELF} for"):
        found = cursor.take_any(phrases.DAMAGES) or cursor.take_any(phrases.LOSSES)
        parts = found.groupdict() if found else {}
        has_no_pool = not parts.get("pool") and not parts.get("to")
        if found and has_no_pool and not cursor.peek("threat") and (cursor.take(_ITSELF) or not is_dealt):
            cursor.take(r"in the process|in return|from the effort|doing so|for its trouble")
            is_will = (parts.get("track") or "").startswith("w")
            return Tactic(verb="hurt", amount=_amount(found), track="will" if is_will else None)
    cursor.at = start
    if cursor.take(phrases.IDLE):
        return Tactic(verb="condition", condition=Condition(name=_STUNNED, until="action"))
    if found := cursor.take(rf"(?:{phrases.IS}|turns|falls|goes|lies|stands) (?:left |knocked )?({STATE_OF_A_FOE})"):
        return Tactic(verb="condition", condition=Condition(name=found[1].capitalize()))
    return None


def weakening(cursor: Cursor) -> Fields | None:
    """Read what a condition does to the dice."""
    if (found := cursor.take_any(phrases.WEAKENINGS)) is None:
        return None
    parts = found.groupdict()
    size = -number_of(parts["fewer"]) if parts.get("fewer") else int(parts.get("size") or _HINDERED_DICE)
    is_on_all = parts.get("all") or parts.get("next") or not size
    pool = None if is_on_all else pool_named(parts["pool"]) if parts.get("pool") else "checked"
    fields: Fields = {"modifier": size, "pool": pool}
    if parts.get("next"):
        fields["until"] = "action"
    if parts.get("name"):
        fields["name"] = parts["name"].capitalize()
    return fields


def weakening_alone(cursor: Cursor) -> Fields | None:
    name = _HINDERED if cursor.peek(r"(?:\w+ (?:is )?)?hindered") else _WEAKENED
    fields = weakening(cursor)
    return fields and {"condition": Condition.model_validate({"name": name} | fields)}


def _damage_dealt(cursor: Cursor) -> Fields | None:
    # “For d4” could be how long something lasts.
    needs_the_word = cursor.peek("for") and re.search(phrases.A_STATE, cursor.lowered[: cursor.at])
    if not cursor.take(phrases.DEALS):
        return None
    found = cursor.take_any(phrases.DAMAGES)
    if found is None and not needs_the_word and cursor.peek(_DICE_ALONE):
        found = cursor.take_any(phrases.LOSSES)
    return _damage(found) if found and not cursor.peek(_ITSELF) else None


def _push_given(cursor: Cursor) -> Fields | None:
    found = cursor.take_any(phrases.PUSHES)
    return found and _squares(found)


def _state_given(cursor: Cursor) -> Fields | None:
    if cursor.take(phrases.KNOCKS_DOWN):
        return {"condition": Condition(name=PRONE)}
    if found := cursor.take(phrases.AFFLICTS):
        return {"condition": Condition(name=f"{found['stem'].capitalize()}ed".replace("Stuned", _STUNNED))}
    return _state(cursor) if cursor.take(phrases.LEAVES) else None


def _damage_taken(cursor: Cursor) -> Fields | None:
    has_a_verb = cursor.take(rf"(?:{phrases.WOUNDED})?(?:{phrases.TAKES}|los(?:es?|ing))|{phrases.WOUNDED_FOR}")
    is_dice_alone = cursor.peek(_DICE_ALONE)
    found = cursor.take_any(phrases.DAMAGES) or (
        cursor.take_any(phrases.LOSSES) if has_a_verb or is_dice_alone else None
    )
    return found and _damage(found)


def _damage(found: re.Match[str]) -> Fields | None:
    parts = found.groupdict()
    pools = {pool_named(word) for word in (parts.get("pool"), parts.get("to")) if word}
    is_a_foes_track = not (parts.get("track") or "h").startswith("h")
    if len(pools) > 1 or is_a_foes_track or "recoil" in found[0]:
        return None
    fields: Fields = {"damage": _amount(found), "damaged_pool": next(iter(pools), None)}
    return fields | {"ignores_armour": True} if parts.get("piercing") else fields


def _amount(found: re.Match[str]) -> Expression:
    text = found["rolled"] or found["amount"]
    return read_amount(str(number_of(text) or text), "damage")


def _push(cursor: Cursor) -> Fields | None:
    cursor.take(phrases.IS)
    found = cursor.take_any(phrases.PUSHED)
    return found and _squares(found)


def _squares(found: re.Match[str]) -> Fields | None:
    feet = found.groupdict().get("feet")
    squares = int(feet) // _FEET_A_SQUARE if feet else number_of(found["squares"])
    try:
        return READERS["push"](str(squares))
    except RuleError:
        return None


def _order(cursor: Cursor) -> Fields | None:
    """Read what claims a Walker's next action. The bot cannot make them do it, so it is a note too."""
    if cursor.take(phrases.IDLE):
        # not a message: see `Move.notes_in_words`
        return {"condition": Condition(name=_STUNNED, until="action"), "notes": ("loses the next action",)}
    if (found := cursor.take_any(phrases.ORDERS)) is None:
        return None
    if not is_colour(_WHOM_TO_ATTACK.sub("", found["deed"])):
        return None
    deed = re.sub(r"^(attack|flee|run)n?ing\b", r"\1", cursor.typed(*found.span("deed")))
    order = f"must {deed}"  # not a message: see `Move.notes_in_words`
    return {"condition": Condition(name=_CONTROLLED, until="action"), "notes": (order,)}


def _is_a_title(cursor: Cursor, found: re.Match[str]) -> bool:
    """Return whether a word such as “Heartsick” is typed as a name, and is no word of the rules."""
    is_a_rule = cursor.is_of_the_rules(*found.span()) or _FINAL.match(found[0])
    return cursor.typed(*found.span()).istitle() and not is_a_rule


def _state(cursor: Cursor) -> Fields | None:
    cursor.take(phrases.STUMBLES)
    cursor.take(phrases.IS)
    if cursor.take(phrases.PRONE):
        return {"condition": Condition(name=PRONE)}
    if cursor.take(r"catch(?:es)? (?:on )?fire"):
        return {"condition": Condition(name=_ON_FIRE)}
    if cursor.take(r"put to sleep"):
        return {"condition": Condition(name=_ASLEEP)}
    if (found := cursor.take_any(phrases.STATES)) is None:
        return None
    # “Be vaporized” is no condition. The GM's capital, or its terms, show that an unknown word is meant as one.
    is_meant = cursor.typed(*found.span("name")).istitle() or cursor.peek(r"\(?(?:[+-]\d|until|for \w+ rounds?)")
    if found.groupdict().get("unknown") and (not is_meant or _FINAL.match(found["name"])):
        return None
    if found.groupdict().get("noun") and not _is_a_title(cursor, found):
        return None
    name = found["name"].capitalize() + (found.groupdict().get("value") or "")
    return {"condition": Condition(name=valid_name(name[:NAME_LENGTH]))}
