"""The first page: the rules, clock and language that a server's tables start with."""

from contextlib import suppress
from typing import Any

from bot.store import channel_rules, matches, servers
from bot.store.servers import Defaults
from bot.tables.commands import BOT, Command, Refused
from bot.tables.lobby import NewDefaults, SetLanguage
from bot.ui.handlers.request import Request
from bot.ui.handlers.rules import chosen_rules, chosen_values
from bot.ui.handlers.settings.pages import audited, show
from bot.ui.screens.settings import defaults as screens
from bot.ui.wording import language_of
from engine import Rules


async def panel(request: Request, what: str | None = None) -> None:
    """Show the server's defaults, after changing `what` if it is given."""
    values = await chosen_values(request, what) if what else []
    if values is None:
        return
    defaults = await servers.defaults(request.database, request.guild_id)
    if what == "language":
        language = None if values[0] == screens.AUTOMATIC else values[0]
        defaults = await _change(request, defaults, "language", language)
        spoken = language or language_of(request.interaction.guild_locale)
        await _tell_tables(request, SetLanguage(spoken))
    elif what:
        choice = chosen_rules(defaults.rules, what, values)
        field = "rules" if isinstance(choice, Rules) else "turn_seconds"
        defaults = await _change(request, defaults, field, choice)
    await _show(request, defaults)


async def fix(request: Request, fixed: str) -> None:
    """The button says which way, so a second press or a second manager does not undo the first."""
    defaults = await servers.defaults(request.database, request.guild_id)
    await _show(request, await _change(request, defaults, "fixed", fixed == "1"))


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


async def _show(request: Request, defaults: Defaults) -> None:
    await show(request, screens.panel(request.say, defaults, _turn_seconds(request, defaults)))


def _turn_seconds(request: Request, defaults: Defaults) -> float:
    return defaults.turn_seconds or request.services.turn_seconds


async def _tell_tables(request: Request, command: Command) -> None:
    for match in await matches.open_matches(request.database, request.guild_id):
        with suppress(Refused):
            await request.tables.act(match.id, BOT, command)
