"""Deleting what is stored: a channel's games, and all that is a user's."""

from collections.abc import Set

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.present.blocks import Aside, Block, Caution, Result, Status
from cogs.kit.present.cards import Card
from cogs.kit.present.choices import Choice
from cogs.kit.present.markdown import Markdown, bold
from cogs.kit.runtime.context import Context
from cogs.kit.runtime.flow import show
from cogs.kit.runtime.options import PRIVATE
from cogs.kit.runtime.references import user_mention
from cogs.kit.runtime.screens import Operation
from data.errors import Unconfirmed
from data.log._erasures import begin_erasure
from data.log.deletion import GameWentOn, agree, players_of
from data.log.entry import Entry
from data.log.history import last_readable
from engine.access.anonymity import FORMER_PLAYER, seats_of
from engine.access.permissions import must_agree_to_forgetting
from engine.base.errors import RuleError
from engine.base.text import listed
from engine.base.wording import Text, sentences

_WARNING = Markdown("Delete this channel's games, past and present, and its settings? **This cannot be undone.**")
_SAVE_FIRST = Aside(Markdown("`/table export` gives you a save first. A league keeps its confirmed results."))
_DELETE = Text("Delete it all")
_BEGUN = Text("What you saved is deleted.")
_UNFINISHED = Markdown(
    "⏳ **I was interrupted, and some tables may still have your name.** "
    "Your request is on record, and I will keep trying until it is done."
)
_MOST_NAMED = 15


class ForgetTable(Operation):
    """`sure_of` is the game that the confirmation was shown for, so that it cannot delete a later one."""

    kind = "ForgetTable"
    # The channel is told if others lose their games. Every other card is addressed to the user.
    private = False

    sure_of: int | None = None

    async def perform(self, context: Context) -> Card:
        store = context.services.store
        head = await last_readable(store, context.channel)
        players = await players_of(store.database, context.channel)
        if others := must_agree_to_forgetting(players.played, context.actor):
            if others <= players.agreed:
                return _last_word(context, players.newest)
            needed = Text(
                "It takes the agreement of everyone else who has played here: {players}.", players=_who(others, head)
            )
            if context.interaction.guild_id is not None:
                needed = sentences(needed, Text("Someone with Manage Channels can do it alone."))
            ask = Choice(Text("Ask them"), AgreeToForget(newest=players.newest, asking=True), "danger")
            return Card([Caution(_WARNING), Result(needed), _SAVE_FIRST], buttons=[ask], audience=context.user)
        if self.sure_of != head.snapshot.began:
            confirm = Choice(_DELETE, ForgetTable(sure_of=head.snapshot.began), "danger")
            return Card([Caution(_WARNING), _SAVE_FIRST], buttons=[confirm], audience=context.user)
        await _delete(context, players.played)
        if players.played <= {context.user}:
            return Card([Result(Text("All that was stored for this channel is deleted."))], audience=context.user)
        deleted = Markdown(
            "🗑️ **{player}** has deleted this channel's games, past and present.", player=context.actor.name
        )
        return Card([Result(deleted)])


class AgreeToForget(Operation):
    """`newest` marks the step that the question was asked at. Another step voids every agreement."""

    kind = "AgreeToForget"
    private = False

    newest: int
    asking: bool = False

    async def perform(self, context: Context) -> Card:
        store = context.services.store
        channel = context.channel
        played, agreed, newest = await players_of(store.database, channel)
        if not played:
            raise RuleError(Text("Nothing is stored for this channel any more."))
        if context.user not in played:
            raise RuleError(Text("This is for those who have played in this channel to agree to."))
        if self.asking and newest == self.newest and played - agreed == {context.user}:
            # The others agreed after this button was drawn, and it promised only to ask.
            return _last_word(context, newest)
        head = await last_readable(store, channel)
        players = await agree(store.database, channel, context.user, self.newest)
        if waiting := players.played - players.agreed:
            lines = [
                Caution(Text("🗑️ {warning}", warning=_WARNING)),
                Status(Text("Agreed: {players}", players=_who(players.agreed, head))),
                Status(Text("Still to agree: {players}", players=_who(waiting, head))),
                Aside(Text("To say no, leave it. Any new step voids the question.")),
            ]
            return Card(lines, buttons=[Choice(Text("I agree: delete it all"), self.but(asking=False), "danger")])
        await _delete(context, players.agreed)
        return Card([Result(Text("🗑️ Everyone who played here agreed, so this channel's games are deleted."))])


def _last_word(context: Context, newest: int) -> Card:
    lines = [Caution(_WARNING), Result(Text("Everyone else has agreed, so it is up to you.")), _SAVE_FIRST]
    return Card(lines, buttons=[Choice(_DELETE, AgreeToForget(newest=newest), "danger")], audience=context.user)


async def _delete(context: Context, players: Set[int]) -> None:
    """Delete the channel's games, unless someone has played since `players` was read, and so has had no say."""
    forgotten = await context.services.store.forget_if_only_played_by(context.channel, players)
    if forgotten is None:
        raise GameWentOn
    context.services.after_forgetting(forgotten)


def _who(users: Set[int], head: Entry) -> str:
    """Name some users. Only the ids of earlier games' players are kept, and Discord shows those as names."""
    seated: dict[int, Text] = {seat.user: bold(seat.name) for seat in seats_of(head.table) if not seat.guest}
    named = [seated.get(user, user_mention(user)) for user in sorted(users)]
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED:] = [Text("{count} more", count=len(named) - _MOST_NAMED)]
    return listed(named)


class ForgetMe(Operation):
    kind = "ForgetMe"

    sure: bool = False

    async def perform(self, context: Context) -> Card:
        if not self.sure:
            warning = Markdown(
                "Delete your saved rosters, foes, encounters, parties and random tables, and every table at which "
                "only you have played? **This cannot be undone.**"
            )
            shared = Text(
                "At shared tables and in leagues, your name, id and notes go, and your seat stays as “{name}”.",
                name=FORMER_PLAYER.name,
            )
            hand_over = Markdown("Running a fight with hidden stats? Hand it over with `/gm` first, or it has no GM.")
            confirm = Choice(Text("Delete what is mine"), ForgetMe(sure=True), "danger")
            return Card([Caution(warning), Result(shared), Caution(hand_over, small=True)], buttons=[confirm])
        try:
            await begin_erasure(context.services.store.database, context.user)
        except Unconfirmed:
            doubt = Markdown("I lost the database, and cannot tell whether that has begun. Use `/forget-me` again.")
            return Card([Caution(doubt)])
        erased = await context.services.forgetting.finish(context.user)
        if erased.failure:
            return Card([Result(_BEGUN), Caution(_UNFINISHED)], buttons=[Choice(Text("Finish it now"), self, "main")])
        own, others = erased.own, erased.shared
        deleted = Text.plural(
            "What you saved is deleted, and {count} table of your own.",
            "What you saved is deleted, and {count} tables of your own.",
            count=len(own),
        )
        lines: list[Block] = [Result(deleted)]
        if others:
            anonymised = Text.plural(
                "Your name and id are out of {count} shared table.",
                "Your name and id are out of {count} shared tables.",
                count=len(others),
            )
            posted = Text("Cards already posted are Discord's messages, and stay until someone there deletes them.")
            lines += [Result(anonymised), Caution(posted, small=True)]
        return Card(lines)


class PrivacyCommands(commands.Cog):
    @app_commands.command(name="forget-me", description="Delete what the bot keeps for you", extras=PRIVATE)
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await show(interaction, ForgetMe())
