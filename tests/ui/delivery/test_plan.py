"""The plan, as a table of cases."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from discord.utils import time_snowflake

from crazy8.tables.commands import Actor
from crazy8.tables.lobby import Spec
from crazy8.tables.table import Ending
from crazy8.tables.turns import Play
from crazy8.ui.delivery.plan import LEFTOVERS, PING, POSTS, TABLE, Do, Pace, hand_summary, plan
from crazy8.ui.delivery.shown import MessageRef, Reader, Sent, Shown, Token
from engine import Action

NOW = 1_800_000_000.0
PACE = Pace(table=1, waiting_hand=5)
ID = time_snowflake(datetime.fromtimestamp(NOW, UTC))
LIVE, DEAD = Token("live", NOW + 60), Token("dead", NOW - 1)

SPEC = Spec(id=1, turn_seconds=120, people=tuple(Actor(n, f"P{n}") for n in (1, 2, 3)))
LOBBY = SPEC.table(NOW)
DEALT = replace(replace(SPEC, secret=bytes(16)).table(NOW), version=1)
FIRST, SECOND, THIRD = (DEALT.at((DEALT.turn + step) % 3).user_id for step in range(3))
MOVED = replace(Play(DEALT.decision, Action.DRAW).apply(DEALT, Actor(FIRST), NOW), version=2)
SLOW = replace(DEALT, clock=replace(DEALT.clock, reminded=True))
OVER = replace(DEALT, ending=Ending.STOPPED)


def showing(table, /, token=LIVE, table_id=ID, **changes):
    """Every message shows this table, and was drawn just now."""
    view = table.view()
    hands = {
        user: Sent(MessageRef(ID + user, token), view.version, hand_summary(view, user), NOW)
        for user in (1, 2, 3)
    }
    public = Sent(MessageRef(table_id), view.version, view.round_number, NOW)
    readers = dict.fromkeys(hands, Reader("en"))
    return Shown(table=public, hands=hands, readers=readers)._replace(**changes)


def hands(*users, at=0):
    return [(Do.EDIT_HAND, user, at) for user in users]


AFTER_A_MOVE = [*hands(FIRST, SECOND), *hands(THIRD, at=NOW + 5)]
PINGS, CHATTER = [(Do.PING, PING, 0)], (ID + 10, ID + 11, ID + 12)
EAGER = dict.fromkeys((1, 2, 3), Reader("en", ping=True))
OUT = {"ping": MessageRef(ID + 9), "pinged": DEALT.decision}
CASES = {
    "nothing to do": (DEALT, showing(DEALT), []),
    "a new lobby is posted": (LOBBY, Shown(), [(Do.POST_TABLE, POSTS, 0)]),
    "the deal redraws everything at once": (
        DEALT,
        showing(LOBBY),
        [*hands(1, 2, 3), (Do.EDIT_TABLE, TABLE, 0)],
    ),
    "a move: two hands at once, the rest paced": (
        MOVED,
        showing(DEALT),
        [*AFTER_A_MOVE, (Do.EDIT_TABLE, TABLE, NOW + 1)],
    ),
    "a table over an hour old is edited half as often": (
        MOVED,
        showing(DEALT, table_id=1 << 22),
        [*AFTER_A_MOVE, (Do.EDIT_TABLE, TABLE, NOW + 2)],
    ),
    "the next player's hand waits for their turn a moment": (
        replace(MOVED, saved_at=NOW),
        showing(MOVED).with_hand(THIRD, showing(DEALT).hands[THIRD]._replace(at=NOW - 60)),
        hands(THIRD, at=NOW + 3),
    ),
    "a deleted table": (DEALT, showing(DEALT, table=None), [(Do.POST_TABLE, POSTS, 0)]),
    "a table asked for": (DEALT, showing(DEALT, repost=True), [(Do.POST_TABLE, POSTS, 0)]),
    "a slow player": (SLOW, showing(DEALT), PINGS),
    "a slow player is pinged once": (SLOW, showing(DEALT, pinged=DEALT.decision), []),
    "a hand with a dead token": (DEALT, showing(DEALT, DEAD), PINGS),
    "no hand": (DEALT, showing(DEALT, hands={}), PINGS),
    "a buried hand, and the table stays put": (DEALT, showing(DEALT, recent={0: CHATTER}), PINGS),
    "two messages bury nothing": (DEALT, showing(DEALT, recent={0: CHATTER[1:]}), []),
    "someone who asked for it": (DEALT, showing(DEALT, readers=EAGER), PINGS),
    "not if they have just seen it": (DEALT, showing(DEALT, readers=EAGER, seen=1), []),
    "a ping stays for its turn": (SLOW, showing(DEALT, **OUT), []),
    "and goes after it": (MOVED, showing(MOVED, **OUT), [(Do.DELETE_PING, PING, 0)]),
    "an invitation": (LOBBY, showing(LOBBY, invited=(7,)), [(Do.INVITE, PING, 0)]),
    "none after the deal": (DEALT, showing(DEALT, invited=(7,)), []),
    "someone who left the lobby": (
        replace(LOBBY, players=LOBBY.players[:2], version=1),
        showing(LOBBY),
        [*hands(1), (Do.DELETE_HAND, 3, 0), (Do.EDIT_TABLE, TABLE, NOW + 1)],
    ),
    "the end": (OVER, showing(OVER), [(Do.POST_STANDINGS, POSTS, 0)]),
    "the standings are out": (OVER, showing(OVER, table=None, finished=True), []),
    "a closed lobby": (
        replace(LOBBY, ending=Ending.ABANDONED),
        showing(LOBBY),
        [(Do.CLOSE_LOBBY, TABLE, 0)],
    ),
    "a leftover": (
        DEALT,
        showing(DEALT).discarding(MessageRef(5), private=False),
        [(Do.DELETE_LEFTOVER, LEFTOVERS, 0)],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_plan(case):
    table, shown, steps = CASES[case]
    assert set(plan(table.view(), shown, NOW, PACE)) == set(steps)


def test_a_waiting_hand_is_brought_forward_to_the_beat_and_never_put_off():
    shown = showing(DEALT)
    shown = shown.with_hand(THIRD, shown.hands[THIRD]._replace(at=NOW - 0.2))
    assert (Do.EDIT_HAND, THIRD, NOW + 4.5) in plan(MOVED.view(), shown, NOW, PACE)


@pytest.mark.parametrize(
    "text", ["", "[" * 100_000, '{"board": 0, "picked": 0, "hands": []}'], ids=len
)
def test_damaged_notes_of_the_messages_cost_only_a_fresh_post(text):
    assert Shown.load(text) == Shown()
