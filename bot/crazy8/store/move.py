"""Copying a database from SQLite to PostgreSQL or back, in one transaction."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection, func, insert, inspect, select
from sqlalchemy.exc import OperationalError

from crazy8.store.database import Database
from crazy8.store.migrate import check_pages, location, lock, revisions, upgrade
from crazy8.store.schema import metadata

BATCH = 1000
_OTHERS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


class CannotMove(Exception):
    """Its text says why. Neither database was changed."""


def check_source(source: Connection, force: bool = False) -> None:
    """Raises unless the database is sound and idle, so that nothing is made for a doomed move."""
    _hold(source, force)
    if source.dialect.name == "sqlite":
        check_pages(source)


def _hold(source: Connection, force: bool) -> None:
    """Be the only connection: what a bot saved later would be lost.

    With `force`, others may be connected to PostgreSQL. The copy is still of one instant.
    """
    if source.dialect.name == "sqlite":
        _hold_sqlite(source)
    else:
        _hold_postgres(source, force)
    current, head = revisions(source)
    if current != head:
        raise CannotMove("The database needs migrating. Start the bot once, first.")


def _hold_sqlite(connection: Connection) -> None:
    try:
        for statement in "PRAGMA busy_timeout=0", "PRAGMA locking_mode=EXCLUSIVE":
            connection.exec_driver_sql(statement)
        connection.exec_driver_sql("BEGIN EXCLUSIVE")
    except OperationalError as error:
        if "locked" not in str(error.orig):
            raise
        raise CannotMove("The SQLite database is in use. Stop the bot first.") from None


def _hold_postgres(connection: Connection, force: bool) -> None:
    connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    if not force and connection.exec_driver_sql(_OTHERS).scalar():
        raise CannotMove(
            "The PostgreSQL database is in use. Stop the bot first. "
            "If what is left are a pooler's idle connections, add --force."
        )


async def move(
    source: Database, target: Database, progress: Callable[[int, int], None], force: bool = False
) -> dict[str, int]:
    """The rows copied, by table. `progress` is told how many are done, and out of how many."""

    def copy(old: Connection, new: Connection) -> dict[str, int]:
        _hold(old, force)
        lock(new)
        version, _ = revisions(new)  # This refuses a newer release's database.
        foreign = not version and metadata.tables.keys() & inspect(new).get_table_names()
        if not foreign:
            upgrade(new)
        if foreign or any(_counts(new).values()):
            empty = "a new file" if target.is_sqlite else "an empty database"
            raise CannotMove(f"{location(target)} already holds data. Name {empty}.")
        return _copy_rows(old, new, progress)

    if source.is_sqlite:
        return await target.run(lambda new: source.run_blocking(partial(copy, new=new)))
    return await source.run(lambda old: target.run_blocking(partial(copy, old)))


def _copy_rows(
    old: Connection, new: Connection, progress: Callable[[int, int], None]
) -> dict[str, int]:
    expected = _counts(old)
    done, total = 0, sum(expected.values())
    for table in metadata.sorted_tables:
        with old.execute(select(table).execution_options(yield_per=BATCH)) as rows:
            for batch in rows.mappings().partitions(BATCH):
                new.execute(insert(table), [dict(row) for row in batch])
                done += len(batch)
                progress(done, total)
    if _counts(new) != expected:
        raise CannotMove("The copy's row counts differ. Is something else writing to it?")
    new.commit()
    return expected


def _counts(connection: Connection) -> dict[str, int]:
    return {
        name: connection.execute(select(func.count()).select_from(table)).scalar_one()
        for name, table in metadata.tables.items()
    }
