"""Results that wait for a tap: a league game's, a seated member's, and a guest's that someone claims."""

from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Row, and_, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from data.db.database import Database
from data.db.locks import lock_channels
from data.db.schema import _LEAGUES, _MATCHES, CHANNELS, PEOPLE, RESULTS
from data.keeping.records import _IS_CURRENT, _is_a_channel_of
from data.log._leagues import heads, whole
from data.log.results import _ITS_USER, _OTHERS
from data.log.store import Place
from engine._league.season import League, Match
from engine.base.errors import RuleError
from engine.base.model import Actor
from engine.base.wording import Text
from engine.placings import _stands


class Ending(NamedTuple):
    """Which result: the channel, its game, and the step that named it."""

    channel: int
    began: int
    seq: int


class Pending(NamedTuple):
    """A result's sides, as rows of `results`, and each league that it is for."""

    sides: Sequence[Row[Any]]
    matches: list[tuple[League, Match]]

    @property
    def unconfirmed(self) -> list[Row[Any]]:
        return [each for each in self.sides if each.waits_for == _ITS_USER]

    @property
    def unsettled(self) -> list[tuple[League, Match]]:
        return [(league, match) for league, match in self.matches if not league.has_ended and match in league.unsettled]


def _is_in(place: Place) -> ColumnElement[bool]:
    return RESULTS.c.channel.in_(select(CHANNELS.c.channel).where(_is_a_channel_of(place)))


async def pending_at(database: Database, place: Place, ending: Ending) -> Pending:
    async with database.transaction(read_only=True) as connection:
        return await _pending(connection, place, ending)


async def _pending(connection: AsyncConnection, place: Place, ending: Ending, *, locks: bool = False) -> Pending:
    its_rows = select(RESULTS).filter_by(**ending._asdict()).where(_IS_CURRENT, _is_in(place))
    sides = (await connection.execute(its_rows.order_by(RESULTS.c.side))).all()
    if not sides:
        raise RuleError(Text("That result has since been undone, changed or deleted."))
    ids = list(await connection.scalars(select(_MATCHES.c.league).filter_by(**ending._asdict())))
    if locks:
        await lock_channels(connection, ids)
    users = [each.seated for each in sides]
    matches = []
    for head in await heads(connection, place.guild, _LEAGUES.c.id.in_(ids)):
        league = await whole(connection, head, users)
        matches += [(league, each) for each in league.matches if (each.channel, each.began, each.seq) == ending]
    return Pending(sides, matches)


async def settle(
    database: Database, place: Place, ending: Ending, actor: Actor, state: Literal["confirmed", "disputed"], mark: int
) -> tuple[Pending, bool]:
    """Confirm or dispute whatever of a result is the actor's to. Return it as it then is, and whether any was."""
    async with database.transaction() as connection:
        await lock_channels(connection, [ending.channel])
        pending = await _pending(connection, place, ending, locks=True)
        theirs = [
            (league, match)
            for league, match in pending.unsettled
            if league.is_for_them_to_settle(match, actor.user) or (actor.manager and state == "confirmed")
        ]
        for league, match in theirs:
            change = update(_MATCHES).filter_by(league=league.id, id=match.id)
            await connection.execute(change.values(state=state, confirmed=mark if state == "confirmed" else None))
        is_their_seat = state == "confirmed" and any(each.seated == actor.user for each in pending.unconfirmed)
        if is_their_seat:
            await _put_on_record(connection, ending, pending, actor.user)
        return await _pending(connection, place, ending), bool(theirs) or is_their_seat


async def _put_on_record(connection: AsyncConnection, ending: Ending, pending: Pending, user: int) -> None:
    its_rows = update(RESULTS).filter_by(**ending._asdict())
    own = its_rows.where(RESULTS.c.seated == user, RESULTS.c.waits_for == _ITS_USER)
    await connection.execute(own.values(person=user, waits_for=_OTHERS))
    if _stands([each.finish for each in pending.sides if each.waits_for != _ITS_USER or each.seated == user]):
        await connection.execute(its_rows.where(RESULTS.c.waits_for == _OTHERS).values(waits_for=None))


async def awaiting(database: Database, place: Place, user: int, most: int) -> list[Ending]:
    """Return the newest results that are off the record until this user confirms that they played."""
    theirs = select(RESULTS.c.channel, RESULTS.c.began, RESULTS.c.seq).where(
        RESULTS.c.channel.in_(select(PEOPLE.c.channel).where(PEOPLE.c.person == user)),
        RESULTS.c.seated == user,
        RESULTS.c.waits_for == _ITS_USER,
        _IS_CURRENT,
        _is_in(place),
    )
    return [Ending._make(row) for row in await database.read(theirs.order_by(RESULTS.c.at.desc()).limit(most))]


async def hand_over(database: Database, place: Place, host: int, names: Collection[str], heir: Actor) -> int:
    """Make the results of a host's guest a user's own, but for games that the user was in too. Return how many."""
    other = RESULTS.alias()
    same_game = (other.c.channel == RESULTS.c.channel, other.c.seq == RESULTS.c.seq)
    is_the_heir = (other.c.seated == heir.user) | (other.c.person == heir.user)
    was_in_it = exists().where(*same_game, is_the_heir, ~other.c.guest)
    theirs = and_(_is_in(place), RESULTS.c.person == host, RESULTS.c.guest, RESULTS.c.name.in_(names), ~was_in_it)
    async with database.transaction() as connection:
        channels = list(await connection.scalars(select(RESULTS.c.channel).where(theirs).distinct()))
        await lock_channels(connection, channels)
        theirs = and_(theirs, RESULTS.c.channel.in_(channels))
        counted = (await connection.execute(select(RESULTS.c.channel).where(theirs, _IS_CURRENT))).all()
        moved = update(RESULTS).where(theirs).values(person=heir.user, seated=heir.user, guest=False, name=heir.name)
        # /forget-me finds a user's channels by `people`.
        for channel in set(await connection.scalars(moved.returning(RESULTS.c.channel))):
            row = database.insert(PEOPLE).values(channel=channel, person=heir.user, played=False)
            await connection.execute(row.on_conflict_do_nothing())
    return len(counted)
