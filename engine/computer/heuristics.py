"""The normal player: rules of thumb about its own hand and what lies on the table."""

from engine.cards import EIGHT, Cards, Suit
from engine.moves import Move
from engine.round import without
from engine.view import View


def ranked(view: View, moves: list[Move]) -> list[Move]:
    """These plays or suits, best first, less those that only repeat another's outcome."""
    distinct = {(len(move.cards), move.cards[-1:], move.suit): move for move in moves}
    return sorted(distinct.values(), key=lambda move: _merit(view, move), reverse=True)


def _merit(view: View, move: Move) -> float:
    if move.suit:
        return _strength(view.hand, move.suit)
    left, top = without(view.hand, move.cards), move.cards[-1]
    if not left:
        return 1000
    if top.rank == EIGHT:
        return -100 - len(move.cards)
    return _strength(left, top.suit or view.suit) + top.points + 20 * len(move.cards)


def _strength(hand: Cards, suit: Suit) -> float:
    return sum(10 + card.points / 100 for card in hand if card.suit is suit and card.rank != EIGHT)
