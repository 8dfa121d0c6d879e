"""Looking for boards until one can be played, behind our own window too."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

import autoplayer
from autoplayer import AutoplayerError, BadEnvironment, FoundBoard, Screenshot
from autoplayer.app.choices import Choices
from autoplayer.app.placement import covers
from autoplayer.app.widgets import Page
from autoplayer.devices import Shot
from autoplayer.geometry import Point, Region

_LOOK_EVERY_MILLISECONDS = 1500
_HIDE_EVERY_SECONDS = 5.0
_RIM_POINTS = 16


class Lookout:
    def __init__(
        self, page: Page, choices: Choices, tell: Callable[[list[FoundBoard], AutoplayerError | None], object]
    ) -> None:
        """`tell` gets the boards whenever they have changed, and the error if the desktop cannot be captured."""
        self._page, self._shell, self._choices, self._tell = page, page.shell, choices, tell
        self._number = 0  # Of the search in hand. The answers to earlier ones are dropped.
        self._last_seen: list[Screenshot] | None = None
        self._rim: bytes | None = None
        self._hidden_at = self._changed_at = 0.0

    def stop(self) -> None:
        self._number += 1

    def look_behind_the_window(self) -> None:
        self.stop()
        self._last_seen, self._rim, self._hidden_at = None, None, time.monotonic()
        self._shell.while_hidden(self._page, partial(self._look, self._number, hidden=True))

    def _look(self, number: int, *, hidden: bool = False) -> None:
        def capture() -> tuple[list[Screenshot], AutoplayerError | None]:
            controls = None if hidden else self._shell.controls
            try:
                return autoplayer.take_screenshots(region=self._choices.region, controls=controls), None
            except AutoplayerError as error:  # A phone may serve all the same.
                return [], error

        def captured(answer: tuple[list[Screenshot], AutoplayerError | None]) -> None:
            if number != self._number:
                return
            if hidden:
                self._shell.step_aside(self._choices.board_area)
            shots, error = answer
            self._shell.in_background(
                self._page, partial(self._read, shots), partial(self._found, number, hidden, error)
            )

        if number == self._number:
            self._shell.in_background(self._page, capture, captured)

    def _read(self, shots: list[Screenshot]) -> list[FoundBoard] | None:
        """None if nothing has changed since the last look."""
        for serial in autoplayer.phones() if self._choices.region is None else ():
            with suppress(BadEnvironment):  # The self-test tells what is wrong with a phone.
                shots = [*shots, *autoplayer.take_screenshots(device=serial)]
        before, self._last_seen = self._last_seen, shots
        unchanged = before is not None and len(before) == len(shots) and all(map(_shows_the_same, before, shots))
        return None if unchanged else autoplayer.find_boards(shots)

    def _found(self, number: int, hidden: bool, error: AutoplayerError | None, boards: list[FoundBoard] | None) -> None:
        if number != self._number:
            return
        best, place = next((board for board in boards or () if board.playable), None), self._shell.place
        may_hide_a_new_board = self._has_news_at_the_rim()
        if not hidden and (covers(place, best.area) if best and place else may_hide_a_new_board):
            self.look_behind_the_window()
            return
        if not (best or error):
            self._shell.later(self._page, _LOOK_EVERY_MILLISECONDS, partial(self._look, number))
        if boards is not None:
            self._tell(boards, error)

    def _has_news_at_the_rim(self) -> bool:
        """Whether what shows along the window's edge has changed since it last hid, and is still now."""
        place, now = self._shell.place, time.monotonic()
        before, self._rim = self._rim, place and _rim(place, self._last_seen or [])
        if before is not None and self._rim != before:
            self._changed_at = now
            return False
        if place is None or place.holds(Point(*self._page.winfo_pointerxy())):  # A click would fall through.
            return False
        return self._changed_at > self._hidden_at and now - self._hidden_at > _HIDE_EVERY_SECONDS


def _shows_the_same(first: Screenshot, second: Screenshot) -> bool:
    return np.array_equal(first.image, second.image)


def _rim(window: Region, screenshots: list[Screenshot]) -> bytes:
    """The pixels around the window."""
    parts = []
    for each in screenshots:
        if each.device is None and (around := window.grown(_RIM_POINTS, _RIM_POINTS).overlap(each.area)):
            rim = Shot(Shot(each.image, each.area).part(around).copy(), around)
            rim.part(window.overlap(around) or around)[:] = 0
            parts.append(rim.frame.tobytes())
    return b"".join(parts)
