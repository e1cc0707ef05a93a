"""The house rules: their names, their values, and what they make a card do."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar

from engine.cards import JOKER, Card

T = TypeVar("T")

MIN_PLAYERS, MAX_PLAYERS = 2, 10
MAX_TARGET = 1000

# The most cards one draw takes. None is until the stock is empty.
DRAW_LIMITS = {"one": 1, "play": 1, "up-to-3": 3, "up-to-5": 5, "until-playable": None}


class Effect(NamedTuple):
    skips: bool = False
    reverses: bool = False
    penalty: int = 0


def _one_of(standard: T, *others: T) -> T:
    return field(default=standard, metadata={"values": (standard, *others)})


@dataclass(frozen=True, slots=True)
class Rules:
    """`Rules()` is the standard game. Every combination of values is playable."""

    draw: str = _one_of(*DRAW_LIMITS)
    must_play: bool = _one_of(False, True)
    skip: tuple[str, ...] = _one_of((), ("Q",), ("J",), ("J", "Q"))
    reverse: bool = _one_of(False, True)
    draw_twos: bool = _one_of(False, True)
    draw_fours: bool = _one_of(False, True)
    jokers: bool = _one_of(False, True)
    stacking: bool = _one_of(False, True)
    multiples: bool = _one_of(False, True)
    last_card: bool = _one_of(False, True)
    reshuffle: bool = _one_of(True, False)
    target: int = 100

    def effect(self, card: Card) -> Effect:
        """What playing this card does to the players who follow."""
        match card.rank:
            case "2" if self.draw_twos:
                return Effect(penalty=2)
            case "4" if self.draw_fours:
                return Effect(penalty=4)
            case "A" if self.reverse:
                return Effect(reverses=True)
            case rank if rank == JOKER and self.jokers:
                return Effect(penalty=6)
            case rank:
                return Effect(skips=rank in self.skip)

    def __post_init__(self) -> None:
        if isinstance(self.skip, list | tuple):
            ranks = {str(rank).strip().upper() for rank in self.skip}
            object.__setattr__(self, "skip", tuple(sorted(ranks)))
        for name, values in VALUES.items():
            value = getattr(self, name)
            if type(value) is not type(values[0]) or value not in values:
                raise ValueError(f"rule {name!r} must be {' or '.join(map(json.dumps, values))}")
        if type(self.target) is not int or not 1 <= self.target <= MAX_TARGET:
            raise ValueError(f"rule 'target' must be a whole number from 1 to {MAX_TARGET}")

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Rules":
        chosen: dict[str, Any] = {}
        for key, value in data.items():
            name = key.strip().lower()
            if name not in _STANDARD:
                raise ValueError(f"unknown rule {key[:40]!r}; the rules are {', '.join(_STANDARD)}")
            chosen[name] = value.strip().lower() if isinstance(value, str) else value
        return cls(**chosen)

    def to_dict(self) -> dict[str, Any]:
        """The rules that differ from the standard game, so that a new rule changes no record."""
        return {
            name: value
            for name, standard in _STANDARD.items()
            if (value := getattr(self, name)) != standard
        }


_STANDARD = {rule.name: rule.default for rule in fields(Rules)}

# Every rule but the target, with the values it may take, the standard one first.
VALUES: dict[str, tuple[Any, ...]] = {
    rule.name: rule.metadata["values"] for rule in fields(Rules) if rule.metadata
}

PRESETS = {
    "classic": Rules(),
    "action": Rules(skip=("Q",), reverse=True, draw_twos=True),
    "party": Rules(
        draw="up-to-3",
        must_play=True,
        skip=("J", "Q"),
        reverse=True,
        draw_twos=True,
        draw_fours=True,
        jokers=True,
        stacking=True,
        multiples=True,
        last_card=True,
    ),
    "quick": Rules(target=1),
}
