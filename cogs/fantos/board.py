"""A Fantos table in words and as a picture."""

from cogs.kit.present.markdown import SHARD, bold, dotted, plain
from cogs.kit.present.picture import CardMark, Picture, Row, Shards
from engine.base.text import counted
from engine.fantos.state import Citadel, FantosTable


def state_of_play(table: FantosTable) -> str:
    """Plain text."""
    trove = "" if table.trove is None else f"Trove {table.trove}"
    return dotted(table.turn_name and f"{table.turn_name}'s turn", trove, "last round" if table.last_turns else "")


def balance(citadel: Citadel) -> str:
    return f"{bold(citadel.name)} {SHARD} **{citadel.shards}**"


def board(table: FantosTable) -> list[str]:
    lines = [plain(state_of_play(table))]
    for citadel in table.players:
        lines += ["", balance(citadel)]
        for each in table.pieces_of(citadel):
            stats = dotted(f"Harvest {each.harvest}", f"War {each.war}", "**tasked**" if each.tasked else "")
            lines.append(f"- {plain(each.name)} · {stats}")
    return lines


def picture(table: FantosTable) -> Picture:
    rows = []
    for citadel in table.players:
        rows.append(Row(citadel.name, [Shards(citadel.shards)], heading=True))
        for each in table.pieces_of(citadel):
            rows.append(
                Row(
                    each.name,
                    [
                        dotted("tasked" if each.tasked else "", f"H {each.harvest}", f"W {each.war}"),
                        CardMark(each.tasked),
                    ],
                )
            )
    told = (f"{c.name} has {counted(c.shards, 'shard')} and {len(table.untasked(c))} untasked" for c in table.players)
    subtitle = dotted(f"Round {table.round}", state_of_play(table))
    return Picture("The Fate of Fantos", subtitle, rows, f"Fantos board. {subtitle}. {', '.join(told)}.")


def standings(table: FantosTable) -> list[str]:
    places = [place for place, _ in table.standings()]
    return [
        dotted(f"{'🏆' if place == 1 else '▫️'} `{place}` {balance(citadel)}", "tied" if places.count(place) > 1 else "")
        for place, citadel in table.standings()
    ]
