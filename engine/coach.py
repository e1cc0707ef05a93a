"""Advice for a person: a hint for this move, and a review of a finished match.

Both judge from the player's `View` alone. Both are iterators of short steps, like `think`, so that
the caller can do other work in between, and the last value is the answer.

>>> from engine import Match
>>> match = Match.start(2, secret=b"sixteen or more bytes")
>>> view = match.view(match.round.turn)
>>> *_, (move, why) = hint(view, Random(1))
>>> move in view.moves and why in Reason
True
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import NamedTuple, TypeVar

from engine.computer import Level, think
from engine.computer.deals import Deals
from engine.computer.heuristics import ranked
from engine.computer.learned import has_learned
from engine.computer.masks import pack_for
from engine.computer.playout import Playout
from engine.computer.reasons import Reason as Reason
from engine.computer.reasons import reason
from engine.computer.search import COUNTDOWN_HORIZON, HORIZON, Trial, candidates, judge
from engine.match import Match
from engine.moves import Action, Move
from engine.record import Record
from engine.view import View

T = TypeVar("T")

_ASIDES = (Action.CALL, Action.CATCH)  # Not judged: they are a matter of speed.

MARKS = 3
POINTS = 40  # The most turns on the chart, besides the marks.
CHART_WORK = 200_000  # Work is counted as in the search.
# How many decisions are still suspected at each stage, and the work that they share.
STAGES = ((120, 330_000), (24, 170_000), (10, 130_000))
CONFIRMED, CONFIRM_WORK = 4, 270_000
SURE = 2.5  # Standard errors. Of four harmless moves, luck marks one in a review out of forty.
FEWEST_DEALS = 30  # With fewer, the standard error is itself a guess.
LEAST_COST = 0.005  # Anything less would be shown as nothing.


class Hint(NamedTuple):
    """The move that `hard` would make, and something true that speaks for it."""

    move: Move
    reason: Reason


class Mark(NamedTuple):
    """A decision that cost more than the noise of its estimate."""

    round: int  # From 1.
    view: View  # Just before the move.
    made: Move
    better: Move
    reason: Reason  # It is true of the better move, and not of the one made.
    cost: float  # The chance of winning the match that was given up: 0.04 is 4 percentage points.
    error: float  # The standard error of `cost`.
    point: int  # Its index in `Review.chances`.


class Review(NamedTuple):
    """What one player could have done better in a match, and how it swung."""

    marks: tuple[Mark, ...] = ()  # The most costly first.
    chances: tuple[float, ...] = ()  # Of winning, 0 to 1, before some turns. The result is last.
    rounds: tuple[int, ...] = ()  # The round of each of the `chances`.
    decisions: int = 0  # How many of the player's own moves had an alternative and were judged.


def hint(view: View, rng: Random) -> Iterator[Hint]:
    """Yield the best move so far, with its reason. The seat must be on turn."""
    best = None
    for move in think(view, Level.HARD, rng):
        if best is None or move != best.move:
            best = Hint(move, reason(view, move))
        yield best


def review(record: Record, player: int, own: Sequence[Collection[int]]) -> Iterator[Review]:
    """Yield an empty review after each short step, and the whole one last.

    `own` has, for each round, the indexes in its `moves` of those that the person made. Only these
    are judged. The same arguments give the same review, and a long match gets no more search.
    """
    turns: list[_Turn] = []
    for step in _replay(record, player, own, turns):
        match = step
        yield Review()
    decisions = _spread([turn for turn in turns if turn.choice], STAGES[0][0])
    marked: list[_Turn] = []
    for _ in _find_mistakes(decisions, marked):
        yield Review()

    chart = sorted({*_spread(turns, POINTS), *marked}, key=lambda turn: turn.order)
    for turn in chart:
        for _ in turn.play_out(CHART_WORK // len(chart), []):
            yield Review()
    chart = [turn for turn in chart if turn.chances]
    first = [other for other, place in match.places(record.forfeited).items() if place == 1]
    yield Review(
        tuple(turn.mark(chart.index(turn)) for turn in marked),
        (*(turn.chance for turn in chart), 1 / len(first) if player in first else 0.0),
        (*(turn.match.number for turn in chart), match.number),
        len(decisions),
    )


@dataclass(eq=False)
class _Turn:
    """One of the player's moves, and how others have fared against it on the same deals."""

    match: Match  # Only its number and the player's view of it are ever looked at.
    made: Move
    order: int
    choice: bool  # The person made it, and could have made another.
    trials: list[Trial] = field(default_factory=list)
    deals: int = 0  # That the trials have had.
    chances: list[float] = field(default_factory=list)  # After the move made, deal by deal.

    @property
    def view(self) -> View:
        return self.match.view(self.made.seat)

    @property
    def chance(self) -> float:
        return min(max(sum(self.chances) / len(self.chances), 0.0), 1.0)

    def cost(self, errors: float = 0) -> float:
        """What the best alternative gains on a deal, moved by so many standard errors."""
        gains = (trial.bound(errors, self.deals) / self.deals for trial in self.trials)
        return max(gains, default=-inf) if self.deals else -inf

    def mark(self, point: int) -> Mark:
        view, better, cost = self.view, self.trials[0].move, self.cost()
        why, error = reason(view, better, self.made), self.cost(1) - cost
        return Mark(self.match.number, view, self.made, better, why, cost, error, point)

    def play_out(self, budget: int, trials: list[Trial]) -> Iterator[None]:
        """Try the move made, and these others, on deals that have not been used before."""
        view, rng = self.view, Random(f"{self.order} {len(self.chances)}")
        deals = Deals(view, pack_for(view.rules, len(view.counts)))
        yield from deals.study()
        work = 4 * len(view.events)
        while work < budget:
            work += 10 + 2 * len(deals.hidden)
            yield
            if not (deal := deals.sample(rng)):
                continue
            start, chances = Playout.of(view, deals.pack, *deal, rng), []
            for move in (self.made, *(trial.move for trial in trials)):
                end = start.after(move, view.exposed, COUNTDOWN_HORIZON if view.levels else HORIZON)
                work += end.work + 3 * len(end.hands)
                chances.append(judge(view, end, move.seat))
                yield
            self.chances.append(chances[0])
            self.deals += bool(trials)
            for trial, chance in zip(trials, chances[1:], strict=True):
                trial.gain += chance - chances[0]
                trial.squares += (chance - chances[0]) ** 2


def _replay(
    record: Record, player: int, own: Sequence[Collection[int]], turns: list[_Turn]
) -> Iterator[Match]:
    """Yield the match after each move, and add the player's to `turns`."""
    match = None
    for number, (players, moves, left) in enumerate(record.rounds):
        match = match.deal(players) if match else Match.start(players, record.secret, record.rules)
        theirs = set(own[number] if number < len(own) else ())
        for index, move in enumerate(moves):
            if match.players[move.seat] == player and move.action not in _ASIDES:
                legal = [m for m in match.round.legal_moves(move.seat) if m.action not in _ASIDES]
                # With one play, drawing is no alternative unless it is chosen or saves a wild card.
                choice = index in theirs and len(legal) > 1
                if choice and len(legal) == 2 and move.cards:
                    choice = match.rules.power(move.cards[0], match.round.level).wild
                turns.append(_Turn(match, move, len(turns), choice))
            match = match.play(move)
            yield match
        match = match.with_left(left)
        yield match


def _find_mistakes(suspects: list[_Turn], marked: list[_Turn]) -> Iterator[None]:
    """Narrow the suspects down, and add those that fresh deals confirm to `marked`."""
    for turn in suspects:
        view = turn.view
        moves = ranked(view, (move for move in view.moves if move.cards or move.suit))
        turn.trials = [Trial(move) for move in candidates(view, moves) if move != turn.made]
        yield
        # The playouts are blind to what the network plans for, so its own choice is never marked.
        if has_learned(view.rules, len(view.counts)):
            for advised in think(view, Level.HARD, Random(0)):  # noqa: B007
                yield
            if _alike(view, advised, turn.made):
                turn.trials = []
    suspects = [turn for turn in suspects if turn.trials]
    for most, work in STAGES:
        suspects = sorted(suspects, key=lambda turn: -turn.cost(0.5))[:most]
        for turn in suspects:
            yield from turn.play_out(work // max(len(suspects), MARKS), turn.trials)
            turn.trials.sort(key=lambda trial: -trial.gain)
            del turn.trials[2:]

    # The worst of many estimates is too bad by luck, so the verdict forgets all that chose it.
    suspects = sorted(suspects, key=lambda turn: -turn.cost())[:CONFIRMED]
    for turn in suspects:
        turn.trials, turn.deals = [Trial(turn.trials[0].move)], 0
        yield from turn.play_out(CONFIRM_WORK // CONFIRMED, turn.trials)
    sure = [turn for turn in suspects if turn.deals >= FEWEST_DEALS and turn.cost(-SURE) > 0]
    sure.sort(key=lambda turn: -turn.cost())
    marked += [turn for turn in sure if turn.cost() >= LEAST_COST][:MARKS]


def _alike(view: View, one: Move, other: Move) -> bool:
    """Whether the moves are the same, or differ only in which wild card of a rank is laid."""
    return one == other or (
        bool(one.cards and other.cards) and len(ranked(view, (one, other))) == 1
    )


def _spread(items: list[T], most: int) -> list[T]:
    """So many of the items at most, evenly spaced."""
    count = min(len(items), most)
    return [items[index * len(items) // count] for index in range(count)]
