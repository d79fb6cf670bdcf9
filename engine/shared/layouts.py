"""Reading a map from a size or a layout, and the ready-made ones, which are of our own drawing."""

import re

from engine.base.errors import RuleError
from engine.base.names import _english_for, fold
from engine.base.text import listed, quoted
from engine.base.wording import Text, term
from engine.core.grid import FLOOR, FOES_START, MOST_SQUARES, WALKERS_START, WALL, Grid, Marker

USUAL_SIZE = "8x8"
_LONGEST_TEXT = 4 * MOST_SQUARES**2
_SIZE = re.compile(r"(\d{1,6})(?: ?(?:[x×х*,]|by| ) ?(\d{1,6}))?")


def _layout(text: str, **markers: str) -> Grid:
    return Grid(rows=tuple(text.split()), markers=tuple(Marker(name=name, square=at) for name, at in markers.items()))


LAYOUTS = {  # not a message
    "ritual": _layout("##....## #.f..f.# ...f.... .f....f. ..#f.#.. ........ ........ ..#wwww#", Captive="E2"),
    "bridge": _layout("..ffff.. ...ff... ###..### ###..### ###..### ........ ..wwww.."),
    "cave": _layout("###ff..# #..ff... #.##..f. ...##.f. ....#... .w....## ww..#### w..#####"),
    "crypt": _layout(".ff..ff. .#.ff.#. ........ .#....#. ........ .#....#. ........ ##wwww##", Tomb="D1"),
    "ambush": _layout("f.#..#.f ........ #..ww..# ...ww... f......f #......# f.#..#.f"),
}


def _ready_made(text: str) -> Grid | None:
    name = fold(text)
    # A size has digits, and a layout has no letter but f and w.
    if name not in LAYOUTS and re.fullmatch(r"\D*[a-eg-vx-z]\D*", name):
        name = _english_for(name, LAYOUTS) or name
    return LAYOUTS.get(name)


def read_grid(size: str | None, text: str | None) -> Grid:
    """Read a map from a size, or from a layout or a ready-made one's name. With both, they must agree."""
    if size and not text and (ready_made := _ready_made(size)):
        return ready_made
    if not text:
        width, height = _read_size(size or USUAL_SIZE)
        return Grid(rows=(FLOOR * width,) * height)
    grid = _ready_made(text) or Grid(rows=_read_rows(text))
    if size and _read_size(size) != (grid.width, grid.height):
        raise RuleError(
            Text(
                "That layout is {width}x{height}, and the size says {size}. Leave size out.",
                width=grid.width,
                height=grid.height,
                size=quoted(size),
            )
        )
    return grid


def _read_size(text: str) -> tuple[int, int]:
    if not (found := _SIZE.fullmatch(fold(text))):
        raise RuleError(Text("{text} is not a size. Give the squares across and down, like 8x6.", text=quoted(text)))
    size = int(found[1]), int(found[2] or found[1])
    if not all(1 <= each <= MOST_SQUARES for each in size):
        raise RuleError(
            Text(
                "A map is 1 to {most} squares each way, and that is {width}x{height}.",
                most=MOST_SQUARES,
                width=size[0],
                height=size[1],
            )
        )
    return size


def _read_rows(text: str) -> tuple[str, ...]:
    """Split a layout into rows. Discord may have made its line breaks spaces, and a phone three dots one sign."""
    if len(text) > _LONGEST_TEXT:
        raise RuleError(Text("That layout is too large. A map is up to {most} squares each way.", most=MOST_SQUARES))
    if re.fullmatch(r"[a-z]*[a-eg-vx-z][a-z]*", fold(text)):
        raise RuleError(
            Text(
                "There is no layout called {text}. The ready-made ones are {layouts}.",
                text=quoted(text),
                layouts=listed(map(term, LAYOUTS)),
            )
        )
    text = text.replace("…", "...").replace("`", "").strip().lower()
    has_breaks = re.search(r"[|\n\r]", text)
    rows = ["".join(row.split()) for row in re.split(r"[|\n\r]", text)] if has_breaks else text.split()
    rows = list(filter(None, rows))
    if not rows or (not has_breaks and len(rows) > 1 and all(len(row) == 1 for row in rows)):
        raise RuleError(Text("I cannot tell where that layout's rows end. Put | between them, like #.f|...|w.#"))
    if len(rows) > MOST_SQUARES:
        raise RuleError(
            Text.plural(
                "That layout has {count} row, and a map holds {most}.",
                "That layout has {count} rows, and a map holds {most}.",
                count=len(rows),
                most=MOST_SQUARES,
            )
        )
    for number, row in enumerate(rows, 1):
        if strange := next((each for each in row if each not in FLOOR + WALL + WALKERS_START + FOES_START), None):
            raise RuleError(
                Text(
                    "Row {number} has {sign}. Use . for floor, # for a wall, and w and f where each side starts. "
                    "The ready-made layouts are {layouts}.",
                    number=number,
                    sign=quoted(strange),
                    layouts=listed(map(term, LAYOUTS)),
                )
            )
        if len(row) > MOST_SQUARES:
            raise RuleError(
                Text.plural(
                    "Row {number} has {count} square, and a map holds {most} across.",
                    "Row {number} has {count} squares, and a map holds {most} across.",
                    count=len(row),
                    number=number,
                    most=MOST_SQUARES,
                )
            )
        if len(row) != len(rows[0]):
            raise RuleError(
                Text.plural(
                    "Row {number} has {count} square, and row 1 has {first}. Make them the same.",
                    "Row {number} has {count} squares, and row 1 has {first}. Make them the same.",
                    count=len(row),
                    number=number,
                    first=len(rows[0]),
                )
            )
    if all(set(row) == {WALL} for row in rows):
        raise RuleError(Text("That layout is all wall. Use . for floor."))
    return tuple(rows)
