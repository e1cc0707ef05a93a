"""Reading which manager did what, and when."""

from bot.store import audit
from bot.ui.handlers.request import Request
from bot.ui.handlers.settings.pages import show
from bot.ui.screens.paging import Paging
from bot.ui.screens.settings import audit as screens


async def page(request: Request, number: str = "0") -> None:
    database, guild_id = request.database, request.guild_id
    paging = Paging.nearest(int(number), await audit.count(database, guild_id), screens.PAGE_SIZE)
    entries = await audit.newest(database, guild_id, paging.skip, paging.size)
    await show(request, screens.log(request.say, entries, paging))
