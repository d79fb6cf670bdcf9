"""Clocks, the map, the Oracle, notes and random rolls on any game's cards. None shows until a table uses it."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.kit.present import dice_words
from cogs.kit.present.blocks import Aside, Block, Caution, Result, Status, Title
from cogs.kit.present.choices import Choice
from cogs.kit.present.dice import d6
from cogs.kit.present.map_picture import places_in_words
from cogs.kit.present.markdown import Markdown, dotted
from cogs.kit.present.registry import shortcut
from engine.base.model import Event, Rolling
from engine.base.wording import Text, term
from engine.core.table import AnyTable, Markable, RoundClock
from engine.core.tools import (
    ClockStarted,
    ClockTicked,
    DiceRolled,
    MapCleared,
    MapSet,
    Marked,
    Moved,
    Noted,
    NoteErased,
    OracleAnswered,
    RollDice,
    RollTable,
    TableRolled,
    WriteNote,
)
from engine.dice import doubts
from engine.dice.grammar import parse_formula
from engine.dice.rolling import Dice
from engine.shared.notes import erasings_of

_ORACLE = Text("the Oracle")
ABOUT_THE_ORACLE = Markdown(
    "RIVEN's Oracle is unpublished, so mine is a stand-in of ours: a d6 that says “no”, “no, but”, “yes, but” or “yes”."
)


def tell_of_a_tool(event: Event) -> list[Block]:
    match event:
        case OracleAnswered():
            return _answered(event)
        case Noted():
            return _noted(event)
        case TableRolled():
            roll = Text("{dice} rolled {total}", dice=event.dice, total=event.total)
            return [Result(Text("🎲 {table}", table=event.name)), Result(event.text), Aside(dotted(roll, event.credit))]
        case DiceRolled():
            return _dice_rolled(event)
    text = _of_a_clock(event) or _of_the_map(event)
    if isinstance(event, NoteErased):
        text = Markdown("📝 A note on **{holder}** is erased", holder=event.holder)
    if text and isinstance(event, ClockTicked) and event.rounds:
        return [Status(text)]
    return [Result(text)] if text else []


def _of_a_clock(event: Event) -> Text | None:
    match event:
        case ClockStarted(rounds=0):
            return Markdown("⏳ The clock **{clock}** is taken away", clock=event.name)
        case ClockTicked(rounds=0):
            return dotted(Markdown("⏰ **{clock}** **runs out**", clock=event.name), event.says)
        case ClockStarted() | ClockTicked():
            left = Markdown.plural(
                "⏳ **{clock}**: {count} round left",
                "⏳ **{clock}**: {count} rounds left",
                count=event.rounds,
                clock=event.name,
            )
            return dotted(left, event.says) if isinstance(event, ClockStarted) else left
    return None


def _of_the_map(event: Event) -> Text | None:
    match event:
        case MapSet():
            return Text("🗺️ A map is laid out, {width} by {height}", width=event.width, height=event.height)
        case MapCleared():
            return Text("🗺️ The map is put away")
        case Marked(square=str(square)):
            return Markdown("★ **{marker}** is marked on {square}", marker=event.name, square=square)
        case Marked():
            return Markdown("★ The marker **{marker}** is taken away", marker=event.name)
        case Moved(beside=str(other)):
            return Markdown.plural(
                "👣 **{piece}** moves {count} square to {end}, beside {other}",
                "👣 **{piece}** moves {count} squares to {end}, beside {other}",
                count=event.steps,
                piece=event.piece,
                end=event.end,
                other=other,
            )
        case Moved():
            return Markdown.plural(
                "👣 **{piece}** moves {count} square, from {start} to {end}",
                "👣 **{piece}** moves {count} squares, from {start} to {end}",
                count=event.steps,
                piece=event.piece,
                start=event.start,
                end=event.end,
            )
    return None


def _answered(event: OracleAnswered) -> list[Block]:
    roll = d6(event.faces)
    if event.likelihood == "likely":
        roll = Markdown("{faces} It is likely, so the higher die counts.", faces=roll)
    elif event.likelihood == "unlikely":
        roll = Markdown("{faces} It is unlikely, so the lower die counts.", faces=roll)
    else:
        roll = Markdown("Rolled {faces}", faces=roll)
    asked = [Result(event.question, quoted=True)] if event.question else []
    return [Result(Text("🔮 The Oracle says: {answer}", answer=term(event.answer))), *asked, Result(roll)]


def _noted(event: Noted) -> list[Block]:
    if event.heading:
        title: Text = Text("📖 {heading}", heading=event.heading)
    elif not event.text:
        title = Text("📝 A note that has been deleted")
    elif event.holder:
        title = Markdown("📝 A note on **{holder}**", holder=event.holder)
    else:
        title = Markdown("📝 **{player}** writes", player=event.player)
    return [Result(title), Result(event.text)] if event.text else [Result(title)]


def _dice_rolled(event: DiceRolled) -> list[Block]:
    formula = parse_formula(event.dice)
    total, lines = dice_words.told(formula, Dice(Rolling(rolled=event.faces), lambda *_: 0, real=False), None)
    title = dice_words.title_of_a_roll(dotted(event.player, event.label, formula.label), total)
    return [Result(title), *lines, *(Caution(note, small=True) for note in doubts.cautions(event.dice, formula))]


def clocks_in_brief(table: AnyTable, events: Sequence[Event]) -> list[Block]:
    """Return a line for the running clocks that this step has not told of."""
    told = {each.name for each in events if isinstance(each, ClockStarted | ClockTicked)}
    running = [_time_left(clock) for clock in table.clocks if clock.rounds and clock.name not in told]
    return [Status(Text("⏳ {clocks}", clocks=dotted(*running)))] if running else []


def _time_left(clock: RoundClock) -> Text:
    if not clock.rounds:
        return Text("{clock} has run out", clock=clock.name)
    return Text.plural("{clock} in {count} round", "{clock} in {count} rounds", count=clock.rounds, clock=clock.name)


def clocks_and_squares(table: AnyTable) -> list[Block]:
    """Return the board's sections for the clocks and the map."""
    blocks: list[Block] = []
    if table.clocks:
        blocks += [Title(Text("Clocks")), *(Status(dotted(_time_left(each), each.says)) for each in table.clocks)]
    if table.map:
        blocks += [Title(Text("The map")), *(Status(each) for each in places_in_words(table, table.map))]
    return blocks


def notes_on(thing: Markable) -> list[Block]:
    return [
        Status(Text("📝 {number}. {note}", number=number, note=note.text))
        for number, note in enumerate(thing.notes or (), 1)
    ]


def notes_at(table: AnyTable) -> list[Block]:
    """Return the board's section for the notes on pieces."""
    blocks: list[Block] = [
        Status(Markdown("**{holder}**: {note}", holder=table.label(each), note=note.text))
        for each in table.markables()
        for note in each.notes or ()
    ]
    return [Title(Text("Notes")), *blocks] if blocks else []


def noting(thing: Markable) -> list[Choice]:
    erasing = (Choice(each.label, each.action) for each in erasings_of(thing))
    return [Choice(Text("Add a note…"), WriteNote(target=thing.id), asks="text"), *erasing]


def ways_to_roll_again(events: Sequence[Event]) -> list[Choice]:
    again = Text("Roll again")
    for event in events:
        if isinstance(event, TableRolled):
            return [
                Choice(again, RollTable(name=event.name), personal=True),
                replace(shortcut("tables"), is_spare=True),
            ]
        if isinstance(event, DiceRolled):
            formula = parse_formula(event.dice)
            same = RollDice(dice=event.dice, label=event.label)
            others = [
                Choice(dice_words.other_roll(formula, each), same.but(dice=str(each)))
                for each in doubts.other_rolls(event.dice)
            ]
            if other := formula.other_reading:
                others.append(Choice(dice_words.other_way(other), same.but(dice=str(other), rolled=event.faces)))
            return [Choice(again, same, personal=True), *others]
    return []


def stand_ins_among(events: Sequence[Event]) -> list[str]:
    return [_ORACLE] if any(isinstance(event, OracleAnswered) for event in events) else []
