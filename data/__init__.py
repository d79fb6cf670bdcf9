"""Tables as they are stored: the database, the log of actions, undo and save files."""

from data._released import ALIASES

ALIASES.install()
