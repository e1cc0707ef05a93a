"""Process-wide settings for small hosts. As an extension, the game makes none of them."""

import asyncio
import ctypes
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

# From glibc's malloc.h, with the values that we want.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
MALLOC_OPTIONS = {M_TRIM_THRESHOLD: 512 * 1024, M_MMAP_THRESHOLD: 300 * 1024, M_ARENA_MAX: 1}
THREADS = 2  # Each may be drawing a picture, which takes several megabytes for a moment.


def return_freed_memory() -> None:
    """Left to itself, glibc keeps the room for a picture in each thread that has drawn one."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):  # Other C libraries return it unasked.
            for option, value in MALLOC_OPTIONS.items():
                ctypes.CDLL(None).mallopt(option, value)


def limit_threads() -> None:
    """The default grows with the machine's cores, of which a small host has only a share."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
