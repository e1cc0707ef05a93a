"""Opening a table and filling its seats."""

from collections.abc import Sequence
from dataclasses import replace

from bot.store import servers
from bot.store.database import Conflict
from bot.store.places import Place
from bot.tables.lobby import AddComputer, SetComputer, Spec
from bot.tables.seating import Join
from bot.tables.stopping import CloseIfUnused
from bot.tables.table import PublicTable, TableView
from bot.tables.turns import Deal
from bot.ui.components import press
from bot.ui.handlers.request import Request
from bot.ui.screens import notices
from bot.ui.wording import language_of
from engine import PRESETS, Rules
from engine.computer import Level


async def start(request: Request, preset: str, computers: int | str, level: str) -> None:
    """With computers, the cards are dealt at once: friends can still join at the table."""
    levels = [Level(level)] * int(computers)
    if table := await _open(request, PRESETS.get(preset), levels, deal=bool(levels)):
        replacing = press("replace", table.id, preset, computers, level)
        unused = table.replaceable(request.tables.now())
        screen = notices.match_is_on(
            request.say, table, request.user_id, replacing if unused else None
        )
        request.messages.bring_back()
        await request.reply.private(screen)


async def replace_table(request: Request, preset: str, computers: str, level: str) -> None:
    view = request.messages.view
    if view.id == request.table_id and not view.ending:
        request.throttle(request.services.lobbies, count=False)
        await request.act(CloseIfUnused())
    await start(request, preset, computers, level)


async def rematch(request: Request) -> None:
    last = await request.tables.find(request.table_id or 0)
    levels = [player.level for player in last.players if player.level]
    table = await _open(request, last.rules, levels[:9], like=last)
    if table and table.round_number:
        await start(request, "", 0, Level.NORMAL)
    elif table:  # Somebody else pressed it first, and this press asks for the same.
        request.table_id = table.id
        await join(request)


async def join(request: Request) -> None:
    await request.act(Join())
    await request.show_hand()


async def add_computer(request: Request) -> None:
    await request.act(AddComputer())
    await request.show_table()


async def set_computer(request: Request, name: str, level: str) -> None:
    await request.act(SetComputer(name, Level(level) if level else None))
    await request.show_table()


async def deal(request: Request) -> None:
    table = await request.act(Deal(request.services.new_secret()))
    request.messages.bring_back()
    await request.show_table()
    if table.player(request.user_id) and not request.messages.has_hand(request.user_id):
        await request.show_hand()


async def usual_spec(request: Request, last: PublicTable | None) -> Spec:
    """A table for this person with what the channel last chose, or else the server's defaults."""
    defaults = await servers.defaults(request.database, request.guild_id)
    spec = Spec(
        id=request.interaction.id,
        guild_id=request.guild_id,
        scope=request.guild_id,
        language=defaults.language or language_of(request.interaction.guild_locale),
        rules=defaults.rules,
        turn_seconds=defaults.turn_seconds or request.services.turn_seconds,
        people=(request.actor,),
    )
    if last and last.own_rules:
        spec = replace(spec, rules=last.rules, own_rules=True)
    if last and last.own_clock:
        spec = replace(spec, turn_seconds=last.turn_seconds, own_clock=True)
    return spec


async def _open(
    request: Request,
    rules: Rules | None,
    computers: Sequence[Level],
    *,
    deal: bool = False,
    like: PublicTable | None = None,
) -> TableView | None:
    """Open a table and answer with it, or else return the one that is in the way."""
    last = request.view
    if last and not last.ending:
        return last
    request.throttle(request.services.lobbies)
    secret = request.services.new_secret() if deal else None
    spec = replace(
        await usual_spec(request, like or last), computers=tuple(computers), secret=secret
    )
    if rules and not (like and rules == spec.rules):
        spec = replace(spec, rules=rules, own_rules=True)

    channel_id = request.channel_id
    try:
        request.found = await request.delivery.open(spec, Place(spec.id, channel_id, channel_id))
    except Conflict:  # Someone else's table got there first.
        request.found = await request.delivery.current(channel_id)
        if request.messages.view.id != spec.id:
            return request.messages.view
    await request.messages.answer_with_new_table(request.reply)
    await request.show_hand()
    return None
