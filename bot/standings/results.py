"""Counting a finished match: its results, the running standings and the ratings."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from openskill.models import PlackettLuce
from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database, Step
from bot.store.schema import results, standings

ALL_TIME = "all"
FORGOTTEN = 0  # In place of a user id: rated as a newcomer, and never stored.
ESTABLISHED_AFTER = 5  # Rated matches.

_MODEL = PlackettLuce()


class Result(NamedTuple):
    """How one person did in one match."""

    user_id: int
    name: str
    place: int  # Among all seats, computers too.
    points: int
    rounds: int
    best_round: int
    left_last: bool = False  # Of a table that everyone left. Rated above those who quit first.


class Standing(NamedTuple):
    """One person's row on one leaderboard: the sums of their results, and their rating."""

    user_id: int
    name: str
    matches: int = 0
    wins: int = 0
    points: int = 0
    rounds: int = 0
    streak: int = 0
    best_streak: int = 0
    best_round: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    provisional: bool = False

    @property
    def rating(self) -> int:
        """The skill estimate, scaled so that everyone starts on 1000."""
        return round(self.mu * 40)

    def add(self, result: Result) -> "Standing":
        won = result.place == 1
        streak = self.streak + 1 if won else 0
        return self._replace(
            name=result.name,
            matches=self.matches + 1,
            wins=self.wins + won,
            points=self.points + result.points,
            rounds=self.rounds + result.rounds,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            best_round=max(self.best_round, result.best_round),
        )


STANDING = select(*(standings.c[name] for name in Standing._fields))


def month_of(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m}"


def count(match_id: int, scope: int, humans: Sequence[Result], ended_at: float) -> Step:
    """A step for the transaction that ends the match. A second one conflicts."""
    rated = len(humans) >= 2
    periods = (ALL_TIME, month_of(ended_at))
    theirs = (
        (standings.c.scope == scope)
        & (standings.c.rated == rated)
        & standings.c.period.in_(periods)
        & standings.c.user_id.in_([result.user_id for result in humans])
    )

    async def step(connection: AsyncConnection) -> None:
        query = STANDING.add_columns(standings.c.period).where(theirs).with_for_update()
        known = {
            (row.period, row.user_id): Standing(*row[:-1])
            for row in await connection.execute(query)
        }

        def standing(period: str, result: Result) -> Standing:
            return known.get((period, result.user_id)) or Standing(result.user_id, result.name)

        before = [standing(ALL_TIME, result) for result in humans]
        skills = _rate(before, humans) if rated else [{}] * len(humans)
        new_results, new_standings = [], []
        for result, old, skill in zip(humans, before, skills, strict=True):
            if result.user_id == FORGOTTEN:
                continue
            for period in periods:
                new = standing(period, result).add(result)._replace(**skill)
                new_standings.append(new._asdict() | {"period": period, "rated": rated})
            new_results.append(
                {
                    "user_id": result.user_id,
                    "place": result.place,
                    "points": result.points,
                    "rounds": result.rounds,
                    "rating": new.rating if rated else None,
                    "rating_change": new.rating - old.rating if rated else None,
                }
            )
        if new_results:
            match = {"match_id": match_id, "scope": scope, "ended_at": ended_at}
            await connection.execute(insert(results).values(match), new_results)
            await connection.execute(delete(standings).where(theirs))
            await connection.execute(insert(standings).values(scope=scope), new_standings)

    return step


def _rate(before: Sequence[Standing], humans: Sequence[Result]) -> list[dict[str, Any]]:
    teams = [[_MODEL.rating(mu=old.mu, sigma=old.sigma)] for old in before]
    rated = _MODEL.rate(teams, ranks=[result.place - result.left_last for result in humans])
    return [
        {"mu": new.mu, "sigma": new.sigma, "provisional": old.matches + 1 < ESTABLISHED_AFTER}
        for old, (new,) in zip(before, rated, strict=True)
    ]


async def rating_changes(database: Database, match_id: int) -> dict[int, tuple[int, int]]:
    """Each rated person's rating after this match, and what the match did to it."""
    query = select(results.c.user_id, results.c.rating, results.c.rating_change).where(
        results.c.match_id == match_id, results.c.rating.is_not(None)
    )
    return {user_id: (rating, change) for user_id, rating, change in await database.read(query)}
