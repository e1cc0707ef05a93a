"""The quick way to SQLite for plain moves, which are nearly all that is ever written.

Through the async engine a transaction crosses to a thread and back six times, and that costs
more than the disk does. Here SQLAlchemy still writes the SQL, and it crosses once.
"""

import asyncio
import sqlite3
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from sqlalchemy import Update
from sqlalchemy.dialects import sqlite

PRAGMAS = ("synchronous=FULL", "secure_delete=ON")  # Forgotten means overwritten.

Updates = Mapping[Update, Sequence[Mapping[str, Any]]]


class Express:
    """Commits guarded updates on a thread of its own. docs/performance.md has what this saves."""

    def __init__(self, path: str, patience: float) -> None:
        self._path, self._patience = path, patience
        self._connection: sqlite3.Connection | None = None
        self._thread = ThreadPoolExecutor(1)  # Its own, so that no move queues behind a picture.

    async def commit(self, updates: Updates) -> bool:
        """Commit them all if each hits exactly one row, or else none. One call at a time."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, updates)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _commit(self, updates: Updates) -> bool:
        if not self._connection:
            connection = sqlite3.connect(
                self._path, timeout=self._patience, check_same_thread=False
            )
            for pragma in PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            self._connection = connection
        with self._connection as connection:
            for statement, rows in updates.items():
                sql = _sql(statement, tuple(rows[0]))
                if connection.executemany(sql, rows).rowcount != len(rows):
                    connection.rollback()
                    return False
        return True


@cache
def _sql(statement: Update, keys: tuple[str, ...]) -> str:
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=keys))
