"""Keeping games' results in step with the log. These statements are committed with the step that calls for them."""

from typing import Any

from sqlalchemy import BigInteger, Executable, Update, case, literal, update

from data.db.schema import _MATCHES, RESULTS
from data.log._leagues import IS_OF_A_RUNNING_LEAGUE, adding
from data.log.entry import Entry
from data.log.people import has_played_near
from engine.core.events import Decided, Ended
from engine.core.table import NOBODY, AnyTable
from engine.placings import _stands, _unconfirmed, placings
from engine.registry import GAMES

# What a side's row can wait for.
_ITS_USER, _OTHERS = "user", "others"


def may_change_results(entry: Entry) -> bool:
    return entry.step != "action" or any(isinstance(event, Ended | Decided) for event in entry.events)


def result_changes(channel: int, entry: Entry) -> list[Executable]:
    """Return the statements for a step. A result counts while its step leads to the newest state."""
    if entry.step != "action":
        in_leagues = update(_MATCHES).where(IS_OF_A_RUNNING_LEAGUE)
        return [*_rewinding(update(RESULTS), channel, entry), *_rewinding(in_leagues, channel, entry)]
    if entry.table is None or not may_change_results(entry):
        return []
    key = GAMES[entry.table.game].record_key(entry.table)
    where: dict[str, Any] = {"channel": channel, "seq": entry.seq, "began": entry.began}
    statements: list[Executable] = [
        RESULTS.insert().values(**where, game=key, at=entry.at, **side) for side in _sides(channel, entry.table)
    ]
    for league, match in entry.matches:
        statements += adding(league, match._replace(id=entry.interaction, **where))
    return statements


def _sides(channel: int, table: AnyTable) -> list[dict[str, Any]]:
    placed = placings(table)
    unconfirmed = _unconfirmed(table)
    confirmed = [each for each in placed if each.guest or each.user not in unconfirmed]
    stands = confirmed == placed or _stands([each.finish for each in confirmed])
    rows = []
    for side, each in enumerate(placed):
        row = {"side": side, "seated": each.user, "guest": each.guest, "name": each.name, "finish": each.finish}
        if each in confirmed:
            person = case((has_played_near(each.user, channel), literal(each.user, BigInteger)), else_=NOBODY)
            rows.append(row | {"person": person, "waits_for": None if stands else _OTHERS})
        else:
            rows.append(row | {"person": NOBODY, "waits_for": _ITS_USER})
    return rows


def _rewinding(change: Update, channel: int, entry: Entry) -> list[Executable]:
    rows = change.table.c
    here = change.where(rows.channel == channel)
    standing = here.where(rows.void.is_(None)).values(void=entry.seq)
    if entry.step == "undo":
        return [standing.where(rows.seq > entry.origin)]
    # A redo by a claim also sets aside what was played after the undo.
    restoring = here.where(rows.seq < entry.redone, rows.void >= entry.redone).values(void=None)
    return [standing.where(rows.seq > entry.redone), restoring]
