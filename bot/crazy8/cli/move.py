"""`crazy8 move-to-postgres` and `move-to-sqlite`: copy the database into an empty one."""

import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated

import typer

from crazy8.cli.problems import load_settings, reported, run_async


def move_to_postgres(
    url: Annotated[str, typer.Argument(help="As in postgresql://user:password@host/crazy8")],
) -> None:
    """Copy the SQLite database into an empty PostgreSQL one. Stop the bot first."""
    from crazy8.host.startup import existing_file
    from crazy8.settings import Problem
    from crazy8.store.urls import driver_url

    with reported():
        if not url.startswith("postgres"):
            raise Problem("The target must be a URL, as in postgresql://user:password@host/crazy8")
        try:
            driver_url(url)
        except ValueError as error:
            raise Problem(f"The target {error}") from None
        source = load_settings().database_url
        path = existing_file(source, "CRAZY8_DATABASE_URL must name the SQLite file to move.")
        run_async(_move(source, url, "the URL"))
    print(f"Set CRAZY8_DATABASE_URL to that URL and start the bot. {path} is as it was.")


def move_to_sqlite(
    file: Annotated[Path, typer.Argument(help="A new file.")] = Path("data/crazy8.db"),
    force: Annotated[
        bool, typer.Option("--force", help="Go on though others, such as a pooler, are connected.")
    ] = False,
) -> None:
    """Copy the PostgreSQL database into a new SQLite file. Stop the bot first."""
    from sqlalchemy import URL

    from crazy8.settings import Problem

    with reported():
        source = load_settings().database_url
        if not source.startswith("postgres"):
            raise Problem("CRAZY8_DATABASE_URL must name the PostgreSQL database to move.")
        if str(file).startswith(("sqlite:", "sqlite+", "postgres:", "postgresql:", "postgresql+")):
            raise Problem("The target must be a file's path, as in data/crazy8.db, and not a URL.")
        target = URL.create("sqlite", database=str(file.resolve())).render_as_string()
        run_async(_move(source, target, "the path", force))
    print(f"Set CRAZY8_DATABASE_URL={target} and start the bot. PostgreSQL's data is as it was.")


async def _move(source_url: str, target_url: str, named_by: str, force: bool = False) -> None:
    from rich.progress import Progress

    from crazy8.database import opened
    from crazy8.settings import Problem
    from crazy8.store.files import claimed, create
    from crazy8.store.migrate import location, sqlite_path
    from crazy8.store.move import CannotMove, check_source, move

    try:
        async with AsyncExitStack() as stack:
            source = await stack.enter_async_context(opened(source_url))
            await source.run(check_source, force)
            target = await stack.enter_async_context(opened(target_url, named_by))
            if target.is_sqlite:
                stack.enter_context(claimed(sqlite_path(target)))
                create(sqlite_path(target))
            bar = stack.enter_context(Progress(transient=True, disable=not sys.stdout.isatty()))
            task = bar.add_task("Copying", total=None)
            counts = await move(
                source,
                target,
                lambda done, total: bar.update(task, completed=done, total=total),
                force,
            )
    except CannotMove as error:
        raise Problem(f"{error} Nothing was moved.") from None
    print(f"Copied to {location(target)}, and counted again:")
    for name, count in counts.items():
        print(f"{count:>12,} {name}")
