"""What a measure hands back, and how it is printed."""

import os
import platform
import re
import sqlite3
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import NamedTuple

import discord
import psutil


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = ""
    met: bool | None = None  # None where there is no target.


class Spoiled(Exception):
    """Something went wrong during a measure, so its figures would mean nothing."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Spoiled(complaint)


def compared(measure: str, ours: list[float], theirs: list[float], most: float | None) -> Row:
    """Two series of seconds, taken in alternation. The figure is the ratio of their medians."""
    ratio = median(ours) / median(theirs)
    pairs = [one / other for one, other in zip(ours, theirs, strict=True)]
    figure = (
        f"{ms(median(ours))} against {ms(median(theirs))}: "
        f"{ratio:.2f}× (repeats {min(pairs):.2f} to {max(pairs):.2f})"
    )
    return Row(measure, figure, f"at most {most}×", ratio <= most) if most else Row(measure, figure)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def progress(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def markdown(rows: Iterable[Row]) -> str:
    verdicts = {True: "met", False: "MISSED", None: ""}
    lines = [f"| {r.measure} | {r.figure} | {r.target} | {verdicts[r.met]} |" for r in rows]
    return "\n".join(["| Measure | Figure | Target | |", "|---|---|---|---|", *lines])


def hardware() -> str:
    about = Path("/proc/cpuinfo")
    model = about.exists() and re.search(r"model name\s*: (.+)", about.read_text())
    # It matters where the databases are: on tmpfs a commit costs nothing.
    scratch = Path(tempfile.gettempdir()).resolve()
    disks = [d for d in psutil.disk_partitions(all=True) if scratch.is_relative_to(d.mountpoint)]
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores shared with the "
        f"stand-in, {psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()}, "
        f"databases on {max(disks, key=lambda disk: len(disk.mountpoint)).fstype}. "
        f"Python {platform.python_version()}, discord.py {discord.__version__}, "
        f"SQLite {sqlite3.sqlite_version}. Load average at the start: {psutil.getloadavg()[0]:.1f}."
    )
