"""Fantos as the rest of the engine sees it."""

from collections.abc import Iterable, Mapping
from typing import Any

from engine.base.limits import STAT_MAX
from engine.base.wording import Text
from engine.core.actions import Adjust
from engine.core.game import Duty, Game, GameResult
from engine.core.notation import Notation
from engine.core.rulebook import Rule, Rulebook
from engine.core.settings import _LANGUAGE, _UNDO, DICE, PACE, SEATS, Setting, number_from
from engine.core.table import Player
from engine.dice.rolling import Die
from engine.fantos import actions, harvest, legacies, legal, turns, war
from engine.fantos.state import PROFILE, Citadel, FantosSettings, FantosTable, Legacy, parse_faces, shard_die
from engine.fantos.turns import FantosPlay


class Fantos(Game[FantosTable]):
    key = "fantos"
    title = "The Fate of Fantos"  # not a message
    credit = "Imp House"  # not a message
    table_type = FantosTable
    player_type = Citadel
    piece_type = Legacy
    defaults = FantosSettings()
    player_counters = ("Trials",)  # not a message
    piece_counters = ("Tokens",)  # not a message
    settings = (
        Setting(
            "shard-die", Text("The faces of your Shard Die"), parse_faces, ("stand-in", "1, 1, 2, 2, 3, 3"), "stand-in"
        ),
        Setting(
            "trove",
            Text("The shards in the Trove: at the start, or during a game, now"),
            number_from(0, STAT_MAX),
            ("unlimited", "50"),
            "unlimited",
            stays_with_its_game=True,
        ),
        SEATS,
        DICE,
        PACE,
        _UNDO,
        _LANGUAGE,
    )
    # not a message
    notation = Notation(  # not a message
        stats=PROFILE,
        aliases={**dict.fromkeys(("harvesting", "harv", "har", "hrv"), "harvest"), "warring": "war"},
        example="Bowman: harvest 2, war 3\nCook: harvest 2, war 1",
    )
    rules = Rulebook(
        Rule(actions.Harvest, harvest.harvest, legal.harvests),
        Rule(actions.War, war.war, legal.wars),
        Rule(actions.Tribute, legacies.tribute, legal.tributes),
        Rule(actions.Labor, harvest.labor, legal.laborers),
        Rule(actions.CancelHarvest, harvest.cancel, legal.cancellations),
        Rule(actions.Defend, war.defend, legal.defences),
        Rule(actions.MoveShards, war.move_shards, legal.spoils),
        Rule(actions.Hire, legacies.hire, legal.hires),
        Rule(actions.DrawZodraz, turns.draw_zodraz, legal.last_rounds),
    )

    def end_turn(self, play: FantosPlay) -> None:
        turns.hand_on(play, play.table.next_up)

    def inherit_turn(self, play: FantosPlay, side: int | None) -> None:
        turns.hand_on(play, play.table.first_with_a_turn(side))

    def come_round(self, play: FantosPlay) -> None:
        turns.count_a_round(play)

    def joined(self, play: FantosPlay, player: Player) -> None:
        super().joined(play, player)
        turns.join_the_last_round(play, player)

    def next_round(self, play: FantosPlay) -> None:
        turns.next_round(play)

    def hand_turn(self, play: FantosPlay, side: int) -> None:
        turns.hand_turn(play, side)

    def result(self, table: FantosTable) -> GameResult | None:
        if not (table.ended or table.is_played_out):
            return None
        return GameResult(tuple(citadel.name for place, citadel in table.standings() if place == 1))

    def duties(self, table: FantosTable) -> list[Duty]:
        """Wait for the defender while a War is unanswered. The attacker's turn goes on after that."""
        if (battle := table.battle) and battle.defence is None:
            return [Duty(battle.defender, "war", battle.id)]
        due = table.first_with_a_turn(table.turn)
        return [] if table.is_played_out or due is None else [Duty(due, "turn")]

    def set_for_this_game(self, play: FantosPlay, setting: str, value: Any) -> bool:
        """Take a Trove that is set once play has begun as what is left of it, and not as how games start."""
        if is_a_correction := setting == "trove" and play.table.starter is not None:
            play.change(trove=value)
        return is_a_correction

    def corrections(self, table: FantosTable) -> Iterable[Adjust]:
        return legal.corrections(table)

    def configured(self, play: FantosPlay, setting: str | None) -> None:
        if setting in (None, "trove"):
            play.change(trove=play.table.settings.trove)

    def removed(self, play: FantosPlay) -> None:
        turns.forget_absent(play)

    def named_dice(self, settings: FantosSettings) -> Mapping[str, Die]:
        return {"shard": shard_die(settings.shard_die)}
