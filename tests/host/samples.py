"""Databases in the states that a host meets."""

import shutil
from pathlib import Path

from alembic.script import ScriptDirectory
from sqlalchemy import insert, select, text

import crazy8_migrations
from crazy8.store.database import Database, run
from crazy8.store.schema import metadata
from tests.databases import make_ready

_VALUES = {
    int: lambda n: n,
    bool: lambda n: n % 2 == 0,
    float: lambda n: 1_800_000_000.123456 + n,
    str: lambda n: f"Zoë's ♠ 🂡 {n}",
}


async def fill(url, rows=3):
    """Migrate, and put that many rows in every table. The first has its optional columns empty."""
    database = Database(url)
    await make_ready(database)

    def value(column, n):
        if column.nullable and n == 1:
            return None
        return _VALUES[column.type.python_type](n + (2**62 if column.name == "guild_id" else 0))

    def insert_all(connection):
        for table in metadata.sorted_tables if rows else ():
            made = [{c.name: value(c, n) for c in table.c} for n in range(1, rows + 1)]
            connection.execute(insert(table), made)
        connection.commit()

    await database.run(insert_all)
    await database.close()


async def contents(url):
    database = Database(url)
    found = {
        name: await database.read(select(table).order_by(*table.primary_key))
        for name, table in metadata.tables.items()
    }
    await database.close()
    return found


async def execute(url, statement):
    database = Database(url)
    await database.write(run(text(statement)))
    await database.close()


def next_release(folder, then="pass"):
    """A copy of the migrations, with one more that adds a column and `then` runs."""
    scripts = folder / "scripts"
    shutil.copytree(Path(crazy8_migrations.__file__).parent, scripts)
    head = ScriptDirectory(scripts).get_current_head()
    (scripts / "versions" / "next.py").write_text(
        "from alembic import op\n"
        "from sqlalchemy import Column, Text\n"
        f"revision, down_revision = 'next', {head!r}\n"
        "def upgrade():\n"
        "    op.add_column('servers', Column('motto', Text))\n"
        f"    {then}\n"
    )
    return str(scripts)
