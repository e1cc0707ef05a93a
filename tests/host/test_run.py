"""`crazy8 run` as a process: how it starts, refuses to, and stops."""

import asyncio
import os
import pty
import re
import signal
import termios
from contextlib import asynccontextmanager, suppress

import pytest

from tests.host.conftest import ended, until
from tests.host.samples import execute, fill
from tests.standin import Permission
from tests.standin.rest import Rest


@asynccontextmanager
async def on_a_terminal(host):
    """The bot at its prompt, a way to type, and a way to read the screen."""
    bot, (ours, its), shown = host.process("run", DISCORD_TOKEN=""), pty.openpty(), bytearray()
    os.set_blocking(ours, False)
    bot.process = await asyncio.create_subprocess_exec(
        *bot.command,
        cwd=bot.folder,
        env=bot.env,
        start_new_session=True,  # Away from the terminal that runs the tests.
        **dict.fromkeys(("stdin", "stdout", "stderr"), its),
    )

    def screen():
        with suppress(BlockingIOError):
            while True:
                shown.extend(os.read(ours, 4096))
        return shown.decode()

    def echoes():
        return termios.tcgetattr(its)[3] & termios.ECHO

    try:
        await until(lambda: "Paste the token" in screen() and not echoes())
        yield bot, lambda line: os.write(ours, f"{line}\n".encode()), screen
        assert echoes()
        assert "Traceback" not in screen()
    finally:
        os.close(ours)
        os.close(its)


async def test_with_no_token_and_no_terminal_the_variable_is_named(host):
    assert "DISCORD_TOKEN is not set" in await host.ends("run", status=1, DISCORD_TOKEN="")


async def test_a_token_is_asked_for_and_saved_once_it_is_accepted(host, discord, tmp_path):
    env, before = tmp_path / ".env", "# Mine\nDISCORD_TOKEN=\nCRAZY8_TURN_SECONDS=30\n"
    env.write_text(before)
    async with on_a_terminal(host) as (bot, type_in, screen):
        assert "discord.com/developers" in screen()
        type_in("hunter2")
        await until(lambda: bot.process.returncode is not None)
        assert bot.process.returncode == 1
        assert "Discord rejected DISCORD_TOKEN" in screen()
        assert "hunter2" not in screen()
    assert env.read_text() == before

    async with on_a_terminal(host) as (bot, type_in, screen):
        type_in(token := discord.add_bot_token())
        await until(discord.gateway.connected)
        assert await bot.stop() == 0
        assert token not in screen()
    assert env.read_text() == before.replace("TOKEN=", f"TOKEN={token}")
    assert env.stat().st_mode & 0o777 == 0o600


async def test_a_bad_setting_is_one_line(host):
    output = await host.ends("run", status=1, CRAZY8_TURN_SECONDS="-1")
    assert (
        output == "CRAZY8_TURN_SECONDS must be a number greater than 0, and at most 1,000,000,000\n"
    )


async def test_no_network(host, closed_port):
    output = await host.ends("run", status=1, CRAZY8_API_URL=f"http://127.0.0.1:{closed_port}")
    assert output.splitlines()[-1].startswith("Cannot reach Discord at 127.0.0.1.")


async def test_no_gateway(host, closed_port):
    output = await host.ends("run", status=1, CRAZY8_GATEWAY_URL=f"ws://127.0.0.1:{closed_port}")
    assert output.splitlines()[-1].startswith("Cannot reach Discord's gateway at 127.0.0.1.")


@pytest.mark.parametrize(
    ("path", "why"), [("notes/crazy8.db", "File exists"), ("notes", "not a database")]
)
async def test_a_database_that_cannot_be_written_or_is_corrupt(host, tmp_path, path, why):
    (tmp_path / "notes").write_text("Not a database. " * 100)
    output = await host.ends("run", status=1, CRAZY8_DATABASE_URL=f"sqlite:///{path}")
    assert output.startswith(f"Cannot use the database at {tmp_path / path}: ")
    assert why in output
    assert (tmp_path / "notes").read_text() == "Not a database. " * 100


async def test_a_second_bot_on_one_file_is_refused_until_the_first_dies(host, discord, tmp_path):
    first = host.process("run")
    await first.start()
    (tmp_path / "alias.db").symlink_to("crazy8.db")
    output = await host.ends("run", status=1, CRAZY8_DATABASE_URL="sqlite:///alias.db")
    assert output.startswith(f"Another crazy8 is already running on {tmp_path / 'crazy8.db'}.")
    assert discord.counters.requests["me"] == 1
    await first.restart()  # With kill -9.


async def test_a_database_server_that_is_down(host, closed_port):
    url = f"postgresql://ann:hunter2@127.0.0.1:{closed_port}/crazy8"
    output = await host.ends("run", status=1, CRAZY8_DATABASE_URL=url)
    assert output.startswith(f"Cannot use the database at {url.replace('hunter2', '***')}")


async def test_a_newer_releases_database_is_refused_untouched(host, sqlite_url, tmp_path):
    await fill(sqlite_url)
    await execute(sqlite_url, "UPDATE alembic_version SET version_num = 'future'")
    before = (tmp_path / "crazy8.db").read_bytes()
    assert "from a newer release" in await host.ends("run", status=1)
    assert [path.read_bytes() for path in tmp_path.glob("crazy8*")] == [before]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_says_what_the_host_needs_and_stops_cleanly(host, tmp_path, stop):
    bot = host.process("run", CRAZY8_DATABASE_URL="")
    await bot.start()
    os.kill(bot.pid, stop)
    output = await ended(bot, 0)
    database = tmp_path / "data" / "crazy8.db"
    assert f"Database: {database}\n" in output
    least = Permission.VIEW | Permission.SEND | Permission.SEND_IN_THREADS | Permission.ATTACH
    least |= Permission.PUBLIC_THREADS
    assert re.search(rf"https://discord.com/oauth2/authorize\S+permissions={least:d}\b", output)
    assert output.endswith("Stopped. Every match is saved.\n")
    assert not re.search("WARNING|ERROR", output)
    assert database.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_stops_cleanly_while_starting(host, discord, stop):
    discord.faults.latency = 600
    bot = host.process("run")
    await bot.spawn()
    await until(lambda: "Database:" in bot.output)
    os.kill(bot.pid, stop)
    assert (await ended(bot, 0)).endswith("Stopped. Every match is saved.\n")


async def test_it_stops_cleanly_while_importing(host):
    bot = host.process("run", PYTHONPROFILEIMPORTTIME="1")
    await bot.spawn()
    await until(lambda: "aiohttp" in bot.output)
    os.kill(bot.pid, signal.SIGTERM)
    await ended(bot, 0)


@pytest.fixture
def few_logins_left(monkeypatch):
    plenty = Rest.gateway

    def gateway(*arguments):
        answer = plenty(*arguments)
        answer["session_start_limit"] |= {"remaining": 10, "reset_after": 6_000_000}
        return answer

    monkeypatch.setattr(Rest, "gateway", gateway)


async def test_a_crash_loop_cannot_use_up_the_days_logins(few_logins_left, host, discord):
    bot = host.process("run")
    await bot.spawn()
    await until(lambda: "only 10 more logins today. Waiting 600 s" in bot.output)
    assert await bot.stop() == 0
    assert discord.gateway.identifies == 0


async def test_a_url_may_name_any_driver(host, tmp_path):
    await host.process(
        "run", CRAZY8_DATABASE_URL=f"sqlite+aiosqlite:///{tmp_path}/named.db"
    ).start()
    assert (tmp_path / "named.db").exists()
