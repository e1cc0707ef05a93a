"""A round played out at speed, by a quick likeness of the normal player.

This repeats the rules for bit masks, and a test holds it to the engine move by move.
Everyone is assumed to call their last card.
"""

from collections import deque
from dataclasses import dataclass
from random import Random
from typing import Self

from engine.computer.heuristics import ATTACK, EXTRA, GONE, HELD, PAIR
from engine.computer.masks import SUITS, Pack
from engine.moves import Action, Move
from engine.play import CAUGHT_CARDS
from engine.rules import DRAW_LIMITS
from engine.view import View


@dataclass(slots=True)
class Playout:
    """One imagined deal, in the making."""

    pack: Pack
    rng: Random
    # The searching seat draws from the far end of the stock. The odds are the same, but each
    # side's luck stays alike whichever move is tried, so fewer deals tell two moves apart.
    me: int
    hands: list[int]
    stock: deque[int]
    discard: int
    top: int
    suit: int
    turn: int
    direction: int
    owed: int
    work: int = 0  # Turns played, and cards drawn the slow way.

    @classmethod
    def of(cls, view: View, pack: Pack, hands: list[int], stock: list[int], rng: Random) -> Self:
        assert view.turn is not None
        discard = pack.all - sum(hands) - sum(map(pack.bit.__getitem__, stock))
        top, suit, me = pack.number(view.top, discard), SUITS.index(view.suit), view.turn
        return cls(
            pack, rng, me, hands, deque(stock), discard, top, suit, me, view.direction, view.owed
        )

    def after(self, move: Move, exposed: int | None, turns: int) -> "Playout":
        """A copy, once the move is made and the round has ended or run for so many turns."""
        pack = self.pack
        copy = Playout(
            *(pack, self.rng, self.me, self.hands.copy(), self.stock.copy(), self.discard),
            *(self.top, self.suit, self.turn, self.direction, self.owed),
        )
        if move.suit:
            copy.suit = SUITS.index(move.suit)
            copy.turn = (self.turn + self.direction) % len(self.hands)
            copy.run(turns - 1)
            return copy
        if exposed is not None:
            copy.take(exposed, CAUGHT_CARDS)
        laid = pack.mask(move.cards, self.hands[self.turn])
        card = pack.number(move.cards[-1], laid) if laid else 0
        copy.run(turns, laid, card, draws=move.action is not Action.PLAY)
        return copy

    def run(self, turns: int, laid: int = 0, card: int = 0, draws: bool = False) -> None:
        """Play on. The first turn `draws`, or lays the mask `laid` with `card` on top, if told to.

        This is the search's inner loop: it is one function, on locals, because calls cost.
        """
        pack, hands, stock, me = self.pack, self.hands, self.stock, self.me
        bit, rank, suit_of, points = pack.bit, pack.rank, pack.suit, pack.points
        follows, suits, eights, effects = pack.follows, pack.suits, pack.eights, pack.effect
        suit, turn, direction, owed = self.suit, self.turn, self.direction, self.owed
        rules, seats, tame = pack.rules, len(hands), pack.all ^ eights
        draws_one, multiples = rules.draw == "one", rules.multiples
        gone, mate = GONE // seats, EXTRA if multiples else -PAIR // seats
        fits = rank[self.top] if owed else rank[self.top] | follows[suit]
        passes = played = 0
        while played < turns:
            played += 1
            hand = hands[turn]
            options = hand & fits
            if laid or draws or not options:
                draws = False
            elif options & eights and (not options & tame or self.fewest(turn) == 1):
                if turn != me or options & tame or not self.saves():
                    card = (options & eights).bit_length()
                    laid = hand if multiples and not hand & tame else bit[card]
            else:
                options &= tame
                card = options.bit_length()
                if options != bit[card]:
                    best = -999
                    while options:
                        other = options.bit_length()
                        options ^= bit[other]
                        alike = suits[suit_of[other]]
                        merit = (
                            2 * points[other]
                            + HELD * (hand & alike).bit_count()
                            + gone * (self.discard & alike).bit_count()
                            + mate * (hand & rank[other]).bit_count()
                            + (ATTACK if effects[other] else 0)
                        )
                        if merit > best:
                            best, card = merit, other
                laid = bit[card]
                if multiples and (rest := hand & rank[card] ^ laid):
                    laid |= rest
                    card = (rest & suits[self.best_suit(hand ^ laid)] or rest).bit_length()

            if not laid:
                if owed:
                    self.take(turn, owed)
                    owed, fits = 0, fits | follows[suit]
                elif draws_one and stock:
                    hands[turn] = hand | bit[stock.pop() if turn == me else stock.popleft()]
                elif stock or self.refill():
                    limit = DRAW_LIMITS[rules.draw] or len(stock)
                    card = self.take(turn, limit, until=0 if draws_one else fits)
                    laid, hand = bit[card], hands[turn]
                elif (passes := passes + 1) == seats:
                    break
                if not laid:
                    turn = (turn + direction) % seats
                    continue

            hands[turn] = hand = hand ^ laid
            self.discard |= laid
            self.top, steps, passes = card, 1, 0
            if laid & eights and hand:
                suit = self.best_suit(hand)
            elif suit_of[card] >= 0:
                suit = suit_of[card]
            if effect := effects[card]:
                count = laid.bit_count()
                if effect.penalty:
                    owed += effect.penalty * count
                    if not (rules.stacking and hand):
                        self.take((turn + direction) % seats, owed)
                        owed, steps = 0, 2
                elif effect.skips or seats == 2:
                    steps += min(count, seats - 1)
                elif count % 2:
                    direction = -direction
            if not hand:
                break
            fits = rank[card] if owed else rank[card] | follows[suit]
            turn, laid = (turn + steps * direction) % seats, 0
        self.suit, self.turn, self.direction, self.owed = suit, turn, direction, owed
        self.work += played

    def fewest(self, seat: int) -> int:
        return min(map(int.bit_count, self.hands[:seat] + self.hands[seat + 1 :]))

    def saves(self) -> bool:
        """Early in a round, drawing a card beats spending an eight."""
        rules = self.pack.rules
        return (
            rules.draw == "one"
            and not rules.must_play
            and (self.hands[self.me] & ~self.pack.eights).bit_count() >= 3
            and len(self.stock) >= 4
            and self.fewest(self.me) >= 5
        )

    def best_suit(self, hand: int) -> int:
        best = most = 0
        points, gone = self.pack.points, 4 // len(self.hands)
        for suit, cards in enumerate(self.pack.suits):
            if held := hand & cards:
                merit = 10 * held.bit_count() + points[held.bit_length()]
                if (merit := merit + gone * (self.discard & cards).bit_count()) > most:
                    best, most = suit, merit
        return best

    def take(self, seat: int, count: int, until: int = 0) -> int:
        """Draw up to `count` cards. Stop at one in the mask `until`, and return it."""
        stock, bit = self.stock, self.pack.bit
        for _ in range(count):
            if not (stock or self.refill()):
                break
            self.work += 1
            card = stock.pop() if seat == self.me else stock.popleft()
            self.hands[seat] |= bit[card]
            if bit[card] & until:
                return card
        return 0

    def refill(self) -> bool:
        top = self.pack.bit[self.top]
        if self.pack.rules.reshuffle and self.discard != top:
            self.stock.extend(self.pack.shuffled(self.discard ^ top, self.rng))
            self.discard = top
            self.work += 10
        return bool(self.stock)
