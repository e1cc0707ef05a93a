"""The one way in: every command and press is throttled, handled and answered here."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from time import perf_counter
from typing import ParamSpec

from crazy8.store.database import Conflict, Unavailable
from crazy8.tables.commands import Reason, Refused
from crazy8.ui.handlers import access, busy, opening, play, ready_check
from crazy8.ui.handlers.forgetting import Erasures
from crazy8.ui.handlers.request import Request, TooFast
from crazy8.ui.handlers.route import Route
from crazy8.ui.screens import endings, notices
from crazy8.ui.screens.permissions import missing_permissions
from crazy8.ui.screens.refusals import refusal
from engine import IllegalMove

log = logging.getLogger(__name__)


P = ParamSpec("P")

_PLAIN_ON_A_HAND = (
    Reason.OVER,
    Reason.OUTDATED,
    Reason.NOT_SEATED,
    Reason.NO_SEAT_FREE,
    Reason.REMOVED,
)


async def serve(request: Request, route: Route[P], *args: P.args, **kwargs: P.kwargs) -> None:
    services, started = request.services, perf_counter()
    if services.closing:  # In a deploy, the next process may be there to answer it.
        return
    services.overload.count_request()
    with services.overload.opening() if route.opens else nullcontext():
        turned_away = route.opens and busy.is_turned_away(request)
        if not turned_away:
            handle = partial(route.handler, request, *args, **kwargs)
            async with services.overload.turn() as in_time:
                # A dropped press is never acknowledged, so Discord tells its person that it failed.
                outcome = await _answer(request, route, handle) if in_time else "dropped"
    if turned_away:
        outcome = "busy"
        await busy.turn_away(request)
    ready_check.note_press(request)
    for observer in services.observers:
        observer(outcome, perf_counter() - started)
    if route.at_table:
        await _mention_missing_permissions(request)


async def _answer(
    request: Request, route: Route[...], handle: Callable[[], Awaitable[None]]
) -> str:
    """Handle the request, put any failure into words, and say how it came out."""
    say = request.say
    request.reply.promise()
    with request.delivery.answering(request.channel_id, request.reply) as earlier:
        if earlier:  # One person's presses take effect in the order that they arrived.
            await earlier.decided.wait()
        try:
            outcome = await _handle(request, route, handle)
        except busy.Busy:
            outcome = "busy"
            await request.tell(busy.words(request))
        except TooFast:
            outcome = "throttled"
            await request.tell(say("That is a bit fast. Try again in a few seconds."))
        except (Unavailable, Conflict) as error:
            outcome = "unavailable"
            log.warning("The database failed a request: %s", error)
            words = say("I can't save just now, so that did not go through. Try again shortly.")
            # A hand that was drawn before needs no database, so the error can be shown on it.
            known = request.found and request.user_id in request.found.shown.readers
            on_hand = route.on_hand and request.reply.from_private and known
            await (request.show_hand(words) if on_hand else request.tell(words))
        except Exception:
            outcome = "error"
            log.exception("A request failed")
            await request.tell(
                say("Something went wrong on my side. Try again, or `/crazy8 hand`.")
            )
    return outcome


async def _handle(
    request: Request, route: Route[...], handle: Callable[[], Awaitable[None]]
) -> str:
    await request.services[Erasures].before_serving(request.user_id)
    try:
        if route.at_table:
            await request.find_table()
            if route.or_private and not request.table_id:
                await opening.find_private_game(request)
            if route.brings_back:
                await play.note_press(request)
        if not route.free:
            request.throttle(request.services.presses)
        if route.manager:
            access.need_manager(request)
        if route.plays:
            await access.need_may_play(request)
        await handle()
    except Refused as refused:
        await _refuse(request, route, refused)
    except IllegalMove as illegal:
        await _refuse(request, route, Refused(illegal.refusal))
    else:
        return "done"
    return "refused"


async def _refuse(request: Request, route: Route[...], refused: Refused) -> None:
    say, view, code = request.say, request.view, refused.code
    words = request.slots.refusal(say, refused, view)
    if view and route.on_hand and request.reply.from_private and code is not Reason.UNREADABLE:
        # The hand itself shows what has changed, so a double tap or an old hand draws no complaint.
        await request.show_hand(None if view.ending or code in _PLAIN_ON_A_HAND else words)
    elif view and code is Reason.NOT_HOST and view.host_is_silent(request.tables.now()):
        await request.reply.private(notices.offer_hosting(say, view))
    elif view and view.ending and not view.round and code is Reason.OVER:
        await request.reply.private(endings.closed_lobby(say, view))
    elif view and not view.ending and code in (Reason.OVER, Reason.NOT_SEATED):
        words = refusal(say, Reason.OUTDATED) if code is Reason.OVER else words
        await request.reply.private(notices.with_way_in(say, view, request.user_id, words))
    else:
        await request.tell(words)


async def _mention_missing_permissions(request: Request) -> None:
    if request.found and request.reply.usable and request.found.warn_once():
        missing = request.found.channel.missing
        await request.reply.private(missing_permissions(request.say, missing))
