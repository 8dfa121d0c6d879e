"""A pointer that can only tap."""

from abc import ABC, abstractmethod

from autoplayer.geometry import Point


class TouchPointer(ABC):
    is_touch = True
    _finger = Point(0, 0)

    @abstractmethod
    def tap(self, point: Point) -> None: ...

    def position(self) -> Point:
        return self._finger

    def move(self, point: Point) -> None:
        self._finger = point

    def press(self, *, secondary: bool = False) -> None:
        if not secondary:
            self.tap(self._finger)

    def release(self) -> None:  # noqa: B027
        """A tap lets go by itself."""

    def scroll(self, notches: int) -> None:  # noqa: B027
        """A swipe could move a tile or leave the app."""

    def wish_to_stop(self, position: Point) -> str | None:
        """Ctrl-C serves, or a program's `Controls`."""
        return None
