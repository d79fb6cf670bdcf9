"""Each game's presenter, and the ways to screens outside the kit. `cogs.all` fills these in, on first use."""

import importlib
from typing import Literal

from cogs.kit.present.choices import Choice
from cogs.kit.present.presenter import AnyPresenter

Shortcut = Literal["table", "records", "nudge", "map", "tools", "tables", "seat", "league"]

_PRESENTERS: dict[str, AnyPresenter] = {}
_SHORTCUTS: dict[Shortcut, Choice] = {}


def load_games() -> None:
    """Import every game's cards and screens. Until they are needed, cards can be built without discord.py."""
    importlib.import_module("cogs.all")


def register_presenter(game: str, presenter: AnyPresenter) -> None:
    # The built-in ones come first, so that another program can replace them.
    load_games()
    _PRESENTERS[game] = presenter


def presenter_for(game: str) -> AnyPresenter:
    if game not in _PRESENTERS:
        load_games()
    return _PRESENTERS[game]


def register_shortcut(name: Shortcut, choice: Choice) -> None:
    load_games()
    _SHORTCUTS[name] = choice


def shortcut(name: Shortcut) -> Choice:
    if name not in _SHORTCUTS:
        load_games()
    return _SHORTCUTS[name]
