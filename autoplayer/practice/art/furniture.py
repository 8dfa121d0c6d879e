"""The rest of a desktop: wallpaper with icons, a title bar, and another program's window."""

from functools import lru_cache

from PIL import Image

from autoplayer.devices import Frame
from autoplayer.practice.art import inks as ink
from autoplayer.practice.art.backdrops import as_frame, gradient
from autoplayer.practice.art.pen import Pen

# In points.
TITLE_HEIGHT = 26
TASKBAR_HEIGHT = 36
ICON_STEP = 78

ICONS = {"Home": ink.BLUE, "Music": ink.PINK, "Photos": ink.ORANGE, "Mail": ink.TEAL, "Bin": ink.SLATE}
NOTES = ("Shopping", "rice, tea and six eggs", "a present for the weekend", "stamps")


@lru_cache(maxsize=2)
def wallpaper(width: int, height: int, scale: float) -> Frame:
    pen = Pen(width, height, scale, oversampling=1)
    right, bottom = width / scale, height / scale
    for number, (name, colour) in enumerate(ICONS.items()):
        top = 20 + number * ICON_STEP
        pen.box(colour, 24, top, 68, top + 44, 10)
        pen.text(ink.WHITE, name[0], 46, top + 22, 24)
        pen.text(ink.WHITE, name, 46, top + 56, 12)
    pen.box("#1a2030", 0, bottom - TASKBAR_HEIGHT, right, bottom)
    pen.text(ink.SILVER, "Applications", 16, bottom - TASKBAR_HEIGHT / 2, 14, "lm")
    pen.text(ink.SILVER, "09:41", right - 16, bottom - TASKBAR_HEIGHT / 2, 14, "rm")
    return as_frame(Image.alpha_composite(gradient(("#2c3e5c", "#52718c"), width, height), pen.image()))


@lru_cache(maxsize=4)
def title_bar(title: str, width: int, scale: float) -> Frame:
    pen = Pen(width, round(TITLE_HEIGHT * scale), scale, oversampling=2)
    _title(pen, title, width / scale)
    return as_frame(pen.image())


@lru_cache(maxsize=2)
def notes(width: int, height: int, scale: float) -> Frame:
    pen = Pen(width, height, scale, oversampling=2)
    pen.box("#fbfbf7", 0, 0, width / scale, height / scale)
    _title(pen, "Notes", width / scale)
    for number, line in enumerate(NOTES):
        pen.text(ink.DARK, line, 16, TITLE_HEIGHT + 24 * (number + 1), 15, "lm")
    return as_frame(pen.image())


def _title(pen: Pen, title: str, width: float) -> None:
    pen.box("#e3e5ea", 0, 0, width, TITLE_HEIGHT)
    pen.text(ink.DARK, title, width / 2, TITLE_HEIGHT / 2, 13)
    pen.disc(ink.RED, width - 16, TITLE_HEIGHT / 2, 6)
