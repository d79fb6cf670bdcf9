"""The rules that every game shares: settings and rosters, and the list of them all."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

from engine.base.errors import Option, Question, RuleError
from engine.base.model import Action
from engine.base.names import find_word, fresh_names
from engine.base.text import listed, quoted
from engine.base.wording import Text, sentences, term
from engine.core.actions import (
    AddPieces,
    Adjust,
    ConfirmSeat,
    End,
    EndTurn,
    Join,
    Leave,
    NextRound,
    RemovePiece,
    RosterLine,
    SeatMember,
    Set,
    SetCondition,
    SetCounter,
)
from engine.core.events import Copies, PieceRemoved, PiecesAdded, SettingChanged
from engine.core.game import AnyGame
from engine.core.notation import name_and_count
from engine.core.play import Play
from engine.core.rulebook import Rule, Rulebook
from engine.core.settings import Setting
from engine.core.table import Piece, Player
from engine.core.tools import (
    AskOracle,
    ClearMap,
    EraseNote,
    MovePiece,
    NewMap,
    PlaceMarker,
    RollDice,
    RollTable,
    StartClock,
    WriteNote,
)
from engine.dice.labels import NUMBER_WORDS
from engine.shared import clocks, mapping, marks, moving, notes, oracle, rolls, seats, stats
from engine.shared._members import seat_member, seats_to_confirm
from engine.shared._roster_columns import require_columns_read
from engine.shared._roster_groups import share_out
from engine.shared.ending import end, endings, goes_on_record, result_of


def setting_named(game: AnyGame, text: str) -> Setting:
    settings = {setting.name: setting for setting in game.settings}
    return settings[find_word(text, settings, "setting", label=str)]


def change_setting(game: AnyGame, play: Play[Any], action: Set) -> None:
    setting = setting_named(game, action.setting)
    value = setting.read(action.value, game.defaults)
    settings = play.table.settings.but(**{setting.field: value})
    if settings.seats < len(play.table.players):
        raise RuleError(
            Text("{count} players are seated. Free a seat with /table leave first.", count=len(play.table.players))
        )
    is_a_correction = game.set_for_this_game(play, setting.name, value)
    play.emit(SettingChanged(setting=setting.name, value=setting.show(settings), this_game_only=is_a_correction))
    if not is_a_correction:
        play.change(settings=settings)
        game.configured(play, setting.name)


def add_pieces(game: AnyGame, play: Play[Any], action: AddPieces) -> None:
    adder = play.acting_player(play.table.players, action.player)
    game.authorise(play, adder)
    require_columns_read(action, game.notation)
    added = []
    for player, lines in share_out(play, action, game.notation, adder).items():
        game.authorise(play, player)
        added += _recruit_lines(game, play, player, lines)
    if action.skipped:
        play.remark(_left_out(game, action.skipped))
    if action.counts:
        play.remark(_how_counts_were_read(action.counts))
    if remark := _count_in_words(added):
        play.remark(remark)
    for piece in added:
        game.recruited(play, piece)


def _left_out(game: AnyGame, skipped: Sequence[str]) -> Text:
    if game.notation.numbers_are_counters:
        return Text("Only numbers become counters, so I left out {columns}.", columns=listed(map(quoted, skipped)))
    columns = listed(map(quoted, skipped), "or")
    return Text("{game} has no stat called {columns}, so I left that out.", game=game.title, columns=columns)


def _recruit_lines(game: AnyGame, play: Play[Any], player: Player, lines: Sequence[RosterLine]) -> list[Piece]:
    notation = game.notation
    added: list[Piece] = []
    as_read = []
    for line in lines:
        taken = [piece.name for piece in play.table.pieces_of(player)]
        values: dict[str, Any] = line.values
        names = fresh_names(line.name, line.count, taken)
        copies = [play.recruit(game.piece_type, player, name, **values) for name in names]
        words = tuple(word for word, (field, value) in notation.words.items() if getattr(copies[0], field) == value)
        numbers = tuple((stat.name, values[stat.field]) for stat in notation.stats if stat.field in values)
        as_read.append(Copies(names=tuple(piece.name for piece in copies), words=words, stats=numbers))
        added += copies
    play.emit(PiecesAdded(player=player.name, names=tuple(piece.name for piece in added), as_read=tuple(as_read)))
    return added


def _how_counts_were_read(counts: Sequence[str]) -> str:
    """Say how one count was read, by choice one like Droid X9 or 10 Ton Tess, which may well be a name."""
    doubtful = [each for each in counts if re.search(r" X\d+$|^\d+ (?![x×] )", each)]
    first, *others = dict.fromkeys([*doubtful, *counts])
    name, count = name_and_count(first)
    if others:
        reading = Text.plural(
            "I read {typed} as {count} copy of {name}, and the other counts likewise.",
            "I read {typed} as {count} copies of {name}, and the other counts likewise.",
            count=count,
            typed=quoted(first),
            name=name,
        )
    else:
        reading = Text.plural(
            "I read {typed} as {count} copy of {name}.",
            "I read {typed} as {count} copies of {name}.",
            count=count,
            typed=quoted(first),
            name=name,
        )
    if not doubtful:
        return reading
    one_copy = f"{first} x1"
    return sentences(reading, Text("If that is its name, write {example}.", example=quoted(one_copy)))


def _count_in_words(added: Sequence[Piece]) -> str | None:
    """Point out a name like Three Ghouls. It stays a name, since Nine Fingers is one."""
    for piece in added:
        word, _, rest = piece.name.partition(" ")
        if word.lower() in NUMBER_WORDS[1:] and rest.endswith(("s", "men")):
            copies = f"{NUMBER_WORDS.index(word.lower()) + 1} {rest}"
            return Text(
                "I read {name} as one piece. For copies, write {example}.",
                name=quoted(piece.name),
                example=quoted(copies),
            )
    return None


def remove_piece(game: AnyGame, play: Play[Any], action: RemovePiece) -> None:
    table = play.table
    noun = term(game.piece_type.noun)
    pieces = play.pieces_for(table.pieces, action.player)
    if action.piece is None:
        if not pieces:
            raise RuleError(Text("There is no {noun} to remove.", noun=noun))
        ordered = sorted(pieces, key=lambda piece: not play.owns(piece))
        options = [Option(table.label(each), action.but(piece=each.id)) for each in ordered]
        raise Question(Text("Remove which {noun}?", noun=noun), options)
    piece = play.find(action.piece, pieces, noun)
    game.authorise(play, piece)
    play.discard(piece)
    play.emit(PieceRemoved(player=table.player(piece.owner).name, name=piece.name))
    seats.mend_turn(game, play, table.after(table.turn), before=table)
    game.removed(play)


def _leave(game: AnyGame, play: Play[Any], action: Leave) -> None:
    """Free a seat. If the rules had decided the game, and would now decide it otherwise, the first result stands."""
    before = play.table
    decided = result_of(game, before) if goes_on_record(game, before) else None
    seats.leave(game, play, action)
    if decided and result_of(game, play.table) != decided:
        winners = tuple(side for side, name in before.contenders().items() if name in decided.winners)
        bench = (
            each.but(player=each.player.but(has_moved=True)) if each.player.id in winners else each
            for each in play.table.bench
        )
        play.change(won_by=winners, bench=tuple(bench))


@cache
def rules_of(game: AnyGame) -> Mapping[type[Action], Rule[Any]]:
    """Return the rule for every action at a table of this game: its own, then those that all games share."""
    return game.rules | _shared_rules(game) | game.rules


def _shared_rules(game: AnyGame) -> Rulebook[Any]:
    # Members, settings, rosters, notes and rolls are the user's to name, so there is no list of them.
    return Rulebook[Any](
        Rule(Join, partial(seats.join, game), lambda table: [Join()] if table.is_open else []),
        Rule(SeatMember, partial(seat_member, game), lambda _: []),
        Rule(ConfirmSeat, seats._confirm, seats_to_confirm),
        Rule(Leave, partial(_leave, game), lambda table: [Leave()] if table.players else []),
        Rule(Set, partial(change_setting, game), lambda _: []),
        Rule(Adjust, partial(stats.adjust, game), game.corrections),
        Rule(AddPieces, partial(add_pieces, game), lambda _: []),
        Rule(RemovePiece, partial(remove_piece, game), lambda table: [RemovePiece()] if table.pieces else []),
        Rule(EndTurn, lambda play, _: game.end_turn(play), lambda _: [EndTurn()]),
        Rule(NextRound, lambda play, _: game.next_round(play), lambda _: [NextRound()]),
        Rule(SetCounter, partial(marks.set_counter, game), partial(marks.counter_changes, game)),
        Rule(SetCondition, partial(marks.set_condition, game), partial(marks.condition_changes, game)),
        Rule(StartClock, clocks.start_clock, clocks.new_clocks),
        Rule(NewMap, partial(mapping.new_map, game), lambda _: [NewMap(choose=True)]),
        Rule(ClearMap, mapping.clear_map, mapping.map_clearings),
        Rule(PlaceMarker, mapping.place_marker, mapping.marker_placements),
        Rule(MovePiece, partial(moving.move_piece, game), moving.moves),
        Rule(AskOracle, oracle.ask_oracle, oracle.oracles),
        Rule(WriteNote, partial(notes.write_note, game), lambda _: []),
        Rule(EraseNote, partial(notes.erase_note, game), notes.erasings),
        Rule(RollTable, rolls.roll_table, lambda _: []),
        Rule(RollDice, rolls.roll_dice, lambda _: []),
        Rule(End, partial(end, game), partial(endings, game)),
    )
