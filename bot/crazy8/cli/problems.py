"""What the commands share: their settings, their event loop, and how they end on a problem."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from crazy8.settings import Settings

T = TypeVar("T")


def load_settings() -> "Settings":
    """Warns of whatever looks like a setting and is ignored."""
    from crazy8.host.env_file import oversights, read_settings

    settings = read_settings()
    for oversight in oversights():
        print(f"Warning: {oversight}", file=sys.stderr)
    return settings


def run_async(work: Coroutine[None, None, T]) -> T:
    from crazy8.host.running import new_event_loop

    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        return runner.run(work)


@contextmanager
def reported() -> Iterator[None]:
    """One clear message and exit status 1, with no traceback."""
    from crazy8.settings import Problem

    try:
        yield
    except Problem as problem:
        print(problem, file=sys.stderr)
        sys.exit(1)
