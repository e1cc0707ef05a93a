"""One timer for each open table, whether or not the table is in memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial

from crazy8.store import matches
from crazy8.store.database import RETRY_SECONDS, Unavailable
from crazy8.tables.clock import (
    DAY_SECONDS,
    LOBBY_DAYS,
    DoDuty,
    Duty,
    ExtendTurn,
    RestartTurn,
    SuspendTurn,
    next_due,
)
from crazy8.tables.commands import BOT, Command, Refused
from crazy8.tables.computers import Computers
from crazy8.tables.service import Tables
from crazy8.tables.stopping import Expire
from crazy8.tables.table import Table
from crazy8.tables.timers import Timers
from engine.computer import EDITION, Level

log = logging.getLogger(__name__)

# Tables are loaded no faster than this, as each may cost requests under Discord's global limit.
WAKES_PER_SECOND = 10
WAKES_AT_ONCE = 5  # The same work done several times in a row costs less each time.
RECENT_SECONDS = 15 * 60
MOST_FAILURES = 3  # A table is set aside when its clock fails this many times in a row.


class Showing(Enum):
    """Whether the player on turn has been shown that it is their turn."""

    SHOWN = auto()
    DELAYED = auto()  # Discord is failing, and it is still being tried.
    IMPOSSIBLE = auto()  # The turn cannot be shown until somebody presses something.


class Connectivity:
    """Whether a server's players can reach us. This base class always says yes."""

    def serves(self, guild_id: int) -> bool:
        """Whether the server is this process's, which then runs its clocks."""
        return True

    def up_since(self, guild_id: int) -> float | None:
        """Since when a server's players could reach us, or None if they can't."""
        return 0

    async def confirm(self, guild_id: int) -> None:
        """Return once `up_since` is sure to be right."""

    def lost_since(self, then: float) -> float:
        """The seconds since then in which we were too slow to be sure of answering a press."""
        return 0


async def _always_shown(table: Table) -> Showing:
    return Showing.SHOWN


def _wake_delay(earlier: int) -> float:
    """The seconds until a table may load, when so many are ahead of it."""
    return (earlier - earlier % WAKES_AT_ONCE) / WAKES_PER_SECOND


def _costs_a_person(table: Table, duty: Duty) -> bool:
    player = table.on_turn
    return duty is Duty.CATCH or bool(duty is Duty.MOVE and player and player.present)


class Scheduler:
    """Does what falls due at each table. It times nobody out who could not have played."""

    def __init__(
        self,
        tables: Tables,
        timers: Timers,
        connectivity: Connectivity,
        computers: Computers,
        showing: Callable[[Table], Awaitable[Showing]] = _always_shown,
    ) -> None:
        self._tables, self._timers, self._connectivity = tables, timers, connectivity
        self._computers, self._showing = computers, showing
        self._waking_since, self._woken = 0.0, 0  # The time is by the event loop's clock.
        self._failures: dict[int, int] = {}  # In a row, by table id.
        tables.subscribe(self)

    def start(self) -> None:
        """Set the timers for the servers that we serve, in the background."""
        self._timers.run("start of the clocks", self._set_all)

    def changed(self, table: Table) -> None:
        due = next_due(table, self._tables.pause)
        at_once = due and due.duty is not Duty.EXPIRE and self._interrupted(table)
        self._set(table.id, self._tables.now() if at_once else due and due.at)

    def unloaded(self, table_id: int) -> None:
        """The timer stays, and will load the table again."""

    async def _set_all(self) -> None:
        everyone = await matches.open_matches(self._tables.database)
        ours = [match for match in everyone if self._connectivity.serves(match.guild_id)]
        ours.sort(key=lambda match: match.saved_at, reverse=True)
        now, queued = self._tables.now(), 0
        for match in ours:
            # The last process may have died between saving a table and showing it.
            unshown = match.saved_at > min(ours[0].saved_at - RECENT_SECONDS, now)
            # Older releases gave an idle table no time, and none expires sooner than a lobby.
            at = now if unshown else match.wake_at or match.saved_at + LOBBY_DAYS * DAY_SECONDS
            if not self._tables.peek(match.id):
                self._set(match.id, max(at, now + _wake_delay(queued)))
                queued += at <= now

    def _set(self, table_id: int, at: float | None) -> None:
        self._timers.set(f"clock of match {table_id}", at, partial(self._run, table_id))

    async def _wait_for_turn_to_wake(self) -> None:
        """A jump in time makes every timer run at once, and their tables must not all load."""
        now = asyncio.get_running_loop().time()
        if now >= self._waking_since + self._woken / WAKES_PER_SECOND:
            self._waking_since, self._woken = now, 0
        at = self._waking_since + _wake_delay(self._woken)
        self._woken += 1
        await asyncio.sleep(at - now)

    async def _run(self, table_id: int) -> float | None:
        if not self._tables.peek(table_id):
            await self._wait_for_turn_to_wake()
        failures = self._failures.pop(table_id, 0)
        try:
            return await self._catch_up(table_id)
        except Refused:  # The table ended while a computer thought, or it was set aside.
            return None
        except Unavailable:  # That is no fault of the table's, and the timer tries again.
            raise
        except Exception as error:
            log.exception("The clock of match %d failed", table_id)
            if failures + 1 < MOST_FAILURES:
                self._failures[table_id] = failures + 1
                return self._tables.now() + RETRY_SECONDS
            await self._tables.set_aside(table_id, f"its clock failed ({type(error).__name__})")
            return None

    async def _catch_up(self, table_id: int) -> float | None:
        """Do all that is due, and say when to come back."""
        tables = self._tables
        while due := next_due(table := await tables.get(table_id), tables.pause):
            # A private table has no clock, and follows its player to any process's servers.
            if not table.private and not self._connectivity.serves(table.guild_id):
                return None
            if due.duty is Duty.EXPIRE:
                return await self._expire_when_due(table, due.at)
            if not table.private and self._connectivity.up_since(table.guild_id) is None:
                return tables.now() + RETRY_SECONDS
            if not self._interrupted(table) and not self._timers.has_come(due.at):
                return due.at
            if not self._interrupted(table) and _costs_a_person(table, due.duty):
                at = due.at + self._connectivity.lost_since(table.clock.started)
                if due.duty is Duty.MOVE and at > tables.now() + RETRY_SECONDS:
                    await tables.act(table_id, BOT, ExtendTurn(table.version, at))
                    return None
                if not self._timers.has_come(at):
                    return max(at, tables.now() + RETRY_SECONDS)
            if not (command := await self._command_for(table, due.duty)):
                return tables.now() + RETRY_SECONDS
            await tables.act(table_id, BOT, command)
            await asyncio.sleep(0)  # A command that changes nothing has not waited for anything.
        return None

    async def _expire_when_due(self, table: Table, at: float) -> float | None:
        """Say when to come back. A table that changes sets its own timer."""
        tables = self._tables
        if not self._timers.has_come(at):
            return at
        if await self._link_is_down(table):
            return tables.now() + RETRY_SECONDS
        await tables.act(table.id, BOT, Expire(table.version, self._working_since(table)))
        return None

    async def _link_is_down(self, table: Table) -> bool:
        """Whether the table's shard is ours and is down. Nothing is known of other shards."""
        if not self._connectivity.serves(table.guild_id):
            return False
        await self._connectivity.confirm(table.guild_id)
        return self._connectivity.up_since(table.guild_id) is None

    async def _command_for(self, table: Table, duty: Duty) -> Command | None:
        """The command that carries out this duty, or None if the link turns out to be down."""
        player = table.on_turn
        costs_a_person = _costs_a_person(table, duty)
        times_out = costs_a_person and duty is Duty.MOVE
        if costs_a_person and not self._interrupted(table) and await self._link_is_down(table):
            return None
        if self._interrupted(table):
            return RestartTurn(table.version, self._working_since(table))
        if times_out and (showing := await self._showing(table)) is not Showing.SHOWN:
            if showing is Showing.DELAYED:
                return RestartTurn(table.version, self._tables.now())
            return SuspendTurn(table.version)
        if duty is not Duty.MOVE:
            return DoDuty(table.version, duty)
        assert table.match and player
        level = player.level or Level.NORMAL
        repeatable = table.kind.repeatable
        edition = table.kind.edition if repeatable else EDITION
        moves = await self._computers.turn(
            table.match, level, repeatable=repeatable, edition=edition
        )
        return DoDuty(table.version, duty, moves)

    def _interrupted(self, table: Table) -> bool:
        """Whether a human could have lost some of this turn, or the clock has been stepped back."""
        if not table.match:
            return False
        started, player = table.clock.started, table.on_turn
        waits_on_human = not player or player.present or table.match.round.exposed is not None
        return started > self._tables.now() + 1 or (
            waits_on_human and started < self._working_since(table)
        )

    def _working_since(self, table: Table) -> float:
        # A time that is still to come was noted before the clock was stepped back.
        now, times = (
            self._tables.now(),
            (self._connectivity.up_since(table.guild_id), self._tables.failed_at),
        )
        return max((at for at in times if at and at <= now), default=0)
