"""A table's history: the log, and its dice against expectation."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from cogs.kit.present.blocks import Aside, Block, Caution, Detail, Result, Status, Title, as_block
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.events import by_importance, headline, tell
from cogs.kit.present.markdown import Markdown, bar, bold, dotted, faces, markdown_of, to_markdown
from cogs.kit.present.translation import translated
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.references import time_ago
from cogs.kit.runtime.screens import Query
from data.log.entry import Entry
from data.log.pruning import LOG_LENGTH
from engine.base.errors import RuleError
from engine.base.model import Event
from engine.base.wording import ENGLISH, Language, Series, Text, sentences, term
from engine.core.events import TurnPassed
from engine.core.table import AnyTable, Tally
from engine.dice.odds import usual_range
from engine.dice.rolling import Roll
from engine.reducer import no_table
from engine.registry import GAMES

_ENTRIES_A_PAGE = 10
# What `faces` writes: code spans in a row. A user's own backticks are escaped, and a command starts with a slash.
_DICE = re.compile(r"(?<![\\\w])`[^`/\s][^`]*`(?: `[^`]+`)*")


class Log(Query):
    kind = "Log"

    skip: int = 0

    async def draw(self, context: Context) -> Card:
        head = await context.head()
        entries = await context.services.store.log(context.channel, _ENTRIES_A_PAGE + 1, self.skip)
        if not head.seq:
            raise no_table(context.services.offered)
        await context._use_own_language()
        shown = entries[:_ENTRIES_A_PAGE]

        def lines() -> list[Block]:
            return [line for entry in shown for line in lines_of(entry.seen_by(context.viewer, head), context.language)]

        weight = max(head.weight, sum(entry.weight for entry in shown))
        steps = await context.offloader.run_inline_or_in_thread(context.channel, weight, lines)
        card = Card([Title(Text("📜 The log, newest first")), *steps], again=self)
        if self.skip:
            card.buttons.append(Choice(Text("Read newer steps"), Log(skip=max(0, self.skip - _ENTRIES_A_PAGE))))
        if len(entries) > _ENTRIES_A_PAGE:
            card.buttons.append(Choice(Text("Read older steps"), Log(skip=self.skip + _ENTRIES_A_PAGE)))
        card.buttons.append(Choice(Text("Check the dice"), Luck()))
        return card


def lines_of(entry: Entry, language: Language = ENGLISH) -> list[Block]:
    """Tell a step for the log, with each of its dice once. The dice are found in the finished lines of a `language`."""
    if entry.actor is None:
        return [Caution(Markdown("`{step}` This step cannot be read.", step=entry.seq))]
    told = [to_markdown(headline(entry), language)]
    is_an_action = entry.step == "action"
    if is_an_action and entry.events:
        main, *others = by_importance(entry.events)
        told += _finished(main, language)[1:]
        told += [_finished(event, language)[0] for event in others if not isinstance(event, TurnPassed)]
    (first, *rest), untold = _with_each_roll_once(told, entry.rolls if is_an_action else (), language)
    return [
        Result(Markdown("`{step}` {what}", step=entry.seq, what=markdown_of(first))),
        *(as_block(line, Detail) for line in rest),
        Aside(dotted(Text("by {player}", player=entry.actor.name), *_without_repeats(untold), time_ago(entry.at))),
    ]


def _without_repeats(rolls: Sequence[Roll]) -> list[str]:
    """Tell each roll, but hidden ones of one purpose only once."""
    told = [(position if roll.faces else -1, roll_in_words(roll)) for position, roll in enumerate(rolls)]
    return [words for _, words in dict.fromkeys(told)]


def _finished(event: Event, language: Language) -> list[str]:
    return [line for block in translated(tell(event), language) for line in block.split("\n")]


def _with_each_roll_once(
    lines: Sequence[str], rolls: Sequence[Roll], language: Language
) -> tuple[list[str], list[Roll]]:
    """Say where each roll came from where the lines show it, and return the rolls that they do not show.

    Dice that an earlier step rolled, or that could be either of two rolls, give way to a picture of a die.
    """
    told = Counter(dice for line in lines for dice in _DICE.findall(line))
    thrown = [to_markdown(_faces(roll.faces), language) for roll in rolls]
    times_thrown = Counter(thrown)
    in_place: dict[str, list[Roll]] = {}
    untold: list[Roll] = []
    for roll, dice in zip(rolls, thrown, strict=True):
        if told[dice] == times_thrown[dice]:
            in_place.setdefault(dice, []).append(roll)
        else:
            untold.append(roll)

    def with_its_source(found: re.Match[str]) -> str:
        if found[0] not in in_place:
            return "🎲"
        source = to_markdown(_source(in_place[found[0]].pop(0)), language)
        return found[0] if source in found.string else f"{found[0]} {source}"

    return [_DICE.sub(with_its_source, line) for line in lines], untold


def roll_in_words(roll: Roll) -> str:
    if roll.faces:
        rolled = Markdown("{purpose} {faces}", purpose=roll.purpose, faces=_faces(roll.faces))
    else:
        rolled = Markdown("{purpose} hidden", purpose=roll.purpose)
    return sentences(rolled, _source(roll))


def _source(roll: Roll) -> str:
    if roll.entered:
        return Text("(entered)")
    return Text("(stand-in)") if roll.stand_in else ""


def _faces(rolled: Sequence[str]) -> Text:
    """Return faces as a code span. Any word on a face is a game's own, since a table can only choose among those."""
    return faces(Series(" ", [term(part) if part.isalpha() else part for part in face.split(" ")]) for face in rolled)


async def last_step(context: Context, seq: int) -> tuple[Entry, AnyTable]:
    """Return an earlier game's last entry and its table, as the viewer may see them."""
    entry = await context.services.store.entry(context.channel, seq)
    if entry:
        entry = await context.compute(entry.seen_by, context.viewer, await context.unfiltered_head())
    if entry is None or entry.table is None:
        raise RuleError(
            Text("The log no longer has that game. It keeps a channel's last {steps:,} steps.", steps=LOG_LENGTH)
        )
    return entry, entry.table


class Luck(Query):
    """The dice of the channel's game, or of the earlier one whose last step is `seq`."""

    kind = "Luck"

    seq: int | None = None

    async def draw(self, context: Context) -> Card:
        context.keeps_tapped_card = not self.page
        table = await context.table() if self.seq is None else (await last_step(context, self.seq))[1]
        if not table.tallies and GAMES[table.game].hides(table):
            return Card([Result(Text("No rolls to show: the tally is hidden with the foes' stats."))])
        if not table.tallies:
            return Card([Result(Markdown("I have rolled nothing in this game yet. The dice of `/roll` are left out."))])
        lines = [
            Title(Text("🎲 The bot's rolls in this game")),
            *(line for tally in table.tallies for line in _tally(tally)),
        ]
        notes: list[str] = [
            Text("Fair dice land in the usual range at least 19 times in 20"),
            Text("Entered and undone dice are left out, as are those of /roll"),
        ]
        return Card(lines, small_print=notes, again=self)


def _tally(tally: Tally) -> list[Block]:
    rolls = sum(tally.counts)
    seen: Counter[str] = Counter()
    for face, count in zip(tally.faces, tally.counts, strict=True):
        seen[face] += count
    lines: list[Block] = [
        Status(dotted(bold(term(tally.die)), Text.plural("{count} roll", "{count} rolls", count=rolls)))
    ]
    for face, repeats in Counter(tally.faces).items():
        chance = Fraction(repeats, len(tally.faces))
        low, high = usual_range(rolls, chance)
        line = Markdown(
            "{face} {bar} **{seen}** · expected {expected:.1f}, usual {low}–{high}",
            face=_faces([face]),
            bar=bar(Fraction(seen[face], max(*seen.values(), 1)), 4),
            seen=seen[face],
            expected=float(rolls * chance),
            low=low,
            high=high,
        )
        lines.append(Status(line))
    return lines
