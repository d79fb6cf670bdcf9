"""The card of a result that waits for a tap. It is apart from the game's cards, so it keeps its buttons."""

from typing import Literal

from cogs.kit.present.blocks import Aside, Block, Caution, Result
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import MENU_SIZE, Choice
from cogs.kit.present.controls import spread
from cogs.kit.present.markdown import Markdown, names
from cogs.kit.runtime.calling import _tell
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import _follow_each_step
from cogs.kit.runtime.references import user_mention
from cogs.kit.runtime.screens import Operation, Query
from cogs.shared._league import words
from cogs.shared._league.common import leagues_at, to_the_standings
from cogs.shared._league.organising import to_the_pairing
from data.keeping._confirming import Ending, Pending, awaiting, pending_at, settle
from data.log.entry import Entry
from data.log.results import may_change_results
from engine._league.season import League, Match
from engine.base.errors import RuleError
from engine.base.text import listed
from engine.base.wording import Text
from engine.core.table import AnyTable
from engine.placings import _unconfirmed, placings


class Settle(Operation):
    kind = "Settle"
    private = False

    at: Ending
    disputes: bool = False

    async def perform(self, context: Context) -> Card:
        state: Literal["confirmed", "disputed"] = "disputed" if self.disputes else "confirmed"
        database = context.services.store.database
        pending, was_theirs = await settle(
            database, context.place, self.at, context.actor, state, context.interaction.id
        )
        if not was_theirs and (waiting := _waiting_for(pending, disputes=self.disputes)):
            raise RuleError(Text("That is for {players} to answer.", players=listed(waiting, "or")))
        if not was_theirs and not pending.matches:
            raise RuleError(Text("Nothing is left to confirm here. A manager may have changed this result since."))
        context.services.rivals.forget(context.place)
        card = _card(pending, self.at)
        if was_theirs and not self.disputes:
            card.lines.append(Aside(Text("Confirmed by {player}", player=context.actor.name)))
        return card


def _waiting_for(pending: Pending, *, disputes: bool) -> list[str]:
    confirmers = [each.name for league, match in pending.unsettled for each in league.confirmers(match)]
    return list(dict.fromkeys([*confirmers, *(each.name for each in pending.unconfirmed if not disputes)]))


class ShowResult(Query):
    kind = "ShowResult"

    at: Ending

    async def draw(self, context: Context) -> Card:
        return _card(await pending_at(context.services.store.database, context.place, self.at), self.at)


def _card(pending: Pending, at: Ending) -> Card:
    card = Card([line for league, match in pending.matches for line in _told(league, match)])
    if not pending.matches:
        card.lines.append(Result(Text("🏁 {result}", result=_in_a_line(pending))))
    # The one tap of a league game's loser does both.
    asked = {each.user for league, match in pending.unsettled for each in league.confirmers(match)}
    if absent := [each.name for each in pending.unconfirmed if each.seated not in asked]:
        off_the_record = Text.plural(
            "Someone else seated {players}, who goes on record only by confirming this.",
            "Someone else seated {players}, who go on record only by confirming this.",
            count=len(absent),
            players=names(absent),
        )
        card.lines.append(Caution(off_the_record, small=bool(pending.matches)))
    elif not pending.matches:
        card.lines.append(Result(Markdown("✅ It is in `/table record`.")))
    is_waiting = any(match.state == "waiting" for _, match in pending.unsettled)
    if pending.unsettled or (pending.unconfirmed and not pending.matches):
        is_disputed = pending.unsettled and not is_waiting
        card.buttons.append(Choice(Text("Confirm the result"), Settle(at=at), "plain" if is_disputed else "main"))
    elif pending.unconfirmed:
        card.buttons.append(Choice(Text("Confirm that I played"), Settle(at=at)))
    if is_waiting:
        card.buttons.append(Choice(Text("Dispute it"), Settle(at=at, disputes=True)))
    if pending.matches:
        league, match = (pending.unsettled or pending.matches)[0]
        card.buttons += [to_the_pairing(league, match)] if match.state == "disputed" else []
        card.buttons.append(to_the_standings(league))
    return card


def _told(league: League, match: Match) -> list[Block]:
    players = words.confirmers_of(league, match)
    state: Block
    if match == league.counted.get(match.pair):
        state = Result(Text("✅ It is confirmed, and counts."))
    elif league.has_ended:
        state = Caution(Text("The league ended before this was confirmed, so it does not count."))
    elif match not in league.unsettled:
        state = Caution(Text("This pair has another result in the league, so this one does not count."))
    elif match.state == "disputed":
        state = Caution(
            Markdown(
                "⚠️ {players} disputes this. It does not count unless they or a manager confirm it.", players=players
            )
        )
    else:
        state = Result(Text("It counts once {players} confirms it, or a manager does.", players=players))
    return [words.headline(league, match), state]


def _in_a_line(pending: Pending) -> Text:
    won, drew, lost = ([side.name for side in pending.sides if side.finish == each] for each in ("won", "drew", "lost"))
    if won:
        return Text("{winners} beat {losers}", winners=listed(won), losers=listed(lost))
    return Text("{players} drew", players=listed(drew))


class ToConfirm(Query):
    """The results that wait for this user: a league's, or else those that are off the record."""

    kind = "ToConfirm"

    league: int | None = None

    async def draw(self, context: Context) -> Card:
        choices = await (self._for_the_record(context) if self.league is None else self._in(self.league, context))
        if not choices:
            return Card([Result(Text("No result is waiting for you."))])
        if len(choices) == 1 and isinstance(only := choices[0].does, ShowResult):
            return await only.draw(context)
        card = Card([Result(Text("Which result?"))])
        spread(card, choices, self.page, Choice("", self))
        return card

    async def _in(self, identifier: int, context: Context) -> list[Choice]:
        league = await leagues_at(context).read(identifier)
        return [
            Choice(
                words.standing_of(league, each),
                ShowResult(at=Ending(each.channel or 0, each.began or 0, each.seq or 0)),
            )
            for each in league.unsettled
            if context.actor.manager or league.is_for_them_to_settle(each, context.user)
        ]

    async def _for_the_record(self, context: Context) -> list[Choice]:
        database = context.services.store.database
        return [
            Choice(_in_a_line(await pending_at(database, context.place, at)), ShowResult(at=at))
            for at in await awaiting(database, context.place, context.user, MENU_SIZE)
        ]


async def _ask_to_confirm(context: Context, entry: Entry) -> None:
    if entry.table is None or not may_change_results(entry):
        return
    unconfirmed = _unconfirmed(entry.table)
    if entry.matches or any(each.user in unconfirmed and not each.guest for each in placings(entry.table)):
        card = await ShowResult(at=Ending(context.channel, entry.began, entry.seq)).draw(context)
        await context._follow_in_public(card)
        await _call_the_absent(context, entry, entry.table)


async def _call_the_absent(context: Context, entry: Entry, table: AnyTable) -> None:
    """A league player on someone else's phone is not looking at this channel on their own."""
    for seat in table.players if entry.matches else ():
        if seat.host is not None and seat.user != context.user and seat.user not in entry.calls:
            call = Text("🔔 {player}, a league result above is waiting for you.", player=user_mention(seat.user))
            await _tell(context, seat.user, call, entry.at)


_follow_each_step(_ask_to_confirm)
