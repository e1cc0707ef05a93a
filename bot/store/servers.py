"""Each server's own defaults."""

import json
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from bot.store.database import Database, run
from bot.store.schema import servers
from engine import Rules


class Defaults(NamedTuple):
    """What a server's new tables start with."""

    rules: Rules = Rules()
    turn_seconds: float | None = None  # None leaves it to the host's setting.
    language: str | None = None  # None follows the server's language in Discord.


async def defaults(database: Database, guild_id: int) -> Defaults:
    for row in await database.read(select(servers).where(servers.c.guild_id == guild_id)):
        return Defaults(Rules.from_dict(json.loads(row.rules)), row.turn_seconds, row.language)
    return Defaults()


async def set_defaults(database: Database, guild_id: int, chosen: Defaults) -> None:
    values = chosen._asdict() | {"rules": json.dumps(chosen.rules.to_dict())}
    await database.write(
        run(delete(servers).where(servers.c.guild_id == guild_id)),
        run(insert(servers), guild_id=guild_id, **values),
    )
