"""Running collected tests against a mutant. Each run is a fork, so nothing is imported or collected twice."""

import contextlib
import gc
import importlib.util
import multiprocessing
import os
import signal
import time
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

import coverage
import pytest
from _pytest.runner import runtestprotocol

# Seconds of CPU for one test. A slower one is left out, and a mutant that makes one much slower is in a loop.
_QUICK = 1.5
_LOOPING = 5
# Seconds by the clock, for a mutant that waits for ever.
_STUCK = 45


class Survey(NamedTuple):
    """How long a test takes, and which lines of each file it runs."""

    test: pytest.Item
    seconds: float
    lines: dict[Path, set[int]]


def _from_a_fork(work):
    """Yield what `work` yields in a child process, until it ends, dies or is stuck."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = os.fork()
    if not child:
        try:
            os.setpgid(0, 0)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            for result in work():
                sender.send(result)
        finally:
            os._exit(0)
    sender.close()
    try:
        with contextlib.suppress(EOFError):
            while receiver.poll(_STUCK):
                yield receiver.recv()
    finally:
        # The whole group, as a test may have started workers.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _outcomes(test, limit):
    """Run a test. The process dies if that takes over `limit` seconds of CPU."""
    signal.setitimer(signal.ITIMER_PROF, limit)
    reports = runtestprotocol(test, log=False)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return {report.outcome for report in reports}


def survey(tests, paths):
    """Return the tests that pass quickly on the source as it is, the quickest first."""
    waiting, quick = list(tests), []

    def measure():
        tracer = coverage.Coverage(data_file=None, include=[str(path) for path in paths], config_file=False)
        tracer.set_option("run:disable_warnings", ["no-data-collected"])
        # SQLAlchemy runs each query in a greenlet. Otherwise the lines after one would seem not to be run.
        tracer.set_option("run:concurrency", ["thread", "greenlet"])
        tracer.start()
        for test in waiting:
            tracer.switch_context(test.nodeid)
            began = time.process_time()
            outcomes = _outcomes(test, _QUICK)
            seconds = time.process_time() - began
            data = tracer.get_data()
            data.set_query_context(test.nodeid)
            yield outcomes, seconds, {path: set(data.lines(str(path.resolve())) or ()) for path in paths}

    while waiting:
        for outcomes, seconds, lines in _from_a_fork(measure):
            test = waiting.pop(0)
            if "failed" in outcomes:
                pytest.exit(f"{test.nodeid} fails without a mutant.", returncode=1)
            if "skipped" not in outcomes:
                quick.append(Survey(test, seconds, lines))
        # The test that the child died in, if it did.
        del waiting[:1]
    return sorted(quick, key=lambda each: each.seconds)


def _code_named(code, name):
    if code.co_qualname == name:
        return code
    inner = (_code_named(each, name) for each in code.co_consts if isinstance(each, CodeType))
    return next(filter(None, inner), None)


class Trials:
    def __init__(self, surveys):
        self._surveys = surveys
        gc.unfreeze()
        self._functions = {
            (each.__code__.co_filename, each.__code__.co_qualname): each
            for each in gc.get_objects()
            if type(each) is FunctionType
        }
        # For each function, the test that caught its latest mutant, which is the likeliest to catch the next.
        self._catchers = {}
        # So that a fork's collector does not copy every page of the parent.
        gc.freeze()

    def is_caught(self, mutant):
        """Return whether a test fails, or None if the mutant cannot be planted."""
        source, filename = mutant.source(), str(mutant.path.resolve())
        if (function := self._functions.get((filename, mutant.function))) is None:
            # No test has imported it.
            return False
        code = _code_named(compile(source, filename, "exec"), mutant.function)
        if code.co_freevars != function.__code__.co_freevars:
            return None
        tests = self._tests_for(mutant)

        def run():
            function.__code__ = code
            for test in tests:
                yield "failed" not in _outcomes(test, _LOOPING)

        # Worker processes read the file.
        _write(mutant.path, source)
        try:
            with contextlib.closing(_from_a_fork(run)) as passes:
                catcher = next((test for test in tests if not next(passes, False)), None)
        finally:
            _write(mutant.path, mutant.module.code)
        if catcher:
            self._catchers[mutant.path, mutant.function] = catcher
        return catcher is not None

    def _tests_for(self, mutant):
        """Return the tests that run its lines. What runs in a worker is not traced, so failing that, its file."""
        in_file = [each for each in self._surveys if each.lines[mutant.path]]
        on_line = [each for each in in_file if not each.lines[mutant.path].isdisjoint(mutant.lines)]
        likeliest = self._catchers.get((mutant.path, mutant.function))
        return sorted((each.test for each in on_line or in_file), key=lambda test: test is not likeliest)


def _write(path, source):
    path.write_text(source, encoding="utf-8")
    # Python would trust bytecode from the same second if the size is the same.
    Path(importlib.util.cache_from_source(path)).unlink(missing_ok=True)
