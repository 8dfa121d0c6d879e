"""The mouse under Wayland. The portal moves it, and the video tells where it is."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from autoplayer.desktop.wayland.portal import SharedMonitor
from autoplayer.desktop.wayland.sharing import SharedScreen, shared_screen
from autoplayer.devices import IN_A_CORNER
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Point
from autoplayer.language import _

LEFT_BUTTON, RIGHT_BUTTON = 0x110, 0x111
OUT_OF_SIGHT = Point(-32768, -32768)
"""Where the pointer counts as being while it is hidden, or on a monitor that is not shared."""
REPORT_SECONDS = 2.0
POLL_SECONDS = 0.002


class PortalPointer:
    is_touch = False

    def __init__(self, screen: SharedScreen) -> None:
        self._screen, self._portal = screen, screen.portal
        self._held: int | None = None

    def position(self) -> Point:
        for monitor, video in self._screen.videos.items():
            if cursor := video.cursor:
                return Point(
                    monitor.area.x + math.floor(cursor.x / self._screen.scale(monitor)),
                    monitor.area.y + math.floor(cursor.y / self._screen.scale(monitor)),
                )
        return OUT_OF_SIGHT

    def move(self, point: Point) -> None:
        monitor = next((each for each in self._screen.videos if each.area.holds(point)), None)
        if monitor is None or self.position() == point:
            return
        if self._screen.scale(monitor) == 1:
            with self._reported():
                self._portal.place_pointer(monitor, point.x - monitor.area.x, point.y - monitor.area.y)
        else:
            self._move_by_distance(monitor, point)

    def press(self, *, secondary: bool = False) -> None:
        self._held = RIGHT_BUTTON if secondary else LEFT_BUTTON
        self._portal.set_button(self._held, down=True)

    def release(self) -> None:
        if self._held and not self._portal.has_ended():  # The end of a session lets go by itself.
            self._portal.set_button(self._held, down=False)
        self._held = None

    def scroll(self, notches: int) -> None:
        self._portal.turn_wheel(notches)

    def wish_to_stop(self, position: Point) -> str | None:
        """Wayland tells no program of the keys that go to another, so Esc cannot serve."""
        if self._portal.has_ended():
            return _("screen sharing was switched off")
        return _(IN_A_CORNER) if self._screen.layout().in_corner(position) else None

    def _move_by_distance(self, monitor: SharedMonitor, point: Point) -> None:
        """On a scaled monitor GNOME reads a place in pixels, and the portal bounds it in points. Distances agree."""
        video, scale = self._screen.videos[monitor], self._screen.scale(monitor)
        if video.cursor is None:
            with self._reported():
                self._portal.place_pointer(monitor, monitor.area.width / 2, monitor.area.height / 2)
        if cursor := video.cursor:
            # The first whole pixel of the point, so that rounding cannot leave the pointer in the one before.
            x, y = math.ceil((point.x - monitor.area.x) * scale), math.ceil((point.y - monitor.area.y) * scale)
            with self._reported():
                self._portal.shift_pointer((x - cursor.x) / scale, (y - cursor.y) / scale)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        """A move is told with the next frame. Until then `position` would give the old place."""
        before, give_up = self.position(), time.monotonic() + REPORT_SECONDS
        yield
        while self.position() in (before, OUT_OF_SIGHT) and time.monotonic() < give_up:
            time.sleep(POLL_SECONDS)


@contextmanager
def open_portal_pointer() -> Iterator[PortalPointer]:
    with shared_screen() as screen:
        if not screen.portal.may_click:
            screen.portal.close()  # So that the next try asks again.
            raise BadEnvironment(
                _(
                    "the screen was shared without the mouse; start again, and switch on"
                    " 'Allow remote interaction' in the desktop's dialog"
                )
            )
        pointer = PortalPointer(screen)
        try:
            yield pointer
        finally:
            pointer.release()
