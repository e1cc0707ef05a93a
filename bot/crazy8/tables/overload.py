"""Noticing that the process has more work than it can do, and deciding what gives way."""

import asyncio
import logging
import sys
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from enum import IntEnum
from math import inf
from statistics import median

log = logging.getLogger(__name__)

# A container's share of CPU comes every tenth of a second. Samples at that pace would see no lag.
SAMPLE_SECONDS = 0.05
SAMPLES = 9  # Their median is judged, so that one long pause sheds nothing.
# A press takes about ten turns of the loop, so with this lag it may miss Discord's three seconds.
LATE_SECONDS = 0.2
RUSH = 8  # So many tables being opened at once on a lagging loop are not waited out.
AT_ONCE, MOST_WAIT_SECONDS = 8, 1  # For requests, once all else has given way.
STRAIN = 1 / 8  # The share of the limit at which the loop counts as strained.
TIMER_SLACK = 0.016 if sys.platform == "win32" else 0  # There an idle loop is this late.
MOST_LATE_PERIODS = 1000
# With fewer requests than this in so many seconds, the lag is not the players' doing.
FEW_REQUESTS, FEW_SECONDS = 10, 10


class Shed(IntEnum):
    """What gives way, in order. Each level includes those before it."""

    NOTHING = 0
    EDITS = 1  # Public messages and waiting hands are redrawn less often.
    THINKING = 2  # Computers do not search, and reviews wait.
    NEW_TABLES = 3


# For each level: its lag as a multiple of the limit, and the seconds that it outlasts that lag.
_LEVELS = {Shed.EDITS: (1, 20), Shed.THINKING: (2, 15), Shed.NEW_TABLES: (4, 10)}


class Overload:
    """Measures how late the event loop runs a timer. It sheds nothing until it is told of a lag."""

    def __init__(self, now: Callable[[], float], limit: float) -> None:
        """Shedding starts at a lag of `limit` seconds or, with 0, never."""
        self._now, self.limit = now, limit
        self.level = Shed.NOTHING
        self.strained = False  # It lags a little just now, so waiting hands can wait longer.
        self.episodes = 0  # How often shedding has started.
        self._lags = deque([0.0] * SAMPLES, SAMPLES)
        self._left = dict.fromkeys(_LEVELS, 0.0)  # The seconds for which each level still holds.
        self._late = deque[tuple[float, float]](maxlen=MOST_LATE_PERIODS)  # From when, until when.
        self._requests = deque([-inf] * FEW_REQUESTS, FEW_REQUESTS)  # When the latest came.
        self._began = 0.0
        self._opening = self._turned_away = 0
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._timer: asyncio.TimerHandle | None = None
        self._due = 0.0  # By the event loop's clock.

    @property
    def lag(self) -> float:
        return median(self._lags)

    def start(self) -> None:
        if self.limit:
            loop = asyncio.get_running_loop()
            self._due = loop.time() + SAMPLE_SECONDS
            self._timer = loop.call_later(SAMPLE_SECONDS, self._sample)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def count_request(self) -> None:
        self._requests.append(asyncio.get_running_loop().time())

    def note(self, lag: float, *, in_demand: bool = True) -> None:
        """Take one sample: a timer has just run so many seconds late.

        A game that is not in demand gains nothing by giving way, and a host whose own code is slow
        would have it do so for ever.
        """
        self._lags.append(lag)
        usual = self.lag
        # Under heavy overload, presses also wait unread in the connection, which no lag shows.
        if lag >= LATE_SECONDS or (self.sheds(Shed.THINKING) and usual >= self.limit):
            self._was_late(lag + SAMPLE_SECONDS)
        self.strained = in_demand and usual >= STRAIN * self.limit + TIMER_SLACK
        for level, (multiple, seconds) in _LEVELS.items():
            reached = in_demand and usual >= multiple * self.limit
            self._left[level] = seconds if reached else self._left[level] - SAMPLE_SECONDS - lag
        self._settle()

    def sheds(self, level: Shed) -> bool:
        return self.level >= level

    @contextmanager
    def opening(self) -> Iterator[None]:
        """Hold this while serving a request for a new table."""
        self._opening += 1
        try:
            yield
        finally:
            self._opening -= 1

    def turns_away(self) -> bool:
        """Whether to refuse a new table. A rush can arrive whole between two samples."""
        if self._opening > RUSH and 0 < self.limit <= max(self._lags[-1], self._overdue()):
            self._left = {level: seconds for level, (_, seconds) in _LEVELS.items()}
            self._settle()
        self._turned_away += self.sheds(Shed.NEW_TABLES)
        return self.sheds(Shed.NEW_TABLES)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[bool]:
        """Hold this while serving a request. It gives False for one that is to be dropped.

        With more presses than it can serve, the process would otherwise begin them all and answer
        none in time.
        """
        if not self.sheds(Shed.NEW_TABLES) or self.lag < self.limit:
            yield True
            return
        asked = self._now()
        async with self._turns:
            if (waited := self._now() - asked) > MOST_WAIT_SECONDS:
                self._was_late(waited)
            yield waited <= MOST_WAIT_SECONDS

    def lost_since(self, then: float) -> float:
        """The seconds since then in which a press may have gone unanswered. Clocks add these."""
        now, overdue = self._now(), self._overdue()
        lost = max(0, min(overdue, now - then)) if overdue >= LATE_SECONDS else 0.0
        for since, until in reversed(self._late):
            if until <= then:
                break
            lost += max(0, min(until, now) - max(since, then))
        return lost

    def _was_late(self, seconds: float) -> None:
        now = self._now()
        since = now - seconds
        while self._late and since <= self._late[-1][1] + SAMPLE_SECONDS:
            since = min(since, self._late.pop()[0])
        self._late.append((since, now))

    def _overdue(self) -> float:
        return max(0, asyncio.get_running_loop().time() - self._due) if self._timer else 0

    def _sample(self) -> None:
        in_demand = self._due - self._requests[0] < FEW_SECONDS
        self.note(self._overdue(), in_demand=in_demand)
        self.start()

    def _settle(self) -> None:
        was = self.level
        self.level = max((each for each in _LEVELS if self._left[each] > 0), default=Shed.NOTHING)
        if self.level and not was:
            self.episodes += 1
            self._began, self._turned_away = self._now(), 0
            log.warning("Overloaded: shedding work until the bot keeps up again")
        elif was and not self.level:
            log.info(
                "No longer overloaded, after %.0f s. New tables refused: %d",
                self._now() - self._began,
                self._turned_away,
            )
