"""The real bot on SimCord, a simulated Discord, served to a browser on loopback."""

import threading
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from crazy8.demo.relay import relayed
from crazy8.demo.simulation import Assets, Simulation
from crazy8.host.client import Crazy8Bot
from crazy8.host.stopping import until_stopped
from crazy8.settings import Settings
from crazy8.sources import Sources
from crazy8.store.database import Database
from crazy8.store.migrate import migrate
from crazy8.ui.art.deck import card_png
from crazy8.ui.delivery.plan import Pace
from crazy8.ui.emoji import DRAWINGS
from engine import Card

SEATS = ("Red", "Blue", "Green", "Gold")  # The first has Manage Server.
HINT = (
    "Press “Try a match” there, or type /crazy8 start.\n"
    "To meet in the queue, press “Play now” as two or more seats.\n"
    "For a tournament of all four seats, type /crazy8 tournament rules:quick stages:1.\n"
    "“Viewing as” switches seats (Red may use /crazy8 settings). Ctrl-C ends the demo."
)


@asynccontextmanager
async def simulated(sources: Sources | None = None) -> AsyncIterator[tuple[Simulation, Assets]]:
    """The running bot with a throwaway database, and the pictures that a preview of it needs."""
    with TemporaryDirectory(prefix="crazy8-demo-") as folder:
        database = Database(f"sqlite:///{Path(folder) / 'demo.db'}")
        try:
            await migrate(database)
            # Built this way, it reads neither .env nor the environment.
            settings = Settings(shard_count=1, channel_rate=1e9)
            # The simulation's clock stands still during a press, so a press must not wait for
            # the channel budget or for a search that is resting.
            pace = Pace(watch=0, rest=0)
            # The default sources read the clock that SimCord moves, and the bot's own do not.
            env = Simulation(Crazy8Bot(settings, database, pace, sources or Sources()))
            assets = env.dress_bot("crazy8", card_png(Card("8H")), DRAWINGS)
            await env.start()
            try:
                yield env, assets
            finally:
                await env.shutdown()
        finally:
            await database.close()


def seat_players(
    env: simcord.Env, names: Sequence[str]
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    guild = env.create_guild("Card club")
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    players = [
        guild.add_member(env.create_user(name), roles=[manager] if name == names[0] else [])
        for name in names
    ]
    return guild.create_text_channel("cards"), players


async def post_corner(env: simcord.Env, channel: simcord.ChannelHandle) -> None:
    """A manager who has no seat posts it, so that no seat is left with the private answer."""
    assert channel.guild
    owner = channel.guild.add_member(
        env.create_user("Owner"), roles=[channel.guild.roles["Manager"]]
    )
    await owner.slash(channel, "crazy8 corner")


async def serve_until_stopped(open_browser: bool) -> None:
    await until_stopped(_serve(open_browser))
    print("The demo has ended. Nothing was kept.", flush=True)


async def _serve(open_browser: bool) -> None:
    async with simulated() as (env, assets):
        channel, players = seat_players(env, SEATS)
        await env.settle()
        await post_corner(env, channel)
        async with relayed(env, channel, players, assets) as relay:
            print(f"The demo is at {relay.url}\n{HINT}", flush=True)
            if open_browser:  # Some browsers don't return until they are closed.
                threading.Thread(target=webbrowser.open, args=[relay.url], daemon=True).start()
            await relay.keep_time()
