"""The slash commands, and the Discord events that a table cares about."""

from collections.abc import Callable
from typing import Any, cast

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str
from discord.ext import commands

from bot.contests.tournament.state import MOST_STAGES
from bot.standings.leaderboard import Sort
from bot.ui.handlers import (
    daily,
    history,
    losses,
    named_rules,
    opening,
    people,
    play,
    rules,
    tournament,
    votes,
)
from bot.ui.handlers.opening import Wanted
from bot.ui.handlers.request import Request, Services
from bot.ui.handlers.routes import PRESSES, Route, pressed, serve
from engine.computer import Level

START = Route(opening.start, brings_back=False, plays=True)


def command(description: locale_str, name: str = discord.utils.MISSING) -> Callable[..., Any]:
    return app_commands.command(name=name, description=description)


class Crazy8(commands.GroupCog, name="crazy8", group_description=locale_str("Play Crazy Eights")):
    """Hands each command, press and event to its handler, and decides nothing itself."""

    def __init__(self, services: Services, tree: app_commands.CommandTree[Any]) -> None:
        self.services = services
        # discord.py does not collect a context menu's entries from a cog.
        name = "Challenge to Crazy Eights"
        tree.add_command(app_commands.ContextMenu(name=name, callback=self.challenge))

    async def _serve(
        self, interaction: discord.Interaction, route: Route, *options: object
    ) -> None:
        await serve(Request(self.services, interaction), route, *options)

    async def _suggest_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await named_rules.suggestions(self.services.tables.database, interaction, typed)

    @command(locale_str("Open a table in this channel"))
    @app_commands.autocomplete(rules=_suggest_rules)
    @app_commands.describe(
        rules=locale_str("Which rules to play by"),
        computers=locale_str("Play at once against this many computers"),
        level=locale_str("How well the computers play"),
        opponent=locale_str("Challenge this person"),
        private=locale_str("Play computers where only you can see it"),
    )
    @app_commands.rename(opponent="with")
    @app_commands.choices(
        level=[
            Choice(name=locale_str("Easy"), value=Level.EASY.value),
            Choice(name=locale_str("Normal"), value=Level.NORMAL.value),
            Choice(name=locale_str("Hard"), value=Level.HARD.value),
        ],
    )
    async def start(
        self,
        interaction: discord.Interaction,
        rules: str = "",
        computers: app_commands.Range[int, 0, 9] = 0,
        level: str = Level.NORMAL.value,
        opponent: discord.User | None = None,
        private: bool = False,
    ) -> None:
        await self._serve(interaction, START, Wanted(rules, computers, level), opponent, private)

    async def challenge(self, interaction: discord.Interaction, opponent: discord.User) -> None:
        await self._serve(interaction, START, Wanted(), opponent, False)

    @command(locale_str("Today's deal: the same cards for everyone, once a day"))
    async def daily(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, Route(daily.play, at_table=False))

    @command(locale_str("Open your hand, or list your tables"))
    async def hand(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, Route(play.hand_or_tables))

    @command(locale_str("Leave the table; a computer finishes your hand"))
    async def leave(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, PRESSES["leave"])

    @command(locale_str("End the match, or vote to"))
    async def stop(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, PRESSES["stop"])

    @command(locale_str("Remove someone from this table, or vote to"))
    @app_commands.describe(player=locale_str("Who should go"))
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self._serve(interaction, Route(votes.kick), player)

    @command(locale_str("How to play, with this table's house rules"))
    async def rules(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, Route(rules.explain, or_private=True))

    @command(locale_str("Open sign-up for a tournament, or see the one that is on"), "tournament")
    @app_commands.describe(
        rules=locale_str("Which rules to play by"),
        stages=locale_str("How many stages come before the final"),
    )
    @app_commands.autocomplete(rules=_suggest_rules)
    async def open_tournament(
        self,
        interaction: discord.Interaction,
        rules: str = "",
        stages: app_commands.Range[int, 1, MOST_STAGES] = tournament.USUAL_STAGES,
    ) -> None:
        route = Route(tournament.open_or_show, at_table=False)
        await self._serve(interaction, route, rules, stages)

    @command(locale_str("This server's standings"))
    @app_commands.describe(
        sort=locale_str("What to rank by"), period=locale_str("Which matches count")
    )
    @app_commands.choices(
        sort=[
            Choice(name=locale_str("By rating"), value=Sort.RATING.value),
            Choice(name=locale_str("By wins"), value=Sort.WINS.value),
            Choice(name=locale_str("By fewest points per round"), value=Sort.POINTS.value),
        ],
        period=[
            Choice(name=locale_str("All time"), value="all"),
            Choice(name=locale_str("This month"), value="month"),
            Choice(name=locale_str("This season"), value="season"),
        ],
    )
    async def leaderboard(
        self, interaction: discord.Interaction, sort: str = Sort.RATING.value, period: str = "all"
    ) -> None:
        route = Route(people.show_board, at_table=False)
        await self._serve(interaction, route, None, period, Sort(sort))

    @command(locale_str("One player's record"))
    @app_commands.describe(player=locale_str("Whose record; yours if left out"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        route = Route(people.stats, at_table=False)
        await self._serve(interaction, route, player or interaction.user)

    @command(locale_str("One player's past matches"))
    @app_commands.describe(player=locale_str("Whose matches; yours if left out"))
    async def history(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        route = Route(history.show, at_table=False)
        await self._serve(interaction, route, (player or interaction.user).id)

    @command(locale_str("For managers: defaults, live tables, channels, bans and more"))
    async def settings(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, PRESSES["default"])

    @command(locale_str("Erase everything this bot stores about you"), name="forget-me")
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, Route(people.ask_to_forget, at_table=False))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if custom_id := cast(dict[str, Any], interaction.data or {}).get("custom_id"):
            await pressed(self.services, interaction, custom_id)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        delivery = self.services.delivery
        me = delivery.api.client.user
        ours = message.author == me
        if me in message.mentions:  # That adds the bot to a private thread.
            delivery.reconsider(message.channel.id)
        # Of our own messages only a ping has plain content, and it is soon deleted.
        if not message.flags.ephemeral and not (ours and message.content):
            for messages in delivery.shown_in(message.channel.id):
                messages.saw_message(message.id, tall=ours)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for messages in self.services.delivery.shown_in(event.channel_id):
            messages.saw_deleted({event.message_id})
        self.services.tournament_messages.saw_deleted({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for messages in self.services.delivery.shown_in(event.channel_id):
            messages.saw_deleted(event.message_ids)
        self.services.tournament_messages.saw_deleted(event.message_ids)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if not event.data["thread_metadata"].get("locked"):
            self.services.delivery.reconsider(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self.services.delivery.reconsider(channel.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await losses.channel_gone(self.services, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await losses.channel_gone(self.services, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await losses.server_gone(self.services, guild.id)
