import itertools
import random

import pytest

from engine._league import season
from engine._league.season import League, Match, Member
from engine._league.standings import champions, standings, still_to_play
from engine.base.errors import RuleError
from engine.base.model import Actor
from tests.support.sitting import actor

ADA, BEN, CY, DEE = MEMBERS = [Member(n, actor(name).user, name) for n, name in enumerate(("Ada", "Ben", "Cy", "Dee"))]


def league(*matches, members=MEMBERS, **more):
    numbered = (each._replace(id=n, confirmed=each.confirmed or n) for n, each in enumerate(matches, 1))
    return League(1, "Winter", "rivenstone", members=tuple(members), matches=tuple(numbered), **more)


def beat(winner, loser, **more):
    return Match(0, winner.id, loser.id, **more)


def table(*matches):
    return [(row.rank, row.member.name, row.points) for row in standings(league(*matches))]


def test_a_win_is_three_points_and_a_draw_one():
    rows = table(beat(DEE, ADA), beat(BEN, CY, is_draw=True))
    assert rows == [(1, "Dee", 3), (2, "Ben", 1), (2, "Cy", 1), (4, "Ada", 0)]


def test_head_to_head_parts_those_who_are_level_and_nobody_else():
    assert table(beat(BEN, ADA), beat(ADA, CY))[:2] == [(1, "Ben", 3), (2, "Ada", 3)]
    assert table(beat(BEN, ADA), beat(ADA, CY), beat(ADA, DEE))[:2] == [(1, "Ada", 6), (2, "Ben", 3)]


def test_a_circle_of_wins_shares_the_title_and_no_games_make_no_champion():
    circle = league(beat(ADA, BEN), beat(BEN, CY), beat(CY, ADA))
    assert [row.member for row in champions(circle)] == [ADA, BEN, CY]
    assert champions(league()) == []


def test_the_first_confirmed_game_of_a_pair_counts_whenever_it_was_played():
    assert table(beat(ADA, BEN, began=1, confirmed=9), beat(BEN, ADA, began=2, confirmed=8))[0] == (1, "Ben", 3)


@pytest.mark.parametrize("state", ["waiting", "disputed"])
def test_an_unconfirmed_game_gives_nothing_and_leaves_the_pair_to_play(state):
    waiting = league(beat(ADA, BEN, state=state, began=1))
    assert ({row.played for row in standings(waiting)}, len(waiting.unsettled)) == ({0}, 1)
    assert still_to_play(waiting, ADA) == [BEN, CY, DEE]


def test_a_confirmed_result_stands_until_its_correction_is_confirmed_too():
    first, second = beat(ADA, BEN, began=1, seq=5), beat(BEN, ADA, began=1, seq=6)
    assert table(first, second._replace(state="waiting"))[0] == (1, "Ada", 3)
    assert len(league(first, second._replace(state="waiting")).unsettled) == 1
    assert table(first, second)[0] == (1, "Ben", 3)


def test_a_result_that_was_named_again_or_whose_pair_has_played_waits_no_more():
    stale = beat(ADA, BEN, began=1, seq=5, state="waiting")
    assert [each.seq for each in league(stale, stale._replace(seq=6)).unsettled] == [6]
    assert league(stale, beat(BEN, ADA)).unsettled == []


@pytest.mark.parametrize(
    ("is_draw", "named_by", "expected"),
    [(False, ADA, [BEN]), (False, BEN, [BEN]), (True, ADA, [BEN]), (True, BEN, [ADA]), (True, None, [ADA, BEN])],
)
def test_the_loser_confirms_or_in_a_draw_the_other(is_draw, named_by, expected):
    assert league().confirmers(beat(ADA, BEN, is_draw=is_draw, named_by=named_by and named_by.id)) == expected


def test_a_league_fills_at_its_limit_and_tells_namesakes_apart():
    crowd = [Member(n, n + 1, f"Player {n}") for n in range(season.MOST_PLAYERS)]
    assert season.name_for_a_member(league(members=crowd[1:]), actor("Ada")) == "Ada"
    assert season.name_for_a_member(league(), Actor(user=7, name="ada")) == "ada 2"
    for refusing, reason in [(league(members=crowd), "full"), (league(), "already"), (league(has_ended=True), "ended")]:
        with pytest.raises(RuleError, match=reason):
            season.name_for_a_member(refusing, actor("Ada"))


def test_a_server_has_a_limit_of_leagues_each_with_its_own_name():
    others = [League(n, f"Cup {n}", "riven") for n in range(season.MOST_LEAGUES)]
    assert season.name_for_a_league(" Winter ", others[1:]) == "Winter"
    for name, among, reason in [("Winter", others, "Delete an old one"), ("cup 1", others[:2], "another name")]:
        with pytest.raises(RuleError, match=reason):
            season.name_for_a_league(name, among)


def test_nobody_escapes_a_result_by_leaving():
    season.require_may_take_out(league(beat(ADA, CY)), BEN, actor("Ben"))
    season.require_may_take_out(league(beat(ADA, BEN, state="waiting")), BEN, actor("Manager"))
    for match, who, reason in [
        (beat(ADA, BEN), "Manager", "has results"),
        (beat(ADA, BEN, state="waiting"), "Ben", "has results"),
        (beat(ADA, CY), "Ada", "organisers"),
    ]:
        with pytest.raises(RuleError, match=reason):
            season.require_may_take_out(league(match), BEN, actor(who))


@pytest.mark.parametrize("seed", range(20))
def test_every_pair_is_played_or_still_to_play_and_the_ranks_follow_the_points(seed):
    chance = random.Random(seed)
    members = [Member(n, n + 1, f"Player {n}") for n in range(chance.randint(2, 9))]
    played = league(
        *(
            beat(
                *chance.sample(members, 2), is_draw=chance.random() < 0.3, state=chance.choice(["waiting", "confirmed"])
            )
            for _ in range(chance.randrange(40))
        ),
        members=members,
    )
    rows = standings(played)
    assert {row.played + len(still_to_play(played, row.member)) for row in rows} == {len(members) - 1}
    assert sum(row.won for row in rows) == sum(row.lost for row in rows)
    assert all(row.rank == 1 + sum(other.rank < row.rank for other in rows) for row in rows)
    assert all(first.points >= second.points for first, second in itertools.pairwise(rows))
