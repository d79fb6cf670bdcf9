"""Finding the model that a player means, and hurting it."""

from engine.errors import Option, Question, RuleError
from engine.names import exactly, similar, unknown, valid_name
from engine.play import capped
from engine.rivenstone.actions import Consume, Harvest
from engine.rivenstone.eruption import StonePlay
from engine.rivenstone.state import Model


def named_model(play: StonePlay, action: Harvest | Consume, *, may_be_new: bool) -> Model:
    """A name used once is remembered. An unknown one is asked about first, so that a typo creates nothing."""
    assert action.model is not None
    table = play.table
    if may_be_new and isinstance(action.model, str):
        owner = play.acting_player(table.players, action.player)
        model = exactly(action.model, table.pieces_of(owner)) or play.recruit(Model, owner, action.model)
    elif found := play.match(action.model, pieces := play.pieces_for(table.pieces, action.player), "model"):
        model = found
    else:
        name = valid_name(str(action.model))
        options = [Option(table.label(each), action.but(model=each.id)) for each in similar(name, pieces)]
        problem = unknown(name, pieces, "model") if options else f"I have not met {name} yet."
        raise Question(problem, [*options, Option(f"New model: {name}", action.but(new=True))])
    if model.destroyed:
        raise RuleError(f"{model.name} is destroyed. If it has come back, respawn it: /adjust stat:destroyed to:0.")
    return model


def hurt(play: StonePlay, model: Model, damage: int) -> Model:
    total = capped(play.current(model).damage + damage)
    return play.update(model, damage=total, destroyed=model.destroyed_by(total))
