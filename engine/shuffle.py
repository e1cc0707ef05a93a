"""Card order from a secret. `random` may change between Python versions; HMAC does not."""

import hashlib
import hmac

from engine.cards import Cards

SECRET_BYTES = 16


def derive(secret: bytes, label: str) -> bytes:
    return hmac.digest(secret, label.encode(), "sha256")


def pick(secret: bytes, label: str, choices: int) -> int:
    return int.from_bytes(derive(secret, label)) % choices


def shuffle(cards: Cards, secret: bytes, label: str) -> Cards:
    places = sorted(range(len(cards)), key=lambda place: derive(secret, f"{label} {place}"))
    return tuple(cards[place] for place in places)


def fingerprint(secret: bytes) -> str:
    """Safe to show during play: it pins the secret down and gives nothing of it away."""
    return hashlib.sha256(secret).hexdigest()[:32]
