"""Rivenstone as the rest of the engine sees it."""

from collections.abc import Iterable, Mapping

from engine.base.errors import require
from engine.base.model import Action, Actor
from engine.base.names import by_id
from engine.base.wording import Text, term
from engine.core.actions import Adjust
from engine.core.game import Duty, Game
from engine.core.notation import Notation
from engine.core.rulebook import Rule, Rulebook
from engine.core.settings import _LANGUAGE, _UNDO, DICE, PACE, SEATS, Setting, number_from
from engine.core.table import BENCH_SIZE, Player, Thing
from engine.dice.rolling import Die
from engine.rivenstone import dice, eruption, legal, models, vigor
from engine.rivenstone.actions import BurnVigor, Consume, Erupt, FinishHarvest, Harvest
from engine.rivenstone.consume import consume
from engine.rivenstone.dice import MOST_ICONS
from engine.rivenstone.eruption import StonePlay
from engine.rivenstone.harvest import finish_harvest, harvest
from engine.rivenstone.state import (
    DEPOSIT_NAMES,
    MODEL_STATS,
    THRESHOLDS,
    Model,
    RivenstoneSettings,
    RivenstoneTable,
    Warband,
)


def _die_setting(name: str, die: Die) -> Setting:
    about = Text("The {sides} faces of your {die}", sides=len(die.faces), die=term(die.name))
    return Setting(name, about, dice.face_list(die), ("stand-in", ", ".join(die.faces)), unset="stand-in")


class Rivenstone(Game[RivenstoneTable]):
    key = "rivenstone"
    title = "Rivenstone"  # not a message
    credit = "Broken Anvil Miniatures"  # not a message
    table_type = RivenstoneTable
    player_type = Warband
    piece_type = Model
    defaults = RivenstoneSettings()
    piece_counters = ("Tokens",)  # not a message
    settings = (
        Setting(
            "deposits", Text("How many deposits there are"), number_from(1, len(DEPOSIT_NAMES)), ("3", "4", "5", "6")
        ),
        SEATS,
        DICE,
        PACE,
        _UNDO,
        _LANGUAGE,
        _die_setting("shard-die", dice.shard_die(None)),
        _die_setting("skill-die", dice.skill_die(None)),
    )
    notation = Notation(  # not a message
        stats=MODEL_STATS,
        words={rank: ("type", rank) for rank in THRESHOLDS},
        aliases={
            "ing": "ingenuity",
            **dict.fromkeys(("hp", "hit-points", "hitpoints", "health-points", "hlth"), "health"),
            **dict.fromkeys(("inf", "infusion"), "infuse"),
        },
        unusual=("infuse",),
        example="Shard Knight: champion, ingenuity 2, health 8, infuse 3\nTrooper x3: follower, ingenuity 1, health 1",
    )
    rules = Rulebook(
        Rule(Erupt, eruption.erupt, legal.eruptions),
        Rule(Harvest, harvest, legal.harvests),
        Rule(FinishHarvest, finish_harvest, legal.finishes),
        Rule(BurnVigor, vigor.burn_vigor, legal.burns),
        Rule(Consume, consume, legal.consumptions),
    )

    def end_turn(self, play: StonePlay) -> None:
        if holder := by_id(play.table.turn, play.table.players):
            vigor.close_burning(play, holder)
        eruption.end_turn(play, play.table.turn)

    def next_round(self, play: StonePlay) -> None:
        eruption.next_round(play)

    def corrections(self, table: RivenstoneTable) -> Iterable[Adjust]:
        return legal.corrections(table)

    def configured(self, play: StonePlay, setting: str | None) -> None:
        eruption.lay_deposits(play)
        if setting == "seats":
            eruption.take_tokens_off_if_harvested(play)

    def duties(self, table: RivenstoneTable) -> list[Duty]:
        """List harvests and the turn. Each falls due afresh once it is all that the others are waiting for."""
        harvesting = [each.id for each in table.still_harvesting]
        occasion = 2 * table.eruptions
        harvests = [Duty(each, "harvest", occasion + (table.turn not in harvesting)) for each in harvesting]
        return [*harvests, *(Duty(each.player, "turn", occasion + (not harvesting)) for each in super().duties(table))]

    def settle(self, table: RivenstoneTable, actor: Actor, action: Action) -> RivenstoneTable:
        return vigor.settle(table, actor, action)

    def removed(self, play: StonePlay) -> None:
        vigor.forget_absent(play)

    def joined(self, play: StonePlay, player: Player) -> None:
        super().joined(play, player)
        table = play.table
        # A lone player's eruption had nobody to pass the turn to until now.
        if table.eruption and table.eruption.player == table.turn and len(table.players) == 2:
            play.change(turn=player.id)

    def adjusted(self, play: StonePlay, thing: Thing | None, stat: str) -> None:
        if isinstance(thing, Model):
            models.adjusted(play, thing, stat)

    def require_within_limits(self, table: RivenstoneTable) -> None:
        if eruption := table.eruption:
            require(eruption.deposit in list(DEPOSIT_NAMES), "the eruption is of no deposit")
            # Those who have left since still have their harvests on it.
            most = MOST_ICONS * (table.settings.seats + BENCH_SIZE)
            require(len(eruption.harvests) <= most, "an eruption is over-harvested")

    def named_dice(self, settings: RivenstoneSettings) -> Mapping[str, Die]:
        return {"shard": dice.shard_die(settings.shard_die), "skill": dice.skill_die(settings.skill_die)}
