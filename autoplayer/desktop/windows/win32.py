"""The windows of Microsoft Windows, from PyGetWindow, which comes with pyautogui."""

import ctypes
from contextlib import suppress

from autoplayer.desktop.system import windows_libraries
from autoplayer.devices import Window
from autoplayer.geometry import Region

GW_OWNER = 4
DWMWA_CLOAKED = 14


class Win32Windows:
    def front_to_back(self) -> list[Window]:
        import pygetwindow

        windows = []
        for window in pygetwindow.getAllWindows():
            with suppress(pygetwindow.PyGetWindowException):  # It closed while we asked.
                if title := window.title:
                    handle = window._hWnd
                    area = None if window.isMinimized or _is_cloaked(handle) else Region(*window.box)
                    windows.append(
                        Window(handle, title, area, windows_libraries().user32.GetWindow(handle, GW_OWNER) or None)
                    )
        return windows

    def bring_to_front(self, window: Window) -> None:
        windows_libraries().user32.SetForegroundWindow(window.handle)

    def close(self) -> None:
        pass


def _is_cloaked(handle: int) -> bool:
    """A window on another virtual desktop, or of a suspended app, is not minimised and yet does not show."""
    cloaked = ctypes.c_int()
    windows_libraries().dwmapi.DwmGetWindowAttribute(
        handle, DWMWA_CLOAKED, ctypes.byref(cloaked), ctypes.sizeof(cloaked)
    )
    return bool(cloaked.value)
