"""One table's messages: what they show, what happens to them, and saving where they are."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from hashlib import blake2b

import msgspec

from crazy8.store import locations
from crazy8.store.database import Conflict, Unavailable
from crazy8.store.locations import Location
from crazy8.tables.overload import Shed
from crazy8.tables.scheduler import Showing
from crazy8.tables.service import Tables
from crazy8.tables.table import Table, TableView
from crazy8.ui.components import Screen
from crazy8.ui.delivery.api import OVERLOADED_EDIT_SECONDS, Failure
from crazy8.ui.delivery.channel import ChannelSender
from crazy8.ui.delivery.plan import DATABASE, PING, POSTS, TABLE, Do, Pace, Step, hand_summary, plan
from crazy8.ui.delivery.reply import Reply
from crazy8.ui.delivery.sender import Sender
from crazy8.ui.delivery.shown import MessageRef, Reader, Sent, Shown, put
from crazy8.ui.screens import endings
from crazy8.ui.screens.pages import Page
from crazy8.ui.screens.panel import panel
from crazy8.ui.screens.public import public
from crazy8.ui.screens.slots import Slots
from crazy8.ui.wording import Wording

RESAVE_SECONDS = 300  # An older token still edits the same message, so most taps save nothing.


@cache
def _slowed(pace: Pace, *, table_too: bool) -> Pace:
    """With a long time between two edits of a hand that is not on turn."""
    table = max(pace.table, OVERLOADED_EDIT_SECONDS * table_too)
    return replace(pace, table=table, waiting_hand=max(pace.waiting_hand, OVERLOADED_EDIT_SECONDS))


@dataclass(eq=False, slots=True)
class Drawing:
    """A request under way that draws the table or a hand."""

    target: int
    view: TableView
    unsure: bool = False  # The message may end up showing something else.
    digest: int = 0

    def shows(self, screen: Screen) -> Screen:
        self.digest = 0
        if not screen.attachment:  # Unlike `hash`, this gives the same in the next process.
            content = msgspec.json.encode((screen.parts, screen.colour), enc_hook=str)
            self.digest = int.from_bytes(blake2b(content, digest_size=7).digest())
        return screen

    def sent(self, ref: MessageRef, now: float) -> Sent:
        view = self.view
        summary = view.round_number if self.target == TABLE else hand_summary(view, self.target)
        return Sent(ref, None if self.unsure else view.version, summary, now, self.digest)


class TableMessages:
    """Keeps one table's messages up to date. It reads the table, and never changes it.

    Only its own methods change what it holds.
    """

    def __init__(
        self,
        table: Table,
        location: Location,
        channel: ChannelSender,
        tables: Tables,
        pace: Pace,
        slots: Slots,
        carry_out: Callable[["TableMessages", Step], Awaitable[None]],
        watch: Callable[["TableMessages", int], None],
    ) -> None:
        """`watch` is given each other channel that one of its hands is in."""
        self._watch = watch
        self.other_channels: frozenset[int] = frozenset()
        self.replies_elsewhere: list[Reply] = []  # Like `channel.replies`, from those channels.
        self._view, self._shown = table.view(), Shown.load(location.messages)
        self.channel = channel
        self.database, self.now, self.slots = tables.database, tables.now, slots
        self.sender = Sender(self._plan, partial(carry_out, self), tables.now)
        self.finished = asyncio.Event()  # It is set when `shown.finished` becomes true.
        self._posting = False
        self._may_be_posted = table.version > 1  # A process may have died just after posting it.
        self._view_for, self._tables, self._pace = table.view, tables, pace
        # This says only whether any messages are saved, since `shown` has the rest.
        self._location = location._replace(messages=location.messages and "{}")
        self._drawings: list[Drawing] = []
        # Saved digests will not stay true, so they are saved over.
        self._unsaved, self._saved_at = any(hand.digest for hand in self.shown.hands.values()), 0.0
        self._deleted_at: int | None = None  # The version at which the table was last deleted.
        if channel.with_bot is None:
            channel.with_bot = self.shown.with_bot
        for message in filter(None, (self.shown.table, *self.shown.hands.values())):
            if message.ref.elsewhere:
                self.place_hand(message.ref, message.ref.elsewhere)
            else:  # A token posts only in the channel that it came from.
                channel.offer(message.ref.token)
        self.sender.wake()

    @property
    def view(self) -> TableView:
        return self._view

    @property
    def shown(self) -> Shown:
        return self._shown

    @property
    def say(self) -> Wording:
        """The wording of the table's public messages."""
        return self.channel.api.wording(self.view.language)

    @property
    def posting(self) -> bool:
        """Whether a post of the table is under way."""
        return self._posting

    @property
    def at_rest(self) -> bool:
        """Whether the table has ended, and nothing is left to send or to save."""
        return self._location.messages is None and self._done()

    def changed(self, table: Table) -> None:
        self._view, self._view_for = table.view(), table.view
        self.sender.retry(Failure.NO_ROUTE, Failure.REJECTED)

    def answered(self, reply: Reply) -> None:
        """An interaction in the channel is done with, and may have brought a token."""
        if reply in self.replies_elsewhere:
            self.replies_elsewhere.remove(reply)
        hand = self.shown.hands.get(reply.user_id)
        if reply.posted and hand and hand.ref.elsewhere == self.elsewhere(reply.channel_id):
            view, user_id = self.view, reply.user_id
            on_turn = view.on_turn and view.on_turn.user_id == user_id
            in_sight = self.shown.hand_in_sight(user_id, self.now())
            if on_turn and in_sight and hand.summary == hand_summary(view, user_id):
                self.note(self.shown._replace(seen=view.decision))  # They pressed with it in view.
            notice = reply.posted if reply.posted > hand.ref.id else None
            self.note(self.shown._replace(notices=put(self.shown.notices, reply.user_id, notice)))
        self.sender.retry(*[Failure.NO_ROUTE] * reply.usable)

    def elsewhere(self, channel_id: int) -> int:
        """The channel's id, or 0 if it is the table's own."""
        return 0 if channel_id == self.channel.id else channel_id

    def place_hand(self, ref: MessageRef, channel_id: int) -> MessageRef:
        """Take note of the channel that a hand is in."""
        if elsewhere := self.elsewhere(channel_id):
            self.other_channels |= {elsewhere}
            self._watch(self, elsewhere)
        return ref._replace(elsewhere=elsewhere)

    def redraw_hand(self, user_id: int) -> None:
        """Something else may have drawn on their hand's message."""
        if hand := self.shown.hands.get(user_id):
            with self.drawing(user_id):  # This makes any request that is under way unsure.
                self.note(self.shown.with_hand(user_id, hand._replace(version=None)))
            self.sender.wake()

    def redraw(self) -> None:
        """Something that the screens show has changed, though the table has not."""
        if table := self.shown.table:
            with self.drawing(TABLE):
                self.note(self.shown._replace(table=table._replace(version=None)))
        for user_id in self.shown.hands:
            self.redraw_hand(user_id)
        self.sender.wake()

    def saw_message(self, message_id: int, channel_id: int, *, tall: bool) -> None:
        elsewhere = self.elsewhere(channel_id)
        self.note(self.shown.after_message(message_id, tall=tall, elsewhere=elsewhere))
        self.sender.wake()

    def saw_deleted(self, message_ids: set[int]) -> None:
        if self.shown.ping and self.shown.ping.id in message_ids:
            self.keep(self.shown._replace(ping=None))
        if self.shown.table and self.shown.table.ref.id in message_ids:
            self.keep(self.shown._replace(table=None))
            # If it is deleted twice with no move between, someone wants it gone: wait for a press.
            if self._deleted_at == self.view.version:
                self.sender.hold(POSTS, Failure.NO_ROUTE)
            self._deleted_at = self.view.version

    def bring_back(self) -> None:
        """Post the table again if it is buried, and otherwise make sure that it is still there."""
        if table := self.shown.table:
            buried = self.shown.buried(table.ref.id)
            self.keep(self.shown._replace(table=table._replace(version=None), repost=buried))

    def abandon(self) -> None:
        """The channel is gone or out of reach, so nothing more is sent to it."""
        self.keep(Shown(finished=True))

    def warn_once(self) -> bool:
        """Whether to tell someone what the bot is missing here."""
        if self.shown.warned or not self.channel.missing:
            return False
        self.keep(self.shown._replace(warned=True))
        return True

    async def turn_to(self, user_id: int, page: Page | None) -> None:
        """A question is saved before it is shown, so that a restart keeps it."""
        if page != self.shown.pages.get(user_id):
            self.keep(self.shown._replace(pages=put(self.shown.pages, user_id, page)))
            if page and page.cards:
                with suppress(Unavailable):
                    await self.save()

    def has_hand(self, user_id: int) -> bool:
        hand = self.shown.hands.get(user_id)
        return bool(hand and hand.ref.live_token(self.now()))

    def turn_showing(self) -> Showing:
        view, shown, channel = self.view, self.shown, self.channel
        if channel.locked:  # Even a hand that is drawn cannot be played there.
            return Showing.IMPOSSIBLE
        if channel.api.outgoing.paused or view.clock.started < channel.unlocked_at <= self.now():
            return Showing.DELAYED
        user_id = view.on_turn.user_id if view.on_turn else None
        hand = shown.hands.get(user_id) if user_id else None
        drawn = bool(user_id and hand and hand.summary == hand_summary(view, user_id))
        if drawn or view.decision in (shown.pinged, shown.seen):
            return Showing.SHOWN
        if self.sender.failing:
            return Showing.DELAYED
        # Where the bot can post, a ping that is not out yet is on its way.
        return Showing.SHOWN if self.channel.open else Showing.IMPOSSIBLE

    def table_screen(self) -> Screen:
        say = self.say
        return (
            endings.closed_lobby(say, self.view)
            if self.view.ending
            else public(say, self.slots, self.view)
        )

    async def hand_screen(self, user_id: int, reader: Reader, notice: str | None = None) -> Screen:
        say = self.channel.api.wording(reader.language, reader.words)
        page = self.shown.pages.get(user_id)
        if self.view.ending and (
            result := await self.slots.kind(self.view).result(say, self._view_for(user_id))
        ):
            return result
        return panel(
            say, self.slots, self._view_for(user_id), page, notice, pinged_at_once=reader.ping
        )

    @contextmanager
    def drawing(self, target: int) -> Iterator[Drawing]:
        """When two requests draw one message at once, either may win, so it is drawn again."""
        drawing = Drawing(target, self.view)
        for other in self._drawings:
            if other.target == target:
                other.unsure = drawing.unsure = True
        self._drawings.append(drawing)
        try:
            yield drawing
        finally:
            self._drawings.remove(drawing)

    async def post_table(self, *, in_channel_only: bool = False) -> None:
        post = self.channel.post_in_channel if in_channel_only else self.channel.post
        self._posting = True
        try:
            if self.shown.table:  # After a crash, the next process must know there may be two.
                await self.save()
            with self.drawing(TABLE) as drawing:
                # Discord answers a repeated post with the first message, which may be out of date.
                drawing.unsure |= self._may_be_posted
                self._may_be_posted = True
                ref = await post(self.table_screen(), f"{self.view.id} table {self.shown.posts}")
        finally:
            self._posting = False
        self.keep_posted_table(ref, drawing)

    def keep_posted_table(self, ref: MessageRef, drawing: Drawing) -> None:
        shown, self._may_be_posted = self.shown, False
        if shown.table and shown.table.ref.id != ref.id:
            shown = shown.discarding(shown.table.ref, private=False)
        table = drawing.sent(ref, self.now())
        shown = shown._replace(table=table, posts=shown.posts + 1, repost=False)
        self.keep(shown.after_message(ref.id, tall=True))

    def note(self, shown: Shown) -> None:
        """Take a new value that differs in nothing that a restart needs."""
        self._shown = shown

    def keep(self, shown: Shown, *, same: bool = False) -> None:
        """Take a new value and save it. `same` says that at most a message's token has changed."""
        self._shown = shown
        if shown.finished:
            self.finished.set()
        self._unsaved |= not same or self.now() - self._saved_at > RESAVE_SECONDS
        self.sender.wake()

    async def save_for_restart(self) -> None:
        """Once nothing more is sent, so that the next process leaves unchanged hands alone.

        It edits the public table all the same, which finds out if that was deleted meanwhile.
        """
        view = self.view  # A private table may have moved to another process.
        if self.shown.hands and not (view.ending or view.private or self._drawings):
            await self.save(last=True)

    async def save(self, *, last: bool = False) -> None:
        self._unsaved, self._saved_at = False, self.now()
        shown = self.shown._replace(with_bot=self.channel.with_bot)
        text = None if self._done() else shown.dump(self.view.user_ids, last=last)
        try:
            await self.database.write(locations.save_messages(self._location, text))
            self._location = self._location._replace(messages=text and "{}")
        except Conflict:  # Someone was forgotten, perhaps by another process.
            location = await locations.of_match(self.database, self.view.id) or self._location
            if location.channel_id != self.channel.id:  # The table has moved without these.
                self._location = self._location._replace(messages=None)
                return
            self._location = location
            await self._tables.get(self.view.id, fresh=True)
            self._unsaved = True
        except Unavailable:
            self._unsaved = True
            raise

    def _done(self) -> bool:
        ended = self.view.ending is not None and (self.shown.finished or self.view.private)
        return ended and not any(plan(self.view, self.shown, self.now(), self._pace))

    def _plan(self) -> Iterator[Step]:
        """The plan, less what an answer in progress may deliver by itself, and with saving."""
        # People cannot start without the lobby, so it never gives way.
        pace, overload = self._pace, self.channel.api.overload
        if (overload.level or overload.strained) and self.view.round:
            pace = _slowed(pace, table_too=overload.sheds(Shed.EDITS))
        for step in plan(self.view, self.shown, self.now(), pace):
            answering = self.channel.replies or self.replies_elsewhere
            if not answering or not self._left_to_answers(step):
                yield step
        if self._location.messages is not None and (self._unsaved or self._done()):
            yield Step(Do.SAVE, DATABASE)

    def _left_to_answers(self, step: Step) -> bool:
        replies, table, on_turn = self.channel.replies, self.shown.table, self.view.on_turn
        if step.target in (TABLE, POSTS):
            if not self.channel.open and not (table and table.ref.live_token(self.now())):
                return True  # A press in progress may bring a fresh token, so wait for it.
            return self.posting or any(table and table.ref.id == r.clicked for r in replies)
        user_id = on_turn.user_id if on_turn and step.target == PING else step.target
        return any(reply.user_id == user_id for reply in (*replies, *self.replies_elsewhere))
