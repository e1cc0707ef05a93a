"""Opening a table and filling its seats."""

from contextlib import suppress
from dataclasses import replace

from bot.store import channel_rules, servers
from bot.store.database import Conflict, Unavailable
from bot.store.places import Place
from bot.tables.commands import Reason
from bot.tables.lobby import AddComputer, BecomeHost, SetComputer, Spec
from bot.tables.seating import Join
from bot.tables.stopping import CloseIfUnused
from bot.tables.table import Source, Table
from bot.tables.turns import Deal
from bot.ui.components import press
from bot.ui.delivery import answers
from bot.ui.handlers.request import Request
from bot.ui.screens import notices
from bot.ui.wording import language_of
from engine import PRESETS
from engine.computer import Level


async def start(request: Request, preset: str, computers: int | str, level: str) -> None:
    """With computers, the cards are dealt at once: friends can still join at the table."""
    spec = replace(await usual_spec(request), computers=(Level(level),) * int(computers))
    if spec.computers:
        spec = replace(spec, secret=request.services.new_secret())
    notice = None
    if preset in PRESETS and spec.rules_from is Source.FIXED:
        notice = notices.refusal(request.say, Reason.RULES_FIXED)
    elif preset in PRESETS:
        spec = replace(spec, rules=PRESETS[preset], rules_from=Source.MATCH)
    if await open_here(request, spec):
        await request.show_hand(notice)
        return
    table = request.messages.view
    unused = table.replaceable(request.tables.now())
    replacing = press("replace", table.id, preset, computers, level) if unused else None
    await request.bring_table_back()
    await request.reply.private(notices.match_is_on(request.say, table, request.user_id, replacing))


async def replace_table(request: Request, preset: str, computers: str, level: str) -> None:
    view = request.messages.view
    if view.id == request.table_id and not view.ending:
        request.throttle(request.services.lobbies, count=False)
        await request.act(CloseIfUnused())
    await start(request, preset, computers, level)


async def rematch(request: Request) -> None:
    """What was chosen for the last match is chosen again. The rest follows today's defaults."""
    last, spec = await request.tables.find(request.table_id or 0), await usual_spec(request)
    chosen = () if spec.rules_from is Source.FIXED else (Source.MATCH, Source.PANEL)
    if last.rules_from in chosen:
        spec = replace(spec, rules=last.rules, rules_from=Source.MATCH)
    if last.clock_from in chosen:
        spec = replace(spec, turn_seconds=last.turn_seconds, clock_from=Source.MATCH)
    levels = tuple(player.level for player in last.players if player.level)
    if await open_here(request, replace(spec, computers=levels)):
        stayed = [player.user_id for player in last.players if not player.gone]
        if request.user_id in last.user_ids:  # A passer-by may not use it to mention strangers.
            request.messages.invite(tuple(u for u in stayed if u and u != request.user_id))
        await request.show_hand()
    else:  # Somebody else pressed it first, and this press asks for the same.
        request.table_id = None
        await join(request)


async def join(request: Request) -> None:
    say, before = request.say, request.open_table().player(request.user_id)
    await request.act(Join())
    seated = before and not before.gone
    await request.show_page(None, notice=say("You are at this table already.") if seated else None)


async def add_computer(request: Request) -> None:
    await request.act(AddComputer())
    await request.show_table()


async def set_computer(request: Request, name: str, level: str) -> None:
    await request.act(SetComputer(name, Level(level) if level else None))
    await request.show_table()


async def become_host(request: Request) -> None:
    await request.act(BecomeHost())
    await request.show_page(None)


async def deal(request: Request) -> None:
    table, messages = await request.act(Deal(request.services.new_secret())), request.messages
    hand = messages.shown.hands.get(request.user_id)
    in_sight = (
        hand and messages.has_hand(request.user_id) and not messages.shown.buried(hand.ref.id)
    )
    if request.reply.from_private or (table.player(request.user_id) and not in_sight):
        await request.show_page(None)
    else:
        await request.show_table()
    if table.request == request.actor.request:
        with suppress(Unavailable, Conflict):  # The deal stands, and has been shown.
            await _remember_choices(request, table)


async def usual_spec(request: Request, *, for_channel: bool = True) -> Spec:
    """A table for this person with what the channel remembers, or else the server's defaults."""
    defaults = await servers.defaults(request.database, request.guild_id)
    source = Source.FIXED if defaults.fixed else Source.SERVER
    spec = Spec(
        id=request.interaction.id,
        guild_id=request.guild_id,
        scope=request.guild_id,
        language=defaults.language or language_of(request.interaction.guild_locale),
        rules=defaults.rules,
        turn_seconds=defaults.turn_seconds or request.services.turn_seconds,
        rules_from=source,
        clock_from=source,
        people=(request.actor,),
    )
    if for_channel and not defaults.fixed:
        rules, seconds = await channel_rules.remembered(request.database, request.channel_id)
        if rules:
            spec = replace(spec, rules=rules, rules_from=Source.CHANNEL)
        if seconds:
            spec = replace(spec, turn_seconds=seconds, clock_from=Source.CHANNEL)
    return spec


async def open_here(request: Request, spec: Spec) -> bool:
    """Open and post the channel's table. If another is in the way, find that and return False."""
    if request.view and not request.view.ending:
        return False
    request.throttle(request.services.lobbies)
    channel_id = request.channel_id
    try:
        request.found = await request.delivery.open(spec, Place(spec.id, channel_id, channel_id))
    except Conflict:
        request.found = await request.delivery.current(channel_id)
        if request.messages.view.id != spec.id:
            return False
    await answers.post_table_first(request.messages, request.reply)
    return True


async def _remember_choices(request: Request, table: Table) -> None:
    """The channel keeps what the host set in the panel, and drops what they put back."""
    before = after = await channel_rules.remembered(request.database, request.channel_id)
    if table.rules_from in (Source.PANEL, Source.SERVER):
        after = after._replace(rules=table.rules if table.rules_from is Source.PANEL else None)
    if table.clock_from in (Source.PANEL, Source.SERVER):
        seconds = table.turn_seconds if table.clock_from is Source.PANEL else None
        after = after._replace(turn_seconds=seconds)
    if after != before:
        await channel_rules.remember(request.database, request.guild_id, request.channel_id, after)
