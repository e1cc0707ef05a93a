"""Measuring screens in Chromium, and the positions and limits that several tests use."""

from dataclasses import replace
from random import Random
from time import time

from crazy8.tables.player import Player
from crazy8.tables.table import Clock, Table
from crazy8.ui.screens.fitting import height
from crazy8.ui.screens.panel import panel as private
from crazy8.ui.screens.public import public
from crazy8.ui.screens.rules.options import BUILT_IN
from crazy8.ui.views import editing, sending
from crazy8.ui.wording import Wording
from engine import Match
from engine.computer import Level, choose
from tests.browser import panel
from tests.slots import SLOTS
from tests.test_demo_page import place, post

NAMES = ["Annabel", "Benedict", "Carla", "Dee"]
PLAYERS = tuple(Player(n, name, dealt=True) for n, name in enumerate(NAMES, 1))
MOST_HAND, MOST_TABLE, MOST_RULES = 400, 320, 440


def turns(rules):
    """Every turn of endless matches of four at which the player holds seven cards."""
    rng, clock = Random(8), Clock(0, time() + 600)
    # From a deal of four, a hand so seldom grows to seven that the search would take seconds.
    dealt = replace(rules, deal=6) if rules == BUILT_IN["blitz"] else rules
    while True:
        match = Match.start(4, rng.randbytes(16), dealt)
        while not match.over and match.number < 4 and len(match.moves) < 150:
            seat, exposed = match.round.turn, match.round.exposed
            if len(match.round.hands[seat]) == 7 and not match.round.naming:
                yield Table(
                    id=1, rules=rules, turn_seconds=600, players=PLAYERS, match=match, clock=clock
                )
            call = exposed is not None and f"{exposed} call"
            match = match.play(call or choose(match.view(seat), Level.EASY, rng))
            if match.round.over and not match.over:
                match = match.deal()


def hand_of(say, table):
    return private(say, SLOTS, table.view(table.on_turn.user_id))


def tallest(screens, most):
    def guess(screen):
        return height(screen.parts[0]["content"].splitlines()) + 40 * len(screen.parts)

    return sorted(screens, key=guess)[-most:]


class Ruler:
    """Draws screens in one message of the demo, and measures them."""

    async def open(self, demo):
        self.demo, self.visitor = demo, await demo.visit()
        self.emoji = demo.env.bot.game.services.delivery.api.wording("en").emoji
        screen = public(Wording("en"), SLOTS, next(turns(BUILT_IN["party"])).view())
        self.message = await post(demo, place(demo).send(**sending(screen)))
        self.drawn = panel(self.visitor.message(self.message.id))
        return self

    async def draw(self, screen):
        await post(self.demo, self.message.edit(**editing(screen)))
        await self.visitor.catch_up()

    async def table(self, screen):
        await self.draw(screen)
        return await self.visitor.height(self.drawn)

    async def hand(self, screen):
        """From the top of the first line to the bottom of the button after the cards."""
        await self.draw(screen)
        labels = [part["label"] for row in screen.parts[1:] for part in row["components"]]
        first = await self.drawn.locator("h1").first.bounding_box()
        draw = await self.drawn.get_by_role("button", name=labels[7], exact=True).bounding_box()
        return draw["y"] + draw["height"] - first["y"]
