"""The windows of an X display, with or without a window manager."""

from contextlib import suppress
from typing import Any

from autoplayer.desktop.xconnection import XConnection
from autoplayer.devices import Window
from autoplayer.geometry import Region

ANY_TYPE, LATIN_1_TYPE = 0, 31
VIEWABLE = 2
FROM_A_PAGER = 2  # A window manager may refuse a request from an ordinary program.
ALL_DESKTOPS = 0xFFFFFFFF
LONGEST_PROPERTY_WORDS = 4096


class X11Windows:
    def __init__(self) -> None:
        self._connection = XConnection()

    def close(self) -> None:
        self._connection.close()

    def bring_to_front(self, window: Window) -> None:
        from Xlib import X
        from Xlib.protocol.event import ClientMessage

        with self._connection.use() as display:
            data = (32, [FROM_A_PAGER, X.CurrentTime, 0, 0, 0])
            request = ClientMessage(window=window.handle, client_type=display.get_atom("_NET_ACTIVE_WINDOW"), data=data)
            display.screen().root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
            display.sync()

    def front_to_back(self) -> list[Window]:
        from Xlib.error import XError

        with self._connection.use() as display:
            root = display.screen().root
            managed = _property(display, root, "_NET_CLIENT_LIST_STACKING") or _property(
                display, root, "_NET_CLIENT_LIST"
            )
            if managed:
                handles = [display.create_resource_object("window", number) for number in managed.value]
            else:
                handles = root.query_tree().children
            windows = []
            for handle in reversed(handles):
                with suppress(XError):  # It closed while we asked.
                    window = _describe(display, handle)
                    # With no manager nothing is minimised: a hidden window is some toolkit's helper.
                    if window.title and (managed or window.area):
                        windows.append(window)
            return windows


def _describe(display: Any, handle: Any) -> Window:
    area = None
    if handle.get_attributes().map_state == VIEWABLE and not _is_put_away(display, handle):
        size, corner = handle.get_geometry(), display.screen().root.translate_coords(handle, 0, 0)
        area = Region(corner.x, corner.y, size.width, size.height)
    owner = _property(display, handle, "WM_TRANSIENT_FOR")
    return Window(handle.id, _title(display, handle), area, int(owner.value[0]) if owner and len(owner.value) else None)


def _is_put_away(display: Any, handle: Any) -> bool:
    """GNOME keeps a window mapped while it is minimised or on another workspace."""
    state, desktop = (_property(display, handle, name) for name in ("_NET_WM_STATE", "_NET_WM_DESKTOP"))
    current = _property(display, display.screen().root, "_NET_CURRENT_DESKTOP")
    elsewhere = desktop and current and not {ALL_DESKTOPS, *current.value}.issuperset(desktop.value)
    return bool(elsewhere or (state and display.get_atom("_NET_WM_STATE_HIDDEN") in state.value))


def _title(display: Any, handle: Any) -> str:
    name = _property(display, handle, "_NET_WM_NAME") or _property(display, handle, "WM_NAME")
    if not name or name.format != 8:
        return ""
    if isinstance(name.value, str):  # python3-xlib decodes what it can; python-xlib gives bytes.
        return name.value
    return bytes(name.value).decode("latin-1" if name.property_type == LATIN_1_TYPE else "utf-8", "replace")


def _property(display: Any, handle: Any, name: str) -> Any:
    return handle.get_property(display.get_atom(name), ANY_TYPE, 0, LONGEST_PROPERTY_WORDS)
