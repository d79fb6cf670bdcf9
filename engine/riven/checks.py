"""Tests, and the stand-in Oracle."""

import bisect
from fractions import Fraction

from engine.base.errors import Lapsed, Option, Question, RuleError, ask_number
from engine.base.limits import STAT_MAX, TEXT_LENGTH
from engine.base.names import by_id, find_word, fold
from engine.base.text import tidy
from engine.dice import odds
from engine.dice.rolling import D6, Purpose
from engine.riven.actions import AskOracle, OracleAnswered, Test, Tested
from engine.riven.activation import RivenPlay
from engine.riven.state import ATTRIBUTES, POWER_NAMES, Model, RivenTable

TEST = Purpose(key="test", words="test")
ORACLE_ROLL = Purpose(key="Oracle", words="Oracle")

BANDS = ("Miss", "Partial", "Hit", "Critical")
# The lowest total of each band after the first.
_LOWEST_TOTALS = (6, 9, 12)
ORACLE = {1: "No", 2: "No", 3: "No, but…", 4: "Yes, but…", 5: "Yes", 6: "Yes"}


def band_of(total: int) -> str:
    return BANDS[bisect.bisect_right(_LOWEST_TOTALS, total)]


def band_chances(modifier: int) -> dict[str, Fraction]:
    chances = dict.fromkeys(BANDS, Fraction(0))
    for total, ways in odds.total_of(range(1, 7), 2, modifier).items():
        chances[band_of(total)] += Fraction(ways, 36)
    return chances


def modifier_of(table: RivenTable, action: Test) -> int | None:
    """What a test adds to its dice, if that is known and they are still to be rolled."""
    model = by_id(action.model, table.pieces) if isinstance(action.model, int) else None
    if action.rolled:
        return None
    if model and action.attribute in ATTRIBUTES:
        return int(getattr(model, action.attribute)) + (action.bonus or 0)
    return action.bonus if action.model is None else None


def roll_test(play: RivenPlay, action: Test) -> None:
    table, activation, bonus = play.table, play.table.activation, action.bonus or 0
    if abs(bonus) > STAT_MAX:
        raise RuleError(f"A bonus stops at {STAT_MAX:,}.")
    if action.activation is not None and not (activation and activation.id == action.activation and activation.left):
        raise Lapsed("That model has no action left.")
    attribute = None if action.attribute is None else _attribute(action.attribute)
    play.pin(attribute=attribute)
    model = _tester(play, action)
    if model:
        play.pin(model=model.id)
    if model and attribute is None:
        options = [
            Option(f"{table.attribute_name(a)} +{getattr(model, a)}", action.but(attribute=a)) for a in ATTRIBUTES
        ]
        raise Question(f"What does {model.name} test?", options)

    value = getattr(model, attribute) if model and attribute else 0
    faces = play.dice.numbers(D6, 2, TEST)
    total = sum(faces) + value + bonus
    earns_momentum = band_of(total) == "Critical"
    if model and earns_momentum:
        model = play.add(model, momentum=1)
    has_action = activation is not None and activation.left > 0 and activation.model == (model.id if model else None)
    if activation and has_action:
        play.change(activation=activation.but(left=activation.left - 1))
    play.emit(
        Tested(
            name=play.table.label(model) if model else play.actor.name,
            attribute=table.attribute_name(attribute) if model and attribute else None,
            faces=faces,
            value=value,
            bonus=bonus,
            total=total,
            band=band_of(total),
            momentum=model.momentum if model and earns_momentum else None,
        )
    )
    if model and model.down:
        play.remark(f"By my count {model.name} is Down.")
    elif model and not has_action:
        play.remark(f"By my count {model.name} had no action left.")
    elif attribute and not model:
        play.remark(f"With no model I do not know its {table.attribute_name(attribute)}, so only the bonus is added.")


def ask_oracle(play: RivenPlay, action: AskOracle) -> None:
    question = tidy(action.question or "") or None
    if question and len(question) > TEXT_LENGTH:
        raise RuleError(f"A question holds {TEXT_LENGTH} characters.")
    faces = play.dice.numbers(D6, 1 if action.likelihood == "even" else 2, ORACLE_ROLL)
    face = min(faces) if action.likelihood == "unlikely" else max(faces)
    play.emit(OracleAnswered(question=question, likelihood=action.likelihood, faces=faces, answer=ORACLE[face]))


def _attribute(text: str) -> str:
    return "power" if fold(text) in POWER_NAMES.values() else find_word(text, ATTRIBUTES, "attribute")


def _tester(play: RivenPlay, action: Test) -> Model | None:
    """The named model. Given only an attribute, the one that has actions left."""
    table = play.table
    if action.model is not None:
        return play.find(action.model, table.pieces, "model")
    if action.attribute and table.active_model:
        return table.active_model
    if table.pieces and (action.attribute or action.bonus is None):
        latest = table.activation.model if table.activation else None
        models = sorted(table.pieces, key=lambda model: (model.down, model.id != latest))
        options = [Option(table.label(model), action.but(model=model.id)) for model in models]
        if action.bonus is not None:
            options.append(Option("No model: the bonus alone", action.but(attribute=None)))
        raise Question("Who tests?", options)
    if action.bonus is None:
        raise ask_number("What is added to the two dice?", action, "bonus", range(1, 6))
    return None
