"""The public table during a match, and the pieces that the lobby and hands share with it."""

from discord import ButtonStyle

from crazy8.tables.player import Player
from crazy8.tables.table import TableView
from crazy8.ui.components import FELT, GREY, Part, Screen, button, press, small, text
from crazy8.ui.screens import log
from crazy8.ui.screens.fitting import ROW_PIXELS, flowed, height
from crazy8.ui.screens.glance import nearly_out, to_match
from crazy8.ui.screens.partners import listed_name
from crazy8.ui.screens.rules.options import game_name, summary
from crazy8.ui.screens.slots import Slots
from crazy8.ui.wording import Wording
from engine import Pending, Rules, Scoring, View
from engine.rules import MIN_PLAYERS

TEXT_PIXELS = 288  # With the rows of buttons, this keeps a table of four to 320 pixels.


def in_play(say: Wording, slots: Slots, table: TableView, view: View) -> Screen:
    controls = flowed(
        [
            button(say("My hand"), press("hand", table.id), ButtonStyle.primary),
            join_button(say, table, ButtonStyle.secondary) if table.takes_newcomers else None,
            page_button(table, say("More"), "more"),
            resume_button(say, table) if table.paused else None,
            last_round_button(say, table),
            catch_button(say, table),
            *(_vote_buttons(say, table) if table.has_votes else ()),
        ]
    )
    caption = small(slots.kind(table).caption(say, table))
    words = text(
        *state_of_play(say, table, view, caption, TEXT_PIXELS - ROW_PIXELS * len(controls))
    )
    return Screen([words, *controls], GREY if table.paused else FELT)


def state_of_play(
    say: Wording, table: TableView, view: View, caption: str | None, room: float
) -> list[str | None]:
    """Where a table of four would pass `room`, its print shrinks, and then it says less.

    The card to match never gives way.
    """
    waiting = ", ".join(say.name(table, player) for player in table.waiting)
    rare = [
        small(say("Next round: {names}", names=waiting) if waiting else None),
        *votes(say, table),
    ]
    top, turn = to_match(say, view), _turn(say, table, view)
    seats: list[str | None] = [_seat(say, table, view, seat) for seat in range(len(view.counts))]
    news = list(map(small, log.latest(say, table)))
    last, rules = small(_last_round(say, table)), small(summary(say, table.rules))

    def too_tall() -> bool:
        return height([*top, turn, *seats[:4], *news, last, caption, rules]) > room

    if too_tall():
        seats = list(map(small, seats))
    if too_tall() and not table.between_rounds:
        last = None
    if too_tall():
        news = []
    if too_tall():
        rules = small(game_name(say, table.rules))
    if too_tall() and table.on_turn and not table.paused:
        turn = small(until(table))  # The arrow among the seats still says whose turn it is.
    if too_tall() and caption:
        rules = None  # Whatever opened the table has told its players the rules.
    return [*top, turn, *seats, *rare, *news, last, caption, rules]


def score(say: Wording, rules: Rules, total: int) -> str | None:
    """A player's total, in a game that has one."""
    if rules.scoring is Scoring.COUNTDOWN:
        return say("level {level}", level=total)
    return say.plural("{n} pt", "{n} pts", total) if rules.counts_points else None


def stock(say: Wording, view: View) -> str:
    return say("Stock: {n}", n=view.stock)


def until(table: TableView) -> str | None:
    timed = not table.waits_for_press if table.between_rounds else table.turn_seconds
    return f"⏱ <t:{round(table.clock.deadline)}:R>" if timed else None


def absence(say: Wording, player: Player) -> str:
    if player.removed:
        return " " + say("(removed)")
    if player.left:
        # Translators: after the name of someone who has left the match.
        return " " + say("(left)")
    return " " + say("(away)") if player.away else ""


def votes(say: Wording, table: TableView) -> list[str]:
    """A line for each vote that is open."""
    if not table.has_votes:
        return []
    lines = []
    cast, needed = table.stop_votes
    if cast:
        lines.append(say("**Votes to stop: {votes} of {needed}**", votes=cast, needed=needed))
    for number in _voted_against(table):
        cast, needed = table.removal_votes(number)
        name = say.name(table, table.players[number])
        line = say(
            "Votes to remove {name}: {votes} of {needed}", name=name, votes=cast, needed=needed
        )
        lines.append(f"-# {line}")
    return lines


def _vote_buttons(say: Wording, table: TableView) -> list[Part | None]:
    against = (vote_out_button(say, table, number) for number in _voted_against(table))
    return [stop_button(say, table), *against]


def _voted_against(table: TableView) -> list[int]:
    numbers = {player.wants_out for player in table.voters if player.wants_out is not None}
    return [number for number in sorted(numbers) if not table.players[number].removed]


def vote_out_button(say: Wording, table: TableView, number: int) -> Part:
    label = say("Vote out {name}", name=say.names(table)[number])
    return button(label, press("vote-out", table.id, number), ButtonStyle.danger)


def page_button(table: TableView, label: str, page: str) -> Part:
    return button(label, press("page", table.id, page))


def join_button(
    say: Wording, table: TableView, style: ButtonStyle = ButtonStyle.success, enabled: bool = True
) -> Part:
    return button(say("Join"), press("join", table.id), style, enabled=enabled)


def deal_button(say: Wording, table: TableView) -> Part:
    enough = len(table.players) >= MIN_PLAYERS
    return button(say("Deal"), press("deal", table.id), ButtonStyle.primary, enabled=enough)


def lock_button(say: Wording, table: TableView) -> Part | None:
    """Only the host gets one."""
    if not table.host or table.host.user_id != table.viewer or table.challenged:
        return None
    if table.seated and table.rules.teams:  # Nobody can join anyway.
        return None
    label = say("Unlock") if table.locked else say("Lock")
    return button(label, press("lock", table.id, int(not table.locked)))


def resume_button(say: Wording, table: TableView) -> Part:
    return button(say("Resume"), press("resume", table.id), ButtonStyle.success)


def last_round_button(say: Wording, table: TableView) -> Part | None:
    return button(say("Last round"), press("last", table.id)) if table.scored else None


def catch_button(say: Wording, table: TableView) -> Part | None:
    if not table.rules.last_card or table.between_rounds:
        return None
    # It goes by the counts, which all can see, and so does not say whether anyone forgot to call.
    view = table.round
    lit = view and any(view.counts[seat] == 1 for seat in view.others if seat != view.partner)
    style = ButtonStyle.danger if lit else ButtonStyle.secondary
    return button(say("Catch!"), press("catch", table.id, 0), style)


def stop_button(say: Wording, table: TableView) -> Part | None:
    cast, _ = table.stop_votes
    return button(say("Stop"), press("stop", table.id), ButtonStyle.danger) if cast else None


def _seat(say: Wording, table: TableView, view: View, seat: int) -> str:
    player = table.at(seat)
    cards = say.plural("{n} card", "{n} cards", view.counts[seat])
    if mark := nearly_out(view, seat):
        cards = say.bold(cards) + mark
    if seat in view.out:
        # Someone who has left or is away has their place only if they come back.
        place = None if player.left or player.away else view.place(seat)
        cards = say("out in place {n}", n=place) if place else say("went out")
    total = score(say, view.rules, view.totals[seat])
    name = listed_name(say, table, table.seated[seat])
    if seat == view.turn:
        name = f"{'⬇️' if view.direction > 0 else '⬆️'} **{name}**"
    return " · ".join(filter(None, (name, cards, total))) + absence(say, player)


def _last_round(say: Wording, table: TableView) -> str | None:
    return log.round_result(say, table) if table.scored else None


def _turn(say: Wording, table: TableView, view: View) -> str | None:
    player = table.on_turn
    if table.between_rounds:
        return small(say("Next round"), until(table))
    if table.paused or not player:
        return say("**Paused:** everyone is away.")
    name = say.bold(say.name(table, player))
    if view.naming:
        line = say("{name} is naming a suit", name=name)
    elif view.pending is Pending.SWAP:
        line = say("{name} is picking a swap", name=name)
    elif view.owed:
        line = say.plural(
            "{name} must stack or take {n} card",
            "{name} must stack or take {n} cards",
            view.owed,
            name=name,
        )
    elif view.pending is Pending.SKIP:
        line = say("{name} faces a skip", name=name)
    elif view.pending is Pending.AGAIN:
        line = say("{name} goes again", name=name)
    else:
        line = say("{name} to play", name=name)
    return small(line, until(table) if player.present else None)
