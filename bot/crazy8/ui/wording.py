"""Putting things into words: the reader's language, cards and players."""

import gettext
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache, lru_cache
from pathlib import Path

import discord
from discord import app_commands

from crazy8.tables.player import Player
from crazy8.tables.table import PublicTable
from crazy8.ui.catalogue import Catalogue
from crazy8.ui.formats import formats
from crazy8.ui.game_words import GAME_WORDS
from crazy8.ui.names import COMPUTER_MARK, distinct, inert
from engine import Card, Rules, Suit
from engine.cards import JOKER, RANKS

LOCALES = Path(__file__).parent.parent / "locales"
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))
SIGNS = {Suit.SPADES: "♠", Suit.HEARTS: "♥", Suit.DIAMONDS: "♦", Suit.CLUBS: "♣"}


@cache
def language_of(locale: discord.Locale | None) -> str:
    """The nearest language we have to a Discord locale."""
    code = locale.value.replace("-", "_") if locale else ENGLISH
    return next((near for near in (code, code[:2]) if near in LANGUAGES), ENGLISH)


def _read_catalogue(language: str) -> gettext.NullTranslations:
    if language not in LANGUAGES[1:]:
        return gettext.NullTranslations()
    return Catalogue((LOCALES / f"{language}.po").read_bytes())


catalogue = cache(_read_catalogue)


@cache
def _translator(words: gettext.NullTranslations, game: str) -> Callable[[str], str]:
    @cache
    def translate(text: str) -> str:
        own = (game, text) in GAME_WORDS and words.pgettext(game, text)
        return own if own and own != text else words.gettext(text)

    return translate


class Translator(app_commands.Translator):
    """Localises what commands say of themselves. Their names stay as they are."""

    def __init__(self) -> None:
        # It needs every language once, and most bots never need most of them again.
        self._catalogue = cache(_read_catalogue)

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
        return self._catalogue(language).gettext(string.message)


class Wording:
    """Called as `say("{name} passed", name=…)`; translators get those strings."""

    def __init__(
        self,
        language: str,
        emoji: Mapping[str, int] | None = None,
        in_words: bool = False,
        game: str = "",
    ) -> None:
        self.in_words = in_words  # Cards are spelt out, for a screen reader.
        self.language, self._catalogue = language, catalogue(language)
        self._game, self._translate = game, _translator(self._catalogue, game)
        self._named: tuple[tuple[Player, ...], Sequence[str]] = (), ()  # The latest names.
        self.emoji = emoji if emoji and not in_words else {}  # The uploaded ones, by name.

    def __call__(self, text: str, /, **values: object) -> str:
        return self._translate(text).format_map(values)

    def playing(self, rules: Rules) -> "Wording":
        """The same, with this game's own words for its cards and calls."""
        if rules.game == self._game:
            return self
        return Wording(self.language, self.emoji, self.in_words, rules.game)

    def without_pictures(self) -> "Wording":
        plain = Wording(self.language, None, self.in_words, self._game)
        plain._named = self._named
        return plain

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)

    def day(self, day: date) -> str:
        return formats(self.language).days[day.month - 1].format(day.day)

    def tenths(self, number: float) -> str:
        return f"{number:.1f}".replace(".", formats(self.language).decimal_sign)

    def percent(self, share: float) -> str:
        return formats(self.language).percent.format(round(share * 100))

    def month(self, day: date) -> str:
        return formats(self.language).months[day.month - 1].format(day.year)

    def label(self, card: Card) -> str:
        say = self
        if card.suit and self.in_words:
            rank = self.rank(card.rank)
            return say("{rank} of {suit}", rank=rank, suit=self.suit_name(card.suit))
        if card.suit:
            return card.rank + SIGNS[card.suit]
        return say("Red joker") if card.red else say("Black joker")

    def card(self, card: Card) -> str:
        return self.face(emoji_name(card)) + self.bold(self.label(card))

    def cards(self, cards: tuple[Card, ...]) -> str:
        """Pictures for a few, which is all that Discord's limit on text has room for."""
        return " ".join(map(self.card, cards)) if len(cards) <= 4 else self.labels(cards)

    def labels(self, cards: tuple[Card, ...]) -> str:
        return (", " if self.in_words else " ").join(map(self.label, cards))

    def rank(self, rank: str) -> str:
        """As on a card's label, unless cards are spelt out."""
        say = self
        if rank == JOKER:
            return say("joker")
        if rank.isdecimal() or not self.in_words:
            return rank
        letters = [each for each in RANKS if not each.isdecimal()]
        return (say("Ace"), say("Jack"), say("Queen"), say("King"))[letters.index(rank)]

    def ranks(self, rank: str) -> str:
        """All the cards of a rank."""
        say = self
        # Translators: this and the other ranks in the plural head a line or begin a phrase.
        names = [say("Aces"), say("Twos"), say("Threes"), say("Fours"), say("Fives"), say("Sixes")]
        names += [say("Sevens"), say("Eights"), say("Nines"), say("Tens")]
        names += [say("Jacks"), say("Queens"), say("Kings"), say("Jokers")]
        return names[(*RANKS, JOKER).index(rank)]

    def suit_name(self, suit: Suit) -> str:
        say = self
        if suit.red:
            return say("Hearts") if suit is Suit.HEARTS else say("Diamonds")
        return say("Spades") if suit is Suit.SPADES else say("Clubs")

    def suit(self, suit: Suit) -> str:
        sign = "" if self.in_words else f"{SIGNS[suit]} "
        return sign + self.bold(self.suit_name(suit))

    def bold(self, text: str) -> str:
        return f"**{text}**"

    def face(self, name: str) -> str:
        """An emoji to go before a label, or nothing while it is missing."""
        return f"<:{name}:{self.emoji[name]}> " if name in self.emoji else ""

    def name(self, table: PublicTable, player: Player) -> str:
        """What this player is called at this table, as Markdown."""
        return inert(self.names(table)[list(map(id, table.players)).index(id(player))])

    def names(self, table: PublicTable) -> Sequence[str]:
        """Plain names by player number. No two look alike, and only a computer has its mark."""
        say, players = self, table.players
        if self._named[0] is not players:
            named = [(p.name or say("Someone"), p.level is not None) for p in players]
            self._named = players, _labels(tuple(named))
        return self._named[1]


@lru_cache(maxsize=4096)
def _labels(players: tuple[tuple[str, bool], ...]) -> Sequence[str]:
    # Computers choose first, so it is a person with a computer's name who gets the number.
    order = sorted(range(len(players)), key=lambda number: not players[number][1])
    names = dict(zip(order, distinct([players[number][0] for number in order]), strict=True))
    return [
        f"{COMPUTER_MARK} {names[number]}" if computer else names[number]
        for number, (_, computer) in enumerate(players)
    ]


def emoji_name(thing: Card | Suit) -> str:
    """The prefix keeps ours apart from a host's, since an application has one list of emoji."""
    return f"c8_{thing}"


BACK = "c8_back"
