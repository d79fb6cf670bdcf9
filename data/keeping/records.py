"""Reading results: a server's standings, two players' games against each other, and the latest games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cachetools import TTLCache
from sqlalchemy import CTE, ColumnElement, Executable, Row, Select, and_, case, exists, func, or_, select

from data.db.database import Database
from data.db.locks import Locks
from data.db.schema import CHANNELS, RESULTS
from data.log.store import Place
from engine.base.names import fold
from engine.core.table import NOBODY
from engine.riven.state import _ENEMY_NAME

# More rows than this, one for each name that a player has had and each way to finish, are the rarest and left out.
_MOST_TALLIES = 3_000
_PLACES_KEPT = 20
_SECONDS_KEPT = 30
_LATER = RESULTS.alias()
# Neither undone nor corrected since.
_IS_CURRENT = and_(
    RESULTS.c.void.is_(None),
    ~exists().where(
        _LATER.c.channel == RESULTS.c.channel,
        _LATER.c.began == RESULTS.c.began,
        _LATER.c.seq > RESULTS.c.seq,
        _LATER.c.void.is_(None),
    ),
)


def _is_a_channel_of(place: Place) -> ColumnElement[bool]:
    return CHANNELS.c.guild == place.guild if place.guild else CHANNELS.c.channel == place.channel


@dataclass
class Rival:
    """A user under their latest name, or one of their guests. `names` has every name that they have finished under."""

    person: int
    guest: bool
    name: str
    names: set[str] = field(default_factory=set)
    finishes: Counter[str] = field(default_factory=Counter)
    wins_over_own_guests: int = 0


class PastGame(NamedTuple):
    at: int
    # Each side's name and how it finished.
    sides: list[tuple[str, str]]
    is_over_own_guests: bool = False


class Records:
    """The results of a place's server, or outside a server, of its own channel."""

    def __init__(self, database: Database, place: Place) -> None:
        self._database = database
        # A game that its players name can be stored in several spellings.
        self._spellings: dict[str, list[str]] = {}
        self._rows: CTE = (
            select(RESULTS)
            .join(CHANNELS, CHANNELS.c.channel == RESULTS.c.channel)
            .where(_is_a_channel_of(place), RESULTS.c.waits_for.is_(None), _IS_CURRENT)
            .cte("counted")
        )

    async def games(self) -> list[str]:
        """Return the games that have a result, the latest played first, each as it was last spelt."""
        rows = self._rows.c
        found = await self._database.read(select(rows.game).group_by(rows.game).order_by(func.max(rows.at).desc()))
        self._spellings = {}
        for row in found:
            self._spellings.setdefault(fold(row.game), []).append(row.game)
        return [spellings[0] for spellings in self._spellings.values()]

    async def standings(self, game: str | None) -> list[Rival]:
        """Rank by most wins, then most draws, then fewest losses. None is every game together."""
        rows = self._rows.c
        who = (rows.person, rows.guest, rows.name, rows.finish)
        query = select(
            *who, func.count().label("games"), func.max(rows.at).label("at"), func.max(rows.seq).label("seq")
        )
        query = query.where(rows.person != NOBODY, *([self._is_of(game)] if game else []))
        tallies = await self._database.read(query.group_by(*who).order_by(func.count().desc()).limit(_MOST_TALLIES))
        rivals: dict[tuple[int, str], Rival] = {}
        for row in sorted(tallies, key=lambda each: (-each.at, -each.seq)):
            key = (row.person, fold(row.name) if row.guest else "")
            rival = rivals.setdefault(key, Rival(row.person, row.guest, row.name))
            rival.names.add(row.name)
            rival.finishes[row.finish] += row.games
        if game and any(each.guest for each in rivals.values()):
            for row in await self._database.read(self._wins_over_own_guests(game)):
                if host := rivals.get((row.person, "")):
                    host.wins_over_own_guests = row.games
        return sorted(
            rivals.values(), key=lambda each: (-each.finishes["won"], -each.finishes["drew"], each.finishes["lost"])
        )

    async def meetings(self, game: str, user: int, rival: Rival) -> Counter[tuple[str, str]]:
        """Count how often the user and the rival have finished each way in one game, the user's finish first."""
        met = self._met(game, user, rival).subquery().c
        query = select(met.own, met.other, func.count().label("games")).group_by(met.own, met.other)
        return Counter({(row.own, row.other): row.games for row in await self._database.read(query)})

    async def latest(
        self, game: str, count: int, between: tuple[int, Rival] | None = None, of: Rival | None = None
    ) -> list[PastGame]:
        rows = self._rows.c
        whose = self._is(of) if of else rows.finish != "lost"
        every = select(rows.channel, rows.seq, rows.at).where(self._is_of(game), whose).distinct()
        games = (self._met(game, *between) if between else every).subquery()
        newest = select(games).order_by(games.c.at.desc(), games.c.seq.desc(), games.c.channel).limit(count).subquery()
        sides = select(RESULTS).join(newest, and_(newest.c.channel == RESULTS.c.channel, newest.c.seq == RESULTS.c.seq))
        sides = sides.where(RESULTS.c.waits_for.is_(None))
        found: dict[tuple[int, int], list[Row[Any]]] = {}
        for row in await self._database.read(sides.order_by(RESULTS.c.at.desc(), RESULTS.c.seq.desc(), RESULTS.c.side)):
            found.setdefault((row.channel, row.seq), []).append(row)
        return list(map(_past_game, found.values()))

    def _wins_over_own_guests(self, game: str) -> Executable:
        """Count each user's wins in games where every other side was a guest of theirs."""
        rows = self._rows.c
        games = (
            select(func.max(rows.person).label("person"))
            .where(self._is_of(game))
            .group_by(rows.channel, rows.seq)
            .having(func.min(rows.person) == func.max(rows.person), func.count(case((rows.guest, 1))) > 0)
            .having(func.count(case((and_(~rows.guest, rows.finish == "won"), 1))) > 0)
            .subquery()
        )
        return select(games.c.person, func.count().label("games")).group_by(games.c.person)

    def _is(self, rival: Rival) -> ColumnElement[bool]:
        rows = self._rows.c
        is_named = and_(rows.guest, rows.name.in_(rival.names)) if rival.guest else ~rows.guest
        return and_(rows.person == rival.person, is_named)

    def _is_of(self, game: str) -> ColumnElement[bool]:
        return self._rows.c.game.in_(self._spellings.get(fold(game), [game]))

    def _met(self, game: str, user: int, rival: Rival) -> Select[Any]:
        """Select the games that both finished. They are grouped, as a join can be planned to pair every two rows."""
        rows = self._rows.c
        is_own = and_(rows.person == user, ~rows.guest)
        is_other = self._is(rival)
        own, other = (func.max(case((each, rows.finish))) for each in (is_own, is_other))
        return (
            select(rows.channel, rows.seq, rows.at, own.label("own"), other.label("other"))
            .where(self._is_of(game), or_(is_own, is_other))
            .group_by(rows.channel, rows.seq, rows.at)
            .having(own.is_not(None), other.is_not(None))
        )


def _past_game(sides: Sequence[Row[Any]]) -> PastGame:
    is_one_phone = len({each.person for each in sides}) == 1 and sides[0].person != NOBODY
    has_the_host_won = any(each.finish == "won" and not each.guest for each in sides)
    return PastGame(sides[0].at, [(_name_of(each), each.finish) for each in sides], is_one_phone and has_the_host_won)


def _name_of(side: Row[Any]) -> str:
    """RIVEN's Enemy has no seat, and its stored name is ours to translate."""
    return _ENEMY_NAME if side.person == NOBODY and side.name == _ENEMY_NAME else str(side.name)


class RecentRivals:
    """Everyone on record at a place, kept for the keystrokes of one command, so that they share one reading."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: TTLCache[int, list[list[Rival]]] = TTLCache(_PLACES_KEPT, _SECONDS_KEPT)
        self._reading = Locks()

    async def at(self, place: Place) -> list[Rival]:
        key = place.guild or place.channel
        async with self._reading(key):
            # Made before the reading, so that one which a change overtakes is not kept.
            reading = self._kept.setdefault(key, [])
            if not reading:
                reading.append(await Records(self._database, place).standings(None))
            return reading[0]

    def forget(self, place: Place | None = None) -> None:
        """Drop what is kept for a place whose results have changed, or for all."""
        if place:
            self._kept.pop(place.guild or place.channel, None)
        else:
            self._kept.clear()
