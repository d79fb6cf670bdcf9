"""The Discord edge: commands, cards and buttons. It holds no rules."""

from cogs._released import ALIASES

ALIASES.install()


# Registers every game's presenter, so that a card can be drawn whichever module is imported first.
import cogs.all  # noqa: F401
