"""How long a full tournament takes from one stage to the next, and what that costs others."""

import asyncio
import sqlite3
from contextlib import closing
from time import monotonic, time

from bench.club import Club, club
from bench.play import ROUND, fill
from bench.report import Row, ms, require
from tests.standin import Party
from tests.standin.field import Field

NEIGHBOURS = 20  # Tables in other servers, which play on meanwhile.


async def stages(quick: bool) -> list[Row]:
    people = 32 if quick else 128
    async with club() as real:
        field = Field(real.discord, people, patience=30)
        await fill(real, NEIGHBOURS, ROUND)
        await field.sign_up(rules="quick", stages=2)
        await field.press(field.organiser, "Begin")
        first = await field.dealt(people // 4)
        await asyncio.gather(*(table.sit_down() for table in first))
        real.discord.faults.limit_rates()
        alone = await _hands(real, asyncio.create_task(asyncio.sleep(5)))

        made = real.discord.counters.requests["thread_create"]
        await asyncio.gather(*(table.play() for table in first[1:]))
        last = asyncio.create_task(first[0].play())
        while _read(real, "open", first[0].id):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        dealing = asyncio.create_task(_dealt_at(field, people // 4))
        beside = await _hands(real, dealing)
        await last
        require(real.discord.counters.requests["thread_create"] == made, "threads were not reused")
        seconds = dealing.result() - _read(real, "saved_at", first[0].id)
    name = f"{people} people, from a stage's last result to every table dealt, with rate limits on"
    waits = (
        f"median {ms(w[len(w) // 2])}, slowest {ms(w[-1])} ({len(w)} moves)"
        for w in (beside, alone)
    )
    return [
        Row(name, f"{seconds:.1f} s", "at most 30 s", seconds <= 30),
        Row(
            "… a move to the next player's hand in other servers, against just before",
            " against ".join(waits),
            "slowest under 1 s",
            beside[-1] < 1,
        ),
    ]


async def _dealt_at(field: Field, tables: int) -> float:
    """An invitation is posted after its table, so both are out."""
    await field.dealt(tables)
    return time()


async def _hands(one: Club, until: asyncio.Task[object]) -> list[float]:
    """Each neighbour moves once a second. How long each move took to reach the next hand."""
    waits = []

    async def play(party: Party) -> None:
        await asyncio.sleep(party.random.random())
        while not until.done():
            if tap := await party.step():
                await party.channel.until(lambda: party.mover() or party.find("Rematch"))
                if party.mover():
                    waits.append(monotonic() - tap.sent)
                await asyncio.sleep(1)
            else:
                await party.deal()

    await asyncio.gather(*map(play, one.parties))
    return sorted(waits)


def _read(one: Club, column: str, table_id: int) -> float:
    with closing(sqlite3.connect(one.database)) as database:
        query = f"SELECT {column} FROM matches WHERE id = ?"
        return float(database.execute(query, [table_id]).fetchone()[0])
