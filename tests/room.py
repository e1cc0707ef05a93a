"""A SimCord server with the real bot in it, seen as players see it: text and labelled buttons."""

import re
from contextlib import asynccontextmanager
from dataclasses import fields, replace
from random import Random
from types import SimpleNamespace

import discord
import simcord
from simcord.results import ResponseMessage

from crazy8.app import FEATURES
from crazy8.host.client import Crazy8Bot
from crazy8.settings import Settings
from crazy8.sources import Sources
from crazy8.store.database import Database
from crazy8.tables.commands import BOT
from crazy8.ui.delivery.plan import Pace
from crazy8.ui.emoji import DRAWINGS
from engine import Card, Round, Suit
from tests.databases import make_ready
from tests.seeds import seeded_sources

# SimCord waits out short sleeps in real time, so pauses made for human eyes are left out.
NO_PAUSES = Pace(**{each.name: 0 for each in fields(Pace)})
LONGEST_REAL_WAIT = 12  # A timer that is more seconds off than this waits for `advance_time`.
NAMES = ["Ann", "Ben", "Cal", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon", "Kim", "Lou"]
SUITS = ["Spades", "Hearts", "Diamonds", "Clubs"]
CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]|(?:Red|Black) joker")


def walk(parts):
    for part in parts:
        yield part
        yield from walk(part.get("components", ()))
        if "accessory" in part:
            yield part["accessory"]


class Seen:
    """A message as it stood when it was looked at."""

    def __init__(self, env, stored):
        self.message, self.id = ResponseMessage(env, stored), stored.id
        self.private = self.message.ephemeral
        self.components = stored.components
        self.parts = list(walk(self.components))
        texts = [part["content"] for part in self.parts if "content" in part]
        self.markup = "\n".join(texts) or stored.content
        self.text = re.sub(r"\*\*|<:\w+:\d+> ?", "", self.markup)
        self.buttons = [part for part in self.parts if part["type"] == 2]
        self.labels = [button["label"] for button in self.buttons]
        self.enabled = [button["label"] for button in self.buttons if not button.get("disabled")]
        self.cards = [label for label in self.labels if CARD.fullmatch(label)]
        self.playable = [label for label in self.enabled if CARD.fullmatch(label)]

    def id_of(self, label):
        return next(
            b["custom_id"] for b in self.buttons if b["label"] == label and not b.get("disabled")
        )

    def __repr__(self):
        return f"<{self.text!r} {self.enabled}>"


class Room:
    def __init__(self, env, make_bot, database):
        self.env, self.make_bot, self.database = env, make_bot, database
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.people = [self.member(name) for name in NAMES]
        self.ann, self.ben, self.cal, self.dee = self.people[:4]
        self.rng = Random(8)
        self.expected_errors = 0
        self.slept = 0  # The seconds by which the bot's date is ahead of SimCord's timers.

    def member(self, name, **permissions):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        return self.guild.add_member(self.env.create_user(name), roles=roles if permissions else [])

    @property
    def bot(self):
        return self.env.bot

    @property
    def services(self):
        return self.bot.game.services

    async def restart(self, down_for=0):
        await self.env.settle()
        await self.services.timers.close()
        self.env.backend.advance_clock(down_for)
        await self.env.restart_bot(self.make_bot())

    async def sleep_machine(self, seconds):
        """The date moves on and no timer does. The watchdog, which would notice, is not running."""
        await self.env.settle()
        self.slept += seconds

        async def wake():
            self.services.timers.recheck()

        await self.inside(wake)

    # Looking

    def newest_first(self, person):
        # `channel.history` builds a whole discord.Message for each, many times slower.
        stored = self.env.backend.messages.get(self.channel.id, {})
        for message_id in sorted(stored, reverse=True):
            if stored[message_id].visible_to(person and person.id):
                yield Seen(self.env, stored[message_id])

    def seen_by(self, person):
        return list(self.newest_first(person))[::-1]

    def public(self):
        return self.seen_by(None)

    def find(self, person, label, private=None):
        """The newest message with this button."""
        matching = (seen for seen in self.newest_first(person) if label in seen.labels)
        return next((seen for seen in matching if private in (None, seen.private)), None)

    def table(self):
        return self.find(self.ann, "More", private=False)

    def lobby(self):
        return self.find(self.ann, "Deal", private=False)

    def standings(self):
        """The public ones, or those of a private game."""
        return self.find(self.ann, "Rematch", private=False) or self.find(self.ann, "Rematch")

    def hand(self, person):
        return self.find(person, "Refresh", private=True)

    def last(self, person):
        return next(self.newest_first(person))

    def pinged(self):
        """Who each message that was posted was allowed to notify."""
        posts = [r.json or {} for r in self.env.http_requests if r.method == "POST"]
        return [int(u) for body in posts for u in body.get("allowed_mentions", {}).get("users", ())]

    async def state(self):
        """The stored table, read afresh from the database."""
        return await self.services.tables.find(self.held().id)

    # Doing

    async def command(self, person, name, **options):
        result = await person.slash(self.channel, f"crazy8 {name}", **options)
        assert result.acknowledged
        return self.last(person)

    async def press(self, person, label, on=None):
        on = on or self.find(person, label)
        assert on, f"no {label!r} among {self.seen_by(person)}"
        result = await person.click(on.message, custom_id=on.id_of(label))
        assert result.acknowledged
        return self.last(person)

    async def press_outdated(self, person, label, on):
        """Press a button as it was when `on` was looked at, as a double tap does."""
        stored = self.env.backend.get_message(self.channel.id, on.id)
        stored.components = on.components
        return await self.press(person, label, on)

    async def choose(self, person, what, *values):
        on = next(s for s in self.newest_first(person) if any(p["type"] == 3 for p in s.parts))
        menu = next(p["custom_id"] for p in on.parts if p.get("custom_id", "").endswith(what))
        return await person.select(on.message, list(values), custom_id=menu)

    async def seat(self, number, **options):
        await self.command(self.ann, "start", **options)
        for person in self.people[1:number]:
            await self.press(person, "Join", self.lobby())
        return self.people[:number]

    async def cancel(self):
        """A moderator ends the match with no result."""
        moderator = self.member("Mod", manage_messages=True)
        await self.press(moderator, "Yes, cancel it", await self.command(moderator, "stop"))

    async def deal(self, number, **options):
        players = await self.seat(number, **options)
        await self.press(self.ann, "Deal")
        return players

    async def rig(self, *hands, top, stock="", totals=(), turn=0):
        """Put the table in memory into a position. It cannot be loaded again after a restart."""

        def cards(text):
            return tuple(map(Card, text.split()))

        def rigged(table, now):
            match = table.match
            held = tuple(map(cards, hands))
            round = Round(table.rules, held, cards(stock), cards(top), Suit(top[-1]), turn=turn)
            carried = {**match.carried, **dict(zip(match.players, totals, strict=False))}
            match = match._replace(round=round, carried=carried)
            clock = type(table.clock)(now, now + table.turn_seconds)
            # A rigged position stands for a match in which everyone has moved.
            players = tuple(replace(p, moved_in=p.moved_in or int(p.dealt)) for p in table.players)
            table = replace(table, players=players, match=match)
            return replace(table, decision=table.decision + 1, clock=clock, ready=None)

        await self.change(rigged)

    async def change(self, function):
        command = SimpleNamespace(apply=lambda table, actor, now: function(table, now))
        await self.inside(lambda: self.services.tables.act(self.held().id, BOT, command))

    async def inside(self, work):
        """Run something as the bot, on SimCord's clock."""
        with self.env._bot_scope():
            result = await work()
        await self.env.settle()
        return result

    def held(self):
        """The table in memory."""
        newest = max(
            messages.view.id for messages in self.services.delivery.shown_in(self.channel.id)
        )
        return self.services.tables.peek(newest)

    def on_turn(self, players):
        for person in players:
            hand = self.hand(person)
            if hand and re.search("Your turn|Name a suit|more than one", hand.text):
                return person, hand
        return None, None

    async def tap(self, players):
        """One tap by whoever's hand says that it is their turn, or offers the next round."""
        for person in players:
            if (hand := self.hand(person)) and "Next round" in hand.enabled:
                await self.press(person, "Next round", hand)
                return person
            if hand and "Last card!" in hand.enabled:
                await self.press(person, "Last card!", hand)
        person, hand = self.on_turn(players)
        assert person, f"nobody can move: {self.table()}"
        questions = [x for x in hand.enabled if x in SUITS or x.startswith("Play ")]
        choices = questions or hand.playable or [x for x in hand.enabled if x in ("Draw", "Pass")]
        await self.press(person, self.rng.choice(choices), hand)
        return person

    async def play_until(self, players, done, most=5000):
        for _ in range(most):
            if done():
                return
            await self.tap(players)
        raise AssertionError("it never happened")

    async def play_out(self, players):
        await self.play_until(players, lambda: self.held().ending)
        return self.standings()


class BriskEnv(simcord.Env):
    def _schedule_timer(self, record, *others):
        """SimCord would really wait for any timer that falls due before it gives up on the bot."""
        if record.when - self._virtual_time <= LONGEST_REAL_WAIT:
            super()._schedule_timer(record, *others)

    @staticmethod
    def _validate_idle(value):
        return 0.01  # Its own 50 ms between looks is slow, and looking more often costs CPU.


@asynccontextmanager
async def opened_room(url, features=FEATURES, *, emoji=DRAWINGS, pace=NO_PAUSES, **settings):
    """Discord has the `emoji` already, as uploading them would be most of a short test's time."""
    database = Database(url)
    await make_ready(database)

    room, now = None, Sources().now
    chosen, sources = (
        Settings(shard_count=1, channel_rate=1e6, **settings),
        seeded_sources(now=lambda: now() + (room.slept if room else 0)),
    )

    def make_bot():
        return Crazy8Bot(chosen, database, pace, sources, features)

    env = BriskEnv(make_bot(), settle_timeout=60)
    for name in emoji:
        env.backend.create_application_emoji(name)
    await env.start()
    try:
        yield (room := Room(env, make_bot, database))
    finally:
        await env.shutdown()
        await database.close()
    env.raise_errors()
