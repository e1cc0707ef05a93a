import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from crazy8.store.database import Database, Unavailable
from crazy8.store.migrate import SCRIPTS, TooNew, known_revisions, migrate, revisions, upgrade
from crazy8.store.schema import metadata
from tests.host.conftest import PATIENCE
from tests.host.samples import contents, fill, next_release
from tests.standin.process import ROOT

# Imports first, so that all of them reach the database at the same moment.
STARTER = """
import asyncio, logging, sys
from crazy8.store.database import Database
from crazy8.store.migrate import migrate

async def main():
    database = Database(sys.argv[1])
    print("ready", flush=True)
    input()
    await migrate(database)
    await database.close()

logging.basicConfig(level=logging.INFO, stream=sys.stdout)
asyncio.run(main())
"""


async def test_sqlite_writes_ahead_and_syncs_fully(sqlite_url):
    await fill(sqlite_url, rows=0)
    database = Database(sqlite_url)
    assert await database.read(text("PRAGMA journal_mode")) == [("wal",)]
    assert await database.read(text("PRAGMA synchronous")) == [(2,)]
    await database.close()


async def test_the_migrations_give_exactly_the_schema(database):
    def keys_and_conditions(connection):  # What Alembic does not compare.
        found = inspect(connection)
        return {
            name: (
                found.get_pk_constraint(name)["constrained_columns"],
                {
                    index["name"]: {k: str(v) for k, v in index.get("dialect_options", {}).items()}
                    for index in found.get_indexes(name)
                },
            )
            for name in (*metadata.tables, "alembic_version")
        }

    def without_rowid(connection):
        query = "SELECT name FROM sqlite_master WHERE sql LIKE '%WITHOUT ROWID%'"
        return database.is_sqlite and set(connection.exec_driver_sql(query))

    def compare(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []
        return keys_and_conditions(connection), without_rowid(connection), revisions(connection)

    def migrated(connection):
        metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")
        upgrade(connection)
        return compare(connection)

    assert await database.run(compare) == await database.run(migrated)


def test_each_migration_is_named_for_its_version():
    config = Config()
    config.set_main_option("script_location", SCRIPTS)
    scripts = ScriptDirectory.from_config(config).walk_revisions()
    assert known_revisions() == [script.revision for script in scripts]


async def test_a_backup_is_taken_before_a_migration_and_only_then(sqlite_url, tmp_path):
    await fill(sqlite_url)
    before, database = await contents(sqlite_url), Database(sqlite_url)
    await migrate(database)
    assert not list(tmp_path.glob("backups/*.migration"))
    await migrate(database, next_release(tmp_path))
    assert len(await database.read(text("SELECT motto FROM servers"))) == 3
    await database.close()

    (copy,) = tmp_path.glob("backups/*.migration")
    await fill(f"sqlite:///{copy}", rows=0)  # This release still accepts it.
    assert await contents(f"sqlite:///{copy}") == before


async def test_an_older_release_refuses_a_migrated_database(database, tmp_path):
    await migrate(database, next_release(tmp_path))
    with pytest.raises(TooNew):
        await migrate(database)


async def test_a_migration_that_fails_leaves_nothing_behind(database, tmp_path):
    with pytest.raises(Unavailable, match="nowhere"):
        await migrate(database, next_release(tmp_path, "op.execute('DELETE FROM nowhere')"))
    current, head = await database.run(revisions)
    columns = await database.run(lambda c: list(c.execute(text("SELECT * FROM servers")).keys()))
    assert current == head
    assert "motto" not in columns


async def test_a_failed_backup_stops_the_migration(sqlite_url, tmp_path):
    await fill(sqlite_url)
    with closing(sqlite3.connect(tmp_path / "crazy8.db")) as plain:
        plain.executescript(
            "PRAGMA writable_schema=ON; DELETE FROM sqlite_master WHERE name = 'results_by_user'"
        )
    database = Database(sqlite_url)
    with pytest.raises(Unavailable, match="no backup could be made"):
        await migrate(database, next_release(tmp_path))
    await migrate(database)  # It is still this release's.
    await database.close()
    assert not list(tmp_path.glob("backups/*"))


async def test_processes_starting_together_migrate_once(database_url):
    pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
    command = sys.executable, "-c", STARTER, database_url
    async with asyncio.timeout(PATIENCE):
        trio = [await asyncio.create_subprocess_exec(*command, cwd=ROOT, **pipes) for _ in range(3)]
        for process in trio:
            assert await process.stdout.readline() == b"ready\n"
        said = await asyncio.gather(*(process.communicate(b"\n") for process in trio))
    assert [process.returncode for process in trio] == [0, 0, 0]
    assert sorted(b"Migrated" in output for output, _ in said) == [False, False, True]
