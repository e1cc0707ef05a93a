"""What a table's messages show, as one immutable value, and the part of it that is saved."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from bot.ui.screens.hand import Page

BURIED_UNDER = 3  # Chat messages. One of our own is tall enough to count as all three.


@dataclass(frozen=True, slots=True)
class Token:
    """An interaction token, which stays out of any log."""

    value: str = field(repr=False)
    expires: float


class MessageRef(NamedTuple):
    """A message of ours, with the interaction token that can edit it, if there is one."""

    id: int
    token: Token | None = None

    def live_token(self, now: float) -> Token | None:
        return self.token if self.token and self.token.expires > now else None


class Sent(NamedTuple):
    """A message as it was last drawn."""

    ref: MessageRef
    version: int | None = None  # The table's. None if we cannot be sure what the message shows.
    summary: Hashable = None  # The part of the table that this message must never lag behind.
    at: float = 0


class Shown(NamedTuple):
    """All of one table's messages. Hands, languages and pages are by user id."""

    table: Sent | None = None  # The public lobby or table.
    hands: Mapping[int, Sent] = {}
    languages: Mapping[int, str] = {}
    pages: Mapping[int, Page] = {}  # What a hand shows in place of its cards.
    leftovers: tuple[tuple[MessageRef, bool], ...] = ()  # To delete, and whether each is private.
    recent: tuple[int, ...] = ()  # The ids of the channel's newest messages.
    repost: bool = False  # The table is wanted at the bottom of the channel.
    summarised: int = 0  # The last round whose summary is out.
    pinged: int = 0  # The last decision that someone was pinged for.
    warned: bool = False  # Someone has been told of a missing permission.
    finished: bool = False  # The last public message is out, or never will be.

    def buried(self, message_id: int) -> bool:
        return len(self.recent) == BURIED_UNDER and min(self.recent) > message_id

    def after_message(self, message_id: int, *, tall: bool = False) -> "Shown":
        recent = self.recent + (message_id,) * (BURIED_UNDER if tall else 1)
        return self._replace(recent=recent[-BURIED_UNDER:])

    def with_hand(self, user_id: int, hand: Sent | None) -> "Shown":
        return self._replace(hands=put(self.hands, user_id, hand))

    def discarding(self, ref: MessageRef, *, private: bool) -> "Shown":
        return self._replace(leftovers=(*self.leftovers, (ref, private)))

    def dump(self) -> str:
        saved = {
            "table": self.table and self.table.ref,
            "hands": {
                user_id: (hand.ref, self.languages[user_id], self.pages.get(user_id))
                for user_id, hand in self.hands.items()
            },
            "summarised": self.summarised,
            "pinged": self.pinged,
            "warned": self.warned,
        }
        return to_json(saved).decode()

    @classmethod
    def load(cls, text: str | None) -> "Shown":
        if text is None:
            return cls(finished=True)
        try:
            data = from_json(text)
            saved = _SAVED.validate_python(_from_format_1(data) if "board" in data else data)
        except (ValueError, LookupError, TypeError):
            return cls()  # This costs no more than a table posted afresh.
        return cls(
            table=saved.table and Sent(saved.table),
            hands={user_id: Sent(ref) for user_id, (ref, _, _) in saved.hands.items()},
            languages={user_id: language for user_id, (_, language, _) in saved.hands.items()},
            pages={user_id: page for user_id, (_, _, page) in saved.hands.items() if page},
            summarised=saved.summarised,
            pinged=saved.pinged,
            warned=saved.warned,
        )


def put(mapping: Mapping[int, Any], user_id: int, value: object) -> dict[int, Any]:
    """A copy with this user's entry set or, for None, removed."""
    if value is None:
        return {key: kept for key, kept in mapping.items() if key != user_id}
    return {**mapping, user_id: value}


@dataclass
class _Saved:
    """What `Shown.dump` writes, so that hands go on updating after a restart."""

    table: MessageRef | None = None
    hands: dict[int, tuple[MessageRef, str, Page | None]] = field(default_factory=dict)
    summarised: int = 0
    pinged: int = 0
    warned: bool = False


_SAVED = TypeAdapter(_Saved)


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    def ref(message: dict[str, Any] | None) -> object:
        return message and (message["message_id"], message["token"])

    # A page is shown only to someone who can make its play, so it is safe to give it to all.
    picked = old["picked"]
    page = picked and ("name" if picked[2] else "pick", picked[0], ".".join(picked[1]))
    return {
        "table": ref(old["board"]),
        "hands": {user: (ref(h["spot"]), h["language"], page) for user, h in old["hands"].items()},
        "summarised": old["summarised"] or 0,
        "pinged": old["mentioned"],
        "warned": old["told"],
    }
