"""A game's log as a Markdown file, oldest first."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from cogs.kit.present.blocks import Block, Title, as_block
from cogs.kit.present.compose import whole_board
from cogs.kit.present.ending import progress
from cogs.kit.present.events import by_importance, tell
from cogs.kit.present.markdown import Markdown, dotted, markdown_of, to_markdown
from cogs.kit.present.registry import presenter_for
from cogs.kit.runtime.context import Context
from cogs.shared.log import roll_in_words
from data.log.entry import Entry
from data.workers.offload import LARGE
from engine.access.secrecy import Viewer
from engine.base.limits import FILE_BYTES
from engine.base.model import Event
from engine.base.text import listed
from engine.base.wording import Language, Text, sentences, term
from engine.core.events import RoundStarted, Started
from engine.core.table import AnyTable
from engine.core.tools import Noted, OracleAnswered, TableRolled
from engine.registry import GAMES, title_at

_BATCH = 50
_ITEM = "- "
_INNER_ITEM = "  - "
# What Markdown readers act on and Discord does not. No sentence of ours has any, so they are all a user's.
_LIVE_IN_A_FILE = re.compile(r"[&$]|(?<=www)\.", re.IGNORECASE)
# What a template can start with to stand under the line above it. A user's own dash is escaped.
_INDENT = re.compile(r"^(?:-#? )+")


async def journal(context: Context, table: AnyTable, last: Entry | None = None) -> bytes:
    """Return the steps that led to a table, as this user may see them. It stops short of 1 MiB.

    `last` is the last entry of an earlier game.
    """
    head = await context.head()
    last = last or head
    language = context.language
    ending = await context.compute(_ending, table, language)
    steps: list[str] = []
    wanted = last.origin
    # The game that is being read. None lets the one before it follow, as in a campaign.
    began: int | None = last.snapshot.began
    room = FILE_BYTES - len(ending.encode()) - 4_000
    is_whole = False
    while wanted and (entries := await context.services.store.outlines_up_to(context.channel, wanted, _BATCH)):
        standing = []
        for entry in entries:
            if entry.seq != wanted:
                continue
            if entry.actor and began not in (None, entry.began):
                wanted = 0
                continue
            standing.append(entry)
            wanted = entry.parent
            if entry.actor:
                began = (
                    None if any(isinstance(each, Started) and each.continues for each in entry.events) else entry.began
                )
        is_whole = not wanted
        told = await context.offloader.run_inline_or_in_thread(
            context.channel, LARGE + 1, _steps, standing, context.viewer, head, language
        )
        for step in told:
            if (room := room - len(step.encode()) - 1) > 0:
                steps.append(step)
        if room <= 0 or not standing:
            is_whole = is_whole and room > 0
            break
    return "\n".join([*_opening(table, language, is_whole=is_whole), *reversed(steps), ending]).encode()


def _opening(table: AnyTable, language: Language, *, is_whole: bool) -> list[str]:
    game = GAMES[table.game]
    summary = _written(dotted(listed(each.name for each in table.players), progress(table)), language)
    notes = sentences(
        Text("{game} is by {credit}.", game=game.title, credit=markdown_of(game.credit)) if game.credit else None,
        Text("This journal was kept by Shardkeeper, which is unofficial."),
        Text("Undone steps are left out, and times are UTC."),
        None if is_whole else Text("The game's earliest steps are no longer kept, or did not fit."),
    )
    return [f"# {_written(title_at(table), language)}", "", summary, "", f"*{to_markdown(notes, language)}*", ""]


def _steps(entries: Sequence[Entry], viewer: Viewer, head: Entry, language: Language) -> list[str]:
    return ["\n".join(_step(entry.seen_by(viewer, head), language)) for entry in entries]


def _step(entry: Entry, language: Language) -> Iterator[str]:
    """Yield a step as an item of a list, with its details under it, and then a heading for a round that it starts."""
    if entry.actor is None or not entry.events:
        yield _ITEM + _written(Text("A step that cannot be read"), language)
        return
    for event in entry.events:
        if heading := _chapter(event):
            yield _heading(1, heading, language)
    events = [
        event
        for event in by_importance(entry.events)
        if not (isinstance(event, RoundStarted) or _chapter(event) or _story(event))
    ]
    if told := [text for event in events for block in tell(event) for text in block.texts if text]:
        when = f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M}"
        note = dotted(Text("By {player}", player=entry.actor.name), when, *map(roll_in_words, entry.rolls))
        yield _ITEM + _written(told[0], language)
        yield from (_INNER_ITEM + _written(text, language) for text in (*told[1:], note))
    for event in entry.events:
        if isinstance(event, RoundStarted):
            yield _heading(2, Text("Round {round}", round=event.number), language)
        yield from (f"\n{_written(paragraph, language)}\n" for paragraph in _story(event))


def _chapter(event: Event) -> str | None:
    if isinstance(event, Noted):
        return event.heading
    return presenter_for(event.package).chapter(event) if event.package else None


def _story(event: Event) -> Sequence[str]:
    """Return the paragraphs of an event that is part of the story, and so is no item in a list of steps."""
    match event:
        case Noted(text=text, holder=str(holder)) if text:
            return [Markdown("**{subject}:** {text}", subject=holder, text=text)]
        case Noted(text=text) if text:
            return [text]
        case TableRolled():
            return [Markdown("**{subject}:** {text}", subject=event.name, text=event.text)]
        case OracleAnswered():
            question = event.question or Text("The Oracle says:")
            return [Markdown("*{question}* **{answer}**", question=question, answer=term(event.answer))]
    return presenter_for(event.package).story_of(event) if event.package else ()


def _ending(table: AnyTable, language: Language) -> str:
    presenter = presenter_for(table.game)
    blocks = presenter.summary(table) if table.ended else whole_board(table)
    heading = _heading(2, Text("At the end") if table.ended else Text("As it stands"), language)
    return "\n".join([heading, *(line for block in blocks for line in _in_a_list(as_block(block), language)), ""])


def _in_a_list(block: Block, language: Language) -> Iterator[str]:
    """Yield a title as a heading, small print and bullets as inner items, and the rest as items."""
    texts = [text for text in block.texts if text]
    if isinstance(block, Title) and texts:
        yield _heading(3, texts.pop(0), language)
    for text in texts:
        is_inner = block.small or block.quoted or _INDENT.match(to_markdown(text))
        yield (_INNER_ITEM if is_inner else _ITEM) + _written(text, language)


def _heading(level: int, text: str, language: Language) -> str:
    return f"\n{'#' * level} {_written(text, language)}\n"


def _written(text: str, language: Language) -> str:
    """Return a text as a file's markdown, which has a few more signs to escape than Discord's."""
    return _LIVE_IN_A_FILE.sub(r"\\\g<0>", _INDENT.sub("", to_markdown(text, language)))
