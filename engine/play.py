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
    return turn.round, turn.events


class _Turn:
    """One legal move in the making."""

    def __init__(self, round: Round, seat: int) -> None:
        self.round = round
        self.seat = seat
        self.events: list[Event] = []

    def make(self, move: Move) -> None:
        if move.action in (Action.PLAY, Action.DRAW, Action.PASS):
            self.catch(by=None)
        match move.action:
            case Action.PLAY:
                self.play_from_hand(move.cards)
            case Action.SUIT if move.suit:
                self.events.append(Event(Happened.NAMED, self.seat, suit=move.suit))
                self.round = self.round._replace(suit=move.suit, naming=False)
                self.end()
            case Action.DRAW if self.round.owed:
                self.penalise(self.seat)
                self.end()
            case Action.DRAW:
                self.draw()
            case Action.PASS:
                self.events.append(Event(Happened.PASSED, self.seat))
                self.end(passes=self.round.passes + 1)
            case Action.CALL:
                self.events.append(Event(Happened.CALLED, self.seat))
                ahead = self.round.exposed != self.seat
                self.round = (
                    self.round._replace(called=True) if ahead else self.round._replace(exposed=None)
                )
            case Action.CATCH:
                self.catch(by=self.seat)

    def play_from_hand(self, cards: Cards) -> None:
        hand = without(self.round.hands[self.seat], cards)
        self.hold(self.seat, hand)
        if len(hand) == 1 and self.round.rules.last_card and not self.round.called:
            self.round = self.round._replace(exposed=self.seat)
        self.lay(cards, Happened.PLAYED)

    def lay(self, cards: Cards, how: Happened) -> None:
        round, top = self.round, cards[-1]
        effect = round.rules.effect(top)
        self.events.append(Event(how, self.seat, cards))
        self.round = round._replace(
            discard=round.discard + cards,
            suit=top.suit or round.suit,
            owed=round.owed + effect.penalty * len(cards),
        )
        if not round.hands[self.seat]:
            if self.round.owed:
                self.penalise(self.after(1))
            self.round = self.round._replace(turn=None, exposed=None, called=False)
        elif top.rank == EIGHT:
            self.round = self.round._replace(naming=True)
        elif effect.penalty and round.rules.stacking:
            self.events.append(Event(Happened.OWES, self.after(1), number=self.round.owed))
            self.end()
        elif effect.penalty:
            self.penalise(self.after(1))
            self.end(steps=2)
        elif effect.skips or (effect.reverses and len(round.hands) == 2):
            skips = min(len(cards), len(round.hands) - 1)
            self.events += (Event(Happened.SKIPPED, self.after(n + 1)) for n in range(skips))
            self.end(steps=skips + 1)
        else:
            if effect.reverses and len(cards) % 2:
                self.events.append(Event(Happened.REVERSED, self.seat))
                self.round = self.round._replace(direction=-round.direction)
            self.end()

    def draw(self) -> None:
        rule = self.round.rules.draw
        limit = DRAW_LIMITS[rule]
        kept: list[Card] = []
        found = None
        while card := self.next_card():
            if rule != "one" and self.round.playable(card):
                found = card
                break
            kept.append(card)
            if len(kept) == limit or (limit is None and not self.round.stock):
                break
        if kept or not found:
            self.give(Happened.DREW, self.seat, tuple(kept))
        if found:
            self.lay((found,), Happened.PLAYED_DRAWN)
        else:
            self.end()

    def penalise(self, seat: int) -> None:
        self.give(Happened.PENALISED, seat, self.next_cards(self.round.owed))
        self.round = self.round._replace(owed=0)

    def catch(self, by: int | None) -> None:
        if (seat := self.round.exposed) is not None:
            self.give(Happened.CAUGHT, seat, self.next_cards(CAUGHT_CARDS), by)
            self.round = self.round._replace(exposed=None)

    def end(self, steps: int = 1, passes: int = 0) -> None:
        turn = None if passes == len(self.round.hands) else self.after(steps)
        self.round = self.round._replace(turn=turn, passes=passes, called=False)

    def after(self, steps: int) -> int:
        return (self.seat + steps * self.round.direction) % len(self.round.hands)

    def next_card(self) -> Card | None:
        round = self.round
        if not round.can_draw:
            return None
        if not round.stock:
            self.events.append(Event(Happened.RESHUFFLED, self.seat))
            round = round._replace(
                stock=shuffle(round.discard[:-1], round.secret, f"reshuffle {round.reshuffles}"),
                discard=round.discard[-1:],
                reshuffles=round.reshuffles + 1,
            )
        self.round = round._replace(stock=round.stock[1:])
        return round.stock[0]

    def next_cards(self, number: int) -> Cards:
        return tuple(card for _ in range(number) if (card := self.next_card()))

    def give(self, why: Happened, seat: int, cards: Cards, by: int | None = None) -> None:
        self.events.append(Event(why, seat, cards, len(cards), by=by))
        self.hold(seat, self.round.hands[seat] + cards)

    def hold(self, seat: int, hand: Cards) -> None:
        hands = self.round.hands
        self.round = self.round._replace(hands=(*hands[:seat], hand, *hands[seat + 1 :]))
