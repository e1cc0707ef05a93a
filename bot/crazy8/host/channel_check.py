"""`crazy8 doctor --channel`: post each kind of screen on Discord itself, edit it and delete it."""

import time
from collections.abc import AsyncIterator

import discord

from crazy8.host.client import Crazy8Bot
from crazy8.host.samples import samples
from crazy8.ui.components import Screen
from crazy8.ui.emoji import DRAWINGS
from crazy8.ui.views import editing, sending
from crazy8.ui.wording import ENGLISH, Wording

# These would be the same for every screen, so the first ends the check.
_CURES = {
    10003: "There is no such channel. Turn on Developer Mode, and use Copy Channel ID.",
    50001: "Invite the bot there and give it View Channel. In a private thread, mention it.",
    50008: "Name a text channel or a thread.",
    160005: "Unlock the thread, or name another.",
}
_NO_PERMISSION = 50013


async def try_screens(client: Crazy8Bot, channel_id: int) -> AsyncIterator[tuple[bool, str]]:
    """For each screen, whether Discord took it, and the words to tell the host."""
    listed = await client.fetch_application_emojis()
    say = Wording(ENGLISH, {emoji.name: emoji.id for emoji in listed if emoji.name in DRAWINGS})
    channel = client.get_partial_messageable(channel_id)
    for name, screen in samples(say, client.game.services.slots, time.time()):
        refused = await _try(channel, screen)
        if not refused:
            yield True, f"{name}: posted, edited and deleted"
            continue
        doing, error = refused
        why = f"({error.status}, code {error.code}): {error.text}"
        words = f"{name}: Discord refused to {doing} it {why}"
        cure = _CURES.get(error.code)
        if error.code == _NO_PERMISSION and screen.attachment:
            words += "\nGive the bot Attach Files there, or it leaves its pictures out."
        elif error.code == _NO_PERMISSION:
            cure = "Give the bot Send Messages there, or in a thread Send Messages in Threads."
        yield False, f"{words}\n{cure}" if cure else words
        if cure:
            return


async def _try(
    channel: discord.PartialMessageable, screen: Screen
) -> tuple[str, discord.HTTPException] | None:
    """What Discord refused to do, and why. A message that was posted is always deleted."""
    try:
        message = await channel.send(**sending(screen))
    except discord.HTTPException as error:
        return "post", error
    refused = None
    try:
        await message.edit(**editing(screen.without_picture()))
    except discord.HTTPException as error:
        refused = "edit", error
    finally:
        try:
            await message.delete()
        except discord.HTTPException as error:
            refused = "delete", error
    return refused
