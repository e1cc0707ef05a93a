"""Refusing new tables while the process is overloaded."""

from contextlib import suppress
from time import monotonic

from crazy8.ui.delivery.api import Undelivered
from crazy8.ui.handlers.request import Request

TOO_LATE_SECONDS = 2.5  # Discord takes no answer after three.


class Busy(Exception):
    """There is no room for a new table just now, and nothing was done."""


def need_room(request: Request) -> None:
    if request.services.overload.turns_away():
        raise Busy


def is_turned_away(request: Request) -> bool:
    """It asks memory alone. Where a table is on, the request may be a way back to that table."""
    here = request.delivery.shown_in(request.channel_id)
    return all(each.view.ending for each in here) and request.services.overload.turns_away()


def words(request: Request) -> str:
    return request.say("I am too busy for a new table just now. Try again in a minute.")


async def turn_away(request: Request) -> None:
    """One small request. A flood of these takes turns, so that presses at tables pass it."""
    asked = monotonic()
    async with request.services.refusals:
        if monotonic() - asked < TOO_LATE_SECONDS:
            answer = request.interaction.response.send_message(words(request), ephemeral=True)
            with suppress(Undelivered):
                await request.delivery.api.attempt(answer)
