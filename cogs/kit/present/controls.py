"""The controls that every game's cards share, and offering any number of choices."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from cogs.kit.present.blocks import Line
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import MENU_SIZE, MOST_CONTROLS, Choice, Group, Multi, Screen
from cogs.kit.present.marks import counter_groups
from cogs.kit.present.phone import button_lines
from cogs.kit.present.registry import presenter_for, shortcut
from cogs.kit.present.screens import More
from cogs.kit.present.tools import stand_ins_among, ways_to_roll_again
from data.log.actions import Meant, Redo, Undo
from data.log.entry import Entry
from engine import legal_actions, result
from engine.base.model import Action, Event, Ref
from engine.base.wording import Text
from engine.core.actions import ConfirmSeat, End, Join, NewTable, Rematch
from engine.core.events import Joined, MemberSeated, NamedAnew, Started
from engine.core.table import AnyTable
from engine.reducer import no_table
from engine.registry import GAMES

_FIRST_FEW = 4
_MOST_MENUS = 3
_SEATINGS = (Started, Joined, MemberSeated)

_MORE = Choice(Text("More…"), More())
_UNDO = Choice(Text("Undo"), Undo())
_REDO = Choice(Text("Redo"), Redo())
_CHOOSE = Text("Choose…")
_MEANT = Text("Play it for another piece…")
_SEAT_A_GUEST = Text("Seat a guest…")


def add_controls(card: Card, entry: Entry, events: Sequence[Event], games: Collection[str] = GAMES) -> None:
    """Give a card what can be done next. `games` are those that can be started."""
    table = entry.table
    if table is None:
        starts = [Choice(each.label, each.action) for each in no_table(games).options]
        card.groups = [Group(Text("Start a game…"), starts)]
    elif table.ended:
        _offer_what_follows_a_game(card, table, games)
    else:
        presenter = presenter_for(table.game)
        controls = presenter.controls(table, events)
        card.groups = [Group(_MEANT, near_names(events)), *controls.groups, *counter_groups(table, events)]
        is_seating = table.league is None and any(isinstance(event, _SEATINGS) for event in events)
        seats = ways_to_a_seat(table) if is_seating else []
        # Whoever acts takes a free seat, so a crowded card can do without those.
        card.buttons = [
            *ways_to_roll_again(events),
            *controls.buttons,
            *(_confirming(table) if any(isinstance(event, MemberSeated) for event in events) else ()),
            *_moving(table),
            *_nudging(table),
            *(replace(each, is_spare=True) for each in seats),
            _MORE,
        ]
        presenter.annotate(card, table, events)
        card.stand_ins += [*stand_ins_among(events), *stand_ins_of(table, card)]
    if entry.origin:
        card.buttons.append(_UNDO)
    if entry.redo:
        card.buttons.append(_REDO)


def ways_to_a_seat(table: AnyTable) -> list[Choice]:
    """Return the buttons that seat whoever taps, a guest who shares their phone, and a member."""
    joining = [
        choice
        for join in legal_actions(table, only=Join)
        for choice in (Choice(Text("Join"), join, "good", personal=True), Choice(_SEAT_A_GUEST, join, asks="guest"))
    ]
    return [*joining, shortcut("seat")] if table.has_free_seat else []


def _confirming(table: AnyTable) -> list[Choice]:
    return [
        Choice(Text("Confirm my seat"), each, "good", personal=True) for each in legal_actions(table, only=ConfirmSeat)
    ]


def spares_of(table: AnyTable) -> list[Choice]:
    """Return what a crowded card may have left off."""
    controls = presenter_for(table.game).controls(table, ())
    grouped = [
        each
        for group in controls.groups
        if isinstance(group, Group) and (group.is_spare or group.is_last_spare)
        for each in group.choices
    ]
    return [*grouped, *(each for each in (*controls.buttons, *_moving(table), *_nudging(table)) if each.is_spare)]


def _moving(table: AnyTable) -> list[Choice]:
    is_offered = table.map and not presenter_for(table.game).shows_its_own_tools
    return [replace(shortcut("map"), is_spare=True)] if is_offered else []


def _nudging(table: AnyTable) -> list[Choice]:
    is_by_post = table.settings.pace == "post" and len(table.users) > 1 and not result(table)
    return [replace(shortcut("nudge"), is_spare=True)] if is_by_post else []


def _offer_what_follows_a_game(card: Card, table: AnyTable, games: Collection[str]) -> None:
    sides: dict[Ref | None, str] = dict(table.sides().items())
    results = [
        Choice(Text("Call it a draw") if each.draw else Text("Record a win for {side}", side=sides[each.winner]), each)
        for each in legal_actions(table, only=End)
    ]
    card.groups = [Group(Text("Record who won…"), results, wide=3)]
    afresh = [each for each in legal_actions(table, only=NewTable, offered=games) if each.game == table.game]
    again: list[Action] = [*legal_actions(table, only=Rematch, offered=games), *afresh]
    card.buttons = [Choice(Text("Play again"), again[0], "plain" if results else "main")] if again else []
    sequels = presenter_for(table.game).sequels(table) if table.game in games else []
    card.buttons = sequels if any(each.style == "main" for each in sequels) else [*card.buttons, *sequels]
    if results:
        # Going on would leave this game off the record.
        card.buttons = [replace(each, style="plain") for each in card.buttons]
    card.buttons += [replace(shortcut("records"), is_spare=True), _MORE]


def near_names(events: Sequence[Event]) -> list[Choice]:
    return [
        Choice(Text("I meant {piece}", piece=label), Meant(piece=piece), "danger")
        for event in events
        if isinstance(event, NamedAnew)
        for piece, label in zip(event.near, event.labels, strict=True)
    ]


def spread(card: Card, choices: Sequence[Choice], page: int, again: Choice | None, *, by_use: bool = False) -> None:
    """Offer any number of choices: a few as buttons, more with the first few as buttons, and many in menus.

    Choices that are in order `by_use` have no range to name a menu by.
    """
    room = MOST_CONTROLS - len(card.buttons) - len(card.groups)
    if len(choices) <= room:
        card.groups.append(Group(_CHOOSE, choices, wide=len(choices)))
        return
    # A menu whose form is dismissed stays selected, so what opens a form is always a button.
    card.buttons[:0] = forms = [each for each in choices if each.asks]
    choices = [each for each in choices if not each.asks]
    first = max(room - len(forms) - 1, 0)
    if button_lines(choices[:first]) > _FIRST_FEW:
        first = _FIRST_FEW
    if len(choices) <= first + MENU_SIZE:
        card.groups.append(Group(_CHOOSE, choices[:first], wide=first))
        card.groups.append(Group(Text("Choose another…"), choices[first:], wide=0))
        return
    if by_use and first and len(choices) < first + 2 * MENU_SIZE:
        first -= 1
        card.groups.append(Group(_CHOOSE, choices[:first], wide=first))
        card.groups.append(Group(Text("Choose another…"), choices[first : first + MENU_SIZE], wide=0))
        card.groups.append(Group(Text("Choose a rarer one…"), choices[first + MENU_SIZE :], wide=0))
        return
    size = _MOST_MENUS * MENU_SIZE
    page = min(page, (len(choices) - 1) // size)
    for start in range(page * size, min(len(choices), (page + 1) * size), MENU_SIZE):
        part = choices[start : start + MENU_SIZE]
        title = Text("{first} to {last}", first=part[0].label, last=part[-1].label)
        card.groups.append(Group(title, part, wide=0))
    for label, number in ((Text("Show earlier choices"), page - 1), (Text("Show later choices"), page + 1)):
        if again and 0 <= number * size < len(choices):
            does = again.does.but(page=number) if isinstance(again.does, Screen) else again.does
            card.buttons.append(Choice(label, does, page=number))


def stand_ins_of(table: AnyTable, card: Card) -> list[str]:
    """Return the stand-ins that the prices on a card rest on."""
    choices: list[Choice] = []
    for group in card.groups:
        choices += [group.choice] if isinstance(group, Multi) else group.choices
    choices += [line.beside for line in card.lines if isinstance(line, Line) and line.beside]
    actions = [choice.does for choice in (*choices, *card.buttons) if isinstance(choice.does, Action)]
    presenter = presenter_for(table.game)
    return [name for action in actions if (name := presenter.stand_ins(table, action))]
