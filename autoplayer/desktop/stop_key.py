"""Whether Esc is down, whichever window has the keyboard."""

from collections.abc import Callable

from autoplayer.desktop.system import System, this_system, windows_libraries
from autoplayer.desktop.xconnection import XConnection

_X11_KEYSYM, _WINDOWS_KEY, _MACOS_KEY = 0xFF1B, 0x1B, 53
_WINDOWS_IS_DOWN = 0x8000


def on_x11(connection: XConnection) -> Callable[[], bool]:
    def is_down() -> bool:
        with connection.use() as display:
            byte, bit = divmod(display.keysym_to_keycode(_X11_KEYSYM), 8)
            return bool(display.query_keymap()[byte] >> bit & 1)

    return is_down


def elsewhere() -> bool:
    if this_system() is System.WINDOWS:
        return bool(windows_libraries().user32.GetAsyncKeyState(_WINDOWS_KEY) & _WINDOWS_IS_DOWN)
    import Quartz

    return bool(Quartz.CGEventSourceKeyState(Quartz.kCGEventSourceStateHIDSystemState, _MACOS_KEY))
