"""The bot, put together."""

import logging
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.ext import commands

from bot.cog import Crazy8
from bot.contests.daily import Daily
from bot.contests.tournament.runner import Runner
from bot.contests.tournament.service import Tournaments
from bot.host.commands import register_commands
from bot.host.settings import Problem, Settings
from bot.host.sources import Sources
from bot.host.uptime import Uptime
from bot.host.watchdog import Watchdog
from bot.store.database import Database
from bot.tables.coaching import Coach
from bot.tables.scheduler import Reach, Scheduler, Showing
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.tables.thinking import Thinker
from bot.ui.delivery.api import DiscordApi
from bot.ui.delivery.budget import Budget
from bot.ui.delivery.plan import Pace
from bot.ui.delivery.service import Delivery
from bot.ui.delivery.tournaments import TournamentMessages
from bot.ui.delivery.venue import ThreadVenue
from bot.ui.emoji import CardEmoji
from bot.ui.handlers import losses
from bot.ui.handlers.batching import Batches
from bot.ui.handlers.champions import Champions
from bot.ui.handlers.request import Services
from bot.ui.handlers.routes import failed
from bot.ui.handlers.throttle import Throttle

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
)
PRESSES = 20, 10  # For one person: so many in so many seconds. Legal moves don't count.
LOBBIES = 6, 60
REVIEWS = 3, 180

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Crazy8Bot(commands.AutoShardedBot):
    """Builds every service, and tells them when Discord comes and goes."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        pace: Pace | None = None,
        sources: Sources | None = None,
    ) -> None:
        """The database must be migrated already. Whoever opened it closes it."""
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            # Neither is privileged. Messages tell us only that a table is buried or deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
        )
        self.shard_ids = settings.shard_ids
        pace, sources = pace or Pace(), sources or Sources()
        now = sources.now
        self.uptime = Uptime(now)
        self.card_emoji = CardEmoji(self, uploads=0 in (settings.shard_ids or [0]))
        self.tables = Tables(database, now, pace.computer)
        thinker = Thinker(pace.rest)
        self.scheduler = Scheduler(self.tables, _Reach(self), sources.rng, thinker)
        api = DiscordApi(self, self.card_emoji, Budget(settings.own_channel_rate), now)
        self.delivery = Delivery(api, self.tables, pace, self._channel_gone)
        limits = Throttle(*PRESSES, now), Throttle(*LOBBIES, now), Throttle(*REVIEWS, now)
        self.daily = Daily(self.tables, self.scheduler.computers, sources.secret)
        self.champions = Champions(api, database)
        tournaments = Tournaments(self.tables)
        shown = TournamentMessages(tournaments, self.delivery, database, pace)
        self.runner = Runner(tournaments, self.tables, ThreadVenue(shown), _Reach(self), pace.stage)
        self.services = Services(
            self.tables,
            self.delivery,
            self.champions,
            sources.secret,
            settings.turn_seconds,
            *limits,
            self.daily,
            tournaments,
            shown,
            self._serves,
            Coach(thinker),
            Batches(pace.batch),
        )
        self.watchdog = Watchdog(self, self.uptime, self._time_jumped)
        self._resumed = False
        self._launched: set[int] = set()

    async def setup_hook(self) -> None:
        await self.add_cog(Crazy8(self.services, self.tree))
        self.tree.error(self._on_command_error)
        await register_commands(self)
        assert self.application_id
        log.info("Invite the bot to a server: %s", invite_link(self.application_id))
        self.card_emoji.start()

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        # discord.py calls this again, for ever, when it cannot connect. Before any shard has
        # connected that is a mistake in the setup, which the host should hear of.
        if shard_id in self._launched and not self.shards:
            raise Problem(
                f"Cannot reach Discord's gateway at {gateway.host}. "
                "Check the network, and CRAZY8_GATEWAY_URL if it is set."
            )
        self._launched.add(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.uptime.up(shard_id)
        if not self._resumed:
            self._resumed = True
            self.scheduler.start(self._serves)
            self.delivery.resume(self._serves)
            self.runner.start(self._serves)
            self.services.tournament_messages.start(self._serves)
            self.daily.start()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.uptime.up(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.uptime.down(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        def lacks(guild_id: int) -> bool:
            return self.shard_of(guild_id) == shard_id and not self.get_guild(guild_id)

        self.delivery.spawn(losses.close_where_removed(self.services, lacks))

    async def on_ready(self) -> None:
        log.info("Ready as %s. Type /crazy8 start in a channel.", self.user)
        self.champions.check()

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        if event_name == "interaction":  # A listener would cost every tap a task.
            self.uptime.heard(self.shard_of(args[0].guild_id or 0))
        super().dispatch(event_name, *args, **kwargs)

    async def on_message(self, message: discord.Message) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        if self.user and not self.services.closing:
            log.info("Stopping")
        self.services.closing = True
        await self.services.batches.join(0)  # The presses that were taken before now go first.
        await self.scheduler.close()
        await self.champions.close()
        await self.runner.close()
        self.services.tournament_messages.close()
        await self.daily.close()
        self.card_emoji.close()
        await self.delivery.close()
        self.tables.close()
        await super().close()

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        await failed(self.services, interaction, error)

    def _time_jumped(self) -> None:
        self.scheduler.recheck()
        self.runner.recheck()
        self.daily.recheck()
        self.champions.check()

    async def _channel_gone(self, channel_id: int) -> None:
        await losses.channel_gone(self.services, channel_id)

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.shard_count or 1)

    def _serves(self, guild_id: int) -> bool:
        return self.shard_ids is None or self.shard_of(guild_id) in self.shard_ids


class _Reach(Reach):
    """Answers the scheduler from the state of the gateway, and from what has been delivered."""

    def __init__(self, bot: Crazy8Bot) -> None:
        self._bot = bot

    def up_since(self, guild_id: int) -> float | None:
        return self._bot.uptime.since(self._bot.shard_of(guild_id))

    async def confirm(self, guild_id: int) -> None:
        await self._bot.watchdog.confirm(self._bot.shard_of(guild_id))

    async def showing(self, table: Table) -> Showing:
        messages = await self._bot.delivery.of_table(table.id)
        return messages.turn_showing() if messages else Showing.SHOWN
