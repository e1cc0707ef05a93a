"""What settings pages share: the menu that leads to every section."""

from bot.ui.components import Option, Part, Screen, divider, menu, press, text
from bot.ui.names import inert
from bot.ui.wording import Wording


def sections(say: Wording) -> list[Option]:
    """Each value is an action in `routes.PRESSES`, whose handler is called with no arguments."""
    return [
        Option("default", say("This server's defaults"), say("Rules, clock and language")),
        Option("sets", say("Your own rules"), say("Keep sets of rules under your own names")),
        Option("live", say("Live tables"), say("Go to one, or cancel it")),
        Option("channels", say("Channels"), say("Where people may play")),
        Option("bans", say("Bans"), say("Who may not play here")),
        Option("seasons", say("Seasons"), say("When they end, and the champion")),
        Option("unlist", say("Boards"), say("Take someone off, or put them back")),
        Option("void", say("Void a match"), say("Count the standings again without it")),
        Option("export", say("Export"), say("Standings and results for a spreadsheet")),
        Option("audit", say("Manager log"), say("Which manager did what, and when")),
    ]


def page(say: Wording, section: str, *parts: Part | None) -> Screen:
    """The parts under their section's title, with the way to the other sections below."""
    (title,) = (option.label for option in sections(say) if option.value == section)
    way = menu(press("section"), say("More settings"), sections(say), [])
    return Screen([text("### " + title), *filter(None, parts), divider(), way])


def named(say: Wording, name: str) -> str:
    """A stored name, in bold. Someone who asked to be forgotten has none."""
    return say.bold(inert(name) if name else say("Someone"))
