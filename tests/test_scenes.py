"""The evening that `make screenshots` photographs can be played to its end."""

from bot.demo.server import seat_players, simulated
from docs.scenes import NAMES, Club, scenes


async def test_each_scene_shows_the_screen_it_is_named_for():
    async with simulated() as (env, _):
        channel, people = seat_players(env, NAMES)
        await env.settle()
        shown = {name: seen.text async for name, seen in scenes(Club(env, channel, people))}
        env.raise_errors()
    assert "Your turn" in shown["hand, on turn"]
    assert "Name a suit" in shown["suit prompt"]
    assert "take 4 cards" in shown["table, stacked penalty"]
    assert "more than one" in shown["several cards prompt"]
    assert "Paused" in shown["table, paused"]
    assert "provisional" in shown["leaderboard"]
