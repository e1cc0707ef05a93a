"""One request to Discord: which route it takes, and what its failure means."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import partial
from typing import TypeVar

import aiohttp
import discord

from bot.ui.components import Screen
from bot.ui.delivery import redraw
from bot.ui.emoji import CardEmoji

log = logging.getLogger(__name__)

T = TypeVar("T")

TOKEN_SECONDS = 14 * 60  # Discord gives 15.
BAD_PAYLOAD = 50035


class Trouble(StrEnum):
    PASSING = auto()  # The only kind for which the same request is sent again.
    MESSAGE_GONE = auto()
    CHANNEL_GONE = auto()
    TOKEN_DEAD = auto()
    FORBIDDEN = auto()
    ARCHIVED = auto()
    LOCKED = auto()
    REJECTED = auto()  # This message, by any route.
    NO_ROUTE = auto()  # Until someone presses something, or the channel changes.


_BY_CODE = {
    10003: Trouble.CHANNEL_GONE,
    10004: Trouble.CHANNEL_GONE,
    10008: Trouble.MESSAGE_GONE,
    10015: Trouble.TOKEN_DEAD,
    10062: Trouble.TOKEN_DEAD,
    40060: Trouble.TOKEN_DEAD,
    40094: Trouble.TOKEN_DEAD,
    50027: Trouble.TOKEN_DEAD,
    50083: Trouble.ARCHIVED,
    160005: Trouble.LOCKED,
}


class Undelivered(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


@dataclass(slots=True)
class Token:
    value: str = field(repr=False)
    expires: float


@dataclass(slots=True)
class Spot:
    """A message of ours, with the interaction token that can edit it, if any."""

    message_id: int
    token: Token | None


class Wire:
    """What every request shares."""

    def __init__(self, client: discord.Client, deck: CardEmoji, now: Callable[[], float]) -> None:
        self.client, self.deck, self.now = client, deck, now
        self.troubles = Counter[Trouble]()

    def live(self, token: Token | None) -> Token | None:
        return token if token and token.expires > self.now() else None

    def webhook(self, token: Token) -> discord.Webhook:
        assert self.client.application_id
        webhook = discord.Webhook.partial(
            self.client.application_id, token.value, client=self.client
        )
        webhook.type = discord.WebhookType.application
        return webhook

    async def send(self, request: Callable[[Screen], Awaitable[T]], screen: Screen) -> T:
        """Make the request, and again in plain text if Discord refuses an emoji."""

        async def with_fallback() -> T:
            try:
                return await request(screen)
            except discord.HTTPException as error:
                if error.code != BAD_PAYLOAD or (bare := screen.in_text()) == screen:
                    raise
            sent = await request(bare)
            self.deck.distrust()
            return sent

        return await self.attempt(with_fallback())

    async def attempt(self, request: Awaitable[T]) -> T:
        try:
            return await request
        except discord.HTTPException as error:
            trouble = _BY_CODE.get(error.code) or _by_status(error.status)
            if trouble is Trouble.REJECTED:  # Discord's own words could quote a hand.
                log.error(
                    "Discord rejected a message: status %d, code %d", error.status, error.code
                )
        except (aiohttp.ClientError, OSError):
            trouble = Trouble.PASSING  # Their words are not logged: they hold the token's URL.
        self.troubles[trouble] += 1
        raise Undelivered(trouble) from None


def _by_status(status: int) -> Trouble:
    if status == 429 or status >= 500:
        return Trouble.PASSING
    return {401: Trouble.TOKEN_DEAD, 403: Trouble.FORBIDDEN}.get(status, Trouble.REJECTED)


_TRY_ANOTHER_ROUTE = (Trouble.TOKEN_DEAD, Trouble.FORBIDDEN, Trouble.ARCHIVED, Trouble.LOCKED)


class Courier:
    """Carries one channel's messages.

    Interaction tokens come first: they need no permission and are outside Discord's global
    limit. The channel's own route is the fallback, and is left alone once it has been refused.
    """

    def __init__(self, wire: Wire, channel_id: int) -> None:
        self._wire = wire
        self._channel = wire.client.get_partial_messageable(channel_id)
        self.token: Token | None = None  # The newest that was acknowledged.
        self.missing: list[str] = []
        self._permissions: discord.Permissions | None = None
        self._forbidden = self._locked = False

    def heard(self, token: Token, interaction: discord.Interaction) -> None:
        self.token, permissions, channel = token, interaction.app_permissions, interaction.channel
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
        return bool(self._wire.live(self.token)) and not self._locked

    async def post(self, screen: Screen) -> Spot:
        wire, token = self._wire, self.token
        if token and self.can_post_by_token:
            webhook = wire.webhook(token)
            try:
                sent = await wire.send(lambda s: webhook.send(wait=True, **s.sending()), screen)
                if not sent.flags.ephemeral:  # Discord may hide it, as under slow mode.
                    return Spot(sent.id, token)
            except Undelivered as failure:
                if failure.trouble not in (*_TRY_ANOTHER_ROUTE, Trouble.MESSAGE_GONE):
                    raise
                self._locked |= failure.trouble is Trouble.LOCKED
            if self.token is token:
                self.token = None
        if not (self._permissions and self._permissions.attach_files):
            screen = screen.without_picture()  # Its text says all that it shows.
        message = await self._by_channel(lambda s: self._channel.send(**s.sending()), screen)
        return Spot(message.id, None)

    async def edit(self, spot: Spot, screen: Screen, *, private: bool) -> None:
        if token := self._wire.live(spot.token):
            webhook = self._wire.webhook(token)
            try:
                await self._wire.send(partial(redraw.by_token, webhook, spot.message_id), screen)
                return
            except Undelivered as failure:
                if failure.trouble not in _TRY_ANOTHER_ROUTE:
                    raise
                spot.token = None
                if failure.trouble in (Trouble.ARCHIVED, Trouble.LOCKED):
                    self._locked |= failure.trouble is Trouble.LOCKED
                    raise
        if private:
            raise Undelivered(Trouble.MESSAGE_GONE)
        message = self._channel.get_partial_message(spot.message_id)
        await self._by_channel(lambda s: message.edit(**s.editing()), screen)

    async def delete(self, spot: Spot, *, private: bool) -> None:
        """One try: a message left behind does no harm, since its buttons still work."""
        with suppress(Undelivered):
            if token := self._wire.live(spot.token):
                await self._wire.attempt(self._wire.webhook(token).delete_message(spot.message_id))
            elif not private and self._channel_open:
                message = self._channel.get_partial_message(spot.message_id)
                await self._wire.attempt(message.delete())

    @property
    def _channel_open(self) -> bool:
        return not (self.missing or self._forbidden or self._locked)

    async def _by_channel(self, request: Callable[[Screen], Awaitable[T]], screen: Screen) -> T:
        if self._channel_open:
            try:
                return await self._wire.send(request, screen)
            except Undelivered as failure:
                if failure.trouble not in (Trouble.FORBIDDEN, Trouble.LOCKED, Trouble.TOKEN_DEAD):
                    raise
                self._locked |= failure.trouble is Trouble.LOCKED
                self._forbidden = True
        raise Undelivered(Trouble.NO_ROUTE)
