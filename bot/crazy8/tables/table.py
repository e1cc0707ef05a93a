"""A table as one immutable value, from its lobby to its ending, and each viewer's view of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields
from enum import StrEnum, auto
from functools import lru_cache
from itertools import combinations
from operator import attrgetter

from crazy8.tables.kind import TableKind
from crazy8.tables.news import Mover, Note
from crazy8.tables.player import Player
from engine import Action, Match, Move, Rules, Scored, View
from engine.shuffle import fingerprint

FEWEST_TO_VOTE = 3
MOST_FORCED = 20  # Moves that the table makes before it waits for a person to make one.
STALE_SECONDS = 600  # After this, a lobby or a paused match can be replaced.
STILL_LOBBY_SECONDS = 60  # After this, anyone seated may deal.
SILENT_HOST_SECONDS = 120  # After this, anyone seated may become the host.


def can_seat(rules: Rules, players: int) -> bool:
    uneven = rules.teams and players % 2
    return rules.fewest_players <= players <= rules.most_players and not uneven


class Ending(StrEnum):
    """How a table ended."""

    FINISHED = auto()  # Someone reached the target.
    FORFEIT = auto()  # One seat was left, or one pair.
    ABANDONED = auto()  # No human was left.
    STOPPED = auto()  # By vote, or closed from outside. Counts once there is a score or a place.
    CANCELLED = auto()  # No result.
    DECLINED = auto()  # It was a challenge.


class Source(StrEnum):
    """Where a table's rules, or its clock, came from."""

    MATCH = auto()  # They were asked for with this match alone.
    PANEL = auto()  # The host set them in the lobby, so the channel remembers them once dealt.
    CHANNEL = auto()
    SERVER = auto()
    FIXED = auto()  # They are the server's, and no host may change them.


@dataclass(frozen=True, slots=True)
class Clock:
    """The time allowed for the turn in progress, or for the wait before a deal."""

    started: float = 0
    deadline: float = 0
    reminded: bool = False
    restarted: bool = False  # This turn was started again because the bot was down.
    suspended: bool = False  # This turn could not be shown, so it waits for any press.


@dataclass(frozen=True, slots=True, kw_only=True)
class PublicTable(ABC):
    """What anyone may know about a table. `Table` adds the secrets, `TableView` one hand."""

    id: int
    guild_id: int = 0  # The process that serves this server runs the clock. 0 is no server.
    scope: int | None = None  # The server or chat whose standings it counts for, if any.
    language: str = "en"
    rules: Rules = Rules()
    turn_seconds: float  # 0 is no clock.
    players: tuple[Player, ...] = ()  # Once dealt, an index here is the engine's player number.
    rules_from: Source = Source.SERVER
    clock_from: Source = Source.SERVER
    private: bool = False  # It is one person's, against computers, and has no public message.
    kind: TableKind = TableKind()
    hinted: bool = False  # Its one person has taken a hint.
    challenged: int | None = None  # The user id of whoever the lobby is waiting for.
    series: int = 0  # A rematch has the id of the first match of its series.
    expected: tuple[Player, ...] = ()  # Whom a rematch still waits for before its deal.
    absent: tuple[Player, ...] = ()  # Those who have gone from it or its series, and may return.
    locked: bool = False  # No newcomer may join.
    barred: tuple[int, ...] = ()  # The user ids of those who were removed from the lobby.
    host_heard: float = 0  # When the lobby's host last pressed anything.
    decision: int = 0  # Counts turns and deals, so that a button knows which it was drawn for.
    clock: Clock = Clock()
    ready: tuple[int, ...] | None = None  # From a round's end to the deal, who has asked for that.
    notes: tuple[Note, ...] = ()
    ending: Ending | None = None
    forfeited: tuple[int, ...] = ()  # Who places last whatever their total, once it has ended.
    cancelled_by: Player | None = None  # The moderator who cancelled the match.
    expired: bool = False  # It was stopped because nobody used it.
    postponed_in: int = 0  # The table's version just after an outage put off its expiry.
    version: int = 0
    saved_at: float = 0

    @property
    @abstractmethod
    def seated(self) -> tuple[int, ...]:
        """The players in this round, by seat. A lobby has none."""

    @property
    @abstractmethod
    def turn(self) -> int | None:
        """The seat to act."""

    @property
    @abstractmethod
    def scored(self) -> Scored | None:
        """The latest finished round."""

    @property
    @abstractmethod
    def out(self) -> tuple[int, ...]:
        """The seats that have gone out, in order, where play goes on without them."""

    @property
    def has_progress(self) -> bool:
        """Whether a round has been scored, or a player has won a place by going out."""
        return self.scored is not None or bool(self.out and not self.rules.teams)

    def is_out(self, user_id: int | None) -> bool:
        return self.seat_of(user_id) in self.out

    def number_of(self, user_id: int | None) -> int | None:
        for number, player in enumerate(self.players if user_id else ()):
            if player.user_id == user_id:
                return number
        return None

    def player(self, user_id: int | None) -> Player | None:
        number = self.number_of(user_id)
        return None if number is None else self.players[number]

    def seat_of(self, user_id: int | None) -> int | None:
        """Their seat in this round, which outlasts their leaving."""
        number, seated = self.number_of(user_id), self.seated
        return seated.index(number) if number in seated else None

    def at(self, seat: int) -> Player:
        return self.players[self.seated[seat]]

    @property
    def waiting(self) -> list[Player]:
        """Those to be dealt in at the next deal."""
        return [p for n, p in enumerate(self.players) if not p.left and n not in self.seated]

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Partners, by player number. In a lobby, only those who have picked each other."""
        if not self.rules.teams:
            return []
        if half := len(self.seated) // 2:
            return [(number, number + half) for number in range(half)]
        everyone = combinations(enumerate(self.players), 2)
        return [(n, m) for (n, one), (m, other) in everyone if one.agrees_with(other)]

    def partner(self, number: int) -> int | None:
        return next((sum(pair) - number for pair in self.pairs if number in pair), None)

    def side(self, number: int) -> int:
        """Once dealt, a number from 0 that a player shares only with their partner."""
        return number % (len(self.seated) // 2) if self.rules.teams and self.seated else number

    def sides(self, among: Callable[[Player], bool]) -> set[int]:
        """The sides that have such a player."""
        return {self.side(number) for number, player in enumerate(self.players) if among(player)}

    @property
    def lone_side(self) -> list[int]:
        """The player or the partners who win by forfeit, with everyone else gone."""
        staying = [number for number, player in enumerate(self.players) if not player.left]
        return (
            staying if len(set(map(self.side, staying))) == 1 and staying[0] in self.seated else []
        )

    @property
    def can_deal(self) -> bool:
        """Whether the rules can be played by so many."""
        return can_seat(self.rules, len(self.players))

    @property
    def takes_newcomers(self) -> bool:
        """Pairs are fixed at the deal."""
        return not self.locked and not (self.rules.teams and self.seated)

    @property
    def host(self) -> Player | None:
        if self.private or not self.kind.hosted:
            return None
        return next((player for player in self.players if player.present), None)

    @property
    def user_ids(self) -> set[int]:
        """Everyone whom the table names."""
        named = (*self.players, *self.expected, *self.absent, self.cancelled_by)
        user_ids = (*(player.user_id for player in named if player), *self.barred, self.challenged)
        picked = (p.picked for p in named if p and isinstance(p.picked, int))
        return set(filter(None, (*user_ids, *picked)))

    def is_barred(self, user_id: int | None) -> bool:
        player = self.player(user_id)
        return player.removed if player else user_id in self.barred

    def may_join(self, user_id: int | None) -> bool:
        """Whether a seat would be theirs if there is room. A lock keeps out only newcomers."""
        known = self.player(user_id) or self.expects(user_id) or self.absentee(user_id)
        return not self.is_barred(user_id) and (self.takes_newcomers or bool(known))

    def expects(self, user_id: int | None) -> Player | None:
        return next((player for player in self.expected if player.user_id == user_id), None)

    def absentee(self, user_id: int | None) -> Player | None:
        return next((player for player in self.absent if player.user_id == user_id), None)

    def host_is_silent(self, now: float) -> bool:
        return not self.seated and abs(now - self.host_heard) >= SILENT_HOST_SECONDS

    @property
    def voters(self) -> list[Player]:
        """The people who have a say: all in a lobby, and then those dealt in, even if away."""
        return [p for p in self.players if p.human and not p.gone and (p.dealt or not self.seated)]

    @property
    def on_turn(self) -> Player | None:
        return None if self.ending or self.turn is None else self.at(self.turn)

    @property
    def between_rounds(self) -> bool:
        return self.ready is not None and not self.ending

    @property
    def awaited(self) -> list[Player]:
        """Between rounds, the people present who have not asked for the next one yet."""
        if not self.between_rounds:
            return []
        unready = (self.players[n] for n in self.seated if n not in (self.ready or ()))
        return [player for player in unready if player.present]

    @property
    def waits_for_press(self) -> bool:
        """Someone alone against computers keeps nobody waiting between rounds."""
        alone = sum(p.human and (p.dealt or not p.left) for p in self.players) == 1
        return self.between_rounds and alone and (self.private or self.kind.hosted)

    @property
    def paused(self) -> bool:
        """An onlooker who joins does not make computers play on for those who are away."""
        if self.ending or any(player.present for player in self.voters or self.players):
            return False
        # Nobody waits for someone who is out, and someone who has left is owed their result.
        still_in = any(not self.is_out(player.user_id) for player in self.voters)
        return not self.out or (still_in and not any(player.excused for player in self.players))

    def replaceable(self, now: float) -> bool:
        idle = not self.seated or self.paused or self.clock.suspended or self.waits_for_press
        return idle and self.kind.hosted and self.still_for(now) >= STALE_SECONDS

    def still_for(self, now: float) -> float:
        return abs(now - self.saved_at)  # The system clock may have been stepped back.

    @property
    def has_votes(self) -> bool:
        """Whether anyone has voted for anything, which is quicker to tell than the counts."""
        return any(player.wants_stop or player.wants_out is not None for player in self.players)

    @property
    def stop_votes(self) -> tuple[int, int]:
        """The votes to stop, and how many it takes: a majority, and more than one pair's own."""
        voters = self.voters
        votes, majority = sum(player.wants_stop for player in voters), len(voters) // 2 + 1
        if 1 < votes < len(voters) and len(self.sides(lambda player: player.wants_stop)) == 1:
            return votes, max(majority, votes + 1)
        return votes, majority

    def may_be_voted_out(self, number: int) -> bool:
        """Whether this is a person in a match, who has not been removed from it yet."""
        player = self.players[number] if self.seated and 0 <= number < len(self.players) else None
        return bool(player and player.human and not player.removed)

    def may_vote_out(self, number: int) -> bool:
        """Between two people or two sides, a vote would be one throwing out the other."""
        target, voters = self.players[number], self.voters
        sides = self.sides(lambda player: player in voters and player is not target)
        return (len(voters) >= FEWEST_TO_VOTE and len(sides) > 1) or not target.dealt

    def removal_votes(self, number: int) -> tuple[int, int]:
        """The votes to remove this player, and how many make a majority."""
        voters = self.voters
        return sum(player.wants_out == number for player in voters), len(voters) // 2 + 1

    @property
    def counts(self) -> bool:
        """Whether it has ended with a result."""
        if self.ending is Ending.STOPPED:
            return self.has_progress
        return bool(self.seated) and self.ending not in (None, Ending.CANCELLED)


_PUBLIC = tuple(field.name for field in fields(PublicTable))
_public_values = attrgetter(*_PUBLIC)
_fingerprint = lru_cache(maxsize=2048)(fingerprint)


@dataclass(frozen=True, slots=True, kw_only=True)
class TableView(PublicTable):
    """A table as one viewer may see it. It holds no secret and nobody else's cards."""

    viewer: int | None  # A user id. None is the public.
    round: View | None  # A lobby has none.
    round_number: int
    seated: tuple[int, ...]
    turn: int | None
    scored: Scored | None
    out: tuple[int, ...]
    totals: dict[int, int]
    places: dict[int, int]  # By player, best first, once the match has ended.
    fingerprint: str
    forced: bool  # The table is about to draw or pass for the player on turn.


@dataclass(frozen=True, slots=True, kw_only=True)
class Table(PublicTable):
    """The whole table, hidden cards included. Screens get a `view` of it instead."""

    match: Match | None = None  # A lobby has none.
    movers: str = ""  # A `Mover` for each of this round's moves.
    request: int = 0  # The last request applied, since two processes may both be sent it.

    def view(self, viewer: int | None = None) -> TableView:
        """What this user, or else the public, may know."""
        match = self.match
        return TableView(
            **dict(zip(_PUBLIC, _public_values(self), strict=True)),
            viewer=viewer,
            round=match and match.view(self.seat_of(viewer)),
            round_number=self.round_number,
            seated=self.seated,
            turn=self.turn,
            scored=self.scored,
            out=self.out,
            totals=self.totals,
            forced=self.forced_move is not None,
            places=self.places if self.ending else {},
            fingerprint=_fingerprint(match.secret) if match else "",
        )

    @property
    def seated(self) -> tuple[int, ...]:
        return self.match.players if self.match else ()

    @property
    def turn(self) -> int | None:
        return self.match.round.turn if self.match else None

    @property
    def scored(self) -> Scored | None:
        return self.match.scored if self.match else None

    @property
    def out(self) -> tuple[int, ...]:
        return self.match.round.out if self.match else ()

    @property
    def forced_move(self) -> Move | None:
        """The draw or pass that the table makes for the person on turn, who has no other move."""
        if not (self.rules.auto_draw and self.match and self.on_turn and self.on_turn.human):
            return None
        if self.movers.rpartition(Mover.PERSON)[2].count(Mover.TABLE) >= MOST_FORCED:
            return None
        move = self.match.view(self.turn).forced
        return move if move and move.action in (Action.DRAW, Action.PASS) else None

    @property
    def round_number(self) -> int:
        return self.match.number if self.match else 0

    @property
    def places(self) -> dict[int, int]:
        """By player, best first."""
        return self.match.places(self.forfeited) if self.match else {}

    @property
    def totals(self) -> dict[int, int]:
        return self.match.totals if self.match else {}
