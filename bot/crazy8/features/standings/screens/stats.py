"""One person's record. It draws a picture, so call it off the event loop."""

from collections.abc import Mapping, Sequence

from crazy8.features.standings.leaderboard import HeadToHead
from crazy8.features.standings.screens.history import no_matches
from crazy8.features.standings.screens.leaderboard import board_name, match_record, standard_only
from crazy8.features.standings.tally import Standing
from crazy8.ui.components import (
    GOLD,
    Attachment,
    Screen,
    button,
    divider,
    picture,
    press,
    row,
    small,
    text,
)
from crazy8.ui.names import inert
from crazy8.ui.wording import Wording


def stats(
    say: Wording,
    name: str,
    records: Mapping[bool, Standing],
    versus: HeadToHead | None,
    ratings: Sequence[int] = (),
    controls_for: int | None = None,
    *,
    has_history: bool = False,
) -> Screen:
    """`controls_for` is the person's id on the private card. A posted one has no buttons.

    `versus` is given when someone looks at another person's card.
    """
    from crazy8.ui.art.pictures import rating_png

    parts, attachment = [text(f"## {inert(name)}")], None
    if not records and has_history:
        words = say(
            "No match counts here yet. One with hints, with no rival who moved, or that was "
            "voided is only in the history."
        )
        parts.append(text(words))
    elif not records:
        parts.append(text(no_matches(say, own=versus is None)))
    for rated, entry in sorted(records.items(), reverse=True):
        parts += [divider(), text("### " + board_name(say, rated), *_lines(say, entry, rated))]
        if rated and len(ratings) > 1:
            attachment = Attachment("rating.png", rating_png(ratings))
            alt = say.plural(
                "The rating over the last {n} match: from {first} to {last}, at best {best}.",
                "The rating over the last {n} matches: from {first} to {last}, at best {best}.",
                len(ratings),
                first=ratings[0],
                last=ratings[-1],
                best=max(ratings),
            )
            parts.append(picture(attachment, alt))
    if versus and records:
        tally = say(
            "You finished ahead: {ahead} · behind: {behind} · level: {level}",
            ahead=versus.ahead,
            behind=versus.behind,
            level=versus.matches - versus.ahead - versus.behind,
        )
        never = say("You two have not finished a match together.")
        parts += [divider(), text("### " + say("Head to head"), tally if versus.matches else never)]
    if controls_for and (records or has_history):
        history = button(say("History"), press("history", controls_for))
        post = button(say("Post"), press("post-stats", controls_for))
        parts.append(row(history, post if records else None))
    return Screen(parts, GOLD, attachment)


def _lines(say: Wording, entry: Standing, rated: bool) -> list[str | None]:
    rating = say.bold(say("Rating {rating}", rating=entry.rating))
    if entry.provisional:
        rating += " · " + say("provisional")
    points = say.plural("{n} pt", "{n} pts", entry.points)
    if entry.rounds:
        points += " · " + say("{points} a round", points=say.tenths(entry.per_round))
    best_round = say.plural(
        "Best round: went out with {n} point in others' hands",
        "Best round: went out with {n} points in others' hands",
        entry.best_round,
    )
    return [
        rating if rated else None,
        match_record(say, entry),
        say("Winning streak: {now} (best {best})", now=entry.streak, best=entry.best_streak),
        points,
        best_round if entry.best_round else None,
        small(standard_only(say)),
    ]
