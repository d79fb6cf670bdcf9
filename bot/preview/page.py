"""The preview session: it answers the welcome and typed commands, and tells each tab what to bring into view."""

import contextlib
import math
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from datetime import UTC, datetime
from typing import Any

import discord
from simcord import OptionError, SetupError
from simcord.backend.models import Message
from simcord.preview import Preview
from simcord.preview._action_plans import _find_scoped_component
from simcord.preview._actions import _Action
from simcord.preview._pages import HISTORY_WINDOW_SIZE, _Page

from bot.preview import welcome
from bot.preview.replies import current_card, looks_of, replies_among
from bot.preview.server import Server
from bot.preview.typed import Mistyped, read_command
from bot.preview.world import World
from bot.settings import StartupError
from cogs.kit.wire.custom_ids import PREFIX
from engine.base._languages import CODES, IN_ENGLISH, code_for

Plan = Callable[[_Action, int], Awaitable[dict[str, Any]]]

_LANGUAGES = (IN_ENGLISH, *CODES)
_ANSWERED = {"click", "select", "modal_submit", "run_command", "send_message"}


class Session(Preview):
    # A browser stops polling from a tab that is left in the background.
    _PAGE_LEASE_SECONDS = math.inf

    def __init__(self, world: World, port: int) -> None:
        super().__init__(
            world.simulator.env,
            world.channel,
            world.viewers,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = Server(self, port)
        self._world, self.welcome = world, welcome.Welcome(world)
        self._last_viewer = world.members[0]
        self._dated_up_to = 0
        self._before: dict[int, str] = {}
        self._replies: list[int] = []
        # For each tab, the messages to bring into view, and a revision that changes whenever it should do so.
        self._reveals: dict[str, dict[str, Any]] = {}

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        tabs = [page for page in self._pages.values() if page is not self._python]
        if len(tabs) >= self._MAX_PAGES:
            self._close_page(min(tabs, key=lambda page: page.last_activity).id)
        # A reload keeps the seat.
        return super()._open_page(viewer_id or self._last_viewer.id, target_id)

    def _close_page(self, context_id: str) -> None:
        super()._close_page(context_id)
        self._reveals.pop(context_id, None)

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        languages = {"languages": _LANGUAGES, "language": code_for(self._world.simulator.server_locale)}
        return {**super()._page_payload(page), "reveal": self._reveals.get(page.id), **languages}

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        if reason == "initial":
            self._reveal(page)
        self._show_real_time()
        super()._publish(page, reason=reason)

    def _show_real_time(self) -> None:
        """simcord's clock stands still, but the log's "2 minutes ago" and a message's date must not."""
        self.capture_time = datetime.now(UTC)
        messages = self.env.backend.messages.get(self.channel.id, {})
        for message in messages.values():
            if message.id > self._dated_up_to:
                message.timestamp = self.capture_time.isoformat()
        self._dated_up_to = max(messages, default=0)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        if kind in _ANSWERED:
            self._before = looks_of(self._seen_by(page))
        if kind == "send_message" and (line := str(body.get("content")).strip()).startswith("/"):
            return self._prepare_typed(page, line)
        if kind == "click" and body.get("target_id") == str(self.welcome.message):
            message = self._target_message(page, self.welcome.message)
            button = _find_scoped_component(
                message, body.get("control_key"), types=(discord.ComponentType.button.value,)
            )
            if not button["custom_id"].startswith(PREFIX):
                return self._plan(page, lambda: self.welcome.choose(button["custom_id"], page.viewer))
        return super()._prepare_action(page, kind, body)

    def _prepare_typed(self, page: _Page, line: str) -> Any:
        if line.lower() == welcome.COMMAND:
            return self._plan(page, self.welcome.post)
        if line.lower() == welcome.OTHER_CHANNEL:
            return self._plan(page, self._change_channel)
        if (code := line.removeprefix(welcome.LANGUAGE)) in _LANGUAGES:
            return self._plan(page, lambda: self._change_language(page, code))
        try:
            members = {each.name.casefold(): each.id for each in self._world.viewers}
            command, options = read_command(line, page.command_catalog["entries"], members)
            body = {
                "command_id": command["commandId"],
                "path": command["path"],
                "schema_fingerprint": command["schemaFingerprint"],
                "options": options,
            }
            return super()._prepare_action(page, "run_command", body)
        except (Mistyped, OptionError) as error:
            reason = str(error)

        async def refuse() -> None:
            welcome.tell(self._world, page.viewer, reason)

        # After a failure the page keeps what was typed, ready to be corrected.
        return self._plan(page, refuse, "failed")

    async def _change_language(self, page: _Page, code: str) -> None:
        self._world.speak(code)
        welcome.tell(self._world, page.viewer, f"From the next card on, this server and its members use `{code}`.")

    async def _change_channel(self) -> None:
        """Take every tab to the other channel. simcord's page has only one."""
        self._world.change_channel()
        self.channel = self._world.channel
        for page in self._pages.values():
            page.channel_id = self.channel.id
            page.target_id = page.window_end_id = None
        if not self.env.backend.messages.get(self.channel.id):
            await self.welcome.post()
        self._before = looks_of(self._seen_by(page))

    def _plan(self, page: _Page, work: Callable[[], Awaitable[None]], settlement: str = "settled") -> Plan:
        async def run(action: _Action, cursor: int) -> dict[str, Any]:
            await work()
            receipt = self._finish_action(page, action, settlement, cursor)
            self._publish_message_pages()
            return receipt

        return run

    def _finish_action(self, page: _Page, action: _Action, *details: Any, **more: Any) -> dict[str, Any]:
        if action.kind in _ANSWERED:
            tapped = action.target and action.target["messageId"]
            self._replies = replies_among(self._seen_by(page), self._before, int(tapped) if tapped else None)
            self._reveal(page)
        elif action.kind == "viewer":
            self._last_viewer = page.viewer
            self._reveal(page)
        return super()._finish_action(page, action, *details, **more)

    async def _run_interaction_action(self, *details: Any, republish_all: bool = False) -> dict[str, Any]:
        # Another tab may be showing the other seat.
        return await super()._run_interaction_action(*details, republish_all=True)

    def _reveal(self, page: _Page) -> None:
        messages = self._seen_by(page)
        ids = [message.id for message in messages]
        shown = [each for each in self._replies if each in ids] or current_card(messages)
        self._reveals[page.id] = {"revision": page.revision, "ids": [str(each) for each in shown]}
        # simcord would scroll to a target of its own, and it sends only a window of the channel.
        page.target_id = None
        page.window_end_id = shown[0] if shown and shown[0] not in ids[-HISTORY_WINDOW_SIZE:] else None

    def _seen_by(self, page: _Page) -> list[Message]:
        messages = self.env.backend.messages.get(page.channel_id, {})
        return [message for _, message in sorted(messages.items()) if message.visible_to(page.viewer.id)]


@contextlib.asynccontextmanager
async def served(world: World, port: int | None) -> AsyncIterator[Session]:
    """A session that listens on loopback, with the welcome posted."""
    if not 0 <= (port or 0) <= 65535:
        raise StartupError(f"There is no port {port}. Choose a --port from 1 to 65535, or leave it out.")
    session = Session(world, port or 0)
    await session.welcome.post()
    async with contextlib.AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(session)
        except SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise StartupError(f"The try-out cannot start: {error}") from None
            raise StartupError(
                f"Port {port} is in use or not allowed. Choose another --port, or leave it out."
            ) from None
        yield session
