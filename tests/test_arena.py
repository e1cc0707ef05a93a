import json
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
from typer.testing import CliRunner

from crazy8.cli.arena import Result, interval, play_one, summary
from crazy8.cli.commands import commands
from crazy8.cli.players import PlayerError
from engine import GAMES, PRESETS, Happened, Match
from engine.computer import Level, choose


def arena(arguments):
    return CliRunner().invoke(commands, ["arena", *arguments.split()], env={"COLUMNS": "400"})


def test_a_seed_repeats_in_other_processes_and_on_one_core():
    command = "arena normal hard easy --matches 4 --seed 7 --rules quick --json"
    output = subprocess.check_output([sys.executable, "-m", "crazy8", *command.split()])
    levels = [Level.NORMAL, Level.HARD, Level.EASY]
    alone = summary([play_one(levels, PRESETS["quick"], 7, number) for number in range(4)])
    expected = {"levels": levels, "rules": "quick", "seed": 7, **alone}
    assert json.loads(output) == json.loads(json.dumps(expected))


def test_wins_are_in_argument_order():
    report = json.loads(arena("easy NORMAL --matches 20 --json").stdout)
    easy, normal = report["wins"]
    assert normal > 2 * easy
    assert easy + normal + report["ties"] == report["matches"] == 20


def test_another_seed_plays_other_matches():
    one, other = (play_one([Level.EASY] * 2, PRESETS["classic"], seed, 0) for seed in (1, 2))
    assert one.moves != other.moves


def test_the_table_has_a_row_for_each_player():
    output = arena("normal easy easy --matches 2 --rules party").stdout
    assert (output.count("normal"), output.count("easy"), output.count("% to ")) == (1, 2, 3)


@pytest.mark.parametrize("game", GAMES)
def test_every_level_plays_every_game_to_its_end(game):
    short = replace(GAMES[game], target=1, deal=3)
    assert play_one(list(Level), short, 0, 0).winners


def test_a_game_is_picked_by_its_name():
    report = json.loads(arena("easy normal --matches 1 --rules Last-Card --json").stdout)
    assert (report["rules"], sum(report["wins"])) == ("last-card", 1)


def test_partners_win_together_and_playing_on_gives_mean_places():
    report = json.loads(
        arena("normal easy normal easy --matches 4 --teams --play-on --json").stdout
    )
    assert report["wins"][:2] == report["wins"][2:]
    assert sum(report["wins"][:2]) + report["ties"] == 4
    assert report["mean_places"][0] == 1 + 2 * report["wins"][1] / 4
    assert "Mean place" in arena("easy easy easy --matches 1 --play-on").stdout
    refused = arena("easy easy easy --teams")
    assert (refused.exit_code, "teams need an even number" in refused.output) == (2, True)


def test_a_shared_win_is_a_tie():
    report = summary([Result(winners, [9, 9], [0, 0]) for winners in ([0], [0, 1], [1], [1])])
    assert (report["wins"], report["ties"]) == ([1, 2], 1)


def test_turns_are_averaged_over_rounds_and_not_over_matches():
    results = [Result([0], [9, 9], [0, 0], rounds, turns) for rounds, turns in ((1, 10), (3, 90))]
    assert summary(results)["turns_a_round"] == 25


def test_intervals():
    assert interval(50, 100) == (0.4038, 0.5962)
    assert interval(0, 10) == (0, 0.2775)


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ("hard", "2 to 10 levels"),
        ("easy " * 11, "2 to 10 levels"),
        ("hard expert", "normal"),
        ("easy nowhere:player", "No module named 'nowhere'"),
        ("easy engine:nobody", "has no attribute 'nobody'"),
        ("easy engine:GAMES", "is not a function"),
        ("hard normal --rules pesten", "pesten has no hard level"),
        ("hard easy hard easy --teams", "partners has no hard level"),
        ("easy :", "cannot load"),
        ("easy easy --matches 0", "--matches"),
        ("easy easy --seed x", "--seed"),
        ("easy easy --rules wild", "party"),
    ],
)
def test_bad_input_gets_a_clear_error(arguments, hint):
    result = arena(arguments)
    assert result.exit_code == 2
    assert hint in result.stderr


def test_sparring_partners_take_seats_too():
    players = ["oracle", "blocker", "hoarder", "searcher"]
    report = json.loads(
        arena(" ".join(players).title() + " --matches 1 --rules quick --json").stdout
    )
    assert report["levels"] == players
    assert sum(report["wins"]) + report["ties"] == 1


MINE = """
import sys
from crazy8.cli.players import PlayerError
from engine import Move
from engine.computer import Level, choose

print("loading")

def Player(view, rng):
    print("thinking")
    return choose(view, Level.NORMAL, rng)

def cheat(view, rng):
    return Move.parse(f"{view.seat} pass")

def forgetful(view, rng):
    pass

def broken(view, rng):
    return view.moves[99]

def quitter(view, rng):
    sys.exit()
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("mine", None)


def test_a_player_of_ones_own_is_seated_like_any_other(mine, capfd):
    report = json.loads(arena("mine:Player EASY --matches 2 --rules party --json").stdout)
    assert report["levels"] == ["mine:Player", "easy"]
    assert "thinking" not in capfd.readouterr().out
    own, built_in = (
        play_one([n, "easy"], PRESETS["party"], 0, 1) for n in ("mine:Player", "normal")
    )
    assert (own.winners, own.moves) == (built_in.winners, built_in.moves)


def test_a_fault_names_the_player_the_seed_and_the_position(mine):
    result = arena("easy mine:broken --matches 1 --seed 41")
    assert (result.exit_code, result.stdout) == (1, "")
    for words in (
        "mine:broken raised IndexError",
        "mine.py",
        "Seed 41, match 1, round 1",
        "hand: ",
    ):
        assert words in result.stderr


@pytest.mark.parametrize(
    ("player", "words"),
    [("cheat", "made an illegal move"), ("forgetful", "None is not"), ("quitter", "SystemExit")],
)
def test_every_kind_of_fault_is_reported(mine, player, words):
    with pytest.raises(PlayerError, match=rf"(?s)mine:{player} .*{words}.*Seed 3.*legal moves"):
        play_one(["easy", f"mine:{player}"], PRESETS["quick"], 3, 0)


@pytest.mark.parametrize("rules", [PRESETS["party"], GAMES["pesten"], GAMES["huit-americain"]])
def test_choose_calls_its_last_card_by_itself(rules):
    rng, kinds = Random(0), set()
    for _ in range(15):
        match = Match.start(3, rng.randbytes(16), replace(rules, deal=3))
        while (seat := match.round.turn) is not None:
            match = match.play(choose(match.view(seat), [Level.EASY, Level.NORMAL][seat % 2], rng))
        kinds |= {event.kind for event in match.events}
    assert Happened.CALLED in kinds
    assert Happened.CAUGHT not in kinds
