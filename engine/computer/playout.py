"""A round played out at speed, with hands as bit masks. A test holds it to the engine.

A card is a bit, dearer cards higher, and goes by its number: its `bit_length()`.
A suit is its place in `SUITS`. Everyone is assumed to call their last card.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from engine.cards import EIGHT, JOKER, Card, Suit
from engine.round import pack
from engine.rules import DRAW_LIMITS, Rules

SUITS = tuple(Suit)

# Weights for choosing a card, a quick likeness of the normal player's.
SUIT_MATE, RANK_MATE, ATTACK = 10, 3, 8


class Pack:
    """Look-up tables for one pack under one set of rules, most of them by card number."""

    def __init__(self, rules: Rules, seats: int) -> None:
        cards = sorted(pack(rules, seats), key=lambda card: (card.points, card.order))
        self.rules = rules
        self.all = (1 << len(cards)) - 1
        self.copies = dict.fromkeys(cards, 0)
        ranks = dict.fromkeys((JOKER, *(card.rank for card in cards)), 0)
        suits = dict.fromkeys((*SUITS, None), 0)
        for place, card in enumerate(cards):
            self.copies[card] |= 1 << place
            ranks[card.rank] |= 1 << place
            suits[card.suit] |= 1 << place
        self.eights = ranks[EIGHT]
        self.suits = [suits[suit] & ~self.eights for suit in SUITS]
        self.follows = [
            suits[suit] | self.eights | self.copies.get(Card("RJ" if suit.red else "BJ"), 0)
            for suit in SUITS
        ]
        self.cards = [cards[0], *cards]  # No card has the number 0.
        self.bit = [1 << number >> 1 for number in range(len(self.cards))]
        self.rank = [ranks[card.rank] for card in self.cards]
        self.suit = [SUITS.index(card.suit) if card.suit else -1 for card in self.cards]
        self.points = [card.points for card in self.cards]
        effects = {card.rank: card for card in cards}.items()
        special = {rank: effect for rank, card in effects if any(effect := rules.effect(card))}
        self.effect = [special.get(card.rank) for card in self.cards]
        self.urge = [min(card.points, 10) + ATTACK * (card.rank in special) for card in self.cards]

    def mask(self, cards: Iterable[Card], among: int) -> int:
        """One copy of each of these cards, from `among`."""
        mask = 0
        for card in cards:
            mask |= self.bit[(self.copies[card] & among & ~mask).bit_length()]
        return mask

    def numbers(self, mask: int) -> list[int]:
        return [number for number, bit in enumerate(self.bit) if mask & bit]

    def cost(self, hand: int) -> int:
        total = 0
        while hand:
            card = hand.bit_length()
            total += self.points[card]
            hand ^= self.bit[card]
        return total


pack_for = lru_cache(maxsize=64)(Pack)


@dataclass(slots=True)
class Playout:
    """One imagined deal. The discards are whatever is neither held nor in the stock."""

    pack: Pack
    rng: Random
    hands: list[int]
    stock: deque[int]
    top: int
    suit: int
    turn: int
    direction: int
    owed: int
    # This seat draws from the far end of the stock. The odds are the same, but each side's luck
    # then stays alike whichever move is tried, so fewer deals tell two moves apart.
    apart: int = -1

    def run(self, turns: int, laid: int = 0, card: int = 0) -> int:
        """Play to the round's end or for this many turns, and return how many were played.

        The first turn lays the mask `laid` with `card` on top, if given.
        This is the search's inner loop: one function, with locals, because calls cost.
        """
        pack, hands, rules = self.pack, self.hands, self.pack.rules
        bit, rank, suit_of, urge = pack.bit, pack.rank, pack.suit, pack.urge
        follows, suits, eights, effects = pack.follows, pack.suits, pack.eights, pack.effect
        top, suit, turn, direction, owed = self.top, self.suit, self.turn, self.direction, self.owed
        seats, stock, apart, passes = len(hands), self.stock, self.apart, 0
        plain_draw, multiples, tame = rules.draw == "one", rules.multiples, ~eights
        played = 0
        for played in range(1, turns + 1):  # noqa: B007 (It is returned.)
            hand = hands[turn]
            fits = rank[top] if owed else rank[top] | follows[suit]
            if laid:
                pass
            elif options := hand & fits:
                options = options & tame or options
                card = options.bit_length()
                if options != bit[card]:
                    best = -99
                    while options:
                        other = options.bit_length()
                        options ^= bit[other]
                        mates = (hand & rank[other]).bit_count()
                        merit = (
                            urge[other]
                            + SUIT_MATE * (hand & suits[suit_of[other]]).bit_count()
                            + (2 * SUIT_MATE if multiples else -RANK_MATE) * mates
                        )
                        if merit > best:
                            best, card = merit, other
                laid = bit[card]
                if multiples and (laid & tame or not hand & tame) and hand & rank[card] != laid:
                    rest, laid = hand & rank[card] ^ laid, hand & rank[card]
                    card = (rest & suits[self.longest(hand)] or rest).bit_length()
            else:
                if plain_draw and stock and not owed:
                    hands[turn] = hand | bit[stock.pop() if turn == apart else stock.popleft()]
                elif owed:
                    self.take(turn, owed, top)
                    owed = 0
                elif stock or self.refill(top):
                    limit = DRAW_LIMITS[rules.draw] or len(stock)
                    card = self.take(turn, limit, top, 0 if plain_draw else fits)
                    laid, hand = bit[card], hands[turn]
                elif (passes := passes + 1) == seats:
                    break
                if not laid:
                    turn = (turn + direction) % seats
                    continue

            hands[turn] = hand = hand ^ laid
            top, steps, passes = card, 1, 0
            if laid & eights and hand:
                suit = self.longest(hand)
            elif suit_of[card] >= 0:
                suit = suit_of[card]
            if effect := effects[card]:
                count = laid.bit_count()
                if effect.penalty:
                    owed += effect.penalty * count
                    if not (rules.stacking and hand):
                        self.take((turn + direction) % seats, owed, top)
                        owed, steps = 0, 2
                elif effect.skips or seats == 2:
                    steps += min(count, seats - 1)
                elif count % 2:
                    direction = -direction
            if not hand:
                break
            turn, laid = (turn + steps * direction) % seats, 0
        self.top, self.suit, self.turn, self.direction, self.owed = top, suit, turn, direction, owed
        return played

    def longest(self, hand: int) -> int:
        best = most = 0
        for suit, cards in enumerate(self.pack.suits):
            held = hand & cards
            if (length := held.bit_count() << 7 | held.bit_length()) > most:
                best, most = suit, length
        return best

    def take(self, seat: int, count: int, top: int, until: int = 0) -> int:
        """Draw up to `count` cards. Stop at one in the mask `until`, and return it."""
        draw: Callable[[], int] = self.stock.pop if seat == self.apart else self.stock.popleft
        for _ in range(count):
            if not (self.stock or self.refill(top)):
                break
            card = draw()
            self.hands[seat] |= self.pack.bit[card]
            if self.pack.bit[card] & until:
                return card
        return 0

    def refill(self, top: int) -> bool:
        if self.pack.rules.reshuffle:
            discards = self.pack.numbers(self.pack.all - sum(self.hands) - self.pack.bit[top])
            self.stock.extend(sorted(discards, key=lambda _: self.rng.random()))
        return bool(self.stock)
