"""A hand of any size can be played in full, within Discord's limits."""

from dataclasses import replace
from random import Random

import pytest

from crazy8.tables.commands import Reason
from crazy8.tables.player import Player
from crazy8.tables.table import Table
from crazy8.ui.emoji import DRAWINGS
from crazy8.ui.screens.hand import read_cards
from crazy8.ui.screens.pages import Page
from crazy8.ui.screens.refusals import refusal
from crazy8.ui.views import editing
from crazy8.ui.wording import Wording
from engine import GAMES, PRESETS, Action, Card, Event, Happened, Match, Round, Rules, Suit
from engine.cards import DECK, sort
from engine.round import pack
from tests.engine.positions import SECRET, random_rules
from tests.standin import limits
from tests.standin.world import COMPONENTS_V2
from tests.ui.wording import ID, NAME, panel

LANGUAGES = ("en", "cs", "de", "es", "fr", "nl", "pt_BR")
EMOJI = dict.fromkeys(DRAWINGS, ID)
EVERYTHING_FITS = Rules(game="pesten", multiples=True)


def position(rules, seats, size, rng):
    """User 1 is to move, and has just drawn most of a hand of this size."""
    cards = list(pack(rules, seats))
    rng.shuffle(cards)
    top = max(cards, key=lambda card: rules.power(card).opens * rng.random())
    cards.remove(top)
    others = [(cards.pop(),) for _ in range(seats - 1)]
    hand, stock = tuple(cards[:size]), tuple(cards[size:])
    match = Match.start(seats, SECRET, rules)
    round = Round(rules, (hand, *others), stock, (top,), top.suit or Suit.CLUBS, turn=0)
    match = match._replace(
        round=round._replace(levels=match.round.levels, exposed=1 if rules.last_card else None),
        events=(*match.events, Event(Happened.PAID, 0, hand, len(hand))),
    )
    players = tuple(Player(seat + 1, NAME, dealt=True) for seat in range(seats))
    return Table(id=ID, rules=rules, turn_seconds=30, players=players, match=match, decision=99_999)


def accepted(screen):
    """Its controls. Raises if Discord's limits would refuse it."""
    components = editing(screen)["view"].to_components()
    empty = {"content": "", "embeds": [], "attachments": []}
    return limits.check(empty | {"components": components, "flags": COMPONENTS_V2}, {ID})[1]


def offered(say, table):
    """Every play that some run of presses makes. Each screen on the way is held to the limits."""
    notice = max((refusal(say, reason) for reason in Reason), key=len)
    plays, seen, waiting = set(), {None}, [None]
    while waiting:
        controls = accepted(panel(say, table, 1, waiting.pop(), notice=notice))
        for control in (control for control in controls if not control["disabled"]):
            _, action, _, *rest = control["custom_id"].partition("#")[0].split(":")
            page = None
            if action == "play":
                plays.add(read_cards(rest[1]))
            elif action == "page" and rest[0] != "more":
                page = Page(rest[0], table.decision)
            elif action in ("pick", "name"):
                page = Page(action, table.decision, ".".join(outcome(read_cards(rest[1]), True)))
            if page not in seen:
                seen.add(page)
                waiting.append(page)
    return plays


def outcome(cards, with_first=False):
    """The order under the top card changes nothing, once the first card has been allowed."""
    first = with_first and len(cards) > 1
    return (*cards[:first], *sort(cards[first:-1]), cards[-1])


def check(table, rng):
    say = Wording(rng.choice(LANGUAGES), EMOJI, in_words=rng.random() < 0.5)
    view = table.match.view(0)

    def effect(cards):  # Under a named suit, it makes no difference which of them is on top.
        named = all(view.power(card).names_suit for card in cards)
        return sort(cards) if named else outcome(cards)

    legal = {move.cards for move in view.moves if move.action is Action.PLAY}
    plays = offered(say, table)
    assert {outcome(cards, True) for cards in plays} <= legal
    assert set(map(effect, plays)) == set(map(effect, legal))


@pytest.mark.parametrize("seed", range(40))
def test_every_legal_play_of_any_hand_can_be_pressed(seed):
    rng = Random(seed)
    seats = rng.choice([2, 5, 10])
    rules = GAMES["pesten"] if seed % 4 == 0 else random_rules(rng, seats)
    most = 40 if rules.multiples else len(pack(rules, seats))  # Sets have a test of their own.
    check(position(rules, seats, rng.randint(1, most), rng), rng)


@pytest.mark.parametrize("language", LANGUAGES)
def test_two_whole_decks_fit_a_message_in_words(language):
    table = position(EVERYTHING_FITS, 10, 108, Random(1))
    for page in (None, Page("pick", table.decision, "QD"), Page("name", table.decision, "JD")):
        accepted(panel(Wording(language, in_words=True), table, 1, page))


def test_every_set_of_one_rank_from_two_decks_can_be_pressed():
    table = position(PRESETS["party"], 10, 30, Random(1))
    tens = tuple(card for card in DECK if card.rank == "10") * 2
    round = table.match.round
    round = round._replace(hands=((*tens, Card("3C")), *round.hands[1:]), discard=(Card("9H"),))
    check(
        replace(table, match=table.match._replace(round=round._replace(suit=Suit.HEARTS))),
        Random(1),
    )


async def test_a_hand_of_forty_on_a_joker_is_played_a_suit_at_a_time(room):
    ann, _ = await room.deal(2, rules="pesten")
    await room.rig(" ".join(DECK[:40]), "KC QC", top="JC", stock="5C")

    def on_a_joker(table, now):
        round = table.match.round._replace(discard=(Card("RJ"),))
        return replace(table, match=table.match._replace(round=round), decision=table.decision + 1)

    await room.change(on_a_joker)
    hand = await room.command(ann, "hand")
    assert len(hand.playable) == 13 and "Clubs (1)" in hand.enabled
    await room.press(ann, "Diamonds (13)")
    await room.press(ann, "4♦")
    assert room.held().match.round.top == "4D"


async def test_a_round_that_the_limit_blocked_says_so(room):
    ann, _ = await room.deal(2, rules="quick")
    await room.change(lambda table, now: replace(table, match=table.match.at_limit()))
    assert "blocked by the move limit" in room.standings().text
    assert "blocked by the move limit" in (await room.press(ann, "Last round")).text
