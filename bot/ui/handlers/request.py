"""One command or press, with everything needed to answer it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import discord

from bot.contests.daily import Daily
from bot.contests.tournament.service import Tournaments
from bot.store import preferences
from bot.tables.coaching import Coach
from bot.tables.commands import Actor, Command, Reason, Refused
from bot.tables.service import Tables
from bot.tables.table import Table, TableView
from bot.ui.components import Screen
from bot.ui.delivery import answers
from bot.ui.delivery.messages import TableMessages
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.service import Delivery
from bot.ui.delivery.shown import Reader
from bot.ui.delivery.tournaments import TournamentMessages
from bot.ui.handlers.batching import Batches
from bot.ui.handlers.champions import Champions
from bot.ui.handlers.throttle import Throttle
from bot.ui.names import plain
from bot.ui.screens.notices import notice
from bot.ui.screens.pages import Page
from bot.ui.wording import language_of


class TooFast(Exception):
    """This person is past their limit, and nothing was done."""


@dataclass
class Services:
    """What all requests share."""

    tables: Tables
    delivery: Delivery
    champions: Champions
    new_secret: Callable[[], bytes]  # Gives the secret for one match's shuffles.
    turn_seconds: float  # For where a server has not chosen.
    presses: Throttle
    lobbies: Throttle
    reviews: Throttle
    daily: Daily
    tournaments: Tournaments
    tournament_messages: TournamentMessages
    serves: Callable[[int], bool]  # Whether a server is on one of this process's shards.
    coach: Coach
    batches: Batches
    # Each is told how every request came out, and the seconds that it took.
    observers: list[Callable[[str, float], None]] = field(default_factory=list)
    closing: bool = False  # The process is stopping, and takes no more requests.


class Request:
    """Who asked, where, and about which table; and the ways to act for them and to answer."""

    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services, self.interaction = services, interaction
        self.tables, self.delivery = services.tables, services.delivery
        self.database = services.tables.database
        self.reply = Reply(services.delivery.api, interaction)
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.scope = self.guild_id or self.channel_id  # Whose standings are meant.
        self.language = language_of(interaction.locale)
        self.say = services.delivery.api.wording(self.language)
        self.table_id: int | None = None  # The table that the button was drawn for.
        self.found: TableMessages | None = None  # The table that `find_table` found.

    @cached_property
    def actor(self) -> Actor:
        interaction, may = self.interaction, self.interaction.permissions
        moderator = may.manage_messages or may.manage_guild or may.administrator
        name = plain(interaction.user.display_name, otherwise=plain(interaction.user.name))
        return Actor(self.user_id, name, moderator, interaction.id)

    @property
    def messages(self) -> TableMessages:
        if not self.found:
            raise Refused(Reason.OVER if self.table_id else Reason.NO_TABLE)
        return self.found

    @property
    def view(self) -> TableView | None:
        """The public view of the table that was found."""
        return self.found.view if self.found else None

    async def find_table(self) -> None:
        """Find the button's table while it is open, and otherwise the channel's current one."""
        if self.table_id:
            self.found = await self.delivery.of_table(self.table_id)
        if self.found and self.found.view.private:
            self.found = await self.delivery.follow(self.found, self.channel_id)
        elif not self.found or self.found.view.ending:
            with suppress(Refused):  # The channel's match is unreadable, so it has none.
                current = self._contest_here() or await self.delivery.current(self.channel_id)
                self.found = current or self.found

    def _contest_here(self) -> TableMessages | None:
        """A tournament's tables may have to share a channel, and each player means their own."""
        for messages in self.delivery.shown_in(self.channel_id):
            view, player = messages.view, messages.view.player(self.user_id)
            if view.contest and not view.private and not view.ending and player and not player.gone:
                return messages
        return None

    def open_table(self) -> TableView:
        """The public view of the table that was asked about, which must not have ended."""
        view = self.messages.view
        if view.ending or self.table_id not in (None, view.id):
            raise Refused(Reason.OVER if self.table_id else Reason.NO_TABLE)
        return view

    async def act(self, command: Command) -> Table:
        return await self.tables.act(self.open_table().id, self.actor, command)

    def throttle(self, throttle: Throttle, *, count: bool = True) -> None:
        if throttle.spent(self.user_id):
            raise TooFast
        if count:
            throttle.count(self.user_id)

    async def tell(self, words: str) -> None:
        await self.reply.private(notice(words))

    async def show(self, screen: Screen) -> None:
        """Answer in private: in place of the private message that was pressed, if there is one."""
        await (self.reply.update if self.reply.from_private else self.reply.private)(screen)

    async def reader(self, *, fresh: bool = False) -> Reader:
        """How this person's hand is drawn. Their preferences are read once for each table."""
        known = self.messages.shown.readers.get(self.user_id)
        if known and not fresh:
            return known._replace(language=self.language)
        return Reader(self.language, *await preferences.of_user(self.database, self.user_id))

    async def show_hand(self, notice: str | None = None, *, fresh: bool = False) -> None:
        await answers.with_hand(self.messages, self.reply, await self.reader(fresh=fresh), notice)

    async def show_page(self, name: str | None, cards: str = "", notice: str | None = None) -> None:
        """Answer with a page of their hand or, for None, with the hand itself."""
        page = Page(name, self.messages.view.decision, cards) if name else None
        await self.messages.turn_to(self.user_id, page)
        await self.show_hand(notice)

    async def show_table(self) -> None:
        await answers.with_table(self.messages, self.reply)

    async def bring_table_back(self) -> None:
        self.messages.bring_back()
        await answers.post_table_first(self.messages, self.reply)
