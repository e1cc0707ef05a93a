"""Choosing computers' moves without holding up any player."""

import asyncio
from collections.abc import Iterator
from math import inf
from random import Random
from time import perf_counter

from engine import Action, Happened, Match, Move, Pending
from engine.computer import Level, think
from engine.shuffle import derive

THINKING_SECONDS = 0.1


def seeded(match: Match) -> Random:
    """Chance that follows from the secret and this round's moves alone, and tells of no card."""
    moves = ", ".join(map(str, match.moves))
    return Random(derive(match.secret, f"thinking in round {match.number} after {moves}"))


def _turn_goes_on(match: Match) -> bool:
    """A turn of several moves is made at once, so that the clock counts it as one missed turn."""
    round, last = match.round, match.events[-1]
    paid = last.kind is Happened.PAID and match.moves[-1].seat == last.seat == round.turn
    return paid or round.pending in (Pending.SUIT, Pending.DRAWN, Pending.AGAIN)


class Computers:
    """Runs every table's computers on the event loop, one short step at a time.

    However many think at once, the loop serves players between any two steps, and each
    search stops at its own deadline: under load it gets shallower, not later.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._lock = asyncio.Lock()

    async def turn(
        self, match: Match, level: Level, *, repeatable: bool = False
    ) -> tuple[Move, ...]:
        """The whole turn of the seat to act: its move, all that follows from it, and its call.

        A repeatable turn has no deadline, so under load it gets later, and never different.
        """
        seat, made = match.round.turn, len(match.moves)
        deadline = inf if repeatable else perf_counter() + THINKING_SECONDS
        while len(match.moves) == made or _turn_goes_on(match):
            search = think(match.view(seat), level, seeded(match) if repeatable else self._rng)
            match = match.play(await self._best(search, deadline))
        if seat is not None and match.round.exposed == seat:
            match = match.play(Move(seat, Action.CALL))
        return match.moves[made:]

    async def _best(self, search: Iterator[Move], deadline: float) -> Move:
        best = next(search)
        while perf_counter() < deadline:
            async with self._lock:
                if perf_counter() >= deadline or (better := next(search, None)) is None:
                    break
                best = better
                await asyncio.sleep(0)
        return best
