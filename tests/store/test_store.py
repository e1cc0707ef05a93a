"""Each of these runs on SQLite and, where there is a server, on PostgreSQL."""

import asyncio
from functools import partial

import pytest
from sqlalchemy import select

from bot.store import leaderboard, matches, results, schema, servers
from bot.store.database import Conflict
from bot.store.leaderboard import Sort
from bot.store.results import Result
from bot.tables import seating, turns
from bot.tables.forgetting import forget
from bot.tables.rooms import Rooms
from bot.tables.table import Player, Refused, Table
from engine import PRESETS, Action, Rules

GUILD, NOW = 2**62, 1_800_000_000.0
NAME = "Robert'); DROP TABLE results;-- 🎴"


def row(match_id, version, channel_id=None):
    channel_id = channel_id or match_id
    return matches.Saved(match_id, GUILD, channel_id, channel_id, version, NOW, None, f"v{version}")


async def finish(database, match_id, *order):
    placed = [Result(user, NAME, place, 10 * place, 2, 0) for place, user in enumerate(order, 1)]
    await database.write(results.count(match_id, GUILD, placed, NOW))


async def ranking(database, **options):
    board = await leaderboard.board(database, GUILD, 1, **options)
    order = [entry.user_id for entry in board.rows]
    assert order.index(1) + 1 == board.own[0]
    return order


def rooms(database):
    return Rooms(database, lambda: NOW, lambda _: True, 0)


async def dealt(database):
    table = Table(1, GUILD, 1, "en", Rules(), 120, (Player(1, NAME), Player(2, "Ben")))
    return await rooms(database).update(1, lambda _, now: turns.deal(table, now, 1, bytes(16)))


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


async def test_a_channel_has_one_open_match(database):
    await database.write(matches.save(row(1, 1, channel_id=9)))
    with pytest.raises(Conflict):
        await database.write(matches.save(row(2, 1, channel_id=9)))
    assert await matches.open_channels(database, GUILD) == [9]
    assert await matches.sleepers(database) == [(GUILD, 9, NOW, None)]


async def test_two_processes_given_the_same_press_make_one_move(database):
    table = await dealt(database)
    both = rooms(database), rooms(database)
    for each in both:
        await each.table(1)
    user_id = table.on_turn.user_id
    draw = partial(turns.move, user_id=user_id, decision=table.decision, action=Action.DRAW)
    await asyncio.gather(*(each.change(1, 1, draw, request=77) for each in both))
    with pytest.raises(Refused):
        await both[0].change(1, 1, draw, request=78)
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
    for sort in Sort:
        assert (await ranking(database, sort=sort))[-1] == 3
    assert await ranking(database, sort=Sort.WINS, period=results.month_of(NOW)) == [1, 2, 3]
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
    await dealt(database)
    for user_id in (1, 2):
        await rooms(database).change(1, 1, partial(seating.leave, user_id=user_id))
    await forget(rooms(database), 1)
    for table in schema.metadata.tables.values():
        for stored in await database.read(select(table)):
            assert "Robert" not in str(stored) and stored._mapping.get("user_id") != 1
    assert (await leaderboard.records(database, GUILD, 2))[True].matches == 1
