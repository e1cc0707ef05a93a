"""Who may manage a server's games, and who may play there. A route's flags ask for these."""

from collections.abc import Iterable

import discord

from bot.store import bans, servers
from bot.ui.handlers.request import Request
from bot.ui.screens.settings.channels import play_elsewhere


class Denied(Exception):
    """This person may not, and nothing was done. They are told `words` in private."""

    def __init__(self, words: str) -> None:
        self.words = words


def is_manager(request: Request) -> bool:
    """Discord sends a person's permissions with each press, so none is ever remembered."""
    permissions = request.interaction.permissions
    return permissions.manage_guild or permissions.administrator


def need_manager(request: Request) -> None:
    say = request.say
    if not request.guild_id:
        raise Denied(say("Settings belong to a server. Try it in a channel there."))
    if not is_manager(request):
        raise Denied(
            say("That takes the Manage Server permission. A lobby's host can use its **Rules**.")
        )


async def need_may_play(request: Request) -> None:
    """For whatever takes a seat. It reads the database, so a move never asks it."""
    if not request.guild_id:
        return
    await need_not_banned(request)
    allowed = await servers.play_channels(request.database, request.guild_id)
    channel = request.interaction.channel
    here = channel.parent_id if isinstance(channel, discord.Thread) else request.channel_id
    if allowed and here not in allowed:
        raise Denied(play_elsewhere(request.say, still_there(request, allowed)))


async def need_not_banned(request: Request) -> None:
    """Enough for coming back to a seat: a match that is on plays out wherever it is."""
    say = request.say
    if request.guild_id and await bans.find(request.database, request.guild_id, request.user_id):
        raise Denied(
            say(
                "A manager has banned you from Crazy Eights in this server. "
                "Ask one to lift the ban. It applies nowhere else."
            )
        )


def still_there(request: Request, channel_ids: Iterable[int]) -> list[int]:
    """Leave out the channels that have been deleted, where the bot can tell."""
    guild = request.interaction.client.get_guild(request.guild_id)
    return [
        each for each in channel_ids if not guild or guild.unavailable or guild.get_channel(each)
    ]
