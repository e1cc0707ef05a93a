from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.ui.art.deck import GOLD, back_png, card_png, suit_png
from bot.ui.art.pictures import FELT, hands_png, race_png
from engine.cards import DECK, JOKERS, Suit, points


@pytest.fixture(scope="module")
def emoji():
    cards = {card: card_png(card) for card in DECK + JOKERS}
    return cards | {suit: suit_png(suit) for suit in Suit} | {"back": back_png()}


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def assert_shown_whole(png):
    """Discord will not crop it, and nothing runs off its edges."""
    image = opened(png).convert("RGB")
    assert 1 <= image.width / image.height <= 2.5
    left, top, right, bottom = ImageChops.difference(
        image, Image.new("RGB", image.size, FELT)
    ).getbbox()
    assert 0 < left < right < image.width
    assert 0 < top < bottom < image.height


def test_emoji_fit_discords_limits(emoji):
    for png in emoji.values():
        assert len(png) < 256 * 1024
        assert opened(png).size == (128, 128)
        assert opened(png).getchannel("A").getextrema() == (0, 255)


@pytest.mark.parametrize("theme", ["#ffffff", "#313338"])
def test_emoji_differ_in_shape_at_text_size_without_colour(emoji, theme):
    small = {}
    for name, png in emoji.items():
        image = Image.alpha_composite(Image.new("RGBA", (128, 128), theme), opened(png))
        small[name] = image.convert("L").resize((22, 22), Image.Resampling.LANCZOS)
    for one, other in combinations(small, 2):
        # Red and black ink are closer than this, so colour alone cannot pass.
        clearly_different = sum(ImageChops.difference(small[one], small[other]).histogram()[80:])
        assert clearly_different >= 6, (one, other)


@pytest.mark.parametrize("sizes", [(0, 1), (3, 0, 5), (0, 10), (0, 60), (2, 2), (1,) * 9 + (60,)])
def test_hands_are_shown_whole(sizes):
    hands = [((DECK + JOKERS) * 2)[:size] for size in sizes]
    assert_shown_whole(hands_png(hands, [points(hand) for hand in hands]))


def test_every_card_of_a_long_hand_is_shown():
    hand = list(DECK)
    pictures = {hands_png([[], hand], [0, 9]), hands_png([[], hand], [0, 8])}
    for place in range(len(hand)):
        pictures.add(hands_png([[], [*hand[:place], JOKERS[0], *hand[place + 1 :]]], [0, 9]))
    assert len(pictures) == len(hand) + 2


@pytest.mark.parametrize(
    ("totals", "target"),
    [
        ([[0], [870]], 1),
        ([[0], [0]], 1000),
        ([[1000], [1888]], 1000),
        ([[0, 5, 5], [None, None, 40], [9, None, 104], [3, None, None]], 100),
        ([[7]] * 14, 5),
        ([[player * n for n in range(100)] for player in range(14)], 1000),
    ],
)
def test_the_race_is_shown_whole(totals, target):
    assert_shown_whole(race_png(totals, target))


def test_equal_totals_share_the_winners_gold():
    def gold(second):
        image = opened(race_png([[0, 20], [15, second], [60, 110]], 100))
        counts = {colour: pixels for pixels, colour in image.getcolors(2**16)}
        return counts[ImageColor.getrgb(GOLD)]

    assert gold(20) > 1.5 * gold(21)
