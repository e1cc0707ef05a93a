"""The features' slots and routes, for tests that have no bot running."""

import discord

from crazy8.app import Game
from crazy8.settings import Settings
from crazy8.store.database import Database

_client = discord.AutoShardedClient(intents=discord.Intents.none())
_game = Game(_client, Settings(), Database("sqlite:///never-opened"))
SLOTS, ROUTES = _game.services.slots, _game.registry.routes
REWARDS = _game.services.roles.rewards.values()
