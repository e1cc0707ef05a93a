"""Overload on a real event loop, which other code is holding up."""

import asyncio
import sys

from crazy8.tables.overload import AT_ONCE
from tests.standin import BotProcess, Party

HELD_UP = """
import asyncio, time
from crazy8.host.client import Crazy8Bot
from crazy8.host.running import run_until_stopped
from crazy8.settings import Settings

class HeldUp(Crazy8Bot):
    async def on_shard_connect(self, shard_id):
        while True:
            time.sleep(0.003)
            await asyncio.sleep(0)

asyncio.run(run_until_stopped(Settings.load(), None, HeldUp))
"""


async def test_a_press_is_either_served_or_seen_to_fail(discord, tmp_path):
    def ask_for_rules():
        return discord.command(discord.add_user("Someone"), party.channel, "crazy8 rules").answered

    party, env = Party(discord, players=2), {"CRAZY8_OVERLOAD_MS": "0.1"}
    command = sys.executable, "-c", HELD_UP
    async with BotProcess(discord, tmp_path, command=command, env=env) as bot:
        await party.deal()
        player, hand, moves = await party.channel.until(party.mover, 10)
        while "Overloaded" not in bot.output:
            await ask_for_rules()
        await asyncio.sleep(0.5)  # The last step of overload follows the first.

        # These hold every turn for longer than it takes a slow answer to be deferred.
        discord.faults.slow_next("callback", party.channel, back=2, times=AT_ONCE)
        await asyncio.gather(*(ask_for_rules() for _ in range(AT_ONCE)))
        assert not await discord.click(player, hand, moves[0]).answered
        assert await party.step()
