"""A league as values, and what may be done to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from engine.base.errors import RuleError
from engine.base.model import Actor
from engine.base.names import exactly, fresh_names, valid_name
from engine.base.wording import Text
from engine.core.table import AnyTable
from engine.registry import GAMES

MOST_PLAYERS = 100
MOST_LEAGUES = 100
# Of one pair's games that nobody has confirmed, the oldest make way.
MOST_UNCONFIRMED = 5


class Member(NamedTuple):
    """Results name a member by `id`, so they stand when the user is forgotten."""

    id: int
    user: int
    name: str


class Match(NamedTuple):
    """A result between two members. In a draw, `winner` and `loser` are only the two sides."""

    id: int
    winner: int
    loser: int
    is_draw: bool = False
    state: Literal["waiting", "disputed", "confirmed"] = "confirmed"
    # The member who named the result, if one did.
    named_by: int | None = None
    # Orders the confirmed ones.
    confirmed: int | None = None
    # Where it was played, which game there it was, and the step that gave the result. None if it was entered.
    channel: int | None = None
    began: int | None = None
    seq: int | None = None

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.winner, self.loser))

    def is_the_same_game(self, other: "Match") -> bool:
        return self.began is not None and self.began == other.began


@dataclass(frozen=True)
class League:
    id: int
    name: str
    game: str
    has_ended: bool = False
    members: tuple[Member, ...] = ()
    matches: tuple[Match, ...] = ()

    @cached_property
    def by_id(self) -> dict[int, Member]:
        return {each.id: each for each in self.members}

    def member_for(self, user: int) -> Member | None:
        return next((each for each in self.members if each.user == user), None)

    @cached_property
    def counted(self) -> dict[frozenset[int], Match]:
        """Each pair's first confirmed game. If its result was named again and confirmed again, the newer one."""
        first: dict[frozenset[int], Match] = {}
        confirmed = (each for each in self.matches if each.state == "confirmed")
        for match in sorted(confirmed, key=lambda each: each.confirmed or 0):
            if match.pair not in first or match.is_the_same_game(first[match.pair]):
                first[match.pair] = match
        return first

    @cached_property
    def unsettled(self) -> list[Match]:
        """The results that would count if they were confirmed."""
        newest = {each.began: each for each in sorted(self.matches, key=lambda each: each.seq or 0)}
        return [each for each in newest.values() if each.state != "confirmed" and self.has_room_for(each)]

    def has_room_for(self, match: Match) -> bool:
        return match.pair not in self.counted or match.is_the_same_game(self.counted[match.pair])

    def confirmers(self, match: Match) -> list[Member]:
        """Return whose tap makes a result count: the loser's, or in a draw that of whoever did not name it."""
        sides = [each for each in (match.winner, match.loser) if each != match.named_by]
        return [self.by_id[each] for each in (sides if match.is_draw else [match.loser])]

    def is_for_them_to_settle(self, match: Match, user: int) -> bool:
        return any(each.user == user for each in self.confirmers(match))


def require_a_manager(actor: Actor) -> None:
    if not actor.manager:
        raise RuleError(Text("That is for a league's organisers: members with Manage Channels."))


def require_running(league: League) -> None:
    if league.has_ended:
        raise RuleError(Text("{league} has ended, so its standings are final.", league=league.name))


def name_for_a_league(typed: str, others: Sequence[League]) -> str:
    name = valid_name(typed)
    if namesake := exactly(name, others):
        raise RuleError(Text("This server has a league called {league}. Choose another name.", league=namesake.name))
    if len(others) >= MOST_LEAGUES:
        raise RuleError(Text("A server keeps {most} leagues. Delete an old one from its card.", most=MOST_LEAGUES))
    return name


def require_a_contest(game: str) -> None:
    if GAMES[game].is_cooperative:
        raise RuleError(
            Text("In {game} the players win or lose together, so it has no league.", game=GAMES[game].title)
        )


def name_for_a_member(league: League, actor: Actor) -> str:
    """Return the name that someone joins under, or refuse them."""
    require_running(league)
    if league.member_for(actor.user):
        raise RuleError(Text("You are in {league} already.", league=league.name))
    if len(league.members) >= MOST_PLAYERS:
        raise RuleError(Text("{league} is full: a league holds {most} players.", league=league.name, most=MOST_PLAYERS))
    [name] = fresh_names(actor.name, 1, [each.name for each in league.members])
    return name


def require_may_take_out(league: League, member: Member, actor: Actor, tables: Iterable[AnyTable] = ()) -> None:
    """Someone who has played, or is playing at one of these `tables`, stays, or they could dodge a loss."""
    require_running(league)
    if member.user != actor.user:
        require_a_manager(actor)
    if not actor.manager and any(each._is_a_league_game_under_way and each.game == league.game for each in tables):
        raise RuleError(Text("You are in the middle of a league game. Finish it first, or ask a manager."))
    played = league.counted.values() if actor.manager else [*league.counted.values(), *league.unsettled]
    if any(member.id in each.pair for each in played):
        raise RuleError(
            Text(
                "{player} has results in {league}. A manager can void those first.",
                player=member.name,
                league=league.name,
            )
        )
