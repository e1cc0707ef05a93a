"""What the handlers of every section share."""

from typing import Any, cast

from bot.store import audit
from bot.store.database import Step
from bot.tables.commands import Reason, Refused
from bot.ui.components import Screen
from bot.ui.handlers.request import Request
from bot.ui.screens.settings.frame import sections


async def show(request: Request, screen: Screen) -> None:
    """Settings stay in one private message, which each press redraws."""
    await request.show(screen)


def picked(request: Request) -> list[str]:
    """The values chosen in the menu that was used."""
    return list(cast(dict[str, Any], request.interaction.data).get("values", ()))


def chosen_section(request: Request) -> str:
    (section,) = picked(request)
    if section not in [option.value for option in sections(request.say)]:
        raise Refused(Reason.OUTDATED)
    return section


def audited(
    request: Request, action: str, target: audit.Person | None = None, **details: object
) -> Step:
    """A step that lists this request among what the server's managers did."""
    manager = audit.Person(request.user_id, request.actor.name)
    entry = audit.Entry(request.tables.now(), manager, action, target, details)
    return audit.record(request.guild_id, entry)
