"""A connection to the X display through Python's Xlib, of which pyautogui brings one of two versions."""

import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from autoplayer.desktop.xauthority import cookies_for_xlib
from autoplayer.errors import BadEnvironment
from autoplayer.language import _
from autoplayer.toolkit import no_display

_one_at_a_time = threading.Lock()
"""Connecting changes the environment and standard output, which all threads share."""


@contextmanager
def connecting() -> Iterator[None]:
    """Surrounds anything that makes Xlib connect."""
    try:
        from Xlib import error
    except ImportError as missing:
        raise BadEnvironment(
            _("Python's Xlib is missing; run: pip install --force-reinstall python3-xlib")
        ) from missing
    try:
        # It prints its complaints, and leaves the cookie file for the garbage collector to close.
        with _one_at_a_time, cookies_for_xlib(), redirect_stdout(sys.stderr), warnings.catch_warnings(action="ignore"):
            yield
    except (error.DisplayError, error.ConnectionClosedError, OSError) as refusal:
        raise no_display() from refusal


class XConnection:
    """Connects when first used, and again after an interruption."""

    def __init__(self) -> None:
        self._display: Any = None

    @contextmanager
    def use(self) -> Iterator[Any]:
        if self._display is None:
            with connecting():
                from Xlib.display import Display

                self._display = Display()
        try:
            yield self._display
        except BaseException as error:
            # Xlib that was interrupted in mid-request hangs on the next, which is the one that releases the button.
            self.close()
            from Xlib.error import ConnectionClosedError

            # python3-xlib trips over its own report of a broken socket.
            if isinstance(error, ConnectionClosedError) or isinstance(error.__context__, ConnectionError):
                raise BadEnvironment(_("the display has closed; start it again")) from error
            raise

    def close(self) -> None:
        if self._display is not None:
            display, self._display = self._display, None
            display.display.socket.close()  # Its own close() sends first, and so can hang likewise.
