"""What the host can set in the environment. `.env.example` explains each."""

import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from yarl import URL

from crazy8.store.platforms import DEFAULT_FILE, DEFAULT_URL, WipedDisk, lasting_url
from crazy8.store.urls import driver_url

MOST = 10**9  # For any setting that is a number.
LONGEST_LINK = 512  # Discord allows a button's link no more characters.


class Problem(Exception):
    """Something the host must put right. Its text says what and how, and is all they see."""


# Each of these reads one setting's text, or raises a `ValueError` that never quotes it.


def _number(text: str, least: int = 0, most: int = MOST) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise ValueError(f"must be a number from {least} to {most:,}")
    return number


def _positive(text: str) -> float:
    with suppress(ValueError):
        if number := _number(text):
            return number
    raise ValueError(f"must be a number greater than 0, and at most {MOST:,}")


def _whole(least: int, most: int = MOST) -> Callable[[str], int]:
    def read(text: str) -> int:
        with suppress(ValueError):
            if (number := _number(text, least, most)).is_integer():
                return int(number)
        raise ValueError(f"must be a whole number from {least} to {most:,}")

    return read


def _shard_ids(text: str) -> list[int]:
    words = text.strip("[] ").replace(",", " ").split()
    if not words or not all(map(str.isdecimal, words)):
        raise ValueError("must list whole numbers, as in 0,1")
    return sorted(set(map(_whole(0), words)))


def _token(text: str) -> str | None:
    token = text.strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]*", token):
        raise ValueError("holds a space or an odd character; copy it again")
    return token or None


def _database_url(text: str) -> str:
    driver_url(text)
    return text


def _url(text: str, scheme: str) -> URL:
    with suppress(ValueError, IndexError):
        url = URL(text)
        if url.scheme in (scheme, f"{scheme}s") and re.fullmatch(r"[\w.:-]+", url.raw_host or ""):
            return url
    raise ValueError(f"must be a valid URL, as in {scheme}s://example.org")


def _privacy_url(text: str) -> str:
    if len(url := str(_url(text, "http"))) > LONGEST_LINK:
        raise ValueError(f"must have at most {LONGEST_LINK} characters")
    return url


def _api_url(text: str) -> str:
    if (url := _url(text, "http")).user or url.password:
        raise ValueError("cannot hold a user name or password: the token takes their place")
    return str(url).rstrip("/")


def _gateway_url(text: str) -> str:
    return str(_url(text, "ws"))


def _host(text: str) -> str:
    if not text:  # That would mean everywhere.
        raise ValueError("must not be blank")
    return text


def _setting(default: object, read: Callable[[str], object], *, secret: bool = False) -> Any:
    return field(default=default, repr=not secret, metadata={"read": read})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Every setting. No error ever quotes the token or a password."""

    token: str | None = _setting(None, _token, secret=True)
    database_url: str = _setting(DEFAULT_URL, _database_url, secret=True)
    daily_backups: int = _setting(7, _whole(0))
    privacy_url: str | None = _setting(None, _privacy_url)
    api_url: str | None = _setting(None, _api_url)
    gateway_url: str | None = _setting(None, _gateway_url)
    turn_seconds: float = _setting(120.0, _positive)
    channel_rate: float = _setting(40.0, _positive)
    overload_ms: float = _setting(40.0, _number)
    shard_count: int | None = _setting(None, _whole(1))
    shard_ids: Sequence[int] | None = _setting(None, _shard_ids)
    metrics_port: int | None = _setting(None, _whole(1, 65535))
    metrics_host: str = _setting("127.0.0.1", _host)

    def __post_init__(self) -> None:
        if self.shard_ids and not self.shard_count:
            raise Problem("CRAZY8_SHARD_IDS needs CRAZY8_SHARD_COUNT as well")
        if self.shard_ids and self.shard_count and max(self.shard_ids) >= self.shard_count:
            raise Problem(f"CRAZY8_SHARD_IDS must list numbers from 0 to {self.shard_count - 1}")

    @classmethod
    def load(cls, database_file: Path = DEFAULT_FILE, saved: Mapping[str, str | None] = {}) -> Self:
        """From the environment, and then from what is `saved`. An empty value counts as none.

        Raises `Problem`, naming each bad setting and never its value.
        """
        given = {name.upper(): text for name, text in (*saved.items(), *os.environ.items()) if text}
        values, faults = {}, []
        for setting in fields(cls):
            if (name := NAMES[setting.name]) in given:
                try:
                    values[setting.name] = setting.metadata["read"](given[name].strip())
                except ValueError as error:
                    faults.append(f"{name} {error}")
        if faults:
            raise Problem("\n".join(faults))
        if "database_url" not in values:
            try:
                values["database_url"] = lasting_url(database_file)
            except WipedDisk as error:
                raise Problem(str(error)) from None
        return cls(**values)


NAMES = {each.name: f"CRAZY8_{each.name.upper()}" for each in fields(Settings)}
NAMES["token"] = "DISCORD_TOKEN"
