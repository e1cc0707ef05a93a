"""What to send, and when: a pure function of a table, what its messages show, and the time."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.tables.table import TableView
from bot.ui.delivery.shown import Shown

TABLE = 0  # The target of every public step. A hand's target is its user's id.
LEFTOVERS = -1


@dataclass(frozen=True)
class Pace:
    """How long things wait, in seconds, for people's eyes and for Discord's limits."""

    table: float = 1  # Between two edits of the table. Discord allows about five in five seconds.
    waiting_hand: float = 2  # Between two edits of a hand that is not on turn.
    computer: float = 0.4  # Before a computer moves, so that a double tap hits nothing new.


class Do(Enum):
    """A kind of request to Discord."""

    POST_TABLE = auto()
    EDIT_TABLE = auto()
    PING = auto()
    POST_SUMMARY = auto()
    POST_STANDINGS = auto()
    CLOSE_LOBBY = auto()
    EDIT_HAND = auto()
    DELETE_HAND = auto()
    DELETE_LEFTOVER = auto()
    SAVE = auto()  # This goes to the database, and is never part of the plan itself.


class Step(NamedTuple):
    """One request. A target has at most one step in a plan, and one request under way."""

    do: Do
    target: int = TABLE
    at: float = 0  # The earliest time to send it.


def plan(view: TableView, shown: Shown, now: float, pace: Pace) -> Iterator[Step]:
    """The steps that bring the messages up to the public `view`, the most urgent first."""
    for user_id in shown.hands:
        if step := _hand(view, shown, user_id, pace):
            yield step
    if not shown.finished and (step := _table(view, shown, now, pace)):
        yield step
    if shown.leftovers:
        yield Step(Do.DELETE_LEFTOVER, LEFTOVERS)


def hand_summary(view: TableView, user_id: int) -> Hashable:
    """What a player must see change at once: their turn, their cards and their standing."""
    player, seat, round = view.player(user_id), view.seat_of(user_id), view.round
    if not player or seat is None or not round:
        return player and player.left, view.ending
    turn = (view.decision, view.clock.deadline) if round.turn == seat else None
    held = round.counts[seat], round.exposed == seat
    return view.round_number, turn, held, player.present, view.ending


def _hand(view: TableView, shown: Shown, user_id: int, pace: Pace) -> Step | None:
    hand = shown.hands[user_id]
    if hand.version == view.version:
        return None
    if not view.player(user_id):  # They left the lobby, or asked to be forgotten.
        return Step(Do.DELETE_HAND, user_id)
    if hand.version is None or hand.summary != hand_summary(view, user_id):
        return Step(Do.EDIT_HAND, user_id)
    if view.ending or view.seat_of(user_id) is None:
        return None
    # Someone waiting can follow the play from their hand, a little behind the table.
    return Step(Do.EDIT_HAND, user_id, hand.at + pace.waiting_hand)


def _table(view: TableView, shown: Shown, now: float, pace: Pace) -> Step | None:
    table = shown.table
    if view.scored and view.scored.number > shown.summarised:
        return Step(Do.POST_SUMMARY)
    if view.ending:
        return Step(Do.POST_STANDINGS if view.round else Do.CLOSE_LOBBY)
    if _wants_ping(view, shown, now):
        return Step(Do.PING)
    if not table or shown.repost:
        return Step(Do.POST_TABLE)
    if table.version == view.version:
        return None
    if table.summary == view.round_number:
        return Step(Do.EDIT_TABLE, at=table.at + pace.table)
    dealt_out_of_sight = table.summary == 0 and shown.buried(table.ref.id)
    return Step(Do.POST_TABLE if dealt_out_of_sight else Do.EDIT_TABLE)


def _wants_ping(view: TableView, shown: Shown, now: float) -> bool:
    """An edit notifies nobody, so someone slow or out of reach gets one ping a turn."""
    player = view.on_turn
    if not player or not player.present or not player.user_id or shown.pinged == view.decision:
        return False
    hand = shown.hands.get(player.user_id)
    return view.clock.reminded or not (hand and hand.ref.live_token(now))
