"""Posting, editing and deleting in one channel, by whichever route is open."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from bot.ui.components import Screen
from bot.ui.delivery import redraw
from bot.ui.delivery.api import DiscordApi, Failure, Undelivered
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.shown import MessageRef, Token

T = TypeVar("T")

_TRY_ANOTHER_ROUTE = (Failure.TOKEN_DEAD, Failure.FORBIDDEN, Failure.ARCHIVED, Failure.LOCKED)


class ChannelSender:
    """Sends one channel's messages, for every table that is shown there.

    Interaction tokens come first: they need no permission and are outside Discord's global
    limit. The channel's own route is the fallback, and is left alone once it has been refused.
    """

    def __init__(self, api: DiscordApi, channel_id: int) -> None:
        self.api, self.id = api, channel_id
        self.replies: list[Reply] = []  # The interactions here that are still being answered.
        self.missing: list[str] = []  # The permissions that the bot lacks here.
        self._channel = api.client.get_partial_messageable(channel_id)
        self._token: Token | None = None  # The newest that was acknowledged.
        self._permissions: discord.Permissions | None = None
        self._forbidden = self._locked = False

    def offer(self, token: Token | None) -> None:
        if token and (not self._token or token.expires >= self._token.expires):
            self._token = token

    def heard(self, interaction: discord.Interaction) -> None:
        """Take note of what an interaction says about the bot's standing here."""
        permissions, channel = interaction.app_permissions, interaction.channel
        in_thread = isinstance(channel, discord.Thread)
        if self._locked and isinstance(channel, discord.Thread) and not channel.locked:
            self.reconsider()
        if permissions != self._permissions:
            self._permissions, self._forbidden = permissions, False
            needed = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages")
            self.missing = [name for name in needed if not getattr(permissions, name)]

    def reconsider(self) -> None:
        """The channel changed, so what was refused may be allowed now."""
        self._forbidden = self._locked = False

    @property
    def can_post_by_token(self) -> bool:
        return bool(self._token and self._token.expires > self.api.now()) and not self._locked

    async def post(self, screen: Screen) -> MessageRef:
        api, token = self.api, self._token
        if token and self.can_post_by_token:
            webhook = api.webhook(token)
            try:
                sent = await api.send(lambda s: webhook.send(wait=True, **s.sending()), screen)
                if not sent.flags.ephemeral:  # Discord may hide it, as under slow mode.
                    return MessageRef(sent.id, token)
            except Undelivered as error:
                if error.failure not in (*_TRY_ANOTHER_ROUTE, Failure.MESSAGE_GONE):
                    raise
                self._locked |= error.failure is Failure.LOCKED
            if self._token is token:
                self._token = None
        if not (self._permissions and self._permissions.attach_files):
            screen = screen.without_picture()  # Its text says all that it shows.
        message = await self._by_channel(lambda s: self._channel.send(**s.sending()), screen)
        return MessageRef(message.id)

    async def edit(self, ref: MessageRef, screen: Screen, *, private: bool) -> None:
        """Raises `TOKEN_DEAD` if the message's token fails, which is then best forgotten."""
        if token := ref.live_token(self.api.now()):
            try:
                await self.api.send(
                    partial(redraw.by_token, self.api.webhook(token), ref.id), screen
                )
            except Undelivered as error:
                self._locked |= error.failure is Failure.LOCKED
                if error.failure in (Failure.FORBIDDEN, Failure.LOCKED):
                    raise Undelivered(Failure.TOKEN_DEAD) from None
                raise
        elif private:
            raise Undelivered(Failure.TOKEN_DEAD)
        else:
            message = self._channel.get_partial_message(ref.id)
            await self._by_channel(lambda s: message.edit(**s.editing()), screen)

    async def delete(self, ref: MessageRef, *, private: bool) -> None:
        """This tries once. A message left behind does no harm, since its buttons still work."""
        with suppress(Undelivered):
            if token := ref.live_token(self.api.now()):
                await self.api.attempt(self.api.webhook(token).delete_message(ref.id))
            elif not private and self._channel_open:
                await self.api.attempt(self._channel.get_partial_message(ref.id).delete())

    @property
    def _channel_open(self) -> bool:
        return not (self.missing or self._forbidden or self._locked)

    async def _by_channel(self, request: Callable[[Screen], Awaitable[T]], screen: Screen) -> T:
        if self._channel_open:
            try:
                return await self.api.send(request, screen)
            except Undelivered as error:
                if error.failure not in (Failure.FORBIDDEN, Failure.LOCKED, Failure.TOKEN_DEAD):
                    raise
                self._locked |= error.failure is Failure.LOCKED
                self._forbidden = True
        raise Undelivered(Failure.NO_ROUTE)
