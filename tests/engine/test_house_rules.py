import json
from pathlib import Path

import pytest

from engine import PRESETS, Match, Rules
from engine.position import replay_position
from tests.engine.positions import SECRET, after, has

CASES = Path(__file__).with_name("rule-cases.jsonl").read_text(encoding="utf-8").splitlines()
STACKING = {"draw_twos": True, "draw_fours": True, "jokers": True, "stacking": True}


@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=lambda case: case["name"])
def test_worked_case(case):
    answer = replay_position(case)
    for side in (answer, case["expect"]):
        if "hands" in side:
            side["hands"] = [sorted(hand) for hand in side["hands"]]
    assert {key: answer[key] for key in case["expect"]} == case["expect"]


# Drawing


def test_a_drawn_card_that_does_not_fit_is_kept():
    has(after("2C | 5S", "7H", "0 draw", draw="play"), counts=[2, 1], top="7H", turn=1)


def test_a_drawn_eight_is_played_and_names_a_suit():
    answer = after("2C | 5S", "7H", "0 draw, 0 suit C", stock="8D", draw="play")
    has(answer, top="8D", suit="C", turn=1)


def test_a_card_played_from_a_draw_goes_alone_and_has_its_effect():
    rules = {"draw": "play", "draw_twos": True, "multiples": True}
    has(after("2C | 5S | 9D", "7H", "0 draw", stock="2H 3H 4H", **rules), counts=[1, 3, 1], turn=2)


def test_drawing_up_to_a_limit_goes_on_through_a_reshuffle():
    answer = after("2C | 5S", "9D 9S 7H", "0 draw", stock="3D", draw="up-to-3")
    has(answer, hands=[["2C", "3D", "9D", "9S"], ["5S"]])


def test_until_playable_refills_a_stock_that_was_empty_and_only_then():
    has(after("2C | 5S", "9D 9S 7H", "0 draw", stock="", draw="until-playable"), counts=[3, 1])
    has(after("2C | 5S", "9H 7H", "0 draw", stock="3D", draw="until-playable"), top="7H")


def test_must_play_forbids_drawing_with_a_playable_card_but_not_taking_a_penalty():
    has(after("KH | 5S", "7H", "0 draw", must_play=True), refused=0)
    answer = after("2H KC | 2S", "7H", "0 play 2H, 1 draw", must_play=True, **STACKING)
    has(answer, counts=[1, 3])


def test_without_reshuffle_the_stock_is_never_refilled():
    has(after("2C | 5S", "9D 7H", "0 draw", stock="", reshuffle=False), refused=0)


def test_the_named_suit_outlasts_a_reshuffle():
    moves = "0 play 8S, 0 suit D, 1 draw, 0 play 2S"
    has(after("8S 2S | 5S", "9C 7H", moves, stock=""), suit="D", top="8S", refused=3)


def test_the_named_suit_decides_what_a_draw_plays():
    answer = after("8S 2C | 5S", "7H", "0 play 8S, 0 suit D, 1 draw", stock="3S 3D", draw="up-to-3")
    has(answer, top="3D", counts=[1, 2])


# Special cards


def test_the_first_card_of_a_round_is_never_wild_and_does_nothing():
    tops = set()
    for n in range(256):
        match = Match.start(3, SECRET + bytes([n]), PRESETS["party"])
        round = match.round
        tops.add(round.top.rank)
        assert (round.turn, round.direction, round.owed) == ((match.dealer + 1) % 3, 1, 0)
        assert match.view().counts == (5, 5, 5)
    assert {"2", "4", "A", "J", "Q"} <= tops
    assert not {"8", "joker"} & tops


def test_only_the_chosen_rank_skips():
    has(after("JH 2C | 5S | 9D", "7H", "0 play JH", skip=["Q"]), turn=1)
    has(after("JH 2C | 5S | 9D", "7H", "0 play JH", skip=["J"]), turn=2)


def test_a_penalty_follows_the_direction_of_play():
    answer = after("AH KC | 5S | 2H 9D", "7H", "0 play AH, 2 play 2H", reverse=True, draw_twos=True)
    has(answer, counts=[1, 3, 1], turn=0)


def test_a_joker_goes_on_its_colour_whether_named_or_not_or_on_a_joker():
    has(after("BJ 2C | 5S", "7H", "0 play BJ", jokers=True), refused=0)
    has(after("BJ 2C | 5S", "8H", "0 play BJ", suit="C", jokers=True), suit="C", counts=[1, 7])
    has(after("RJ BJ 2C | 5S", "7H", "0 play RJ, 0 play BJ", jokers=True), suit="H", counts=[1, 13])


def test_a_joker_is_worth_50():
    has(after("KH | RJ", "7H", "0 play KH", jokers=True), scores=[0, 50])


def test_a_stack_is_answered_only_by_its_own_rank():
    for card in ("8S", "4H", "KH", "RJ"):
        answer = after("2H KC | 8S 4H KH RJ", "7H", f"0 play 2H, 1 play {card}", **STACKING)
        has(answer, refused=1)


def test_a_stack_is_owed_once():
    moves = "0 play 2H, 1 play 2S, 2 draw, 0 draw, 1 play 2D, 2 draw"
    has(after("2H KC | 2S 2D 5S | 9D", "7H", moves, **STACKING), counts=[2, 1, 7], turn=0)


def test_penalty_cards_are_never_played_from_the_draw():
    answer = after("2H KC | 5S", "7H", "0 play 2H, 1 draw", stock="2S 3H", draw="play", **STACKING)
    has(answer, top="2H", counts=[1, 3], turn=0)


def test_a_penalty_goes_on_through_a_reshuffle_and_takes_what_there_is():
    answer = after("4H KC | 5S", "9D 7H", "0 play 4H", stock="3D", draw_fours=True)
    has(answer, hands=[["KC"], ["3D", "5S", "7H", "9D"]], top="4H", stock=0, turn=0)


def test_a_stacked_penalty_is_taken_with_draw_even_when_that_gives_no_card():
    position = {"stock": "", "reshuffle": False, **STACKING}
    has(after("2H KC | 5S", "7H", "0 play 2H, 1 pass", **position), refused=1)
    has(after("2H KC | 5S", "7H", "0 play 2H, 1 draw, 0 pass", **position), counts=[1, 1], turn=1)


def test_a_penalty_card_that_ends_the_round_is_still_paid_in_full():
    answer = after("2H KC | 2S | 2D", "7H", "0 play 2H, 1 play 2S", **STACKING)
    has(answer, turn=None, scores=[10, 0, 2 + 3 + 5 + 9 + 10])


# Several cards


def test_several_cards_share_a_rank_and_the_first_must_fit():
    has(after("7D 9D 2C | 5S", "7S", "0 play 7D 9D", multiples=True), refused=0)
    has(after("9D 9S 2C | 5S", "7S", "0 play 9D 9S", multiples=True), refused=0)
    has(after("9D 9S 2C | 5S", "7S", "0 play 9S 9D", multiples=True), suit="D")


def test_a_card_cannot_be_played_more_often_than_it_is_held():
    has(after("9S 2C | 5S", "7S", "0 play 9S 9S", multiples=True), refused=0)
    has(after("9S 9S 2C | 5S", "7S", "0 play 9S 9S", multiples=True), counts=[1, 1])


def test_several_special_cards_add_up():
    rules = {"multiples": True, "draw_twos": True, "reverse": True, "skip": ["Q"]}
    has(after("2H 2S KC | 5S | 9D", "7H", "0 play 2H 2S", **rules), counts=[1, 5, 1], turn=2)
    has(after("AH AS KC | 5S | 9D", "7H", "0 play AH AS", **rules), turn=1)
    has(after("QH QS KC | 5S | 9D | 4D", "7H", "0 play QH QS", **rules), turn=3)


def test_skips_stop_at_the_player_who_laid_them():
    rules = {"multiples": True, "reverse": True, "skip": ["Q"]}
    has(after("QH QS QD KC | 5S | 9D", "7H", "0 play QH QS QD", **rules), turn=0)
    has(after("QH QS KC | 5S", "7H", "0 play QH QS", **rules), turn=0)
    has(after("AH AS KC | 5S", "7H", "0 play AH AS", **rules), turn=0)


def test_several_eights_name_one_suit():
    moves = "0 play 8H 8S, 0 suit D, 0 suit C"
    has(after("8H 8S KC | 5S", "7H", moves, multiples=True), suit="D", turn=1, refused=2)


# Last card


def last_card(hands, moves, **more):
    return after(hands, "7H", moves, last_card=True, **more)


def test_there_is_no_calling_or_catching_without_the_rule():
    has(after("KH 2C | 5S", "7H", "0 call"), refused=0)
    has(after("KH 2C | 5S", "7H", "0 play KH, 1 catch"), refused=1)


def test_calling_ahead_is_once_on_ones_own_turn_when_a_play_would_leave_one_card():
    has(last_card("KH 2C | 5S 5H", "0 call, 0 play KH, 1 catch"), refused=2)
    has(last_card("KH 2C | 5S 5H", "0 call, 0 call"), refused=1)
    has(last_card("KH 2C | 5S 5H", "1 call"), refused=0)
    has(last_card("KS 2C | 5S 5H", "0 call"), refused=0)
    has(last_card("KH KS 2C | 5S", "0 call"), refused=0)
    has(last_card("KH KS 2C | 5S", "0 call", multiples=True), turn=0)


def test_calling_ahead_covers_this_turn_only():
    moves = "0 call, 0 play QH, 0 play QS, 1 catch"
    has(last_card("QH QS 2C | 5S", moves, multiples=True, skip=["Q"]), counts=[3, 1])


def test_nobody_catches_themselves_or_anyone_twice():
    has(last_card("KH 2C | 5S", "0 play KH, 0 catch"), refused=1)
    has(last_card("KH 2C | 5S | 9D", "0 play KH, 2 catch, 1 catch"), counts=[3, 1, 1], refused=2)


def test_ones_own_next_move_is_checked_then_penalised_then_made():
    answer = last_card("QH KH | 5S", "0 play QH, 0 play KH", skip=["Q"])
    has(answer, hands=[["3D", "5C"], ["5S"]], turn=1)
    has(last_card("QH KS | 5S", "0 play QH, 0 play KS", skip=["Q"]), counts=[1, 1], refused=1)


def test_naming_a_suit_leaves_the_window_open():
    has(last_card("8S 2C | 5S", "0 play 8S, 0 suit C, 0 call"), counts=[1, 1])
    has(last_card("8S 2C | 5S", "0 play 8S, 1 catch, 0 suit C"), counts=[3, 1], turn=1)


def test_a_card_played_from_a_draw_exposes_nobody():
    has(last_card("2C | 5S", "0 draw, 1 catch", stock="3H 4D 5D", draw="play"), refused=1)


def test_the_uncalled_pay_before_the_next_player_goes_out():
    has(last_card("KH 2C | 5H", "0 play KH, 1 play 5H"), scores=[2 + 3 + 5, 0])


# The rules themselves


def test_a_target_of_one_is_a_single_round():
    has(after("KH | AS", "7H", "0 play KH", target=1), winners=[0])


@pytest.mark.parametrize(
    "bad",
    [
        {"target": 0},
        {"target": 1001},
        {"target": True},
        {"skip": ["K"]},
        {"skip": "Q"},
        {"reverse": 1},
        {"draw": "two"},
        {"wild": True},
    ],
)
def test_a_bad_rule_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Rules.from_dict(bad)
