"""The yardstick: Crazy Eights as an ordinary discord.py bot that keeps its games in memory.

Every move costs three requests: the player's hand, the next player's hand, and the table.
It saves nothing, recovers from nothing, draws no pictures and hears no chat.
Run it only against the stand-in.
"""

import os
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, cast

import discord
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket

from engine import Action, Card, IllegalMove, Match, Suit, View

SIGNS = dict(zip(Suit, "♠♥♦♣", strict=True))


@dataclass
class Game:
    players: list[discord.User | discord.Member]
    panels: dict[int, Callable[..., Awaitable[Any]]] = field(default_factory=dict)  # Their editors.
    match: Match | None = None
    table: discord.Message | None = None
    step: int = 0


games: dict[int | None, Game] = {}  # By channel.


Button = ui.Button[ui.LayoutView]


def button(
    label: str, action: str, *, step: int = 0, place: int = 0, enabled: bool = True
) -> Button:
    custom_id = f"{step}:{place}:{action}"  # The place tells twin cards apart.
    return Button(label=label, custom_id=custom_id, disabled=not enabled)


async def pressed(interaction: discord.Interaction, custom_id: str) -> None:
    step, _, action = custom_id.split(":")
    game = games.get(interaction.channel_id)
    if action == "rematch":
        await open_lobby(interaction)
    elif game and action == "join":
        await join(interaction, game)
    elif not game or interaction.user not in game.players:
        await refuse(interaction, "You have no seat here.")
    elif action == "deal":
        await deal(interaction, game)
    elif action == "hand":
        await open_hand(interaction, game)
    elif action == "refresh" or int(step) != game.step:
        await update_hand(interaction, game)
    else:
        await move(interaction, game, action)


def screen(text: str, *groups: list[Button]) -> ui.LayoutView:
    container: ui.Container[ui.LayoutView] = ui.Container(ui.TextDisplay(text))
    for buttons in groups:
        for start in range(0, len(buttons), 5):
            container.add_item(ui.ActionRow(*buttons[start : start + 5]))
    view = ui.LayoutView(timeout=None)
    view.add_item(container)
    view.stop()  # Presses arrive through on_interaction, so discord.py need store nothing.
    return view


def face(card: Card) -> str:
    return card.rank + SIGNS[Suit(card[-1])]


def name(game: Game, seat: int) -> str:
    return discord.utils.escape_markdown(game.players[seat].display_name)


def situation(game: Game, view: View) -> str:
    lines = [f"## {face(view.top)} · {view.suit.name.title()} in force"]
    for seat, (count, total) in enumerate(zip(view.counts, view.totals, strict=True)):
        marker = "▶" if seat == view.turn else "•"
        lines.append(f"{marker} {name(game, seat)}: {count} cards, {total} points")
    lines.append(f"Stock: {view.stock}")
    for event in view.events[-3:]:
        what = " ".join(map(face, event.cards)) or (SIGNS[event.suit] if event.suit else "")
        lines.append(f"-# {name(game, event.seat)} {event.kind.replace('_', ' ')} {what}")
    return "\n".join(lines)


def lobby_screen(game: Game) -> ui.LayoutView:
    seats = "\n".join(name(game, seat) for seat in range(len(game.players)))
    return screen(f"## Crazy Eights\n{seats}", [button("Join", "join"), button("Deal", "deal")])


def table_screen(game: Game) -> ui.LayoutView:
    assert game.match
    if game.match.over:
        standings = sorted(game.match.totals.items(), key=lambda entry: entry[1])
        lines = "\n".join(f"{name(game, seat)}: {total}" for seat, total in standings)
        return screen(f"## Final standings\n{lines}", [button("Rematch", "rematch")])
    return screen(situation(game, game.match.view()), [button("My hand", "hand")])


def hand_screen(game: Game, seat: int) -> ui.LayoutView:
    refresh = button("Refresh", "refresh")
    if not game.match:
        return screen("Your hand will appear here.", [refresh])
    view, step = game.match.view(seat), game.step
    text = f"{situation(game, view)}\nYour hand: {' '.join(map(face, view.hand))}"
    if view.naming and view.turn == seat:
        suits = [button(suit.name.title(), f"suit {suit}", step=step) for suit in Suit]
        return screen(text, suits, [refresh])
    playable = {card for legal in view.moves for card in legal.cards}
    cards = [
        button(face(card), f"play {card}", step=step, place=place, enabled=card in playable)
        for place, card in enumerate(view.hand if len(view.hand) <= 25 else sorted(playable))
    ]
    actions = {legal.action for legal in view.moves}
    other = Action.PASS if Action.PASS in actions else Action.DRAW
    return screen(
        text, cards, [button(other.title(), other, step=step, enabled=other in actions), refresh]
    )


async def refuse(interaction: discord.Interaction, why: str) -> None:
    await interaction.response.send_message(why, ephemeral=True)


async def open_lobby(interaction: discord.Interaction) -> None:
    if interaction.channel_id in games:
        await refuse(interaction, "A match is on here.")
        return
    game = games[interaction.channel_id] = Game([interaction.user])
    await interaction.response.send_message(view=lobby_screen(game))
    panel = await interaction.followup.send(view=hand_screen(game, 0), ephemeral=True, wait=True)
    game.panels[0] = panel.edit


async def join(interaction: discord.Interaction, game: Game) -> None:
    if game.match or interaction.user in game.players or len(game.players) == 10:
        await refuse(interaction, "You can't join now.")
        return
    game.players.append(interaction.user)
    await open_hand(interaction, game)
    assert interaction.message
    await interaction.message.edit(view=lobby_screen(game))


async def deal(interaction: discord.Interaction, game: Game) -> None:
    if game.match or len(game.players) < 2:
        await refuse(interaction, "You can't deal now.")
        return
    game.match = Match.start(len(game.players), secrets.token_bytes(16))
    await interaction.response.edit_message(view=screen("The cards are dealt."))
    assert isinstance(interaction.channel, discord.abc.Messageable)
    game.table = await interaction.channel.send(view=table_screen(game))
    for seat, edit in list(game.panels.items()):
        await edit(view=hand_screen(game, seat))


async def open_hand(interaction: discord.Interaction, game: Game) -> None:
    seat = game.players.index(interaction.user)
    await interaction.response.send_message(view=hand_screen(game, seat), ephemeral=True)
    game.panels[seat] = interaction.edit_original_response


async def update_hand(interaction: discord.Interaction, game: Game) -> None:
    seat = game.players.index(interaction.user)
    await interaction.response.edit_message(view=hand_screen(game, seat))
    game.panels[seat] = interaction.edit_original_response


async def move(interaction: discord.Interaction, game: Game, action: str) -> None:
    assert game.match and game.table
    seat = game.players.index(interaction.user)
    try:
        match = game.match.play(f"{seat} {action}")
    except IllegalMove:
        await refuse(interaction, "You can't do that now.")
        return
    if match.over:
        del games[interaction.channel_id]
    elif match.round.over:
        match = match.deal()
    game.match = match
    game.step += 1
    following = match.round.turn
    if following is None or following == seat:
        following = (seat + 1) % len(game.players)
    await update_hand(interaction, game)
    await game.panels[following](view=hand_screen(game, following))
    await game.table.edit(view=table_screen(game))


class Crazy8(app_commands.Group, name="crazy8", description="Play Crazy Eights"):
    @app_commands.command(description="Open a lobby")
    async def start(self, interaction: discord.Interaction) -> None:
        await open_lobby(interaction)

    @app_commands.command(description="Open your hand")
    async def hand(self, interaction: discord.Interaction) -> None:
        game = games.get(interaction.channel_id)
        if game and interaction.user in game.players:
            await open_hand(interaction, game)
        else:
            await refuse(interaction, "You have no seat here.")


class Baseline(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        tree = app_commands.CommandTree(self)
        tree.add_command(Crazy8())
        await tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if custom_id := cast(dict[str, Any], interaction.data).get("custom_id"):
            await pressed(interaction, custom_id)


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["CRAZY8_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["CRAZY8_GATEWAY_URL"])
    client = Baseline(intents=discord.Intents(guilds=True), max_messages=None)
    client.run(os.environ["DISCORD_TOKEN"])
