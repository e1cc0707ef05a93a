"""Playing: the hand, moves, leaving and stopping."""

from bot.tables import rounds
from bot.tables.commands import Command, Reason, Refused, Try
from bot.tables.seating import Join, Leave
from bot.tables.stopping import VoteStop
from bot.tables.table import Table
from bot.tables.turns import Play
from bot.ui.handlers import access
from bot.ui.handlers.request import Request, TooFast
from bot.ui.screens import notices
from bot.ui.screens.hand import Page, read_cards
from engine import Action, IllegalMove, Suit


async def come_back(request: Request) -> None:
    """Pressing anything at their table brings back someone who is away."""
    view = request.view
    if view and not view.ending and (player := view.player(request.user_id)) and player.away:
        await access.need_not_banned(request)
        # Without the request's id, so that what was really pressed is not taken for a repeat.
        await request.tables.act(view.id, request.actor._replace(request=0), Join())


async def hand(request: Request) -> None:
    if not (await _fresh(request)).ending:
        request.table_id = None  # An old table's button leads to the match that is on now.
    request.open_table()
    if not request.reply.clicked:
        request.messages.bring_back()
    await request.show_hand()


async def refresh(request: Request) -> None:
    await _fresh(request)
    await request.show_hand()


async def back(request: Request) -> None:
    request.open_table()
    await request.messages.turn_to(request.user_id, None)
    await request.show_hand()


async def pick(request: Request, decision: str, cards: str, *, page: str) -> None:
    """A step towards a play. The engine is asked, and nothing is played."""
    await _unthrottled(request, Try(Play(int(decision), Action.PLAY, read_cards(cards))))
    await request.messages.turn_to(request.user_id, Page(page, int(decision), cards))
    await request.show_hand()


async def move(
    request: Request, decision: str, cards: str = "", suit: str = "", *, action: Action
) -> None:
    named = Suit(suit) if suit else None
    await _unthrottled(request, Play(int(decision), action, read_cards(cards), named))
    await (request.show_hand() if request.reply.from_private else request.show_table())


async def leave(request: Request) -> None:
    table, say = await _unthrottled(request, Leave()), request.say
    if request.reply.clicked and not table.round_number:
        await request.show_table()
    elif table.ending or table.seat_of(request.user_id) is None:
        await request.tell(say("You left the table."))
    else:
        await request.show_hand()


async def stop(request: Request) -> None:
    table, say = await request.act(VoteStop()), request.say
    if table.ending:
        await request.tell(say("The match is stopped."))
        return
    votes, needed = table.stop_votes
    request.messages.bring_back()
    await request.tell(
        say.plural(
            "Your vote is in. It takes {n} more to stop: `/crazy8 stop`",
            "Your vote is in. It takes {n} more votes to stop: `/crazy8 stop`",
            needed - votes,
        )
    )


async def record(request: Request) -> None:
    table = await request.tables.find(request.table_id or 0)
    if not table.ending or not table.round_number:
        raise Refused(Reason.NOT_OVER)
    played = rounds.record(table, await rounds.load(request.database, table.id))
    await request.reply.private(notices.match_record(request.say, table.id, played))


async def _fresh(request: Request) -> Table:
    return await request.tables.get(request.messages.view.id, fresh=True)


async def _unthrottled(request: Request, command: Command) -> Table:
    """What the game allows is never throttled. Only refusals count against the limit."""
    presses, tables = request.services.presses, request.tables
    spent = presses.spent(request.user_id)
    try:
        if spent:  # Ask memory alone, so that hammering costs the database nothing.
            command.apply(await tables.get(request.open_table().id), request.actor, tables.now())
        return await request.act(command)
    except (Refused, IllegalMove):
        if spent:
            raise TooFast from None
        presses.count(request.user_id)
        raise
