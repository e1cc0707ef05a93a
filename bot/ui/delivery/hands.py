"""A table's private panels: each follows its player, and updates by itself."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from bot.tables.table import Table
from bot.ui.components import Screen
from bot.ui.delivery.chore import Chore
from bot.ui.delivery.courier import Spot, Trouble, Undelivered
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.whereabouts import Hand
from bot.ui.screens.hand import Picked, panel
from engine import Card

if TYPE_CHECKING:
    from bot.ui.delivery.stage import Stage


class Shown(NamedTuple):
    cue: Hashable
    version: int
    behind_since: float | None = None


class Hands:
    def __init__(self, stage: "Stage") -> None:
        self._stage, self._hands = stage, stage.where.hands
        self._shown: dict[int, Shown] = {}
        self.chores: dict[int, Chore] = {}

    def nudge(self) -> None:
        for user_id in self._hands:
            if user_id not in self.chores:
                due, work = partial(self._due, user_id), partial(self._work, user_id)
                self.chores[user_id] = Chore(due, work, self._stage.wire.now)
            self.chores[user_id].nudge()

    def has_panel(self, user_id: int) -> bool:
        hand = self._hands.get(user_id)
        return bool(hand and self._stage.wire.live(hand.spot.token))

    def reaches(self, user_id: int) -> bool:
        return self.has_panel(user_id) or self._answering(user_id)

    async def answer(self, reply: Reply, language: str, notice: str | None, clicked: bool) -> None:
        """Answer with the player's panel: in place if it was `clicked` and is still in sight."""
        stage, user_id = self._stage, reply.user_id
        before = self._hands.get(user_id)
        outdated: dict[int, Spot] = {}
        in_place = clicked and reply.clicked and not stage.board.buried(reply.clicked)
        deletable = before and before.spot.message_id == reply.clicked and self.has_panel(user_id)
        if clicked and reply.clicked and not in_place and not deletable:
            await reply.defer()  # Only this click's token can delete the old panel.
            outdated[reply.clicked] = Spot(reply.clicked, reply.token)
        table, editing = stage.table, user_id in self.chores and self.chores[user_id].task
        screen = self._screen(table, user_id, language, notice)
        spot = await reply.update(screen) if in_place else None
        if not in_place or reply.clicked_is_gone:
            spot = await reply.private(screen)
        if not spot:
            self._shown.pop(user_id, None)
            return
        old = self._hands.get(user_id)
        if old:
            outdated.setdefault(old.spot.message_id, old.spot)
            if old is not before and old.spot.message_id > spot.message_id:
                outdated[spot.message_id], spot = spot, old.spot  # Two taps: keep the lower panel.
        if table.player(user_id):
            self._hands[user_id] = Hand(spot, language)
            self._mark(table, user_id)
            if editing or old is not before:  # Another request crossed ours; either may have won.
                del self._shown[user_id]
            stage.remember(old.spot if old else None, spot)
        outdated.pop(spot.message_id, None)
        for stale in outdated.values():
            stage.delivery.spawn(stage.courier.delete(stale, private=True))

    def _due(self, user_id: int) -> float | None:
        table, shown = self._stage.table, self._shown.get(user_id)
        if user_id not in self._hands or self._answering(user_id):
            return None
        if shown and shown.version == table.version:
            return None
        if not shown or shown.cue != _cue(table, user_id):
            return 0
        # Someone waiting can follow the play from their hand, a little behind the table.
        if table.ending or table.seat_of(user_id) is None:
            return None
        since = shown.behind_since or table.saved_at
        self._shown[user_id] = Shown(shown.cue, shown.version, since)
        return since + self._stage.pace.waiting_hand

    async def _work(self, user_id: int) -> None:
        stage, table, hand = self._stage, self._stage.table, self._hands.get(user_id)
        if not hand:
            return
        if not table.player(user_id):  # They left the lobby, or asked to be forgotten.
            self._drop(user_id)
            await stage.courier.delete(hand.spot, private=True)
            return
        try:
            screen = self._screen(table, user_id, hand.language, None)
            await stage.courier.edit(hand.spot, screen, private=True)
        except Undelivered as failure:
            if failure.trouble is Trouble.PASSING:
                raise
            if self._hands.get(user_id) is hand:
                self._drop(user_id)
            return
        if self._hands.get(user_id) is hand:
            self._mark(table, user_id)
        else:  # Their own tap's answer crossed this edit, and either may have won.
            self._shown.pop(user_id, None)

    def _drop(self, user_id: int) -> None:
        del self._hands[user_id]
        self._shown.pop(user_id, None)
        self._stage.remember()
        self._stage.board.chore.nudge()

    def _screen(self, table: Table, user_id: int, language: str, notice: str | None) -> Screen:
        picked = None
        if saved := self._stage.where.picked:
            picked = Picked(saved[0], tuple(map(Card, saved[1])), saved[2])
        return panel(self._stage.voice(language), table, user_id, picked, notice)

    def _mark(self, table: Table, user_id: int) -> None:
        self._shown[user_id] = Shown(_cue(table, user_id), table.version)

    def _answering(self, user_id: int) -> bool:
        return any(reply.user_id == user_id for reply in self._stage.replies)


def _cue(table: Table, user_id: int) -> Hashable:
    """What a player must see change at once: their turn, their cards, their standing."""
    player, seat = table.player(user_id), table.seat_of(user_id)
    if not player or seat is None or not table.match:
        return player and player.left, table.ending
    round = table.match.round
    turn = (table.decision, table.clock.deadline) if round.turn == seat else None
    held = len(round.hands[seat]), round.exposed == seat
    return table.round_number, turn, held, player.present, table.ending
