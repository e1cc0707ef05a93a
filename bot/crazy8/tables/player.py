"""A person or computer at a table."""

from dataclasses import dataclass

from engine.computer import Level

AWAY_AFTER = 2  # A player is away after missing this many turns in a row.


@dataclass(frozen=True, slots=True)
class Player:
    """A person or computer at a table. Once dealt, they stay listed even if they leave."""

    user_id: int | None  # None for a computer, and for someone forgotten.
    name: str
    level: Level | None = None  # Only a computer has one.
    left: bool = False
    missed: int = 0
    wants_stop: bool = False
    wants_out: int | None = None  # The player whom they have voted to remove.
    votes_last: bool = False  # They voted between rounds, so their votes outlast the next deal.
    dealt: bool = False  # They have been dealt into some round.
    moved_in: int = 0  # The last round in which they made a move of their own.
    sat_out: bool = False  # A computer made most of their moves in the latest scored round.
    removed: bool = False
    banned: bool = False  # It was a ban from the server that removed them.
    excused: bool = False  # They left after going out, which costs them nothing.
    points: int = 0  # The points taken in play, without a latecomer's starting total.
    rounds: int = 0
    wins: int = 0  # The earlier matches of the series that they won.
    best_round: int = 0  # The most points left in others' hands on going out.
    picked: int | str | None = None  # Before the deal, the `key` of the partner whom they want.

    @property
    def key(self) -> int | str:
        """What they are known by while seats can still change."""
        return self.user_id or self.name

    def agrees_with(self, other: "Player") -> bool:
        """Whether each has picked the other as their partner."""
        return self.picked == other.key and other.picked == self.key

    @property
    def human(self) -> bool:
        return self.level is None

    @property
    def moved(self) -> bool:
        return self.moved_in > 0

    @property
    def gone(self) -> bool:
        return self.left or self.removed or self.excused

    @property
    def away(self) -> bool:
        return self.missed >= AWAY_AFTER and not self.gone

    @property
    def present(self) -> bool:
        return self.human and not self.gone and not self.away
