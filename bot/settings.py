"""What the host can set, in the environment or in `.env`. `.env.example` explains each."""

import re
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    WebsocketUrl,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy.exc import ArgumentError

from bot.store.database import async_url

ENV_FILE = ".env"


class Problem(Exception):
    """Something the host must put right. Its text says what and how, and is all they see."""


def _database_url(text: str) -> str:
    try:
        async_url(text)
    except ArgumentError:
        raise ValueError("must be a URL, as in sqlite:///data/crazy8.db") from None
    return text


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CRAZY8_",
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        str_strip_whitespace=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: Annotated[str, AfterValidator(_database_url)] = Field(
        default="sqlite:///data/crazy8.db", repr=False
    )
    api_url: HttpUrl | None = None
    gateway_url: WebsocketUrl | None = None
    turn_seconds: float = Field(default=120, gt=0, le=1e9, allow_inf_nan=False)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @field_validator("token")
    @classmethod
    def _one_word(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().strip().strip("\"'") if token else ""
        text = text.removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", text):
            raise ValueError("holds a space or an odd character; copy it again")
        return SecretStr(text) if text else None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, ids: object) -> object:
        return ids.strip("[] ").replace(",", " ").split() if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids is not None:
            if self.shard_count is None:
                raise ValueError("CRAZY8_SHARD_IDS needs CRAZY8_SHARD_COUNT as well")
            self.shard_ids = sorted(set(self.shard_ids))
            if (
                not self.shard_ids
                or not 0 <= self.shard_ids[0] <= self.shard_ids[-1] < self.shard_count
            ):
                raise ValueError(
                    f"CRAZY8_SHARD_IDS must list numbers from 0 to {self.shard_count - 1}"
                )
        return self

    @classmethod
    def load(cls) -> Self:
        """Raises `Problem`, naming each bad setting and never its value."""
        try:
            return cls()
        except UnicodeDecodeError:
            raise Problem(f"{ENV_FILE} is not UTF-8 text. Save it again as UTF-8.") from None
        except OSError as error:
            raise Problem(f"{ENV_FILE} cannot be read: {error.strerror}.") from None
        except ValidationError as error:
            lines = []
            for fault in error.errors():
                name = str(fault["loc"][0]).upper() if fault["loc"] else ""
                name = f"CRAZY8_{name}" if name not in ("", "DISCORD_TOKEN") else name
                lines.append(f"{name} {fault['msg'].removeprefix('Value error, ')}".strip())
            raise Problem("\n".join(lines).replace(" Input should ", " should ")) from None
