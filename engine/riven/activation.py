"""Activating models, and how the turn passes."""

from fractions import Fraction

from engine.base.errors import Lapsed, Option, Question, RuleError
from engine.base.names import by_id
from engine.base.wording import Text, sentences
from engine.core.game import note_starter, pass_turn, start_round
from engine.core.play import Play
from engine.dice import odds
from engine.dice.rolling import D6, Purpose
from engine.riven._targets import suggest
from engine.riven.actions import ActionSpent, Activate, Activated, ActivateEnemy, SpendAction, TurnFinished
from engine.riven.state import ENEMY, METTLES, MOST_DICE, Activation, Model, RivenTable

ACTIVATION = Purpose(key="activation", words="activation")
# Stored with the enemy's undone dice, whatever cards call that side.
_ENEMY_KEY = "Enemy"  # not a message

_KEEPING = {
    "as-written": Text("Keeping the turn takes two successes, or one if you roll a single die."),
    "two-failures": Text("Two dice that fail lose the turn."),
}

RivenPlay = Play[RivenTable]


def keeps_turn(dice: int, successes: int, turnover: str) -> bool:
    if turnover == "two-failures":
        return dice - successes < 2
    return successes >= 2 or successes == dice == 1


def chance_of_turnover(dice: int, mettle: int, turnover: str) -> Fraction:
    return odds.chance(odds.successes(dice, 7 - mettle, 6), lambda hits: not keeps_turn(dice, hits, turnover))


def risk_of(table: RivenTable, action: Activate) -> Fraction | None:
    """Return an activation's chance of losing the turn, if its Mettle and dice are known and still to be rolled."""
    model = by_id(action.model, table.pieces) if isinstance(action.model, int) else None
    mettle = action.mettle or (model.mettle if model else None)
    if not mettle or not action.dice or action.rolled:
        return None
    return chance_of_turnover(action.dice, mettle, table.settings.turnover)


def activate(play: RivenPlay, action: Activate) -> None:
    """Roll 1 to 3 dice. Each at or above the model's Mettle gives an action, and too few of those lose the turn."""
    model = _model(play, action)
    side = model.side if model else _unnamed_side(play)
    _take_the_turn(play, side)
    if model:
        _require_ready(model)
    mettle, dice = _mettle_and_dice(play, model, action)

    name = play.table.label(model) if model else play.table.sides()[side]
    roller = _ENEMY_KEY if side == ENEMY else play.table.player(side).dice_key
    faces = play.dice.numbers(D6, dice, ACTIVATION, by=roller)
    actions = sum(face >= mettle for face in faces)
    keeps = keeps_turn(dice, actions, play.table.settings.turnover)
    unspent = play.table.activation
    activation = Activation(id=play.new_id(), model=None, name=None, left=actions, side=side)
    if model:
        play.update(model, actions=actions, activated=True, mettle=model.mettle or mettle)
        activation = activation.but(model=model.id, name=model.name)
    play.change(activation=activation, aftermath=None)
    play.emit(Activated(name=name, mettle=mettle, faces=faces, actions=actions, keeps_turn=keeps))
    if model and model.enemy:
        suggest(play, model)
    if unspent and unspent.left and unspent.name:
        play.remark(
            Text.plural(
                "{model} had {count} action left, which is gone.",
                "{model} had {count} actions left, which are gone.",
                count=unspent.left,
                model=unspent.name,
            )
        )

    everyone_has_gone = model is not None and not any(each.ready for each in play.table.models_of(side))
    if keeps and everyone_has_gone:
        play.remark(Text("Every standing model on that side has activated, which ends its turn."))
    if not keeps or everyone_has_gone:
        _pass_on(play)


def spend_action(play: RivenPlay, action: SpendAction) -> None:
    activation = play.table.activation
    if action.activation is not None and (activation is None or activation.id != action.activation):
        raise Lapsed(Text("That activation is over."))
    if activation is None or not activation.left:
        raise RuleError(Text("No action is left to spend. Activate a model first."))
    play.change(activation=activation.but(left=activation.left - 1))
    play.emit(ActionSpent(name=activation.name or Text("The model"), left=activation.left - 1))


def hand_turn(play: RivenPlay, side: int) -> None:
    if side != play.table.turn:
        _ready(play, play.table.turn)
    play.give_turn(side)


def inherit_turn(play: RivenPlay, heir: int | None) -> None:
    """Pass the turn to the heir of a side that is gone, or to the first after it that can play."""
    order = list(play.table.sides())
    start = order.index(heir) if heir in order else 0
    able = (side for side in order[start:] + order[:start] if side not in play.table.idle_sides)
    pass_turn(play, next(able, heir))


def end_turn(play: RivenPlay) -> None:
    """End the turn, or what is left of one just lost, in which case the next side keeps its own."""
    table = play.table
    play.change(activation=None, aftermath=None)
    if (side := table.finishing_side) is not None:
        play.give_turn(table.turn)
        play.emit(TurnFinished(side=table.sides()[side], next_side=table.turn_name or ""))
        return
    note_starter(play, table.turn)
    _pass_on(play)


def next_round(play: RivenPlay) -> None:
    start_round(play)
    play.change(activation=None, pieces=tuple(model.but(activated=False) for model in play.table.pieces))


def forget_missing_model(play: RivenPlay) -> None:
    activation = play.table.activation
    if activation and activation.model and not by_id(activation.model, play.table.pieces):
        play.change(activation=None)


def ask_mettle(name: str, action: Activate | ActivateEnemy) -> Question:
    options = [Option(Text("{mettle}+", mettle=mettle), action.but(mettle=mettle)) for mettle in METTLES]
    return Question(Text("What is the Mettle of {model}?", model=name), options)


def _take_the_turn(play: RivenPlay, side: int) -> None:
    """Give the turn to a side that activates out of turn. If play has come round to it, that starts a round."""
    has_begun = play.table.starter is not None
    note_starter(play, side)
    table = play.table
    if side == table.turn:
        return
    play.remark(
        Text(
            "By my count it was {holder}'s turn, so {side} takes it.",
            holder=str(table.turn_name),
            side=table.sides()[side],
        )
    )
    hand_turn(play, side)
    order = table.turn_order()
    if has_begun and table.turn in order and order.index(side) < order.index(table.turn):
        start_round(play)


def _require_ready(model: Model) -> None:
    if model.down:
        raise RuleError(
            Text("{model} is Down and cannot activate. If it is up again: /adjust stat:down to:0.", model=model.name)
        )
    if model.activated:
        raise RuleError(
            Text(
                "{model} has activated this turn. Choose another model, or pass the turn with /turn.", model=model.name
            )
        )


def _pass_on(play: RivenPlay) -> None:
    """Pass the turn to the next side. One that is all Down has no turn, unless no other side could take it."""
    table = play.table
    _ready(play, table.turn)
    order = table.turn_order()
    done = order.index(table.turn) + 1 if table.turn in order else 0
    this_round = [side for side in order[done:] if side not in table.idle_sides]
    next_round = [side for side in order[:done] if side not in table.idle_sides]
    pass_turn(play, next(iter(this_round + next_round), table.after(table.turn)))
    if next_round and not this_round:
        start_round(play)


def _ready(play: RivenPlay, side: int | None) -> None:
    play.change(pieces=tuple(m.but(activated=False) if m.side == side else m for m in play.table.pieces))


def _unnamed_side(play: RivenPlay) -> int:
    """Return the side of a model with no name. A solo player runs whichever side has the turn."""
    table = play.table
    seat = table.seat_of(play.actor.user)
    holder = by_id(table.turn, table.players)
    if seat and holder and not play.owns(holder) and seat.id not in table.helpers:
        return seat.id
    if table.turn is None:
        raise RuleError(Text("Nobody is seated. Take a seat with /table join."))
    return table.turn


def _model(play: RivenPlay, action: Activate) -> Model | None:
    table = play.table
    if action.model is None:
        ready = [model for model in table.models_of(table.turn) if model.ready]
        if action.mettle is None and ready:
            raise Question(
                Text("Which model activates?"), [Option(table.label(m), action.but(model=m.id)) for m in ready]
            )
        return None
    may_be_new = action.new or action.mettle is not None
    if model := play.named_piece(action.model, table.pieces, "model", may_be_new=may_be_new):
        play.pin(model=model.id)
        return model
    owner = play.acting_player(table.players, None, on_turn=True)
    model = play.recruit(Model, owner, str(action.model), enemy=table.turn == ENEMY)
    if not action.new:
        play.note_near_names(model, [each for each in table.pieces if each.ready])
    if model.enemy:
        play.remark(
            Text("{model} joins Enemy, whose turn it is. If it is a hero: /adjust stat:enemy to:0.", model=model.name)
        )
    return model


def _mettle_and_dice(play: RivenPlay, model: Model | None, action: Activate) -> tuple[int, int]:
    name = model.name if model else Text("the model")
    mettle = action.mettle or (model.mettle if model else None)
    if mettle is None:
        raise ask_mettle(name, action)
    if action.dice is None:
        options = [
            Option(Text.plural("Roll {count} die", "Roll {count} dice", count=dice), action.but(dice=dice))
            for dice in range(1, MOST_DICE + 1)
        ]
        question = Text("How many dice for {model}? Each {mettle} or more gives an action.", model=name, mettle=mettle)
        raise Question(sentences(question, _KEEPING[play.table.settings.turnover]), options)
    if mettle not in METTLES or not 1 <= action.dice <= MOST_DICE:
        raise RuleError(Text("An activation rolls 1, 2 or 3 dice against a Mettle of 2+, 3+ or 4+."))
    return mettle, action.dice
