"""Handling the presses of a busy moment together. docs/performance.md has what this saves."""

import asyncio


class Batches:
    """Lets requests go together, in the order that they came, so that their moves share a commit.

    Nothing waits on a quiet bot, or while the requests all come from one channel.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._next: asyncio.Event | None = None
        self._went_at, self._channel_id = 0.0, 0

    async def join(self, channel_id: int) -> None:
        loop = asyncio.get_running_loop()
        alone, self._channel_id = channel_id == self._channel_id, channel_id
        if not self._next:
            wait = self._went_at + self._seconds - loop.time()
            if alone or wait <= 0:
                self._went_at = loop.time()
                await asyncio.sleep(0)  # A batch that has just been let go is still waking up.
                return
            self._next = asyncio.Event()
            loop.call_later(wait, self._go, self._next)
        await self._next.wait()

    def _go(self, batch: asyncio.Event) -> None:
        batch.set()
        self._next, self._went_at = None, asyncio.get_running_loop().time()
