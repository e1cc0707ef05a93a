"""Telling what happened at the table."""

from collections.abc import Callable

from bot.tables.table import News, TableView
from bot.ui.wording import Wording
from engine import Event, Happened, View
from engine.moves import DRAWS

OWN_MOVES = {Happened.PLAYED, Happened.PLAYED_DRAWN, Happened.DREW, Happened.PASSED}


def last_lines(say: Wording, table: TableView, view: View, most: int, since: int = 0) -> list[str]:
    """The round's latest events and news, oldest first, going back no further than `since`."""
    first = max(since, len(view.events) - most)
    lines = []
    for index in range(first, len(view.events) + 1):
        lines += [
            _news(say, note.news, say.name(table.players[note.player]))
            for note in table.notes
            if note.after == index
        ]
        if index < len(view.events):
            lines.append(tell(say, view.events[index], lambda seat: say.name(table.at(seat))))
    return lines[-most:]


def last_turn(view: View) -> int:
    """Where in the round's events this seat's last turn began, with all that it drew on the way."""
    own = (i for i, e in enumerate(view.events) if e.seat == view.seat and e.kind in OWN_MOVES)
    index = max(own, default=0)
    while (
        index and view.events[index - 1].seat == view.seat and view.events[index - 1].kind in DRAWS
    ):
        index -= 1
    return index


def tell(say: Wording, event: Event, name_of: Callable[[int], str]) -> str:
    name, n, cards = name_of(event.seat), event.number, say.cards(event.cards)
    faces = f": {cards}" if cards else ""  # Only a seat's own view has what it drew.
    match event.kind:
        case Happened.TURNED_UP:
            return say("{name} dealt and turned up {cards}", name=name, cards=cards)
        case Happened.PLAYED:
            return say("{name} played {cards}", name=name, cards=cards)
        case Happened.PLAYED_DRAWN:
            return say("{name} drew {cards} and played it", name=name, cards=cards)
        case Happened.NAMED:
            assert event.suit
            return say("{name} named {suit}", name=name, suit=say.suit(event.suit))
        case Happened.DREW:
            return say.plural("{name} drew {n} card", "{name} drew {n} cards", n, name=name) + faces
        case Happened.PASSED:
            return say("{name} passed", name=name)
        case Happened.SKIPPED:
            return say("{name} was skipped", name=name)
        case Happened.REVERSED:
            return say("{name} reversed the order of play", name=name)
        case Happened.OWES:
            return say.plural("{name} faces {n} card", "{name} faces {n} cards", n, name=name)
        case Happened.PENALISED:
            line = say.plural(
                "{name} took {n} card and lost the turn",
                "{name} took {n} cards and lost the turn",
                n,
                name=name,
            )
            return line + faces
        case Happened.CALLED:
            return say("{name} called **Last card!**", name=name)
        case Happened.CAUGHT if event.by is not None:
            line = say.plural(
                "{catcher} caught {name}, who took {n} card",
                "{catcher} caught {name}, who took {n} cards",
                n,
                name=name,
                catcher=name_of(event.by),
            )
            return line + faces
        case Happened.CAUGHT:
            line = say.plural(
                "{name} did not call, and took {n} card",
                "{name} did not call, and took {n} cards",
                n,
                name=name,
            )
            return line + faces
        case Happened.RESHUFFLED:
            return say("The discards were shuffled into a new stock")


def _news(say: Wording, news: News, name: str) -> str:
    match news:
        case News.LEFT:
            return say("{name} left", name=name)
        case News.JOINED:
            return say("{name} joins at the next deal", name=name)
        case News.RETURNED:
            return say("{name} is back", name=name)
        case News.TIMED_OUT:
            return say("{name} ran out of time, so a computer moved", name=name)
        case News.VOTED:
            return say("{name} voted to stop", name=name)


def quoted(lines: list[str]) -> str:
    return "\n".join(f"> {line}" for line in lines)
