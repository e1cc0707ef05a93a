"""Our deck as application emoji: uploaded once, in the background, and never waited for."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

import discord

from crazy8.ui.outgoing import INTERRUPTIONS, Outgoing
from crazy8.ui.wording import BACK, emoji_name
from engine import Card, Suit
from engine.cards import DECK, JOKERS

log = logging.getLogger(__name__)

RETRY_SECONDS = 60
RECHECK_SECONDS = 15


def _draw(thing: Card | Suit | None) -> bytes:
    from crazy8.ui.art.deck import back_png, card_png, suit_png

    if thing is None:
        return back_png()
    return suit_png(thing) if isinstance(thing, Suit) else card_png(thing)


_FACES: tuple[Card | Suit, ...] = (*DECK, *JOKERS, *Suit)
DRAWINGS: dict[str, Callable[[], bytes]] = {
    **{emoji_name(thing): partial(_draw, thing) for thing in _FACES},
    BACK: partial(_draw, None),
}


class CardEmoji:
    """The ids of the emoji that Discord has, by name. Screens use text for any that is missing."""

    def __init__(self, client: discord.Client, outgoing: Outgoing, uploads: bool) -> None:
        """Of several processes only one `uploads`; the others wait for its emoji to appear."""
        self.ids: dict[str, int] = {}
        self._client, self._outgoing = client, outgoing
        self._uploads = uploads
        self._rejected: set[str] = set()
        self._task: asyncio.Task[None] | None = None

    def start(self, delay: float = 0) -> None:
        self.close()
        self._task = asyncio.create_task(self._complete(delay))

    def check_again(self) -> None:
        """Discord keeps refusing an emoji and does not say which, so look for any that is gone."""
        if not self._task or self._task.done():
            self.start(RECHECK_SECONDS)

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _complete(self, delay: float) -> None:
        while True:
            await asyncio.sleep(delay)
            delay = RETRY_SECONDS
            try:
                await self._fill()
            except (discord.DiscordServerError, *INTERRUPTIONS) as error:
                log.warning("Uploading the cards was interrupted (%s)", type(error).__name__)
                continue
            except discord.HTTPException as error:
                if error.status != 429:
                    log.warning("Discord refused the card emoji, so some stay text: %s", error)
                    return
            if DRAWINGS.keys() <= self.ids.keys() | self._rejected:
                return

    async def _fill(self) -> None:
        await self._list()
        for name, draw in DRAWINGS.items():
            if self._uploads and name not in self.ids and name not in self._rejected:
                image = await asyncio.to_thread(draw)
                upload = self._client.create_application_emoji(name=name, image=image)
                try:
                    emoji = await self._outgoing.make(upload)
                except discord.HTTPException as error:
                    if error.code != 50035:  # That code refuses only this emoji's name or image.
                        raise
                    self._rejected.add(name)
                    log.warning("Discord refused the emoji %s: %s", name, error)
                else:
                    self.ids[name] = emoji.id
        if self._rejected:
            await self._list()  # A name is also refused when an earlier try did get through.

    async def _list(self) -> None:
        # Discord's own list is the only memory, so an interrupted upload resumes by itself.
        listed = await self._outgoing.make(self._client.fetch_application_emojis())
        self.ids = {emoji.name: emoji.id for emoji in listed if emoji.name in DRAWINGS}
