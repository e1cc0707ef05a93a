"""What is known about people: the leaderboard, their records, and forgetting them."""

from typing import Any, cast

import discord

from bot.standings import leaderboard
from bot.standings.leaderboard import Sort
from bot.standings.results import ALL_TIME, month_of
from bot.store import bans
from bot.tables.forgetting import forget
from bot.ui.handlers.request import Request
from bot.ui.names import plain
from bot.ui.screens import leaderboard as screens
from bot.ui.screens import notices


async def show_board(
    request: Request, rated: bool | None, monthly: bool, sort: Sort, page: int = 0
) -> None:
    board = await leaderboard.board(
        request.database,
        request.guild_id,
        request.user_id,
        rated=rated,
        period=month_of(request.tables.now()) if monthly else ALL_TIME,
        sort=sort,
        page=page,
    )
    screen = screens.leaderboard(request.say, board, monthly)
    await (
        request.reply.update(screen)
        if request.reply.from_private
        else request.reply.private(screen)
    )


async def turn_page(request: Request, rated: str, monthly: str, sort: str, page: str) -> None:
    (chosen,) = cast(dict[str, Any], request.interaction.data).get("values") or [sort]
    await show_board(request, rated == "1", monthly == "1", Sort(chosen), int(page))


async def stats(request: Request, person: discord.abc.User) -> None:
    database, guild_id = request.database, request.guild_id
    records = await leaderboard.records(database, guild_id, person.id)
    versus = None
    if person.id != request.user_id:
        versus = await leaderboard.head_to_head(database, guild_id, request.user_id, person.id)
    name = plain(person.display_name)
    await request.reply.private(screens.stats(request.say, name, records, versus))


async def ask_to_forget(request: Request) -> None:
    await request.reply.private(notices.confirm_forget(request.say))


async def erase(request: Request) -> None:
    say = request.say
    await forget(request.tables, request.user_id)
    words = say("Done. Nothing about you is stored any more.")
    if await bans.anywhere(request.database, request.user_id):
        words = say("Done. All that is left is your Discord id, in each server that banned you.")
    await request.reply.update(notices.notice(words))


async def cancel(request: Request) -> None:
    say = request.say
    await request.reply.update(notices.notice(say("Nothing was erased.")))
