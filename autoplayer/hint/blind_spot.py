"""Keeping our own drawing of the board out of our own sight."""

import math
from collections import deque
from collections.abc import Sequence

from autoplayer.devices import Screen, Shot
from autoplayer.geometry import Point, Region

_PLACES_REMEMBERED = 4  # A window that is being dragged shows where it was a moment ago.


class BlindSpot:
    """A screen on which one window is black."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._places: deque[Region] = deque(maxlen=_PLACES_REMEMBERED)

    def cover(self, window: Region) -> None:
        self._places.append(window)

    def areas(self) -> Sequence[Region]:
        return self._screen.areas()

    def grab(self, area: Region) -> Shot:
        shot = self._screen.grab(area)
        for place in self._places:
            if part := place.overlap(area):
                left, top = shot.to_pixel(Point(part.x, part.y))
                right, bottom = shot.to_pixel(Point(part.right, part.bottom))
                shot.frame[int(top) : math.ceil(bottom), int(left) : math.ceil(right)] = 0
        return shot
