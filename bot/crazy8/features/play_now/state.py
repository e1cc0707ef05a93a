"""A server's queue as one immutable value, and the pure functions of the time that change it."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from crazy8.ui.delivery.shown import MessageRef, Reader
from engine import PRESETS, Rules

KIND = "play-now"
SEATS = 4
DEAL_SECONDS = 30  # A table that is not full is dealt this long after its second person came.
ALONE_SECONDS = 30  # After this, someone alone is offered computers.
ALERT_SECONDS = 10  # After this, those who asked are told that someone is waiting.
READY_SECONDS = 120  # After this with no press, a person may have wandered off.
LAPSE_SECONDS = 600
LOOKING_SECONDS = 10  # Someone who pressed this lately is looking at their message.
ANSWER_SECONDS = 5  # By then a press has been answered, or never will be.


class Code(Enum):
    """Why this feature refuses something."""

    NO_SERVER = auto()
    CANNOT_POST = auto()


@dataclass(frozen=True, slots=True)
class Game:
    """What a queue's tables play."""

    rules: Rules = PRESETS["blitz"]
    turn_seconds: float = 30

    @property
    def seats(self) -> int:
        return min(SEATS, self.rules.most_players)


@dataclass(frozen=True, slots=True, kw_only=True)
class Place:
    """One person in a queue."""

    user_id: int
    name: str = ""
    since: float
    heard: float  # When they last pressed anything.
    press_id: int = 0  # The id of their last press to play, which can become their table's id.
    channel_id: int = 0
    language: str = "en"  # The language of the public messages about them.
    reader: Reader = field(default=Reader("en"))
    # The private message that becomes their hand. They have none while they play computers, or
    # while a press is being answered, and are then not dealt in.
    message: MessageRef | None = None
    asked: bool = False  # They have been mentioned for a ready check since their last press.
    check: MessageRef | None = None  # That mention, once it is posted.
    announced: bool = False  # Subscribers have been told that they are waiting.
    sat_at: frozenset[int] = frozenset()  # The ids of their recent tables.
    removed_from: frozenset[int] = frozenset()  # The ids of the tables that removed them.

    def ready(self, now: float) -> bool:
        return self.message is not None and now < self.heard + READY_SECONDS

    def sits_with(self, other: "Place") -> bool:
        clash = self.removed_from & other.sat_at or other.removed_from & self.sat_at
        return not clash and other.user_id != self.user_id


class Group(NamedTuple):
    """People who are ready and may sit together, and when to deal if there are two or more."""

    places: tuple[Place, ...]
    deal_at: float | None

    def to_invite(self, now: float) -> tuple[int, ...]:
        """An edit notifies nobody, so whoever may have looked away is mentioned at the deal."""
        return tuple(place.user_id for place in self.places if now > place.heard + LOOKING_SECONDS)


@dataclass(frozen=True, slots=True, kw_only=True)
class Queue:
    """One server's queue. Its places are in the order that people came."""

    guild_id: int
    version: int = 0
    game: Game = Game()
    places: tuple[Place, ...] = ()
    threads: tuple[tuple[int, int], ...] = ()  # The id and parent channel of each table's thread.
    greeted: bool = False

    @property
    def user_ids(self) -> set[int]:
        return {place.user_id for place in self.places}

    def place(self, user_id: int) -> Place | None:
        return next((place for place in self.places if place.user_id == user_id), None)

    def join(self, new: Place) -> "Queue":
        """Someone who is waiting already keeps their turn."""
        if old := self.place(new.user_id):
            return self.put(replace(new, since=old.since, announced=old.announced))
        return replace(self, places=(*self.places, new))

    def put(self, *changed: Place) -> "Queue":
        by_user = {place.user_id: place for place in changed}
        return replace(self, places=tuple(by_user.get(p.user_id, p) for p in self.places))

    def without(self, *user_ids: int) -> "Queue":
        return replace(self, places=tuple(p for p in self.places if p.user_id not in user_ids))

    def answered(self, user_id: int, press_id: int, message: MessageRef) -> "Queue":
        """Note the message that answered a press, unless they have pressed again since."""
        place = self.place(user_id)
        if not place or place.press_id != press_id:
            return self
        return self.put(replace(place, message=message))

    def step_aside(self, user_id: int, now: float) -> "Queue":
        """They keep their place, and are asked before they are dealt in."""
        place = self.place(user_id)
        if not place:
            return self
        return self.put(replace(place, message=None, heard=now, asked=False, check=None))

    def checked(self, asked: Place, check: MessageRef) -> "Queue":
        """Note the mention that asks someone, unless they have answered it already."""
        place = self.place(asked.user_id)
        if not place or not place.asked or place.check or place.press_id != asked.press_id:
            return self
        return self.put(replace(place, check=check))

    def lapse(self, place: Place, played_at: float, now: float) -> "Queue":
        """Someone who is playing computers keeps their place for as long as they make moves."""
        if place not in self.places:
            return self
        if now < played_at + LAPSE_SECONDS:
            return self.put(replace(place, heard=played_at))
        return self.without(place.user_id)

    def groups(self, now: float, seats: int) -> list[Group]:
        """Each person who is ready goes with the earliest people whom they may sit with."""
        tables: list[list[Place]] = []
        for place in self.places:
            if place.ready(now):
                fits = (t for t in tables if len(t) < seats and all(map(place.sits_with, t)))
                if table := next(fits, None):
                    table.append(place)
                else:
                    tables.append([place])
        return [Group(tuple(table), _deal_at(table, seats)) for table in tables]


class Due(NamedTuple):
    """What a queue needs done now, and when it next needs anything."""

    lapsed: list[Place]
    deal: Group | None
    to_ask: list[Place]  # They may have wandered off, and someone is there to play them.
    to_announce: list[Place]
    next_at: float | None


def due(queue: Queue, now: float, seats: int) -> Due:
    groups = queue.groups(now, seats)
    ready = [place for group in groups for place in group.places]
    alone = [group.places[0] for group in groups if len(group.places) == 1]
    waits = (ANSWER_SECONDS, READY_SECONDS, LAPSE_SECONDS)
    times = [
        *(group.deal_at for group in groups if group.deal_at is not None),
        *(place.since + wait for place in alone for wait in (ALERT_SECONDS, ALONE_SECONDS)),
        *(place.heard + wait for place in queue.places for wait in waits),
    ]
    return Due(
        lapsed=[place for place in queue.places if now >= place.heard + LAPSE_SECONDS],
        deal=next((g for g in groups if g.deal_at is not None and g.deal_at <= now), None),
        to_ask=[
            place
            for place in queue.places
            if not (place.asked or place.ready(now) or now < place.heard + ANSWER_SECONDS)
            and any(map(place.sits_with, ready))
        ],
        to_announce=[p for p in alone if not p.announced and now >= p.since + ALERT_SECONDS],
        next_at=min((at for at in times if at > now), default=None),
    )


def _deal_at(places: list[Place], seats: int) -> float | None:
    if len(places) == seats:
        return max(place.heard for place in places)
    return places[1].since + DEAL_SECONDS if len(places) > 1 else None
