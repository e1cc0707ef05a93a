"""The gateway: sessions, shards, events and resuming."""

import asyncio
import time
from collections import deque
from contextlib import asynccontextmanager, suppress

from aiohttp import WSMsgType, web
from msgspec.json import encode

from .world import APPLICATION_ID, BOT, snowflake

GUILDS, GUILD_MESSAGES = 1 << 0, 1 << 9
REQUEST_MEMBERS = 8
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Session:
    def __init__(self, identify, faults):
        self.id = snowflake()
        self.token, self.intents = identify["token"], identify["intents"]
        self.shard, self.shards = identify.get("shard", (0, 1))
        self.faults = faults
        self.socket = self.outbox = None  # None while disconnected.
        self.sequence = 0
        self.recent = deque(maxlen=1000)  # What a resume can replay.

    def serves(self, guild):
        # Shard 0 gets what has no server. Which gets a server without the bot is undocumented.
        return ((guild.id >> 22) % self.shards if guild.installed else 0) == self.shard

    def send(self, event, data):
        self.sequence += 1
        frame = encode({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.socket is not None:
            self.outbox.put_nowait((time.monotonic() + self.faults.delay(), frame))


class Gateway:
    def __init__(self, discord):
        self.discord = discord
        self.sessions = {}
        self.identifies = self.resumes = 0
        self.changed = asyncio.Event()
        self._sockets = set()
        self._outage = None  # An event, set when it is over.
        self._knocks = 0
        self.flowing = asyncio.Event()  # Clear it, and the link goes silent without closing.
        self.flowing.set()

    def dispatch(self, guild, event, data, intent=0):
        if not guild.installed and event != "INTERACTION_CREATE":
            return
        for session in self.sessions.values():
            if session.serves(guild) and session.intents & intent == intent:
                session.send(event, data)

    def connected(self):
        return [session for session in self.sessions.values() if session.socket is not None]

    def serves(self, guild):
        return any(session.serves(guild) for session in self.connected())

    async def until(self, condition):
        """Wait for something about sessions or registered commands."""
        while not condition():
            self.changed.clear()
            await self.changed.wait()

    async def drop(self, *, resumable=True):
        """Close every connection. What happens meanwhile is replayed only if `resumable`."""
        for session in self.sessions.values():
            session.socket = None
        if not resumable:
            self.sessions.clear()
        await asyncio.gather(*(socket.close(code=4000) for socket in self._sockets))

    @asynccontextmanager
    async def outage(self, *, resumable=True):
        """Drop every connection and keep new ones waiting. Entered once the bot has noticed."""
        self._outage, knocks = asyncio.Event(), self._knocks
        try:
            await self.drop(resumable=resumable)
            await self.until(lambda: self._knocks > knocks)
            yield
        finally:
            self._outage.set()

    async def handle(self, request):
        self._knocks += 1
        self.changed.set()
        if self._outage:
            await self._outage.wait()
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        self._sockets.add(socket)
        outbox, session = asyncio.Queue(), None
        writer = asyncio.create_task(self._write(socket, outbox))

        def reply(op, data=None):
            outbox.put_nowait((0, encode({"op": op, "d": data})))

        reply(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                packet = frame.json()
                op, data = packet["op"], packet["d"]
                if op == HEARTBEAT:
                    reply(HEARTBEAT_ACK)
                elif op == REQUEST_MEMBERS:
                    chunk = {"guild_id": str(data["guild_id"]), "nonce": data.get("nonce")}
                    chunk |= {"members": [], "chunk_index": 0, "chunk_count": 1}
                    session.send("GUILD_MEMBERS_CHUNK", chunk)
                elif op in (IDENTIFY, RESUME):
                    if data["token"] not in self.discord.bot_tokens:
                        await socket.close(code=4004)
                    elif op == IDENTIFY:
                        session = self._identify(data, socket, outbox)
                    elif not (session := self._resume(data, socket, outbox)):
                        reply(INVALID_SESSION, False)
                    self.changed.set()
        finally:
            writer.cancel()
            self._sockets.remove(socket)
            if session and session.socket is socket:
                session.socket = None
            self.changed.set()
        return socket

    async def _write(self, socket, outbox):
        with suppress(ConnectionError):
            while True:
                due, frame = await outbox.get()
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                await self.flowing.wait()
                await socket.send_frame(frame, WSMsgType.TEXT)

    def _identify(self, data, socket, outbox):
        self.identifies += 1
        session = Session(data, self.discord.faults)
        session.socket, session.outbox = socket, outbox
        for old in list(self.sessions.values()):
            if old.socket is None and old.shard == session.shard:
                del self.sessions[old.id]
        self.sessions[session.id] = session
        guilds = [guild for guild in self.discord.guilds.values() if session.serves(guild)]
        ready = {
            "v": 10,
            "user": BOT,
            "application": {"id": str(APPLICATION_ID), "flags": 0},
            "session_id": str(session.id),
            "resume_gateway_url": self.discord.gateway_url,
            "shard": [session.shard, session.shards],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.send("READY", ready)
        for guild in guilds if session.intents & GUILDS else ():
            session.send("GUILD_CREATE", guild.payload())
        return session

    def _resume(self, data, socket, outbox):
        session = self.sessions.get(int(data["session_id"] or 0))
        if not session or (missed := session.sequence - data["seq"]) > len(session.recent):
            return None
        self.resumes += 1
        session.socket, session.outbox = socket, outbox
        for frame in list(session.recent)[len(session.recent) - missed :]:
            outbox.put_nowait((0, frame))
        session.send("RESUMED", {})
        return session
