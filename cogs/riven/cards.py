"""RIVEN's presenter."""

from collections.abc import Sequence

from cogs.kit.present.cards import Card, Choice, Group
from cogs.kit.present.markdown import bold, dotted, percent, plain
from cogs.kit.present.picture import Picture
from cogs.kit.present.presenter import Controls, Presenter, nudge, nudge_again, offered
from cogs.kit.present.screens import More, Pieces
from cogs.riven import board, words
from cogs.riven.help import TOPICS
from engine import legal_actions
from engine.base.model import Action, Event, Ref
from engine.base.names import by_id
from engine.base.text import counted
from engine.core.actions import Adjust, EndTurn
from engine.riven.actions import Activate, AskOracle, OracleAnswered, SpendAction, Test
from engine.riven.activation import risk_of
from engine.riven.checks import BANDS, band_chances, modifier_of
from engine.riven.state import ATTRIBUTES, RivenTable

_LEGEND = f"Odds of {' / '.join(BANDS)}"


def _bands(modifier: int) -> str:
    """Short enough for a button. The card says once what the four figures are."""
    return "/".join(percent(chance).removesuffix("%") for chance in band_chances(modifier).values()) + "%"


class RivenPresenter(Presenter[RivenTable]):
    emoji = "⚔️"
    colour = 0xE0803A
    first_command = "/activate"
    topics = TOPICS

    def tell(self, event: Event) -> list[str]:
        return words.tell(event)

    def status(self, table: RivenTable, events: Sequence[Event]) -> list[str]:
        lines = []
        if (activation := table.activation) and activation.left:
            lines.append(f"{bold(activation.name or 'The model')} has {counted(activation.left, 'action')} left")
        if model := table.active_model:
            by_value: dict[int, list[str]] = {}
            for attribute in ATTRIBUTES:
                by_value.setdefault(getattr(model, attribute), []).append(table.attribute_name(attribute))
            lines.append(f"-# {_LEGEND}")
            lines += [f"{', '.join(names)}: {_bands(value)}" for value, names in by_value.items()]
        if table.turn_name:
            models = table.models_of(table.turn)
            ready = models and f"{sum(each.ready for each in models)} of {len(models)} ready"
            lines.append(dotted(f"**{plain(table.turn_name)}'s turn**", ready))
        return lines

    def controls(self, table: RivenTable, events: Sequence[Event]) -> Controls:
        spending = self._ways_to_spend_an_action(table)
        labels: dict[Ref | None, str] = {model.id: f"Activate {table.label(model)}" for model in table.pieces}
        ready = [
            Choice(labels.get(each.model, "Activate"), each, "plain" if spending else "main")
            for each in legal_actions(table, only=Activate)
        ]
        marks = [Choice(table.label(m), More(subject=m.id), price=board.state_of(m)) for m in table.pieces]
        return Controls(
            [
                nudge_again(table.pieces, events, ("momentum", "strain"), table),
                Group("Test…", spending),
                Group("🎲 Activate…", ready, wide=0 if spending and len(ready) > 1 else 4, more=Activate()),
                Group("Momentum, Strain, Down…", marks, wide=0, more=Pieces()),
            ],
            [*offered(table, EndTurn, "End turn"), *offered(table, AskOracle, "Oracle")],
        )

    def more(self, table: RivenTable, subject: int | None) -> list[Choice]:
        tests = [each for each in legal_actions(table, only=Test) if each.attribute is None]
        if (model := by_id(subject, table.pieces)) is None:
            loaded = [each for each in legal_actions(table, only=AskOracle) if each.likelihood != "even"]
            oracles = [Choice(f"Oracle: {each.likelihood}", each) for each in loaded]
            return [*(Choice("Test…", each) for each in tests if each.model is None), *oracles]
        corrections = [each for each in legal_actions(table, only=Adjust) if each.target == model.id]
        return [
            *(nudge(each, each.stat.title()) for each in corrections if each.by),
            *(Choice("Down" if each.to else "Back up", each, "danger") for each in corrections if each.stat == "down"),
            *(Choice("Test…", each, "main") for each in tests if each.model == model.id),
        ]

    def price(self, table: RivenTable, action: Action) -> str:
        if isinstance(action, Test) and (modifier := modifier_of(table, action)) is not None:
            return _bands(modifier)
        if isinstance(action, Activate) and (risk := risk_of(table, action)) is not None:
            return f"{percent(risk)} to lose the turn"
        return ""

    def legend(self, action: Action) -> str | None:
        return _LEGEND if isinstance(action, Test) else None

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

    def _ways_to_spend_an_action(self, table: RivenTable) -> list[Choice]:
        if not (untested := offered(table, SpendAction, "No test")):
            return []
        if table.active_model is None:
            return [*offered(table, Test, "Test…", "main"), *untested]
        tests = [
            Choice(f"{table.attribute_name(each.attribute)} +{modifier_of(table, each)}", each, "main")
            for each in legal_actions(table, only=Test)
            if each.attribute
        ]
        return [*tests, *untested]


PRESENTER = RivenPresenter()
