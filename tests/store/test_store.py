"""Each of these runs on SQLite and, where there is a server, on PostgreSQL."""

import asyncio
import threading

import pytest
from sqlalchemy import event, select

from crazy8 import servers
from crazy8.features.standings import leaderboard, results, seasons
from crazy8.features.standings.counting import count_result
from crazy8.features.standings.erasing import erase
from crazy8.features.standings.leaderboard import Sort
from crazy8.features.standings.tally import Result
from crazy8.store import locations, matches, schema
from crazy8.store.database import Conflict, Database
from crazy8.tables.commands import Actor, Refused
from crazy8.tables.forgetting import forget
from crazy8.tables.lobby import Spec
from crazy8.tables.seating import Leave
from crazy8.tables.service import Tables
from crazy8.tables.turns import Play
from engine import PRESETS, Action
from tests.databases import make_ready

GUILD, NOW = 2**62, 1_800_000_000.0
NAME = "Robert'); DROP TABLE results;-- 🎴"


def row(match_id, version, is_open=True):
    return matches.Saved(match_id, GUILD, is_open, version, NOW, None, f"v{version}")


async def finish(database, match_id, *order):
    placed = [Result(user, NAME, place, 10 * place, 2, 0) for place, user in enumerate(order, 1)]
    await database.write(results.count(match_id, GUILD, placed, NOW))


async def ranking(database, **options):
    board = await leaderboard.board(database, GUILD, 1, **options)
    order = [entry.user_id for entry in board.rows]
    assert order.index(1) + 1 == board.own[0]
    return order


def tables(database):
    tables = Tables(database, lambda: NOW)
    tables.on_end(count_result)
    return tables


async def dealt(database):
    people = Actor(1, NAME), Actor(2, "Ben")
    spec = Spec(id=1, scope=GUILD, turn_seconds=120, people=people, secret=bytes(16))
    return await tables(database).open(spec)


async def test_a_conflict_fails_its_own_write_whole_and_none_of_its_neighbours(database):
    await database.write(*(matches.save(row(n, 1)) for n in (1, 2, 3)))
    outcomes = await asyncio.gather(
        database.write(matches.save(row(1, 2))),
        database.write(matches.add_round(2, 1, "{}"), matches.save(row(2, 5))),
        database.write(matches.save(row(3, 2))),
        return_exceptions=True,
    )
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict, type(None)]
    assert [(await matches.by_id(database, n)).state for n in (1, 2, 3)] == ["v2", "v1", "v2"]
    assert await matches.played_rounds(database, 2) == []


async def test_a_channel_has_one_current_match_until_it_ends_and_may_show_others(database):
    def opening(match_id, current_in):
        return matches.save(row(match_id, 1)), *locations.add(
            locations.Location(match_id, 9, current_in)
        )

    await database.write(*opening(1, 9))
    with pytest.raises(Conflict):
        await database.write(*opening(2, 9))
    assert await matches.open_matches(database, GUILD) == [(1, GUILD, NOW, None)]
    await database.write(*opening(3, None))
    assert (await locations.current(database, 9)).match_id == 1
    await database.write(matches.save(row(1, 2, is_open=False)))
    await database.write(*opening(2, 9))
    assert (await locations.current(database, 9)).match_id == 2
    assert sorted(await locations.showing_in(database, 9)) == [1, 2, 3]


async def test_two_processes_given_the_same_press_make_one_move(database):
    table = await dealt(database)
    both = tables(database), tables(database)
    for each in both:
        await each.get(1)
    actor, draw = Actor(table.on_turn.user_id, request=77), Play(table.decision, Action.DRAW)
    await asyncio.gather(*(each.act(1, actor, draw) for each in both))
    with pytest.raises(Refused):
        await both[0].act(1, actor._replace(request=78), draw)
    assert len((await both[0].find(1)).match.moves) == 1


async def test_a_match_counts_once(database):
    await finish(database, 1, 1, 2)
    with pytest.raises(Conflict):
        await finish(database, 1, 1, 2)
    (standing,) = (await leaderboard.records(database, GUILD, 1)).values()
    assert (standing.name, standing.matches, standing.wins) == (NAME, 1, 1)


async def test_ratings_follow_the_places(database):
    await finish(database, 1, 3, 1, 2)
    changes = await results.rating_changes(database, 1)
    assert changes[3][1] > changes[1][1] > changes[2][1] and changes[3][1] > 0 > changes[2][1]
    assert all(rating - change == 1000 for rating, change in changes.values())


async def test_one_lucky_win_ranks_below_established_players(database):
    for match_id in range(1, 6):
        await finish(database, match_id, *((1, 2) if match_id % 2 else (2, 1)))
    await finish(database, 6, 3, 1)
    assert (await ranking(database, sort=Sort.RATING))[-1] == 3
    assert await ranking(database, sort=Sort.WINS, period=seasons.month_of(NOW)) == [1, 2, 3]
    assert await leaderboard.head_to_head(database, GUILD, 1, 2) == (5, 3, 2)


async def test_servers_keep_their_own_boards_and_defaults(database):
    await finish(database, 1, 1, 2)
    chosen = servers.Defaults(PRESETS["party"], 30, "fr")
    for _ in range(2):
        await servers.set_defaults(database, GUILD, chosen)
    assert await servers.defaults(database, GUILD) == chosen
    assert await servers.defaults(database, 5) == servers.Defaults()
    assert (await leaderboard.board(database, 5, 1)).rows == []


async def test_forgetting_reaches_every_table_and_leaves_the_others_results(database):
    table = await dealt(database)
    while not all(player.moved for player in table.players):
        move = table.match.view(table.turn).moves[0]
        play = Play(table.decision, move.action, move.cards, move.suit)
        table = await tables(database).act(1, Actor(table.on_turn.user_id), play)
    for user_id in (1, 2):
        await tables(database).act(1, Actor(user_id), Leave())
    await forget(tables(database), 1, erase(1))
    for table in schema.metadata.tables.values():
        for stored in await database.read(select(table)):
            assert "Robert" not in str(stored) and stored._mapping.get("user_id") != 1
    assert (await leaderboard.records(database, GUILD, 2))[True].matches == 1


async def test_a_write_that_meets_a_close_of_sqlite_is_kept(sqlite_url):
    database, closing, written = Database(sqlite_url), threading.Event(), threading.Event()
    await make_ready(database)
    await database.write(matches.save(row(1, 1)))

    @event.listens_for(database.engine, "reset")
    def slow_to_give_back(*_):
        """A write that overlaps this would share its connection, or run beside it."""
        if not closing.is_set():
            closing.set()
            overlapped.append(written.wait(0.2))

    overlapped, closed = [], asyncio.create_task(database.close())
    await asyncio.to_thread(closing.wait)
    await database.write(matches.save(row(2, 1)))
    written.set()
    await closed
    assert overlapped == [False] and len(await matches.open_matches(database)) == 2
    await database.close()
