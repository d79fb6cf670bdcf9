"""Each game in the engine's registry has a package here of the same name."""

import functools
import importlib

from discord.ext import commands

from cogs.kit.presenter import AnyPresenter


@functools.cache
def presenter_for(game: str) -> AnyPresenter:
    presenter: AnyPresenter = importlib.import_module(f"cogs.{game}.cards").PRESENTER
    return presenter


def cogs_for(game: str) -> list[commands.Cog]:
    return [cog() for cog in importlib.import_module(f"cogs.{game}.commands").COGS]
