"""A player's private panel: their seat in the lobby, their hand, and its questions."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.tables.table import TableView
from bot.ui.components import (
    GOLD,
    GREY,
    Part,
    Screen,
    button,
    divider,
    press,
    row,
    rows,
    small,
    text,
    uploaded,
)
from bot.ui.screens import log
from bot.ui.screens.table import (
    absence,
    catch_button,
    in_force,
    join_button,
    stock,
    top_card,
    until,
)
from bot.ui.wording import Wording, emoji_name
from engine import Action, Card, Cards, Suit, View
from engine.cards import EIGHT, sort
from engine.round import without

MOST_BUTTONS = 25
ROOMY_BUTTONS = 20
LOG_LINES = 12


class Page(NamedTuple):
    """A question that a hand asks in place of showing its cards. It lapses with its decision."""

    name: str  # "pick" asks which cards go along, and "name" asks for the suit.
    decision: int
    cards: str = ""  # Those chosen so far, as in a `custom_id`. None is played before the answer.


def read_cards(notation: str) -> Cards:
    return tuple(map(Card, notation.split("."))) if notation else ()


def panel(
    say: Wording, table: TableView, page: Page | None = None, notice: str | None = None
) -> Screen:
    player, seat = table.player(table.viewer), table.seat_of(table.viewer)
    warning = notice and f"⚠️ {notice}"
    refresh = button(say("Refresh"), press("refresh", table.id))
    if table.ending:
        return Screen([text(warning, _farewell(say, table)), row(refresh)], GREY)
    if not player or player.left:
        words = say("You are not in this match. Join to be dealt in.")
        if seat is not None:
            words = say("You left, and a computer plays your hand. Join to take it back.")
        return Screen([text(warning, words), row(join_button(say, table), refresh)], GREY)
    if seat is None or not table.round:
        words = say("**You're in.** Your cards will appear here at the deal.")
        if table.round_number:
            words = say("**You're in** from the next round, starting on the highest total.")
        return Screen([text(warning, words), row(refresh)], GREY)
    return _Hand(say, table, table.round, warning).screen(page, refresh, player.away)


class _Hand:
    """Draws the hand of someone who is dealt in, from their own view alone."""

    def __init__(self, say: Wording, table: TableView, view: View, warning: str | None) -> None:
        self.say, self.table, self.view, self.warning = say, table, view, warning
        self.plays = {move.cards for move in view.moves if move.action is Action.PLAY}
        self.actions = {move.action for move in view.moves}

    def screen(self, page: Page | None, refresh: Part, away: bool) -> Screen:
        say, view = self.say, self.view
        mine = view.turn == view.seat
        first: Part | None = button(say("Back"), press("back", self.table.id))
        if mine and view.naming:
            parts, first = self.suits(()), None
        elif page and page.decision == self.table.decision and self.legal(read_cards(page.cards)):
            parts = (self.suits if page.name == "name" else self.mates)(read_cards(page.cards))
        else:
            parts, first = self.cards(away), self.draw_button()
        call = button(say("Last card!"), self.press("call"), ButtonStyle.success)
        calling = call if Action.CALL in self.actions else None
        controls = row(first, refresh, catch_button(say, self.table), calling)
        return Screen([*parts, controls], GOLD if mine else GREY)

    def cards(self, away: bool) -> list[Part]:
        say, table, view = self.say, self.table, self.view
        playable = {cards[0] for cards in self.plays}
        overflows = len(view.hand) > MOST_BUTTONS
        shown = sort(playable) if overflows else view.hand
        buttons = [
            self.card_button(card, place, card in playable) for place, card in enumerate(shown)
        ]
        happened = log.last_lines(say, table, view, LOG_LINES, log.last_turn(view))
        head = top_card(say, view, self.warning, *self.heading(away, bool(playable)))
        listed = self.listed(view.hand) if overflows else None
        news = text(self.forfeit() or self.last_round(), self.others(), log.quoted(happened))
        if len(buttons) > ROOMY_BUTTONS:  # With no component to spare.
            return [head, text(listed, news["content"]), *rows(buttons, 5)]
        # Rows of four wrap evenly on a phone.
        return [head, news, divider(), *([text(listed)] if listed else []), *rows(buttons, 4)]

    def heading(self, away: bool, can_play: bool) -> Sequence[str | None]:
        say, table, view = self.say, self.table, self.view
        on_top = say("On top: {card}", card=in_force(say, view))
        if away:
            return "### " + say("You are away"), say("Press anything to play on."), on_top
        if view.turn != view.seat:
            assert table.on_turn
            return "### " + say("{name} to play", name=say.name(table.on_turn)), on_top
        return "## " + say("Your turn"), on_top, self.advice(can_play), small(until(table))

    def advice(self, can_play: bool) -> str:
        say, view = self.say, self.view
        if view.owed and can_play:
            return say.plural(
                "Stack another {rank}, or draw **{n} card**.",
                "Stack another {rank}, or draw **{n} cards**.",
                view.owed,
                rank=say.rank(view.top),
            )
        if view.owed:
            return say.plural("Draw **{n} card**.", "Draw **{n} cards**.", view.owed)
        if Action.PASS in self.actions:
            return say("Nothing fits and there is nothing to draw, so pass.")
        if not can_play:
            return say("Nothing fits, so draw.")
        if view.top.rank == EIGHT:
            return say("Play {suit} or an eight.", suit=say.suit(view.suit))
        rank = say.rank(view.top)
        return say("Play {suit}, another {rank} or an eight.", suit=say.suit(view.suit), rank=rank)

    def forfeit(self) -> str | None:
        say = self.say
        if not self.table.lone_seat:
            return None
        return say("**Everyone else has left.** Finish the round, or `/crazy8 stop`, to win.")

    def last_round(self) -> str | None:
        """The summary is public, but may be off the screen by the time its cost matters."""
        say, table, view = self.say, self.table, self.view
        assert view.seat is not None
        scored, number = table.scored, table.seated[view.seat]
        if not scored or number not in scored.players or log.last_turn(view):
            return None
        cost = scored.costs[scored.players.index(number)]
        if not cost:
            return say("You won round {number}.", number=scored.number)
        return say.plural(
            "Round {number} cost you {n} point.",
            "Round {number} cost you {n} points.",
            cost,
            number=scored.number,
        )

    def others(self) -> str | None:
        """Everyone else's card count, in the order that they play."""
        say, view = self.say, self.view
        assert view.seat is not None
        size = len(view.counts)
        seats = [(view.seat + step * view.direction) % size for step in range(1, size)]
        counts = ", ".join(
            f"{say.name(self.table.at(s))} **{view.counts[s]}**{absence(say, self.table.at(s))}"
            for s in seats
        )
        total = say("Your total: {n}", n=view.totals[view.seat])
        held = say("Cards held: {counts}", counts=counts)
        return f"{small(held)}\n{small(total, stock(say, view))}"

    def suits(self, eights: Cards) -> list[Part]:
        """With no `eights`, the eight is already on the table."""
        say, left = self.say, without(self.view.hand, eights)
        held = [f"{say.suit(suit)}: {sum(card.suit is suit for card in left)}" for suit in Suit]
        buttons = [
            button(
                say.suit_name(suit),
                self.press("play", ".".join(eights), suit)
                if eights
                else self.press("suit", "", suit),
                ButtonStyle.primary,
                emoji=uploaded(say.emoji, emoji_name(suit)),
            )
            for suit in Suit
        ]
        what = (
            say("You are playing {cards}.", cards=say.cards(eights))
            if eights
            else say("You have played {cards}.", cards=say.card(self.view.top))
        )
        head = text(self.warning, "## " + say("Name a suit"), what, small(until(self.table)))
        counts = text(small(say("You hold:")), " · ".join(held[:2]), " · ".join(held[2:]))
        return [head, divider(), counts, divider(), *rows(buttons, 2)]

    def mates(self, cards: Cards) -> list[Part]:
        """The cards so far; all of the rank, with each possible top; or one more."""
        say = self.say
        rank = tuple(card for card in self.view.hand if card.rank == cards[0].rank)
        spare = without(rank, cards)
        everything = {play[-1]: play for play in sorted(self.plays) if sort(play) == rank}
        offers = dict.fromkeys([cards, *(everything[top] for top in sort(everything) if spare)])
        if cards[0].rank == EIGHT:  # The suit is named, so it matters not which is on top.
            offers = dict.fromkeys(list(offers)[:2])
        plays = [
            button(
                say("Play {cards}", cards=" ".join(map(say.label, play))),
                self.finish(play),
                ButtonStyle.primary,
            )
            for play in offers
        ]
        adds = [
            button(f"+ {say.label(card)}", self.press("pick", ".".join((*cards, card))))
            for card in dict.fromkeys(spare)
            if len(rank) > 2
        ]
        head = top_card(
            say,
            self.view,
            self.warning,
            "## " + say("Play more than one?"),
            say("On top: {card}", card=in_force(say, self.view)),
            small(until(self.table)),
        )
        words = text(
            self.listed(self.view.hand), small(say("The last card on a button ends on top."))
        )
        return [head, divider(), words, *rows(plays, 2), *rows(adds, 4)]

    def card_button(self, card: Card, place: int, playable: bool) -> Part:
        has_mates = any(len(play) > 1 and play[0] == card for play in self.plays)
        action = self.press("pick", card) if has_mates else self.finish((card,))
        return button(
            self.say.label(card),
            f"{action}#{place}",  # Two decks hold twins, and ids must differ.
            ButtonStyle.primary if playable else ButtonStyle.secondary,
            enabled=playable,
            emoji=uploaded(self.say.emoji, emoji_name(card)),
        )

    def draw_button(self) -> Part:
        say = self.say
        if Action.PASS in self.actions:
            return button(say("Pass"), self.press("pass"), ButtonStyle.primary)
        legal = Action.DRAW in self.actions
        style = ButtonStyle.primary if legal and not self.plays else ButtonStyle.secondary
        return button(say("Draw"), self.press("draw"), style, enabled=legal)

    def finish(self, cards: Cards) -> str:
        """The press that plays these cards, by way of the suit prompt if they need it."""
        names_suit = cards[0].rank == EIGHT and len(cards) < len(self.view.hand)
        return self.press("name" if names_suit else "play", ".".join(cards))

    def legal(self, cards: Cards) -> bool:
        in_order = (cards[0], *sort(cards[1:-1]), cards[-1]) if len(cards) > 1 else cards
        return in_order in self.plays

    def listed(self, cards: Cards) -> str:
        say = self.say
        return say("Your hand: {cards}", cards=" ".join(map(say.label, cards)))

    def press(self, action: str, *arguments: object) -> str:
        return press(action, self.table.id, self.table.decision, *arguments)


def _farewell(say: Wording, table: TableView) -> str:
    number = table.number_of(table.viewer)
    if not table.counts or number not in table.places or number is None:
        return say("This match is over. Start another with `/crazy8 start`.")
    place = table.places[number]
    if place == 1:
        return say("🏆 **You won!** The standings are in the channel.")
    return say(
        "The match is over. Your place: **{place}** of {players}.",
        place=place,
        players=len(table.places),
    )
