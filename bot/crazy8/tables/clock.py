"""What a table does when nobody presses anything: remind, catch, move, deal, or expire."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from crazy8.tables.commands import Actor, note, update
from crazy8.tables.news import Mover, News
from crazy8.tables.table import Clock, PublicTable, Table
from crazy8.tables.turns import make, next_deal
from engine import Action, Move

BREAK_SECONDS = 9  # From the end of a round to the deal, so that cards show within ten.
FORCED_PAUSES = 5  # A person gets this many of a computer's pauses to see that nothing fits.
GRACE_SECONDS = 3  # A person has this long to call their last card.
LATEST_REMINDER_SECONDS = 300
LATER_RESTART_SECONDS = 3600
NOTICE_SECONDS = 30  # The least that is left when a restarted turn is first shown.
LOBBY_DAYS, PAUSED_DAYS, PRIVATE_DAYS = 3, 14, 30  # How long each lasts with no change.
DAY_SECONDS = 86_400


class Duty(Enum):
    """Something that the bot does at a table unasked."""

    CALL = auto()
    CATCH = auto()
    REMIND = auto()
    MOVE = auto()
    FORCED_MOVE = auto()
    DEAL = auto()
    EXPIRE = auto()


class Due(NamedTuple):
    """A table's next duty, and its time."""

    at: float
    duty: Duty


def lifetime_days(table: PublicTable) -> int:
    """How long the table lasts while it waits for a press, with no turn clock running."""
    if table.private:
        return PRIVATE_DAYS
    return PAUSED_DAYS if table.seated else LOBBY_DAYS


def expires_at(table: PublicTable) -> float:
    return table.saved_at + lifetime_days(table) * DAY_SECONDS


def next_due(table: Table, pause: float) -> Due | None:
    """Every open table has a duty. `pause` is how long a computer lets the last move be seen."""
    if table.ending:
        return None
    if table.expected and not table.clock.reminded:  # From then on, the hands offer to deal.
        return Due(table.clock.deadline, Duty.REMIND)
    if table.between_rounds and not table.waits_for_press:
        return Due(table.clock.deadline, Duty.DEAL)
    return _due_in_turn(table, pause) or Due(expires_at(table), Duty.EXPIRE)


def _due_in_turn(table: Table, pause: float) -> Due | None:
    if not table.match or not (player := table.on_turn) or table.paused or table.clock.suspended:
        return None
    clock, exposed = table.clock, table.match.round.exposed
    earliest = clock.started
    dues = []
    if exposed is not None:
        if not table.at(exposed).present:
            return Due(clock.started, Duty.CALL)
        earliest += GRACE_SECONDS
        if _computer_catches(table):
            dues.append(Due(earliest, Duty.CATCH))
    if table.forced_move:
        wait = pause * FORCED_PAUSES if player.present else pause
        dues.append(Due(max(earliest, clock.started + wait), Duty.FORCED_MOVE))
    elif not player.present:
        dues.append(Due(max(earliest, clock.started + pause), Duty.MOVE))
    elif not table.turn_seconds:
        pass
    elif clock.reminded:
        dues.append(Due(max(earliest, clock.deadline), Duty.MOVE))
    else:
        wait = min((clock.deadline - clock.started) / 2, LATEST_REMINDER_SECONDS)
        dues.append(Due(clock.started + wait, Duty.REMIND))
    return min(dues, key=lambda due: due.at, default=None)


@dataclass(frozen=True)
class RestartTurn:
    """The bot was down during this turn, so the turn starts again from when it came back.

    Later restarts give at most an hour, so that nightly ones cannot stall a day-long turn. A break
    between rounds is short, and starts again whole.
    """

    version: int  # The command does nothing if the table has changed since this version.
    back_since: float

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        if table.version != self.version:
            return table
        clock, seconds = table.clock, table.turn_seconds
        if table.between_rounds:
            return replace(table, clock=Clock(now, now + clock.deadline - clock.started))
        if clock.restarted:
            seconds = min(seconds, LATER_RESTART_SECONDS)
        notice = now + min(seconds, NOTICE_SECONDS)
        left = clock.deadline if clock.started <= now else now + table.turn_seconds
        deadline = max(left, self.back_since + seconds, notice)
        return replace(table, clock=Clock(now, deadline, clock.reminded, restarted=True))


@dataclass(frozen=True)
class ExtendTurn:
    """The bot was slow during this turn, so the turn gets that time back, for all to see."""

    version: int
    deadline: float

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        if table.version != self.version:
            return table
        # It counts as started now, so that the same time is not given back twice.
        return replace(table, clock=replace(table.clock, started=now, deadline=self.deadline))


@dataclass(frozen=True)
class SuspendTurn:
    """Time has run out on a turn that its player could not be shown, so it is not held to."""

    version: int

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        if table.version != self.version:
            return table
        return replace(table, clock=replace(table.clock, suspended=True))


@dataclass(frozen=True)
class DoDuty:
    """Carry out what is due, unless a press has changed the table first."""

    version: int
    duty: Duty
    moves: tuple[Move, ...] = ()  # What `Computers.turn` chose, for `Duty.MOVE`.

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        if table.version != self.version:
            return table
        if self.duty is Duty.REMIND:
            return replace(table, clock=replace(table.clock, reminded=True))
        if self.duty is Duty.DEAL:
            return next_deal(table, now)
        assert table.match
        exposed = table.match.round.exposed
        if self.duty is Duty.CALL and exposed is not None:
            return make(table, now, Mover.COMPUTER, Move(exposed, Action.CALL))
        if self.duty is Duty.CATCH:
            return make(table, now, Mover.COMPUTER, _computer_catches(table)[0])
        if self.duty is Duty.FORCED_MOVE and (move := table.forced_move):
            return make(_note_forced(table, table.seated[move.seat]), now, Mover.TABLE, move)
        number = table.seated[self.moves[0].seat]
        if not (player := table.players[number]).present:
            return make(table, now, Mover.COMPUTER, *self.moves)
        table = note(update(table, number, missed=player.missed + 1), News.TIMED_OUT, number)
        return make(table, now, Mover.CLOCK, *self.moves)


def _note_forced(table: Table, number: int) -> Table:
    """Only a player's latest is kept, so that these do not crowd out the other news."""
    notes = tuple(n for n in table.notes if (n.news, n.player) != (News.FORCED, number))
    return note(replace(table, notes=notes), News.FORCED, number)


def _computer_catches(table: Table) -> list[Move]:
    """The catches that computers may make. None catches its own partner."""
    assert table.match
    catches = (Move(s, Action.CATCH) for s in range(len(table.seated)) if table.at(s).level)
    return [move for move in catches if not table.match.round.refusal(move)]
