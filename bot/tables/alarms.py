"""One timer for each running table, whether or not the table is in memory."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from random import Random

from bot.store import matches
from bot.store.database import RETRY_SECONDS, Unavailable, patiently
from bot.tables import clock
from bot.tables.rooms import Change, Rooms
from bot.tables.table import Refused, Table
from engine.computer import Level

log = logging.getLogger(__name__)

WAKES_PER_SECOND = 10  # After a restart. Each may cost requests under Discord's global limit.
RECENT_SECONDS = 15 * 60


class Alarms:
    def __init__(self, rooms: Rooms, up_since: Callable[[int], float | None]) -> None:
        """`up_since` tells since when a server's players could reach us, or None if they can't."""
        self._rooms = rooms
        self._up_since = up_since
        self._thinker = clock.Thinker(Random())
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._ringing: dict[int, asyncio.Task[None]] = {}
        self._starting: asyncio.Task[None] | None = None
        self._closed = False

    def start(self) -> None:
        """Set the alarms of our own servers' tables, in the background and only once."""
        self._starting = self._starting or asyncio.create_task(self._set_all())

    async def _set_all(self) -> None:
        everyone = await patiently(lambda: matches.sleepers(self._rooms.database))
        sleepers = [sleeper for sleeper in everyone if self._rooms.ours(sleeper.guild_id)]
        sleepers.sort(key=lambda sleeper: sleeper.saved_at, reverse=True)
        now, queued = self._rooms.now(), 0
        for sleeper in sleepers:
            # The last process may have died between saving a table and showing it.
            unshown = sleeper.saved_at > sleepers[0].saved_at - RECENT_SECONDS
            at = now if unshown else sleeper.wake_at
            if at is not None and sleeper.channel_id not in self._timers:
                self._set(sleeper.channel_id, max(at, now + queued / WAKES_PER_SECOND))
                queued += at <= now

    def show(self, table: Table, screens: str | None) -> None:
        due = clock.next_due(table, self._rooms.pause)
        if due and screens is not None and self._interrupted(table):
            self._set(table.channel_id, self._rooms.now())
        else:
            self._set(table.channel_id, due and due.at)

    def dismiss(self, channel_id: int) -> None:
        """The timer stays, and will load the table again."""

    async def close(self) -> None:
        self._closed = True
        for timer in self._timers.values():
            timer.cancel()
        tasks = [task for task in (self._starting, *self._ringing.values()) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)  # They may hold connections.

    def _set(self, channel_id: int, at: float | None) -> None:
        if timer := self._timers.pop(channel_id, None):
            timer.cancel()
        if at is not None and not self._closed:
            loop, delay = asyncio.get_running_loop(), at - self._rooms.now()
            self._timers[channel_id] = loop.call_later(delay, self._ring, channel_id)

    def _ring(self, channel_id: int) -> None:
        del self._timers[channel_id]
        if channel_id not in self._ringing:
            self._ringing[channel_id] = asyncio.create_task(self._attend(channel_id))

    async def _attend(self, channel_id: int) -> None:
        try:
            again = await self._catch_up(channel_id)
        except Refused:  # It ended while a computer thought, and another may have begun.
            again = self._rooms.now()
        except Unavailable as error:
            log.warning("The clock in channel %d waits for the database: %s", channel_id, error)
            again = self._rooms.now() + RETRY_SECONDS
        except Exception:
            log.exception("The clock in channel %d failed, and will try again", channel_id)
            again = self._rooms.now() + 30 * RETRY_SECONDS
        finally:
            del self._ringing[channel_id]
        if again is not None:
            self._set(channel_id, again)

    async def _catch_up(self, channel_id: int) -> float | None:
        """Do all that is due, and say when to come back."""
        rooms = self._rooms
        while (table := await rooms.table(channel_id)) and table.match and table.on_turn:
            if not (due := clock.next_due(table, rooms.pause)):
                break
            if self._up_since(table.guild_id) is None:
                return rooms.now() + RETRY_SECONDS
            change: Change = partial(clock.restart, back_since=self._working_since(table))
            if not self._interrupted(table):
                if due.at > rooms.now() + 0.001:  # Timers and the clock round differently.
                    return due.at
                level = table.on_turn.level or Level.NORMAL
                thinks = due.duty is clock.Duty.MOVE
                moves = await self._thinker.turn(table.match, level) if thinks else ()
                change = partial(clock.carry_out, duty=due.duty, moves=moves)
            await rooms.change(channel_id, table.id, partial(_unless_changed, table, change))
        return None

    def _interrupted(self, table: Table) -> bool:
        """Whether a human could have lost some of this turn through no fault of theirs."""
        assert table.match and table.on_turn
        waits_on_human = table.on_turn.present or table.match.round.exposed is not None
        return waits_on_human and table.clock.started < self._working_since(table)

    def _working_since(self, table: Table) -> float:
        return max(self._up_since(table.guild_id) or 0, self._rooms.failed_at)


def _unless_changed(seen: Table, change: Change, table: Table, now: float) -> Table:
    """A click that races the clock wins or loses whole."""
    return change(table, now) if table is seen else table
