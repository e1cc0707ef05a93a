"""The outlines and lettering that everything is drawn from, as smooth masks to paint through."""

import re
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

Point = tuple[float, float]
FINE = 4  # Pillow draws jagged edges, so we draw this much larger and shrink.

# Paths are written as in SVG: M moves, L draws a line, C a curve.
# These are filled, in a box 100 square. A club's leaves stand well apart, unlike a spade's.
SHAPES = {
    "S": "M50 0 C38 20 7 36 7 60 C7 82 35 87 46 70 C45 84 40 93 32 100 L68 100"
    " C60 93 55 84 54 70 C65 87 93 82 93 60 C93 36 62 20 50 0",
    "H": "M50 98 C36 76 1 58 1 30 C1 0 40 -5 50 24 C60 -5 99 0 99 30 C99 58 64 76 50 98",
    "D": "M50 0 C39 18 25 35 9 50 C25 65 39 82 50 100 C61 82 75 65 91 50 C75 35 61 18 50 0",
    "C": "M44 52 C43 42 28 37 28 21 C28 -7 72 -7 72 21 C72 37 57 42 56 52 C64 52 68 44 80 44"
    " C107 44 107 86 79 86 C64 86 62 72 54 66 C54 82 58 93 66 100 L34 100 C42 93 46 82 46 66"
    " C38 72 36 86 21 86 C-7 86 -7 44 20 44 C32 44 36 52 44 52",
    "spark": "M50 0 C55 32 68 45 100 50 C68 55 55 68 50 100 C45 68 32 55 0 50 C32 45 45 32 50 0",
    "crown": "M0 22 L28 46 L50 8 L72 46 L100 22 L88 74 L12 74 M12 81 L88 81 L88 92 L12 92",
    "cap": "M25 58 C25 42 18 30 6 38 C6 12 32 14 42 36 C38 14 50 -2 72 6 C60 12 57 22 59 36"
    " C70 16 94 16 94 38 C82 30 75 42 75 58 C60 52 40 52 25 58",
    "grin": "M25 76 C40 86 60 86 75 76 C68 107 32 107 25 76",
    "circle": "M8 50 C8 27 27 8 50 8 C73 8 92 27 92 50 C92 73 73 92 50 92 C27 92 8 73 8 50",
    "square": "M13 13 L87 13 L87 87 L13 87",
    "up": "M50 0 L100 84 L0 84",
    "down": "M50 100 L100 16 L0 16",
    "plus": "M34 2 L66 2 L66 34 L98 34 L98 66 L66 66 L66 98 L34 98 L34 66 L2 66 L2 34 L34 34",
    "hourglass": "M6 6 L94 6 L62 50 L94 94 L6 94 L38 50",
}
# These are traced with a round pen, 100 high.
GLYPHS = {
    "0": "M29 0 C5 0 0 24 0 50 C0 76 5 100 29 100 C53 100 58 76 58 50 C58 24 53 0 29 0",
    "1": "M0 16 L22 0 L22 100",
    "2": "M2 20 C8 -8 60 -7 60 27 C60 52 24 70 0 100 L63 100",
    "3": "M3 12 C18 -8 58 -2 58 24 C58 40 44 48 27 48 C48 48 62 56 62 73 C62 104 14 107 0 85",
    "4": "M54 100 L54 0 L46 0 L0 72 L72 72",
    "5": "M57 0 L9 0 L4 47 C24 32 62 36 62 68 C62 104 16 107 0 87",
    "6": "M50 0 C18 0 0 28 0 66 C0 111 64 111 64 70 C64 34 10 32 1 62",
    "7": "M0 0 L62 0 L20 100",
    "8": "M32 47 C-5 44 -5 0 32 0 C69 0 69 44 32 47 C-11 50 -11 100 32 100 C75 100 75 50 32 47",
    "9": "M14 100 C46 100 64 72 64 34 C64 -11 0 -11 0 30 C0 66 54 68 63 38",
    "A": "M0 100 L37 0 L43 0 L80 100 M13 72 L67 72",
    "J": "M26 0 L54 0 L54 70 C54 108 4 108 0 78",
    "Q": "M41 0 C14 0 0 22 0 49 C0 76 14 98 41 98 C68 98 82 76 82 49 C82 22 68 0 41 0"
    " M48 68 L84 100",
    "K": "M0 0 L0 100 M62 0 L0 60 M24 40 L66 100",
    "+": "M0 54 L52 54 M26 28 L26 80",
    "-": "M0 54 L40 54",
}
PEN = 23


def _trace(path: str) -> list[list[Point]]:
    """The points along each stroke of a path."""
    strokes: list[list[Point]] = []
    for command, numbers in re.findall(r"([MLC])([^MLC]+)", path):
        values = [float(number) for number in numbers.split()]
        points = list(zip(values[::2], values[1::2], strict=True))
        if command == "M":
            strokes.append([])
        if command == "C":
            points = [_bend([strokes[-1][-1], *points], step / 24) for step in range(1, 25)]
        strokes[-1] += points
    return strokes


def _bend(points: list[Point], t: float) -> Point:
    """The point a fraction `t` of the way along a Bézier curve."""
    while len(points) > 1:
        points = [(x + (u - x) * t, y + (v - y) * t) for (x, y), (u, v) in pairwise(points)]
    return points[0]


@lru_cache(128)
def shape(name: str, size: int) -> Image.Image:
    mask = Image.new("L", (size * FINE, size * FINE))
    scale = mask.width / 100
    for stroke in _trace(SHAPES[name]):
        ImageDraw.Draw(mask).polygon([(x * scale, y * scale) for x, y in stroke], 255)
    return mask.reduce(FINE)


@lru_cache(256)
def _glyph(character: str, height: int) -> Image.Image:
    scale = height * FINE / (100 + PEN)
    radius = PEN / 2 * scale
    mask = Image.new("L", (height * FINE, height * FINE))
    draw = ImageDraw.Draw(mask)
    for stroke in _trace(GLYPHS[character]):
        points = [(radius + x * scale, radius + y * scale) for x, y in stroke]
        draw.line(points, 255, round(2 * radius))
        for point in points:
            draw.circle(point, radius - 0.5, 255)
    mask = mask.reduce(FINE)
    return mask.crop(mask.getbbox())


def lettering(text: str, height: int) -> Image.Image:
    """A rank or a number."""
    glyphs = [_glyph(character, height) for character in text]
    gap = height // 9
    mask = Image.new("L", (sum(glyph.width + gap for glyph in glyphs) - gap, height))
    x = 0
    for glyph in glyphs:
        mask.paste(glyph, (x, (height - glyph.height) // 2))
        x += glyph.width + gap
    return mask


@lru_cache(32)
def rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * FINE, height * FINE))
    ImageDraw.Draw(mask).rounded_rectangle(
        (0, 0, mask.width - 1, mask.height - 1), radius * FINE, 255
    )
    return mask.reduce(FINE)


def paint(image: Image.Image, mask: Image.Image, colour: str, x: float, y: float) -> None:
    """Paint through `mask`, centred on x, y."""
    image.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)
