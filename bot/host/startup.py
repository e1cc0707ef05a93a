"""Opening the database and reaching Discord, with each failure put in the host's words."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiohttp
import discord
import yarl

from bot.host.settings import ENV_FILE, Problem, Settings
from bot.store.database import Database, Unavailable, async_url
from bot.store.migrate import TooNew, location

PORTAL = "https://discord.com/developers/applications"
WHERE_TOKENS_ARE = f"At {PORTAL}, open or create an application, then Bot, then Reset Token."
NO_TOKEN = f"DISCORD_TOKEN is not set, in the environment or in {ENV_FILE}.\n{WHERE_TOKENS_ARE}"


@asynccontextmanager
async def opened(url: str, setting: str = "CRAZY8_DATABASE_URL") -> AsyncIterator[Database]:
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
        advice = (
            f"Check {setting}, and that this user can write the file, any -wal and -shm beside it, "
            "and their folder. If the file is damaged, restore a backup."
            if database.is_sqlite
            else f"Check {setting}, that the server is up, and that its user owns the database."
        )
        raise Problem(
            f"Cannot use the database at {location(database)}: {error}\n{advice}"
        ) from None
    finally:
        await database.close()


def existing_file(url: str, otherwise: str) -> Path:
    """The SQLite database, for a command that needs one. `otherwise` is advice for PostgreSQL."""
    parts = async_url(url)
    if parts.get_backend_name() != "sqlite":
        raise Problem(f"The database is PostgreSQL. {otherwise}")
    path = Path(parts.database or "").resolve()
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a forbidden folder.)
        raise Problem(
            f"Found no database at {path}. "
            "Run this in the bot's folder and as its user, or set CRAZY8_DATABASE_URL."
        )
    return path


@contextmanager
def reaching_discord(settings: Settings) -> Iterator[None]:
    """Aim discord.py as the settings say. Its failures to log in come out as `Problem`."""
    if settings.api_url:
        discord.http.Route.BASE = str(settings.api_url).rstrip("/")
    host = yarl.URL(discord.http.Route.BASE).host
    check = "Check the network, and CRAZY8_API_URL if it is set."
    try:
        yield
    except discord.LoginFailure:
        raise Problem(
            f"Discord rejected DISCORD_TOKEN. Start again with a new one.\n{WHERE_TOKENS_ARE}"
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
