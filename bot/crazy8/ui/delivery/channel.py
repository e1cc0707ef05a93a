"""Posting, editing and deleting in one channel, by whichever route is open."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from crazy8.ui.components import Screen
from crazy8.ui.delivery import threads
from crazy8.ui.delivery.api import Call, DiscordApi, Failure, Undelivered
from crazy8.ui.delivery.reply import Reply
from crazy8.ui.delivery.shown import MessageRef, Token
from crazy8.ui.screens.permissions import THREAD_MEMBER
from crazy8.ui.views import Form, editing, sending

T = TypeVar("T")

MOST_FOLLOW_UPS = 4  # A user install gets five for an interaction, and its answer may use one.
MOST_NONCES = 5  # A post tries a new nonce when the message with the last one was deleted.
_REFUSALS = (Failure.TOKEN_DEAD, Failure.FORBIDDEN, Failure.LOCKED)


class _Original(int):
    """A message's id, which is written as `@original` in a webhook's URL.

    Discord documents only that name for an interaction's first answer, and discord.py offers it
    only on a live `Interaction`, which a restart loses.
    """

    def __format__(self, spec: str) -> str:
        return "@original"


def _id_for_token(ref: MessageRef) -> int:
    return _Original(ref.id) if ref.original else ref.id


class ChannelSender:
    """Sends one channel's messages, for every table that is shown there.

    Public messages take the channel's own route, within the shared budget. Where that has been
    refused, it is left alone until something changes, and they live on interaction tokens.
    """

    def __init__(
        self, api: DiscordApi, channel_id: int, on_locked: Callable[[int], None] | None = None
    ) -> None:
        """`on_locked` is given the channel's id when it turns out to be a locked thread."""
        self.api, self.id, self._on_locked = api, channel_id, on_locked
        self.unlocked_at = 0.0
        self.replies: list[Reply] = []  # The interactions here that are still being answered.
        self.with_bot: bool | None = None  # False in a chat, or a server without the bot.
        self._channel = api.client.get_partial_messageable(channel_id)
        self._token: Token | None = None  # The newest acknowledged interaction's token.
        self._follow_ups = 0  # The number of follow-ups sent with that token.
        self._permissions: discord.Permissions | None = None
        self._lacking: list[str] = []
        self._private_thread = self._forbidden = self._locked = False

    @property
    def open(self) -> bool:
        """Whether the channel's own route is worth trying."""
        return not (self.with_bot is False or self._lacking or self._forbidden or self._locked)

    @property
    def locked(self) -> bool:
        return self._locked

    @property
    def missing(self) -> list[str]:
        """What the bot needs here and lacks, for someone to put right."""
        if self.with_bot is False:
            return []
        return self._lacking or [THREAD_MEMBER] * (self._forbidden and self._private_thread)

    @property
    def can_post_by_token(self) -> bool:
        live = self._token is not None and self._token.expires > self.api.now()
        return live and self._follow_ups < MOST_FOLLOW_UPS and not self._locked

    def offer(self, token: Token | None) -> None:
        if token and (not self._token or token.expires >= self._token.expires):
            self._token, self._follow_ups = token, self._follow_ups if token == self._token else 0

    def heard(self, interaction: discord.Interaction) -> None:
        """Take note of what an interaction says about the bot's standing here."""
        permissions, channel = interaction.app_permissions, interaction.channel
        client, guild_id = self.api.client, interaction.guild_id
        # Just after connecting, a server that has the bot may not be in the cache yet.
        arriving = not client.is_ready() and interaction.is_guild_integration()
        self.with_bot = bool(guild_id and (client.get_guild(guild_id) or arriving))
        if in_thread := isinstance(channel, discord.Thread):
            self._private_thread = channel.is_private()
            if channel.locked:
                self.lock()
            elif self._locked:
                self.reconsider()
        if permissions != self._permissions:
            self._permissions, self._forbidden = permissions, False
            needed = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages")
            self._lacking = [name for name in needed if not getattr(permissions, name)]

    def reconsider(self) -> None:
        """The channel changed, so what was refused may be allowed now."""
        if self._locked:
            self.unlocked_at = self.api.now()
        self._forbidden = self._locked = False

    def lock(self) -> None:
        """A moderator has locked this thread."""
        known, self._locked = self._locked, True
        if self._on_locked and not known:
            self._on_locked(self.id)

    async def look_for_lock(self) -> None:
        """The thread may have been locked while the bot was down, or the table not in memory."""
        if self.open and (thread := await threads.find(self.api, self.id)) and thread.locked:
            self.lock()

    async def post(self, screen: Screen, once: str) -> MessageRef:
        """Post a public message by any route. See `post_in_channel` for `once`."""
        try:
            return await self.post_in_channel(screen, once)
        except Undelivered as refused:
            if refused.failure is not Failure.NO_ROUTE or not self.can_post_by_token:
                raise
        token = self._token
        assert token
        self._follow_ups += 1
        webhook = self.api.webhook(token)
        try:
            sent = await self.api.send(partial(webhook.send, wait=True), sending, screen)
            if not sent.flags.ephemeral:  # Discord may hide it, as under slow mode.
                return MessageRef(sent.id, token)
        except Undelivered as error:
            if error.failure not in (*_REFUSALS, Failure.ARCHIVED, Failure.MESSAGE_GONE):
                raise
            self._note(error)
        if self._token is not token:  # A press has brought another meanwhile.
            raise Undelivered(Failure.PASSING)
        self._token = None
        raise Undelivered(Failure.NO_ROUTE)

    async def post_in_channel(self, screen: Screen, once: str) -> MessageRef:
        """For a few minutes, another post with the same `once` gives back the first message."""
        if self._permissions and not self._permissions.attach_files:
            screen = screen.without_picture()  # Its text says all that it shows.
        for _ in range(MOST_NONCES):
            nonce = hashlib.blake2s(f"{self.id} {once}".encode(), digest_size=12).hexdigest()
            if self.open:
                await self.api.budget.wait(urgent=True)
            try:
                post = partial(self._channel.send, nonce=nonce)
                sent = await self._by_channel("post", post, sending, screen)
                return MessageRef(sent.id)
            except Undelivered as error:
                if error.failure is not Failure.MESSAGE_GONE:
                    raise
            once += " again"  # The message that had this nonce was deleted.
        raise Undelivered(Failure.PASSING)

    async def edit(self, ref: MessageRef, screen: Screen, *, private: bool) -> None:
        """Raises `TOKEN_DEAD` if the message's token fails, which is then best forgotten.

        To edit a public message that has no live token, first wait for the budget. The caller
        does that, so that it can draw the screen afterwards.
        """
        if token := ref.live_token(self.api.now()):
            edit = partial(self.api.webhook(token).edit_message, _id_for_token(ref))
            try:
                await self.api.send(edit, editing, screen)
            except Undelivered as error:
                self._note(error)
                if error.failure in _REFUSALS:
                    raise Undelivered(Failure.TOKEN_DEAD) from None
                raise
        elif private:
            raise Undelivered(Failure.TOKEN_DEAD)
        else:
            message = self._channel.get_partial_message(ref.id)
            await self._by_channel("edit", message.edit, editing, screen)

    async def delete(self, ref: MessageRef, *, private: bool) -> None:
        """This tries once. A message left behind does no harm, since its buttons still work."""
        with suppress(Undelivered):
            if token := ref.live_token(self.api.now()):
                await self.api.attempt(self.api.webhook(token).delete_message(_id_for_token(ref)))
            elif not private and self.open:
                await self.api.budget.wait(urgent=True)
                async with self.api.one_at_a_time(self.id, "delete"):
                    await self.api.attempt(self._channel.get_partial_message(ref.id).delete())

    def _note(self, error: Undelivered) -> None:
        if error.failure is Failure.LOCKED:
            self.lock()

    async def _by_channel(
        self, route: str, request: Callable[..., Call[T]], form: Form, screen: Screen
    ) -> T:
        if self.open:
            try:
                async with self.api.one_at_a_time(self.id, route):
                    return await self.api.send(request, form, screen)
            except Undelivered as error:
                if error.failure not in _REFUSALS:
                    raise
                self._note(error)
                self._forbidden = True
        raise Undelivered(Failure.NO_ROUTE)
