"""The normal player: rules of thumb about its own hand and what lies on the table."""

from collections import Counter
from collections.abc import Iterable
from math import inf

from engine.cards import EIGHT, Suit
from engine.moves import Move
from engine.round import without
from engine.view import View

# What speaks for a play, in points shed. Tuned by self-play.
HELD = 6  # Each card kept in the suit it leaves in force.
GONE = 12  # Each discard of that suit, which the others are then short of. Shared among seats.
PAIR = 36  # Against, each card of its rank left behind: a pair can change suit. Shared too.
EXTRA = 40  # Each further card laid with it.
ATTACK = 8  # It skips or penalises the next player.
URGENT = 200  # Outweighs all of those.

# Penalty cards come back with each reshuffle, and can keep a round going for ever.
# Once it has had this many events, they are held back.
LONG_ROUND = 300


def ranked(view: View, moves: Iterable[Move]) -> list[Move]:
    """These plays or suits, best first, with one play for each size and top card."""
    distinct = {_outcome(move): move for move in moves}
    gone = Counter(card.suit for card in view.discard)
    return sorted(distinct.values(), key=lambda move: _merit(view, move, gone), reverse=True)


def fewest(view: View) -> int:
    """The size of the smallest hand among the others."""
    return min(count for seat, count in enumerate(view.counts) if seat != view.seat)


def _outcome(move: Move) -> tuple[int, str | None]:
    if move.suit:
        return 0, move.suit
    return len(move.cards), EIGHT if move.cards[0].rank == EIGHT else move.cards[-1]


def _merit(view: View, move: Move, gone: Counter[Suit | None]) -> float:
    left = without(view.hand, move.cards)
    suit = move.suit or move.cards[-1].suit or view.suit
    held = [card.points for card in left if card.suit is suit and card.rank != EIGHT]
    seats, danger = len(view.counts), fewest(view)
    if move.suit:
        return 10 * len(held) + max(held, default=-URGENT) + 4 * gone[suit] / seats
    if not left:
        return inf
    top, laid = move.cards[-1], len(move.cards)
    if top.rank == EIGHT:  # Kept for need, unless somebody is about to go out.
        return URGENT * laid * (1 if danger == 1 else -1)

    merit = HELD * len(held) + GONE * gone[suit] / seats + EXTRA * (laid - 1)
    merit -= PAIR * sum(card.rank == top.rank for card in left) / seats
    merit += top.points * laid * (1 + 3 / danger)
    effect = view.rules.effect(top)
    if effect.penalty and len(view.events) > LONG_ROUND:
        merit -= 5 * URGENT
    elif effect.skips or effect.penalty or (effect.reverses and seats == 2):
        following = view.counts[(move.seat + view.direction) % seats]
        merit += 2 * URGENT if following == 1 else ATTACK
    return merit
