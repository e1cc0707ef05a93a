from random import Random

import pytest

from engine import GAMES, PRESETS, Action, Happened, Match, Move, Rules, coach
from engine.coach import Reason, hint, review
from engine.computer import Level, choose
from engine.computer.reasons import reason
from engine.play import play
from engine.record import Played, Record
from tests.engine.positions import random_match, random_rules
from tests.engine.test_computer import on_turn, positions, table


@pytest.fixture(autouse=True)
def a_tenth_of_the_work(monkeypatch):
    monkeypatch.setattr(coach, "STAGES", [(most, work // 10) for most, work in coach.STAGES])
    monkeypatch.setattr(coach, "CHART_WORK", coach.CHART_WORK // 10)
    monkeypatch.setattr(coach, "CONFIRM_WORK", coach.CONFIRM_WORK // 5)


def record_of(ends, forfeited=()):
    last = ends[-1]
    rounds = tuple(Played(end.players, end.moves, end.left) for end in ends)
    totals = tuple(last.totals.values())
    return Record(last.rules, last.secret, ("name",) * len(totals), rounds, forfeited, totals)


def played(level, rules=PRESETS["classic"], seed=0, seatings=None):
    """A match of player 0 at this level against `normal`, or just these rounds of one."""
    rng, ends = Random(seed), []
    for players in seatings or [(0, 1)] * 1000:
        match = ends[-1].deal(players) if ends else Match.start(players, rng.randbytes(16), rules)
        while (seat := match.round.turn) is not None:
            mover = level if match.players[seat] == 0 else Level.NORMAL
            match = match.play(choose(match.view(seat), mover, rng))
        ends.append(match)
        if match.over:
            break
    return record_of(ends)


def everything(record):
    return [range(len(round.moves)) for round in record.rounds]


def reviewed(record, own=None, player=0):
    *_, found = review(record, player, everything(record) if own is None else own)
    return found


def test_a_hint_is_hards_move_and_its_reason_comes_true():
    given = set()
    for seed in range(-25, 10):
        for number, match in enumerate(positions(seed, most=40)):
            view = on_turn(match)
            if number == 5:
                *_, (move, why) = hint(view, Random(1))
                assert (move, why) == (choose(view, Level.HARD, Random(1)), reason(view, move))
            for move in view.moves:
                if move.action not in (Action.CALL, Action.CATCH):
                    given.add(why := reason(view, move))
                    assert comes_true(why, match.round, move), (seed, number, move, why)
    assert given == set(Reason)


def comes_true(why, before, move):
    """By what the engine does with the move, for the reasons that promise something."""
    after, events = play(before, move)
    if after.naming:
        after, more = play(after, Move(move.seat, Action.SUIT, suit=after.suit))
        events += more
    kinds = {event.kind for event in events}
    hurt = {Happened.SKIPPED, Happened.FACES_SKIP, Happened.OWES, Happened.PENALISED, Happened.PAID}
    plays = [legal for legal in before.legal_moves(move.seat) if legal.cards]
    match why:
        case Reason.NOTHING_FITS:
            return not plays
        case Reason.GOES_OUT:
            return after.over or Happened.LEVELLED in kinds
        case Reason.ANSWERS:
            return move.cards and (before.owed or before.skipping)
        case Reason.ONLY_PLAY:
            return plays == [move]
        case Reason.ATTACKS:
            return kinds & hurt
        case Reason.PLAYS_AGAIN:
            return after.turn == move.seat
    return True


@pytest.mark.parametrize(
    ("mine", "theirs", "before", "move", "expected"),
    [
        ("2H 8C KD", "3S", [], "play 8C", Reason.SHEDS_WILD),
        ("2H 8C KD 3D", "3S 4S 6S", [], "play 2H", Reason.SAVES_WILD),
        ("8C KD 3D", "3S 4S 6S", [], "draw", Reason.SAVES_WILD),
        ("3H 5C 6C 9C", "3S 4S 6S", [], "play 5C", Reason.LONG_SUIT),
        ("2H KH 3D 4D", "3S 4S 6S", [], "play KH", Reason.SHEDS_POINTS),
        ("2H KH 3D 4D", "3S 4S 6S", [], "play 2H", Reason.BEST_ODDS),
        ("2H KH KD 4D", "3S 4S 6S", [], "play 2H", Reason.KEEPS_PAIR),
        ("2H 2C KH KD 4D", "3S 4S 6S", [], "play 2H", Reason.BEST_ODDS),
        ("2H 3H 2D 4D", "3S 4S 6S", ["0 play 2H", "1 draw"], "play 3H", Reason.THEY_DREW),
        ("2H 3H 2D 4D", "3S 4S 6S", ["0 play 2H", "1 draw"], "play 2D", Reason.LONG_SUIT),
        ("2H 3H 2D 4D", "3S 4S 6S", ["0 play 2H", "1 draw"], "draw", Reason.THEY_DREW),
        ("8C KD 3D 4S", "3S 4H 6S", ["0 play 8C"], "suit D", Reason.LONG_SUIT),
        ("8C KD 3D 4S", "3S 4H 6S", ["0 play 8C"], "suit S", Reason.BEST_ODDS),
    ],
)
def test_reasons(mine, theirs, before, move, expected):
    view = table(mine, theirs, "5H").play(*before).view(0)
    assert reason(view, Move.parse(f"0 {move}")) is expected


def test_a_reason_to_prefer_a_move_is_not_also_true_of_the_other():
    view = table("2H 3H KH 4D", "3S 4S 6S", "5H").play("0 play 2H", "1 draw").view(0)
    king, three = Move.parse("0 play KH"), Move.parse("0 play 3H")
    assert reason(view, king) is Reason.THEY_DREW
    assert reason(view, king, rather_than=three) is Reason.SHEDS_POINTS


def test_careless_play_is_marked_the_same_way_each_time():
    record = played(Level.EASY)
    found = reviewed(record)
    assert found == reviewed(record)
    assert 1 <= len(found.marks) <= 3
    costs = [mark.cost for mark in found.marks]
    assert costs == sorted(costs, reverse=True)
    for mark in found.marks:
        assert mark.cost > coach.SURE * mark.error
        assert mark.made != mark.better
        assert mark.made in record.rounds[mark.round - 1].moves
        assert found.rounds[mark.point] == mark.round
    assert found.chances[-1] == (record.totals[0] < record.totals[1])


def test_following_the_hints_gets_no_mark():
    found = reviewed(played(Level.HARD, seatings=[(0, 1)] * 3))
    assert found.decisions > 10
    assert not found.marks


def test_the_clocks_moves_are_left_out():
    record = played(Level.EASY)
    assert reviewed(record, own=[])[::3] == ((), 0)
    worst = reviewed(record).marks[0].round
    own = [() if number == worst else own for number, own in enumerate(everything(record), 1)]
    assert worst not in [mark.round for mark in reviewed(record, own).marks]


def test_a_verdict_does_not_change_when_only_hidden_cards_do():
    def marks(theirs):
        match, marked = table("8C 9H 4H 2D", theirs, "5H"), []
        list(coach._find_mistakes([coach._Turn(match, Move.parse("0 play 8C"), 0, True)], marked))
        return [turn.mark(0) for turn in marked]

    assert marks("3S 4S 6S 7S") == marks("8H KH QH 2H") != []


def test_moves_that_are_as_good_as_each_other_are_not_marked():
    # Hearts and clubs are alike here, so only luck could tell the fives apart.
    match = table("5H 5C 9H 9C", "3S 4S 6S 7S", "5D", Rules(must_play=True))
    for first in (0, 20):
        turns = [coach._Turn(match, Move.parse("0 play 5H"), first + n, True) for n in range(20)]
        marked = []
        list(coach._find_mistakes(turns, marked))
        assert max(turn.cost() for turn in turns) > 0
        assert not marked


def test_a_long_match_gets_no_more_search():
    def steps(rounds):
        record = played(Level.EASY, Rules(target=1000, must_play=True), seatings=[(0, 1)] * rounds)
        replay = sum(len(round.moves) for round in record.rounds)
        return sum(1 for _ in review(record, 0, everything(record))) - replay

    assert steps(60) < 1.5 * steps(6)


@pytest.mark.parametrize("seed", range(len(GAMES) + 6))
def test_a_review_works_under_any_rules(seed):
    rng = Random(seed)
    seats = rng.choice([2, 3, 4, 6])
    rules = [*GAMES.values(), *(random_rules(rng, seats) for _ in range(6))][seed]
    end = next(match for match in random_match(rules, seats, rng) if match.round.over)
    player = end.moves[-1].seat
    found = reviewed(record_of([end]), player=player)
    assert len(found.chances) == len(found.rounds) > 1
    assert all(0 <= chance <= 1 for chance in found.chances)
    for mark in found.marks:
        assert mark.view.seat == mark.made.seat == player
        assert mark.better in mark.view.moves


def test_players_may_come_and_go():
    record = played(Level.EASY, Rules(target=500), seatings=[(1, 2), (0, 1, 2), (0, 2)])
    assert set(reviewed(record).rounds) == {2, 3}
    assert reviewed(record, player=2).rounds[0] == 1
    assert reviewed(record._replace(forfeited=(0,))).chances[-1] == 0
    assert reviewed(record._replace(rounds=record.rounds[:1])) == ((), (0,), (1,), 0)
