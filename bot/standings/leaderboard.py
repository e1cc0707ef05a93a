"""Reading the standings: a page of a leaderboard, and one person's record."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Double, Integer, case, cast, func, select, tuple_

from bot.standings.results import ALL_TIME, STANDING, Standing
from bot.store.database import Database
from bot.store.schema import results, standings

PAGE_SIZE = 10


class Sort(StrEnum):
    """What a leaderboard ranks by."""

    RATING = auto()
    WINS = auto()
    POINTS = auto()  # Fewest per round.


class Board(NamedTuple):
    """One page of a leaderboard."""

    rated: bool
    sort: Sort
    page: int  # From 0.
    pages: int
    rows: list[Standing]
    own: tuple[int, Standing] | None  # The caller's place, from 1.


class HeadToHead(NamedTuple):
    """How one person has placed against another in the matches that they both played."""

    matches: int
    ahead: int
    behind: int


_c = standings.c
_PER_ROUND = case((_c.rounds > 0, cast(_c.points, Double) / _c.rounds), else_=1e9)
# Smaller is better in every key, so one comparison of tuples finds who ranks above someone.
_KEYS: dict[Sort, tuple[ColumnElement[Any], ...]] = {
    Sort.RATING: (-_c.mu, -_c.wins),
    Sort.WINS: (-_c.wins, _c.matches),
    Sort.POINTS: (_PER_ROUND, -_c.rounds),
}


async def board(
    database: Database,
    scope: int,
    user_id: int,
    *,
    rated: bool | None = None,
    period: str = ALL_TIME,
    sort: Sort = Sort.RATING,
    page: int = 0,
) -> Board:
    """With `rated` None: the main board, or the other while only that one has anyone on it."""
    async with database.connect() as connection:
        if rated is None:
            boards = select(_c.rated).where(_c.scope == scope).order_by(_c.rated.desc())
            rated = await connection.scalar(boards.limit(1)) is not False
        if sort is Sort.RATING and not rated:
            sort = Sort.WINS
        listed = (_c.scope == scope) & (_c.rated == rated) & (_c.period == period)
        key = (cast(_c.provisional, Integer), *_KEYS[sort], _c.user_id)
        people = select(func.count()).where(listed)
        pages = max(1, -(-(await connection.scalar(people) or 0) // PAGE_SIZE))
        page = min(max(page, 0), pages - 1)

        # Sorting bare ids keeps a deep page of a large board quick.
        ids = (
            select(_c.user_id)
            .where(listed)
            .order_by(*key)
            .limit(PAGE_SIZE)
            .offset(page * PAGE_SIZE)
        )
        shown = list(await connection.scalars(ids))
        query = STANDING.add_columns(*key[:-1]).where(listed, _c.user_id.in_([*shown, user_id]))
        found = {row.user_id: row for row in await connection.execute(query)}
        width = len(Standing._fields)
        own = None
        if mine := found.get(user_id):
            above = await connection.scalar(people.where(tuple_(*key) < (*mine[width:], user_id)))
            own = (above or 0) + 1, Standing(*mine[:width])
        rows = [Standing(*found[user][:width]) for user in shown if user in found]
        return Board(rated, sort, page, pages, rows, own)


async def records(database: Database, scope: int, user_id: int) -> dict[bool, Standing]:
    """A person's all-time standing on the rated board and on the other."""
    query = STANDING.add_columns(_c.rated).where(
        _c.user_id == user_id, _c.scope == scope, _c.period == ALL_TIME
    )
    return {row.rated: Standing(*row[:-1]) for row in await database.read(query)}


async def head_to_head(database: Database, scope: int, user_id: int, rival: int) -> HeadToHead:
    mine, theirs = results.alias(), results.alias()
    query = (
        select(
            func.count(),
            func.count().filter(mine.c.place < theirs.c.place),
            func.count().filter(mine.c.place > theirs.c.place),
        )
        .join_from(mine, theirs, mine.c.match_id == theirs.c.match_id)
        .where(mine.c.user_id == user_id, mine.c.scope == scope, theirs.c.user_id == rival)
    )
    return HeadToHead(*(await database.read(query))[0])
