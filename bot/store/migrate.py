"""Bringing a database up to this release's schema, and copying it first."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.store.database import Database, Unavailable

log = logging.getLogger(__name__)

SCRIPTS = "migrations:."
_LOCK = int.from_bytes(b"crazy8")


class TooNew(Exception):
    """A newer release wrote this database."""


def location(database: Database) -> str:
    """Where the database is, with no password."""
    if database.is_sqlite:
        return str(sqlite_path(database))
    return database.url.set(drivername="postgresql", query={}).render_as_string()


def sqlite_path(database: Database) -> Path:
    return Path(database.url.database or "").resolve()


def backup(source: Path, target: Path | None = None) -> Path:
    """Copy a SQLite database as of one instant, even while the bot writes to it."""
    stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"[:-3]
    target = target or source.with_name(f"{source.stem}-{stamp}.backup{source.suffix}")
    target.touch(mode=0o600, exist_ok=False)
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)
    except BaseException:
        target.unlink()  # Half a backup is worse than none.
        raise
    return target


async def migrate(database: Database, scripts: str = SCRIPTS) -> None:
    """Raises `TooNew` with the database untouched, or `Unavailable`."""
    config = Config()
    config.set_main_option("script_location", scripts)
    if database.is_sqlite:
        await asyncio.to_thread(_create, sqlite_path(database))
    async with database.connect() as connection:
        # Whoever gets the lock migrates; those who wait for it find nothing left to do.
        lock = "BEGIN IMMEDIATE" if database.is_sqlite else f"SELECT pg_advisory_xact_lock({_LOCK})"
        await connection.exec_driver_sql(lock)
        current, head = await connection.run_sync(revisions, config)
        if current != head:
            if current and database.is_sqlite:
                try:
                    copy = await asyncio.to_thread(backup, sqlite_path(database))
                except sqlite3.Error as error:
                    raise Unavailable(
                        f"no backup could be made before migrating: {error}"
                    ) from None
                log.info("Copied the database to %s before migrating", copy)
            await connection.run_sync(_upgrade, config)
            log.info("Migrated the database to version %s", head)
        else:  # A write that changes nothing shows now whether we may write at all.
            await connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        await connection.commit()
        if database.is_sqlite:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def revisions(connection: Connection, config: Config) -> tuple[str | None, str | None]:
    """The database's schema version and this release's. Raises `TooNew`."""
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise TooNew(current)
    return current, scripts.get_current_head()


def _upgrade(connection: Connection, config: Config) -> None:
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _create(path: Path) -> None:
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # It holds hidden cards and interaction tokens.
    except OSError as error:
        raise Unavailable(f"{error.strerror}: {error.filename}") from None
