"""/table record: a server's standings, a player's record with the asker's games against them, and the latest games."""

from collections.abc import Sequence

from cogs.kit.present.blocks import GAP, Block, Detail, Result, Status, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import MENU_SIZE, Choice, Group
from cogs.kit.present.markdown import Markdown, bullet, dotted, names
from cogs.kit.present.registry import presenter_for
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.references import _mentioned_in, time_ago
from cogs.kit.runtime.screens import Query
from cogs.shared._claiming import ClaimGuest
from cogs.shared._league.confirming import ToConfirm
from cogs.shared._league.season import LeagueList
from cogs.shared.past_games import PastGames
from data.keeping._confirming import awaiting
from data.keeping.records import PastGame, Records, Rival
from engine.base.errors import RuleError
from engine.base.names import exactly, find_named, fold, match
from engine.base.text import listed
from engine.base.wording import Series, Text, sentences
from engine.registry import GAMES

_RANKED = 10
_LATEST = 5
_GAME_BUTTONS = 4
_RECENT = (GAP, Detail(Markdown("**Recent games**")))


class Standings(Query):
    """`player` is a name or a mention. With no `game`, the channel's, or else the one last finished."""

    kind = "Standings"

    game: str | None = None
    player: str | None = None

    async def draw(self, context: Context) -> Card:
        records = Records(context.services.store.database, context.place)
        table = await context.table_if_any()
        finished = [key for key in await records.games() if _rules_of(key) in GAMES]
        game = self.game or next(iter(finished), None)
        if not self.game and table and not GAMES[table.game].is_cooperative:
            game = GAMES[table.game].record_key(table)
        game = next((key for key in finished if fold(key) == fold(game or "")), game)
        is_a_server = context.place.guild is not None
        if game not in finished or game is None:
            how = Markdown("`/table end` with a winner puts one on record.")
            card = Card([Result(sentences(_no_results(game, is_a_server=is_a_server), how))])
        elif self.player is None:
            card = await _standings(records, game, context.user, is_a_server=is_a_server)
        else:
            card = await _record_of(records, game, context, await _rival(records, self.player, context.user))
        others = [key for key in finished if key != game]
        choices = [Choice(Text("See {game}", game=_title(key)), self.but(game=key, page=0)) for key in others]
        if len(choices) > _GAME_BUTTONS:
            card.groups.append(Group(Text("See another game…"), choices[:MENU_SIZE], wide=0))
        else:
            card.buttons += choices
        if table:
            card.buttons.append(Choice(Text("Open this channel's journals"), PastGames()))
        if self.player is None and is_a_server:
            card.buttons.append(Choice(Text("See the leagues"), LeagueList()))
        if self.player is None and await awaiting(context.services.store.database, context.place, context.user, 1):
            card.buttons.append(Choice(Text("Confirm a game of mine…"), ToConfirm(), "main"))
        card.again = self.but(game=game)
        return card


async def rival_names(context: Context) -> list[str]:
    rivals = await context.services.rivals.at(context.place)
    return [each.name for each in sorted(rivals, key=lambda each: _is(each, context.user))]


def _rules_of(key: str) -> str:
    return key.partition(":")[0]


def _title(key: str) -> str:
    return key.partition(":")[2] or GAMES[key].title


def _no_results(game: str | None, *, is_a_server: bool) -> Text:
    if game is None:
        return Text("No game has a result on this server yet." if is_a_server else "No game has a result here yet.")
    if is_a_server:
        return Text("No game of {game} has a result on this server yet.", game=_title(game))
    return Text("No game of {game} has a result here yet.", game=_title(game))


async def _standings(records: Records, game: str, user: int, *, is_a_server: bool) -> Card:
    rivals = await records.standings(game)
    title = Text("🏆 {game} on this server" if is_a_server else "🏆 {game} here", game=_title(game))
    lines: list[Block] = [Title(title)]
    place = 0
    for position, rival in enumerate(rivals):
        if position == 0 or rival.finishes != rivals[position - 1].finishes:
            place = position + 1
        if position < _RANKED or _is(rival, user):
            name = Markdown(
                "`{place}` **{name}** (guest)" if rival.guest else "`{place}` **{name}**", place=place, name=rival.name
            )
            lines.append(Status(dotted(name, _tally(rival))))
    card = Card(
        [*lines, *_RECENT, *_latest(await records.latest(game, _LATEST))], presenter_for(_rules_of(game)).colour
    )
    players = [Choice(_label(each), Standings(game=game, player=_reference(each))) for each in rivals[:MENU_SIZE]]
    card.groups.append(Group(Text("See a player's record…"), players, wide=0))
    if len(rivals) > _RANKED:
        card.small_print.append(Text("The first {shown} of {count} players", shown=_RANKED, count=len(rivals)))
    return card


def _label(rival: Rival) -> str:
    return Text("{name} (guest)", name=rival.name) if rival.guest else rival.name


def _reference(rival: Rival) -> str:
    """Return what `player` takes for exactly this one: a mention, which a guest's name follows."""
    return f"<@{rival.person}>{rival.name if rival.guest else ''}"  # not a message


async def _record_of(records: Records, game: str, context: Context, rival: Rival) -> Card:
    """Return a player's own record, and for someone else who asks, their games against each other."""
    lines: list[Block] = [Title(Text("🏆 {player} at {game}", player=_label(rival), game=_title(game)))]
    in_this_game = next((each for each in await records.standings(game) if _is_the_same(each, rival)), None)
    lines.append(Result(_tally(in_this_game) if in_this_game else Text("No game of it has a result yet.")))
    met = [] if _is(rival, context.user) else await _head_to_head(records, game, context, rival)
    latest = await records.latest(game, _LATEST, of=rival)
    card = Card([*lines, *_latest(latest), *met], presenter_for(_rules_of(game)).colour)
    card.buttons.append(Choice(Text("See the standings"), Standings(game=game)))
    if rival.guest:
        card.buttons.append(
            Choice(Text("Claim these results as mine"), ClaimGuest(host=rival.person, guest=rival.name))
        )
    return card


def _is_the_same(first: Rival, second: Rival) -> bool:
    return fold(_reference(first)) == fold(_reference(second))


async def _head_to_head(records: Records, game: str, context: Context, rival: Rival) -> list[Block]:
    met = await records.meetings(game, context.user, rival)
    own = context.actor.name
    title = _title(game)
    lines: list[Block] = [Title(Text("⚔️ {player} against {rival}", player=own, rival=rival.name))]
    if not met:
        lines.append(Result(Text("They have finished no game of {game} together.", game=title)))
    else:
        score = Markdown.plural(
            "{count} game of {game}: **{player} {ahead}**, **{rival} {behind}**",
            "{count} games of {game}: **{player} {ahead}**, **{rival} {behind}**",
            count=met.total(),
            game=title,
            player=own,
            ahead=met["won", "lost"] + met["drew", "lost"],
            rival=rival.name,
            behind=met["lost", "won"] + met["lost", "drew"],
        )
        lines.append(Result(score))
        level = dotted(
            met["drew", "drew"] and Text("{count} drawn", count=met["drew", "drew"]),
            met["lost", "lost"] and Text("{count} won by others", count=met["lost", "lost"]),
        )
        if level:
            lines.append(Result(level))
        lines += _latest(await records.latest(game, _LATEST, (context.user, rival)))
    return lines


async def _rival(records: Records, typed: str, user: int) -> Rival:
    rivals = await records.standings(None)
    others = [each for each in rivals if not _is(each, user)]
    mention, _, guest = typed.strip().partition(">")
    if person := _mentioned_in(f"{mention}>"):  # not a message
        found = next((each for each in rivals if _is_the_same(each, Rival(person, bool(guest), guest))), None)
        if found is None:
            raise RuleError(Text("That player has no result on record here."))
    elif len(namesakes := [each for each in others if fold(each.name) == fold(typed)]) > 1:
        # The caller's own guest, or else the user who has played most.
        found = max(namesakes, key=lambda each: (each.person == user, not each.guest, each.finishes.total()))
    else:
        found = (
            exactly(typed, others)
            or exactly(typed, rivals)
            or match(typed, others)
            or find_named(typed, rivals, Text("player on record"))
        )
    return found


def _is(rival: Rival, user: int) -> bool:
    return rival.person == user and not rival.guest


def _tally(rival: Rival) -> Text:
    won, drew, lost = (rival.finishes[each] for each in ("won", "drew", "lost"))
    wins = Text("{count} won", count=won)
    if rival.wins_over_own_guests:
        wins = Text.plural(
            "{won} won ({count} over their own guest)",
            "{won} won ({count} over their own guests)",
            count=rival.wins_over_own_guests,
            won=won,
        )
    return Series(
        ", ", [wins, *([Text("{count} drawn", count=drew)] if drew else ()), Text("{count} lost", count=lost)]
    )


def _latest(games: Sequence[PastGame]) -> list[Block]:
    lines: list[Block] = []
    for game in games:
        won, drew, lost = ([name for name, finish in game.sides if finish == each] for each in ("won", "drew", "lost"))
        if game.is_over_own_guests:
            told = Text.plural(
                "{winners} beat {losers}, their own guest",
                "{winners} beat {losers}, their own guests",
                count=len(lost),
                winners=names(won),
                losers=listed(lost),
            )
        elif won:
            told = Text("{winners} beat {losers}", winners=names(won), losers=listed(lost))
        else:
            told = Text("{players} drew", players=listed(drew))
        lines.append(Detail(bullet(dotted(told, time_ago(game.at)))))
    return lines
