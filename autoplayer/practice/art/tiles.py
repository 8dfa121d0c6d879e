"""A tile: a theme's picture on that theme's face, in each state that a tile can be in."""

from collections.abc import Callable
from enum import Enum
from functools import lru_cache, partial
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image, ImageEnhance

from autoplayer.game.board import OBSTACLE
from autoplayer.practice.art import inks as ink
from autoplayer.practice.art import ivory, meadow, orchard
from autoplayer.practice.art.pen import Pen, ring
from autoplayer.practice.canvas import Sprite
from autoplayer.practice.settings import BACK, Theme

Picture = Callable[[Pen], None]

MASTER_PIXELS = 200
"""Each picture is drawn once at this size, and scaled from that."""
OUTLINE_PIXELS = 11
PICTURE_SHARE = {Theme.ORCHARD: 0.72, Theme.IVORY: 0.78, Theme.MEADOW: 0.92}


class Look(Enum):
    """The colours of a face, its rim and its side."""

    PLAIN = ("#fffaf0", "#ffffff", "#d9bfa3")
    SELECTED = ("#ffe27d", "#ffb224", "#d98512")
    HOVERED = ("#e0f1ff", "#ffffff", "#a9c3dd")
    HINTED = ("#d2fbd9", "#38d070", "#249950")
    GREY = ("#b4b4b4", "#bcbcbc", "#8a8a8a")


def flower(colour: str, petals: int, pen: Pen) -> None:
    pen.disc("#c9efc0", 50, 50, 45)
    for number, (x, y) in enumerate(ring(50, 50, 21, petals)):
        pen.oval(colour, x, y, 9 + 16 / petals, 18, 360 * number / petals)
    pen.disc(ink.YELLOW, 50, 50, 10)


def moon(shadow_x: float, shadow_radius: float, pen: Pen) -> None:
    pen.disc(ink.NAVY, 50, 50, 45)
    pen.disc("#ffe98f", 50, 50, 27)
    pen.disc(ink.NAVY, shadow_x, 50, shadow_radius)


def back(pen: Pen) -> None:
    pen.box(ink.NAVY, 8, 8, 92, 92, 10)
    pen.star(ink.SKY, 50, 50, 34, 14, 4, 2)


GROUP_PICTURES = (
    *(partial(flower, *sort) for sort in ((ink.RED, 4), (ink.PURPLE, 5), (ink.BLUE, 6), (ink.ORANGE, 3))),
    *(partial(moon, *shadow) for shadow in ((35, 27), (65, 27), (50, 17), (50, 0))),
)
PICTURES: dict[Theme, tuple[Picture, ...]] = {
    Theme.ORCHARD: (*orchard.PICTURES, *GROUP_PICTURES),
    Theme.IVORY: (*ivory.PICTURES, *GROUP_PICTURES),
    Theme.MEADOW: (*meadow.PICTURES, *GROUP_PICTURES),
}


@lru_cache(maxsize=512)
def tile(theme: Theme, kind: int, look: Look, width: int, height: int) -> Sprite:
    """A sprite of one whole cell."""
    if kind == OBSTACLE:
        return Sprite.of(_wall(width, height))
    image = _face(theme, look, width, height).copy()
    side = round(width * PICTURE_SHARE[theme])
    picture = _picture(theme, kind).resize((side, side), Image.Resampling.HAMMING)
    if look is Look.GREY:
        picture = ImageEnhance.Color(picture).enhance(0.15)
    lift = 0 if theme is Theme.MEADOW else round(width * 0.04)
    image.alpha_composite(picture, ((width - side) // 2, (height - side) // 2 - lift))
    return Sprite.of(image)


@lru_cache(maxsize=64)
def _face(theme: Theme, look: Look, width: int, height: int) -> Image.Image:
    pen = Pen(width, height, width / 100)
    bottom = 100 * height / width
    face, rim, side = look.value
    if theme is Theme.MEADOW:
        if look is not Look.PLAIN:
            pen.box(rim, 1, 1, 99, bottom - 1, 24)
            pen.box(f"{face}c8", 5, 5, 95, bottom - 5, 20)
        return pen.image()
    gap, radius = (3, 17) if theme is Theme.ORCHARD else (1, 10)
    pen.box("#14082850", gap, gap + 6, 100 - gap, bottom, radius + 2)
    pen.box(side, gap, gap + 4, 100 - gap, bottom - gap, radius)
    pen.box(rim, gap, gap, 100 - gap, bottom - gap - 7, radius)
    pen.box(face, gap + 4, gap + 4, 96 - gap, bottom - gap - 10, radius - 4)
    return pen.image()


@lru_cache(maxsize=sum(map(len, PICTURES.values())))
def _picture(theme: Theme, kind: int) -> Image.Image:
    pen = Pen(MASTER_PIXELS, MASTER_PIXELS, MASTER_PIXELS / 100, oversampling=1)
    (back if kind == BACK else PICTURES[theme][kind - 1])(pen)
    picture = pen.image()
    if theme is Theme.IVORY:
        return picture
    round_brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (OUTLINE_PIXELS, OUTLINE_PIXELS))
    outlined = Image.new("RGBA", picture.size, ink.DARK)
    outlined.putalpha(Image.fromarray(cv2.dilate(np.asarray(picture.getchannel("A")), round_brush)))
    outlined.alpha_composite(picture)
    return outlined


def _wall(width: int, height: int) -> Image.Image:
    pen = Pen(width, height, width / 100)
    course = (100 * height / width - 10) / 3
    pen.box("#3d4356", 2, 2, 98, 3 * course + 8, 8)
    for row, joints in enumerate(((5, 50, 95), (5, 28, 72, 95), (5, 50, 95))):
        for left, right in pairwise(joints):
            pen.box(ink.SLATE, left + 2, 7 + row * course, right - 2, 3 + (row + 1) * course, 4)
    return pen.image()
