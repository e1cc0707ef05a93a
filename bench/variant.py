"""`crazy8 run` as the benchmarks need it: with one short cut left out, or watching its own loop.

`python -m bench.variant NAME`. With `pauses`, SIGUSR1 prints the longest pause since the last one,
and SIGUSR2 makes the collector's next collection a sweep of everything.
"""

import asyncio
import gc
import signal
import sys
from time import monotonic

import discord

from bot.host import running
from bot.host.app import Crazy8Bot
from bot.host.settings import Settings
from bot.store.database import Database
from bot.ui.delivery import redraw
from bot.ui.delivery.reply import Reply
from bot.ui.handlers.batching import Batches


def without_express():
    transact = Database._transact

    async def nothing(connection):
        pass

    # Any step that is not a plain update sends the whole transaction through SQLAlchemy.
    Database._transact = lambda self, steps: transact(self, [*steps, nothing])


def without_redraw():
    async def clicked(interaction, screen):
        await discord.InteractionResponse(interaction).edit_message(**screen.editing())

    async def by_token(webhook, ref, screen):
        name = "@original" if ref.original else ref.id
        if screen:
            await webhook.edit_message(name, **screen.editing())
        else:
            await webhook.delete_message(name)

    async def in_channel(client, channel_id, ref, screen):
        message = client.get_partial_messageable(channel_id).get_partial_message(ref.id)
        await message.edit(**screen.editing())

    redraw.clicked, redraw.by_token, redraw.in_channel = clicked, by_token, in_channel


def without_response():
    construct = Reply.__init__

    def init(self, api, interaction):
        construct(self, api, interaction)
        self._response = interaction.response

    Reply.__init__ = init


def without_collector():
    running.collect_in_steps = asyncio.Event().wait


def without_batches():
    async def at_once(self, channel_id):
        pass

    Batches.join = at_once


SHORT_CUTS = {
    "express": without_express,
    "redraw": without_redraw,
    "response": without_response,
    "collector": without_collector,
    "batches": without_batches,
}


class Watched(Crazy8Bot):
    longest, full_collections = 0.0, 0

    async def setup_hook(self):
        await super().setup_hook()
        self.watching = asyncio.create_task(self.watch())
        self.loop.add_signal_handler(signal.SIGUSR1, self.report)
        self.loop.add_signal_handler(signal.SIGUSR2, gc.unfreeze)

    async def watch(self):
        while True:
            before = monotonic()
            await asyncio.sleep(0.002)
            self.longest = max(self.longest, monotonic() - before - 0.002)

    def report(self):
        full = gc.get_stats()[2]["collections"]
        print(f"pause {self.longest} over {full - self.full_collections}", flush=True)
        self.longest, self.full_collections = 0.0, full


if __name__ == "__main__":
    name = sys.argv[1]
    if name != "pauses":
        SHORT_CUTS[name]()
    with asyncio.Runner(loop_factory=running.new_event_loop) as runner:
        bot = Watched if name == "pauses" else Crazy8Bot
        runner.run(running.run_until_stopped(Settings.load(), None, bot))
