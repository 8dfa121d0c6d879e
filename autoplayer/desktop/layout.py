"""Where the monitors are."""

from typing import NamedTuple

from autoplayer.geometry import Point, Region

CORNER_POINTS = 3
"""A hand that throws the mouse at a corner may leave it this far short."""


class Layout(NamedTuple):
    bounds: Region
    monitors: tuple[Region, ...]

    def in_corner(self, point: Point) -> bool:
        """A corner is where the mouse stops both ways, so the seam between two monitors is none."""
        steps = (-CORNER_POINTS, CORNER_POINTS)
        return (
            self._on_screen(point.x, point.y)
            and any(not self._on_screen(point.x + step, point.y) for step in steps)
            and any(not self._on_screen(point.x, point.y + step) for step in steps)
        )

    def _on_screen(self, x: int, y: int) -> bool:
        # macOS puts the pointer one point past the last row and column.
        return any(m.x <= x <= m.right and m.y <= y <= m.bottom for m in self.monitors)
