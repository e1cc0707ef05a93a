"""A stand-in for Discord on loopback, for tests that need a real bot process.

    async with StandIn() as discord, BotProcess(discord, tmp_path) as bot:
        party = Party(discord, players=3, seed=1)  # In a new server and channel.
        await party.deal()
        await party.play(taps=10)

        discord.on_acknowledged = lambda interaction: bot.kill()
        await party.step()
        discord.on_acknowledged = None
        await bot.restart()

        discord.faults.latency = 0.05
        standings = await party.play()
        assert not discord.counters.repeated

By hand:

    ann, channel = discord.add_user("Ann"), discord.add_channel()
    started = discord.command(ann, channel, "crazy8 start", computers=1)
    assert await started.answered  # False after three seconds of silence.
    await discord.click(ann, channel.find("Deal"), "Deal").answered
    table = await channel.until(lambda: channel.find("My hand"))

Where the bot is absent, someone who has added the app sends the commands, and anyone presses:

    ann = discord.add_user("Ann", installed=True)
    chat = discord.add_chat()
    elsewhere = discord.add_channel(discord.add_guild(installed=False))

Nothing here gives up by itself, so wrap a test in `asyncio.timeout`.

`StandIn` has what people and moderators do, `discord.faults` the bad weather, `discord.gateway`
the connections and `discord.counters` the record. `ledger.Ledger` holds the moves that were sent
against the bot's database. The stand-in follows Discord's documentation and has never been
compared with Discord itself; where the documentation is silent, a comment says so.
"""

from .players import Party
from .process import BotProcess, SeededBot
from .server import StandIn
from .world import Permission

__all__ = ["BotProcess", "Party", "Permission", "SeededBot", "StandIn"]
