"""The way by taps to what is about the table and the season, rather than the turn."""

from cogs.kit.present.blocks import Result
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.controls import ways_to_a_seat
from cogs.kit.present.registry import presenter_for, shortcut
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Query
from cogs.shared.export import Export
from cogs.shared.log import Log
from cogs.shared.post import CatchUp, RunningGames
from cogs.shared.record import Standings
from engine.base.wording import Text
from engine.core.actions import Set


class TableMenu(Query):
    kind = "TableMenu"

    async def draw(self, context: Context) -> Card:
        table = await context.table()
        buttons = [
            Choice(Text("Catch up"), CatchUp()),
            Choice(Text("Read the log"), Log()),
            Choice(Text("Get the journal"), Export(format="md")),
            Choice(Text("See the records"), Standings()),
            Choice(Text("List my games"), RunningGames()),
        ]
        if table.settings.pace == "post":
            about = Text("This game is played by post. By post, I mention whoever owes a move.")
            switch = Choice(Text("Play live"), Set(setting="pace", value="live"))
        else:
            about = Text("This game is played live. By post, I mention whoever owes a move.")
            switch = Choice(Text("Play by post"), Set(setting="pace", value="post"))
        if not table.ended:
            guests = [each for each in ways_to_a_seat(table) if each.asks]
            # A member can also take over a guest's seat at a full table.
            buttons += [switch, *guests, shortcut("seat")]
        return Card([Result(about)], presenter_for(table.game).colour, buttons=buttons)
