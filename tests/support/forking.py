"""Starting Python with the bot's imports already done, which is most of what a start costs.

Each process is a fork of one that has only imported them, so it shares nothing with the test or with another process.
It also skips the interpreter's own shutdown, so some tests ask for a `cold` start.
"""

import asyncio
import contextlib
import functools
import gc
import multiprocessing
import os
import runpy
import signal
import sys
from pathlib import Path

SOURCE = Path(__file__).parents[2]
# Forking is not safe on macOS, and Windows has none.
CAN_FORK = sys.platform == "linux"
_IMPORTED = [__name__, "bot.cli", "aiosqlite", "asyncpg", "unittest.mock", "PIL.PngImagePlugin", "PIL.JpegImagePlugin"]


async def start_python(*arguments, home, environment, output, errors=None, cold=False):
    """Run `python ARGUMENTS` in `home`. It appends to the file `output`, and to `errors` if that is given."""
    errors = errors or output
    output.touch()
    errors.touch()
    if CAN_FORK and not cold:
        return _Fork(arguments, home, environment, output, errors)
    with output.open("ab") as stdout, errors.open("ab") as stderr:
        streams = {"stdin": asyncio.subprocess.DEVNULL, "stdout": stdout, "stderr": stderr}
        return await asyncio.create_subprocess_exec(sys.executable, *arguments, cwd=home, env=environment, **streams)


@functools.cache
def _forking():
    from multiprocessing import forkserver

    forkserver.set_forkserver_preload(_IMPORTED)
    # The server imports from the current folder.
    with contextlib.chdir(SOURCE):
        forkserver.ensure_running()
    return multiprocessing.get_context("forkserver")


class _Fork:
    """As much of `asyncio.subprocess.Process` as the tests use."""

    def __init__(self, *details):
        self._process = _forking().Process(target=_run, args=details, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(arguments, home, environment, output, errors):
    # A collection would copy every page that the fork shares.
    gc.freeze()
    os.chdir(home)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, file in ((1, output), (2, errors)):
        os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND), descriptor)
    match arguments:
        case "-c", program, *rest:
            sys.argv = ["-c", *rest]
            exec(program, {"__name__": "__main__"})
        case "-m", module, *rest:
            sys.argv = [module, *rest]
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case script, *rest:
            sys.argv = [script, *rest]
            runpy.run_path(script, run_name="__main__")
