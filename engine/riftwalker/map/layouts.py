"""Reading a map from a size or a layout, and the ready-made ones, which are of our own drawing."""

import re

from engine.base.errors import RuleError
from engine.base.names import fold
from engine.base.text import counted, listed, quoted
from engine.riftwalker.map.grid import FLOOR, FOES_START, MOST_SQUARES, WALKERS_START, WALL, Grid, Marker

USUAL_SIZE = "8x8"
_LONGEST_TEXT = 4 * MOST_SQUARES**2
_SIZE = re.compile(r"(\d{1,6})(?: ?(?:[x×х*,]|by| ) ?(\d{1,6}))?")


def _layout(text: str, **markers: str) -> Grid:
    return Grid(rows=tuple(text.split()), markers=tuple(Marker(name=name, square=at) for name, at in markers.items()))


LAYOUTS = {
    "ritual": _layout("##....## #.f..f.# ...f.... .f....f. ..#f.#.. ........ ........ ..#wwww#", Captive="E2"),
    "bridge": _layout("..ffff.. ...ff... ###..### ###..### ###..### ........ ..wwww.."),
    "cave": _layout("###ff..# #..ff... #.##..f. ...##.f. ....#... .w....## ww..#### w..#####"),
    "crypt": _layout(".ff..ff. .#.ff.#. ........ .#....#. ........ .#....#. ........ ##wwww##", Tomb="D1"),
    "ambush": _layout("f.#..#.f ........ #..ww..# ...ww... f......f #......# f.#..#.f"),
}
# Where the sample foes stand on the map of their own fight.
RITUAL_POSTS = {
    "Elder Beast": ("D3",),
    "Elite Cultist Warlock": ("C2", "F2"),
    "Cultist": ("B4", "D5", "G4"),
    "Well of Lost Souls": ("A8",),
}


def read_grid(size: str | None, text: str | None) -> Grid:
    """`text` is a layout, or the name of a ready-made one. With both, they must agree."""
    if size and not text and fold(size) in LAYOUTS:
        return LAYOUTS[fold(size)]
    if not text:
        width, height = _read_size(size or USUAL_SIZE)
        return Grid(rows=(FLOOR * width,) * height)
    grid = LAYOUTS.get(fold(text)) or Grid(rows=_read_rows(text))
    if size and _read_size(size) != (grid.width, grid.height):
        raise RuleError(f"That layout is {grid.width}x{grid.height}, and the size says {quoted(size)}. Leave size out.")
    return grid


def _read_size(text: str) -> tuple[int, int]:
    if not (found := _SIZE.fullmatch(fold(text))):
        raise RuleError(f"{quoted(text)} is not a size. Give the squares across and down, like 8x6.")
    size = int(found[1]), int(found[2] or found[1])
    if not all(1 <= each <= MOST_SQUARES for each in size):
        raise RuleError(f"A map is 1 to {MOST_SQUARES} squares each way, and that is {size[0]}x{size[1]}.")
    return size


def _read_rows(text: str) -> tuple[str, ...]:
    """Discord turns the line breaks of a pasted option into spaces, and a phone turns three dots into one sign."""
    if len(text) > _LONGEST_TEXT:
        raise RuleError(f"That layout is too large. A map is up to {MOST_SQUARES} squares each way.")
    if re.fullmatch(r"[a-z]*[a-eg-vx-z][a-z]*", fold(text)):
        raise RuleError(f"There is no layout called {quoted(text)}. The ready-made ones are {listed(LAYOUTS)}.")
    text = text.replace("…", "...").replace("`", "").strip().lower()
    has_breaks = re.search(r"[|\n\r]", text)
    rows = ["".join(row.split()) for row in re.split(r"[|\n\r]", text)] if has_breaks else text.split()
    rows = list(filter(None, rows))
    if not rows or (not has_breaks and len(rows) > 1 and all(len(row) == 1 for row in rows)):
        raise RuleError("I cannot tell where that layout's rows end. Put | between them, like #.f|...|w.#")
    if len(rows) > MOST_SQUARES:
        raise RuleError(f"That layout has {len(rows)} rows, and a map holds {MOST_SQUARES}.")
    for number, row in enumerate(rows, 1):
        if strange := next((each for each in row if each not in FLOOR + WALL + WALKERS_START + FOES_START), None):
            raise RuleError(
                f"Row {number} has {quoted(strange)}. Use . for floor, # for a wall, and w and f "
                f"where Walkers and foes start. The ready-made layouts are {listed(LAYOUTS)}."
            )
        if len(row) > MOST_SQUARES:
            raise RuleError(f"Row {number} has {len(row)} squares, and a map holds {MOST_SQUARES} across.")
        if len(row) != len(rows[0]):
            raise RuleError(
                f"Row {number} has {counted(len(row), 'square')}, and row 1 has {len(rows[0])}. Make them the same."
            )
    if all(set(row) == {WALL} for row in rows):
        raise RuleError("That layout is all wall. Use . for floor.")
    return tuple(rows)
