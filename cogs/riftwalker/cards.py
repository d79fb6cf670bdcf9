"""Rift Walker's presenter."""

from collections.abc import Sequence

from cogs.kit.present.cards import Card, Choice, Group
from cogs.kit.present.markdown import dotted, percent, plain
from cogs.kit.present.picture import Picture
from cogs.kit.present.presenter import Controls, Presenter
from cogs.kit.present.screens import Board
from cogs.riftwalker import board, defence, words
from cogs.riftwalker.help import TOPICS
from engine.base.model import Action, Event
from engine.base.names import by_id, exactly
from engine.core.actions import NextRound
from engine.core.events import Adjusted, PiecesAdded
from engine.riftwalker import actions
from engine.riftwalker import events as happened
from engine.riftwalker.fight.checks import chance_to_pass
from engine.riftwalker.fight.flow import suggestion
from engine.riftwalker.fight.walkers import READY_MADE, grip_on
from engine.riftwalker.notation.library import SAMPLE_CREDIT
from engine.riftwalker.state import STAND_IN_SUCCESS, RiftTable

_STAND_IN = f"a check passes on a {STAND_IN_SUCCESS}"


def _is_won(table: RiftTable) -> bool:
    return bool(table.foes) and not table.living


def _touched(events: Sequence[Event]) -> set[str]:
    """The names of the foes whose numbers a reader will want to see."""
    touched = {name for event in events if isinstance(event, happened.FoesAdded) for name in event.names}
    touched |= {event.name for event in events if isinstance(event, Adjusted)}
    touched |= {event.target for event in events if isinstance(event, happened.Afflicted)}
    for event in events:
        if isinstance(event, happened.FoesActed):
            touched |= {effect.foe for deed in event.deeds for effect in deed.effects if effect.verb != "guard"}
    return touched | {event.foe for event in events if isinstance(event, happened.FoeHit | happened.Negated)}


class RiftPresenter(Presenter[RiftTable]):
    emoji = "🌀"
    colour = words.COLOUR
    asides = (happened.FightWon, happened.GmChanged)
    topics = TOPICS

    def tell(self, event: Event) -> list[str]:
        return words.tell(event)

    def story(self, table: RiftTable, events: Sequence[Event]) -> tuple[list[str], Sequence[Event]]:
        if (volley := defence.volley_shown(table, events)) is None:
            return [], events
        return defence.story(table, volley), [event for event in events if not isinstance(event, defence.ON_THE_CARD)]

    def status(self, table: RiftTable, events: Sequence[Event]) -> list[str]:
        if any(isinstance(event, happened.FightWon) for event in events):
            return board.summary(table)
        added = {name for event in events if isinstance(event, PiecesAdded) for name in event.names}
        touched = _touched(events) | added
        if added and table.up_next is None:
            # Taking a Walker redraws the encounter's card, which goes on showing everyone.
            touched = {each.name for each in table.things()}
        lines = [line for foe in table.living if foe.name in touched for line in board.foe_lines(table, foe)]
        lines += [line for walker in table.pieces if walker.name in touched for line in board.walker_lines(walker)]
        lines += defence.still_open(table, besides=defence.volley_shown(table, events))
        return [*lines, f"-# {dotted(f'Round {table.round}', plain(board.up_next(table)))}"]

    def controls(self, table: RiftTable, events: Sequence[Event]) -> Controls:
        shown, on_card = Controls(), defence.volley_shown(table, events)
        waiting = [volley for volley in table.volleys if volley.open]
        if volley := on_card if on_card and on_card.open else next(iter(waiting), None):
            stay = volley is on_card
            shown.groups.append(defence.rolls(table, volley, stay=stay))
            shown.buttons.append(Choice("Roll the rest", actions.RollRest(volley=volley.id), "main", stay=stay))
            shown.buttons.append(Choice("Change targets", actions.Redirect(volley=volley.id)))
        else:
            shown.groups.append(self._ready_made(table))
        shown.groups += [self._foe_turns(table), self._attacks(table)]
        if any(grip_on(table, walker) for walker in table.pieces):
            shown.buttons.append(Choice("Break free", actions.BreakFree(), "good"))
        hit_last = {event.target for event in events if isinstance(event, happened.Afflicted)}
        could_negate = [foe for foe in table.living if foe.negatable and foe.can_negate]
        if foe := max(could_negate, key=lambda each: each.name in hit_last, default=None):
            shown.buttons.append(
                Choice(
                    f"Negate {foe.negatable[-1]}: {foe.name}",
                    actions.Negate(foe=foe.id, condition=foe.negatable[-1]),
                    "danger",
                )
            )
        if table.living:
            shown.buttons.append(Choice("New round", NextRound(), "plain" if table.groups() else "main"))
        elif _is_won(table):
            shown.buttons.append(Choice("Next fight", actions.ClearFight(), "main"))
        else:
            shown.buttons += [
                Choice("Sample fight", actions.LoadEncounter(), "main"),
                Choice("Add a foe", actions.AddFoes()),
            ]
        shown.buttons += [Choice("Board", Board())] * (not volley)
        return shown

    def more(self, table: RiftTable, subject: int | None) -> list[Choice]:
        choices = [Choice("Check", actions.Check(free=True), "good"), Choice("Heal", actions.Heal(), "good")]
        choices += [
            Choice("Condition or Power", actions.Afflict(), "good"),
            Choice("Clear a condition", actions.ClearCondition()),
        ]
        for_the_gm = {
            "Pick a move": actions.FoeTurn(choose=True),
            "Damage a foe": actions.DamageFoe(),
            "A foe flees": actions.RemoveFoe(flees=True),
            "Add a foe": actions.AddFoes(),
            "Start a clock": actions.SetClock(name=f"Countdown {len(table.clocks) + 1}"),
            "Hand over": actions.HandOver(),
        }
        return choices + [Choice(f"GM: {label}", action) for label, action in for_the_gm.items()]

    def price(self, table: RiftTable, action: Action) -> str:
        if not isinstance(action, actions.Attack | actions.Check) or not action.pool or action.rolled:
            return ""
        ref = action.foe if isinstance(action, actions.Attack) else action.against
        foe = by_id(ref, table.foes) if isinstance(ref, int) else exactly(ref or "", table.foes)
        walker = by_id(action.walker, table.pieces) if isinstance(action.walker, int) else None
        if walker is None or (ref is not None and (foe is None or foe.veiled)):
            return ""
        return percent(chance_to_pass(table, walker, action.pool, foe.threat if foe else 0))

    def stand_ins(self, table: RiftTable, action: Action) -> str | None:
        shows_odds = self.price(table, action) or (
            isinstance(action, actions.Check) and action.walker and not table.hides
        )
        return _STAND_IN if shows_odds and table.settings.success is None else None

    def annotate(self, card: Card, table: RiftTable, events: Sequence[Event]) -> None:
        rolled = any(isinstance(event, happened.Defended | happened.Checked | happened.Attacked) for event in events)
        card.stand_ins += [_STAND_IN] * (rolled and table.settings.success is None)
        card.small_print += [SAMPLE_CREDIT for each in events if isinstance(each, happened.FoesAdded) and each.samples]
        if self._ready_made(table).choices and not table.open_defences():
            card.small_print.append("The ready-made Walkers are ours")

    def board(self, table: RiftTable) -> list[str]:
        return board.board(table)

    def picture(self, table: RiftTable) -> Picture:
        return board.picture(table)

    def summary(self, table: RiftTable) -> list[str]:
        return board.summary(table)

    def next_step(self, table: RiftTable) -> str:
        if table.open_defences():
            return "Each target taps their Walker to defend, or uses `/check`. The GM can roll the rest."
        if not table.living:
            return "The GM adds foes with `/foe add` or `/foe encounter`. Players add Walkers with `/roster add`."
        return "The GM taps a foe, or uses `/foe turn`. Walkers pick a foe from the menu, or use `/attack`."

    def _ready_made(self, table: RiftTable) -> Group:
        """On offer until the fight gets going, unless the table has brought Walkers of its own."""
        is_early = table.living and table.up_next is None and all(each.name in READY_MADE for each in table.pieces)
        free = [name for name in READY_MADE if is_early and not exactly(name, table.pieces)]
        return Group(
            "Play a Walker…",
            [
                Choice(f"Play the {name}", actions.TakeWalker(name=name), "good", stay=True, personal=True)
                for name in free
            ],
        )

    def _foe_turns(self, table: RiftTable) -> Group:
        up, choices = suggestion(table), []
        for name, foes in table.groups().items():
            first = foes[0]
            label = f"{name} ×{len(foes)}" if len(foes) > 1 else first.name
            left = f"{first.actions} left" if len(foes) == 1 and first.per_round > 1 and not first.veiled else ""
            choices.append(Choice(f"👹 {label}", actions.FoeTurn(foe=name), "danger" if name == up else "plain", left))
        return Group("👹 GM: run a foe…", choices)

    def _attacks(self, table: RiftTable) -> Group:
        foes = table.living if table.pieces else []
        return Group(
            "⚔️ Attack or hinder…",
            [Choice(f.name, actions.Attack(foe=f.id), price=board.numbers(f)) for f in foes],
            wide=0,
        )


PRESENTER = RiftPresenter()
