"""The scenery behind each theme."""

import math
from functools import lru_cache
from random import Random

import numpy as np
from PIL import Image, ImageColor

from autoplayer.devices import Frame
from autoplayer.practice.art.pen import Pen
from autoplayer.practice.settings import Theme

SKIES = {
    Theme.ORCHARD: ("#232058", "#51358c", "#b4589a", "#ffa584"),
    Theme.IVORY: ("#0d3f3c", "#17695a", "#1b7560", "#124f48"),
    Theme.MEADOW: ("#4aa8ea", "#9bd8f7", "#fdf2d0", "#fdf2d0"),
}
HILLS = {
    Theme.ORCHARD: ((0.72, "#8a4590"), (0.81, "#5a327a"), (0.91, "#33235a")),
    Theme.IVORY: ((0.62, "#17624f"), (0.76, "#115244"), (0.9, "#0c4038")),
    Theme.MEADOW: ((0.5, "#93b9dc"), (0.62, "#9fd58a"), (0.74, "#74c06c"), (0.88, "#4ea55d")),
}
"""The height of each ridge as a share of the picture, and its colour, from far to near."""


@lru_cache(maxsize=4)
def backdrop(theme: Theme, width: int, height: int) -> Frame:
    pen = Pen(width, height, height / 100, oversampling=2)
    right = 100 * width / height
    random = Random(theme.value)
    if theme is Theme.ORCHARD:
        for _ in range(70):
            size = random.uniform(0.25, 0.8)
            pen.star("#ffffffb0", random.uniform(0, right), random.uniform(9, 60), size, size / 2.5, 4)
        for colour, radius in (("#ffd9a020", 22), ("#ffd9a040", 17), ("#ffe3b0", 12)):
            pen.disc(colour, 0.68 * right, 68, radius)
    elif theme is Theme.MEADOW:
        pen.disc("#fff7c860", 0.8 * right, 26, 12)
        pen.disc("#fff7c8", 0.8 * right, 26, 8)
        for share in (0.08, 0.33, 0.58, 0.92):
            _cloud(pen, share * right, random.uniform(18, 40), random.uniform(3, 5))
    for level, colour in HILLS[theme]:
        phase, wave = random.uniform(0, math.tau), random.uniform(14, 24)
        ridge = [
            (x, 100 * level + 4 * math.sin(x / wave + phase) + 1.5 * math.sin(2.3 * x / wave))
            for x in range(math.ceil(right) + 1)
        ]
        pen.polygon(colour, *ridge, (right + 1, 101), (0, 101))
    for x, y in random.sample(ridge, len(ridge) // 14):
        _fir(pen, colour, x, y, random.uniform(4, 8))
    return as_frame(Image.alpha_composite(gradient(SKIES[theme], width, height), pen.image()))


def gradient(colours: tuple[str, ...], width: int, height: int) -> Image.Image:
    """From the first colour at the top to the last at the bottom."""
    stops = np.array([ImageColor.getcolor(colour, "RGBA") for colour in colours])
    places = np.linspace(0, len(colours) - 1, height)
    column = np.stack([np.interp(places, range(len(colours)), channel) for channel in stops.T], axis=1)
    return Image.fromarray(column[:, None].astype(np.uint8)).resize((width, height), Image.Resampling.NEAREST)


def as_frame(image: Image.Image) -> Frame:
    return np.ascontiguousarray(np.asarray(image)[..., 2::-1])


def _fir(pen: Pen, colour: str, x: float, ground: float, tall: float) -> None:
    pen.line(colour, tall / 9, (x, ground + 1), (x, ground - tall / 2))
    for tip, half in ((1, 0.16), (0.8, 0.23), (0.58, 0.3)):
        top, bottom = ground - tip * tall, ground - (tip - 1.5 * half) * tall
        pen.polygon(colour, (x, top), (x + half * tall, bottom), (x - half * tall, bottom), rounding=0.15)


def _cloud(pen: Pen, x: float, y: float, size: float) -> None:
    pen.box("#ffffffd0", x - 2.6 * size, y - size / 2, x + 2.6 * size, y + size, 0.75 * size)
    pen.disc("#ffffffd0", x - 0.7 * size, y - 0.5 * size, 1.25 * size)
    pen.disc("#ffffffd0", x + size, y - 0.3 * size, 0.9 * size)
