"""What one seat, or a spectator, may know. Screens and computer players get nothing else."""

from typing import NamedTuple

from engine.cards import Card, Cards, Suit, sort
from engine.moves import DRAWS, Event, Move
from engine.round import Round
from engine.rules import Rules


class View(NamedTuple):
    seat: int | None  # None for a spectator, who has no hand and no moves.
    hand: Cards  # Sorted.
    moves: tuple[Move, ...]  # The legal ones.
    rules: Rules
    totals: tuple[int, ...]
    counts: tuple[int, ...]  # Cards held by each seat.
    stock: int
    discard: Cards
    suit: Suit
    turn: int | None
    direction: int
    naming: bool
    owed: int
    passes: int
    exposed: int | None
    called: bool
    events: tuple[Event, ...]  # This round's, less the faces of cards that others drew.

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @classmethod
    def of(
        cls, round: Round, seat: int | None, totals: tuple[int, ...], events: tuple[Event, ...]
    ) -> "View":
        return cls(
            seat=seat,
            hand=() if seat is None else sort(round.hands[seat]),
            moves=() if seat is None else round.legal_moves(seat),
            rules=round.rules,
            totals=totals,
            counts=tuple(map(len, round.hands)),
            stock=len(round.stock),
            discard=round.discard,
            suit=round.suit,
            turn=round.turn,
            direction=round.direction,
            naming=round.naming,
            owed=round.owed,
            passes=round.passes,
            exposed=round.exposed,
            called=round.called,
            events=tuple(
                [e if e.kind not in DRAWS or e.seat == seat else _face_down(e) for e in events]
            ),
        )


def _face_down(draw: Event) -> Event:
    return Event(draw.kind, draw.seat, (), draw.number, by=draw.by)
