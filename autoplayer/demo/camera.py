"""Filming the game's window while the player looks at it."""

from collections.abc import Callable, Iterator, Sequence

import cv2
import numpy as np

from autoplayer.devices import Clock, Frame, Screen, Shot
from autoplayer.geometry import Point, Region

SECONDS_A_FRAME = 0.08
_MOST_FRAMES = 600
_ARROW = np.array([(0, 0), (0, 21), (5, 16), (9, 24), (12, 23), (8, 15), (15, 15)])


class Camera:
    """A screen that keeps a picture of the window at a steady rate. A capture has no pointer, so it draws one."""

    def __init__(self, screen: Screen, clock: Clock, pointer_at: Callable[[], Point], window: Region) -> None:
        self._screen, self._clock, self._pointer_at, self._window = screen, clock, pointer_at, window
        self._takes: list[tuple[Shot, Point]] = []
        self._next_at = clock.now()

    def areas(self) -> Sequence[Region]:
        return self._screen.areas()

    def grab(self, area: Region) -> Shot:
        if self._clock.now() >= self._next_at and len(self._takes) < _MOST_FRAMES:
            self._takes.append((self._screen.grab(self._window), self._pointer_at()))
            self._next_at = max(self._next_at + SECONDS_A_FRAME, self._clock.now())
        return self._screen.grab(area)

    def roll_on(self, seconds: float) -> None:
        for _ in range(round(seconds / SECONDS_A_FRAME)):
            self._clock.sleep(SECONDS_A_FRAME)
            self.grab(self._window)

    def frames(self) -> Iterator[Frame]:
        for shot, pointer in self._takes:
            frame, arrow = shot.frame.copy(), np.int32(_ARROW * shot.scale + shot.to_pixel(pointer))
            cv2.fillPoly(frame, [np.asarray(arrow)], (255, 255, 255), cv2.LINE_AA)
            cv2.polylines(frame, [np.asarray(arrow)], True, (30, 30, 30), 1, cv2.LINE_AA)
            yield frame
