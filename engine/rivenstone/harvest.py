"""Harvest rolls, from an eruption or by mining."""

from dataclasses import dataclass
from fractions import Fraction

from engine.base.errors import Lapsed, Option, Question, RuleError, ask_number
from engine.base.limits import DICE_PER_ROLL
from engine.base.names import by_id
from engine.base.text import counted
from engine.dice.rolling import Purpose
from engine.rivenstone.actions import FinishHarvest, Harvest, Harvested, HarvestFinished
from engine.rivenstone.dice import FOCUS, SUCCESSES, skill_die
from engine.rivenstone.eruption import StonePlay, take_tokens_off_if_harvested
from engine.rivenstone.models import hurt, named_model
from engine.rivenstone.state import HarvestRoll, Model, RivenstoneTable, Warband
from engine.rivenstone.vigor import FAILED_ROLL_DAMAGE, close_burning, spend_vigor

HARVEST_ROLL = Purpose(key="harvest roll", words="harvest roll")

USUAL_INGENUITY = (1, 2, 3)


@dataclass(frozen=True)
class Risk:
    chance: Fraction
    destroys: bool


def succeeds(face: str, *, focus: bool) -> bool:
    return face in SUCCESSES or (focus and face == FOCUS)


def chance_of_harm(table: RivenstoneTable, ingenuity: int, *, focus: bool = False) -> Fraction:
    faces = skill_die(table.settings.skill_die).faces
    return Fraction(sum(not succeeds(face, focus=focus) for face in faces), len(faces)) ** ingenuity


def risk_of(table: RivenstoneTable, action: Harvest) -> Risk | None:
    """What a harvest risks, if its Ingenuity is known and its dice are still to be rolled."""
    model = by_id(action.model, table.pieces) if isinstance(action.model, int) else None
    ingenuity = action.ingenuity or (model.ingenuity if model else None)
    if not ingenuity or action.rolled:
        return None
    chance = chance_of_harm(table, min(ingenuity, DICE_PER_ROLL), focus=action.focus)
    return Risk(chance, destroys=model is not None and model.destroyed_by(model.damage + FAILED_ROLL_DAMAGE))


def ways_to_harvest(table: RivenstoneTable, player: Warband, action: Harvest) -> list[Option]:
    """The player's models, the latest to harvest and then the most ingenious first. With none known, bare Ingenuity."""
    models = [m for m in table.pieces_of(player) if m.can_harvest and (m.ingenuity or 0) <= DICE_PER_ROLL]
    models.sort(key=lambda model: (-(model.harvested_at or 0), -(model.ingenuity or 0)))
    named = [Option(table.label(model), action.but(model=model.id, player=None)) for model in models]
    return named if any(model.ingenuity for model in models) else [*_unnamed(player, action), *named]


def harvest(play: StonePlay, action: Harvest) -> None:
    eruption = play.table.eruption
    if action.eruption is not None and (eruption is None or eruption.id != action.eruption):
        raise Lapsed("That eruption is over.")
    model = None if action.model is None else named_model(play, action, may_be_new=action.new)
    player = play.table.player(model.owner) if model else play.acting_player(play.table.players, action.player)
    if not action.mine:
        _check_cap(play.table, player, action)
    ingenuity = _ingenuity(play, player, model, action)

    if action.focus:
        spend_vigor(play, player)
    faces = play.dice.roll(skill_die(play.table.settings.skill_die), ingenuity, HARVEST_ROLL, by=player.dice_key)
    failed = not any(succeeds(face, focus=action.focus) for face in faces)
    if model:
        latest = max(each.harvested_at or 0 for each in play.table.pieces_of(player))
        if not latest or model.harvested_at != latest:
            play.update(model, harvested_at=latest + 1)
    if failed and model:
        model = hurt(play, model, FAILED_ROLL_DAMAGE)
    player = play.add(player, shards=1)

    odds = float(chance_of_harm(play.table, ingenuity, focus=action.focus))
    score = player.score.plus(harvested=1, harvest_damage=failed, failed_rolls=failed, expected_failures=odds)
    play.update(player, score=score)
    roll = HarvestRoll(
        player=player.id,
        model=model.id if model else None,
        model_name=model.name if model else None,
        faces=faces,
        entered=play.dice.entered,
        mined=action.mine,
        burned=action.focus,
        hurt=failed,
        destroyed=bool(model and model.destroyed),
    )
    if eruption and not action.mine:
        done = tuple(each for each in eruption.done if each != player.id)
        play.change(eruption=eruption.but(harvests=(*eruption.harvests, roll), done=done))
    close_burning(play, player)
    if failed and FOCUS in faces:
        play.table = play.table.with_burnables((roll, *play.table.burnables))
    play.emit(Harvested(player=player.name, roll=roll))
    if not action.mine:
        take_tokens_off_if_harvested(play)


def finish_harvest(play: StonePlay, action: FinishHarvest) -> None:
    table, eruption = play.table, play.table.eruption
    if action.eruption is not None and (eruption is None or eruption.id != action.eruption):
        raise Lapsed("That eruption is over.")
    if eruption is None or not table.still_harvesting:
        raise RuleError("Nobody has a harvest left to take.")
    player = play.acting_player(table.players, action.player)
    if not (left := eruption.left_for(player.id)):
        others = [Option(f"{each.name} is done", action.but(player=each.id)) for each in table.still_harvesting]
        raise RuleError(f"{player.name} has no harvest left to give up.", others)
    done = (each.id for each in table.players if each.id in (*eruption.done, player.id))
    play.change(eruption=eruption.but(done=tuple(done)))
    close_burning(play, player)
    play.emit(HarvestFinished(player=player.name, left=left))
    take_tokens_off_if_harvested(play)


def _check_cap(table: RivenstoneTable, player: Warband, action: Harvest) -> None:
    mining = [Option("Mine instead", action.but(mine=True, eruption=None))]
    advice = "A model in Tight range of a deposit can mine."
    if table.eruption is None:
        raise RuleError(f"No eruption is open. {advice}", mining)
    if player.id in table.eruption.done and not action.after_all:
        after_all = Option("Harvest after all", action.but(after_all=True))
        raise RuleError(f"{player.name} has said that they are done with this eruption. {advice}", [after_all, *mining])
    if table.eruption.untaken_by(player.id) <= 0:
        cap = counted(table.eruption.icons, "shard")
        raise RuleError(f"This eruption gives each player {cap}, and {player.name} has none left. {advice}", mining)


def _unnamed(player: Warband, action: Harvest) -> list[Option]:
    return [Option(f"Ingenuity {n}", action.but(player=player.id, ingenuity=n)) for n in USUAL_INGENUITY]


def _ingenuity(play: StonePlay, player: Warband, model: Model | None, action: Harvest) -> int:
    ingenuity = action.ingenuity if action.ingenuity is not None or model is None else model.ingenuity
    if ingenuity is None and model is None:
        raise _who_harvests(play.table, player, action)
    if ingenuity is None:
        raise ask_number(f"What is the Ingenuity of {model and model.name}?", action, "ingenuity", USUAL_INGENUITY)
    if not 1 <= ingenuity <= DICE_PER_ROLL:
        whose = f"{model.name} has" if model else "That is"
        raise RuleError(f"{whose} Ingenuity {ingenuity}. A harvest roll needs Ingenuity 1 to {DICE_PER_ROLL}.")
    if model and model.ingenuity is None:
        play.update(model, ingenuity=ingenuity)
    return ingenuity


def _who_harvests(table: RivenstoneTable, player: Warband, action: Harvest) -> Question:
    """Mining is offered for everyone at once, so that it takes two taps for either player."""
    others = [each for each in table.players if each.id != player.id and action.mine and action.player is None]
    options = []
    for each in (player, *others):
        models = [m for m in table.pieces_of(each) if m.can_harvest]
        options += [Option(table.label(m), action.but(model=m.id, player=None)) for m in models]
        options += [Option(f"{each.name}: {o.label}" if others else o.label, o.action) for o in _unnamed(each, action)]
    options.append(Option("Other Ingenuity…", action.but(player=player.id), typed="ingenuity"))
    return Question("Who mines?" if action.mine else f"Who harvests for {player.name}?", options)
