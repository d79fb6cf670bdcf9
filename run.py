#!/usr/bin/env python3
"""Set up and run Shardkeeper with nothing but Python.

python3 run.py          run the bot, or the try-out if there is no DISCORD_TOKEN
python3 run.py test     run the tests; further arguments go to pytest
python3 run.py lint     run the linter, the type checker, the import rules and the rule for messages, as CI does
python3 run.py po       bring the templates and each language's .po files up to date, and list what is left to mend
python3 run.py bench    run the benchmark
python3 run.py mutate   plant small bugs in a copy of the source, and list those that no test notices
python3 run.py ...      any other shardkeeper command: try, doctor, status, backup, restore, copy, block, unblock
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
NEEDED = (3, 11)
# CI installs on this one too.
NEWEST = (3, 15)
LINTERS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("mypy",),
    ("lint-imports",),
    ("python", "tests/lint/messages.py"),
)


def environment(folder: str, extra: str) -> str:
    """The Python of an environment that has the pinned requirements and these extras. It is made once."""
    home = ROOT / folder
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    sources = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt"))
    wanted, stamp = hashlib.sha256(sources + f"{sys.version}{ROOT}".encode()).hexdigest(), home / "installed"
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        print(f"Setting up {folder}, which takes a minute the first time.", flush=True)
        install = [str(python), "-m", "pip", "install", "--quiet", "-r", "requirements.txt", "-e", f".[{extra}]"]
        try:
            venv.create(home, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, OSError):
            sys.exit(f"Could not create {home}. On Debian or Ubuntu, install python3-venv first.")
        if subprocess.call(install, cwd=ROOT):
            sys.exit(
                "Could not install the requirements. pip's reason is above. "
                f"They install on Python 3.{NEEDED[1]} to 3.{NEWEST[1]}, and this is {sys.version.split()[0]}."
            )
        stamp.write_text(wanted)
    return str(python)


def lint() -> int:
    """Run every check, even after one has failed."""
    tools = Path(environment(".venv-lint", "lint,try")).parent
    return max(subprocess.call([str(tools / tool), *arguments], cwd=ROOT) for tool, *arguments in LINTERS)


def wait_for(command: list[str]) -> int:
    """Ctrl-C reaches every process of the console. Outlast it, or subprocess would kill the bot as it shuts down."""
    for name in ("SIGINT", "SIGBREAK"):
        if hasattr(signal, name):
            # Not SIG_IGN, which a child can inherit.
            signal.signal(getattr(signal, name), lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> None:
    if sys.version_info[:2] < NEEDED:
        sys.exit("Shardkeeper needs Python 3.11 or later.")
    if arguments[:1] == ["lint"]:
        sys.exit(lint())
    if arguments[:1] in (["test"], ["bench"], ["po"]):
        os.chdir(ROOT)
        module = ["tests.benchmark" if arguments[0] == "bench" else "tests.lint.catalogues"]
        if arguments[0] == "test":
            module = ["pytest", "--numprocesses=auto", "--maxprocesses=4"]
            # Containers often set this, and each of the many processes that the tests start would compile the source.
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [environment(".venv-test", "test"), "-m", *module, *arguments[1:]]
    elif arguments[:1] == ["mutate"]:
        if not hasattr(os, "fork"):
            sys.exit("Mutation testing needs Linux, macOS or WSL.")
        os.chdir(ROOT)
        command = [environment(".venv-mutate", "mutate"), "-m", "tests.mutation", *arguments[1:]]
    else:
        command = [environment(".venv", "try"), "-m", "bot", *(arguments or ["--or-try"])]
    if os.name == "nt":
        sys.exit(wait_for(command))
    # Become the bot, so that a SIGTERM reaches it.
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
