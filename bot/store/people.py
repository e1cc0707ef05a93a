"""Finding and erasing what is stored about one person."""

from sqlalchemy import BigInteger, delete, false, insert, literal, select, true, tuple_, update

from bot.store import audit, bans, daily
from bot.store.database import Database, Step, run
from bot.store.schema import (
    forgotten_results,
    hidden,
    matches,
    preferences,
    ratings,
    results,
    role_holders,
    scopes,
    seats,
    standings,
)
from bot.store.scopes import new_alias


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
    named = (results, standings, seats, preferences, hidden, role_holders, *daily.PERSONAL)
    rows = (run(delete(t).where(t.c.user_id == user_id)) for t in named)
    await database.write(*_unrate(user_id), *rows, *audit.forget(user_id), bans.forget(user_id))
    if database.is_sqlite:  # Old pages stay in the write-ahead log until it is emptied.
        async with database.connect() as connection:
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _unrate(user_id: int) -> list[Step]:
    """Steps that erase a person's ratings, and keep their places among others under an alias."""
    theirs = results.c.user_id == user_id
    their_scopes = scopes.c.scope.in_(select(results.c.scope).where(theirs))
    their_matches = select(results.c.scope, results.c.number, results.c.user_id).where(theirs)
    kept = ("scope", "number", "ended_at", "place", "left_last", "forfeited")
    nameless = (
        select(*results.c[kept], literal(new_alias(), BigInteger), scopes.c.counted)
        .join_from(results, scopes, results.c.scope == scopes.c.scope)
        .where(theirs, results.c.kind == "people", results.c.void == false())
    )
    rated = tuple_(ratings.c.scope, ratings.c.number, ratings.c.user_id).in_(their_matches)
    return [
        # A recount that is under way has read their name, so it must start again.
        run(update(scopes).where(their_scopes).values(draft=scopes.c.draft + 1)),
        run(insert(forgotten_results).from_select([*kept, "alias", "forgotten_after"], nameless)),
        run(delete(ratings).where(rated)),
    ]
