"""Tables that nobody uses expire, and nobody's open tables pile up."""

import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import select, update

from crazy8.store import matches, schema
from crazy8.store.database import Conflict, Database, run
from crazy8.tables.commands import Actor
from crazy8.tables.lobby import Spec
from crazy8.tables.service import Tables
from crazy8.tables.table import Ending
from engine.computer import Level

DAY = 86_400


async def still_open(room):
    return len(await matches.open_matches(room.database))


async def expires_in(room, days):
    await room.env.advance_time(days * DAY - 600)
    assert await still_open(room) == 1
    await room.env.advance_time(1200)
    assert await still_open(room) == 0


async def test_a_lobby_expires_three_days_after_its_last_change(room):
    await room.seat(1)
    await room.env.advance_time(2 * DAY)
    await room.press(room.ben, "Join")
    await expires_in(room, 3)
    assert "expired after 3 days" in room.public()[0].text


@pytest.mark.parametrize("suspended", [False, True])
async def test_a_halted_match_expires_and_counts_as_a_stopped_one(room, suspended):
    players = await room.deal(2)
    await room.play_until(players, lambda: room.held().scored)

    def halted(table, now):
        if suspended:
            return replace(table, clock=replace(table.clock, suspended=True))
        return replace(table, players=tuple(replace(p, missed=2) for p in table.players))

    await room.change(halted)
    await expires_in(room, 14)
    assert (await room.state()).ending is Ending.STOPPED
    assert "expired after 14 days" in room.standings().text and "🏆" in room.standings().text
    assert await room.database.read(select(schema.results.c.forfeited)) == [(False,), (False,)]


async def test_a_private_game_expires_with_no_result_before_a_round_is_scored(room):
    hand = await room.command(room.ann, "start", private=True)
    await expires_in(room, 30)
    assert "expired after 30 days" in (await room.press(room.ann, "Refresh", hand)).text
    assert await room.database.read(select(schema.results)) == []


async def test_an_outage_starts_the_time_again_even_with_no_saved_wake_time(room):
    await room.seat(1)
    await room.database.write(run(update(schema.matches).values(wake_at=None)))
    for _ in range(2):
        await room.restart(down_for=40 * DAY)
        await room.env.advance_time(60)
    await expires_in(room, 3)


async def test_nightly_restarts_keep_no_table_for_ever(room):
    await room.seat(1)
    for _ in range(7):
        await room.env.advance_time(DAY - 60)
        await room.restart(down_for=60)
    assert await still_open(room) == 0


def spec(table_id, user_id, **options):
    return Spec(id=table_id, turn_seconds=0, people=(Actor(user_id, "Ann"),), **options)


async def open_lobbies(room, number):
    tables = Tables(room.database, lambda: room.env.now().timestamp() - 5 * DAY)
    await asyncio.gather(*(tables.open(spec(n + 1, room.ann.id)) for n in range(number)))
    tables.close()


async def test_overdue_tables_wake_a_few_at_a_time(no_real_waits, room):
    await open_lobbies(room, 20)
    await room.restart()
    await room.env.advance_time(3)
    times = [match.saved_at for match in await matches.open_matches(room.database)]
    assert sorted(round(at - min(times), 1) for at in times) == sorted([0, 0.5, 1, 1.5] * 5)


async def test_the_most_urgent_of_many_tables_is_listed(room):
    await open_lobbies(room, 60)
    later = update(schema.matches).values(wake_at=schema.matches.c.wake_at + 5 * DAY)
    await room.database.write(run(later))
    await room.deal(2)
    room.channel = room.guild.create_text_channel("other")
    assert "Ben" in (await room.command(room.ann, "hand")).text


async def test_four_processes_open_one_private_game_between_them(database, database_url):
    processes = [Tables(Database(database_url), lambda: 1000.0) for _ in range(4)]
    game = {"private": True, "computers": (Level.EASY,), "secret": bytes(32)}
    user_id = 10**18
    opened = await asyncio.gather(
        *(
            tables.open(spec(n, user_id, **game), matches.sole_new_private(user_id, [n]))
            for n, tables in enumerate(processes, 1)
        ),
        return_exceptions=True,
    )
    for tables in processes:
        tables.close()
        await tables.database.close()
    assert sum(isinstance(each, Conflict) for each in opened) == 3
    assert len(await matches.private_of(database, user_id)) == 1
