"""Voiding a match, by counting all of its scope's other matches again.

The new standings and ratings are written beside the old as a draft edition, in small
transactions between which tables go on playing. One last transaction puts the draft in force,
so a crash before it leaves only rows that nobody reads.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import Connection, Table, delete, false, select, tuple_, update

from crazy8.features.standings import scopes
from crazy8.features.standings.matches import Counted
from crazy8.features.standings.recounting import Recount
from crazy8.features.standings.results import (
    STANDING,
    Rows,
    add_rows,
    add_to_standings,
    load,
    rating_rows,
    standing_rows,
)
from crazy8.features.standings.tally import Key, Standing
from crazy8.store import schema
from crazy8.store.database import Conflict, Database, Step, Unavailable, run
from crazy8.store.schema import forgotten_results, ratings, results, standings

BATCH = 200  # Matches or standings to a transaction.
BETWEEN_PAUSES = 4  # Matches counted before the event loop gets a turn.
TRIES = 3

_row = schema.scopes.c
_queues = WeakValueDictionary[int, asyncio.Lock]()


async def void(database: Database, scope: int, number: int, *steps: Step) -> bool:
    """Commit the steps with the void. Returns False if there is no such match, or it is void.

    If this raises, nothing changed.
    """
    standing = select(results.c.match_id).where(
        results.c.scope == scope, results.c.number == number, results.c.void == false()
    )
    async with _queues.setdefault(scope, asyncio.Lock()):
        for _ in range(TRIES):
            with suppress(Conflict):  # Someone was forgotten, or another process began a void.
                recount = _Draft(database, scope, number)
                await database.write(recount.begin)
                if not await database.read(standing):
                    return False
                await recount.write_draft()
                await database.write(recount.guard, recount.put_in_force, *steps)
                with suppress(Unavailable):  # The next void clears up what is left.
                    await recount.drop_older_editions()
                return True
    raise Unavailable("the results keep changing under the recount")


class _Draft:
    """One try at a new edition. Its writes conflict once the scope's draft is not its own."""

    def __init__(self, database: Database, scope: int, without: int) -> None:
        self._database, self._scope, self._without = database, scope, without
        self._draft = self._last = 0

    def guard(self, connection: Connection) -> None:
        # A `Guarded` would run first in a shared commit, and so miss an erasure ahead of it.
        if (scopes.lock(connection, self._scope)).draft != self._draft:
            raise Conflict

    def begin(self, connection: Connection) -> None:
        row = scopes.lock(connection, self._scope, draft=_row.draft + 1)
        self._draft, self._last = row.draft, row.counted

    async def write_draft(self) -> None:
        recount, done = Recount(self._without), 0
        while done < self._last:
            rows: Rows = []
            upto = min(done + BATCH, self._last)
            matches = await self._database.run(self._load, done, upto)
            earned = await self._earned(done, upto) if recount.needs_stored(matches) else {}
            for match in matches:
                changes = recount.add(match, earned.get(match.number, {}))
                rows += rating_rows(self._scope, self._draft, match, changes)
                if match.number % BETWEEN_PAUSES == 0:
                    await asyncio.sleep(0)
            await self._write(ratings, rows)
            if (done := upto) == self._last:
                self._last = (await scopes.read(self._database, self._scope)).counted
        keys = recount.keys()
        for start in range(0, len(keys), BATCH):
            some = keys[start : start + BATCH]
            stored = await self._stored(some) if recount.needs_stored() else {}
            entries = ((key, recount.standing(key, stored.get(key))) for key in some)
            await self._write(standings, standing_rows(self._scope, self._draft, entries))

    def put_in_force(self, connection: Connection) -> None:
        scope, number = self._scope, self._without
        row = scopes.lock(connection, scope, edition=self._draft)
        for table, change in (
            (results, update(results).values(void=True)),
            (forgotten_results, delete(forgotten_results)),
        ):
            connection.execute(change.where(table.c.scope == scope, table.c.number == number))
        for match in self._load(connection, self._last, row.counted):  # They ended meanwhile.
            add_to_standings(connection, scope, self._draft, match)

    async def drop_older_editions(self) -> None:
        scope, database = self._scope, self._database
        older = delete(ratings).where(ratings.c.scope == scope, ratings.c.edition < self._draft)
        for first in range(0, (await scopes.read(database, scope)).counted + 1, BATCH * 5):
            some = ratings.c.number.between(first, first + BATCH * 5 - 1)
            await database.write(run(older.where(some)))
        key = standings.primary_key.columns
        some_older = select(*key).where(
            standings.c.scope == scope, standings.c.edition < self._draft
        )
        while await database.read(some_older.limit(1)):
            doomed = tuple_(*key).in_(some_older.limit(BATCH * 5).correlate(None))
            await database.write(run(delete(standings).where(doomed)))

    def _load(self, connection: Connection, after: int, upto: int) -> list[Counted]:
        return load(connection, self._scope, lambda n: n.between(after + 1, upto))

    async def _earned(self, after: int, upto: int) -> dict[int, dict[int, int]]:
        """The ratings in force, by match and person."""
        query = select(*ratings.c["number", "user_id", "rating"]).where(
            scopes.in_force(ratings, self._scope), ratings.c.number.between(after + 1, upto)
        )
        earned: dict[int, dict[int, int]] = defaultdict(dict)
        for number, user_id, rating in await self._database.read(query):
            earned[number][user_id] = rating
        return earned

    async def _stored(self, keys: list[Key]) -> dict[Key, Standing]:
        """The standings in force, of these rows at least."""
        c = standings.c
        rated, periods, people = map(set, zip(*keys, strict=True))
        query = STANDING.add_columns(c.rated, c.period).where(
            scopes.in_force(standings, self._scope),
            c.rated.in_(rated),
            c.period.in_(periods),
            c.user_id.in_(people),
        )
        rows = await self._database.read(query)
        return {(row.rated, row.period, row.user_id): Standing(*row[:-2]) for row in rows}

    async def _write(self, table: Table, rows: Rows) -> None:
        await self._database.write(self.guard, partial(add_rows, table=table, rows=rows))
