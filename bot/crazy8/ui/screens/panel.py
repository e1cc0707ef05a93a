"""The one private message that each player has: their seat, their hand, or a page of it."""

from dataclasses import replace

from discord import ButtonStyle

from crazy8.tables.commands import Reason
from crazy8.tables.table import Source, TableView
from crazy8.ui.components import GREY, Screen, button, press, row, text
from crazy8.ui.screens import endings, leaving, pages, votes
from crazy8.ui.screens.hand import hand
from crazy8.ui.screens.match_end import match_end
from crazy8.ui.screens.notices import Tip
from crazy8.ui.screens.pages import Page, refresh_button
from crazy8.ui.screens.partners import partner_menu, state_of_pick
from crazy8.ui.screens.refusals import refusal
from crazy8.ui.screens.rematch import waiting_hand
from crazy8.ui.screens.round_end import round_end
from crazy8.ui.screens.rules.editor import table_panel
from crazy8.ui.screens.slots import Slots
from crazy8.ui.screens.table import deal_button, join_button, lock_button, page_button
from crazy8.ui.screens.watching import watching
from crazy8.ui.wording import Wording


def panel(
    say: Wording,
    slots: Slots,
    table: TableView,
    page: Page | None = None,
    notice: str | None = None,
    *,
    pinged_at_once: bool = False,
) -> Screen:
    """What the table's viewer sees in private, under a notice if a press was refused."""
    screen = _page(say, slots, table, page, notice, pinged_at_once) or _seat(say, slots, table)
    screen = screen or hand(say, table, page)
    if notice and not isinstance(notice, Tip):
        notice = f"⚠️ {notice}"
    above = notice, slots.kind(table).progress(say, table)
    if not any(above):
        return screen
    first, *rest = screen.parts
    return replace(screen, parts=[text(*above, first["content"]), *rest])


def _page(
    say: Wording,
    slots: Slots,
    table: TableView,
    page: Page | None,
    notice: str | None,
    pinged_at_once: bool,
) -> Screen | None:
    if not page or table.ending:
        return None
    if page.name == "voted":
        return votes.voted_to_stop(say, table, moderator=page.part == "moderator")
    if not table.round:
        may_choose = table.player(table.viewer) is table.host and table.rules_from != Source.FIXED
        if page.name != "choose" or not may_choose:
            return None
        screen = table_panel(say, table, slots.minutes, page.part, page.sets, notice)
        controls = row(deal_button(say, table), button(say("Back"), press("back", table.id)))
        return replace(screen, parts=[*screen.parts, controls])
    if own := slots.kind(table).page(say, table, page.name):
        return own
    match page.name:
        case "more":
            return pages.more(say, slots, table, pinged_at_once)
        case "log":
            return pages.whole_log(say, table)
        case "rules":
            return pages.rules(say, table)
        case "vote-out":
            return votes.vote_out(say, table)
        case leaving.PAGE:
            return leaving.question(say, slots, table)
    return None


def _seat(say: Wording, slots: Slots, table: TableView) -> Screen | None:
    """What someone sees who has no cards to play."""
    player, seat = table.player(table.viewer), table.seat_of(table.viewer)
    control = None
    if table.counts:
        return match_end(say, slots, table)
    if table.ending and table.private:
        return endings.standings(say, slots, table, race=[], notes={})
    if table.ending and not table.round:
        return endings.closed_lobby(say, table)
    if table.ending and table.kind.rematch:
        words = say("This match is over. Start another with `/crazy8 start`.")
    elif table.ending:
        words = say("This match is over.")
    elif player and player.banned:
        words = say("A manager banned you from playing in this server, so you can't rejoin.")
    elif table.is_barred(table.viewer):
        words = say("You were removed from this match, and can't rejoin it.")
    elif not player and (closed := slots.kind(table).refusal(say, Reason.LOCKED)):
        words = closed
    elif not table.may_join(table.viewer):
        code = Reason.UNANSWERED if table.viewer == table.challenged else Reason.NO_SEAT_FREE
        words = refusal(say, code)
    elif not player or player.left:
        words, control = (
            say("You are not in this match. Join to be dealt in."),
            join_button(say, table),
        )
        if seat in table.out:
            words = say("You left, and a computer played your last card. Join to keep the result.")
        elif seat is not None:
            words = say("You left, and a computer plays your hand. Join to take it back.")
        if player and player.moved:
            words += " " + say("If you stay out, you place last.")
    elif table.expected:
        return waiting_hand(say, table)
    elif not table.round:
        words = say("**You're in.** Your cards will appear here at the deal.")
        control = lock_button(say, table)
        if table.rules.teams:
            parts = [
                text(words, *state_of_pick(say, table, player)),
                partner_menu(say, table, player),
            ]
            return Screen([*parts, row(control, refresh_button(say, table))], GREY)
    elif seat is None:
        words = say("**You're in** from the next round, level with whoever is last.")
        control = page_button(table, say("More"), "more")
    elif player.away:
        words = say(
            "**You are away,** so a computer moves for you. "
            "If it plays most of the last round and you stay away, you place last."
        )
        if seat in table.out:
            words = say(
                "**You are away,** and a computer played your last card. "
                "Come back before the match ends, or you place last."
            )
        control = button(say("I'm back"), press("resume", table.id), ButtonStyle.success)
    elif seat in table.out and (seat != table.turn or player.excused):  # A suit may be due yet.
        return watching(say, table)
    else:
        return round_end(say, table) if table.between_rounds else None
    return Screen([text(words), row(control, refresh_button(say, table))], GREY)
