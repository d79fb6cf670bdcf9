"""The process: command line, settings, the Discord client and the try-out."""

from bot._released import ALIASES

ALIASES.install()
