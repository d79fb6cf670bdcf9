"""Rolls that no rule asks for: on a random table, and free ones."""

from collections.abc import Sequence
from typing import Any

from engine.base._own_names import ours_among
from engine.base.names import exactly, find_named
from engine.base.wording import Text
from engine.core.play import Play
from engine.core.tools import DiceRolled, RollDice, RollTable, TableRolled
from engine.dice.grammar import parse_formula
from engine.dice.rolling import Dice
from engine.dice.tables import RandomTable, roll_on
from engine.dice.throwing import throw


def roll_table(play: Play[Any], action: RollTable) -> None:
    play.emit(table_rolled(action, play.dice))


def table_rolled(action: RollTable, dice: Dice) -> TableRolled:
    """Roll a table, which needs no game."""
    table = find_named(action.name, action.tables, Text("random table"))
    total, text = roll_on(table, action.tables, dice)
    return TableRolled(name=table.name, dice=table.dice, total=total, text=text, credit=table.credit)


def _with_ours(
    own: Sequence[RandomTable], english: Sequence[RandomTable], said: Sequence[RandomTable]
) -> list[RandomTable]:
    """Return a user's tables and ours, which are `said` in some language. A row can roll one of ours by either name."""
    known = list(own)
    for original, ours in zip(english, said, strict=True):
        table = ours_among(original.name, own) or ours
        names = dict.fromkeys((ours.name, original.name))
        known += [table.but(name=name) for name in names if not exactly(name, own)]
    return known


def roll_dice(play: Play[Any], action: RollDice) -> None:
    throw(parse_formula(action.dice), play.dice)
    faces = " ".join(face for roll in play.dice.rolls for face in roll.faces)
    play.emit(DiceRolled(player=play.actor.name, dice=action.dice, label=action.label, faces=faces))
