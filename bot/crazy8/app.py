"""The game, put together: the services that every table needs, and the list of features."""

from collections.abc import Callable, Iterable

import discord

from crazy8.features import coach, daily, play_now, standings, tournaments
from crazy8.features import settings as server_settings
from crazy8.settings import Settings
from crazy8.sources import Sources
from crazy8.store.database import Database
from crazy8.tables.computers import Computers
from crazy8.tables.length import Lengths
from crazy8.tables.scheduler import Scheduler
from crazy8.tables.service import Tables
from crazy8.tables.thinking import Thinker
from crazy8.tables.timers import Timers
from crazy8.ui.connectivity import GatewayConnectivity
from crazy8.ui.delivery.api import DiscordApi
from crazy8.ui.delivery.budget import Budget
from crazy8.ui.delivery.plan import Pace
from crazy8.ui.delivery.roles import Roles
from crazy8.ui.delivery.service import Delivery
from crazy8.ui.emoji import CardEmoji
from crazy8.ui.handlers import buttons, commands, losses
from crazy8.ui.handlers.forgetting import Erasures
from crazy8.ui.handlers.registry import Registry
from crazy8.ui.handlers.removals import Removals
from crazy8.ui.handlers.services import Services
from crazy8.ui.handlers.throttle import Throttle
from crazy8.ui.outgoing import Outgoing
from crazy8.ui.screens.slots import Slots

Feature = Callable[[Registry], None]

FEATURES: tuple[Feature, ...] = (
    server_settings.register,
    standings.register,
    tournaments.register,
    daily.register,
    coach.register,
    play_now.register,
)
PRESSES = 20, 10  # For one person: so many in so many seconds. Legal moves don't count.
LOBBIES = 6, 60


class Game:
    """Builds the services, and lets each feature register itself. Nothing runs until `start`."""

    def __init__(
        self,
        client: discord.Client,
        settings: Settings,
        database: Database,
        pace: Pace | None = None,
        sources: Sources | None = None,
        features: Iterable[Feature] = FEATURES,
    ) -> None:
        """The database must be migrated already. Whoever opened it closes it."""
        pace, sources = pace or Pace(), sources or Sources()
        now, slots = sources.now, Slots()
        tables, timers = Tables(database, now, pace.computer, pace.between_rounds), Timers(now)
        connectivity = GatewayConnectivity(client, timers, pace.watch, settings.overload_ms / 1000)
        thinker = Thinker(pace.rest, connectivity.overload)
        computers = Computers(sources.rng, thinker)
        self.outgoing = Outgoing(now)
        self.emoji = CardEmoji(client, self.outgoing, uploads=connectivity.serves(0))
        budget = Budget(settings.channel_rate * connectivity.share, connectivity.overload)
        delivery = Delivery(
            DiscordApi(client, self.outgoing, self.emoji, budget, connectivity.overload, now),
            tables,
            pace,
            slots,
            on_gone=lambda lost: losses.channel_gone(self.services, lost),
            on_locked=lambda locked: losses.thread_locked(self.services, locked),
        )
        lengths = Lengths(thinker, timers, tables.peek, delivery.redraw, pace.simulated_moves)
        tables.subscribe(lengths)
        slots.minutes = lengths.minutes
        self.scheduler = Scheduler(tables, timers, connectivity, computers, delivery.showing)
        roles = Roles(delivery.api, tables, timers, connectivity.lacks)
        self.services: Services = Services(
            tables=tables,
            timers=timers,
            thinker=thinker,
            computers=computers,
            delivery=delivery,
            roles=roles,
            connectivity=connectivity,
            slots=slots,
            pace=pace,
            new_secret=sources.secret,
            turn_seconds=settings.turn_seconds,
            privacy_url=settings.privacy_url,
            presses=Throttle(*PRESSES, now),
            lobbies=Throttle(*LOBBIES, now),
        )
        self.services.events.ready.listen(roles.start)
        self.services.events.banned.listen(roles.banned)
        self.erasures = self.services.add(Erasures(self.services))
        self.removals = Removals(self.services, client)
        self.registry = Registry(self.services)
        for register in (buttons.register, commands.register, *features):
            register(self.registry)
        self._started = False

    async def start(self) -> None:
        """Take up what the last process left undone. Only the first call does anything."""
        services = self.services
        if not self._started and not services.closing:
            self._started = True
            self.emoji.start()
            services.connectivity.watchdog.start()
            if services.pace.watch:  # Where time is simulated, the loop's lag means nothing.
                services.overload.start()
            self.scheduler.start()
            services.delivery.resume(services.connectivity.serves)
            await services.events.started.emit()

    async def close(self) -> None:
        services = self.services
        services.closing = True
        services.connectivity.watchdog.close()
        services.overload.close()
        await services.timers.close()
        await services.events.closing.emit()
        self.emoji.close()
        await services.delivery.close()
        await self.outgoing.close()
        services.tables.close()
