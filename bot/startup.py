"""Opening the database and reaching Discord, with each failure put in the host's words."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.settings import ENV_FILE, Problem, Settings
from bot.store.database import Database, Unavailable
from bot.store.migrate import TooNew, location

PORTAL = "https://discord.com/developers/applications"
WHERE_TOKENS_ARE = f"At {PORTAL}, open or create an application, then Bot, then Reset Token."
NO_TOKEN = f"DISCORD_TOKEN is not set, in the environment or in {ENV_FILE}.\n{WHERE_TOKENS_ARE}"


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    """The database, not yet migrated. Its failures come out as `Problem`."""
    try:
        database = Database(url)
    except ModuleNotFoundError:
        raise Problem("PostgreSQL needs the postgres extra: pip install '.[postgres]'") from None
    try:
        yield database
    except TooNew:
        raise Problem(
            f"The database at {location(database)} is from a newer release of crazy8, and was "
            "left untouched. Upgrade crazy8, or restore a backup made by this release."
        ) from None
    except Unavailable as error:
        raise Problem(
            f"Cannot use the database at {location(database)}: {error}\n"
            "Check that it can be written, or point CRAZY8_DATABASE_URL at one that can."
        ) from None
    finally:
        await database.close()


@contextmanager
def reaching_discord(settings: Settings) -> Iterator[None]:
    """Aim discord.py as the settings say. Its failures to log in come out as `Problem`."""
    if settings.api_url:
        discord.http.Route.BASE = str(settings.api_url).rstrip("/")
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.gateway_url))
    host = yarl.URL(discord.http.Route.BASE).host
    check = "Check the network, and CRAZY8_API_URL if it is set."
    try:
        yield
    except discord.LoginFailure:
        raise Problem(
            f"Discord rejected DISCORD_TOKEN. Set a new one.\n{WHERE_TOKENS_ARE}"
        ) from None
    except discord.ConnectionClosed as error:
        advice = {
            4004: f"It rejected DISCORD_TOKEN. {WHERE_TOKENS_ARE}",
            4010: "Check CRAZY8_SHARD_COUNT and CRAZY8_SHARD_IDS.",
            4011: "It wants more shards: raise CRAZY8_SHARD_COUNT, or leave it unset.",
        }.get(error.code, "Start the bot again.")
        raise Problem(f"Discord closed the connection (code {error.code}). {advice}") from None
    except discord.HTTPException as error:
        raise Problem(f"{host} answered {error.status} while we were starting. {check}") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, OSError):
        raise Problem(f"Cannot reach Discord at {host}. {check}") from None
