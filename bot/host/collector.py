"""Keeping the garbage collector's pauses short. docs/performance.md has what this saves.

A full collection walks every object, which takes about a second with 10,000 tables in memory. So
they are made often, and what survives a slow one is frozen: later ones skip it. A frozen object
is still freed when nothing refers to it. Only one in a cycle waits for a sweep of them all.
"""

import asyncio
import gc
from sys import getallocatedblocks
from time import monotonic, thread_time

EVERY_SECONDS = 3
SLOW_SECONDS = 0.01
SWEEP_SECONDS = 24 * 3600
# Play leaves almost nothing frozen in a cycle, so a sweep waits until memory has grown this much.
SWEEP_GROWTH = 1.5


async def collect_in_steps() -> None:
    gc.freeze()  # What start-up built never dies.
    # The first is above what a batch of presses holds. The last leaves full collections to us.
    gc.set_threshold(50_000, 1, 1_000_000)
    swept_at, blocks = monotonic(), getallocatedblocks()
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        if monotonic() - swept_at > SWEEP_SECONDS:
            swept_at = monotonic()
            if getallocatedblocks() >= SWEEP_GROWTH * blocks:
                gc.unfreeze()
                _collect()
                blocks = getallocatedblocks()
        _collect()


def _collect() -> None:
    began = thread_time()
    gc.collect()
    if thread_time() - began > SLOW_SECONDS:
        gc.freeze()
