"""One command or press, with everything needed to answer it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import discord

from bot.tables.rooms import Change, Rooms
from bot.tables.table import Reason, Refused, Table
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.stage import Delivery, Stage
from bot.ui.handlers.throttle import Throttle
from bot.ui.screens.notices import notice
from bot.ui.wording import Wording, language_of, plain


class TooFast(Exception):
    pass


@dataclass
class Services:
    """What all requests share."""

    rooms: Rooms
    delivery: Delivery
    turn_seconds: float  # Where a server has not chosen.
    presses: Throttle
    lobbies: Throttle
    # Each is told how every request came out, and the seconds that it took.
    observers: list[Callable[[str, float], None]] = field(default_factory=list)


class Request:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services, self.interaction = services, interaction
        self.rooms, self.database = services.rooms, services.rooms.database
        self.reply = Reply(services.delivery.wire, interaction)
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.match_id: int | None = None  # The one a button was drawn for.
        self.language = language_of(interaction.locale)
        self.say = Wording(self.language, services.delivery.wire.deck.emoji)

    @property
    def name(self) -> str:
        return plain(self.interaction.user.display_name)

    @property
    def stage(self) -> Stage:
        """There is one as soon as the channel's table has been looked at."""
        return self.services.delivery.stages[self.channel_id]

    @property
    def from_panel(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    def throttle(self, throttle: Throttle, *, count: bool = True) -> None:
        if throttle.spent(self.user_id):
            raise TooFast
        if count:
            throttle.count(self.user_id)

    async def open_table(self) -> Table:
        table = await self.rooms.table(self.channel_id)
        if not table or table.ending or self.match_id not in (None, table.id):
            raise Refused(Reason.OVER if self.match_id else Reason.NO_TABLE)
        return table

    async def change(self, change: Change) -> Table:
        return await self.rooms.change(self.channel_id, self.match_id, change, self.interaction.id)

    async def tell(self, words: str) -> None:
        await self.reply.private(notice(words))

    async def show_hand(self, notice: str | None = None) -> None:
        await self.stage.hands.answer(self.reply, self.language, notice, self.from_panel)

    async def show_board(self) -> None:
        """Answer a press on the public message by redrawing it."""
        stage, table = self.stage, self.stage.table
        board = stage.where.board
        between = table.round_number and (table.ending or stage.board.unsummarised())
        if between or not board or board.message_id != self.reply.clicked:
            await self.reply.defer()  # The true board is elsewhere, or is about to be.
        elif spot := await self.reply.update(stage.board.screen(table)):
            stage.board.answered(spot, table)
