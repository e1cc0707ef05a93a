"""Saved queues, corners and alerts."""

import logging
from collections.abc import Collection
from dataclasses import fields, replace
from typing import NamedTuple

import msgspec
from sqlalchemy import bindparam, delete, exists, false, insert, or_, select, true, update

from crazy8.features.play_now import alerts
from crazy8.features.play_now.alerts import Subscriber
from crazy8.features.play_now.state import Queue
from crazy8.store.database import Database, Guarded, Step, run
from crazy8.store.people import rows_of
from crazy8.store.removals import delete_rows
from crazy8.store.schema import (
    bans,
    corners,
    locations,
    matches,
    queue_alerts,
    queue_places,
    queues,
    seats,
)
from crazy8.tables.saved import DAMAGE, to_json
from engine import Rules

log = logging.getLogger(__name__)

MOST_CANDIDATES = 50  # An alert reads this many subscribers, as some will be at a table.

_READ = select(queues.c.version, queues.c.state).where(queues.c.guild_id == bindparam("guild"))
_NEXT_VERSION = update(queues).where(
    queues.c.guild_id == bindparam("guild"), queues.c.version == bindparam("was")
)
_SUBSCRIBERS = select(*queue_alerts.c[Subscriber._fields])


class Corner(NamedTuple):
    """A row of `corners`."""

    guild_id: int
    id: int
    channel_id: int
    language: str
    message_id: int | None = None
    posts: int = 0
    idle: bool = False


_CORNERS = select(*corners.c[Corner._fields]).where(corners.c.channel_id.is_not(None))


async def queue(database: Database, guild_id: int) -> Queue:
    """A queue that cannot be read is begun again, since its places last only minutes."""
    for version, state in await database.read(_READ, guild=guild_id):
        try:
            return replace(_load(state), guild_id=guild_id, version=version)
        except DAMAGE:
            log.warning("The saved queue of server %d is damaged, and is taken as empty", guild_id)
            return Queue(guild_id=guild_id, version=version)
    return Queue(guild_id=guild_id)


def _load(state: str) -> Queue:
    data = msgspec.json.decode(state)
    data["game"]["rules"] = Rules.from_dict(data["game"]["rules"])
    return msgspec.convert(data, Queue, strict=False)


def _dump(queue: Queue) -> str:
    game = {"rules": queue.game.rules.to_dict(), "turn_seconds": queue.game.turn_seconds}
    return to_json(
        {each.name: getattr(queue, each.name) for each in fields(queue)} | {"game": game}
    )


def save(before: Queue, after: Queue) -> list[Step]:
    """Steps that conflict if the queue has changed, or if someone new to it is in another."""
    guild_id, was = before.guild_id, before.version
    values = {"version": was + 1, "state": _dump(after)}
    row: Step = Guarded(_NEXT_VERSION, values | {"guild": guild_id, "was": was})
    if not was:
        row = run(insert(queues), guild_id=guild_id, **values)
    if before.user_ids == after.user_ids:
        return [row]
    gone = (
        queue_places.c.guild_id == guild_id,
        queue_places.c.user_id.not_in(before.user_ids & after.user_ids),
    )
    new = after.user_ids - before.user_ids
    return [
        row,
        run(delete(queue_places).where(*gone)),
        *(run(insert(queue_places), user_id=user_id, guild_id=guild_id) for user_id in new),
    ]


async def server_of(database: Database, user_id: int) -> int | None:
    """Where this person is waiting."""
    rows = await database.read(select(queue_places.c.guild_id).filter_by(user_id=user_id))
    return rows[0].guild_id if rows else None


def unlist(user_id: int, guild_id: int) -> Step:
    return run(delete(queue_places).filter_by(user_id=user_id, guild_id=guild_id))


async def servers_waiting(database: Database) -> list[int]:
    return [row.guild_id for row in await database.read(select(queue_places.c.guild_id).distinct())]


async def recent_matches(database: Database, user_id: int, since: float, most: int) -> list[int]:
    """The ids of this person's public matches in any server that are open or ended lately."""
    query = (
        select(matches.c.id)
        .join_from(seats, matches, seats.c.match_id == matches.c.id)
        .where(seats.c.user_id == user_id, matches.c.private == false(), matches.c.guild_id != 0)
        .where(or_(matches.c.open == true(), matches.c.saved_at > since))
        .order_by(matches.c.saved_at.desc())
    )
    return [row.id for row in await database.read(query.limit(most))]


async def tables_in(
    database: Database, channel_ids: Collection[int]
) -> dict[int, tuple[int, float]]:
    """By channel, the id of the open table that has it, and when that last changed."""
    query = (
        select(locations.c.current_in, matches.c.id, matches.c.saved_at)
        .join_from(locations, matches, locations.c.match_id == matches.c.id)
        .where(locations.c.current_in.in_(channel_ids), matches.c.open == true())
    )
    return {row.current_in: (row.id, row.saved_at) for row in await database.read(query)}


async def corner(database: Database, guild_id: int) -> Corner | None:
    rows = await database.read(_CORNERS.where(corners.c.guild_id == guild_id))
    return Corner(*rows[0]) if rows else None


async def all_corners(database: Database) -> list[Corner]:
    return [Corner(*row) for row in await database.read(_CORNERS)]


def put_corner(new: Corner) -> list[Step]:
    old = delete(corners).filter_by(guild_id=new.guild_id)
    return [run(old), run(insert(corners), **new._asdict())]


def save_corner(changed: Corner) -> Step:
    """It changes nothing once another corner has taken this one's place."""
    it = update(corners).filter_by(guild_id=changed.guild_id, id=changed.id)
    return run(it.values(message_id=changed.message_id, posts=changed.posts, idle=changed.idle))


def take_down(old: Corner) -> Step:
    return run(update(corners).filter_by(guild_id=old.guild_id, id=old.id).values(channel_id=None))


async def subscriber(database: Database, guild_id: int, user_id: int) -> Subscriber | None:
    rows = await database.read(_SUBSCRIBERS.filter_by(guild_id=guild_id, user_id=user_id))
    return Subscriber(*rows[0]) if rows else None


async def candidates(database: Database, guild_id: int) -> list[Subscriber]:
    """Subscribers who are neither banned nor in a queue, the longest without an alert first."""
    each = queue_alerts.c
    query = _SUBSCRIBERS.where(
        each.guild_id == guild_id,
        each.wanted == true(),
        each.ignored < alerts.MOST_IGNORED,
        ~exists().where(bans.c.guild_id == guild_id, bans.c.user_id == each.user_id),
        ~exists().where(queue_places.c.user_id == each.user_id),
    )
    rows = await database.read(query.order_by(each.alerted_at).limit(MOST_CANDIDATES))
    return [Subscriber(*row) for row in rows]


def add_subscriber(guild_id: int, new: Subscriber) -> Step:
    return run(insert(queue_alerts), guild_id=guild_id, **new._asdict())


def update_subscriber(guild_id: int, changed: Subscriber, *fields: str) -> Step:
    """Only these fields are written, so that an alert cannot undo a person's own choice."""
    it = update(queue_alerts).filter_by(guild_id=guild_id, user_id=changed.user_id)
    return run(it.values({name: getattr(changed, name) for name in fields}))


def erase_person(user_id: int) -> list[Step]:
    return rows_of(user_id, queue_places, queue_alerts)


async def erase_server(database: Database, guild_id: int) -> None:
    tables = queues, queue_places, queue_alerts, corners
    await delete_rows(database, guild_id, *(table.c.guild_id for table in tables))
