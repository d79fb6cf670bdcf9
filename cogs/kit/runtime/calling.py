"""Telling players by post that it is their move. An edit notifies nobody, so a call is a new, plain message."""

import logging
from collections.abc import Iterable, Mapping

from cogs.kit.present.markdown import to_markdown
from cogs.kit.present.registry import presenter_for
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.references import user_mention
from cogs.kit.wire.reply import DISCORD_FAILURES, level_of
from data.errors import StoreError
from data.log.people import _may_tell, known_near
from engine.base.text import listed
from engine.base.wording import Language, Series, Text
from engine.calls import DECIDED, ENDED, Calls
from engine.registry import GAMES

log = logging.getLogger(__name__)

_MOVES = {"turn": Text("turn"), "harvest": Text("harvest"), "defence": Text("defence"), "war": Text("answer to War")}


def moves_in_words(moves: Iterable[str]) -> str:
    return listed(_MOVES[move] for move in moves)


async def reachable(context: Context, calls: Calls) -> Calls:
    """Return the calls to those who can be mentioned from this channel."""
    if context.is_forced_private:
        return {}
    known = await known_near(context.services.store.database, context.channel, calls)
    return {user: moves for user, moves in calls.items() if user in known}


async def call(context: Context, game: str, calls: Calls, *, is_a_nudge: bool = False) -> None:
    """Mention those whose move it is, with nothing that a user wrote. A failure leaves the game as if played live."""
    try:
        if calls := await reachable(context, calls):
            await _mention(context, _calls_in_words(game, calls, is_a_nudge=is_a_nudge))
    except (*DISCORD_FAILURES, StoreError) as error:
        log.log(level_of(error), "Players in channel %s were not called: %s", context.channel, error)


async def _tell(context: Context, user: int, news: Text, at: int) -> None:
    """Mention a member whom someone else has seated, at most once an hour."""
    if not context.is_forced_private and await _may_tell(context.services.store.database, context.channel, user, at):
        await _mention(context, {user: news})


async def _mention(context: Context, lines: Mapping[int, Text]) -> None:
    in_the_channel = context.is_on_private_card and context.can_post
    await context.reply.mention(
        _as_one_message(context, lines, context._language_for(private=False)), lines, in_the_channel=in_the_channel
    )


def _as_one_message(context: Context, lines: Mapping[int, Text], language: Language) -> str:
    return context.services.mentions.within(to_markdown(Series("\n", lines.values()), language))


def _calls_in_words(game: str, calls: Calls, *, is_a_nudge: bool) -> dict[int, Text]:
    return {user: _call(user, game, moves, is_a_nudge=is_a_nudge) for user, moves in calls.items()}


def _call(user: int, game: str, moves: list[str], *, is_a_nudge: bool) -> Text:
    if GAMES[game].is_named_by_players:
        return _call_to_any_game(user, is_over=moves == [ENDED], is_a_nudge=is_a_nudge)
    if moves == [ENDED]:
        return Text("🏁 {player}, your game of {game} has ended.", player=user_mention(user), game=GAMES[game].title)
    if moves == [DECIDED]:
        news = presenter_for(game).once_decided
        return Text(
            "🏁 {player}, news from {game}: {news}", player=user_mention(user), game=GAMES[game].title, news=news
        )
    return Text(
        "🔔 {player}, {game} is still waiting for your {moves}."
        if is_a_nudge
        else "🔔 {player}, {game} is waiting for your {moves}.",
        player=user_mention(user),
        game=GAMES[game].title,
        moves=moves_in_words(moves),
    )


def _call_to_any_game(user: int, *, is_over: bool, is_a_nudge: bool) -> Text:
    if is_over:
        return Text("🏁 {player}, your game here has ended.", player=user_mention(user))
    return Text(
        "🔔 {player}, the table is still waiting for your turn."
        if is_a_nudge
        else "🔔 {player}, the table is waiting for your turn.",
        player=user_mention(user),
    )
