"""The notes that running bots leave in their folder for `crazy8 status`.

This imports only the standard library, because a health check shares the bot's memory limit.
"""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

FOLDER = Path("data/status")
BEAT_SECONDS = 10
STALE_SECONDS = 45


@dataclass
class Note:
    """What one process last said of itself. Times are in seconds since 1970."""

    pid: int
    started_at: float
    written_at: float
    version: str = ""
    shard_count: int | None = None
    shard_ids: Sequence[int] | None = None  # None for all.
    health: dict[str, bool] = field(default_factory=dict)  # As /health answers.
    tables: int | None = None
    matches_today: int | None = None
    backup: float | str | None = None  # None until it has looked.
    overloaded: bool = False
    trouble: str = ""
    trouble_at: float = 0
    stopped: bool = False

    def replaces(self, other: "Note") -> bool:
        """Whether this process serves servers that the other did."""
        if not (self.shard_ids and other.shard_ids) or self.shard_count != other.shard_count:
            return True
        return bool(set(self.shard_ids) & set(other.shard_ids))


@dataclass
class Process:
    """A note, and whether its writer still runs."""

    note: Note
    alive: bool
    path: Path

    def silent_for(self, now: float) -> float:
        return abs(now - self.note.written_at)

    def healthy(self, now: float) -> bool:
        health = self.note.health
        fresh = self.alive and not self.note.stopped and self.silent_for(now) < STALE_SECONDS
        return fresh and bool(health) and all(health.values())


class NoteFile:
    """This process's note. Beside it is a lock, which the system frees however the process ends.

    Methods raise `OSError` or `sqlite3.Error`, and may be called from any thread.
    """

    def __init__(self) -> None:
        self._path = FOLDER.resolve() / f"{time.time_ns()}-{os.getpid()}.json"
        self._lock: sqlite3.Connection | None = None
        self._writing, self._closed = threading.Lock(), False

    def write(self, note: Note) -> None:
        with self._writing:
            if self._closed:
                return
            lock = self._path.with_suffix(".lock")
            if not self._lock or not lock.exists():
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                connection = sqlite3.connect(lock, check_same_thread=False)
                connection.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
                self._lock = connection
            self._closed = note.stopped
            draft = self._path.with_suffix(".draft")
            draft.write_text(json.dumps(asdict(note)))
            draft.replace(self._path)

    def close(self) -> None:
        with self._writing:
            self._closed = True
            if self._lock:
                self._lock.close()


def processes() -> list[Process]:
    """Those that run, and those that have ended with none in their place. Raises `OSError`."""
    found = _all()
    return [
        process
        for number, process in enumerate(found)
        if process.alive
        or not any(
            other.note.replaces(process.note) and (other.alive or later > number)
            for later, other in enumerate(found)
        )
    ]


def take_over(note: Note) -> Note | None:
    """Delete the notes of the ended processes that this one replaces, and return the newest."""
    ended = [each for each in _all() if not each.alive and note.replaces(each.note)]
    for process in ended:
        for ending in ".json", ".lock", ".draft":
            process.path.with_suffix(ending).unlink(missing_ok=True)
    return ended[-1].note if ended else None


def _all() -> list[Process]:
    """Oldest first. A note that a power cut has damaged is passed over."""
    found = []
    for path in sorted(FOLDER.iterdir()) if FOLDER.is_dir() else ():
        if path.suffix == ".json":
            with suppress(FileNotFoundError, ValueError, TypeError):
                alive = _locked(path.with_suffix(".lock"))
                found.append(Process(Note(**json.loads(path.read_text())), alive, path))
    return found


def _locked(lock: Path) -> bool:
    try:
        uri = f"{lock.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=0)) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False
