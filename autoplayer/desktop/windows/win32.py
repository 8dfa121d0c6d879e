"""The windows of Microsoft Windows, from PyGetWindow, which comes with pyautogui."""

from contextlib import suppress

from autoplayer.devices import Window
from autoplayer.geometry import Region


class Win32Windows:
    def front_to_back(self) -> list[Window]:
        import pygetwindow

        windows = []
        for window in pygetwindow.getAllWindows():
            with suppress(pygetwindow.PyGetWindowException):  # It closed while we asked.
                if title := window.title:
                    windows.append(Window(window._hWnd, title, None if window.isMinimized else Region(*window.box)))
        return windows

    def close(self) -> None:
        pass
