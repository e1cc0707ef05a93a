"""Voiding a match."""

from bot.standings import history, voiding
from bot.store.database import Unavailable
from bot.ui.handlers.request import Request
from bot.ui.handlers.settings.pages import audited, picked, typed
from bot.ui.screens.settings import voiding as screens

MOST_DIGITS = 9  # A match's number is a 32-bit integer.


async def choose(request: Request, user_id: str = "0", page: str | None = None) -> None:
    """With no page, the press came from another page, and a value picked is not a player."""
    chosen = picked(request) if page else []
    await _list(request, int(chosen[0] if chosen else user_id), int(page or 0))


async def ask(request: Request) -> None:
    say = request.say
    label = say("The match's number, as in its history")
    number = next(iter(picked(request)), None) or await typed(request, say("Find by number"), label)
    if number is None:
        return
    number, found = number.removeprefix("#"), []
    if number.isdecimal() and len(number) <= MOST_DIGITS:
        found = await history.between(request.database, request.scope, int(number), int(number))
    if found and not found[0].void:
        await request.show(screens.confirm(say, found[0]))
    else:
        await _list(request, note=_not_there(request))


async def void(request: Request, number: str) -> None:
    say = request.say
    await request.show(screens.recounting(say))
    note = _not_there(request)
    try:
        entry = audited(request, "void", number=int(number))
        if await voiding.void(request.database, request.scope, int(number), entry):
            note = say(
                "Match {number} is void, and the standings are counted again.", number=number
            )
    except Unavailable:
        note = say("I can't save just now, so that did not go through. Try again shortly.")
    await _list(request, note=note)


def _not_there(request: Request) -> str:
    say = request.say
    return say("No match here has that number, or it is void already.")


async def _list(
    request: Request, user_id: int = screens.EVERYONE, page: int = 0, note: str | None = None
) -> None:
    past = await history.page_of(request.database, request.scope, user_id or None, page)
    await request.show(screens.matches(request.say, past, user_id, note))
