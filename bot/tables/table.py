"""A channel's game as one immutable value, from its lobby to its ending."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine import Match, Rules, Scored, View
from engine.computer import Level
from engine.shuffle import fingerprint

AWAY_AFTER = 2  # Turns missed in a row.
STALE_LOBBY_SECONDS = 600


class Reason(StrEnum):
    NO_TABLE = auto()
    UNREADABLE = auto()
    TABLE_TAKEN = auto()
    OVER = auto()
    NOT_OVER = auto()
    NOT_SEATED = auto()
    NOT_DEALT_IN = auto()
    ONLY_ROUND = auto()
    NOT_HOST = auto()
    FULL = auto()
    TOO_FEW = auto()
    DEALT = auto()
    OUTDATED = auto()


class Refused(Exception):
    def __init__(self, why: Reason) -> None:
        super().__init__(why)
        self.why = why


class Ending(StrEnum):
    FINISHED = auto()  # Someone reached the target.
    FORFEIT = auto()  # One seat was left.
    ABANDONED = auto()  # No human was left.
    STOPPED = auto()  # By vote, or closed from outside. Counts once a round has been scored.
    CANCELLED = auto()  # No result.


class News(StrEnum):
    LEFT = auto()
    JOINED = auto()
    RETURNED = auto()
    TIMED_OUT = auto()
    VOTED = auto()


@dataclass(frozen=True, slots=True)
class Note:
    """News for the log of moves, where it follows the round's first `after` events."""

    after: int
    news: News
    player: int


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int | None  # None for a computer, and for someone forgotten.
    name: str
    level: Level | None = None  # A computer's.
    left: bool = False
    missed: int = 0
    wants_stop: bool = False
    points: int = 0  # Really taken: a latecomer's starting total is not among them.
    rounds: int = 0
    best_round: int = 0  # The most points left in others' hands on going out.

    @property
    def human(self) -> bool:
        return self.level is None

    @property
    def away(self) -> bool:
        return self.missed >= AWAY_AFTER and not self.left

    @property
    def present(self) -> bool:
        return self.human and not self.left and not self.away


@dataclass(frozen=True, slots=True)
class Clock:
    started: float = 0
    deadline: float = 0
    reminded: bool = False
    restarted: bool = False  # This turn, after the bot was down.


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    guild_id: int
    channel_id: int
    language: str
    rules: Rules
    turn_seconds: float
    players: tuple[Player, ...]  # Once dealt, an index here is the engine's player number.
    own_rules: bool = False  # Chosen here, so the channel keeps them over the server's.
    own_clock: bool = False
    match: Match | None = None  # None in the lobby. Screens use `view`.
    decision: int = 0  # Counts turns and deals, so that a button knows which it was drawn for.
    clock: Clock = Clock()
    notes: tuple[Note, ...] = ()
    ending: Ending | None = None
    version: int = 0
    saved_at: float = 0
    request: int = 0  # The last one applied: two processes may both be sent it.

    def number_of(self, user_id: int) -> int | None:
        return next((n for n, p in enumerate(self.players) if p.user_id == user_id), None)

    def player(self, user_id: int) -> Player | None:
        number = self.number_of(user_id)
        return None if number is None else self.players[number]

    def seat_of(self, user_id: int) -> int | None:
        """Their seat in this round, which outlasts their leaving."""
        number = self.number_of(user_id)
        return self.seated.index(number) if number in self.seated else None

    def at(self, seat: int) -> Player:
        return self.players[self.seated[seat]]

    def view(self, seat: int | None = None) -> View:
        assert self.match, "a lobby has no view"
        return self.match.view(seat)

    @property
    def seated(self) -> tuple[int, ...]:
        return self.match.players if self.match else ()

    @property
    def waiting(self) -> list[Player]:
        """Those to be dealt in at the next deal."""
        return [p for n, p in enumerate(self.players) if not p.left and n not in self.seated]

    @property
    def lone_seat(self) -> Player | None:
        """Who wins by forfeit, with everyone else gone."""
        staying = [number for number, player in enumerate(self.players) if not player.left]
        return self.players[staying[0]] if len(staying) == 1 and staying[0] in self.seated else None

    @property
    def host(self) -> Player | None:
        return next((player for player in self.players if player.present), None)

    @property
    def user_ids(self) -> set[int]:
        return {player.user_id for player in self.players if player.user_id}

    @property
    def round_number(self) -> int:
        return self.match.number if self.match else 0

    @property
    def scored(self) -> Scored | None:
        return self.match.scored if self.match else None

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.match.secret) if self.match else ""

    @property
    def on_turn(self) -> Player | None:
        if self.ending or not self.match or self.match.round.turn is None:
            return None
        return self.at(self.match.round.turn)

    @property
    def paused(self) -> bool:
        return not self.ending and not any(player.present for player in self.players)

    def replaceable(self, now: float) -> bool:
        return self.paused or (not self.match and now - self.saved_at >= STALE_LOBBY_SECONDS)

    @property
    def forfeited(self) -> tuple[int, ...]:
        return tuple(n for n, player in enumerate(self.players) if player.left or player.away)

    @property
    def places(self) -> dict[int, int]:
        """By player, best first."""
        return self.match.places(self.forfeited) if self.match else {}

    @property
    def totals(self) -> dict[int, int]:
        return self.match.totals if self.match else {}

    @property
    def counts(self) -> bool:
        """Whether it has ended with a result."""
        if self.ending is Ending.STOPPED:
            return self.scored is not None
        return self.match is not None and self.ending not in (None, Ending.CANCELLED)
