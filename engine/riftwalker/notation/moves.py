"""Reading one move, whose clauses may each be in the notation or in prose."""

import re

from engine.base.errors import RuleError
from engine.base.names import Word, fold, similar, valid_name
from engine.base.text import _lower
from engine.base.wording import Text
from engine.riftwalker.notation.bestiary import MOST_NOTES, NOTE_LENGTH, Move
from engine.riftwalker.notation.clauses import READERS, Fields, note, read_longer_clause
from engine.riftwalker.notation.prose._description import is_colour
from engine.riftwalker.notation.prose.reader import has_a_check, read_prose
from engine.riftwalker.notation.prose.sentence import Names

# What follows "guard" or "sacrifice" in a sentence, as opposed to a foe's name.
_NOT_A_NAME = re.compile(r"(?:the|a|an|its|their|his|her|self|itself|to|for|another)\b")
# As in “Pin Down [one-action] The boar…”.
_BEFORE_ITS_COST = re.compile(r"([^:.\[]+?) (\[(?:[\w -]*actions?|reaction)\]):?(.*)", re.I)
# After a word of the notation, this many words that are no argument of it make a sentence, and not a mistake.
_A_SENTENCE = 4
_UNNAMED = "Attack"  # not a message: it is stored as the name of a move


def read_move(low: int, high: int, text: str) -> Move:
    return understand(low, high, text, Names())[0]


def understand(low: int, high: int, text: str, names: Names) -> tuple[Move, list[str]]:
    """Return a move, and the parts of its text that were not understood."""
    name, rest = _name_and_text(text)
    clauses = [(clause, _as_notation(clause, names)) for clause in filter(None, map(str.strip, rest.split(";")))]
    fields: Fields = {"tactics": (), "notes": (), "unread": ()}
    for _, part in clauses:
        _put(fields, part or {})
    if prose := "; ".join(clause for clause, part in clauses if part is None):  # not a message
        reading = read_prose(prose, names, fields.get("pools"), [name for name, value in fields.items() if value])
        for part in reading.parts:
            _put(fields, part)
        _put(fields, {"unread": tuple(part for each in reading.unread for part in each.split("; "))})
        # As in “Fire Breath (recharge 5-6)”.
        asides = re.findall(r"\(([^()]+)\)", name)
        _put(fields, {"unread": tuple(each for each in asides if not is_colour(_lower(each)))})
    needy = next((word for word in ("damage", "condition", "push") if word in fields), None)
    waiting = next((f"on {each.on}" for each in fields["tactics"] if each.on), None)  # not a message
    if "pools" not in fields and (word := needy or waiting):
        raise RuleError(Text("{word} follows a check, so the move needs one, like “check might”.", word=word))
    if "half_on_a_pass" in fields and "damage" not in fields:
        raise RuleError(Text("half on a pass needs damage, like “damage 2d6”."))
    unread = fields.pop("unread")
    return Move(low=low, high=high, name=valid_name(name), unread=unread or None, **fields), list(unread)


def _name_and_text(text: str) -> tuple[str, str]:
    """Split off a move's name, which ends at its cost, a colon, a dash or a full stop. One all effect has none."""
    if found := _BEFORE_ITS_COST.fullmatch(text):
        return found[1], found[2] + found[3]
    if ":" in text:
        name, _, rest = text.partition(":")
        return name, rest
    name, rest, *_ = *re.split(r" - |\. ", text, maxsplit=1), ""
    return (_UNNAMED, text) if has_a_check(name) else (name, rest)


def _as_notation(clause: str, names: Names) -> Fields | None:
    """Return a clause's fields, or None if it is prose. “Check Speed or take d6” is prose, and “check sped” a slip."""
    if fields := read_longer_clause(clause):
        return fields
    word, argument = re.findall(r"^([^\s:]*):?\s*(.*)", clause)[0]
    word = _lower(word).rstrip(".")
    if word == "note":
        return note(argument)
    if word not in READERS:
        return None
    argument = argument.rstrip(". ")
    is_a_sentence = len(argument.split()) >= _A_SENTENCE
    try:
        fields = READERS[word](argument)
    except RuleError:
        if _is_prose(clause, names) or (is_a_sentence and word != "condition" and not re.match(r"\d*d?\d", argument)):
            return None
        raise
    foe = fields["tactics"][0].foe if "tactics" in fields else None
    if foe is None:
        return fields
    if known := names.find(foe):
        # Only here is it known that Dire Wolves are Dire Wolf.
        is_irregular = not fold(foe).startswith(fold(known))
        return {"tactics": (fields["tactics"][0].but(foe=known),)} if is_irregular else fields
    is_a_slip = not is_a_sentence or foe.istitle() or similar(foe, [Word(each) for each in names.known])
    is_a_phrase = word in ("guard", "sacrifice") and _NOT_A_NAME.match(argument)
    # A name that is not known is left for `library.define` to refuse.
    return None if _is_prose(clause, names) or is_a_phrase or not is_a_slip else fields


def _is_prose(clause: str, names: Names) -> bool:
    """Return whether it is read whole as prose, or is a check that goes on to say what follows."""
    readings = [read_prose(clause, names, pools) for pools in (None, ("might",))]
    goes_on = has_a_check(clause) and re.search(r" (?:or|else|to) ", clause)
    return any(each.says_something and not each.unread for each in readings) or bool(
        goes_on and readings[0].says_something
    )


def _put(fields: Fields, read: Fields) -> None:
    for name, value in read.items():
        if name in ("tactics", "notes", "unread"):
            fields[name] += value
            continue
        if name == "condition" and fields.get(name, value) != value:
            name = "second_condition"
        if fields.setdefault(name, value) != value:
            word = name.replace("pools", "check").removeprefix("second_")
            raise RuleError(Text("the move has too many different {word} clauses. Take one out.", word=word))
    if max(len(fields["notes"]), len(fields["unread"])) > MOST_NOTES:
        raise RuleError(Text("a move holds {most} notes.", most=MOST_NOTES))
    if any(len(each) > NOTE_LENGTH for each in (*fields["notes"], *fields["unread"])):
        raise RuleError(Text("a note holds 1 to {most:,} characters.", most=NOTE_LENGTH))
    if len({tactic.verb for tactic in fields["tactics"]}) < len(fields["tactics"]):
        raise RuleError(Text("the move has {word} twice. Keep one.", word=fields["tactics"][-1].verb))
