"""An Android phone or emulator as a screen and a pointer, through adb."""

import math
import re
import struct
import zlib
from collections.abc import Callable

import cv2
import numpy as np

from autoplayer.desktop.android.adb import Adb
from autoplayer.desktop.touch import TouchPointer
from autoplayer.devices import Clock, Frame, Shot, Window, bounds, crop
from autoplayer.errors import BadEnvironment, BadInput
from autoplayer.geometry import Point, Region
from autoplayer.language import _, marked

BLACK_SCREEN = marked(
    "the phone's screenshots are black; switch its screen on and unlock it. If it is on, "
    "the app forbids screenshots, and cannot be played"
)

_RGBA_FORMATS = (1, 2)  # RGBA_8888 and RGBX_8888.
_RAW_HEADERS = (12, 16)  # Android 9 added the colour space.
_APP_SECONDS = 3.0  # For so long the app in front is taken to be the same.
_FOCUS = re.compile(rb"mFocusedApp=.*? u\d+ ([\w.]+)/")


class Phone(TouchPointer):
    def __init__(self, adb: Adb, clock: Clock, region: Region | None = None) -> None:
        self._adb, self._clock, self._region = adb, clock, region
        self._app, self._app_known_until = "", clock.now()
        tries = [self._timed(way) for way in (self._raw, self._png)]
        working = [(seconds, way, frame) for seconds, way, frame in tries if frame is not None]
        if not working:
            message = _("the device {serial} gives no screenshot; unlock it, and close any app that forbids them")
            raise BadEnvironment(message.format(serial=adb.serial))
        self.screenshot_seconds, self._screenshot, self._frame = min(working, key=lambda each: each[0])
        [self._last_area], self._fresh_until = self.areas(), -math.inf

    @property
    def serial(self) -> str:
        return self._adb.serial

    @property
    def is_black(self) -> bool:
        return not self._frame.any()

    def areas(self) -> list[Region]:
        whole = bounds(self._frame)
        if (area := whole.overlap(self._region or whole)) is None:
            message = _("the region {region} is off the phone's screen; give one inside {screen}")
            raise BadInput(message.format(region=self._region, screen=whole))
        return [area]

    def grab(self, area: Region) -> Shot:
        """A screenshot holds the whole screen, so one that is still fresh also serves for a wider area."""
        last, self._last_area = self._last_area, area
        if area != last and area.overlap(last) == last and self._clock.now() < self._fresh_until:
            return Shot(crop(self._frame, area).copy(), area)
        was_whole, before = area in self.areas(), self._frame
        frame = self._screenshot()
        self._fresh_until = self._clock.now() + self.screenshot_seconds
        self._frame = np.zeros_like(before) if frame is None else frame  # A secure window gives none.
        if self._frame.shape != before.shape:
            if not was_whole:
                raise BadEnvironment(_("the phone's screen has turned; switch off auto-rotate, and start again"))
            [area] = self.areas()  # Many games turn the screen as they start.
        return Shot(crop(self._frame, area).copy(), area)

    def windows(self) -> list[Window]:
        """The app in front, named by its package."""
        if self._clock.now() >= self._app_known_until:
            found = _FOCUS.search(self._adb.run("dumpsys window | grep mFocusedApp"))
            self._app, self._app_known_until = found[1].decode() if found else "", self._clock.now() + _APP_SECONDS
        return [Window(zlib.crc32(self._app.encode()), self._app, bounds(self._frame))] if self._app else []

    def describe(self) -> str:
        """Where we looked, to follow the words "no board"."""
        place = _("on the device {serial}").format(serial=self.serial)
        return _("; ").join([place, _(BLACK_SCREEN)]) if self.is_black else place

    def tap(self, point: Point) -> None:
        self.input(f"tap {point.x} {point.y}")

    def input(self, command: str) -> None:
        self._fresh_until = -math.inf
        if b"SecurityException" in self._adb.input(command):
            message = _(
                "the device {serial} refuses taps; "
                "under Developer options, switch on 'USB debugging (Security settings)'"
            )
            raise BadEnvironment(message.format(serial=self.serial))

    def _timed(self, way: Callable[[], Frame | None]) -> tuple[float, Callable[[], Frame | None], Frame | None]:
        start, frame = self._clock.now(), way()
        return self._clock.now() - start, way, frame

    def _raw(self) -> Frame | None:
        """It spares the phone the compression, but is many times as much to send."""
        data = self._adb.run("screencap")
        width, height, layout = struct.unpack_from("<3I", data.ljust(_RAW_HEADERS[0], b"\0"))
        if layout not in _RGBA_FORMATS or (header := len(data) - 4 * width * height) not in _RAW_HEADERS:
            return None
        pixels = np.frombuffer(data, np.uint8, offset=header).reshape(height, width, 4)
        return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGBA2BGR), np.uint8)

    def _png(self) -> Frame | None:
        data = self._adb.run("screencap -p")
        frame = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
        return None if frame is None else np.asarray(frame, np.uint8)
