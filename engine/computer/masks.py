"""Sets of cards as bit masks, which is what makes the search affordable.

A card is a bit, dearer cards higher, and goes by its *number*: that bit's `bit_length()`.
A suit goes by its place in `SUITS`.
"""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from engine.cards import EIGHT, JOKERS, Card, Suit
from engine.round import pack
from engine.rules import Rules

SUITS = tuple(Suit)


class Pack:
    """Look-up tables for the cards at one table."""

    def __init__(self, rules: Rules, seats: int) -> None:
        cards = sorted(pack(rules, seats), key=lambda card: (card.points, card.order))
        self.rules = rules
        self.all = (1 << len(cards)) - 1
        self.copies = dict.fromkeys(cards, 0)
        ranks = {card.rank: 0 for card in cards}
        suits = dict.fromkeys((*SUITS, None), 0)
        for place, card in enumerate(cards):
            self.copies[card] |= 1 << place
            ranks[card.rank] |= 1 << place
            suits[card.suit] |= 1 << place
        self.eights = ranks[EIGHT]

        # By suit: its cards but for the eight, and all that goes on it.
        self.suits = [suits[suit] & ~self.eights for suit in SUITS]
        jokers = {joker.red: self.copies.get(joker, 0) for joker in JOKERS}
        self.follows = [suits[suit] | self.eights | jokers[suit.red] for suit in SUITS]

        # By number. No card has the number 0, so the first entry is filler.
        self.cards = [cards[0], *cards]
        self.bit = [1 << number >> 1 for number in range(len(self.cards))]
        self.rank = [ranks[card.rank] for card in self.cards]
        self.suit = [SUITS.index(card.suit) if card.suit else -1 for card in self.cards]
        self.points = [card.points for card in self.cards]
        one_each = {card.rank: card for card in cards}.items()
        special = {rank: effect for rank, card in one_each if any(effect := rules.effect(card))}
        self.effect = [special.get(card.rank) for card in self.cards]

    def number(self, card: Card, among: int = -1) -> int:
        return (self.copies[card] & among).bit_length()

    def mask(self, cards: Iterable[Card], among: int) -> int:
        """A copy for each of these cards, taken from `among`."""
        mask = 0
        for card in cards:
            mask |= self.bit[self.number(card, among & ~mask)]
        return mask

    def fits(self, top: Card, suit: Suit) -> int:
        """The cards that can be played, when no penalty is owed."""
        return self.rank[self.number(top)] | self.follows[SUITS.index(suit)]

    def shuffled(self, mask: int, rng: Random) -> list[int]:
        numbers = [number for number, bit in enumerate(self.bit) if mask & bit]
        return sorted(numbers, key=lambda _: rng.random())  # Twice as fast as `rng.shuffle`.

    def cost(self, hand: int) -> int:
        total = 0
        while hand:
            card = hand.bit_length()
            total += self.points[card]
            hand ^= self.bit[card]
        return total


pack_for = lru_cache(maxsize=64)(Pack)
