"""Bringing a database up to this release's schema, and copying it first.

Alembic is imported only to upgrade a database, since it would hold 9 MB for the life of the bot.
"""

import asyncio
import logging
import re
import sqlite3
import time
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    insert,
    inspect,
    select,
)
from sqlalchemy.exc import OperationalError

from crazy8.store.backups import back_up_before_migrating
from crazy8.store.database import TIMEOUT_SECONDS, Database, Unavailable
from crazy8.store.files import create
from crazy8.store.schema import metadata

if TYPE_CHECKING:
    from alembic.config import Config

log = logging.getLogger(__name__)

SCRIPTS = "crazy8_migrations:."
_LOCK = int.from_bytes(b"crazy8")
_VERSION = Table(  # This is the table that Alembic would make.
    "alembic_version",
    MetaData(),
    Column("version_num", String(32), nullable=False),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


class TooNew(Exception):
    """A newer release wrote this database."""


def location(database: Database) -> str:
    """Where the database is, with no password."""
    if database.is_sqlite:
        return str(sqlite_path(database))
    return database.url.set(drivername="postgresql", query={}).render_as_string()


def sqlite_path(database: Database) -> Path:
    return Path(database.url.database or "").resolve()


async def migrate(database: Database, scripts: str = SCRIPTS) -> None:
    """Raises `TooNew` with the database untouched, or `Unavailable`."""
    file = sqlite_path(database) if database.is_sqlite else None
    if file:
        await asyncio.to_thread(create, file)
    elif (await database.run(revisions, scripts))[0] not in (None, known_revisions(scripts)[0]):
        # PostgreSQL is migrated on the event loop, where this import would hold up a running host.
        await asyncio.to_thread(import_module, "alembic.command")
    await database.run(_migrate, scripts, file)


def _migrate(connection: Connection, scripts: str, file: Path | None) -> None:
    lock(connection)  # Whoever gets it migrates; those who wait find nothing left to do.
    current, head = revisions(connection, scripts)
    if current == head:
        try_writing(connection)
    elif not current and scripts == SCRIPTS:
        _create_tables(connection, head)
    else:
        if current and file:
            _back_up_first(file)
        upgrade(connection, scripts)
    connection.commit()
    if current != head:
        log.info("Migrated the database to version %s", head)
    if file:
        _write_ahead(connection)


def lock(connection: Connection) -> None:
    """Begin a transaction that no other migration overlaps."""
    is_sqlite = connection.dialect.name == "sqlite"
    statement = "BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_LOCK})"
    connection.exec_driver_sql(statement)


def revisions(connection: Connection, scripts: str = SCRIPTS) -> tuple[str | None, str | None]:
    """The database's schema version and this release's. Raises `TooNew`."""
    known = known_revisions(scripts)
    versioned = inspect(connection).has_table(_VERSION.name)
    current = connection.scalar(select(_VERSION)) if versioned else None
    if current and current not in known:
        raise TooNew(current)
    return current, known[0]


def known_revisions(scripts: str = SCRIPTS) -> list[str]:
    """The schema versions that this release can open, newest first."""
    if scripts == SCRIPTS:  # Each of ours has its version in its name.
        names = (file.name for file in files("crazy8_migrations.versions").iterdir())
        named = (re.fullmatch(r"v(\d+)_\w+\.py", name) for name in names)
        return sorted((found[1] for found in named if found), key=int, reverse=True)
    from alembic.script import ScriptDirectory

    directory = ScriptDirectory.from_config(_config(scripts))
    return [script.revision for script in directory.walk_revisions()]


def upgrade(connection: Connection, scripts: str = SCRIPTS) -> None:
    """Run the migrations inside the caller's transaction."""
    from alembic import command

    command.upgrade(_config(scripts, connection), "head")


def try_writing(connection: Connection) -> None:
    """A write that changes nothing shows now whether we may write at all."""
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def check_pages(connection: Connection) -> None:
    """Read a whole SQLite file. Raises `Unavailable` if it is damaged."""
    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise Unavailable("the file is damaged")


def _create_tables(connection: Connection, version: str | None) -> None:
    """A new database needs no history. A test holds this to what the migrations give."""
    metadata.create_all(connection, checkfirst=False)
    _VERSION.create(connection, checkfirst=True)
    connection.execute(insert(_VERSION).values(version_num=version))


def _config(scripts: str, connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", scripts)
    return config


def _back_up_first(path: Path) -> None:
    try:
        copy = back_up_before_migrating(path)
    except (sqlite3.Error, OSError) as error:
        raise Unavailable(f"no backup could be made before migrating: {error}") from None
    log.info("Copied the database to %s before migrating", copy)


def _write_ahead(connection: Connection) -> None:
    # Unlike other statements, this one does not wait for a process that is starting beside us.
    for tries_left in reversed(range(TIMEOUT_SECONDS * 10)):
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except OperationalError as error:
            if not tries_left or "locked" not in str(error.orig):
                raise
            time.sleep(0.1)
