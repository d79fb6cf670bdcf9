"""Hiring Legacies, and tasking them for a score."""

import re
from typing import Literal

from engine.base._languages import own_words
from engine.base.errors import Option, Pick, Question, RuleError, ask_number
from engine.base.limits import DICE_PER_ROLL, STAT_MAX
from engine.base.model import Ref
from engine.base.names import exactly, split_names
from engine.base.wording import Text
from engine.dice.rolling import Purpose
from engine.fantos.actions import Defend, Hire, Hired, Nominated, Party, Tasking, Tribute
from engine.fantos.state import Citadel, FantosTable, Helper, Legacy, Score, shard_die
from engine.fantos.turns import FantosPlay, citadel_meant, take_action, too_late

Skill = Literal["harvest", "war"]
USUAL_STATS = range(6)
_UNNAMED = "Legacy"  # not a message


def with_stat(legacy: Legacy, skill: Skill) -> Text:
    """Return a Legacy's name with the stat that it would add."""
    if skill == "harvest":
        return Text("{legacy} · Harvest {stat}", legacy=legacy.name, stat=legacy.harvest)
    return Text("{legacy} · War {stat}", legacy=legacy.name, stat=legacy.war)


def pick_of(table: FantosTable, citadel: Citadel, skill: Skill, label: str, action: Tasking | Defend) -> Pick:
    among = tuple((each.id, with_stat(each, skill)) for each in table.untasked(citadel))
    return Pick(label, action, "legacies", among, most=1 if isinstance(action, Tribute) else None)


def tasker(play: FantosPlay, action: Tasking) -> Citadel:
    """Return the Citadel that acts: the owner of the named Legacies, or of all of them where names are shared."""
    table = play.table
    named = [entry for entry in _entries(table, action.legacies) if not _is_bare_stat(entry, table)]
    if action.player is not None or not named:
        return citadel_meant(play, action.player)
    owners = [each for each in table.players if all(exactly(str(name), table.pieces_of(each)) for name in named)]
    if len(owners) == 1:
        return owners[0]
    return table.player(play.find(named[0], table.pieces, Text("Legacy")).owner)


def task(play: FantosPlay, citadel: Citadel, party: Party, skill: Skill) -> tuple[Helper, ...]:
    helpers: list[Helper] = []
    named: list[int] = []
    for entry in _entries(play.table, party):
        if _is_bare_stat(entry, play.table):
            if int(entry) > STAT_MAX:
                raise RuleError(Text("A stat runs from 0 to {most:,}.", most=STAT_MAX))
            helpers.append(Helper(name=None, stat=int(entry)))
            continue
        legacy = play.find(entry, play.table.pieces_of(citadel), Text("Legacy of {citadel}", citadel=citadel.name))
        if any(helper.name == legacy.name for helper in helpers):
            raise RuleError(Text("{legacy} is listed twice. Name each Legacy once.", legacy=legacy.name))
        if legacy.tasked:
            raise RuleError(
                Text(
                    "{legacy} is tasked, until the next turn of {citadel}. Choose another Legacy.",
                    legacy=legacy.name,
                    citadel=citadel.name,
                )
            )
        play.update(legacy, tasked=True)
        helpers.append(Helper(name=legacy.name, stat=getattr(legacy, skill)))
        named.append(legacy.id)
    if named and len(named) == len(helpers):
        play.pin(legacies=tuple(named))
    return tuple(helpers)


def task_at_least_one(play: FantosPlay, citadel: Citadel, action: Tasking, skill: Skill) -> tuple[Helper, ...]:
    if helpers := task(play, citadel, action.legacies, skill):
        return helpers
    label = Text("{action} with…", action=action.title)
    pick = pick_of(play.table, citadel, skill, label, action.but(player=citadel.id))
    typed = Option(Text("Type names or stats…"), pick.action, typed="legacies")
    if not pick.among:
        options = [typed, Option(Text("Hire a Legacy"), Hire(player=citadel.id))]
        raise RuleError(
            Text(
                "{citadel} has no untasked Legacy. Give bare stats, like with:2, 2, or hire one.", citadel=citadel.name
            ),
            options,
        )
    prompt = Text("Who is tasked for {citadel}'s {action}?", action=action.title, citadel=citadel.name)
    raise Question(prompt, [typed], pick)


def roll_score(
    play: FantosPlay, citadel: Citadel, helpers: tuple[Helper, ...], bonus: int, purpose: Purpose | str
) -> Score:
    """Roll one Shard Die for each Legacy, or one for none, and add their stats and the Laborers."""
    if abs(bonus) > STAT_MAX:
        raise RuleError(Text("Laborers stop at {most:,}.", most=STAT_MAX))
    faces = play.dice.numbers(shard_die(play.table.settings.shard_die), len(helpers) or 1, purpose, by=citadel.dice_key)
    return Score(helpers=helpers, faces=faces, laborers=bonus, entered=play.dice.entered)


def tribute(play: FantosPlay, action: Tribute) -> None:
    """Task one Legacy as a nominee."""
    citadel = tasker(play, action)
    take_action(play, citadel, action)
    nominee, *others = task_at_least_one(play, citadel, action, "harvest")
    if others:
        raise RuleError(Text("A Tribute has one nominee. Name one Legacy."))
    play.emit(Nominated(player=citadel.name, nominee=nominee.name or Text("an unnamed Legacy")))


def hire(play: FantosPlay, action: Hire) -> None:
    """Pay a Legacy's cost in shards, and add it to the Citadel."""
    citadel = citadel_meant(play, action.player)
    if play.table.is_played_out and not action.again:
        raise too_late(play.table, citadel, action)
    harvest, war, cost = _stats_and_cost(citadel, action)
    if cost > citadel.shards:
        raise RuleError(
            Text.plural(
                "That costs {count} shard, and {citadel} has {shards}.",
                "That costs {count} shards, and {citadel} has {shards}.",
                count=cost,
                citadel=citadel.name,
                shards=citadel.shards,
            )
        )
    play.add(citadel, shards=-cost)
    name = action.name or own_words(_UNNAMED, play.language)
    legacy = play.recruit(Legacy, citadel, name, numbered=not action.name, harvest=harvest, war=war)
    play.emit(Hired(player=citadel.name, name=legacy.name, harvest=harvest, war=war, cost=cost))


def _stats_and_cost(citadel: Citadel, action: Hire) -> tuple[int, int, int]:
    """Return a hire's Harvest, War and cost, or ask for the first that is missing."""
    if action.harvest is None:
        prompt = Text("{citadel} hires a Legacy. What is its Harvest?", citadel=citadel.name)
        naming = [] if action.name else [Option(Text("Name it…"), action, typed="name")]
        raise Question(prompt, [*ask_number(prompt, action, "harvest", USUAL_STATS).options, *naming])
    if action.war is None:
        raise ask_number(Text("What is its War?"), action, "war", USUAL_STATS)
    if action.cost is None:
        raise ask_number(Text("How many shards does it cost?"), action, "cost", range(min(citadel.shards, 8) + 1))
    numbers = action.harvest, action.war, action.cost
    if not all(0 <= number <= STAT_MAX for number in numbers):
        raise RuleError(Text("A stat or a cost runs from 0 to {most:,}.", most=STAT_MAX))
    return numbers


def _entries(table: FantosTable, party: Party) -> list[Ref]:
    if not isinstance(party, str):
        return list(party or ())
    entries: list[Ref] = []
    for part in split_names(party, table.pieces):
        is_stats = re.fullmatch(r"[\d ]+", part) and not exactly(part, table.pieces)
        entries += part.split() if is_stats else [part]
    if len(entries) > DICE_PER_ROLL:
        raise RuleError(
            Text("That is {count} Legacies, and a roll holds {most} dice.", count=len(entries), most=DICE_PER_ROLL)
        )
    return entries


def _is_bare_stat(entry: Ref, table: FantosTable) -> bool:
    return isinstance(entry, str) and bool(re.fullmatch(r"\d{1,9}", entry)) and not exactly(entry, table.pieces)
