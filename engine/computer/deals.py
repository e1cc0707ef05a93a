"""Guessing the hidden cards from what one seat has seen.

Each card in another hand is a `Blank`, which gathers clues for as long as it is held. When that
player draws on hearts, the cards they held are unlikely to be hearts, but the new one may be.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from engine.cards import EIGHT, Card
from engine.computer.masks import SUITS, Pack
from engine.moves import DRAWS, Event, Happened
from engine.view import View

# How much rarer a clue makes a card. Neither is 0, since a player may draw by choice.
UNLIKELY, DOUBTFUL = 0.04, 0.4


@dataclass(slots=True)
class Blank:
    """A hidden card, and masks of what it is not."""

    never: int = 0
    unlikely: int = 0
    doubtful: int = 0


class Deals:
    """Run `study` to its end, then `sample` as often as you like."""

    def __init__(self, view: View, pack: Pack) -> None:
        self.view, self.pack = view, pack
        self.hand = pack.mask(view.hand, pack.all)
        self.discard = pack.mask(view.discard, ~self.hand)
        self.unseen = pack.all ^ self.hand ^ self.discard
        self.blanks: list[list[Blank]] = []  # By seat, the longest held first.
        self.bluffers: set[int] = set()  # Seen to have drawn by choice.
        self.order: list[tuple[int, Blank]] = []

    def study(self) -> Iterator[None]:
        """Go through the round for clues, pausing now and then."""
        view, pack = self.view, self.pack
        dealt = list(view.counts)
        for index, event in enumerate(view.events):
            if event.kind in DRAWS:
                dealt[event.seat] -= event.number
            elif event.kind is Happened.PLAYED:
                dealt[event.seat] += len(event.cards)
            if index % 200 == 0:
                yield
        self.blanks = [[Blank() for _ in range(count)] for count in dealt]

        pile: list[Card] = []
        # For each card of the stock, the next one last: what it cannot be.
        stock = [0] * (pack.all.bit_count() - sum(dealt) - 1)
        suit, before = view.suit, view.events[0]
        for index, event in enumerate(view.events):
            if event.kind is Happened.RESHUFFLED:
                self._reshuffle(pile, stock)
                continue
            fits = pack.fits(pile[-1], suit) if pile else 0
            if event.seat != view.seat:
                self._note(event, before, fits, pile)
            if event.kind in DRAWS:
                refused = fits if event.kind is Happened.DREW and view.rules.draw != "one" else 0
                self.blanks[event.seat] += [
                    Blank(stock.pop() | refused) for _ in range(event.number)
                ]
            elif event.cards:
                pile += event.cards
                suit = pile[-1].suit or suit
                if event.kind is Happened.PLAYED_DRAWN:
                    stock.pop()
            suit, before = event.suit or suit, event
            if index % 16 == 0:
                yield

        # The most constrained are dealt first, while there are still cards to suit them.
        self.order = sorted(
            (
                (seat, blank)
                for seat, blanks in enumerate(self.blanks)
                if seat != view.seat
                for blank in blanks
            ),
            key=lambda pair: (self.unseen & ~pair[1].never).bit_count(),
        )

    def sample(self, rng: Random) -> tuple[list[int], list[int]] | None:
        """Every hand, and the stock in order; or None if this attempt ran into a contradiction."""
        hands = [self.hand if seat == self.view.seat else 0 for seat in range(len(self.blanks))]
        pool = self.unseen
        for seat, blank in self.order:
            if not (possible := pool & ~blank.never):
                return None
            unlikely = possible & blank.unlikely
            doubtful = possible & blank.doubtful & ~unlikely
            plain = possible ^ unlikely ^ doubtful
            rare = unlikely.bit_count() * (DOUBTFUL if seat in self.bluffers else UNLIKELY)
            uncommon = rare + doubtful.bit_count() * DOUBTFUL
            lot = rng.random() * (uncommon + plain.bit_count())
            cards = unlikely if lot < rare else doubtful if lot < uncommon else plain
            for _ in range(int(rng.random() * cards.bit_count())):
                cards &= cards - 1  # Drops the lowest.
            card = cards & -cards
            hands[seat] |= card
            pool ^= card
        return hands, self.pack.shuffled(pool, rng)

    def _note(self, event: Event, before: Event, fits: int, pile: list[Card]) -> None:
        """What another player's move says about the cards they held."""
        pack, rules, seat = self.pack, self.view.rules, event.seat
        match event.kind:
            case Happened.DREW | Happened.PLAYED_DRAWN | Happened.PASSED:
                if before.seat == seat and before.kind in (Happened.CAUGHT, Happened.DREW):
                    return  # They hold cards that came after they chose.
                if rules.must_play or event.kind is Happened.PASSED:
                    self._mark(seat, never=fits)
                else:
                    self._mark(seat, unlikely=fits & ~pack.eights, doubtful=pack.eights)
            case Happened.PENALISED if rules.stacking:
                self._mark(seat, doubtful=pack.rank[pack.number(pile[-1])])
            case Happened.NAMED if event.suit:
                self._mark(seat, doubtful=~(pack.suits[SUITS.index(event.suit)] | pack.eights))
            case Happened.PLAYED:
                for card in event.cards:
                    self._reveal(seat, pack.copies[card])
                if event.cards[0].rank == EIGHT:
                    self._mark(seat, doubtful=fits & ~pack.eights)
                elif rules.multiples:
                    self._mark(seat, doubtful=pack.rank[pack.number(event.cards[0])])

    def _mark(self, seat: int, never: int = 0, unlikely: int = 0, doubtful: int = 0) -> None:
        for blank in self.blanks[seat]:
            blank.never |= never
            blank.unlikely |= unlikely
            blank.doubtful |= doubtful

    def _reveal(self, seat: int, card: int) -> None:
        """Take away the longest-held blank that may have been this card."""
        blanks = self.blanks[seat]
        possible = [blank for blank in blanks if not blank.never & card]
        played = min(possible, key=lambda blank: bool(blank.unlikely & card))
        if played.unlikely & card:
            self.bluffers.add(seat)
        blanks.remove(played)
        for other in possible:  # It may have been one of these instead, so claim no more of them.
            other.never &= played.never

    def _reshuffle(self, pile: list[Card], stock: list[int]) -> None:
        """The new stock is cards that everyone has seen, so no card already out is among them."""
        pack = self.pack
        buried = pack.mask(pile[:-1], pack.all)
        some = sum(copies for copies in pack.copies.values() if copies & buried)
        every = sum(copies for copies in pack.copies.values() if not copies & ~buried)
        for seat in range(len(self.blanks)):
            self._mark(seat, never=every)
        # The draw that emptied the old stock is reported after the reshuffle.
        stock[:] = [~some] * (len(pile) - 1) + [never | every for never in stock]
        del pile[:-1]
