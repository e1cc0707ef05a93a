import pytest
from sqlalchemy import make_url, text

from crazy8.store.database import Database, Unavailable
from crazy8.store.migrate import migrate
from crazy8.store.move import BATCH, CannotMove, move
from crazy8.store.schema import metadata
from tests.host.samples import contents, execute, fill


async def moved(source_url, target_url, progress=lambda done, total: None):
    source, target = Database(source_url), Database(target_url)
    try:
        return await move(source, target, progress)
    finally:
        await source.close()
        await target.close()


async def test_every_row_arrives_and_the_source_is_untouched(
    host, sqlite_url, postgres_url, tmp_path
):
    await fill(sqlite_url, rows=BATCH + 1)
    before, url = (tmp_path / "crazy8.db").read_bytes(), make_url(postgres_url)
    password = url.password or "hunter2"
    target = url.set(password=password).render_as_string(hide_password=False)
    output = await host.ends("move-to-postgres", target, status=0)
    assert f"{BATCH + 1:,} matches" in output
    assert f":{password}@" not in output
    assert [path.read_bytes() for path in tmp_path.glob("crazy8*")] == [before]
    await fill(postgres_url, rows=0)  # Start-up accepts it.
    assert await contents(postgres_url) == await contents(sqlite_url)


async def test_progress_runs_to_the_total_in_a_target_with_empty_tables(sqlite_url, postgres_url):
    await fill(sqlite_url, rows=2)
    await fill(postgres_url, rows=0)
    told = []
    total = sum((await moved(sqlite_url, postgres_url, lambda *step: told.append(step))).values())
    assert total
    assert told == [(done, total) for done in range(2, total + 1, 2)]


async def test_a_target_that_holds_data_is_refused(sqlite_url, postgres_url):
    await fill(sqlite_url)
    await fill(postgres_url, rows=0)
    await execute(postgres_url, "INSERT INTO seats VALUES (88, 88)")
    before = await contents(postgres_url)
    with pytest.raises(CannotMove, match="already holds data"):
        await moved(sqlite_url, postgres_url)
    assert await contents(postgres_url) == before


async def test_so_is_one_with_another_programs_table_of_the_same_name(sqlite_url, postgres_url):
    await fill(sqlite_url)
    await execute(postgres_url, "CREATE TABLE matches (team text)")
    with pytest.raises(CannotMove, match="Name an empty database"):
        await moved(sqlite_url, postgres_url)


async def test_a_failure_in_the_last_table_leaves_not_even_a_table(sqlite_url, postgres_url):
    await fill(sqlite_url)
    await execute(sqlite_url, "UPDATE standings SET wins = 1 << 40")  # Too big for PostgreSQL.
    with pytest.raises(Unavailable):
        await moved(sqlite_url, postgres_url)
    target = Database(postgres_url)
    assert not await target.read(text("SELECT * FROM pg_tables WHERE schemaname = 'public'"))
    await target.close()


async def test_rows_that_do_not_arrive_are_noticed(sqlite_url, postgres_url):
    await fill(sqlite_url)
    await fill(postgres_url, rows=0)
    await execute(postgres_url, "CREATE RULE lose AS ON INSERT TO seats DO INSTEAD NOTHING")
    with pytest.raises(CannotMove, match="counts differ"):
        await moved(sqlite_url, postgres_url)
    assert not any((await contents(postgres_url)).values())


async def test_a_database_that_a_bot_has_open_is_refused(host, sqlite_url, closed_port):
    await fill(sqlite_url)
    in_use = Database(sqlite_url)
    await migrate(in_use)
    url = f"postgresql://ann:hunter2@127.0.0.1:{closed_port}/crazy8"
    assert "Stop the bot first" in await host.ends("move-to-postgres", url, status=1)
    await in_use.close()
    output = await host.ends("move-to-postgres", url, status=1)
    assert output.startswith("Cannot use the database at postgresql://ann:***@")


async def test_the_way_back(host, postgres_url, tmp_path):
    await fill(postgres_url, rows=BATCH + 1)
    host.folder, before = tmp_path / "Карты 100%", await contents(postgres_url)
    host.folder.mkdir()
    output = await host.ends("move-to-sqlite", status=0, CRAZY8_DATABASE_URL=postgres_url)
    url = output.partition("CRAZY8_DATABASE_URL=")[2].partition(" and start")[0]
    assert (host.folder / "data" / "crazy8.db").stat().st_mode & 0o777 == 0o600
    await fill(url, rows=0)  # Start-up accepts it.
    assert await contents(url) == await contents(postgres_url) == before


async def test_the_way_back_spares_the_file_left_by_the_way_there(sqlite_url, postgres_url):
    await fill(sqlite_url, rows=2)
    await fill(postgres_url)
    before = await contents(sqlite_url)
    with pytest.raises(CannotMove, match=r"already holds data\. Name a new file"):
        await moved(postgres_url, sqlite_url)
    assert await contents(sqlite_url) == before


async def test_the_way_back_waits_for_the_bot_to_stop(host, postgres_url, tmp_path):
    await host.process("run", CRAZY8_DATABASE_URL=postgres_url).start()
    output = await host.ends("move-to-sqlite", status=1, CRAZY8_DATABASE_URL=postgres_url)
    assert "Stop the bot first" in output
    assert not (tmp_path / "data" / "crazy8.db").exists()


def test_no_table_numbers_its_own_rows():
    """If one did, a move would have to carry PostgreSQL's sequence for it forward."""
    assert [t.name for t in metadata.tables.values() if t.autoincrement_column is not None] == []
