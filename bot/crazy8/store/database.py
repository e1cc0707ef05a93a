"""Connections and transactions. Writes that wait together are committed together."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection, Executable, Row, Update, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from crazy8.store.urls import driver_url

TIMEOUT_SECONDS = 5  # For a lock, or for a server to answer.
RETRY_SECONDS = 2
PRAGMAS = (
    "synchronous=FULL",
    "secure_delete=ON",  # Forgotten means overwritten.
    "cache_size=-400",  # In KB, for each connection. The system caches the file for all of them.
)
_SETTINGS: dict[str, Any] = {
    "hide_parameters": True,  # They hold cards and tokens, and errors are logged.
    "pool_use_lifo": True,
    "pool_timeout": TIMEOUT_SECONDS,
}
SQLITE_READERS = 4  # Each has a thread and caches of its own.

T = TypeVar("T")
P = ParamSpec("P")


class Unavailable(Exception):
    """The database cannot be used just now. No write is ever left half done."""


class Conflict(Exception):
    """Someone else changed the row first. Nothing was written."""


class Guarded(NamedTuple):
    """An UPDATE that must hit exactly one row, with every value that it sets or looks for."""

    statement: Update
    values: dict[str, Any]


# A step may be run in another thread, so it uses nothing that the event loop changes.
Step = Guarded | Callable[[Connection], object]


def run(statement: Executable, **values: object) -> Step:
    def step(connection: Connection) -> None:
        connection.execute(statement, values)

    return step


async def retry_until_available(work: Callable[[], Awaitable[T]]) -> T:
    while True:
        with suppress(Unavailable):
            return await work()
        await asyncio.sleep(RETRY_SECONDS)


class Database:
    """One SQLite or PostgreSQL database. It fails only by raising `Unavailable` or `Conflict`."""

    def __init__(self, url: str) -> None:
        self.url = driver_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._server = None
        if self.is_sqlite:
            options = {"connect_args": {"timeout": TIMEOUT_SECONDS}, **_SETTINGS}
            self.engine = create_engine(self.url, pool_size=SQLITE_READERS + 1, **options)
            event.listen(self.engine, "connect", _set_pragmas)
        else:
            # SQLAlchemy's asyncio layer brings its whole ORM, which SQLite's hosts are spared.
            from crazy8.store.postgres import postgres_engine

            self._server = postgres_engine(self.url, TIMEOUT_SECONDS, **_SETTINGS)
            self.engine = self._server.sync_engine
        self._make_threads()
        self._kept: Connection | None = None
        self._waiting: list[tuple[Sequence[Step], asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call the work with a connection, perhaps in another thread. It commits for itself."""
        if not self._server:
            whole = partial(self.run_blocking, lambda plain: work(plain, *args, **kwargs))
            return await asyncio.get_running_loop().run_in_executor(self._reading, whole)
        connection = None
        with _explained(connected=lambda: connection is not None):
            async with self._server.connect() as connection:
                return await connection.run_sync(work, *args, **kwargs)

    def run_blocking(self, work: Callable[[Connection], T]) -> T:
        """Like `run`, in the caller's thread. Only SQLite can do this."""
        with _explained(connected=lambda: False):
            connection = self.engine.connect()
        with _explained(connected=lambda: True), connection:
            return work(connection)

    async def read(self, query: Executable, **values: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        return await self.run(lambda connection: connection.execute(query, values).all())

    async def write(self, *steps: Step) -> None:
        """Return once all the steps are on disk, or raise with none of them applied."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((steps, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        await done

    async def close(self) -> None:
        """Wait for the work that is under way. Any later work connects again."""
        if self._writer:
            await asyncio.wait([self._writer])
        if self._server:
            await self._server.dispose()
            return
        # The writer is replaced only afterwards, so that no two threads use its connection at once.
        await asyncio.get_running_loop().run_in_executor(self._writing, self._let_go)
        used = self._reading, self._writing
        self._make_threads()
        for threads in used:
            await asyncio.to_thread(threads.shutdown)
        await asyncio.to_thread(self.engine.dispose)

    def _make_threads(self) -> None:
        """None starts until SQLite has work for it. A move never queues behind long reads."""
        self._reading = ThreadPoolExecutor(SQLITE_READERS, "crazy8-reader")
        self._writing = ThreadPoolExecutor(1, "crazy8-writer")

    def _write(self, steps: list[Step]) -> None:
        """SQLite's writer keeps its connection, since the pool would cost as much as a move."""
        if not self._kept:
            with _explained(connected=lambda: False):
                self._kept = self.engine.connect()
        with _explained(connected=lambda: True):
            try:
                _apply(self._kept, steps)
            except BaseException:
                self._let_go()
                raise

    def _let_go(self) -> None:
        kept, self._kept = self._kept, None
        if kept:
            kept.close()

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: list[tuple[Sequence[Step], asyncio.Future[None]]]) -> None:
        failure = None
        try:
            steps = [step for steps, _ in batch for step in steps]
            if self._server:
                await self.run(_apply, steps)
            else:
                await asyncio.get_running_loop().run_in_executor(self._writing, self._write, steps)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                for write in batch:  # One write's trouble must not fail its neighbours.
                    await self._commit([write])
                return
            failure = error
        for _, done in batch:
            if not done.cancelled():
                done.set_exception(failure) if failure else done.set_result(None)


def _apply(connection: Connection, steps: list[Step]) -> None:
    updates: dict[Update, list[dict[str, Any]]] = {}
    for step in steps:
        if isinstance(step, Guarded):
            updates.setdefault(step.statement, []).append(step.values)
    for statement, rows in updates.items():
        if connection.execute(statement, rows).rowcount != len(rows):
            raise Conflict
    for step in steps:
        if not isinstance(step, Guarded):
            step(connection)
    connection.commit()


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")


@contextmanager
def _explained(connected: Callable[[], bool]) -> Iterator[None]:
    """Turn the database's errors into `Conflict` and `Unavailable`."""
    try:
        yield
    except IntegrityError:
        raise Conflict from None
    except Exception as error:
        # Drivers raise their own errors while connecting, past SQLAlchemy.
        if not connected() or isinstance(error, DBAPIError | OSError | PoolTimeout):
            cause = " ".join(str(getattr(error, "orig", error)).split())
            raise Unavailable(cause or "timed out") from None
        raise
