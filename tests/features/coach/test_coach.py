"""Hints and reviews, as players meet them."""

import re
from dataclasses import replace
from random import Random
from time import time

import pytest

from crazy8.features.coach import screens
from crazy8.features.coach import service as coaching
from crazy8.features.coach.service import Coach
from crazy8.tables import rounds
from crazy8.tables.commands import Actor
from crazy8.tables.computers import Computers
from crazy8.tables.lobby import Spec
from crazy8.tables.news import Mover
from crazy8.tables.table import Ending
from crazy8.tables.thinking import Thinker
from crazy8.ui.wording import Wording
from engine import GAMES, PRESETS, coach
from engine.computer import Level
from engine.record import Played
from tests.room import CARD, SUITS
from tests.sweeps import sweep
from tests.ui.wording import screen_faults


async def hint(room, person):
    return await room.press(person, "Hint", await room.press(person, "More", room.hand(person)))


async def more(room, person):
    return await room.press(person, "More", room.hand(person))


async def short_match(room):
    players = await room.deal(2, rules="quick")
    return await room.play_out(players)


async def test_a_hint_is_behind_more_and_comes_above_the_cards(room):
    await room.command(room.ann, "start", computers=1, rules="quick")
    await room.rig("8S 3D 4D 5D", "5S 6S", top="7H", stock="3C 4C")
    assert "Hint" not in room.hand(room.ann).labels
    hand = await hint(room, room.ann)
    assert "Hint: 8♠ → ♦ Diamonds\n-# Someone is nearly out" in hand.text
    assert "8♠" in hand.playable and "⚠️" not in hand.text


@pytest.mark.parametrize("private", [False, True])
async def test_a_match_played_by_hints_is_marked_after_a_restart(room, private):
    await room.command(room.ann, "start", computers=1, rules="quick", private=private)
    await hint(room, room.ann)
    await room.restart()
    assert "Played with hints" in (await room.play_out([room.ann])).text
    stats = await room.command(room.ann, "stats")
    assert "No match counts" in stats.text and stats.labels == ["History"]
    assert "with hints" in (await room.press(room.ann, "History", stats)).text
    assert "Ann" not in (await room.command(room.ben, "leaderboard")).text
    await room.command(room.ann, "start", computers=1, rules="quick", private=private)
    assert "hints" not in (await room.play_out([room.ann])).text
    assert "Ann" in (await room.command(room.ben, "leaderboard")).text


async def test_a_hint_never_leads_into_the_penalty_for_not_calling(room):
    await room.command(room.ann, "start", computers=1, rules="party")
    await room.rig("5H 9C", "5S 6S 7S", top="7H", stock="3C 4C")
    assert "press Last card!, then 5♥" in (await hint(room, room.ann)).text


async def test_nobody_can_join_after_a_hint(room):
    await room.command(room.ann, "start", computers=1)
    table, page = room.table(), await more(room, room.ann)
    await room.press(room.ann, "Hint", page)
    assert "has had hints" in (await room.press_outdated(room.ben, "Join", table)).text
    assert not {"Lock", "Unlock"} & set((await more(room, room.ann)).labels)
    next(b for b in page.buttons if b["label"] == "Lock")["custom_id"] = (
        f"c8:lock:{room.held().id}:0"
    )
    await room.press_outdated(room.ann, "Lock", page)
    assert room.held().locked and len(room.held().players) == 2


async def test_there_is_no_hint_once_a_friend_has_joined_even_if_they_leave(room):
    await room.command(room.ann, "start", computers=1)
    page = await more(room, room.ann)
    await room.press(room.ben, "Join", room.table())
    await room.command(room.ben, "leave")
    answer = await room.press_outdated(room.ann, "Hint", page)
    assert "against computers alone" in answer.text and not room.held().hinted
    assert "Log" in answer.labels and "Hint" not in answer.labels


async def test_there_is_no_hint_in_the_daily_deal(room):
    await room.command(room.ann, "daily")
    page, table = await more(room, room.ann), room.held()
    assert "Hint" not in page.labels
    page.buttons[0]["custom_id"] = f"c8:hint:{table.id}:{table.decision}"
    answer = await room.press(room.ann, page.labels[0], page)
    assert "Hint:" not in answer.text and not room.held().hinted


@pytest.mark.parametrize("share", sweep([0.2, 1], quick=1))
async def test_a_review_is_private_and_shows_a_blunder(room, monkeypatch, share):
    """It finds them with a `share` of its usual search."""
    stages = tuple((moves, int(work * share)) for moves, work in coach.STAGES)
    monkeypatch.setattr(coach, "STAGES", stages)
    for name in ("CHART_WORK", "CONFIRM_WORK"):
        monkeypatch.setattr(coach, name, int(getattr(coach, name) * share))
    await room.command(room.ann, "start", computers=1)
    while not room.held().ending:  # She gets rid of her eights first, and names what she lacks.
        hand = room.hand(room.ann)
        held = room.held().view(room.ann.id).round.hand
        suits = sorted(SUITS, key=lambda name: sum(card.suit == name[0] for card in held))
        choices = [x for x in suits if x in hand.enabled] or sorted(
            hand.playable, key=lambda label: label[0] != "8"
        )
        turn = choices or [x for x in hand.enabled if x in ("Draw", "Pass", "Next round")]
        await room.press(room.ann, turn[0], hand)
    standings = room.standings()
    review = await room.press(room.ann, "Review", standings)
    assert review.private and [seen.text for seen in room.public()] == [standings.text]
    assert [file.filename for file in review.message.attachments] == ["swing.png"]
    assert re.search(r"(?s)`1` Round \d+.*cost about \d+% of a win", review.text)
    assert "Better:" in review.text and CARD.search(review.text.partition("Your hand:")[2])
    second = await room.press(room.ann, "2", review)
    assert second.id == review.id and "`2` Round" in second.text and second.message.attachments
    await room.restart()
    first = await room.press(room.ann, "1", second)
    assert (first.id, first.text) == (review.id, review.text)
    assert "did not play" in (await room.press(room.ben, "Review", standings)).text


async def test_a_review_leaves_out_what_the_clock_played(room, brief):
    await room.deal(2, rules="quick")
    while not room.held().ending:
        if room.held().on_turn.user_id == room.ann.id:
            await room.tap([room.ann])
        else:
            await room.env.advance_time(room.held().turn_seconds + 1)
    standings = room.standings()
    assert "I judged" in (await room.press(room.ann, "Review", standings)).text
    assert "no choice" in (await room.press(room.ben, "Review", standings)).text


async def test_a_review_can_be_had_from_ones_own_history(room, brief):
    await short_match(room)
    assert "Review" not in (await room.command(room.cal, "history", player=room.ann)).labels
    history = await room.command(room.ann, "history")
    review = await room.press(room.ann, "Review", history)
    assert "Your review" in review.text and review.id != history.id


async def test_a_slow_answer_still_puts_the_review_in_private(room, brief, monkeypatch):
    standings = await short_match(room)
    monkeypatch.setattr("crazy8.ui.delivery.reply.DEFER_SECONDS", 0)
    review = await room.press(room.ann, "Review", standings)
    assert review.private and "Your review" in review.text
    assert room.standings().text == standings.text


async def test_reviews_are_limited_for_each_person(room, brief):
    standings = await short_match(room)
    for _ in range(3):
        assert "Your review" in (await room.press(room.ann, "Review", standings)).text
    assert "in a minute" in (await room.press(room.ann, "Review", standings)).text
    assert "Your review" in (await room.press(room.ben, "Review", standings)).text
    await room.env.advance_time(61)
    assert "Your review" in (await room.press(room.ann, "Review", standings)).text


async def test_a_full_queue_refuses_at_once(room, brief):
    standings, queue = await short_match(room), room.services[Coach]
    for user_id in (room.ben.id, *range(1, coaching.MOST_REVIEWS)):
        queue.reserve(user_id)
    assert "too busy for a review" in (await room.press(room.ann, "Review", standings)).text
    assert "on its way" in (await room.press(room.ben, "Review", standings)).text
    queue.release(1)
    assert "Your review" in (await room.press(room.ann, "Review", standings)).text


@pytest.mark.parametrize("name", [*GAMES, "party", "seven-o"])
async def test_hints_can_be_followed_and_reviewed_under_every_game(name, brief):
    rules, say, teacher = (GAMES | PRESETS)[name], Wording("en"), Coach(Thinker(0), time)
    spec = Spec(
        id=1,
        rules=rules,
        turn_seconds=0,
        people=(Actor(1),),
        computers=(Level.EASY,) * 2,
        secret=bytes(32),
    )
    table, hints, computers = spec.table(0), 0, Computers(Random(8), Thinker(0))
    match = table.match
    while not match.round.over:
        if match.round.turn or hints == 4:
            match = match.play(*await computers.turn(match, Level.NORMAL))
            continue
        advice, hints = await teacher.hint(match), hints + 1
        assert "Hint:" in screens.tip(say, table, advice)
        suit = [f"0 suit {advice.suit}"] if advice.suit else []
        match = match.play(
            *["0 call"] * advice.call_first, advice.move, *suit, *filter(None, [advice.swap])
        )
    table = replace(table, match=match, ending=Ending.STOPPED)

    def reviewed(mover):
        played = Played(match.players, match.moves)
        return teacher.review(table, [rounds.SavedRound(played, mover * len(match.moves), {})], 0)

    review = await reviewed(Mover.PERSON)
    assert (
        hints and review.found.decisions and screen_faults(screens.review(say, table, review)) == []
    )
    old = await reviewed(Mover.UNKNOWN)
    assert old.has_old_moves and not old.found.decisions
