"""Rivenstone's presenter."""

from collections.abc import Sequence

from cogs.kit.present.blocks import Aside, Block, Result, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import Markdown
from cogs.kit.present.picture import Chart, Picture
from cogs.kit.present.presenter import Controls, Presenter
from cogs.rivenstone import board, controls, words
from cogs.rivenstone.help import TOPICS
from engine.base.model import Action, Event
from engine.base.wording import Text
from engine.core.events import TurnPassed
from engine.core.table import Thing
from engine.rivenstone.actions import Erupted, Harvest, Harvested, HarvestUnclaimed, TokensCleared, VigorBurned
from engine.rivenstone.dice import shard_die, skill_die
from engine.rivenstone.state import Model, RivenstoneTable

_EXPLAINED = 2
_RISK = Text("A harvest always gains a shard. Its risk is 1 damage, which at ☠️ destroys the model.")
_STAND_INS = Markdown(
    "The faces of Rivenstone's dice are unpublished, so I roll a stand-in of ours. "
    "`/table set` takes your own faces, in the settings shard-die and skill-die."
)


class RivenstonePresenter(Presenter[RivenstoneTable]):
    emoji = "💎"
    colour = 0x35C4E8
    first_command = "/erupt"
    asides = (TokensCleared, HarvestUnclaimed)
    revisions = (VigorBurned,)
    topics = TOPICS

    def tell(self, event: Event) -> list[Block]:
        return words.tell(event)

    def story(self, table: RivenstoneTable, events: Sequence[Event]) -> tuple[list[Block], Sequence[Event]]:
        burns = controls.burns_by_roll(table)
        if any(map(controls.is_of_the_eruption, events)):
            told = Erupted | Harvested | VigorBurned | TurnPassed
            return words.eruption_story(table, burns), [each for each in events if not isinstance(each, told)]
        for event in events:
            if isinstance(event, Harvested) and event.roll in burns:
                return words.mining_story(event, burns[event.roll]), [each for each in events if each is not event]
        return [], events

    def roll_of(self, event: Event) -> object:
        if isinstance(event, Harvested | VigorBurned):
            return event.roll.player, event.roll.model, event.roll.faces
        return None

    def thread_of(self, event: Event) -> object:
        return Erupted if controls.is_of_the_eruption(event) else None

    def brief(self, event: Event, others: Sequence[Event]) -> str:
        return words.brief(event, others)

    def afterthoughts(self, table: RivenstoneTable) -> list[Choice]:
        return controls.burning(table)

    def afterthoughts_on(self, table: RivenstoneTable, events: Sequence[Event]) -> list[Choice]:
        burns = controls.burns_by_roll(table)
        return [burns[each.roll] for each in events if isinstance(each, Harvested) and each.roll in burns]

    def status(self, table: RivenstoneTable, events: Sequence[Event]) -> list[Block]:
        """Give the balances, after any roll that a vigor can still save and that the card does not tell already."""
        told = [each.roll for each in events if isinstance(each, Harvested)]
        if table.eruption and any(map(controls.is_of_the_eruption, events)):
            told += table.eruption.harvests
        burns = controls.burns_by_roll(table).items()
        savable = [Result(words.whose_roll(table, roll), beside=burn) for roll, burn in burns if roll not in told]
        return [*savable, *board.status(table)]

    def about_stand_ins(self, table: RivenstoneTable) -> list[str]:
        dice = (shard_die(table.settings.shard_die), skill_die(table.settings.skill_die))
        return [_STAND_INS] if any(die.stand_in for die in dice) else []

    def legend(self, action: Action) -> str | None:
        return _RISK if isinstance(action, Harvest) else None

    def controls(self, table: RivenstoneTable, events: Sequence[Event]) -> Controls:
        return controls.controls(table, events)

    def more(self, table: RivenstoneTable, subject: int | None) -> list[Choice]:
        return controls.more(table) if subject is None else controls.combat(table, subject)

    def state_of(self, thing: Thing) -> str:
        return board.state_of(thing) if isinstance(thing, Model) else ""

    def pieces_in_order(self, table: RivenstoneTable) -> Sequence[Model]:
        """Return those that are hurt, then the side that is being attacked, heroes first."""
        return sorted(
            table.pieces, key=lambda m: (m.destroyed, not m.damage, m.owner == table.turn, -(m.threshold or 0))
        )

    def chart(self, table: RivenstoneTable) -> Chart | None:
        return board.chart(table)

    def price(self, table: RivenstoneTable, action: Action) -> str:
        return controls.price(table, action)

    def stand_ins(self, table: RivenstoneTable, action: Action) -> str | None:
        is_priced = isinstance(action, Harvest) and (action.model or action.ingenuity) and not action.rolled
        return skill_die(None).name if is_priced and table.settings.skill_die is None else None

    def annotate(self, card: Card, table: RivenstoneTable, events: Sequence[Event]) -> None:
        # A game's first eruptions explain their buttons.
        if (
            table.still_harvesting
            and table.eruptions <= _EXPLAINED
            and any(isinstance(each, Erupted) for each in events)
        ):
            card.lines.append(Aside(_RISK))
        # The card is redrawn for each harvest, and still shows the eruption's roll.
        if table.eruption and any(map(controls.is_of_the_eruption, events)):
            if table.eruption.entered and not card.marks_entered_dice:
                card.small_print.append(Text("Eruption entered from a real die"))
            if not table.eruption.entered and table.settings.shard_die is None:
                card.stand_ins.append(shard_die(None).name)

    def board(self, table: RivenstoneTable) -> list[Block]:
        return board.board(table)

    def reservoirs(self, table: RivenstoneTable) -> list[Block]:
        return [Title(Text("💎 Reservoirs")), *board.board(table, only_counters=True)]

    def picture(self, table: RivenstoneTable) -> Picture:
        return board.picture(table)

    def summary(self, table: RivenstoneTable) -> list[Block]:
        return board.summary(table)

    def next_step(self, table: RivenstoneTable) -> str:
        if table.still_harvesting:
            return Markdown(
                "Harvest with the models in range: tap one, or use `/harvest`. `/erupt` ends the next turn."
            )
        return Markdown(
            "End each turn by erupting a deposit, and both players then harvest its shards. A roster is optional."
        )


PRESENTER = RivenstonePresenter()
