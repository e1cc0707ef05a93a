"""`crazy8 run`, with what a measure needs from inside the process.

SIGUSR1 prints the loop's longest pause since the last one, in the variant `pauses`. SIGUSR2 puts
the default channel budget and shedding in force, so that tables can first be laid out at speed.
"""

import asyncio
import gc
import signal
import sys
from time import monotonic

from crazy8.host import collector, frugal

frugal.return_freed_memory()
with collector.loading_for_good():
    from crazy8.host import running
    from crazy8.host.client import Crazy8Bot
    from crazy8.settings import Settings
    from crazy8.ui.delivery.budget import Budget


class Watched(Crazy8Bot):
    longest, full_collections = 0.0, 0

    async def setup_hook(self):
        await super().setup_hook()
        if sys.argv[1] == "pauses":
            self.watching = asyncio.create_task(self.watch())
        self.loop.add_signal_handler(signal.SIGUSR1, self.report)
        self.loop.add_signal_handler(signal.SIGUSR2, self.take_default_limits)

    async def watch(self):
        while True:
            before = monotonic()
            await asyncio.sleep(0.002)
            self.longest = max(self.longest, monotonic() - before - 0.002)

    def report(self):
        full = gc.get_stats()[2]["collections"]
        print(f"pause {self.longest} over {full - self.full_collections}", flush=True)
        self.longest, self.full_collections = 0.0, full

    def take_default_limits(self):
        services, defaults = self.game.services, Settings()
        services.delivery.api.budget = Budget(defaults.channel_rate, services.overload)
        services.overload.limit = defaults.overload_ms / 1000
        services.overload.start()


if __name__ == "__main__":
    with asyncio.Runner(loop_factory=running.new_event_loop) as runner:
        runner.run(running.run_until_stopped(Settings.load(), None, Watched))
