"""Steering a run from another thread."""

import time
from collections.abc import Sequence

from autoplayer.errors import BadInput
from autoplayer.geometry import Region
from autoplayer.language import _

_TRAIL_SECONDS = 0.3  # A window that is being dragged still shows where it was a moment ago.


class Controls:
    """Any thread may use these while `play` or `hint` runs in another."""

    def __init__(self) -> None:
        self.pace_seconds: float | None = None
        """The least time for each pair from now on. None keeps what the run began with."""
        self.is_paused = self.is_stopped = False
        self._place: Region | None = None
        self._trail: list[tuple[Region, float]] = []

    def pause(self) -> None:
        self.is_paused = True

    def resume(self) -> None:
        self.is_paused = False

    def stop(self) -> None:
        self.is_stopped = True

    def keep_out(self, region: Sequence[int] | None) -> None:
        """Say where on the desktop the caller's own window is. Nothing there is read or clicked."""
        if region is not None and len(region) != len(Region._fields):
            raise BadInput(_("the region {region} is not left, top, width and height").format(region=region))
        place, now = None if region is None else Region(*region), time.monotonic()
        if self._place and self._place != place:
            self._trail = [*(each for each in self._trail if each[1] > now), (self._place, now + _TRAIL_SECONDS)]
        self._place = place

    @property
    def kept_out(self) -> list[Region]:
        place, now = self._place, time.monotonic()
        return [*filter(None, [place]), *(region for region, until in self._trail if until > now)]
