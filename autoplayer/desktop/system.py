"""What each operating system must allow before we can see and click, and what to say when it does not."""

import ctypes
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes
from enum import Enum
from typing import Any

from autoplayer.errors import BadEnvironment
from autoplayer.language import _
from autoplayer.toolkit import no_display

PER_MONITOR_AWARE_PROCESS = 2
PER_MONITOR_AWARE_THREAD = -3


class System(Enum):
    WINDOWS = "Windows"
    MACOS = "macOS"
    X11 = "X11"
    WAYLAND = "Wayland"


def this_system() -> System:
    wayland = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    unix = System.WAYLAND if wayland else System.X11
    return {"Windows": System.WINDOWS, "Darwin": System.MACOS}.get(platform.system(), unix)


def require_desktop() -> None:
    if this_system() is System.X11 and not os.environ.get("DISPLAY"):
        raise no_display()


def require_window_list() -> None:
    if this_system() is System.WAYLAND:
        raise BadEnvironment(no_window_list())


def no_window_list() -> str:
    return _("Wayland does not tell programs where windows are; leave out --window, or use --region in its place")


def require_capture_permission() -> None:
    _require_on_macos("ScreenCapture", _("Screen Recording"))


def require_pointer_permission() -> None:
    _require_on_macos("PostEvent", _("Accessibility"))


def _require_on_macos(access: str, setting: str) -> None:
    """Without a permission macOS raises nothing: it hides the windows, or drops the clicks."""
    if this_system() is not System.MACOS:
        return
    import Quartz

    granted = getattr(Quartz, f"CGPreflight{access}Access", lambda: True)  # Absent before macOS 10.15.
    if not granted():
        getattr(Quartz, f"CGRequest{access}Access")()  # Puts the terminal in the list that the user must tick.
        raise BadEnvironment(
            _(
                "macOS has not given the permission '{setting}'; allow your terminal under System Settings >"
                " Privacy & Security > {setting}, then restart the terminal"
            ).format(setting=setting)
        )


def windows_libraries() -> Any:
    return ctypes.windll  # type: ignore[attr-defined, unused-ignore]


def require_unlocked() -> None:
    """A locked Windows refuses to tell where the pointer is, and pyautogui then gives the top left corner."""
    if this_system() is System.WINDOWS and not windows_libraries().user32.GetCursorPos(ctypes.byref(wintypes.POINT())):
        raise BadEnvironment(
            _("the screen is locked; unlock it, and switch off the automatic lock while the bot plays")
        )


def ignored_clicks_remedy() -> str:
    """The likely cure when the pointer does not arrive, or nothing reacts to it."""
    if this_system() is System.WINDOWS:
        return _("if the game runs as administrator, start autoplayer or its terminal with 'Run as administrator' too")
    if this_system() is System.MACOS:
        return _("allow your terminal under System Settings > Privacy & Security > Accessibility, then restart it")
    return _(
        "close whatever holds the mouse, such as an open menu, a screen locker or a virtual machine's mouse integration"
    )


def how_to_stop() -> str:
    """A sentence for the user, since the ways differ between systems."""
    if this_system() is System.WAYLAND:
        return _("To stop the bot, push the mouse into a corner of the screen, or switch off screen sharing.")
    return _("To stop the bot, press Esc, or push the mouse into a corner of the screen.")


@contextmanager
def unscaled_coordinates() -> Iterator[None]:
    """Have Windows give monitors, windows and the pointer in the real pixels that a capture holds.

    A process chooses its DPI awareness once, and importing pyautogui chooses one that is wrong on a monitor of
    another scale. So we choose first, and overrule it for this thread in case the program around us was quicker.
    """
    if this_system() is not System.WINDOWS:
        yield
        return
    libraries = windows_libraries()
    libraries.shcore.SetProcessDpiAwareness(PER_MONITOR_AWARE_PROCESS)
    # It is absent before Windows 10 version 1607.
    set_awareness: Any = getattr(libraries.user32, "SetThreadDpiAwarenessContext", lambda _awareness: 0)
    set_awareness.argtypes, set_awareness.restype = [ctypes.c_ssize_t], ctypes.c_ssize_t
    previous = set_awareness(PER_MONITOR_AWARE_THREAD)
    try:
        yield
    finally:
        set_awareness(previous)


@contextmanager
def environment(variables: dict[str, str]) -> Iterator[None]:
    """Set variables for a while, as to point this process and its children at another display."""
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
