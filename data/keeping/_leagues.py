"""A server's leagues. Each change reads its league under a lock, so that the rules judge what is then written."""

import contextlib
from collections.abc import AsyncIterator, Collection, Iterable

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from data.db.database import Database
from data.db.locks import lock_channels
from data.db.schema import _LEAGUES, _MATCHES, _MEMBERS
from data.log._leagues import among, delete_leagues, heads, whole
from engine._league import season
from engine._league.season import League, Match, Member
from engine.base.errors import RuleError
from engine.base.model import Actor
from engine.base.wording import Text
from engine.core.table import AnyTable


class Leagues:
    """`mark` is the id of the interaction, which names and orders whatever it makes."""

    def __init__(self, database: Database, guild: int, actor: Actor, mark: int) -> None:
        self._database = database
        self._guild = guild
        self._actor = actor
        self._mark = mark

    async def listed(self) -> list[League]:
        """Return the leagues without their members and results: the running ones first, and the newest of those."""
        async with self._database.transaction(read_only=True) as connection:
            return sorted(await heads(connection, self._guild), key=lambda each: (each.has_ended, -each.id))

    async def read(self, identifier: int) -> League:
        async with self._database.transaction(read_only=True) as connection:
            return await self._read(connection, identifier)

    async def players_of(self, identifiers: Collection[int]) -> list[str]:
        listing = select(_MEMBERS.c.name).where(_MEMBERS.c.league.in_(identifiers)).order_by(_MEMBERS.c.name)
        return [row.name for row in await self._database.read(listing)]

    async def start(self, name: str, game: str) -> League:
        season.require_a_manager(self._actor)
        season.require_a_contest(game)
        async with self._database.transaction() as connection:
            await lock_channels(connection, [self._guild])
            league = League(self._mark, season.name_for_a_league(name, await heads(connection, self._guild)), game)
            row = {"id": league.id, "guild": self._guild, "name": league.name, "game": game, "has_ended": False}
            await connection.execute(_LEAGUES.insert().values(row))
        return league

    async def join(self, identifier: int) -> str:
        """Return the name that the actor has there."""
        async with self._changing(identifier) as (connection, league):
            name = season.name_for_a_member(league, self._actor)
            row = {"league": league.id, "id": self._mark, "person": self._actor.user, "name": name}
            await connection.execute(_MEMBERS.insert().values(row))
        return name

    async def take_out(self, identifier: int, member: int, tables: Iterable[AnyTable]) -> tuple[League, Member]:
        async with self._changing(identifier) as (connection, league):
            leaver = member_of(league, member)
            season.require_may_take_out(league, leaver, self._actor, tables)
            theirs = (_MATCHES.c.winner == member) | (_MATCHES.c.loser == member)
            await connection.execute(delete(_MATCHES).where(_MATCHES.c.league == league.id, theirs))
            await connection.execute(delete(_MEMBERS).where(_MEMBERS.c.league == league.id, _MEMBERS.c.id == member))
        return league, leaver

    async def enter(self, identifier: int, winner: int, loser: int, *, is_draw: bool | None) -> League:
        """Put a result in the place of all that a pair has, or with None, void that. Return the league as it was."""
        season.require_a_manager(self._actor)
        async with self._changing(identifier) as (connection, league):
            pair = {member_of(league, winner), member_of(league, loser)}
            season.require_running(league)
            if len(pair) == 1:
                raise RuleError(Text("That is the same player twice. Name the two who played."))
            await connection.execute(delete(_MATCHES).where(_MATCHES.c.league == league.id, among([winner, loser])))
            if is_draw is not None:
                match = Match(self._mark, winner, loser, is_draw, confirmed=self._mark)
                await connection.execute(_MATCHES.insert().values(league=league.id, **match._asdict()))
        return league

    async def set_ended(self, identifier: int, *, has_ended: bool) -> None:
        season.require_a_manager(self._actor)
        async with self._changing(identifier) as (connection, league):
            if has_ended:
                season.require_running(league)
            await connection.execute(update(_LEAGUES).where(_LEAGUES.c.id == league.id).values(has_ended=has_ended))

    async def delete(self, identifier: int) -> League:
        season.require_a_manager(self._actor)
        async with self._changing(identifier) as (connection, league):
            await delete_leagues(connection, _LEAGUES.c.id == league.id)
        return league

    @contextlib.asynccontextmanager
    async def _changing(self, identifier: int) -> AsyncIterator[tuple[AsyncConnection, League]]:
        async with self._database.transaction() as connection:
            await lock_channels(connection, [identifier])
            yield connection, await self._read(connection, identifier)

    async def _read(self, connection: AsyncConnection, identifier: int) -> League:
        if not (found := await heads(connection, self._guild, _LEAGUES.c.id == identifier)):
            raise RuleError(Text("That league has been deleted."))
        return await whole(connection, found[0])


def member_of(league: League, identifier: int) -> Member:
    if identifier not in league.by_id:
        raise RuleError(Text("That player has left {league}.", league=league.name))
    return league.by_id[identifier]
