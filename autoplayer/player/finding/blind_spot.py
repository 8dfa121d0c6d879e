"""Keeping the caller's own window, which may show a drawing of the board, out of sight."""

from collections.abc import Sequence

from autoplayer.devices import Screen, Shot
from autoplayer.geometry import Region
from autoplayer.player.controls import Controls


class BlindSpot:
    """A screen that is black where the controls keep us out."""

    def __init__(self, screen: Screen, controls: Controls) -> None:
        self._screen, self._controls = screen, controls

    def areas(self) -> Sequence[Region]:
        return self._screen.areas()

    def grab(self, area: Region) -> Shot:
        shot = self._screen.grab(area)
        for place in self._controls.kept_out:
            if part := place.overlap(shot.area):
                shot.part(part)[:] = 0
        return shot
