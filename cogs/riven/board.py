"""A RIVEN table in words and as a picture."""

from collections.abc import Callable

from cogs.kit.present.blocks import GAP, Block, Result, Status
from cogs.kit.present.ending import progress, whose_turn, winners
from cogs.kit.present.markdown import Markdown, bold, bullet, dotted
from cogs.kit.present.marks import counters_of, drawn_marks_of, marks_of
from cogs.kit.present.picture import DieSymbol, Picture, Row, Symbol, legend_of_dice
from cogs.riven._mission_words import how_it_stands
from engine.base.names import by_id, fold
from engine.base.wording import Series, Text
from engine.core.table import Player
from engine.registry import GAMES
from engine.riven.state import ATTRIBUTES, ENEMY, Model, RivenTable

_ACTIVATED = DieSymbol("", "✓", "#b4bdd2")
_METTLE = "#f4f6fb"
_MOMENTUM = Text("Mo")
_STRAIN = Text("St")


def state_of(model: Model) -> str:
    if model.down:
        return Text("Down")
    return Text("activated") if model.activated else Text("ready")


def counters(model: Model) -> str:
    momentum = model.momentum and Text("Momentum {momentum}", momentum=model.momentum)
    strain = model.strain and Text("Strain {strain}", strain=model.strain)
    return dotted(momentum, strain, *marks_of(model))


def board(table: RivenTable) -> list[Block]:
    lines: list[Block] = [Result(winners(table))] if winners(table) else []
    if mission := table.mission:
        lines += [Status(mission.place), Status(bold(mission.goal.words), how_it_stands(table, mission))]
    for side, name in table.sides().items():
        if lines:
            lines.append(GAP)
        lines.append(Status(dotted(bold(name), *_turn_note(table, side), *_own(table, side, counters_of))))
        for model in table.models_of(side):
            state = state_of(model) if model.down or not table.ended else ""
            lines.append(Status(bullet(dotted(_name(table, model), state, counters(model))), _profile(table, model)))
    return lines


def picture(table: RivenTable) -> Picture:
    rows = []
    standing = []
    for side, name in table.sides().items():
        rows.append(Row(name, [*_own(table, side, drawn_marks_of), *_turn_note(table, side)], heading=True))
        rows += [Row(_name(table, model), _symbols(table, model), out=model.down) for model in table.models_of(side)]
        standing.append(_standing(table, side, name))
    legend = legend_of_dice(rows, {_MOMENTUM: Text("Momentum"), _STRAIN: Text("Strain")})
    if any(model.mettle and not model.down for model in table.pieces):
        legend.append(Row(Text("Mettle"), [DieSymbol("", "+", _METTLE)]))
    if any(_ACTIVATED in row.marks for row in rows):
        legend.append(Row(Text("activated"), [_ACTIVATED]))
    title = GAMES[table.game].title
    subtitle = progress(table, whose_turn(table))
    alt = Text("{game} board. {progress}. {holdings}.", game=title, progress=subtitle, holdings=Series(", ", standing))
    return Picture(title, subtitle, rows, alt, legend)


def summary(table: RivenTable) -> list[Block]:
    """Return each side with its models, as one block."""
    blocks: list[Block] = []
    for side, name in table.sides().items():
        if side in table.helpers or (table.mission and side == ENEMY):
            continue
        heading = dotted(_standing(table, side, bold(name)), *_own(table, side, counters_of))
        models = [
            dotted(_name(table, model), state_of(model) if model.down else "", counters(model))
            for model in table.models_of(side)
        ]
        blocks += [GAP, Status(heading, *map(bullet, models))]
    return blocks[1:]


def _profile(table: RivenTable, model: Model) -> Text:
    mettle = model.mettle and Text("Mettle {mettle}+", mettle=model.mettle)
    attributes = [
        Text("{stat} {value}", stat=table.attribute_name(each), value=getattr(model, each)) for each in ATTRIBUTES
    ]
    return Markdown("-# {text}", text=dotted(mettle, *attributes))


def _standing(table: RivenTable, side: int, name: str) -> Text:
    models = table.models_of(side)
    return Text.plural(
        "{side} has {standing} of {count} model standing",
        "{side} has {standing} of {count} models standing",
        count=len(models),
        side=name,
        standing=sum(not model.down for model in models),
    )


def _own(table: RivenTable, side: int, words: Callable[[Player], list[str]]) -> list[str]:
    """Return a player's counters. The Enemy has no seat to keep any on."""
    return words(player) if (player := by_id(side, table.players)) else []


def _turn_note(table: RivenTable, side: int) -> list[str]:
    if side == table.turn and not table.ended:
        return [Text("has the turn")]
    return [Text("helps")] if side in table.helpers else []


def _name(table: RivenTable, model: Model) -> str:
    """Return a model's name, with its owner only for the Enemy's namesakes, which any player may have brought."""
    has_namesake = model.enemy and sum(fold(each.name) == fold(model.name) for each in table.models_of(model.side)) > 1
    return table.label(model) if has_namesake else model.name


def _symbols(table: RivenTable, model: Model) -> list[Symbol]:
    symbols: list[Symbol] = [*drawn_marks_of(model)]
    if model.activated and not (model.down or table.ended):
        symbols.append(_ACTIVATED)
    if model.momentum:
        symbols.append(DieSymbol(_MOMENTUM, str(model.momentum), "#f2b441"))
    if model.strain:
        symbols.append(DieSymbol(_STRAIN, str(model.strain), "#ff8a80"))
    if model.down:
        symbols.append(Text("Down"))
    elif model.mettle:
        symbols.append(DieSymbol("", f"{model.mettle}+", _METTLE))
    return symbols
