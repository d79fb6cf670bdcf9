"""A league's table: three points for a win and one for a draw, then head-to-head."""

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine._league.season import League, Match, Member
from engine.core.table import NOBODY

WIN_POINTS = 3
DRAW_POINTS = 1


class Standing(NamedTuple):
    rank: int
    member: Member
    won: int
    drawn: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return WIN_POINTS * self.won + DRAW_POINTS * self.drawn


def standings(league: League) -> list[Standing]:
    """Rank by points, then by the points from games among those who are level. Any still level share a rank."""
    rows = _tallies(league.members, league.counted.values())
    points = {each.member.id: each.points for each in rows}
    among_equals = (each for each in league.counted.values() if points[each.winner] == points[each.loser])
    tie_break = {each.member.id: each.points for each in _tallies(league.members, among_equals)}

    def merit(row: Standing) -> tuple[int, int]:
        return -row.points, -tie_break[row.member.id]

    ranked: list[Standing] = []
    for _, level in itertools.groupby(sorted(rows, key=merit), key=merit):
        ranked += [row._replace(rank=len(ranked) + 1) for row in level]
    return ranked


def champions(league: League) -> list[Standing]:
    return [row for row in standings(league) if row.rank == 1 and row.played]


def still_to_play(league: League, member: Member) -> list[Member]:
    """Someone who has been forgotten can play nobody."""
    others = (each for each in league.members if each != member and NOBODY not in (each.user, member.user))
    return [each for each in others if frozenset((member.id, each.id)) not in league.counted]


def _tallies(members: Iterable[Member], matches: Iterable[Match]) -> list[Standing]:
    won, drawn, lost = Counter[int](), Counter[int](), Counter[int]()
    for match in matches:
        (drawn if match.is_draw else won)[match.winner] += 1
        (drawn if match.is_draw else lost)[match.loser] += 1
    return [Standing(0, each, won[each.id], drawn[each.id], lost[each.id]) for each in members]
