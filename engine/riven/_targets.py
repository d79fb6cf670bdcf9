"""A test's target, and what its result offers. What a hit does is for the player to say: we invent no combat rule."""

from engine.base._languages import own_words
from engine.base._own_names import ours_among
from engine.base.errors import Lapsed, RuleError
from engine.base.limits import MOST_COUNTERS
from engine.base.model import Ref
from engine.base.names import _translates, by_id, exactly, fold
from engine.base.wording import Text
from engine.core.play import Play, capped
from engine.core.table import Counter
from engine.riven.actions import DownChanged, EnemySuggested, GoalAdvanced, Harm, SideBeaten, Wounded
from engine.riven.state import ATTRIBUTES, Aftermath, Goal, Model, RivenTable
from engine.shared.squares import distances

GOAL = "goal"
WOUNDS = "Wounds"  # not a message: it is stored as the name of a counter
_MISS, _PARTIAL, _HIT = range(3)


def target_of(
    play: Play[RivenTable], model: Model | None, attribute: str | None, ref: Ref | None
) -> Model | Goal | None:
    table = play.table
    if ref is None:
        return None
    if isinstance(ref, str) and _names_the_goal(ref, table):
        if problem := why_not_for_the_goal(table, model, attribute):
            raise RuleError(problem)
        assert table.mission is not None
        return table.mission.goal
    target = play.find(ref, table.pieces, "model")
    if target.down:
        raise (Lapsed if isinstance(ref, int) else RuleError)(Text("{model} is Down already.", model=target.name))
    if target == model:
        raise RuleError(Text("{model} cannot be its own target. Leave target out.", model=target.name))
    return target


def why_not_for_the_goal(table: RivenTable, model: Model | None, attribute: str | None) -> Text | None:
    goal = table.mission.goal if table.mission else None
    if goal is None or goal.sort != "tests":
        return Text("There is no goal here that a test works on.")
    if model is None or model.enemy:
        return Text("Only a hero can work on the goal.")
    if goal.attribute not in (None, attribute):
        return Text("The goal takes {attribute} tests.", attribute=table.attribute_name(goal.attribute or ""))
    if model.id in goal.worked:
        return Text("{model} has passed a test for the goal this round, and each hero can pass one.", model=model.name)
    return None


def follow_a_test(play: Play[RivenTable], model: Model | None, target: Model | Goal | None, band: int) -> None:
    harmed = target.id if isinstance(target, Model) and band > _MISS else None
    aftermath = Aftermath(target=harmed, is_a_hit=band >= _HIT, may_complicate=band <= _PARTIAL)
    play.change(aftermath=aftermath)
    if isinstance(target, Goal) and band > _MISS and model and (mission := play.table.mission):
        goal = target.but(done=target.done + 1, worked=(*target.worked, model.id))
        play.change(mission=mission.but(goal=goal))
        play.emit(GoalAdvanced(done=goal.done, need=goal.need))


def harms(table: RivenTable) -> list[Harm]:
    target = by_id(table.aftermath.target, table.pieces) if table.aftermath else None
    return [Harm(target=target.id), Harm(target=target.id, down=True)] if target and not target.down else []


def harm(play: Play[RivenTable], action: Harm) -> None:
    if action not in harms(play.table) or (aftermath := play.table.aftermath) is None:
        raise Lapsed(Text("That test has been dealt with."))
    target = play.find(action.target, play.table.pieces, "model")
    play.change(aftermath=aftermath.but(target=None))
    if action.down:
        note_down(play, play.update(target, down=True))
        return
    old = ours_among(WOUNDS, target.counters)
    others = [each for each in target.counters if each is not old]
    if len(others) == MOST_COUNTERS:
        raise RuleError(Text("{model} has no room for another counter.", model=target.name))
    wounds = Counter(name=own_words(WOUNDS, play.language), value=capped(wounds_of(target) + 1))
    play.update(target, counters=(*others, wounds))
    play.emit(Wounded(name=play.table.label(target), wounds=wounds.value))


def wounds_of(model: Model) -> int:
    return counter.value if (counter := ours_among(WOUNDS, model.counters)) else 0


def note_down(play: Play[RivenTable], model: Model) -> None:
    """Tell that a model has gone Down or stood up, and take away the actions of one that is Down."""
    active = play.table.activation
    if model.down and active and active.model == model.id:
        play.change(activation=active.but(left=0))
    play.emit(DownChanged(name=play.table.label(model), down=model.down))
    if model.side in play.table.beaten_sides:
        play.emit(SideBeaten(side=play.table.sides()[model.side]))


def likely_targets(table: RivenTable, model: Model) -> list[Model]:
    """Return a model's opponents: the one suggested, then the nearest on a map, then the most wounded."""
    suggested = table.activation.target if table.activation and table.activation.model == model.id else None
    mission = table.mission
    quarry = mission.leader if mission and mission.goal.sort == "leader" else None
    steps = distances(table, model)
    # A leader who is the goal comes last, since the others stand in the way.
    return sorted(
        table.opponents_of(model),
        key=lambda each: (each.id != suggested, steps.get(each.id, 0), -wounds_of(each), each.id == quarry),
    )


def best_attribute(model: Model) -> str:
    return max(ATTRIBUTES, key=lambda each: getattr(model, each))


def suggest(play: Play[RivenTable], model: Model) -> None:
    """Suggest what an enemy does with its actions: its best attribute, on the nearest hero or else on each in turn."""
    activation = play.table.activation
    if activation is None or not activation.left or not (heroes := likely_targets(play.table, model)):
        return
    target = heroes[0] if play.table.map else heroes[activation.id % len(heroes)]
    play.change(activation=activation.but(target=target.id))
    label = play.table.label
    play.emit(EnemySuggested(name=label(model), attribute=best_attribute(model), target=label(target)))


def _names_the_goal(text: str, table: RivenTable) -> bool:
    if fold(text) in (GOAL, f"the {GOAL}"):
        return not exactly(text, table.pieces)
    return table.mission is not None and _translates(text, GOAL, (each.name for each in table.pieces))
