"""The answer to one interaction, within Discord's three seconds whatever else is slow."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from crazy8.ui.components import Screen
from crazy8.ui.delivery.api import TOKEN_SECONDS, Call, DiscordApi, Failure, Undelivered
from crazy8.ui.delivery.shown import MessageRef, Token
from crazy8.ui.views import Form, editing, sending
from crazy8.ui.wording import language_of

DEFER_SECONDS = 1.5


class Reply:
    """Each way to answer returns where the message is, or None if Discord did not take it."""

    def __init__(self, api: DiscordApi, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.user_id, self.channel_id = interaction.user.id, interaction.channel_id or 0
        self.clicked = interaction.message.id if interaction.message else None
        self.from_private = bool(interaction.message and interaction.message.flags.ephemeral)
        self.token = Token(interaction.token, api.now() + TOKEN_SECONDS)
        self.clicked_is_gone = False  # The message was deleted since the press.
        self.forced_private = False  # Discord hid an answer that was meant for everyone.
        self.posted: int | None = None  # The id of the private message that it added, if any.
        self.decided = asyncio.Event()  # Whatever it changes is done, and only answering is left.
        self._api = api
        self._response = interaction.response
        self._thinking = False  # A deferred command, whose placeholder is still to be filled.
        self._late = False  # Too late to acknowledge, so nothing more is sent.
        self._deferring: asyncio.Task[None] | None = None
        self._timer: asyncio.Handle | None = None
        self._loop = asyncio.get_running_loop()
        self._arrived = self._loop.time()

    def promise(self) -> None:
        """The request will be served, so it may be acknowledged before its answer is ready."""
        self._timer = self._loop.call_at(self._arrived + DEFER_SECONDS, self._start_deferring)

    @property
    def _acknowledged(self) -> bool:
        return self._response.is_done()

    @property
    def usable(self) -> bool:
        """Whether its token can post follow-ups."""
        modal = self._response.type is discord.InteractionResponseType.modal
        return self._acknowledged and not self._thinking and not modal

    async def private(self, screen: Screen) -> MessageRef | None:
        ref = await self._private(screen)
        self.posted = ref.id if ref else self.posted
        return ref

    async def _private(self, screen: Screen) -> MessageRef | None:
        await self.ready()
        if self._thinking:
            self._thinking = False
            return await self._edit_original(screen)
        if self._acknowledged:
            follow_up = partial(self.interaction.followup.send, ephemeral=True)
            ref = await self._send(follow_up, sending, screen)
            return ref and ref._replace(original=False)
        return await self._send(
            partial(self._response.send_message, ephemeral=True), sending, screen
        )

    async def public(self, screen: Screen) -> MessageRef | None:
        """Only as the first answer: a deferred command is private for good."""
        await self.ready()
        if self._acknowledged:
            return None
        self.from_private = False  # The token now reaches the new message, not the clicked one.
        return await self._send(self._response.send_message, sending, screen, public=True)

    async def update(self, screen: Screen) -> MessageRef | None:
        """Redraw the message that was clicked."""
        await self.ready()
        if self._acknowledged:
            return await self._edit_original(screen)
        ref = await self._send(self._response.edit_message, editing, screen)
        if self.clicked_is_gone:
            await self.defer()
        return ref

    async def replace(self, ref: MessageRef, screen: Screen) -> None:
        """Redraw the message that this answered with, which may have been a follow-up."""
        if ref.original:
            await self._edit_original(screen)
        else:
            edit = partial(self.interaction.followup.edit_message, ref.id)
            await self._send(edit, editing, screen)

    async def modal(self, modal: discord.ui.Modal) -> None:
        await self.ready()
        if not self._acknowledged:
            with suppress(Undelivered):
                await self._api.attempt(self._response.send_modal(modal))

    async def defer(self) -> None:
        """Acknowledge now. For a click, the token then reaches the clicked message."""
        if not self._deferring and not self._acknowledged:
            self._start_deferring()
        await self.ready()

    async def ready(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.decided.set()
        if self._deferring:
            await self._deferring

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            await self._api.attempt(self._response.defer(ephemeral=True))
            self._thinking = self.clicked is None
        except Undelivered as error:
            self._late = error.failure is Failure.TOKEN_DEAD

    async def _edit_original(self, screen: Screen) -> MessageRef | None:
        return await self._send(self.interaction.edit_original_response, editing, screen)

    async def _send(
        self, request: Callable[..., Call[Any]], form: Form, screen: Screen, public: bool = False
    ) -> MessageRef | None:
        if self._late:
            return None
        try:
            sent = await self._api.send(request, form, screen)
        except Undelivered as error:
            if error.failure is Failure.NO_UPLOADS and screen.attachment:
                say = self._api.wording(language_of(self.interaction.locale))
                words = say("Discord has limited uploads in this server, so I can't send the file.")
                return await self._send(request, form, screen.without_attachment(words), public)
            self._late = error.failure is Failure.TOKEN_DEAD
            self.clicked_is_gone |= error.failure is Failure.MESSAGE_GONE
            return None
        if isinstance(sent, discord.InteractionCallbackResponse):
            self.forced_private = public and sent.is_ephemeral()
            updated = self._response.type is discord.InteractionResponseType.message_update
            message_id = self.clicked if updated else sent.message_id
            message_id = None if self.forced_private else message_id
        else:
            message_id = sent.id
        return MessageRef(message_id, self.token, original=True) if message_id else None
