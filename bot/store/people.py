"""Finding and erasing what is stored about one person."""

from sqlalchemy import delete, select, true, update

from bot.store import audit, bans
from bot.store.database import Database, Step, run
from bot.store.schema import matches, preferences, results, seats, standings


async def matches_of(database: Database, user_id: int) -> list[int]:
    query = select(seats.c.match_id).where(seats.c.user_id == user_id)
    return [match_id for (match_id,) in await database.read(query)]


async def open_matches_of(
    database: Database, user_id: int, guild_id: int | None = None
) -> list[int]:
    """Those in one server, or else anywhere, newest first."""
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
    """For a match that cannot be read: one person cannot be picked out of it."""
    return run(update(matches).where(matches.c.id == match_id).values(state=""))


async def erase(database: Database, user_id: int) -> None:
    named = (results, standings, seats, preferences)
    rows = (run(delete(t).where(t.c.user_id == user_id)) for t in named)
    await database.write(*rows, *audit.forget(user_id), bans.forget(user_id))
    if database.is_sqlite:  # Old pages stay in the write-ahead log until it is emptied.
        async with database.connect() as connection:
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
