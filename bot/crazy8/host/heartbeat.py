"""Keeping this process's note for `crazy8 status` up to date."""

import asyncio
import logging
import os
import sqlite3
import time
from contextlib import suppress
from dataclasses import replace
from typing import Self

from sqlalchemy import false, func, select, true

from crazy8.host.client import Crazy8Bot
from crazy8.host.health import health
from crazy8.host.status import BEAT_SECONDS, FOLDER, Note, NoteFile, take_over
from crazy8.host.version import version
from crazy8.settings import Problem, Settings
from crazy8.store.backups import daily_backups
from crazy8.store.database import Database, Unavailable
from crazy8.store.migrate import sqlite_path
from crazy8.store.schema import matches, results
from crazy8.tables.table import Table

log = logging.getLogger(__name__)

SOON_SECONDS = 1  # From news to the note that tells it.
RECOUNT_SECONDS = 600  # Counting today's matches reads every result, so it is seldom done.
DAY_SECONDS = 86_400
LONGEST_TROUBLE = 200
EVENTS = ("on_shard_connect", "on_shard_resumed", "on_shard_disconnect")

_OPEN = select(func.count()).where(matches.c.open == true(), matches.c.set_aside == false())


class Heartbeat(logging.Handler):
    """Writes the note every few seconds and soon after any news. Any warning is a trouble."""

    def __init__(self, settings: Settings, database: Database) -> None:
        super().__init__(logging.WARNING)
        self._database, self._keeps_backups = database, bool(settings.daily_backups)
        self._note = Note(os.getpid(), time.time(), time.time())
        self._note.shard_count, self._note.shard_ids = settings.shard_count, settings.shard_ids
        self._file, self._loop = NoteFile(), asyncio.get_running_loop()
        self._bot: Crazy8Bot | None = None
        self._counted_at, self._hurried, self._warned = 0.0, False, False

    def __enter__(self) -> Self:
        with suppress(OSError):
            if last := take_over(self._note):
                self._note.backup = last.backup
                self._trouble(last.trouble, last.trouble_at)
                if not last.stopped:
                    self._trouble("The bot was killed, or its machine went down.", last.written_at)
        logging.getLogger().addHandler(self)
        self._write(self._note)
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        logging.getLogger().removeHandler(self)
        if isinstance(error, Exception):
            words = str(error) if isinstance(error, Problem) else type(error).__name__
            self._trouble(words, time.time())
        self._write(replace(self._note, written_at=time.time(), stopped=True))
        self._file.close()

    def follow(self, bot: Crazy8Bot) -> None:
        async def hurry(_: int) -> None:
            self._hurry()

        self._bot = bot
        for event in EVENTS:
            bot.add_listener(hurry, event)
        bot.game.services.tables.subscribe(self)
        bot.game.services.tables.after_end(self._ended)
        self._hurry()

    def emit(self, record: logging.LogRecord) -> None:
        self._trouble(record.getMessage(), record.created)
        self._loop.call_soon_threadsafe(self._hurry)

    def changed(self, table: Table) -> None:
        if table.version <= 1:
            self._hurry()

    def unloaded(self, table_id: int) -> None:
        """A table that leaves memory is still open."""

    def _ended(self, table: Table) -> None:
        if table.counts and table.scope is not None and self._note.matches_today is not None:
            self._note.matches_today += 1
        self._hurry()

    def _trouble(self, words: str, at: float) -> None:
        self._note.trouble, self._note.trouble_at = words.partition("\n")[0][:LONGEST_TROUBLE], at

    def _hurry(self) -> None:
        if self._bot and not self._hurried:
            self._hurried, timers = True, self._bot.game.services.timers
            timers.set("note of the status", timers.now() + SOON_SECONDS, self._beat)

    async def _beat(self) -> float:
        assert self._bot
        self._hurried, game, note = False, self._bot.game, self._note
        well = await health(game)
        if well["database"]:
            with suppress(Unavailable):
                await self._count(game.services.timers.now())
        note.health, note.written_at = well, time.time()
        note.overloaded = bool(game.services.overload.level)
        await asyncio.to_thread(self._complete_and_write)
        return game.services.timers.now() + BEAT_SECONDS

    async def _count(self, now: float) -> None:
        midnight = now - now % DAY_SECONDS
        [(self._note.tables,)] = await self._database.read(_OPEN)
        if not max(midnight, now - RECOUNT_SECONDS) <= self._counted_at <= now:
            today = select(func.count(results.c.match_id.distinct()))
            [(count,)] = await self._database.read(today.where(results.c.ended_at >= midnight))
            self._note.matches_today, self._counted_at = count, now

    def _complete_and_write(self) -> None:
        self._note.version = self._note.version or version()
        with suppress(OSError):
            self._note.backup = self._last_backup()
        self._write(self._note)

    def _last_backup(self) -> float | str:
        if not self._database.is_sqlite:
            return "the bot makes none of PostgreSQL"
        if not self._keeps_backups:
            return "daily backups are off"
        made = (path.stat().st_mtime for path in daily_backups(sqlite_path(self._database)))
        return max(made, default=0) or "none yet"

    def _write(self, note: Note) -> None:
        try:
            self._file.write(note)
        except (OSError, sqlite3.Error) as error:
            if not self._warned:
                log.warning("`crazy8 status` needs to have %s written: %s", FOLDER, error)
            self._warned = True
