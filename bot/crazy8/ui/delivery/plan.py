"""What to send, and when: a pure function of a table, what its messages show, and the time."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from discord.utils import snowflake_time

from crazy8.tables.clock import BREAK_SECONDS
from crazy8.tables.length import MOST_MOVES
from crazy8.tables.rematch import WAIT_SECONDS
from crazy8.tables.table import Ending, TableView
from crazy8.ui.delivery.shown import Shown
from crazy8.ui.screens.log import hand_received

# A step's target is what it works on. For a hand, that is its user's id.
TABLE, POSTS, PING, LEFTOVERS, DATABASE = 0, -1, -2, -3, -4
OLD_MESSAGE_SECONDS = 3600  # Discord is reported to allow half as many edits after this.


@dataclass(frozen=True)
class Pace:
    """How long things wait, in seconds, for people's eyes and for Discord's limits."""

    watch: float = 0.5  # Between two looks for a jump in time. With 0, there are none.
    rest: float = 0.001  # Between two slices of a search, so that moves are saved meanwhile.
    table: float = 1  # Between two edits of the table. Discord allows about five in five seconds.
    waiting_hand: float = 5  # Between two edits of a hand that is not on turn.
    beat: float = 0.5  # Such edits go out together, so often.
    next_hand: float = 3  # From a move to the edit of the hand whose turn comes after.
    computer: float = 0.4  # Before a computer moves, so that a double tap hits nothing new.
    between_rounds: float = BREAK_SECONDS  # Unless everyone asks for the deal sooner.
    double_tap: float = 1  # After a round's last tap, in which its player's next one is not meant.
    standings: float = 5  # For the hands to show a match's end, before the standings bury them.
    rematch: float = WAIT_SECONDS  # For the others, before those present may deal without them.
    stage: float = 3  # From a table's end to a deal that follows it, so standings come first.
    simulated_moves: int = MOST_MOVES  # To time a lobby's own rules. With 0, they are not timed.


class Do(Enum):
    """A kind of step."""

    POST_TABLE = auto()
    EDIT_TABLE = auto()
    POST_STANDINGS = auto()
    CLOSE_LOBBY = auto()
    PING = auto()
    INVITE = auto()
    DELETE_PING = auto()
    EDIT_HAND = auto()
    DELETE_HAND = auto()
    DELETE_LEFTOVER = auto()
    SAVE = auto()  # This goes to the database. `TableMessages` adds it to the plan.


class Step(NamedTuple):
    """One request. A target has at most one step in a plan, and one request under way."""

    do: Do
    target: int
    at: float = 0  # The earliest time to send it.


def plan(view: TableView, shown: Shown, now: float, pace: Pace) -> Iterator[Step]:
    """The steps that bring the messages up to the public `view`."""
    for user_id in shown.hands:
        if step := _hand(view, shown, user_id, now, pace):
            yield step
    if not shown.finished and not view.private and (step := _table(view, shown, now, pace)):
        yield step
    if do := _ping(view, shown, now):
        yield Step(do, PING)
    if shown.leftovers:
        yield Step(Do.DELETE_LEFTOVER, LEFTOVERS)


def hand_summary(view: TableView, user_id: int) -> Hashable:
    """What a player must see change at once: their turn, their cards and their standing."""
    player, seat, round = view.player(user_id), view.seat_of(user_id), view.round
    if not player or not round:
        choices = view.rules, view.turn_seconds, view.rules_from, view.locked, len(view.players)
        awaits = view.expected and (view.expected, view.players, view.clock.reminded)
        picks = view.rules.teams and view.players
        return view.ending, player is view.host and choices, awaits, picks
    if seat is None:
        return player.gone, view.ending
    awaited = player in view.awaited
    turn = (view.decision, view.clock.deadline) if round.turn == seat or awaited else None
    held = round.counts[seat], round.exposed, hand_received(round, seat)
    return (
        view.round_number,
        view.between_rounds,
        turn,
        held,
        player.present,
        player.gone,
        view.ending,
    )


def _hand(view: TableView, shown: Shown, user_id: int, now: float, pace: Pace) -> Step | None:
    hand = shown.hands[user_id]
    if hand.version == view.version:
        return None
    if not view.player(user_id):  # They left the lobby, were removed or asked to be forgotten.
        return Step(Do.DELETE_HAND, user_id)
    if hand.version is None or hand.summary != hand_summary(view, user_id):
        return Step(Do.EDIT_HAND, user_id)
    if view.ending or (seat := view.seat_of(user_id)) is None:
        return None
    if view.between_rounds:  # It says who is still awaited.
        return Step(Do.EDIT_HAND, user_id, _after(hand.at, pace.table, now))
    # Someone waiting can follow the play from their hand, a little behind the table. The next
    # player's hand waits a moment, since their turn will probably redraw it anyway.
    round = view.round
    assert round and round.turn is not None
    is_next = seat == round.after(round.turn)
    soon = _after(view.saved_at, pace.next_hand, now) if is_next else 0
    at = max(soon, _after(hand.at, pace.waiting_hand, now))
    # Edits that fall due together cost less, so each is brought forward to a common beat.
    return Step(Do.EDIT_HAND, user_id, at - at % pace.beat if pace.beat else at)


def _table(view: TableView, shown: Shown, now: float, pace: Pace) -> Step | None:
    table = shown.table
    if view.ending is Ending.FINISHED and view.kind.rematch and shown.hands and not shown.followed:
        return Step(Do.POST_STANDINGS, POSTS, _after(view.saved_at, pace.standings, now))
    if view.ending:
        return Step(Do.POST_STANDINGS, POSTS) if view.round else Step(Do.CLOSE_LOBBY, TABLE)
    if not table or shown.repost:
        return Step(Do.POST_TABLE, POSTS)
    if table.version == view.version:
        return None
    if table.summary != view.round_number:
        return Step(Do.EDIT_TABLE, TABLE)
    old = now - snowflake_time(table.ref.id).timestamp() > OLD_MESSAGE_SECONDS
    return Step(Do.EDIT_TABLE, TABLE, _after(table.at, pace.table * (2 if old else 1), now))


def _after(then: float, seconds: float, now: float) -> float:
    return then + seconds if then <= now else 0  # The clock may have been stepped back.


def _ping(view: TableView, shown: Shown, now: float) -> Do | None:
    """An edit notifies nobody, so someone slow or out of reach gets one ping a turn."""
    if shown.ping:
        return Do.DELETE_PING if view.ending or shown.pinged != view.decision else None
    if shown.finished or view.ending or not shown.table:
        return None
    # Someone who is not seated can be invited only to a lobby.
    if shown.invited and (not view.round or view.player(shown.invited[0])):
        return Do.INVITE
    player = view.on_turn
    if not player or not player.present or not player.user_id or shown.pinged == view.decision:
        return None
    if view.forced:
        return None
    if view.clock.reminded:
        return Do.PING
    if shown.seen == view.decision:
        return None
    in_sight = shown.hand_in_sight(player.user_id, now)
    return None if in_sight and not shown.readers[player.user_id].ping else Do.PING
