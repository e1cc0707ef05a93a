"""The eight games: each one's cards, and a test named after each ruling."""

import pytest

from engine import GAMES, Card, Match, Pending, Rules
from engine.round import pack
from tests.engine.positions import SECRET, after, has


def game(name):
    def played(hands, discard, moves, **more):
        return after(hands, discard, moves, game=name, **more)

    return played


collect, countdown, mau_mau, switch, pesten, prsi, last_card, huit = map(game, GAMES)


def starters(name):
    secrets = (bytes([n]) * 16 for n in range(200))
    return [Match.start(2, secret, GAMES[name]).round for secret in secrets]


@pytest.mark.parametrize(
    ("name", "cards", "two", "more"),
    [
        ("collect", 52, 7, 5),
        ("countdown", 52, 8, 8),
        ("mau-mau", 32, 5, 5),
        ("switch", 52, 7, 7),
        ("pesten", 54, 7, 7),
        ("prsi", 32, 4, 4),
        ("last-card", 52, 7, 7),
        ("huit-americain", 52, 8, 8),
    ],
)
def test_each_game_has_its_deck_and_deal_and_seats_ten(name, cards, two, more):
    rules = GAMES[name]
    assert (len(pack(rules, 5)), len(pack(rules, 6))) == (cards, 2 * cards)
    assert Match.start(2, SECRET, rules).view().counts == (two, two)
    assert Match.start(10, SECRET, rules).view().counts == (more,) * 10


# Every game


def test_while_a_penalty_is_pending_only_its_answers_are_legal_and_a_wild_is_no_escape():
    for reply in ("play JH", "play 9H", "pass"):
        has(mau_mau("7H 8C 9C | JH 9H 7S", "KH", f"0 play 7H, 1 {reply}"), refused=1)
    has(mau_mau("7H 8C 9C | JH 9H 7S", "KH", "0 play 7H, 1 play 7S, 0 draw"), counts=[6, 2], turn=1)


def test_while_a_skip_is_pending_only_its_answers_are_legal_and_a_wild_is_no_escape():
    for reply in ("play QH", "play 9H", "draw"):
        has(prsi("AH 8C | QH 9H AS", "KH", f"0 play AH, 1 {reply}"), refused=1)


def test_once_it_is_served_the_top_card_is_ordinary():
    has(prsi("7H 8H 9C | 9S", "KH", "0 play 7H, 1 draw, 0 play 8H"), counts=[1, 3], turn=1)


def test_taking_a_penalty_or_accepting_a_skip_is_always_allowed():
    has(prsi("7H 9C | 7S", "KH", "0 play 7H, 1 draw", must_play=True), counts=[1, 3])
    has(prsi("7H 9C | 7S", "KH", "0 play 7H, 1 draw", stock="", reshuffle=False), turn=0)
    has(prsi("AH 9C | AS", "KH", "0 play AH, 1 pass", must_play=True), turn=0)


def test_after_may_play_only_the_drawn_card_may_be_played_alone():
    def drew(move):
        return mau_mau("9H 10S KC | 8S", "KH", f"0 draw, 0 {move}", stock="10H 8D", multiples=True)

    has(drew("play 10H"), top="10H", turn=1)
    has(drew("pass"), counts=[4, 1], turn=1)
    for move in ("play 9H", "play 10H 10S", "draw"):
        has(drew(move), refused=1)


def test_a_drawn_card_that_does_not_fit_ends_the_turn():
    has(mau_mau("9H | 8S", "KH", "0 draw", stock="10C"), turn=1)


def test_after_again_play_or_draw_as_on_a_fresh_turn():
    has(pesten("7H 9H 4C 5C | 5S", "3H", "0 play 7H, 0 play 9H"), counts=[2, 1], turn=1)
    has(pesten("7H 9H 4C | 5S", "3H", "0 play 7H, 0 draw"), counts=[3, 1], turn=1)
    has(pesten("7H 9H 4C | 5S", "3H", "0 play 7H, 0 play 4C"), refused=1)
    has(pesten("7H 9H 4C | 5S", "3H", "0 play 7H, 0 pass"), refused=1)


def test_the_call_falls_due_when_the_whole_turn_ends():
    has(pesten("7H 9H | 5S", "3H", "0 play 7H, 1 catch"), refused=1)
    has(pesten("7H 9H | 5S", "3H", "0 play 7H, 0 play 9H"), winners=[0])
    has(pesten("7H 9H 4C | 5S", "3H", "0 play 7H, 0 play 9H, 1 catch"), counts=[6, 1])
    stuck = {"stock": "", "reshuffle": False}
    has(pesten("7H 9C | 5S", "3H", "0 play 7H, 0 pass, 0 call", **stuck), turn=1)
    has(pesten("7H 9C | 5S", "3H", "0 call, 0 play 7H, 0 pass, 1 catch", **stuck), refused=3)


@pytest.mark.parametrize("card", ["AH", "2H", "7H", "8H", "JH", "KH", "RJ"])
def test_with_plain_cards_only_going_out_on_a_special_card_is_illegal_so_draw_instead(card):
    has(pesten(f"{card} | 5S", "3H", f"0 play {card}"), refused=0)
    has(pesten(f"{card} | 5S", "3H", "0 draw", stock="4C", must_play=True), counts=[2, 1])


@pytest.mark.parametrize(
    ("name", "ranks"),
    [
        ("switch", "3 5 6 7 9 10 Q K"),
        ("pesten", "3 4 5 6 9 10 Q"),
        ("huit-americain", "3 4 5 6 9 Q K"),
    ],
)
def test_switch_pesten_and_huit_americain_bury_any_special_starter(name, ranks):
    assert {round.top.rank for round in starters(name)} == set(ranks.split())


def test_last_card_buries_no_starter_and_ignores_its_effect():
    rounds = starters("last-card")
    assert len({round.top.rank for round in rounds}) == 13
    assert {(round.pending, *map(len, round.hands)) for round in rounds} == {(None, 7, 7)}


@pytest.mark.parametrize(
    ("name", "wild"), [("collect", "8"), ("countdown", "8"), ("mau-mau", "J"), ("prsi", "Q")]
)
def test_elsewhere_only_a_wild_starter_is_buried(name, wild):
    assert set(GAMES[name].ranks) - {round.top.rank for round in starters(name)} == {wild}


@pytest.mark.parametrize(("play", "card"), [(switch, "JH"), (pesten, "AH"), (huit, "JH")])
def test_between_two_players_a_reverse_still_skips(play, card):
    has(play(f"{card} 3C 4C | 5S", "3H", f"0 play {card}"), turn=0)
    has(play(f"{card} 3C 4C | 5S | 6S | 9S", "3H", f"0 play {card}"), turn=3)


def test_if_everyone_passes_in_a_first_out_game_fewest_cards_wins_ties_shared():
    answer = switch("KC | 3C 5C | 3S", "9H", "0 pass, 1 pass, 2 pass", stock="")
    has(answer, winners=[0, 2], scores=[0, 0, 0], turn=None)


@pytest.mark.parametrize(
    ("play", "cards"),
    [(countdown, 2), (mau_mau, 1), (switch, 2), (pesten, 5), (last_card, 2), (huit, 2)],
)
def test_a_missed_call_costs_what_the_game_says(play, cards):
    has(play("9H QC | 9S", "QH", "0 play 9H, 1 catch"), counts=[1 + cards, 1])


@pytest.mark.parametrize("play", [collect, prsi])
def test_collect_and_prsi_have_no_call(play):
    has(play("9H KC | 9S", "KH", "0 play 9H, 1 catch"), refused=1)


# Winner collects


def test_collect_the_winner_gains_the_other_hands_and_the_highest_total_wins():
    hands = "9H | 8S KS | AC 5C"
    has(collect(hands, "3H", "0 play 9H", scores=[83, 9, 0]), scores=[149, 9, 0], winners=[])
    has(collect(hands, "3H", "0 play 9H", scores=[84, 9, 0]), scores=[150, 9, 0], winners=[0])
    has(collect(hands, "3H", "0 play 9H", target=50), winners=[0])


def test_collect_draws_until_one_fits():
    has(collect("9C | 5S", "3H", "0 draw", stock="4C 5C 6H 7C"), top="6H", counts=[3, 1])


def test_collect_a_final_cards_effect_is_void():
    has(collect("2H | 5S", "3H", "0 play 2H", draw_twos=True), counts=[0, 1], scores=[5, 0])


def test_collect_in_a_blocked_round_the_lowest_hand_gains_its_difference_from_each_other():
    has(collect("2C | 5S | KS", "3H", "0 pass, 1 pass, 2 pass", stock=""), scores=[11, 0, 0])


def test_collect_tied_lowest_hands_each_gain():
    has(collect("2C | 2S | KS", "3H", "0 pass, 1 pass, 2 pass", stock=""), scores=[8, 8, 0])


# Countdown


def test_countdown_your_levels_rank_is_wild_for_you_only():
    has(countdown("5S 9C 4C | 5S", "3H", "0 play 5S, 0 suit C", scores=[5, 8]), suit="C", turn=1)
    has(countdown("8S 9C 4C | 5S", "3H", "0 play 8S", scores=[5, 8]), refused=0)
    has(countdown("8H 9C 4C | 5S", "3H", "0 play 8H", scores=[5, 8]), turn=1)


def test_countdown_after_a_wild_only_the_named_suit_or_your_own_wild_follows():
    def reply(card):
        moves = f"0 play 5S, 0 suit C, 1 play {card}"
        return countdown("5S 9C 4C | 5D 5C 7D KC", "3H", moves, scores=[5, 7])

    has(reply("5D"), refused=2)
    for card in ("5C", "7D", "KC"):
        has(reply(card), top=card)
    has(countdown("5D 4C | 9S", "5S", "0 play 5D", suit="C", scores=[7, 4]), refused=0)


def test_countdown_a_wild_keeps_its_other_effect():
    moves = "0 play 2S, 0 suit C, 1 draw"
    has(countdown("2S 9C 4C | 5S", "3H", moves, scores=[2, 8]), counts=[2, 3], suit="C", turn=0)


def test_countdown_a_wild_two_is_answered_only_by_a_two_of_the_named_suit_or_another_wild_two():
    def reply(moves, level):
        moves = f"0 play 2S, 0 suit C, {moves}, 0 draw"
        return countdown("2S 9C 4C | 2D 2C 8C", "3H", moves, scores=[2, level])

    has(reply("1 play 2D", 8), refused=2)
    has(reply("1 play 8C", 8), refused=2)
    has(reply("1 play 2C", 8), counts=[6, 2])
    has(reply("1 play 2D, 1 suit H", 2), counts=[6, 2], suit="H")


def test_countdown_the_queen_of_spades_stands_alone():
    has(countdown("QS 9C 4C | QS 2S", "3S", "0 play QS"), counts=[2, 7], turn=0)
    has(countdown("2S 9C 4C | QS 5D", "3S", "0 play 2S, 1 play QS"), refused=1)
    has(countdown("QH 9C 4C | 5D", "3H", "0 play QH"), counts=[2, 1], turn=1)


def test_countdown_at_level_one_aces_are_wild():
    has(countdown("AS 9C 4C | 5S", "3H", "0 play AS, 0 suit D", scores=[1, 8]), suit="D")


def test_countdown_going_out_lowers_your_level_and_deals_that_many_and_the_first_to_zero_wins():
    has(countdown("9H | 5S", "3H", "0 play 9H"), scores=[7, 8], counts=[7, 1], turn=1, winners=[])
    has(countdown("9H | 5S", "3H", "0 play 9H", scores=[1, 1]), scores=[0, 1], winners=[0])


def test_countdown_the_card_that_empties_your_hand_acts_at_your_old_level_before_the_new_cards():
    has(countdown("8S | 5S", "3H", "0 play 8S, 0 suit D"), suit="D", scores=[7, 8], counts=[7, 1])
    has(countdown("7H | 5S", "3H", "0 play 7H"), scores=[7, 8], turn=1)
    has(countdown("JH | 5S", "3H", "0 play JH"), counts=[7, 1], turn=0)
    answer = countdown("QS | 5S", "3S", "0 play QS", scores=[2, 8], stock="3C 4C 5C 6C 7C KD")
    assert answer["hands"][0] == ["KD"]


def test_countdown_if_too_few_remain_take_what_there_is():
    has(countdown("9H | 5S", "3H", "0 play 9H", stock="4C"), counts=[2, 1], scores=[7, 8], turn=1)
    has(countdown("9H | 5S", "3H", "0 play 9H", stock="", reshuffle=False), winners=[0])


@pytest.mark.parametrize("level", [8, 3, 1])
def test_countdown_the_call_applies_at_every_level(level):
    has(countdown("9H KC | 5S", "3H", "0 play 9H, 1 catch", scores=[level, 8]), counts=[3, 1])


# Mau-Mau


def test_mau_mau_a_jack_is_wild_but_not_on_a_jack():
    has(mau_mau("JS 9C 8C | JC", "KH", "0 play JS, 0 suit C, 1 play JC"), refused=2)


def test_mau_mau_an_eight_is_unanswerable():
    has(mau_mau("8H 9C KC | 8S | 9S", "KH", "0 play 8H"), turn=2)


def test_mau_mau_has_its_own_values_and_going_out_on_a_jack_doubles_them():
    has(mau_mau("9H | 7S 8S 10S JS QS KS AS", "KH", "0 play 9H"), scores=[0, 63])
    has(mau_mau("JH | 7S 8S 10S JS QS KS AS", "KH", "0 play JH"), scores=[0, 126], winners=[0])


def test_mau_mau_has_one_call_at_one_card():
    has(mau_mau("8H 9H | 7S", "KH", "0 play 8H, 0 call, 0 play 9H"), counts=[0, 1], turn=None)
    has(mau_mau("9H | 7S", "KH", "0 call"), refused=0)


def test_mau_mau_a_final_seven_is_drawn_before_scoring():
    has(mau_mau("7H | 7S", "KH", "0 play 7H", stock="AS KS"), scores=[0, 22], turn=None)


# Switch


def test_switch_twos_and_fours_never_answer_each_other():
    has(switch("2H 9C KC | 4H 5S", "3H", "0 play 2H, 1 play 4H"), refused=1)
    has(switch("4H 9C KC | 2H 5S", "3H", "0 play 4H, 1 play 2H"), refused=1)
    has(switch("4H 9C KC | 4S 5S 6S", "3H", "0 play 4H, 1 play 4S, 0 draw"), counts=[10, 2])


def test_switch_plays_a_drawn_card_that_fits_and_is_won_by_the_first_out():
    has(switch("9C | 5S", "3H", "0 draw", stock="9H"), top="9H", turn=1)
    has(switch("AC | 5S", "3H", "0 play AC"), scores=[0, 0], winners=[0])


# Pesten


def test_pesten_once_a_jokers_penalty_is_drawn_any_card_follows():
    has(pesten("BJ 9C 4C | 5S", "3H", "0 play BJ, 1 play 5S"), refused=1)
    has(pesten("BJ 9C 4C | 5S", "3H", "0 play BJ, 1 draw, 1 play 5S"), counts=[2, 5], suit="S")


def test_pesten_a_jack_on_a_jack_is_allowed():
    has(pesten("JS 9C 4C | JD 5S 6S", "3H", "0 play JS, 0 suit C, 1 play JD"), top="JD")


def test_pesten_twos_and_jokers_mix_and_after_drawing_you_still_take_your_turn():
    moves = "0 play 2H, 1 play BJ, 0 play 2C, 1 draw"
    has(pesten("2H 2C 9C 4C | BJ 5S 6S", "3H", moves), counts=[2, 11], turn=1)


# Prší


def test_prsi_accepting_an_ace_draws_nothing():
    has(prsi("AH 9C | 9S | 8S", "KH", "0 play AH, 1 pass"), counts=[1, 1, 1], turn=2)


def test_prsi_an_ace_passes_the_skip_on_and_it_stays_one_turn():
    moves = "0 play AH, 1 play AS, 2 pass, 0 draw"
    has(prsi("AH 9C | AS 9S | 8S", "KH", moves), counts=[2, 1, 1], turn=1)


@pytest.mark.parametrize(("card", "served"), [("7H", "draw"), ("AH", "pass")])
def test_prsi_a_queen_may_follow_a_spent_seven_or_ace(card, served):
    has(prsi(f"{card} QS 9C | 9S", "KH", f"0 play {card}, 1 {served}, 0 play QS"), top="QS")


@pytest.mark.parametrize("card", ["7H", "AH", "QS"])
def test_prsi_the_round_ends_as_soon_as_a_hand_is_empty(card):
    has(prsi(f"{card} | 7S AS", "KH", f"0 play {card}"), counts=[0, 2], winners=[0], turn=None)


# Last Card


@pytest.mark.parametrize("rank", "25")
def test_last_card_a_final_two_or_five_wins_at_once_and_cannot_be_sent_back(rank):
    answer = last_card(f"{rank}H | {rank}S", "3H", f"0 play {rank}H, 1 play {rank}S")
    has(answer, counts=[0, 1], winners=[0], refused=1)


def test_last_card_plays_sets_and_keeps_twos_and_fives_apart():
    has(last_card("5H 5S 9C KC | 2S", "3H", "0 play 5H 5S, 1 draw"), counts=[2, 11], turn=0)
    has(last_card("5H 9C KC | 2H 3S", "3H", "0 play 5H, 1 play 2H"), refused=1)


# 8 américain


def test_huit_americain_a_last_ten_may_be_played_but_its_owner_must_then_draw():
    has(huit("10H | 5S", "3H", "0 play 10H"), turn=0, winners=[])
    has(huit("10H | 5S", "3H", "0 play 10H, 0 pass"), refused=1)
    has(huit("10H | 5S", "3H", "0 play 10H, 0 draw"), counts=[1, 1], turn=1)
    has(huit("10H | 5S", "3H", "0 play 10H, 0 draw, 0 play 4H", stock="4H"), winners=[0])


def test_huit_americain_an_eight_that_cancels_aces_also_names_a_suit():
    moves = "0 play AH, 1 play AS, 0 play 8D, 0 suit C, 1 draw"
    has(huit("AH 8D 9C KC | AS 5S 6S", "3H", moves), counts=[2, 3], suit="C", turn=0)


def test_huit_americain_an_eight_on_an_eight_is_allowed():
    has(huit("8H 9C KC | 8S 5S 6S", "3H", "0 play 8H, 0 suit C, 1 play 8S"), top="8S")


def test_huit_americain_a_two_is_unanswerable():
    has(huit("2H 9C KC | 2S 8S", "3H", "0 play 2H"), counts=[2, 4], turn=0)


# What a hand is told


def seen(rules, hands, top, *moves, stock="9D 4C 5C", levels=()):
    hands = tuple(tuple(map(Card, hand.split())) for hand in hands.split("|"))
    match = Match.start(len(hands), SECRET, rules)
    table = {"stock": tuple(map(Card, stock.split())), "discard": (Card(top),), "levels": levels}
    round = match.round._replace(hands=hands, suit=Card(top).suit, turn=0, **table)
    return match._replace(round=round).play(*moves)


def test_a_view_says_what_is_pending_and_what_answers_it():
    view = seen(GAMES["huit-americain"], "AH 3C 4C | 5S", "3H", "0 play AH").view(1)
    assert (view.pending, view.owed) == (Pending.PENALTY, 2)
    assert {card.rank for card in view.answers} == {"A", "8"}
    view = seen(GAMES["prsi"], "AH 9C | 9S", "KH", "0 play AH").view(1)
    assert (view.pending, {card.rank for card in view.answers}) == (Pending.SKIP, {"A"})
    assert seen(GAMES["pesten"], "7H 9C | 9S", "3H", "0 play 7H").view(0).pending is Pending.AGAIN
    view = seen(GAMES["pesten"], "RJ 9C 4C | 9S", "3H", "0 play RJ", "1 draw").view(1)
    assert (view.open, view.pending, view.answers) == (True, None, ())


def test_only_its_holder_sees_the_drawn_card():
    match = seen(GAMES["mau-mau"], "7C | 8S", "9H", "0 draw")
    assert [match.view(seat).drawn for seat in (0, 1, None)] == ["9D", None, None]
    assert match.view(1).pending is Pending.DRAWN


def test_a_view_knows_its_own_wild_and_whether_a_play_asks_for_a_suit():
    match = seen(GAMES["countdown"], "5S | AS", "3H", levels=(5, 1))
    five, ace = Card("5S"), Card("AS")
    mine, theirs = match.view(0), match.view(1)
    assert (mine.wild_rank, mine.power(five).wild, theirs.power(five).wild) == ("5", True, False)
    assert (mine.asks_suit((five,)), theirs.asks_suit((ace,))) == (True, False)
    assert not seen(Rules(), "8S | AS", "3H").view(0).asks_suit((Card("8S"),))


def test_places_in_a_race_go_by_cards_left_but_only_at_its_end():
    match = seen(GAMES["switch"], "9H | 3S 5S 6S | 3C", "3H")
    assert match.places() == {0: 1, 1: 1, 2: 1}
    match = match.play("0 play 9H")
    assert (match.places(), match.scored.out, match.scored.costs) == (
        {0: 1, 2: 2, 1: 3},
        0,
        (0,) * 3,
    )
    assert match.with_left([0]).over
    assert match.with_left([0]).winners == [2]


def test_a_countdowns_totals_are_its_levels():
    match = seen(GAMES["countdown"], "9H | 3S | 3C", "3H", levels=(1, 6, 2))
    assert match.totals == {0: 1, 1: 6, 2: 2}
    match = match.play("0 play 9H")
    assert (match.places(), match.scored.costs) == ({0: 1, 2: 2, 1: 3}, (-8, -2, -6))


def test_in_collect_a_latecomer_starts_on_the_lowest_total_and_raises_the_target():
    match = seen(GAMES["collect"], "9H | 3S | 4C", "3H", "0 play 9H")
    match = match._replace(carried={0: 30, 1: 20, 2: 40, 4: 90, 5: 5})
    assert (match.scored.costs, match.target, next(iter(match.places()))) == ((7, 0, 0), 150, 2)
    match = match.deal(range(6))
    assert (match.view().totals, match.target) == ((37, 20, 40, 20, 20, 5), 300)
