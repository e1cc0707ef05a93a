"""One timer for each running table, whether or not the table is in memory."""

import asyncio
import logging
from collections.abc import Callable
from random import Random

from bot.store import matches
from bot.store.database import RETRY_SECONDS, Unavailable, patiently
from bot.tables.clock import DoDuty, Duty, RestartTurn, next_due
from bot.tables.commands import BOT, Command, Refused
from bot.tables.computers import Computers
from bot.tables.service import Tables
from bot.tables.table import Table
from engine.computer import Level

log = logging.getLogger(__name__)

WAKES_PER_SECOND = 10  # After a restart. Each may cost requests under Discord's global limit.
RECENT_SECONDS = 15 * 60


class Scheduler:
    """Does what falls due at each table. It times nobody out who could not have played."""

    def __init__(
        self, tables: Tables, up_since: Callable[[int], float | None], rng: Random
    ) -> None:
        """`up_since` tells since when a server's players could reach us, or None if they can't."""
        self._tables, self._up_since = tables, up_since
        self._computers = Computers(rng)
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._running: dict[int, asyncio.Task[None]] = {}
        self._starting: asyncio.Task[None] | None = None
        self._closed = False
        tables.subscribe(self)

    def start(self, serves: Callable[[int], bool]) -> None:
        """Set the timers for the servers that we serve, in the background."""
        self._starting = asyncio.create_task(self._set_all(serves))

    def changed(self, table: Table) -> None:
        due = next_due(table, self._tables.pause)
        self._set(table.id, due and (self._tables.now() if self._interrupted(table) else due.at))

    def unloaded(self, table_id: int) -> None:
        """The timer stays, and will load the table again."""

    def recheck(self) -> None:
        """The time has jumped, so every timer may be wrong."""
        for table_id in list(self._timers):
            self._set(table_id, self._tables.now())

    async def close(self) -> None:
        self._closed = True
        for timer in self._timers.values():
            timer.cancel()
        tasks = [task for task in (self._starting, *self._running.values()) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)  # They may hold connections.

    async def _set_all(self, serves: Callable[[int], bool]) -> None:
        everyone = await patiently(lambda: matches.open_matches(self._tables.database))
        ours = [match for match in everyone if serves(match.guild_id)]
        ours.sort(key=lambda match: match.saved_at, reverse=True)
        now, queued = self._tables.now(), 0
        for match in ours:
            # The last process may have died between saving a table and showing it.
            unshown = match.saved_at > ours[0].saved_at - RECENT_SECONDS
            at = now if unshown else match.wake_at
            if at is not None and match.id not in self._timers:
                self._set(match.id, max(at, now + queued / WAKES_PER_SECOND))
                queued += at <= now

    def _set(self, table_id: int, at: float | None) -> None:
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if at is not None and not self._closed:
            loop, delay = asyncio.get_running_loop(), at - self._tables.now()
            self._timers[table_id] = loop.call_later(delay, self._fire, table_id)

    def _fire(self, table_id: int) -> None:
        del self._timers[table_id]
        if table_id not in self._running:
            self._running[table_id] = asyncio.create_task(self._run(table_id))

    async def _run(self, table_id: int) -> None:
        try:
            again = await self._catch_up(table_id)
        except Refused:  # The table ended while a computer thought, or it was set aside.
            again = None
        except Unavailable as error:
            log.warning("The clock of match %d waits for the database: %s", table_id, error)
            again = self._tables.now() + RETRY_SECONDS
        except Exception:
            log.exception("The clock of match %d failed, and will try again", table_id)
            again = self._tables.now() + 30 * RETRY_SECONDS
        finally:
            del self._running[table_id]
        self._set(table_id, again)

    async def _catch_up(self, table_id: int) -> float | None:
        """Do all that is due, and say when to come back."""
        tables = self._tables
        while due := next_due(table := await tables.get(table_id), tables.pause):
            assert table.match and table.on_turn
            if self._up_since(table.guild_id) is None:
                return tables.now() + RETRY_SECONDS
            command: Command
            if self._interrupted(table):
                command = RestartTurn(table.version, self._working_since(table))
            elif due.at > tables.now() + 0.001:  # Timers and the clock round differently.
                return due.at
            elif due.duty is Duty.MOVE:
                moves = await self._computers.turn(table.match, table.on_turn.level or Level.NORMAL)
                command = DoDuty(table.version, due.duty, moves)
            else:
                command = DoDuty(table.version, due.duty)
            await tables.act(table_id, BOT, command)
        return None

    def _interrupted(self, table: Table) -> bool:
        """Whether a human could have lost some of this turn through no fault of theirs."""
        assert table.match and table.on_turn
        waits_on_human = table.on_turn.present or table.match.round.exposed is not None
        return waits_on_human and table.clock.started < self._working_since(table)

    def _working_since(self, table: Table) -> float:
        return max(self._up_since(table.guild_id) or 0, self._tables.failed_at)
