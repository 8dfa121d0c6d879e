"""An adb server on loopback, after adb's SERVICES.TXT, with the practice game as its one phone's screen."""

import socketserver
import struct
import threading
from contextlib import contextmanager

import cv2

from autoplayer.desktop.android.adb import INPUT_DONE, INPUT_LOOP
from autoplayer.desktop.system import environment
from autoplayer.geometry import Point
from tests.support.practice import click_at


class FakePhone:
    """Its time is the game's."""

    def __init__(self, desktop, *, png_seconds=0.6, raw_seconds=0.6, tap_seconds=0.3):
        self.desktop, self.tap_seconds = desktop, tap_seconds
        self.seconds = {"screencap": raw_seconds, "screencap -p": png_seconds}
        self.states, self.commands = {"fake": "device"}, []
        self.batches = 0
        self.app, self.refuses_taps = "org.example.onet", False
        self.repaint = lambda frame: frame

    def run(self, command):
        self.commands.append(command)
        if command in self.seconds:
            return self._screenshot(command)
        if command.startswith("dumpsys"):
            return f"  mFocusedApp=ActivityRecord{{1a2b u0 {self.app}/.Main t7}}\n".encode()
        if self.refuses_taps:
            return b"java.lang.SecurityException: Injecting input events requires INJECT_EVENTS\n"
        self.desktop.sleep(self.tap_seconds)
        if command.startswith("input tap"):
            click_at(self.desktop, Point(*map(int, command.split()[2:])))
        return b""

    def _screenshot(self, command):
        self.desktop.sleep(0.2 * self.seconds[command])
        frame = self.repaint(self.desktop.grab(self.desktop.areas()[0]).frame)
        self.desktop.sleep(0.8 * self.seconds[command])
        if command.endswith("-p"):
            return cv2.imencode(".png", frame)[1].tobytes()
        return struct.pack("<4I", *frame.shape[1::-1], 1, 1) + cv2.cvtColor(frame, cv2.COLOR_BGR2RGBA).tobytes()


class _Handler(socketserver.StreamRequestHandler):
    def handle(self):
        phone = self.server.phone
        while size := self.rfile.read(4):
            request = self.rfile.read(int(size, 16)).decode()
            if request.startswith("host:transport:"):
                if phone.states.get(serial := request.split(":", 2)[2]) != "device":
                    return self._reply(b"FAIL", f"device '{serial}' not found")
                self.wfile.write(b"OKAY")
            elif request == f"exec:{INPUT_LOOP}":
                return self._take_events(phone, serial)
            elif request.startswith("exec:"):
                return self.wfile.write(b"OKAY" + phone.run(request.removeprefix("exec:")))
            elif request == "host:devices":
                return self._reply(b"OKAY", "".join(f"{serial}\t{state}\n" for serial, state in phone.states.items()))
            else:
                return self._reply(b"FAIL", "unknown host service")
        return None

    def _take_events(self, phone, serial):
        """Each event of a batch costs as much time as one that is sent alone."""
        phone.batches += 1
        self.wfile.write(b"OKAY")
        for event in self.rfile:
            if serial not in phone.states:
                return
            self.wfile.write(phone.run(f"input {event.decode().strip()}") + f"{INPUT_DONE}\n".encode())

    def _reply(self, status, text):
        self.wfile.write(status + b"%04x" % len(text) + text.encode())


@contextmanager
def serving(phone):
    """adbutils finds this server and no other, and cannot start a real one."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Handler) as server:
        server.phone, server.daemon_threads = phone, True  # A batch of taps may still be open at the end.
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        host, port = server.server_address
        variables = {
            "ANDROID_ADB_SERVER_HOST": host,
            "ANDROID_ADB_SERVER_PORT": str(port),
            "ADBUTILS_ADB_PATH": "no-adb",
        }
        try:
            with environment(variables):
                yield phone
        finally:
            server.shutdown()
