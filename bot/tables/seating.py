"""Who is at the table. Seats change only between rounds; until then a computer plays the hand.

Each function returns the next table, or raises `Refused`.
"""

from dataclasses import replace
from typing import Any

from bot.tables.table import Clock, Ending, News, Note, Player, Reason, Refused, Table
from engine import Rules
from engine.computer import Level
from engine.rules import MAX_PLAYERS

COMPUTER_NAMES = ("Chip", "Bolt", "Dot", "Echo", "Fizz", "Gizmo", "Hex", "Ion", "Jolt")
MAX_NAMES = 20  # In one match, counting those who left: the standings must fit a message.
KEPT_NOTES = 8


def join(table: Table, now: float, user_id: int, name: str) -> Table:
    number = table.number_of(user_id)
    if number is None:
        _need_room(table)
        if len(table.players) >= MAX_NAMES:
            raise Refused(Reason.FULL)
        joined = replace(table, players=(*table.players, Player(user_id, name)))
        return _resume(table, note(joined, News.JOINED, len(table.players)), now)
    if table.players[number].present:
        return table
    if table.players[number].left and number not in table.seated:
        _need_room(table)
    news = News.RETURNED if number in table.seated else News.JOINED
    back = update(table, number, left=False, missed=0, name=name)
    return _resume(table, note(back, news, number), now)


def leave(table: Table, now: float, user_id: int) -> Table:
    number = member(table, user_id)
    if table.match:
        table = note(update(table, number, left=True, wants_stop=False), News.LEFT, number)
    else:
        table = _without(table, number)
    if not any(player.human and not player.left for player in table.players):
        return replace(table, ending=Ending.ABANDONED)
    return table


def stop(table: Table, now: float, user_id: int, moderator: bool) -> Table:
    """End it at once, or add a vote for `turns.settle` to count."""
    if moderator:
        return replace(table, ending=Ending.CANCELLED)
    number = member(table, user_id)
    # Those who were dealt in and left still have a loss coming, so they count as company.
    involved = table.totals or range(len(table.players))
    if [n for n in involved if table.players[n].human] == [number]:
        return replace(table, ending=Ending.CANCELLED)
    if table.players[number].wants_stop:
        return table
    return note(update(table, number, wants_stop=True), News.VOTED, number)


def close(table: Table, now: float) -> Table:
    """The channel is gone, or another match takes this one's place."""
    return replace(table, ending=Ending.STOPPED)


def forget(table: Table, now: float, user_id: int) -> Table:
    """Leave if still playing, and remain only as a nameless seat."""
    if not table.ending and (player := table.player(user_id)) and not player.left:
        table = leave(table, now, user_id)
    number = table.number_of(user_id)
    return table if number is None else update(table, number, user_id=None, name="")


def add_computer(table: Table, now: float, user_id: int, level: Level | None = None) -> Table:
    """At this level, or else that of the one before."""
    _need_lobby(table, user_id)
    _need_room(table)
    others = [player for player in table.players if player.level]
    level = level or (others[-1].level if others else Level.NORMAL)
    computer = Player(None, COMPUTER_NAMES[len(others)], level)
    return replace(table, players=(*table.players, computer))


def set_computer(table: Table, now: float, user_id: int, name: str, level: Level | None) -> Table:
    """Change the newest computer's level or, with None, remove it."""
    _need_lobby(table, user_id)
    computers = [number for number, player in enumerate(table.players) if player.level]
    if not computers or table.players[computers[-1]].name != name:
        raise Refused(Reason.OUTDATED)
    return update(table, computers[-1], level=level) if level else _without(table, computers[-1])


def choose(table: Table, now: float, user_id: int, choice: Rules | float) -> Table:
    """Set the rules, or the seconds a turn."""
    need_host(table, user_id)
    if isinstance(choice, Rules):
        return replace(table, rules=choice, own_rules=True)
    return replace(table, turn_seconds=choice, own_clock=True)


def follow_server(table: Table, now: float, user_id: int, usual: Table) -> Table:
    """Give up the channel's own rules and clock for those of a table on the server's defaults."""
    need_host(table, user_id)
    defaults = replace(table, rules=usual.rules, turn_seconds=usual.turn_seconds)
    return replace(defaults, own_rules=False, own_clock=False)


def speak(table: Table, now: float, language: str) -> Table:
    return replace(table, language=language)


def member(table: Table, user_id: int) -> int:
    number = table.number_of(user_id)
    if number is None or table.players[number].left:
        raise Refused(Reason.NOT_SEATED)
    return number


def need_host(table: Table, user_id: int) -> None:
    if table.match:
        raise Refused(Reason.DEALT)
    if not table.host or table.host.user_id != user_id:
        raise Refused(Reason.NOT_HOST)


def update(table: Table, number: int, **changes: Any) -> Table:
    players = list(table.players)
    players[number] = replace(players[number], **changes)
    return replace(table, players=tuple(players))


def note(table: Table, news: News, number: int) -> Table:
    if not table.match:
        return table
    notes = (*table.notes, Note(len(table.match.events), news, number))
    return replace(table, notes=notes[-KEPT_NOTES:])


def _resume(before: Table, table: Table, now: float) -> Table:
    """Give a whole turn to someone who takes their hand back, or after a pause."""
    was, is_now = before.on_turn, table.on_turn
    if was and is_now and (before.paused or is_now.present != was.present):
        return replace(table, clock=Clock(now, now + table.turn_seconds))
    return table


def _without(table: Table, number: int) -> Table:
    return replace(table, players=table.players[:number] + table.players[number + 1 :])


def _need_lobby(table: Table, user_id: int) -> None:
    if table.match:
        raise Refused(Reason.DEALT)
    member(table, user_id)


def _need_room(table: Table) -> None:
    if table.match and table.rules.target == 1:
        raise Refused(Reason.ONLY_ROUND)
    # A leaver's seat is kept for them until the round ends.
    if len(table.seated) + len(table.waiting) >= MAX_PLAYERS:
        raise Refused(Reason.FULL)
