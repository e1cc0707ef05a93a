"""A leaver's hand, played by a computer, ends nobody's match."""

import json
from random import Random

from engine import Match, Rules
from engine.record import Played, Record, verify
from tests.engine.positions import random_match


def finished(match):
    while not match.round.over:
        match = match.play(match.view(match.round.turn).moves[0])
    return match


def ended_by_one():
    """The rounds of a match in which one player alone reached the target, and that player."""
    ends = [match for match in random_match(Rules(), 3, Random(1)) if match.round.over]
    (loser,) = (player for player, total in ends[-1].totals.items() if total >= 100)
    return ends, loser


def test_a_leavers_total_ends_nothing_now_or_later():
    (*_, match), loser = ended_by_one()
    assert match.with_left({0, 1, 2} - {loser}).over
    match = match.with_left([loser])
    assert not match.over
    match = match.deal({0, 1, 2} - {loser})
    assert match.left == ()
    longer = match._replace(carried=dict.fromkeys(match.players, -500) | {loser: 100})
    assert not finished(longer).over


def test_a_newcomer_does_not_start_on_a_leavers_total():
    (*_, match), loser = ended_by_one()
    assert match.with_left([loser]).deal(range(4)).totals[3] < 100


def test_a_match_of_one_round_ends_whoever_left():
    match = finished(Match.start(2, bytes(16), Rules(target=1)))
    assert match.with_left([0]).over
    assert match.with_left([1]).over


def test_who_left_is_saved_only_if_somebody_did():
    match = Match.start(3, bytes(16))
    assert "left" not in match.to_dict()
    match = match.with_left([2, 7])
    assert match.left == (2,)
    assert Match.from_dict(json.loads(json.dumps(match.to_dict()))) == match


def test_a_record_is_version_2_only_if_it_needs_to_be():
    ends, loser = ended_by_one()

    def written(ends):
        rounds = tuple(Played(match.players, match.moves, match.left) for match in ends)
        totals = tuple(ends[-1].totals.values())
        record = Record(Rules(), ends[0].secret, ("",) * 3, rounds, (), totals)
        return json.loads(json.dumps(record.to_dict()))

    old = written(ends)
    assert (old["version"], verify(old)["rounds"]) == (1, len(ends))
    ends[-1] = ends[-1].with_left([loser])
    new = written([*ends, finished(ends[-1].deal({0, 1, 2} - {loser}))])
    assert (new["version"], verify(new)["rounds"]) == (2, len(ends) + 1)
