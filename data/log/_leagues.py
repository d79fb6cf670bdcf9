"""Reading leagues, and what a channel's steps and deletions do to them."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Executable, and_, delete, exists, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from data.db.database import Database
from data.db.schema import _LEAGUES, _MATCHES, _MEMBERS
from engine._league.season import MOST_UNCONFIRMED, League, Match, Member
from engine.access.anonymity import FORMER_PLAYER
from engine.core.table import NOBODY

IS_OF_A_RUNNING_LEAGUE = exists().where(_LEAGUES.c.id == _MATCHES.c.league, ~_LEAGUES.c.has_ended)
_HEADS = select(*(_LEAGUES.c[name] for name in ("id", "name", "game", "has_ended"))).order_by(_LEAGUES.c.id)


async def heads(connection: AsyncConnection, guild: int | None, *which: ColumnElement[bool]) -> list[League]:
    """Return a server's leagues, oldest first, without their members and results."""
    return [
        League(**row._asdict()) for row in await connection.execute(_HEADS.where(_LEAGUES.c.guild == guild, *which))
    ]


async def whole(connection: AsyncConnection, head: League, users: Collection[int] | None = None) -> League:
    """Return a league with its members and results, or only those among some `users`."""
    listed = select(_MEMBERS.c.id, _MEMBERS.c.person, _MEMBERS.c.name).where(_MEMBERS.c.league == head.id)
    if users is not None:
        listed = listed.where(_MEMBERS.c.person.in_(users))
    members = tuple(map(Member._make, await connection.execute(listed.order_by(_MEMBERS.c.id))))
    ids = [each.id for each in members]
    played = select(*(_MATCHES.c[name] for name in Match._fields)).where(
        _MATCHES.c.league == head.id, _MATCHES.c.void.is_(None), among(ids)
    )
    matches = tuple(map(Match._make, await connection.execute(played)))
    return League(head.id, head.name, head.game, head.has_ended, members, matches)


def among(members: Collection[int]) -> ColumnElement[bool]:
    return and_(_MATCHES.c.winner.in_(members), _MATCHES.c.loser.in_(members))


async def running_for(database: Database, guild: int, game: str, users: Sequence[int]) -> list[League]:
    """Return the running leagues of a game, each with only these users and their games."""
    running = _HEADS.where(_LEAGUES.c.guild == guild, _LEAGUES.c.game == game, ~_LEAGUES.c.has_ended)
    if not (rows := await database.read(running)):
        return []
    async with database.transaction(read_only=True) as connection:
        return [await whole(connection, League(**row._asdict()), users) for row in rows]


def adding(league: int, match: Match) -> list[Executable]:
    """Return the statements that store a game's result, unless its league has ended or gone meanwhile."""
    values = {"league": league, **match._asdict()}
    row = select(*(literal(value, _MATCHES.c[name].type) for name, value in values.items()))
    is_running = exists().where(_LEAGUES.c.id == league, ~_LEAGUES.c.has_ended)
    waiting = (_MATCHES.c.league == league, among(match.pair), _MATCHES.c.state != "confirmed")
    newest = select(_MATCHES.c.id).where(*waiting).order_by(_MATCHES.c.id.desc()).limit(MOST_UNCONFIRMED)
    return [
        _MATCHES.insert().from_select(list(values), row.where(is_running)),
        delete(_MATCHES).where(*waiting, _MATCHES.c.id.not_in(newest.correlate(None))),
    ]


async def leave_channel(connection: AsyncConnection, channel: int) -> None:
    """Keep a deleted channel's confirmed results for their league, or deleting a thread would change its standings."""
    here = _MATCHES.c.channel == channel
    await connection.execute(
        update(_MATCHES).where(here, _MATCHES.c.state == "confirmed", _MATCHES.c.void.is_(None)).values(channel=None)
    )
    await connection.execute(delete(_MATCHES).where(here))


async def forget_member(connection: AsyncConnection, user: int) -> None:
    """Take a user out of every league. Where they have played, their opponents keep the points."""
    theirs = _MEMBERS.c.person == user
    has_played = exists().where(
        _MATCHES.c.league == _MEMBERS.c.league, _MEMBERS.c.id.in_([_MATCHES.c.winner, _MATCHES.c.loser])
    )
    await connection.execute(delete(_MEMBERS).where(theirs, ~has_played))
    await connection.execute(update(_MEMBERS).where(theirs).values(person=NOBODY, name=FORMER_PLAYER.name))


async def delete_leagues(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    for table in (_MATCHES, _MEMBERS):
        await connection.execute(delete(table).where(table.c.league.in_(select(_LEAGUES.c.id).where(which))))
    await connection.execute(delete(_LEAGUES).where(which))
