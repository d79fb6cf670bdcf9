"""/harvest belongs to two games, so it is registered once and routed by the channel's."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import act
from cogs.kit.runtime.options import PLAYER, PLAYERS, ROLLED, LongText, NameText, Number, from_table, suggest
from engine.base.errors import Option, Question, RuleError
from engine.base.model import Action
from engine.base.text import listed
from engine.fantos import actions as fantos
from engine.fantos.state import FantosTable
from engine.registry import GAMES
from engine.rivenstone import actions as rivenstone
from engine.rivenstone.state import RivenstoneTable

_MODELS = suggest(from_table(RivenstoneTable, lambda table, _: [each for each in table.pieces if each.can_harvest]))
_LEGACIES = suggest(from_table(FantosTable, lambda table, _: table.usable), several=True)


async def _harvesters(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await _MODELS(interaction, typed) or await _LEGACIES(interaction, typed)


class HarvestCommand(commands.Cog):
    @app_commands.command(description="Rivenstone: harvest one shard. Fantos: task Legacies for a Harvest")
    @app_commands.rename(with_="with")
    @app_commands.describe(
        with_="A model; or in Fantos, Legacies or bare Harvest stats, like 2, 2",
        ingenuity="Rivenstone: Ingenuity for this roll",
        focus="Rivenstone: burn a vigor, so that focus succeeds",
        mine="Rivenstone: mine a deposit in Tight range, with no eruption",
        bonus="Fantos: what Laborers add",
        rolled=f"{ROLLED}, like fist blank, or 1 2",
        player=PLAYER,
    )
    @app_commands.autocomplete(with_=_harvesters, player=PLAYERS)
    async def harvest(
        self,
        interaction: discord.Interaction,
        with_: LongText | None = None,
        ingenuity: Number | None = None,
        focus: bool = False,
        mine: bool = False,
        bonus: Number | None = None,
        rolled: LongText | None = None,
        player: NameText | None = None,
    ) -> None:
        actions: dict[str, Action] = {
            "rivenstone": rivenstone.Harvest(
                model=with_, ingenuity=ingenuity, focus=focus, mine=mine, rolled=rolled, player=player
            ),
            "fantos": fantos.Harvest(legacies=with_, bonus=bonus or 0, rolled=rolled, player=player),
        }
        # The options that each game has no use for.
        foreign: dict[str, dict[str, object]] = {
            "rivenstone": {"bonus": bonus},
            "fantos": {"ingenuity": ingenuity is not None, "focus": focus, "mine": mine},
        }
        fitting = [game for game in actions if not any(foreign[game].values())]
        game = await Context.of(interaction).game()
        if game in fitting:
            await act(interaction, actions[game])
        elif game in actions or not fitting:
            game = game if game in actions else "rivenstone"
            stray = listed(name for name, value in foreign[game].items() if value)
            raise RuleError(f"A harvest in {GAMES[game].title} takes no {stray}. Leave that out.")
        elif game is not None or len(fitting) == 1:
            await act(interaction, actions[fitting[0]])
        else:
            raise Question("Which game is this?", [Option(GAMES[key].title, action) for key, action in actions.items()])
