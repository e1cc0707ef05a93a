"""Keeping people from a table: locking it, and removing someone."""

from dataclasses import dataclass, replace

from bot.tables.commands import Actor, Reason, Refused, hosting, note, update, voter
from bot.tables.seating import end_if_deserted, without
from bot.tables.table import News, Table

FEWEST_TO_VOTE = 3  # Between two people, a vote to remove would be one throwing out the other.


@dataclass(frozen=True)
class Lock:
    """The host closes the table to newcomers, or opens it again."""

    locked: bool

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        if table.hinted:
            raise Refused(Reason.HINTED)
        return replace(hosting(table, actor, now), locked=self.locked, challenged=None)


@dataclass(frozen=True)
class Remove:
    """Remove a person for good, or vote to.

    In a lobby it takes the host or a moderator. In a match it takes a majority, or a moderator who
    was not dealt in: one who was has a result at stake, and votes like anyone else.
    """

    user_id: int

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        number, own = table.number_of(self.user_id), table.player(actor.user_id)
        if number is None or table.players[number].gone:
            raise Refused(Reason.NO_SUCH_PLAYER)
        if self.user_id == actor.user_id:
            raise Refused(Reason.YOURSELF)
        if not table.match:
            table = table if actor.moderator else hosting(table, actor, now)
            table = replace(without(table, number, now), barred=(*table.barred, self.user_id))
            return end_if_deserted(table)
        if not actor.moderator or (own and own.dealt):
            voting = voter(table, actor)
            if len(table.voters) < FEWEST_TO_VOTE and table.players[number].dealt:
                raise Refused(Reason.TOO_FEW_VOTERS)
            if table.players[voting].wants_out != number:
                table = note(update(table, voting, wants_out=number), News.VOTED_OUT, number)
            votes, needed = table.removal_votes(number)
            if votes < needed:
                return table
        # A computer plays on in the seat of someone who was present, so their total stays
        # comparable: a total frozen early would win the match for a friend who is removed.
        player = table.players[number]
        leaves = player.away or number not in table.seated
        table = update(table, number, removed=True, left=leaves, wants_stop=False)
        return end_if_deserted(note(table, News.REMOVED, number))


@dataclass(frozen=True)
class Expel:
    """The table's contest has removed this person, so they leave it and cannot come back."""

    user_id: int

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        number = table.number_of(self.user_id)
        if number is None or (table.players[number].removed and table.players[number].left):
            return table
        table = update(table, number, removed=True, left=True)
        return end_if_deserted(note(table, News.REMOVED, number))
