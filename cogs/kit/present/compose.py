"""The cards that every game shares the shape of: an action's, the board, and a question."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from cogs.kit.present import tools
from cogs.kit.present.blocks import GAP, Aside, Block, Caution, Result, Status, Title, as_block
from cogs.kit.present.cards import NEUTRAL, REFUSAL, Card
from cogs.kit.present.choices import Choice, Screen
from cogs.kit.present.controls import (
    _confirming,
    add_controls,
    near_names,
    spares_of,
    spread,
    stand_ins_of,
    ways_to_a_seat,
)
from cogs.kit.present.ending import winners
from cogs.kit.present.events import by_importance, tell
from cogs.kit.present.markdown import Markdown, dotted, markdown_of, message_of
from cogs.kit.present.marks import counter_choices, marking, marks_of
from cogs.kit.present.presenter import offered
from cogs.kit.present.registry import presenter_for, shortcut
from cogs.kit.present.screens import Board, More, Pieces, Recap
from data.log.entry import Entry
from engine import legal_actions
from engine.base.errors import Lapsed, Question, RuleError
from engine.base.model import Action, Actor, Event
from engine.base.names import by_id
from engine.base.wording import Text, term
from engine.core.actions import Adjust, End
from engine.core.events import Allowed, Decided, Ended, MemberSeated, Started, StepNote
from engine.core.table import AnyTable, Markable, Piece, Player
from engine.registry import GAMES, title_at

# How many of a game's own other choices come before the counters and conditions.
_USUAL_CHOICES = 2
_MOST_WRITTEN_UP = 12


def action_card(entry: Entry, games: Collection[str] = GAMES) -> Card:
    """Return what happened, the state that matters, and what comes next.

    `entry` has been filtered for its viewers, and `games` are those that can be started.
    """
    table = entry.table
    events = entry.events if entry.step == "action" else ()
    card = Card(_happened(entry), again=Recap(seq=entry.seq), audience=entry.audience)
    if table is None:
        card.lines += [GAP, Result(Text("There is no game in this channel."))]
    elif table.ended:
        card.lines += _summary(table, events)
        card.chart = presenter_for(table.game).chart(table)
    else:
        card.colour = presenter_for(table.game).colour
        card.lines += _status(table, events)
        card.battle_map = presenter_for(table.game).battle_map(table)
    is_a_first_card = any(isinstance(event, Started) and not event.rematch for event in events)
    if table and is_a_first_card and len(events) <= 3 and not entry.rolls:
        hint = presenter_for(table.game).next_step(table)
        card.lines.append(Aside(markdown_of(hint)))
    if entry.actor and table and _is_unnamed(entry.actor, table, events):
        is_a_seating = any(isinstance(event, MemberSeated) for event in events)
        card.small_print.append(
            Text("Seated by {player}" if is_a_seating else "Played by {player}", player=entry.actor.name)
        )
    if any(roll.entered for roll in entry.rolls):
        card.small_print.append(Text("Entered from real dice"))
        card.marks_entered_dice = True
    card.stand_ins += [term(roll.die) for roll in entry.rolls if roll.stand_in]
    add_controls(card, entry, events, games)
    return card


def write_up(entry: Entry) -> Card:
    """Return an ending's card as it stays in the chat: whole, and with no controls."""
    table = entry.table
    assert table is not None
    presenter = presenter_for(table.game)
    if not table.ended:
        # It has no second page, and the log keeps every roll.
        title, *rest = _happened(entry)
        kept = rest if len(rest) <= _MOST_WRITTEN_UP else [each for each in rest if isinstance(each, Caution)]
        return Card([title, *kept, *_status(table, entry.events)], presenter.colour)
    return Card([*_happened(entry), GAP, *presenter.summary(table)], chart=presenter.chart(table))


def _is_unnamed(actor: Actor, table: AnyTable, events: Sequence[Event]) -> bool:
    """Whether a reader could not tell who took a step: it names someone else or nobody, and others could have."""
    if not events or table.users == [actor.user]:
        return False
    main = by_importance(events)[0]
    return not presenter_for(table.game).says_who(table, main, actor)


def outcome_card(entry: Entry) -> Card:
    """Return what came of a private question, for where it was answered."""
    if entry.step != "action" or entry.table is None:
        return Card(_stepped(entry), audience=entry.audience)
    presenter = presenter_for(entry.table.game)
    buttons = [*near_names(entry.events), *presenter.afterthoughts_on(entry.table, entry.events)]
    return Card(
        _headed(_told(entry.events)),
        presenter.colour,
        buttons=buttons,
        again=Recap(seq=entry.seq),
        audience=entry.audience,
    )


def board_card(entry: Entry, again: Screen) -> Card:
    table = entry.table
    if table is None:
        return Card([Result(Markdown("There is no game in this channel. `/table new` starts one."))])
    presenter = presenter_for(table.game)
    stage = Text("Ended") if table.ended else Text("Round {round}", round=table.round)
    title = Text("{emoji} {game} · {stage}", emoji=presenter.emoji, game=title_at(table), stage=stage)
    colour = NEUTRAL if table.ended else presenter.colour
    return Card(
        [Title(title), *whole_board(table)],
        colour,
        again=again,
        audience=entry.audience,
        has_its_picture_first=True,
    )


def whole_board(table: AnyTable) -> list[Block]:
    """Return the game's own board, and then the tools that the table uses."""
    presenter = presenter_for(table.game)
    used = [] if presenter.shows_its_own_tools or table.ended else tools.clocks_and_squares(table)
    return [*presenter.board(table), *used, *tools.notes_at(table)]


def more_card(table: AnyTable, screen: More, viewer: Actor) -> Card:
    if screen.subject is not None:
        return _panel(table, screen, viewer)
    presenter = presenter_for(table.game)
    stand_ins = [Aside(markdown_of(each)) for each in presenter.about_stand_ins(table)]
    card = Card([Result(Text("What else?")), *stand_ins], presenter.colour)
    card.buttons = [Choice(Text("Show the board"), Board()), shortcut("table")]
    spread(card, [] if table.ended else _other_choices(table, viewer), screen.page, Choice("", screen), by_use=True)
    return card


def _other_choices(table: AnyTable, viewer: Actor) -> list[Choice]:
    """Return what the turn's card has no room for, the most used first."""
    presenter = presenter_for(table.game)
    own = presenter.more_for(table, None, viewer)
    corrections = [each for each in own if isinstance(each.does, Adjust) and each.does.by]
    seat = table.seat_of(viewer.user)
    choices = [
        *(ways_to_a_seat(table)[:1] if seat is None and table.is_open else ()),
        *(_confirming(table) if seat and seat.is_unconfirmed else ()),
        *counter_choices(table),
        *spares_of(table),
        *own[:_USUAL_CHOICES],
        Choice(Text("Set counters or conditions…"), Pieces(everyone=True)),
        shortcut("tools"),
        *own[_USUAL_CHOICES:],
        *([shortcut("seat")] if table.has_free_seat and (seat or viewer.manager) else ()),
        *offered(table, End, Text("End the game"), "danger"),
    ]
    choices.sort(key=lambda each: each in corrections)
    distinct: dict[tuple[str, str], Choice] = {}
    for choice in choices:
        if presenter.may_tap(table, viewer, choice):
            distinct.setdefault((choice.payload, choice.asks), replace(choice, is_spare=False))
    return list(distinct.values())


def _panel(table: AnyTable, screen: More, viewer: Actor) -> Card:
    """Return the choices for one thing at the table."""
    presenter = presenter_for(table.game)
    if (subject := by_id(screen.subject, table.markables())) is None:
        raise Lapsed(Text("That is no longer at the table."))
    question = Markdown("What about **{name}**?", name=table.label(subject))
    card = Card([Result(dotted(question, presenter.state_of(subject), *marks_of(subject)))], presenter.colour)
    card.lines += tools.notes_on(subject)
    if not table.ended:
        choices = [*presenter.more_for(table, subject.id, viewer), *marking(table, subject), *tools.noting(subject)]
        spread(card, choices, screen.page, Choice("", screen))
    return card


def pieces_card(table: AnyTable, screen: Pieces) -> Card:
    presenter = presenter_for(table.game)
    things: list[Markable] = [*presenter.pieces_in_order(table)]
    if screen.everyone:
        things = [
            *table.players,
            *things,
            *(each for each in table.markables() if not isinstance(each, Player | Piece)),
        ]
    card = Card([Result(Text("Which one?") if things else Text("Nothing is at the table yet."))], presenter.colour)
    choices = [Choice(table.label(each), More(subject=each.id), price=presenter.state_of(each)) for each in things]
    spread(card, choices, screen.page, Choice("", screen))
    return card


def refusal_card(error: RuleError, table: AnyTable | None, asked: Choice | None, home: int = 0) -> Card:
    """Return a refusal or a question, with its ways forward. `asked` is what to send again for another page."""
    message = message_of(str(error), [thing.name for thing in table.things()] if table else ())
    if isinstance(error, Question):
        card = Card([Result(message)])
    else:
        card = Card([Caution(Text("⛔ {refusal}", refusal=message))], REFUSAL)
    if table is None:
        choices = [Choice(each.label, each.action, asks=each.typed or "") for each in error.options]
    else:
        presenter = presenter_for(table.game)
        choices = presenter.choices(table, error.options, home=home)
        priced = [each.does for each in choices if each.price and isinstance(each.does, Action)]
        legends = dict.fromkeys(filter(None, map(presenter.legend, priced)))
        card.lines += [Aside(markdown_of(each)) for each in legends]
        if error.pick:
            card.groups.append(presenter.multi(table, error.pick))
    spread(card, choices, asked.page if asked else 0, asked)
    if table:
        card.stand_ins += stand_ins_of(table, card)
    return card


def _status(table: AnyTable, events: Sequence[Event]) -> list[Block]:
    """Quote how things stand, to set it apart from what has just happened."""
    presenter = presenter_for(table.game)
    clocks = tools.clocks_in_brief(table, events) if table.clocks and not presenter.shows_its_own_tools else []
    lines = [as_block(line, Status) for line in presenter.status(table, events)]
    if clocks:
        # Statuses leave a full page from the last, so the clocks go before the balances do.
        after = max((at for at, line in enumerate(lines, 1) if isinstance(line, Status)), default=0)
        lines[after:after] = clocks
    return [line.in_a_quote() for line in lines]


def _summary(table: AnyTable, events: Sequence[Event]) -> list[Block]:
    lines: list[Block] = []
    if winners(table) and not any(isinstance(event, Ended | Decided) for event in events):
        lines.append(Result(Text("🏆 {winners}", winners=winners(table))))
    if legal_actions(table, only=End):
        lines.append(Result(Text("Who won? Say so below, and it goes on record.")))
    return [*lines, GAP, *presenter_for(table.game).summary(table)]


def _happened(entry: Entry) -> list[Block]:
    if entry.step != "action":
        return _stepped(entry)
    if entry.table is None or entry.table.ended:
        return _headed(_told(entry.events))
    story, untold = presenter_for(entry.table.game).story(entry.table, entry.events)
    return _headed([*story, *_told(untold)])


def _told(events: Sequence[Event]) -> list[Block]:
    return [block for event in by_importance(events) for block in tell(event)]


def _headed(blocks: Sequence[Block]) -> list[Block]:
    """Make the first block the card's title."""
    return [as_block(blocks[0]).as_role(Title), *blocks[1:]] if blocks else []


def _stepped(entry: Entry) -> list[Block]:
    assert entry.actor is not None and entry.author is not None
    if entry.step == "undo" and any(isinstance(event, Allowed) for event in entry.events):
        lines: list[Block] = [Title(Text("↩️ {player} allowed an undo", player=entry.actor.name))]
    elif entry.step == "undo":
        lines = [Title(Text("↩️ {player} undid a step", player=entry.actor.name))]
    else:
        lines = [Title(Text("↪️ {player} redid a step", player=entry.actor.name))]
    if not entry.events:
        return [*lines, Caution(Text("That step was damaged, so I cannot say what it was."))]
    if told := [event for event in entry.events if not isinstance(event, StepNote)]:
        lines.append(Result(tell(by_importance(told)[0])[0].text, quoted=True))
        lines.append(Aside(Text("by {player}", player=entry.author.name), quoted=True))
    is_of_an_ending = any(isinstance(event, Ended | Decided) for event in entry.events)
    if entry.step == "undo" and is_of_an_ending and entry.table and entry.table.league and entry.table.has_begun:
        lines.append(
            Caution(
                Text("That takes its result out of {league}, unless that has ended.", league=entry.table.league),
                small=True,
            )
        )
    return [*lines, *(block for event in entry.events if isinstance(event, StepNote) for block in tell(event))]
