"""Pressing the controls that the user named: shuffle, OK, next level."""

from autoplayer.devices import Frame
from autoplayer.geometry import Point, Region
from autoplayer.player.table import Table
from autoplayer.vision.controls import find_control

PRESS_EVERY_SECONDS = 1.5
_GAP_SECONDS = 0.05
_SLACK_POINTS = 4


class Buttons:
    """Takes the controls in turn, so that one that is always in sight does not crowd out the others."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._waiting = list(enumerate(table.options.controls, 1))

    def press(self, *, over: Region | None, only_over: bool = False) -> bool:
        """Press one control that is in sight. One that lies `over` the board is a dialog's, and goes first."""
        table = self._table
        if not self._waiting:
            return False
        with table.hand.thinking():
            shots = [table.screen.grab(area) for area in table.screen.areas()]
            found = [
                (index, shot, shot.to_point(pixel))
                for index, (_, picture) in enumerate(self._waiting)
                for shot in shots
                if (pixel := find_control(shot.frame, picture))
            ]
        inside = [each for each in found if over and over.holds(each[2])]
        for index, shot, point in inside if inside or only_over else found:
            number, picture = self._waiting[index]
            if self._is_still_there(picture, point, shot.area, shot.scale):
                self._waiting.append(self._waiting.pop(index))
                table.say(f"Pressing control {number}.")
                table.hand.move(point)
                table.clock.sleep(_GAP_SECONDS)
                table.hand.click(_GAP_SECONDS)
                return True
        return False

    def _is_still_there(self, picture: Frame, centre: Point, within: Region, scale: float) -> bool:
        height, width = (round(side / scale) + 2 * _SLACK_POINTS for side in picture.shape[:2])
        area = Region(centre.x - width // 2, centre.y - height // 2, width, height).overlap(within) or within
        return find_control(self._table.screen.grab(area).frame, picture) is not None
