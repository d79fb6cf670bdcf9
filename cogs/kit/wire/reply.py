"""Answering one interaction in time, whatever the database is doing."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from http import HTTPStatus
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord

from cogs.kit.wire.layout import Message
from cogs.kit.wire.patience import with_timeout

log = logging.getLogger(__name__)

# Discord allows 3 seconds, some of which the network has already used.
DEFER_AFTER_SECONDS = 1.5
DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060
# Too large, empty, an invalid form body, and invalid JSON.
_MALFORMED = (40005, 50006, 50035, 50109)
_MENUS = (discord.ComponentType.string_select.value, discord.ComponentType.user_select.value)


def is_discords_fault(error: Exception) -> bool:
    """A message that Discord rejects as malformed is our own fault, and must be logged as one."""
    if isinstance(error, discord.HTTPException):
        return error.code not in _MALFORMED and (error.status, error.code) != (HTTPStatus.BAD_REQUEST, 0)
    return isinstance(error, DISCORD_FAILURES)


def level_of(error: Exception) -> int:
    """Return the level at which to log a failure that the bot plays on after."""
    is_ours = isinstance(error, DISCORD_FAILURES) and not is_discords_fault(error)
    return logging.ERROR if is_ours else logging.WARNING


def _allowing(users: Iterable[int]) -> discord.AllowedMentions:
    # Discord's spec has ids as strings, and discord.py sends each as it is given.
    named: list[Any] = [SimpleNamespace(id=str(user)) for user in users]
    return discord.AllowedMentions(everyone=False, roles=False, users=named)


class Reply:
    """`private` is a guess at the answer's privacy, in case it must be deferred before that is known."""

    def __init__(
        self, interaction: discord.Interaction, *, private: bool, on_accepted: Callable[[], None] = lambda: None
    ) -> None:
        self._interaction = interaction
        self._guess = private
        self._on_accepted = on_accepted
        self._deferring: asyncio.Task[None] | None = None
        self._is_acknowledged = self._is_thinking = self._was_answered_elsewhere = False
        self._has_updated = False
        self._response: object = None
        # The newest answer, where that followed the interaction's own.
        self._followed = 0
        # Set once this process has stored the action, which makes its answer the one that counts.
        self.insists = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._start_deferring)

    def cancel_timer(self) -> None:
        self._timer.cancel()

    async def send(self, message: Message, *, private: bool) -> int:
        """Send a new message, and return its id."""
        interaction = self._interaction
        if await self._answer_first(lambda: interaction.response.send_message(**message.to_send(), ephemeral=private)):
            return getattr(self._response, "message_id", None) or 0
        was_thinking, self._is_thinking = self._is_thinking, False
        if was_thinking and private == self._guess:
            return (await with_timeout(interaction.edit_original_response(**message.to_edit()))).id
        if was_thinking:
            # A deferred reply's privacy is fixed, so it has to go before the real answer can be sent.
            await with_timeout(interaction.delete_original_response())
        sent: discord.WebhookMessage = await with_timeout(
            interaction.followup.send(**message.to_send(), ephemeral=private, wait=True)
        )
        self._followed = sent.id
        return sent.id

    async def revise(self, message: Message) -> None:
        """Redraw the answer that has just been given."""
        if self._followed:
            await with_timeout(self._interaction.followup.edit_message(self._followed, **message.to_edit()))
        else:
            await with_timeout(self._interaction.edit_original_response(**message.to_edit()))

    async def edit(self, message: Message) -> None:
        """Redraw the card that was tapped."""
        self._has_updated = True
        if not await self._answer_first(lambda: self._interaction.response.edit_message(**message.to_edit())):
            await with_timeout(self._interaction.edit_original_response(**message.to_edit()))

    @property
    def owes_a_menu_an_update(self) -> bool:
        """A menu stays selected, and sends nothing when picked again, until its message is updated."""
        data: Mapping[str, object] = self._interaction.data or {}
        return data.get("component_type") in _MENUS and not self._has_updated

    async def update_nothing(self) -> None:
        """Update the tapped message as it stands."""
        self._has_updated = True
        if not await self._answer_first(self._interaction.response.edit_message):
            await with_timeout(self._interaction.edit_original_response())

    async def publish(self, message: Message, *, can_post: bool = False) -> int:
        """Answer a private card in public, and clear the private one away. Returns the new message's id.

        A follow-up would show as a reply to a deleted message, so it is only for where the bot cannot post.
        """
        if can_post:
            # A channel can keep a post waiting, and the player has the card meanwhile, unless they have dismissed it.
            with contextlib.suppress(discord.NotFound):
                await self.edit(message.without_its_file())
        else:
            await self._answer_first(self._interaction.response.defer)
        sent = await self._follow(message.to_send, in_the_channel=can_post)
        await self.dismiss()
        return sent

    async def mention(self, text: str, users: Iterable[int], *, in_the_channel: bool = False) -> None:
        """Follow the answer with a plain message that notifies these users, and nobody else."""
        allowed = _allowing(users)
        await self._follow(lambda: {"content": text, "allowed_mentions": allowed}, in_the_channel=in_the_channel)

    async def _follow(self, fields: Callable[[], dict[str, Any]], *, in_the_channel: bool) -> int:
        """Send a public message after the answer. A file can be read only once, so each try makes its own fields."""
        client, channel = self._interaction.client, self._interaction.channel_id
        if in_the_channel and channel:
            try:
                return (await with_timeout(client.get_partial_messageable(channel).send(**fields()), client)).id
            except discord.HTTPException as error:
                # Only a refusal is sure to have posted nothing.
                if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR or not is_discords_fault(error):
                    raise
        sent: discord.WebhookMessage = await with_timeout(self._interaction.followup.send(**fields(), wait=True))
        return sent.id

    async def dismiss(self) -> None:
        """Clear away the private card that was tapped."""
        with contextlib.suppress(*DISCORD_FAILURES):
            await with_timeout(self._interaction.delete_original_response())

    async def form(self, modal: discord.ui.Modal) -> bool:
        """Open a form. Return False if it is too late, since a form cannot follow a defer."""
        modal.stop()
        return await self._answer_first(lambda: self._interaction.response.send_modal(modal))

    async def suggest_nothing(self) -> None:
        await self._answer_first(lambda: self._interaction.response.autocomplete([]))

    async def is_alive(self) -> bool:
        """Ask Discord whether the interaction can still be answered, by deferring it."""
        self._timer.cancel()
        if not self._is_acknowledged:
            self._deferring = self._deferring or asyncio.create_task(self._defer())
            await self._deferring
        return self._is_acknowledged or self._was_answered_elsewhere

    async def _answer_first(self, respond: Callable[[], Awaitable[object]]) -> bool:
        """Make the interaction's one first response. False if that has been made, so the answer must follow it."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        if self._is_acknowledged:
            return False
        try:
            self._response = await with_timeout(respond())
        except discord.HTTPException as error:
            # Our own defer landed after all, or an overlapping worker deferred while this one stored the action.
            if error.code != _ALREADY_ACKNOWLEDGED or not (self._deferring or self.insists):
                raise
            self._is_acknowledged, self._is_thinking = True, self._interaction.message is None
            return False
        self._is_acknowledged = True
        self._on_accepted()
        return True

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        thinks = self._interaction.message is None
        try:
            await with_timeout(self._interaction.response.defer(thinking=thinks, ephemeral=self._guess))
        except DISCORD_FAILURES as error:
            log.warning("Could not defer an interaction: %s", error, extra={"cause": "discord"})
            self._was_answered_elsewhere = getattr(error, "code", None) == _ALREADY_ACKNOWLEDGED
        else:
            self._is_acknowledged, self._is_thinking = True, thinks
            self._on_accepted()
