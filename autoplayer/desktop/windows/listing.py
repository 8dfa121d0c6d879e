"""What each system tells of its windows."""

from typing import NamedTuple, Protocol

from autoplayer.geometry import Region


class Window(NamedTuple):
    handle: int
    title: str
    area: Region | None
    """None while it is minimised or on another workspace."""
    dialog: bool = False


class WindowList(Protocol):
    def front_to_back(self) -> list[Window]:
        """The windows that have a title."""

    def close(self) -> None:
        """Give back whatever listing them took."""
