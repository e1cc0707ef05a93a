"""A hint, and the review of a match."""

from crazy8.features.coach.service import Advice, Code, Reviewed, offers_hints
from crazy8.tables.commands import Refused
from crazy8.tables.table import PublicTable, TableView
from crazy8.ui.components import (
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
from crazy8.ui.screens.glance import following, in_force
from crazy8.ui.screens.notices import Tip
from crazy8.ui.screens.slots import Extra
from crazy8.ui.wording import Wording
from engine import Action, Move, Pending
from engine.coach import Mark, Reason


def tip(say: Wording, table: PublicTable, advice: Advice) -> Tip:
    names = [say.name(table, table.players[number]) for number in table.seated]
    move = _move(say, advice.move, names)
    if advice.suit:
        move += f" → {say.suit(advice.suit)}"
    if advice.swap:
        move += f" → {_move(say, advice.swap, names)}"
    line = say("Hint: {move}", move=move)
    if advice.call_first:
        line = say("Hint: press **{call}**, then {move}", call=say("Last card!"), move=move)
    why = small(_why(say, advice.reason))
    return Tip(f"💡 {line}\n{why}" if why else f"💡 {line}")


def refusal(say: Wording, refused: Refused) -> str | None:
    match refused.code:
        case Code.NO_HINTS:
            return say("Hints are for games against computers alone. Try a review afterwards.")
        case Code.NOT_PLAYED:
            return say("A review is of your own moves, and you did not play in this match.")
        case Code.REVIEWING:
            return say("Your last review is still on its way. Wait for that one.")
        case Code.REVIEWED_LATELY:
            return say("That is several reviews in a row. Try again in a minute.")
        case Code.COACH_BUSY:
            return say("I am too busy for a review just now. Try again in a minute.")
    return None


def hint_offer(say: Wording, table: TableView) -> Extra:
    if not offers_hints(table):
        return Extra()
    on_turn = table.turn is not None and table.turn == table.seat_of(table.viewer)
    cost = say("A hint marks this match, and closes it to other people.")
    hint = button(say("Hint"), press("hint", table.id, table.decision), enabled=on_turn)
    return Extra(None if table.hinted else small(cost), hint)


def review_button(say: Wording, table_id: int) -> Part:
    # Translators: a noun. It shows the reader's most costly decisions in a match.
    return button(say("Review"), press("review", table_id))


def waiting(say: Wording, ahead: int) -> Screen:
    queue = say.plural("{n} review is ahead of yours.", "{n} reviews are ahead of yours.", ahead)
    words = text(
        say("Going over your match…"),
        small(queue if ahead else None),
        small(say("It will appear here. If it has not in two minutes, ask again.")),
    )
    return Screen([words], GREY)


def review(say: Wording, table: PublicTable, reviewed: Reviewed, page: int = 0) -> Screen:
    """One mark at a time fits a phone. It draws a picture, so call it off the event loop."""
    from crazy8.ui.art.pictures import swing_png

    found = reviewed.found
    page = page if page < len(found.marks) else 0  # The button may be from an older release.
    parts, attachment = [text("### " + say("Your review"))], None
    if len(chances := found.chances) > 1:
        attachment = Attachment("swing.png", swing_png(chances, [m.point for m in found.marks]))
        alt = say(
            "Your chance of winning through the match: at first {first}, at best {best}, "
            "at worst {worst}, and at last {last}.",
            first=say.percent(chances[0]),
            best=say.percent(max(chances)),
            worst=say.percent(min(chances)),
            last=say.percent(chances[-1]),
        )
        parts = [
            text(parts[0]["content"], small(say("Your chance of winning, roughly"))),
            picture(attachment, alt),
        ]
    verdict, judged = say("You made no choice in this match that I can judge."), None
    if found.decisions:
        verdict = say("No move of yours was clearly a mistake.")
        judged = say.plural(
            "I judged {n} choice of your own, by what you could see.",
            "I judged {n} choices of your own, by what you could see.",
            found.decisions,
        )
    old = say("Older moves are left out: I can't tell yours from the clock's.")
    lines: list[str | None] = [verdict]
    if found.marks:
        mark = found.marks[page]
        names = [say.name(table, table.players[n]) for n in reviewed.seatings[mark.round - 1]]
        lines = _mark(say, page + 1, mark, names)
    parts.append(text(*lines, small(judged), small(old if reviewed.has_old_moves else None)))
    if len(found.marks) > 1:
        numbers = (
            button(str(n + 1), press("review", reviewed.table_id, n), enabled=n != page)
            for n in range(len(found.marks))
        )
        parts.append(row(*numbers))
    return Screen(parts, GREY, attachment)


def _mark(say: Wording, number: int, mark: Mark, names: list[str]) -> list[str | None]:
    view = mark.view
    named = view.pending is Pending.SWAP  # The choice is then among these players.
    others = [f"{names[s]} " * named + str(view.counts[s]) for s in following(view)]
    return [
        f"`{number}` " + say.bold(say("Round {number}", number=mark.round)),
        say("On top: {card}", card=in_force(say, view)),
        small(
            say.plural("Facing {n} card", "Facing {n} cards", view.owed) if view.owed else None,
            say("Others' cards: {counts}", counts=", ".join(others)),
        ),
        say("Your hand: {cards}", cards=say.labels(view.hand)),
        say("Your move: {move}", move=_move(say, mark.made, names)),
        say("Better: {move}", move=_move(say, mark.better, names)),
        small(_why(say, mark.reason)),
        say("It cost about **{share}** of a win.", share=say.percent(max(mark.cost, 0.01))),
    ]


def _move(say: Wording, move: Move, names: list[str]) -> str:
    """The move in the words of its button. `names` go by seat."""
    if move.target is not None:
        return say("swap with {name}", name=say.bold(names[move.target]))
    if move.suit:
        return say.suit(move.suit)
    if move.cards:
        return say.bold(say.labels(move.cards))
    return say.bold(say("Draw") if move.action is Action.DRAW else say("Pass"))


def _why(say: Wording, reason: Reason | None) -> str | None:
    match reason:
        case Reason.NOTHING_FITS:
            return say("None of your cards can be played.")
        case Reason.GOES_OUT:
            return say("It empties your hand.")
        case Reason.ANSWERS:
            return say("It answers the card that was played against you.")
        case Reason.SHORTER_HAND:
            return say("It brings you a shorter hand.")
        case Reason.SHORTEST_HAND:
            return say("No other swap brings you fewer cards.")
        case Reason.KEEPS_HAND:
            return say("It keeps you from trading your hand for a longer one.")
        case Reason.SPARES_PARTNER:
            return say("It spares your partner.")
        case Reason.SHEDS_WILD:
            return say("Someone is nearly out, so don't be left holding a wild card.")
        case Reason.ONLY_PLAY:
            return say("It is the only play that fits.")
        case Reason.ATTACKS:
            return say("It sets the next player back.")
        case Reason.PLAYS_AGAIN:
            return say("You go again.")
        case Reason.SHEDS_SEVERAL:
            return say("It gets rid of several cards at once.")
        case Reason.THEY_DREW:
            return say("It leaves play in a suit that the next player drew on.")
        case Reason.LONG_SUIT:
            return say("It leaves play in your longest suit.")
        case Reason.SHEDS_POINTS:
            return say("It gets rid of the most points, short of a wild card.")
        case Reason.SAVES_WILD:
            return say("It saves your wild card for later.")
        case Reason.KEEPS_PAIR:
            return say("It keeps two cards of a rank together.")
        case None:
            return None
