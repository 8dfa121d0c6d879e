"""Monitors and their pixels, from mss."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

import cv2
import mss
import numpy as np

from autoplayer.desktop.system import System, require_desktop, this_system, unscaled_coordinates
from autoplayer.devices import Frame, Shot
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Region
from autoplayer.toolkit import no_display

GRAB_FAILURES = (mss.ScreenShotError, AssertionError)
"""The second is how mss meets an X server that has gone."""


class Layout(NamedTuple):
    bounds: Region
    monitors: tuple[Region, ...]


class Capture:
    """A connection to the screen that outlasts a change of monitors."""

    def __init__(self) -> None:
        self._mss = _connect()
        self._layout = _layout_of(self._mss)

    def close(self) -> None:
        _disconnect(self._mss)

    def layout(self) -> Layout:
        """The monitors as they are now."""
        fresh = _connect()  # mss lists the monitors, and sizes its buffer, only once.
        if (layout := _layout_of(fresh)) != self._layout:
            self._mss, self._layout, fresh = fresh, layout, self._mss
        _disconnect(fresh)
        return layout

    def grab(self, area: Region) -> Shot:
        """Whatever part of `area` is off the desktop, as when a monitor was unplugged, comes out black."""
        try:
            return Shot(self._pixels(area), area)
        except GRAB_FAILURES:
            visible = area.overlap(self.layout().bounds)
        try:
            frame = np.zeros((area.height, area.width, 3), np.uint8)
            if visible:
                left, top = visible.x - area.x, visible.y - area.y
                place = frame[top : top + visible.height, left : left + visible.width]
                place[:] = cv2.resize(self._pixels(visible), (visible.width, visible.height))
            return Shot(frame, area)
        except GRAB_FAILURES as error:
            remedy = "log in with Xorg (X11), not Wayland" if this_system() is System.X11 else "unlock the screen"
            raise BadEnvironment(f"the screen cannot be captured ({_first_line(error)}); {remedy}") from error

    def remarks(self) -> list[str]:
        """What mss has to say about its speed."""
        return list(self._mss.performance_status)

    def _pixels(self, area: Region) -> Frame:
        picture = self._mss.grab({"left": area.x, "top": area.y, "width": area.width, "height": area.height})
        return np.asarray(cv2.cvtColor(np.asarray(picture), cv2.COLOR_BGRA2BGR), np.uint8)


@contextmanager
def open_capture() -> Iterator[Capture]:
    require_desktop()
    with unscaled_coordinates(), closing(Capture()) as capture:
        yield capture


def _connect() -> mss.MSS:
    try:
        return mss.MSS()
    except (mss.ScreenShotError, OSError) as error:
        cause = _first_line(error)
        if this_system() is not System.X11:
            raise BadEnvironment(f"the screen cannot be opened ({cause}); run this on an unlocked desktop") from error
        if "connect" in cause.lower() or "display" in cause.lower():
            raise no_display() from error
        raise BadEnvironment(
            f"the screen cannot be opened ({cause}); it takes 24-bit colour and the XCB libraries"
            " (Debian, Ubuntu: apt install libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0)"
        ) from error


def _disconnect(connection: mss.MSS) -> None:
    with suppress(mss.ScreenShotError):  # The display closed first.
        connection.close()


def _layout_of(connection: mss.MSS) -> Layout:
    bounds, *listed = (Region(m["left"], m["top"], m["width"], m["height"]) for m in connection.monitors)
    # Mirrored monitors are listed twice, and an X server without RandR lists none.
    monitors = dict.fromkeys(part for monitor in listed if (part := monitor.overlap(bounds)))
    return Layout(bounds, tuple(monitors) or (bounds,))


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(".")
