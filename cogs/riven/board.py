"""A RIVEN table in words and as a picture."""

from cogs.kit.present.markdown import bold, dotted, plain
from cogs.kit.present.picture import DieMark, Mark, Picture, Row
from engine.base.text import counted
from engine.riven.state import ATTRIBUTES, Model, RivenTable


def state_of(model: Model) -> str:
    return "Down" if model.down else "activated" if model.activated else "ready"


def counters(model: Model) -> str:
    return dotted(model.momentum and f"Momentum {model.momentum}", model.strain and f"Strain {model.strain}")


def board(table: RivenTable) -> list[str]:
    lines = []
    for side, name in table.sides().items():
        lines += ["", dotted(bold(name), "has the turn" if side == table.turn else "")]
        for model in table.models_of(side):
            profile = (f"{table.attribute_name(attribute)} {getattr(model, attribute)}" for attribute in ATTRIBUTES)
            lines.append(f"- {dotted(plain(model.name), state_of(model), counters(model))}")
            lines.append(f"-# {dotted(model.mettle and f'Mettle {model.mettle}+', *profile)}")
    return lines[1:]


def picture(table: RivenTable) -> Picture:
    rows = []
    for side, name in table.sides().items():
        rows.append(Row(name, ["has the turn"] if side == table.turn else [], heading=True))
        rows += [Row(model.name, _marks(model), out=model.down) for model in table.models_of(side)]
    standing = ", ".join(f"{name} has {_standing(table, side)}" for side, name in table.sides().items())
    subtitle = "Mo is Momentum, St is Strain, and + is Mettle"
    return Picture("RIVEN", subtitle, rows, f"RIVEN board. {table.turn_name or 'Nobody'} has the turn. {standing}.")


def summary(table: RivenTable) -> list[str]:
    lines = []
    for side, name in table.sides().items():
        lines.append(f"{bold(name)} has {_standing(table, side)}")
        lines += [f"- {dotted(plain(m.name), 'Down' if m.down else '', counters(m))}" for m in table.models_of(side)]
    return lines


def _standing(table: RivenTable, side: int) -> str:
    models = table.models_of(side)
    return f"{sum(not model.down for model in models)} of {counted(len(models), 'model')} standing"


def _marks(model: Model) -> list[Mark]:
    marks: list[Mark] = [state_of(model)]
    if model.momentum:
        marks.append(DieMark("Mo", str(model.momentum), "#f2b441"))
    if model.strain:
        marks.append(DieMark("St", str(model.strain), "#ff8a80"))
    if model.mettle:
        marks.append(DieMark("", f"{model.mettle}+", "#f4f6fb"))
    return marks
