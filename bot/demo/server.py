"""The real bot on SimCord, a simulated Discord, served to a browser on loopback.

SimCord is made for tests, where time stands still and pages change when told to. The
subclasses here make it live. They override private methods, so its version is pinned.
"""

import asyncio
import threading
import time
import webbrowser
from collections import deque
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zoneinfo import available_timezones

import discord
import simcord
from babel.dates import LOCALTZ
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.host.app import Crazy8Bot
from bot.host.settings import Settings
from bot.host.stopping import until_stopped
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.ui.emoji import DRAWINGS
from bot.ui.wording import emoji_name
from engine import Card

SEATS = ("Red", "Blue", "Green", "Gold")  # The first has Manage Server.
TICK_SECONDS = 0.1
LONGEST_TICK_SECONDS = 1  # A computer that was asleep must not wake to a finished match.
REMEMBERED_PAGES = 200
FIRST_STEP = "Type /crazy8 start, pick it and click the send arrow"  # Enter adds an option.
HINT = (
    f"{FIRST_STEP}; then Add computer and Deal.\n"
    "“Viewing as” switches seats (Red may use /crazy8 settings). Ctrl-C ends the demo."
)
# SimCord's emoji font draws spades and clubs dark grey on dark grey. This font has them as text.
SUITS_AS_TEXT = """
@font-face {
  font-family: Suits; src: url("/fonts/noto-sans-sc-v2.004.ttf"); unicode-range: U+2660-2667;
}
.component-container, .component-container * { font-family: Suits, var(--preview-font-sans); }
.component-container code { font-family: var(--preview-font-mono); }
"""

Assets = dict[str, tuple[str, bytes]]


class Shown(NamedTuple):
    """One revision of a browser's page."""

    page_id: str
    revision: int
    events: int  # How much had happened in the simulation.
    controls: dict[str, str]
    pictures: dict[str, tuple[str, bytes, str]]


class Simulation(simcord.Env):
    """Timers fire only in `advance_time`, so a click never waits for a computer or a clock."""

    def _schedule_timer(self, *args: Any, **kwargs: Any) -> None:
        pass

    @staticmethod
    def _validate_idle(value: float) -> float:
        return 0.005  # Between two looks at a busy bot. Its own 50 ms makes clicks feel slow.


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path == "/preview.css":
            response.text += SUITS_AS_TEXT
        return response


class LivePreview(Preview):
    """Keeps the simulation's clock running and its pages fresh, between the players' clicks."""

    def __init__(
        self,
        env: simcord.Env,
        channel: simcord.ChannelHandle,
        viewers: Sequence[simcord.MemberActor],
        assets: Assets,
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone=str(LOCALTZ) if str(LOCALTZ) in available_timezones() else "UTC",
            presentation_time=None,
            assets=assets,
            port=0,
        )
        self._server = _Server(self)
        self._floor = asyncio.Lock()  # SimCord does one thing at a time.
        self._shown = deque[Shown](maxlen=REMEMBERED_PAGES)

    async def run(self) -> None:
        """Until the page's own menu ends the session."""
        ticked = time.monotonic()
        while not self._closed:
            async with self._floor:
                before, ticked = ticked, time.monotonic()
                await self.env.advance_time(min(ticked - before, LONGEST_TICK_SECONDS))
            await asyncio.sleep(TICK_SECONDS)

    def _publish(self, page: Any, **kwargs: Any) -> None:
        self._advance_presentation_time()
        super()._publish(page, **kwargs)
        controls = dict(_controls(page.snapshot["messages"]))
        pictures = {
            asset.id: (asset.contentType, self._blobs[asset.digest].data, asset.filename)
            for asset in page.assets.values()
            if asset.digest and asset.contentType == "image/png"
        }
        events = len(self.env.backend.transcript)
        self._shown.appendleft(Shown(page.id, page.revision, events, controls, pictures))

    def _history(self, page_id: str | None) -> Iterator[Shown]:
        """Newest first."""
        return (shown for shown in self._shown if shown.page_id == page_id)

    def _freshen(self, page: Any) -> None:
        latest = next(self._history(page.id), None)
        if not latest or latest.events != len(self.env.backend.transcript):
            self._publish(page, reason="refresh")

    def _page_payload(self, page: Any) -> dict[str, Any]:
        self._freshen(page)  # The browser asks twice a second.
        return super()._page_payload(page)

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **options: Any
    ) -> tuple[str, bytes, str]:
        # SimCord would start a process to vet each image, and refuse a card that has just been
        # covered. Nothing can be uploaded here, so every PNG is one that the bot drew.
        for shown in self._history(context_id):
            if asset_id in shown.pictures:
                return shown.pictures[asset_id]
        return await super()._prepare_asset(context_id, asset_id, **options)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._floor:
            if isinstance(body, Mapping) and isinstance(body.get("published_revision"), int):
                body = self._up_to_date(self._get_page(context_id), body)
            return await super()._action(context_id, body)

    def _up_to_date(self, page: Any, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """A browser is up to half a second behind, and SimCord would refuse its click for that.

        It names a button by its place, where another card may lie by now. So press the button
        that the player saw, wherever it is; and if it is gone, only show them the new page.
        """
        self._freshen(page)
        current = {**body, "published_revision": page.revision}
        if body.get("kind") not in ("click", "select"):
            return current
        seen = {shown.revision: shown.controls for shown in self._history(page.id)}
        custom_id = seen.get(body["published_revision"], {}).get(str(body.get("control_key")))
        for place, now_there in _controls(page.snapshot["messages"].get(body.get("target_id"))):
            if now_there == custom_id:
                return current | {"control_key": place}
        return current | {"kind": "refresh"}


def _controls(part: object) -> Iterator[tuple[str, str]]:
    """The place and `custom_id` of every enabled button and menu."""
    if isinstance(part, dict):
        if "control_key" in part and "custom_id" in part and not part.get("disabled"):
            yield part["control_key"], part["custom_id"]
        part = list(part.values())
    if isinstance(part, list):
        for inner in part:
            yield from _controls(inner)


@asynccontextmanager
async def simulated() -> AsyncIterator[tuple[Simulation, Assets]]:
    """The running bot with a throwaway database, and the pictures that a preview of it needs."""
    with TemporaryDirectory(prefix="crazy8-demo-") as folder:
        database = Database(f"sqlite:///{Path(folder) / 'demo.db'}")
        try:
            await migrate(database)
            # Built this way, it reads neither .env nor the environment.
            settings = Settings.model_construct(shard_count=1)
            env = Simulation(Crazy8Bot(settings, database), settle_timeout=60)
            env.backend.advance_clock(time.time() - env.now().timestamp())
            assets = _dress(env)
            await env.start()
            try:
                yield env, assets
            finally:
                await env.shutdown()
        finally:
            await database.close()


def _dress(env: simcord.Env) -> Assets:
    """Give the bot its name, face and emoji. SimCord would discard the images of an upload."""
    assets = {}
    for name, draw in DRAWINGS.items():
        emoji, image = env.backend.create_application_emoji(name), (f"{name}.png", draw())
        for base in (CDN_BASE, discord.Asset.BASE):  # In text, and as the large top card.
            assets[f"{base}/emojis/{emoji.id}.png"] = image
    user = env.backend.bot_user
    user.name, user.avatar = "crazy8", "eight"
    face = DRAWINGS[emoji_name(Card("8H"))]()
    return assets | {f"{CDN_BASE}/avatars/{user.id}/eight.png": ("eight.png", face)}


def seat_players(
    env: simcord.Env, names: Sequence[str]
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    guild = env.create_guild("Card club")
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    players = [
        guild.add_member(env.create_user(name), roles=[manager] if name == names[0] else [])
        for name in names
    ]
    return guild.create_text_channel("cards", topic=FIRST_STEP), players


async def serve_until_stopped(open_browser: bool) -> None:
    await until_stopped(_serve(open_browser))
    print("The demo has ended. Nothing was kept.", flush=True)


async def _serve(open_browser: bool) -> None:
    async with simulated() as (env, assets):
        channel, players = seat_players(env, SEATS)
        await env.settle()
        preview = LivePreview(env, channel, players, assets)
        async with preview:
            print(f"The demo is at {preview.url}\n{HINT}", flush=True)
            if open_browser:  # Some browsers don't return until they are closed.
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            await preview.run()
