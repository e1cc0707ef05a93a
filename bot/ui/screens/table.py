"""The public table, and the lobby that it starts as."""

from discord import ButtonStyle

from bot.tables.table import Player, TableView
from bot.ui.components import (
    GREY,
    Part,
    Screen,
    beside_emoji,
    button,
    divider,
    press,
    row,
    small,
    text,
)
from bot.ui.screens import log
from bot.ui.screens.rules import in_one_line
from bot.ui.wording import BACK, Wording, emoji_name
from engine import View
from engine.cards import EIGHT
from engine.computer import Level
from engine.rules import MAX_PLAYERS, MIN_PLAYERS

LOG_LINES = 4


def lobby(say: Wording, table: TableView) -> Screen:
    taken = len(table.players)
    seats = [
        f"{place}. **{say.name(player)}**{_role(say, table, player)}"
        for place, player in enumerate(table.players, 1)
    ]
    invitation = (
        say("Join, or add a computer: it takes two to play.")
        if taken < MIN_PLAYERS
        else say("Anyone seated can deal.")
    )
    title = text("## " + say("Crazy Eights"), in_one_line(say, table.rules, table.turn_seconds))
    parts = [
        beside_emoji(title, say.emoji.get(BACK), say("The back of a card")),
        divider(),
        text(*seats),
        text(small(f"{taken}/{MAX_PLAYERS}", invitation)),
        row(
            join_button(say, table, enabled=taken < MAX_PLAYERS),
            button(say("Leave"), press("leave", table.id)),
            button(
                say("Deal"),
                press("deal", table.id),
                ButtonStyle.primary,
                enabled=taken >= MIN_PLAYERS,
            ),
        ),
        row(
            button(say("Add computer"), press("add", table.id), enabled=taken < MAX_PLAYERS),
            button(say("Rules"), press("rules", table.id)),
        ),
    ]
    if newest := next((player for player in reversed(table.players) if player.level), None):
        levels = [
            button(
                level_name(say, level),
                press("level", table.id, newest.name, level),
                ButtonStyle.primary if level is newest.level else ButtonStyle.secondary,
            )
            for level in Level
        ]
        remove = button(say("Remove"), press("level", table.id, newest.name, ""))
        caption = small(say("How well {name} plays", name=say.name(newest)))
        parts += [divider(), text(caption), row(*levels, remove)]
    if votes := _votes(say, table):
        parts += [divider(), text(votes), row(_stop_button(say, table))]
    return Screen(parts)


def public(say: Wording, table: TableView, mention: int | None = None) -> Screen:
    if not (view := table.round):
        return lobby(say, table)
    votes = _votes(say, table)
    waiting = ", ".join(map(say.name, table.waiting))
    seats = [_seat(say, table, view, seat) for seat in range(len(view.counts))]
    direction = say("Order of play") + (" ↓" if view.direction > 0 else " ↑")
    parts = [
        top_card(say, view, f"## {in_force(say, view)}", _turn(say, table, view, mention)),
        divider(),
        text(
            *seats,
            small(say("Next round: {names}", names=waiting) if waiting else None),
            small(direction, stock(say, view)),
        ),
        divider(),
        text(
            votes,
            log.quoted(log.last_lines(say, table, view, LOG_LINES)),
        ),
        row(
            button(say("My hand"), press("hand", table.id), ButtonStyle.primary),
            resume_button(say, table) if table.paused else None,
            catch_button(say, table),
            join_button(say, table, ButtonStyle.secondary),
            _stop_button(say, table) if votes else None,
        ),
        text(
            _goal(say, table),
            small(say("Shuffle {fingerprint}", fingerprint=table.fingerprint)),
        ),
    ]
    return Screen(parts, GREY) if table.paused else Screen(parts, ping=mention)


def top_card(say: Wording, view: View, *lines: str | None) -> Part:
    alt = say("Top card: {card}", card=say.label(view.top))
    return beside_emoji(text(*lines), say.emoji.get(emoji_name(view.top)), alt)


def in_force(say: Wording, view: View) -> str:
    """The top card, and the suit to follow whenever the card alone would mislead."""
    top = f"**{say.label(view.top)}**"
    if view.naming or (view.top.suit and view.top.rank != EIGHT):
        return top
    return f"{top} → {say.suit(view.suit)}"


def stock(say: Wording, view: View) -> str:
    return say("Stock: {n}", n=view.stock)


def until(table: TableView) -> str:
    return f"⏱ <t:{round(table.clock.deadline)}:R>"


def level_name(say: Wording, level: Level) -> str:
    return {Level.EASY: say("Easy"), Level.NORMAL: say("Normal"), Level.HARD: say("Hard")}[level]


def join_button(
    say: Wording, table: TableView, style: ButtonStyle = ButtonStyle.success, enabled: bool = True
) -> Part:
    return button(say("Join"), press("join", table.id), style, enabled=enabled)


def resume_button(say: Wording, table: TableView) -> Part:
    return button(say("Resume"), press("resume", table.id), ButtonStyle.success)


def catch_button(say: Wording, table: TableView) -> Part | None:
    if not table.rules.last_card:
        return None
    return button(say("Catch!"), press("catch", table.id, 0), ButtonStyle.danger)


def absence(say: Wording, player: Player) -> str:
    if player.left:
        # Translators: after the name of someone who has left the match.
        return " " + say("(left)")
    return " " + say("(away)") if player.away else ""


def _goal(say: Wording, table: TableView) -> str | None:
    target, lowest = table.rules.target, say("Lowest total wins")
    if target == 1:
        return small(say("One round"), lowest)
    round = say("Round {number}", number=table.round_number)
    return small(round, say.plural("To {n} point", "To {n} points", target), lowest)


def _votes(say: Wording, table: TableView) -> str | None:
    votes, needed = table.stop_votes
    return (
        say("**Votes to stop: {votes} of {needed}**", votes=votes, needed=needed) if votes else None
    )


def _stop_button(say: Wording, table: TableView) -> Part:
    return button(say("Stop"), press("stop", table.id), ButtonStyle.danger)


def _role(say: Wording, table: TableView, player: Player) -> str:
    if player.level:
        return f" · {level_name(say, player.level)}"
    return " · " + say("host") if player is table.host else ""


def _seat(say: Wording, table: TableView, view: View, seat: int) -> str:
    player = table.at(seat)
    cards = say.plural("{n} card", "{n} cards", view.counts[seat])
    total = say.plural("{n} pt", "{n} pts", view.totals[seat])
    name = f"▸ **{say.name(player)}**" if seat == view.turn else say.name(player)
    return f"{name} · {cards} · {total}{absence(say, player)}"


def _turn(say: Wording, table: TableView, view: View, mention: int | None) -> str:
    player = table.on_turn
    if table.paused or not player:
        return say("**Paused:** everyone is away.")
    name = f"<@{mention}>" if mention else f"**{say.name(player)}**"
    if view.naming:
        line = say("{name} is naming a suit", name=name)
    elif view.owed:
        line = say.plural(
            "{name} must stack or take {n} card",
            "{name} must stack or take {n} cards",
            view.owed,
            name=name,
        )
    else:
        line = say("{name} to play", name=name)
    return f"{line}\n{small(until(table))}" if player.present else line
