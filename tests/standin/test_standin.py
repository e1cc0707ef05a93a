"""The stand-in is strict enough to be worth passing, and a real bot can play on it."""

import asyncio
import signal

import aiohttp
import pytest

from . import BotProcess, Party, Permission, StandIn
from .process import BASELINE
from .world import APPLICATION_ID, COMPONENTS_V2, EPHEMERAL


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


@pytest.fixture
async def api(discord):
    """A bare client, with `/ping` registered."""
    async with aiohttp.ClientSession() as session:
        session.headers["Authorization"] = f"Bot {discord.add_bot_token()}"
        api = Api(discord, session)
        await api("PUT", f"/applications/{APPLICATION_ID}/commands", [{"name": "ping", "type": 1}])
        yield api


class Api:
    def __init__(self, discord, session):
        self.discord, self.session = discord, session
        self.user, self.channel = discord.add_user("Ann"), discord.add_channel()

    async def __call__(self, method, path, body=None, **how):
        """Discord's error code, or 0 for success."""
        url = self.discord.api_url + path
        async with self.session.request(method, url, json=body, **how) as response:
            return 0 if response.ok else (await response.json())["code"] or response.status

    def ping(self):
        return self.discord.command(self.user, self.channel, "ping")

    def answer(self, interaction, kind=4, **data):
        path = f"/interactions/{interaction.id}/{interaction.token}/callback"
        return self("POST", path, {"type": kind, "data": data or {"content": "pong"}})

    def edit(self, interaction, message="@original"):
        path = f"/webhooks/{APPLICATION_ID}/{interaction.token}/messages/{message}"
        return self("PATCH", path, {"content": "edited"})

    def post(self, body=None, channel=None):
        path = f"/channels/{(channel or self.channel).id}/messages"
        return self("POST", path, body or {"content": "hello"})


def v2(*components):
    return {"flags": COMPONENTS_V2, "components": list(components)}


def text(content):
    return {"type": 10, "content": content}


def row(*ids, **more):
    buttons = [{"type": 2, "style": 2, "label": "x", "custom_id": each} | more for each in ids]
    return {"type": 1, "components": buttons}


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        (v2(*[text("x")] * 40), v2({"type": 17, "components": [text("x")] * 40})),
        (v2(text("x" * 2000), text("x" * 2000)), v2(text("x" * 2000), text("x" * 2001))),
        (v2(row("a"), row("b")), v2(row("a"), row("a"))),
        (v2(row("a" * 100)), v2(row("a" * 101))),
        (v2(row("a", label="x" * 80)), v2(row("a", label="x" * 81))),
        (v2(row(*"abcde")), v2(row(*"abcdef"))),
        (v2(text("x")), v2(text("x")) | {"content": "x"}),
        (v2(row("a", emoji={"name": "🃏"})), v2(row("a", emoji={"name": "ace", "id": "1"}))),
    ],
)
async def test_message_limits(api, most, too_much):
    assert await api.post(most) == 0
    assert await api.post(too_much) == 50035
    assert len(api.channel.messages()) == 1


async def test_one_acknowledgement_within_three_seconds(api):
    prompt, late = api.ping(), api.ping()
    late.sent -= 3
    assert [await api.answer(each) for each in (prompt, prompt, late)] == [0, 40060, 10062]


async def test_a_token_reaches_only_its_own_messages_while_it_lives(api, discord):
    mine, other = api.ping(), api.ping()
    assert await api.edit(mine) == 10015
    await api.answer(mine)
    await api.answer(other)
    private = {"content": "psst", "flags": EPHEMERAL}
    assert await api("POST", f"/webhooks/{APPLICATION_ID}/{mine.token}", private) == 0
    [follow_up] = api.channel.messages(api.user)

    assert await api.edit(mine) == await api.edit(mine, follow_up.id) == 0
    assert await api.edit(other, mine.original) == await api.edit(other, follow_up.id) == 10008
    assert await api("DELETE", f"/channels/{api.channel.id}/messages/{follow_up.id}") == 10008

    discord.age_tokens()
    assert await api.edit(mine) == 50027
    assert not discord.counters.repeated
    await api.edit(mine)
    assert discord.counters.repeated == {("token_edit", 50027): 1}


async def test_only_allowed_mentions_in_new_messages_ping(api):
    await api.post({"content": "<@1> @everyone"})
    await api.post(v2(text("<@1> <@2>")) | {"allowed_mentions": {"users": ["2"]}})
    await api.answer(api.ping(), content="<@3> @everyone")
    assert [each.pinged for each in api.channel.messages()] == [{1, "everyone"}, {2}, {3}]


async def test_uploads_can_be_shown(api):
    gallery = '{"type": 12, "items": [{"media": {"url": "attachment://top.png"}}]}'
    for filename, code in [("top.png", 0), ("other.png", 50035)]:
        form = aiohttp.FormData()
        form.add_field("payload_json", f'{{"flags": {COMPONENTS_V2}, "components": [{gallery}]}}')
        form.add_field("files[0]", b"picture", filename=filename)
        assert await api("POST", f"/channels/{api.channel.id}/messages", data=form) == code


async def test_channel_faults(api, discord):
    thread = discord.add_channel(parent=api.channel)
    discord.set_thread(thread, archived=True, locked=True)
    assert await api.post(channel=thread) == 160005
    discord.set_thread(thread, archived=True)
    assert await api.post(channel=thread) == 0
    assert not thread.archived
    discord.delete_channel(thread)
    assert await api.post(channel=thread) == 10003

    discord.faults.channel_limit = (1, 600)
    assert [await api.post(), await api.post()] == [0, 429]
    discord.faults.channel_limit = None
    discord.faults.fail_next("channel_post", 502)
    assert await api.post() == 502
    api.channel.permissions &= ~Permission.SEND
    assert await api.post() == 50013
    discord.remove_bot(api.channel.guild)
    assert await api.post() == 50001
    assert await api("GET", "/users/@me", headers={"Authorization": "Bot wrong"}) == 401


async def test_the_baseline_plays_a_match_at_three_requests_a_tap(discord, tmp_path):
    async with asyncio.timeout(300), BotProcess(discord, tmp_path, command=BASELINE) as bot:
        party = Party(discord, players=3, patience=60)
        await party.deal()
        await party.play(taps=5)
        await discord.gateway.drop()
        standings = await party.play()
        requests = discord.counters.requests
        await discord.until(lambda: requests["channel_edit"] == party.taps + 2)  # And two Joins.
        await discord.until(lambda: requests["token_edit"] == party.taps + 3)  # And the deal.

    assert max(int(line.split()[-1]) for line in standings.text.splitlines()[1:]) >= 100
    assert discord.gateway.resumes == 1
    assert requests["callback"] == party.taps + 4  # Start, two Joins and Deal.
    assert not discord.counters.refusals, bot.output


async def test_overlapping_processes_and_a_kill_at_the_acknowledgement(discord, tmp_path):
    ann, channel = discord.add_user("Ann"), discord.add_channel()
    old, new = (BotProcess(discord, tmp_path, command=BASELINE) for _ in range(2))
    async with asyncio.timeout(300), old, new:
        discord.command(ann, channel, "crazy8 hand")
        await discord.until(lambda: discord.counters.refusals[40060])
        await new.stop()

        discord.on_acknowledged = lambda interaction: old.kill()
        assert await discord.command(ann, channel, "crazy8 hand").answered
        assert await old.process.wait() == -signal.SIGKILL
        discord.on_acknowledged = None
        await old.restart()
        assert await discord.command(ann, channel, "crazy8 hand").answered
