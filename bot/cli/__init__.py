"""The `crazy8` command. Each subcommand imports what is heavy only when it runs."""

import io
import sys
from typing import Annotated

import typer

from bot.cli.arena import arena
from bot.cli.backup import backup
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.move import move_to_postgres, move_to_sqlite
from bot.cli.replay import replay
from bot.cli.restore import restore
from bot.cli.run import run

app = typer.Typer(
    help="Crazy Eights for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Pretty tracebacks can show local variables.
)


def _print_version(asked: bool) -> None:
    if asked:
        from bot.host.version import version

        print(f"crazy8 {version()}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    # A console that lacks a character in a path or a name must not stop the command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


for command in (
    run,
    demo,
    doctor,
    backup,
    restore,
    move_to_postgres,
    move_to_sqlite,
    replay,
    arena,
):
    app.command()(command)
