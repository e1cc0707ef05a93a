"""The saved form of a table and its rounds, and the steps that write one change."""

import json
from dataclasses import fields
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import to_json

from bot.store import matches, results
from bot.store.database import Step, Unavailable
from bot.tables.table import Ending, Table
from engine import Match, Move, Rules
from engine.record import Played, Record

FORMAT = 1


class Unreadable(Exception):
    pass


_FIELDS = tuple(field.name for field in fields(Table))


def dump(table: Table) -> str:
    data = {name: getattr(table, name) for name in _FIELDS}
    data |= {"rules": table.rules.to_dict(), "match": table.match and table.match.to_dict()}
    return to_json({"format": FORMAT, **data}).decode()


_PLAIN = {
    name: TypeAdapter[Any](kind)
    for name, kind in get_type_hints(Table).items()
    if name not in ("rules", "match")
}


def load(row: matches.Saved) -> Table:
    try:
        data = json.loads(row.state)
        if data["format"] > FORMAT:  # During a deploy. It is sound, so it must not be set aside.
            raise Unavailable(f"match {row.id} was saved by a newer release")
        table = Table(
            rules=Rules.from_dict(data["rules"]),
            match=data["match"] and Match.from_dict(data["match"]),
            **{name: kind.validate_python(data[name]) for name, kind in _PLAIN.items()},
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        # The error's own words could quote hidden cards.
        raise Unreadable(f"its saved state is damaged ({type(error).__name__})") from None
    belongs = (table.id, table.version, table.ending is None) == (
        row.id,
        row.version,
        bool(row.open_in),
    )
    if not belongs or not set(table.totals) <= set(range(len(table.players))):
        raise Unreadable("its saved state contradicts itself")
    return table


def steps(
    before: Table | None, table: Table, played: Match | None, wake_at: float | None
) -> list[Step]:
    """Everything one change writes. `played` is the match as it stood when a round ended."""
    open_in = None if table.ending else table.channel_id
    row = matches.Saved(
        table.id,
        table.guild_id,
        table.channel_id,
        open_in,
        table.version,
        table.saved_at,
        wake_at,
        dump(table),
    )
    writes = [matches.save(row)]
    if not before or before.players is not table.players:
        writes += matches.reseat(table.id, before.user_ids if before else (), table.user_ids)
    if played:
        scored = played.view().totals if played.round.over else None
        round = {"players": played.players, "moves": list(map(str, played.moves)), "totals": scored}
        writes.append(matches.add_round(table.id, played.number, json.dumps(round)))
    if table.counts and not (before and before.ending):
        writes.append(results.count(table.id, table.guild_id, _results(table), table.saved_at))
    return writes


def _results(table: Table) -> list[results.Result]:
    left_last = table.notes[-1].player if table.ending is Ending.ABANDONED and table.notes else None
    return [
        results.Result(
            player.user_id or results.FORGOTTEN,
            player.name,
            place,
            player.points,
            player.rounds,
            player.best_round,
            number == left_last,
        )
        for number, place in table.places.items()
        if (player := table.players[number]).human
    ]


def record(table: Table, rounds: list[str]) -> Record:
    """Never for a match that is on: the secret gives away every card."""
    assert table.match and table.ending
    played = [
        Played(tuple(round["players"]), tuple(map(Move.parse, round["moves"])))
        for round in map(json.loads, rounds)
    ]
    return Record(
        table.rules,
        table.match.secret,
        tuple(player.name for player in table.players),
        tuple(played),
        table.forfeited,
        tuple(map(table.totals.get, range(len(table.players)))),
    )


def race(rounds: list[str]) -> list[dict[int, int]]:
    """The totals after each scored round, by player."""
    return [
        dict(zip(round["players"], round["totals"], strict=True))
        for round in map(json.loads, rounds)
        if round["totals"]
    ]
