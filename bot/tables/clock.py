"""What a table does when nobody presses anything: remind, catch, or move for someone."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from random import Random
from time import perf_counter
from typing import NamedTuple

from bot.tables.seating import note, update
from bot.tables.table import Clock, News, Table
from bot.tables.turns import make
from engine import Action, Match, Move
from engine.computer import Level, think

GRACE_SECONDS = 3  # For a human to call their last card.
LATEST_REMINDER_SECONDS = 300
LATER_RESTART_SECONDS = 3600
NOTICE_SECONDS = 30  # The least that is left when a restarted turn is first shown.
THINKING_SECONDS = 0.1


class Duty(Enum):
    CALL = auto()
    CATCH = auto()
    REMIND = auto()
    MOVE = auto()


class Due(NamedTuple):
    at: float
    duty: Duty


def next_due(table: Table, pause: float) -> Due | None:
    """`pause` is how long a computer lets the last move be seen."""
    if not table.match or not (player := table.on_turn) or table.paused:
        return None
    clock, exposed = table.clock, table.match.round.exposed
    earliest = clock.started
    dues = []
    if exposed is not None:
        if not table.at(exposed).present:
            return Due(clock.started, Duty.CALL)
        earliest += GRACE_SECONDS
        if _computer_seats(table):
            dues.append(Due(earliest, Duty.CATCH))
    if not player.present:
        dues.append(Due(max(earliest, clock.started + pause), Duty.MOVE))
    elif clock.reminded:
        dues.append(Due(max(earliest, clock.deadline), Duty.MOVE))
    else:
        wait = min((clock.deadline - clock.started) / 2, LATEST_REMINDER_SECONDS)
        dues.append(Due(clock.started + wait, Duty.REMIND))
    return min(dues, key=lambda due: due.at)


def restart(table: Table, now: float, back_since: float) -> Table:
    """The bot was down during this turn, so the turn starts again from when it came back.

    Only the first time is it a whole day: nightly restarts must not stall a table for good.
    """
    clock, seconds = table.clock, table.turn_seconds
    if clock.restarted:
        seconds = min(seconds, LATER_RESTART_SECONDS)
    deadline = max(clock.deadline, back_since + seconds, now + min(seconds, NOTICE_SECONDS))
    return replace(table, clock=Clock(now, deadline, clock.reminded, restarted=True))


def carry_out(table: Table, now: float, duty: Duty, moves: tuple[Move, ...]) -> Table:
    """`moves` is what `Thinker.turn` chose, for Duty.MOVE."""
    assert table.match and table.match.round.turn is not None
    round = table.match.round
    if duty is Duty.REMIND:
        return replace(table, clock=replace(table.clock, reminded=True))
    if duty is Duty.CALL and round.exposed is not None:
        return make(table, now, Move(round.exposed, Action.CALL))
    if duty is Duty.CATCH:
        return make(table, now, Move(_computer_seats(table)[0], Action.CATCH))
    number = table.seated[moves[0].seat]
    if (player := table.players[number]).present:
        table = note(update(table, number, missed=player.missed + 1), News.TIMED_OUT, number)
    return make(table, now, *moves)


def _computer_seats(table: Table) -> list[int]:
    return [seat for seat in range(len(table.seated)) if table.at(seat).level]


class Thinker:
    """Runs every table's computers on the event loop, one short step at a time.

    However many think at once, the loop serves players between any two steps, and each
    search stops at its own deadline: under load it gets shallower, not later.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._floor = asyncio.Lock()

    async def turn(self, match: Match, level: Level) -> tuple[Move, ...]:
        """The whole turn of the seat to act: its move, an eight's suit, and its call."""
        seat, made = match.round.turn, len(match.moves)
        deadline = perf_counter() + THINKING_SECONDS
        while len(match.moves) == made or match.round.naming:
            search = think(match.view(seat), level, self._rng)
            match = match.play(await self._best(search, deadline))
        if seat is not None and match.round.exposed == seat:
            match = match.play(Move(seat, Action.CALL))
        return match.moves[made:]

    async def _best(self, search: Iterator[Move], deadline: float) -> Move:
        best = next(search)
        while perf_counter() < deadline:
            async with self._floor:
                if perf_counter() >= deadline or (better := next(search, None)) is None:
                    break
                best = better
                await asyncio.sleep(0)
        return best
