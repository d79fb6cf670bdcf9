"""Rift Walker's presenter."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from types import UnionType
from typing import Any

from cogs.kit.present.battle_map import MapPicture
from cogs.kit.present.blocks import Aside, Block, Caution, Result, Status, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice, Group
from cogs.kit.present.events import by_importance
from cogs.kit.present.events import tell as tell_any
from cogs.kit.present.markdown import Markdown, dotted, percent
from cogs.kit.present.picture import Picture
from cogs.kit.present.presenter import Controls, Presenter, offered
from cogs.riftwalker import board, defence, map_picture, words
from cogs.riftwalker._power_words import what_it_does
from cogs.riftwalker._sheet import ShowSheet
from cogs.riftwalker._turn_choices import next_attack, other_attacks, powers_menu
from cogs.riftwalker.bringing import ChooseEncounter, ChooseFoe, ChooseScene
from cogs.riftwalker.drafts import MakeFoes
from cogs.riftwalker.events import alike_hits, brief, tell
from cogs.riftwalker.forecast import ShowForecast
from cogs.riftwalker.help import TOPICS
from cogs.shared.maps import ShowMap
from cogs.shared.party import SavedParties
from engine import legal_actions, result
from engine.base._own_names import OwnName, spellings
from engine.base.errors import Option
from engine.base.model import Action, Actor, Event, Ref
from engine.base.names import by_id, exactly
from engine.base.wording import Text, term
from engine.core.actions import NextRound, Set, SetCounter
from engine.core.events import Adjusted, Joined, PiecesAdded
from engine.core.grid import BattleMap
from engine.core.rulebook import ActionT
from engine.core.tools import ClearMap, ClockTicked, MapSet, NewMap, PlaceMarker
from engine.forecast.policy import advice
from engine.riftwalker import actions
from engine.riftwalker import events as happened
from engine.riftwalker.fight._powers import healed_pool
from engine.riftwalker.fight.attacks import reminder_for
from engine.riftwalker.fight.checks import chance_of
from engine.riftwalker.fight.escapes import chance_to_free
from engine.riftwalker.fight.flow import next_walker
from engine.riftwalker.fight.morale import shaken_foes
from engine.riftwalker.notation.library import SAMPLE_CREDIT
from engine.riftwalker.party import READY_MADE
from engine.riftwalker.state import STAND_IN_OUT_AT, STAND_IN_SUCCESS, Foe, RiftTable
from engine.shared.marks import PARTY

_Ending = happened.FightWon | happened.FightEnded
_WalkersAction = happened.Attacked | happened.Checked | happened.PowerUsed | happened.Afflicted
_Harm = happened.Defended | happened.WalkerHit
_FORECAST = Choice(Text("Forecast (GM)"), ShowForecast(), is_spare=True)
_OUR_FORECAST = replace(_FORECAST, label=Text("Forecast"))
_ENCOUNTERS = Choice(Text("Load an encounter"), ChooseEncounter(), is_spare=True)
_SHEET = Choice(Text("Show my sheet"), ShowSheet(), is_spare=True)
_BOT_AS_GM = Choice(Text("Let the bot be GM"), Set(setting="gm", value="bot"))
_ABOUT_CHECKS = Markdown(
    "Rift Walker's check is unpublished, so mine is a stand-in of ours: roll the pool, less Threat, and one 6 passes. "
    "`/table set` changes which face passes, in the setting success."
)
_STAND_IN = Text("one {face} passes", face=STAND_IN_SUCCESS)


def _touched(event: Event) -> Sequence[str]:
    """Return the names of those whose numbers a reader will want to see after an event."""
    match event:
        case happened.FoesAdded() | PiecesAdded():
            return event.names
        case Adjusted():
            return [event.name]
        case happened.Afflicted():
            return [event.target]
        case happened.FoesActed():
            return [effect.foe for deed in event.deeds for effect in deed.effects if effect.verb != "guard"]
        case happened.FoeReacted():
            return [effect.foe for effect in event.effects]
        case happened.Rested() | happened.PartyLoaded():
            return event.walkers
        case happened.WalkerHit():
            return [event.walker]
        case ClockTicked():
            return [event.name]
        case happened.FoeHit() | happened.Negated():
            return [event.foe]
    return []


def _in_order(events: Sequence[Event]) -> list[Block]:
    together, covered = alike_hits(events)
    blocks: list[Block] = []
    for event in by_importance(events):
        if event not in covered:
            blocks += tell_any(event)
        elif event is covered[0]:
            blocks += together
    return blocks


def _gms(table: RiftTable, label: Text) -> Text:
    """Mark a label as the GM's, where one player is."""
    return Text("{label} (GM)", label=label) if table.has_a_gm else label


def _any_attack(table: RiftTable) -> Choice:
    label = Text("Work on the scene") if table.is_a_scene else Text("Attack or hinder")
    return Choice(label, actions.Attack(), personal=True, is_spare=True)


def _new_round(table: RiftTable) -> list[Choice]:
    return offered(table, NextRound, _gms(table, Text("Start a new round")))


def _reminder(table: RiftTable) -> list[Block]:
    """Say what a condition makes the next Walker do."""
    walker = None if table.open_defences() else next_walker(table)
    reminder = walker and reminder_for(table, walker)
    return [Caution(Text("🌀 {reminder}", reminder=reminder))] if reminder else []


def _with_a_main(group: Group) -> Group:
    first, *others = group.choices
    return replace(group, choices=[replace(first, style="main"), *others])


def _chance(table: RiftTable, action: Action) -> Fraction | None:
    if isinstance(action, actions.BreakFree):
        return chance_to_free(table, action)
    return chance_of(table, action) if isinstance(action, actions.Attack | actions.Check) else None


def _any_is(events: Sequence[Event], sort: type[Event] | UnionType) -> bool:
    return any(isinstance(event, sort) for event in events)


class RiftPresenter(Presenter[RiftTable]):
    emoji = "🌀"
    colour = words.COLOUR
    first_command = "/foe encounter name:ritual"  # not a message
    once_decided = Text("The fight is over.")
    asides = (happened.GmChanged, happened.FightRenewed, happened.OutChanged)
    topics = TOPICS
    shows_its_own_tools = True

    def tell(self, event: Event) -> list[Block]:
        return tell(event)

    def story(self, table: RiftTable, events: Sequence[Event]) -> tuple[list[Block], Sequence[Event]]:
        if (volley := defence.volley_shown(table, events)) is None:
            return (_in_order(events), ()) if alike_hits(events)[0] else ([], events)
        start = next(position for position, event in enumerate(events) if isinstance(event, defence.ON_THE_CARD))
        # With the bot as GM, a foe turn follows a Walker's action in the same step.
        is_an_answer = _any_is(events[:start], _WalkersAction | happened.SideUp)
        start = start if is_an_answer and _any_is(events, happened.FoesActed) else 0
        title, *rest = defence.story(table, volley, events[start:])
        untold = [event for event in events[start:] if not defence.is_on_the_card(event)]
        return [*_in_order(events[:start]), title.as_role(Title) if start else title, *rest], untold

    def starts_a_card(self, event: Event) -> bool:
        return isinstance(
            event, happened.FoesActed | happened.SideUp | happened.FightCleared | happened.FightRenewed | _Ending
        )

    def thread_of(self, event: Event) -> object:
        return event.volley if isinstance(event, defence.ON_THE_CARD) else None

    def brief(self, event: Event, others: Sequence[Event]) -> str:
        return brief(event, others)

    def status(self, table: RiftTable, events: Sequence[Event]) -> list[Block]:
        if table.result and _any_is(events, _Ending):
            return board.summary(table)
        touched = {name for event in events for name in _touched(event)}
        if _any_is(events, PiecesAdded | MapSet) and table.up_next is None:
            # Taking a Walker or the map redraws the encounter's card, which goes on showing everyone.
            touched = {each.name for each in table.things()}
        touched |= {foe.name for foe in table.living if foe.scene}
        touched -= {name for each in events if isinstance(each, PiecesAdded) and each.as_read for name in each.names}
        # Where the letters are first met, it stays on the page with them.
        legend = Result(board.LEGEND, small=True) if table.up_next is None else Aside(board.LEGEND)
        return [
            *(Status(*board.foe_lines(table, foe)) for foe in table.living if foe.name in touched),
            *(Status(*board.lines_of(table, walker)) for walker in table.pieces if walker.name in touched),
            *([legend] if board.needs_the_legend(each for each in table.living if each.name in touched) else ()),
            *defence.still_open(table, besides=defence.volley_shown(table, events)),
            *_reminder(table),
            Result(dotted(board.up_next(table), Text("Round {round}", round=table.round))),
        ]

    def controls(self, table: RiftTable, events: Sequence[Event]) -> Controls:
        """Offer the players' choices, then the GM's next step. The GM's other choices are under More."""
        if not table.in_the_fight:
            return self._between_fights(table, events)
        on_card = defence.volley_shown(table, events)
        volley = on_card if on_card and on_card.open else next((each for each in table.volleys if each.open), None)
        ready_made = self._ready_made(table, events)
        if volley:
            next_up = defence.rolls(table, volley)
            for_the_gm = defence.for_the_gm(table, volley)
        else:
            next_up = next_attack(table)
            for_the_gm = self._foe_turns(table)[:1] or _new_round(table)
            if table.settings.gm == "bot":
                for_the_gm = [] if next_up.choices else _new_round(table)
        if overdue := [] if volley else self._overdue(table):
            for_the_gm = overdue
        elif next_up.choices:
            next_up = _with_a_main(next_up)
        elif ready_made.choices and not table.pieces:
            ready_made = _with_a_main(ready_made)
        else:
            for_the_gm = [replace(each, style="main") for each in for_the_gm]
        is_new = table.up_next is None or _any_is(events, happened.FoesAdded)
        is_opening = (
            table.has_a_gm and table.round == 1 and not (table.volleys or any(each.acted for each in table.pieces))
        )
        powers = [] if is_opening and table.up_next is None else [powers_menu(table)]
        negations = self._negation(table, events)
        # A Power must be answered now, and the map is also under More.
        is_urgent = any(not each.is_spare for each in negations)
        return Controls(
            [ready_made, next_up] if volley else [ready_made, next_up, other_attacks(table), *powers],
            [
                *((_any_attack(table),) if volley and legal_actions(table, only=actions.Attack) else ()),
                *offered(table, actions.BreakFree, Text("Break free"), is_spare=volley is not None),
                *(replace(each, is_spare=True) if is_urgent else each for each in self._map_buttons(table)),
                *negations,
                *self._morale(table),
                *((_FORECAST if table.has_a_gm else _OUR_FORECAST,) if is_new and not table.is_blind else ()),
                *((_SHEET,) if table.pieces else ()),
                *for_the_gm,
                *((_BOT_AS_GM,) if is_opening else ()),
            ],
        )

    def _overdue(self, table: RiftTable) -> list[Choice]:
        """Offer what must come before the next turn: a rest if every Walker is out, or a move that found nobody."""
        if table.are_all_out:
            return offered(table, actions.Rest, Text("Rest the party"), "main")
        if table.pieces and not table.present:
            return offered(table, actions.SetAway, Text("Bring a Walker back"), "main")
        is_due = table.up_next == "walkers" and table.settings.gm != "bot"
        return offered(table, actions.CloseIn, _gms(table, Text("Close in")), "main") if is_due else []

    def _between_fights(self, table: RiftTable, events: Sequence[Event]) -> Controls:
        if table.are_all_out:
            clearing = offered(table, actions.ClearFight, Text("Clear the fight"))
            return Controls([], [*self._overdue(table), *clearing])
        resting = [*self._negation(table, events), *offered(table, actions.Rest, Text("Rest the party"))]
        resting += [_SHEET] if table.pieces else []
        if not result(table):
            sample = offered(table, actions.LoadEncounter, Text("Start the sample fight"), "main")
            making = Choice(Text("Make foes"), MakeFoes(), is_spare=True)
            adding = Choice(Text("Add a foe"), ChooseFoe())
            scene = Choice(Text("Start a scene"), ChooseScene(), is_spare=True)
            buttons = [*sample, adding, scene, _ENCOUNTERS, making, *resting, *self._map_buttons(table)]
            return Controls([self._ready_made(table, events)], buttons)
        if table.map is None:
            return Controls([], [*offered(table, actions.ClearFight, Text("Start the next fight"), "main"), *resting])
        # Clearing the fight takes the map with it, and new foes do not.
        again = Choice(Text("Bring on the next foes"), ChooseEncounter(), "main")
        return Controls([], [again, *offered(table, actions.ClearFight, Text("Clear the fight and its map")), *resting])

    def says_who(self, table: RiftTable, event: Event, actor: Actor) -> bool:
        if walker := exactly(getattr(event, "walker", ""), table.pieces):
            return table.player(walker.owner).user == actor.user
        return table.is_gm(actor.user) if event.package else super().says_who(table, event, actor)

    def may_tap(self, table: RiftTable, viewer: Actor, choice: Choice) -> bool:
        is_the_gms = isinstance(choice.does, (*actions.FOR_THE_GM, ShowForecast))
        prepares = isinstance(choice.does, ChooseFoe | ChooseScene | ChooseEncounter | MakeFoes)
        return table.is_run_by(viewer) or not (is_the_gms or (prepares and not table.may_add_foes(viewer)))

    def is_an_ending(self, event: Event) -> bool:
        return isinstance(event, _Ending)

    def about_stand_ins(self, table: RiftTable) -> list[str]:
        return [_ABOUT_CHECKS] if table.settings.success is None else []

    def legend(self, action: Action) -> str | None:
        return board.LEGEND if isinstance(action, actions.Attack) and not (action.pool or action.on_an_ally) else None

    def _price_of_a_power(self, table: RiftTable, action: actions.UsePower) -> str:
        """Say what a Power does, or once it is chosen, how its target stands."""
        walker = next((each for each in table.pieces if each.id == action.walker), None)
        if walker is None or (power := exactly(action.name or "", walker.powers)) is None:
            return ""
        # With numbers after it, “Start with” would leave too little room for a name.
        if action.entry != "whole" or action.spreads:
            return ""
        if not isinstance(action.targets, tuple):
            return what_it_does(power)
        if foe := by_id(action.targets[0], table.foes):
            return board.numbers(foe)
        ally = by_id(action.targets[0], table.pieces)
        return board.pool_in_plain_words(ally, healed_pool(ally, power)) if ally and power.heal else ""

    def more(self, table: RiftTable, subject: int | None) -> list[Choice]:
        """Return the GM's choices, with the players' after the most used."""
        usual, others = self._for_the_gm(table)
        return [*usual, *self._for_players(table), *others]

    def more_for(self, table: RiftTable, subject: int | None, viewer: Actor | None) -> list[Choice]:
        if subject is not None:
            return self._conditions(table, subject)
        if viewer is None or table.is_run_by(viewer):
            return self.more(table, subject)
        has_a_walker = any(table.player(each.owner).user == viewer.user for each in table.pieces)
        return [*(() if has_a_walker else self._walkers_to_take(table)), *self._for_players(table)]

    def _conditions(self, table: RiftTable, subject: int) -> list[Choice]:
        cures = [each for each in legal_actions(table, only=actions.ClearCondition) if each.target == subject]
        return [
            *(
                Choice(Text("Add a condition…"), each)
                for each in legal_actions(table, only=actions.Afflict)
                if each.target == subject
            ),
            *(Choice(Text("Clear {condition}", condition=each.name or ""), each) for each in cures),
        ]

    def _for_players(self, table: RiftTable) -> list[Choice]:
        return [
            *(Choice(Text("Roll a check"), each) for each in legal_actions(table, only=actions.Check) if each.free),
            *offered(table, actions.Heal, Text("Heal")),
            *(
                [Choice(Text("Use a Power"), actions.UsePower(), personal=True)]
                if legal_actions(table, only=actions.UsePower)
                else ()
            ),
            *(
                Choice(Text("Put a Condition on a foe"), each)
                for each in legal_actions(table, only=actions.Afflict)
                if not each.target
            ),
            *offered(table, actions.ClearCondition, Text("Clear a condition")),
            *offered(table, actions.SetAway, Text("Mark someone away or back")),
        ]

    def _for_the_gm(self, table: RiftTable) -> tuple[list[Choice], list[Choice]]:
        """Return the GM's usual choices, and the rarer ones."""

        def first(sort: type[ActionT], label: Text, wanted: Callable[[ActionT], object]) -> list[Choice]:
            return [Choice(label, each) for each in legal_actions(table, only=sort) if wanted(each)][:1]

        usual = [
            *self._foe_turns(table)[:1],
            *first(actions.FoeTurn, Text("Pick a foe's move"), lambda each: each.choose),
            *offered(table, actions.DamageFoe, Text("Damage a foe")),
            *(Choice(Text("Change targets"), each) for each in legal_actions(table, only=actions.Redirect)[-1:]),
        ]
        rarer = [
            *_new_round(table),
            *([Choice(Text("Add a foe"), ChooseFoe())] if legal_actions(table, only=actions.AddFoes) else ()),
            *first(actions.RemoveFoe, Text("Let a foe flee"), lambda each: each.flees),
            *([_FORECAST if table.has_a_gm else _OUR_FORECAST] if table.in_the_fight and not table.is_blind else ()),
            *([Choice(Text("Give the party XP or a counter"), SetCounter(target=PARTY))] if table.present else ()),
            *first(NewMap, Text("Lay out a map"), lambda each: each.choose),
            *offered(table, PlaceMarker, Text("Mark the map")),
            *offered(table, ClearMap, Text("Put the map away")),
            *offered(table, actions.SetClock, Text("Start a clock")),
            *first(actions.CheckMorale, Text("Check morale"), lambda each: not each.due),
            *offered(table, actions.Retreat, Text("Retreat")),
            *offered(table, actions.FightOn, Text("Fight on")),
            *offered(table, actions.Rest, Text("Rest the party")),
            _ENCOUNTERS,
            Choice(Text("Start a scene"), ChooseScene()),
            _BOT_AS_GM
            if table.settings.gm != "bot"
            else Choice(Text("Have one GM again"), Set(setting="gm", value="player")),
            Choice(Text("Make foes"), MakeFoes()),
            Choice(Text("Save or load a party"), SavedParties()),
            *offered(table, actions.HandOver, Text("Hand over as GM")),
            *self._foe_turns(table)[1:],
            *self._negations(table, legal_actions(table, only=actions.Negate)[:3]),
            *self._walkers_to_take(table),
        ]
        return usual, rarer

    def choices(self, table: RiftTable, options: Iterable[Option], **how: Any) -> list[Choice]:
        """Make the attack that a forecast would choose the main one."""
        choices = super().choices(table, options, **how)
        attacks = [each.does for each in choices if isinstance(each.does, actions.Attack) and not each.does.on_an_ally]
        walkers = [each for each in table.pieces if {each.id} == {attack.walker for attack in attacks}]
        foes = [each for each in table.living if {each.id} == {attack.foe for attack in attacks}]
        best = advice(table, walkers[0], next(iter(foes), None)) if walkers else None
        if best is None:
            return choices
        wanted = best if attacks[0].pool else actions.Attack(walker=best.walker, foe=best.foe)
        return [replace(each, style="main") if each.does == wanted else each for each in choices]

    def price(self, table: RiftTable, action: Action) -> str:
        if isinstance(action, actions.UsePower):
            return self._price_of_a_power(table, action)
        if isinstance(action, actions.Attack) and action.pool is None:
            foe = by_id(action.foe, table.foes) if isinstance(action.foe, int) else None
            return board.numbers(foe) if foe else ""
        chance = _chance(table, action)
        return "" if chance is None else percent(chance)

    def stand_ins(self, table: RiftTable, action: Action) -> str | None:
        is_priced = _chance(table, action) is not None
        shows_odds = is_priced or (isinstance(action, actions.Check) and action.walker and not table.hides)
        return _STAND_IN if shows_odds and table.settings.success is None else None

    def annotate(self, card: Card, table: RiftTable, events: Sequence[Event]) -> None:
        if _any_is(events, happened.Defended | happened.Checked | happened.Attacked) and table.settings.success is None:
            card.stand_ins.append(_STAND_IN)
        if any(isinstance(event, happened.FoesAdded) and event.samples for event in events):
            card.small_print.append(term(SAMPLE_CREDIT))
        is_anyone_out = any(isinstance(event, happened.OutChanged) and event.out for event in events)
        is_critical = any(isinstance(each, _Harm) and each.outcome.critical for each in events)
        if is_critical and table.settings.wounds is None:
            card.stand_ins.append(words.WOUNDS_STAND_IN)
        elif is_anyone_out and table.settings.out_at is None:
            out_at = Text.plural("out at {count} empty pool", "out at {count} empty pools", count=STAND_IN_OUT_AT)
            card.stand_ins.append(out_at)
        if any(isinstance(event, happened.FoesAdded) and event.ours for event in events):
            card.small_print.append(Text("This scene is ours"))
        if _any_is(events, happened.MoraleChecked):
            card.small_print.append(Text("The morale rule is ours"))
        if _any_is(events, happened.Rested):
            card.small_print.append(Text("Resting is our rule"))
        if self._ready_made(table, events).choices:
            card.small_print.append(Text("The ready-made Walkers are ours"))

    def board(self, table: RiftTable) -> list[Block]:
        return board.board(table)

    def picture(self, table: RiftTable) -> Picture:
        return board.picture(table)

    def battle_map(self, table: RiftTable) -> MapPicture | None:
        return map_picture.picture(table, table.map) if table.map else None

    def on_the_map(self, table: RiftTable, battle: BattleMap) -> list[Block]:
        return map_picture.who_stands_where(table, battle)

    def summary(self, table: RiftTable) -> list[Block]:
        return board.summary(table)

    def next_step(self, table: RiftTable) -> str:
        if table.settings.gm == "bot" and table.in_the_fight:
            return Markdown("Attack or use a Power, and I run the foes. Each target then taps Defend.")
        if table.open_defences():
            return Markdown("Each target taps Defend, or uses `/check`. The GM can roll the rest.")
        if table.result:
            return Markdown(
                "This fight is over. The GM can `/rest` the party, and the next foe or encounter starts a new one."
            )
        if not table.living:
            return Markdown(
                "The GM adds foes with `/foe add` or `/foe encounter`. Players add Walkers with `/roster add`."
            )
        return Markdown(
            "The GM runs the next foe, or uses `/foe turn`. Walkers pick a foe from the menu, or use `/attack`."
        )

    def _ready_made(self, table: RiftTable, events: Sequence[Event]) -> Group:
        """Offer the ready-made Walkers to a latecomer, and before the first turn unless the table has its own."""
        are_ours = (any(each.name in spellings(name) for name in READY_MADE) for each in table.pieces)
        is_early = table.in_the_fight and table.up_next is None and all(are_ours)
        newcomers = {event.player for event in events if isinstance(event, Joined)}
        is_late = any(
            each.name in newcomers and not table.is_gm(each.user) and not table.pieces_of(each)
            for each in table.players
        )
        return Group(Text("Play a Walker…"), self._walkers_to_take(table) if is_early or is_late else [])

    def _walkers_to_take(self, table: RiftTable) -> list[Choice]:
        free = legal_actions(table, only=actions.TakeWalker)
        return [Choice(Text("Play the {walker}", walker=OwnName(each.name)), each, personal=True) for each in free]

    def _map_buttons(self, table: RiftTable) -> list[Choice]:
        """Offer the map's controls, or until the sample fight gets going, its own map."""
        if table.map is None:
            maps = legal_actions(table, only=NewMap) if table.up_next is None else []
            return [Choice(_gms(table, Text("Use the map")), each, is_spare=True) for each in maps if not each.choose]
        moving = Choice(Text("Move on the map"), ShowMap(), is_spare=bool(table.open_defences()))
        is_main = table.up_next == "walkers" and not table.open_defences()
        return [moving, *(() if is_main else offered(table, actions.CloseIn, _gms(table, Text("Close in"))))]

    def _morale(self, table: RiftTable) -> list[Choice]:
        if not (shaken := shaken_foes(table)):
            return []
        if len(shaken) == 1:
            label = Text("Check morale: {foe}", foe=shaken[0].name)
        else:
            label = Text.plural("Check morale: {count} foe", "Check morale: {count} foes", count=len(shaken))
        checks = legal_actions(table, only=actions.CheckMorale)
        return [Choice(label, each, is_spare=True) for each in checks if each.due]

    def _negation(self, table: RiftTable, events: Sequence[Event]) -> list[Choice]:
        """Offer to negate one condition that is new since its foe last acted. A foe just afflicted comes first."""
        fresh: dict[Ref, Foe] = {foe.id: foe for foe in table.foes if foe.negatable or foe.struck}
        just_hit = {event.target for event in events if isinstance(event, happened.Afflicted)}
        negations = [each for each in legal_actions(table, only=actions.Negate) if each.foe in fresh]
        negations.sort(key=lambda each: (each.power is not None) if fresh[each.foe].name in just_hit else 2)
        return [replace(each, is_spare=not negations[0].power) for each in self._negations(table, negations[:1])]

    def _negations(self, table: RiftTable, negations: Sequence[actions.Negate]) -> list[Choice]:
        names: dict[Ref, str] = {foe.id: foe.name for foe in table.foes}
        choices = []
        for each in negations:
            label = Text(
                "Negate {condition}: {foe}",
                condition=each.power or each.condition or Text("a Power"),
                foe=names[each.foe],
            )
            choices.append(Choice(label, each, is_spare=True))
        return choices

    def _foe_turns(self, table: RiftTable) -> list[Choice]:
        groups = table.groups()
        choices = []
        for turn in legal_actions(table, only=actions.FoeTurn):
            if turn.choose:
                continue
            first, *others = groups[str(turn.foe)]
            if others:
                choices.append(
                    Choice(_gms(table, Text("Run {foe} ×{count}", foe=str(turn.foe), count=len(others) + 1)), turn)
                )
            else:
                left = Text("{count} left", count=first.actions) if first.per_round > 1 and not first.veiled else ""
                choices.append(Choice(_gms(table, Text("Run {foe}", foe=first.name)), turn, price=left))
        return choices


PRESENTER = RiftPresenter()
