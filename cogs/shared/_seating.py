"""Seating a member: picking one, and telling them."""

from typing import Any

import discord

from cogs.kit.present.blocks import Aside, Result
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice, Multi
from cogs.kit.runtime.calling import _tell
from cogs.kit.runtime.context import Context, _actor
from cogs.kit.runtime.flow import _follow_each_step
from cogs.kit.runtime.references import user_mention
from cogs.kit.runtime.screens import Lookup, Query
from data.log.entry import Entry
from engine.base.errors import RuleError
from engine.base.model import Action
from engine.base.names import exactly
from engine.base.wording import Text
from engine.core.actions import SeatMember
from engine.core.events import MemberSeated


class SeatPicked(Lookup):
    """Discord describes a member only in the interaction that picks them, by a command's option or a menu."""

    kind = "SeatPicked"

    members: tuple[int, ...] = ()

    async def action(self, context: Context) -> Action:
        interaction = context.interaction
        data: Any = interaction.data
        [picked] = self.members
        user = data["resolved"]["users"][str(picked)]
        member = data["resolved"].get("members", {}).get(str(picked))
        name = _actor(picked, (member or {}).get("nick") or user.get("global_name") or user["username"], False).name
        if user.get("bot"):
            raise RuleError(Text("{player} is a bot, and cannot play. Pick a person.", player=name))
        if not _can_see(interaction, member) and picked != context.user:
            raise RuleError(
                Text("{player} cannot see this channel. To play for them as a guest, use /table join.", player=name)
            )
        return SeatMember(member=picked, name=name)


def _can_see(interaction: discord.Interaction, member: dict[str, Any] | None) -> bool:
    if interaction.guild_id is None:
        return not interaction.context.dm_channel
    if member is None:
        return False
    return "permissions" not in member or discord.Permissions(int(member["permissions"])).view_channel


class PickAMember(Query):
    kind = "PickAMember"

    async def draw(self, context: Context) -> Card:
        about = Text("I tell them once. You can play for them on this phone, and the result is theirs once they agree.")
        menu = Multi(Choice(Text("Pick a member…"), SeatPicked(), asks="members"), (), of_members=True)
        return Card([Result(Text("Who takes the seat?")), Aside(about)], groups=[menu])


async def _tell_of_a_seat(context: Context, entry: Entry) -> None:
    name = next((each.player for each in entry.events if isinstance(each, MemberSeated)), None)
    if name is None or entry.table is None or not (seat := exactly(name, entry.table.players)):
        return
    news = Text(
        "🪑 {player}, you have been given a seat here. Play or /table join to take it, or /table leave to say no."
        if seat.is_unconfirmed
        else "🪑 {player}, you have your seat here again.",
        player=user_mention(seat.user),
    )
    await _tell(context, seat.user, news, entry.at)


_follow_each_step(_tell_of_a_seat)
