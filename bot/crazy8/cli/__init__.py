"""The `crazy8` command."""

import sys
from collections.abc import Sequence
from io import TextIOWrapper


def app(arguments: Sequence[str] | None = None, prog_name: str = "crazy8") -> None:
    """Run the command that these arguments, or else the process's own, ask for."""
    # A console that lacks a character in a path or a name must not stop the command.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if arguments == ["run"]:  # Typer has nothing to parse, and the bot would carry it for life.
        from crazy8.cli.run import run

        run()
    else:
        from crazy8.cli.commands import commands

        commands(arguments, prog_name=prog_name)
