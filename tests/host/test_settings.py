import re
from pathlib import Path

import pytest

from crazy8.host.env_file import oversights, read_settings
from crazy8.settings import NAMES, Problem, Settings

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return read_settings()

    return load


def test_the_example_shows_every_setting_with_a_value_that_works(load):
    assert set(re.findall(r"^#?(\w+)=", EXAMPLE, re.MULTILINE)) == set(NAMES.values())
    assert load(EXAMPLE) == Settings()
    assert load(EXAMPLE.replace("#CRAZY8", "CRAZY8")).shard_ids == [0, 1]


def test_only_the_standalone_program_reads_the_file(load):
    assert load("CRAZY8_TURN_SECONDS=30").turn_seconds == 30
    assert Settings.load().turn_seconds == 120


def test_the_environment_wins_over_the_file(load, monkeypatch):
    monkeypatch.setenv("CRAZY8_TURN_SECONDS", "7")
    assert load("CRAZY8_TURN_SECONDS=30").turn_seconds == 7


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffDISCORD_TOKEN=a.b\r\n",
        "export DISCORD_TOKEN = 'a.b'  # mine",
        "discord_token=Bot a.b",
        'ANOTHER_KEY="two\nlines, one \\" quote"\nDISCORD_TOKEN=a.b',
        "DISCORD_TOKEN=\nANOTHER_PROGRAM=1\nDISCORD_TOKEN=a.b",
    ],
)
def test_a_token_is_read_as_people_write_it(load, text):
    assert load(text).token == "a.b"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("DISCORD_TOKEN=hunter2 x", "copy it again"),
        ("DISCORD_TOKEN=“hunter2”", "copy it again"),
        ("CRAZY8_DATABASE_URL=hunter2.db", "must be a URL"),
        ("CRAZY8_DATABASE_URL=postgresql://ann:hunter2/crazy8", "must be a URL"),
        ("CRAZY8_DATABASE_URL=postgresql://ann:x@hunter2@localhost/crazy8", "%40"),
        ("CRAZY8_DATABASE_URL=mysql://ann:hunter2@localhost/crazy8", "postgresql://"),
        ("CRAZY8_DATABASE_URL=sqlite://data/crazy8.db", "three slashes"),
        ("CRAZY8_DATABASE_URL=sqlite:///:memory:", "must name a file"),
        ("CRAZY8_DATABASE_URL=postgres://ann:hunter2@localhost/c?sslmode=yes", "verify-full"),
        ("CRAZY8_DATABASE_URL=postgres://localhost/c?sslmode=require&sslmode=allow", "keep one"),
        ("CRAZY8_DAILY_BACKUPS=-1", "0"),
        ("CRAZY8_DAILY_BACKUPS=1.5", "whole number"),
        ("CRAZY8_PRIVACY_URL=https://example.org/" + "hunter2" * 80, "512"),
        ("CRAZY8_API_URL=http://localhost:hunter2/", "URL"),
        ("CRAZY8_PRIVACY_URL=https://hunter2.org>", "valid URL"),
        ("CRAZY8_PRIVACY_URL=http://[]@/", "valid URL"),
        ("CRAZY8_API_URL=hunter2", "URL"),
        ("CRAZY8_API_URL=http://ann:hunter2@localhost/", "password"),
        ("CRAZY8_GATEWAY_URL=http://localhost/", "wss://"),
        ("CRAZY8_TURN_SECONDS=0", "greater than 0"),
        ("CRAZY8_TURN_SECONDS=nan", "number"),
        ("CRAZY8_TURN_SECONDS=2 minutes", "number"),
        ("CRAZY8_SHARD_COUNT=0", "1"),
        ("CRAZY8_SHARD_IDS=0", "needs CRAZY8_SHARD_COUNT"),
        ("CRAZY8_SHARD_IDS=first", "whole numbers"),
        ("CRAZY8_SHARD_IDS=0,2\nCRAZY8_SHARD_COUNT=2", "from 0 to 1"),
        ("CRAZY8_METRICS_PORT=70000", "65,535"),
        ("CRAZY8_METRICS_HOST=' '", "blank"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(load, line, advice):
    with pytest.raises(Problem) as raised:
        load(line)
    (message,) = str(raised.value).splitlines()
    assert message.startswith(line.partition("=")[0] + " ")
    assert advice in message
    assert "hunter2" not in message


@pytest.mark.parametrize(
    "line",
    [
        "hunter2",
        "DISCORD_TOKEN: hunter2",
        "set DISCORD_TOKEN=hunter2",
        '$env:DISCORD_TOKEN="hunter2"',
        'DISCORD_TOKEN="hunter2',
        'DISCORD_TOKEN= "hunter2" mine',
        "\u200bDISCORD_TOKEN=hunter2",
        "CRAZY8_DATABASE_URL:postgresql://ann:hunter2@localhost/crazy8?sslmode=require",
    ],
)
def test_a_line_that_cannot_be_read_is_never_skipped(load, line):
    with pytest.raises(Problem, match=r"^Line 4 of \.env is not NAME=value") as raised:
        load(f"# Mine\r\nCRAZY8_TURN_SECONDS=30\r\n\r\n{line}\r\n")
    assert "hunter2" not in str(raised.value)


def test_a_misspelt_setting_is_not_left_to_its_default(load):
    with pytest.raises(Problem, match="Did you mean CRAZY8_DATABASE_URL"):
        load("CRAZY8_DATABSE_URL=sqlite:///mine.db")


def test_a_file_in_another_encoding_is_refused(load):
    with pytest.raises(Problem, match="UTF-8"):
        load("DISCORD_TOKEN=a.b", "utf-16")


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("crazy8_turn_second", "Did you mean CRAZY8_TURN_SECONDS?"),
        ("CRAZY_DATABASE_URL", "Did you mean CRAZY8_DATABASE_URL?"),
        ("DISCORD_TOKN", "Did you mean DISCORD_TOKEN?"),
        ("CRAZY8_SERVICE_HOST", "CRAZY8_SERVICE_HOST is not a setting, and is ignored."),
        ("DATABASE_URL", "copy it to CRAZY8_DATABASE_URL."),
    ],
)
def test_a_variable_that_looks_like_a_setting_is_only_warned_of(load, monkeypatch, name, warning):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    load("CRAZY8_TURN_SECONDS=30\nANOTHER_PROGRAM=1")
    assert oversights() == []
    monkeypatch.setenv(name, "hunter2")
    load("")
    (found,) = oversights()
    assert found.endswith(warning)
    assert "hunter2" not in found
