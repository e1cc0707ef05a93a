"""The stand-in is strict enough to be worth passing, and a real bot can play on it."""

import asyncio
import signal
from functools import partial

import aiohttp
import discord as library
import pytest
from yarl import URL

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
        discord.application["integration_types_config"]["1"] = {}
        await api.register({"name": "ping", "type": 1, "integration_types": [0, 1]})
        yield api


@pytest.fixture
async def client(discord, monkeypatch):
    """discord.py on two shards, to show that it understands what the stand-in sends."""
    monkeypatch.setattr(library.http.Route, "BASE", discord.api_url)
    monkeypatch.setattr(
        library.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(discord.gateway_url)
    )
    intents = library.Intents(guilds=True, guild_messages=True)
    client = library.AutoShardedClient(intents=intents, shard_count=2, guild_ready_timeout=0.01)
    client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)  # It would wait five seconds.
    async with asyncio.timeout(60), client:
        running = asyncio.create_task(client.start(discord.add_bot_token()))
        await client.wait_until_ready()
        yield client
    await running


async def received(client, send):
    """The interaction that `send()` causes, as discord.py reads it."""
    coming = client.wait_for("interaction", timeout=10)
    send()
    return await coming


class Api:
    def __init__(self, discord, session):
        self.discord, self.session = discord, session
        self.user, self.channel = discord.add_user("Ann"), discord.add_channel()

    async def __call__(self, method, path, body=None, **how):
        """Discord's error code, or 0 for success."""
        url = self.discord.api_url + path
        async with self.session.request(method, url, json=body, **how) as response:
            return 0 if response.ok else (await response.json())["code"] or response.status

    def register(self, *commands):
        return self("PUT", f"/applications/{APPLICATION_ID}/commands", commands)

    def ping(self, channel=None):
        return self.discord.command(self.user, channel or self.channel, "ping")

    def follow_up(self, interaction):
        return self("POST", f"/webhooks/{APPLICATION_ID}/{interaction.token}", {"content": "more"})

    def thread(self, channel=None, **body):
        path = f"/channels/{(channel or self.channel).id}/threads"
        return self("POST", path, {"name": "Table 2", "type": 11} | body)

    def change(self, thread, **body):
        return self("PATCH", f"/channels/{thread.id}", body)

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


def link(url, **more):
    return {"type": 1, "components": [{"type": 2, "style": 5, "label": "x", "url": url} | more]}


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
        (v2(link("https://x.test/".ljust(512, "x"))), v2(link("https://x.test/".ljust(513, "x")))),
        (v2(link("https://x.test")), v2(link("https://x.test", custom_id="a"))),
        (v2(link("https://x.test")), v2(link("x.test"))),
        (v2(row("a")), v2(row("a", url="https://x.test"))),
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


def without_the_bot(discord):
    server = discord.add_channel(discord.add_guild(installed=False))
    chats = discord.add_chat(with_bot=True), discord.add_chat(group=False), discord.add_chat()
    return server, *chats


async def test_without_the_bot_there_are_five_follow_ups_and_no_channel_routes(api, discord):
    api.user.installed = True
    for channel in without_the_bot(discord):
        ping = api.ping(channel)
        assert await api.answer(ping) == 0
        assert [await api.follow_up(ping) for _ in range(6)] == [0] * 5 + [40094]
        assert await api.edit(ping) == 0 and len(channel.messages()) == 6
        assert await api.post(channel=channel) == await api.thread(channel) == 50001
        assert await api("DELETE", f"/channels/{channel.id}/messages/{ping.original}") == 50001
    ping = api.ping()
    await api.answer(ping)
    assert [await api.follow_up(ping) for _ in range(6)] == [0] * 6


async def test_a_command_is_offered_only_where_its_installs_and_contexts_say(api, discord):
    def offered():
        for channel in (api.channel, *without_the_bot(discord)):
            try:
                yield bool(api.ping(channel))
            except LookupError:
                yield False

    assert list(offered()) == [True, False, True, False, False]
    api.user.installed = True
    assert list(offered()) == [True] * 5
    await api.register({"name": "ping", "type": 1, "integration_types": [0, 1], "contexts": [0]})
    assert list(offered()) == [True, True, False, False, False]
    await api.register({"name": "ping", "type": 1, "integration_types": [0], "contexts": [0]})
    assert list(offered()) == [True, False, False, False, False]


async def test_anyone_presses_on_the_installers_authority_and_shard_0_hears(api, discord, client):
    ann, ben = api.user, discord.add_user("Ben")
    ann.installed = True
    places = (*without_the_bot(discord), without_the_bot(discord)[0])  # A server for each shard.
    sessions = {session.shard: session for session in discord.gateway.sessions.values()}
    heard = {shard: session.sequence for shard, session in sessions.items()}
    for channel, context in zip(places, ([0], [1], [2], [2], [0]), strict=True):
        asked = await received(client, partial(api.ping, channel))
        assert asked.context.to_array() == context and asked.channel_id == channel.id
        assert asked.guild_id == (channel.guild.id or None) and not client.get_guild(asked.guild_id)
        assert asked.is_user_integration() and not asked.is_guild_integration()
        assert not asked.app_permissions.send_messages
        view = library.ui.View().add_item(library.ui.Button(label="Join", custom_id="join"))
        await asked.response.send_message(view=view)
        press = await received(client, partial(discord.click, ben, channel.find("Join"), "Join"))
        assert press.user.id == ben.id and press._integration_owners == {1: ann.id}
    assert [sessions[shard].sequence - heard[shard] for shard in (0, 1)] == [2 * len(places), 0]


@pytest.mark.parametrize("lacking", [Permission.EXTERNAL_APPS, Permission.SEND])
async def test_a_server_without_the_bot_can_force_replies_to_be_private(api, client, lacking):
    api.user.installed, api.user.permissions = True, Permission.USUAL & ~lacking
    server, *_, chat = without_the_bot(api.discord)
    for channel, private in [(server, True), (chat, False), (api.channel, False)]:
        asked = await received(client, partial(api.ping, channel))
        assert (await asked.response.send_message("pong")).is_ephemeral() == private
        await asked.followup.send("more")
        assert len(channel.messages(api.user if private else None)) == 2


async def test_a_user_command_names_its_target(api, discord, client):
    menu, ben = {"name": "Challenge", "type": 2, "integration_types": [0, 1]}, discord.add_user("B")
    assert await api.register(menu | {"description": "A match for two"}) == 50035
    assert await api.register(menu) == 0
    targets, api.user.installed = asyncio.Queue(), True

    @library.app_commands.CommandTree(client).context_menu(name="Challenge")
    async def challenge(interaction, target: library.User):
        await targets.put(target)

    for channel, kind in [(api.channel, library.Member), (discord.add_chat(), library.User)]:
        discord.user_command(api.user, channel, "Challenge", ben)
        target = await targets.get()
        assert (target.id, type(target)) == (ben.id, kind)


async def test_a_link_is_no_press_and_a_select_of_people_resolves_them(api, discord, client):
    people = {"type": 1, "components": [{"type": 5, "custom_id": "who", "placeholder": "Who"}]}
    await api.post(v2(link("https://x.test"), people))
    (message,) = api.channel.messages()
    with pytest.raises(ValueError, match="cannot press"):
        discord.click(api.user, message, "x")
    chosen = await received(client, partial(discord.click, api.user, message, "Who", [api.user]))
    (user_id,) = chosen.data["values"]
    assert chosen.data["resolved"]["users"][user_id]["username"] == "Ann"


async def test_a_thread_is_made_joined_and_reopened_through_the_library(api, discord, client):
    made = await client.fetch_channel(api.channel.id)
    made = await made.create_thread(name="Table 2", type=library.ChannelType.public_thread)
    thread = discord.channels[made.id]
    assert (thread.parent, made.name, made.owner_id) == (api.channel, "Table 2", APPLICATION_ID)
    discord.set_thread(thread, archived=True)
    with pytest.raises(library.HTTPException, match="50083"):
        await made.add_user(library.Object(api.user.id))
    assert await api.change(thread, name="Final") == 50083
    assert not (await made.edit(archived=False, name="Final")).archived
    await made.add_user(library.Object(api.user.id))
    assert api.user.id in thread.members and thread.name == "Final"


async def test_threads_take_their_permissions(api, discord):
    assert await api.thread(type=None) == await api.thread(type=12) == 50013  # Both are private.
    assert await api.thread(name="") == await api.thread(name="x" * 101) == 50035
    await api.post()
    (message,) = api.channel.messages()
    under = f"/channels/{api.channel.id}/messages/{message.id}/threads"
    assert [await api("POST", under, {"name": "Table 2"}) for _ in range(2)] == [0, 160004]
    own, theirs = discord.channels[message.id], discord.add_channel(parent=api.channel)
    assert await api.thread(own) == 50024
    assert [await api.change(each, archived=True) for each in (own, theirs)] == [0, 50013]
    discord.set_thread(theirs, archived=True)
    assert await api.change(theirs, archived=False) == 0
    discord.set_thread(own, archived=True, locked=True)
    assert await api.change(own, archived=False) == 50013

    secret = discord.add_channel(parent=api.channel, private=True)
    assert await api.post(channel=secret) == 50001
    secret.members.add(APPLICATION_ID)
    assert await api.post(channel=secret) == 0
    api.channel.permissions &= ~Permission.PUBLIC_THREADS
    assert await api.thread() == 50013


async def test_threads_are_capped_and_slow_to_make(api, discord, client):
    api.channel.guild.most_threads = 1
    first = discord.add_channel(parent=api.channel)
    assert await api.thread() == 160006
    discord.set_thread(first, archived=True)
    discord.faults.thread_limit = (1, 219)
    assert await api.thread() == 0
    assert await api.change(first, archived=False) == 160006

    api.channel.guild.most_threads, client.http.max_ratelimit_timeout = 9, 30
    channel = await client.fetch_channel(api.channel.id)
    with pytest.raises(library.RateLimited) as limited:
        await channel.create_thread(name="Table 3", type=library.ChannelType.public_thread)
    assert 150 < limited.value.retry_after < 220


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
