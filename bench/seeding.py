"""Databases that would take hours to fill by playing, written in bulk in the bot's own forms."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any

from sqlalchemy import Connection, insert

from crazy8.features.standings.matches import Counted, Kind, Result
from crazy8.features.standings.results import rating_rows, result_rows, standing_rows
from crazy8.features.standings.scopes import Scope
from crazy8.features.standings.seasons import month_of
from crazy8.features.standings.tally import Tally
from crazy8.store import schema
from crazy8.store.database import Database
from crazy8.store.locations import Location
from crazy8.store.matches import Saved
from crazy8.store.migrate import migrate
from crazy8.tables import clock, saved
from crazy8.tables.news import Mover
from crazy8.tables.player import Player
from crazy8.tables.table import Clock, Table
from engine import Match
from engine.computer import Level, choose
from tests.standin.world import Channel, User, snowflake

DAY = 24 * 3600


async def open_tables(path: Path, channels: Sequence[Channel], age: float) -> list[User]:
    """A three-player match in each channel, on a one-day clock. Returns who is on turn in each.

    All but the first were last saved `age` seconds ago.
    """
    rng, now = Random(8), time.time()
    positions = [_mid_match(rng) for _ in range(100)]
    rows, locations, seats, on_turn = [], [], [], []
    for channel in channels:
        users, match = [User(f"Player {seat + 1}") for seat in range(3)], rng.choice(positions)
        players = tuple(Player(user.id, user.name) for user in users)
        at = now - age if rows else now
        table = Table(
            id=snowflake(),
            guild_id=channel.guild.id,
            scope=channel.guild.id,
            turn_seconds=DAY,
            players=players,
        )
        turn = Clock(at, at + DAY, reminded=True)  # Or an overdue reminder would wake it.
        table = replace(
            table,
            match=match,
            movers=Mover.PERSON * len(match.moves),
            clock=turn,
            version=1,
            saved_at=at,
        )
        due = clock.next_due(table, pause=0)
        assert due and match.round.turn is not None
        where = table.id, table.guild_id, True
        rows.append(Saved(*where, table.version, at, due.at, saved.dump(table))._asdict())
        locations.append(Location(table.id, channel.id, channel.id)._asdict())
        seats += [{"match_id": table.id, "user_id": user.id} for user in users]
        on_turn.append(users[match.players[match.round.turn]])
    await _fill(path, matches=rows, places=locations, seats=seats)
    return on_turn


def _mid_match(rng: Random) -> Match:
    match = Match.start(3, rng.randbytes(32))
    for _ in range(rng.randrange(10, 100)):
        after = match.play(choose(match.view(match.round.turn), Level.NORMAL, rng))
        if after.over:
            break
        match = after.deal() if after.round.over else after
    return match


async def finished_matches(path: Path, guild_id: int, people: Sequence[User], count: int) -> None:
    """The results, ratings and standings of a year's three-player matches, with invented scores.

    The earlier someone is in `people`, the more they play. One match in ten has a tie, and one in
    twenty a forfeit.
    """
    rng, now, tally = Random(8), time.time(), Tally()
    keenness = list(accumulate(1 / (rank + 10) for rank in range(len(people))))
    results, ratings, months = [], [], {}
    for number in range(1, count + 1):
        # A twelfth of them are from today, so that this month is full on any date.
        ended_at = now - (count - number) * 12 // count * 31 * DAY
        month, rounds = month_of(ended_at), rng.randint(3, 8)
        while len(set(seated := rng.choices(people, cum_weights=keenness, k=3))) < 3:
            pass
        places = (1, 2, 2) if number % 10 == 0 else (1, 2, 3)
        placed = [
            Result(
                user.id,
                user.name,
                place,
                35 * place + rng.randrange(-20, 15),
                rounds,
                rng.randrange(90),
            )
            for place, user in zip(places, seated, strict=True)
        ]
        placed[-1] = placed[-1]._replace(forfeited=number % 20 == 1)
        match = Counted(number, ended_at, Kind.PEOPLE, (month,), placed)
        results += result_rows(number, guild_id, match)
        ratings += rating_rows(guild_id, 0, match, tally.add(match))
        months[month] = {"scope": guild_id, "period": month, "began_at": ended_at, "settled": False}
    await _fill(
        path,
        scopes=[Scope(guild_id, counted=count)._asdict()],
        seasons=list(months.values()),
        results=results,
        ratings=ratings,
        standings=standing_rows(guild_id, 0, tally.standings.items()),
    )


async def _fill(path: Path, **tables: list[dict[str, Any]]) -> None:
    def insert_all(connection: Connection) -> None:
        for name, rows in tables.items():
            if rows:
                connection.execute(insert(schema.metadata.tables[name]), rows)
        connection.commit()

    database = Database(f"sqlite:///{path}")
    try:
        await migrate(database)
        await database.run(insert_all)
    finally:
        await database.close()
