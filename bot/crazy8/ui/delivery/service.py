"""Which table is shown where, and the messages of every table in memory."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager, suppress

from crazy8.store import locations
from crazy8.store.database import Step as Write
from crazy8.store.database import retry_until_available
from crazy8.store.locations import Location
from crazy8.tables.commands import Refused
from crazy8.tables.lobby import Spec
from crazy8.tables.scheduler import Showing
from crazy8.tables.service import Tables
from crazy8.tables.table import Table
from crazy8.ui.delivery.api import TOKEN_SECONDS, DiscordApi, Failure, Undelivered
from crazy8.ui.delivery.channel import ChannelSender
from crazy8.ui.delivery.messages import TableMessages
from crazy8.ui.delivery.plan import Do, Pace, Step
from crazy8.ui.delivery.reply import Reply
from crazy8.ui.delivery.shown import OpenHand, Sent, Shown
from crazy8.ui.delivery.steps import carry_out
from crazy8.ui.screens.slots import Slots

FLUSH_SECONDS = 3
GIVE_UP_SECONDS = 10  # discord.py may retry an answer for long, and must not hold a hand back.


class Delivery:
    """Listens to the table service, and shows each table that has a location."""

    def __init__(
        self,
        api: DiscordApi,
        tables: Tables,
        pace: Pace,
        slots: Slots,
        on_gone: Callable[[int], Coroutine[None, None, None]],
        on_locked: Callable[[int], Coroutine[None, None, None]],
    ) -> None:
        """The last two are given a deleted or locked channel's id, and decide for its tables."""
        self.api, self._tables, self._pace, self._slots = api, tables, pace, slots
        self._on_gone, self._on_locked = on_gone, on_locked
        self._by_table: dict[int, TableMessages] = {}
        self._channels: dict[int, tuple[ChannelSender, list[TableMessages]]] = {}
        # By channel, the tables that are shown in another and have had a hand in this one.
        self._hands_in: dict[int, set[TableMessages]] = {}
        self._locating: set[int] = set()  # Tables whose location is being read or written.
        self._tasks: set[asyncio.Task[None]] = set()
        tables.subscribe(self)

    def __len__(self) -> int:
        return len(self._by_table)

    def changed(self, table: Table) -> None:
        if messages := self._by_table.get(table.id):
            messages.changed(table)
        elif table.id not in self._locating:
            self.spawn(self._show_when_able(table.id))

    def unloaded(self, table_id: int) -> None:
        if messages := self._by_table.pop(table_id, None):
            messages.sender.close()
            self._channels[messages.channel.id][1].remove(messages)
            self._forget_if_unused(messages.channel.id)
            for channel_id in messages.other_channels:
                self._hands_in[channel_id].remove(messages)
                if not self._hands_in[channel_id]:
                    del self._hands_in[channel_id]

    async def open(
        self,
        spec: Spec,
        channel_id: int,
        *steps: Write,
        invited: tuple[int, ...] = (),
        current: bool = True,
        hands: Mapping[int, OpenHand] = {},
    ) -> TableMessages:
        """Open a table in a channel, and commit the steps with it. The invited are mentioned once.

        Unless it is private or not `current`, it becomes the channel's current table, and raises
        `Conflict` if the channel has one that is open. The `hands` are by user id, and may be in
        any channel.
        """
        shown = _opening(channel_id, invited, hands)
        current_in = channel_id if current and not spec.private else None
        location = Location(spec.id, channel_id, current_in, shown)
        with self._while_locating(spec.id):
            return self._attach(
                await self._tables.open(spec, *locations.add(location), *steps), location
            )

    async def follow(self, messages: TableMessages, channel_id: int) -> TableMessages:
        """A private table goes wherever its player asks for it."""
        view = messages.view
        if not view.private or messages.channel.id == channel_id:
            return messages
        await messages.save()
        await self._tables.database.write(locations.move(view.id, channel_id))
        self.unloaded(view.id)
        return await self.of_table(view.id) or messages

    async def rehouse(
        self, table: Table, lost: int, channel_id: int, *, current: bool = False
    ) -> None:
        """Show a table afresh in another channel, and mention its players there.

        If it is to be `current` there, this raises `Conflict` as `open` does.
        """
        invited = tuple(p.user_id for p in table.players if p.user_id and not p.gone)
        shown = _opening(channel_id, invited, {})
        to = Location(table.id, channel_id, channel_id if current else None, shown)
        await self._tables.database.write(*locations.rehouse(lost, to))
        if (messages := self._by_table.get(table.id)) and messages.channel.id == lost:
            self.unloaded(table.id)
        await self.of_table(table.id)

    async def of_table(self, table_id: int) -> TableMessages | None:
        """The table's messages, or None if it has no location. Raises `Refused` if unreadable."""
        if messages := self._by_table.get(table_id):
            return messages
        location = await locations.of_match(self._tables.database, table_id)
        return await self._load(location) if location else None

    async def redraw(self, table_id: int) -> None:
        if messages := await self.of_table(table_id):
            messages.redraw()

    async def current(self, channel_id: int) -> TableMessages | None:
        """The table that this channel's commands mean, read afresh. It may have ended."""
        location = await locations.current(self._tables.database, channel_id)
        return await self._load(location) if location else None

    async def showing(self, table: Table) -> Showing:
        messages = await self.of_table(table.id)
        if not messages:
            return Showing.SHOWN
        await messages.channel.look_for_lock()
        if messages.channel.locked:
            await self._on_locked(messages.channel.id)  # It may have somewhere to go by now.
        return messages.turn_showing()

    def shown_in(self, channel_id: int) -> list[TableMessages]:
        """The channel's tables that are in memory, oldest first."""
        return self._channels[channel_id][1] if channel_id in self._channels else []

    def seen_from(self, channel_id: int) -> list[TableMessages]:
        """The channel's tables, and those of other channels that have had a hand in this one."""
        return [*self.shown_in(channel_id), *self._hands_in.get(channel_id, ())]

    def resume(self, serves: Callable[[int], bool]) -> None:
        """Post the standings that the last process did not get to."""

        async def load_all() -> None:
            for table_id, guild_id in await retry_until_available(
                lambda: locations.unfinished(database)
            ):
                if serves(guild_id):
                    await self._show_when_able(table_id)

        database = self._tables.database
        self.spawn(load_all())

    @contextmanager
    def answering(self, channel_id: int, reply: Reply) -> Iterator[Reply | None]:
        """Hold back what this reply may itself deliver, and afterwards make use of its token.

        It gives the person's previous press in the channel, if that is still being answered.
        """
        channel = self._channel(channel_id)
        channel.heard(reply.interaction)
        earlier = [other for other in channel.replies if other.user_id == reply.user_id]
        channel.replies.append(reply)
        away = [m for m in self._hands_in.get(channel_id, ()) if reply.user_id in m.shown.hands]
        for messages in away:
            messages.replies_elsewhere.append(reply)
        loop = asyncio.get_running_loop()
        timer = loop.call_later(GIVE_UP_SECONDS, self._stop_waiting_for, reply, channel, away)
        task = asyncio.current_task()
        assert task
        self._tasks.add(task)  # A long request must not outlive the game and reopen its database.
        try:
            yield earlier[-1] if earlier else None
        finally:
            timer.cancel()
            self._tasks.discard(task)
            self._stop_waiting_for(reply, channel, away)

    def reconsider(self, channel_id: int) -> None:
        """The channel changed, so what was refused there may be allowed now."""
        for messages in self.shown_in(channel_id):
            messages.channel.reconsider()
            messages.sender.retry(Failure.NO_ROUTE)

    def thread_locked(self, thread_id: int) -> None:
        if thread_id in self._channels:
            self._channels[thread_id][0].lock()
        else:
            self._spawn_on_locked(thread_id)

    def _spawn_on_locked(self, thread_id: int) -> None:
        self.spawn(self._on_locked(thread_id))

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Give what is on its way a moment. The next start shows whatever is left."""
        for _ in range(FLUSH_SECONDS * 50):
            if not self._tasks and not any(each.sender.busy for each in self._by_table.values()):
                break
            await asyncio.sleep(1 / 50)
        for messages in self._by_table.values():
            messages.sender.close()
        for task in self._tasks:
            task.cancel()
        cut_short = bool(self._tasks)  # An answer that is on its way may yet draw on a hand.
        await asyncio.gather(*self._tasks, return_exceptions=True)  # They may hold connections.
        if not cut_short:
            saves = [messages.save_for_restart() for messages in self._by_table.values()]
            await asyncio.gather(*saves, return_exceptions=True)

    def _stop_waiting_for(
        self, reply: Reply, channel: ChannelSender, away: list[TableMessages]
    ) -> None:
        reply.decided.set()
        if reply.usable:
            channel.offer(reply.token)
        for messages in (*self.shown_in(channel.id), *away):
            messages.answered(reply)
        if reply in channel.replies:
            channel.replies.remove(reply)
            self._forget_if_unused(channel.id)

    async def _show_when_able(self, table_id: int) -> None:
        with suppress(Refused):
            await retry_until_available(lambda: self.of_table(table_id))

    async def _load(self, location: Location) -> TableMessages:
        with self._while_locating(location.match_id):
            try:
                return self._attach(await self._tables.get(location.match_id, fresh=True), location)
            except Refused:  # It can never be shown again, so its tokens need not be kept.
                if location.messages is not None:
                    await self._tables.database.write(locations.save_messages(location, None))
                raise

    @contextmanager
    def _while_locating(self, table_id: int) -> Iterator[None]:
        self._locating.add(table_id)
        try:
            yield
        finally:
            self._locating.discard(table_id)

    def _attach(self, table: Table, location: Location) -> TableMessages:
        if table.id not in self._by_table:
            channel = self._channel(location.channel_id)
            shared = self._tables, self._pace, self._slots, self._step, self._watch
            messages = TableMessages(table, location, channel, *shared)
            self._by_table[table.id] = messages
            self.shown_in(location.channel_id).append(messages)
        return self._by_table[table.id]

    def _watch(self, messages: TableMessages, channel_id: int) -> None:
        self._hands_in.setdefault(channel_id, set()).add(messages)

    async def _step(self, messages: TableMessages, step: Step) -> None:
        try:
            await carry_out(messages, step)
        except Undelivered as error:
            overdue = self.api.now() - messages.view.saved_at > TOKEN_SECONDS
            if error.failure is Failure.CHANNEL_GONE:
                messages.abandon()
                self.spawn(self._on_gone(messages.channel.id))
            elif error.failure is not Failure.PASSING and messages.view.ending and overdue:
                messages.abandon()  # Otherwise every start would be refused the same standings.
            elif error.failure in (Failure.PASSING, Failure.REJECTED):
                raise
            else:
                raise Undelivered(Failure.NO_ROUTE) from None
        if step.do is Do.SAVE and messages.at_rest:
            self._release_others(messages)

    def _release_others(self, last: TableMessages) -> None:
        """Of a channel's ended tables of one kind, only the last stays in memory.

        A rematch takes its hands away, and they are not saved. A press loads any other again.
        """
        kind = last.view.kind.name, last.view.private
        for other in list(self.shown_in(last.channel.id)):
            alike = other is not last and (other.view.kind.name, other.view.private) == kind
            if alike and other.at_rest and not other.sender.busy:
                self._tables.release(other.view.id)

    def _channel(self, channel_id: int) -> ChannelSender:
        if channel_id not in self._channels:
            channel = ChannelSender(self.api, channel_id, self._spawn_on_locked)
            self._channels[channel_id] = channel, []
        return self._channels[channel_id][0]

    def _forget_if_unused(self, channel_id: int) -> None:
        channel, shown = self._channels[channel_id]
        if not shown and not channel.replies:
            del self._channels[channel_id]


def _opening(channel_id: int, invited: tuple[int, ...], hands: Mapping[int, OpenHand]) -> str:
    """The saved form of a table's messages before any has been sent."""
    sent = {
        user_id: Sent(ref._replace(elsewhere=0 if there == channel_id else there))
        for user_id, (ref, there, _) in hands.items()
    }
    readers = {user_id: hand.reader for user_id, hand in hands.items()}
    return Shown(hands=sent, readers=readers, invited=invited).dump({*invited, *hands})
