"""The one way in: every command and press is throttled, handled and answered here."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from time import perf_counter
from typing import NamedTuple

import discord

from bot.contests.tournament.state import NotAllowed
from bot.store.database import Conflict, Unavailable
from bot.tables.commands import Reason, Refused
from bot.ui.components import PREFIX
from bot.ui.handlers import (
    access,
    coach,
    daily,
    history,
    lobby,
    opening,
    people,
    play,
    rules,
    tournament,
    votes,
)
from bot.ui.handlers.request import Request, Services, TooFast
from bot.ui.handlers.settings import (
    audit,
    bans,
    boards,
    channels,
    defaults,
    export,
    live,
    pages,
    seasons,
    sets,
    voiding,
)
from bot.ui.screens import notices
from bot.ui.screens.tournament.private import refusal as tournament_refusal
from engine import Action, IllegalMove, Refusal

log = logging.getLogger(__name__)


class Route(NamedTuple):
    """The handler of a command or button, and what is done around it."""

    handler: Callable[..., Awaitable[None]]
    at_table: bool = True  # The table is looked up first. A press's first argument is its id.
    free: bool = False  # Throttled only if the game refuses it.
    on_hand: bool = False  # When refused, it redraws the hand that it is on.
    brings_back: bool = True  # It brings back someone who is away.
    manager: bool = False  # It takes Manage Server, which is checked each time.
    or_private: bool = False  # Typed away from a table, it means the person's private game.
    plays: bool = False  # It takes a seat, so the server's bans and choice of channels apply.


def _managing(handler: Callable[..., Awaitable[None]]) -> Route:
    return Route(handler, at_table=False, manager=True)


async def _go_to_section(request: Request) -> None:
    await PRESSES[pages.chosen_section(request)].handler(request)


# By the action in a `custom_id`. Old messages hold these for good, so none is ever renamed.
PRESSES = {
    **{a.value: Route(partial(play.move, action=a), free=True, on_hand=True) for a in Action},
    "pick": Route(partial(play.pick, page="pick"), free=True, on_hand=True),
    "name": Route(partial(play.pick, page="name"), free=True, on_hand=True),
    "back": Route(play.page, on_hand=True),
    "page": Route(play.page, on_hand=True),
    "prefer": Route(play.prefer),
    "last": Route(play.last_round),
    "refresh": Route(play.refresh),
    "hand": Route(play.hand),
    "resume": Route(play.hand),
    "leave": Route(play.leave, free=True, brings_back=False, or_private=True),
    "stop": Route(votes.stop, or_private=True),
    "unvote": Route(votes.withdraw, on_hand=True),
    "ask-cancel": Route(votes.ask_to_cancel),
    "cancel-match": Route(votes.cancel),
    "keep-match": Route(votes.keep),
    "lock": Route(votes.lock, on_hand=True),
    "host": Route(lobby.become_host),
    "record": Route(play.record),
    "hint": Route(coach.hint, on_hand=True),
    "review": Route(coach.review),
    "join": Route(lobby.join, plays=True),
    "add": Route(lobby.add_computer),
    "level": Route(lobby.set_computer),
    "deal": Route(lobby.deal),
    "rematch": Route(opening.rematch, brings_back=False, plays=True),
    "replace": Route(opening.replace_table, brings_back=False, plays=True),
    "thread": Route(opening.in_thread, at_table=False, plays=True),
    "private": Route(opening.in_private, at_table=False, plays=True),
    "accept": Route(lobby.accept, plays=True),
    "decline": Route(lobby.decline),
    "daily": Route(daily.play, at_table=False),
    "daily-result": Route(daily.result, at_table=False),
    "daily-earlier": Route(daily.earlier, at_table=False),
    "daily-board": Route(daily.board, at_table=False),
    "daily-share": Route(daily.share, at_table=False, plays=True),
    "rules": Route(rules.table_panel),
    "help": Route(rules.help_page, at_table=False),
    "set": Route(rules.set_for_table, on_hand=True),
    "section": _managing(_go_to_section),
    "default": _managing(defaults.panel),
    "fix": _managing(defaults.fix),
    "sets": _managing(sets.page),
    "sets-new": _managing(sets.new),
    "sets-edit": _managing(sets.edit),
    "sets-rename": _managing(sets.rename),
    "sets-ask": _managing(sets.ask_to_delete),
    "sets-delete": _managing(sets.delete),
    "live": _managing(live.page),
    "live-ask": _managing(live.ask_to_cancel),
    "live-cancel": _managing(live.cancel),
    "channels": _managing(channels.page),
    "channels-set": _managing(channels.choose),
    "bans": _managing(bans.page),
    "ban-ask": _managing(bans.ask_to_ban),
    "ban": _managing(bans.ban),
    "ban-lift": _managing(bans.lift),
    "audit": _managing(audit.page),
    "seasons": _managing(seasons.panel),
    "season-end": _managing(seasons.ask_to_end),
    "season-turn": _managing(seasons.turn),
    "season-zone": _managing(seasons.set_zone),
    "season-channel": _managing(seasons.set_channel),
    "season-role": _managing(seasons.set_role),
    "unlist": _managing(boards.panel),
    "unlist-find": _managing(boards.find),
    "unlist-set": _managing(boards.set_hidden),
    "void": _managing(voiding.choose),
    "void-ask": _managing(voiding.ask),
    "void-do": _managing(voiding.void),
    "export": _managing(export.panel),
    "export-standings": _managing(export.standings),
    "export-results": _managing(export.results),
    "t-enter": Route(tournament.enter, at_table=False, plays=True),
    "t-withdraw": Route(tournament.withdraw, at_table=False),
    "t-table": Route(tournament.own_table, at_table=False),
    "t-page": Route(tournament.page, at_table=False),
    "t-results": Route(tournament.download, at_table=False),
    "t-manage": Route(tournament.manage, at_table=False),
    "t-begin": Route(tournament.begin, at_table=False),
    "t-delay": Route(tournament.set_delay, at_table=False),
    "t-time": Route(tournament.set_time, at_table=False),
    "t-limit": Route(tournament.set_limit, at_table=False),
    "t-ask": Route(tournament.ask, at_table=False),
    "t-remove": Route(tournament.remove, at_table=False),
    "t-end": Route(tournament.end_stage, at_table=False),
    "t-cancel": Route(tournament.cancel, at_table=False),
    "board": Route(people.turn_page, at_table=False),
    "post-board": Route(people.post_board, at_table=False),
    "post-stats": Route(people.post_stats, at_table=False),
    "periods": Route(people.past_seasons, at_table=False),
    "history": Route(history.turn_page, at_table=False),
    "forget": Route(people.erase, at_table=False),
    "cancel": Route(people.cancel, at_table=False),
}


async def pressed(services: Services, interaction: discord.Interaction, custom_id: str) -> None:
    """A `custom_id` is `c8:action:argument…`, with an optional `#tag` that only makes it unique."""
    request = Request(services, interaction)
    match custom_id.partition("#")[0].split(":"):
        case [prefix, action, *arguments] if prefix == PREFIX and action in PRESSES:
            route = PRESSES[action]
            if route.at_table and arguments and arguments[0].isdecimal():
                request.table_id = int(arguments.pop(0))
            await serve(request, route, *arguments)
        case _:
            await serve(request, Route(_unknown, at_table=False))


async def failed(services: Services, interaction: discord.Interaction, error: Exception) -> None:
    """Answer a command that discord.py could not hand to the cog."""

    async def fail(request: Request) -> None:
        raise error

    await serve(Request(services, interaction), Route(fail, at_table=False))


async def serve(request: Request, route: Route, *arguments: object) -> None:
    services, say, started = request.services, request.say, perf_counter()
    if services.closing:  # In a deploy, the next process may be there to answer it.
        await request.reply.ready()
        return
    await services.batches.join(request.channel_id)
    async with services.delivery.answering(request.channel_id, request.reply):
        try:
            outcome = await _handle(request, route, arguments)
        except TooFast:
            outcome = "throttled"
            await request.tell(say("That is a bit fast. Try again in a few seconds."))
        except (Unavailable, Conflict) as error:
            outcome = "unavailable"
            log.warning("The database failed a request: %s", error)
            words = say("I can't save just now, so that did not go through. Try again shortly.")
            # A hand that is known can be drawn with no database, and then nothing goes under it.
            known = request.found and request.user_id in request.found.shown.readers
            on_hand = route.on_hand and request.reply.from_private and known
            await (request.show_hand(words) if on_hand else request.tell(words))
        except Exception:
            outcome = "error"
            log.exception("A request failed")
            await request.tell(
                say("Something went wrong on my side. Try again, or `/crazy8 hand`.")
            )
    for observer in services.observers:
        observer(outcome, perf_counter() - started)
    if route.at_table:
        await _mention_missing_permissions(request)


async def _handle(request: Request, route: Route, arguments: tuple[object, ...]) -> str:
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
        await route.handler(request, *arguments)
    except access.Denied as denied:
        await request.tell(denied.words)
    except NotAllowed as refused:
        await request.tell(tournament_refusal(request.say, refused.why))
    except Refused as refused:
        await _refuse(request, route, refused.reason)
    except IllegalMove as illegal:
        await _refuse(request, route, illegal.refusal)
    else:
        return "done"
    return "refused"


async def _refuse(request: Request, route: Route, reason: Reason | Refusal) -> None:
    say, view = request.say, request.view
    outdated = Reason.OUTDATED if reason is Reason.OVER else reason
    if view and route.on_hand and request.reply.from_private and reason is not Reason.UNREADABLE:
        # The hand itself shows what has changed, so a double tap or an old hand draws no complaint.
        silent = view.ending or outdated in (Reason.OUTDATED, Reason.NOT_SEATED, Reason.REMOVED)
        await request.show_hand(None if silent else notices.refusal(say, reason))
    elif view and reason is Reason.NOT_HOST and view.host_is_silent(request.tables.now()):
        await request.reply.private(notices.offer_hosting(say, view))
    elif view and not view.ending and reason in (Reason.OVER, Reason.NOT_SEATED):
        words = notices.refusal(say, outdated)
        await request.reply.private(notices.with_way_in(say, view, request.user_id, words))
    else:
        await request.tell(notices.refusal(say, reason))


async def _unknown(request: Request) -> None:
    raise Refused(Reason.OUTDATED)


async def _mention_missing_permissions(request: Request) -> None:
    if request.found and request.reply.usable and request.found.warn_once():
        missing = request.found.channel.missing
        await request.reply.private(notices.missing_permissions(request.say, missing))
