"""The standalone bot, which has the game as its only cog."""

import logging
import time
from collections.abc import Iterable

import discord
import yarl
from discord.ext import commands

from crazy8.app import FEATURES, Feature, Game
from crazy8.extension import Crazy8
from crazy8.features import play_now
from crazy8.host.commands import register_in_background
from crazy8.settings import Problem, Settings
from crazy8.sources import Sources
from crazy8.store.database import Database
from crazy8.ui.delivery.plan import Pace

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
)

# In someone else's bot, the game does not greet a new server.
STANDALONE_FEATURES = (*FEATURES, play_now.register_greeting)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Crazy8Bot(commands.AutoShardedBot):
    """Loads the same cog as a host does, and registers its commands."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        pace: Pace | None = None,
        sources: Sources | None = None,
        features: Iterable[Feature] = STANDALONE_FEATURES,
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
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        sources = sources or Sources(now=time.time)  # It is many times cheaper than the default.
        self.game = Game(self, settings, database, pace, sources, features)
        self._launched: set[int] = set()

    async def setup_hook(self) -> None:
        await self.add_cog(Crazy8(self, self.game))
        register_in_background(self, self.game.services.timers, self.game.outgoing)
        assert self.application_id
        log.info("Invite the bot to a server: %s", invite_link(self.application_id))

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

    async def on_ready(self) -> None:
        log.info("Ready as %s. Type /crazy8 start in a channel.", self.user)

    async def on_message(self, message: discord.Message) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        if self.user and not self.game.services.closing:
            log.info("Stopping")
        await super().close()
