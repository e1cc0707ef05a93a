"""Reading the standings: a page of a leaderboard, and one person's record."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    case,
    cast,
    false,
    func,
    select,
    true,
    tuple_,
)

from crazy8.features.standings.rating import SCALE
from crazy8.features.standings.results import STANDING
from crazy8.features.standings.scopes import in_force
from crazy8.features.standings.tally import ALL_TIME, Standing
from crazy8.store.database import Database
from crazy8.store.schema import bans, hidden, results, standings

PAGE_SIZE = 10
MOST_CHAMPIONS = 10


class Sort(StrEnum):
    """What a leaderboard ranks by."""

    RATING = auto()
    WINS = auto()
    POINTS = auto()  # Fewest per round.


class Board(NamedTuple):
    """One page of a leaderboard. People with the same figure share a place."""

    rated: bool
    sort: Sort
    page: int  # From 0.
    pages: int
    rows: list[Standing]
    places: list[int]  # One for each row, from 1.
    own: tuple[int, Standing] | None  # The caller's place and row.
    needed: int = 1  # Whoever has less `variety` than this comes after all the others.


class HeadToHead(NamedTuple):
    """How one person has placed against another in the matches that they both played."""

    matches: int
    ahead: int
    behind: int


_c = standings.c
# A place follows from the figure as it is shown. Smaller is better in every key, so one
# comparison of tuples finds who ranks above someone.
_KEYS: dict[Sort, tuple[ColumnElement[Any], ...]] = {
    Sort.RATING: (cast(_c.provisional, Integer), -func.round(_c.mu * SCALE)),
    Sort.WINS: (-_c.wins,),
    Sort.POINTS: ((20 * _c.points + _c.rounds) // (2 * _c.rounds),),
}
# This only orders those who share a place.
_THEN = {Sort.RATING: -_c.wins, Sort.WINS: _c.matches, Sort.POINTS: -_c.rounds}


_VARIETY = case((2 * _c.repeat_wins > _c.wins, 1), (_c.opponents > 1, _c.opponents), else_=1)


def _needed(listed: ColumnElement[bool]) -> Select[int]:
    """A board asks for as many different opponents as any winner on it has, and no more."""
    return select(func.coalesce(func.max(_VARIETY), 1)).where(listed, _c.wins > 0)


def _key(sort: Sort, needed: int) -> tuple[ColumnElement[Any], ...]:
    return cast(needed > _VARIETY, Integer), *_KEYS[sort]


def _listed(scope: int, rated: bool, period: str) -> ColumnElement[bool]:
    off = select(hidden.c.user_id).where(hidden.c.scope == scope)
    board = in_force(standings, scope) & (_c.rated == rated) & (_c.period == period)
    return board & _c.user_id.not_in(off)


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
    return await database.run(_board, scope, user_id, rated, period, sort, page)


def _board(
    connection: Connection,
    scope: int,
    user_id: int,
    rated: bool | None,
    period: str,
    sort: Sort,
    page: int,
) -> Board:
    if rated is None:
        boards = select(_c.rated).where(in_force(standings, scope)).order_by(_c.rated.desc())
        rated = connection.scalar(boards.limit(1)) is not False
    if sort is Sort.RATING and not rated:
        sort = Sort.WINS
    listed = _listed(scope, rated, period)
    needed = connection.scalar(_needed(listed)) or 1
    key = _key(sort, needed)
    listed &= _c.rounds > 0 if sort is Sort.POINTS else true()
    people = select(func.count()).where(listed)
    pages = max(1, -(-(connection.scalar(people) or 0) // PAGE_SIZE))
    page = min(max(page, 0), pages - 1)

    # Sorting bare ids keeps a deep page of a large board quick.
    ids = select(_c.user_id).where(listed).order_by(*key, _THEN[sort], _c.user_id)
    shown = list(connection.scalars(ids.limit(PAGE_SIZE).offset(page * PAGE_SIZE)))
    query = STANDING.add_columns(*key).where(listed, _c.user_id.in_([*shown, user_id]))
    width = len(Standing._fields)
    found = {
        row.user_id: (Standing(*row[:width]), row[width:]) for row in connection.execute(query)
    }

    # Only a figure that may also be on an earlier page needs those above it counted.
    places: dict[tuple[Any, ...], int] = {}

    def counted(figure: tuple[Any, ...]) -> int:
        return 1 + (connection.scalar(people.where(tuple_(*key) < figure)) or 0)

    rows = [found[user] for user in shown if user in found]
    for position, (_, figure) in enumerate(rows, page * PAGE_SIZE + 1):
        places.setdefault(figure, counted(figure) if page and not places else position)
    own = None
    if user_id in found:
        entry, figure = found[user_id]
        own = places.get(figure) or counted(figure), entry
    entries = [entry for entry, _ in rows]
    placed = [places[figure] for _, figure in rows]
    return Board(rated, sort, page, pages, entries, placed, own, needed)


async def champions(database: Database, scope: int, period: str) -> list[Standing]:
    """Who tops the board by wins, unless banned. Of those level, who needed the fewest matches."""
    banned = select(bans.c.user_id).where(bans.c.guild_id == scope)
    order = -_VARIETY, -_c.wins, _c.matches
    query = (
        STANDING.add_columns(*order)
        .where(_listed(scope, True, period), _c.wins > 0, _c.user_id.not_in(banned))
        .order_by(*order, _c.user_id)
    )
    top, width = await database.read(query.limit(MOST_CHAMPIONS)), len(Standing._fields)
    return [Standing(*row[:width]) for row in top if row[width:] == top[0][width:]]


async def with_wins(database: Database, scope: int, wins: int) -> list[int]:
    """Everyone on the all-time board who has at least so many wins among people."""
    query = select(_c.user_id).where(_listed(scope, True, ALL_TIME), _c.wins >= wins)
    return [user_id for (user_id,) in await database.read(query)]


async def records(database: Database, scope: int, user_id: int) -> dict[bool, Standing]:
    """A person's all-time standing on the rated board and on the other."""
    query = STANDING.add_columns(_c.rated).where(
        in_force(standings, scope),
        _c.rated.in_((True, False)),
        _c.period == ALL_TIME,
        _c.user_id == user_id,
    )
    return {row.rated: Standing(*row[:-1]) for row in await database.read(query)}


async def whole(
    database: Database, scope: int, rated: bool, period: str
) -> list[tuple[int, Standing]]:
    """Everyone on a board with their place: by rating among people, and otherwise by wins."""
    sort = Sort.RATING if rated else Sort.WINS
    listed = _listed(scope, rated, period)
    [(needed,)] = await database.read(_needed(listed))
    key = _key(sort, needed)
    query = (
        STANDING.add_columns(func.rank().over(order_by=key))
        .where(listed)
        .order_by(*key, _THEN[sort], _c.user_id)
    )
    return [(row[-1], Standing(*row[:-1])) for row in await database.read(query)]


async def head_to_head(database: Database, scope: int, user_id: int, rival: int) -> HeadToHead:
    mine, theirs = results.alias(), results.alias()
    query = (
        select(
            func.count(),
            func.count().filter(mine.c.place < theirs.c.place),
            func.count().filter(mine.c.place > theirs.c.place),
        )
        .join_from(mine, theirs, mine.c.match_id == theirs.c.match_id)
        .where(mine.c.user_id == user_id, mine.c.scope == scope, mine.c.void == false())
        .where(theirs.c.user_id == rival, (mine.c.pair == 0) | (mine.c.pair != theirs.c.pair))
    )
    return HeadToHead(*(await database.read(query))[0])
