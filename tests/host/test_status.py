"""`crazy8 status` beside a real bot."""

import asyncio
import os
import re
import signal
import subprocess
import sys

from crazy8.host.version import version
from tests.host.conftest import PATIENCE
from tests.host.samples import execute
from tests.standin import Party

ENV = {"CRAZY8_DATABASE_URL": "", "DISCORD_TOKEN": ""}  # It needs no setting.


async def says(host, pattern, status):
    async with asyncio.timeout(PATIENCE):
        while True:
            command = host.process("status", **ENV)
            await command.spawn()
            code = await command.process.wait()
            if re.search(pattern, command.output):
                assert status in (code, None), command.output
                return command.output
            assert "Traceback" not in command.output
            await asyncio.sleep(0.3)


async def test_it_follows_a_bot_through_play_a_kill_and_a_stop(host, discord, database_url):
    await says(host, "Found no sign of crazy8 run", 1)
    bot = host.process("run", CRAZY8_DATABASE_URL=database_url)
    await bot.start()
    party = Party(discord, players=2)
    await party.deal(rules="quick")
    await says(host, r"Running and connected(.|\n)*Open tables +1\nMatches today +0", 0)
    await party.play()
    output = await says(host, r"Open tables +0\nMatches today +1", 0)
    assert version() in output and re.search(r"Uptime +\d.*\n(.|\n)*Last trouble +none", output)
    assert re.search("Last backup +.*ago" if "sqlite" in database_url else "PostgreSQL", output)

    await bot.__aexit__()
    assert "it was killed" in await host.ends("status", status=1)
    await bot.start()
    assert "none yet" not in await says(host, "Bot", None)
    await says(host, r"Running and connected(.|\n)*today +1(.|\n)*The bot was killed", 0)
    await bot.stop()
    assert "it stopped at" in await host.ends("status", status=1)
    assert len(list(host.folder.glob("data/status/*.json"))) == 1


async def test_a_ban_a_lost_gateway_and_a_failing_database_are_each_told(host, discord):
    bot = host.process("run")
    await bot.start()
    party = Party(discord, players=2)
    await party.seat()
    discord.faults.ban_next("callback", seconds=600)
    discord.command(party.players[0], party.channel, "crazy8 hand")
    await says(host, r"Running, but Discord has banned(.|\n)*Last trouble.*ago", 1)
    await execute(bot.env["CRAZY8_DATABASE_URL"], "ALTER TABLE matches RENAME TO elsewhere")
    discord.faults.latency = 600
    await discord.gateway.drop(resumable=False)
    await says(host, "not connected to Discord, and the database is failing", 1)


async def test_a_frozen_bot_is_told_by_its_silence(host):
    bot = host.process("run")
    await bot.start()
    await says(host, "Running and connected", 0)
    os.kill(bot.pid, signal.SIGSTOP)
    (note,) = host.folder.glob("data/status/*.json")
    note.write_text(
        re.sub(
            r'"written_at": (\d+)', lambda at: f'"written_at": {int(at[1]) - 60}', note.read_text()
        )
    )
    await says(host, "Stuck: .* for 1 min", 1)


async def test_every_share_of_the_shards_must_be_running(host, tmp_path):
    first, second = (
        host.process(
            "run",
            CRAZY8_SHARD_COUNT="2",
            CRAZY8_SHARD_IDS=shard,
            CRAZY8_DATABASE_URL=f"sqlite:///{tmp_path}/{shard}.db",
        )
        for shard in "01"
    )
    await asyncio.gather(first.start(), second.start())
    await says(host, r"(Running and connected\nShards +[01] of 2(.|\n)*){2}", 0)
    await second.__aexit__()
    await first.restart()
    await says(host, r"it was killed.*\nShards +1 of 2(.|\n)*Running and connected", 1)


def test_it_loads_none_of_the_bots_libraries(tmp_path):
    command = sys.executable, "-X", "importtime", "-m", "crazy8", "status"
    loaded = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    assert "typer" in loaded and not re.search("discord|sqlalchemy|PIL", loaded)


async def test_an_overloaded_bot_says_so_and_counts_as_well(host, discord):
    await host.process("run", CRAZY8_OVERLOAD_MS="0.000001").start()
    party = Party(discord, players=2, patience=1)
    playing = asyncio.create_task(keep_asking(discord, party))
    try:
        await says(host, "connected, but overloaded just now", 0)
    finally:
        playing.cancel()


async def keep_asking(discord, party):
    while True:
        await discord.command(party.players[0], party.channel, "crazy8 rules").answered
        await asyncio.sleep(0.05)
