"""The one shared screen of this process, so that the user is asked once however often it is opened."""

import functools
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

import cv2
import numpy as np

from autoplayer.desktop.layout import Layout
from autoplayer.desktop.wayland import pipewire
from autoplayer.desktop.wayland.portal import Portal, SharedMonitor, sharing_has_ended
from autoplayer.devices import Shot, bounds, crop
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Region
from autoplayer.language import _


class SharedScreen:
    """A `Capture` of the monitors that the user chose to share."""

    def __init__(self) -> None:
        pipewire.library()  # Without it, asking the user would be in vain.
        self.videos: dict[SharedMonitor, pipewire.Video] = {}
        self._users = 0
        with ExitStack() as stack:
            self.portal = stack.enter_context(closing(Portal()))
            for monitor in self.portal.monitors:
                with self.portal.pipewire_remote() as remote:
                    self.videos[monitor] = stack.enter_context(closing(pipewire.Video(remote, monitor.node)))
            self._resources = stack.pop_all()

    def enter(self) -> None:
        self._users += 1
        try:
            for video in self.videos.values():
                if self._users == 1:
                    video.resume()
                with video.frame():  # The first brings the size of the picture and the pointer's place.
                    pass
        except BadEnvironment:
            self.portal.close()  # So that the next try asks for a new video.
            raise

    def leave(self) -> None:
        self._users -= 1
        if self._users:
            return
        if self.portal.is_remembered or self.portal.has_ended():
            self._resources.close()
        else:  # A new session would ask the user again.
            for video in self.videos.values():
                video.pause()

    def close_if_unused(self) -> None:
        if not self._users:
            self._resources.close()

    def layout(self) -> Layout:
        areas = tuple(dict.fromkeys(monitor.area for monitor in self.videos))
        return Layout(functools.reduce(Region.joined, areas), areas)

    def scale(self, monitor: SharedMonitor) -> float:
        """Pixels to a point."""
        return self.videos[monitor].size[0] / monitor.area.width

    def grab(self, area: Region) -> Shot:
        """Whatever part of `area` is off its monitor comes out black."""
        self.portal.require_running()
        monitor = max(self.videos, key=lambda each: part.size if (part := each.area.overlap(area)) else 0)
        on_monitor = area._replace(x=area.x - monitor.area.x, y=area.y - monitor.area.y)
        wanted = Region(*(round(points * self.scale(monitor)) for points in on_monitor))
        frame = np.zeros((wanted.height, wanted.width, 3), np.uint8)
        try:
            with self.videos[monitor].frame() as whole:
                if part := wanted.overlap(bounds(whole)):
                    place = crop(frame, part._replace(x=part.x - wanted.x, y=part.y - wanted.y))
                    place[:] = cv2.cvtColor(crop(whole, part), cv2.COLOR_BGRA2BGR)
        except BadEnvironment as error:  # GNOME ends the video of a monitor that changes, and not always the session.
            self.portal.close()
            raise sharing_has_ended() from error
        return Shot(frame, area)

    def remarks(self) -> list[str]:
        if self.portal.is_remembered:
            return [_("The desktop remembers your consent.")]
        return [_("The desktop will ask for your consent at each start.")]


_lock = threading.Lock()
_screen: SharedScreen | None = None


@contextmanager
def shared_screen() -> Iterator[SharedScreen]:
    """The video runs while anyone is inside this block."""
    global _screen
    with ExitStack() as stack:
        with _lock:
            if _screen and _screen.portal.has_ended():
                _screen.close_if_unused()
                _screen = None
            screen = _screen = _screen or SharedScreen()
            stack.callback(_leave, screen)
            screen.enter()
        yield screen


def _leave(screen: SharedScreen) -> None:
    with _lock:
        screen.leave()
