"""Ending a match early."""

from dataclasses import dataclass, replace

from bot.tables.commands import Actor, Reason, Refused, member, note, update
from bot.tables.table import Ending, News, Table


@dataclass(frozen=True)
class VoteStop:
    """End the match at once if the actor may, or add a vote for `turns.settle` to count."""

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        if actor.moderator:
            return replace(table, ending=Ending.CANCELLED)
        number = member(table, actor)
        # Those who were dealt in and left still have a loss coming, so they count as company.
        involved = table.totals or range(len(table.players))
        if [n for n in involved if table.players[n].human] == [number]:
            return replace(table, ending=Ending.CANCELLED)
        if table.players[number].wants_stop:
            return table
        return note(update(table, number, wants_stop=True), News.VOTED, number)


@dataclass(frozen=True)
class Cancel:
    """A moderator ends the table with no result."""

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        if not actor.moderator:
            raise Refused(Reason.NOT_MODERATOR)
        return replace(table, ending=Ending.CANCELLED)


@dataclass(frozen=True)
class Close:
    """The table can no longer be shown, so it ends as it stands."""

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        return replace(table, ending=Ending.STOPPED)


@dataclass(frozen=True)
class CloseIfUnused:
    """Make way for another table, if this one is paused or is a lobby that has gone quiet."""

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        return Close().apply(table, actor, now) if table.replaceable(now) else table
