"""Since when each shard has been connected, so that an outage costs nobody a turn."""

from collections.abc import Callable

BLIP_SECONDS = 2  # Discord asks for a reconnection every few hours, and presses wait for it.


class Uptime:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._up_since: dict[int, float] = {}
        self._down_since: dict[int, float] = {}

    def up(self, shard_id: int) -> None:
        now = self._now()
        if (
            shard_id not in self._up_since
            or now - self._down_since.get(shard_id, now) > BLIP_SECONDS
        ):
            self._up_since[shard_id] = now
        self._down_since.pop(shard_id, None)

    def down(self, shard_id: int) -> None:
        self._down_since.setdefault(shard_id, self._now())

    def since(self, shard_id: int) -> float | None:
        """None while it is down."""
        return None if shard_id in self._down_since else self._up_since.get(shard_id)
