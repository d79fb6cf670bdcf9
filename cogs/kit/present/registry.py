"""Each game's presenter, by the game's key. `cogs.all` fills this in, since the kit imports no game."""

from cogs.kit.present.presenter import AnyPresenter

_PRESENTERS: dict[str, AnyPresenter] = {}


def register_presenter(game: str, presenter: AnyPresenter) -> None:
    _PRESENTERS[game] = presenter


def presenter_for(game: str) -> AnyPresenter:
    return _PRESENTERS[game]
