"""/random: a user's own random tables."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.present.blocks import Aside, Block, Caution, Result, Status, Title
from cogs.kit.present.cards import Card, Form
from cogs.kit.present.choices import Choice, Screen
from cogs.kit.present.controls import spread
from cogs.kit.present.events import tell
from cogs.kit.present.markdown import Markdown, bold, dotted, names
from cogs.kit.present.registry import shortcut
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import plays, prepare_each, show
from cogs.kit.runtime.options import PRIVATE, LongText, NameText, from_saved, suggest
from cogs.kit.runtime.router import Submission
from cogs.kit.runtime.screens import Operation, Query
from cogs.shared.dice import can_be_logged
from cogs.shared.saved import Restore
from data.keeping.library import SavedKind, StoredItem, stored_item
from engine.base._own_names import as_named, ours_among
from engine.base.errors import RuleError
from engine.base.model import Action, Frozen
from engine.base.names import Word, find_named, fold
from engine.base.text import quoted
from engine.base.wording import ENGLISH, Language, Text, sentences
from engine.core.tools import RollTable
from engine.dice.rolling import Dice
from engine.dice.tables import MOST_TABLES, RandomTable, Row
from engine.registry import GAMES
from engine.shared.rolls import _with_ours, table_rolled
from engine.shared.table_files.reader import read_tables, require_rollable

_MOST_RECENT = 5
_MOST_PREVIEWED = 6
# not a message
_EXAMPLE = "Weather\n1-3 Drizzle\n4-5 Fog, and [[Omen]]\n6 {2d6} crows\n\nOmen\n- a cracked bell\n- a white hare"


class _Recent(Frozen):
    name: str = "recent"
    tables: tuple[str, ...]


TABLES = SavedKind("random table", RandomTable, MOST_TABLES, "/random delete")  # not a message
RECENT = SavedKind("recent tables", _Recent, 1, "/forget-me")  # not a message


class RestoreTables(Restore):
    kind = "RestoreTables"
    saved_kind = TABLES


async def _ours(context: Context, language: Language | None = None) -> Sequence[RandomTable]:
    table = (await context.known_head()).table
    return GAMES[table.game].random_tables(table, language or context._language_for(private=False)) if table else ()


async def _recent(context: Context) -> tuple[str, ...]:
    return next((each.tables for each in await context.services.library.all(RECENT, context.user)), ())


async def table_names(context: Context) -> list[Word]:
    """Return the tables that a user can roll: those rolled lately, their others, then the channel's game's."""
    own = await context.services.library.names(TABLES, context.user)
    ours = zip(await _ours(context, ENGLISH), await _ours(context), strict=True)
    names = [*own, *(Word(each.name) for english, each in ours if not ours_among(english.name, own))]
    recent = await _recent(context)
    return sorted(names, key=lambda name: recent.index(name) if name in recent else len(recent))


async def own_tables(context: Context, names: Iterable[str], besides: Sequence[RandomTable] = ()) -> list[RandomTable]:
    """Return those of the named tables that the user has, and all of theirs that these roll, but for `besides`."""
    library = context.services.library
    unread = {fold(name) for name in await library.names(TABLES, context.user)} - {fold(each.name) for each in besides}
    found: list[RandomTable] = []
    while wanted := unread & set(map(fold, names)):
        unread -= wanted
        read = await library.several(TABLES, context.user, wanted)
        found += read
        names = [name for each in read for name in each.others]
    return found


async def _with_its_tables(context: Context, action: RollTable) -> RollTable:
    if not (names := await table_names(context)):
        raise RuleError(Text("You have no random table yet. /random define makes one."))
    english = await _ours(context, ENGLISH)
    typed = as_named(action.name, names, (each.name for each in english))
    name = str(find_named(typed, names, Text("random table of yours")))
    own = await own_tables(context, [name])
    return action.but(name=name, tables=tuple(_with_ours(own, english, await _ours(context))))


async def _prepared(context: Context, action: RollTable) -> Action | Screen:
    action = await _with_its_tables(context, action)
    if (recent := await _recent(context))[:1] != (action.name,):
        latest = tuple(dict.fromkeys([action.name, *recent]))[:_MOST_RECENT]
        await context.services.library.save(RECENT, context.user, [_Recent(tables=latest)])
    return action if await can_be_logged(context) else RollOutsideAGame(name=action.name, rolled=action.rolled)


class RollOutsideAGame(Query):
    kind = "RollOutsideAGame"
    private = False
    name: str
    rolled: str | None = None

    async def draw(self, context: Context) -> Card:
        action = await _with_its_tables(context, RollTable(name=self.name, rolled=self.rolled))
        dice = Dice(action, lambda _, sides: context.services.ledger.draw(sides), real=False)
        event = table_rolled(action, dice)
        dice.finish()
        title, *lines = tell(event)
        buttons = [Choice(Text("Roll again"), self.but(rolled=None)), shortcut("tables")]
        notes = [
            Text("Rolled by {player}", player=context.actor.name),
            *([Text("Entered from real dice")] if self.rolled else ()),
        ]
        return Card([title.as_role(Title), *lines], buttons=buttons, small_print=[*notes])


def _rolling(name: str) -> Choice:
    return Choice(Text("Roll {table}", table=str(name)), RollTable(name=name))


async def recent_rolls(context: Context, most: int) -> list[Choice]:
    recent = await _recent(context)
    return [_rolling(name) for name in (await table_names(context))[:most] if name in recent]


class OwnTables(Query):
    kind = "OwnTables"

    async def draw(self, context: Context) -> Card:
        names = await table_names(context)
        count = Text.plural("{count} random table", "{count} random tables", count=len(names))
        hint = Markdown("`/random show` has a table's rows, and `/random delete` takes one away.")
        card = Card([Title(count), Aside(hint)] if names else [Result(Text("You have no random table yet."))])
        card.buttons = [Choice(Text("Define tables…"), DefineTables(), asks="text")]
        spread(card, list(map(_rolling, names)), self.page, Choice("", self))
        return card


def _outline(table: RandomTable) -> Text:
    rows = Text.plural("{count} row", "{count} rows", count=len(table.rows))
    return dotted(bold(table.name), table.dice, rows)


def _rows(rows: Iterable[Row]) -> list[Block]:
    numbered = ((f"{row.low}-{row.high}" if row.high > row.low else str(row.low), row) for row in rows)
    return [Status(Markdown("`{numbers}` {text}", numbers=numbers, text=row.text)) for numbers, row in numbered]


class ShowTable(Query):
    kind = "ShowTable"
    name: str

    async def draw(self, context: Context) -> Card:
        action = await _with_its_tables(context, RollTable(name=self.name))
        table = find_named(action.name, action.tables, Text("random table"))
        credit = Text("This table is ours") if table in await _ours(context) else table.credit
        card = Card([Result(_outline(table))], buttons=[replace(_rolling(table.name), style="main")], again=self)
        card.listing = await context.offloader.run_inline_or_in_thread(
            context.user, 100 * len(table.rows), _rows, table.rows
        )
        card.lines += [Aside(credit)] if credit else []
        return card


def _to_save(tables: Sequence[RandomTable]) -> tuple[list[StoredItem], list[str]]:
    """Return tables as they are stored, and the names of those that they roll."""
    return list(map(stored_item, tables)), [name for each in tables for name in each.others]


class DefineTables(Submission, Operation):
    kind = "DefineTables"
    reads_every_sheet = True

    async def form(self, context: Context) -> Form:
        return Form(
            Text("Define random tables"), Text("A name, then a row on each line"), _EXAMPLE, long=True, takes_file=True
        )

    async def perform(self, context: Context) -> Card:
        try:
            tables, skipped = await context.offloader.read_input(len(self.text), read_tables, self.text, is_slow=True)
            items, others = await context.offloader.run_inline_or_in_thread(
                context.user, len(self.text), _to_save, tables
            )
            known = await own_tables(context, others, besides=tables)
            await context.offloader.run_inline_or_in_thread(
                context.user, len(self.text), require_rollable, tables, known
            )
            replaced, buttons = await RestoreTables.save(context, items)
        except RuleError as problem:
            raise RuleError(sentences(str(problem), Text("Nothing was saved."))) from None
        card = Card([Title(Text.plural("{count} table is saved", "{count} tables are saved", count=len(tables)))])
        if replaced:
            again = Text.plural(
                "That replaced {count} of the same name.",
                "That replaced {count} of the same names.",
                count=len(replaced),
            )
            card.lines.append(Caution(again))
        if skipped:
            left_out = Text.plural(
                "I left out {line}, which is not a row.",
                "I left out {count} lines that are not rows, starting with {line}.",
                count=len(skipped),
                line=quoted(skipped[0]),
            )
            card.lines.append(Caution(left_out))
        card.lines += [
            Aside(credit) for credit in list(dict.fromkeys(each.credit for each in tables if each.credit))[:3]
        ]
        card.listing = [Status(_outline(each)) for each in tables]
        if len(tables) == 1:
            card.listing += _rows(tables[0].rows[:_MOST_PREVIEWED])
        card.buttons = [*buttons, Choice(Text("List my tables"), OwnTables())]
        # Rolling takes this card away, and with it the only copy of what was replaced.
        if not buttons:
            card.buttons.insert(0, replace(_rolling(tables[0].name), style="main"))
        return card


async def _delete(context: Context, name: str) -> Card:
    library = context.services.library
    await context.require_alive()
    old = await library.as_stored(TABLES, context.user, name)
    deleted = str(await library.delete(TABLES, context.user, name))
    way_back = Choice(Text("Bring it back"), RestoreTables(items=tuple(old)))
    card = Card([Result(Markdown("Your table **{name}** is deleted.", name=deleted))], buttons=[way_back])
    if bereft := await library.names_holding(TABLES, context.user, f"[[{deleted}]]"):
        card.lines.append(Caution(Text("⚠️ Rows of {tables} still roll it.", tables=names(bereft[:10]))))
    return card


async def _suggested(context: Context) -> list[str]:
    return list(map(str, await table_names(context)))


_NAMES = suggest(_suggested)


class RandomCommands(commands.GroupCog, group_name="random", group_description="Random tables of your own"):
    @app_commands.command(description="Save random tables of your own. With no option, opens a form", extras=PRIVATE)
    @app_commands.describe(
        text="A name and its rows, with | between them",
        file="Markdown, a list, a sheet, a Foundry VTT export or a Datasworn package",
    )
    async def define(
        self, interaction: discord.Interaction, text: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        await DefineTables().take(Context.of(interaction), text, file)

    @app_commands.command(description="Roll on one of your tables, with or without a game")
    @app_commands.describe(
        name="Which table", rolled="Real dice: the table's, then those in the row from left to right"
    )
    @app_commands.autocomplete(name=_NAMES)
    @plays
    async def roll(self, interaction: discord.Interaction, name: NameText, rolled: LongText | None = None) -> Action:
        return RollTable(name=name, rolled=rolled)

    @app_commands.command(name="list", description="Your tables, the latest rolled first", extras=PRIVATE)
    async def list_own(self, interaction: discord.Interaction) -> None:
        await show(interaction, OwnTables())

    @app_commands.command(name="show", description="A table's rows", extras=PRIVATE)
    @app_commands.describe(name="Which table")
    @app_commands.autocomplete(name=_NAMES)
    async def show_table(self, interaction: discord.Interaction, name: NameText) -> None:
        await show(interaction, ShowTable(name=name))

    @app_commands.command(description="Delete one of your tables", extras=PRIVATE)
    @app_commands.describe(name="Which table")
    @app_commands.autocomplete(name=suggest(from_saved(TABLES)))
    async def delete(self, interaction: discord.Interaction, name: NameText) -> None:
        context = Context.of(interaction)
        await context.answer_privately(await _delete(context, name))


prepare_each(RollTable, _prepared)
