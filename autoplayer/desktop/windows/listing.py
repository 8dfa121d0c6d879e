"""What each system tells of its windows."""

from typing import Protocol

from autoplayer.devices import Window


class WindowList(Protocol):
    def front_to_back(self) -> list[Window]:
        """The windows that have a title."""

    def bring_to_front(self, window: Window) -> None:
        """Ask for it. The system may refuse."""

    def close(self) -> None:
        """Give back whatever listing them took."""


class NoWindows:
    """Wayland tells of none. XWayland's list would lack the native windows that cover its own."""

    def front_to_back(self) -> list[Window]:
        return []

    def bring_to_front(self, window: Window) -> None:
        pass

    def close(self) -> None:
        pass
