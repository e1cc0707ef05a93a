"""How a command ends when the host has something to put right."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer


@contextmanager
def reported() -> Iterator[None]:
    """One clear message and exit status 1, with no traceback."""
    from bot.host.settings import Problem

    try:
        yield
    except Problem as problem:
        print(problem, file=sys.stderr)
        raise typer.Exit(1) from None
