"""What `crazy8 doctor` checks. It changes nothing, and is safe beside a running bot."""

import os
from collections.abc import AsyncIterator
from enum import StrEnum
from pathlib import Path
from typing import Any

from sqlalchemy import func, select

from bot.cog import Crazy8
from bot.host.app import Crazy8Bot, invite_link
from bot.host.settings import ENV_FILE, Problem, Settings
from bot.host.startup import NO_TOKEN, PORTAL, opened, reaching_discord
from bot.store.database import Database, Unavailable
from bot.store.migrate import check_pages, location, revisions, sqlite_path, try_writing
from bot.store.schema import matches
from bot.ui.wording import Translator


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


Finding = tuple[Verdict, str, str]  # With its subject and its words.

# Discord adds fields of its own to a command, and leaves out those that are empty.
_COMPARED = ("name", "type", "description", "required", "value", "min_value", "max_value")


async def findings() -> AsyncIterator[Finding]:
    try:
        settings = Settings.load()
    except Problem as problem:
        yield Verdict.FAULT, "Settings", f"{problem}\nThe other checks need the settings."
        return
    yield Verdict.OK, "Settings", f"From the environment{_and_env_file()}"
    for subject, check in ("Database", _database), ("Token", _discord):
        try:
            async for finding in check(settings):
                yield finding
        except Problem as problem:
            yield Verdict.FAULT, subject, str(problem)


def _and_env_file() -> str:
    path = Path(ENV_FILE).resolve()
    return f" and {path}" if path.is_file() else f"; there is no {path}"


async def _database(settings: Settings) -> AsyncIterator[Finding]:
    async with opened(settings.database_url) as database:
        where = location(database)
        if database.is_sqlite and not _file_exists(sqlite_path(database)):
            yield Verdict.NOTE, "Database", f"{where} does not exist yet. crazy8 run creates it."
            return
        async with database.connect() as connection:  # Never committed.
            current, head = await revisions(connection)
            if database.is_sqlite:
                await check_pages(connection)
            if current:
                await try_writing(connection)
            elif not database.is_sqlite:
                await connection.exec_driver_sql("CREATE TABLE crazy8_doctor ()")
        if current != head:
            state = f"has schema version {current}" if current else "is empty"
            yield Verdict.NOTE, "Database", f"{where} {state}. crazy8 run takes it to {head}."
            return
        yield Verdict.OK, "Database", f"{where} is writable, with schema version {head}"
        yield await _set_aside(database)


def _file_exists(path: Path) -> bool:
    """Raises `Unavailable` if SQLite could not write it, or the files that it keeps beside it."""
    folder = next(parent for parent in path.parents if os.access(parent, os.F_OK))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise Unavailable(f"{folder} is not a folder that this user can write")
    if path.exists() and not os.access(path, os.W_OK):
        raise Unavailable("this user cannot write it")
    return path.exists()


async def _set_aside(database: Database) -> Finding:
    query = select(matches.c.id, func.count().over()).where(matches.c.set_aside)
    rows = await database.read(query.order_by(matches.c.id.desc()).limit(5))
    if not rows:
        return Verdict.OK, "Matches", "None was set aside as unreadable"
    newest = ", ".join(str(match_id) for match_id, _ in rows)
    words = (
        f"{rows[0][1]} set aside as unreadable. The newest: {newest}\n"
        "Their rows are kept and their channels can start again. The log says why."
    )
    return Verdict.NOTE, "Matches", words


class _Visitor(Crazy8Bot):
    """Logs in and knows the commands, but registers and uploads nothing."""

    async def setup_hook(self) -> None:
        await self.add_cog(Crazy8(self.services))


async def _discord(settings: Settings) -> AsyncIterator[Finding]:
    if not settings.token:
        raise Problem(NO_TOKEN)
    with reaching_discord(settings):
        async with _Visitor(settings, Database("sqlite:///never-opened")) as bot:
            await bot.login(settings.token.get_secret_value())
            assert bot.application
            application = bot.application
            yield Verdict.OK, "Token", f"Discord knows it as {bot.user}"
            registered = await bot.http.get_global_commands(application.id)
            ours = [
                await command.get_translated_payload(bot.tree, Translator())
                for command in bot.tree.get_commands()
            ]
    if _outline(registered) == _outline(ours):
        yield Verdict.OK, "Commands", "Registered and current"
    else:
        state = "Not those of this release" if registered else "Not registered yet"
        yield Verdict.FAULT, "Commands", f"{state}. Start the bot, which registers them."
    page = f"{PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        words = "Commands and presses go to an Interactions Endpoint URL, and never reach the bot."
        yield Verdict.FAULT, "Portal", f"{words}\nClear it under General Information at {page}"
    if application.bot_require_code_grant:
        words = "The invite link cannot work while Requires OAuth2 Code Grant is on."
        yield Verdict.FAULT, "Portal", f"{words}\nTurn it off under Bot at {page}"
    yield Verdict.OK, "Invite", invite_link(application.id)


def _outline(parts: list[Any]) -> dict[str, object]:
    return {
        part["name"]: (
            [part.get(key) or None for key in _COMPARED],
            _outline(part.get("options") or part.get("choices") or []),
        )
        for part in parts
    }
