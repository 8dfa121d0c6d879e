"""Smooth shapes on a transparent sheet, in whatever units suit the drawing."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

Spot = tuple[float, float]

CLEAR = "#00000000"
"""Shapes replace what is under them, so this ink erases."""
OVERSAMPLING = 4
CURVE_STEPS = 48


class Pen:
    """Draws on `width` by `height` pixels, `unit` pixels to a unit. Angles are degrees, clockwise from the right."""

    def __init__(self, width: int, height: int, unit: float = 1, oversampling: int = OVERSAMPLING) -> None:
        self._oversampling = oversampling
        self._unit = unit * oversampling
        self._sheet = Image.new("RGBA", (width * oversampling, height * oversampling))
        self._draw = ImageDraw.Draw(self._sheet)

    def image(self) -> Image.Image:
        return self._sheet.reduce(self._oversampling)

    def polygon(self, ink: str, *spots: Spot, rounding: float = 0) -> None:
        self._draw.polygon(self._scaled(spots), ink)
        if rounding:
            self.line(ink, 2 * rounding, *spots, spots[0])

    def line(self, ink: str, width: float, *spots: Spot) -> None:
        self._draw.line(self._scaled(spots), ink, round(width * self._unit))
        for x, y in spots:
            self.disc(ink, x, y, width / 2)

    def disc(self, ink: str, x: float, y: float, radius: float) -> None:
        self._draw.ellipse(self._bounds(x - radius, y - radius, x + radius, y + radius), ink)

    def oval(self, ink: str, x: float, y: float, across: float, down: float, tilt: float = 0) -> None:
        cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
        rim = curve(0, 0, across, down, 0, 360)
        self.polygon(ink, *((x + u * cos - v * sin, y + u * sin + v * cos) for u, v in rim))

    def box(self, ink: str, left: float, top: float, right: float, bottom: float, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._bounds(left, top, right, bottom), round(radius * self._unit), ink)

    def arc(self, ink: str, width: float, x: float, y: float, radius: float, start: float, end: float) -> None:
        self.line(ink, width, *curve(x, y, radius, radius, start, end))

    def star(self, ink: str, x: float, y: float, outer: float, inner: float, tips: int, rounding: float = 0) -> None:
        corners = zip(ring(x, y, outer, tips), ring(x, y, inner, tips, 180 / tips), strict=True)
        self.polygon(ink, *(spot for pair in corners for spot in pair), rounding=rounding)

    def text(self, ink: str, words: str, x: float, y: float, size: float, anchor: str = "mm", bold: float = 0) -> None:
        typeface, stroke = font(round(size * self._unit)), bold * self._unit
        self._draw.text((x * self._unit, y * self._unit), words, ink, typeface, anchor, stroke_width=stroke)

    def _scaled(self, spots: Sequence[Spot]) -> list[Spot]:
        return [(x * self._unit, y * self._unit) for x, y in spots]

    def _bounds(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        x, y = round(left * self._unit), round(top * self._unit)
        return x, y, max(x, round(right * self._unit) - 1), max(y, round(bottom * self._unit) - 1)


@lru_cache(maxsize=32)
def font(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(pixels)


def curve(x: float, y: float, across: float, down: float, start: float, end: float) -> list[Spot]:
    """Part of an ellipse's rim."""
    angles = (math.radians(start + (end - start) * step / CURVE_STEPS) for step in range(CURVE_STEPS + 1))
    return [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


def ring(x: float, y: float, radius: float, count: int, turn: float = 0) -> list[Spot]:
    """Spots evenly around a circle, from the top."""
    angles = (math.radians(turn + 360 * step / count) for step in range(count))
    return [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]
