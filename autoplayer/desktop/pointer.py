"""The real mouse, through pyautogui wherever it works."""

import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import partial
from typing import Any, NamedTuple

from autoplayer.desktop import stop_key
from autoplayer.desktop.capture import open_capture
from autoplayer.desktop.layout import Layout
from autoplayer.desktop.system import System, require_pointer_permission, require_unlocked, this_system
from autoplayer.desktop.xconnection import XConnection, connecting
from autoplayer.devices import IN_A_CORNER, Pointer
from autoplayer.geometry import Point
from autoplayer.language import _

WHEEL_UNITS = {System.WINDOWS: 120, System.MACOS: 3, System.X11: 1}
"""What pyautogui takes for one notch."""

UNUSED_IMPORTS = ("mouseinfo", "pymsgbox", "pyscreeze")
"""They are most of pyautogui's import time, and the first exits the process where there is no tkinter."""

Borrow = Callable[[], AbstractContextManager[Any]]
"""Lends pyautogui, set up our way, for one call."""


class Buttons(NamedTuple):
    """pyautogui's names for them."""

    primary: str = "primary"
    secondary: str = "secondary"


class DesktopPointer:
    is_touch = False

    def __init__(self, borrow: Borrow, buttons: Buttons, layout: Layout, stop_key_is_down: Callable[[], bool]) -> None:
        self._stop_key_is_down = stop_key_is_down
        self._borrow = borrow
        self._buttons = buttons
        self._layout = layout
        self._held: str | None = None

    def position(self) -> Point:
        with self._borrow() as gui:
            position = Point(*gui.position())
        if position == (0, 0):
            require_unlocked()
        return position

    def move(self, point: Point) -> None:
        with self._borrow() as gui:
            gui.moveTo(point.x, point.y, _pause=False)
            # Windows can miss the first move onto a monitor of another scale, which would pass for the user's hand.
            if this_system() is System.WINDOWS and gui.position() != point:
                gui.moveTo(point.x, point.y, _pause=False)

    def press(self, *, secondary: bool = False) -> None:
        self._held = self._buttons.secondary if secondary else self._buttons.primary
        with self._borrow() as gui:
            gui.mouseDown(button=self._held, _pause=False)

    def release(self) -> None:
        if self._held:  # Otherwise the button may be down under a person's finger.
            with self._borrow() as gui:
                gui.mouseUp(button=self._held, _pause=False)
            self._held = None

    def scroll(self, notches: int) -> None:
        with self._borrow() as gui:
            gui.scroll(-notches * WHEEL_UNITS[this_system()], _pause=False)

    def wish_to_stop(self, position: Point) -> str | None:
        if self._layout.in_corner(position):
            return _(IN_A_CORNER)
        return _("Esc was pressed") if self._stop_key_is_down() else None


def open_pointer() -> AbstractContextManager[Pointer]:
    """The mouse, with its button sure to be up afterwards."""
    if this_system() is System.WAYLAND:
        from autoplayer.desktop.wayland.pointer import open_portal_pointer

        return open_portal_pointer()
    return _open_with_pyautogui()


@contextmanager
def _open_with_pyautogui() -> Iterator[DesktopPointer]:
    with ExitStack() as stack:
        # First, as it settles what a point is on Windows. pyautogui's own size() knows the primary monitor alone.
        layout = stack.enter_context(open_capture()).layout()
        require_pointer_permission()
        if this_system() is System.X11:
            connection = stack.enter_context(closing(XConnection()))
            with connecting():
                gui = _import_pyautogui()
            if gui is not sys.modules.get("pyautogui"):
                gui.platformModule._display.close()  # It connects on import, but we lend it our own connection.
            borrow, buttons = partial(_over_x11, gui, connection), _x11_buttons(connection)
            pointer = DesktopPointer(borrow, buttons, layout, stop_key.on_x11(connection))
        else:
            pointer = DesktopPointer(
                partial(_without_fail_safe, _import_pyautogui()), Buttons(), layout, stop_key.elsewhere
            )
        stack.callback(pointer.release)
        yield pointer


def _import_pyautogui() -> Any:
    """The caller's own, or else a copy without its unused parts that no later `import pyautogui` will get."""
    if "pyautogui" in sys.modules:
        return sys.modules["pyautogui"]
    blocked = [name for name in UNUSED_IMPORTS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(blocked))  # type: ignore[arg-type]
    try:
        return importlib.import_module("pyautogui")
    finally:
        for name in [*blocked, *(name for name in sys.modules if name.partition(".")[0] == "pyautogui")]:
            del sys.modules[name]


@contextmanager
def _without_fail_safe(gui: Any) -> Iterator[Any]:
    """Its fail-safe would refuse even to release the button. The player asks `wish_to_stop` instead."""
    before, gui.FAILSAFE = gui.FAILSAFE, False
    try:
        yield gui
    finally:
        gui.FAILSAFE = before


@contextmanager
def _over_x11(gui: Any, connection: XConnection) -> Iterator[Any]:
    """pyautogui keeps for ever the connection that it made on import, perhaps to another display."""
    backend, its_own = gui.platformModule, gui.platformModule._display
    with connection.use() as backend._display, _without_fail_safe(gui):
        try:
            yield gui
        finally:
            backend._display = its_own


def _x11_buttons(connection: XConnection) -> Buttons:
    """Ask the server about a left-handed mouse; pyautogui would start a program to ask GNOME."""
    with connection.use() as display:
        swapped = list(display.get_pointer_mapping())[:3] == [3, 2, 1]
    return Buttons("right", "left") if swapped else Buttons("left", "right")
