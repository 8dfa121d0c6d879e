"""Finding the doctor's square in a capture and clicking it, the way that a tile is found and clicked.

The square is known by changing just when we change it. So its colour and size in the capture need not be known, and
no other program's picture is taken for it.
"""

import statistics
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from autoplayer.desktop.doctor.target import SIDE, Target
from autoplayer.desktop.system import ignored_clicks_remedy
from autoplayer.devices import Clock, Frame, Pointer, Shot
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Pixel, Point, Region
from autoplayer.language import _, marked

AIMS = ((0.5, 0.5), (0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8))
"""As shares of the square's side. They are spread out, so that a wrong scale shows as well as an offset."""
TOLERATED_POINTS = 2
FLIPS_TO_BE_SURE = 3
FLIPS_TO_GIVE_UP = 6
PATIENCE_SECONDS = 1.0
POLL_SECONDS = 0.001
LEAST_CHANGE = 96
"""Of 255 grey levels: black to white is more than this under night light or washed-out HDR."""
LEAST_FILL = 0.9

UNSEEN = marked(
    "the test window does not show in the capture; unlock the screen, close any full-screen program or window that"
    " stays on top, and if this is a remote desktop, keep its window open"
)

Result = TypeVar("Result")


class Measurement(NamedTuple):
    scale: float
    offset: Point
    """From where a click was aimed to where it landed, for the worst click."""
    latency_seconds: float


class Trial:
    def __init__(self, grab: Callable[[Region], Shot], pointer: Pointer, target: Target, clock: Clock) -> None:
        self._grab = grab
        self._pointer = pointer
        self._target = target
        self._clock = clock

    def run(self, monitor: Region) -> Measurement:
        self._target.show(monitor)
        shot, square = self._locate(monitor)
        corner, far = shot.to_point(Pixel(square.x, square.y)), shot.to_point(Pixel(square.right, square.bottom))
        area = Region(*corner, far.x - corner.x, far.y - corner.y)
        offsets, latencies = [], []
        for across, down in AIMS:
            aim = shot.to_point(Pixel(square.x + across * square.width, square.y + down * square.height))
            meant = Point(round(across * SIDE), round(down * SIDE))
            self._approach(aim, area)
            _offset(meant, self._target.pointer_place())  # If units differ, a click could land on any program.
            landed, seconds = self._click(area)
            offsets.append(_offset(meant, landed))
            latencies.append(seconds)
        return Measurement(shot.scale, max(offsets, key=_reach), statistics.median(latencies))

    def _locate(self, monitor: Region) -> tuple[Shot, Region]:
        sightings = []
        for _flip in range(FLIPS_TO_GIVE_UP):  # The first may be lost while the window fades in.
            shot = self._grab(monitor)
            self._target.flip()
            square = self._changed_square(shot)
            sightings.append(square)
            if square and sightings[-FLIPS_TO_BE_SURE:] == [square] * FLIPS_TO_BE_SURE:
                return shot, square
        raise BadEnvironment(_(UNSEEN))

    def _approach(self, aim: Point, area: Region) -> None:
        """Move to `aim`, and see that the square is still there and the pointer on it."""
        self._pointer.move(aim)
        before = self._grab(area)
        self._target.flip()
        if not self._changed_square(before):
            raise BadEnvironment(_(UNSEEN))
        if (position := self._pointer.position()) != aim:
            raise BadEnvironment(
                _(
                    "the pointer was sent to {aim} but is at {position}; keep your hand off the mouse, and {remedy}"
                ).format(aim=f"{aim.x},{aim.y}", position=f"{position.x},{position.y}", remedy=ignored_clicks_remedy())
            )

    def _click(self, area: Region) -> tuple[Point, float]:
        """Where the click landed, and how long its effect took to show."""
        before = self._grab(area)
        start = self._clock.now()
        self._pointer.press()
        self._pointer.release()
        landed = self._wait_for(self._target.take_click)
        if landed is None:
            raise BadEnvironment(
                _("the test window did not get our click; {remedy}").format(remedy=ignored_clicks_remedy())
            )
        if not self._changed_square(before):
            raise BadEnvironment(_(UNSEEN))
        return landed, self._clock.now() - start

    def _changed_square(self, before: Shot) -> Region | None:
        def look() -> Region | None:
            self._target.take_click()  # The window draws only while it handles events.
            return _square_between(before.frame, self._grab(before.area).frame)

        return self._wait_for(look)

    def _wait_for(self, look: Callable[[], Result | None]) -> Result | None:
        deadline = self._clock.now() + PATIENCE_SECONDS
        while (result := look()) is None and self._clock.now() < deadline:
            self._clock.sleep(POLL_SECONDS)
        return result


def _square_between(before: Frame, after: Frame) -> Region | None:
    """The one solid square of about the target's size in which two frames differ."""
    changed = cv2.cvtColor(cv2.absdiff(before, after), cv2.COLOR_BGR2GRAY) >= LEAST_CHANGE
    if not changed.any():
        return None
    patches = cv2.connectedComponentsWithStats(changed.astype(np.uint8))[2]
    squares = [
        Region(x, y, width, height)
        for x, y, width, height, pixels in patches[1:].tolist()
        if width >= SIDE // 2 and pixels >= LEAST_FILL * max(width, height) ** 2
    ]
    return squares[0] if len(squares) == 1 else None


def _offset(meant: Point, actual: Point) -> Point:
    offset = Point(actual.x - meant.x, actual.y - meant.y)
    if _reach(offset) > TOLERATED_POINTS:
        raise BadEnvironment(
            _(
                "the pointer lands {offset} points from what the capture shows; turn off any screen"
                " magnifier or compatibility setting that overrides Python's scaling, or set this monitor to 100%"
            ).format(offset=f"{offset.x:+},{offset.y:+}")
        )
    return offset


def _reach(offset: Point) -> int:
    return max(abs(offset.x), abs(offset.y))
