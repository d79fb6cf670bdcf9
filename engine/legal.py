"""What can be done at a table, whom it is waiting for, and whether its game is over."""

import itertools
from collections.abc import Iterator
from typing import Any, overload

from engine.base.errors import Question, RuleError
from engine.base.model import Action, Actor
from engine.core.actions import NewTable, Rematch
from engine.core.game import Duty, GameResult
from engine.core.rulebook import ActionT
from engine.core.table import AnyTable
from engine.reducer import apply
from engine.registry import GAMES, offered_games
from engine.shared.ending import endings, result_of
from engine.shared.rules import RULES


@overload
def legal_actions(table: AnyTable | None, actor: Actor | None = None) -> list[Action]: ...
@overload
def legal_actions(table: AnyTable | None, actor: Actor | None = None, *, only: type[ActionT]) -> list[ActionT]: ...
def legal_actions(table: AnyTable | None, actor: Actor | None = None, *, only: type[Action] = Action) -> list[Any]:
    """The actions that the rules allow now, or `only` those of one sort.

    With no actor, they are what someone at the table could start, as a card's buttons are: `apply` may go on to ask
    a `Question`. With an actor, each of those is followed through every answer, so `apply` accepts all of them.
    """
    openings = _openings(table, only)
    if actor is None:
        return list(openings)
    # Which faces real dice showed is no choice, so those questions are not followed.
    table = table and table.but(settings=table.settings.but(dice="bot"))
    return list(dict.fromkeys(whole for action in openings for whole in _answered(table, actor, action)))


def result(table: AnyTable | None) -> GameResult | None:
    """None while the game, or in Rift Walker the fight, is undecided."""
    return None if table is None else result_of(GAMES[table.game], table)


def duties(table: AnyTable | None) -> list[Duty]:
    """The moves that the game is waiting for."""
    return [] if table is None or table.ended else GAMES[table.game].duties(table)


def _openings(table: AnyTable | None, only: type[Action]) -> Iterator[Action]:
    if table is None or table.ended:
        yield from (action for action in _between_games(table) if isinstance(action, only))
        return
    game = GAMES[table.game]
    for sort, rule in game.rules.items():
        if only in sort.__mro__:
            yield from rule.legal(table)
    for sort, shared in RULES.items():
        if only in sort.__mro__:
            yield from shared.legal(game, table)


def _between_games(table: AnyTable | None) -> Iterator[Action]:
    yield from (NewTable(game=key) for key in offered_games())
    if table is not None:
        if table.players and table.game in offered_games():
            yield Rematch()
        yield from endings(GAMES[table.game], table)


def _answered(table: AnyTable | None, actor: Actor, action: Action) -> Iterator[Action]:
    """Tries the action on the rules themselves, so that there is no second copy of them to fall out of step."""
    # A die that never changed could be rolled again for ever.
    sides_in_turn = itertools.count()
    try:
        apply(table, actor, action, lambda _, sides: next(sides_in_turn) % sides)
    except Question as question:
        answers = [option.action for option in question.options if not option.typed]
        for answer in [*answers, *(question.pick.usual_answers() if question.pick else ())]:
            yield from _answered(table, actor, answer)
    except RuleError:
        return
    else:
        yield action
