"""Carrying out a plan: each step at its time, one request to a target at once, with retries."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from math import inf, isclose
from typing import NamedTuple

from crazy8.store.database import Conflict, Unavailable
from crazy8.ui.delivery.api import Failure, Undelivered
from crazy8.ui.delivery.plan import Step

log = logging.getLogger(__name__)

LONGEST_BACKOFF_SECONDS = 60


async def _nothing(step: Step) -> None:
    pass


class _Wait(NamedTuple):
    """Why a target is being left alone, and until when."""

    failure: Failure
    until: float
    tries: int = 0  # The number of tries that failed in a row.


class Sender:
    """Looks at the plan again after every change, so only the newest state is ever sent.

    It has no task and no timer while nothing is due.
    """

    __slots__ = ("_carry_out", "_now", "_plan", "_stale", "_tasks", "_timer", "_timer_at", "_waits")

    def __init__(
        self,
        plan: Callable[[], Iterable[Step]],
        carry_out: Callable[[Step], Awaitable[None]],
        now: Callable[[], float],
    ) -> None:
        self._plan, self._carry_out, self._now = plan, carry_out, now
        self._tasks: dict[int, asyncio.Task[None]] = {}  # Each target's request, if any.
        self._waits: dict[int, _Wait] = {}
        self._timer: asyncio.Handle | None = None
        self._timer_at = inf  # By the event loop's clock.
        self._stale = False  # The plan may have changed since it was last looked at.

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    @property
    def failing(self) -> bool:
        """Whether something that is still wanted has met a passing failure."""
        waits = (self._waits.get(step.target) for step in self._plan())
        return any(wait and wait.failure is Failure.PASSING for wait in waits)

    def wake(self) -> None:
        """The plan may have changed. Acting a moment later lets a press's answer go out first."""
        if self._stale:
            return
        self._stale = True
        asyncio.get_running_loop().call_soon(self._start_due)

    def hold(self, target: int, failure: Failure) -> None:
        """Send nothing to the target until `retry` names this failure."""
        self._waits[target] = _Wait(failure, inf)

    def retry(self, *failures: Failure) -> None:
        """What failed in these ways is worth another try."""
        self._waits = {t: wait for t, wait in self._waits.items() if wait.failure not in failures}
        self.wake()

    def close(self) -> None:
        self._plan, self._carry_out = tuple, _nothing  # This breaks a reference cycle.
        if self._timer:
            self._timer.cancel()
        for task in self._tasks.values():
            task.cancel()  # A request that it has begun is left to finish by `Outgoing`.

    def _start_due(self) -> None:
        self._stale, now, later = False, self._now(), inf
        for step in self._plan():
            if step.target in self._tasks:
                continue
            wait = self._waits.get(step.target)
            stepped_back = wait and now + LONGEST_BACKOFF_SECONDS + 1 < wait.until < inf
            at = max(step.at, wait.until) if wait and not stepped_back else step.at
            if at > now + 0.001:
                later = min(later, at)
            else:
                self._tasks[step.target] = asyncio.create_task(self._send(step))
        self._set_timer(later - now)

    def _set_timer(self, seconds: float) -> None:
        """Most looks at the plan leave its next step where it was, and so keep the timer."""
        loop = asyncio.get_running_loop()
        if not isclose(at := loop.time() + seconds, self._timer_at, rel_tol=0, abs_tol=0.01):
            if self._timer:
                self._timer.cancel()
            self._timer = loop.call_later(seconds, self._timer_ran) if at < inf else None
            self._timer_at = at

    def _timer_ran(self) -> None:
        self._timer, self._timer_at = None, inf
        self._start_due()

    async def _send(self, step: Step) -> None:
        target = step.target
        try:
            if not self._stale or step in self._plan():
                await self._carry_out(step)
            if target in self._waits and self._waits[target].failure is Failure.PASSING:
                del self._waits[target]
        except Undelivered as error:
            if error.failure is Failure.PASSING:
                self._back_off(target)
            else:
                self.hold(target, error.failure)
        except Exception as error:
            if not isinstance(error, Unavailable | Conflict):
                log.exception("A message could not be kept up to date")
            self._back_off(target)
        finally:
            del self._tasks[target]
        self.wake()

    def _back_off(self, target: int) -> None:
        tries = self._waits[target].tries if target in self._waits else 0
        seconds = min(2 ** min(tries, 10) / 2, LONGEST_BACKOFF_SECONDS)
        self._waits[target] = _Wait(Failure.PASSING, self._now() + seconds, tries + 1)
