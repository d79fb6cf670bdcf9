"""The rules that every game shares: settings and rosters, and the list of them all."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from engine.base.errors import Option, Question, RuleError
from engine.base.model import Action
from engine.base.names import find_word, fresh_names
from engine.base.text import listed, quoted
from engine.core.actions import (
    AddPieces,
    Adjust,
    End,
    EndTurn,
    Join,
    Leave,
    NextRound,
    RemovePiece,
    Set,
    SetCondition,
    SetCounter,
)
from engine.core.events import PieceRemoved, PiecesAdded, SettingChanged
from engine.core.game import AnyGame
from engine.core.notation import count_in_words
from engine.core.play import Play
from engine.core.rulebook import ActionT
from engine.core.settings import Setting
from engine.core.table import AnyTable
from engine.shared import marks, seats, stats
from engine.shared.ending import end, endings


def setting_named(game: AnyGame, text: str) -> Setting:
    settings = {setting.name: setting for setting in game.settings}
    return settings[find_word(text, settings, "setting")]


def change_setting(game: AnyGame, play: Play[Any], action: Set) -> None:
    setting = setting_named(game, action.setting)
    value = setting.read(action.value, game.defaults)
    settings = play.table.settings.but(**{setting.field: value})
    if settings.seats < len(play.table.players):
        raise RuleError(f"{len(play.table.players)} players are seated. Free a seat with /table leave first.")
    is_a_correction = game.set_for_this_game(play, setting.name, value)
    play.emit(SettingChanged(setting=setting.name, value=setting.show(settings), this_game_only=is_a_correction))
    if not is_a_correction:
        play.change(settings=settings)
        game.configured(play, setting.name)


def add_pieces(game: AnyGame, play: Play[Any], action: AddPieces) -> None:
    player = play.acting_player(play.table.players, action.player)
    game.authorise(play, player)
    added = []
    for line in action.lines:
        taken = [piece.name for piece in play.table.pieces_of(player)]
        values: dict[str, Any] = line.values
        added += [
            play.recruit(game.piece_type, player, name, **values) for name in fresh_names(line.name, line.count, taken)
        ]
    play.emit(PiecesAdded(player=player.name, names=tuple(piece.name for piece in added)))
    if action.skipped:
        play.remark(f"{game.title} has no stat called {listed(map(quoted, action.skipped), 'or')}, so I left that out.")
    if action.counts:
        play.remark(_how_counts_were_read(action.counts))
    for piece in added:
        game.recruited(play, piece)


def _how_counts_were_read(counts: Sequence[str]) -> str:
    """A capital X may well be part of a name, so those come first."""
    doubtful = [each for each in counts if re.search(r" X\d+$", each)]
    first, *others = dict.fromkeys([*doubtful, *counts])
    remark = f"I read {count_in_words(first)}{', and the other counts likewise' if others else ''}."
    return f"{remark} If that is its name, write {quoted(f'{first} x1')}." if doubtful else remark


def remove_piece(game: AnyGame, play: Play[Any], action: RemovePiece) -> None:
    table, noun = play.table, game.piece_type.noun
    pieces = play.pieces_for(table.pieces, action.player)
    if action.piece is None:
        if not pieces:
            raise RuleError(f"There is no {noun} to remove.")
        ordered = sorted(pieces, key=lambda piece: not play.owns(piece))
        raise Question(f"Remove which {noun}?", [Option(table.label(p), action.but(piece=p.id)) for p in ordered])
    piece = play.find(action.piece, pieces, noun)
    game.authorise(play, piece)
    play.discard(piece)
    play.emit(PieceRemoved(player=table.player(piece.owner).name, name=piece.name))
    seats.mend_turn(game, play, table.after(table.turn))
    game.removed(play)


class SharedRule:
    """Like a game's own `Rule`, but each function is also given the game."""

    def __init__(
        self,
        sort: type[ActionT],
        apply: Callable[[AnyGame, Play[Any], ActionT], None],
        legal: Callable[[AnyGame, AnyTable], Iterable[ActionT]],
    ) -> None:
        self.sort: type[Action] = sort
        self._apply: Callable[[AnyGame, Play[Any], Any], None] = apply
        self.legal: Callable[[AnyGame, AnyTable], Iterable[Action]] = legal

    def __call__(self, game: AnyGame, play: Play[Any], action: Action) -> None:
        self._apply(game, play, action)


# Settings and rosters are free text, so there is no list of them.
RULES: Mapping[type[Action], SharedRule] = {
    rule.sort: rule
    for rule in (
        SharedRule(Join, seats.join, lambda _, table: [Join()] if table.has_free_seat else []),
        SharedRule(Leave, seats.leave, lambda _, table: [Leave()] if table.players else []),
        SharedRule(Set, change_setting, lambda _, table: []),
        SharedRule(Adjust, stats.adjust, lambda game, table: game.corrections(table)),
        SharedRule(AddPieces, add_pieces, lambda _, table: []),
        SharedRule(RemovePiece, remove_piece, lambda _, table: [RemovePiece()] if table.pieces else []),
        SharedRule(EndTurn, lambda game, play, _: game.end_turn(play), lambda _, table: [EndTurn()]),
        SharedRule(NextRound, lambda game, play, _: game.next_round(play), lambda _, table: [NextRound()]),
        SharedRule(SetCounter, marks.set_counter, marks.counter_changes),
        SharedRule(SetCondition, marks.set_condition, marks.condition_changes),
        SharedRule(End, end, endings),
    )
}
