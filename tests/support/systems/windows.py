# ruff: noqa: N802
"""Windows: user32, gdi32 and shcore, as far as the libraries call them."""

import ctypes
import sys
from contextlib import contextmanager
from ctypes.wintypes import RECT
from types import SimpleNamespace

from autoplayer.geometry import Point, Region
from tests.support.systems.desktop import Desktop, Library, posing_as

UNAWARE, SYSTEM_AWARE, PER_MONITOR_AWARE = -1, -2, -3
BUTTON_EVENTS = {0x2: ("left", True), 0x4: ("left", False), 0x8: ("right", True), 0x10: ("right", False)}
SWAPPED_BUTTONS = 23


class Windows(Desktop):
    """A program that is not aware of each monitor's scale gets scaled coordinates, but still captures real pixels."""

    process_awareness = None
    thread_awareness = None
    elevated_window_in_front = False
    left_handed = locked = misses_a_new_monitor = False

    @contextmanager
    def running(self):
        with posing_as("Windows", "win32") as patch:
            library = Library(self)
            extras = {
                "windll": SimpleNamespace(user32=library, shcore=library, kernel32=library, dwmapi=library),
                "WinDLL": lambda *_name, **_options: library,
                "WINFUNCTYPE": lambda *_types: lambda function: function,
                "WinError": OSError,
            }
            for name, value in extras.items():
                patch.setattr(ctypes, name, value, raising=False)
            patch.setattr(sys, "getwindowsversion", lambda: (10, 0), raising=False)
            yield self

    def _stretch(self, monitor):
        awareness = self.thread_awareness or self.process_awareness or UNAWARE
        believed = {UNAWARE: 1, SYSTEM_AWARE: self.monitors[0].scale, PER_MONITOR_AWARE: monitor.scale}[awareness]
        return monitor.scale / believed

    def _rescaled(self, point, power):
        monitor = self.monitor_at(point)
        factor, origin = self._stretch(monitor) ** power, monitor.area
        return Point(origin.x + round((point.x - origin.x) * factor), origin.y + round((point.y - origin.y) * factor))

    def _as_told(self, area):
        corner = Point(area.x, area.y)
        stretch = self._stretch(self.monitor_at(corner))
        return Region(*self._rescaled(corner, -1), round(area.width / stretch), round(area.height / stretch))

    def SetProcessDPIAware(self):
        self.process_awareness = self.process_awareness or SYSTEM_AWARE

    def SetProcessDpiAwareness(self, level):
        self.process_awareness = self.process_awareness or (UNAWARE, SYSTEM_AWARE, PER_MONITOR_AWARE)[level]

    def SetThreadDpiAwarenessContext(self, awareness):
        previous, self.thread_awareness = self.thread_awareness, awareness
        return previous

    def GetSystemMetrics(self, index):
        primary = self._as_told(self.monitors[0].area)
        desktop = dict(enumerate(self.bounds, start=76))
        return {0: primary.width, 1: primary.height, SWAPPED_BUTTONS: self.left_handed, **desktop}[index]

    def EnumDisplayMonitors(self, _context, _clip, callback, _data):
        for monitor in self.monitors:
            area = self._as_told(monitor.area)
            callback(1, 0, ctypes.pointer(RECT(area.x, area.y, area.right, area.bottom)), 0)

    def CreateDIBSection(self, _context, info, _usage, bits, *_section):
        self._bitmaps = getattr(self, "_bitmaps", [])
        self._bitmaps.append(ctypes.create_string_buffer(info.bmiHeader.biWidth * -info.bmiHeader.biHeight * 4))
        bits._obj.value = ctypes.addressof(self._bitmaps[-1])
        return len(self._bitmaps)

    def BitBlt(self, _to, _x, _y, width, height, _from, left, top, _operation):
        self._bitmaps[-1].raw = self.picture(Region(left, top, width, height)).tobytes()

    def GetCursorPos(self, point):
        if not self.locked:
            point._obj.x, point._obj.y = self._rescaled(self.pointer, -1)
        return not self.locked

    def SetForegroundWindow(self, handle):
        self.windows.sort(key=lambda window: id(window) != handle)

    def SetCursorPos(self, x, y):
        if not self.elevated_window_in_front:
            target = self._rescaled(Point(x, y), 1)
            missed = self.misses_a_new_monitor and self.monitor_at(target) is not self.monitor_at(self.pointer)
            self.pointer = target._replace(y=target.y + 9) if missed else target

    def mouse_event(self, flags, *_unused_without_the_move_flag):
        button, down = BUTTON_EVENTS[flags]
        if not self.elevated_window_in_front:
            (self.press if down else self.buttons_down.discard)(button)

    def EnumWindows(self, callback, _data):
        for window in self.windows:
            callback(id(window), 0)

    def _window(self, handle):
        return next(window for window in self.windows if id(window) == handle)

    def GetAsyncKeyState(self, key):
        return -0x8000 * (key == 0x1B and self.escape_down)

    def GetWindow(self, handle, _relation):
        owner = self._window(handle).owner
        return id(owner) if owner else 0

    def DwmGetWindowAttribute(self, handle, _attribute, value, _size):
        value._obj.value = self._window(handle).cloaked

    def IsIconic(self, handle):
        return self._window(handle).minimised

    def GetWindowTextLengthW(self, handle):
        return len(self._window(handle).title)

    def GetWindowTextW(self, handle, text, _length):
        text.value = self._window(handle).title

    def GetWindowRect(self, handle, rectangle):
        area, out = self._as_told(self._window(handle).area), rectangle._obj
        out.left, out.top, out.right, out.bottom = area.x, area.y, area.right, area.bottom
        return 1

    def _succeed(self, *_arguments):
        return 1

    GetWindowDC = CreateCompatibleDC = SelectObject = GdiFlush = DeleteObject = DeleteDC = ReleaseDC = _succeed
    GetMonitorInfoW = EnumDisplayDevicesW = IsWindowVisible = VkKeyScanA = _succeed
