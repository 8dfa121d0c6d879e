"""The user's consent to see the screen and move the pointer, through the ScreenCast and RemoteDesktop portals."""

import os
import secrets
import threading
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from autoplayer.errors import BadEnvironment, BadInput
from autoplayer.files import data_folder, write_atomically
from autoplayer.geometry import Region
from autoplayer.language import _

CONSENT_SECONDS = 120
REPLY_SECONDS = 30  # The first call starts the portal.

_NAME, _PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
_REMOTE_DESKTOP = DBusAddress(_PATH, _NAME, "org.freedesktop.portal.RemoteDesktop")
_SCREEN_CAST = DBusAddress(_PATH, _NAME, "org.freedesktop.portal.ScreenCast")
_POINTER, _MONITORS, _CURSOR_AS_METADATA, _UNTIL_REVOKED = 2, 1, 4, 2


class SharedMonitor(NamedTuple):
    node: int
    area: Region


def consent_file() -> Path:
    return data_folder() / "wayland-consent"


class Portal:
    """One session with the portals. It lasts until `close`, or until the user ends it. Any thread may use it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._ended = False
        with ExitStack() as stack:
            try:
                self._bus = stack.enter_context(open_dbus_connection("SESSION", enable_fds=True))
                self._send(message_bus.AddMatch(MatchRule(type="signal", sender=_NAME)))
                self._send(Properties(_REMOTE_DESKTOP).get("version"))
            except (DBusErrorResponse, KeyError, OSError, RuntimeError, ValueError) as error:
                raise BadEnvironment(
                    _(
                        "this Wayland desktop has no RemoteDesktop portal, through which a program may see the screen"
                        " and click; on GNOME install xdg-desktop-portal-gnome, on KDE xdg-desktop-portal-kde, and on"
                        " another desktop log in with Xorg (X11)"
                    )
                ) from error
            self._endings = stack.enter_context(self._bus.filter(MatchRule(type="signal", member="Closed")))
            try:
                granted = self._ask_for_consent()
            except TimeoutError as error:
                raise BadEnvironment(
                    _("nobody answered the desktop's request to share the screen; start again, and choose Share")
                ) from error
            except (DBusErrorResponse, OSError) as error:
                raise BadEnvironment(
                    _("the desktop's portal failed ({cause}); log out and in again").format(cause=error)
                ) from error
            self.monitors = [
                SharedMonitor(node, Region(*stream.get("position", ("(ii)", (0, 0)))[1], *stream["size"][1]))
                for node, stream in granted.get("streams", ())
            ]
            if not self.monitors:
                raise _not_shared()
            self.may_click = bool(granted.get("devices", 0) & _POINTER)
            # A consent without the pointer is not kept, or the user would never be asked for the rest.
            self.is_remembered = self.may_click and _remember(granted.get("restore_token"))
            self._resources = stack.pop_all()

    def close(self) -> None:
        """The portal ends a session whose connection has gone."""
        with self._lock:
            self._end()

    def has_ended(self) -> bool:
        with self._lock:
            if not self._ended:
                try:
                    self._bus.recv_until_filtered(self._endings, timeout=0)
                except TimeoutError:
                    return False
                except OSError:
                    pass
                self._end()
            return True

    def require_running(self) -> None:
        if self.has_ended():
            raise sharing_has_ended()

    @contextmanager
    def pipewire_remote(self) -> Iterator[int]:
        [remote] = self._call(_SCREEN_CAST, "OpenPipeWireRemote", "")
        descriptor = remote.to_raw_fd()
        try:
            yield descriptor
        finally:
            os.close(descriptor)

    def place_pointer(self, monitor: SharedMonitor, x: float, y: float) -> None:
        self._call(_REMOTE_DESKTOP, "NotifyPointerMotionAbsolute", "udd", monitor.node, x, y)

    def shift_pointer(self, right: float, down: float) -> None:
        self._call(_REMOTE_DESKTOP, "NotifyPointerMotion", "dd", right, down)

    def set_button(self, code: int, *, down: bool) -> None:
        self._call(_REMOTE_DESKTOP, "NotifyPointerButton", "iu", code, int(down))

    def turn_wheel(self, notches: int) -> None:
        self._call(_REMOTE_DESKTOP, "NotifyPointerAxisDiscrete", "ui", 0, notches)

    def _end(self) -> None:
        self._ended = True
        self._resources.close()

    def _ask_for_consent(self) -> dict[str, Any]:
        created = self._request(_REMOTE_DESKTOP, "CreateSession", "", options={"session_handle_token": _new_name()})
        self._session = created["session_handle"]
        devices = {"types": ("u", _POINTER), "persist_mode": ("u", _UNTIL_REVOKED), **_recall()}
        self._request(_REMOTE_DESKTOP, "SelectDevices", "o", self._session, options=devices)
        sources = {"types": ("u", _MONITORS), "multiple": ("b", True), "cursor_mode": ("u", _CURSOR_AS_METADATA)}
        self._request(_SCREEN_CAST, "SelectSources", "o", self._session, options=sources)
        return self._request(_REMOTE_DESKTOP, "Start", "os", self._session, "", options={})

    def _request(
        self, portal: DBusAddress, method: str, signature: str, *arguments: object, options: dict[str, Any]
    ) -> dict[str, Any]:
        """A call whose answer comes later, as a signal."""
        with self._bus.filter(MatchRule(type="signal", member="Response")) as responses:
            body = (*arguments, {"handle_token": _new_name(), **options})
            self._send(new_method_call(portal, method, signature + "a{sv}", body))
            refused, results = self._bus.recv_until_filtered(responses, timeout=CONSENT_SECONDS).body
        if refused:
            raise _not_shared()
        return {key: value for key, (_signature, value) in results.items()}

    def _call(self, portal: DBusAddress, method: str, signature: str, *arguments: object) -> Any:
        message = new_method_call(portal, method, "oa{sv}" + signature, (self._session, {}, *arguments))
        with self._lock:
            if self._ended:
                raise sharing_has_ended()
            try:
                return self._send(message)
            except (DBusErrorResponse, OSError) as error:
                self._end()
                raise sharing_has_ended() from error

    def _send(self, message: object) -> Any:
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=REPLY_SECONDS))


def _new_name() -> tuple[str, str]:
    return "s", f"autoplayer{secrets.token_hex(4)}"


def _recall() -> dict[str, tuple[str, str]]:
    """The portal refuses a token that is no UUID, and asks the user again for one that it does not know."""
    try:
        return {"restore_token": ("s", str(uuid.UUID(consent_file().read_text("ascii"))))}
    except (OSError, ValueError):
        return {}


def _remember(token: str | None) -> bool:
    """Each token serves once. Portals before GNOME 45 and Plasma 6 give none."""
    if token:
        with suppress(BadInput):  # A folder that cannot be written costs only another question.
            write_atomically(consent_file(), token.encode())
            return True
    return False


def _not_shared() -> BadEnvironment:
    return BadEnvironment(
        _("the screen was not shared; start again, pick the game's monitor in the dialog, and choose Share")
    )


def sharing_has_ended() -> BadEnvironment:
    return BadEnvironment(
        _("screen sharing was switched off, or the screen was locked or changed; start again to share it anew")
    )
