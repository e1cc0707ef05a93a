"""The account on a hand of what has happened since its player's last turn.

It reads the round's events from their end, so it costs no more in a long round.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from crazy8.tables.news import News
from crazy8.tables.table import TableView
from crazy8.ui.screens import log
from crazy8.ui.wording import SIGNS, Wording
from engine import Event, Happened
from engine.moves import DRAWS

SPELT_OUT = 2  # More events than this are abbreviated, to keep a hand short.
OTHER_TURNS = 3  # The account tells at most this many turns beyond the essential ones.

_PLAYS = {Happened.PLAYED, Happened.PLAYED_DRAWN}
_LAID = _PLAYS | {Happened.TURNED_UP}
_THREATS = {Happened.OWES, Happened.FACES_SKIP}
_OUTCOMES = {Happened.SKIPPED, Happened.PENALISED, Happened.PAID, Happened.CANCELLED}
_WORTH_TELLING = _PLAYS | _OUTCOMES | DRAWS | {Happened.NAMED, Happened.REVERSED, Happened.LEVELLED}
_WORTH_TELLING |= {Happened.SWAPPED, Happened.ROTATED, Happened.WENT_OUT}


def new_hand(say: Wording, table: TableView) -> str | None:
    """Why the viewer holds other cards than at their last turn, if they do."""
    view = table.round
    assert view and view.seat is not None
    if (index := log.hand_received(view, view.seat, log.last_turn(view))) is None:
        return None
    event = view.events[index]
    giver = next(handed.giver for handed in event.hands if handed.receiver == view.seat)
    name = say.bold(say.name(table, table.at(giver)))
    if event.kind is Happened.ROTATED:
        return "🔄 " + say("{name} passed you this hand", name=name)
    if event.seat == view.seat:
        return "🔄 " + say("You swapped with {name}", name=name)
    return "🔄 " + say("{name} swapped with you", name=name)


def since_last_turn(say: Wording, table: TableView) -> Iterator[list[str]]:
    """The account in small print: spelt out if it is short, and then ever more briefly.

    Each has what was done to the viewer, what their card did, and who played the top card.
    It leaves out what `new_hand` tells, and the faces of cards that went with the old hand.
    """
    view = table.round
    assert view and view.seat is not None
    say, events, since = say.without_pictures(), view.events, log.last_turn(view)
    recent = range(since, len(events))
    top = next((n for n in reversed(range(len(events))) if events[n].kind in _LAID), 0)

    def spelt_out(index: int) -> str:
        return log.tell(say, events[index], lambda seat: say.name(table, table.at(seat)))

    received = log.hand_received(view, view.seat, since)
    if len(recent) + (top < since) <= SPELT_OUT and received is None:
        lines = [spelt_out(top)] if top < since else []
        lines += log.last_lines(say, table, SPELT_OUT + 1, since)
        if len(lines) <= SPELT_OUT:  # The table's news may have made it longer.
            yield [f"-# {line}" for line in lines]

    own = [n for n in recent if events[n].seat == view.seat]
    drawn = [n for n in own if events[n].kind in DRAWS]
    skipped = [n for n in own if events[n].kind is Happened.SKIPPED]
    needed = {*_with_suit(events, top), *_caused(events, recent, view.seat), *drawn, *skipped}
    if own and own[-1] == recent[-1] and events[-1].kind in _THREATS:
        needed.add(own[-1])
    worth_telling = {n for n in recent if events[n].kind in _WORTH_TELLING and n != received}
    turns = [
        told
        for seat, made in groupby(recent, lambda n: events[n].seat)
        if seat != view.seat and (told := worth_telling.intersection(made))
    ]
    held = all(n > (received or 0) for n in drawn)
    for most in range(min(OTHER_TURNS, len(turns)), -1, -1):
        chosen = needed.union(*turns[len(turns) - most :])
        if held and 0 < len(drawn) <= SPELT_OUT:
            rest = _in_brief(say, table, sorted(chosen - {*drawn}), since)
            yield [*(f"-# {spelt_out(n)}" for n in drawn), rest]
        yield [_in_brief(say, table, sorted(chosen), since, faces=held)]
    yield [_in_brief(say, table, sorted(needed), since, faces=False)]


def _with_suit(events: Sequence[Event], play: int) -> list[int]:
    """A play, and the naming of its suit. Only calls and a cancelled penalty come between."""
    for index in range(play + 1, len(events)):
        if events[index].kind is Happened.NAMED:
            return [play, index]
        if events[index].kind in log.OWN_MOVES:
            break
    return [play]


def _caused(events: Sequence[Event], recent: range, seat: int) -> list[int]:
    """The seat's play with what came of it, if anything. A threat is followed to where it ends."""
    play = next((n for n in recent if events[n].seat == seat and events[n].kind in _PLAYS), None)
    if play is None:
        return []
    caused: list[int] = []
    threat: list[int] = []
    for index in range(play + 1, recent.stop):
        event = events[index]
        if event.kind in _THREATS:
            threat = [index]
        elif event.kind in _OUTCOMES:
            caused, threat = [*caused, index], []
        elif event.kind in (Happened.REVERSED, Happened.LEVELLED) and event.seat == seat:
            caused.append(index)
        elif event.kind in log.OWN_MOVES and not threat:
            break
    return [play, *caused, *threat] if caused or threat else []


def _in_brief(
    say: Wording, table: TableView, chosen: Sequence[int], since: int, *, faces: bool = True
) -> str:
    """One line for these events. Someone who was skipped several times is named once for it."""
    view = table.round
    assert view
    events = [view.events[index] for index in chosen]
    once = [
        e for n, e in enumerate(events) if e.kind is not Happened.SKIPPED or e not in events[:n]
    ]
    began, own = log.turn_began(view.events, since), table.number_of(table.viewer)
    news = {note.news for note in table.notes if note.player == own and note.after >= began}
    phrases = []
    if News.TIMED_OUT in news:
        phrases.append(say("Your time ran out"))
    elif News.FORCED in news:
        phrases.append(say("The table moved for you"))
    for (seat, whole), run in groupby(once, lambda e: (e.seat, _is_sentence(e))):
        mine, name = seat == view.seat, say.name(table, table.at(seat))
        if not whole:
            marks = "".join(_mark(say, table, event, faces) for event in run)
            # Translators: the reader, before a card or a number, as in "You +2".
            phrases.append((say("You") if mine else name) + marks)
            continue
        for event in run:
            times = events.count(event) if event.kind is Happened.SKIPPED else 1
            phrases.append(_sentence(say, event, name, mine) + f" ×{times}" * (times > 1))
    return "-# " + " · ".join(phrases)


def _is_sentence(event: Event) -> bool:
    return event.kind in _THREATS or event.kind in (Happened.SKIPPED, Happened.TURNED_UP)


def _sentence(say: Wording, event: Event, name: str, mine: bool) -> str:
    if event.kind is Happened.TURNED_UP:
        return say("{cards} was turned up", cards=say.cards(event.cards))
    if event.kind is Happened.SKIPPED and mine:
        return say("You were skipped")
    return log.tell(say, event, lambda _: name)


def _mark(say: Wording, table: TableView, event: Event, faces: bool) -> str:
    """What follows a name to tell of this event."""
    cards = f" {say.bold(say.labels(event.cards))}" if event.cards else ""
    match event.kind:
        case Happened.NAMED if event.suit:
            return f"→{say.suit_name(event.suit) if say.in_words else SIGNS[event.suit]}"
        case Happened.LEVELLED:
            return " " + say("level {level}", level=event.number)
        case Happened.REVERSED:
            return " " + say("reverses")
        case Happened.SWAPPED:
            other = say.name(table, table.at(event.hands[0].receiver))
            # Translators: it follows a name and a card, as "reverses" does.
            return " " + say("swaps with {name}", name=other)
        case Happened.ROTATED:
            return " " + say("passes hands on")
        case Happened.WENT_OUT:
            return " " + say("went out")
        case Happened.CANCELLED:
            return " " + say("cancels {n}", n=f"+{event.number}")
        case Happened.CAUGHT:
            return f" +{event.number} " + say("(no call)") + cards * faces
    return f" +{event.number}" + cards * faces if event.kind in DRAWS else cards
