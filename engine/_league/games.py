"""Which games at a table are a league's, and what follows from that."""

from collections.abc import Sequence

from engine._league.season import League, Match
from engine.base.model import Event
from engine.base.names import by_id, fold
from engine.base.text import listed
from engine.base.wording import Text
from engine.core import events as common
from engine.core.table import AnyTable
from engine.placings import placings
from engine.registry import GAMES

_CHANGES = (
    common.Started,
    common.Imported,
    common.Joined,
    common.MemberSeated,
    common.Left,
    common.Ended,
    common.Decided,
)


def may_change_its_league(events: Sequence[Event]) -> bool:
    return any(
        isinstance(each, _CHANGES) or (isinstance(each, common.SettingChanged) and each.setting == "name")
        for each in events
    )


def pair_at(table: AnyTable) -> list[int]:
    """Return the two users whose game it is, or none if it has other sides or a guest.

    A league game is still theirs once a third who sat down has left again.
    """
    playing = list(table.contenders())
    if table.league and len(still_here := [each for each in playing if each in table.sides()]) == 2:
        playing = still_here
    sides = [by_id(side, table._every_seat) for side in playing]
    users = [seat.user for seat in sides if seat and not seat.guest]
    return users if len(users) == len(sides) == 2 and not GAMES[table.game].is_cooperative else []


def leagues_of(table: AnyTable, began: int, running: Sequence[League]) -> list[League]:
    """Return the leagues in which this pair has yet to play.

    Plain leagues may be of different games, so a plain table is for one: the first with its name, or else the first.
    """
    game = GAMES[table.game]
    if game.is_named_by_players:
        running = [each for each in running if fold(game.title_at(table)) in fold(each.name)] or running
    pair = pair_at(table)
    found = []
    for league in running:
        ids = [member.id for user in pair if (member := league.member_for(user))]
        if len(ids) == 2 and league.has_room_for(Match(0, ids[0], ids[1], began=began)):
            found.append(league)
    return found[:1] if game.is_named_by_players else found


def marked(
    table: AnyTable, leagues: Sequence[League], *, is_new: bool, usual_undo: str
) -> tuple[AnyTable, list[Event]]:
    """Return the table as a game of these leagues, or of none, and what its card says of that."""
    if leagues:
        if table.ended or (table.league == leagues[0].name and not is_new):
            return table.but(league=leagues[0].name), []
        news = Text(
            "🏆 This game counts for {league}. Your opponent must allow an undo, or a change to their numbers.",
            league=listed(each.name for each in leagues),
        )
        return table.but(league=leagues[0].name, settings=table.settings.but(undo="ask")), [common.Remark(text=news)]
    assert table.league is not None
    if table._is_a_league_game_under_way and not is_new:
        # The asking stays, since it will count again if the third side leaves.
        doubt = Text("As it stands, this game would not count for {league}.", league=table.league)
        return table, [common.Remark(text=doubt)]
    friendly = Text("This game does not count for {league}.", league=table.league)
    return table.but(league=None, settings=table.settings.but(undo=usual_undo)), [common.Remark(text=friendly)]


def match_of(table: AnyTable, league: League, named_by: int) -> Match | None:
    """Return an ended game's result as it waits to be confirmed, but for where it was played."""
    ids = {member.user: member.id for member in league.members}
    theirs = (each for each in placings(table) if each.user in ids and not each.guest)
    sides = sorted(theirs, key=lambda each: each.finish == "lost")
    if not sides or sides[0].finish == "lost":
        return None
    first, second = sides
    return Match(0, ids[first.user], ids[second.user], second.finish == "drew", "waiting", ids.get(named_by))
