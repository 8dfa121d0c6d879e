"""The screen and the pointer that the user asked for: the desktop's, or a phone's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from autoplayer.desktop.pointer import open_pointer
from autoplayer.desktop.screen import DesktopScreen, open_screen
from autoplayer.desktop.system import require_window_list
from autoplayer.devices import Pointer, WallClock
from autoplayer.errors import BadInput
from autoplayer.geometry import Region
from autoplayer.language import _

if TYPE_CHECKING:
    from autoplayer.desktop.android import Phone


def open_phone(serial: str, region: Region | None = None) -> "Phone":
    """An empty serial means the only device."""
    from autoplayer.desktop.android import Phone
    from autoplayer.desktop.android.adb import Adb

    return Phone(Adb(serial), WallClock(), region)


@contextmanager
def screen_of(device: str | None, window: str | None, region: Region | None) -> Iterator["DesktopScreen | Phone"]:
    if device is None:
        if window is not None:
            require_window_list()
        with open_screen(window=window, region=region) as screen:
            screen.bring_to_front()
            yield screen
    elif window:
        raise BadInput(_("a phone has no windows; give either --device or --window"))
    else:
        yield open_phone(device, region)


@contextmanager
def pointer_of(screen: "DesktopScreen | Phone") -> Iterator[Pointer]:
    if isinstance(screen, DesktopScreen):
        with open_pointer() as pointer:
            yield pointer
    else:
        yield screen
