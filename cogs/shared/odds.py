"""The card of /odds."""

import asyncio
from collections.abc import Iterator
from fractions import Fraction

from cogs.kit.present import dice_words
from cogs.kit.present.blocks import GAP, Aside, Block, Caution, Result, Status, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import Markdown, bar, dotted, percent, to_markdown
from cogs.kit.present.picture import Bar, Bars
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.screens import Query
from engine import freeroll
from engine.base.limits import DICE_PER_ROLL
from engine.base.text import quoted
from engine.base.wording import Language, Text, say
from engine.core.table import AnyTable
from engine.dice import doubts
from engine.dice.formula import Formula
from engine.dice.outcomes import explosions_followed

ODDS_SECONDS = 8
_DIGITS_ON_A_PHONE = 31
_LEGENDS = {
    "total": Text("Each line: the total, its chance, and the chance of that or more"),
    "successes": Text("Each line: the successes, its chance, and the chance of that or more"),
}


async def odds_card(context: Context, dice: str, screen: Query) -> Card:
    table = await context.table_if_any()
    wanted = freeroll.understand(dice, table, offered=context.services.offered)
    odds = await _work_out(context, wanted, table)
    card = Card(_heading(wanted, odds), again=screen, stand_ins=dice_words.stand_ins(wanted))
    if isinstance(wanted, Formula):
        card.lines.append(Aside(dice_words.reading(wanted)))
        card.lines += [Caution(note, small=True) for note in _limits(dice, wanted)]
        if other := wanted.other_reading:
            card.buttons.append(Choice(dice_words.other_way(other), screen.but(dice=str(other))))
        for other in doubts.other_rolls(dice):
            card.buttons.append(Choice(dice_words.other_roll(wanted, other), screen.but(dice=str(other), page=0)))
    for band, chance in odds.bands.items():
        card.lines.append(Result(Markdown("**{band}** {chance}", band=band, chance=_exactly(chance))))
    if odds.bands:
        card.lines.append(GAP)
    card.lines += _rows(odds, context.language, has_bars=not context.can_attach)
    card.chart = _chart(wanted, odds) if len(odds.rows) > 1 and not screen.page else None
    card.has_its_picture_first = True
    if odds.average is not None:
        card.small_print.append(Text("Average {average:,.12g}", average=round(float(odds.average), 2)))
        card.small_print.append(_LEGENDS[odds.measure])
    return card


async def _work_out(context: Context, wanted: Formula | freeroll.NamedDice, table: AnyTable | None) -> freeroll.Odds:
    if freeroll.is_quick(wanted):
        # One at a time, so that nobody can take every thread.
        async with context.services.asking_for_odds(context.user):
            return await asyncio.to_thread(freeroll.odds_of, wanted, table)
    # Only a quick roll has a game's bands.
    return await context.offloader.in_worker(freeroll.odds_of, wanted, None, seconds=ODDS_SECONDS)


def _heading(wanted: Formula | freeroll.NamedDice, odds: freeroll.Odds) -> list[Block]:
    if isinstance(wanted, Formula) and wanted.target and odds.to_succeed is not None:
        target = dice_words.target_in_words(wanted.target)
        title = Text("🎲 {chance} to total {target}", chance=_exactly(odds.to_succeed), target=target)
        return [Title(title), Result(Text("Odds of {dice}", dice=str(wanted)))]
    return [Title(Text("🎲 Odds of {dice}", dice=str(wanted)))]


def _limits(dice: str, formula: Formula) -> list[Text]:
    """Return what the odds leave out."""
    notes = [Text("These odds are for each of the rolls.")] if formula.repeats > 1 else []
    cautions = list(doubts.cautions(dice, formula))
    notes += cautions
    if not cautions and any(map(str.isdecimal, formula.label)):
        notes.append(Text("{label} is only a label. A target is written like >=15.", label=quoted(formula.label)))
    exploding = {pool: explosions_followed(formula, pool) for pool in formula.pools if pool.explodes}
    notes += dict.fromkeys(
        Text.plural(
            "Each d{sides}'s explosions are cut off after {count} extra die.",
            "Each d{sides}'s explosions are cut off after {count} extra dice.",
            count=depth,
            sides=pool.sides,
        )
        for pool, depth in exploding.items()
    )
    if formula.dice + formula.repeats * sum(pool.count * depth for pool, depth in exploding.items()) > DICE_PER_ROLL:
        notes.append(Text("A real roll also stops at {most} dice.", most=DICE_PER_ROLL))
    return notes


def _chart(wanted: Formula | freeroll.NamedDice, odds: freeroll.Odds) -> Bars:
    """Describe a bar for each row. Where there is a target, only the totals that meet it are solid."""
    target = wanted.target if isinstance(wanted, Formula) else None
    bars = [
        Bar(row, float(chance), percent(chance), not target or target.is_met_by(int(row.split()[0].rstrip("+"))))
        for row, chance in odds.rows.items()
    ]
    alt = Text("A bar chart of the odds of {dice}. The text has each figure.", dice=str(wanted))
    return Bars(Text("Odds of {dice}", dice=str(wanted)), bars, alt)


def _rows(odds: freeroll.Odds, language: Language, *, has_bars: bool) -> list[Block]:
    """Return a line for each row. Their names are padded alike, so they are translated first."""
    names = [say(row, language) for row in odds.rows]
    figures = list(_figures(odds))
    name_width = max(map(len, names))
    figure_width = max(len(to_markdown(each, language)) for each in figures)
    # A square of the bar is as wide as two digits.
    squares = min(max((_DIGITS_ON_A_PHONE - name_width - figure_width) // 2, 1), 6)
    tallest = max(odds.rows.values())
    bars = [bar(chance / tallest, squares) + " " if has_bars else "" for chance in odds.rows.values()]
    return [
        Status(Markdown("`{row}` {bar}{chances}", row=name.rjust(name_width), bar=drawn, chances=chances))
        for name, drawn, chances in zip(names, bars, figures, strict=True)
    ]


def _figures(odds: freeroll.Odds) -> Iterator[str]:
    """Yield each row's chance, and the chance of that or more."""
    at_least = Fraction(1)
    for row, chance in odds.rows.items():
        if odds.measure == "face" or row.endswith("+"):
            yield _exactly(chance)
        else:
            yield dotted(
                _exactly(chance), Text("{total}+ {chance}", total=int(row.split()[0]), chance=percent(at_least))
            )
        at_least -= chance


def _exactly(chance: Fraction) -> str:
    # One in so many is short to read, and says more than a percentage that rounds to nothing.
    longest = 9_999 if chance.numerator == 1 else 1_296
    if 1 < chance.denominator <= longest:
        return Text("{chance} ({fraction})", chance=percent(chance), fraction=str(chance))
    return percent(chance)
