"""The text of a file that a user has sent: a text file in any encoding, or a workbook."""

import csv
import io
import itertools
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from data.offload import in_worker, read_input
from engine.base.errors import RuleError
from engine.base.limits import FILE_BYTES, ROSTER_LINES, SHEET_COLUMNS, UNPACKED_BYTES
from engine.base.text import decoded, listed, quoted, tidy
from engine.rosters.layout import has_a_header

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_SHEETS = 20
_LAST_ROW_OF_EXCEL = 1 << 20
_NO_WORKBOOK = "I cannot open that as a workbook. Save it as .xlsx with no password, or as CSV, and send it again."


class Upload(NamedTuple):
    """`caveat` is what the reply must say about how it was read."""

    text: str
    caveat: str = ""


async def read_upload(content: bytes) -> Upload:
    if content.startswith((_ZIP, _OLD_OFFICE)):
        return await in_worker(read_workbook, content)
    return await read_input(len(content), read_text, content, is_slow=True)


def read_text(content: bytes) -> Upload:
    found = decoded(content)
    caveat = f"I read that file as {found.encoding}. If the names look wrong, save it as UTF-8 and send it again."
    return Upload(found.text, caveat if found.is_a_guess else "")


def read_workbook(content: bytes) -> Upload:
    """One sheet, as lines of tab-separated cells: the first with a name heading, starting from the one left open."""
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = {title: text for title, text in _sheets(content) if text.strip()}
    except RuleError:
        raise
    except Exception:
        # openpyxl has no error of its own for a damaged file, and lets out whatever went wrong.
        raise RuleError(_NO_WORKBOOK) from None
    if not sheets:
        raise RuleError("That workbook is empty.")
    title = next((title for title, text in sheets.items() if has_a_header(text)), next(iter(sheets)))
    others = listed(quoted(each) for each in sheets if each != title)
    return Upload(sheets[title], f"I read the sheet {quoted(title)}, and left out {others}." if others else "")


def _sheets(content: bytes) -> Iterator[tuple[str, str]]:
    # Only a worker needs it, so the bot's own process is spared its memory.
    import openpyxl

    # zipfile never gives more of a part than its stated size.
    if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > UNPACKED_BYTES:
        raise RuleError(f"That workbook unpacks to over {UNPACKED_BYTES >> 20} MiB. Copy the roster to a new one.")
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False)
    )
    if len(values.worksheets) > _MOST_SHEETS:
        raise RuleError(f"That workbook has over {_MOST_SHEETS} sheets. Copy the roster to a new one.")
    for sheet in sorted(values.worksheets, key=lambda each: each is not values.active):
        if sheet.sheet_state == "visible":
            yield sheet.title, _text_of(sheet, formulas[sheet.title])


def _text_of(sheet: Any, formulas: Any) -> str:
    # The size that a sheet claims may be wrong either way.
    sheet.reset_dimensions()
    formulas.reset_dimensions()
    rows, lines = zip(sheet.iter_rows(), formulas.iter_rows(values_only=True), strict=True), dict[int, list[str]]()
    size = 0
    for number, (cells, typed) in enumerate(itertools.islice(rows, _LAST_ROW_OF_EXCEL), 1):
        if typed.count(None) == len(typed):
            continue
        if number > ROSTER_LINES or typed[SHEET_COLUMNS:].count(None) < len(typed[SHEET_COLUMNS:]):
            raise RuleError(
                f"The sheet {quoted(sheet.title)} spreads past {ROSTER_LINES:,} rows or {SHEET_COLUMNS} columns, "
                f"in row {number:,}. Copy the roster to a new workbook."
            )
        for cell, formula in zip(cells[:SHEET_COLUMNS], typed, strict=False):
            if cell.value is None and formula is not None and cell.data_type == "n":
                raise RuleError(f"{cell.coordinate} is a formula with no result. Open the workbook and save it again.")
        lines[number] = ["" if cell.value is None else tidy(str(cell.value)[:2_000]) for cell in cells[:SHEET_COLUMNS]]
        # One long text can be shared by any number of cells.
        if (size := size + sum(map(len, lines[number]))) > FILE_BYTES:
            raise RuleError(f"The sheet {quoted(sheet.title)} holds too much text. Copy the roster to a new workbook.")
    table, text = [lines.get(number, []) for number in range(1, max(lines, default=0) + 1)], io.StringIO()
    if all(sum(map(bool, row)) <= 1 for row in table):
        return "\n".join(map("".join, table))
    csv.writer(text, delimiter="\t").writerows(table)
    return text.getvalue()
