"""A lobby calls back a host who has looked away, and asks before it deals anyone in unseen."""

from dataclasses import replace

from tests.ui.test_rematch import ann_wins


def names(room):
    return [player.name for player in room.held().players]


async def test_a_host_who_looked_away_is_pinged_once_however_many_join(room):
    await room.seat(2)
    assert room.pinged() == []
    await room.env.advance_time(1800)
    await room.press(room.cal, "Join", room.find(None, "Join"))
    ping = room.find(None, "I'm here")
    assert "somebody has joined" in ping.text and "Deal" in ping.enabled
    await room.restart()
    await room.press(room.dee, "Join", room.find(None, "Join"))
    assert room.pinged() == [room.ann.id]

    await room.press(room.ann, "I'm here")
    await room.env.advance_time(60)
    await room.press(room.people[4], "Join", room.find(None, "Join"))
    assert room.pinged() == [room.ann.id] * 2
    assert sum("I'm here" in seen.labels for seen in room.public()) == 1


async def test_the_deal_follows_the_last_answer(room):
    await room.seat(3)
    await room.env.advance_time(600)
    await room.ben.send(room.channel, "Shall we?")
    for _ in range(2):
        await room.press(room.ann, "Deal", room.lobby())
    assert not room.held().match and room.pinged() == [room.cal.id]
    await room.press(room.cal, "I'm here")
    assert len(room.held().seated) == 3 and not room.find(None, "I'm here")
    assert room.hand(room.ann).cards and room.hand(room.cal).cards


async def deal_with_the_host_absent(room):
    await room.seat(1)
    await room.env.advance_time(1800)
    for person in (room.ben, room.cal):
        await room.press(person, "Join", room.find(None, "Join"))
    await room.env.advance_time(60)
    await room.press(room.ben, "Deal", room.lobby())


async def test_someone_absent_holds_up_the_rest_for_less_than_a_minute(room):
    await deal_with_the_host_absent(room)
    assert "Still there?" in room.find(None, "I'm here").text
    await room.env.advance_time(5)
    assert not room.held().match
    await room.env.advance_time(40)
    assert room.held().match and names(room) == ["Ben", "Cal"]
    await room.press(room.ann, "Join", room.table())
    assert names(room) == ["Ben", "Cal", "Ann"]


async def test_a_challenger_who_has_gone_is_not_dealt_in(room):
    await room.command(room.ann, "start", **{"with": room.ben})
    await room.env.advance_time(600)
    await room.press(room.ben, "Accept")
    await room.env.advance_time(45)
    assert not room.held().match and names(room) == ["Ben"]
    assert "Join" in (await room.press(room.ann, "I'm here")).enabled


async def test_a_late_rematch_asks_whoever_pressed_first(room):
    await ann_wins(room, 2)
    await room.env.advance_time(5)
    await room.press(room.ann, "Rematch")
    await room.env.advance_time(600)
    await room.press(room.ben, "Rematch")
    assert not room.held().match
    await room.press(room.ann, "I'm here")
    assert len(room.held().seated) == 2


async def test_a_check_goes_on_after_a_restart_and_lapses_after_an_outage(room):
    await room.seat(3)
    await room.env.advance_time(600)
    await room.press(room.ann, "Deal", room.lobby())
    await room.restart(down_for=600)
    await room.press(room.ben, "Refresh")
    assert not room.held().match and len(names(room)) == 3 and not room.find(None, "I'm here")

    await room.press(room.ann, "Deal", room.lobby())
    await room.restart(down_for=5)
    await room.press(room.cal, "I'm here")
    assert len(room.held().seated) == 3


async def test_a_match_of_a_day_a_turn_is_dealt_to_people_who_are_not_there(room):
    await room.seat(2)
    await room.change(lambda table, now: replace(table, turn_seconds=86400))
    await room.env.advance_time(7200)
    await room.press(room.ann, "Deal", room.lobby())
    assert len(room.held().seated) == 2


async def test_a_check_ends_by_itself_after_a_restart_and_gives_its_time_again(room):
    await room.seat(3)
    await room.env.advance_time(1800)
    await room.press(room.ann, "Deal", room.lobby())
    await room.press(room.ben, "I'm here")
    await room.restart(down_for=50)
    await room.env.advance_time(5)
    assert not room.held().match and len(names(room)) == 3
    await room.env.advance_time(45)
    assert room.held().match and names(room) == ["Ann", "Ben"]


async def test_a_lock_outlasts_a_check_and_lets_back_only_those_whom_it_unseated(room):
    await room.seat(2)
    await room.change(lambda table, now: replace(table, locked=True))
    await room.env.advance_time(600)
    await room.press(room.ann, "Deal", room.lobby())
    await room.env.advance_time(45)
    assert room.held().locked and names(room) == ["Ann"]
    assert "locked" in (await room.press(room.cal, "Join", room.lobby())).text
    await room.press(room.ben, "Join", room.lobby())
    assert names(room) == ["Ann", "Ben"] and "Join" not in room.lobby().enabled
