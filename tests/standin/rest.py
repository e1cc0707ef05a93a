"""The REST routes. A handler's name is the kind under which its requests are counted."""

import asyncio
import re

from aiohttp import web
from msgspec.json import decode, encode  # Faster than json, which was a fifth of our CPU.

from . import installs
from .faults import RateLimited
from .limits import require
from .threads import Threads
from .world import BOT, EPHEMERAL, LOADING, Permission, Refusal, snowflake

MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7
ENTRY_POINT = 4


class Rest:
    def __init__(self, discord):
        self.discord, self.messages, self.faults = discord, discord.messages, discord.faults

    def routes(self):
        application, webhook = "/applications/{app}", "/webhooks/{app}/{token}"
        channel = r"/channels/{channel:\d+}/messages"
        table = [
            ("POST", r"/interactions/{interaction:\d+}/{token}/callback", self.callback),
            ("POST", webhook, self.follow_up),
            ("GET", webhook + "/messages/{message}", self.token_get),
            ("PATCH", webhook + "/messages/{message}", self.token_edit),
            ("DELETE", webhook + "/messages/{message}", self.token_delete),
            ("POST", channel, self.channel_post),
            ("PATCH", channel + r"/{message:\d+}", self.channel_edit),
            ("DELETE", channel + r"/{message:\d+}", self.channel_delete),
            ("GET", "/users/@me", self.me),
            ("GET", "/oauth2/applications/@me", self.application),
            ("GET", "/applications/@me", self.application),
            ("PATCH", "/applications/@me", self.application_edit),
            ("GET", "/gateway/bot", self.gateway),
            ("GET", application + "/commands", self.commands_get),
            ("PUT", application + "/commands", self.commands_put),
            ("GET", application + "/emojis", self.emojis_get),
            ("POST", application + "/emojis", self.emoji_post),
            *Threads(self.discord, self._channel).routes(),
        ]
        return [
            *(web.route(verb, "/api/v10" + path, self._serve(do)) for verb, path, do in table),
            web.route("*", "/{anything:.+}", self._serve(self.unknown)),
        ]

    def _serve(self, handler):
        kind, faults = handler.__name__, self.faults

        async def serve(request):
            try:
                body = await read(request)
            except ConnectionError:  # The bot was killed in mid-sentence.
                return web.Response(status=400)
            there, back = faults.round_trip(kind, self._bound_for(request.match_info))
            if there:
                await asyncio.sleep(there)
            counters, where = self.discord.counters, {**request.query, **request.match_info}
            counters.requests[kind] += 1
            headers, shaky = {}, "token" in where or "channel" in where
            try:
                headers = self._admit(kind, request)
                faults.strike(kind)
                faults.break_down(shaky and faults.server_errors)
                data = handler(body, where)
                counters.accepted(kind, request.path)
                faults.break_down(shaky and faults.lost_replies)
                status = 204 if data is None else 200
                if kind == "callback" and request.query.get("with_response") not in ("1", "true"):
                    status = 204
            except Refusal as refusal:
                counters.refused(kind, request.path, body, refusal)
                status, data = refusal.status, {"code": refusal.code, "message": refusal.message}
                if isinstance(refusal, RateLimited):
                    headers, data = refusal.headers, data | refusal.details
            self.discord.requested.set()
            encoded = None if status == 204 else encode(data)
            if encoded:
                headers["Content-Type"] = "application/json"  # discord.py allows no charset.
            if back:
                await asyncio.sleep(back)
            return web.Response(status=status, body=encoded, headers=headers)

        return serve

    def _bound_for(self, where):
        if interaction := self.discord.interactions.get(where.get("token")):
            return interaction.channel
        return self.discord.channels.get(int(where.get("channel", 0)))

    def _admit(self, kind, request):
        """Check the bot's token and the rate limits, and return the headers about them."""
        discord, faults, where = self.discord, self.faults, request.match_info
        if "token" in where:
            interaction = discord.interactions.get(where["token"])
            if interaction and kind == "follow_up":
                faults.spend(interaction.channel.buckets, kind, faults.follow_up_limit)
            if interaction and kind != "callback":
                return faults.spend(interaction.buckets, "webhook", faults.token_limit)
            return {}
        discord.counters.under_global_limit += 1
        if request.headers.get("Authorization", "").removeprefix("Bot ") not in discord.bot_tokens:
            raise Refusal(401, 0, "401: Unauthorized")
        faults.spend_global()
        if channel := discord.channels.get(int(where.get("channel", 0))):
            return faults.spend(channel.buckets, kind, faults.channel_limit)
        return {}

    def callback(self, body, where):
        interaction = self.discord.interactions.get(where["token"])
        if interaction and interaction.callback:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or interaction.id != int(where["interaction"]) or interaction.age > 3:
            raise Refusal(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        if "files" in body:
            data["files"] = body["files"]
        if kind in (MESSAGE, DEFERRED_MESSAGE):
            if kind == DEFERRED_MESSAGE:
                data = {"flags": (data.get("flags") or 0) & EPHEMERAL | LOADING}
            message = self._reply(interaction, data)
        else:
            require(kind in (DEFERRED_UPDATE, UPDATE) and interaction.clicked, "callback type")
            message = None
            if kind == UPDATE:
                message = self.messages.edit(self.messages.get(interaction.clicked), data)
        interaction.original = message.id if message else interaction.clicked
        if message:
            interaction.text, interaction.labels = message.text, tuple(message.labels)
        self.discord.acknowledge(interaction, kind)
        about, resource = {"id": str(interaction.id)}, {"type": kind}
        if message:
            about["response_message_id"] = str(message.id)
            about["response_message_loading"] = kind == DEFERRED_MESSAGE
            about["response_message_ephemeral"] = bool(message.viewer)
            if kind != DEFERRED_MESSAGE:
                resource["message"] = message.payload
        return {"interaction": about, "resource": resource}

    def follow_up(self, body, where):
        interaction = self._interaction(where)
        installs.spend_follow_up(interaction)
        original = self.messages.by_id.get(interaction.original)
        if original and original.payload["flags"] & LOADING:
            # The first follow-up fills in a deferred message, and takes on its visibility.
            return self.messages.edit(original, body).payload
        if not (body.get("flags") or 0) & EPHEMERAL:
            refuse_if_locked(interaction.channel)
            # Reported: it shows as a reply to a message that nobody else can see.
            self.discord.counters.replies_to_private += not original or bool(original.viewer)
        return self._reply(interaction, body).payload

    def token_get(self, body, where):
        return self._reach(where).payload

    def token_edit(self, body, where):
        return self.messages.edit(changeable(self._reach(where)), body).payload

    def token_delete(self, body, where):
        self.messages.delete(changeable(self._reach(where)))

    def _reply(self, interaction, body):
        if interaction.forced_private:
            body = body | {"flags": (body.get("flags") or 0) | EPHEMERAL}
        viewer = interaction.user if (body.get("flags") or 0) & EPHEMERAL else None
        return self._post(interaction.channel, body, viewer=viewer, token=interaction.token)

    def _post(self, channel, body, **origin):
        message = self.messages.post(channel, body, **origin)
        if channel.archived and not channel.locked and not message.viewer:
            self.discord.set_thread(channel, archived=False)
        return message

    def _interaction(self, where):
        interaction = self.discord.interactions.get(where["token"])
        if not interaction or interaction.expired:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        # What a token does once the bot has been removed is undocumented; assume the worst.
        if not interaction.callback or interaction.channel.guild.removed:
            raise Refusal(404, 10015, "Unknown Webhook")
        if interaction.channel.deleted:
            raise Refusal(404, 10003, "Unknown Channel")
        return interaction

    def _reach(self, where):
        interaction, name = self._interaction(where), where["message"]
        message = self.messages.get(interaction.original if name == "@original" else int(name))
        # By its id, a token is only documented to reach a message that it sent.
        if name != "@original" and message.token != interaction.token:
            raise Refusal(404, 10008, "Unknown Message")
        return message

    def channel_post(self, body, where):
        channel = self._channel(where)
        needed = Permission.SEND_IN_THREADS if channel.parent else Permission.SEND
        if "files" in body:
            needed |= Permission.ATTACH
        if channel.permissions & needed != needed:
            raise Refusal(403, 50013, "Missing Permissions")
        refuse_if_locked(channel)
        require(not (body.get("flags") or 0) & EPHEMERAL, "ephemeral without an interaction")
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        if nonce in channel.nonces:  # If that message was deleted, this is refused with 10008.
            return self.messages.get(channel.nonces[nonce]).payload
        message = self._post(channel, body)
        if nonce:  # Discord remembers it for "a few minutes"; the latest few stand in for that.
            channel.nonces = dict(list(channel.nonces.items())[-7:]) | {nonce: message.id}
        return message.payload

    def channel_edit(self, body, where):
        return self.messages.edit(self._public(where), body).payload

    def channel_delete(self, body, where):
        self.messages.delete(self._public(where))

    def _channel(self, where):
        channel = self.discord.channels.get(int(where["channel"]))
        if not channel:
            raise Refusal(404, 10003, "Unknown Channel")
        if not channel.open_to_bot:
            raise Refusal(403, 50001, "Missing Access")
        return channel

    def _public(self, where):
        channel, message = self._channel(where), self.messages.get(int(where["message"]))
        if message.viewer or message.channel is not channel:
            raise Refusal(404, 10008, "Unknown Message")
        if message.payload["author"] is not BOT:
            raise Refusal(403, 50013, "Missing Permissions")
        return changeable(message)

    def me(self, body, where):
        return BOT

    def application(self, body, where):
        about = {"id": BOT["id"], "name": "crazy8", "description": "", "icon": None, "owner": BOT}
        about |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        return about | self.discord.application

    def application_edit(self, body, where):
        """Whether an install type that is left out stays on is undocumented; assume not."""
        self.discord.application |= body
        return self.application(body, where)

    def gateway(self, body, where):
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url, shards = self.discord.gateway_url, self.discord.shards
        return {"url": url, "shards": shards, "session_start_limit": starts}

    def commands_get(self, body, where):
        if where.get("with_localizations") == "true":
            return self.discord.commands
        return untranslated(self.discord.commands)

    def commands_put(self, body, where):
        installs.check_user_commands(body)
        switched_on = self.discord.application["integration_types_config"]
        for command in body:
            kinds = command.get("integration_types") or []
            require(all(str(kind) in switched_on for kind in kinds), "install type is off")
        had, has = ({c["type"] for c in each} for each in (self.discord.commands, body))
        if ENTRY_POINT in had - has:
            raise Refusal(400, 50240, "You cannot remove this app's Entry Point command")
        self.discord.commands = [
            {"description": ""} | command | {"id": str(snowflake()), "application_id": BOT["id"]}
            for command in body
        ]
        self.discord.gateway.changed.set()
        return self.discord.commands

    def emojis_get(self, body, where):
        return {"items": list(self.discord.emojis.values())}

    def emoji_post(self, body, where):
        emojis, name, emoji_id = self.discord.emojis, body["name"], snowflake()
        require(re.fullmatch(r"\w{2,32}", name, re.ASCII), "emoji name")
        require(all(name != emoji["name"] for emoji in emojis.values()), "emoji name is taken")
        require(len(body["image"]) * 3 / 4 <= 256 * 1024, "emoji is over 256 KiB")
        emojis[emoji_id] = {"id": str(emoji_id), "name": name, "available": True}
        return emojis[emoji_id]

    def unknown(self, body, where):
        raise Refusal(404, 0, f"The stand-in has no route /{where['anything']}")


def untranslated(data):
    if isinstance(data, dict):
        return {k: untranslated(v) for k, v in data.items() if not k.endswith("_localizations")}
    return list(map(untranslated, data)) if isinstance(data, list) else data


def refuse_if_locked(channel):
    if channel.locked:
        raise Refusal(403, 160005, "Thread is locked")


def changeable(message):
    """Whether this binds tokens too is undocumented; assume that it does."""
    if message.channel.archived and not message.viewer:
        raise Refusal(400, 50083, "Thread is archived")
    return message


async def read(request):
    """A request's JSON, with any uploads described under "files"."""
    if not request.content_type.startswith("multipart/"):
        return decode(await request.read() or "{}")
    body, files = {}, []
    async for part in await request.multipart():
        content = await part.read()
        if part.filename:
            url = f"{request.url.origin()}/attachments/{part.filename}"
            file = {"id": str(snowflake()), "filename": part.filename, "size": len(content)}
            if part.filename.endswith(".csv"):  # For tests to read. Pictures would fill memory.
                file["text"] = content.decode("utf-8-sig")
            files.append(file | {"url": url, "proxy_url": url})
        else:
            body = decode(bytes(content))
    return body | {"files": files}
