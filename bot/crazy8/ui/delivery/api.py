"""One request to Discord, and what its failure means."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from enum import StrEnum, auto
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord

from crazy8.tables.overload import Overload, Shed
from crazy8.ui.components import Screen
from crazy8.ui.delivery.budget import Budget
from crazy8.ui.delivery.shown import Token
from crazy8.ui.emoji import CardEmoji
from crazy8.ui.outgoing import INTERRUPTIONS, Outgoing
from crazy8.ui.views import Form, take_apart
from crazy8.ui.wording import Wording

log = logging.getLogger(__name__)

T = TypeVar("T")
Call = Coroutine[Any, Any, T]  # A call of discord.py that makes a request, not yet awaited.

BAD_PAYLOAD, EMOJI_TRIES = 50035, 2
TOKEN_SECONDS = 14 * 60  # Discord gives 15 minutes, and our clock may differ from theirs.
OVERLOADED_EDIT_SECONDS = 15  # Between two edits of a message that nobody is waiting on.


class Failure(StrEnum):
    """Why a request failed. The values are labels in /metrics, so they never change."""

    PASSING = auto()  # This is the only kind for which the same request is sent again.
    MESSAGE_GONE = auto()
    CHANNEL_GONE = auto()
    TOKEN_DEAD = auto()
    FORBIDDEN = auto()
    ARCHIVED = auto()
    LOCKED = auto()
    NO_UPLOADS = auto()  # Discord has limited uploads in this server.
    REJECTED = auto()  # Discord will not take this message by any route.
    NO_ROUTE = auto()  # Nothing can be sent until someone presses, or the channel changes.


_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    10015: Failure.TOKEN_DEAD,
    10062: Failure.TOKEN_DEAD,
    40060: Failure.TOKEN_DEAD,
    40094: Failure.TOKEN_DEAD,
    50027: Failure.TOKEN_DEAD,
    50083: Failure.ARCHIVED,
    160005: Failure.LOCKED,
    160006: Failure.PASSING,  # The server has as many active threads as it may.
    400001: Failure.NO_UPLOADS,
}
_ERRORS = (discord.HTTPException, *INTERRUPTIONS, ValueError)
_BY_STATUS = {401: Failure.TOKEN_DEAD, 403: Failure.FORBIDDEN, 429: Failure.PASSING}


class Undelivered(Exception):
    """A request failed. Unlike discord.py's errors, this never quotes a token or a hand."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


class DiscordApi:
    """Every request goes through here, and can fail only by raising `Undelivered`."""

    def __init__(
        self,
        client: discord.Client,
        outgoing: Outgoing,
        emoji: CardEmoji,
        budget: Budget,
        overload: Overload,
        now: Callable[[], float],
    ) -> None:
        self.client, self.outgoing, self.emoji = client, outgoing, emoji
        self.budget, self.overload, self.now = budget, overload, now
        self.failures = Counter[Failure]()
        self._routes = WeakValueDictionary[tuple[int, str], asyncio.Lock]()

    def one_at_a_time(self, channel_id: int, route: str) -> asyncio.Lock:
        """Hold this for a request by one of a channel's own routes.

        When several requests wait for one of discord.py's rate limits, each of them resets it, and
        the next few are refused with a 429.
        """
        return self._routes.setdefault((channel_id, route), asyncio.Lock())

    def between_edits(self, usually: float) -> float:
        """The seconds between two edits that nobody is waiting on, which overload makes longer."""
        return max(usually, OVERLOADED_EDIT_SECONDS) if self.overload.sheds(Shed.EDITS) else usually

    def wording(self, language: str, in_words: bool = False) -> Wording:
        return Wording(language, self.emoji.ids, in_words)

    def webhook(self, token: Token) -> discord.Webhook:
        assert self.client.application_id
        return discord.Webhook.partial(self.client.application_id, token.value, client=self.client)

    async def send(self, request: Callable[..., Call[T]], form: Form, screen: Screen) -> T:
        """Make the request, and again without the picture or the emoji if Discord refuses those."""
        refusals = 0
        while True:
            try:
                arguments = form(screen)
                sent = await self.outgoing.make(request(**arguments))
                break
            except _ERRORS as error:
                bad = isinstance(error, discord.HTTPException) and error.code == BAD_PAYLOAD
                if bad and refusals < EMOJI_TRIES and (bare := screen.in_text()) != screen:
                    refusals += 1  # Discord is reported to refuse a good emoji now and then.
                    screen = bare if refusals == EMOJI_TRIES else screen
                    continue
                failure = self._failure(error)
            if failure is not Failure.NO_UPLOADS or not screen.has_picture:
                raise Undelivered(failure)
            screen = screen.without_picture()
        take_apart(arguments)
        if refusals == EMOJI_TRIES:
            self.emoji.check_again()
        return sent

    def _failure(self, error: Exception) -> Failure:
        if isinstance(error, discord.HTTPException):
            otherwise = Failure.PASSING if error.status >= 500 else Failure.REJECTED
            failure = _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, otherwise)
            if failure is Failure.REJECTED:  # Discord's own words could quote a hand.
                log.error(
                    "Discord rejected a message: status %d, code %d", error.status, error.code
                )
        elif isinstance(error, INTERRUPTIONS):
            failure = Failure.PASSING  # Their words hold the token's URL, so they are not logged.
        else:
            failure = Failure.REJECTED
            log.error("discord.py rejected a message: %s", error)
        self.failures[failure] += 1
        return failure

    async def attempt(self, request: Call[T]) -> T:
        try:
            return await self.outgoing.make(request)
        except _ERRORS as error:
            raise Undelivered(self._failure(error)) from None
