"""The one shared screen of this process, so that the user is asked once however often it is opened."""

import functools
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

import cv2
import numpy as np

from autoplayer.desktop.layout import Layout
from autoplayer.desktop.wayland import pipewire
from autoplayer.desktop.wayland.portal import Portal, SharedMonitor
from autoplayer.devices import Shot, crop
from autoplayer.geometry import Region
from autoplayer.language import _


class SharedScreen:
    """A `Capture` of the monitors that the user chose to share."""

    def __init__(self, portal: Portal) -> None:
        self.portal = portal
        self.users = 0
        self.videos: dict[SharedMonitor, pipewire.Video] = {}
        with ExitStack() as stack:
            for monitor in portal.monitors:
                with portal.pipewire_remote() as remote:
                    video = stack.enter_context(closing(pipewire.Video(remote, monitor.node)))
                with video.frame():  # The first brings the size of the picture and the pointer's place.
                    self.videos[monitor] = video
            self.close = stack.pop_all().close

    def layout(self) -> Layout:
        areas = tuple(dict.fromkeys(monitor.area for monitor in self.videos))
        return Layout(functools.reduce(Region.joined, areas), areas)

    def scale(self, monitor: SharedMonitor) -> float:
        """Pixels to a point."""
        return self.videos[monitor].size[0] / monitor.area.width

    def grab(self, area: Region) -> Shot:
        """Whatever part of `area` is off its monitor comes out black."""
        self.portal.require_running()
        monitor = max(self.videos, key=lambda each: _size(each.area.overlap(area)))
        on_monitor = area._replace(x=area.x - monitor.area.x, y=area.y - monitor.area.y)
        wanted = Region(*(round(points * self.scale(monitor)) for points in on_monitor))
        frame = np.zeros((wanted.height, wanted.width, 3), np.uint8)
        with self.videos[monitor].frame() as whole:
            if part := wanted.overlap(Region(0, 0, whole.shape[1], whole.shape[0])):
                place = crop(frame, part._replace(x=part.x - wanted.x, y=part.y - wanted.y))
                place[:] = cv2.cvtColor(crop(whole, part), cv2.COLOR_BGRA2BGR)
        return Shot(frame, area)

    def remarks(self) -> list[str]:
        if self.portal.is_remembered:
            return [_("The desktop remembers your consent.")]
        return [_("The desktop will ask for your consent at each start.")]


_lock = threading.Lock()
_portal: Portal | None = None
_screen: SharedScreen | None = None


@contextmanager
def shared_screen() -> Iterator[SharedScreen]:
    """The video runs while anyone is inside this block."""
    global _portal, _screen
    pipewire.library()  # Without it, asking the user would be in vain.
    with _lock:
        if _portal is None or _portal.has_ended():
            _portal = Portal()
        if _screen is None or _screen.portal is not _portal or not _screen.users:
            _screen = SharedScreen(_portal)
        screen = _screen
        screen.users += 1
    try:
        yield screen
    finally:
        with _lock:
            screen.users -= 1
            if not screen.users:
                screen.close()
                if screen.portal.is_remembered:  # Otherwise it is kept, as the next session would ask again.
                    screen.portal.close()


def _size(region: Region | None) -> int:
    return region.width * region.height if region else 0
