"""The subcommands. Each imports what is heavy only when it runs."""

from typing import Annotated

import typer

from crazy8.cli.arena import arena
from crazy8.cli.backup import backup
from crazy8.cli.demo import demo
from crazy8.cli.doctor import doctor
from crazy8.cli.move import move_to_postgres, move_to_sqlite
from crazy8.cli.replay import replay
from crazy8.cli.restore import restore
from crazy8.cli.run import run
from crazy8.cli.status import status

commands = typer.Typer(
    help="Crazy Eights for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Pretty tracebacks can show local variables.
)


def _print_version(asked: bool) -> None:
    if asked:
        from crazy8.host.version import version

        print(f"crazy8 {version()}")
        raise typer.Exit


@commands.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


for command in (
    run,
    status,
    demo,
    doctor,
    backup,
    restore,
    move_to_postgres,
    move_to_sqlite,
    replay,
    arena,
):
    commands.command()(command)
