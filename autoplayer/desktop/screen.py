"""The real screen: where to look for a board, and what is there."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from autoplayer.desktop.capture import Capture, open_capture
from autoplayer.desktop.system import require_capture_permission, require_window_list
from autoplayer.desktop.windows import WindowList, open_window_list
from autoplayer.desktop.windows.titles import Follower
from autoplayer.devices import Shot, Window
from autoplayer.errors import AutoplayerError, BadInput
from autoplayer.geometry import Region
from autoplayer.language import _


class DesktopScreen:
    """A `Screen` over every monitor, or over the user's window or region."""

    is_black = False
    """Only a phone can tell that it withholds its picture."""

    def __init__(self, capture: Capture, windows: WindowList, title: str | None, region: Region | None) -> None:
        self._capture = capture
        self._windows = windows
        self._follower = None if title is None else Follower(title)
        self._region = region

    def areas(self) -> list[Region]:
        areas = list(self._capture.layout().monitors)
        if self._region:
            monitors, areas = areas, _clip(areas, self._region)
            if not areas:
                raise BadInput(
                    _("the region {region} is off the screen; give one inside {monitors}").format(
                        region=self._region, monitors=" / ".join(map(str, monitors))
                    )
                )
        if self._follower:
            window = self._follower.find(self._windows.front_to_back())
            areas = _clip(areas, window.area) if window and window.area else []
        return areas

    def bring_to_front(self) -> None:
        """The window that the user named, which the terminal usually covers."""
        window = self._follower.find(self._windows.front_to_back()) if self._follower else None
        if window and window.area:
            self._windows.bring_to_front(window)

    def grab(self, area: Region) -> Shot:
        return self._capture.grab(area)

    def describe(self) -> str:
        """Where we looked, to follow the words "no board"."""
        places = []
        if self._region:
            places.append(_("in the region {region}").format(region=self._region))
        if self._follower:
            places.append(self._follower.describe(self._windows.front_to_back()))
        return _(", ").join(places) or _("on the screen")

    def windows(self) -> list[Window]:
        return self._windows.front_to_back()


@contextmanager
def open_screen(*, window: str | None = None, region: Region | None = None) -> Iterator[DesktopScreen]:
    """Look at every monitor, or only inside `region` and the window whose title holds `window`."""
    if window is not None and not window.strip():
        raise BadInput(_("the window title is blank; give part of the title of the game's window"))
    with open_capture() as capture, closing(open_window_list()) as windows:
        require_capture_permission()
        screen = DesktopScreen(capture, windows, window, region)
        screen.areas()  # A bad region or an ambiguous title is refused at once.
        yield screen


def display_problem() -> str | None:
    """Why a window cannot be found and captured on the user's own screen, or None if it can."""
    try:
        require_window_list()
        with open_screen() as screen:
            screen.grab(screen.areas()[0]._replace(width=1, height=1))
    except AutoplayerError as error:
        return str(error)
    return None


def _clip(areas: list[Region], limit: Region) -> list[Region]:
    """The parts of `areas` inside `limit`, the largest first."""
    parts = [part for area in areas if (part := area.overlap(limit))]
    return sorted(parts, key=lambda part: -part.size)
