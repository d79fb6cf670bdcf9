"""The plain table: all that every game shares, and nothing else."""

import json
from typing import Literal

from pydantic import Field, field_validator

from engine.base.model import Name
from engine.base.names import valid_name
from engine.base.wording import Text
from engine.core.actions import RosterLine
from engine.core.game import Game, note_starter, pass_turn, start_round
from engine.core.notation import Notation, line_with_counters
from engine.core.play import Play
from engine.core.rulebook import Rulebook
from engine.core.settings import _LANGUAGE, _UNDO, DICE, PACE, Setting, number_from
from engine.core.table import Piece, Player, Settings, Table

SEATS = 12
_A_NAME = "Dogfight"  # not a message


class PlainSettings(Settings):
    seats: int = Field(default=SEATS, ge=1, le=SEATS)
    name: Name | None = None


class PlainPiece(Piece):
    noun = "piece"

    @field_validator("counters", mode="before")
    @classmethod
    def _from_a_roster(cls, counters: object) -> object:
        """A roster's line has only words and numbers, so it holds them as JSON."""
        return json.loads(counters) if isinstance(counters, str) else counters


class PlainTable(Table[Player, PlainPiece, PlainSettings]):
    game: Literal["plain"] = "plain"


class Plain(Game[PlainTable]):
    key = "plain"
    title = Text("Something Else")
    credit = ""
    table_type = PlainTable
    piece_type = PlainPiece
    defaults = PlainSettings()
    logs_free_rolls = True
    is_named_by_players = True
    settings = (
        Setting("name", Text("What the game is called"), valid_name, (_A_NAME,)),
        Setting("seats", Text("How many can play"), number_from(1, SEATS), ("2", "4", "6", "12")),
        DICE,
        PACE,
        _UNDO,
        _LANGUAGE,
    )
    # not a message
    notation = Notation(stats=(), example="Red Baron: fuel 5, ammo 3\nScout x2", numbers_are_counters=True)
    rules = Rulebook()

    @property
    def label(self) -> str:
        return Text("Any other game")

    def title_at(self, table: PlainTable) -> str:
        return table.settings.name or self.title

    def record_key(self, table: PlainTable) -> str:
        return f"{self.key}:{table.settings.name}" if table.settings.name else self.key

    def end_turn(self, play: Play[PlainTable]) -> None:
        note_starter(play, play.table.turn)
        pass_turn(play, play.table.after(play.table.turn))
        if play.table.turn == play.table.starter:
            start_round(play)

    def next_round(self, play: Play[PlainTable]) -> None:
        start_round(play)

    def come_round(self, play: Play[PlainTable]) -> None:
        start_round(play)

    def line_of(self, piece: Piece) -> RosterLine:
        return line_with_counters(piece.name, piece.counters)
