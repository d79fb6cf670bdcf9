"""The registry: one line for each game."""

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
