"""A league in words, and as a picture."""

from collections.abc import Sequence

from cogs.kit.present.blocks import Aside, Block, Caution, Result, Status, Title
from cogs.kit.present.markdown import Markdown, bold, dotted, names
from cogs.kit.present.picture import _Ranking
from engine._league.season import League, Match, Member
from engine._league.standings import DRAW_POINTS, WIN_POINTS, Standing, champions, still_to_play
from engine.base.text import listed
from engine.base.wording import Series, Text
from engine.registry import GAMES

_MOST_DRAWN = 12
_MOST_NAMED = 6
_HEADINGS = (Text("Won"), Text("Drawn"), Text("Lost"), Text("Points"))


def title_of(league: League) -> Text:
    game = GAMES[league.game]
    return dotted(league.name, not game.is_named_by_players and game.title)


def result_of(league: League, match: Match) -> Text:
    first, second = league.by_id[match.winner].name, league.by_id[match.loser].name
    return Text("{first} and {second} drew" if match.is_draw else "{first} beat {second}", first=first, second=second)


def standing_of(league: League, match: Match) -> Text:
    """Return a result, and what keeps it from counting."""
    if match.state == "confirmed":
        return result_of(league, match)
    return Text(
        "{result} (disputed)" if match.state == "disputed" else "{result} (not confirmed)",
        result=result_of(league, match),
    )


def headline(league: League, match: Match) -> Title:
    return Title(Text("🏆 {league}: {result}", league=league.name, result=result_of(league, match)))


def confirmers_of(league: League, match: Match) -> Text:
    return listed((bold(each.name) for each in league.confirmers(match)), "or")


def state_of(league: League) -> list[Block]:
    """Say how far the season has got, or how it ended."""
    size = len(league.members)
    players = Text.plural("{count} player", "{count} players", count=size)
    games = size * (size - 1) // 2
    played = Text.plural(
        "{played} of {count} game played", "{played} of {count} games played", count=games, played=len(league.counted)
    )
    lines: list[Block] = [Status(dotted(players, games and played))] if size else []
    if league.has_ended:
        lines.insert(0, Result(_champions(league)))
    elif not league.counted:
        lines.append(Result(_how_to_play(league)))
    if league.unsettled:
        lines.append(unconfirmed_in(league))
    scoring = Text(
        "A win is {win} points and a draw {draw}. Head-to-head breaks ties.", win=WIN_POINTS, draw=DRAW_POINTS
    )
    return [*lines, Aside(scoring)]


def unconfirmed_in(league: League) -> Caution:
    return Caution(
        Text.plural(
            "⏳ {count} result is not confirmed, and does not count.",
            "⏳ {count} results are not confirmed, and do not count.",
            count=len(league.unsettled),
        )
    )


def _how_to_play(league: League) -> Text:
    return Markdown(
        "Join, and play each of the others once, in any channel here: `/table new game:{game}`, then `/table seat`. "
        "The loser confirms the result.",
        game=league.game,
    )


def _champions(league: League) -> Text:
    if not (best := champions(league)):
        return Text("🏁 It has ended, with no games played.")
    return Text.plural(
        "🏁 It has ended, and {players} is the champion.",
        "🏁 It has ended, and {players} share the title.",
        count=len(best),
        players=_some([each.member for each in best], are_bold=True),
    )


def line_of(row: Standing) -> Text:
    name = Markdown("`{place}` **{name}**", place=row.rank, name=row.member.name)
    tally = (
        row.won and Text("{count} won", count=row.won),
        row.drawn and Text("{count} drawn", count=row.drawn),
        row.lost and Text("{count} lost", count=row.lost),
    )
    points = Text.plural("{count} point", "{count} points", count=row.points)
    return dotted(name, points, Series(", ", [each for each in tally if each]))


def listing_of(league: League, rows: Sequence[Standing]) -> list[Block]:
    if not league.counted:
        # Nobody has a rank yet, and everyone has still to play everyone.
        return [Status(names(each.name for each in league.members))] if league.members else []
    lines: list[Block] = []
    for row in rows:
        left = [] if league.has_ended else still_to_play(league, row.member)
        opponents = [Markdown("-# Still to play: {players}", players=_some(left))] if left else []
        lines.append(Status(line_of(row), *opponents))
    return lines


def _some(members: Sequence[Member], *, are_bold: bool = False) -> Text:
    shown: list[str] = [each.name for each in members]
    if len(shown) > _MOST_NAMED:
        shown[_MOST_NAMED - 1 :] = [Text("{count} more", count=len(shown) - _MOST_NAMED + 1)]
    return names(shown) if are_bold else listed(shown)


def picture_of(league: League, rows: Sequence[Standing]) -> _Ranking:
    drawn = [(row.rank, row.member.name, (row.won, row.drawn, row.lost, row.points)) for row in rows[:_MOST_DRAWN]]
    rest = Text("{count} more are in the text", count=len(rows) - len(drawn)) if len(rows) > len(drawn) else ""
    alt = Text("The standings of {league}, as the text has them", league=league.name)
    return _Ranking(title_of(league), _HEADINGS, drawn, rest, alt)
