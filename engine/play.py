"""Making a move: a position goes in, and a new position comes out with what happened."""

from engine.cards import EIGHT, Card, Cards
from engine.moves import Action, Event, Happened, IllegalMove, Move
from engine.round import Round, without
from engine.rules import DRAW_LIMITS
from engine.shuffle import shuffle

CAUGHT_CARDS = 2


def play(round: Round, move: Move) -> tuple[Round, list[Event]]:
    """Raises `IllegalMove` unless `round.refusal` allows the move."""
    if refusal := round.refusal(move):
        raise IllegalMove(refusal)
    turn = _Turn(round, move.seat)
    turn.make(move)
    return turn.position(), turn.events


class _Turn:
    """One legal move in the making, on a copy of the position that can be changed."""

    def __init__(self, round: Round, seat: int) -> None:
        self.before, self.rules, self.seat = round, round.rules, seat
        self.hands, self.stock, self.discard = list(round.hands), round.stock, round.discard
        self.suit, self.turn, self.direction = round.suit, round.turn, round.direction
        self.naming, self.owed, self.passes = round.naming, round.owed, round.passes
        self.exposed, self.called, self.reshuffles = round.exposed, round.called, round.reshuffles
        self.events: list[Event] = []

    def position(self) -> Round:
        return Round(
            self.rules,
            tuple(self.hands),
            self.stock,
            self.discard,
            self.suit,
            self.turn,
            self.direction,
            self.naming,
            self.owed,
            self.passes,
            self.exposed,
            self.called,
            self.before.secret,
            self.reshuffles,
        )

    def make(self, move: Move) -> None:
        if self.exposed is not None and move.action in (Action.PLAY, Action.DRAW, Action.PASS):
            self.catch(by=None)
        match move.action:
            case Action.PLAY:
                self.play_from_hand(move.cards)
            case Action.DRAW if self.owed:
                self.penalise(self.seat)
                self.end()
            case Action.DRAW:
                self.draw()
            case Action.SUIT if move.suit:
                self.events.append(Event(Happened.NAMED, self.seat, suit=move.suit))
                self.suit, self.naming = move.suit, False
                self.end()
            case Action.PASS:
                self.events.append(Event(Happened.PASSED, self.seat))
                self.end(passes=self.passes + 1)
            case Action.CALL:
                self.events.append(Event(Happened.CALLED, self.seat))
                if self.exposed == self.seat:
                    self.exposed = None
                else:
                    self.called = True
            case Action.CATCH:
                self.catch(by=self.seat)

    def play_from_hand(self, cards: Cards) -> None:
        hand = self.hands[self.seat] = without(self.hands[self.seat], cards)
        if len(hand) == 1 and self.rules.last_card and not self.called:
            self.exposed = self.seat
        self.lay(cards, Happened.PLAYED)

    def lay(self, cards: Cards, how: Happened) -> None:
        top = cards[-1]
        effect = self.rules.effect(top)
        self.events.append(Event(how, self.seat, cards))
        self.discard += cards
        self.suit = top.suit or self.suit
        self.owed += effect.penalty * len(cards)
        if not self.hands[self.seat]:
            if self.owed:
                self.penalise(self.after(1))
            self.turn, self.called = None, False
        elif top.rank == EIGHT:
            self.naming = True
        elif effect.penalty and self.rules.stacking:
            self.events.append(Event(Happened.OWES, self.after(1), number=self.owed))
            self.end()
        elif effect.penalty:
            self.penalise(self.after(1))
            self.end(steps=2)
        elif effect.skips or (effect.reverses and len(self.hands) == 2):
            skips = min(len(cards), len(self.hands) - 1)
            self.events += (Event(Happened.SKIPPED, self.after(n + 1)) for n in range(skips))
            self.end(steps=skips + 1)
        else:
            if effect.reverses and len(cards) % 2:
                self.events.append(Event(Happened.REVERSED, self.seat))
                self.direction = -self.direction
            self.end()

    def draw(self) -> None:
        limit = DRAW_LIMITS[self.rules.draw]
        kept: list[Card] = []
        found = None
        while card := self.next_card():
            if self.rules.draw != "one" and self.before.playable(card):
                found = card
                break
            kept.append(card)
            if len(kept) == limit or (limit is None and not self.stock):
                break
        if kept or not found:
            self.give(Happened.DREW, self.seat, tuple(kept))
        if found:
            self.lay((found,), Happened.PLAYED_DRAWN)
        else:
            self.end()

    def penalise(self, seat: int) -> None:
        self.give(Happened.PENALISED, seat, self.next_cards(self.owed))
        self.owed = 0

    def catch(self, by: int | None) -> None:
        assert self.exposed is not None
        self.give(Happened.CAUGHT, self.exposed, self.next_cards(CAUGHT_CARDS), by)
        self.exposed = None

    def end(self, steps: int = 1, passes: int = 0) -> None:
        self.turn = None if passes == len(self.hands) else self.after(steps)
        self.passes, self.called = passes, False

    def after(self, steps: int) -> int:
        return (self.seat + steps * self.direction) % len(self.hands)

    def next_card(self) -> Card | None:
        if not self.stock:
            if not self.position().can_draw:
                return None
            self.events.append(Event(Happened.RESHUFFLED, self.seat))
            label = f"reshuffle {self.reshuffles}"
            self.stock = shuffle(self.discard[:-1], self.before.secret, label)
            self.discard, self.reshuffles = self.discard[-1:], self.reshuffles + 1
        card, self.stock = self.stock[0], self.stock[1:]
        return card

    def next_cards(self, number: int) -> Cards:
        return tuple(card for _ in range(number) if (card := self.next_card()))

    def give(self, why: Happened, seat: int, cards: Cards, by: int | None = None) -> None:
        self.events.append(Event(why, seat, cards, len(cards), by=by))
        self.hands[seat] += cards
