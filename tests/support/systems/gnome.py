"""A real GNOME desktop without its shell: headless mutter, PipeWire and the portals, in a private session."""

import os
import re
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

from jeepney import DBusAddress, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from autoplayer.desktop.system import environment
from tests.support.display import require, running, wait_for
from tests.support.systems.bus import private_bus

MUTTER, PORTALS = "org.gnome.Mutter", "org.freedesktop.portal"
BACK_END_NAME = "org.freedesktop.impl.portal.desktop.gnome"
STORE, BACK_END, PORTAL = (
    f"/usr/libexec/xdg-{name}" for name in ("permission-store", "desktop-portal-gnome", "desktop-portal")
)
VARIABLES = {
    "XDG_CURRENT_DESKTOP": "GNOME",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "GSETTINGS_BACKEND": "keyfile",
    "GSK_RENDERER": "cairo",
    "GTK_A11Y": "none",
}
SHIFT, ALT, TAB, ESCAPE = 0xFFE1, 0xFFE9, 0xFF09, 0xFF1B
SHARE = [(ALT, ord("s"))]
ALLOW_AND_SHARE = [(TAB,), (ord(" "),), *SHARE]
CANCEL = [(ESCAPE,)]


class Gnome:
    """The desktop, and the person who sits at it."""

    def __init__(self, bus, back_end_log):
        self._bus, self._back_end_log = bus, back_end_log
        self._lock = threading.Lock()
        self.answer = ALLOW_AND_SHARE
        """The keys that the person presses in each dialog."""
        self.questions = 0

    def call(self, interface, method, signature=None, *arguments, path=None):
        service = f"{MUTTER}.{interface.partition('.')[0]}"
        address = DBusAddress(path or "/" + service.replace(".", "/"), service, f"{MUTTER}.{interface}")
        return self._send(new_method_call(address, method, signature, arguments))

    def _send(self, message):
        with self._lock:
            return unwrap_msg(self._bus.send_and_get_reply(message, timeout=30))

    def wait_for_service(self, name):
        wait_for(lambda: self._send(message_bus.NameHasOwner(name))[0], name)

    def set_scale(self, scale):
        serial, [((connector, *_), [(mode, *_), *_], _)], *_ = self.call("DisplayConfig", "GetCurrentState")
        layout = [(0, 0, scale, 0, True, [(connector, mode, {})])]
        self.call("DisplayConfig", "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", serial, 1, layout, {})

    @property
    def can_remember_consent(self):
        portal = DBusAddress("/org/freedesktop/portal/desktop", f"{PORTALS}.Desktop", f"{PORTALS}.RemoteDesktop")
        [(_, version)] = self._send(Properties(portal).get("version"))
        return version >= 2

    def plug_in_devices(self):
        [self._devices] = self.call("RemoteDesktop", "CreateSession")
        self._input("Start")
        self.push_mouse(1, 1)
        self._type(SHIFT)

    def push_mouse(self, right, down):
        self._input("NotifyPointerMotionRelative", "dd", right, down)

    def answer_dialogs(self, finished):
        while not finished.wait(0.05):
            # The back end logs its Wayland events, and only a dialog of its own can get the keyboard.
            if len(re.findall(rb"wl_keyboard.\d+\.enter", self._back_end_log.read_bytes())) > self.questions:
                self.questions += 1
                for chord in self.answer:
                    time.sleep(0.2)
                    self._type(*chord)

    def _type(self, *chord):
        for down, keys in ((True, chord), (False, chord[::-1])):
            for key in keys:
                self._input("NotifyKeyboardKeysym", "ub", key, down)

    def _input(self, method, signature=None, *arguments):
        self.call("RemoteDesktop.Session", method, signature, *arguments, path=self._devices)


@contextmanager
def mutter(folder, *flags, features=()):
    """Run it until the block ends, with DISPLAY pointing at its X server."""
    require("mutter")
    settings = folder / "glib-2.0/settings/keyfile"
    settings.parent.mkdir(parents=True)
    settings.write_text(
        "[org/gnome/desktop/interface]\nenable-animations=false\n"
        f"[org/gnome/mutter]\nexperimental-features={list(features)}\n"
    )
    # It starts this once it is ready, and ends when this does.
    child = ("sh", "-c", 'echo "ready $DISPLAY $XAUTHORITY"; exec tail --pid=$PPID -f /dev/null >/dev/null 2>&1')
    command = ("mutter", "--sm-disable", *flags, "--", *child)
    with environment(VARIABLES), running(*command, stdout=subprocess.PIPE, text=True) as process:
        try:
            _, display, cookies = next(line for line in process.stdout if line.startswith("ready ")).split()
            with environment({"DISPLAY": display, "XAUTHORITY": cookies}):
                yield
        finally:
            process.terminate()  # So that it removes its X sockets.
            with suppress(subprocess.TimeoutExpired):  # One that hangs as it quits is killed, and is no fault of ours.
                process.wait(5)


@contextmanager
def gnome(size, scale=1, logical_layout=False):
    """With `logical_layout`, GNOME's fractional scaling is on, and a point is no longer a pixel."""
    require("Xwayland", "pipewire", "wireplumber", STORE, BACK_END, PORTAL)
    with private_bus() as folder, ExitStack() as stack:
        keep = stack.enter_context
        keep(environment({"XDG_SESSION_TYPE": "wayland", "WAYLAND_DISPLAY": "wayland-0"}))
        log = keep((folder / "back-end.log").open("wb"))
        desktop = Gnome(keep(open_dbus_connection()), folder / "back-end.log")
        keep(running("pipewire"))
        wait_for((folder / "pipewire-0").exists, "PipeWire")
        keep(running("wireplumber"))
        features = ["scale-monitor-framebuffer"] * logical_layout
        keep(mutter(folder, "--headless", "--wayland", "--virtual-monitor={}x{}".format(*size), features=features))
        desktop.wait_for_service(f"{MUTTER}.RemoteDesktop")
        desktop.set_scale(scale)
        desktop.plug_in_devices()
        keep(running(STORE))
        desktop.wait_for_service("org.freedesktop.impl.portal.PermissionStore")
        keep(running(BACK_END, stderr=log, env={**os.environ, "WAYLAND_DEBUG": "client"}))
        desktop.wait_for_service(BACK_END_NAME)
        keep(running(PORTAL))
        desktop.wait_for_service(f"{PORTALS}.Desktop")
        finished = threading.Event()
        person = threading.Thread(target=desktop.answer_dialogs, args=(finished,))
        person.start()
        stack.callback(person.join)
        stack.callback(finished.set)
        yield desktop
