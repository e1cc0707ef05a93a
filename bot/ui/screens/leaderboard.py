"""The leaderboard, and one person's record."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.standings.leaderboard import PAGE_SIZE, Board, HeadToHead, Sort
from bot.standings.results import ESTABLISHED_AFTER, Standing
from bot.ui.components import GOLD, Option, Screen, button, divider, menu, press, row, small, text
from bot.ui.names import inert
from bot.ui.wording import Wording

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def leaderboard(say: Wording, board: Board, monthly: bool) -> Screen:
    def to(tag: str, rated: bool = board.rated, month: bool = monthly, page: int = 0) -> str:
        return press("board", int(rated), int(month), board.sort, page) + f"#{tag}"

    among = say("Among people") if board.rated else say("Against computers")
    period = say("This month") if monthly else say("All time")
    parts = [text("## " + say("Leaderboard"), small(among, period)), divider()]
    first = board.page * PAGE_SIZE + 1
    lines = [_line(say, board, place, entry) for place, entry in enumerate(board.rows, first)]
    if not lines:
        lines = [say("Nobody is here yet. Finish a match to be the first: `/crazy8 start`")]
    elif any(entry.provisional for entry in board.rows):
        hint = say.plural(
            "Provisional players rank lower until they have {n} match.",
            "Provisional players rank lower until they have {n} matches.",
            ESTABLISHED_AFTER,
        )
        lines.append(f"{small(hint)}")
    parts.append(text(*lines))
    if board.own:
        parts += [divider(), text(small(say("Your place")), _line(say, board, *board.own))]
    elif board.rows:
        parts += [divider(), text(small(say("You are not on this board yet.")))]
    parts.append(divider())
    if board.pages > 1:
        page = board.page
        parts.append(
            row(
                button(say("Previous"), to("previous", page=page - 1), enabled=page > 0),
                button(f"{page + 1}/{board.pages}", to("this", page=page)),
                button(say("Next"), to("next", page=page + 1), enabled=page + 1 < board.pages),
            )
        )
    if board.rows:
        sorts = [
            Option(Sort.RATING, say("By rating")),
            Option(Sort.WINS, say("By wins")),
            Option(Sort.POINTS, say("By fewest points per round")),
        ]
        choices = sorts if board.rated else sorts[1:]
        parts.append(menu(to("sort"), say("Sort"), choices, [board.sort]))
    other_period = say("All time") if monthly else say("This month")
    other_board = say("Against computers") if board.rated else say("Among people")
    parts.append(
        row(
            button(other_period, to("period", month=not monthly), ButtonStyle.secondary),
            button(other_board, to("board", rated=not board.rated), ButtonStyle.secondary),
        )
    )
    return Screen(parts, GOLD)


def stats(
    say: Wording, name: str, records: Mapping[bool, Standing], versus: HeadToHead | None
) -> Screen:
    parts = [text(f"## {inert(name)}")]
    if not records:
        parts.append(text(say("No finished matches here yet. Play one: `/crazy8 start`")))
    for rated, entry in sorted(records.items(), reverse=True):
        rating = say.bold(say("Rating {rating}", rating=entry.rating)) + _provisional(say, entry)
        best_round = say.plural(
            "Best round: went out with {n} point in others' hands",
            "Best round: went out with {n} points in others' hands",
            entry.best_round,
        )
        parts.append(divider())
        parts.append(
            text(
                "### " + (say("Among people") if rated else say("Against computers")),
                rating if rated else None,
                _record(say, entry),
                _points(say, entry),
                say(
                    "Winning streak: {now} (best {best})", now=entry.streak, best=entry.best_streak
                ),
                best_round if entry.best_round else None,
            )
        )
    if versus and records:
        tally = say(
            "You finished ahead: {ahead} · behind: {behind} · level: {level}",
            ahead=versus.ahead,
            behind=versus.behind,
            level=versus.matches - versus.ahead - versus.behind,
        )
        never = say("You two have not finished a match together.")
        parts += [divider(), text("### " + say("Head to head"), tally if versus.matches else never)]
    return Screen(parts, GOLD)


def _line(say: Wording, board: Board, place: int, entry: Standing) -> str:
    rating = f" · {entry.rating}" if board.rated else ""
    medal = f" {MEDALS[place]}" if place in MEDALS and entry.wins and not entry.provisional else ""
    head = f"`{place}` **{inert(entry.name)}**{rating}{_provisional(say, entry)}{medal}"
    return f"{head}\n{small(_record(say, entry), _points(say, entry))}"


def _provisional(say: Wording, entry: Standing) -> str:
    return " · " + say("provisional") if entry.provisional else ""


def _record(say: Wording, entry: Standing) -> str:
    matches = say.plural("{n} match", "{n} matches", entry.matches)
    wins = say.plural("{n} win", "{n} wins", entry.wins)
    return f"{matches} · {wins} ({say.percent(entry.wins / entry.matches)})"


def _points(say: Wording, entry: Standing) -> str:
    total = say.plural("{n} pt", "{n} pts", entry.points)
    if not entry.rounds:
        return total
    return f"{total} · " + say("{points} a round", points=say.tenths(entry.points / entry.rounds))
