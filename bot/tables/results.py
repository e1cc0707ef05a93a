"""Turning a finished table into results for the standings."""

from bot.standings.results import FORGOTTEN, Result, count
from bot.store.database import Step
from bot.tables.table import Ending, Table


def count_result(table: Table) -> list[Step]:
    """Handles the end of a match: it counts for its scope, if it has one and has a result."""
    if not table.counts or table.scope is None:
        return []
    left_last = table.notes[-1].player if table.ending is Ending.ABANDONED and table.notes else None
    humans = [
        Result(
            player.user_id or FORGOTTEN,
            player.name,
            place,
            player.points,
            player.rounds,
            player.best_round,
            number == left_last,
        )
        for number, place in table.places.items()
        if (player := table.players[number]).human
    ]
    return [count(table.id, table.scope, humans, table.saved_at)]
