"""What settings pages share: the menu that leads to every section, and paging."""

from math import ceil
from typing import NamedTuple

from bot.ui.components import Option, Part, Screen, button, divider, menu, press, row, text
from bot.ui.names import inert
from bot.ui.wording import Wording


class Paging(NamedTuple):
    """Which page of a list is shown, counted from 0."""

    number: int
    pages: int
    size: int

    @classmethod
    def nearest(cls, wanted: int, total: int, size: int) -> "Paging":
        """A list can shrink after its buttons were drawn, so the page asked for may be gone."""
        pages = max(1, ceil(total / size))
        return cls(max(0, min(wanted, pages - 1)), pages, size)

    @property
    def skip(self) -> int:
        return self.number * self.size


def sections(say: Wording) -> list[Option]:
    """Each value is an action in `routes.PRESSES`, whose handler is called with no arguments."""
    return [
        Option("default", say("This server's defaults"), say("Rules, clock and language")),
        Option("live", say("Live tables"), say("Go to one, or cancel it")),
        Option("channels", say("Channels"), say("Where people may play")),
        Option("bans", say("Bans"), say("Who may not play here")),
        Option("audit", say("Manager log"), say("Which manager did what, and when")),
    ]


def page(say: Wording, section: str, *parts: Part | None) -> Screen:
    """The parts under their section's title, with the way to the other sections below."""
    (title,) = (option.label for option in sections(say) if option.value == section)
    way = menu(press("section"), say("More settings"), sections(say), [])
    return Screen([text("### " + title), *filter(None, parts), divider(), way])


def pager(say: Wording, action: str, paging: Paging) -> Part | None:
    """Buttons that give the action's handler a page number. One page needs none."""
    number, pages = paging.number, paging.pages
    if pages == 1:
        return None
    return row(
        button(say("Previous"), press(action, number - 1), enabled=number > 0),
        button(f"{number + 1}/{pages}", press(action, number)),
        button(say("Next"), press(action, number + 1), enabled=number + 1 < pages),
    )


def named(say: Wording, name: str) -> str:
    """A stored name, in bold. Someone who asked to be forgotten has none."""
    return say.bold(inert(name) if name else say("Someone"))
