"""The hard player: try each move on the same imagined deals, and keep the one that wins most."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, sqrt
from random import Random

from engine.cards import EIGHT
from engine.computer.deals import Deals
from engine.computer.heuristics import fewest
from engine.computer.masks import pack_for
from engine.computer.playout import Playout
from engine.moves import Action, Move
from engine.view import View

# The engine has no clock, so work is counted in turns played out.
BUDGET = 13_000
STEP = 100  # Between yields.
HORIZON = 100  # A playout this long is scored as it stands.

WIDTH = 5  # The most plays compared.
BATCH, FEWEST_DEALS = 4, 16  # Deals between verdicts, and before the first.
# In standard errors: how far a move must lead the favourite to be chosen, or trail to be dropped.
LEAD, TRAIL = 1.0, 1.5
SAVING_EVENTS = 80  # No drawing by choice later in a round than this.


@dataclass(slots=True)
class Trial:
    """A move, and its gains over the favourite on the same deals."""

    move: Move
    gain: float = 0
    squares: float = 0

    def bound(self, errors: float, deals: int) -> float:
        """The total gain, moved by so many standard errors."""
        return self.gain + errors * sqrt(max(self.squares - self.gain**2 / deals, 0))


def search(view: View, moves: list[Move], rng: Random) -> Iterator[Move]:
    """Yield the best move so far. `moves` is the normal player's ranking."""
    best = moves[0]
    trials = [Trial(move) for move in candidates(view, moves)]
    if len(trials) == 1:
        return
    pack = pack_for(view.rules, len(view.counts))
    yield best
    deals = Deals(view, pack)
    for _ in deals.study():
        yield best

    work = dealt = pause = 0
    while work < BUDGET and len(trials) > 1:
        if work >= pause:
            yield best
            pause = work + STEP
        work += 10 + 2 * len(deals.hidden)
        if not (deal := deals.sample(rng)):
            continue
        start = Playout.of(view, pack, *deal, rng)
        if (
            not dealt
            and trials[-1].move.action is Action.DRAW
            and len(moves) == 1
            and start.saves()
        ):
            trials.reverse()  # The draw becomes the favourite.
        dealt += 1
        chances = []
        for trial in trials:
            if work >= pause:
                yield best
                pause = work + STEP
            end = start.after(trial.move, view.exposed, HORIZON)
            work += end.work + 3 * len(end.hands)
            totals = [t + pack.cost(hand) for t, hand in zip(view.totals, end.hands, strict=True)]
            chances.append(prospects(totals, best.seat, view.rules.target))
            gain = chances[-1] - chances[0]
            trial.gain += gain
            trial.squares += gain * gain
        if dealt >= FEWEST_DEALS and dealt % BATCH == 0:
            lead = LEAD + FEWEST_DEALS / dealt / 2  # A few deals can flatter a move: ask for more.
            best = max(trials, key=lambda trial: trial.bound(-lead, dealt)).move
            trials = [trial for trial in trials if trial.bound(TRAIL, dealt) >= 0]
    yield best


def candidates(view: View, moves: list[Move]) -> list[Move]:
    """The moves worth a search, the favourite first. None would look silly if luck chose it."""
    if len(moves[0].cards) == len(view.hand):
        return moves[:1]
    if view.naming:  # A suit it does not hold is only good for stopping somebody.
        held = {card.suit for card in view.hand if card.rank != EIGHT}
        return [move for move in moves if move.suit in held or not held or fewest(view) <= 2]
    draw = Move(moves[0].seat, Action.DRAW)
    only_eights = all(move.cards[0].rank == EIGHT for move in moves)
    if only_eights and fewest(view) > 2 and len(view.events) < SAVING_EVENTS and draw in view.moves:
        return [*moves[:WIDTH], draw]
    return moves[:WIDTH]


def prospects(totals: list[int], seat: int, target: int) -> float:
    """Roughly the chance of winning the match from these totals."""
    mine, low, high = totals[seat], min(totals), max(totals)
    if high >= target:
        chance = (mine == low) / totals.count(low)
    else:  # The further there is to go, the less a lead is worth.
        spread = 3.5 * sqrt(2 * target - low - high + 20)
        chance = 1 / sum([exp((mine - total) / spread) for total in totals])
    return chance - mine / 10_000  # A match as good as won or lost is still played properly.
