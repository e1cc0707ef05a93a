"""One command or press, with everything needed to answer it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.tables.commands import Actor, Command, Reason, Refused
from bot.tables.service import Tables
from bot.tables.table import Table, TableView
from bot.ui.delivery.messages import TableMessages
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.service import Delivery
from bot.ui.handlers.throttle import Throttle
from bot.ui.screens.notices import notice
from bot.ui.wording import language_of, plain


class TooFast(Exception):
    """This person is past their limit, and nothing was done."""


@dataclass
class Services:
    """What all requests share."""

    tables: Tables
    delivery: Delivery
    new_secret: Callable[[], bytes]  # Gives the secret for one match's shuffles.
    turn_seconds: float  # For where a server has not chosen.
    presses: Throttle
    lobbies: Throttle
    # Each is told how every request came out, and the seconds that it took.
    observers: list[Callable[[str, float], None]] = field(default_factory=list)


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
        self.language = language_of(interaction.locale)
        self.say = services.delivery.api.wording(self.language)
        self.table_id: int | None = None  # The table that the button was drawn for.
        self.found: TableMessages | None = None  # The table that `find_table` found.

    @property
    def actor(self) -> Actor:
        interaction, may = self.interaction, self.interaction.permissions
        moderator = may.manage_messages or may.manage_guild or may.administrator
        return Actor(self.user_id, plain(interaction.user.display_name), moderator, interaction.id)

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
        if not self.found or self.found.view.ending:
            with suppress(Refused):  # The channel's match is unreadable, so it has none.
                self.found = await self.delivery.current(self.channel_id) or self.found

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

    async def show_hand(self, notice: str | None = None) -> None:
        await self.messages.answer_with_hand(self.reply, self.language, notice)

    async def show_table(self) -> None:
        await self.messages.answer_with_table(self.reply)
