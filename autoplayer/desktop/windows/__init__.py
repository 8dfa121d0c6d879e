"""The windows on the desktop: a module for each system lists them, and `titles` picks one."""

from autoplayer.desktop.system import System, this_system
from autoplayer.desktop.windows.listing import NoWindows, WindowList
from autoplayer.desktop.windows.macos import QuartzWindows
from autoplayer.desktop.windows.win32 import Win32Windows
from autoplayer.desktop.windows.x11 import X11Windows

__all__ = ["WindowList", "open_window_list"]


def open_window_list() -> WindowList:
    lists: dict[System, type[WindowList]] = {
        System.WINDOWS: Win32Windows,
        System.MACOS: QuartzWindows,
        System.X11: X11Windows,
        System.WAYLAND: NoWindows,
    }
    return lists[this_system()]()
