"""The two requests that every tap makes, sent straight through discord.py's webhook adapter.

Its public methods would fetch each message back and parse it, only for us to drop it. The
adapter still sees to rate limits, retries and errors. It is internal, so the version is pinned.
"""

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.components import Screen


async def clicked(interaction: discord.Interaction, screen: Screen) -> None:
    """Acknowledge a press by redrawing the message that it was on."""
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    update = {"type": discord.InteractionResponseType.message_update.value, "data": screen.edit()}
    await async_context.get().request(route, interaction._session, payload=update)


async def by_token(webhook: discord.Webhook, message_id: int, screen: Screen) -> None:
    route = Route(
        "PATCH",
        "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}",
        webhook_id=webhook.id,
        webhook_token=webhook.token,
        message_id=message_id,
    )
    await async_context.get().request(route, webhook.session, payload=screen.edit())
