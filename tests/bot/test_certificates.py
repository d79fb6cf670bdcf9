"""A real TLS handshake with a loopback server whose certificate is not trusted."""

import asyncio
import os
import ssl
import sys
from types import SimpleNamespace

import pytest

from bot.doctor import doctor
from bot.serve import serve
from bot.settings import StartupError, load_settings
from tests.support.pooler import make_certificate


@pytest.fixture(autouse=True)
async def untrusted_discord(tmp_path, monkeypatch):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*make_certificate(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "loopback.only.token")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///tables.db")
    monkeypatch.setattr("bot.serve.stop_signal", asyncio.Event)
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=context) as server:
        monkeypatch.setattr("discord.http.Route.BASE", f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api")
        yield


@pytest.fixture
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "missing"))


async def explanation(capsys):
    """What start-up says, which the doctor must say too."""
    with pytest.raises(StartupError) as error:
        await serve(load_settings(), os.environ["DISCORD_TOKEN"])
    assert not await doctor()
    assert f"FAIL  token: {error.value}" in capsys.readouterr().out
    assert "network" not in str(error.value)
    return str(error.value)


@pytest.mark.parametrize(
    ("platform", "fix"), [("darwin", "Install Certificates.command"), ("linux", "ca-certificates")]
)
async def test_a_missing_store_is_named_with_its_fix(empty_store, monkeypatch, capsys, platform, fix):
    # The variables only stand in for a Python that was installed with no store.
    monkeypatch.setattr("bot.certificates.os", SimpleNamespace(environ={}))
    monkeypatch.setattr("bot.certificates.sys", SimpleNamespace(platform=platform, version_info=sys.version_info))
    said = await explanation(capsys)
    assert ("no root certificates" in said, fix in said) == (True, True)


async def test_a_variable_that_hides_the_store_is_named(empty_store, capsys):
    assert "unset SSL_CERT_FILE" in await explanation(capsys)


@pytest.mark.parametrize("kind", ["file", "folder"])
async def test_a_store_that_is_there_is_not_blamed(empty_store, tmp_path, capsys, kind):
    (tmp_path / "missing").mkdir()
    make_certificate(tmp_path, "other")[0].rename(tmp_path / ("missing.pem" if kind == "file" else "missing/1a2b.0"))
    assert "clock" in await explanation(capsys)
