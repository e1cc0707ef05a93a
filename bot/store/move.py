"""Copying a SQLite database into PostgreSQL, in one transaction."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from sqlalchemy import func, insert, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.migrate import check_pages, lock, revisions, upgrade
from bot.store.schema import metadata

BATCH = 1000


class CannotMove(Exception):
    """Its text says why. Neither database was changed."""


@asynccontextmanager
async def held(source: Database) -> AsyncIterator[AsyncConnection]:
    """The only connection to a sound SQLite database: what a bot saved later would be lost."""
    async with source.connect() as connection:
        try:
            for statement in "PRAGMA busy_timeout=0", "PRAGMA locking_mode=EXCLUSIVE":
                await connection.exec_driver_sql(statement)
            await connection.exec_driver_sql("BEGIN EXCLUSIVE")
        except OperationalError as error:
            if "locked" not in str(error.orig):
                raise
            raise CannotMove("The SQLite database is in use. Stop the bot first.") from None
        current, head = await revisions(connection)
        if current != head:
            raise CannotMove("The SQLite database needs migrating. Start the bot once, first.")
        await check_pages(connection)
        yield connection


async def move(
    source: AsyncConnection, target: Database, progress: Callable[[int, int], None]
) -> dict[str, int]:
    """The rows copied, by table. `progress` is told how many are done, and out of how many."""
    expected = await _counts(source)
    async with target.connect() as connection:
        await lock(connection)
        await revisions(connection)  # Refuses a newer release's.
        await upgrade(connection)
        if any((await _counts(connection)).values()):
            raise CannotMove("The PostgreSQL database already holds data. Name an empty one.")
        done, total = 0, sum(expected.values())
        for table in metadata.sorted_tables:
            async with source.stream(select(table)) as rows:
                async for batch in rows.mappings().partitions(BATCH):
                    await connection.execute(insert(table), [dict(row) for row in batch])
                    done += len(batch)
                    progress(done, total)
        if await _counts(connection) != expected:
            raise CannotMove("The copy's row counts differ. Is something else writing to it?")
        await connection.commit()
    return expected


async def _counts(connection: AsyncConnection) -> dict[str, int]:
    return {
        name: (await connection.execute(select(func.count()).select_from(table))).scalar_one()
        for name, table in metadata.tables.items()
    }
