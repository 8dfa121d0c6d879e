"""The windows of macOS, from Quartz, which comes with pyautogui."""

from autoplayer.devices import Window
from autoplayer.geometry import Region

DOCK_LAYER = 20
"""Programs' windows lie below this, floating ones too. The Dock and the menu bar lie from here up."""


class QuartzWindows:
    def front_to_back(self) -> list[Window]:
        import Quartz

        # Only this list is in order, and only it is free of helpers that never show. It lacks minimised windows.
        wanted = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
        windows = []
        for info in Quartz.CGWindowListCopyWindowInfo(wanted, Quartz.kCGNullWindowID) or ():
            title = info.get("kCGWindowName") or info.get("kCGWindowOwnerName")
            if title and 0 <= info["kCGWindowLayer"] < DOCK_LAYER:
                area = Region(*(round(info["kCGWindowBounds"][key]) for key in ("X", "Y", "Width", "Height")))
                windows.append(Window(int(info["kCGWindowNumber"]), str(title), area))
        return windows

    def bring_to_front(self, window: Window) -> None:
        """macOS raises only whole programs, which could uncover other windows of a browser."""

    def close(self) -> None:
        pass
