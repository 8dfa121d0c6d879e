"""Monitors and their pixels, from mss wherever it works."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Protocol

import cv2
import mss
import numpy as np

from autoplayer.desktop.layout import Layout
from autoplayer.desktop.system import System, require_desktop, this_system, unscaled_coordinates
from autoplayer.devices import Frame, Shot
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Region
from autoplayer.language import _
from autoplayer.toolkit import no_display

MOST_MONITORS = 32
GRAB_FAILURES = (mss.ScreenShotError, AssertionError)
"""The second is how mss meets an X server that has gone."""


class Capture(Protocol):
    def layout(self) -> Layout:
        """The monitors as they are now."""

    def grab(self, area: Region) -> Shot:
        """Whatever part of `area` is off the desktop, as when a monitor was unplugged, comes out black."""

    def remarks(self) -> list[str]:
        """Sentences for the doctor's report."""


class MssCapture:
    """A connection to the screen that outlasts a change of monitors."""

    def __init__(self) -> None:
        self._mss = _connect()
        self._layout = _layout_of(self._mss)

    def close(self) -> None:
        _disconnect(self._mss)

    def layout(self) -> Layout:
        fresh = _connect()  # mss lists the monitors, and sizes its buffer, only once.
        if (layout := _layout_of(fresh)) != self._layout:
            self._mss, self._layout, fresh = fresh, layout, self._mss
        _disconnect(fresh)
        return layout

    def grab(self, area: Region) -> Shot:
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
            raise _cannot_capture(error) from error

    def remarks(self) -> list[str]:
        return list(self._mss.performance_status)

    def _pixels(self, area: Region) -> Frame:
        picture = self._mss.grab({"left": area.x, "top": area.y, "width": area.width, "height": area.height})
        return np.asarray(cv2.cvtColor(np.asarray(picture), cv2.COLOR_BGRA2BGR), np.uint8)


@contextmanager
def open_capture() -> Iterator[Capture]:
    require_desktop()
    if this_system() is System.WAYLAND:
        from autoplayer.desktop.wayland.sharing import shared_screen

        with shared_screen() as shared:
            yield shared
    else:
        with unscaled_coordinates(), closing(MssCapture()) as capture:
            yield capture


def _connect() -> mss.MSS:
    try:
        return mss.MSS()
    except (mss.ScreenShotError, OSError) as error:
        cause = _first_line(error)
        if this_system() is not System.X11:
            raise _cannot_capture(error) from error
        if "connect" in cause.lower() or "display" in cause.lower():
            raise no_display() from error
        raise BadEnvironment(
            _(
                "the screen cannot be opened ({cause}); use 24-bit colour, and install the XCB libraries"
                " (Debian, Ubuntu: apt install libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0)"
            ).format(cause=cause)
        ) from error


def _disconnect(connection: mss.MSS) -> None:
    with suppress(mss.ScreenShotError):  # The display closed first.
        connection.close()


def _layout_of(connection: mss.MSS) -> Layout:
    bounds, *listed = (Region(m["left"], m["top"], m["width"], m["height"]) for m in connection.monitors)
    if this_system() is System.MACOS:
        listed = _macos_monitors()
    # Mirrored monitors are listed twice, and an X server without RandR lists none.
    monitors = dict.fromkeys(part for monitor in listed if (part := monitor.overlap(bounds)))
    return Layout(bounds, tuple(monitors) or (bounds,))


def _macos_monitors() -> list[Region]:
    """mss swaps the width and height of a monitor that is turned by 90°, though macOS has swapped them already."""
    import Quartz

    _error, displays, count = Quartz.CGGetActiveDisplayList(MOST_MONITORS, None, None)
    boxes = [Quartz.CGDisplayBounds(display) for display in displays[:count]]
    return [Region(*map(int, (box.origin.x, box.origin.y, box.size.width, box.size.height))) for box in boxes]


def _cannot_capture(error: Exception) -> BadEnvironment:
    problem = _("the screen cannot be captured ({cause}); run this on an unlocked desktop")
    return BadEnvironment(problem.format(cause=_first_line(error)))


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(".")
