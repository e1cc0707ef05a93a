"""Erasing a person from every match, and then from the standings."""

from functools import partial

from bot.store import matches, people
from bot.store.database import Conflict
from bot.tables import seating
from bot.tables.rooms import Rooms
from bot.tables.table import Reason, Refused, Table


async def forget(rooms: Rooms, user_id: int) -> None:
    """Safe to run again if the database fails part of the way."""
    await people.drop_screens(rooms.database, user_id)
    for match_id in await people.matches_of(rooms.database, user_id):
        while not await _forget_in(rooms, match_id, user_id):
            pass
    await people.erase(rooms.database, user_id)


async def _forget_in(rooms: Rooms, match_id: int, user_id: int) -> bool:
    try:
        table = await rooms.find(match_id)
    except Refused:
        await rooms.database.write(matches.set_aside(match_id), people.blank(match_id))
        return True
    try:
        if rooms.holds(table) or (rooms.ours(table.guild_id) and not table.ending):
            await rooms.update(table.channel_id, partial(_forget_held, match_id, user_id))
        else:  # Long over, or another process's, which reloads when it next writes.
            await rooms.commit(table, seating.forget(table, rooms.now(), user_id))
    except (Conflict, Refused):
        return False
    return True


def _forget_held(match_id: int, user_id: int, table: Table | None, now: float) -> Table:
    if not table or table.id != match_id:
        raise Refused(Reason.OUTDATED)
    return seating.forget(table, now, user_id)
