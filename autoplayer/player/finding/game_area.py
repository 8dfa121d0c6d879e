"""The part of the desktop in which the game's buttons may be read and pressed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from autoplayer.devices import Frame, Screen, Shot, Window
from autoplayer.geometry import Point, Region

Windows = Callable[[], Sequence[Window]]
"""Front to back. Empty where the system tells of none."""

_MARGIN_SHARE, _LEAST_MARGIN_POINTS = 0.4, 160
_WINDOWS_TO_TRY = 3
_HALF_A_DIALOG_POINTS = 320  # Dialogs open in the middle of a window, and a browser's alert above that.


def window_at(windows: Windows, point: Point) -> Window | None:
    return next((each for each in windows() if each.area and each.area.holds(point)), None)


@dataclass(frozen=True)
class GameArea:
    screen: Screen
    windows: Windows
    window: Window | None
    """As it was when the board was found."""
    board: Region | None
    """None before the first board."""

    def region(self) -> Region | None:
        """The board's surroundings, and the places where dialogs open. None when the game's window has gone."""
        wanted, limits = self.surroundings, list(self.screen.areas())
        if self.window:
            shown = next((each.area for each in self.windows() if each.handle == self.window.handle), None)
            if shown is None:
                return None
            dialogs = Region(shown.x + shown.width // 2, shown.y, 1, 3 * shown.height // 4).grown(
                _HALF_A_DIALOG_POINTS, 0
            )
            wanted = wanted.joined(dialogs) if wanted and shown == self.window.area else shown
            limits = [part for limit in limits if (part := limit.overlap(shown))]
        parts = filter(None, (limit.overlap(wanted or limit) for limit in limits))
        return max(parts, key=lambda part: part.size, default=None)

    def grab(self) -> Shot | None:
        region = self.region()
        return self.screen.grab(region) if region else None

    def front_windows(self) -> list["GameArea"]:
        """Each as the game's area that it might be."""
        shown = [each for each in self.windows() if each.area and not each.owner]
        return [replace(self, window=each) for each in shown[:_WINDOWS_TO_TRY]]

    @property
    def surroundings(self) -> Region | None:
        board = self.board
        return board and board.grown(*(max(round(_MARGIN_SHARE * side), _LEAST_MARGIN_POINTS) for side in board[2:]))

    def cuts_off(self, point: Point) -> bool:
        """Whether the point lies below the game's window."""
        return self.window is not None and self.window.area is not None and point.y >= self.window.area.bottom

    def picture(self) -> Frame | None:
        """Of the board's place alone, since the rest of a browser's window shows tabs and addresses."""
        region = self.region()
        part = region and self.board and region.overlap(self.board)
        return self.screen.grab(part).frame if part and self.shows_at(Point(*map(int, part.centre))) else None

    def shows_at(self, point: Point) -> bool:
        """Whether the game's window or one of its dialogs is in front there."""
        if self.window is None:
            return True
        front = window_at(self.windows, point)
        if front is None or front.handle != self.window.handle:
            return front is not None and front.owner == self.window.handle
        return _first_word(front.title) == _first_word(self.window.title)  # Or a browser shows another tab.


def _first_word(title: str) -> list[str]:
    """The rest of a title may tell the level, the score or that the game is won."""
    return re.findall(r"[^\W\d_]+", title)[:1]
