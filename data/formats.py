"""Format versions. Old data is upgraded as it is read, dict to dict, and never rewritten."""

from collections.abc import Callable
from typing import Any, Literal

from data.errors import NewerFormat, Unreadable

FORMAT = 2
Json = dict[str, Any]
# A keepsake is a saved item: a roster, a foe, an encounter or a server's defaults.
Part = Literal["table", "record", "keepsake"]


def _from_format_1(part: Part, stored: Json) -> Json:
    """Format 1 forgot a lone GM who left with the stats hidden. They were the last user to go on the bench."""
    match part, stored:
        case "table", {"game": "riftwalker", "gm": None, "settings": {"foe_stats": "hidden"}, "bench": [*bench]}:
            for entry in reversed(bench):
                match entry:
                    case {"player": {"id": gm, "guest": False}}:
                        return stored | {"gm": gm}
    return stored


# UPGRADES[n] turns one part of format n into format n + 1.
UPGRADES: dict[int, Callable[[Part, Json], Json]] = {1: _from_format_1}


def upgraded(part: Part, stored: Json, version: int) -> Json:
    if version > FORMAT:
        raise NewerFormat(f"format {version} is newer than this release's {FORMAT}")
    if version < 1:
        raise Unreadable(f"there is no format {version}")
    for step in range(version, FORMAT):
        stored = UPGRADES[step](part, stored)
    return stored
