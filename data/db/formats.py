"""Format versions. Old data is upgraded as it is read, dict to dict, and never rewritten."""

import copy
from collections.abc import Callable
from typing import Any, Literal

from data.errors import NewerFormat, Unreadable
from engine.base.wording import Text

FORMAT = 7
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


def _from_format_2(part: Part, stored: Json) -> Json:
    """Format 2 had no counters, conditions on every piece, or pace, and its first seat always began."""
    if part != "table":
        return stored
    table = copy.deepcopy(stored)
    game = table.get("game")
    benched = _objects(table.get("bench"))
    players = [*_objects(table.get("players")), *_objects([each.get("player") for each in benched])]
    pieces = [piece for holder in (table, *benched) for piece in _objects(holder.get("pieces"))]
    additions: list[tuple[list[Json], Json]] = [
        (_objects([table.get("settings")]), {"pace": "live"}),
        ([*players, *pieces, *_objects(table.get("foes"))], {"counters": []}),
        (pieces, {"conditions": []}),
        ([table], {"starter": players[0].get("id") if players else None}),
    ]
    if game == "rivenstone":
        additions += [(players, {"course": []}), ([table], {"also_burnable": []})]
        additions.append((_objects([table.get("eruption")]), {"done": []}))
    elif game == "fantos":
        additions += [(players, {"crew": []}), ([table], {"drew_zodraz": False})]
    elif game == "riven":
        for activation in _objects([table.get("activation")]):
            active = [each for each in pieces if each.get("id") == activation.get("model")]
            additions += [([activation], {"side": 0 if each.get("enemy") else each.get("owner")}) for each in active]
    for holders, fields in additions:
        for holder in holders:
            holder.update(fields | holder)
    return table


def _from_format_3(part: Part, stored: Json) -> Json:
    """In format 3 a Rift Walker fight had no morale or objectives, and its GM was whoever sat down first."""
    if part != "table" or stored.get("game") != "riftwalker":
        return stored
    table = {"gm_is_settled": True} | copy.deepcopy(stored)
    for holders, fields in (
        (_objects([table.get("settings")]), {"morale": "off"}),
        (_objects(table.get("foes")), {"steadied": 0, "objective": False}),
    ):
        for holder in holders:
            holder.update(fields | holder)
    return table


def _from_format_4(part: Part, stored: Json) -> Json:
    """Format 4 had no combat damage, critical wounds, timed conditions or Powers, and took every seat as played.

    Its remarks and rolls' purposes are English, and are read as they are.
    """
    if part != "table":
        return stored
    table = copy.deepcopy(stored)
    benched = _objects(table.get("bench"))
    seated = _objects(table.get("players"))
    gone = _objects([each.get("player") for each in benched])
    pieces = [piece for holder in (table, *benched) for piece in _objects(holder.get("pieces"))]
    additions: list[tuple[list[Json], Json]] = [(seated, {"has_moved": True}), (gone, {"has_moved": False})]
    additions.append(([table], {"clocks": []}))
    if table.get("game") == "riftwalker":
        additions.append((_objects([table.get("settings")]), {"wounds": "off", "gm": "player"}))
        additions.append((pieces, {"powers": [], "power_dice": 3, "power_dice_max": 3, "away": False}))
        additions += [(pieces, {"critical_wounds": 0}), (_objects(table.get("foes")), {"timers": []})]
    else:
        additions.append((pieces, {"timers": []}))
    if table.get("game") == "rivenstone":
        additions.append((_objects([each.get("score") for each in (*seated, *gone)]), {"combat_damage": 0}))
    for holders, fields in additions:
        for holder in holders:
            holder.update(fields | holder)
    return table


def _from_format_5(part: Part, stored: Json) -> Json:
    """In format 5 everyone took their own seat, no removal held, and undo never asked."""
    if part != "table":
        return stored
    table = {"is_reserved": False, "removed": []} | copy.deepcopy(stored)
    gone = [each.get("player") for each in _objects(table.get("bench"))]
    for holders, fields in (
        (_objects([table.get("settings")]), {"undo": "free"}),
        ([*_objects(table.get("players")), *_objects(gone)], {"is_unconfirmed": False}),
    ):
        for holder in holders:
            holder.update(fields | holder)
    return table


def _from_format_6(part: Part, stored: Json) -> Json:
    """Format 6 had only English, and a game that began in it stays so."""
    if part != "table" or not isinstance(stored.get("settings"), dict):
        return stored
    return stored | {"settings": {"language": "en"} | stored["settings"]}


def _objects(listed: object) -> list[Json]:
    """A damaged save can hold anything, and is refused for it after the upgrade."""
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


# UPGRADES[n] turns one part of format n into format n + 1.
UPGRADES: dict[int, Callable[[Part, Json], Json]] = {
    1: _from_format_1,
    2: _from_format_2,
    3: _from_format_3,
    4: _from_format_4,
    5: _from_format_5,
    6: _from_format_6,
}


def upgraded(part: Part, stored: Json, version: int) -> Json:
    if version > FORMAT:
        raise NewerFormat(f"format {version} is newer than this release's {FORMAT}")
    if version < 1:
        raise Unreadable(Text("there is no format {version}", version=version))
    for step in range(version, FORMAT):
        stored = UPGRADES[step](part, stored)
    return stored
