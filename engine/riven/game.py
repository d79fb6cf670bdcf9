"""RIVEN as the rest of the engine sees it."""

from collections.abc import Iterable, Sequence

from engine.base.model import Action
from engine.base.wording import ENGLISH, Language, Text
from engine.core.actions import AddPieces, Adjust
from engine.core.game import Duty, Game, GameResult, start_round
from engine.core.notation import Notation
from engine.core.rulebook import Rule, Rulebook
from engine.core.settings import _LANGUAGE, _UNDO, DICE, PACE, SEATS, one_of
from engine.core.table import Piece, Player, Thing
from engine.dice.expression import Expression, Term
from engine.dice.tables import RandomTable
from engine.riven import _missions, _targets, activation, checks, enemy, legal
from engine.riven._mission_tables import tables_in
from engine.riven.actions import (
    Activate,
    ActivateEnemy,
    Complicate,
    Harm,
    LoadHeroes,
    SpendAction,
    StartMission,
    TakeReadyMade,
    Test,
)
from engine.riven.activation import RivenPlay
from engine.riven.ready_made import ready_made, take_ready_made
from engine.riven.state import ATTRIBUTES, ENEMY, POWER_NAMES, PROFILE, Model, RivenSettings, RivenTable

HERO_POINTS = 9
HERO_BEST = 4


class Riven(Game[RivenTable]):
    key = "riven"
    title = "RIVEN"
    credit = Text("the author of “RIVEN Part 1: The Core Rules”")
    table_type = RivenTable
    piece_type = Model
    defaults = RivenSettings()
    settings = (
        one_of("turnover", Text("When a side loses the turn"), "as-written", "two-failures"),
        one_of("flavour", Text("Whether Power is Arcana or Tech"), *POWER_NAMES),
        SEATS,
        DICE,
        PACE,
        _UNDO,
        _LANGUAGE,
    )
    notation = Notation(  # not a message
        stats=PROFILE,
        words={"enemy": ("enemy", True), "hero": ("enemy", False)},
        aliases={
            **dict.fromkeys(("met", "mtl"), "mettle"),
            **dict.fromkeys(("mgt", "mig", "mght"), "might"),
            **dict.fromkeys(("agi", "agl"), "agility"),
            **dict.fromkeys((*POWER_NAMES.values(), "pow", "pwr"), "power"),
        },
        synonyms={
            **dict.fromkeys(("player", "pc", "party", "ally", "friend", "friendly", "good guy", "good"), "hero"),
            **dict.fromkeys(("adventurer", "player character", "my", "our", "me", "mine", "us"), "hero"),
            **dict.fromkeys(("foe", "monster", "villain", "hostile", "bad guy", "baddy", "baddie"), "enemy"),
            **dict.fromkeys(("opponent", "opposition", "adversary", "antagonist", "evil", "bestiary"), "enemy"),
        },
        example="Kara: mettle 3+, might 4, agility 2, wit 2, power 1\nRaider x3: mettle 4+, might 2, enemy",
    )
    rules = Rulebook(
        Rule(Activate, activation.activate, legal.activations),
        Rule(ActivateEnemy, enemy.activate_enemy, legal.enemy_activations),
        Rule(TakeReadyMade, take_ready_made, ready_made),
        Rule(SpendAction, activation.spend_action, legal.plain_actions),
        Rule(Test, checks.roll_test, legal.tests),
        Rule(Harm, _targets.harm, _targets.harms),
        Rule(Complicate, _missions.complicate, _missions.complications),
        Rule(StartMission, _missions.start_mission, lambda table: [] if table.mission else [StartMission()]),
        # A party comes from a player's library, which the table knows nothing of.
        Rule(LoadHeroes, _missions.load_heroes, lambda _: []),
    )

    def end_turn(self, play: RivenPlay) -> None:
        activation.end_turn(play)

    def next_round(self, play: RivenPlay) -> None:
        activation.next_round(play)

    def result(self, table: RivenTable) -> GameResult | None:
        """Name the last side standing. A seat with no models stands in nobody's way."""
        if (winners := _missions.winners(table)) is not None:
            return GameResult(tuple(winners))
        beaten = table.beaten_sides
        sides = table.sides()
        left = [side for side in sides if side not in beaten]
        left = [side for side in left if table.models_of(side)] or left
        return GameResult(tuple(sides[side] for side in left)) if beaten and len(left) <= 1 else None

    def answer(self, play: RivenPlay) -> None:
        _missions.review(play)

    def carry_over(self, play: RivenPlay, old: RivenTable) -> None:
        _missions.carry_over(play, old)

    def sequels(self, table: RivenTable) -> list[Action]:
        return [StartMission()] if table.heroes else []

    def random_tables(self, table: RivenTable | None, language: Language = ENGLISH) -> Sequence[RandomTable]:
        return tables_in((table.settings if table else RivenSettings()).flavour, language)

    def duties(self, table: RivenTable) -> list[Duty]:
        """Wait for the turn's player, who for the enemy is whoever brought its models."""
        if table.turn != ENEMY:
            return super().duties(table)
        runners = {model.owner for model in table.models_of(ENEMY)}
        return [Duty(player.id, "turn") for player in table.players if player.id in runners or not runners]

    def corrections(self, table: RivenTable) -> Iterable[Adjust]:
        return legal.corrections(table)

    def hand_turn(self, play: RivenPlay, side: int) -> None:
        activation.hand_turn(play, side)

    def inherit_turn(self, play: RivenPlay, side: int | None) -> None:
        activation.inherit_turn(play, side)

    def come_round(self, play: RivenPlay) -> None:
        start_round(play)

    def joined(self, play: RivenPlay, player: Player) -> None:
        super().joined(play, player)
        if player.id in play.table.helpers and not isinstance(play.action, AddPieces):
            play.remark(
                Text("{player} helps run this game. /roster add gives them a side of their own.", player=player.name)
            )

    def removed(self, play: RivenPlay) -> None:
        activation.forget_missing_model(play)

    def adjusted(self, play: RivenPlay, thing: Thing | None, stat: str) -> None:
        active = play.table.activation
        if stat == "actions" and isinstance(thing, Model) and active and active.model == thing.id:
            play.change(activation=active.but(left=thing.actions))
        if stat == "down" and isinstance(thing, Model):
            _targets.note_down(play, thing)

    def recruited(self, play: RivenPlay, piece: Piece) -> None:
        if not isinstance(piece, Model) or piece.enemy:
            return
        values = [getattr(piece, attribute) for attribute in ATTRIBUTES]
        if sum(values) != HERO_POINTS or max(values) > HERO_BEST:
            play.remark(
                Text(
                    "{model} has {points} points, the best at {best}. "
                    "A new hero spreads {usual}, with none above {most}.",
                    model=piece.name,
                    points=sum(values),
                    best=max(values),
                    usual=HERO_POINTS,
                    most=HERO_BEST,
                )
            )

    def band(self, expression: Expression, total: int) -> str | None:
        is_a_test = expression.terms == (Term(count=2, sides=6),) and expression.target is None
        return checks.band_of(total) if is_a_test else None
