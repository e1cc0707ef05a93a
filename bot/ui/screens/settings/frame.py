"""What every settings page has: the menu that leads to all the others."""

from bot.ui.components import Option, Part, Screen, menu, press
from bot.ui.wording import Wording


def sections(say: Wording) -> list[Option]:
    """Each value is an action in `routes.PRESSES`, whose handler is called with no arguments."""
    return [
        Option("default", say("Defaults"), say("Rules, clock and language")),
    ]


def page(say: Wording, section: str, *parts: Part | None) -> Screen:
    """A page of a section. The menu at its top shows which, and so serves as its title."""
    way = menu(press("section"), say("Settings"), sections(say), [section])
    return Screen([way, *filter(None, parts)])
