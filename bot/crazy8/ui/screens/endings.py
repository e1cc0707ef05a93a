"""The end of a round and of a match. These draw pictures, so call them off the event loop."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from discord import ButtonStyle

from crazy8.tables.clock import lifetime_days
from crazy8.tables.table import Ending, TableView
from crazy8.ui.components import (
    GOLD,
    GREY,
    Attachment,
    Part,
    Screen,
    button,
    picture,
    press,
    row,
    small,
    text,
)
from crazy8.ui.names import inert
from crazy8.ui.screens.log import last_out, round_result
from crazy8.ui.screens.partners import pair_mark
from crazy8.ui.screens.rematch import series_score
from crazy8.ui.screens.slots import Slots
from crazy8.ui.screens.table import last_round_button, score
from crazy8.ui.wording import Wording
from engine import Rules, Scored
from engine.scoring import cards_left, standing

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_RACERS = 12


def last_round(say: Wording, table: TableView) -> Screen:
    """The text numbers the players, for those whose names the picture cannot write."""
    from crazy8.ui.art.pictures import hands_png

    scored, everyone, rules = table.scored, say.names(table), table.rules
    say = say.playing(rules)
    assert scored
    costs = scored.costs
    order = best_first(rules, scored)
    names = [everyone[scored.players[seat]] for seat in order]
    lines, described = [], []
    for place, (seat, name) in enumerate(zip(order, names, strict=True), 1):
        hand = say.labels(scored.hands[seat])
        if seat == last_out(rules, scored):
            hand = say("Went out on {card}", card=say.label(scored.top))
        elif seat in scored.order:
            hand = say("went out")
        total = change_of_total(say, rules, scored, seat)
        mark = pair_mark(table, scored.players[seat])
        lines += [" · ".join(filter(None, (f"`{place}` {mark}{inert(name)}", total))), small(hand)]
        described.append(f"{name}: {hand}")
    pictured = [costs[seat] if rules.counts_points else None for seat in order]
    image = hands_png(names, [scored.hands[seat] for seat in order], pictured)
    attachment = Attachment("hands.png", image)
    alt = say("The hands at the end of the round.") + " " + "; ".join(described)
    parts = [text(f"### {round_result(say, table)}"), picture(attachment, alt), text(*lines)]
    if table.player(table.viewer) and not table.ending:
        parts.append(row(button(say("My hand"), press("hand", table.id), ButtonStyle.primary)))
    return Screen(parts, GREY, attachment)


def standings(
    say: Wording,
    slots: Slots,
    table: TableView,
    race: Sequence[Mapping[int, int]],
    notes: Mapping[int, str],
) -> Screen:
    """`race` has the totals after each round, and `notes` a line for a person, by user id."""
    buttons = [
        row(rematch_button(say, slots, table), record_button(say, table)),
        row(*slots.buttons_after(say, table.id), last_round_button(say, table)),
    ]
    buttons = [each for each in buttons if each["components"]]
    caption = small(slots.kind(table).caption(say, table))
    if not table.counts:
        title = "### " + say("Match stopped")
        words = text(caption, title, _who_stopped(say, table), say("It has no result."))
        return Screen([words, *buttons], GREY)

    places, names = table.places, say.names(table)
    lines = []
    for number, place in places.items():
        line = f"`{place}` {pair_mark(table, number)}**{inert(names[number])}**"
        lines.append(" · ".join([line, *finish_of(say, table, number)]))
        if (user_id := table.players[number].user_id) is not None and user_id in notes:
            lines.append(notes[user_id])
    heading = text(caption, f"## {who_won(say, table)}", *remarks(say, table))
    parts = [heading, text(*lines, series_score(say, table))]

    if not (champions := [names[number] for number in places if places[number] == 1]):
        return Screen([*parts, *buttons], GOLD)
    from crazy8.ui.art.pictures import winner_png

    chart, charted = _race(say, table, race)
    attachment = Attachment("winner.png", winner_png(champions, chart))
    won = say.plural(
        "{names} wins", "{names} share the win", len(champions), names=", ".join(champions)
    )
    parts.insert(1, picture(attachment, f"{won}. {charted}".rstrip()))
    return Screen([*parts, *buttons], GOLD, attachment)


def _race(
    say: Wording, table: TableView, race: Sequence[Mapping[int, int]]
) -> tuple["Image | None", str]:
    """The chart of the totals and its alt text, for a match of several rounds."""
    from crazy8.ui.art.pictures import race_chart

    rules, names, racers = table.rules, say.names(table), list(table.places)[:MOST_RACERS]
    lanes = [[after.get(number) for after in race] for number in racers]
    # Someone dealt into a round that was never scored has no line, and the picture needs everyone.
    everyone = all(any(total is not None for total in lane) for lane in lanes)
    if not everyone or len(race) < 2:
        return None, ""
    target, start = rules.target_for(len(table.seated)), rules.first_level(len(table.seated))
    if not rules.counts_points:
        target, alt = 0, say("How far each player counted down.")
    elif target:
        alt = say("Totals after each round, on the way to {target}.", target=target)
    else:
        target, alt = None, say("Totals after each round.")
    finish = "; ".join(f"{names[number]}: {table.totals[number]}" for number in table.places)
    return race_chart([names[number] for number in racers], lanes, target, start), f"{alt} {finish}"


def closed_lobby(say: Wording, table: TableView) -> Screen:
    words = say("This lobby is closed. Open another with `/crazy8 start`.")
    if table.ending is Ending.DECLINED:
        words = say("The challenge was declined. Open another table with `/crazy8 start`.")
    return Screen([text(words, small(_who_stopped(say, table)))], GREY)


def best_first(rules: Rules, scored: Scored) -> list[int]:
    """The seats of a finished round, by how well it went for them."""
    counted = scored.costs if rules.counts_points else scored.totals
    cards = cards_left(rules, list(map(len, scored.hands)), scored.order)
    sides = len(counted) // 2 if rules.teams else len(counted)  # Partners are listed together.
    return sorted(
        range(len(counted)), key=lambda s: (standing(rules, counted[s], cards[s]), s % sides)
    )


def change_of_total(say: Wording, rules: Rules, scored: Scored, seat: int) -> str | None:
    if rules.counts_points:
        return f"+{scored.costs[seat]} → **{scored.totals[seat]}**"
    return score(say, rules, scored.totals[seat])


def who_won(say: Wording, table: TableView) -> str:
    first = tuple(number for number, place in table.places.items() if place == 1)
    winners = [say.name(table, table.players[number]) for number in first]
    if not winners:
        return say("Nobody wins")
    if first in table.pairs:
        return "🏆 " + say("{one} and {other} win", one=winners[0], other=winners[1])
    return "🏆 " + say.plural(
        "{names} wins", "{names} share the win", len(winners), names=", ".join(winners)
    )


def remarks(say: Wording, table: TableView) -> list[str | None]:
    """Whatever was unusual about the way that a match ended."""
    hinted = "💡 " + say("Played with hints.") if table.hinted else None
    return [_why(say, table), _who_stopped(say, table), hinted]


def finish_of(say: Wording, table: TableView, number: int) -> list[str]:
    """The facts behind a player's place."""
    total = score(say, table.rules, table.totals[number])
    return list(filter(None, (total, _cards_left(say, table, number), _reason(say, table, number))))


def rematch_button(say: Wording, slots: Slots, table: TableView) -> Part | None:
    if not table.kind.rematch:
        return slots.kind(table).again(say, table)
    return button(say("Rematch"), press("rematch", table.id), ButtonStyle.success)


def record_button(say: Wording, table: TableView) -> Part:
    # Translators: a noun. It downloads every deal and move of the match.
    return button(say("Record"), press("record", table.id))


def _cards_left(say: Wording, table: TableView, number: int) -> str | None:
    """Where there are no points, the cards in hand at the end decide places."""
    scored = table.scored
    if table.rules.counts_points or not scored or number not in scored.players:
        return None
    seat = scored.players.index(number)
    n = len(scored.hands[seat])
    if n or (scored.limit_reached and seat not in scored.order):
        return say.plural("{n} card left", "{n} cards left", n)
    return say("went out")


def _reason(say: Wording, table: TableView, number: int) -> str | None:
    """Why a place does not follow from the totals."""
    player = table.players[number]
    if player.banned or (player.removed and not player.left):
        return say("removed")
    if player.removed and player.missed:
        return say("removed while away")
    if player.left:
        return say("left the match")
    if number in table.forfeited:
        return say("away for most of the last round")
    return None if number in table.seated else say("missed the last round")


def _why(say: Wording, table: TableView) -> str | None:
    match table.ending:
        case Ending.FORFEIT:
            return say("By forfeit: everyone else left.")
        case Ending.ABANDONED:
            return say("No people were left at the table.")
        case Ending.STOPPED:
            return say("Stopped early. The standings count as they are.")
        case Ending.FINISHED if table.scored and table.scored.limit_reached:
            return round_result(say, table)
    return None


def _who_stopped(say: Wording, table: TableView) -> str | None:
    if table.expired:
        return say.plural(
            "It expired after {n} day with no play.",
            "It expired after {n} days with no play.",
            lifetime_days(table),
        )
    if moderator := table.cancelled_by:
        return say(
            "Cancelled by {name}, a moderator.", name=inert(moderator.name or say("Someone"))
        )
    voters = [say.name(table, player) for player in table.players if player.wants_stop]
    if voters and table.ending in (Ending.STOPPED, Ending.CANCELLED):
        return say("Stopped by {names}.", names=", ".join(voters))
    return None
