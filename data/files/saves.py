"""Files that leave the bot: the save, which comes back, and the sheet, for spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from data.db.formats import FORMAT, upgraded
from data.errors import NewerFormat, Unreadable
from data.log.rows import table_from
from engine.base.errors import RuleError, require
from engine.base.limits import FILE_BYTES
from engine.base.model import Frozen, FrozenT
from engine.base.text import decode
from engine.base.wording import Text, term
from engine.core.table import AnyTable
from engine.placings import result_in_a_word
from engine.registry import GAMES
from engine.shared.stats import SheetRow, sheet

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
# Well past what a table that fits in a save can reach.
_LONGEST_LIST = 5_000
_MOST_OBJECTS = 30_000
_FACE = re.compile(r"[\w +-]+")
_FOREIGN = Text("That is not a Shardkeeper save. Make one with /table export, and attach its .json file.")


def write_save(table: AnyTable) -> bytes:
    save = {"shardkeeper": "save", "format": FORMAT, "table": table}
    readable = to_json(save, indent=1)
    return readable if len(readable) <= FILE_BYTES else to_json(save)


def read_save(content: bytes) -> AnyTable:
    save = _parse(content)
    if isinstance(save, dict) and save.get("shardkeeper") == "encounter":
        raise RuleError(Text("That is an encounter, which goes to /foe define."))
    if not isinstance(save, dict) or save.get("shardkeeper") != "save":
        raise RuleError(_FOREIGN)
    version = save.get("format")
    stored = save.get("table")
    try:
        if type(version) is not int or not isinstance(stored, dict):
            raise Unreadable(Text("it has no format or no table"))
        if version <= FORMAT and str(stored.get("game")) not in GAMES:
            raise Unreadable(Text("it is for a game that this bot does not know"))
        if _is_padded(stored):
            raise Unreadable(Text("it lists far more than any table holds"))
        table = table_from(stored, version)
        if missing := _first_missing(table.model_dump(mode="json"), upgraded("table", stored, version)):
            raise Unreadable(Text("{field} is missing", field=missing))
        for tally in table.tallies:
            require(all(map(_FACE.fullmatch, tally.faces)), "a tally has a face that no die has")
        GAMES[table.game].require_within_limits(table)
    except NewerFormat:
        raise RuleError(
            Text("That save is from a newer Shardkeeper. Ask whoever runs this one to upgrade it.")
        ) from None
    except Unreadable as damage:
        raise _damaged(str(damage)) from None
    except ValidationError as error:
        raise _damaged(_first_problem(error)) from None
    except ValueError as broken:
        raise _damaged(str(broken)) from None
    return table


def write_keepsake(kind: str, item: Frozen) -> bytes:
    """Write a saved item, such as an encounter, as a file to hand to someone else."""
    content = {"shardkeeper": kind, "format": FORMAT, kind: item.model_dump(mode="json", exclude_defaults=True)}
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()


def is_a_keepsake(text: str) -> bool:
    """Return whether a text holds a saved item, even one with other words around it, which is then refused as that."""
    return "{" in text and '"shardkeeper"' in text


def read_keepsake(text: str, kind: str, model: type[FrozenT], require_playable: Callable[[FrozenT], None]) -> FrozenT:
    """Read what `write_keepsake` wrote. `require_playable` raises ValueError or RuleError for one that is not."""
    try:
        match json.loads(text.strip("\ufeff\x1a \t\r\n"), object_pairs_hook=_without_repeats):
            case {"shardkeeper": "save"}:
                raise RuleError(Text("That is a saved game, which goes to /table import."))
            case {"shardkeeper": str(given), "format": int(version)} as content if given == kind:
                stored = content.get(kind)
            case _:
                stored = None
        if not isinstance(stored, dict) or _is_padded(stored):
            raise ValueError(Text("it is not a saved {kind}", kind=term(kind)))
        item = model.model_validate(upgraded("keepsake", stored, version))
        require_playable(item)
    except NewerFormat:
        raise RuleError(
            Text("That file is from a newer Shardkeeper. Ask whoever runs this one to upgrade it.")
        ) from None
    except (ValueError, Unreadable, RecursionError) as error:
        reason = _first_problem(error) if isinstance(error, ValidationError) else _reason(error, 160)
        raise RuleError(Text("That file is damaged ({reason}). Ask for it again.", reason=reason)) from None
    return item


def write_sheet(table: AnyTable) -> bytes:
    decided = [SheetRow("table", "", "", "result", word)] if (word := result_in_a_word(table)) else []
    return _write_csv([SheetRow._fields, *decided, *sheet(table)])


def _write_csv(rows: Iterable[Iterable[int | str]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell for cell in row
        )
    # The byte-order mark is what makes Excel read accents correctly.
    return text.getvalue().encode("utf-8-sig")


def _parse(content: bytes) -> Any:
    text = decode(content).strip("\ufeff\x1a")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        if '"shardkeeper"' not in text:
            raise RuleError(_FOREIGN) from None
        if isinstance(error, json.JSONDecodeError):
            raise _damaged(Text("line {number} is not valid JSON", number=error.lineno)) from None
        raise _damaged(_reason(error, 80)) from None


def _first_problem(error: ValidationError) -> str:
    first = error.errors()[0]
    where = ".".join(map(str, first["loc"]))[:80]
    problem = _reason(first["ctx"]["error"] if first["type"] == "value_error" else first["msg"], 160)
    return Text("{place}: {problem}", place=where, problem=problem) if where else problem


def _reason(error: object, most: int) -> str:
    """Return at most so much of an error's words. Only a `Text` that is not cut keeps its template."""
    reason = str(error)
    return reason if len(reason) <= most else reason[:most]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError(Text("a field is given twice"))
    return fields


def _is_padded(stored: Any) -> bool:
    """Whether it lists more than any table does. Validation would take seconds to report every bad item."""
    waiting = [stored]
    objects = 0
    while waiting:
        node = waiting.pop()
        objects += isinstance(node, dict)
        if len(node) > _LONGEST_LIST or objects > _MOST_OBJECTS:
            return True
        waiting += [
            each for each in (node.values() if isinstance(node, dict) else node) if isinstance(each, dict | list)
        ]
    return False


def _first_missing(whole: Any, given: Any) -> str | None:
    """Return a field that validation filled in with its default. A save always has them all."""
    if isinstance(whole, dict) and isinstance(given, dict):
        absent = next((name for name in whole if name not in given and whole[name] is not None), None)
        return absent or _first_missing(list(whole.values()), [given.get(name) for name in whole])
    if isinstance(whole, list) and isinstance(given, list):
        return next(filter(None, map(_first_missing, whole, given)), None)
    return None


def _damaged(reason: str) -> RuleError:
    return RuleError(
        Text(
            "That save is damaged or breaks a rule ({reason}). This table is untouched. Export it afresh.",
            reason=reason,
        )
    )
