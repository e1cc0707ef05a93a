"""Keeping one thing up to date: only its newest state, one request at a time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.store.database import Conflict, Unavailable
from bot.ui.delivery.courier import Undelivered

log = logging.getLogger(__name__)

LONGEST_BACKOFF_SECONDS = 60


class Chore:
    """Runs `work` whenever `due` says so. It has no task or timer while nothing is due."""

    __slots__ = ("_due", "_failures", "_not_before", "_now", "_timer", "_work", "task")

    def __init__(
        self,
        due: Callable[[], float | None],
        work: Callable[[], Awaitable[None]],
        now: Callable[[], float],
    ) -> None:
        self._due, self._work, self._now = due, work, now
        self._failures = 0
        self._not_before = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self.task: asyncio.Task[None] | None = None

    def nudge(self) -> None:
        """Something changed that `due` may care about."""
        if self.task:
            return
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if (due := self._due()) is None:
            return
        wait = max(due, self._not_before) - self._now()
        if wait > 0.001:
            self._timer = asyncio.get_running_loop().call_later(wait, self.nudge)
        else:
            self.task = asyncio.create_task(self._run())

    def close(self) -> None:
        self._due = lambda: None
        if self.task:
            self.task.cancel()

    async def _run(self) -> None:
        try:
            # Two turns of the loop let the answer to the tap that caused this go out first.
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            if self._due() is not None:
                await self._work()
            self._failures = 0
        except Exception as error:
            if not isinstance(error, Undelivered | Unavailable | Conflict):
                log.exception("A message could not be kept up to date")
            backoff = min(2 ** min(self._failures, 10) / 2, LONGEST_BACKOFF_SECONDS)
            self._not_before = self._now() + backoff
            self._failures += 1
        finally:
            self.task = None
        self.nudge()
