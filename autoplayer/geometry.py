"""Places on a screen and in a picture. They differ under display scaling, so their types do too."""

from typing import NamedTuple


class Pixel(NamedTuple):
    """A place in a picture. Pixel (0, 0) covers 0 to 1 each way, so its centre is (0.5, 0.5)."""

    x: float
    y: float


class Point(NamedTuple):
    """A place on the desktop, in the units that the pointer moves in."""

    x: int
    y: int


class Region(NamedTuple):
    """A rectangle: of points on a desktop, or of pixels in a picture."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> Pixel:
        return Pixel(self.x + self.width / 2, self.y + self.height / 2)

    def grown(self, across: int, down: int) -> "Region":
        """By so much on each side."""
        return Region(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def joined(self, other: "Region") -> "Region":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Region(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def holds(self, point: Point) -> bool:
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def overlap(self, other: "Region") -> "Region | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Region(x, y, right - x, bottom - y) if right > x and bottom > y else None

    def __str__(self) -> str:
        return f"{self.x},{self.y},{self.width},{self.height}"
