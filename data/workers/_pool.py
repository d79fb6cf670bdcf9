"""The worker processes, and whose turn it is. A thread tends each, so that no event loop waits on a pipe."""

import contextlib
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import NamedTuple

from data.workers._child import Reply
from engine.base.errors import RuleError
from engine.base.wording import Text

log = logging.getLogger(__name__)

WORKERS = 2
# What a worker may allocate, beside another and alone. Its code takes 20 MB more, so either way they hold 230 MB.
_MEGABYTES = 95
_MEGABYTES_ALONE = 210
# A worker that has grown past this is replaced, once no job has come for a moment.
_IDLE_MEGABYTES = 70
_MOMENT_SECONDS = 2
_START_SECONDS = 60
# A job's seconds are of processor time. By the clock it gets this many times as long.
_PATIENCE = 1 if sys.platform == "win32" else 3
# Each waiting job can hold an upload.
_MOST_WAITING_EACH = 4
_KILLED = -9
# not a message
_PROGRAM = "import sys; sys.path[:] = sys.argv[2:]; from data.workers._child import main; main(int(sys.argv[1]))"

BUSY = Text("I am too busy to do that now. Try again in a minute.")
_TOO_LONG = Text("That took too long, so I stopped. Try again in a moment, or with less.")
_TOO_LARGE = Text("I could not finish that, most likely because it needs more memory than I have. Try with less.")
_TOO_MANY = Text("I am still working on what you sent before. Send this again when that is done.")


@dataclass(eq=False)
class Call:
    """One that `is_brief` may take a second worker for its owner, if nobody else wants it.

    One that `is_vital` may have both workers' memory, though everyone else then waits.
    """

    work: Callable[..., object]
    arguments: tuple[object, ...]
    seconds: float
    owner: Hashable
    is_brief: bool = False
    is_vital: bool = False
    reply: Future[Reply] = field(default_factory=Future)


class Counts(NamedTuple):
    """`stopped` counts the workers that were killed or died in a job, since the bot started."""

    alive: int
    busy: int
    waiting: int
    stopped: int
    megabytes: float


class _Died(Exception):
    """A worker ended in a job. Unless it `was_killed` from outside, it ran out of memory."""

    def __init__(self, was_killed: bool) -> None:
        self.was_killed = was_killed


class _Worker:
    """A process that starts on first use, and again after it has ended."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        # Held while its process is used or stopped.
        self.lock = threading.Lock()
        self.call: Call | None = None
        self.megabytes = 0.0
        self.stopped = 0

    @property
    def is_alive(self) -> bool:
        process = self._process
        return process is not None and process.poll() is None

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            self.megabytes = 0
            with contextlib.suppress(OSError), process:
                process.kill()

    def run(self, call: Call, megabytes: int = _MEGABYTES) -> Reply:
        """Run a call. `megabytes` is the cap for a process that has to be started."""
        request = pickle.dumps((call.work, call.arguments, call.seconds))
        process = self._started(megabytes)
        assert process.stdin and process.stdout
        try:
            with _killed_after(_START_SECONDS, process, BUSY):
                pickle.dump(request, process.stdin)
                process.stdin.flush()
                reply: Reply | None = pickle.load(process.stdout)
            if reply is None:
                with _killed_after(_PATIENCE * call.seconds, process, _TOO_LONG):
                    reply = pickle.load(process.stdout)
        except Exception as error:
            self.stopped += 1
            self.stop()
            if isinstance(error, RuleError):
                raise
            if sys.platform != "win32" and process.returncode == -signal.SIGPROF:
                raise RuleError(_TOO_LONG) from None
            log.warning("A worker ended in the middle of a job, with code %s", process.returncode)
            raise _Died(was_killed=process.returncode == _KILLED) from None
        self.megabytes = reply.megabytes
        return reply

    def _started(self, megabytes: int) -> subprocess.Popen[bytes]:
        if self._process and self.is_alive:
            return self._process
        self.stop()
        command = [sys.executable, "-c", _PROGRAM, str(megabytes), *sys.path]
        # Out of memory, pydantic's Rust hangs while it prints a backtrace.
        environment = os.environ | {"RUST_BACKTRACE": "0"}
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        except OSError as error:
            log.warning("A worker could not be started: %s", error)
            raise RuleError(BUSY) from None
        return self._process


@contextlib.contextmanager
def _killed_after(seconds: float, process: subprocess.Popen[bytes], refusal: Text) -> Iterator[None]:
    is_late = threading.Event()

    def kill() -> None:
        is_late.set()
        process.kill()

    timer = threading.Timer(seconds, kill)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        if is_late.is_set():
            raise RuleError(refusal)


class Pool:
    """Owners take turns, and each has one worker at a time, so that nobody can keep both busy."""

    def __init__(self) -> None:
        self._workers: list[_Worker] = []
        # In the order in which the owners are served.
        self._waiting: dict[Hashable, deque[Call]] = {}
        self._changed = threading.Condition()
        self._warm_up: Callable[[], object] | None = None
        self._is_closed = False

    def submit(self, call: Call) -> Future[Reply]:
        """Queue a call. Cancelling it has an effect only while it waits."""
        with self._changed:
            waiting = self._waiting.setdefault(call.owner, deque())
            if len(waiting) >= _MOST_WAITING_EACH:
                raise RuleError(_TOO_MANY)
            waiting.append(call)
            self._wake()
        call.reply.add_done_callback(lambda _: self._withdraw(call))
        return call.reply

    def keep_ready(self, warm_up: Callable[[], object]) -> None:
        """From now on, start each missing worker ahead of need, and have it call `warm_up`."""
        with self._changed:
            self._warm_up = warm_up
            self._wake()

    def counts(self) -> Counts:
        with self._changed:
            alive = [each for each in self._workers if each.is_alive]
            return Counts(
                alive=len(alive),
                busy=sum(each.call is not None for each in self._workers),
                waiting=sum(map(len, self._waiting.values())),
                stopped=sum(each.stopped for each in self._workers),
                megabytes=sum(each.megabytes for each in alive),
            )

    def close(self) -> None:
        """End each worker once it is idle. They end with the bot anyway."""
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def _wake(self) -> None:
        while len(self._workers) < WORKERS:
            self._workers.append(worker := _Worker())
            threading.Thread(target=self._tend, args=(worker,), name="worker", daemon=True).start()
        self._changed.notify_all()

    def _withdraw(self, call: Call) -> None:
        with self._changed:
            if call in (waiting := self._waiting.get(call.owner, deque())):
                waiting.remove(call)
            if not waiting:
                self._waiting.pop(call.owner, None)

    def _tend(self, worker: _Worker) -> None:
        if sys.platform != "win32":
            # A process inherits this, so it is safe from those signals before it can say so itself.
            signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGTERM, signal.SIGINT))
        while not self._is_closed:
            self._serve(worker)
        with worker.lock:
            worker.stop()

    def _serve(self, worker: _Worker) -> None:
        is_bloated = worker.megabytes > _IDLE_MEGABYTES
        with self._changed:
            self._changed.wait_for(
                lambda: self._is_closed or self._take(worker), _MOMENT_SECONDS if is_bloated else None
            )
        if (call := worker.call) is None:
            with worker.lock:
                worker.stop()
            return
        outcome: Reply | Exception
        try:
            outcome = self._run(worker, call)
        except Exception as error:
            outcome = error
        with self._changed:
            worker.call = None
            if call.owner in self._waiting:
                self._waiting[call.owner] = self._waiting.pop(call.owner)
            if call.owner is worker and (isinstance(outcome, Exception) or worker.megabytes > _IDLE_MEGABYTES):
                # Starting one again and again would not help. Jobs still start their own.
                self._warm_up = None
            self._changed.notify_all()
        if isinstance(outcome, Exception):
            call.reply.set_exception(outcome)
        else:
            call.reply.set_result(outcome)

    def _run(self, worker: _Worker, call: Call) -> Reply:
        """Run a call, and once more if its worker dies. Earlier jobs may have left that one too little memory."""
        try:
            with worker.lock:
                return worker.run(call)
        except _Died as death:
            needs_room = call.is_vital and not death.was_killed
        try:
            with contextlib.ExitStack() as stack:
                for each in self._workers if needs_room else [worker]:
                    stack.enter_context(each.lock)
                    each.stop()
                if needs_room:
                    stack.callback(worker.stop)
                return worker.run(call, _MEGABYTES_ALONE if needs_room else _MEGABYTES)
        except _Died:
            raise RuleError(_TOO_LARGE) from None

    def _take(self, worker: _Worker) -> bool:
        """Give a worker its next call, if there is one."""
        is_alive = worker.is_alive
        if not is_alive and self._warm_up:
            worker.call = Call(self._warm_up, (), _START_SECONDS, worker)
            return True
        if not is_alive and any(each.call is None and each.is_alive for each in self._workers):
            return False
        while call := self._next():
            self._withdraw(call)
            if call.reply.set_running_or_notify_cancel():
                worker.call = call
                self._changed.notify_all()
                return True
        return False

    def _next(self) -> Call | None:
        served = {each.call.owner for each in self._workers if each.call}
        firsts = [waiting[0] for waiting in self._waiting.values()]
        unserved = [call for call in firsts if call.owner not in served]
        return next(iter(unserved or [call for call in firsts if call.is_brief]), None)
