"""A table's public messages: the board edited in place, round summaries and the standings."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.store import matches, results
from bot.tables import saved
from bot.tables.table import Table
from bot.ui.components import Screen
from bot.ui.delivery.chore import Chore
from bot.ui.delivery.courier import TOKEN_SECONDS, Spot, Trouble, Undelivered
from bot.ui.screens import endings
from bot.ui.screens.table import public

if TYPE_CHECKING:
    from bot.ui.delivery.stage import Stage

BURIED_UNDER = 3  # Chat messages. One of our own is tall enough to count as all three.


class Board:
    def __init__(self, stage: "Stage") -> None:
        self._stage, self._where = stage, stage.where
        self._shown: int | None = None  # The table's version.
        self._shown_round: int | None = None
        self._shown_at = 0.0
        self._lower = False  # Post it afresh at the bottom.
        self._stuck = False
        self._rejected: int | None = None  # The version that Discord will not take.
        self._deleted_at: int | None = None  # The version at which it was last deleted.
        self._crossed = False  # Two requests drew it at once, and either may have won.
        self._latest = deque[int](maxlen=BURIED_UNDER)  # Messages in the channel.
        self.finished = False
        self.chore = Chore(self._due, self._work, stage.wire.now)

    def buried(self, message_id: int) -> bool:
        return len(self._latest) == BURIED_UNDER and min(self._latest) > message_id

    def saw_message(self, message_id: int, *, tall: bool = False) -> None:
        self._latest.extend([message_id] * (BURIED_UNDER if tall else 1))

    def saw_deleted(self, message_ids: set[int]) -> None:
        if self._where.board and self._where.board.message_id in message_ids:
            self._where.board = None
            # Deleted twice with no move between: someone wants it gone, so wait for a press.
            version = self._stage.table.version
            self._stuck, self._deleted_at = self._deleted_at == version, version
            self.chore.nudge()

    def bring_back(self) -> None:
        """Down if it is buried; and look whether it is still there at all."""
        board = self._where.board
        self._lower |= bool(board and self.buried(board.message_id))
        self._shown = None

    def unstick(self) -> None:
        self._stuck = False

    def screen(self, table: Table, mention: int | None = None) -> Screen:
        if table.ending:
            return endings.closed_lobby(self._stage.voice(table.language))
        return public(self._stage.voice(table.language), table, mention)

    def answered(self, spot: Spot, table: Table) -> None:
        """An interaction's own answer showed the board."""
        old = self._where.board
        if old and old.message_id > spot.message_id:  # It was posted afresh meanwhile.
            return
        self._where.board = spot
        self._crossed |= bool(self.chore.task) or self._presses(spot) > 1
        self._mark(table)
        if not old or old.message_id != spot.message_id:
            self.saw_message(spot.message_id, tall=True)
        self._stage.remember(old, spot)

    def _due(self) -> float | None:
        stage, table, board = self._stage, self._stage.table, self._where.board
        if self.finished or self._stuck or self._rejected == table.version:
            return None
        if stage.replies and not (board and stage.wire.live(board.token)):
            return None  # One may bring the token we lack,
        if board and self._presses(board):
            return None  # or be redrawing it.
        if table.ending or not board or self._lower or self.unsummarised() or self._to_mention():
            return 0
        if self._shown == table.version:
            return None
        return self._shown_at + stage.pace.table if self._shown_round == table.round_number else 0

    async def _work(self) -> None:
        stage, table = self._stage, self._stage.table
        try:
            if self.unsummarised():
                await self._summarise(table)
            elif table.ending:
                await self._finish(table)
            else:
                await self._show(table)
        except Undelivered as failure:
            if failure.trouble is Trouble.PASSING:
                raise
            if failure.trouble is Trouble.CHANNEL_GONE:
                stage.abandon()
                stage.delivery.spawn(stage.delivery.channel_gone(table.channel_id))
            elif table.ending and stage.wire.now() - table.saved_at > TOKEN_SECONDS:
                stage.abandon()  # Or every start would be refused the same standings again.
            elif failure.trouble is Trouble.REJECTED:
                self._rejected = table.version
            else:
                self._stuck = True

    async def _show(self, table: Table) -> None:
        stage, board, mention = self._stage, self._where.board, self._to_mention()
        screen, self._crossed = self.screen(table, mention), False
        if board and not mention and not self._lower and not self._better_afresh(board, table):
            try:
                await stage.courier.edit(board, screen, private=False)
            except Undelivered as failure:
                if failure.trouble not in (Trouble.MESSAGE_GONE, Trouble.ARCHIVED):
                    raise
                self._lower = True  # Posting also takes a thread out of the archive.
                if failure.trouble is Trouble.MESSAGE_GONE and self._where.board is board:
                    self._where.board = None
                return
            self._crossed |= self._presses(board) > 0
            self._mark(table)
            return
        spot = await self._post(screen)
        old, self._where.board, self._lower = self._where.board, spot, False
        self._mark(table)
        if mention:
            self._where.mentioned = table.decision
        stage.remember(old, spot)
        if old:
            await stage.courier.delete(old, private=False)

    def _better_afresh(self, board: Spot, table: Table) -> bool:
        if not self._stage.wire.live(board.token) and self._stage.courier.can_post_by_token:
            return True
        return self._shown_round == 0 < table.round_number and self.buried(board.message_id)

    async def _summarise(self, table: Table) -> None:
        assert table.scored
        say = self._stage.voice(table.language)
        screen = await asyncio.to_thread(endings.round_summary, say, table, table.scored)
        await self._post_or_skip(screen)
        self._where.summarised, self._lower = table.scored.number, True
        self._stage.remember()

    async def _finish(self, table: Table) -> None:
        stage, board = self._stage, self._where.board
        if table.round_number:
            race = saved.race(await matches.played_rounds(stage.rooms.database, table.id))
            ratings = await results.rating_changes(stage.rooms.database, table.id)
            say = stage.voice(table.language)
            await self._post_or_skip(
                await asyncio.to_thread(endings.standings, say, table, race, ratings)
            )
        self.finished = True
        stage.remember()
        if board and table.round_number:
            await stage.courier.delete(board, private=False)
        elif board and self._shown != table.version:
            with suppress(Undelivered):
                await stage.courier.edit(board, self.screen(table), private=False)

    async def _post(self, screen: Screen) -> Spot:
        spot = await self._stage.courier.post(screen)
        self.saw_message(spot.message_id, tall=True)
        return spot

    async def _post_or_skip(self, screen: Screen) -> None:
        """What Discord will never take must not hold up what comes after it."""
        try:
            await self._post(screen)
        except Undelivered as failure:
            if failure.trouble is not Trouble.REJECTED:
                raise
            if screen.attachment:
                await self._post_or_skip(screen.without_picture())

    def _mark(self, table: Table) -> None:
        self._shown = None if self._crossed else table.version
        self._shown_round, self._shown_at = table.round_number, self._stage.wire.now()

    def _presses(self, board: Spot) -> int:
        """How many presses on it are still being answered."""
        return sum(reply.clicked == board.message_id for reply in self._stage.replies)

    def unsummarised(self) -> bool:
        scored = self._stage.table.scored
        return scored is not None and scored.number > (self._where.summarised or 0)

    def _to_mention(self) -> int | None:
        """An edit notifies nobody, so someone slow or out of reach gets one ping a turn."""
        table, player = self._stage.table, self._stage.table.on_turn
        if not player or not player.present or not player.user_id:
            return None
        reached = self._stage.hands.reaches(player.user_id) and not table.clock.reminded
        return None if reached or self._where.mentioned == table.decision else player.user_id
