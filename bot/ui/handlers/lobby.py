"""Opening a table and filling its seats."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.store import servers
from bot.tables import seating, turns
from bot.tables.table import Player, Table
from bot.ui.components import press
from bot.ui.handlers.request import Request
from bot.ui.screens import notices
from bot.ui.wording import language_of
from engine import PRESETS, Rules
from engine.computer import Level

SECRET_BYTES = 32


async def start(request: Request, preset: str, computers: int | str, level: str) -> None:
    """With computers, the cards are dealt at once: friends can still join at the table."""
    levels = [Level(level)] * int(computers)
    if table := await _open(request, PRESETS.get(preset), levels, deal=bool(levels)):
        replacing = press("replace", table.id, preset, computers, level)
        unused = table.replaceable(request.rooms.now())
        screen = notices.match_is_on(
            request.say, table, request.user_id, replacing if unused else None
        )
        request.stage.board.bring_back()
        await request.reply.private(screen)


async def replace_table(request: Request, preset: str, computers: str, level: str) -> None:
    def close_if_unused(table: Table, now: float) -> Table:
        return seating.close(table, now) if table.replaceable(now) else table

    table = await request.rooms.table(request.channel_id)
    if table and table.id == request.match_id and not table.ending:
        request.throttle(request.services.lobbies, count=False)
        await request.rooms.change(request.channel_id, table.id, close_if_unused)
    await start(request, preset, computers, level)


async def rematch(request: Request) -> None:
    last = await request.rooms.find(request.match_id or 0)
    levels = [player.level for player in last.players if player.level]
    table = await _open(request, last.rules, levels[:9], like=last)
    if table and table.round_number:
        await start(request, "", 0, Level.NORMAL)
    elif table:  # Somebody else pressed it first, and this press asks for the same.
        request.match_id = table.id
        await join(request)


async def join(request: Request) -> None:
    await request.change(partial(seating.join, user_id=request.user_id, name=request.name))
    await request.show_hand()


async def add_computer(request: Request) -> None:
    await request.change(partial(seating.add_computer, user_id=request.user_id))
    await request.show_board()


async def set_computer(request: Request, name: str, level: str) -> None:
    chosen = Level(level) if level else None
    await request.change(
        partial(seating.set_computer, user_id=request.user_id, name=name, level=chosen)
    )
    await request.show_board()


async def deal(request: Request) -> None:
    def deal_once(table: Table, now: float) -> Table:
        if table.round_number:  # Two people pressed it together, and both got their way.
            return table
        return turns.deal(table, now, request.user_id, secrets.token_bytes(SECRET_BYTES))

    await request.change(deal_once)
    request.stage.board.bring_back()
    await request.show_board()
    hands = request.stage.hands
    if request.stage.table.player(request.user_id) and not hands.has_panel(request.user_id):
        await request.show_hand()


async def fresh_table(request: Request, last: Table | None) -> Table:
    """An empty table with what this channel last chose, and the server's defaults for the rest."""
    defaults = await servers.defaults(request.database, request.guild_id)
    table = Table(
        request.interaction.id,
        request.guild_id,
        request.channel_id,
        defaults.language or language_of(request.interaction.guild_locale),
        defaults.rules,
        defaults.turn_seconds or request.services.turn_seconds,
        players=(),
    )
    if last and last.own_rules:
        table = replace(table, rules=last.rules, own_rules=True)
    if last and last.own_clock:
        table = replace(table, turn_seconds=last.turn_seconds, own_clock=True)
    return table


async def _open(
    request: Request,
    rules: Rules | None,
    computers: Sequence[Level],
    *,
    deal: bool = False,
    like: Table | None = None,
) -> Table | None:
    """Open a table and answer with it, or else return the one that is in the way."""
    user_id, rooms = request.user_id, request.rooms
    last = await rooms.table(request.channel_id, fresh=True)
    if last and not last.ending:
        return last
    request.throttle(request.services.lobbies)
    empty = await fresh_table(request, like or last)

    def seat(current: Table | None, now: float) -> Table:
        if current and not current.ending:
            return current
        table = replace(empty, players=(Player(user_id, request.name),))
        if rules and not (like and rules == table.rules):
            table = seating.choose(table, now, user_id, rules)
        for level in computers:
            table = seating.add_computer(table, now, user_id, level)
        return turns.deal(table, now, user_id, secrets.token_bytes(SECRET_BYTES)) if deal else table

    table = await rooms.update(request.channel_id, seat, request.interaction.id)
    if table.id != empty.id:
        return table
    stage = request.stage
    if spot := await request.reply.public(stage.board.screen(table)):
        stage.board.answered(spot, table)
    await stage.hands.answer(request.reply, request.language, None, clicked=False)
    return None
