"""Paging through a person's past matches."""

from bot.standings.history import page_of
from bot.store import daily
from bot.ui.components import Screen
from bot.ui.handlers.request import Request
from bot.ui.screens.history import history


async def show(request: Request, user_id: int) -> None:
    await request.reply.private(await _screen(request, user_id, 0))


async def turn_page(request: Request, user_id: str, page: str | None = None) -> None:
    """With no page the press came from a stats card, which stays."""
    if page is None:
        await show(request, int(user_id))
    else:
        await request.reply.update(await _screen(request, int(user_id), int(page)))


async def _screen(request: Request, user_id: int, page: int) -> Screen:
    past = await page_of(request.database, request.scope, user_id, page)
    own, today = user_id == request.user_id, request.services.daily.today()
    has_deals = own and await daily.latest(request.database, user_id, before=today)
    return history(request.say, user_id, past, own, today if has_deals else None)
