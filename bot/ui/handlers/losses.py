"""What becomes of a table or a tournament when its channel or its server is gone.

Discord tells of a loss only once, so these wait for the database however long it takes.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.contests.tournament import entering
from bot.contests.tournament.state import NotAllowed, tournament_of
from bot.store import matches, places, tournaments
from bot.store.database import patiently
from bot.tables.commands import BOT, Refused
from bot.tables.stopping import Close
from bot.ui.handlers.request import Services


async def channel_gone(services: Services, channel_id: int) -> None:
    database = services.tables.database
    if tournament_id := await patiently(lambda: tournaments.current(database, channel_id)):
        await _cancel(services, tournament_id)
    for table_id in await patiently(lambda: places.showing_in(database, channel_id)):
        if not await patiently(partial(_rehouse, services, table_id, channel_id)):
            await patiently(partial(_close, services, table_id))


async def _rehouse(services: Services, table_id: int, lost: int) -> bool:
    """A tournament's table outlives its thread: it plays on in the tournament's channel."""
    with suppress(Refused, NotAllowed):
        table = await services.tables.find(table_id)
        if not table.ending and (tournament_id := tournament_of(table.contest)):
            tournament = await services.tournaments.get(tournament_id)
            if not tournament.outcome:
                await services.delivery.rehouse(table, lost, tournament.channel_id)
                services.tournament_messages.changed(tournament.id, tournament.guild_id)
                return True
    return False


async def _cancel(services: Services, tournament_id: int) -> None:
    with suppress(NotAllowed):  # It is over already.
        await patiently(partial(services.tournaments.change, tournament_id, entering.cancel))


async def _cancel_where(services: Services, gone: Callable[[int], bool]) -> None:
    database = services.tables.database
    for tournament_id, guild_id in await patiently(lambda: tournaments.unsettled(database)):
        if gone(guild_id):
            await _cancel(services, tournament_id)


async def server_gone(services: Services, guild_id: int) -> None:
    database = services.tables.database
    await _cancel_where(services, lambda each: each == guild_id)
    for match in await patiently(lambda: matches.open_matches(database, guild_id)):
        await patiently(partial(_close, services, match.id))


async def _close(services: Services, table_id: int) -> None:
    """End the match, keep its results, and send nothing more."""
    messages = None
    with suppress(Refused):
        if messages := await services.delivery.of_table(table_id):
            if messages.view.private:  # Its player can open it anywhere else.
                return
            messages.abandon()
        await services.tables.act(table_id, BOT, Close())
    if messages:
        messages.abandon()  # Only now that it has ended can its saved messages be dropped.


async def close_where_removed(services: Services, lacks: Callable[[int], bool]) -> None:
    """Close the matches in servers that removed the bot while it was down.

    `lacks` says whether a server is this shard's, and does not have the bot.
    """
    await _cancel_where(services, lacks)
    for match in await patiently(lambda: matches.open_matches(services.tables.database)):
        if match.guild_id and lacks(match.guild_id):
            with suppress(Refused):
                messages = await patiently(partial(services.delivery.of_table, match.id))
                had_bot = messages and messages.shown.with_bot
                # Format 1 did not say whether the bot was there, so close it only if paused.
                if had_bot or (messages and had_bot is None and messages.view.paused):
                    await patiently(partial(_close, services, match.id))
