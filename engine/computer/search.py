"""The hard player: try each move on the same imagined deals, and keep the one that wins most."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, sqrt
from random import Random

from engine.computer.deals import Deals
from engine.computer.playout import SUITS, Playout, pack_for
from engine.moves import Move
from engine.play import CAUGHT_CARDS
from engine.view import View

# Work is counted in turns played out, since the engine has no clock.
BUDGET = 20_000
STEP = 150  # Between yields.
HORIZON = 150  # A playout this long is scored as it stands.
OVERHEAD = 3  # A seat, for setting a playout up and scoring it.

WIDTH = 6  # The most moves compared.
FEWEST_DEALS = 16  # Before any verdict.
TRUST, DROP = 0.7, 2.0  # In standard errors: to overrule the normal player, to give a move up.


@dataclass(slots=True)
class Trial:
    """A move, and its gains over the normal player's move on the same deals."""

    move: Move
    gain: float = 0
    squares: float = 0

    def bound(self, errors: float, deals: int) -> float:
        """The total gain, give or take so many standard errors."""
        return self.gain + errors * sqrt(max(self.squares - self.gain**2 / deals, 0))


def search(view: View, moves: list[Move], rng: Random) -> Iterator[Move]:
    """Yield the best of `moves` so far. The first is the one to beat."""
    assert view.seat is not None
    best = moves[0]
    if len(best.cards) == len(view.hand):
        return
    deals = Deals(view, pack_for(view.rules, len(view.counts)))
    yield best
    trials = [Trial(move) for move in moves[:WIDTH]]
    work = dealt = pause = 0
    while work < BUDGET and len(trials) > 1:
        hands, stock = deals.sample(rng)
        dealt += 1
        chances = []
        for trial in trials:
            if work >= pause:
                yield best
                pause = work + STEP
            playout, laid, card = begin(view, deals, trial.move, hands, stock, rng)
            work += playout.run(HORIZON, laid, card) + OVERHEAD * len(hands)
            costs = map(deals.pack.cost, playout.hands)
            totals = [total + cost for total, cost in zip(view.totals, costs, strict=True)]
            chances.append(prospects(totals, view.seat, view.rules.target))
            gain = chances[-1] - chances[0]
            trial.gain += gain
            trial.squares += gain * gain
        if dealt >= FEWEST_DEALS and dealt % 4 == 0:
            best = max(trials, key=lambda trial: trial.bound(-TRUST, dealt)).move
            trials = [trial for trial in trials if trial.bound(DROP, dealt) >= 0]
    yield best


def begin(
    view: View, deals: Deals, move: Move, hands: list[int], stock: list[int], rng: Random
) -> tuple[Playout, int, int]:
    pack, seat = deals.pack, move.seat
    suit = SUITS.index(move.suit or view.suit)
    turn = (seat + view.direction) % len(hands) if move.suit else seat
    playout = Playout(
        pack, rng, hands[:], deque(stock), deals.top, suit, turn, view.direction, view.owed, seat
    )
    if view.exposed is not None and not move.suit:
        playout.take(view.exposed, CAUGHT_CARDS, deals.top)
    laid = pack.mask(move.cards, deals.hand)
    return playout, laid, pack.mask(move.cards[-1:], laid).bit_length()


def prospects(totals: list[int], seat: int, target: int) -> float:
    """Roughly the chance of winning the match from these totals."""
    mine, low, high = totals[seat], min(totals), max(totals)
    if high >= target:
        chance = (mine == low) / totals.count(low)
    else:
        spread = 3.5 * sqrt(2 * target - low - high + 20)
        chance = 1 / sum([exp((mine - total) / spread) for total in totals])
    return chance - mine / 10_000
