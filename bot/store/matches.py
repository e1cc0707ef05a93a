"""Saved lobbies and matches. Their state is text here; `tables` knows what it means."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, null, select, union, update

from bot.store.database import Database, Guarded, Step, run
from bot.store.schema import matches, rounds, seats


class Saved(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    open_in: int | None
    version: int
    saved_at: float
    wake_at: float | None
    state: str
    screens: str | None = None
    set_aside: bool = False


class Sleeper(NamedTuple):
    guild_id: int
    channel_id: int
    saved_at: float
    wake_at: float | None


_SAVED = select(*(matches.c[name] for name in Saved._fields))
_LATEST = (
    _SAVED.where(matches.c.channel_id == bindparam("channel"))
    .order_by(matches.c.open_in.is_(None), matches.c.id.desc())
    .limit(1)
)
_THIS = update(matches).where(matches.c.id == bindparam("match"))
_NEXT_VERSION = _THIS.where(matches.c.version == bindparam("was"))
_CLOSE = _NEXT_VERSION.values(open_in=null())
_SCREENS = _THIS.values(screens=bindparam("where"))
_NO_SCREENS = _THIS.values(screens=null(), wake_at=null())


def save(row: Saved) -> Step:
    """A step that conflicts unless the stored row is the version just before this one."""
    if row.version == 1:
        return run(insert(matches), **row._asdict())
    values = {"match": row.id, "was": row.version - 1, "version": row.version}
    changes = {"saved_at": row.saved_at, "wake_at": row.wake_at, "state": row.state}
    return Guarded(_NEXT_VERSION if row.open_in else _CLOSE, values | changes)


def save_screens(match_id: int, screens: str | None) -> Step:
    """None says that the match's last message is out, and nothing is left to wake for."""
    if screens is None:
        return Guarded(_NO_SCREENS, {"match": match_id})
    return Guarded(_SCREENS, {"match": match_id, "where": screens})


def set_aside(match_id: int) -> Step:
    """Keep the row as it is, and free its channel."""
    closed = {"set_aside": True, "open_in": None, "wake_at": None, "screens": None}
    return run(update(matches).where(matches.c.id == match_id).values(closed))


def add_round(match_id: int, number: int, state: str) -> Step:
    return run(insert(rounds), match_id=match_id, number=number, state=state)


def reseat(match_id: int, before: Collection[int], after: Collection[int]) -> list[Step]:
    """Steps that bring the list of people named in a match up to date."""
    leave = delete(seats).where(seats.c.match_id == match_id)
    return [
        *(run(insert(seats), match_id=match_id, user_id=u) for u in after if u not in before),
        *(run(leave.where(seats.c.user_id == u)) for u in before if u not in after),
    ]


async def latest(database: Database, channel_id: int) -> Saved | None:
    """The channel's open match, or else its last."""
    rows = await database.read(_LATEST, channel=channel_id)
    return Saved(*rows[0]) if rows else None


async def by_id(database: Database, match_id: int) -> Saved | None:
    rows = await database.read(_SAVED.where(matches.c.id == match_id))
    return Saved(*rows[0]) if rows else None


async def played_rounds(database: Database, match_id: int) -> list[str]:
    query = select(rounds.c.state).where(rounds.c.match_id == match_id).order_by(rounds.c.number)
    return [state for (state,) in await database.read(query)]


async def open_channels(database: Database, guild_id: int) -> Sequence[int]:
    query = select(matches.c.open_in).where(matches.c.open_in > 0, matches.c.guild_id == guild_id)
    return [channel_id for (channel_id,) in await database.read(query)]


async def sleepers(database: Database) -> list[Sleeper]:
    """Every match that is open, or whose last message is not out yet."""
    columns = select(*(matches.c[name] for name in Sleeper._fields))
    query = union(
        columns.where(matches.c.open_in > 0), columns.where(matches.c.screens.is_not(None))
    )
    return [Sleeper(*row) for row in await database.read(query)]
