"""How far a game has got, in plain text that is true of an ended one too."""

from cogs.kit.present.markdown import dotted
from engine import result
from engine.base.text import listed
from engine.core.table import AnyTable


def whose_turn(table: AnyTable) -> str:
    """An ended table keeps its turn for undo and the sheet, but nobody has it."""
    return f"{table.turn_name}'s turn" if table.turn_name and not table.ended else ""


def winners(table: AnyTable) -> str:
    """Who won an ended game, where the rules can tell."""
    outcome = result(table) if table.ended else None
    if outcome is None or not outcome.winners:
        return ""
    return f"Winner: {outcome.winners[0]}" if len(outcome.winners) == 1 else f"Tied: {listed(outcome.winners)}"


def progress(table: AnyTable, *in_play: str) -> str:
    """The round and whatever is `in_play`, or how the game ended."""
    if table.ended:
        return dotted(f"Ended in round {table.round}", winners(table))
    return dotted(f"Round {table.round}", *in_play)
