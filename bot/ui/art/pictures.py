"""The pictures that end a round and a match.

They hold no words, so they are right in every language: players are numbered badges, and the
message names them. Discord crops long pictures, so both keep between 1:1 and 5:2.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count, pairwise
from math import ceil, dist

from PIL import Image, ImageDraw

from bot.ui.art.deck import BLACK, GOLD, PAPER, face, png
from bot.ui.art.shapes import Point, lettering, paint, rounded, shape
from engine.cards import Card

FELT, RULE, CHALK = "#123a31", "#2b574c", "#a5c7bb"
LINE, PITCH, LEFT, RIGHT, MARGIN = 70, 56, 76, 144, 8  # The hands' layout, in pixels.
# Seven markers, solid and then hollow, tell the lines of the race apart without their colours.
COLOURS = ("#6cc8ff", "#ff8f8f", PAPER, "#c5a3ff", "#7fe39a", "#ffa45c")
MARKERS = ("circle", "square", "up", "D", "down", "plus", "hourglass")


def hands_png(hands: Sequence[Sequence[Card]], costs: Sequence[int]) -> bytes:
    """A row for each hand, with its cost. The empty hand gets a crown."""
    # Long hands wrap, and the picture widens until it is no taller than wide.
    for columns in count(min(max(6, *map(len, hands)), 10)):
        heights = [max(1, ceil(len(hand) / columns)) * LINE + 2 * MARGIN for hand in hands]
        width = LEFT + columns * PITCH + RIGHT
        if sum(heights) + 2 * MARGIN <= width:
            break
    spare = ceil(max(0, width * 0.4 - sum(heights) - 2 * MARGIN) / len(hands))
    image = Image.new("P", (width, sum(heights) + spare * len(hands) + 2 * MARGIN))
    image.putpalette(_palette().getpalette() or [])
    top = MARGIN
    for number, (hand, cost, height) in enumerate(zip(hands, costs, heights, strict=True), 1):
        if number > 1:
            image.paste(1, (16, top - 1, width - 16, top + 1))
        y = top + MARGIN + (spare + LINE - 64) // 2
        image.paste(_number_tile(number, not hand), (8, y))
        for place, card in enumerate(hand):
            line, column = divmod(place, columns)
            image.paste(_card_tile(card), (LEFT + column * PITCH, y + line * LINE))
        if not hand:
            image.paste(_crown_tile(), (LEFT, y))
        tile = _cost_tile(cost, not hand)
        image.paste(tile, (width - 18 - tile.width, y))
        top += height + spare
    return png(image)


# The hands are pasted together from ready tiles that share one palette: with a byte a pixel
# and nothing to blend, that is several times quicker to draw and to encode.
@cache
def _palette() -> Image.Image:
    """Felt first, then the rule, then every shade that a sample of the tiles needs."""
    sample = Image.new("RGB", (64 * 8, 64), FELT)
    for place, notation in enumerate(["8H", "8S", "QH", "QS", "BJ"]):
        card = face(Card(notation)).reduce(2)
        sample.paste(card, (64 * place, 0), card)
    _badge(sample, 8, GOLD, 48, 352, 32)
    _badge(sample, 8, CHALK, 48, 416, 32)
    paint(sample, lettering("88", 36), PAPER, 480, 32)
    shades = sample.quantize(94, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*bytes.fromhex(FELT[1:] + RULE[1:]), *shades])
    return palette


def _tile(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _card_tile(card: Card) -> Image.Image:
    image, small = Image.new("RGB", (52, 64), FELT), face(card).reduce(2)
    image.paste(small, (-6, 0), small)
    return _tile(image)


@cache
def _number_tile(number: int, won: bool) -> Image.Image:
    image = Image.new("RGB", (64, 64), FELT)
    _badge(image, number, GOLD if won else CHALK, 46, 32, 32)
    return _tile(image)


@cache
def _crown_tile() -> Image.Image:
    image = Image.new("RGB", (112, 64), FELT)
    for name, size, x, y in [("crown", 54, 27, 31), ("spark", 22, 74, 20), ("spark", 14, 92, 40)]:
        paint(image, shape(name, size), GOLD, x, y)
    return _tile(image)


@lru_cache(256)
def _cost_tile(cost: int, won: bool) -> Image.Image:
    text = lettering(f"{cost:+}" if cost else "0", 36 if cost < 1000 else 30)
    image = Image.new("RGB", (text.width, 64), FELT)
    paint(image, text, GOLD if won else PAPER, text.width / 2, 32)
    return _tile(image)


def _badge(image: Image.Image, number: int, colour: str, size: int, x: float, y: float) -> None:
    paint(image, rounded(size, size, size // 2), colour, x, y)
    paint(image, lettering(str(number), round(size * (0.6 if number < 10 else 0.52))), BLACK, x, y)


def race_png(totals: Sequence[Sequence[int | None]], target: int) -> bytes:
    """Each player's running total, climbing to a chequered line. The winner comes first."""
    width, height = 640, max(360, 40 * len(totals) + 50)
    left, right, top, bottom = 84, width - 196, 34, height - 52
    rounds = max(map(len, totals))
    scores = [[(n, total) for n, total in enumerate(row, 1) if total is not None] for row in totals]
    highest = max(target, *(total for row in scores for _, total in row))

    def at(round_number: int, total: int) -> Point:
        return (
            left + (right - left) * round_number / rounds,
            bottom - (bottom - top) * total / highest,
        )

    # Lines are drawn at double size to smooth them; what is painted afterwards is smooth already.
    image = Image.new("RGB", (2 * width, 2 * height), FELT)
    draw = ImageDraw.Draw(image)
    finish = round(at(0, target)[1])
    ticks = _ticks(rounds, 7)
    levels = [n for n in (0, *_ticks(highest, 4)) if abs(at(0, n)[1] - finish) > 28]
    for level in levels:
        _line(draw, at(0, level), at(rounds, level), RULE, 2)
    for square, x in enumerate(range(left, right - 5, 6)):
        y = finish - 6 * (square % 2)
        draw.rectangle((2 * x, 2 * y, 2 * x + 11, 2 * y + 11), CHALK)
    ends = [at(*row[-1]) for row in scores]
    labels = _spread([y for _, y in ends], 40 if len(totals) > 6 else 46, bottom + 14)
    players = list(enumerate(scores))[::-1]  # The winner is drawn last, on top.
    won = [row[-1] == scores[0][-1] for row in scores]  # Equal totals share the win.
    colours = [GOLD if won[n] else COLOURS[(n - 1) % len(COLOURS)] for n in range(len(scores))]
    for player, row in players:
        colour = colours[player]
        for before, after in pairwise([(0, 0), *row] if row[0][0] == 1 else row):
            if after[0] - before[0] > 1:
                _dots(draw, at(*before), at(*after), colour)
            else:
                _line(draw, at(*before), at(*after), colour, 6 if won[player] else 4)
        level_end = (right, ends[player][1])
        _dots(draw, ends[player], level_end, colour)
        _dots(draw, level_end, (right + 42, labels[player]), colour)
    image = image.reduce(2)

    for tick in ticks:
        paint(image, lettering(str(tick), 20), CHALK, at(tick, 0)[0], height - 24)
    for level in (*levels, target):
        text = lettering(str(level), 22 if level == target else 18)
        colour = PAPER if level == target else CHALK
        paint(image, text, colour, left - 12 - text.width / 2, at(0, level)[1])
    for player, row in players:
        colour, marker = colours[player], MARKERS[player % len(MARKERS)]
        # A long or crowded match marks only some rounds, different ones for each player.
        step = ceil(rounds / (10 if len(totals) < 7 else 4))
        for score in sorted({row[0], *row[player % step :: step], row[-1]}):
            paint(image, shape(marker, 26), FELT, *at(*score))
            paint(image, shape(marker, 20), colour, *at(*score))
            if player >= len(MARKERS):
                paint(image, shape(marker, 10), FELT, *at(*score))
        _badge(image, player + 1, colour, 38, right + 60, labels[player])
        text = lettering(str(row[-1][1]), 24)
        paint(image, text, colour, right + 87 + text.width / 2, labels[player])
        if won[player]:
            paint(image, shape("crown", 26), GOLD, right + 107 + text.width, labels[player] - 1)
    return png(image)


def _ticks(highest: int, most: int) -> range:
    """At most `most` round numbers, up to `highest`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if highest // step <= most)
    return range(step, highest + 1, step)


def _spread(wanted: list[float], gap: int, floor: float) -> list[float]:
    """Heights for the labels: near those wanted, in the same order, and `gap` apart."""
    order = sorted(range(len(wanted)), key=lambda player: (wanted[player], -player))
    heights, ceiling = list(wanted), 0.0
    for player in order:
        heights[player] = max(heights[player], ceiling)
        ceiling = heights[player] + gap
    for player in reversed(order):
        heights[player] = min(heights[player], floor)
        floor = heights[player] - gap
    return heights


def _line(draw: ImageDraw.ImageDraw, start: Point, end: Point, colour: str, width: int) -> None:
    draw.line([(2 * x, 2 * y) for x, y in (start, end)], colour, 2 * width)


def _dots(draw: ImageDraw.ImageDraw, start: Point, end: Point, colour: str) -> None:
    """A dotted line, for where no round was played."""
    (x, y), (u, v) = start, end
    dots = round(dist(start, end) / 7)
    for dot in range(dots):
        draw.circle((2 * (x + (u - x) * dot / dots), 2 * (y + (v - y) * dot / dots)), 3, colour)
