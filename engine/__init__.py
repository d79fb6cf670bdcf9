"""The rules. Nothing here touches Discord, a database, a clock or global randomness."""

from engine._released import ALIASES

ALIASES.install()
