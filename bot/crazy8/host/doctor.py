"""What `crazy8 doctor` checks. It is safe beside a running bot, and changes nothing unasked."""

import os
from collections.abc import AsyncIterator
from enum import StrEnum
from pathlib import Path

import discord
from sqlalchemy import Connection, func, select

from crazy8.database import opened
from crazy8.extension import Crazy8
from crazy8.host.channel_check import try_screens
from crazy8.host.client import Crazy8Bot, invite_link
from crazy8.host.commands import command_payloads, outline, registered_commands
from crazy8.host.env_file import ENV_FILE, others_can_read, oversights, read_settings
from crazy8.host.installs import add_app_asks, add_app_lacks, fix_add_app
from crazy8.host.startup import NO_TOKEN, PORTAL, reaching_discord
from crazy8.settings import Problem, Settings
from crazy8.store.backups import daily_backups
from crazy8.store.database import Database, Unavailable
from crazy8.store.migrate import check_pages, location, revisions, sqlite_path, try_writing
from crazy8.store.schema import matches


class Verdict(StrEnum):
    """How a check came out. Only a fault makes the command fail."""

    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


Finding = tuple[Verdict, str, str]  # The strings are what was checked and what was found.


async def findings(fix: bool = False, channel_id: int | None = None) -> AsyncIterator[Finding]:
    """With `fix`, `.env` and the Add App button are put right. Screens are tried in the channel."""
    if others_can_read():
        yield _readable_env_file(fix)
    try:
        settings = read_settings()
    except Problem as problem:
        yield Verdict.FAULT, "Settings", f"{problem}\nThe other checks need the settings."
        return
    yield Verdict.OK, "Settings", f"From the environment{_and_env_file()}"
    for oversight in oversights():
        yield Verdict.NOTE, "Settings", oversight
    yield _privacy(settings)
    for subject, check in (
        ("Database", _database(settings)),
        ("Token", _discord(settings, fix, channel_id)),
    ):
        try:
            async for finding in check:
                yield finding
        except Problem as problem:
            yield Verdict.FAULT, subject, str(problem)


def _readable_env_file(fix: bool) -> Finding:
    path = Path(ENV_FILE).resolve()
    advice = "To put that right: crazy8 doctor --fix"
    if fix:
        try:
            path.chmod(0o600)
            return Verdict.NOTE, "Secrets", f"Changed {path} so that only its owner can read it."
        except OSError as error:
            advice = f"That could not be changed: {error.strerror}. As its owner: chmod o-r {path}"
    return Verdict.FAULT, "Secrets", f"Other users can read {path}, and any token in it.\n{advice}"


def _privacy(settings: Settings) -> Finding:
    if settings.privacy_url:
        return Verdict.OK, "Privacy", f"/crazy8 privacy links to {settings.privacy_url}"
    return Verdict.NOTE, "Privacy", "Discord requires a privacy policy. Set CRAZY8_PRIVACY_URL."


def _and_env_file() -> str:
    path = Path(ENV_FILE).resolve()
    return f" and {path}" if path.is_file() else f"; there is no {path}"


async def _database(settings: Settings) -> AsyncIterator[Finding]:
    async with opened(settings.database_url) as database:
        where = location(database)
        if database.is_sqlite and not _file_exists(sqlite_path(database)):
            yield Verdict.NOTE, "Database", f"{where} does not exist yet. crazy8 run creates it."
            return
        current, head = await database.run(_try_out)
        if current != head:
            state = f"has schema version {current}" if current else "is empty"
            yield Verdict.NOTE, "Database", f"{where} {state}. crazy8 run takes it to {head}."
            return
        yield Verdict.OK, "Database", f"{where} is writable, with schema version {head}"
        yield await _set_aside(database)
        if database.is_sqlite:
            yield _backups(sqlite_path(database), settings.daily_backups)


def _try_out(connection: Connection) -> tuple[str | None, str | None]:
    """Read and write without committing, and give the schema's version and this release's."""
    current, head = revisions(connection)
    is_sqlite = connection.dialect.name == "sqlite"
    if is_sqlite:
        check_pages(connection)
    if current:
        try_writing(connection)
    elif not is_sqlite:
        connection.exec_driver_sql("CREATE TABLE crazy8_doctor ()")
    return current, head


def _backups(path: Path, keep: int) -> Finding:
    if not keep:
        return Verdict.NOTE, "Backups", "Daily backups are off: CRAZY8_DAILY_BACKUPS is 0."
    if made := daily_backups(path):
        return Verdict.OK, "Backups", f"The newest daily one is {made[-1]}"
    return Verdict.NOTE, "Backups", "No daily one yet. The bot makes them, and logs any failure."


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
        return Verdict.OK, "Matches", "None was set aside"
    newest = ", ".join(str(match_id) for match_id, _ in rows)
    words = (
        f"{rows[0][1]} set aside. The newest: {newest}\n"
        "Their rows are kept and their channels can start again. The log says why."
    )
    return Verdict.NOTE, "Matches", words


class _Visitor(Crazy8Bot):
    """Logs in and knows the commands, but registers and uploads nothing."""

    async def setup_hook(self) -> None:
        await self.add_cog(Crazy8(self, self.game))


async def _discord(settings: Settings, fix: bool, channel_id: int | None) -> AsyncIterator[Finding]:
    if not settings.token:
        raise Problem(NO_TOKEN)
    with reaching_discord(settings):
        async with _Visitor(settings, Database("sqlite:///never-opened")) as bot:
            await bot.login(settings.token)
            assert bot.application
            application = bot.application
            yield Verdict.OK, "Token", f"Discord knows it as {bot.user}"
            if fix and any(add_app_lacks(application)):
                application = await fix_add_app(application)
                yield Verdict.NOTE, "Add App", "Changed what the button asks for."
            registered = await registered_commands(bot)
            ours = await command_payloads(bot, application)
            if channel_id:
                async for taken, words in try_screens(bot, channel_id):
                    yield Verdict.OK if taken else Verdict.FAULT, "Screens", words
    yield _commands(outline(registered), outline(ours))
    page = f"{PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        words = "Commands and presses go to an Interactions Endpoint URL, and never reach the bot."
        yield Verdict.FAULT, "Portal", f"{words}\nClear it under General Information at {page}"
    if application.bot_require_code_grant:
        words = "The invite link cannot work while Requires OAuth2 Code Grant is on."
        yield Verdict.FAULT, "Portal", f"{words}\nTurn it off under Bot at {page}"
    yield _add_app(application)
    yield _user_install(application, page)
    yield Verdict.OK, "Invite", invite_link(application.id)


def _commands(registered: dict[str, object], ours: dict[str, object]) -> Finding:
    if registered == ours:
        return Verdict.OK, "Commands", "Registered and current"
    if others := sorted(registered.keys() - ours.keys()):
        words = (
            f"This token has commands that are not the game's: {', '.join(others)}.\n"
            "crazy8 run would delete them. If the game is loaded into your own bot, sync there."
        )
        return Verdict.NOTE if registered.keys() > ours.keys() else Verdict.FAULT, "Commands", words
    stale = "Not those of this release and these install settings"
    state = stale if registered else "Not registered yet"
    return Verdict.FAULT, "Commands", f"{state}. Start the bot, which registers them."


def _add_app(application: discord.AppInfo) -> Finding:
    no_bot, permissions = add_app_lacks(application)
    advice = "To put that right: crazy8 doctor --fix"
    if no_bot:
        return Verdict.FAULT, "Add App", f"The button does not add the bot to a server.\n{advice}"
    if permissions:
        words = f"The button does not ask for {', '.join(permissions)}."
        return Verdict.NOTE, "Add App", f"{words}\n{advice}"
    if add_app_asks(application):
        return Verdict.OK, "Add App", "The button adds the bot, with its permissions"
    return Verdict.OK, "Add App", "Discord's own install link is not in use"


def _user_install(application: discord.AppInfo, page: str) -> Finding:
    if application.user_integration_config:
        return Verdict.OK, "DMs", "User install is on, for direct messages and group chats"
    words = (
        "User install is off, so people can play only in servers that have the bot.\n"
        f"To switch it on, tick User Install under Installation at {page} and restart the bot."
    )
    return Verdict.NOTE, "DMs", words
