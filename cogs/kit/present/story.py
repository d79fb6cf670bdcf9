"""A turn's card: the story so far above the newest step, and the short record that it leaves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from cogs.kit.present.blocks import Aside, Block, Caution, Result, Story
from cogs.kit.present.cards import NEUTRAL, Card
from cogs.kit.present.compose import action_card
from cogs.kit.present.events import by_importance, headline, tell
from cogs.kit.present.markdown import Markdown, dotted, markdown_of
from cogs.kit.present.registry import presenter_for
from cogs.kit.present.screens import Recap
from data.log.entry import Entry
from engine.base.model import Event
from engine.base.wording import Text
from engine.core.events import Decided, Ended, Imported, Started, TurnPassed
from engine.registry import GAMES

# Besides the step that started the card.
RECENT_STEPS = 4
# A record is a headline and this many short lines. The log has the rest.
_RECORD_DETAILS = 2
_SHORT_LINE = 200


@dataclass(frozen=True, slots=True)
class Step:
    """One step as the public saw it. `detail` is what a record adds if this step was its card's only one."""

    seq: int
    line: str
    thread: object = None
    detail: tuple[str, ...] = ()
    colour: int = NEUTRAL
    # The action whose state it leaves, which for an action is itself, and for an action the one before.
    origin: int = 0
    parent: int = 0
    is_an_ending: bool = False
    # The roll that it tells of, and whether it changes how that came out.
    roll: object = None
    is_a_revision: bool = False


def step_of(entry: Entry) -> Step:
    """Return an entry, filtered for the public, as a step of a story."""
    if entry.actor is None or entry.game is None or not entry.events:
        return Step(entry.seq, Text("A step that cannot be read"), origin=entry.origin, parent=entry.parent)
    presenter = presenter_for(entry.game)
    if entry.step != "action":
        undone = Markdown("{player} · {what}", player=entry.actor.name, what=headline(entry))
        return Step(entry.seq, undone, colour=presenter.colour, origin=entry.origin)
    main, *others = by_importance(entry.events)
    first, *more = (Result(text).text for block in tell(main) for text in block.texts)
    line = presenter.brief(main, others) if main.package else first
    if not main.package:
        more += [
            block.text for event in others if event.package for block in tell(event)[:1] if isinstance(block, Result)
        ]
    short = [text for text in more if len(text) < _SHORT_LINE] if line == first else []
    # A game's own `brief` tells its endings and warnings, but is not asked about a step such as a new round.
    warnings = [] if main.package else [each.text for event in others if event.package for each in _cautions(event)]
    line = dotted(line, *warnings) if warnings else line
    detail = tuple(short[:_RECORD_DETAILS])
    return Step(
        entry.seq,
        line,
        presenter.thread_of(main),
        detail,
        presenter.colour,
        entry.origin,
        entry.parent,
        is_an_ending=any(isinstance(each, Ended | Decided) or presenter.is_an_ending(each) for each in entry.events),
        roll=presenter.roll_of(main),
        is_a_revision=isinstance(main, presenter.revisions),
    )


def _cautions(event: Event) -> list[Block]:
    return [block for block in tell(event) if isinstance(block, Caution) and not block.small]


def _standing(steps: Sequence[Step]) -> list[Step]:
    """Return the steps that are not undone. An undo or a redo itself stays only if it reached past this card."""
    first = steps[0]
    reached_past = first.origin != first.seq or any(step.origin < first.parent for step in steps)
    origin = steps[-1].origin
    standing = []
    for step in reversed(steps):
        if step.origin != step.seq:
            if reached_past:
                standing.append(step)
        elif step.seq <= origin:
            standing.append(step)
            origin = step.parent
    return _without_the_revised(standing)[::-1]


def _without_the_revised(newest_first: Sequence[Step]) -> list[Step]:
    revised: list[object] = []
    kept = []
    for step in newest_first:
        if step.roll in revised:
            revised.remove(step.roll)
            continue
        kept.append(step)
        if step.is_a_revision:
            revised.append(step.roll)
    return kept


def ending_among(steps: Sequence[Step]) -> Step | None:
    """Return the step whose summary a card keeps, if it has one that is not undone."""
    return next((step for step in reversed(_standing(steps)) if step.is_an_ending), None)


def starts_a_card(entry: Entry) -> bool:
    def is_a_start(event: Event) -> bool:
        if event.package:
            return presenter_for(event.package).starts_a_card(event)
        return isinstance(event, Started | Imported | TurnPassed | Ended)

    return entry.step == "action" and any(map(is_a_start, entry.events))


def turn_card(
    entry: Entry, earlier: Sequence[Step], newest: Step | None = None, games: Collection[str] = GAMES
) -> Card:
    """Return an action's card under the steps before it, to be fitted to a phone's height."""
    return _under_its_story(action_card(entry, games), entry, earlier, newest)


def _under_its_story(card: Card, entry: Entry, earlier: Sequence[Step], newest: Step | None) -> Card:
    card.fitted = Recap(seq=entry.seq, fitted=True)
    if not earlier:
        return card
    newest = newest or step_of(entry)
    standing = [step for step in _standing([*earlier, newest]) if step is not newest]
    untold = [step for step in standing if newest.thread is None or step.thread != newest.thread]
    card.lines[:0] = [Story(markdown_of(step.line)) for step in untold]
    return card


def record_card(steps: Sequence[Step]) -> Card:
    """Return what is left of a card once its turn is over: no balances, which would go stale, and no buttons."""
    if not (standing := _standing(steps)):
        return Card([Aside(Markdown("↩️ Undone: {what}", what=markdown_of(steps[0].line)))], steps[0].colour)
    first, *others = standing
    texts = [step.line for step in others] if others else first.detail
    lines: list[Block] = [Story(markdown_of(text)) for text in texts]
    if skipped := steps[-1].seq - steps[0].seq - len(others):
        lines.insert(0 if others else len(lines), Aside(Markdown("{count} more in `/table log`", count=skipped)))
    return Card([Result(markdown_of(first.line)), *lines], first.colour)
