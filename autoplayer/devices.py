"""What the player needs of the world, so that one loop drives a desktop or a game in memory."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from autoplayer.geometry import Pixel, Point, Region
from autoplayer.language import marked

Frame = NDArray[np.uint8]
"""A picture as OpenCV holds it: rows, columns, then blue, green and red."""


IN_A_CORNER = marked("the mouse is in a corner of the screen")


def crop(frame: Frame, region: Region) -> Frame:
    x, y, width, height = region
    return frame[y : y + height, x : x + width]


def bounds(frame: Frame) -> Region:
    return Region(0, 0, frame.shape[1], frame.shape[0])


@dataclass(frozen=True, eq=False)
class Shot:
    """A frame and the part of the desktop that it shows. The one place where pixels become points."""

    frame: Frame
    area: Region

    @property
    def scale(self) -> float:
        """Pixels to a point, as measured: 2 on a Retina display."""
        return float(self.frame.shape[1] / self.area.width)

    def to_point(self, pixel: Pixel) -> Point:
        return Point(self.area.x + math.floor(pixel.x / self.scale), self.area.y + math.floor(pixel.y / self.scale))

    def to_pixel(self, point: Point) -> Pixel:
        return Pixel((point.x - self.area.x) * self.scale, (point.y - self.area.y) * self.scale)

    def part(self, region: Region) -> Frame:
        """The pixels of a region that lies inside the area. They are a view, not a copy."""
        left, top = self.to_pixel(Point(region.x, region.y))
        right, bottom = self.to_pixel(Point(region.right, region.bottom))
        return self.frame[int(top) : math.ceil(bottom), int(left) : math.ceil(right)]


class Window(NamedTuple):
    handle: int
    title: str
    area: Region | None
    """None while it is minimised or on another workspace."""
    owner: int | None = None
    """For a dialog, the handle of the window that it belongs to."""


class Screen(Protocol):
    def areas(self) -> Sequence[Region]:
        """Where a board may be just now: each monitor, or the user's window or region. None spans two monitors."""

    def grab(self, area: Region) -> Shot:
        """Capture `area`, which lies inside one that `areas` gave. The caller may keep the frame."""


class Pointer(Protocol):
    is_touch: bool
    """It only taps: it lights nothing by lying on it, and has no second button."""

    def position(self) -> Point: ...

    def move(self, point: Point) -> None: ...

    def press(self, *, secondary: bool = False) -> None:
        """Press the main button, or the other one, which some games need to drop a selection."""

    def release(self) -> None:
        """Let go of whichever button is down, wherever the pointer is."""

    def scroll(self, notches: int) -> None:
        """Turn the wheel, so that what lies further down comes into sight. Negative turns it the other way."""

    def wish_to_stop(self, position: Point) -> str | None:
        """How a person is asking the bot to stop just now, if one is. The pointer is at `position`."""


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since any fixed moment."""

    def sleep(self, seconds: float) -> None: ...


class WallClock:
    def now(self) -> float:
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
