"""How long a review takes, and what it costs the other tables."""

import asyncio
from itertools import cycle
from statistics import median
from time import monotonic

from bench.club import Club, Window, club
from bench.play import RATE, ROUND, TABLES, achieved, fill
from bench.report import Row, ms, require
from tests.standin import Party
from tests.standin.world import Message, User

MATCHES = 4  # Their 12 players take turns to ask, so that none meets the limit for one person.
REVIEW_SECONDS, P99_SECONDS = 5, 0.1


async def reviews(quick: bool) -> list[Row]:
    """One review after another, of whole matches to 100, while other tables play."""
    alone, beside, took = list[Window](), list[Window](), list[float]()
    repeats, seconds = (1, 10) if quick else (3, 12)
    async with club() as real:
        await fill(real, TABLES // 2 if quick else TABLES, ROUND)
        parties = [Party(real.discord, seed=seed) for seed in range(MATCHES)]
        played = [(party, await _played(party)) for party in parties]
        askers = cycle([(p, p.players[n], standings) for n in range(3) for p, standings in played])
        await real.quiet()

        async def ask_until(done: asyncio.Event) -> None:
            while not done.is_set():
                took.append(await _review(real, *next(askers)))

        cpu = real.cpu
        idle = [await _review(real, *next(askers)) for _ in range(MATCHES)]
        cpu = (real.cpu - cpu) / MATCHES
        for _ in range(repeats):
            alone.append(await real.window(seconds, RATE))
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(ask_until(done := asyncio.Event()))
                beside.append(await real.window(seconds, RATE, settle=False))
                done.set()
            await real.quiet()
    p99, without = (median(window.p99 for window in taken) for taken in (beside, alone))
    return [
        Row(
            "A review, from the press to its picture, on an idle bot",
            f"median {ms(median(idle))}, with {ms(cpu)} of CPU each",
        ),
        Row(
            f"… beside {achieved(beside)} taps a second",
            f"median {ms(median(took))}, slowest {ms(max(took))} ({len(took)} reviews)",
            f"at most {REVIEW_SECONDS} s",
            max(took) <= REVIEW_SECONDS,
        ),
        Row(
            "… those taps' acknowledgement p99, against no reviews",
            f"{ms(p99)} against {ms(without)} (worst window {ms(max(w.p99 for w in beside))})",
            f"under {ms(P99_SECONDS)}",
            p99 < P99_SECONDS,
        ),
    ]


async def _played(party: Party) -> Message:
    await party.deal()
    standings: Message = await party.play()
    return standings


async def _review(one: Club, party: Party, user: User, standings: Message) -> float:
    def done() -> int:
        return sum("Your review" in message.text for message in party.channel.messages(user))

    before, began = done(), monotonic()
    await one.discord.click(user, standings, "Review").answered
    require(await party.channel.until(lambda: done() > before, 60), "a review never came")
    return monotonic() - began
