"""The saved form of a table. It is written out here, so that `Table` can change without it."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json
from typing_extensions import TypedDict

from bot.store.database import Unavailable
from bot.store.matches import Saved
from bot.tables.table import AWAY_AFTER, Clock, Ending, Mover, News, Note, Player, Source, Table
from engine import Match, Rules
from engine.computer import Level

FORMAT = 2


class Unreadable(Exception):
    """The saved state is damaged. The message never quotes it, since it holds hidden cards."""


class SavedPlayer(TypedDict):
    """A `Player` in format 2."""

    user_id: int | None
    name: str
    level: Level | None
    left: bool
    missed: int
    wants_stop: bool
    wants_out: int | None
    dealt: bool
    moved_in: int
    removed: bool
    points: int
    rounds: int
    best_round: int


class SavedTable(TypedDict):
    """A `Table` in format 2."""

    format: int
    id: int
    guild_id: int
    scope: int | None
    language: str
    rules: dict[str, Any]
    turn_seconds: float
    rules_from: Source
    clock_from: Source
    private: bool
    contest: str
    last_round: int
    repeatable: bool
    sealed_until: float
    hinted: bool
    challenged: int | None
    locked: bool
    barred: tuple[int, ...]
    host_heard: float
    players: list[SavedPlayer]
    match: dict[str, Any] | None  # The round's deal and moves, from `Match.to_dict`.
    movers: str
    decision: int
    clock: tuple[float, float, bool, bool, bool]  # In the order of `Clock`.
    notes: list[tuple[int, News, int]]  # After which event, what, and about which player.
    ending: Ending | None
    forfeited: tuple[int, ...]
    cancelled_by: SavedPlayer | None
    version: int
    saved_at: float
    request: int


_VALIDATOR = TypeAdapter(SavedTable)


def dump(table: Table) -> str:
    clock = table.clock
    saved: SavedTable = {
        "format": FORMAT,
        "id": table.id,
        "guild_id": table.guild_id,
        "scope": table.scope,
        "language": table.language,
        "rules": table.rules.to_dict(),
        "turn_seconds": table.turn_seconds,
        "rules_from": table.rules_from,
        "clock_from": table.clock_from,
        "private": table.private,
        "contest": table.contest,
        "last_round": table.last_round,
        "repeatable": table.repeatable,
        "sealed_until": table.sealed_until,
        "hinted": table.hinted,
        "challenged": table.challenged,
        "locked": table.locked,
        "barred": table.barred,
        "host_heard": table.host_heard,
        "players": [_dump_player(player) for player in table.players],
        "match": table.match and table.match.to_dict(),
        "movers": table.movers,
        "decision": table.decision,
        "clock": (clock.started, clock.deadline, clock.reminded, clock.restarted, clock.suspended),
        "notes": [(note.after, note.news, note.player) for note in table.notes],
        "ending": table.ending,
        "forfeited": table.forfeited,
        "cancelled_by": _dump_player(table.cancelled_by) if table.cancelled_by else None,
        "version": table.version,
        "saved_at": table.saved_at,
        "request": table.request,
    }
    return to_json(saved).decode()


def _dump_player(player: Player) -> SavedPlayer:
    return {
        "user_id": player.user_id,
        "name": player.name,
        "level": player.level,
        "left": player.left,
        "missed": player.missed,
        "wants_stop": player.wants_stop,
        "wants_out": player.wants_out,
        "dealt": player.dealt,
        "moved_in": player.moved_in,
        "removed": player.removed,
        "points": player.points,
        "rounds": player.rounds,
        "best_round": player.best_round,
    }


def load(row: Saved) -> Table:
    """Raises `Unreadable`, or `Unavailable` for a newer release's format."""
    try:
        data = json.loads(row.state)
        if data["format"] > FORMAT:  # This happens during a deploy, and the match is sound.
            raise Unavailable(f"match {row.id} was saved by a newer release")
        for older in range(data["format"], FORMAT):
            data = _UPGRADES[older](data)
        table = _table(_VALIDATOR.validate_python(data))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable(f"its saved state is damaged ({type(error).__name__})") from None
    belongs = (table.id, table.version, table.ending is None) == (row.id, row.version, row.open)
    if not belongs or not set(table.totals) <= set(range(len(table.players))):
        raise Unreadable("its saved state contradicts itself")
    return table


def _table(saved: SavedTable) -> Table:
    return Table(
        id=saved["id"],
        guild_id=saved["guild_id"],
        scope=saved["scope"],
        language=saved["language"],
        rules=Rules.from_dict(saved["rules"]),
        turn_seconds=saved["turn_seconds"],
        rules_from=saved["rules_from"],
        clock_from=saved["clock_from"],
        private=saved["private"],
        contest=saved["contest"],
        last_round=saved["last_round"],
        repeatable=saved["repeatable"],
        sealed_until=saved["sealed_until"],
        hinted=saved["hinted"],
        challenged=saved["challenged"],
        locked=saved["locked"],
        barred=saved["barred"],
        host_heard=saved["host_heard"],
        players=tuple(Player(**player) for player in saved["players"]),
        match=Match.from_dict(saved["match"]) if saved["match"] else None,
        movers=saved["movers"],
        decision=saved["decision"],
        clock=Clock(*saved["clock"]),
        notes=tuple(Note(*note) for note in saved["notes"]),
        ending=saved["ending"],
        forfeited=saved["forfeited"],
        cancelled_by=Player(**saved["cancelled_by"]) if saved["cancelled_by"] else None,
        version=saved["version"],
        saved_at=saved["saved_at"],
        request=saved["request"],
    )


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    clock, players = old["clock"], old["players"]
    match = old["match"] or {"moves": [], "carried": [], "players": [], "number": 0}
    movers = {match["players"][int(move.split()[0])] for move in match["moves"]}

    def upgraded(number: int, player: dict[str, Any]) -> dict[str, Any]:
        # Format 1 did not say who made a move, so any move from a seat is taken for its owner's.
        earlier = match["number"] - 1 if player["rounds"] else 0
        moved_in = match["number"] if number in movers else earlier
        dealt = number in dict(match["carried"])
        return player | {"wants_out": None, "dealt": dealt, "moved_in": moved_in, "removed": False}

    absent = [n for n, p in enumerate(players) if p["left"] or p["missed"] >= AWAY_AFTER]
    return old | {
        "format": 2,
        "scope": old["guild_id"],
        "rules_from": Source.PANEL if old["own_rules"] else Source.SERVER,
        "clock_from": Source.PANEL if old["own_clock"] else Source.SERVER,
        "private": False,
        "contest": "",
        "last_round": 0,
        "repeatable": False,
        "sealed_until": 0,
        "hinted": False,
        "challenged": None,
        "locked": False,
        "barred": (),
        "host_heard": old["saved_at"],
        "players": [upgraded(number, player) for number, player in enumerate(players)],
        "movers": Mover.UNKNOWN * len(match["moves"]),
        "clock": (
            clock["started"],
            clock["deadline"],
            clock["reminded"],
            clock["restarted"],
            False,
        ),
        "notes": [(note["after"], note["news"], note["player"]) for note in old["notes"]],
        "forfeited": absent if old["ending"] else (),  # These are the places that were counted.
        "cancelled_by": None,
    }


_UPGRADES = {1: _from_format_1}  # Each takes that format to the next.
