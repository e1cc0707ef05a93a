"""What a hand shows in place of its cards: everything behind `More`."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.contests.daily import day_of
from bot.store.rule_sets import RuleSet
from bot.tables.coaching import offers_hints
from bot.tables.table import TableView
from bot.ui.components import GREY, Part, Screen, button, press, row, small, text
from bot.ui.screens import daily, log
from bot.ui.screens.rules.help import at_a_glance
from bot.ui.screens.table import last_round_button, lock_button, page_button, stock, votes
from bot.ui.wording import Wording

LOG_CHARACTERS = 3500  # Discord allows a message 4,000.


class Page(NamedTuple):
    """A page of someone's hand. It gives way to their cards when these need their attention."""

    name: str  # One that `panel` knows, or "pick" or "name" for a question about a play.
    decision: int  # The one at which it was opened.
    cards: str = ""  # A question's cards so far, as in a `custom_id`. None is played yet.
    part: str = ""  # Which part of the rules a host is choosing.
    sets: tuple[RuleSet, ...] = ()  # The server's, as of the host's last press.


def more(say: Wording, table: TableView, pinged_at_once: bool) -> Screen:
    """Anyone may open this. Only a player gets the controls that need a seat."""
    assert table.round
    player, seat = table.player(table.viewer), table.seat_of(table.viewer)
    total = None
    if seat is not None and table.rules.counts_points:
        total = say("Your total: {n}", n=table.round.totals[seat])
    words = text(
        "### " + say("Round {number}", number=table.round_number),
        small(total, stock(say, table.round)),
        *votes(say, table),
        small(say("The shuffle's fingerprint, to check against the record:")),
        f"```\n{table.fingerprint}\n```",
    )
    reading = row(
        page_button(table, say("Log"), "log"),
        page_button(table, say("Rules"), "rules"),
        last_round_button(say, table),
    )
    if not player or player.gone:
        return Screen([words, reading], GREY)
    stop = button(say("Stop"), press("stop", table.id), ButtonStyle.danger)
    vote = button(say("Withdraw vote"), press("unvote", table.id)) if player.wants_stop else stop
    seat_controls = row(
        button(say("Leave"), press("leave", table.id), ButtonStyle.danger),
        vote if table.takes_votes else None,
        None if table.hinted else lock_button(say, table),
    )
    if day := day_of(table):
        earlier = button(say("Earlier deal"), press("daily-earlier", day))
        seat_controls = row(page_button(table, say("Give up"), "give-up"), earlier)
    preferences = row(
        _switch(table, say("Ping me at once"), "ping", pinged_at_once),
        _switch(table, say("Cards in words"), "words", say.in_words),
    )
    hint = None
    if offers_hints(table):
        custom_id = press("hint", table.id, table.decision)
        hint = button(say("Hint"), custom_id, enabled=table.turn == seat)
        cost = say("A hint marks this match, and closes it to other people.")
        words = text(words["content"], None if table.hinted else small(cost))
    return Screen([words, reading, preferences, seat_controls, back_row(say, table, hint)], GREY)


def give_up(say: Wording, table: TableView) -> Screen:
    words = text(
        say("Give up this deal? You get no score, your streak ends, and there is no second try.")
    )
    confirm = button(say("Yes, give up"), press("leave", table.id), ButtonStyle.danger)
    return Screen([words, row(confirm), back_row(say, table)], GREY)


def whole_log(say: Wording, table: TableView) -> Screen:
    """The round so far, or as much of its end as fits a message."""
    lines = log.last_lines(say, table, most=200)
    while sum(len(line) + 1 for line in lines) > LOG_CHARACTERS:
        del lines[0]
    title = "### " + say("Round {number}", number=table.round_number)
    return Screen([text(title, *lines), back_row(say, table)], GREY)


def rules(say: Wording, table: TableView) -> Screen:
    if day_of(table):
        return Screen([daily.rules(say, table), back_row(say, table)], GREY)
    in_full = button(say("How to play"), press("help", table.id))
    words = at_a_glance(say, table.rules, table.turn_seconds)
    return Screen([words, row(in_full), back_row(say, table)], GREY)


def back_row(say: Wording, table: TableView, *first: Part | None) -> Part:
    back = button(say("Back"), press("back", table.id), ButtonStyle.primary)
    return row(*first, back, refresh_button(say, table))


def refresh_button(say: Wording, table: TableView) -> Part:
    return button(say("Refresh"), press("refresh", table.id))


def _switch(table: TableView, label: str, name: str, on: bool) -> Part:
    custom_id = press("prefer", table.id, name, int(not on))
    style = ButtonStyle.success if on else ButtonStyle.secondary
    return button(f"✓ {label}" if on else label, custom_id, style)
