"""The engine's entrance: a table and an action in, the next table and what happened out."""

import itertools
import operator
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from engine.access.permissions import require_presiding, require_replaceable
from engine.base.errors import Option, Question, RuleError
from engine.base.model import Action, Actor, Event
from engine.base.wording import ENGLISH, Language, Text
from engine.core.actions import Adjust, End, Join, NewTable, Rematch, SeatMember
from engine.core.events import Started
from engine.core.game import AnyGame
from engine.core.play import Play
from engine.core.table import TALLIED_SIDES, AnyTable, Tally
from engine.dice.rolling import Chance, Dice, Die, Roll
from engine.registry import GAMES, games_among
from engine.shared import clocks, marks, seats
from engine.shared.ending import seat_again
from engine.shared.rules import rules_of
from engine.shared.squares import place_everyone


@dataclass(frozen=True)
class Outcome:
    table: AnyTable
    events: tuple[Event, ...]
    rolls: tuple[Roll, ...] = ()


def no_table(offered: Collection[str] = GAMES) -> RuleError:
    """Return the refusal for an empty channel, with a way to start each of the `offered` games."""
    message = Text("There is no game in this channel yet. Start one here, or with /table new.")
    return RuleError(message, _ways_to_start(offered))


def _ways_to_start(offered: Collection[str]) -> list[Option]:
    return [Option(game.label, NewTable(game=key)) for key, game in games_among(offered).items()]


def _way_to_start(game: AnyGame) -> Option:
    return Option(Text("Start {game}", game=game.title), NewTable(game=game.key))


def game_started_by(table: AnyTable | None, action: Action) -> str | None:
    """Return the key of the game that an action starts, if it starts one."""
    if isinstance(action, NewTable):
        return action.game
    if isinstance(action, Rematch) and table is not None:
        return table.game
    if isinstance(action, SeatMember):
        return action.game if table is None or table.ended else None
    if table is None:
        return action.belongs_to or action.starts
    return table.game if action.continues and table.ended and action.belongs_to == table.game else None


def apply(
    table: AnyTable | None,
    actor: Actor,
    action: Action,
    chance: Chance,
    settings: Mapping[str, str] | None = None,
    offered: Collection[str] = GAMES,
    language: Language = ENGLISH,
) -> Outcome:
    """Apply one action, or raise a RuleError. `settings` are for a game that it starts.

    Only the `offered` games can be started. A table of any other still plays.
    `language` is that of a table that has chosen none.
    """
    if isinstance(action, SeatMember) and action.member == actor.user:
        action = Join()
    if isinstance(action, Rematch) and table is not None:
        _require_offered(GAMES[table.game], offered)
        return _rematch(GAMES[table.game], table, actor, action, chance)
    events: tuple[Event, ...] = ()
    if key := game_started_by(table, action):
        _require_offered(GAMES[key], offered)
        if action.continues and table is not None:
            started = _rematch(GAMES[key], table, actor, Rematch(), chance, continues=True)
        else:
            sits = not (actor.manager and isinstance(action, SeatMember))
            started = _start(GAMES[key], table, actor, settings or {}, chance, sits=sits)
        if isinstance(action, NewTable):
            return started
        table = started.table
        events = started.events
    if isinstance(action, SeatMember) and (table is None or table.ended):
        options = [Option(game.label, action.but(game=key)) for key, game in games_among(offered).items()]
        raise Question(Text("No game is running here. Which one is {player} to play?", player=action.name), options)
    if table is None:
        raise no_table(offered)
    game = GAMES[table.game]
    _check_game(game, table, action, offered)
    dice = Dice(action, chance, real=table.settings.dice == "real")
    play = Play(game.settle(table, actor, action), actor, action, dice, language)
    seats.admit(game, play)
    game.authorise(play)
    try:
        if len(play.table.pieces) > len(table.pieces):
            # A player who comes back brings their pieces, which the rule may look for on the map.
            place_everyone(play)
        rules_of(game)[type(action)](play, action)
        if play.table.round > table.round and not isinstance(action, Adjust):
            marks.count_down(play)
            for clock in () if game.ticks_its_own_clocks else play.table.clocks:
                clocks.tick(play, clock)
        game.answer(play)
        place_everyone(play)
        game.finish(play)
    except RuleError as refusal:
        play.pin_options(refusal)
        raise
    dice.finish()
    if action.is_a_move:
        seats.note_a_move(play)
    if dice.thrown:
        play.change(tallies=_tallied(play.table.tallies, dice.thrown))
    return Outcome(play.table, (*events, *play.events), tuple(dice.rolls))


def _start(
    game: AnyGame, old: AnyTable | None, actor: Actor, chosen: Mapping[str, str], chance: Chance, *, sits: bool
) -> Outcome:
    require_replaceable(old, actor)
    values = {each.field: each.read(chosen[each.name], game.defaults) for each in game.settings if each.name in chosen}
    action = NewTable(game=game.key)
    play: Play[Any] = Play(
        game.table_type(settings=game.defaults.but(**values)), actor, action, Dice(action, chance, real=False)
    )
    play.emit(Started(game=game.key, replaced=old.game if old and not old.ended else None))
    if sits:
        seats.seat(game, play, actor.name)
    game.configured(play, None)
    return Outcome(play.table, tuple(play.events))


def _rematch(
    game: AnyGame, old: AnyTable, actor: Actor, action: Rematch, chance: Chance, *, continues: bool = False
) -> Outcome:
    if not old.players or not (actor.manager or actor.user in old.users):
        afresh = [_way_to_start(game)] if old.ended or not old.players else []
        raise RuleError(Text("A rematch is for those who have a seat in this game."), afresh)
    require_presiding(old, actor)
    if not old.ended and not action.anyway:
        options = [
            Option(Text("End it first"), End()),
            Option(Text("Start again, with no result"), action.but(anyway=True)),
        ]
        raise Question(Text("This game has not ended. Only an ended game goes on record."), options)
    play: Play[Any] = Play(game.table_type(settings=old.settings), actor, action, Dice(action, chance, real=False))
    seat_again(game, play, old)
    if continues:
        game.carry_over(play, old)
    game.configured(play, None)
    started = Started(game=game.key, replaced=None if old.ended else old.game, rematch=True, continues=continues)
    return Outcome(play.table, (started, *play.events))


def _require_offered(game: AnyGame, offered: Collection[str]) -> None:
    if game.key not in offered:
        message = Text("{game} is switched off on this bot. Start another game instead.", game=game.title)
        raise RuleError(message, _ways_to_start(offered))


def _check_game(game: AnyGame, table: AnyTable, action: Action, offered: Collection[str]) -> None:
    """Refuse an action of another game, or one that an ended game does not take."""
    wanted = GAMES[action.belongs_to or game.key]
    is_afterwards = action.outlasts_the_game or (isinstance(action, End) and action.names_a_result)
    if wanted is game and (not table.ended or is_afterwards):
        return
    is_offered = wanted.key in offered
    options = [_way_to_start(wanted)] if is_offered else _ways_to_start(offered)
    if table.ended:
        if wanted is game and is_offered and table.players:
            options.append(Option(Text("Play again"), Rematch()))
        raise RuleError(Text("This game has ended. Start another with /table new, or reopen it with /undo."), options)
    if not is_offered:
        raise RuleError(
            Text(
                "That is for {wanted}, which is switched off. This channel is playing {game}.",
                wanted=wanted.title,
                game=game.title,
            )
        )
    message = Text(
        "That is for {wanted}, and this channel is playing {game}. "
        "Switch with /table new game:{key}, or use another channel or thread.",
        wanted=wanted.title,
        game=game.title,
        key=wanted.key,
    )
    raise RuleError(message, options)


def _tallied(tallies: Iterable[Tally], thrown: Iterable[tuple[Die, int]]) -> tuple[Tally, ...]:
    by_die = {tally.die: tally for tally in tallies}
    for die, throws in itertools.groupby(thrown, key=operator.itemgetter(0)):
        if len(die.faces) > TALLIED_SIDES:
            continue
        tally = by_die.get(die.name)
        if tally is None or tally.faces != die.faces:
            tally = Tally(die=die.name, faces=die.faces, counts=(0,) * len(die.faces))
        counts = list(tally.counts)
        for _, side in throws:
            counts[side] += 1
        by_die[die.name] = tally.but(counts=tuple(counts))
    return tuple(by_die.values())
