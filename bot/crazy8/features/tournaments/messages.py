"""Keeping each tournament's public message up to date."""

from contextlib import suppress
from functools import partial

import discord
import msgspec

from crazy8.features.tournaments import entering
from crazy8.features.tournaments import queries as store
from crazy8.features.tournaments.screens import public
from crazy8.features.tournaments.service import Tournaments
from crazy8.features.tournaments.state import Outcome, Stage, Tournament
from crazy8.store import locations
from crazy8.tables.commands import Refused
from crazy8.tables.saved import to_json
from crazy8.ui.delivery.live import Content, LiveMessage, Posted
from crazy8.ui.handlers.services import Services

FOR_THREADS = ("create_public_threads", "send_messages_in_threads")


class _Saved(msgspec.Struct):
    """What is kept about a tournament's message."""

    message_id: int | None = None
    posts: int = 0
    podium: bool = False  # It was posted as the podium.
    missing: tuple[str, ...] = ()  # What the bot lacked for threads, at the last press there.


_SAVED = msgspec.json.Decoder(_Saved)


def missing_for_threads(interaction: discord.Interaction) -> tuple[str, ...]:
    return tuple(name for name in FOR_THREADS if not getattr(interaction.app_permissions, name))


class TournamentMessages:
    """Listens to the tournament service, and shows those of the servers that we serve."""

    def __init__(self, tournaments: Tournaments, services: Services) -> None:
        self.tournaments, self.delivery = tournaments, services.delivery
        self.api, self.pace, self.database = services.delivery.api, services.pace, services.database
        self.messages: dict[int, _Message] = {}  # By tournament, until each has had its final edit.
        self._services = services
        tournaments.subscribe(self.changed)

    async def start(self) -> None:
        async def show_all() -> None:
            for ids in await store.unsettled(self.database):
                self.changed(*ids)

        self._services.timers.run("showing of the tournaments", show_all)

    async def close(self) -> None:
        for message in self.messages.values():
            message.live.close()

    def changed(self, tournament_id: int, guild_id: int) -> None:
        if self._services.connectivity.serves(guild_id) and not self._services.closing:
            if tournament_id not in self.messages:
                self.messages[tournament_id] = _Message(self, tournament_id)
            self.messages[tournament_id].live.redraw()

    def heard(self, tournament: Tournament, interaction: discord.Interaction) -> None:
        """A press in its channel tells what the bot may do there now."""
        message = self.messages.get(tournament.id)
        if message and interaction.channel_id == tournament.channel_id:
            message.missing = missing_for_threads(interaction)
            message.live.heard(interaction)

    async def saw_deleted(self, message_ids: set[int]) -> None:
        for message in self.messages.values():
            message.live.saw_deleted(message_ids)

    async def missing(self, tournament_id: int) -> tuple[str, ...]:
        """The permissions for threads that the bot lacks in its channel."""
        message = self.messages.get(tournament_id)
        if message and message.missing is not None:
            return message.missing
        return _SAVED.decode(await store.shown(self.database, tournament_id) or "{}").missing

    async def channels_of(self, stage: Stage) -> dict[int, int]:
        """Where each of its tables is shown."""
        table_ids = [group.table_id for group in stage.groups if group.table_id]
        return await locations.channels_of(self.database, table_ids)


class _Message:
    """One tournament as the subject of a live message. It is drawn from the database each time."""

    def __init__(self, owner: TournamentMessages, tournament_id: int) -> None:
        self._owner, self._id = owner, tournament_id
        self.missing: tuple[str, ...] | None = None  # None until it is loaded, or someone presses.
        self._written: str | None = None
        forget = partial(owner.messages.pop, tournament_id)
        name, seconds = f"{tournament_id} tournament", 2 * owner.pace.table
        self.live = LiveMessage(owner.api, name, self, seconds, on_finished=forget)

    async def load(self) -> Posted | None:
        self._written = await store.shown(self._owner.database, self._id)
        if not self._written:
            return None
        saved = _SAVED.decode(self._written)
        self.missing = saved.missing if self.missing is None else self.missing
        return Posted(saved.message_id, saved.posts, saved.podium)

    async def draw(self) -> Content | None:
        owner = self._owner
        try:
            tournament = await owner.tournaments.get(self._id)
        except Refused:  # It cannot be read, so its message stays as it is.
            return None
        channels = await owner.channels_of(tournament.stages[-1]) if tournament.stages else {}
        say = owner.api.wording(tournament.language)
        return Content(
            tournament.channel_id,
            public.message(say, tournament, channels, self.missing or ()),
            # The podium is posted afresh, because by then the message is far up the channel.
            edition=tournament.outcome is Outcome.FINISHED,
            final=tournament.outcome is not None,
        )

    async def save(self, posted: Posted | None) -> None:
        text = None
        if posted:
            saved = _Saved(
                posted.message_id, posted.posts, bool(posted.edition), self.missing or ()
            )
            text = to_json(saved)
        if text != self._written:
            await self._owner.database.write(store.save_shown(self._id, text))
            self._written = text

    async def channel_gone(self) -> None:
        with suppress(Refused):  # It is over already.
            await self._owner.tournaments.change(self._id, entering.cancel)
