"""Tests."""

import bisect
from fractions import Fraction

from engine.base.errors import Lapsed, Option, Question, RuleError, ask_number
from engine.base.limits import STAT_MAX
from engine.base.names import _english_for, by_id, find_word, fold
from engine.base.wording import Text
from engine.dice import odds
from engine.dice.rolling import D6, Purpose
from engine.riven._targets import follow_a_test, target_of
from engine.riven.actions import Test, Tested
from engine.riven.activation import RivenPlay
from engine.riven.state import ATTRIBUTES, POWER_NAMES, Model, RivenTable

TEST = Purpose(key="test", words="test")

BANDS: tuple[str, ...] = (Text("Miss"), Text("Partial"), Text("Hit"), Text("Critical"))
# The lowest total of each band after the first.
_LOWEST_TOTALS = (6, 9, 12)


def band_of(total: int) -> str:
    return BANDS[bisect.bisect_right(_LOWEST_TOTALS, total)]


def band_chances(modifier: int) -> dict[str, Fraction]:
    chances = dict.fromkeys(BANDS, Fraction(0))
    for total, ways in odds.total_of(range(1, 7), 2, modifier).items():
        chances[band_of(total)] += Fraction(ways, 36)
    return chances


def modifier_of(table: RivenTable, action: Test) -> int | None:
    """Return what a test adds to its dice, if that is known and they are still to be rolled."""
    model = by_id(action.model, table.pieces) if isinstance(action.model, int) else None
    if action.rolled:
        return None
    if model and action.attribute in ATTRIBUTES:
        return int(getattr(model, action.attribute)) + (action.bonus or 0)
    return action.bonus if action.model is None else None


def roll_test(play: RivenPlay, action: Test) -> None:
    """Roll 2d6 and add an attribute. That spends one of the model's actions, and a Critical earns 1 Momentum."""
    table = play.table
    activation = table.activation
    bonus = action.bonus or 0
    if abs(bonus) > STAT_MAX:
        raise RuleError(Text("A bonus stops at {most:,}.", most=STAT_MAX))
    if action.activation is not None and not (activation and activation.id == action.activation and activation.left):
        raise Lapsed(Text("That model has no action left."))
    attribute = None if action.attribute is None else _attribute(action.attribute)
    play.pin(attribute=attribute)
    model = _tester(play, action)
    if model:
        play.pin(model=model.id)
    if model and attribute is None:
        raise _ask_attribute(table, model, action)

    target = target_of(play, model, attribute, action.target)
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
            target=play.table.label(target) if isinstance(target, Model) else None,
        )
    )
    follow_a_test(play, model, target, BANDS.index(band_of(total)))
    if model and model.down:
        play.remark(Text("By my count {model} is Down.", model=model.name))
    elif model and not has_action:
        play.remark(Text("By my count {model} had no action left.", model=model.name))
    elif attribute and not model:
        name = table.attribute_name(attribute)
        play.remark(Text("With no model I do not know its {attribute}, so only the bonus is added.", attribute=name))


def _ask_attribute(table: RivenTable, model: Model, action: Test) -> Question:
    options = []
    for attribute in ATTRIBUTES:
        label = Text(
            "Test {attribute} +{value}", attribute=table.attribute_name(attribute), value=getattr(model, attribute)
        )
        options.append(Option(label, action.but(attribute=attribute)))
    return Question(Text("What does {model} test?", model=model.name), options)


def _attribute(text: str) -> str:
    try:
        return "power" if fold(text) in POWER_NAMES.values() else find_word(text, ATTRIBUTES, "attribute")
    except RuleError:
        if _english_for(text, POWER_NAMES.values()):
            return "power"
        raise


def _tester(play: RivenPlay, action: Test) -> Model | None:
    """Find the named model. Given only an attribute, the one that has actions left."""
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
            options.append(Option(Text("No model: the bonus alone"), action.but(attribute=None)))
        raise Question(Text("Who tests?"), options)
    if action.bonus is None:
        raise ask_number(Text("What is added to the two dice?"), action, "bonus", range(1, 6))
    return None
