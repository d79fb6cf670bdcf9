"""Finding the model that a player means, and hurting it."""

from engine.base.errors import RuleError
from engine.core.play import capped
from engine.rivenstone.actions import Consume, Harvest
from engine.rivenstone.eruption import StonePlay
from engine.rivenstone.state import Model


def named_model(play: StonePlay, action: Harvest | Consume, *, may_be_new: bool) -> Model:
    """A name used once is remembered."""
    assert action.model is not None
    table = play.table
    model = play.named_piece(action.model, play.pieces_for(table.pieces, action.player), "model", may_be_new=may_be_new)
    if model is None:
        owner = play.acting_player(table.players, action.player, on_turn=isinstance(action, Consume))
        return play.recruit(Model, owner, str(action.model))
    if model.destroyed:
        raise RuleError(f"{model.name} is destroyed. If it has come back, respawn it: /adjust stat:destroyed to:0.")
    play.pin(model=model.id)
    could_be_a_namesake = may_be_new and (action.new or isinstance(action.model, str))
    if could_be_a_namesake and action.player is None and not play.owns(model):
        # `new` keeps this remark for after a question, when the name has become an id.
        play.pin(new=True)
        play.remark(
            f"That is the {model.name} of {table.player(model.owner).name}. For one of your own, give player too."
        )
    return model


def hurt(play: StonePlay, model: Model, damage: int) -> Model:
    total = capped(play.current(model).damage + damage)
    return play.update(model, damage=total, destroyed=model.destroyed_by(total))
