"""The text of a file that a user has sent: a text file in any encoding, or a workbook."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

from data.workers.offload import Offloader
from engine.base.errors import RuleError
from engine.base.text import decoded, listed, quoted
from engine.base.wording import Language, Text
from engine.registry import GAMES
from engine.rosters._tabs import chosen_tabs
from engine.rosters.headings import AS_ABOVE, AS_ON_THE_LEFT, NO_RESULT
from engine.shared.table_files.reader import NEXT_SHEET

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_NO_WORKBOOK = Text(
    "I cannot open that as a workbook. Save it as .xlsx with no password, or as CSV, and send it again."
)


class Upload(NamedTuple):
    """`caveat` is what the reply must say about how it was read."""

    text: str
    caveat: str = ""


async def _read_upload(
    offloader: Offloader,
    content: bytes,
    game: str | None = None,
    players: Sequence[str] = (),
    languages: Sequence[Language] = (),
) -> Upload:
    """Read a file. The table's `game`, `players` and `languages` choose among a workbook's sheets."""
    if content.startswith((_ZIP, _OLD_OFFICE)):
        return await offloader.in_worker(read_workbook, content, game, players, languages)
    return await offloader.read_input(len(content), read_text, content, is_slow=True)


async def read_every_sheet(offloader: Offloader, content: bytes) -> Upload:
    """Read a file of random tables. Each sheet of a workbook can hold some."""
    if not content.startswith((_ZIP, _OLD_OFFICE)):
        return await _read_upload(offloader, content)
    text = NEXT_SHEET.join((await offloader.in_worker(_sheets_of, content)).values())
    if NO_RESULT in text:
        raise RuleError(Text("That workbook has a formula with no result. Open it and save it again."))
    return Upload(text.translate(str.maketrans("", "", AS_ABOVE + AS_ON_THE_LEFT)))


def require_no_workbook(content: bytes) -> None:
    """Refuse a workbook that was sent as a saved game."""
    if content.startswith((_ZIP, _OLD_OFFICE)):
        raise RuleError(
            Text(
                "That is a workbook or another archive, not a saved game. "
                "A roster goes to /roster add, and a save is the .json file from /table export."
            )
        )


def read_text(content: bytes) -> Upload:
    found = decoded(content)
    caveat = Text(
        "I read that file as {encoding}. If the names look wrong, save it as UTF-8 and send it again.",
        encoding=found.encoding,
    )
    return Upload(found.text, caveat if found.is_a_guess else "")


def _sheets_of(content: bytes) -> dict[str, str]:
    # Only a worker needs openpyxl, so the bot's own process is spared its memory.
    from data.files.workbooks import sheets_of

    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = {title: text for title, text in sheets_of(content) if text.strip()}
    except (RuleError, MemoryError):
        raise
    except Exception:
        # openpyxl has no error of its own for a damaged file, and lets out whatever went wrong.
        raise RuleError(_NO_WORKBOOK) from None
    if not sheets:
        raise RuleError(Text("That workbook is empty."))
    return sheets


def read_workbook(
    content: bytes, game: str | None = None, players: Sequence[str] = (), languages: Sequence[Language] = ()
) -> Upload:
    """Read the sheets that hold a roster for the game, or for any, as lines of tab-separated cells."""
    sheets = _sheets_of(content)
    notations = (GAMES[key].notation._speaking(languages) for key in ([game] if game else GAMES))
    chosen = chosen_tabs(sheets, [each for each in notations if each.stats], players)
    others = listed(quoted(each) for each in sheets if each not in chosen)
    caveat = Text.plural(
        "I read the sheet {sheet}, and left out {others}.",
        "I read the sheets {sheet}, and left out {others}.",
        count=len(chosen),
        sheet=listed(map(quoted, chosen)),
        others=others,
    )
    return Upload("".join(chosen.values()), caveat if others else "")
