import json
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from crazy8.cli.commands import commands
from crazy8.cli.replay import MAX_LINE_BYTES
from engine import GAMES, Rules
from engine.record import Played, Record
from tests.engine.positions import random_match
from tests.engine.stalling import endless_round

RECORD = Path(__file__).parent / "released" / "record-1.jsonl"
POSITION = {"hands": [["QH", "2C"], ["5S"], ["9D"]], "stock": ["3D"], "discard": ["7H"], "turn": 0}
GOOD = {"rules": {"skip": ["Q"]}, "moves": ["0 play QH"], "position": POSITION}
ANSWER = {
    "hands": [["2C"], ["5S"], ["9D"]],
    "stock": 1,
    "top": "QH",
    "suit": "H",
    "turn": 2,
    "scores": [0, 0, 0],
    "winners": [],
    "refused": None,
}


def replay(*lines, options=()):
    data = b"\n".join(x if isinstance(x, bytes) else json.dumps(x).encode() for x in lines)
    result = CliRunner().invoke(
        commands, ["replay", "-", *options], input=data, catch_exceptions=False
    )
    return result if options else (result, [json.loads(x) for x in result.stdout.splitlines()])


@pytest.fixture
def record():
    return json.loads(RECORD.read_bytes())


def test_each_line_gets_its_answer_and_a_refusal_sets_the_exit_status():
    assert replay(GOOD)[0].exit_code == 0
    result, answers = replay(GOOD | {"moves": ["0 play QH", "1 draw", "2 draw"]}, GOOD)
    assert answers == [ANSWER | {"refused": 1}, ANSWER]
    assert result.exit_code == 1


def test_a_file_as_windows_saves_it_and_people_type_it_reads_the_same():
    line = json.dumps(GOOD).lower().replace("0 play qh", " 0  PLAY qh ").encode()
    result, answers = replay(b"\xef\xbb\xbf" + line + b"\r", b" \r", b"", line + b" \r\n")
    assert (answers, result.exit_code) == ([ANSWER, ANSWER], 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{oops", "not JSON"),
        (b"[1]", "must be an object"),
        (b"\xff\xfe{\x00", "UTF-8"),
        (b"[" * 100_000, "nested more than 32"),
        (b'{"name":' + b"[" * 40 + b"]" * 40 + b"}", "nested more than 32"),
        (b" " * (3 * MAX_LINE_BYTES), "longer than"),
        (GOOD | {"position": POSITION | {"scores": [10**4300 - 1] * 3}}, "100 digits"),
        (b'{"name": -' + b"9" * 5000 + b"}", "100 digits"),
        (
            GOOD | {"rules": {"game": "countdown"}, "position": POSITION | {"scores": [0] * 3}},
            "levels",
        ),
        ({"moves": []}, "position is missing"),
        (GOOD | {"moves": ["0 play 1X"]}, "unknown card '1X'"),
        (GOOD | {"moves": ["0 dance"]}, "unknown move"),
        (GOOD | {"moves": ["-1 draw"]}, "seat number"),
        (GOOD | {"moves": ["3 draw"]}, "no seat 3"),
        (GOOD | {"moves": [7]}, "must be text"),
        (GOOD | {"rules": {"skips": []}}, "unknown rule 'skips'"),
        (GOOD | {"position": POSITION | {"turn": 5}}, "no seat 5"),
        (GOOD | {"position": POSITION | {"turn": True}}, "whole number"),
        (GOOD | {"position": POSITION | {"suit": "X"}}, "unknown suit"),
        (GOOD | {"position": POSITION | {"scores": [1]}}, "1 scores for 3 hands"),
        (GOOD | {"position": POSITION | {"discard": []}}, "top card"),
        (GOOD | {"position": POSITION | {"discard": ["RJ"]}}, "position.suit is needed"),
        (GOOD | {"position": POSITION | {"stock": ["2C"] * 10_001}}, "at most 10,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_line_is_named_with_its_cause_and_the_rest_are_answered(line, cause):
    result, answers = replay(GOOD, line, GOOD)
    assert result.stderr.startswith("line 2: ")
    assert cause in result.stderr
    assert (answers[0], answers[1]["line"], answers[2:]) == (ANSWER, 2, [ANSWER])
    assert result.exit_code == 2


@pytest.mark.parametrize("text", [b"", b"\xef\xbb\xbf\r\n \n"])
def test_a_file_with_no_records_is_an_error(text):
    result, answers = replay(text)
    assert (result.exit_code, answers, "no records" in result.stderr) == (2, [], True)


@pytest.mark.parametrize("game", GAMES)
def test_a_record_of_any_game_is_version_2_and_is_told_with_its_rules(game):
    rules = Rules(game=game, must_play=True)
    ends = [match for match in random_match(rules, 3, Random(0)) if match.round.over]
    rounds = tuple(Played(match.players, match.moves) for match in ends)
    totals = tuple(ends[-1].totals.values())
    written = Record(rules, ends[0].secret, ("",) * 3, rounds, (), totals).to_dict()
    result = replay(written, options=["--tell"])
    assert (written["version"], result.exit_code) == (2, 0)
    assert result.stdout.startswith(f"Game: {game}\nHouse rules: must_play = true\n")


def test_a_match_under_the_party_rules_is_checked_and_told():
    cards = {"7": {"swaps": True}, "10": {"rotates": True}}
    rules = Rules(cards=cards, teams=True, play_on=True, scoring="first-out")
    *_, end = random_match(rules, 4, Random(0))
    written = Record(rules, end.secret, tuple("ABCD"), (Played.of(end),), (), (0,) * 4).to_dict()
    assert replay(written)[1][0]["places"] in ([1, 3, 1, 3], [3, 1, 3, 1])
    told = replay(written, options=["--tell"]).stdout
    for words in (
        "B and D are partners",
        "swapped hands with",
        "hand passed",
        "received",
        "went out",
    ):
        assert words in told


def test_a_round_that_the_limit_blocked_is_told_so():
    match = endless_round(40).at_limit()
    totals = tuple(match.totals.values())
    written = Record(match.rules, match.secret, ("", ""), (Played.of(match),), (), totals)
    result = replay(written.to_dict(), options=["--tell"])
    assert "blocked by its limit, after 40 moves" in result.stdout


def test_a_record_is_told_in_words(record):
    result = replay(record, options=["--tell"])
    assert result.exit_code == 0
    for words in (
        "Game: standard",
        "Round 1",
        "Ann was dealt",
        "Ben played",
        "Standings",
        record["checksum"],
    ):
        assert words in result.stdout
    assert "**" not in result.stdout


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda r: r.update(secret="00" * 32), "fingerprint"),
        (lambda r: r["rounds"][0]["moves"].pop(0), "illegal move"),
        (lambda r: r["rounds"][0]["moves"].pop(), "cannot be dealt"),
        (lambda r: r["rounds"].pop(), "totals"),
        (lambda r: r["totals"].reverse(), "totals"),
        (lambda r: r.update(version=2), "checksum"),
        (lambda r: r["names"].reverse(), "checksum"),
        (lambda r: r["forfeited"].append(0), "checksum"),
        (lambda r: r["rules"].update(target=999), "checksum"),
    ],
)
def test_an_altered_record_fails(record, alter, cause):
    assert replay(record)[0].exit_code == 0
    alter(record)
    result, _ = replay(record)
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_a_forger_who_mends_the_checksum_no_longer_matches_the_bots(record):
    forged = Record.from_dict(record | {"forfeited": [0]}).to_dict()
    assert replay(forged)[1][0]["checksum"] != record["checksum"]


def test_a_record_from_a_newer_release_is_refused(record):
    assert "versions 1 to 3, not 4" in replay(record | {"version": 4})[0].stderr
