"""Putting things into words: the reader's language, cards, and other people's names."""

import gettext
import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

import discord
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent
from discord import app_commands

from bot.tables.table import Player
from engine import Card, Suit
from engine.cards import JOKER

LOCALES = Path(__file__).parent.parent / "locales"
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))
SIGNS = {Suit.SPADES: "♠", Suit.HEARTS: "♥", Suit.DIAMONDS: "♦", Suit.CLUBS: "♣"}
NAME_LENGTH = 20  # What fits a line on a phone.

_MARKDOWN = re.compile(r"[\\*_~`|>#\[\]()-]")
_OPENERS = re.compile(r"[@<:.]")  # Of pings, timestamps and links.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@cache
def language_of(locale: discord.Locale | None) -> str:
    """The nearest language we have to a Discord locale."""
    code = locale.value.replace("-", "_") if locale else ENGLISH
    return next((near for near in (code, code[:2]) if near in LANGUAGES), ENGLISH)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Compiled on first use, so that a translator edits one file and nothing is generated."""
    if language not in LANGUAGES[1:]:
        return gettext.NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO((LOCALES / f"{language}.po").read_bytes())))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


class Translator(app_commands.Translator):
    """Localises what commands say of themselves. Their names stay as they are."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        where = app_commands.TranslationContextLocation
        names = (where.command_name, where.group_name, where.parameter_name)
        if context.location in names or (language := language_of(locale)) == ENGLISH:
            return None
        return catalogue(language).gettext(string.message)


def plain(name: str) -> str:
    """A nickname with nothing in it that could break a line or turn the text around."""
    kept = "".join(
        letter
        for letter in name
        if unicodedata.category(letter) not in ("Cc", "Cs", "Zl", "Zp")
        and unicodedata.bidirectional(letter) not in _DIRECTION_MARKS
    )
    visible = any(unicodedata.category(letter)[0] not in "CZ" for letter in kept)
    return kept.strip() if visible else "?"


@lru_cache(maxsize=4096)
def inert(name: str) -> str:
    """A plain name as Markdown that stays text: no ping, link, spoiler or timestamp."""
    short = name if len(name) <= NAME_LENGTH else name[: NAME_LENGTH - 1] + "…"
    text = _OPENERS.sub("\\g<0>\u200b", _MARKDOWN.sub(r"\\\g<0>", short))
    if not name.isascii() and {"R", "AL"} & set(map(unicodedata.bidirectional, name)):
        return f"\u2068{text}\u2069"  # Or the numbers beside it would change sides.
    return text


class Wording:
    """Called as `say("{name} passed", name=…)`; translators get those strings."""

    def __init__(self, language: str, emoji: Mapping[str, int] | None = None) -> None:
        self._language, self._catalogue = language, catalogue(language)
        self.emoji = emoji or {}  # The uploaded ones, by name.

    def __call__(self, text: str, /, **values: object) -> str:
        return self._catalogue.gettext(text).format_map(values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)

    def tenths(self, number: float) -> str:
        return format_decimal(round(number, 1), "0.0", self._language)

    def percent(self, share: float) -> str:
        return format_percent(round(share * 100) / 100, locale=self._language)

    def label(self, card: Card) -> str:
        say = self
        if card.suit:
            return card.rank + SIGNS[card.suit]
        return say("Red joker") if card.red else say("Black joker")

    def card(self, card: Card) -> str:
        return self.face(emoji_name(card)) + self.bold(self.label(card))

    def cards(self, cards: tuple[Card, ...]) -> str:
        """Pictures for a few, which is all that Discord's limit on text has room for."""
        return " ".join(map(self.card if len(cards) <= 4 else self.label, cards))

    def rank(self, card: Card) -> str:
        say = self
        return say("joker") if card.rank == JOKER else card.rank

    def suit_name(self, suit: Suit) -> str:
        say = self
        names = (say("Spades"), say("Hearts"), say("Diamonds"), say("Clubs"))
        return dict(zip(Suit, names, strict=True))[suit]

    def suit(self, suit: Suit) -> str:
        return f"{SIGNS[suit]} {self.bold(self.suit_name(suit))}"

    def bold(self, text: str) -> str:
        return f"**{text}**"

    def face(self, name: str) -> str:
        """An emoji to go before a label, or nothing while it is missing."""
        return f"<:{name}:{self.emoji[name]}> " if name in self.emoji else ""

    def name(self, player: Player) -> str:
        say = self
        if player.level:
            return f"🤖 {player.name}"
        return inert(player.name) if player.name else say("Someone")


def emoji_name(thing: Card | Suit) -> str:
    return f"card_{thing}" if isinstance(thing, Card) else f"suit_{thing}"


BACK = "card_back"
