"""Keeping the garbage collector's pauses short. docs/performance.md has what this saves.

A full collection walks every object, which takes about a second with 10,000 tables in memory. So
they are made often, and what survives a slow one is frozen: later ones skip it. A frozen object
is still freed when nothing refers to it. Only one in a cycle waits for the daily sweep.
"""

import asyncio
import gc
from time import monotonic, thread_time

EVERY_SECONDS = 3
SLOW_SECONDS = 0.01
SWEEP_SECONDS = 24 * 3600


async def collect_in_steps() -> None:
    gc.freeze()  # What start-up built never dies.
    gc.set_threshold(2000, 1, 1_000_000)  # The last leaves full collections to this loop.
    swept_at = monotonic()
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        if monotonic() - swept_at > SWEEP_SECONDS:
            gc.unfreeze()
            swept_at = monotonic()
        began = thread_time()
        gc.collect()
        if thread_time() - began > SLOW_SECONDS:
            gc.freeze()
