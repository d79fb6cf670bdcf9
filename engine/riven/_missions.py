"""Missions: a place, a goal, a band of enemies and a twist. They are ours, and add no combat rule."""

from collections.abc import Sequence
from typing import Literal

from engine.base._languages import own_words
from engine.base._own_names import ours_among, spellings
from engine.base.errors import Lapsed, Option, Question, RuleError
from engine.base.limits import PIECES_PER_PLAYER
from engine.base.model import Actor
from engine.base.names import by_id, valid_name
from engine.base.wording import Text
from engine.core.actions import End
from engine.core.events import Ended, RoundStarted, TurnPassed
from engine.core.play import capped
from engine.core.table import AnyTable, RoundClock
from engine.core.tools import ClockTicked
from engine.riven import _mission_tables as tables
from engine.riven.actions import (
    Complicate,
    HeroesLoaded,
    LoadHeroes,
    MissionBegan,
    MissionClosed,
    StartMission,
    TakeReadyMade,
    Twisted,
)
from engine.riven.activation import RivenPlay
from engine.riven.ready_made import take_ready_made
from engine.riven.state import ATTRIBUTES, ENEMY, MOST_SEEN, Campaign, HeroParty, Member, Mission, Model, RivenTable
from engine.shared.clocks import make_room_for
from engine.shared.parties import seat_party
from engine.shared.seats import no_seat
from engine.shared.squares import room_left

TWIST_CLOCK = "Twist"  # not a message: it is stored as the name of a clock
_TWIST_ROUNDS = 2
_LARGEST_BAND = 8
# Mettle, then Might, Agility, Wit and Power.
_LEADER, _FIGHTER, _SHOOTER = (3, 3, 2, 2, 1), (4, 2, 1, 1, 1), (4, 1, 2, 1, 1)
# Heroes with more points than this have advanced, and meet a stronger band.
_SEASONED = 10


def start_mission(play: RivenPlay, action: StartMission) -> None:
    if play.table.mission:
        _give_up(play, action)
    elif play.table.models_of(ENEMY):
        play.remark(Text("The enemies that were here already stay, beside the mission's."))
    if not play.table.heroes:
        told = len(play.events)
        take_ready_made(play, TakeReadyMade(heroes=True))
        del play.events[told:]
        play.remark(Text("You had no heroes, so here are three of ours."))
    play.change(pieces=tuple(each.but(down=False) if not each.enemy else each for each in play.table.pieces))
    campaign = play.table.campaign or Campaign()
    drawn = [
        tables.draw(play, name, action.tables, campaign.seen)
        for name in (tables.PLACE, tables.GOAL, tables.BAND, tables.TWIST)
    ]
    place, goal, band, twist = (row for row, _ in drawn)
    band, names = tables.band_of(band, play.language)
    leader, *others = _muster(play, names)
    heroes = play.table.heroes
    mission = Mission(
        place=place,
        goal=tables.goal_of(goal, len(heroes)),
        band=band,
        leader=leader.id,
        fighter=names[1],
        began=play.table.round,
        twist=twist,
    )
    seen = (*campaign.seen, *(mark for _, mark in drawn))[-MOST_SEEN:]
    campaign = Campaign(missions=capped(campaign.missions + 1), seen=seen)
    play.change(mission=mission, campaign=campaign, activation=None, aftermath=None)
    play.change(pieces=tuple(each.but(activated=False) for each in play.table.pieces))
    play.give_turn(heroes[0].side)
    name = own_words(TWIST_CLOCK, play.language)
    old: RoundClock | None = ours_among(TWIST_CLOCK, play.table.clocks)
    make_room_for(play, old.name if old else name)
    play.place(RoundClock(id=play.new_id(), name=name, rounds=_TWIST_ROUNDS, full=_TWIST_ROUNDS))
    enemies = tuple(each.name for each in (leader, *others))
    began = MissionBegan(
        number=campaign.missions,
        place=place,
        goal=mission.goal,
        band=band,
        enemies=enemies,
        last_round=mission.last_round,
    )
    play.events.insert(0, began)


def _give_up(play: RivenPlay, action: StartMission) -> None:
    if not action.anyway:
        options = [
            Option(Text("Give it up, and draw another"), action.but(anyway=True)),
            Option(Text("End it first"), End()),
        ]
        raise Question(Text("A mission is under way. Only an ended one goes on record."), options)
    play.change(pieces=tuple(play.table.heroes), activation=None)


def _muster(play: RivenPlay, names: Sequence[str]) -> list[Model]:
    """Add a leader, and one more for each hero, of whom every third shoots."""
    count = min(len(play.table.heroes), _LARGEST_BAND)
    shooters = (count + 1) // 3
    ranks = zip(names, (_LEADER, _FIGHTER, _SHOOTER), (1, count - shooters, shooters), strict=True)
    return [_enemy(play, name, profile, numbered=size > 1) for name, profile, size in ranks for _ in range(size)]


def _enemy(play: RivenPlay, name: str, profile: Sequence[int], *, numbered: bool) -> Model:
    heroes = play.table.heroes
    is_seasoned = sum(getattr(hero, each) for hero in heroes for each in ATTRIBUTES) > _SEASONED * len(heroes)
    mettle, *values = profile
    attributes = {
        each: value + (is_seasoned and value == max(values)) for each, value in zip(ATTRIBUTES, values, strict=True)
    }
    owner = play.table.player(heroes[0].owner)
    return play.recruit(Model, owner, name, numbered=numbered, mettle=mettle, enemy=True, **attributes)


def complications(table: RivenTable) -> list[Complicate]:
    return [Complicate()] if table.aftermath and table.aftermath.may_complicate else []


def complicate(play: RivenPlay, action: Complicate) -> None:
    if (aftermath := play.table.aftermath) is None or not aftermath.may_complicate:
        raise Lapsed(Text("A complication follows a Miss or a Partial."))
    play.change(aftermath=aftermath.but(may_complicate=False))
    play.emit(Twisted(text=tables.draw(play, tables.COMPLICATION, action.tables)[0], is_a_complication=True))


def review(play: RivenPlay) -> None:
    """After any action, close a mission whose goal is met or failed, and spring its twist when that is due."""
    table = play.table
    if (mission := table.mission) is None or table.ended or not table.heroes:
        return
    if any(isinstance(each, RoundStarted) for each in play.events):
        play.change(mission=(mission := mission.but(goal=mission.goal.but(worked=()))))
    clock = ours_among(TWIST_CLOCK, table.clocks)
    if outcome := _outcome(table, mission):
        _close(play, mission, outcome)
    elif mission.twist and clock and not clock.rounds:
        play.discard(clock)
        play.change(mission=mission.but(twist=None))
        _spring(play, mission, *tables.twist_of(mission.twist))


def _outcome(table: RivenTable, mission: Mission) -> Literal["met", "routed", "beaten", "late"] | None:
    goal = mission.goal
    standing = [each for each in table.models_of(ENEMY) if not each.down]
    is_over_time = table.round > mission.last_round
    if all(hero.down for hero in table.heroes):
        return "beaten"
    if {"tests": goal.done >= goal.need, "leader": not by_id(mission.leader, standing), "rounds": is_over_time}[
        goal.sort
    ]:
        return "met"
    if not standing:
        return "routed"
    return "late" if is_over_time else None


def _close(play: RivenPlay, mission: Mission, outcome: Literal["met", "routed", "beaten", "late"]) -> None:
    is_met = outcome in ("met", "routed")
    play.change(mission=mission.but(outcome="met" if is_met else "failed"), ended=True, beat=play.new_id())
    if play.table.round > mission.last_round:
        # The round after the last never begins.
        play.change(round=mission.last_round)
        play.events[:] = [each for each in play.events if not isinstance(each, RoundStarted | TurnPassed | ClockTicked)]
    number = (play.table.campaign or Campaign()).missions
    play.events.insert(0, MissionClosed(number=number, goal=mission.goal.words, outcome=outcome))
    play.emit(Ended())


def winners(table: RivenTable) -> list[str] | None:
    """Name who has won a mission that has closed."""
    if table.mission is None or table.mission.outcome is None:
        return None
    sides = table.sides()
    won = {hero.side for hero in table.heroes} if table.mission.outcome == "met" else {ENEMY}
    return [name for side, name in sides.items() if side in won]


def _spring(play: RivenPlay, mission: Mission, words: str, change: int) -> None:
    followers = [each for each in play.table.models_of(ENEMY) if not each.down and each.id != mission.leader]
    active = play.table.activation.model if play.table.activation else None
    twist = Twisted(text=words)
    if change > 0 and len(play.table.pieces) < PIECES_PER_PLAYER and room_left(play.table, 1):
        twist = twist.but(joins=_enemy(play, mission.fighter, _FIGHTER, numbered=True).name)
    # Never the last of them, or a twist would win the mission.
    elif change < 0 and len(followers) > 1:
        leaver = next(each for each in reversed(followers) if each.id != active)
        play.discard(leaver)
        twist = twist.but(leaves=leaver.name)
    names = spellings(TWIST_CLOCK)
    play.events[:] = [each for each in play.events if not (isinstance(each, ClockTicked) and each.name in names)]
    play.emit(twist)


def rested(hero: Model) -> Model:
    return hero.but(down=False, activated=False, actions=0, conditions=(), timers=())


def carry_over(play: RivenPlay, old: RivenTable) -> None:
    """Keep the heroes as they are, but on their feet, and leave the enemies behind."""
    seats = dict(zip((each.id for each in old.players), play.table.players, strict=True))
    for was in old.players:
        play.update(seats[was.id], counters=was.counters, notes=was.notes)
    heroes = [rested(hero).but(id=play.new_id(), owner=seats[hero.owner].id) for hero in old.heroes]
    play.change(pieces=tuple(heroes), campaign=old.campaign)


def heroes_to_save(table: AnyTable | None, actor: Actor, name: str) -> HeroParty:
    if not isinstance(table, RivenTable) or not table.heroes:
        raise RuleError(Text("There are no heroes in this channel to save. Add some with /roster add."))
    if not (actor.manager or table.seat_of(actor.user)):
        raise no_seat(table)
    members = [
        Member(player=player.but(joined_as=None, has_moved=False), heroes=tuple(map(rested, heroes)))
        for player in table.players
        if (heroes := [each for each in table.heroes if each.owner == player.id])
    ]
    campaign = table.campaign
    if campaign and table.mission and not table.ended:
        # One that is under way is not saved with them, so the next takes its number.
        campaign = campaign.but(missions=max(campaign.missions - 1, 0))
    return HeroParty(name=valid_name(name), members=tuple(members), campaign=campaign)


def load_heroes(play: RivenPlay, action: LoadHeroes) -> None:
    party = action.party
    play.emit(
        HeroesLoaded(name=party.name, heroes=tuple(each.name for member in party.members for each in member.heroes))
    )
    seat_party(play, ((member.player, member.heroes) for member in party.members), stays="activated")
    play.change(campaign=play.table.campaign or party.campaign)
    # A lone player's empty Enemy is gone once a second is seated.
    if play.table.turn not in play.table.sides():
        play.give_turn(play.table.players[0].id)
