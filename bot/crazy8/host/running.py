"""The life of the process: logging, start-up, and a clean stop."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext

import yarl
from discord.gateway import DiscordWebSocket

from crazy8.database import prepared_database
from crazy8.host.client import Crazy8Bot
from crazy8.host.frugal import limit_threads
from crazy8.host.heartbeat import Heartbeat
from crazy8.host.startup import NO_TOKEN, reaching_discord
from crazy8.host.stopping import until_stopped
from crazy8.settings import Problem, Settings
from crazy8.store.database import Database

if sys.platform == "win32":
    new_event_loop = asyncio.SelectorEventLoop  # psycopg cannot use the default one there.
else:
    from uvloop import new_event_loop as new_event_loop

log = logging.getLogger(__name__)

FEW_LOGINS = 200  # Of the 1,000 that Discord allows a day.

MakeBot = Callable[[Settings, Database], Crazy8Bot]


async def run_until_stopped(
    settings: Settings, accepted: Callable[[str], None] | None, make_bot: MakeBot = Crazy8Bot
) -> None:
    """Until SIGTERM or Ctrl-C. `accepted` is given the token once Discord has taken it."""
    _start_logging()
    limit_threads()
    await until_stopped(_run(settings, accepted, make_bot))
    log.info("Stopped. Every match is saved.")


async def _run(
    settings: Settings, accepted: Callable[[str], None] | None, make_bot: MakeBot
) -> None:
    if not settings.token:
        raise Problem(NO_TOKEN)
    token = settings.token
    async with prepared_database(settings) as database:
        with Heartbeat(settings, database) as heartbeat, reaching_discord(settings):
            async with make_bot(settings, database) as bot, _monitored(bot, settings):
                heartbeat.follow(bot)
                await bot.login(token)
                if accepted:
                    accepted(token)
                await _prepare_shards(bot, settings)
                connected = asyncio.create_task(bot.connect())
                try:
                    # On Python 3.11, a shard can swallow a cancellation that meets it connecting.
                    await asyncio.shield(connected)
                finally:
                    connected.cancel()


def _monitored(bot: Crazy8Bot, settings: Settings) -> AbstractAsyncContextManager[None]:
    if not settings.metrics_port:
        return nullcontext()
    from crazy8.host.metrics import monitored  # Its web server and client take 3 MB.

    return monitored(bot, settings)


async def _prepare_shards(bot: Crazy8Bot, settings: Settings) -> None:
    # Left to ask for the count itself, discord.py would ignore CRAZY8_GATEWAY_URL.
    recommended, url, logins = await bot.http.get_bot_gateway()
    bot.shard_count = bot.shard_count or recommended
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url or url)
    # Discord resets the token when the logins run out, so a crash loop must make them last.
    left, needed = logins["remaining"], len(bot.shard_ids or range(bot.shard_count))
    if left < FEW_LOGINS + needed:
        wait = logins["reset_after"] / 1000 * needed / max(left, needed)
        log.warning("Discord allows only %d more logins today. Waiting %.0f s.", left, wait)
        await asyncio.sleep(wait)


def _start_logging() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)-7s %(message)s")
    for chatty in ("discord", "alembic"):
        logging.getLogger(chatty).setLevel(logging.WARNING)

    def without_traceback(record: logging.LogRecord) -> bool:
        record.exc_info = None  # A dropped connection is routine, and discord.py reconnects.
        return True

    logging.getLogger("discord.shard").addFilter(without_traceback)
