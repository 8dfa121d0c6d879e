"""Look-alikes: counts that differ by one mark, trigrams that differ by one stroke, and signs in several colours."""

from functools import partial

from autoplayer.practice.art import inks as ink
from autoplayer.practice.art.pen import CLEAR, Pen

ROWS = ((1,), (1, 1), (1, 2), (2, 2), (2, 1, 2), (2, 2, 2), (2, 3, 2), (3, 2, 3), (3, 3, 3))
"""How one to nine marks are set out."""
COLOURS = (ink.CRIMSON, ink.PINE, ink.NAVY, "#e08a12", ink.PURPLE)


def _places(rows: tuple[int, ...]) -> list[tuple[float, float]]:
    step_x, step_y = (30 if max(rows) == 3 else 42), (33 if len(rows) == 3 else 46)
    return [
        (50 + (place - (count - 1) / 2) * step_x, 50 + (row - (len(rows) - 1) / 2) * step_y)
        for row, count in enumerate(rows)
        for place in range(count)
    ]


def coins(rows: tuple[int, ...], pen: Pen) -> None:
    radius = (32, 19, 13.5)[len(rows) - 1]
    for x, y in _places(rows):
        pen.disc(ink.NAVY, x, y, radius)
        pen.disc(CLEAR, x, y, radius * 0.62)
        pen.disc(ink.CRIMSON, x, y, radius * 0.38)


def canes(rows: tuple[int, ...], pen: Pen) -> None:
    half, width = ((34, 15), (16, 11), (11, 9))[len(rows) - 1]
    for x, y in _places(rows):
        pen.box(ink.GREEN, x - width / 2, y - half, x + width / 2, y + half)
        for knot in (y - half, y, y + half):
            pen.line(ink.PINE, width / 2, (x - width / 2, knot), (x + width / 2, knot))


def trigram(broken: int, pen: Pen) -> None:
    for line, y in enumerate((22, 50, 78)):
        pen.box(ink.DARK, 12, y - 8, 88, y + 8, 3)
        if broken >> line & 1:
            pen.box(CLEAR, 42, y - 9, 58, y + 9)


def lozenge(colour: str, pen: Pen) -> None:
    for paint, size in ((colour, 44), (CLEAR, 28), (colour, 17)):
        pen.star(paint, 50, 50, size, size * 0.85, 2, 2)


def lantern(colour: str, pen: Pen) -> None:
    pen.line(colour, 6, (50, 4), (50, 96))
    pen.box(colour, 34, 14, 66, 82, 3)
    for paint, across in ((colour, 38), (CLEAR, 22), (colour, 17)):
        pen.oval(paint, 50, 48, across, 28 if paint == colour else 24)


PICTURES = (
    *(partial(suit, rows) for suit in (coins, canes) for rows in ROWS),
    *(partial(trigram, broken) for broken in range(8)),
    *(partial(sign, colour) for sign in (lozenge, lantern) for colour in COLOURS),
)
