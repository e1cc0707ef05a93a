"""The list of which manager did what, and when."""

from collections.abc import Sequence

from bot.store.audit import Entry
from bot.ui.components import Screen, small, text
from bot.ui.screens.paging import Paging, pager
from bot.ui.screens.rules.options import in_one_line, summary
from bot.ui.screens.settings.channels import mention, mentions
from bot.ui.screens.settings.defaults import AUTOMATIC, language_name
from bot.ui.screens.settings.frame import named, page
from bot.ui.wording import Wording
from engine import Rules

PAGE_SIZE = 6
NAMED_CHANNELS = 5  # In one entry. A page of entries that each named 25 would not fit a message.


def log(say: Wording, entries: Sequence[Entry], paging: Paging) -> Screen:
    lines = [text(small(f"<t:{int(entry.at)}:f>"), _sentence(say, entry)) for entry in entries]
    empty = text(say("No manager has changed anything yet."))
    return page(say, "audit", *lines or [empty], pager(say, "audit", paging))


def _sentence(say: Wording, entry: Entry) -> str:
    """Actions and their details are stored, so each keeps its meaning for good."""
    manager, details = named(say, entry.manager.name), entry.details
    target = entry.target and named(say, entry.target.name)
    match entry.action:
        case "rules":
            return say("{manager} changed the rules: {to}", manager=manager, to=_rules(say, entry))
        case "turn_seconds":
            return say("{manager} changed the clock: {to}", manager=manager, to=_rules(say, entry))
        case "language":
            language = language_name(say, details["language"] or AUTOMATIC)
            return say("{manager} changed the language: {to}", manager=manager, to=language)
        case "fixed" if details["fixed"]:
            return say("{manager} fixed the rules and clock for every table.", manager=manager)
        case "fixed":
            return say("{manager} let hosts choose the rules and clock.", manager=manager)
        case "channels" if ids := details["channels"]:
            more = len(ids) - NAMED_CHANNELS
            channels = mentions(ids[:NAMED_CHANNELS]) + (f", +{more}" if more > 0 else "")
            return say("{manager} kept play to {channels}.", manager=manager, channels=channels)
        case "channels":
            return say("{manager} allowed play in every channel.", manager=manager)
        case "cancel" if details["channel"]:
            channel = mention(details["channel"])
            return say(
                "{manager} cancelled a table in {channel}.", manager=manager, channel=channel
            )
        case "cancel":
            return say("{manager} cancelled a table.", manager=manager)
        case "kick":
            return say("{manager} removed {name} from a table.", manager=manager, name=target)
        case "ban":
            return say("{manager} banned {name}.", manager=manager, name=target)
        case "lift":
            return say("{manager} lifted the ban on {name}.", manager=manager, name=target)
        case "unlist":
            return say("{manager} took {name} off the boards.", manager=manager, name=target)
        case "relist":
            return say("{manager} put {name} back on the boards.", manager=manager, name=target)
        case "void":
            return say(
                "{manager} voided match {number}.", manager=manager, number=details["number"]
            )
        case "export":
            return say("{manager} exported standings or results.", manager=manager)
        case "season" if details["ended"]:
            return say("{manager} ended season {number}.", manager=manager, number=details["ended"])
        case "season":
            return say("{manager} chose to end seasons by hand.", manager=manager)
        case "time_zone":
            return say(
                "{manager} changed the time zone: {to}", manager=manager, to=f"`{details['to']}`"
            )
        case "channel_id":
            return say("{manager} changed where champions are announced.", manager=manager)
        case "role_id":
            return say("{manager} changed the champion's role.", manager=manager)
        case "set-saved" | "set-changed" | "set-renamed" | "set-deleted":
            return _about_set(say, entry)
        case "tournament-remove":
            return say("{manager} removed {name} from a tournament.", manager=manager, name=target)
        case "tournament-begin" | "tournament-time" | "tournament-end" | "tournament-cancel":
            return _at_tournament(say, entry.action, manager, mention(details["channel"]))
    # A newer release that shares the database may have recorded it.
    return f"{manager} · `{entry.action}`"


def _about_set(say: Wording, entry: Entry) -> str:
    details = entry.details
    words = {"manager": named(say, entry.manager.name), "name": named(say, details["name"])}
    words["to"] = summary(say, Rules.from_dict(details["rules"]))
    match entry.action:
        case "set-saved":
            return say("{manager} saved the set {name}: {to}", **words)
        case "set-changed":
            return say("{manager} changed the set {name}: {to}", **words)
        case "set-renamed":
            was = named(say, details["was"])
            return say("{manager} renamed the set {was} to {name}.", was=was, **words)
    return say("{manager} deleted the set {name}.", **words)


def _at_tournament(say: Wording, action: str, manager: str, channel: str) -> str:
    who = {"manager": manager, "channel": channel}
    return {
        "tournament-begin": say("{manager} began the tournament in {channel}.", **who),
        "tournament-time": say("{manager} set the times of the tournament in {channel}.", **who),
        "tournament-end": say("{manager} ended a stage of the tournament in {channel}.", **who),
        "tournament-cancel": say("{manager} cancelled the tournament in {channel}.", **who),
    }[action]


def _rules(say: Wording, entry: Entry) -> str:
    return in_one_line(say, Rules.from_dict(entry.details["rules"]), entry.details["turn_seconds"])
