"""Erasing a person from every match, and then from the standings."""

from bot.store import people, places
from bot.tables.commands import Actor, Refused
from bot.tables.seating import Forget
from bot.tables.service import Tables


async def forget(tables: Tables, user_id: int) -> None:
    """Safe to run again if the database fails part of the way."""
    database = tables.database
    for match_id in await people.matches_of(database, user_id):
        try:
            await tables.amend(match_id, Actor(user_id), Forget(), places.erase_messages(match_id))
        except Refused:
            await database.write(people.blank(match_id), places.erase_messages(match_id))
    await people.erase(database, user_id)
