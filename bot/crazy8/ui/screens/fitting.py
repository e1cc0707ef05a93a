"""Keeping text and buttons small enough for a phone, in any language.

The figures are those of a message at 360 pixels wide, as the demo draws it in Chromium.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from textwrap import wrap

from crazy8.ui.components import Part, row
from crazy8.ui.wording import SIGNS

ROW_PIXELS = 40  # A row of buttons.
MOST_IN_A_ROW, ROW_WIDTH, GAP = 3, 268, 8

# By the mark that begins a line: the characters that fit across, and the pixels that it takes.
_STYLES = {"# ": (18, 37), "### ": (24, 26), "-# ": (32, 19.5), "": (28, 23)}
_STAND_INS = (
    (re.compile(r"<:\w+:\d+>|[⏱🤖🤝🔄❗⬇⬆]"), "mmm"),
    (re.compile(r"[Ⓐ-Ⓔ]"), "mm"),
    (re.compile(r"<t:\d+:R>"), "in 10 minutes"),
    (re.compile(r"\*\*|\\|\u200b|\ufe0f"), ""),
)


def height(lines: Iterable[str | None]) -> float:
    """About how many pixels these lines of Markdown take."""
    return sum(map(_height, filter(None, lines)))


def fits_a_line(line: str) -> bool:
    return _height(line) == _STYLES[_mark(line)][1]


def flowed(buttons: Iterable[Part | None]) -> list[Part]:
    """The buttons in order, in rows that a phone has no need to wrap."""
    grid: list[list[Part]] = []
    free = 0
    for button in filter(None, buttons):
        label = button["label"]
        width = 28 + 8 * len(label) + 26 * ("emoji" in button) + 8 * (label[-1] in SIGNS.values())
        if width > free or len(grid[-1]) == MOST_IN_A_ROW:
            grid.append([])
            free = ROW_WIDTH
        grid[-1].append(button)
        free -= width + GAP
    return [row(*parts) for parts in grid]


def _mark(line: str) -> str:
    return next(mark for mark in _STYLES if line.startswith(mark))


@lru_cache(maxsize=4096)
def _height(line: str) -> float:
    mark = _mark(line)
    across, pixels = _STYLES[mark]
    for pattern, stand_in in _STAND_INS:
        line = pattern.sub(stand_in, line)
    return pixels * len(wrap(line.removeprefix(mark), across))
