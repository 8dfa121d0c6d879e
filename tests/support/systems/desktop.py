"""What the simulated systems share: monitors with pictures, a mouse and windows."""

import importlib
import platform
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pytest

from autoplayer.geometry import Point, Region

PER_SYSTEM_MODULES = ("pyautogui", "pygetwindow", "mss.windows", "mss.darwin")
NOT_TO_BE_FOOLED = ("ctypes.util", "ctypes.wintypes", "pyrect")
"""What those import, and the rest of the tests go on using."""
WALLPAPER = 90


@dataclass
class Monitor:
    area: Region
    """In the system's own units: pixels on Windows, points on macOS."""
    scale: float = 1
    degrees: float = 0
    """How far it is turned. The area is that of the turned monitor."""


@dataclass
class OpenWindow:
    title: str
    area: Region
    minimised: bool = False
    cloaked: bool = False
    owner: "OpenWindow | None" = None


class Desktop:
    escape_down = False

    def __init__(self, *monitors):
        self.monitors = list(monitors)
        self.windows = []
        self.painted = {}
        """Colours by region, the last on top."""
        self.pointer = Point(50, 50)
        self.buttons_down = set()
        self.clicks = []

    @property
    def bounds(self):
        areas = [monitor.area for monitor in self.monitors]
        x, y = min(area.x for area in areas), min(area.y for area in areas)
        return Region(x, y, max(area.right for area in areas) - x, max(area.bottom for area in areas) - y)

    def monitor_at(self, point):
        return next((monitor for monitor in self.monitors if monitor.area.holds(point)), self.monitors[0])

    def picture(self, area, density=1):
        """Blue, green, red and an alpha of 0."""
        pixels = np.zeros((area.height, area.width, 4), np.uint8)
        pixels[..., :3] = WALLPAPER
        for region, colour in self.painted.items():
            if part := region.overlap(area):
                pixels[part.y - area.y : part.bottom - area.y, part.x - area.x : part.right - area.x, :3] = colour
        return pixels.repeat(density, 0).repeat(density, 1)

    def press(self, button):
        self.buttons_down.add(button)
        self.clicks.append((self.pointer, button))


class Library:
    """A C library made of an object's methods. ctypes users set attributes on each function."""

    def __init__(self, functions):
        self._functions = functions

    def __getattr__(self, name):
        def call(*arguments):
            return getattr(self._functions, name)(*arguments)

        setattr(self, name, call)
        return call


@contextmanager
def posing_as(system_name, platform_name):
    """Have the libraries imported afresh, believing that they are on another system."""

    def loaded():
        return [name for name in sys.modules if name.startswith(PER_SYSTEM_MODULES)]

    for name in NOT_TO_BE_FOOLED:
        importlib.import_module(name)
    real = {name: sys.modules.pop(name) for name in loaded()}
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(platform, "system", lambda: system_name)
            patch.setattr(sys, "platform", platform_name)
            yield patch
    finally:
        for name in loaded():
            del sys.modules[name]
        sys.modules.update(real)
