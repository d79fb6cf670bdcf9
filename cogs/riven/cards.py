"""RIVEN's presenter."""

from collections.abc import Sequence

from cogs.kit.present.cards import Card, Choice, Group
from cogs.kit.present.markdown import bold, dotted, percent, plain
from cogs.kit.present.picture import Picture
from cogs.kit.present.presenter import Controls, Presenter, nudge_again, nudges
from cogs.kit.present.screens import More, Pieces
from cogs.riven import board, words
from cogs.riven.help import TOPICS
from engine.base.model import Action, Event
from engine.base.names import by_id
from engine.base.text import counted
from engine.core.actions import Adjust, EndTurn
from engine.riven.actions import Activate, AskOracle, OracleAnswered, SpendAction, Test
from engine.riven.activation import chance_of_turnover
from engine.riven.checks import BANDS, band_chances
from engine.riven.state import ATTRIBUTES, Model, RivenTable


def _bands(modifier: int) -> str:
    return dotted(*(f"{band.replace('Critical', 'Crit')} {percent(p)}" for band, p in band_chances(modifier).items()))


def _active(table: RivenTable) -> Model | None:
    model = by_id(table.activation.model, table.pieces) if table.activation and table.activation.left else None
    return None if model is None or model.down else model


class RivenPresenter(Presenter[RivenTable]):
    emoji = "⚔️"
    colour = 0xE0803A
    topics = TOPICS

    def tell(self, event: Event) -> list[str]:
        return words.tell(event)

    def status(self, table: RivenTable, events: Sequence[Event]) -> list[str]:
        lines = []
        if (activation := table.activation) and activation.left:
            lines.append(f"{bold(activation.name or 'The model')} has {counted(activation.left, 'action')} left")
        if model := _active(table):
            by_value: dict[int, list[str]] = {}
            for attribute in ATTRIBUTES:
                by_value.setdefault(getattr(model, attribute), []).append(table.attribute_name(attribute))
            lines.append(f"-# Odds of {dotted(*BANDS)}")
            for value, names in by_value.items():
                odds = dotted(*(percent(chance).removesuffix("%") for chance in band_chances(value).values()))
                lines.append(f"{', '.join(names)}: {odds}%")
        if table.turn_name:
            models = table.models_of(table.turn)
            ready = models and f"{sum(each.ready for each in models)} of {len(models)} ready"
            lines.append(dotted(f"**{plain(table.turn_name)}'s turn**", ready))
        return lines

    def controls(self, table: RivenTable, events: Sequence[Event]) -> Controls:
        shown = Controls([nudge_again(table.pieces, events, ("momentum", "strain")), self._tests(table)])
        models = table.models_of(table.turn)
        ready = [Choice(f"Activate {model.name}", Activate(model=model.id), "good") for model in models if model.ready]
        shown.groups.append(
            Group("🎲 Activate…", ready if models else [Choice("Activate", Activate(), "good")], more=Activate())
        )
        marks = [Choice(table.label(m), More(subject=m.id), price=board.state_of(m)) for m in table.pieces]
        shown.groups.append(Group("Momentum, Strain, Down…", marks, wide=0, more=Pieces()))
        shown.buttons = [Choice("End turn", EndTurn()), Choice("Oracle", AskOracle())]
        return shown

    def more(self, table: RivenTable, subject: int | None) -> list[Choice]:
        if model := by_id(subject, table.pieces):
            down = Choice(
                "Back up" if model.down else "Down",
                Adjust(stat="down", target=model.id, to=int(not model.down)),
                "danger",
            )
            test = Choice("Test…", Test(model=model.id), "main")
            return [*nudges(model, "momentum", "Momentum"), *nudges(model, "strain", "Strain"), down, test]
        oracles = [Choice(f"Oracle: {odds}", AskOracle(likelihood=odds)) for odds in ("likely", "unlikely")]
        return [Choice("Test…", Test()), *oracles]

    def price(self, table: RivenTable, action: Action) -> str:
        if not isinstance(action, Activate | Test) or action.rolled:
            return ""
        model = by_id(action.model, table.pieces) if isinstance(action.model, int) else None
        if isinstance(action, Test):
            if model and action.attribute in ATTRIBUTES:
                return _bands(getattr(model, action.attribute) + (action.bonus or 0))
            return _bands(action.bonus) if action.bonus is not None and action.model is None else ""
        mettle = action.mettle or (model.mettle if model else None)
        if not mettle or not action.dice:
            return ""
        return f"{percent(chance_of_turnover(action.dice, mettle, table.settings.turnover))} to lose the turn"

    def annotate(self, card: Card, table: RivenTable, events: Sequence[Event]) -> None:
        card.stand_ins += ["the Oracle" for event in events if isinstance(event, OracleAnswered)]

    def board(self, table: RivenTable) -> list[str]:
        return board.board(table)

    def picture(self, table: RivenTable) -> Picture:
        return board.picture(table)

    def summary(self, table: RivenTable) -> list[str]:
        return board.summary(table)

    def next_step(self, table: RivenTable) -> str:
        if table.activation and table.activation.left:
            return "Spend the model's actions: tap a test, or use `/test`."
        return "Tap Activate, or use `/activate`. `/roster add` brings heroes, and enemies for a solo game."

    def _tests(self, table: RivenTable) -> Group:
        activation, model = table.activation, _active(table)
        if not activation or not activation.left or (activation.model and not model):
            return Group("Test…", [])
        tests = [Choice("Test…", Test(), "main")]
        if model:
            labels = {each: f"{table.attribute_name(each)} +{getattr(model, each)}" for each in ATTRIBUTES}
            tests = [Choice(label, Test(model=model.id, attribute=each), "main") for each, label in labels.items()]
        return Group("Test…", [*tests, Choice("No test", SpendAction(activation=activation.id))])


PRESENTER = RivenPresenter()
