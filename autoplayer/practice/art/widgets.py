"""What the game draws besides tiles and scenery: text, buttons, dialogs, links and sparks."""

import math
from functools import lru_cache

from PIL import Image

from autoplayer.practice.art import inks as ink
from autoplayer.practice.art.pen import Pen, font
from autoplayer.practice.canvas import Sprite
from autoplayer.practice.layout import BUTTON_SIZE, HEADER_HEIGHT, PANEL_SIZE, Button
from autoplayer.practice.pages import ARROW, CHINESE_NEXT

TITLE = "autoplayer practice"
BUTTON_RADIUS = 10
BUTTON_COLOURS: dict[str, tuple[str, str]] = {
    Button.SHUFFLE: ("#f08a24", "#b85f10"),
    Button.NEXT: ("#2fa85a", "#1c7a3e"),
    Button.OK: ("#3c88ee", "#2560b4"),
}
CHINESE_NEXT_STROKES = (  # The font that comes with Pillow has no Chinese.
    *(((31, 8), (49, 8)), ((39, 8), (39, 26)), ((41, 14), (47, 18))),
    ((53, 16), (71, 16)),
    *(((79, 6), (81, 9)), ((89, 6), (87, 10)), ((77, 11), (91, 11)), ((75, 17), (93, 17))),
    *(((84, 11), (84, 17), (81, 22), (76, 26)), ((84, 17), (87, 22), (93, 26))),
)
SPARK_COLOURS = (ink.YELLOW, ink.WHITE, ink.PINK, ink.SKY, ink.ORANGE)


@lru_cache(maxsize=4)
def header(width: int, height: int, scale: float) -> Sprite:
    pen = Pen(width, height, scale, oversampling=2)
    middle = HEADER_HEIGHT / 2
    pen.box("#120e2c90", 0, 0, width / scale, HEADER_HEIGHT)
    pen.line(ink.YELLOW, 3, (22, middle + 7), (22, middle - 8), (42, middle - 8), (42, middle + 2))
    pen.disc(ink.PINK, 22, middle + 7, 5.5)
    pen.disc(ink.PINK, 42, middle + 2, 5.5)
    pen.text(ink.WHITE, "Lianliankan", 58, middle, 20, "lm", bold=0.4)
    return Sprite.of(pen.image())


@lru_cache(maxsize=128)
def label(words: str, pixels: int) -> Sprite:
    width = math.ceil(font(pixels).getlength(words)) + 4
    pen = Pen(width, 2 * pixels, oversampling=1)
    pen.text(ink.CREAM, words, width / 2, pixels, pixels)
    return Sprite.of(pen.image())


@lru_cache(maxsize=128)
def shout(words: str, pixels: int) -> Sprite:
    width = math.ceil(font(pixels).getlength(words)) + pixels
    pen = Pen(width, 2 * pixels, oversampling=1)
    pen.text(ink.DARK, words, width / 2, pixels, pixels, bold=pixels / 7)
    pen.text(ink.YELLOW, words, width / 2, pixels, pixels, bold=pixels / 30)
    return Sprite.of(pen.image())


@lru_cache(maxsize=32)
def button(words: str, scale: float) -> Sprite:
    width, height = BUTTON_SIZE
    face, side = BUTTON_COLOURS.get(words, BUTTON_COLOURS[Button.NEXT])
    pen = Pen(round(width * scale), round(height * scale), scale)
    pen.box(side, 0, 2, width, height, BUTTON_RADIUS)
    pen.box(face, 0, 0, width, height - 3, BUTTON_RADIUS)
    if words == ARROW:
        pen.star(ink.YELLOW, 36, 16, 10, 5, 5, 1)
        pen.line(ink.WHITE, 5, (56, 16), (82, 16))
        pen.polygon(ink.WHITE, (80, 6), (98, 16), (80, 26))
    elif words == CHINESE_NEXT:
        for stroke in CHINESE_NEXT_STROKES:
            pen.line(ink.WHITE, 2, *stroke)
    else:
        pen.text(ink.WHITE, words, width / 2, height / 2 - 2, 17, bold=0.4)
    return Sprite.of(pen.image())


@lru_cache(maxsize=4)
def panel(heading: str, detail: str, scale: float) -> Sprite:
    width, height = PANEL_SIZE
    pen = Pen(round(width * scale), round(height * scale), scale, oversampling=2)
    pen.box("#d9bfa3", 0, 4, width, height, 18)
    pen.box("#fffaf0", 0, 0, width, height - 5, 18)
    for x in (30, width - 30):
        pen.star("#ffb62e", x, 47, 11, 5.5, 5, 1.5)
    pen.text(ink.DARK, heading, width / 2, 46, 30, bold=0.6)
    pen.text(ink.SLATE, detail, width / 2, 84, 16)
    return Sprite.of(pen.image())


@lru_cache(maxsize=2)
def curtain(words: str, width: int, height: int, scale: float) -> Sprite:
    pen = Pen(width, height, oversampling=1)
    pen.box("#120e2cc0", 0, 0, width, height)
    pen.text(ink.WHITE, words, width / 2, height / 2, 44 * scale, bold=scale)
    return Sprite.of(pen.image())


@lru_cache(maxsize=256)
def beam(right: int, down: int, pitch: int, glow: bool) -> Sprite:
    """One straight part of a link: its wide glow, or its bright core."""
    thickness = 2 * max(1, round(pitch * (0.1 if glow else 0.04)))
    pen = Pen(right + thickness, down + thickness)
    pen.box("#ff9d2e" if glow else "#fffbe0", 0, 0, right + thickness, down + thickness, thickness / 2)
    return Sprite.of(pen.image())


@lru_cache(maxsize=64)
def spark(pixels: int, number: int) -> Sprite:
    pen = Pen(pixels, pixels, pixels / 100)
    pen.star(SPARK_COLOURS[number % len(SPARK_COLOURS)], 50, 50, 46, 14, 4, 3)
    return Sprite.of(pen.image())


@lru_cache(maxsize=2)
def shade(width: int, height: int) -> Sprite:
    return Sprite.of(Image.new("RGBA", (width, height), "#00000080"))
