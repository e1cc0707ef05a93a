"""What is known about people: the leaderboard, their records, and forgetting them."""

import asyncio
from functools import partial

import discord

from bot.standings import hiding, history, leaderboard, seasons
from bot.standings.leaderboard import Board, Sort
from bot.standings.tally import ALL_TIME
from bot.store import bans, places, scopes
from bot.tables.forgetting import forget
from bot.ui.components import Screen
from bot.ui.delivery.shown import without_person
from bot.ui.handlers.champions import public_wording
from bot.ui.handlers.request import Request
from bot.ui.handlers.settings.pages import picked
from bot.ui.names import plain
from bot.ui.screens import leaderboard as screens
from bot.ui.screens import notices
from bot.ui.screens.leaderboard import THIS_MONTH, THIS_SEASON, Span
from bot.ui.screens.stats import stats as stats_card
from bot.ui.wording import Wording

_OLD_PERIODS = {"0": ALL_TIME, "1": THIS_MONTH}  # In buttons from before there were seasons.


async def show_board(
    request: Request, rated: bool | None, period: str, sort: Sort, page: int = 0
) -> None:
    board, span = await _board(request, rated, period, sort, page)
    hidden = not board.own and await hiding.is_hidden(
        request.database, request.scope, request.user_id
    )
    await request.show(screens.leaderboard(request.say, board, span, hidden=hidden))


async def turn_page(request: Request, rated: str, period: str, sort: str, page: str) -> None:
    for chosen in picked(request):
        sort, period = (chosen, period) if chosen in list(Sort) else (sort, chosen)
    await show_board(request, rated == "1", _OLD_PERIODS.get(period, period), Sort(sort), int(page))


async def past_seasons(request: Request, rated: str, page: str) -> None:
    database, scope = request.database, request.scope
    current = seasons.current(await scopes.read(database, scope), request.tables.now())
    past = [period for period in await seasons.periods(database, scope) if period not in current]
    await request.show(screens.past_seasons(request.say, rated == "1", past, int(page)))


async def post_board(request: Request, rated: str, period: str, sort: str, page: str) -> None:
    say = await _for_everyone(request)
    board, span = await _board(request, rated == "1", period, Sort(sort), int(page))
    await _post(request, screens.posted(say, board, span))


async def stats(request: Request, person: discord.abc.User) -> None:
    database, scope = request.database, request.scope
    records = await leaderboard.records(database, scope, person.id)
    ratings = await history.ratings_over_time(database, scope, person.id)
    versus = None
    if person.id != request.user_id:
        versus = await leaderboard.head_to_head(database, scope, request.user_id, person.id)
    card = plain(person.display_name, plain(person.name)), records, versus, ratings, person.id
    played = bool(records or (await history.page_of(database, scope, person.id)).matches)
    screen = await asyncio.to_thread(stats_card, request.say, *card, has_history=played)
    await request.reply.private(screen)


async def post_stats(request: Request, user_id: str) -> None:
    database, scope, say = request.database, request.scope, await _for_everyone(request)
    records = await leaderboard.records(database, scope, int(user_id))
    if not records or await hiding.is_hidden(database, scope, int(user_id)):
        say = request.say
        await request.tell(say("That player is not on the boards, so there is nothing to post."))
        return
    name = request.actor.name if int(user_id) == request.user_id else records[max(records)].name
    ratings = await history.ratings_over_time(database, scope, int(user_id))
    await _post(request, await asyncio.to_thread(stats_card, say, name, records, None, ratings))


async def ask_to_forget(request: Request) -> None:
    await request.reply.private(notices.confirm_forget(request.say))


async def erase(request: Request) -> None:
    say = request.say
    await request.services.tournaments.forget(request.user_id)
    rewrite = partial(without_person, user_id=request.user_id)
    await forget(
        request.tables,
        request.user_id,
        request.services.serves,
        lambda match_id: [places.erase_from(match_id, rewrite)],
    )
    words = say("Done. Nothing about you is stored any more.")
    if await bans.anywhere(request.database, request.user_id):
        words = say("Done. All that is left is your Discord id, in each server that banned you.")
    if await request.services.daily.has_seen_today(request.user_id):
        words += "\n" + say(
            "One exception: until the day is over, a code made from your id shows that you have "
            "seen today's deal."
        )
    await request.reply.update(notices.notice(words))


async def cancel(request: Request) -> None:
    say = request.say
    await request.reply.update(notices.notice(say("Nothing was erased.")))


async def _board(
    request: Request, rated: bool | None, asked: str, sort: Sort, page: int
) -> tuple[Board, Span]:
    database, scope = request.database, request.scope
    row = await scopes.read(database, scope)
    current = seasons.current(row, request.tables.now())
    period = {THIS_MONTH: current[0], THIS_SEASON: current[-1]}.get(asked, asked)
    board = await leaderboard.board(
        database, scope, request.user_id, rated=rated, period=period, sort=sort, page=page
    )
    return board, Span(asked, period, row.by_hand)


async def _for_everyone(request: Request) -> Wording:
    """A post takes up the channel as a new lobby does, so it counts towards the same limit."""
    request.throttle(request.services.lobbies)
    locale = request.interaction.guild_locale or request.interaction.locale
    return await public_wording(request.delivery.api, request.database, request.guild_id, locale)


async def _post(request: Request, screen: Screen) -> None:
    if not await request.reply.public(screen):
        say = request.say
        await request.tell(say("I could not post that for everyone here. Try again."))
