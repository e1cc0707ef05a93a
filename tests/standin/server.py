"""The stand-in itself, and what people can do on it."""

import asyncio
from base64 import b64encode
from collections import OrderedDict

from aiohttp import web

from . import installs
from .faults import Counters, Faults
from .gateway import GUILDS, Gateway
from .messages import Messages
from .rest import Rest
from .world import BOT, NO_GUILD, Channel, Chat, Guild, Interaction, Permission, User, snowflake

COMMAND, COMPONENT = 2, 3


class StandIn:
    def __init__(self, *, shards=1):
        self.shards = shards  # What /gateway/bot recommends.
        self.faults, self.counters = Faults(), Counters()
        self.on_changed = None  # Called with each message that is posted, edited or deleted.
        self.on_sent = None  # Called with each new interaction.
        self.on_acknowledged = None  # Called with the interaction, before the bot gets its reply.
        self.guilds, self.channels, self.emojis, self.commands = {}, {}, {}, []
        self.interactions = OrderedDict()  # By token, until it expires.
        self.bot_tokens = set()
        self.application = {"integration_types_config": {"0": {}}}  # Add "1" for user install.
        self.requested = asyncio.Event()
        self.gateway, self.messages = Gateway(self), Messages(self)
        self._guild_numbers = iter(range(1 << 37, 1 << 38))

    async def __aenter__(self):
        app = web.Application(client_max_size=10 << 20)
        app.add_routes([web.get("/", self.gateway.handle), *Rest(self).routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}/api/v10"
        self.gateway_url = f"ws://127.0.0.1:{port}/"
        return self

    async def __aexit__(self, *error):
        await self.gateway.drop(resumable=False)
        await self._runner.cleanup()

    async def until(self, condition):
        """Wait for something that any request may bring about, such as a count."""
        while not condition():
            self.requested.clear()
            await self.requested.wait()

    def add_bot_token(self):
        """One each, so that the gateway can tell processes apart."""
        token = f"{b64encode(BOT['id'].encode()).decode()}.standin.{snowflake()}"
        self.bot_tokens.add(token)
        return token

    def add_user(self, name, **details):
        return User(name, **details)

    def add_guild(self, **details):
        """Successive servers fall on successive shards. `installed=False` leaves the bot out."""
        guild = Guild(next(self._guild_numbers) << 22, **details)
        if guild.installed:
            self.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload(), GUILDS)
        return guild

    def add_channel(self, guild=None, *, parent=None, **details):
        """A channel, in a new server unless given one; with a `parent`, a thread."""
        guild = parent.guild if parent else guild or self.add_guild()
        channel = Channel(guild, parent, **details)
        self.channels[channel.id] = guild.channels[channel.id] = channel
        self._announce(channel, "CREATE")
        return channel

    def add_chat(self, *, group=True, with_bot=False):
        """A group chat, a DM between two people, or a DM with the bot.

        Channel routes are refused in each. For the last, that assumes the worst.
        """
        chat = Chat(NO_GUILD, group=group and not with_bot, with_bot=with_bot)
        self.channels[chat.id] = chat
        return chat

    def command(self, user, channel, name, /, **options):
        """Send a registered slash command, such as "crazy8 start"."""
        specs = [{"options": self.commands}]
        for word in name.split():
            specs.append(_option(specs[-1], word))
        given, resolved = [], _resolved(channel, options.values())
        for key, value in options.items():
            if isinstance(value, User):
                value = str(value.id)
            given.append({"name": key, "type": _option(specs[-1], key)["type"], "value": value})
        for spec in reversed(specs[1:]):
            given = [{"name": spec["name"], "type": spec["type"], "options": given}]
        data = given[0] | {"id": specs[1]["id"], "resolved": resolved}
        return self._interact(user, channel, name, data, installs.owners(specs[1], user, channel))

    def user_command(self, user, channel, name, target):
        """Pick a registered command from the context menu of `target`."""
        menus = [each for each in self.commands if each["type"] == installs.USER_COMMAND]
        spec = _option({"options": menus}, name)
        if not user.permissions & Permission.SEND:
            raise ValueError(f"{user.name} cannot send messages here")
        data = {key: spec[key] for key in ("id", "name", "type")}
        data |= {"target_id": str(target.id), "resolved": _resolved(channel, [target])}
        return self._interact(user, channel, name, data, installs.owners(spec, user, channel))

    def click(self, user, message, control, values=None):
        """Press a button or choose `values` in a select, given as a label or one of `controls`.

        A select of people or channels takes them as they are. A link is never sent to the bot.
        To click an outdated message, keep a `copy.copy` of it.
        """
        if isinstance(control, str):
            control = message.labels[control]
        if control.get("disabled") or "url" in control or message.viewer not in (None, user):
            raise ValueError(f"{user.name} cannot press {control}")
        data = {"component_type": control["type"], "custom_id": control["custom_id"]}
        if values is not None:
            data["values"] = [each if isinstance(each, str) else str(each.id) for each in values]
            if not all(isinstance(each, str) for each in values):
                data["resolved"] = _resolved(message.channel, values)
        label = control.get("label") or control["custom_id"]
        owners = installs.owners_of_press(message)
        return self._interact(user, message.channel, label, data, owners, message)

    def _interact(self, user, channel, label, data, owners, message=None):
        while self.interactions and next(iter(self.interactions.values())).expired:
            self.interactions.popitem(last=False)
        loop, guild = asyncio.get_running_loop(), channel.guild
        interaction = Interaction(
            user, channel, label, message and message.id, loop.create_future()
        )
        interaction.timer = loop.call_later(3, self._give_up, interaction)
        self.interactions[interaction.token] = interaction
        self.counters.interactions += 1
        interaction.custom_id = data.get("custom_id")
        if self.on_sent:
            self.on_sent(interaction)
        event = {
            "id": str(interaction.id),
            "application_id": BOT["id"],
            "type": COMPONENT if message else COMMAND,
            "token": interaction.token,
            "version": 1,
            "data": data,
            **installs.admit(interaction, owners),
            "locale": user.locale,
            "attachment_size_limit": 10 << 20,
        }
        if message:
            event["message"] = message.payload
        self.gateway.dispatch(guild, "INTERACTION_CREATE", event)
        return interaction

    def acknowledge(self, interaction, callback):
        interaction.callback = callback
        interaction.timer.cancel()
        interaction.timer = None
        self.counters.acknowledgements[round(interaction.age * 10_000)] += 1
        if not interaction.answered.done():
            interaction.answered.set_result(True)
        if self.on_acknowledged:
            self.on_acknowledged(interaction)

    def _give_up(self, interaction):
        self.counters.unanswered += 1
        if not interaction.answered.done():
            interaction.answered.set_result(False)

    def stop_waiting(self):
        """The bot is dead, so nobody sits out the three seconds."""
        for interaction in self.interactions.values():
            if not interaction.answered.done():
                interaction.answered.set_result(False)

    def say(self, user, channel, text="hello"):
        mentions = [BOT] * (f"<@{BOT['id']}>" in text)
        channel.members |= {int(each["id"]) for each in mentions}
        body = {"content": text, "mentions": mentions}
        return self.messages.post(channel, body, author=user.member()["user"])

    def age_tokens(self, seconds=15 * 60):
        """Make every token so far older. The bot's clock does not move, so it is caught out."""
        for interaction in self.interactions.values():
            if interaction.callback:
                interaction.aged += seconds

    def delete_message(self, message):
        self.messages.delete(message)

    def dismiss(self, message):
        """Only the viewer's client forgets it: the bot is not told, and its edits succeed."""
        del message.channel.screens[message.viewer][message.id]
        message.channel.changed()

    def set_thread(self, thread, *, archived, locked=False):
        thread.archived, thread.locked = archived, locked
        self._announce(thread, "UPDATE")

    def delete_channel(self, channel):
        channel.deleted = True
        del self.channels[channel.id], channel.guild.channels[channel.id]
        self._announce(channel, "DELETE")

    def remove_bot(self, guild):
        guild.removed = True
        del self.guilds[guild.id]
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)}, GUILDS)

    def _announce(self, channel, change):
        if channel.private and not channel.open_to_bot:
            return
        event = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
        self.gateway.dispatch(channel.guild, event, channel.payload(), GUILDS)


def _resolved(channel, values):
    """What Discord says of the people and channels among some values."""
    resolved = {"users": {}, "members": {}, "channels": {}}
    for value in values:
        if isinstance(value, User):
            member = value.member()
            resolved["users"][str(value.id)] = member.pop("user")
            if channel.guild.id:
                resolved["members"][str(value.id)] = member
        elif isinstance(value, Channel):
            resolved["channels"][str(value.id)] = value.payload()
    return resolved


def _option(spec, name):
    for option in spec.get("options", ()):
        if option["name"] == name:
            return option
    raise LookupError(f"the bot has registered no command or option {name!r}")
