"""What a tap costs early and late in a round.

    python -m bench.long_round

Four people who never go out play the standard game. A tap is the move, its commit to SQLite, the
public table and all four hands, and a repeatable computer's choice from the new position. Sending
is left out: it does not depend on the round, and would only hide a growth.
"""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time, time

from crazy8.store.database import Database
from crazy8.store.migrate import migrate
from crazy8.tables.commands import BOT, Actor
from crazy8.tables.computers import seeded
from crazy8.tables.lobby import Spec
from crazy8.tables.news import Mover
from crazy8.tables.service import Tables
from crazy8.tables.table import Table
from crazy8.tables.turns import Play
from crazy8.ui.screens.panel import panel
from crazy8.ui.screens.public import public
from crazy8.ui.wording import ENGLISH, Wording
from engine import Match, Rules
from engine.computer import Level, choose
from tests.engine.positions import SECRET
from tests.engine.stalling import endless_round, never_goes_out
from tests.slots import SLOTS

LENGTHS = (30, 300, 2900)  # The usual round, ten times it, and nearly the limit.
TABLES, TAPS = 8, 25
PEOPLE = tuple(Actor(number, f"Player {number}") for number in range(1, 5))


async def tap(tables: Tables, table_id: int, rng: Random) -> float:
    """The seconds of CPU that the next move takes."""
    table, say = await tables.get(table_id), Wording(ENGLISH)
    assert table.match and table.turn is not None
    move = never_goes_out(table.match.view(table.turn), rng)
    began = process_time()
    play = Play(table.decision, move.action, move.cards, move.suit)
    table = await tables.act(table_id, PEOPLE[table.turn], play)
    public(say, SLOTS, table.view())
    for person in PEOPLE:
        panel(say, SLOTS, table.view(person.user_id))
    assert table.match
    choose(table.match.view(table.turn), Level.NORMAL, seeded(table.match))
    return process_time() - began


async def measure(database: Database) -> dict[int, list[float]]:
    """The tables of each length take turns, so that other work on the machine falls on all."""
    tables, rng, lengths = Tables(database, time), Random(0), {}
    for length in LENGTHS:
        for seed in range(TABLES):
            lengths[table_id := len(lengths) + 1] = length
            match = endless_round(length, seats=len(PEOPLE), seed=seed)
            spec = Spec(id=table_id, people=PEOPLE, rules=Rules(), turn_seconds=60, secret=SECRET)
            await tables.open(spec)
            await tables.act(table_id, BOT, Resume(match))
    seconds = defaultdict(list)
    for _ in range(TAPS):
        for table_id, length in lengths.items():
            seconds[length].append(await tap(tables, table_id, rng))
    tables.close()
    return seconds


@dataclass(frozen=True)
class Resume:
    """Put a table into a round that was played elsewhere."""

    match: Match

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        return replace(table, match=self.match, movers=Mover.PERSON * len(self.match.moves))


async def main(folder: Path) -> None:
    database = Database(f"sqlite:///{folder / 'crazy8.db'}")
    try:
        await migrate(database)
        seconds = await measure(database)
    finally:
        await database.close()
    print(f"The median CPU of {TABLES * TAPS} taps, by the moves already made")
    for length, each in seconds.items():
        ratio = median(each) / median(seconds[LENGTHS[0]])
        print(f"{length:6}{1000 * median(each):7.2f} ms{ratio:7.2f}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
