"""Rift Walker's presenter."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.kit.present.cards import Card, Choice, Group
from cogs.kit.present.markdown import dotted, percent, plain
from cogs.kit.present.picture import Picture
from cogs.kit.present.presenter import Controls, Presenter, offered
from cogs.riftwalker import board, defence, words
from cogs.riftwalker.help import TOPICS
from engine import legal_actions, result
from engine.base.model import Action, Actor, Event, Ref
from engine.core.actions import NextRound
from engine.core.events import Adjusted, PiecesAdded
from engine.riftwalker import actions
from engine.riftwalker import events as happened
from engine.riftwalker.fight.checks import chance_of
from engine.riftwalker.fight.walkers import READY_MADE
from engine.riftwalker.notation.library import SAMPLE_CREDIT
from engine.riftwalker.state import STAND_IN_SUCCESS, RiftTable

_STAND_IN = f"a check passes on a {STAND_IN_SUCCESS}"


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
    first_command = "/foe encounter name:ritual"
    asides = (happened.FightWon, happened.GmChanged)
    topics = TOPICS

    def tell(self, event: Event) -> list[str]:
        return words.tell(event)

    def story(self, table: RiftTable, events: Sequence[Event]) -> tuple[list[str], Sequence[Event]]:
        if (volley := defence.volley_shown(table, events)) is None:
            return [], events
        return defence.story(table, volley, events), [
            event for event in events if not isinstance(event, defence.ON_THE_CARD)
        ]

    def starts_a_card(self, event: Event) -> bool:
        return isinstance(event, happened.FoesActed | happened.SideUp | happened.FightWon | happened.FightCleared)

    def thread_of(self, event: Event) -> object:
        return event.volley if isinstance(event, defence.ON_THE_CARD) else None

    def brief(self, event: Event, others: Sequence[Event]) -> str:
        return words.brief(event, others)

    def status(self, table: RiftTable, events: Sequence[Event]) -> list[str]:
        if any(isinstance(event, happened.FightWon) for event in events):
            return board.summary(table)
        added = {name for event in events if isinstance(event, PiecesAdded) for name in event.names}
        touched = _touched(events) | added
        if added and table.up_next is None:
            # Taking a Walker redraws the encounter's card, which goes on showing everyone.
            touched = {each.name for each in table.things()}
        lines = [line for foe in table.living if foe.name in touched for line in board.foe_lines(table, foe)]
        walkers = [walker for walker in table.pieces if walker.name in touched]
        lines += [line for walker in walkers for line in board.walker_lines(walker, table.label(walker))]
        lines += defence.still_open(table, besides=defence.volley_shown(table, events))
        return [*lines, f"-# {dotted(f'Round {table.round}', plain(board.up_next(table)))}"]

    def controls(self, table: RiftTable, events: Sequence[Event]) -> Controls:
        """Defences come first, then whoever is up. The GM's other choices are under More."""
        shown, on_card = Controls(), defence.volley_shown(table, events)
        waiting = [volley for volley in table.volleys if volley.open]
        if volley := on_card if on_card and on_card.open else next(iter(waiting), None):
            if volley is not on_card:
                # This card is about something else, which needs the room.
                shown.groups.append(replace(defence.rolls(table, volley), wide=2))
            elif not defence.has_buttons_beside(table, volley):
                shown.groups.append(defence.rolls(table, volley))
            shown.buttons += defence.for_the_gm(table, volley)
        else:
            shown.groups.append(self._ready_made(table))
        shown.groups.append(self._attacks(table))
        shown.buttons += [*offered(table, actions.BreakFree, "Break free", "good"), *self._negation(table, events)]
        if turns := self._foe_turns(table):
            shown.buttons.append(replace(turns[0], style="main" if table.up_next == "foes" and not volley else "plain"))
        elif table.living:
            shown.buttons += offered(table, NextRound, "New round", "plain" if volley else "main")
        elif result(table):
            shown.buttons += offered(table, actions.ClearFight, "Next fight", "main")
        else:
            shown.buttons += offered(table, actions.LoadEncounter, "Sample fight", "main")
            shown.buttons += offered(table, actions.AddFoes, "Add a foe")
        return shown

    def more(self, table: RiftTable, subject: int | None) -> list[Choice]:
        return [*self._for_the_gm(table), *self._for_players(table)]

    def more_for(self, table: RiftTable, subject: int | None, viewer: Actor | None) -> list[Choice]:
        if subject is not None:
            return self._conditions(table, subject)
        return self.more(table, subject) if viewer is None or table.is_run_by(viewer) else self._for_players(table)

    def _conditions(self, table: RiftTable, subject: int) -> list[Choice]:
        cures = [each for each in legal_actions(table, only=actions.ClearCondition) if each.target == subject]
        return [
            *(
                Choice("Condition…", each)
                for each in legal_actions(table, only=actions.Afflict)
                if each.target == subject
            ),
            *(Choice(f"Clear {each.name}", each) for each in cures),
        ]

    def _for_players(self, table: RiftTable) -> list[Choice]:
        return [
            *(Choice("Check", each, "good") for each in legal_actions(table, only=actions.Check) if each.free),
            *offered(table, actions.Heal, "Heal", "good"),
            *(
                Choice("Condition or Power", each, "good")
                for each in legal_actions(table, only=actions.Afflict)
                if not each.target
            ),
            *offered(table, actions.ClearCondition, "Clear a condition"),
        ]

    def _for_the_gm(self, table: RiftTable) -> list[Choice]:
        return [
            *(Choice("Change targets", each) for each in legal_actions(table, only=actions.Redirect)[-1:]),
            *offered(table, NextRound, "New round"),
            *(Choice("GM: Pick a move", each) for each in legal_actions(table, only=actions.FoeTurn) if each.choose),
            *offered(table, actions.DamageFoe, "GM: Damage a foe"),
            *self._foe_turns(table),
            *(Choice("GM: A foe flees", each) for each in legal_actions(table, only=actions.RemoveFoe) if each.flees),
            *offered(table, actions.AddFoes, "GM: Add a foe"),
            *offered(table, actions.SetClock, "GM: Start a clock"),
            *offered(table, actions.HandOver, "GM: Hand over"),
        ]

    def price(self, table: RiftTable, action: Action) -> str:
        chance = chance_of(table, action) if isinstance(action, actions.Attack | actions.Check) else None
        return "" if chance is None else percent(chance)

    def stand_ins(self, table: RiftTable, action: Action) -> str | None:
        shows_odds = self.price(table, action) or (
            isinstance(action, actions.Check) and action.walker and not table.hides
        )
        return _STAND_IN if shows_odds and table.settings.success is None else None

    def annotate(self, card: Card, table: RiftTable, events: Sequence[Event]) -> None:
        rolled = any(isinstance(event, happened.Defended | happened.Checked | happened.Attacked) for event in events)
        if rolled and table.settings.success is None:
            card.stand_ins.append(_STAND_IN)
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
        return "The GM taps the 👹 foe, or uses `/foe turn`. Walkers pick a foe from the menu, or use `/attack`."

    def _ready_made(self, table: RiftTable) -> Group:
        """On offer until the fight gets going, unless the table has brought Walkers of its own."""
        is_early = table.living and table.up_next is None and all(each.name in READY_MADE for each in table.pieces)
        free = legal_actions(table, only=actions.TakeWalker) if is_early else []
        choices = [Choice(f"Play the {each.name}", each, "good", personal=True) for each in free]
        return Group("Play a Walker…", choices)

    def _negation(self, table: RiftTable, events: Sequence[Event]) -> list[Choice]:
        """One button: for the foe that was just afflicted if it can negate, and otherwise the first that can."""
        names: dict[Ref, str] = {foe.id: foe.name for foe in table.foes}
        just_hit = {event.target for event in events if isinstance(event, happened.Afflicted)}
        negations = [each for each in legal_actions(table, only=actions.Negate) if each.condition]
        negations.sort(key=lambda each: names[each.foe] not in just_hit)
        return [Choice(f"Negate {each.condition}: {names[each.foe]}", each, "danger") for each in negations[:1]]

    def _foe_turns(self, table: RiftTable) -> list[Choice]:
        groups, choices = table.groups(), []
        for turn in legal_actions(table, only=actions.FoeTurn):
            if turn.choose:
                continue
            first, *others = groups[str(turn.foe)]
            label = f"{turn.foe} ×{len(others) + 1}" if others else first.name
            left = f"{first.actions} left" if not others and first.per_round > 1 and not first.veiled else ""
            choices.append(Choice(f"👹 {label}", turn, price=left))
        return choices

    def _attacks(self, table: RiftTable) -> Group:
        attacks = {each.foe: each for each in legal_actions(table, only=actions.Attack)}
        choices = [
            Choice(foe.name, attacks[foe.id], price=board.numbers(foe)) for foe in table.foes if foe.id in attacks
        ]
        return Group("⚔️ Attack or hinder…", choices, wide=0)


PRESENTER = RiftPresenter()
