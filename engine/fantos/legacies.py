"""Hiring Legacies, and tasking them for a score."""

import re
from typing import Literal

from engine.base.errors import Option, Pick, Question, RuleError, ask_number
from engine.base.limits import DICE_PER_ROLL, STAT_MAX
from engine.base.model import Ref
from engine.base.names import exactly, split_names
from engine.base.text import counted
from engine.dice.rolling import Purpose
from engine.fantos.actions import Defend, Hire, Hired, Nominated, Party, Tasking, Tribute
from engine.fantos.state import Citadel, FantosTable, Helper, Legacy, Score, shard_die
from engine.fantos.turns import FantosPlay, take_action, too_late

Skill = Literal["harvest", "war"]
USUAL_STATS = range(6)


def pick_of(table: FantosTable, citadel: Citadel, skill: Skill, label: str, action: Tasking | Defend) -> Pick:
    among = tuple(
        (each.id, f"{each.name} · {skill.title()} {getattr(each, skill)}") for each in table.untasked(citadel)
    )
    return Pick(label, action, "legacies", among, most=1 if isinstance(action, Tribute) else None)


def tasker(play: FantosPlay, action: Tasking) -> Citadel:
    """Named Legacies act for their owner. Where names are shared, that is whoever has them all."""
    table = play.table
    named = [entry for entry in _entries(table, action.legacies) if not _is_bare_stat(entry, table)]
    if action.player is not None or not named:
        return play.acting_player(table.players, action.player, on_turn=True)
    owners = [each for each in table.players if all(exactly(str(name), table.pieces_of(each)) for name in named)]
    return owners[0] if len(owners) == 1 else table.player(play.find(named[0], table.pieces, "Legacy").owner)


def task(play: FantosPlay, citadel: Citadel, party: Party, skill: Skill) -> tuple[Helper, ...]:
    helpers: list[Helper] = []
    named: list[int] = []
    for entry in _entries(play.table, party):
        if _is_bare_stat(entry, play.table):
            helpers.append(Helper(name=None, stat=_in_range(int(entry), "A stat")))
            continue
        legacy = play.find(entry, play.table.pieces_of(citadel), f"Legacy of {citadel.name}")
        if any(helper.name == legacy.name for helper in helpers):
            raise RuleError(f"{legacy.name} is listed twice. Name each Legacy once.")
        if legacy.tasked:
            raise RuleError(f"{legacy.name} is tasked, until the next turn of {citadel.name}. Choose another Legacy.")
        play.update(legacy, tasked=True)
        helpers.append(Helper(name=legacy.name, stat=getattr(legacy, skill)))
        named.append(legacy.id)
    if named and len(named) == len(helpers):
        play.pin(legacies=tuple(named))
    return tuple(helpers)


def task_at_least_one(play: FantosPlay, citadel: Citadel, action: Tasking, skill: Skill) -> tuple[Helper, ...]:
    if helpers := task(play, citadel, action.legacies, skill):
        return helpers
    pick = pick_of(play.table, citadel, skill, f"{action.title} with…", action.but(player=citadel.id))
    typed = Option("Type names or stats…", pick.action, typed="legacies")
    if not pick.among:
        options = [typed, Option("Hire a Legacy", Hire(player=citadel.id))]
        raise RuleError(
            f"{citadel.name} has no untasked Legacy. Give bare stats, like with:2, 2, or hire one.", options
        )
    raise Question(f"Who is tasked for the {action.title} of {citadel.name}?", [typed], pick)


def roll_score(
    play: FantosPlay, citadel: Citadel, helpers: tuple[Helper, ...], bonus: int, purpose: Purpose | str
) -> Score:
    if abs(bonus) > STAT_MAX:
        raise RuleError(f"Laborers stop at {STAT_MAX:,}.")
    faces = play.dice.numbers(shard_die(play.table.settings.shard_die), len(helpers) or 1, purpose, by=citadel.dice_key)
    return Score(helpers=helpers, faces=faces, laborers=bonus, entered=play.dice.entered)


def tribute(play: FantosPlay, action: Tribute) -> None:
    citadel = tasker(play, action)
    take_action(play, citadel, action)
    nominee, *others = task_at_least_one(play, citadel, action, "harvest")
    if others:
        raise RuleError("A Tribute has one nominee. Name one Legacy.")
    play.emit(Nominated(player=citadel.name, nominee=nominee.name or "an unnamed Legacy"))


def hire(play: FantosPlay, action: Hire) -> None:
    citadel = play.acting_player(play.table.players, action.player, on_turn=True)
    if play.table.is_played_out and not action.again:
        raise too_late(play.table, citadel, action)
    if action.harvest is None:
        question = ask_number(f"{citadel.name} hires a Legacy. What is its Harvest?", action, "harvest", USUAL_STATS)
        naming = [] if action.name else [Option("Name it…", action, typed="name")]
        raise Question(str(question), [*question.options, *naming])
    if action.war is None:
        raise ask_number("What is its War?", action, "war", USUAL_STATS)
    if action.cost is None:
        raise ask_number("How many shards does it cost?", action, "cost", range(min(citadel.shards, 8) + 1))
    harvest, war, cost = (_in_range(n, "A stat or a cost") for n in (action.harvest, action.war, action.cost))
    if cost > citadel.shards:
        raise RuleError(f"That costs {counted(cost, 'shard')}, and {citadel.name} has {citadel.shards}.")
    play.add(citadel, shards=-cost)
    legacy = play.recruit(Legacy, citadel, action.name or "Legacy", numbered=not action.name, harvest=harvest, war=war)
    play.emit(Hired(player=citadel.name, name=legacy.name, harvest=harvest, war=war, cost=cost))


def _entries(table: FantosTable, party: Party) -> list[Ref]:
    if not isinstance(party, str):
        return list(party or ())
    entries: list[Ref] = []
    for part in split_names(party, table.pieces):
        entries += part.split() if re.fullmatch(r"[\d ]+", part) and not exactly(part, table.pieces) else [part]
    if len(entries) > DICE_PER_ROLL:
        raise RuleError(f"That is {len(entries)} Legacies, and a roll holds {DICE_PER_ROLL} dice.")
    return entries


def _is_bare_stat(entry: Ref, table: FantosTable) -> bool:
    return isinstance(entry, str) and bool(re.fullmatch(r"\d{1,9}", entry)) and not exactly(entry, table.pieces)


def _in_range(number: int, what: str) -> int:
    if not 0 <= number <= STAT_MAX:
        raise RuleError(f"{what} runs from 0 to {STAT_MAX:,}.")
    return number
