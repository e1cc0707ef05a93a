"""After a void, everything is as in a scope that never had the match."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, Table, select

from crazy8.features.standings import history, leaderboard, results, voiding
from crazy8.features.standings.erasing import erase
from crazy8.store import people, schema
from crazy8.store.database import Database
from crazy8.store.migrate import SCRIPTS, migrate
from tests.features.standings.matches import SCOPE, everything, finish, random_matches, seat
from tests.features.standings.recount import recount_faults

WITHOUT = 5  # The scope that never had the voided match.
RELEASED = Path(__file__).parents[2] / "released" / "database-1.sql"
GUILD, ANN, BEN = 1456074443980800062, 1456074443980800067, 1456074443980800069


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(voiding, "BATCH", 4)


async def play_both(database, matches, but=None):
    for number, (seats, at) in enumerate(matches, 1):
        for scope in (SCOPE,) if number == but else (SCOPE, WITHOUT):
            await finish(database, *seats, scope=scope, at=at)


async def assert_alike(database):
    assert await everything(database, SCOPE) == await everything(database, WITHOUT)
    assert await recount_faults(database) == []


@pytest.mark.parametrize("number", [1, 11, 24])
async def test_a_void_leaves_what_would_have_been_even_after_someone_is_forgotten(database, number):
    await play_both(database, random_matches(number, 24), but=number)
    await people.erase(database, 3, *erase(3))
    assert await everything(database, SCOPE) != await everything(database, WITHOUT)
    assert await voiding.void(database, SCOPE, number)
    await assert_alike(database)
    for table in (schema.ratings, schema.standings):
        editions = select(table.c.edition).where(table.c.scope == SCOPE).distinct()
        assert len(await database.read(editions)) == 1
    assert not await voiding.void(database, SCOPE, number)
    assert not await voiding.void(database, SCOPE, 25)
    await play_both(database, random_matches(0, 3))
    await assert_alike(database)


async def test_voiding_the_days_first_forfeit_rates_the_second(database):
    for _ in range(2):
        await finish(database, 1, seat(2, 2, forfeited=True))
    await voiding.void(database, SCOPE, 1)
    second, first = (await history.page_of(database, SCOPE, 1)).matches
    assert first.void and (first.seats[0].rating, second.seats[0].rating) == (None, 1105)
    assert await leaderboard.head_to_head(database, SCOPE, 1, 2) == (1, 1, 0)


async def test_matches_that_end_and_people_forgotten_during_a_void_are_counted_right(database):
    await play_both(database, random_matches(1, 16), but=1)
    void, meanwhile = asyncio.create_task(voiding.void(database, SCOPE, 1)), 0
    for meanwhile, match in enumerate(random_matches(2, 200, people=5)):
        if void.done():
            break
        if meanwhile == 1:
            await people.erase(database, 6, *erase(6))
        await play_both(database, [match])
    assert await void and meanwhile > 3
    await assert_alike(database)
    for table in (schema.ratings, schema.standings):
        assert not await database.read(select(table).where(table.c.user_id == 6))


async def test_someone_forgotten_in_the_same_commit_as_any_step_of_a_void(database):
    for turn in range(1, 9):
        scope, writes = 100 + turn, count(1)
        for order in (1, 2), (turn + 2, 1), (turn + 2, 2):
            await finish(database, *order, scope=scope)

        class Crowded(Database):
            async def write(self, *steps, turn=turn, scope=scope, writes=writes):
                if next(writes) != turn:
                    return await super().write(*steps)
                await finish(database, 1, turn + 2, scope=scope)
                try:  # Writes that wait together are committed together.
                    await asyncio.gather(
                        people.erase(self, turn + 2, *erase(turn + 2)), super().write(*steps)
                    )
                finally:
                    theirs = select(schema.standings).filter_by(user_id=turn + 2)
                    assert not await database.read(theirs)

        crowded = Crowded(database.url.render_as_string(hide_password=False))
        try:
            assert await voiding.void(crowded, scope, 1)
        finally:
            await crowded.close()
        assert await recount_faults(database) == []


async def test_two_voids_at_once_both_hold(database):
    await finish(database, 1, 2)
    await play_both(database, random_matches(3, 8), but=1)
    assert await asyncio.gather(*(voiding.void(database, SCOPE, n) for n in (1, 2))) == [True] * 2
    await assert_alike(database)


async def test_a_void_cut_short_after_any_transaction_is_whole_or_undone(database):
    await play_both(database, random_matches(4, 8, people=5), but=1)
    before, after = await everything(database, SCOPE), await everything(database, WITHOUT)
    seen = []

    class Watched(Database):
        async def write(self, *steps):
            await super().write(*steps)
            (first,) = await history.between(database, SCOPE, 1, 1)
            assert await everything(database, SCOPE) == (after if first.void else before)
            seen.append(first.void)
            if len(seen) == 4:
                raise InterruptedError

    watched = Watched(database.url.render_as_string(hide_password=False))
    with pytest.raises(InterruptedError):
        await voiding.void(watched, SCOPE, 1)
    assert await voiding.void(watched, SCOPE, 1) and seen.count(False) > 8 and seen[-1]
    await watched.close()
    await assert_alike(database)


@pytest.mark.parametrize("ann", ["stays", "was forgotten", "match damaged"])
async def test_a_released_database_keeps_its_ratings_and_can_be_recounted(tmp_path, ann):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(RELEASED.read_text(encoding="utf-8"))
        if ann == "was forgotten":
            old.executescript(
                f"""
                DELETE FROM results WHERE user_id = {ANN};
                DELETE FROM standings WHERE user_id = {ANN};
                UPDATE matches SET state = replace(state, '{ANN},"name":"Ann"', 'null,"name":""');
                """
            )
        if ann == "match damaged":
            old.executescript("UPDATE matches SET state = ''")
        stored = set(old.execute("SELECT period, user_id, name, mu, sigma, points FROM standings"))
    database = Database(f"sqlite:///{tmp_path / 'old.db'}")
    await migrate(database)
    columns = schema.standings.c["period", "user_id", "name", "mu", "sigma", "points"]
    assert set(map(tuple, await database.read(select(*columns)))) == stored
    (match,) = (await history.page_of(database, GUILD, BEN)).matches
    assert (await results.rating_changes(database, match.match_id))[BEN] == (1112, 112)

    await finish(database, ANN, BEN, scope=GUILD)
    assert await voiding.void(database, GUILD, 2)
    assert set(map(tuple, await database.read(select(*columns)))) == stored
    best = (await leaderboard.records(database, GUILD, BEN))[True].best_round
    assert best == (0 if ann == "match damaged" else 412)
    assert ann == "match damaged" or await recount_faults(database) == []
    await database.close()


async def test_a_released_database_on_postgresql_keeps_its_ratings_too(postgres_url):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(RELEASED.read_text(encoding="utf-8"))
        old.row_factory = sqlite3.Row
        names = "matches", "results", "standings"
        rows = {name: list(map(dict, old.execute(f"SELECT * FROM {name}"))) for name in names}

    def as_released(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", SCRIPTS)
        command.upgrade(config, "1")
        for name in names:
            connection.execute(
                Table(name, MetaData(), autoload_with=connection).insert(), rows[name]
            )
        connection.commit()

    database = Database(postgres_url)
    await database.run(as_released)
    await migrate(database)
    board = await leaderboard.board(database, GUILD, BEN)
    assert [entry.rating for entry in board.rows] == [1112, 1062, 988, 838]
    assert await recount_faults(database) == []
    await database.close()
