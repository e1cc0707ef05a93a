"""The manual's links lead somewhere, its examples run, and it leaves nothing out.

The examples with `>>>` are doctests. tests/extension runs the new feature and the embedding bot.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from typer.main import get_command

from crazy8.cli.commands import commands
from crazy8.extras import EXTRAS
from crazy8.host.version import SERIES
from crazy8.settings import NAMES
from engine import GAMES, Rules, flaw
from tests.manual import PAGES, ROOT, blocks, page
from tests.room import opened_room

needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def missing(names, text):
    """Those that the text never shows at the start of a piece of code."""
    return [name for name in names if not re.search(rf"(`|^){name}(?![\w-])", text, re.MULTILINE)]


def shell(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "COLUMNS": "200"}
    done = subprocess.run(command, shell=True, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def command_with(words, name):
    (command,) = (block for block in blocks(name, "sh") if words in block)
    return command


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_to_a_file_and_a_heading(path):
    for link in re.findall(r'(?:\]\(|src=")(?!https://)([^)"]+)', prose(path)):
        file, _, anchor = link.partition("#")
        target = path.parent / file if file else path
        assert target.is_file(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_source_file_that_a_page_names_exists(path):
    for name in re.findall(r"`(\w+/[\w/]+\.(?:py|cpp))`", prose(path)):
        if "counter" not in name:  # The reader is told to create that one.
            assert (ROOT / name).is_file() or (ROOT / "bot" / "crazy8" / name).is_file(), name


def test_every_page_that_the_source_names_exists():
    for folder in "bench", "bot", "deploy", "engine", "migrations", "tests":
        for path in (ROOT / folder).rglob("*"):
            if path.suffix in (".py", ".cpp", ".service"):
                for name in re.findall(r"docs/\w+\.md", path.read_text("utf-8")):
                    assert (ROOT / name).is_file(), f"{path} names {name}"


def test_the_readme_links_to_every_page():
    others = [path.relative_to(ROOT).as_posix() for path in PAGES if path.name != "README.md"]
    assert [name for name in others if f"({name})" not in page("README.md")] == []


def test_the_readmes_pip_command_installs_what_the_demo_needs():
    (extra,) = re.findall(r'`pip install "\.\[(\w+)\]"`', page("README.md"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["optional-dependencies"][extra] == EXTRAS["demo"]


def test_the_changelog_begins_with_this_release():
    assert re.findall(r"^## (.*)", page("CHANGELOG.md"), re.MULTILINE)[0] == SERIES


def test_the_settings_are_exactly_those_that_are_documented():
    assert set(re.findall(r"(?:CRAZY8|DISCORD)_\w+", page("hosting.md"))) == set(NAMES.values())


def test_every_metric_is_documented():
    source = (ROOT / "bot" / "crazy8" / "host" / "metrics.py").read_text("utf-8")
    names = [f"{name}(_total)?" for name in re.findall(r'"(crazy8_\w+)"', source)]
    assert names and missing(names, page("hosting.md")) == []


def test_every_command_of_the_program_is_documented():
    names = [f"crazy8 {name}" for name in get_command(commands).commands]
    assert missing(names, page("hosting.md") + page("records.md")) == []


async def test_the_slash_commands_are_exactly_those_that_are_documented(sqlite_url):
    async with opened_room(sqlite_url, privacy_url="https://example.com/privacy") as room:
        commands = {each.name: each for each in room.bot.tree.get_command("crazy8").commands}
    text = page("playing.md")
    assert set(re.findall(r"`/crazy8 ([\w-]+)", text)) == commands.keys()
    options = [*commands["start"].parameters, *commands["tournament"].parameters]
    assert missing([option.display_name for option in options], text) == []


def test_every_game_and_rule_is_documented():
    games = [game for game in GAMES if game != Rules().game]
    assert missing([*games, *Rules.__dataclass_fields__], page("rules.md")) == []


def test_the_card_map_can_be_played():
    (example,) = blocks("rules.md", "json")
    assert flaw(Rules.from_dict(json.loads(example)), 4) is None


@needs_a_shell
def test_the_sample_record_is_checked_and_told():
    record = json.loads((ROOT / "tests" / "released" / "record-1.jsonl").read_text("utf-8"))
    told = shell(command_with("--tell", "records.md"), ROOT)
    assert record["fingerprint"] in told and record["checksum"] in told


@needs_a_shell
def test_the_position_gets_the_answer_that_is_shown(tmp_path):
    (answer,) = blocks("records.md", "json")
    assert shell(command_with("crazy8 replay -\n", "records.md"), tmp_path) == answer


@needs_a_shell
def test_the_computer_player_plays_in_the_arena(tmp_path):
    (tmp_path / "mine.py").write_text(blocks("records.md", "python")[0], "utf-8")
    assert "mine:player" in shell(command_with("crazy8 arena", "records.md"), tmp_path)
    assert "mine.py:player" in shell("crazy8 arena mine.py:player easy --matches 1", tmp_path)


@needs_a_shell
async def test_a_backup_is_made_and_restored(tmp_path, sqlite_url):
    async with opened_room(sqlite_url):
        pass
    (tmp_path / "data").mkdir()
    shutil.move(tmp_path / "crazy8.db", tmp_path / "data")
    await asyncio.to_thread(shell, command_with("crazy8 backup", "hosting.md"), tmp_path)
    (copy,) = (tmp_path / "elsewhere").glob("*.db")
    await asyncio.to_thread(shell, f"crazy8 restore elsewhere/{copy.name}", tmp_path)
    assert list((tmp_path / "data").glob("replaced-*"))


@needs_a_shell
def test_a_match_is_played_on_the_stand_in(tmp_path):
    (tmp_path / "try_it.py").write_text(blocks("CONTRIBUTING.md", "python")[0], "utf-8")
    assert "win" in shell(f"PYTHONPATH=. python {tmp_path / 'try_it.py'}", ROOT)
