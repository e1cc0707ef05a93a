"""`crazy8 move-to-postgres`: copy the SQLite database into an empty PostgreSQL one."""

import asyncio
import sys
from typing import Annotated

import typer

from bot.cli.problems import reported


def move_to_postgres(
    url: Annotated[str, typer.Argument(help="As in postgresql://user:password@host/crazy8")],
) -> None:
    """Copy the SQLite database into an empty PostgreSQL one. Stop the bot first."""
    with reported():
        asyncio.run(_move(url))


async def _move(url: str) -> None:
    from rich.progress import Progress

    from bot.host.settings import Problem, Settings, usable_url
    from bot.host.startup import existing_file, opened
    from bot.store.migrate import location
    from bot.store.move import CannotMove, held, move

    if not url.startswith("postgres"):
        raise Problem("The target must be a URL, as in postgresql://user:password@host/crazy8")
    try:
        usable_url(url)
    except ValueError as error:
        raise Problem(f"The target {error}") from None
    source_url = Settings.load().database_url
    path = existing_file(source_url, "CRAZY8_DATABASE_URL must name the SQLite file to move.")
    try:
        async with (
            opened(source_url) as source,
            held(source) as rows,
            opened(url, "the URL") as target,
        ):
            with Progress(transient=True, disable=not sys.stdout.isatty()) as bar:
                task = bar.add_task("Copying", total=None)
                counts = await move(
                    rows, target, lambda done, total: bar.update(task, completed=done, total=total)
                )
    except CannotMove as error:
        raise Problem(f"{error} Nothing was moved.") from None
    print(f"Copied to {location(target)}, and counted again:")
    for name, count in counts.items():
        print(f"{count:>12,} {name}")
    print(f"Set CRAZY8_DATABASE_URL to that URL and start the bot. {path} is as it was.")
