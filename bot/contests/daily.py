"""The daily deal: the same cards against the same computer for everyone, once a day."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from bot.store import daily as store
from bot.store.daily import Attempt, Deal
from bot.store.database import Conflict, Database, Step, patiently
from bot.tables.commands import BOT, Actor, Refused
from bot.tables.computers import Computers
from bot.tables.lobby import Spec
from bot.tables.service import Tables
from bot.tables.stopping import Close
from bot.tables.table import Ending, PublicTable, Source, Table
from engine import Match, Rules
from engine.computer import Level
from engine.rules import MAX_TARGET
from engine.shuffle import derive

log = logging.getLogger(__name__)

CONTEST = "daily:"  # The day follows it.
ROUNDS, LEVEL = 3, Level.HARD
RULES = Rules(target=MAX_TARGET)  # This is out of reach, so it is the last round that ends a match.
PERSON, COMPUTER = 0, 1  # Their player numbers.
DAY_SECONDS = 86_400


class Outcome(NamedTuple):
    """An attempt that has ended, with all that its result tells."""

    attempt: Attempt
    par: int | None  # None while it is being worked out.
    place: tuple[int, int] | None  # Across all servers, and out of how many, if it is ranked.
    earlier: Attempt | None  # The same person's one before.


def day_at(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).date().isoformat()


def end_of(day: str) -> float:
    return datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp() + DAY_SECONDS


def day_after(day: str) -> str:
    return day_at(end_of(day))


def may_share(attempt: Attempt, now: float) -> bool:
    """Until the end of the next day, so that a deal finished after midnight can be shared too."""
    return attempt.score is not None and now < end_of(day_after(attempt.day))


def day_of(table: PublicTable) -> str | None:
    """The day whose deal this table plays, if it plays one."""
    return table.contest.removeprefix(CONTEST) if table.contest.startswith(CONTEST) else None


def score(totals: Mapping[int, int]) -> int:
    """The person's lead. Their own total would tie everyone who won all the rounds."""
    return totals[COMPUTER] - totals[PERSON]


async def outcome(database: Database, attempt: Attempt) -> Outcome:
    deal, place = await store.deal(database, attempt.day), None
    if attempt.ranked and attempt.score is not None:
        place = await store.place(database, attempt.day, attempt.score)
    earlier = await store.latest(database, attempt.user_id, before=attempt.day)
    return Outcome(attempt, deal.par if deal else None, place, earlier)


async def outcome_at(database: Database, table: PublicTable) -> Outcome | None:
    """None at once, with nothing read, for any table but a daily deal that has ended."""
    attempt = await store.attempt(database, table.id) if table.ending and day_of(table) else None
    return await outcome(database, attempt) if attempt else None


async def par(computers: Computers, secret: bytes) -> int:
    """What the day's opponent scores against itself, from the person's seat."""
    match = Match.start(2, secret, RULES)
    while not match.over and not (match.round.over and match.number == ROUNDS):
        if match.round.over:
            match = match.deal()
        match = match.play(*await computers.turn(match, LEVEL, repeatable=True))
    return score(match.totals)


class Daily:
    """Draws each day's secret once for all processes, and gives each person one attempt at it."""

    def __init__(
        self, tables: Tables, computers: Computers, new_secret: Callable[[], bytes]
    ) -> None:
        self._tables, self._computers, self._new_secret = tables, computers, new_secret
        self._database = tables.database
        self._tasks: dict[str, asyncio.Task[None]] = {}  # By what each is for.
        self._midnights: dict[str, asyncio.TimerHandle] = {}  # By the day that each ends.
        tables.on_end(_count)

    def start(self) -> None:
        """Take up what the last process left undone, in the background."""
        self._once("start", self._resume)

    def recheck(self) -> None:
        """The time has jumped, so every timer may be wrong."""
        for day in list(self._midnights):
            self._drop_tickets_after(day)

    async def close(self) -> None:
        while self._midnights:
            self._midnights.popitem()[1].cancel()
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)  # They may hold connections.

    def today(self) -> str:
        return day_at(self._tables.now())

    async def has_seen_today(self, user_id: int) -> bool:
        """This outlasts being forgotten, which would otherwise be a second look at the cards."""
        deal = await store.deal(self._database, self.today())
        return bool(
            deal and await store.has_ticket(self._database, deal.day, _ticket(deal, user_id))
        )

    async def note_shared(self, attempt: Attempt, scope: int) -> bool:
        """False if this result has been shared in that server or chat already."""
        day, ticket = _share_ticket(attempt, scope)
        try:
            await self._database.write(store.add_ticket(day, ticket))
        except Conflict:
            return False
        self._drop_tickets_after(day)
        return True

    async def note_not_shared(self, attempt: Attempt, scope: int) -> None:
        await self._database.write(store.drop_ticket(*_share_ticket(attempt, scope)))

    async def opening(self, day: str, table_id: int, person: Actor) -> tuple[Spec, list[Step]]:
        """A table for the day's deal, and steps that conflict if it is this person's second.

        An earlier day's attempt that they have not finished is given up.
        """
        deal = await self._deal(day)
        last = await store.latest(self._database, person.user_id, before=day)
        if last and not last.ended:
            with suppress(Refused):  # It has just ended, or cannot be read.
                await self._tables.act(last.match_id, BOT, Close())
            last = await store.attempt(self._database, last.match_id)
        kept = last.streak if last and last.score is not None and day_after(last.day) == day else 0
        spec = Spec(
            id=table_id,  # It has no server, so no server's managers can end it.
            rules=RULES,
            rules_from=Source.MATCH,
            turn_seconds=0,
            private=True,
            contest=CONTEST + day,
            last_round=ROUNDS,
            repeatable=True,
            sealed_until=end_of(day),
            locked=True,
            people=(person,),
            computers=(LEVEL,),
            secret=bytes.fromhex(deal.secret),
        )
        attempt = Attempt(table_id, person.user_id, day, kept + 1)
        return spec, store.begin(attempt, _ticket(deal, person.user_id))

    async def _deal(self, day: str) -> Deal:
        while not (deal := await store.deal(self._database, day)):
            with suppress(Conflict):  # Someone else was first, and their secret stands.
                await self._database.write(store.add_deal(Deal(day, self._new_secret().hex())))
        if deal.par is None:
            self._once(f"par of {day}", partial(self._set_par, deal))
        self._drop_tickets_after(day)
        return deal

    async def _resume(self) -> None:
        for deal in await patiently(lambda: store.deals_without_par(self._database)):
            self._once(f"par of {deal.day}", partial(self._set_par, deal))
        for day in await patiently(lambda: store.ticket_days(self._database)):
            self._drop_tickets_after(day)

    async def _set_par(self, deal: Deal) -> None:
        scored = await par(self._computers, bytes.fromhex(deal.secret))
        await patiently(lambda: self._database.write(store.set_par(deal.day, scored)))

    def _drop_tickets_after(self, day: str) -> None:
        if timer := self._midnights.pop(day, None):
            timer.cancel()
        if (left := end_of(day) - self._tables.now()) > 0:
            loop = asyncio.get_running_loop()
            self._midnights[day] = loop.call_later(left + 1, self._drop_tickets_after, day)
        else:
            self._once(f"end of {day}", partial(self._drop_tickets, day))

    async def _drop_tickets(self, day: str) -> None:
        await patiently(lambda: self._database.write(store.drop_tickets(before=day_after(day))))

    def _once(self, name: str, work: Callable[[], Coroutine[None, None, None]]) -> None:
        """Start the work, unless it is under way."""

        async def run() -> None:
            try:
                await work()
            except Exception:
                log.exception("The daily deal failed at the %s", name)
            finally:
                del self._tasks[name]

        if name not in self._tasks:
            self._tasks[name] = asyncio.create_task(run())


def _ticket(deal: Deal, user_id: int) -> str:
    return derive(bytes.fromhex(deal.secret), f"ticket {user_id}").hex()


def _share_ticket(attempt: Attempt, scope: int) -> tuple[str, str]:
    """It names the match and not the person, so being forgotten has nothing to erase."""
    return day_after(attempt.day), f"shared {attempt.match_id} in {scope}"


def _count(table: Table) -> list[Step]:
    """Only a whole match has a score. A late one has no place, since the cards are out by then."""
    if not day_of(table):
        return []
    if table.ending is not Ending.FINISHED:
        return [store.end(table.id, None, ranked=False)]
    return [store.end(table.id, score(table.totals), ranked=table.saved_at < table.sealed_until)]
