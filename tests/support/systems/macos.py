# ruff: noqa: N802, N815
"""macOS: CoreGraphics, Quartz and AppKit, as far as the libraries call them."""

import ctypes
import importlib
import platform
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np

from autoplayer.geometry import Point, Region
from tests.support.systems.desktop import Desktop, Library, posing_as

ROW_PADDING_PIXELS = 4
MENU_BAR_LAYER = 24


class MacOS(Desktop):
    """Everything is in points. A missing permission raises nothing."""

    may_record = True
    may_click = True
    prompts = 0

    kCGEventMouseMoved, kCGEventLeftMouseDown, kCGEventLeftMouseUp = 5, 1, 2
    kCGEventSourceStateHIDSystemState = 1
    kCGMouseButtonLeft = kCGHIDEventTap = kCGNullWindowID = 0
    kCGWindowListOptionOnScreenOnly, kCGWindowListExcludeDesktopElements = 1, 16

    @contextmanager
    def running(self, *, retina_pixels=False):
        with posing_as("Darwin", "darwin") as patch:
            patch.setattr(platform, "mac_ver", lambda: ("14.5", "", "arm64"))
            patch.setattr(ctypes.cdll, "LoadLibrary", lambda _path: Library(self))
            patch.setitem(sys.modules, "Quartz", self)
            patch.setitem(sys.modules, "AppKit", SimpleNamespace(NSEvent=self))
            self._darwin = importlib.import_module("mss.darwin")
            if retina_pixels:
                self._darwin.IMAGE_OPTIONS = 0
            yield self

    def CGEventSourceKeyState(self, _source, key):
        return key == 53 and self.escape_down

    def CGPreflightScreenCaptureAccess(self):
        return self.may_record

    def CGPreflightPostEventAccess(self):
        return self.may_click

    def CGRequestScreenCaptureAccess(self):
        self.prompts += 1

    CGRequestPostEventAccess = CGRequestScreenCaptureAccess

    def CGGetActiveDisplayList(self, _most, displays, count):
        if displays is None:  # PyObjC returns what C writes through pointers.
            return 0, range(len(self.monitors)), len(self.monitors)
        count._obj.value = len(self.monitors)
        displays[: len(self.monitors)] = range(len(self.monitors))
        return 0

    def CGDisplayRotation(self, display):
        return self.monitors[display].degrees

    def _rectangle(self, area):
        return self._darwin.CGRect((area.x, area.y), (area.width, area.height))

    def CGDisplayBounds(self, display):
        return self._rectangle(self.monitors[display].area)

    def CGRectUnion(self, _so_far, _next):
        return self._rectangle(self.bounds)

    def CGWindowListCreateImage(self, rectangle, _which, _window, options):
        area = Region(*map(int, (rectangle.origin.x, rectangle.origin.y, rectangle.size.width, rectangle.size.height)))
        nominal = options & self._darwin.kCGWindowImageNominalResolution
        density = 1 if nominal else self.monitor_at(Point(area.x, area.y)).scale
        pixels = (self if self.may_record else Desktop()).picture(area, density)
        return SimpleNamespace(rows=np.pad(pixels, ((0, 0), (0, ROW_PADDING_PIXELS), (0, 0))))

    def CGImageGetWidth(self, image):
        return image.rows.shape[1] - ROW_PADDING_PIXELS

    def CGImageGetHeight(self, image):
        return image.rows.shape[0]

    def CGImageGetBytesPerRow(self, image):
        return image.rows.strides[0]

    def CGImageGetBitsPerPixel(self, _image):
        return 32

    def CFDataGetBytePtr(self, image):
        return image.rows.ctypes.data

    def CFDataGetLength(self, image):
        return image.rows.nbytes

    def mouseLocation(self):
        """AppKit counts upwards from the bottom of the main monitor."""
        return SimpleNamespace(x=float(self.pointer.x), y=float(self.monitors[0].area.height - self.pointer.y))

    def CGDisplayPixelsWide(self, display):
        return self.monitors[display].area.width

    def CGDisplayPixelsHigh(self, display):
        return self.monitors[display].area.height

    def CGEventCreateMouseEvent(self, _source, kind, place, _button):
        return kind, Point(*place)

    def CGEventPost(self, _tap, event):
        if self.may_click:
            kind, self.pointer = event
            if kind == self.kCGEventLeftMouseDown:
                self.press("left")
            elif kind == self.kCGEventLeftMouseUp:
                self.buttons_down.discard("left")

    def CGWindowListCopyWindowInfo(self, _which, _window):
        shown = [("Menubar", self.monitors[0].area._replace(height=24), MENU_BAR_LAYER, 1)]
        shown += [(window.title, window.area, 0, id(window)) for window in self.windows if not window.minimised]
        return [
            {
                "kCGWindowName": title,
                "kCGWindowBounds": dict(zip(("X", "Y", "Width", "Height"), map(float, area), strict=True)),
                "kCGWindowLayer": layer,
                "kCGWindowNumber": number,
            }
            for title, area, layer, number in shown
        ]

    def _same(self, value):
        return value

    def _zero(self, *_arguments):
        return 0

    CGRectStandardize = CGImageGetDataProvider = CGDataProviderCopyData = _same
    CFRelease = CGMainDisplayID = _zero
