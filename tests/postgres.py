"""Throwaway databases, for the tests and the benchmarks."""

import asyncio
import os
import uuid
from contextlib import asynccontextmanager

from sqlalchemy import make_url

from crazy8.store.database import Database

# A server on which databases may be created. With it set, each storage test runs there too.
POSTGRES = os.environ.get("CRAZY8_TEST_POSTGRES")


async def ask(url, statement):
    """Run it outside any transaction, and give the first value of its answer, if it has one."""

    def run(connection):
        result = connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(
            statement
        )
        return result.scalar() if result.returns_rows else None

    database = Database(url)
    try:
        return await database.run(run)
    finally:
        await database.close()


@asynccontextmanager
async def scratch_database():
    """Gives the URL of an empty database."""
    name = f"crazy8_{uuid.uuid4().hex}"
    await ask(POSTGRES, f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        await asyncio.shield(ask(POSTGRES, f"DROP DATABASE {name} WITH (FORCE)"))
