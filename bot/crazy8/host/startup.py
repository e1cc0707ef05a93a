"""Finding the database and reaching Discord, with each failure put in the host's words."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord
import yarl

from crazy8.host.env_file import ENV_FILE
from crazy8.settings import Problem, Settings
from crazy8.store.urls import driver_url

PORTAL = "https://discord.com/developers/applications"
WHERE_TOKENS_ARE = f"At {PORTAL}, open or create an application, then Bot, then Reset Token."
NO_TOKEN = f"DISCORD_TOKEN is not set, in the environment or in {ENV_FILE}.\n{WHERE_TOKENS_ARE}"


def sqlite_file(url: str, otherwise: str) -> Path:
    """Where the SQLite database belongs. `otherwise` is advice for PostgreSQL."""
    parts = driver_url(url)
    if parts.get_backend_name() != "sqlite":
        raise Problem(f"The database is PostgreSQL. {otherwise}")
    return Path(parts.database or "").resolve()


def existing_file(url: str, otherwise: str) -> Path:
    """The SQLite file, for a command that needs it to exist."""
    path = sqlite_file(url, otherwise)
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
        discord.http.Route.BASE = settings.api_url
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
        why = f"Error {error.code}: {error.text[:300]}" if error.code else check
        raise Problem(f"{host} answered {error.status} while we were starting. {why}") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, OSError) as error:
        unreachable = Problem(f"Cannot reach Discord at {host}. {check}")
        raise _tls_problem(error) or unreachable from None
    except Problem as problem:  # `launch_shard` raises this while the real cause is handled.
        raise _tls_problem(problem.__context__) or problem from None


def _tls_problem(error: BaseException | None) -> Problem | None:
    if not isinstance(error, aiohttp.ClientSSLError):
        return None
    if not isinstance(cause := error.__cause__, ssl.SSLCertVerificationError):
        return Problem(
            f"No secure connection could be made to {error.host}: {cause}\n"
            "Check any proxy, and CRAZY8_API_URL and CRAZY8_GATEWAY_URL if they are set."
        )
    return Problem(
        f"The certificate of {error.host} could not be verified: {cause.verify_message}\n"
        "Check this machine's date, and that it has root certificates: the ca-certificates "
        'package on Linux, or Python\'s "Install Certificates.command" on macOS. If a proxy or '
        "antivirus inspects traffic, set SSL_CERT_FILE in the environment to its certificate."
    )
