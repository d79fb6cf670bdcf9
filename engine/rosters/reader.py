"""Rosters on their way to a table, and from it."""

import re
from collections.abc import Mapping, Sequence

from engine.base.errors import Option, Question, RuleError
from engine.base.limits import ROSTER_LINES
from engine.base.names import find
from engine.base.wording import Language, Text, sentences
from engine.core.actions import AddPieces, RosterLine
from engine.core.notation import Notation, counts_as_typed
from engine.core.table import AnyTable
from engine.registry import GAMES
from engine.rosters._counters import read_with_counters
from engine.rosters._tabs import tabs_in
from engine.rosters.layout import headings_known
from engine.rosters.spreadsheet import parse_roster

_A_SAVE = re.compile(r'\W{0,9}"shardkeeper": ?"save"')


def read_roster(
    text: str,
    game: str | None,
    player: str | None = None,
    among: Sequence[str] = (),
    languages: Sequence[Language] = (),
) -> AddPieces:
    """Read a roster. With no `game`, its own stats say which it is for: one `among` those given, or else any.

    It may be in the `languages` as well as in English.
    """
    if max(text.count("\n"), text.count("\r")) > ROSTER_LINES:
        raise RuleError(
            Text("That is over {most:,} lines, far more than a roster needs. Nothing was added.", most=ROSTER_LINES)
        )
    if _A_SAVE.match(text):
        raise RuleError(Text("That is a saved game, not a roster. Continue it with /table import."))
    # Such a game would take any text, so it is never guessed.
    among = [key for key in among or GAMES if not GAMES[key].notation.numbers_are_counters] or among
    game = game or (among[0] if GAMES[among[0]].notation.numbers_are_counters else None)
    notations = {key: GAMES[key].notation._speaking(languages) for key in ([game] if game else among)}
    if game and notations[game].numbers_are_counters:
        lines, skipped = read_with_counters(text, notations[game])
        return AddPieces(game=game, lines=lines, skipped=skipped, counts=counts_as_typed(text, lines), player=player)
    readings: list[AddPieces] = []
    problems: list[RuleError] = []
    for key in [game] if game else _likeliest(text, notations):
        try:
            roster = parse_roster(text, notations[key])
            counts = counts_as_typed(text, roster.lines)
            readings.append(AddPieces(game=key, counts=counts, player=player, **roster._asdict()))
        except RuleError as problem:
            problems.append(problem)
    readings = [each for each in readings if _unknowns(each) == min(map(_unknowns, readings))]
    if len(readings) > 1:
        options = [Option(GAMES[each.game].title, each) for each in readings]
        raise Question(Text("Which game is this roster for?"), options)
    if readings:
        return readings[0]
    if game or len(set(map(str, problems))) == 1:
        raise RuleError(sentences(str(problems[0]), Text("Nothing was added.")))
    raise RuleError(
        Text("That is not a roster for any of my games. Start one with /table new, and I can say what is wrong.")
    )


def _unknowns(reading: AddPieces) -> tuple[int, int]:
    return len(reading.skipped), len(reading.groups)


def _likeliest(text: str, games: Mapping[str, Notation]) -> list[str]:
    """Return the games that know most of the headings. Another might pass over a bad cell with its whole column."""
    known = {key: sum(headings_known(tab, games[key]) for _, tab in tabs_in(text)) for key in games}
    return [key for key in games if known[key] == max(known.values())]


def is_a_roster_sheet(text: str) -> bool:
    return any(headings_known(text, game.notation) for game in GAMES.values() if game.notation.stats)


def roster_to_save(table: AnyTable, user: int, player: str | None) -> tuple[RosterLine, ...]:
    game = GAMES[table.game]
    owner = table.seat_of(user) if player is None else find(player, table.players, "player")
    if not (pieces := game.roster_of(table, owner) if owner else []):
        raise RuleError(Text("There are no pieces to save. Add some with /roster add."))
    return tuple(map(game.line_of, pieces))
