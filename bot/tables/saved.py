"""The saved form of a table. It is written out here, so that `Table` can change without it."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json
from typing_extensions import TypedDict

from bot.store.database import Unavailable
from bot.store.matches import Saved
from bot.tables.table import Clock, Ending, Mover, News, Note, Player, Table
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
    own_rules: bool
    own_clock: bool
    players: list[SavedPlayer]
    match: dict[str, Any] | None  # The round's deal and moves, from `Match.to_dict`.
    movers: str
    decision: int
    clock: tuple[float, float, bool, bool]  # Started, deadline, reminded and restarted.
    notes: list[tuple[int, News, int]]  # After which event, what, and about which player.
    ending: Ending | None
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
        "own_rules": table.own_rules,
        "own_clock": table.own_clock,
        "players": [_dump_player(player) for player in table.players],
        "match": table.match and table.match.to_dict(),
        "movers": table.movers,
        "decision": table.decision,
        "clock": (clock.started, clock.deadline, clock.reminded, clock.restarted),
        "notes": [(note.after, note.news, note.player) for note in table.notes],
        "ending": table.ending,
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
        own_rules=saved["own_rules"],
        own_clock=saved["own_clock"],
        players=tuple(Player(**player) for player in saved["players"]),
        match=Match.from_dict(saved["match"]) if saved["match"] else None,
        movers=saved["movers"],
        decision=saved["decision"],
        clock=Clock(*saved["clock"]),
        notes=tuple(Note(*note) for note in saved["notes"]),
        ending=saved["ending"],
        version=saved["version"],
        saved_at=saved["saved_at"],
        request=saved["request"],
    )


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    clock, moves = old["clock"], old["match"]["moves"] if old["match"] else ()
    return old | {
        "format": 2,
        "scope": old["guild_id"],
        "movers": Mover.UNKNOWN * len(moves),
        "clock": (clock["started"], clock["deadline"], clock["reminded"], clock["restarted"]),
        "notes": [(note["after"], note["news"], note["player"]) for note in old["notes"]],
    }


_UPGRADES = {1: _from_format_1}  # Each takes that format to the next.
