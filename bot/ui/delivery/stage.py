"""One table's messages taken together, and the delivery of every table's."""

import asyncio
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from bot.store import matches
from bot.store.database import Unavailable, patiently
from bot.tables import seating
from bot.tables.rooms import Rooms
from bot.tables.table import Refused, Table
from bot.ui.delivery.board import Board
from bot.ui.delivery.chore import Chore
from bot.ui.delivery.courier import Courier, Spot, Wire
from bot.ui.delivery.hands import Hands
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.whereabouts import Whereabouts
from bot.ui.screens.hand import Picked
from bot.ui.wording import Wording

RESAVE_SECONDS = 300  # An older token still edits the same message, so most taps save nothing.
FLUSH_SECONDS = 3


@dataclass(frozen=True)
class Pace:
    """Seconds."""

    table: float = 1  # Between two edits of the table; Discord allows about five in five.
    waiting_hand: float = 2  # How far a hand that is not on turn may fall behind.
    computer: float = 0.4  # Before a computer moves, so that a double tap hits nothing new.


class Stage:
    def __init__(
        self, delivery: "Delivery", table: Table, screens: str | None, before: "Stage | None"
    ) -> None:
        """`before` had the channel last, and may still have its standings to post."""
        self.delivery, self.table = delivery, table
        self._before = before
        self.wire, self.rooms, self.pace = delivery.wire, delivery.rooms, delivery.pace
        self.where = where = Whereabouts.load(screens)
        if where.summarised is None:
            where.summarised = table.scored.number if table.scored else 0
        self.courier: Courier = before.courier if before else Courier(self.wire, table.channel_id)
        spots = [where.board, *(hand.spot for hand in where.hands.values())]
        tokens = [self.courier.token, *(spot.token for spot in spots if spot)]
        self.courier.token = max(
            (t for t in tokens if t), key=lambda token: token.expires, default=None
        )
        self.board = Board(self)
        self.board.finished = table.ending is not None and not screens
        if where.board:
            self.board.saw_message(where.board.message_id, tall=True)
        self.hands = Hands(self)
        self._unsaved = self._retired = False
        self._saved_at = 0.0
        self._saving = Chore(lambda: 0 if self._unsaved else None, self._save, self.wire.now)

    @property
    def replies(self) -> Sequence[Reply]:
        """The interactions in this channel that are still being answered."""
        return () if self._retired else self.delivery.replies.get(self.table.channel_id, ())

    @property
    def chores(self) -> list[Chore]:
        return [self.board.chore, self._saving, *self.hands.chores.values()]

    def voice(self, language: str) -> Wording:
        return Wording(language, self.wire.deck.emoji)

    def nudge(self, *, unstick: bool = False) -> None:
        """`unstick` says that what could not be sent is worth another try."""
        if self._before and self._before.board.finished:
            self._before = None
        if self._before:
            self._before.nudge(unstick=unstick)
        if unstick:
            self.board.unstick()
        self.hands.nudge()
        self.board.chore.nudge()

    def remember(self, old: Spot | None = None, new: Spot | None = None) -> None:
        """Save where the messages are, unless all that changed is one message's token."""
        same = old and new and old.token and old.message_id == new.message_id
        if not same or self.wire.now() - self._saved_at > RESAVE_SECONDS:
            self._unsaved = True
            self._saving.nudge()

    async def pick(self, picked: Picked | None) -> None:
        """Saved before it is shown, so that a restart keeps the question that was asked."""
        if picked != self.where.picked:
            self.where.picked = picked
            with suppress(Unavailable):
                await self._save()

    def retire(self) -> None:
        """Another table has the channel. Send what is left, if this one ended in our sight."""
        self._retired, self._before = True, None
        if self.table.ending:
            self.remember()  # No restart comes back to it, so its tokens must go now.
        else:
            self.board.finished = True
            self.close()

    def close(self) -> None:
        for chore in self.chores:
            chore.close()
        if self._before:
            self._before.close()

    def abandon(self) -> None:
        """The channel is gone or out of reach, and nothing more is sent to it."""
        self.board.finished = True
        self.where.hands.clear()
        self.remember()

    async def _save(self) -> None:
        self._unsaved, self._saved_at = False, self.wire.now()
        done = self.table.ending and (self.board.finished or self._retired)
        screens = None if done else self.where.dump()
        try:
            await self.rooms.database.write(matches.save_screens(self.table.id, screens))
        except Unavailable:
            self._unsaved = True
            raise


class Delivery:
    def __init__(self, wire: Wire, rooms: Rooms, pace: Pace) -> None:
        self.wire, self.rooms, self.pace = wire, rooms, pace
        self.stages: dict[int, Stage] = {}  # By channel.
        self.replies: dict[int, list[Reply]] = {}
        self._errands: set[asyncio.Task[None]] = set()

    def show(self, table: Table, screens: str | None) -> None:
        stage = self.stages.get(table.channel_id)
        if not stage or stage.table.id != table.id:
            if stage:
                stage.retire()
            stage = self.stages[table.channel_id] = Stage(self, table, screens, stage)
        stage.table = table
        stage.nudge(unstick=True)

    def dismiss(self, channel_id: int) -> None:
        if stage := self.stages.pop(channel_id, None):
            stage.close()

    @contextmanager
    def answering(self, channel_id: int, reply: Reply) -> Iterator[None]:
        """Hold back what this reply may itself deliver, and afterwards make use of its token."""
        self.replies.setdefault(channel_id, []).append(reply)
        try:
            yield
        finally:
            self.replies[channel_id].remove(reply)
            if not self.replies[channel_id]:
                del self.replies[channel_id]
            if stage := self.stages.get(channel_id):
                if reply.usable:
                    stage.courier.heard(reply.token, reply.interaction)
                stage.nudge(unstick=reply.usable)

    def reconsider(self, channel_id: int) -> None:
        if stage := self.stages.get(channel_id):
            stage.courier.reconsider()
            stage.nudge(unstick=True)

    async def channel_gone(self, channel_id: int) -> None:
        """End its match, keep the results, and send nothing more."""
        rooms = self.rooms  # Discord tells of a loss only once, so wait for the database.
        if await patiently(lambda: rooms.table(channel_id)):
            stage = self.stages[channel_id]
            stage.abandon()
            with suppress(Refused):
                await patiently(lambda: rooms.change(channel_id, None, seating.close))
            stage.remember()

    async def server_gone(self, guild_id: int) -> None:
        channels = await patiently(lambda: matches.open_channels(self.rooms.database, guild_id))
        for channel_id in channels:
            await self.channel_gone(channel_id)

    def spawn(self, errand: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    async def close(self) -> None:
        """Give what is on its way a moment. The next start shows whatever is left."""
        for _ in range(FLUSH_SECONDS * 50):
            if not (self.replies or self._errands or self._busy()):
                break
            await asyncio.sleep(1 / 50)
        for stage in self.stages.values():
            stage.close()
        for task in self._errands:
            task.cancel()

    def _busy(self) -> bool:
        return any(chore.task for stage in self.stages.values() for chore in stage.chores)
