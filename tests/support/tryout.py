"""The try-out as a process, and its page as a phone shows it."""

import contextlib
import os
import re
import sys
import tempfile
from pathlib import Path

from engine.base._languages import language_for
from tests.support.forking import SOURCE, start_python
from tests.support.waiting import until

_BOARD = "This board keeps itself current"
BOARD = re.compile("|".join(re.escape(language_for(code).gettext(_BOARD)) for code in ("en", "de")))
_IDLE = "() => window.simcordPreview?.ready && window.simcordPreview.awaitingRevision === null"
_LAST_ACTION = "window.simcordPreview.lastAction?.requestId"
_VIEWER = "window.simcordPreview.viewerId"
# All of it is in the conversation's part of the screen or, if it is taller than that, its start is at the top.
_IN_VIEW = """element => {
    const box = element.getBoundingClientRect();
    const view = document.getElementById("channel-timeline").getBoundingClientRect();
    if (box.height > view.height) return Math.abs(box.top - view.top) <= 1;
    return box.height > 0 && box.top >= view.top - 1 && box.bottom <= Math.min(view.bottom, innerHeight) + 1;
}"""


@contextlib.asynccontextmanager
async def started(home, *arguments):
    """Gives the process, and the files that hold its output and its log."""
    environment = os.environ | {"PYTHONPATH": str(SOURCE), "DATABASE_URL": "sqlite:///real.db"}
    with tempfile.TemporaryDirectory() as elsewhere:
        output, log = Path(elsewhere, "output"), Path(elsewhere, "log")
        command = ("-m", "bot", "try", "--no-browser", *arguments)
        process = await start_python(*command, home=home, environment=environment, output=output, errors=log)
        try:
            yield process, output, log
        finally:
            await _stop(process)


async def _stop(process):
    with contextlib.suppress(ProcessLookupError):
        process.terminate()
    await process.wait()


@contextlib.asynccontextmanager
async def running(home, *arguments):
    """Gives the page's address. The process must stop cleanly, with nothing in its log."""
    async with started(home, *arguments) as (process, output, log):
        try:
            await until(lambda: "\n" in output.read_text() or process.returncode is not None, seconds=120)
            if address := re.search(r"http://\S+", output.read_text()):
                yield address[0]
        finally:
            await _stop(process)
            assert not log.read_text(), log.read_text()
    assert process.returncode == 0 or sys.platform == "win32"


class Phone:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")

    async def open(self, address):
        await self.page.goto(address)
        await self.page.wait_for_function(_IDLE)

    async def reload(self):
        await self.page.reload()
        await self.page.wait_for_function(_IDLE)

    @contextlib.asynccontextmanager
    async def answered(self):
        await self.page.wait_for_function(_IDLE)
        before = await self.page.evaluate(_LAST_ACTION)
        yield
        await self.page.wait_for_function(f"before => ({_LAST_ACTION} ?? before) !== before", arg=before)
        await self.page.wait_for_function(_IDLE)

    def control(self, label):
        """The newest button or menu that matches."""
        return self.messages.locator("button, .select-trigger").filter(has_text=re.compile(label)).last

    def message(self, text):
        """The newest message that matches, other than the pinned board."""
        return self.messages.filter(has_text=re.compile(text), has_not_text="keeps itself current").last

    async def tap(self, label):
        """A tap on what is in view. From a menu, it takes the first choice."""
        control = self.control(label)
        assert await self.shows(control), f"{label} is out of view"
        is_menu = "select-trigger" in await control.get_attribute("class")
        async with self.answered():
            await control.click()
            if is_menu:
                await self.page.locator(".select-option:visible").first.click()
                # A menu of several choices is sent when it closes.
                if await self.page.locator(".select-option:visible").count():
                    await self.page.locator("#toolbar").click(position={"x": 2, "y": 2})

    async def start(self, title):
        await self.tap(f"^{title}$")
        await self.tap("Start playing|Replace it")

    async def reply_to(self, deed):
        """The newest message with controls that `deed` adds or changes, other than the pinned board."""
        cards = self.messages.filter(has=self.page.locator(".component-button"), has_not_text="keeps itself current")
        read = "all => all.map(each => [each.dataset.messageId, each.textContent])"
        before = await cards.evaluate_all(read)
        await deed
        changed = [identity for identity, text in await cards.evaluate_all(read) if [identity, text] not in before]
        return self.page.locator(f'.channel-message[data-message-id="{changed[-1]}"]')

    async def type(self, line):
        box = self.page.locator("#channel-composer-input")
        async with self.answered():
            await box.fill("")
            await box.press_sequentially(line)
            await box.press("Enter")

    async def games(self):
        async with self.answered():
            await self.page.get_by_role("button", name="Games", exact=True).click()

    async def speak(self, code):
        async with self.answered():
            await self.page.get_by_label("Language").select_option(code)

    async def view_as(self, name):
        """The page forgets its last action when the seat changes, so `answered` could wait for ever."""
        await self.page.wait_for_function(_IDLE)
        before = await self.page.evaluate(_VIEWER)
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.page.wait_for_function(f"before => ({_VIEWER} ?? before) !== before", arg=before)
        await self.page.wait_for_function(_IDLE)

    async def shows(self, locator):
        return await locator.evaluate(_IN_VIEW)
