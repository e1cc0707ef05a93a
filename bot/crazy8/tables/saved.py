"""The saved form of a table, and reading the forms that older releases wrote."""

from typing import Any

import msgspec

from crazy8.store.database import Unavailable
from crazy8.store.matches import Saved
from crazy8.tables.kind import TableKind
from crazy8.tables.news import Mover, Note
from crazy8.tables.player import AWAY_AFTER, Player
from crazy8.tables.table import Clock, Ending, Source, Table
from engine import Match, Rules

FORMAT = 3
# What reading damaged JSON into our types can raise.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Unreadable(Exception):
    """The saved state is damaged. The message never quotes it, since it holds hidden cards."""


class SavedTable(msgspec.Struct, kw_only=True):
    """A `Table` in format 3. A field that older formats lack has the value that they imply."""

    id: int
    guild_id: int
    scope: int | None
    language: str
    rules: dict[str, Any]
    turn_seconds: float
    rules_from: Source
    clock_from: Source
    private: bool = False
    kind: TableKind
    hinted: bool = False
    challenged: int | None = None
    series: int = 0
    expected: tuple[Player, ...] = ()
    absent: tuple[Player, ...] = ()
    locked: bool = False
    barred: tuple[int, ...] = ()
    host_heard: float
    players: tuple[Player, ...]
    match: dict[str, Any] | None  # The round's deal and moves.
    movers: str
    decision: int
    clock: Clock
    ready: tuple[int, ...] | None = None
    notes: tuple[Note, ...]
    ending: Ending | None
    forfeited: tuple[int, ...]
    cancelled_by: Player | None = None
    expired: bool = False
    postponed_in: int = 0
    version: int
    saved_at: float
    request: int


def to_json(data: object) -> str:
    # A card is a subclass of `str`, which msgspec must be told to write as one.
    return msgspec.json.encode(data, enc_hook=str.__str__).decode()


def dump(table: Table) -> str:
    data = {name: getattr(table, name) for name in SavedTable.__struct_fields__}
    data |= {"rules": table.rules.to_dict(), "match": table.match and table.match.to_dict()}
    return to_json({"format": FORMAT, **data})


def load(row: Saved) -> Table:
    """Raises `Unreadable`, or `Unavailable` for a newer release's format."""
    try:
        data = msgspec.json.decode(row.state)
        if data["format"] > FORMAT:  # This happens during a deploy, and the match is sound.
            raise Unavailable(f"match {row.id} was saved by a newer release")
        for older in range(data["format"], FORMAT):
            data = _UPGRADES[older](data) | {"format": older + 1}
        fields = msgspec.structs.asdict(msgspec.convert(data, SavedTable, strict=False))
        fields["rules"] = Rules.from_dict(fields["rules"])
        if fields["match"] is not None:
            fields["match"] = Match.from_dict(fields["match"])
    except DAMAGE as error:
        raise Unreadable(f"its saved state is damaged ({type(error).__name__})") from None
    table = Table(**fields)
    belongs = (table.id, table.version, table.ending is None) == (row.id, row.version, row.open)
    if not belongs or not set(table.totals) <= set(range(len(table.players))):
        raise Unreadable("its saved state contradicts itself")
    return table


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    clock, players = old["clock"], old["players"]
    match = old["match"] or {"moves": [], "carried": [], "players": [], "number": 0}
    movers = {match["players"][int(move.split()[0])] for move in match["moves"]}

    def upgraded(number: int, player: dict[str, Any]) -> dict[str, Any]:
        # Format 1 did not say who made a move, so any move from a seat is taken for its owner's.
        earlier = match["number"] - 1 if player["rounds"] else 0
        moved_in = match["number"] if number in movers else earlier
        return player | {"dealt": number in dict(match["carried"]), "moved_in": moved_in}

    absent = [n for n, p in enumerate(players) if p["left"] or p["missed"] >= AWAY_AFTER]
    return old | {
        "scope": old["guild_id"],
        "rules_from": Source.PANEL if old["own_rules"] else Source.SERVER,
        "clock_from": Source.PANEL if old["own_clock"] else Source.SERVER,
        "contest": "",
        "host_heard": old["saved_at"],
        "players": [upgraded(number, player) for number, player in enumerate(players)],
        "movers": Mover.UNKNOWN * len(match["moves"]),
        "clock": [clock[name] for name in _CLOCK[:4]],
        "notes": [[note[name] for name in _NOTE] for note in old["notes"]],
        "forfeited": absent if old["ending"] else (),  # These are the places that were counted.
    }


def _from_format_2(old: dict[str, Any]) -> dict[str, Any]:
    name, _, key = old["contest"].partition(":")
    # The rest of the kind's fields stood beside it under the same names, and are picked out.
    kind = old | {"name": name, "key": key, "hosted": not name, "rematch": not name}
    if old.get("last_round"):  # A fixed number of rounds was not among the rules yet.
        rules = {"rules": old["rules"] | {"rounds": old["last_round"]}}
        old = old | rules | {"match": old["match"] | rules}
    return old | {
        "kind": kind | {"takes_votes": not name or old["private"]},
        "clock": dict(zip(_CLOCK, old["clock"], strict=False)),
        "notes": [dict(zip(_NOTE, note, strict=True)) for note in old["notes"]],
    }


# Format 2 kept a clock and a note as lists, in these orders.
_CLOCK = ("started", "deadline", "reminded", "restarted", "suspended")
_NOTE = ("after", "news", "player")
_UPGRADES = {1: _from_format_1, 2: _from_format_2}  # Each takes that format to the next.
