"""How many controls a card has once it is laid out, in which order, and where the rest go."""

import functools
import re
from dataclasses import dataclass

import discord
import pytest

from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Group
from cogs.kit.present.compose import more_card
from cogs.kit.present.screens import More
from cogs.kit.wire import custom_ids
from cogs.kit.wire.layout import lay_out
from cogs.shared.record import Standings
from data.log.entry import Entry
from engine import Action, view_for
from engine.core.actions import Set
from engine.core.table import AnyTable
from engine.registry import GAMES
from tests.support.cards import cards_of_random_play, choices_of, may_use
from tests.support.messages import controls_of, items_of
from tests.support.properties import first_is_quick
from tests.support.random_play import set_up
from tests.support.sitting import actor

PLAYS = [(0, "live"), (1, "post"), (2, "live"), (3, "post")]
VIEWERS = ("Hanna", "Nate", "Passerby")
AFTER_UNDO = re.compile(r"Redo|Show all|Read page \d+")

pytestmark = pytest.mark.parametrize("game", first_is_quick(*GAMES))


@dataclass
class Laid:
    table: AnyTable
    card: Card

    def __post_init__(self):
        self._ids = custom_ids.CustomIds(Entry(), 1)
        components = lay_out(self.card, self._ids).view.to_components()
        self.items, self.controls = items_of(components), controls_of(components)
        self.mains = [item["label"] for item in self.items if item.get("style") == discord.ButtonStyle.primary.value]

    @property
    def size(self):
        pads = [group for group in self.card.groups if isinstance(group, Group) and group.columns]
        return len(self.controls) - sum(len(pad.choices) - 1 for pad in pads)

    @property
    def choices(self):
        """What can be tapped or picked, as it is read back."""
        tokens = []
        for item in self.items:
            is_a_menu = item["custom_id"].startswith(custom_ids.MENU)
            tokens += [option["value"] for option in item["options"]] if is_a_menu else [item["custom_id"]]
        return [custom_ids.read(self._ids.overflow.get(custom_ids.overflow_key(each), each)).choice for each in tokens]


@functools.cache
def played(game):
    """Every turn card, question and More card of some random games."""
    cards = []
    for seed, pace in PLAYS:
        sitting = set_up(game, seed).do(Set(setting="pace", value=pace))
        cards += [Laid(sitting.table, card) for card, _ in cards_of_random_play(sitting, 200)]
    return cards


def turn_cards(game):
    cards = [each for each in played(game) if each.card.fitted]
    assert len(cards) > 100
    return cards


def meaning(choice):
    return choice.payload, choice.asks


def under_more(table, who):
    """What is on any page of someone's More card."""
    found, page = set(), 0
    while True:
        laid = Laid(table, more_card(view_for(table, actor(who)), More(page=page), actor(who)))
        found |= set(map(meaning, laid.choices))
        if "Show later choices" not in laid.controls:
            return found
        page += 1


def test_no_card_has_more_than_eight_controls(game):
    assert [each.controls for each in played(game) if each.size > 8] == []


def test_no_card_has_two_main_buttons(game):
    assert [each.mains for each in played(game) if len(each.mains) > 1] == []


def test_a_running_games_turn_card_has_one_main_button(game):
    assert [each.controls for each in turn_cards(game) if not each.table.ended and len(each.mains) != 1] == []


def test_more_and_undo_are_last_but_for_redo_and_the_ways_to_read_on(game):
    for each in turn_cards(game):
        at = each.controls.index("More…")
        assert each.controls[at + 1] == "Undo"
        assert all(map(AFTER_UNDO.fullmatch, each.controls[at + 2 :])), each.controls


def test_what_the_layout_leaves_off_is_under_more_for_someone_who_may_use_it(game):
    left_off, lost = 0, set()
    for each in turn_cards(game):
        shown, more = set(map(meaning, each.choices)), functools.cache(functools.partial(under_more, each.table))
        for choice in choices_of(each.card):
            # The records and a guest's seat are one card further in. test_buttons.py holds the seat.
            if meaning(choice) in shown or choice.asks == "guest" or isinstance(choice.does, Standings):
                continue
            is_whole = isinstance(choice.does, Action) and not choice.asks
            users = [who for who in VIEWERS if not is_whole or may_use(each.table, who, choice.does)]
            left_off += bool(users)
            if users and not any(meaning(choice) in more(who) for who in users):
                lost.add(str(choice.label))
    assert left_off
    assert lost == set()


def test_no_two_menus_on_a_card_have_the_same_title(game):
    titles = [[item["placeholder"] for item in each.items if "placeholder" in item] for each in played(game)]
    assert [each for each in titles if len(set(each)) < len(each)] == []
