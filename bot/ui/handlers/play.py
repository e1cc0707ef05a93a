"""Playing: the hand, moves, leaving and stopping."""

from functools import partial

from bot.store import matches
from bot.tables import saved, seating, turns
from bot.tables.rooms import Change
from bot.tables.table import Reason, Refused, Table
from bot.ui.handlers.request import Request, TooFast
from bot.ui.screens import notices
from bot.ui.screens.hand import Picked
from engine import Action, Card, Cards, IllegalMove, Suit


async def come_back(request: Request) -> None:
    """Pressing anything at their table brings back someone who is away."""
    table = await request.rooms.table(request.channel_id)
    player = table and not table.ending and table.player(request.user_id)
    if player and player.away:
        back = partial(seating.join, user_id=request.user_id, name=request.name)
        await request.rooms.change(request.channel_id, None, back)


async def hand(request: Request) -> None:
    table = await request.rooms.table(request.channel_id, fresh=True)
    if table and not table.ending:
        request.match_id = None  # An old table's button leads to the match that is on now.
    await request.open_table()
    if not request.reply.clicked:
        request.stage.board.bring_back()
    await request.show_hand()


async def refresh(request: Request) -> None:
    if not await request.rooms.table(request.channel_id, fresh=True):
        raise Refused(Reason.OVER)
    await request.show_hand()


async def back(request: Request) -> None:
    table = await request.open_table()
    if table.on_turn and table.on_turn.user_id == request.user_id:
        await request.stage.pick(None)
    await request.show_hand()


async def pick(request: Request, decision: str, cards: str, *, naming: bool) -> None:
    """A step towards a play. The engine is asked, and nothing is played."""
    chosen = _cards(cards)
    play = _move(request, int(decision), Action.PLAY, chosen, None)

    def ask(table: Table, now: float) -> Table:
        play(table, now)
        return table

    await _unthrottled(request, ask)
    await request.stage.pick(Picked(int(decision), chosen, naming))
    await request.show_hand()


async def move(
    request: Request, decision: str, cards: str = "", suit: str = "", *, action: Action
) -> None:
    named = Suit(suit) if suit else None
    await _unthrottled(request, _move(request, int(decision), action, _cards(cards), named))
    await (request.show_hand() if request.from_panel else request.show_board())


async def leave(request: Request) -> None:
    table = await _unthrottled(request, partial(seating.leave, user_id=request.user_id))
    say = request.say
    if request.reply.clicked and not table.round_number:
        await request.show_board()
    elif table.ending or table.seat_of(request.user_id) is None:
        await request.tell(say("You left the table."))
    else:
        await request.show_hand()


async def stop(request: Request) -> None:
    permissions, say = request.interaction.permissions, request.say
    moderator = permissions.manage_messages or permissions.manage_guild or permissions.administrator
    table = await request.change(
        partial(seating.stop, user_id=request.user_id, moderator=moderator)
    )
    if table.ending:
        await request.tell(say("The match is stopped."))
        return
    votes, needed = turns.stop_votes(table)
    request.stage.board.bring_back()
    await request.tell(
        say.plural(
            "Your vote is in. It takes {n} more to stop: `/crazy8 stop`",
            "Your vote is in. It takes {n} more votes to stop: `/crazy8 stop`",
            needed - votes,
        )
    )


async def record(request: Request) -> None:
    table = await request.rooms.find(request.match_id or 0)
    if not table.ending or not table.round_number:
        raise Refused(Reason.NOT_OVER)
    rounds = await matches.played_rounds(request.database, table.id)
    await request.reply.private(
        notices.match_record(request.say, table.id, saved.record(table, rounds))
    )


def _cards(notation: str) -> Cards:
    return tuple(map(Card, notation.split("."))) if notation else ()


def _move(
    request: Request, decision: int, action: Action, cards: Cards, suit: Suit | None
) -> Change:
    return partial(
        turns.move,
        user_id=request.user_id,
        decision=decision,
        action=action,
        cards=cards,
        suit=suit,
    )


async def _unthrottled(request: Request, change: Change) -> Table:
    """What the game allows is never throttled. Only refusals count against the limit."""
    presses = request.services.presses
    spent = presses.spent(request.user_id)
    try:
        if spent:  # Ask memory alone, so that hammering costs the database nothing.
            change(await request.open_table(), request.rooms.now())
        return await request.change(change)
    except (Refused, IllegalMove):
        if spent:
            raise TooFast from None
        presses.count(request.user_id)
        raise
