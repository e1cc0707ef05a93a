"""A player's cards, and the questions that a play may ask. It all fits a phone's screen."""

from collections import Counter
from itertools import groupby

from discord import ButtonStyle

from crazy8.tables.table import TableView
from crazy8.ui.components import (
    GOLD,
    GREY,
    Part,
    Screen,
    button,
    dimmed,
    press,
    row,
    rows,
    small,
    text,
    uploaded,
)
from crazy8.ui.screens import account, log
from crazy8.ui.screens.advice import advice, effects, warnings
from crazy8.ui.screens.fitting import ROW_PIXELS, flowed, height
from crazy8.ui.screens.glance import following, heading, nearly_out, to_match
from crazy8.ui.screens.pages import Page, refresh_button
from crazy8.ui.screens.partners import listed_name, side_name
from crazy8.ui.screens.swapping import swap_buttons
from crazy8.ui.screens.table import absence, catch_button, page_button, until, votes
from crazy8.ui.wording import Wording, emoji_name
from engine import Action, Card, Cards, Pending, Scoring, Suit
from engine.cards import sort
from engine.round import without

MOST_BUTTONS = 25
LABEL_LENGTH = 80  # This is Discord's limit, which many cards in words would pass.
CARD_PARTS = 32  # Cards and their rows. The rest of Discord's 40 components are needed.
# A hand of seven has three rows of cards, and this much text keeps it to 400 pixels.
TEXT_PIXELS = 226
TWO_SMALL_LINES = height([small("x")] * 2)


def read_cards(notation: str) -> Cards:
    return tuple(map(Card, notation.split("."))) if notation else ()


def hand(say: Wording, table: TableView, page: Page | None) -> Screen:
    return _Hand(say.playing(table.rules), table).screen(page)


class _Hand:
    """Draws the hand of someone who is dealt in, from their own view alone."""

    def __init__(self, say: Wording, table: TableView) -> None:
        assert table.round and table.round.seat is not None
        self.say, self.table, self.view, self.seat = say, table, table.round, table.round.seat
        self.mine = self.view.turn == self.seat
        self.plays = {move.cards for move in self.view.moves if move.action is Action.PLAY}
        self.actions = {move.action for move in self.view.moves}

    def screen(self, page: Page | None) -> Screen:
        say, table = self.say, self.table
        picked = read_cards(page.cards) if page and page.decision == table.decision else ()
        refresh = refresh_button(say, table)
        if self.mine and self.view.naming:
            parts, controls = self.suits(()), row(refresh)
        elif self.mine and self.view.pending is Pending.SWAP:
            parts, controls = self.swaps((), None), row(refresh)
        elif page and picked and self.legal(picked):
            parts = self.question(page, picked)
            controls = row(button(say("Back"), press("back", table.id)), refresh)
        else:
            parts = self.cards(page.name if page else "")
            controls = row(self.draw_button(), page_button(table, say("More"), "more"), refresh)
        call = button(say("Last card!"), self.press("call"), ButtonStyle.success)
        calls = row(call if Action.CALL in self.actions else None, catch_button(say, table))
        return Screen(
            [*parts, controls, *[calls] * bool(calls["components"])], GOLD if self.mine else GREY
        )

    def question(self, page: Page, cards: Cards) -> list[Part]:
        """The next thing to settle before these cards are played."""
        if page.name != "name":
            return self.mates(cards)
        if self.view.asks_swap(cards) and (page.suit or not self.view.asks_suit(cards)):
            return self.swaps(cards, page.suit)
        return self.suits(cards)

    def cards(self, page: str) -> list[Part]:
        say, table, view = self.say, self.table, self.view
        playable = {cards[0] for cards in self.plays}
        overflows = len(view.hand) > MOST_BUTTONS
        shown, other_suits = self.some_playable(playable, page) if overflows else (view.hand, [])
        buttons = self.card_buttons(shown, playable)
        assert table.on_turn
        title = say("{name} to play", name=say.bold(say.name(table, table.on_turn)))
        if len(grid := flowed(buttons)) + len(buttons) > CARD_PARTS:
            grid = rows(buttons)
        grid += flowed(other_suits)
        above = [*to_match(say, view), self.title(say("Your turn")) if self.mine else title]
        why = account.new_hand(say, table)
        told, level = advice(say, view, table.forced), self.level()
        # Disabled buttons are dim, so a waiting hand is written out too.
        rare = [self.listed() if overflows or not self.mine else None, self.forfeit()]
        others, totals = self.others(), self.totals()
        # A bigger hand or table may be taller, and keeps its news.
        room: float = TEXT_PIXELS + ROW_PIXELS * (3 - (len(grid) if len(buttons) <= 7 else 3))
        room -= height([*above, level])
        room -= min(height([others]), TWO_SMALL_LINES) + min(height([totals]), TWO_SMALL_LINES)
        does, cost, news = self.small_print(room - height([why, told]))
        if height([why, told, does, cost, *news]) > room:
            why, told = small(why), small(told)
        below = [*rare, *votes(say, table), others, totals, cost, *news]
        return [text(*above, why, told, level, does, *below), *grid]

    def some_playable(self, playable: set[Card], page: str) -> tuple[Cards, list[Part]]:
        """These cards if all fit, or else one suit's, with a button for each other suit."""
        if len(playable) <= MOST_BUTTONS:
            return sort(playable), []
        counts = Counter(card.suit for card in playable)
        suits = {f"suit-{suit}": suit for suit in Suit if counts[suit]}
        chosen = suits.get(page) or max(suits.values(), key=counts.__getitem__)
        others = [
            page_button(self.table, f"{self.say.suit_name(suit)} ({counts[suit]})", name)
            for name, suit in suits.items()
            if suit is not chosen
        ]
        return sort(card for card in playable if card.suit in (chosen, None)), others

    def small_print(self, room: float) -> tuple[str | None, str | None, list[str]]:
        """What the playable cards do, what the last round cost, and what has happened since.

        To fit `room` the account is shortened, and then the other two go. The account never does.
        """
        say, view = self.say, self.view
        warned, cost = warnings(say, view) if self.plays else [], small(self.last_round())
        full = small(*warned, *effects(say, view)) if self.plays else None
        for does, paid in ((full, cost), (small(*warned), cost), (small(*warned), None)):
            for news in account.since_last_turn(say, self.table):
                if height([does, paid, *news]) <= room:
                    return does, paid, news
        return does, paid, news

    def totals(self) -> str | None:
        """A private game has no table to show them."""
        say, table, view = self.say, self.table, self.view
        if not table.private or not (table.scored or any(view.totals)):
            return None
        you = say("You")
        # Partners have the same total, so it is given once for each pair.
        seats = range(len(table.pairs) or len(view.totals))
        totals = ", ".join(
            f"{you if seat in (self.seat, view.partner) else side_name(say, table, seat)}"
            f" **{view.totals[seat]}**"
            for seat in seats
        )
        if view.levels:
            return small(say("Levels: {totals}", totals=totals))
        return small(say("Points: {totals}", totals=totals))

    def title(self, words: str) -> str:
        return " · ".join(filter(None, (self.say.bold(words), until(self.table))))

    def level(self) -> str | None:
        say, view = self.say, self.view
        if not view.wild_rank:
            return None
        cards = say.bold(say.ranks(view.wild_rank))
        return small(say("Level {level} · {cards} are wild", level=view.level, cards=cards))

    def forfeit(self) -> str | None:
        say = self.say
        if not self.table.lone_side:
            return None
        if self.table.rules.teams:
            return say("**Your opponents have left.** Finish the round to win.")
        return say("**Everyone else has left.** Finish the round, or `/crazy8 stop`, to win.")

    def last_round(self) -> str | None:
        """What the last round cost, until the player's first move in this one."""
        say, scored, number = self.say, self.table.scored, self.table.seated[self.seat]
        if not scored or number not in scored.players or log.last_turn(self.view):
            return None
        if scored.limit_reached:
            return log.round_result(say, self.table)
        cost = scored.costs[scored.players.index(number)]
        if self.table.rules.scoring is Scoring.COLLECT:
            if not cost:
                return log.round_result(say, self.table)
            return say.plural(
                "Round {number} won you {n} point.",
                "Round {number} won you {n} points.",
                cost,
                number=scored.number,
            )
        if not cost:
            return say("You won round {number}.", number=scored.number)
        return say.plural(
            "Round {number} cost you {n} point.",
            "Round {number} cost you {n} points.",
            cost,
            number=scored.number,
        )

    def others(self) -> str | None:
        """The card count of everyone else who is still in, in the order that they play."""
        say, table, view = self.say, self.table, self.view
        counts = " › ".join(
            listed_name(say, table, table.seated[s])
            + f"\u00a0**{view.counts[s]}**{nearly_out(view, s)}"
            + absence(say, table.at(s))
            for s in following(view)
        )
        if view.turn != self.seat:
            return small(say("After you: {counts}", counts=counts))
        # Translators: the other players in order, each with the number of cards that they hold.
        return small(say("Next: {counts}", counts=counts))

    def suits(self, cards: Cards) -> list[Part]:
        """With no `cards`, the card that names a suit is already on the table."""
        say, left = self.say, without(self.view.hand, cards)
        held = [f"{say.suit(suit)}: {sum(card.suit is suit for card in left)}" for suit in Suit]
        last_step = "name" if cards and self.view.asks_swap(cards) else "play"
        action = (last_step, ".".join(cards)) if cards else ("suit", "")
        buttons = [
            button(
                say.suit_name(suit),
                self.press(*action, suit),
                ButtonStyle.primary,
                emoji=uploaded(say.emoji, emoji_name(suit)),
            )
            for suit in Suit
        ]
        words = text(
            *self.asking(say("Name a suit"), cards),
            small(say("You hold:")),
            " · ".join(held[:2]),
            " · ".join(held[2:]),
        )
        return [words, *rows(buttons, 2)]

    def swaps(self, cards: Cards, suit: Suit | None) -> list[Part]:
        """With no `cards`, the card that swaps is already on the table."""
        say, left = self.say, without(self.view.hand, cards)
        action = self.press("play" if cards else "swap", ".".join(cards), suit or "")
        giving = say.plural("You give away {n} card.", "You give away {n} cards.", len(left))
        rotates = self.view.rules.combined(cards or self.view.waiting, self.view.level).rotates
        words = text(
            *self.asking(say("Swap hands with whom?"), cards),
            small(suit and say.suit(suit), giving),
            small(say("Then every hand passes to the next player.") if rotates else None),
        )
        return [words, *flowed(swap_buttons(say, self.table, action))]

    def asking(self, question: str, cards: Cards) -> list[str | None]:
        """The head of a question about these cards or, with none, about the top card."""
        say, top = self.say, self.view.top
        what = (
            say("You are playing {cards}.", cards=say.labels(cards))
            if cards
            else say("You have played {cards}.", cards=say.label(top))
        )
        card = heading(say, cards[-1] if cards else top)
        return [card, self.title(question), small(what), self.call_first()]

    def mates(self, cards: Cards) -> list[Part]:
        """Offer the cards so far; all of the rank, with each possible top; or one more."""
        say = self.say
        rank = tuple(card for card in self.view.hand if card.rank == cards[0].rank)
        spare = without(rank, cards)
        everything = {play[-1]: play for play in sorted(self.plays) if sort(play) == rank}
        offers = dict.fromkeys([cards, *(everything[top] for top in sort(everything) if spare)])
        if all(self.view.power(card).names_suit for card in rank):  # Any may then be on top.
            offers = dict.fromkeys(list(offers)[:2])
        plays = [
            button(
                say("Play {cards}", cards=say.labels(play))[:LABEL_LENGTH],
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
        words = text(
            *to_match(say, self.view),
            self.title(say("Play more than one?")),
            self.call_first(),
            self.listed(),
            small(say("The last card on a button ends on top.")),
        )
        return [words, *rows(plays, 2), *flowed(adds)]

    def call_first(self) -> str | None:
        return advice(self.say, self.view) if self.view.exposed == self.seat else None

    def card_buttons(self, cards: Cards, playable: set[Card]) -> list[Part]:
        say, buttons = self.say, []
        for place, card in enumerate(cards):
            label, emoji = say.label(card), uploaded(say.emoji, emoji_name(card))
            twins = cards[:place].count(card)  # Two decks hold twins, and ids must differ.
            if card not in playable:
                buttons.append(dimmed(label, f"{card}.{twins}", emoji))
                continue
            has_mates = any(len(play) > 1 and play[0] == card for play in self.plays)
            action = self.press("pick", card) if has_mates else self.finish((card,))
            buttons.append(button(label, f"{action}#{twins}", ButtonStyle.primary, emoji=emoji))
        return buttons

    def draw_button(self) -> Part:
        say = self.say
        if Action.PASS in self.actions:
            return button(say("Pass"), self.press("pass"), ButtonStyle.primary)
        if Action.DRAW not in self.actions:
            return dimmed(say("Draw"), "draw")
        style = ButtonStyle.secondary if self.plays or self.table.forced else ButtonStyle.primary
        return button(say("Draw"), self.press("draw"), style)

    def finish(self, cards: Cards) -> str:
        """The press that plays these cards, by way of a suit and a swap if they need them."""
        asks = self.view.asks_suit(cards) or self.view.asks_swap(cards)
        return self.press("name" if asks else "play", ".".join(cards))

    def legal(self, cards: Cards) -> bool:
        in_order = (cards[0], *sort(cards[1:-1]), cards[-1]) if len(cards) > 1 else cards
        return in_order in self.plays

    def listed(self) -> str:
        say, hand = self.say, self.view.hand
        if len(hand) <= MOST_BUTTONS:
            return say("Your hand: {cards}", cards=say.bold(say.labels(hand)))
        # A line for each suit is shorter, and easier to search.
        lines = [
            f"{say.suit(suit)} {' '.join(say.rank(card.rank) for card in cards)}"
            if suit
            else say.bold(say.labels(tuple(cards)))
            for suit, cards in groupby(hand, lambda card: card.suit)
        ]
        return "\n".join([say("Your hand: {cards}", cards="").rstrip(), *lines])

    def press(self, action: str, *arguments: object) -> str:
        return press(action, self.table.id, self.table.decision, *arguments)
