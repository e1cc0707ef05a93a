"""One table's messages: each step of the plan, and each answer that draws one of them."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from bot.standings import results
from bot.store import places
from bot.store.database import Database, Unavailable
from bot.tables import rounds
from bot.tables.table import Table, TableView
from bot.ui.components import Screen
from bot.ui.delivery.api import TOKEN_SECONDS, Failure, Undelivered
from bot.ui.delivery.channel import ChannelSender
from bot.ui.delivery.plan import TABLE, Do, Pace, Step, hand_summary, plan
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.shown import MessageRef, Sent, Shown, put
from bot.ui.screens import endings
from bot.ui.screens.hand import Page, panel
from bot.ui.screens.table import public

RESAVE_SECONDS = 300  # An older token still edits the same message, so most taps save nothing.
SAVE = Step(Do.SAVE, -2)


@dataclass(eq=False, slots=True)
class _Drawing:
    """A request under way that draws a message."""

    target: int
    view: TableView
    crossed: bool = False  # Another request drew it at the same time, and either may have won.


class TableMessages:
    """Keeps one table's messages up to date. It reads the table, and never changes it."""

    def __init__(
        self,
        table: Table,
        shown: Shown,
        channel: ChannelSender,
        database: Database,
        pace: Pace,
        on_gone: Callable[[int], None],
    ) -> None:
        """`on_gone` is given the channel's id if Discord says that there is no such channel."""
        self.view, self.shown, self.channel = table.view(), shown, channel
        self.sender = Sender(self._plan, self._carry_out, channel.api.now)
        self._view_for = table.view
        self._database, self._pace, self._on_gone = database, pace, on_gone
        self._drawings: list[_Drawing] = []
        self._unsaved, self._saved_at = False, 0.0
        self._deleted_at: int | None = None  # The version at which the table was last deleted.
        for message in filter(None, (shown.table, *shown.hands.values())):
            channel.offer(message.ref.token)
        self.sender.wake()

    # What happens to the table and in its channel

    def changed(self, table: Table) -> None:
        self.view, self._view_for = table.view(), table.view
        self.sender.retry(Failure.NO_ROUTE, Failure.REJECTED)

    def saw_message(self, message_id: int) -> None:
        self.shown = self.shown.after_message(message_id)

    def saw_deleted(self, message_ids: set[int]) -> None:
        if self.shown.table and self.shown.table.ref.id in message_ids:
            self._keep(self.shown._replace(table=None))
            # If it is deleted twice with no move between, someone wants it gone: wait for a press.
            if self._deleted_at == self.view.version:
                self.sender.hold(TABLE, Failure.NO_ROUTE)
            self._deleted_at = self.view.version

    def bring_back(self) -> None:
        """Post the table again if it is buried, and otherwise make sure that it is still there."""
        if table := self.shown.table:
            buried = self.shown.buried(table.ref.id)
            self.shown = self.shown._replace(table=table._replace(version=None), repost=buried)

    def abandon(self) -> None:
        """The channel is gone or out of reach, so nothing more is sent to it."""
        self._keep(Shown(finished=True))

    def warn_once(self) -> bool:
        """Whether to tell someone of the permissions that are missing here."""
        if self.shown.warned or not self.channel.missing:
            return False
        self._keep(self.shown._replace(warned=True))
        return True

    async def turn_to(self, user_id: int, page: Page | None) -> None:
        """A page is saved before it is shown, so that a restart keeps the question it asks."""
        if page != self.shown.pages.get(user_id):
            self.shown = self.shown._replace(pages=put(self.shown.pages, user_id, page))
            with suppress(Unavailable):
                await self._save()

    def has_hand(self, user_id: int) -> bool:
        hand = self.shown.hands.get(user_id)
        return bool(hand and hand.ref.live_token(self.channel.api.now()))

    # Answers to interactions

    async def answer_with_new_table(self, reply: Reply) -> None:
        with self._drawing(TABLE) as drawing:
            if ref := await reply.public(self._table_screen()):
                self._posted_table(ref, drawing)

    async def answer_with_table(self, reply: Reply) -> None:
        """Answer a press on the public message by redrawing it."""
        view, table = self.view, self.shown.table
        unsummarised = view.scored and view.scored.number > self.shown.summarised
        if (
            (view.round and view.ending)
            or unsummarised
            or not table
            or table.ref.id != reply.clicked
        ):
            await reply.defer()  # The true table is elsewhere, or is about to be.
            return
        with self._drawing(TABLE) as drawing:
            if ref := await reply.update(self._table_screen()):
                self._edited_table(ref, drawing)

    async def answer_with_hand(self, reply: Reply, language: str, notice: str | None) -> None:
        """Answer with the player's hand, in place if they pressed on it and it is in sight."""
        user_id, clicked = reply.user_id, reply.clicked if reply.from_private else None
        before = self.shown.hands.get(user_id)
        in_place = clicked and not self.shown.buried(clicked)
        outdated: dict[int, MessageRef] = {}
        deletable = before and before.ref.id == clicked and self.has_hand(user_id)
        if clicked and not in_place and not deletable:
            await reply.defer()  # Only this press's own token can delete the old hand.
            outdated[clicked] = MessageRef(clicked, reply.token)
        with self._drawing(user_id) as drawing:
            screen = self._hand_screen(user_id, language, notice)
            ref = await reply.update(screen) if in_place else None
            if not in_place or reply.clicked_is_gone:
                ref = await reply.private(screen)
        shown, old = self.shown, self.shown.hands.get(user_id)
        if not ref:
            self.shown = shown.with_hand(user_id, old and old._replace(version=None))
            return
        if old:
            outdated.setdefault(old.ref.id, old.ref)
            if old is not before and old.ref.id > ref.id:  # Of two new hands, keep the lower.
                outdated[ref.id], ref = ref, old.ref
        outdated.pop(ref.id, None)
        for stale in outdated.values():
            shown = shown.discarding(stale, private=True)
        if drawing.view.player(user_id):
            shown = shown.with_hand(user_id, self._sent(ref, drawing))
            shown = shown._replace(languages=put(shown.languages, user_id, language))
        self._keep(shown, same=bool(old and old.ref.id == ref.id))

    # The plan's steps

    def _plan(self) -> Iterator[Step]:
        """The plan, less what an answer in progress may deliver by itself."""
        replies, now = self.channel.replies, self.channel.api.now()
        for step in plan(self.view, self.shown, now, self._pace):
            if not replies or not self._left_to_answers(step, now):
                yield step
        if self._unsaved:
            yield SAVE

    def _left_to_answers(self, step: Step, now: float) -> bool:
        replies, table, on_turn = self.channel.replies, self.shown.table, self.view.on_turn
        if step.target != TABLE:
            return any(reply.user_id == step.target for reply in replies)
        if not table or not table.ref.live_token(now):
            return True  # A press in progress may bring a fresh token, so wait for it.
        pinged = on_turn.user_id if on_turn and step.do is Do.PING else None
        return any(reply.clicked == table.ref.id or reply.user_id == pinged for reply in replies)

    async def _carry_out(self, step: Step) -> None:
        try:
            match step.do:
                case Do.EDIT_HAND:
                    await self._edit_hand(step.target)
                case Do.DELETE_HAND:
                    shown = self.shown.discarding(self.shown.hands[step.target].ref, private=True)
                    self._keep(shown.with_hand(step.target, None))
                case Do.EDIT_TABLE:
                    await self._edit_table()
                case Do.POST_TABLE | Do.PING:
                    await self._post_table(ping=step.do is Do.PING)
                case Do.POST_SUMMARY:
                    await self._post_summary()
                case Do.POST_STANDINGS:
                    await self._post_standings()
                case Do.CLOSE_LOBBY:
                    await self._close_lobby()
                case Do.DELETE_LEFTOVER:
                    ref, private = self.shown.leftovers[0]
                    self.shown = self.shown._replace(leftovers=self.shown.leftovers[1:])
                    await self.channel.delete(ref, private=private)
                case Do.SAVE:
                    await self._save()
        except Undelivered as error:
            overdue = self.channel.api.now() - self.view.saved_at > TOKEN_SECONDS
            if error.failure is Failure.CHANNEL_GONE:
                self.abandon()
                self._on_gone(self.channel.id)
            elif error.failure is not Failure.PASSING and self.view.ending and overdue:
                self.abandon()  # Otherwise every start would be refused the same standings again.
            elif error.failure in (Failure.PASSING, Failure.REJECTED):
                raise
            else:
                raise Undelivered(Failure.NO_ROUTE) from None

    async def _edit_hand(self, user_id: int) -> None:
        ref = self.shown.hands[user_id].ref
        try:
            with self._drawing(user_id) as drawing:
                screen = self._hand_screen(user_id, self.shown.languages[user_id], None)
                await self.channel.edit(ref, screen, private=True)
        except Undelivered as error:
            if error.failure is Failure.PASSING:
                raise
            if (hand := self.shown.hands.get(user_id)) and hand.ref == ref:
                self._keep(self.shown.with_hand(user_id, None))
            return
        if (hand := self.shown.hands.get(user_id)) and hand.ref.id == ref.id:
            self.shown = self.shown.with_hand(user_id, self._sent(hand.ref, drawing))

    async def _edit_table(self) -> None:
        assert self.shown.table
        ref = self.shown.table.ref
        if not ref.live_token(self.channel.api.now()) and self.channel.can_post_by_token:
            await self._post_table(ping=False)
            return
        try:
            with self._drawing(TABLE) as drawing:
                await self.channel.edit(ref, self._table_screen(), private=False)
        except Undelivered as error:
            if error.failure is Failure.ARCHIVED:  # Posting takes a thread out of the archive.
                self.shown = self.shown._replace(repost=True)
            elif error.failure not in (Failure.MESSAGE_GONE, Failure.TOKEN_DEAD):
                raise
            elif (table := self.shown.table) and table.ref == ref:
                gone = error.failure is Failure.MESSAGE_GONE
                self._keep(self.shown._replace(table=None if gone else Sent(MessageRef(ref.id))))
            return
        if (table := self.shown.table) and table.ref.id == ref.id:
            self._edited_table(table.ref, drawing)

    async def _post_table(self, *, ping: bool) -> None:
        on_turn = self.view.on_turn
        with self._drawing(TABLE) as drawing:
            screen = self._table_screen(on_turn.user_id if ping and on_turn else None)
            ref = await self.channel.post(screen)
        if ping:
            self.shown = self.shown._replace(pinged=drawing.view.decision)
        self._posted_table(ref, drawing)

    async def _post_summary(self) -> None:
        view, say = self.view, self.channel.api.wording(self.view.language)
        assert view.scored
        await self._post_picture(await asyncio.to_thread(endings.round_summary, say, view))
        self._keep(self.shown._replace(summarised=view.scored.number, repost=True))

    async def _post_standings(self) -> None:
        view, say = self.view, self.channel.api.wording(self.view.language)
        race = [r.totals for r in await rounds.load(self._database, view.id) if r.totals]
        ratings = await results.rating_changes(self._database, view.id)
        screen = await asyncio.to_thread(endings.standings, say, view, race, ratings)
        await self._post_picture(screen)
        shown = self.shown._replace(finished=True, table=None)
        table = self.shown.table
        self._keep(shown.discarding(table.ref, private=False) if table else shown)

    async def _close_lobby(self) -> None:
        table = self.shown.table
        self._keep(self.shown._replace(finished=True))
        if table and table.version != self.view.version:
            with suppress(Undelivered):
                await self.channel.edit(table.ref, self._table_screen(), private=False)

    async def _post_picture(self, screen: Screen) -> None:
        """What Discord will never take must not hold up what comes after it."""
        try:
            ref = await self.channel.post(screen)
        except Undelivered as error:
            if error.failure is not Failure.REJECTED:
                raise
            if screen.attachment:
                await self._post_picture(screen.without_picture())
        else:
            self.shown = self.shown.after_message(ref.id, tall=True)

    async def _save(self) -> None:
        self._unsaved, self._saved_at = False, self.channel.api.now()
        messages = None if self.shown.finished and self.view.ending else self.shown.dump()
        try:
            await self._database.write(places.save_messages(self.view.id, messages))
        except Unavailable:
            self._unsaved = True
            raise

    # Drawing, and keeping track of it

    def _table_screen(self, mention: int | None = None) -> Screen:
        say = self.channel.api.wording(self.view.language)
        return endings.closed_lobby(say) if self.view.ending else public(say, self.view, mention)

    def _hand_screen(self, user_id: int, language: str, notice: str | None) -> Screen:
        say, page = self.channel.api.wording(language), self.shown.pages.get(user_id)
        return panel(say, self._view_for(user_id), page, notice)

    @contextmanager
    def _drawing(self, target: int) -> Iterator[_Drawing]:
        drawing = _Drawing(target, self.view)
        for other in self._drawings:
            if other.target == target:
                other.crossed = drawing.crossed = True
        self._drawings.append(drawing)
        try:
            yield drawing
        finally:
            self._drawings.remove(drawing)

    def _sent(self, ref: MessageRef, drawing: _Drawing) -> Sent:
        view, target = drawing.view, drawing.target
        summary: Hashable = view.round_number if target == TABLE else hand_summary(view, target)
        return Sent(ref, None if drawing.crossed else view.version, summary, self.channel.api.now())

    def _posted_table(self, ref: MessageRef, drawing: _Drawing) -> None:
        old = self.shown.table
        shown = self.shown._replace(table=self._sent(ref, drawing), repost=False)
        shown = shown.after_message(ref.id, tall=True)
        self._keep(shown.discarding(old.ref, private=False) if old else shown)

    def _edited_table(self, ref: MessageRef, drawing: _Drawing) -> None:
        if (table := self.shown.table) and table.ref.id == ref.id:
            shown = self.shown._replace(table=self._sent(ref, drawing))
            self._keep(shown, same=True)

    def _keep(self, shown: Shown, *, same: bool = False) -> None:
        """Take a new value and save it. `same` says that at most a message's token has changed."""
        self.shown = shown
        self._unsaved |= not same or self.channel.api.now() - self._saved_at > RESAVE_SECONDS
        self.sender.wake()
