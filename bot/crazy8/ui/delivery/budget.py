"""Sharing out the requests that count towards Discord's global limit."""

import asyncio
from collections import deque

from crazy8.tables.overload import Overload, Shed

BURST_SECONDS = 0.05  # A backlog goes out a few at a time, which costs less than one by one.
THINNED = 4  # Under overload, a request that is not urgent takes the room of so many.


class Budget:
    """Lets requests through evenly, at `rate` a second.

    Urgent ones go first. The rest go in the order that they asked, so when there are too many,
    every table waits about as long as every other.
    """

    def __init__(self, rate: float, overload: Overload) -> None:
        self._gap, self._overload = 1 / rate, overload
        self._free_at = 0.0
        self._urgent, self._others = deque[asyncio.Future[None]](), deque[asyncio.Future[None]]()
        self._timer: asyncio.TimerHandle | None = None

    async def wait(self, *, urgent: bool) -> None:
        """Return when one request may be sent."""
        turn = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._others).append(turn)
        if not self._timer:
            self._admit()
        await turn

    def _admit(self) -> None:
        loop, self._timer = asyncio.get_running_loop(), None
        now = loop.time()
        while queue := self._urgent or self._others:
            if self._free_at > now + 0.001:
                later = min(min(len(queue) - 1, 2) * self._gap, BURST_SECONDS)
                self._timer = loop.call_later(self._free_at - now + later, self._admit)
                return
            if not (turn := queue.popleft()).cancelled():
                thin = queue is self._others and self._overload.sheds(Shed.EDITS)
                room = self._gap * (THINNED if thin else 1)
                # A timer that fires late may catch up, but only by a burst of a few requests.
                # Several bursts can reach Discord together once a lagging loop has recovered.
                self._free_at = max(self._free_at, now - 2 * self._gap) + room
                turn.set_result(None)
