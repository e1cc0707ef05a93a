"""Finding and erasing what is stored about one person."""

from sqlalchemy import Table, delete, select, text, true, update

from crazy8.store.database import Database, Step, run
from crazy8.store.schema import (
    matches,
    preferences,
    seats,
)


async def matches_of(database: Database, user_id: int) -> list[int]:
    query = select(seats.c.match_id).where(seats.c.user_id == user_id)
    return [match_id for (match_id,) in await database.read(query)]


async def open_matches_of(
    database: Database, user_id: int, guild_id: int | None = None
) -> list[int]:
    """The open matches that name this person, in one server or anywhere, newest first."""
    query = (
        select(matches.c.id)
        .join_from(seats, matches, seats.c.match_id == matches.c.id)
        .where(seats.c.user_id == user_id, matches.c.open == true())
        .order_by(matches.c.id.desc())
    )
    if guild_id is not None:
        query = query.where(matches.c.guild_id == guild_id)
    return [match_id for (match_id,) in await database.read(query)]


def blank(match_id: int) -> Step:
    """Empty an unreadable match, since one person cannot be erased from it."""
    return run(update(matches).where(matches.c.id == match_id).values(state=""))


async def erase(database: Database, user_id: int, *steps: Step) -> None:
    """Erase the core's own rows, in one transaction with these steps."""
    await database.write(*steps, *rows_of(user_id, seats, preferences))
    await empty_log(database)


async def empty_log(database: Database) -> None:
    """What is erased stays in SQLite's write-ahead log until that is emptied."""
    if database.is_sqlite:
        await database.read(text("PRAGMA wal_checkpoint(TRUNCATE)"))


def rows_of(user_id: int, *tables: Table) -> list[Step]:
    """Steps that delete this person's rows from each of the tables."""
    return [run(delete(table).where(table.c.user_id == user_id)) for table in tables]
