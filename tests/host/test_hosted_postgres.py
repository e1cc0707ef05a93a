"""URLs as hosting companies hand them out, against the real PostgreSQL and PgBouncer."""

import asyncio
import os
import shutil
import signal
import ssl

import pytest
from sqlalchemy import text

from crazy8.store import postgres
from crazy8.store.database import Database, Unavailable
from tests.host.conftest import PATIENCE
from tests.host.samples import contents, fill
from tests.host.servers import pgbouncer, postgres_server
from tests.postgres import ask
from tests.process.venue import opened_venue

ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture(scope="module")
def server():
    with postgres_server() as folder_and_port:
        yield folder_and_port


@pytest.fixture
def url(server):
    folder, port = server

    def url(options="", scheme="postgresql", login="ann:hunter2", port=port, name="postgres"):
        return f"{scheme}://{login}@127.0.0.1:{port}/{name}?{options.format(folder)}"

    return url


@pytest.mark.parametrize(
    ("scheme", "options", "encrypted"),
    [
        ("postgresql", "sslmode=require&channel_binding=require", True),
        ("postgres", "sslmode=verify-full&sslrootcert={}/server.crt", True),
        ("postgres", "sslmode=require&pgbouncer=true&connection_limit=1", True),
        ("postgresql", "connect_timeout=9&application_name=x&options=-c%20work_mem%3D8MB", True),
        ("postgresql+asyncpg", "ssl=require", True),
        ("postgresql+asyncpg", "ssl=disable", False),
        ("postgresql", "ssl=true", True),
        ("postgresql", "ssl=require&sslmode=disable", True),
        ("postgresql", "sslmode=disable", False),
    ],
)
async def test_a_url_works_as_pasted(url, scheme, options, encrypted):
    assert await ask(url(options, scheme), ENCRYPTED) is encrypted


@pytest.mark.parametrize(
    ("login", "options", "cause"),
    [
        ("trusted", "channel_binding=require", "channel binding required"),
        ("ann:hunter2", "sslmode=disable&channel_binding=require", "channel binding required"),
        ("ann:hunter2", "sslmode=verify-ca&sslrootcert={}/stranger.crt", "certificate verify"),
        ("ann:hunter2", "ssl=verify_full&sslrootcert={}/stranger.crt", "certificate verify"),
        ("ann:hunter2", "sslmode=verify-full&sslrootcert=system", "certificate verify"),
        ("ann:hunter2", "require_auth=md5", "md5"),
        ("ann:hunter2", "chanel_binding=require", 'invalid connection option "chanel_binding"'),
        ("ann:hunter2", "autocommit=1", 'invalid connection option "autocommit"'),
    ],
)
async def test_an_option_that_cannot_be_met_is_refused_with_the_cause(url, login, options, cause):
    database = Database(url(options, login=login))
    with pytest.raises(Unavailable, match=cause) as raised:
        await database.read(text("SELECT 1"))
    assert "hunter2" not in str(raised.value)
    await database.close()


async def test_a_match_through_pgbouncer_outlives_a_wiped_disk(server, url, tmp_path):
    await ask(url(), "CREATE DATABASE played")
    with pgbouncer(*server) as port:
        pooled = url("sslmode=verify-full&sslrootcert={}/server.crt", port=port, name="played")
        async with opened_venue(tmp_path, database_url=pooled) as venue:
            party = await venue.midway()
            shutil.rmtree(tmp_path / "data/status")
            assert [path.suffix for path in tmp_path.rglob("*.*")] == [".log"]  # Nothing else.
            await venue.bot.restart()
            await venue.finish(party)


async def test_a_move_there_and_back_through_pgbouncer(server, url, host, sqlite_url, tmp_path):
    await ask(url(), "CREATE DATABASE moved")
    await fill(sqlite_url)
    with pgbouncer(*server) as port:
        pooled = url("sslmode=require", port=port, name="moved")
        await host.ends("move-to-postgres", pooled, status=0)
        await host.ends(
            "move-to-sqlite", "back.db", "--force", status=0, CRAZY8_DATABASE_URL=pooled
        )
    assert await contents(f"sqlite:///{tmp_path}/back.db") == await contents(sqlite_url)


async def test_a_server_that_goes_silent_is_given_up_on(url, monkeypatch):
    database, pid = Database(url()), text("SELECT pg_backend_pid()")
    ((frozen,),) = await database.read(pid)
    monkeypatch.setattr(postgres, "ANSWER_SECONDS", 1)
    os.kill(frozen, signal.SIGSTOP)
    try:
        async with asyncio.timeout(PATIENCE):
            assert await database.read(pid) != [(frozen,)]
    finally:
        os.kill(frozen, signal.SIGCONT)
        await database.close()


async def test_a_statement_that_takes_too_long_fails_as_unavailable(url, monkeypatch):
    monkeypatch.setattr(postgres, "ANSWER_SECONDS", 1)
    database = Database(url())
    with pytest.raises(Unavailable, match="did not answer in time"):
        await database.read(text("SELECT pg_sleep(60)"))
    assert await database.read(text("SELECT 8")) == [(8,)]
    await database.close()


async def test_the_systems_certificates_are_the_ones_that_python_finds(server, url, monkeypatch):
    paths = ssl.get_default_verify_paths()._replace(cafile=f"{server[0]}/server.crt")
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    monkeypatch.setenv("SSL_CERT_FILE", "")  # So that the test puts it back.
    monkeypatch.delenv("SSL_CERT_FILE")
    assert await ask(url("sslmode=verify-full&sslrootcert=system"), ENCRYPTED)
