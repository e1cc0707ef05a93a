"""A round's position, and the one rulebook that says which moves are legal in it."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from engine.cards import DECK, EIGHT, JOKER, JOKERS, Card, Cards, Suit, points, sort
from engine.moves import Action, Move, Refusal
from engine.rules import Rules
from engine.shuffle import pick, shuffle


def pack(rules: Rules, seats: int) -> Cards:
    """Every card in play at a table of this size."""
    return (DECK + JOKERS if rules.jokers else DECK) * (2 if seats >= 6 else 1)


class Round(NamedTuple):
    """Immutable, and full of hidden cards: show players a `View` instead."""

    rules: Rules
    hands: tuple[Cards, ...]
    stock: Cards  # The next card first.
    discard: Cards  # The top card last.
    suit: Suit  # The suit in force.
    turn: int | None  # None once the round is over.
    direction: int = 1
    naming: bool = False  # An eight waits for its suit.
    owed: int = 0  # The stacked penalty facing `turn`.
    passes: int = 0  # In a row.
    exposed: int | None = None  # Down to one card, and has not called.
    called: bool = False  # `turn` has called ahead.
    secret: bytes = b""
    reshuffles: int = 0

    @classmethod
    def deal(cls, rules: Rules, seats: int, dealer: int, secret: bytes) -> "Round":
        cards = shuffle(pack(rules, seats), secret, "deal")
        size = 7 if seats == 2 else 5
        hands = tuple(cards[seat * size : (seat + 1) * size] for seat in range(seats))
        top, *stock = cards[seats * size :]
        buried = 0
        while top.suit is None or top.rank == EIGHT:
            stock.insert(pick(secret, f"bury {buried}", len(stock) + 1), top)
            top, buried = stock.pop(0), buried + 1
        first = (dealer + 1) % seats
        return cls(rules, hands, tuple(stock), (top,), top.suit, first, secret=secret)

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def costs(self) -> tuple[int, ...]:
        """What each seat scores if the round ends as it stands."""
        return tuple(map(points, self.hands))

    @property
    def can_draw(self) -> bool:
        return bool(self.stock) or (self.rules.reshuffle and len(self.discard) > 1)

    def playable(self, card: Card) -> bool:
        if card.rank == self.discard[-1].rank:
            return True
        if self.owed:
            return False
        if card.rank == JOKER:
            return card.red == self.suit.red
        return card.suit is self.suit or card.rank == EIGHT

    def refusal(self, move: Move) -> Refusal | None:
        """Why this move is illegal, or None if it is legal."""
        seat, action = move.seat, move.action
        if not 0 <= seat < len(self.hands):
            return Refusal.NO_SUCH_SEAT
        if self.turn is None:
            return Refusal.ROUND_OVER
        if action is Action.CALL:
            return None if self._may_call(seat) else Refusal.NOTHING_TO_CALL
        if action is Action.CATCH:
            return Refusal.NOBODY_TO_CATCH if self.exposed in (None, seat) else None
        if seat != self.turn:
            return Refusal.NOT_YOUR_TURN
        if action is Action.SUIT:
            return None if self.naming and move.suit else Refusal.NO_SUIT_TO_NAME
        if self.naming:
            return Refusal.NAME_A_SUIT
        if action is Action.PLAY:
            return self._play_refusal(self.hands[seat], move.cards)
        if self.owed:
            return None if action is Action.DRAW else Refusal.PENALTY_OWED
        if action is Action.DRAW and not self.can_draw:
            return Refusal.NOTHING_TO_DRAW
        if action is Action.PASS and self.can_draw:
            return Refusal.MUST_DRAW
        bound = action is Action.PASS or self.rules.must_play
        return Refusal.MUST_PLAY if bound and any(map(self.playable, self.hands[seat])) else None

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        """Every legal move. Cards between the first and last of a play come in one order."""
        return tuple(move for move in self._candidates(seat) if self.refusal(move) is None)

    def _candidates(self, seat: int) -> Iterator[Move]:
        if self.rules.last_card:
            yield from (Move(seat, Action.CALL), Move(seat, Action.CATCH))
        if seat != self.turn:
            return
        if self.naming:
            yield from (Move(seat, Action.SUIT, suit=suit) for suit in Suit)
            return
        hand = self.hands[seat]
        for first in sort(set(filter(self.playable, hand))):
            yield Move(seat, Action.PLAY, (first,))
            if self.rules.multiples:
                mates = without(sort(card for card in hand if card.rank == first.rank), (first,))
                for top in dict.fromkeys(mates):
                    rest = without(mates, (top,))
                    for size in range(len(rest) + 1):
                        for between in dict.fromkeys(combinations(rest, size)):
                            yield Move(seat, Action.PLAY, (first, *between, top))
        yield from (Move(seat, Action.DRAW), Move(seat, Action.PASS))

    def _play_refusal(self, hand: Cards, cards: Cards) -> Refusal | None:
        if len(cards) > 1:
            if not self.rules.multiples:
                return Refusal.ONE_CARD_ONLY
            if any(card.rank != cards[0].rank for card in cards):
                return Refusal.MIXED_RANKS
            if any(hand.count(card) < copies for card, copies in Counter(cards).items()):
                return Refusal.NOT_IN_HAND
        if not cards or cards[0] not in hand:
            return Refusal.NOT_IN_HAND
        if not self.playable(cards[0]):
            return Refusal.PENALTY_OWED if self.owed else Refusal.NO_MATCH
        return None

    def _may_call(self, seat: int) -> bool:
        if seat == self.exposed:
            return True
        if not self.rules.last_card or seat != self.turn or self.called or self.naming:
            return False
        hand = self.hands[seat]
        ranks = Counter(card.rank for card in hand)
        return any(
            1 <= len(hand) - 1 <= (ranks[card.rank] if self.rules.multiples else 1)
            for card in filter(self.playable, hand)
        )


def without(hand: Cards, cards: Cards) -> Cards:
    """The hand less one copy of each of these cards."""
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)
