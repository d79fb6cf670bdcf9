"""A Fantos table in words and as a picture."""

from cogs.kit.present.blocks import GAP, Block, Result, Status
from cogs.kit.present.ending import progress, whose_turn, winners
from cogs.kit.present.markdown import Markdown, bold, bullet, dotted
from cogs.kit.present.marks import counters_of, drawn_marks_of, first_counters_of, marks_of
from cogs.kit.present.picture import CardSymbol, DieSymbol, Picture, Row, Shards, Symbol, legend_of_dice
from engine import GameResult, result
from engine.base.wording import Series, Text
from engine.fantos.state import Citadel, FantosTable, Legacy
from engine.registry import GAMES

_HARVEST = "#6fd08c"
_WAR = "#ff8a80"
_TASKED = CardSymbol(turned=True)


def state_of_play(table: FantosTable) -> str:
    """Say who has the turn or has won, and what is in the Trove, with no markdown."""
    trove = "" if table.trove is None else Text("Trove {shards}", shards=table.trove)
    if table.ended:
        return dotted(winners(table), trove)
    if table.is_played_out:
        return dotted(Text("The last round is over"), trove)
    turn = whose_turn(table)
    is_the_last_turn = table.last_turns == (table.turn,)
    if table.acted and not table.battle and table.next_up != table.turn and not is_the_last_turn:
        following = table.player(table.next_up).name
        turn = Text("{player} has acted, and {citadel} is next", player=table.turn_name or "", citadel=following)
    return dotted(turn, trove, Text("last round") if table.last_turns else "")


def balance(citadel: Citadel, *, in_full: bool = False) -> str:
    counters = counters_of(citadel) if in_full else first_counters_of(citadel)
    return dotted(Markdown("**{player}** 💎 **{shards}**", player=citadel.name, shards=citadel.shards), *counters)


def board(table: FantosTable) -> list[Block]:
    lines: list[Block] = [Result(state_of_play(table))]
    for citadel in table.players:
        lines += [GAP, Status(balance(citadel, in_full=True))]
        for legacy in table.pieces_of(citadel):
            stats = Text("Harvest {harvest} · War {war}", harvest=legacy.harvest, war=legacy.war)
            tasked = bold(Text("tasked")) if legacy.tasked and not table.ended else ""
            lines.append(Status(bullet(dotted(legacy.name, stats, tasked, *marks_of(legacy)))))
    return lines


def picture(table: FantosTable) -> Picture:
    rows = []
    for citadel in table.players:
        rows.append(Row(citadel.name, [*drawn_marks_of(citadel), Shards(citadel.shards)], heading=True))
        rows += [Row(each.name, _symbols(table, each)) for each in table.pieces_of(citadel)]
    legend = [Row(Text("shards"), [Shards(None)]), *legend_of_dice(rows, {"H": Text("Harvest"), "W": Text("War")})]
    if any(_TASKED in row.marks for row in rows):
        legend.append(Row(Text("tasked"), [_TASKED]))
    subtitle = progress(table, state_of_play(table))
    holdings = Series(", ", [_holdings(table, citadel) for citadel in table.players])
    alt = Text("Fantos board. {progress}. {holdings}.", progress=subtitle, holdings=holdings)
    return Picture(GAMES[table.game].title, subtitle, rows, alt, legend)


def standings(table: FantosTable) -> list[Block]:
    """Return each Citadel with its place. Those that have won are results."""
    ranked = table.standings()
    places = [place for place, _ in ranked]
    leaders = (result(table) or GameResult()).winners
    lines: list[Block] = []
    for place, citadel in ranked:
        has_won = citadel.name in leaders
        standing = Markdown(
            "{emoji} `{place}` {balance}", emoji="🏆" if has_won else "▫️", place=place, balance=balance(citadel)
        )
        line = dotted(standing, Text("tied") if places.count(place) > 1 else "")
        lines.append(Result(line) if has_won else Status(line))
    return lines


def _symbols(table: FantosTable, legacy: Legacy) -> list[Symbol]:
    tasked: list[Symbol] = [_TASKED] if legacy.tasked and not table.ended else []
    return [
        *drawn_marks_of(legacy),
        *tasked,
        DieSymbol("H", str(legacy.harvest), _HARVEST),
        DieSymbol("W", str(legacy.war), _WAR),
    ]


def _holdings(table: FantosTable, citadel: Citadel) -> Text:
    if table.ended:
        return Text.plural(
            "{player} has {count} shard", "{player} has {count} shards", count=citadel.shards, player=citadel.name
        )
    return Text.plural(
        "{player} has {count} shard and {untasked} untasked",
        "{player} has {count} shards and {untasked} untasked",
        count=citadel.shards,
        player=citadel.name,
        untasked=len(table.untasked(citadel)),
    )
