"""RIVEN's presenter."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from cogs.kit.present.battle_map import MapPicture
from cogs.kit.present.blocks import Block, Result, Status
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import MENU_SIZE, Choice, Group
from cogs.kit.present.map_picture import picture_of
from cogs.kit.present.markdown import Markdown, bold, dotted, names, percent
from cogs.kit.present.marks import first_counters_of
from cogs.kit.present.picture import Picture
from cogs.kit.present.presenter import Controls, Presenter, adjust_again, adjust_button, offered
from cogs.kit.present.screens import More, Pieces
from cogs.kit.present.tools import ABOUT_THE_ORACLE
from cogs.riven import board, words
from cogs.riven._mission_words import OURS, how_it_stands, story_of
from cogs.riven.help import TOPICS
from cogs.shared.party import SavedParties
from engine import legal_actions, result
from engine.base.errors import Option
from engine.base.model import Action, Event, Ref
from engine.base.names import by_id
from engine.base.wording import Series, Text, term
from engine.core.actions import Adjust, End, EndTurn
from engine.core.events import Joined, Started, TurnPassed
from engine.core.table import Thing
from engine.core.tools import AskOracle
from engine.riven._targets import wounds_of
from engine.riven.actions import (
    Activate,
    Activated,
    ActivateEnemy,
    Complicate,
    EnemyChose,
    EnemySuggested,
    GoalAdvanced,
    Harm,
    MissionBegan,
    SpendAction,
    StartMission,
    TakeReadyMade,
    Test,
    Twisted,
)
from engine.riven.activation import risk_of
from engine.riven.checks import band_chances, modifier_of
from engine.riven.enemy import _plan_for
from engine.riven.state import ENEMY, METTLES, Model, RivenTable

_MOST_READY = 3
_TEST = Text("🎲 Test something else…")


def _has_the_best_dice(table: RivenTable, action: object) -> bool:
    if not (isinstance(action, Activate) and action.dice and isinstance(action.model, int)):
        return False
    model = by_id(action.model, table.pieces)
    mettle = action.mettle or (model and model.mettle)
    return bool(model and mettle and action.dice == _plan_for(table, model, mettle).dice)


def _chance_to_hit(modifier: int) -> Text:
    chances = band_chances(modifier)
    return Text("{chance} to hit", chance=percent(sum(list(chances.values())[2:], Fraction())))


def _bands(modifier: int) -> Text:
    """Return the odds of each band, for a menu's entry."""
    chances = band_chances(modifier).items()
    return Series(", ", [Text("{band} {chance}", band=band, chance=percent(chance)) for band, chance in chances])


def _test_of(table: RivenTable, model: Model, test: Test) -> Text:
    added = {"attribute": table.attribute_name(test.attribute or ""), "value": getattr(model, test.attribute or "")}
    if target := next((each for each in table.pieces if each.id == test.target), None):
        return Text("Test {attribute} +{value} on {target}", target=table.label(target), **added)
    return Text("Test {attribute} +{value} for the goal" if test.target else "Test {attribute} +{value}", **added)


def _turn(table: RivenTable, side: str) -> Text:
    models = table.models_of(table.turn)
    ready = models and Text("{ready} of {models} ready", ready=sum(each.ready for each in models), models=len(models))
    if table.activation and table.activation.left and table.finishing_side is not None:
        turn = Markdown("Then it is **{side}'s turn**", side=side)
        return dotted(turn, Text("Round {round}", round=table.round))
    return dotted(Markdown("**{side}'s turn**", side=side), ready, Text("Round {round}", round=table.round))


class RivenPresenter(Presenter[RivenTable]):
    emoji = "⚔️"
    colour = 0xE0803A
    first_command = "/activate"
    asides = (EnemyChose, EnemySuggested)
    topics = TOPICS

    def tell(self, event: Event) -> list[Block]:
        return words.tell(event)

    def story(self, table: RivenTable, events: Sequence[Event]) -> tuple[list[Block], Sequence[Event]]:
        """Leave the turn's passing to the status while the model that lost it still has actions."""
        if any(isinstance(each, Activated) and each.actions for each in events):
            return [], [each for each in events if not isinstance(each, TurnPassed)]
        if any(isinstance(each, MissionBegan) for each in events):
            # The title and the status say as much.
            return [], [each for each in events if not (isinstance(each, Joined) or each == Started(game=table.game))]
        return [], events

    def status(self, table: RivenTable, events: Sequence[Event]) -> list[Block]:
        if outcome := result(table):
            if outcome.winners:
                return [Result(Markdown("🏆 {side} has won", side=names(outcome.winners)))]
            return [Result(Text("Every model is Down"))]
        lines: list[Block] = [
            Status(dotted(bold(each.name), *first_counters_of(each))) for each in table.players if each.counters
        ]
        if table.mission and not any(isinstance(each, MissionBegan | GoalAdvanced) for each in events):
            lines.append(Status(how_it_stands(table, table.mission)))
        if (activation := table.activation) and activation.left:
            left = Markdown.plural(
                "**{model}** has {count} action left",
                "**{model}** has {count} actions left",
                count=activation.left,
                model=activation.name or Text("The model"),
            )
            lines.append(Result(left))
        if table.turn_name:
            lines.append(Result(_turn(table, table.turn_name)))
        return lines

    def controls(self, table: RivenTable, events: Sequence[Event]) -> Controls:
        """Offer the active model's tests, then the next activation, then marking a model."""
        panels = [
            Choice(Text("Adjust {model}", model=table.label(each)), More(subject=each.id), price=board.state_of(each))
            for each in table.pieces
        ]
        marking = Group(Text("Mark Down, wounds, Strain…"), panels, wide=0, more=Pieces())
        oracle = offered(table, AskOracle, Text("Ask the Oracle"), is_spare=True)
        if result(table):
            return Controls([marking], [*offered(table, End, Text("End the game"), "main"), *oracle])
        harming = self._harms(table)
        complicating = offered(table, Complicate, Text("Draw a complication"), is_spare=True)
        spending = self._ways_to_spend_an_action(table, is_next=not harming)
        activating = self._ways_to_activate(table, is_next=not (spending or harming))
        ending = self._ending(table) if self._is_ending_usual(table) else []
        if any(isinstance(each, MissionBegan) for each in events):
            return Controls([*activating], oracle)
        if harming:
            following = spending or activating
            return Controls(
                [Group(Text("Deal with the hit…"), harming), *following], [*complicating, *(() if spending else ending)]
            )
        if not (spending or any(group.choices for group in activating)):
            ending = [replace(each, style="main") for each in ending]
        else:
            ending = [replace(each, is_spare=True) for each in ending]
        if spending:
            activating = [replace(each, is_spare=True) for each in activating]
            marking = replace(marking, is_spare=True)
        return Controls(
            [*spending, *activating, adjust_again(table.pieces, events, ("momentum", "strain"), table), marking],
            [*complicating, *ending, *(() if spending else oracle)],
        )

    def _harms(self, table: RivenTable) -> list[Choice]:
        """Offer what the newest test can do to its target. Putting a hero Down is never the main button."""
        if not (harms := legal_actions(table, only=Harm)) or table.aftermath is None:
            return []
        target = next(each for each in table.pieces if each.id == harms[0].target)
        name = table.label(target)
        wound, down = (
            Choice(Text("Wound {model}", model=name), harms[0]),
            Choice(Text("Put {model} Down", model=name), harms[1]),
        )
        is_beaten = table.aftermath.is_a_hit or wounds_of(target) or target.mettle == max(METTLES)
        first, second = (down, wound) if target.enemy and is_beaten else (wound, down)
        return [replace(first, style="main"), second]

    def sequels(self, table: RivenTable) -> list[Choice]:
        if table.mission:
            return offered(table, StartMission, Text("Start the next mission"), "main")
        return offered(table, StartMission, Text("Start a mission"))

    def starts_a_card(self, event: Event) -> bool:
        return isinstance(event, MissionBegan)

    def chapter(self, event: Event) -> str | None:
        return Text("Mission {number}", number=event.number) if isinstance(event, MissionBegan) else None

    def story_of(self, event: Event) -> Sequence[str]:
        return story_of(event)

    def battle_map(self, table: RivenTable) -> MapPicture | None:
        if table.map is None:
            return None
        return picture_of(table, table.map, lambda token, model: replace(token, is_out=model.down))

    def _ways_to_activate(self, table: RivenTable, *, is_next: bool) -> list[Group]:
        automatic = offered(table, ActivateEnemy, Text("Activate the next enemy"))
        ready_made = self._ready_made(table)
        ready = self._activations(table)
        if automatic:
            buttons, menu = automatic, ready if is_next else []
        elif len(ready) > (_MOST_READY if is_next else 1):
            buttons, menu = ready[:1] if is_next else [], ready
        else:
            buttons, menu = ready, []
        buttons = [*buttons, *ready_made] if table.pieces else [*ready_made, *buttons]
        if is_next and buttons:
            buttons[0] = replace(buttons[0], style="main")
        title = Text("🎲 Activate another…" if buttons else "🎲 Activate…")
        return [Group(title, buttons), Group(title, menu, wide=0, more=Activate())]

    def about_stand_ins(self, table: RivenTable) -> list[str]:
        return [ABOUT_THE_ORACLE]

    def state_of(self, thing: Thing) -> str:
        return board.state_of(thing) if isinstance(thing, Model) else ""

    def more(self, table: RivenTable, subject: int | None) -> list[Choice]:
        tests = [each for each in legal_actions(table, only=Test) if each.attribute is None]
        if subject is None:
            oracles = [
                Choice(Text("Ask the Oracle: {likelihood}", likelihood=term(each.likelihood)), each)
                for each in legal_actions(table, only=AskOracle)
            ]
            parts = [each for each in legal_actions(table, only=TakeReadyMade) if each.heroes != each.enemies]
            return [
                *(Choice(Text("Test any model…"), each) for each in tests if each.model is None),
                *oracles,
                *(() if self._is_ending_usual(table) else self._ending(table)),
                *offered(table, StartMission, Text("Start a mission")),
                Choice(Text("Save or load heroes"), SavedParties()),
                *(
                    Choice(Text("Add our heroes") if each.heroes else Text("Add our enemy band"), each)
                    for each in parts
                ),
            ]
        if (model := by_id(subject, table.pieces)) is None:
            return []
        corrections = [each for each in legal_actions(table, only=Adjust) if each.target == model.id]
        return [
            *(
                Choice(Text("Put it Down") if each.to else Text("Stand it up"), each, "danger" if each.to else "good")
                for each in corrections
                if each.stat == "down"
            ),
            *(Choice(Text("Test…"), each) for each in tests if each.model == model.id),
            *(adjust_button(each, term(each.stat.title())) for each in corrections if each.by),
        ]

    def choices(self, table: RivenTable, options: Iterable[Option], **how: Any) -> list[Choice]:
        """Make the number of dice that gives its side the most actions the main one."""
        choices = super().choices(table, options, **how)
        return [replace(each, style="main") if _has_the_best_dice(table, each.does) else each for each in choices]

    def price(self, table: RivenTable, action: Action) -> str:
        if isinstance(action, Test) and (modifier := modifier_of(table, action)) is not None:
            return _chance_to_hit(modifier)
        if isinstance(action, Activate) and (risk := risk_of(table, action)) is not None:
            return Text("{chance} to lose the turn", chance=percent(risk))
        return ""

    def legend(self, action: Action) -> str | None:
        return Text("To hit is a Hit or a Critical: a total of 9 or more.") if isinstance(action, Test) else None

    def annotate(self, card: Card, table: RivenTable, events: Sequence[Event]) -> None:
        if any(isinstance(event, MissionBegan) for event in events):
            card.small_print.append(OURS)
        elif legal_actions(table, only=Harm):
            card.small_print.append(Text("What a hit does is for you to say. The author's free core rules have combat"))
        elif any(isinstance(event, Twisted) for event in events):
            card.small_print.append(Text("This is from a random table, and no rule of RIVEN"))
        if any(isinstance(event, EnemyChose | EnemySuggested) for event in events):
            card.small_print.append(Text("The enemy's choice is ours, not RIVEN's"))

    def board(self, table: RivenTable) -> list[Block]:
        return board.board(table)

    def picture(self, table: RivenTable) -> Picture:
        return board.picture(table)

    def summary(self, table: RivenTable) -> list[Block]:
        return board.summary(table)

    def next_step(self, table: RivenTable) -> str:
        if table.activation and table.activation.left:
            return Markdown("Spend the model's actions: tap a test, or use `/test`.")
        if legal_actions(table, only=ActivateEnemy):
            return Markdown("Activate the next enemy, or use `/enemy`, and I pick the model and its dice.")
        if not table.pieces and self._ready_made(table):
            return Markdown("Play our ready-made skirmish, or bring your own heroes and enemies with `/roster add`.")
        return Markdown("Tap Activate, or use `/activate`. `/roster add` brings heroes, and enemies for a solo game.")

    def _activations(self, table: RivenTable) -> list[Choice]:
        models: dict[Ref | None, Model] = {model.id: model for model in table.pieces}
        choices = []
        for action in legal_actions(table, only=Activate):
            model = models.get(action.model)
            label = Text("Activate {model}", model=table.label(model)) if model else Text("Activate")
            choices.append(Choice(label, action))
        return choices

    def _ready_made(self, table: RivenTable) -> list[Choice]:
        """Offer our models until the game gets going, where a lone player lacks models or an enemy."""
        if table.starter is not None or len(table.players) > 1 or table.models_of(ENEMY):
            return []
        wanted = [
            each
            for each in legal_actions(table, only=TakeReadyMade)
            if each.enemies and each.heroes != bool(table.pieces)
        ]
        skirmish = [
            Choice(Text("Play our ready-made skirmish" if each.heroes else "Add our enemy band"), each)
            for each in wanted
        ]
        return [*skirmish, *offered(table, StartMission, Text("Start a mission"))]

    def _is_ending_usual(self, table: RivenTable) -> bool:
        """Whether End turn is on the card. Giving up an unplayed turn is under More, safe from a stray tap."""
        activation = table.activation
        models = table.models_of(table.turn)
        if activation and activation.left and table.finishing_side is not None:
            return True
        return not any(each.ready for each in models) or any(each.activated for each in models)

    def _ending(self, table: RivenTable) -> list[Choice]:
        side = table.turn if table.finishing_side is None else table.finishing_side
        if side is None or (table.finishing_side is not None and not self._is_ending_usual(table)):
            return []
        return offered(table, EndTurn, Text("End {side}'s turn", side=table.sides()[side]))

    def _ways_to_spend_an_action(self, table: RivenTable, *, is_next: bool) -> list[Group]:
        """Offer the model's likeliest test, an action with no test, and a menu of its other tests."""
        if not (untested := offered(table, SpendAction, Text("Act without a test"))):
            return []
        if (model := table.active_model) is None:
            return [Group(_TEST, [*offered(table, Test, Text("Test…"), "main" if is_next else "plain"), *untested])]
        tests = [each for each in legal_actions(table, only=Test) if each.attribute]
        free = [each for each in tests if each.target is None]
        aimed = [each for each in tests if each.target is not None]
        best = aimed[0] if aimed else max(free, key=lambda each: modifier_of(table, each) or 0)
        entries = [
            Choice(_test_of(table, model, each), each, price=_bands(modifier_of(table, each) or 0))
            for each in (*free, *aimed)[:MENU_SIZE]
        ]
        attribute = table.attribute_name(best.attribute or "")
        label = (
            _test_of(table, model, best)
            if aimed
            else Text("Test {model}'s {attribute}", model=model.name, attribute=attribute)
        )
        first = Choice(label, best, "main" if is_next else "plain", "" if aimed else self.price(table, best))
        return [Group(Text("🎲 Spend an action…"), [first, *untested]), Group(_TEST, entries, wide=0)]


PRESENTER = RivenPresenter()
