"""Keeping a card to a few controls: spare ones go first, and then buttons become menus."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from cogs.kit.present.cards import Card
from cogs.kit.present.choices import MOST_CONTROLS, Choice, Group, Multi, _filled
from cogs.kit.present.phone import BUTTON_PIXELS, button_lines, group_pixels


class Offer(NamedTuple):
    """The controls under a card's text. `beside` counts the buttons within the text."""

    groups: Sequence[Group | Multi]
    buttons: Sequence[Choice]
    beside: int

    @property
    def size(self) -> int:
        """How many controls there are. A pad of arrows is read as one."""
        grouped = [len(each.choices) if _is_a_row_of_buttons(each) else 1 for each in self.groups]
        return self.beside + sum(grouped) + len(self.buttons)

    @property
    def pixels(self) -> int:
        return sum(map(group_pixels, self.groups)) + BUTTON_PIXELS * button_lines(self.buttons)

    def without_last_spares(self) -> "Offer":
        return self._replace(
            groups=[each for each in self.groups if not (isinstance(each, Group) and each.is_last_spare)]
        )

    def plus(self, *buttons: Choice) -> "Offer":
        return self._replace(buttons=[*self.buttons, *buttons])


def offer_of(card: Card) -> Offer:
    return Offer(_filled(card.groups), card.buttons, sum([line.beside is not None for line in card.lines]))


def within_budget(offer: Offer, reserved: int = 0) -> Offer:
    """Return the fullest version of these controls that leaves room for so many more."""
    for smaller in ever_smaller(offer):
        if smaller.size + reserved <= MOST_CONTROLS:
            break
    return smaller


def ever_smaller(offer: Offer) -> Iterator[Offer]:
    for leaner in with_fewer_spares(offer):
        yield leaner
    smallest = leaner
    for smallest in _with_more_menus(leaner):
        yield smallest
    yield (smallest := _without_shortcuts(smallest))
    if smallest.size > MOST_CONTROLS:
        yield smallest.without_last_spares()


def with_fewer_spares(offer: Offer) -> Iterator[Offer]:
    """Yield the controls as they are, and then with one spare fewer each time, from the last."""
    yield offer
    for button in reversed(offer.buttons):
        if button.is_spare:
            yield (offer := offer._replace(buttons=[each for each in offer.buttons if each is not button]))
    for group in reversed(offer.groups):
        if isinstance(group, Group) and group.is_spare:
            yield (offer := offer._replace(groups=[each for each in offer.groups if each is not group]))


def _with_more_menus(offer: Offer) -> Iterator[Offer]:
    """Yield the controls with one more group as a menu each time, from the last. The main button stays a button."""
    for position, group in reversed(list(enumerate(offer.groups))):
        if not _is_a_row_of_buttons(group):
            continue
        # A menu whose form is dismissed stays selected, so what opens a form is always a button.
        kept = [each for each in group.choices if each.style == "main" or each.asks]
        others = [each for each in group.choices if each not in kept]
        if len(others) > 1:
            parts = [*([replace(group, choices=kept)] if kept else ()), replace(group, choices=others, wide=0)]
            yield (offer := offer._replace(groups=[*offer.groups[:position], *parts, *offer.groups[position + 1 :]]))


def _without_shortcuts(offer: Offer) -> Offer:
    """Return the controls without the buttons that a menu repeats, but for the main one."""
    menus = [each for each in offer.groups if isinstance(each, Group) and not each.is_buttons]
    listed = [choice.does for menu in menus for choice in menu.choices]
    groups: list[Group | Multi] = []
    for group in offer.groups:
        if not _is_a_row_of_buttons(group):
            groups.append(group)
        elif kept := [each for each in group.choices if each.style == "main" or each.does not in listed]:
            groups.append(replace(group, choices=kept))
    return offer._replace(groups=groups)


def _is_a_row_of_buttons(group: Group | Multi) -> TypeGuard[Group]:
    return isinstance(group, Group) and group.is_buttons and not group.columns
