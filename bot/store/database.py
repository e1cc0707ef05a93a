"""Connections and transactions. Writes that wait together are committed together."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import URL, Executable, Row, Update, event, make_url
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.express import PRAGMAS, Express

DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
PATIENCE_SECONDS = 5  # For a lock, or for a server to answer.
RETRY_SECONDS = 2

T = TypeVar("T")


class Unavailable(Exception):
    """The database cannot be used just now. No write is ever left half done."""


class Conflict(Exception):
    """Someone else changed the row first. Nothing was written."""


class Guarded(NamedTuple):
    """An UPDATE that must hit exactly one row, with every value that it sets or looks for."""

    statement: Update
    values: dict[str, Any]


Step = Guarded | Callable[[AsyncConnection], Awaitable[object]]


def run(statement: Executable, **values: object) -> Step:
    async def step(connection: AsyncConnection) -> None:
        await connection.execute(statement, values)

    return step


async def patiently(work: Callable[[], Awaitable[T]]) -> T:
    """Try until the database is back."""
    while True:
        with suppress(Unavailable):
            return await work()
        await asyncio.sleep(RETRY_SECONDS)


def async_url(text: str) -> URL:
    """An ordinary SQLite or PostgreSQL URL, with the driver that we use for it."""
    url = make_url(text)
    backend = url.get_backend_name()
    if backend not in DRIVERS:
        raise ValueError("must start with sqlite:/// or postgresql://")
    if backend == "sqlite" and url.database in (None, "", ":memory:"):
        raise ValueError("must name a file, as in sqlite:///data/crazy8.db")
    if "sslmode" in url.query:  # The name libpq and hosting companies use; asyncpg has its own.
        url = url.update_query_dict({"ssl": str(url.query["sslmode"])})
    return url.difference_update_query(["sslmode"]).set(drivername=DRIVERS[backend])


class Database:
    def __init__(self, url: str) -> None:
        self.url = async_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = self._engine()
        self._express = Express(self.url.database or "", PATIENCE_SECONDS)
        self._waiting: list[tuple[Sequence[Step], asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    def _engine(self) -> AsyncEngine:
        patience = {"timeout": PATIENCE_SECONDS}
        engine = create_async_engine(
            self.url,
            hide_parameters=True,  # They hold cards and tokens, and errors are logged.
            pool_pre_ping=not self.is_sqlite,
            pool_use_lifo=True,
            pool_timeout=PATIENCE_SECONDS,
            connect_args=patience if self.is_sqlite else patience | {"command_timeout": 30},
        )
        if self.is_sqlite:

            @event.listens_for(engine.sync_engine, "connect")
            def prepare(connection: Any, _: object) -> None:
                cursor = connection.cursor()
                for pragma in PRAGMAS:
                    cursor.execute(f"PRAGMA {pragma}")

        return engine

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        connection = None
        try:
            async with self.engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise Conflict from None
        except Exception as error:
            # Drivers raise their own errors while connecting, past SQLAlchemy.
            if connection is None or isinstance(error, DBAPIError | OSError | PoolTimeout):
                raise Unavailable(str(getattr(error, "orig", error)) or "timed out") from None
            raise

    async def read(self, query: Executable, **values: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self.connect() as connection:
            return (await connection.execute(query, values)).all()

    async def write(self, *steps: Step) -> None:
        """Return once all the steps are on disk, or raise with none of them applied."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((steps, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        await done

    async def close(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])
        self._express.close()
        await self.engine.dispose()

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: list[tuple[Sequence[Step], asyncio.Future[None]]]) -> None:
        failure = None
        try:
            await self._transact([step for steps, _ in batch for step in steps])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                for write in batch:  # One write's trouble must not fail its neighbours.
                    await self._commit([write])
                return
            failure = error
        for _, done in batch:
            if not done.cancelled():
                done.set_exception(failure) if failure else done.set_result(None)

    async def _transact(self, steps: list[Step]) -> None:
        updates: dict[Update, list[dict[str, Any]]] = {}
        for step in steps:
            if isinstance(step, Guarded):
                updates.setdefault(step.statement, []).append(step.values)
        others = [step for step in steps if not isinstance(step, Guarded)]
        if self.is_sqlite and not others:
            try:
                if not await self._express.commit(updates):
                    raise Conflict
            except sqlite3.Error as error:
                raise Unavailable(str(error)) from None
            return
        async with self.connect() as connection:
            counts_many = connection.dialect.supports_sane_multi_rowcount
            for statement, rows in updates.items():
                for some in [rows] if counts_many else [[row] for row in rows]:
                    if (await connection.execute(statement, some)).rowcount != len(some):
                        raise Conflict
            for other in others:
                await other(connection)
            await connection.commit()
