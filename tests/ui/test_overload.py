"""What players see of a bot that is overloaded. The tests tell it of the lag."""

import re

import pytest
from sqlalchemy import event

from crazy8.tables.overload import SAMPLES
from tests.features.tournaments.test_tournament import begun_with_short_stages
from tests.room import opened_room
from tests.ui.test_ready_check import deal_with_the_host_absent
from tests.ui.test_rematch import win

pytestmark = pytest.mark.usefixtures("no_real_waits")

BUSY = "I am too busy for a new table just now. Try again in a minute."


async def lag(room, *samples):
    async def note():
        for seconds in samples:
            room.services.overload.note(seconds)

    await room.inside(note)


async def overload(room, seconds=0.17):
    await lag(room, *[seconds] * SAMPLES)


async def recover(room):
    await lag(room, *[0] * 500)


def shown_deadline(room):
    return int(re.search(r"<t:(\d+):R>", room.hand(room.ann).text)[1])


async def be_slow(room, seconds):
    await room.env.advance_time(seconds)
    await lag(room, seconds)


async def test_a_new_table_is_refused_with_one_request_and_no_query_until_it_recovers(room):
    await room.command(room.ann, "rules")
    await overload(room)
    queries, before = [], len(room.env.http_requests)
    event.listen(room.database.engine, "begin", queries.append)
    for options in ({}, {"private": True}):
        answer = await room.command(room.ann, "start", **options)
        assert answer.private and answer.text == BUSY
    assert not queries and len(room.env.http_requests) == before + 2
    for name in ("daily", "play"):
        assert (await room.command(room.ann, name)).text == BUSY
    await recover(room)
    await room.deal(2)
    assert room.table()


async def test_a_lobby_fills_and_its_match_is_played_but_no_rematch_opens(room):
    await room.seat(1, rules="quick")
    await overload(room)
    await room.press(room.ben, "Join", room.lobby())
    assert "Ben" in room.lobby().text
    assert (await room.command(room.cal, "start")).text != BUSY  # It leads to the table.
    assert (await room.command(room.cal, "start", private=True)).text == BUSY
    await room.press(room.ann, "Deal")
    await win(room, room.ann)
    assert (await room.press(room.ann, "Rematch", room.standings())).text == BUSY


async def test_the_public_table_gives_way_first_and_the_next_hand_never(room):
    await room.deal(2)
    await room.rig("KH 2H 3H", "QH 5H 6H", top="7H")
    await overload(room, 0.05)
    before = room.table().text
    await room.press(room.ann, "K♥")
    assert "Your turn" in room.hand(room.ben).text and room.table().text == before
    assert (await room.command(room.cal, "start", private=True)).cards
    await room.env.advance_time(16)
    assert room.table().text != before


async def test_a_little_lag_holds_back_only_waiting_hands_until_a_move_finds_it_gone(room, caplog):
    await room.deal(3)
    await room.rig("KH 2H 3H", "QH 5H 6H", "JH 9H 10H", top="7H")
    await overload(room, 0.006)
    before = room.hand(room.cal).text
    await room.press(room.ann, "K♥")
    assert "Your turn" in room.hand(room.ben).text and "K♥" in room.table().text
    assert room.hand(room.cal).text == before and "Overloaded" not in caplog.text
    await overload(room, 0)
    await room.press(room.ben, "Q♥")
    await room.press(room.cal, "J♥")
    assert "J♥" in room.hand(room.ben).text


async def test_a_turn_gets_back_the_time_in_which_the_bot_was_slow(room):
    await room.deal(2)
    await room.rig("KH 2H 3H", "QH 5H 6H", top="7H")
    await be_slow(room, 50)
    await room.env.advance_time(115)
    assert room.held().turn == 0
    assert 0 < shown_deadline(room) - room.env.now().timestamp() < 10
    await room.env.advance_time(10)
    assert room.held().players[0].missed == 1


async def test_so_does_a_ready_check(room):
    await deal_with_the_host_absent(room)
    await be_slow(room, 30)
    await room.env.advance_time(40)
    assert not room.held().match
    await room.env.advance_time(10)
    assert room.held().match


async def test_so_does_a_place_in_the_queue_whose_owner_is_not_turned_away(room):
    await room.command(room.ann, "play")
    await overload(room)
    assert (await room.command(room.ann, "play")).text != BUSY
    await be_slow(room, 100)
    await room.env.advance_time(590)
    assert "lapsed" not in room.last(room.ann).text
    await room.env.advance_time(20)
    assert "lapsed" in room.last(room.ann).text


async def test_so_does_a_stage_whose_next_tables_are_never_refused(sqlite_url):
    async with opened_room(sqlite_url, turn_seconds=86400) as room:
        hall = await begun_with_short_stages(room)
        await be_slow(room, 100)
        await overload(room)
        await room.env.advance_time(890)
        assert not (await hall.table(stage=0)).ending
        await room.env.advance_time(20)
        assert (await hall.table(stage=0)).ending and await hall.table(stage=1)
