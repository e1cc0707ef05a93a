"""The first page: the rules, clock and language that a server's tables start with."""

from contextlib import suppress
from typing import Any

from bot.store import channel_rules, matches, rule_sets, servers
from bot.store.servers import Defaults
from bot.tables.commands import BOT, Command, Refused
from bot.tables.lobby import NewDefaults, SetLanguage
from bot.ui.handlers.request import Request
from bot.ui.handlers.rules import Edit, edited
from bot.ui.handlers.settings.pages import audited, picked, show
from bot.ui.screens.rules.editor import GAME
from bot.ui.screens.settings import defaults as screens
from bot.ui.wording import language_of


async def panel(request: Request, *control: str) -> None:
    """Show the server's defaults, after changing them if one of their controls was used."""
    defaults, edit = await servers.defaults(request.database, request.guild_id), Edit(GAME)
    if control == ("language",):
        (code,) = picked(request)
        language = None if code == screens.AUTOMATIC else code
        defaults = await _change(request, defaults, "language", language)
        spoken = language or language_of(request.interaction.guild_locale)
        await _tell_tables(request, SetLanguage(spoken))
    elif control:
        if not (made := await edited(request, defaults.rules, *control)):
            return
        edit = made
    if edit.rules:
        defaults = await _change(request, defaults, "rules", edit.rules)
    if edit.turn_seconds:
        defaults = await _change(request, defaults, "turn_seconds", edit.turn_seconds)
    await _show(request, defaults, edit)


async def fix(request: Request, fixed: str) -> None:
    """The button says which way, so a second press or a second manager does not undo the first."""
    defaults = await servers.defaults(request.database, request.guild_id)
    await _show(request, await _change(request, defaults, "fixed", fixed == "1"), Edit(GAME))


async def _change(request: Request, before: Defaults, field: str, value: Any) -> Defaults:
    after = before._replace(**{field: value})
    if after != before:
        in_force = {"rules": after.rules.to_dict(), "turn_seconds": _turn_seconds(request, after)}
        entry = audited(request, field, None, **after._asdict() | in_force)
        # New rules or a new clock reach every channel, whatever a host last set there.
        reach = [channel_rules.forget_all(request.guild_id)] * (field in ("rules", "turn_seconds"))
        await servers.set_defaults(request.database, request.guild_id, after, entry, *reach)
        if field != "language":
            seconds = _turn_seconds(request, after)
            await _tell_tables(request, NewDefaults(after.rules, seconds, after.fixed))
    return after


async def _show(request: Request, defaults: Defaults, edit: Edit) -> None:
    sets = await rule_sets.of_server(request.database, request.guild_id)
    seconds = _turn_seconds(request, defaults)
    await show(
        request, screens.panel(request.say, defaults, seconds, edit.part, sets, edit.objection)
    )


def _turn_seconds(request: Request, defaults: Defaults) -> float:
    return defaults.turn_seconds or request.services.turn_seconds


async def _tell_tables(request: Request, command: Command) -> None:
    for match in await matches.open_matches(request.database, request.guild_id):
        with suppress(Refused):
            await request.tables.act(match.id, BOT, command)
