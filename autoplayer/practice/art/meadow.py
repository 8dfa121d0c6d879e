"""Twelve animals in three coats each."""

from functools import partial

from autoplayer.practice.art import inks as ink
from autoplayer.practice.art.pen import Pen, curve, ring


def _eyes(pen: Pen, y: float, apart: float = 15, white: float = 0) -> None:
    for x in (50 - apart, 50 + apart):
        if white:
            pen.disc(ink.WHITE, x, y, white)
        pen.disc(ink.DARK, x, y, 5)
        pen.disc(ink.WHITE, x - 1.5, y - 1.5, 1.6)


def _muzzle(pen: Pen, y: float) -> None:
    pen.oval(ink.CREAM, 50, y + 3, 14, 11)
    pen.oval(ink.DARK, 50, y, 5.5, 4)


def _beak(pen: Pen, y: float) -> None:
    pen.polygon("#ff7a1c", (43, y), (57, y), (50, y + 9), rounding=2)


def cat(coat: str, pen: Pen) -> None:
    for side in (-1, 1):
        pen.polygon(coat, (50 + 35 * side, 50), (50 + 33 * side, 13), (50 + 6 * side, 34), rounding=3)
    pen.oval(coat, 50, 58, 41, 32)
    for side, y in ((-1, 63), (-1, 73), (1, 63), (1, 73)):
        pen.line(ink.DARK, 2, (50 + 20 * side, 67), (50 + 35 * side, y))
    _eyes(pen, 53)
    _muzzle(pen, 65)


def rabbit(coat: str, pen: Pen) -> None:
    for side in (-1, 1):
        pen.oval(coat, 50 + 16 * side, 29, 11, 24, 10 * side)
        pen.oval(ink.BLUSH, 50 + 16 * side, 28, 5, 16, 10 * side)
    pen.oval(coat, 50, 68, 33, 26)
    _eyes(pen, 63)
    _muzzle(pen, 74)


def bear(coat: str, pen: Pen) -> None:
    for x in (23, 77):
        pen.disc(coat, x, 26, 15)
        pen.disc(ink.CREAM, x, 26, 7)
    pen.oval(coat, 50, 57, 39, 34)
    _eyes(pen, 51)
    _muzzle(pen, 65)


def frog(coat: str, pen: Pen) -> None:
    pen.oval(coat, 50, 60, 43, 28)
    for x in (29, 71):
        pen.disc(coat, x, 32, 17)
    _eyes(pen, 32, 21, 11)
    pen.line(ink.DARK, 3.5, *curve(50, 58, 24, 14, 15, 165))


def owl(coat: str, pen: Pen) -> None:
    pen.polygon(coat, (20, 12), (50, 24), (80, 12), (80, 55), (20, 55), rounding=3)
    pen.oval(coat, 50, 58, 35, 35)
    pen.oval(ink.CREAM, 50, 77, 19, 14)
    _eyes(pen, 42, 15, 14)
    _beak(pen, 52)


def pig(coat: str, pen: Pen) -> None:
    for side in (-1, 1):
        pen.oval(coat, 50 + 31 * side, 27, 15, 10, -40 * side)
    pen.oval(coat, 50, 56, 39, 35)
    pen.oval(ink.BLUSH, 50, 66, 19, 13)
    for x in (43, 57):
        pen.oval(ink.CRIMSON, x, 66, 3, 5)
    _eyes(pen, 45, 18)


def chick(coat: str, pen: Pen) -> None:
    for side in (-1, 1):
        pen.line(ink.ORANGE, 5, (50 + 11 * side, 80), (50 + 13 * side, 91))
        pen.oval(coat, 50 + 34 * side, 58, 13, 7, -35 * side)
        pen.oval(coat, 50 + 5 * side, 16, 5, 10, 25 * side)
    pen.disc(coat, 50, 53, 32)
    _eyes(pen, 45, 13)
    _beak(pen, 54)


def whale(coat: str, pen: Pen) -> None:
    pen.polygon(coat, (60, 78), (80, 44), (72, 30), (92, 30), (88, 62), rounding=3)
    pen.oval(coat, 42, 62, 36, 27)
    pen.polygon(ink.CREAM, *curve(42, 71, 31, 17, 0, 180))
    pen.line(ink.SKY, 6, (28, 15), (39, 29), (50, 15))
    pen.disc(ink.DARK, 26, 57, 5)


def octopus(coat: str, pen: Pen) -> None:
    for x in (-3, -1, 1, 3):
        pen.line(coat, 14, (50 + 7 * x, 58), (50 + 9 * x, 80), (50 + 12 * x, 85))
    pen.oval(coat, 50, 41, 33, 32)
    _eyes(pen, 44, 14, 9)


def crab(coat: str, pen: Pen) -> None:
    for side in (-1, 1):
        pen.line(coat, 7, (50 + 37 * side, 85), (50 + 22 * side, 66), (50 + 33 * side, 36))
        pen.polygon(coat, (50 + 30 * side, 30), *curve(50 + 30 * side, 29, 15, 17, -60, 240))
    pen.oval(coat, 50, 66, 33, 22)
    _eyes(pen, 52, 11, 9)
    pen.arc(ink.DARK, 3, 50, 65, 9, 30, 150)


def beetle(coat: str, pen: Pen) -> None:
    pen.disc(ink.DARK, 50, 27, 19)
    pen.oval(coat, 50, 60, 37, 33)
    pen.line(ink.DARK, 3, (50, 28), (50, 91))
    for x, y in ring(50, 60, 22, 6, 30):
        pen.disc(ink.DARK, x, y, 6)
    for x in (42, 58):
        pen.disc(ink.WHITE, x, 19, 4)


def butterfly(coat: str, pen: Pen) -> None:
    for side in (-1, 1):
        pen.oval(coat, 50 + 22 * side, 36, 26, 19, -45 * side)
        pen.disc(coat, 50 + 20 * side, 70, 18)
        pen.disc(ink.CREAM, 50 + 25 * side, 34, 8)
        pen.disc(ink.CREAM, 50 + 21 * side, 71, 5)
    pen.line(ink.DARK, 9, (50, 30), (50, 76))


COATS = {
    cat: (ink.ORANGE, ink.SILVER, ink.PURPLE),
    rabbit: (ink.WHITE, ink.PINK, ink.TAN),
    bear: (ink.BROWN, ink.SKY, ink.YELLOW),
    frog: (ink.LIME, ink.TEAL, ink.RED),
    owl: (ink.BROWN, ink.BLUE, ink.PINE),
    pig: (ink.PINK, ink.SLATE, ink.TAN),
    chick: (ink.YELLOW, ink.WHITE, ink.TEAL),
    whale: (ink.BLUE, ink.PURPLE, ink.SLATE),
    octopus: (ink.PURPLE, ink.RED, ink.GREEN),
    crab: (ink.RED, ink.BLUE, ink.YELLOW),
    beetle: (ink.RED, ink.YELLOW, ink.SKY),
    butterfly: (ink.ORANGE, ink.PINK, ink.NAVY),
}
PICTURES = tuple(partial(animal, coat) for animal, coats in COATS.items() for coat in coats)
