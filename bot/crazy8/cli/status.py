"""`crazy8 status`: how the bot in this folder is doing."""

import time
from datetime import UTC, datetime
from pathlib import Path

import typer

from crazy8.host.status import STALE_SECONDS, Process, processes

FAULTS = {
    "gateway": "not connected to Discord",
    "database": "the database is failing",
    "address": "Discord has banned this address for a while",
}
UNITS = (("d", 86_400), ("h", 3600), ("min", 60), ("s", 1))


def status() -> None:
    """Say how the bot is doing. Exits 0 only if it is running and well."""
    advice, now = "Run this in the bot's folder and as its user.", time.time()
    try:
        found = processes()
    except OSError as error:
        print(f"Cannot read {error.filename}: {error.strerror}. {advice}")
        raise typer.Exit(1) from None
    reports = ["\n".join(f"{name:15}{words}" for name, words in _lines(p, now)) for p in found]
    unseen = (
        f"Found no sign of crazy8 run in {Path.cwd()}. {advice}\n"
        "A game that is loaded into another bot does not show here."
    )
    print("\n\n".join(reports) or unseen)
    raise typer.Exit(0 if found and all(process.healthy(now) for process in found) else 1)


def _lines(process: Process, now: float) -> list[tuple[str, object]]:
    note, running = process.note, process.alive and not process.note.stopped
    shards = note.shard_ids and f"{', '.join(map(str, note.shard_ids))} of {note.shard_count}"
    lines = [
        ("Bot", _state(process, now)),
        ("Shards", shards),
        ("Version", note.version or None),
        ("Uptime", f"{_span(now - note.started_at)} (process {note.pid})" if running else None),
        ("Open tables", note.tables),
        ("Matches today", note.matches_today if _day(note.written_at) == _day(now) else None),
        ("Last backup", _when(note.backup, now) if isinstance(note.backup, float) else note.backup),
        (
            "Last trouble",
            f"{_when(note.trouble_at, now)}: {note.trouble}" if note.trouble else "none",
        ),
    ]
    return [(name, words) for name, words in lines if words is not None]


def _state(process: Process, now: float) -> str:
    note = process.note
    if note.stopped:
        return f"Not running: it stopped at {_when(note.written_at, now)}"
    if not process.alive:
        return f"Not running: it was killed, or crashed, after {_when(note.written_at, now)}"
    if process.silent_for(now) >= STALE_SECONDS:
        return f"Stuck: it has given no sign of life for {_span(process.silent_for(now))}"
    if faults := [FAULTS.get(part, part) for part, well in note.health.items() if not well]:
        return f"Running, but {', and '.join(faults)}"
    if note.overloaded:
        return "Running and connected, but overloaded just now"
    return "Running and connected" if note.health else "Starting"


def _day(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}"


def _when(at: float, now: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC ({_span(now - at)} ago)"


def _span(seconds: float) -> str:
    """Its two largest units."""
    parts, left = list[str](), max(0, int(seconds))
    for unit, size in UNITS:
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count} {unit}")
    return " ".join(parts[:2]) or "0 s"
