"""A real PgBouncer in transaction mode, and a throwaway certificate for it."""

import asyncio
import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or pytest.skip(f"{name} is not installed")


def make_certificate(folder, name="server"):
    """Self-signed, so it is its own authority. It names 127.0.0.1, and not localhost."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -addext subjectAltName=IP:127.0.0.1"
    files = ["-subj", f"/CN={name}", "-out", certificate, "-keyout", key]
    subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)
    return certificate, key


@contextlib.asynccontextmanager
async def pooler(url, **settings):
    """The URL of two server connections that all clients share, each in its turn. A path's file is copied in."""
    pgbouncer, server = program("pgbouncer"), urlsplit(url)
    user, password = unquote(server.username or "postgres"), unquote(server.password or "")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "users").write_text(f'"{user}" "{password}"\n')
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": port,
            "unix_socket_dir": "",
            "auth_type": "trust",
            "auth_file": folder / "users",
            "pool_mode": "transaction",
            "default_pool_size": 2,
            "server_round_robin": 1,
            **{key: shutil.copy(each, folder) if isinstance(each, Path) else each for key, each in settings.items()},
        }
        lines = ["[databases]", f"* = host={server.hostname} port={server.port or 5432}", "[pgbouncer]"]
        (folder / "ini").write_text("\n".join([*lines, *(f"{key} = {value}" for key, value in settings.items()), ""]))
        # PgBouncer refuses to run as root.
        owner = "nobody" if os.geteuid() == 0 else None
        for path in (folder, *folder.iterdir()) if owner else ():
            shutil.chown(path, owner)
        with (folder / "log").open("w") as log:
            process = subprocess.Popen([pgbouncer, folder / "ini"], user=owner, stdout=log, stderr=log)
        try:
            async with asyncio.timeout(30):
                while not is_listening(port):
                    assert process.poll() is None, (folder / "log").read_text()
                    await asyncio.sleep(0.02)
            yield f"postgres://{user}@127.0.0.1:{port}{server.path}"
        finally:
            process.kill()
            process.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
