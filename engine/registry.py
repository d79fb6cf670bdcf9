"""The registry: one line for each game."""

from collections.abc import Collection

from engine.core.game import AnyGame
from engine.fantos.game import Fantos
from engine.riftwalker.game import RiftWalker
from engine.riven.game import Riven
from engine.rivenstone.game import Rivenstone

_ALL: tuple[AnyGame, ...] = (
    Rivenstone(),
    RiftWalker(),
    Fantos(),
    Riven(),
)
GAMES = {game.key: game for game in _ALL}

_switched_off: set[str] = set()


def offer_only(keys: Collection[str]) -> None:
    """Say, at start-up, which games this process starts. `GAMES` keeps them all, so any stored table still plays."""
    _switched_off.clear()
    _switched_off.update(key for key in GAMES if key not in keys)


def offered_games() -> dict[str, AnyGame]:
    return {key: game for key, game in GAMES.items() if key not in _switched_off}
