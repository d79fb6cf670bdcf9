"""The plain table's presenter."""

from collections.abc import Sequence

from cogs.kit.present.blocks import GAP, Block, Result, Status
from cogs.kit.present.choices import Choice
from cogs.kit.present.ending import progress, whose_turn, winners
from cogs.kit.present.markdown import Markdown, bold, bullet, dotted
from cogs.kit.present.marks import marks_of
from cogs.kit.present.presenter import Controls, Presenter, offered
from cogs.kit.present.screens import Pieces
from cogs.shared.roster import RosterForm
from engine.base.model import Event
from engine.base.wording import Text
from engine.core.actions import EndTurn, NextRound, Set
from engine.core.events import PiecesAdded
from engine.core.table import Markable
from engine.core.tools import RollDice
from engine.plain.game import PlainTable


def _line(table: PlainTable, thing: Markable) -> Text:
    return dotted(bold(table.label(thing)), *marks_of(thing))


class PlainPresenter(Presenter[PlainTable]):
    emoji = "🎲"
    colour = 0x4E9A7A

    def tell(self, event: Event) -> list[Block]:
        raise TypeError(f"{event.kind} is no event of the plain table, which has none")

    def status(self, table: PlainTable, events: Sequence[Event]) -> list[Block]:
        added = {name for event in events if isinstance(event, PiecesAdded) for name in event.names}
        shown = [
            each for each in (*table.players, *(each for each in table.pieces if each.name in added)) if each.counters
        ]
        return [
            *(Status(_line(table, each)) for each in shown),
            Result(dotted(table.settings.name, progress(table, whose_turn(table)))),
        ]

    def controls(self, table: PlainTable, events: Sequence[Event]) -> Controls:
        naming = [Choice(Text("Name the game…"), Set(setting="name", value=""), asks="value", is_spare=True)]
        buttons = [
            *offered(table, EndTurn, Text("End {side}'s turn", side=table.turn_name or ""), "main"),
            Choice(Text("Roll dice…"), RollDice(), asks="dice"),
            Choice(Text("Set counters or conditions…"), Pieces(everyone=True), is_spare=True),
            *(() if table.settings.name or table.starter else naming),
        ]
        return Controls([], buttons)

    def more(self, table: PlainTable, subject: int | None) -> list[Choice]:
        if subject is not None:
            return []
        adding = Choice(Text("Add pieces…"), RosterForm(), asks="text")
        return [adding, *offered(table, NextRound, Text("Start a new round"))]

    def board(self, table: PlainTable) -> list[Block]:
        state = winners(table) or whose_turn(table)
        return [*([Result(state)] if state else []), *self.summary(table)]

    def summary(self, table: PlainTable) -> list[Block]:
        blocks: list[Block] = []
        for player in table.players:
            blocks += [
                GAP,
                Status(_line(table, player)),
                *(Status(bullet(_line(table, each))) for each in table.pieces_of(player)),
            ]
        return blocks[1:]

    def next_step(self, table: PlainTable) -> str:
        return Markdown(
            "I know no rules here, and keep the turns, counters and dice. `/roster add` brings pieces, like "
            "`Red Baron: fuel 5`, and `/table end` names the winner."
        )


PRESENTER = PlainPresenter()
