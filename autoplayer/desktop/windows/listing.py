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
