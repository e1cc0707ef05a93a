"""Card maps: each game's own, changes to it, and the switches that are short for changes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from engine.cards import DECK, JOKER, JOKERS, Card
from engine.games import COLOUR_JOKER, DEFINITIONS, SKIP, SKIP_RANKS, SWITCHES
from engine.powers import KEYS, PLAIN, Combined, Fits, Power, combine, keys_of

Changes = tuple[tuple[str, Power | None], ...]  # None takes a key out of the map.

GAME_POWERS: dict[str, dict[str, Power]] = {
    game: {JOKER: COLOUR_JOKER} | definition["cards"] for game, definition in DEFINITIONS.items()
}
GAME_VALUES: dict[str, dict[str, int]] = {
    game: {card.rank: card.points for card in DECK + JOKERS} | definition.get("values", {})
    for game, definition in DEFINITIONS.items()
}


class Tables(NamedTuple):
    """The map and the values spelt out, and shared by all rules that have the same."""

    powers: dict[Card, Power]
    alone: dict[Card, Combined]  # Each card as a play of its own.
    values: dict[str, int]


@lru_cache(maxsize=256)
def tables(
    game: str,
    cards: Changes,
    values: tuple[tuple[str, int], ...],
    jokers: bool,
) -> Tables:
    keyed = changed(game, cards)
    powers = {
        card: next((keyed[key] for key in keys_of(card) if key in keyed), PLAIN)
        for card in DECK + JOKERS
    }
    for joker in JOKERS:  # It has no suit to match. A position may hold one that the deck lacks.
        power = powers[joker] if jokers else PLAIN
        powers[joker] = power._replace(fits=Fits.COLOUR) if power.fits is Fits.MATCH else power
    alone = {card: combine(power) for card, power in powers.items()}
    return Tables(powers, alone, GAME_VALUES[game] | dict(values))


def changed(game: str, changes: Changes) -> dict[str, Power]:
    """The game's map with these changes."""
    powers = GAME_POWERS[game] | dict(changes)
    return {key: power for key, power in powers.items() if power is not None}


def differences(powers: Mapping[str, Power], base: Mapping[str, Power]) -> Changes:
    def entry(among: Mapping[str, Power], key: str) -> Power | None:
        power = among.get(key)
        return None if power == PLAIN and key == KEYS[key][0].rank else power  # It says nothing.

    keys = sorted({*powers, *base})
    return tuple((key, new) for key in keys if (new := entry(powers, key)) != entry(base, key))


def switches_of(powers: Mapping[str, Power]) -> dict[str, Any]:
    """How the switches stand, going by a card map."""
    skip = tuple(rank for rank in SKIP_RANKS if _has(powers.get(rank, PLAIN), SKIP))
    return {"skip": skip} | {
        name: _has(powers.get(rank, PLAIN), part) for name, (rank, part) in SWITCHES.items()
    }


def switched(powers: Mapping[str, Power], switches: Mapping[str, Any]) -> dict[str, Power]:
    """The card map once these switches are set. A card keeps its other powers if it can."""
    wanted = [(*SWITCHES[name], on) for name, on in switches.items() if name != "skip"]
    if "skip" in switches:
        wanted += [(rank, SKIP, rank in switches["skip"]) for rank in SKIP_RANKS]
    result = dict(powers)
    for rank, part, on in wanted:
        power = result.get(rank, PLAIN)
        if _has(power, part) == on:
            continue
        if part.reverses:
            result[rank] = power._replace(reverses=on)
        else:
            new = part if on else PLAIN
            result[rank] = power._replace(
                penalty=new.penalty, skips=new.skips, firm=False, again=False
            )
    return result


def _has(power: Power, part: Power) -> bool:
    if part.penalty:
        return power.penalty == part.penalty
    return power.skips if part.skips else power.reverses
