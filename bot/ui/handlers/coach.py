"""`Hint` and `Review`."""

import asyncio
import logging

from bot.store import preferences
from bot.tables import rounds
from bot.tables.coaching import Reviewed, TakeHint
from bot.tables.commands import Reason, Refused
from bot.ui.components import Screen
from bot.ui.delivery.shown import MessageRef
from bot.ui.handlers.play import revealed
from bot.ui.handlers.request import Request
from bot.ui.screens import coach as screens
from bot.ui.screens.notices import notice

log = logging.getLogger(__name__)


async def hint(request: Request, decision: str) -> None:
    """The hint goes above the cards, so that following it takes one tap."""
    table = await request.act(TakeHint(int(decision)))
    assert table.match
    advice = await request.services.coach.hint(table.match)
    reader = await request.reader()
    say = request.delivery.api.wording(reader.language, reader.words).playing(table.rules)
    in_time = request.messages.view.decision == table.decision
    await request.show_page(None, notice=screens.tip(say, advice) if in_time else None)


async def review(request: Request, page: str | None = None) -> None:
    """Answer at once, and put the review in that answer's place when its turn has come."""
    services, user_id, reply = request.services, request.user_id, request.reply
    table, coach = await revealed(request), services.coach
    number = table.number_of(user_id)
    if number is None or not table.players[number].dealt:
        raise Refused(Reason.NOT_PLAYED)
    chosen = await preferences.of_user(request.database, user_id)
    say = request.delivery.api.wording(request.language, chosen.words).playing(table.rules)

    async def draw(reviewed: Reviewed) -> Screen:
        return await asyncio.to_thread(screens.review, say, reviewed, int(page or 0))

    if page and (kept := coach.kept(table.id, number)):
        await reply.defer()  # Only an edit can carry a picture.
        await reply.update(await draw(kept))
        return
    if services.reviews.spent(user_id):
        raise Refused(Reason.REVIEWED_LATELY)
    played = await rounds.load(request.database, table.id)

    async def deliver(ref: MessageRef) -> None:
        try:
            screen = await draw(await coach.review(table, played, number))
        except Exception:
            log.exception("The review of match %d failed", table.id)
            screen = notice(say("Something went wrong on my side, so there is no review."))
        finally:
            coach.release(user_id)
        await reply.replace(ref, screen)

    ahead, ref = coach.reserve(user_id), None
    try:
        ref = await (reply.update if page else reply.private)(screens.waiting(say, ahead))
    finally:
        if not ref:
            coach.release(user_id)
    if ref:
        services.reviews.count(user_id)
        # Until this request is over, the person's hands in this channel would not be updated.
        request.delivery.spawn(deliver(ref))
