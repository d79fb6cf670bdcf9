"""Play by post: nudging, catching up, and a user's running games."""

from cogs.kit.present.blocks import Block, Result, Status, Title
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import MENU_SIZE, Choice, Group
from cogs.kit.present.markdown import Markdown
from cogs.kit.present.registry import presenter_for
from cogs.kit.present.screens import Recap
from cogs.kit.runtime.calling import call, moves_in_words, reachable
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.references import address_of, channel_mention, time_ago
from cogs.kit.runtime.screens import Operation, Query
from cogs.shared._overview import NudgeThere, games_on_the_server, running_at
from cogs.shared.log import lines_of
from data.log.people import Venue, _use_up_nudge, last_step_of, venues_of
from engine.base.errors import Option, RuleError
from engine.base.text import listed
from engine.base.wording import Text
from engine.calls import calls_of_a_nudge, duties_by_user
from engine.core.actions import Join
from engine.core.table import AnyTable
from engine.legal import duties, result
from engine.registry import GAMES, title_at

_STEPS_A_PAGE = 10
MOST_LISTED = 100


class Nudge(Operation):
    kind = "Nudge"

    async def perform(self, context: Context) -> Card:
        table = await context.table()
        if not await reachable(context, calls_of_a_nudge(table, context.actor)):
            raise RuleError(Text("I cannot mention them here. I mention only those who have played on this server."))
        now = int(context.interaction.created_at.timestamp())
        await _use_up_nudge(context.services.store.database, context.channel, context.user, now)
        return Card([Result(Text("I am nudging them. You can nudge again in an hour."))])

    async def follow_up(self, context: Context) -> None:
        table = await context.table()
        await call(context, table.game, calls_of_a_nudge(table, context.actor), is_a_nudge=True)


class CatchUp(Query):
    """`after` is the last step that has been read."""

    kind = "CatchUp"

    after: int | None = None

    async def draw(self, context: Context) -> Card:
        store = context.services.store
        head = await context.head()
        table = await context.table()
        if context.user not in table.users:
            joining = [Option(Text("Join"), Join())] if table.is_open and not table.ended else []
            raise RuleError(
                Text("Catching up is for those with a seat in this game. /table show has the board."), joining
            )
        after = await last_step_of(store.database, context.channel, context.user) if self.after is None else self.after
        await context._use_own_language()
        entries = await store.outlines_after(context.channel, after, _STEPS_A_PAGE)

        def lines() -> list[Block]:
            return [line for entry in entries for line in lines_of(entry.seen_by(None, head), context.language)]

        weight = max(head.weight, sum(each.weight for each in entries))
        story = await context.offloader.run_inline_or_in_thread(context.channel, weight, lines)
        title = Text(
            "📬 Since you last acted, oldest first" if story else "📬 Nothing has happened since you last acted"
        )
        waiting = Result(_waiting(table, context.user))
        card = Card([waiting, Title(title), *story], presenter_for(table.game).colour, again=self)
        if unread := head.seq - entries[-1].seq if entries else 0:
            read_on = Text.plural("Read on: {count} more step", "Read on: {count} more steps", count=unread)
            card.buttons.append(Choice(read_on, CatchUp(after=entries[-1].seq), "main"))
        card.buttons.append(Choice(Text("Show the controls"), Recap(), "plain" if unread else "main"))
        return card


class RunningGames(Query):
    kind = "RunningGames"

    async def draw(self, context: Context) -> Card:
        venues = await venues_of(context.services.store.database, context.user, MOST_LISTED)
        games = [
            (context.user not in duties_by_user(table), _listing(venue, table, context.user))
            for venue, table in await running_at(context, venues)
            if context.user in table.users
        ]
        lines: list[Block] = [Title(Text("🗂️ Your running games"))]
        lines += [listing for _, listing in sorted(games, key=lambda game: game[0])]
        if not games:
            lines.append(Result(Markdown("You have no seat in a running game. `/table new` starts one.")))
        card = Card(lines, again=self)
        if context.actor.manager:
            await _add_the_servers_games(card, context)
        if len(venues) == MOST_LISTED:
            card.small_print.append(Text("Of the last {count} channels that you played in", count=MOST_LISTED))
        return card


async def _add_the_servers_games(card: Card, context: Context) -> None:
    games, may_be_more = await games_on_the_server(context)
    others = [each for each in games if context.user not in each.table.users]
    if others:
        card.lines.append(Title(Text("🗂️ Other games on this server")))
    for venue, table, _ in others:
        title, *rest = _listing(venue, table, context.user).texts
        card.lines.append(Status(title, listed(each.name for each in table.players), *rest))
    nudges = [
        Choice(each.channel_name, NudgeThere(channel=each.venue.channel), price=_owing(each.table))
        for each in others
        if duties_by_user(each.table) or (each.table.league and duties(each.table))
    ]
    card.groups.append(Group(Text("Nudge a game…"), nudges[:MENU_SIZE], wide=0))
    if may_be_more:
        card.small_print.append(Text("Games that have been idle for longer may be missing"))


def _owing(table: AnyTable) -> Text:
    return listed(dict.fromkeys(table.player(duty.player).name for duty in duties(table)))


def _listing(venue: Venue, table: AnyTable, user: int) -> Block:
    title = Markdown(
        "{emoji} [{game}]({address}) in {channel}",
        emoji=presenter_for(table.game).emoji,
        game=title_at(table),
        address=address_of(venue.guild, venue.channel, venue.card),
        channel=channel_mention(venue.channel) if venue.guild else Text("a direct message"),
    )
    progress = Markdown("-# Round {round} · last move {when}", round=table.round, when=time_ago(venue.at))
    return Status(title, _waiting(table, user), progress)


def _waiting(table: AnyTable, user: int) -> str:
    if table.ended:
        return Text("🏁 This game has ended.")
    if moves := duties_by_user(table).get(user):
        return Markdown("🔔 **It is waiting for your {moves}.**", moves=moves_in_words(moves))
    if result(table) and GAMES[table.game].is_cooperative:
        return presenter_for(table.game).once_decided
    if result(table):
        return Markdown("🏁 It is decided, and waits for someone to `/table end` it.")
    if others := _owing(table):
        return Text("The game is waiting for {players}.", players=others)
    return Text("It is not waiting for anyone.")
