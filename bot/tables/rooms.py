"""The tables in memory: loaded on first use, changed one at a time, committed before shown."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Protocol

from bot.store import matches
from bot.store.database import Conflict, Database, Unavailable
from bot.tables import saved
from bot.tables.clock import next_due
from bot.tables.table import Reason, Refused, Table
from bot.tables.turns import settle
from engine import IllegalMove

log = logging.getLogger(__name__)

IDLE_SECONDS = 16 * 60  # Past the life of any interaction token that a screen holds.
SWEEP_SECONDS = 300
CONFLICT_TRIES = 4

Change = Callable[[Table, float], Table]


class Audience(Protocol):
    def show(self, table: Table, screens: str | None) -> None:
        """The table was loaded (with where its messages were last) or changed. Must not wait."""

    def dismiss(self, channel_id: int) -> None:
        """The table left memory."""


@dataclass(slots=True)
class Room:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    loaded: bool = False
    table: Table | None = None  # The channel's latest, which may have ended.
    used_at: float = 0


class Rooms:
    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        ours: Callable[[int], bool],
        pause: float,
    ) -> None:
        self.database = database
        self.now = now
        self.ours = ours  # Whether this process serves that server.
        self.pause = pause  # Before a computer moves.
        self.audiences: list[Audience] = []
        self.failed_at = 0.0  # When the database last let a player down.
        self._rooms: dict[int, Room] = {}
        self._sweeper: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self._rooms)

    def holds(self, table: Table) -> bool:
        room = self._rooms.get(table.channel_id)
        return bool(room and room.table and room.table.id == table.id)

    async def table(self, channel_id: int, *, fresh: bool = False) -> Table | None:
        """The channel's latest table. `fresh` looks for changes made by another process."""
        room = self._room(channel_id)
        if fresh or not room.loaded:
            async with room.lock:
                await self._load(room, channel_id, again=fresh)
        return room.table

    async def find(self, match_id: int) -> Table:
        """Any stored table, however old, without bringing it into play."""
        row = await matches.by_id(self.database, match_id)
        if not row:
            raise Refused(Reason.OVER)
        try:
            return saved.load(row)
        except saved.Unreadable:
            raise Refused(Reason.UNREADABLE) from None

    async def change(
        self, channel_id: int, match_id: int | None, change: Change, request: int = 0
    ) -> Table:
        """Change the channel's open table, which must be `match_id` if that is given."""

        def checked(table: Table | None, now: float) -> Table:
            if not table or table.ending or match_id not in (None, table.id):
                raise Refused(Reason.OVER if match_id else Reason.NO_TABLE)
            return change(table, now)

        return await self.update(channel_id, checked, request)

    async def update(
        self, channel_id: int, change: Callable[[Table | None, float], Table], request: int = 0
    ) -> Table:
        """Apply and commit a change. If this raises, the table is as it was."""
        room = self._room(channel_id)
        async with room.lock:
            await self._load(room, channel_id)
            for _ in range(CONFLICT_TRIES):
                before = room.table
                if before and request and before.request == request:
                    return before
                try:
                    after = change(before, self.now())
                    if after is not before:
                        self._hold(room, await self.commit(before, after, request), None)
                    assert room.table
                    return room.table
                except (Refused, IllegalMove):
                    # What memory refuses may be right by a state that another process wrote.
                    await self._load(room, channel_id, again=True)
                    if room.table is before:
                        raise
                except Conflict:
                    await self._load(room, channel_id, again=True)
            raise Unavailable("the table keeps changing under us")

    async def commit(self, before: Table | None, table: Table, request: int = 0) -> Table:
        now = self.now()
        before = before if before and before.id == table.id else None
        played, table = table.match, settle(table, now)
        round_ended = played and (played.round.over or table.ending)
        if not round_ended or (before and before.ending):
            played = None
        table = replace(
            table, version=table.version + 1, saved_at=now, request=request or table.request
        )
        due = next_due(table, self.pause)
        wake_at = now if table.ending else due and due.at
        try:
            await self.database.write(*saved.steps(before, table, played, wake_at))
        except Unavailable:
            self.failed_at = self.now()
            raise
        return table

    def close(self) -> None:
        if self._sweeper:
            self._sweeper.cancel()

    async def _load(self, room: Room, channel_id: int, *, again: bool = False) -> None:
        if room.loaded and not again:
            return
        try:
            row = await matches.latest(self.database, channel_id)
        except Unavailable:
            self.failed_at = self.now()
            raise
        if not row or row.set_aside:
            room.table = None
        elif not room.table or (room.table.id, room.table.version) != (row.id, row.version):
            try:
                self._hold(room, saved.load(row), row.screens or "")
            except saved.Unreadable as error:
                await self.database.write(matches.set_aside(row.id))
                log.error("Match %d in channel %d was set aside: %s", row.id, channel_id, error)
                room.table = None
        room.loaded = True

    def _hold(self, room: Room, table: Table, screens: str | None) -> None:
        room.table = table
        for audience in self.audiences:
            audience.show(table, screens)

    def _room(self, channel_id: int) -> Room:
        room = self._rooms.get(channel_id)
        if room is None:
            room = self._rooms[channel_id] = Room()
        room.used_at = self.now()
        if not self._sweeper:
            self._sweeper = asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep)
        return room

    def _sweep(self) -> None:
        long_ago = self.now() - IDLE_SECONDS
        for channel_id, room in list(self._rooms.items()):
            if room.used_at < long_ago and not room.lock.locked():
                del self._rooms[channel_id]
                for audience in self.audiences:
                    audience.dismiss(channel_id)
        loop = asyncio.get_running_loop()
        self._sweeper = loop.call_later(SWEEP_SECONDS, self._sweep) if self._rooms else None
