"""A fake of the desktop portals on a private D-Bus, after their documentation and a run of GNOME's.

The product's real D-Bus code talks to it. Only PipeWire's video is replaced inside the process.
"""

import os
import threading
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_error, new_method_return, new_signal
from jeepney.io.blocking import open_dbus_connection

from autoplayer.desktop.wayland import pipewire
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Pixel, Point
from tests.support.systems.bus import private_bus
from tests.support.systems.desktop import Desktop

BUTTONS = {0x110: "left", 0x111: "right"}


class Wayland(Desktop):
    remembers = allows_the_mouse = sends_video = True
    answer = "share"
    questions = notches = 0
    token = None

    @contextmanager
    def running(self):
        with private_bus(), pytest.MonkeyPatch.context() as patch, open_dbus_connection(enable_fds=True) as self._bus:
            patch.setattr("platform.system", lambda: "Linux")
            patch.setenv("WAYLAND_DISPLAY", "none")
            patch.setattr(pipewire, "library", lambda: None)
            patch.setattr(pipewire, "Video", lambda _remote, node: _Video(self, self.monitors[node]))
            self._bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.portal.Desktop"))
            finished = threading.Event()
            server = threading.Thread(target=self._serve, args=(finished,))
            server.start()
            try:
                yield self
            finally:
                finished.set()
                server.join()

    def switch_off_sharing(self):
        self._signal("Session", "Closed", "a{sv}", {})

    def _serve(self, finished):
        while not finished.is_set():
            with suppress(TimeoutError):
                call = self._bus.receive(timeout=0.02)
                if call.header.message_type is MessageType.method_call:
                    self._caller = call.header.fields[HeaderFields.sender]
                    self._handle(call, call.header.fields[HeaderFields.member], *call.body)

    def _handle(self, call, method, *arguments):
        if method == "OpenPipeWireRemote":
            with Path(os.devnull).open() as remote:
                self._bus.send(new_method_return(call, "h", (remote,)))
        elif method.startswith("Notify"):
            accepted = self._act(method.removeprefix("NotifyPointer"), *arguments[2:])
            self._bus.send(
                new_method_return(call) if accepted else new_error(call, "org.freedesktop.DBus.Error.Failed")
            )
        else:
            self._bus.send(new_method_return(call))
            if method == "SelectDevices":
                self._devices = {key: value for key, (_, value) in arguments[-1].items()}
            if method == "Start":
                self._start()
            elif method != "Get":
                self._signal("Request", "Response", "ua{sv}", 0, {"session_handle": ("s", "/session")})

    def _start(self):
        if not self.token or self._devices.get("restore_token") != self.token:
            self.questions += 1
        streams = [
            (node, {"position": ("(ii)", monitor.area[:2]), "size": ("(ii)", monitor.area[2:])})
            for node, monitor in enumerate(self.monitors)
        ]
        results = {"streams": ("a(ua{sv})", streams), "devices": ("u", self._devices["types"] * self.allows_the_mouse)}
        if self.remembers and self._devices.get("persist_mode") == 2:
            self.token = str(uuid.uuid4())
            results["restore_token"] = ("s", self.token)
        if self.answer:
            self._signal("Request", "Response", "ua{sv}", *((0, results) if self.answer == "share" else (1, {})))

    def _act(self, action, *values):
        if action == "MotionAbsolute":  # As GNOME: bounded in points, and yet read as pixels.
            monitor, (x, y) = self.monitors[values[0]], values[1:]
            if x >= monitor.area.width or y >= monitor.area.height:
                return False
            self.pointer = Point(monitor.area.x + x / monitor.scale, monitor.area.y + y / monitor.scale)
        elif action == "Motion":
            self.pointer = Point(self.pointer.x + values[0], self.pointer.y + values[1])
        elif action == "Button":
            (self.press if values[1] else self.buttons_down.discard)(BUTTONS[values[0]])
        else:
            self.notches += values[1]
        return True

    def _signal(self, interface, name, signature, *body):
        signal = new_signal(DBusAddress("/any", interface=f"org.freedesktop.portal.{interface}"), name, signature, body)
        signal.header.fields[HeaderFields.destination] = self._caller
        self._bus.send(signal)


class _Video:
    _paused = True

    def __init__(self, desktop, monitor):
        self._desktop, self._area, self._scale = desktop, monitor.area, monitor.scale
        self.size = (self._area.width * self._scale, self._area.height * self._scale)

    @property
    def cursor(self):
        x, y = place = self._desktop.pointer
        pixel = Pixel(round((x - self._area.x) * self._scale), round((y - self._area.y) * self._scale))
        return pixel if self._area.holds(place) else None

    @contextmanager
    def frame(self):
        if self._paused or not self._desktop.sends_video:
            raise BadEnvironment("no picture")
        yield self._desktop.picture(self._area, self._scale)

    def pause(self):
        self._paused = True

    def resume(self):
        self._paused = False

    close = pause
