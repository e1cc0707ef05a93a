"""What a table's messages show, as one immutable value, and the part of it that is saved."""

from collections.abc import Container, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from crazy8.tables.saved import DAMAGE, to_json
from crazy8.ui.screens.pages import Page

BURIED_UNDER = 3  # This many chat messages hide a message, and so does one tall one of ours.


@dataclass(frozen=True, slots=True)
class Token:
    """An interaction token, which stays out of any log."""

    value: str = field(repr=False)
    expires: float


class MessageRef(NamedTuple):
    """A message of ours, with the interaction token that can edit it, if there is one."""

    id: int
    token: Token | None = None
    original: bool = False  # The token reaches it as `@original`, and not as its own follow-up.
    elsewhere: int = 0  # For a hand that is not in its table's channel, the channel that it is in.

    def live_token(self, now: float) -> Token | None:
        return self.token if self.token and self.token.expires > now else None


class Sent(NamedTuple):
    """A message as it was last drawn."""

    ref: MessageRef
    version: int | None = None  # The table version that it shows, or None if that is unsure.
    summary: Hashable = None  # The part of the table that this message must never lag behind.
    at: float = 0
    digest: int = 0  # For a hand, a hash of the screen that it is known to show.


class Reader(NamedTuple):
    """How one person's hand is drawn for them."""

    language: str
    ping: bool = False
    words: bool = False


class OpenHand(NamedTuple):
    """A private message that someone has already, and that is to become their hand."""

    ref: MessageRef
    channel_id: int
    reader: Reader


class Shown(NamedTuple):
    """All of one table's messages. The mappings are by user id."""

    table: Sent | None = None  # The public lobby or table.
    posts: int = 0  # How many times it has been posted.
    repost: bool = False  # It is wanted at the bottom of the channel.
    hands: Mapping[int, Sent] = {}
    readers: Mapping[int, Reader] = {}
    pages: Mapping[int, Page] = {}  # What a hand shows in place of its cards.
    notices: Mapping[int, int] = {}  # The newest private message that is not a hand.
    ping: MessageRef | None = None
    pinged: int = 0  # The last decision that someone was pinged for, or 0 for an invitation.
    seen: int = 0  # The last decision that its player has seen in answer to their own press.
    invited: tuple[int, ...] = ()  # Who is still to be asked to the table.
    seen_at: Mapping[int, float] = {}  # When each person in the lobby last pressed or wrote.
    called_at: float = 0  # When someone was last called back to the lobby.
    deal_at: float = 0  # While those who were called hold up a deal, when it goes ahead.
    leftovers: tuple[tuple[MessageRef, bool], ...] = ()  # To delete, and whether each is private.
    # The ids of the newest messages: under 0 the table's channel's, and else by `elsewhere`.
    recent: Mapping[int, tuple[int, ...]] = {}
    warned: bool = False  # Someone has been told why the bot cannot post here.
    with_bot: bool | None = None  # Whether the bot itself is here, if that is known.
    followed: bool = False  # Another table is about to open here, so the standings must not wait.
    finished: bool = False  # The last public message is out, or never will be.

    def buried(self, message_id: int, elsewhere: int = 0) -> bool:
        recent = self.recent.get(elsewhere, ())
        return len(recent) == BURIED_UNDER and min(recent) > message_id

    def pushed_up(self, user_id: int, message_id: int, elsewhere: int = 0) -> bool:
        """Whether chat, or a private message of ours, has moved this one out of their sight."""
        return self.buried(message_id, elsewhere) or self.notices.get(user_id, 0) > message_id

    def hand_in_sight(self, user_id: int, now: float) -> bool:
        """Whether they would see an edit of their hand."""
        hand = self.hands.get(user_id)
        if not hand or not hand.ref.live_token(now):
            return False
        return not self.pushed_up(user_id, hand.ref.id, hand.ref.elsewhere)

    def after_message(self, message_id: int, *, tall: bool = False, elsewhere: int = 0) -> "Shown":
        added = (message_id,) * (BURIED_UNDER if tall else 1)
        recent = tuple(sorted(self.recent.get(elsewhere, ()) + added))[-BURIED_UNDER:]
        return self._replace(recent={**self.recent, elsewhere: recent})

    def with_hand(self, user_id: int, hand: Sent | None) -> "Shown":
        return self._replace(hands=put(self.hands, user_id, hand))

    def discarding(self, ref: MessageRef, *, private: bool) -> "Shown":
        return self._replace(leftovers=(*self.leftovers, (ref, private)))

    def dump(self, user_ids: Container[int], *, last: bool = False) -> str:
        """Nobody but these people is named in it.

        Most drawings are never saved, so only the `last` save can say what each hand shows.
        """
        hands = {
            user_id: (hand.ref, self.readers[user_id], self.pages.get(user_id))
            for user_id, hand in self.hands.items()
            if user_id in user_ids
        }
        plain = {name: getattr(self, name) for name in _PLAIN}
        plain["invited"] = [user_id for user_id in self.invited if user_id in user_ids]
        plain["seen_at"] = {user: at for user, at in self.seen_at.items() if user in user_ids}
        if last:
            sure = (user for user in hands if self.hands[user].version is not None)
            plain["digests"] = {user: self.hands[user].digest for user in sure}
        return to_json({"table": self.table and self.table.ref, "hands": hands, **plain})

    @classmethod
    def load(cls, text: str | None) -> "Shown":
        if text is None:
            return cls(finished=True)
        try:
            data = msgspec.json.decode(text)
            data = _from_format_1(data) if "board" in data else data
            saved = msgspec.convert(data, _Saved, strict=False, str_keys=True)
        except DAMAGE:
            return cls()  # This costs no more than a table posted afresh.
        return cls(
            table=saved.table and Sent(saved.table),
            hands={user_id: saved.hand(user_id) for user_id in saved.hands},
            readers={user_id: reader for user_id, (_, reader, _) in saved.hands.items()},
            pages={user_id: page for user_id, (_, _, page) in saved.hands.items() if page},
            **{name: getattr(saved, name) for name in _PLAIN},
        )


def put(mapping: Mapping[int, Any], user_id: int, value: object) -> dict[int, Any]:
    """A copy with this user's entry set or, for None, removed."""
    if value is None:
        return {key: kept for key, kept in mapping.items() if key != user_id}
    return {**mapping, user_id: value}


class _Saved(msgspec.Struct):
    """What `Shown.dump` writes, so that hands go on updating after a restart."""

    table: MessageRef | None = None
    hands: dict[int, tuple[MessageRef, Reader, Page | None]] = {}
    digests: dict[int, int] = {}
    invited: tuple[int, ...] = ()
    seen_at: dict[int, float] = {}
    called_at: float = 0
    deal_at: float = 0
    posts: int = 0
    repost: bool = False
    ping: MessageRef | None = None
    pinged: int = 0
    leftovers: tuple[tuple[MessageRef, bool], ...] = ()
    warned: bool = False
    with_bot: bool | None = None
    finished: bool = False

    def hand(self, user_id: int) -> Sent:
        """No table has version 0, so the hand is drawn again, and sent if that changes it."""
        digest = self.digests.get(user_id, 0)
        return Sent(self.hands[user_id][0], 0 if digest else None, digest=digest)


_PLAIN = _Saved.__struct_fields__[3:]  # `Shown` holds these just as they are saved.


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    def ref(message: dict[str, Any] | None) -> object:
        return message and (message["message_id"], message["token"])

    # A page is shown only to someone who can make its play, so it is safe to give it to all.
    picked = old["picked"]
    page = picked and ("name" if picked[2] else "pick", picked[0], ".".join(picked[1]))
    return {
        "table": ref(old["board"]),
        "hands": {
            user: (ref(h["spot"]), [h["language"]], page) for user, h in old["hands"].items()
        },
        "pinged": old["mentioned"],
        "warned": old["told"],
    }


def without_person(saved: str, user_id: int) -> str:
    """The saved form again, with nothing of this person's in it."""
    shown = Shown.load(saved)
    return shown.dump({*shown.hands, *shown.invited, *shown.seen_at} - {user_id})
