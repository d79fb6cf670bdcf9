"""The screens that any card can lead to. They are only values: `runtime.screens` loads and draws them."""

from cogs.kit.present.cards import Screen


class Recap(Screen):
    """An action's card again. Without `seq`, the current card."""

    kind = "kit.Recap"

    seq: int | None = None


class More(Screen):
    """The less usual choices, for the table or for one thing on it."""

    kind = "kit.More"

    subject: int | None = None


class Pieces(Screen):
    """Every piece, each leading to its own choices. With `everyone`, also the players and the foes."""

    kind = "kit.Pieces"

    everyone: bool = False


class Board(Screen):
    """The whole table in words, and with `picture`, drawn."""

    kind = "kit.Board"

    picture: bool = True
