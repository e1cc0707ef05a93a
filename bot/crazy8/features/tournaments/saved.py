"""The saved form of a tournament, and reading the form that older releases wrote."""

from typing import Any

import msgspec

from crazy8.features.tournaments.queries import Saved
from crazy8.features.tournaments.state import Entrant, Outcome, Stage, Tournament
from crazy8.store.database import Unavailable
from crazy8.tables.saved import DAMAGE, Unreadable, to_json
from engine import Rules

FORMAT = 2


class SavedTournament(msgspec.Struct, kw_only=True):
    """A `Tournament` in format 2. Its id, server and version are in its row."""

    channel_id: int
    organiser: Entrant
    language: str
    rules: dict[str, Any]
    turn_seconds: float
    length: int
    stage_seconds: float
    secret: str  # In hexadecimal.
    opened_at: float
    begins_at: float | None
    entrants: tuple[Entrant, ...]
    barred: tuple[str, ...] = ()
    stages: tuple[Stage, ...]
    awake_at: float
    outcome: Outcome | None


def dump(tournament: Tournament) -> Saved:
    data = {name: getattr(tournament, name) for name in SavedTournament.__struct_fields__}
    data |= {"rules": tournament.rules.to_dict(), "secret": tournament.secret.hex()}
    state = to_json({"format": FORMAT, **data})
    current_in = None if tournament.outcome else tournament.channel_id
    about = tournament.id, tournament.guild_id, current_in, not tournament.settled
    results_at = (stage.last_result_at for stage in tournament.stages)
    finished_at = max(results_at, default=0) if tournament.outcome is Outcome.FINISHED else None
    return Saved(*about, tournament.version, state, finished_at)


def load(row: Saved) -> Tournament:
    """Raises `Unreadable`, or `Unavailable` for a newer release's format."""
    try:
        data = msgspec.json.decode(row.state)
        if data["format"] > FORMAT:
            raise Unavailable(f"tournament {row.id} was saved by a newer release")
        if data["format"] == 1:
            data = _from_format_1(data)
        fields = msgspec.structs.asdict(msgspec.convert(data, SavedTournament, strict=False))
        fields["rules"] = Rules.from_dict(fields["rules"])
        fields["secret"] = bytes.fromhex(fields["secret"])
    except DAMAGE as error:
        raise Unreadable(f"its saved state is damaged ({type(error).__name__})") from None
    return Tournament(id=row.id, guild_id=row.guild_id, version=row.version, **fields)


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    def group(entrants: list[int], table_id: int | None, places: list[int | None] | None) -> object:
        # Format 1 did not say who had moved. In a tournament that has ended everyone is taken to
        # have, which keeps its podium as it was announced.
        absent = [n for n, place in zip(entrants, places or (), strict=False) if place is None]
        unmoved = () if old["outcome"] else absent
        return {"entrants": entrants, "table_id": table_id, "places": places, "unmoved": unmoved}

    def entrant(values: list[object]) -> object:
        return dict(zip(("user_id", "name", "status", "back_in"), values, strict=False))

    return old | {
        "organiser": entrant(old["organiser"]),
        "entrants": [entrant(each) for each in old["entrants"]],
        "stages": [
            stage | {"groups": [group(*each) for each in stage["groups"]]}
            for stage in old["stages"]
        ],
    }
