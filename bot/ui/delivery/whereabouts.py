"""Where one table's messages are. Saved, so that hands go on updating after a restart."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter, ValidationError

from bot.ui.delivery.courier import Spot


@dataclass(slots=True)
class Hand:
    spot: Spot
    language: str


@dataclass(slots=True)
class Whereabouts:
    board: Spot | None = None  # The public lobby or table.
    hands: dict[int, Hand] = field(default_factory=dict)
    picked: tuple[int, tuple[str, ...], bool] | None = None  # By the player on turn.
    summarised: int | None = None  # The last round whose summary is out.
    mentioned: int = 0  # The last decision that someone was pinged for.
    told: bool = False  # Of a missing permission.

    def dump(self) -> str:
        return _SAVED.dump_json(self).decode()

    @classmethod
    def load(cls, saved: str | None) -> "Whereabouts":
        try:
            return _SAVED.validate_json(saved or "{}")
        except ValidationError:
            return cls()  # Costs no more than a table posted afresh.


_SAVED = TypeAdapter(Whereabouts)
