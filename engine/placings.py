"""A game's result, as it goes on the sheet and on record."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.base.names import by_id
from engine.core.table import NOBODY, AnyTable
from engine.legal import result
from engine.registry import GAMES
from engine.shared.ending import DRAW, goes_on_record

Finish = Literal["won", "drew", "lost"]


class Placing(NamedTuple):
    """One side of a finished game. A guest has their host's `user`, and a side with no seat has none."""

    name: str
    user: int
    guest: bool
    finish: Finish


def result_in_a_word(table: AnyTable) -> str | None:
    if word := GAMES[table.game].result_in_a_word(table):
        return word
    if (outcome := result(table)) is None or not outcome.winners:
        return None
    return outcome.winners[0] if len(outcome.winners) == 1 else DRAW


def placings(table: AnyTable) -> list[Placing]:
    """Return how each side finished, or nothing unless the game ended with a result that goes on record."""
    outcome = result(table)
    if not (table.ended and outcome and outcome.winners and goes_on_record(GAMES[table.game], table)):
        return []
    best: Finish = "won" if len(outcome.winners) == 1 else "drew"
    seats = table._every_seat
    placed = []
    for side, name in table.contenders().items():
        seat = by_id(side, seats)
        is_first = side == table.verdict if isinstance(table.verdict, int) else name in outcome.winners
        finish = best if is_first and side in (*table.sides(), *(table.won_by or ())) else "lost"
        placed.append(Placing(name, seat.user, seat.guest, finish) if seat else Placing(name, NOBODY, True, finish))
    return placed


def _unconfirmed(table: AnyTable) -> set[int]:
    """Return the users whom someone else seated, and who have neither played nor confirmed."""
    return {seat.user for seat in table._every_seat if seat.is_unconfirmed}


def _stands(confirmed: Sequence[str]) -> bool:
    """Return whether a game goes on record with only the sides that have these finishes."""
    return len(confirmed) > 1 and set(confirmed) != {"lost"}
