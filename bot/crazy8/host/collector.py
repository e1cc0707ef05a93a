"""Keeping the garbage collector's work small. As an extension, the game leaves it alone.

A full collection walks every object, which takes a third of a second with 2,000 tables. Python
makes one whenever enough objects have grown old. But most of those are tables' states, which the
next move frees unaided, so we make one only when memory has really grown.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Objects between two collections, and such collections between two of the middle generation.
# With Python's 700 objects, most presses outlive one and are walked again later.
YOUNG, MIDDLE = 10_000, 3
FULL, NEVER = 2, 2**31 - 1
GROWTH = 2  # Of what has been allocated since the start.
LEAST_BLOCKS = 30_000  # A few megabytes.


@contextmanager
def loading_for_good() -> Iterator[None]:
    """What is imported meanwhile stays, so no collection need ever walk it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        # Some Pythons collect in increments already, and some allocators keep no count.
        if gc.get_threshold()[FULL] and sys.getallocatedblocks():
            _collect_fully_on_growth()
        gc.enable()


def _collect_fully_on_growth() -> None:
    at_start, kept = sys.getallocatedblocks(), 0

    def decide(phase: str, info: dict[str, int]) -> None:
        nonlocal kept
        if phase == "stop" and info["generation"]:
            in_use = sys.getallocatedblocks() - at_start
            kept = in_use if info["generation"] == FULL else min(kept, in_use)
            gc.set_threshold(YOUNG, MIDDLE, 0 if in_use > GROWTH * kept + LEAST_BLOCKS else NEVER)

    gc.set_threshold(YOUNG, MIDDLE, NEVER)
    gc.callbacks.append(decide)
