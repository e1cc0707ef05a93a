"""Opening a tournament, entering it, following it and running it."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil

import discord

from bot.contests.tournament import entering, stages
from bot.contests.tournament.state import (
    LARGEST_TABLE,
    Entrant,
    NotAllowed,
    Status,
    Tournament,
    Why,
)
from bot.store import audit, places
from bot.store.database import Conflict
from bot.tables.commands import Reason, Refused
from bot.tables.seating import Leave
from bot.tables.table import Source
from bot.ui.delivery.tournaments import missing_for_threads
from bot.ui.handlers import access
from bot.ui.handlers.access import Denied
from bot.ui.handlers.named_rules import named_rules
from bot.ui.handlers.opening import usual_spec
from bot.ui.handlers.request import Request
from bot.ui.handlers.settings.pages import audited, picked
from bot.ui.screens import notices
from bot.ui.screens.tournament import private, public
from bot.ui.screens.tournament.results import results

USUAL_STAGES = 3
ROUND_TIME_SECONDS = 900  # A time that is an hour off or more is put on the next quarter hour.


async def open_or_show(request: Request, rules: str, length: int) -> None:
    """In a thread, it means the tournament of the channel that the thread is in."""
    channel, tournaments = request.interaction.channel, request.services.tournaments
    home = channel.parent_id if isinstance(channel, discord.Thread) else request.channel_id
    if not (tournament := await tournaments.current(home)):
        try:
            await _open(request, rules, length)
            return
        except Conflict:  # Someone else was a moment quicker.
            if not (tournament := await tournaments.current(home)):
                raise
    await page(request, str(tournament.id))


async def _open(request: Request, rules: str, length: int) -> None:
    say, services = request.say, request.services
    _need_room_for_one(request)
    await access.need_may_play(request)
    usual, notes = await usual_spec(request, for_channel=False), []
    chosen = (await named_rules(request, rules)).rules if rules else usual.rules
    if rules and usual.rules_from is Source.FIXED:
        chosen, notes = usual.rules, [notices.refusal(say, Reason.RULES_FIXED)]
    if chosen.most_players < LARGEST_TABLE:
        raise Denied(say("A tournament needs rules that have cards enough for five at a table."))
    request.throttle(services.lobbies)
    tournament = Tournament(
        id=usual.id,
        guild_id=request.guild_id,
        channel_id=request.channel_id,
        organiser=Entrant(request.user_id, request.actor.name),
        language=usual.language,
        rules=chosen,
        turn_seconds=usual.turn_seconds,
        length=length,
        stage_seconds=entering.usual_limit(usual.turn_seconds),
        secret=services.new_secret(),
        opened_at=request.tables.now(),
    )
    tournament = await services.tournaments.commit(None, tournament)
    services.tournament_messages.heard(tournament, request.interaction)
    notes.append(say("Sign-up is open. To play in it yourself, enter like anyone else."))
    notes += filter(None, [public.without_threads(say, missing_for_threads(request.interaction))])
    await request.show(private.manage(say, tournament, "\n".join(notes)))


def _need_room_for_one(request: Request) -> None:
    say, interaction = request.say, request.interaction
    if not interaction.client.get_guild(request.guild_id):
        raise Denied(say("A tournament needs a server that has added me. Try `/crazy8 start`."))
    if not isinstance(interaction.channel, discord.TextChannel):
        raise Denied(say("A tournament makes threads, so open it in a text channel."))
    if not (interaction.permissions.create_public_threads or request.actor.moderator):
        raise Denied(
            say("Opening a tournament takes **Create Public Threads** here. Ask a moderator.")
        )
    may = interaction.app_permissions
    if lacking := [name for name in ("view_channel", "send_messages") if not getattr(may, name)]:
        words = say(
            "For a tournament I need **{permissions}** here. Ask a moderator.",
            permissions=notices.permission_names(say, lacking),
        )
        raise Denied(words)


async def enter(request: Request, tournament_id: str) -> None:
    await _find(request, tournament_id)
    entered = await request.services.tournaments.change(
        int(tournament_id), lambda it: entering.enter(it, request.user_id, request.actor.name)
    )
    await _show_own_table(request, entered)


async def withdraw(request: Request, tournament_id: str) -> None:
    """It takes them from their table too, so that nobody waits for them."""
    tournament = await _find(request, tournament_id)
    if tournament.number_of(request.user_id) in tournament.playing:
        tournament = await request.services.tournaments.change(
            tournament.id, lambda it: entering.withdraw(it, request.user_id)
        )
    group = tournament.group_of(request.user_id)
    if group and group.table_id and group.places is None:
        with suppress(Refused):  # They had left it, or it has just ended.
            await request.tables.act(group.table_id, request.actor, Leave())
    await _show_own_table(request, tournament)


async def own_table(request: Request, tournament_id: str) -> None:
    await _show_own_table(request, await _find(request, tournament_id))


async def page(request: Request, tournament_id: str, number: str | None = None) -> None:
    tournament = await _find(request, tournament_id)
    channel_id, wanted = await _own_channel(request, tournament), int(number) if number else None
    say, manager = request.say, access.is_manager(request)
    screen = private.page(say, tournament, request.user_id, channel_id, wanted, manager=manager)
    await request.show(screen)


async def download(request: Request, tournament_id: str) -> None:
    await request.reply.private(results(request.say, await _find(request, tournament_id)))


async def manage(request: Request, tournament_id: str) -> None:
    await request.show(private.manage(request.say, await _own_to_run(request, tournament_id)))


async def begin(request: Request, tournament_id: str) -> None:
    say, now = request.say, request.tables.now()
    note = say("It has begun, and the tables are being dealt.")
    await _run(request, tournament_id, lambda it: stages.begin(it, now), "begin", note)


async def set_delay(request: Request, tournament_id: str) -> None:
    (delay,) = map(int, picked(request))
    step = ROUND_TIME_SECONDS if delay >= 3600 else 60
    at = ceil((request.tables.now() + delay) / step) * step
    await set_time(request, tournament_id, str(at if delay else 0))


async def set_time(request: Request, tournament_id: str, at: str) -> None:
    now = request.tables.now()
    await _run(
        request, tournament_id, lambda it: entering.schedule(it, int(at) or None, now), "time"
    )


async def set_limit(request: Request, tournament_id: str) -> None:
    (seconds,) = map(int, picked(request))
    await _run(request, tournament_id, lambda it: entering.limit_stages(it, seconds), "time")


async def ask(request: Request, tournament_id: str, what: str, which: str | None = None) -> None:
    tournament = await _own_to_run(request, tournament_id)
    (target,) = map(int, [which] if which else picked(request))
    if what == "remove":
        number = tournament.number_of(target)
        if number is None or tournament.entrants[number].status is Status.REMOVED:
            raise NotAllowed(Why.NOT_ENTERED)
    await _need_no_stake(request, tournament, target if what == "remove" else None)
    await request.show(private.confirm(request.say, tournament, what, target))


async def remove(request: Request, tournament_id: str, user_id: str) -> None:
    say, tournament = request.say, await _own_to_run(request, tournament_id)
    number = tournament.number_of(int(user_id))
    person = audit.Person(int(user_id), "" if number is None else tournament.entrants[number].name)
    note = say("They are removed.")
    await _need_no_stake(request, tournament, person.id)
    await _run(
        request, tournament_id, lambda it: entering.remove(it, person.id), "remove", note, person
    )


async def end_stage(request: Request, tournament_id: str, stage: str) -> None:
    say = request.say
    await _need_no_stake(request, await _own_to_run(request, tournament_id))
    note = say("The stage is ended.")
    await _run(request, tournament_id, lambda it: entering.cut_short(it, int(stage)), "end", note)


async def cancel(request: Request, tournament_id: str, _: str) -> None:
    say = request.say
    await _need_no_stake(request, await _own_to_run(request, tournament_id))
    await _run(request, tournament_id, entering.cancel, "cancel", say("It is cancelled."))


async def _run(
    request: Request,
    tournament_id: str,
    change: Callable[[Tournament], Tournament],
    act: str,
    note: str | None = None,
    target: audit.Person | None = None,
) -> None:
    """Make a change that takes the organiser or a manager. A manager's goes in the log."""
    before = await _own_to_run(request, tournament_id)
    entry = audited(request, f"tournament-{act}", target, channel=before.channel_id)
    logged = [entry] if access.is_manager(request) else []
    after = await request.services.tournaments.change(before.id, change, *logged)
    if note and (after.outcome or not request.reply.from_private):
        await request.show(notices.notice(note))
    else:
        await request.show(private.manage(request.say, after, note))


async def _own_to_run(request: Request, tournament_id: str) -> Tournament:
    say, tournament = request.say, await _find(request, tournament_id)
    if tournament.outcome:
        raise NotAllowed(Why.OVER)
    if not access.is_manager(request):
        if request.user_id != tournament.organiser.user_id:
            raise Denied(say("Only the organiser or a manager of this server can do that."))
        await access.need_not_banned(request)
    return tournament


async def _need_no_stake(
    request: Request, tournament: Tournament, removing: int | None = None
) -> None:
    """Nobody may stop their own rated match, or choose who plays on in it."""
    say, group = request.say, tournament.group_of(request.user_id)
    if not (group and group.table_id and group.places is None):
        return
    if removing and tournament.group_of(removing) != group:
        return
    player = (await request.tables.find(group.table_id)).player(request.user_id)
    if player and (player.moved or not player.gone):  # Leaving before a first move is free.
        raise Denied(
            say(
                "That would change your own match. Wait until your table has finished, "
                "or ask a manager who is not at it."
            )
        )


async def _find(request: Request, tournament_id: str) -> Tournament:
    tournament = await request.services.tournaments.get(int(tournament_id))
    if tournament.guild_id != request.guild_id:
        raise NotAllowed(Why.OVER)
    request.services.tournament_messages.heard(tournament, request.interaction)
    return tournament


async def _own_channel(request: Request, tournament: Tournament) -> int | None:
    group = tournament.group_of(request.user_id)
    if not (group and group.table_id and group.places is None):
        return None
    place = await places.of_match(request.database, group.table_id)
    return place.channel_id if place else None


async def _show_own_table(request: Request, tournament: Tournament) -> None:
    channel_id = await _own_channel(request, tournament)
    await request.show(private.own_table(request.say, tournament, request.user_id, channel_id))
