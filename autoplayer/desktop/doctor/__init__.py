"""Trying on this machine all that playing needs."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple

from autoplayer.desktop.capture import Capture, open_capture
from autoplayer.desktop.doctor.target import Target, TargetWindow
from autoplayer.desktop.doctor.trial import Trial
from autoplayer.desktop.opening import open_phone
from autoplayer.desktop.pointer import open_pointer
from autoplayer.desktop.system import System, how_to_stop, no_window_list, require_capture_permission, this_system
from autoplayer.desktop.windows import open_window_list
from autoplayer.devices import Clock, Pointer, WallClock
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Region
from autoplayer.language import _

TIMED_CAPTURES = 5


class Finding(NamedTuple):
    subject: str
    passed: bool
    detail: str
    """What was measured, or what is wrong and how to mend it."""


def findings(device: str | None = None) -> Iterator[Finding]:
    """Of the desktop, or of the phone with this serial. Nothing is printed.

    The desktop's checks open a Tk window of their own, which macOS allows only on the main thread.
    """
    return examine() if device is None else examine_phone(device)


def examine(open_target: Callable[[], Target] = TargetWindow, clock: Clock | None = None) -> Iterator[Finding]:
    """Each check in turn. One that depends on a failed one is left out."""
    with ExitStack() as stack:
        try:
            capture = stack.enter_context(open_capture())
        except BadEnvironment as error:
            yield Finding(_("display"), False, str(error))
            return
        monitors = capture.layout().monitors
        places = ", ".join(_("{width}x{height} at {x},{y}").format(**each._asdict()) for each in monitors)
        yield Finding(_("display"), True, f"{this_system().value}, {places}")
        yield (seeing := _attempt(_("capture"), partial(_time_capture, capture, monitors[0])))
        yield _attempt(_("windows"), _count_windows)
        yield Finding(_("stopping"), True, how_to_stop())
        target = pointer = None
        try:
            target = stack.enter_context(closing(open_target()))
        except BadEnvironment as error:
            yield Finding("tkinter", False, str(error))
        try:
            pointer = stack.enter_context(open_pointer())
        except BadEnvironment as error:
            yield Finding(_("mouse"), False, str(error))
        if seeing.passed and target and pointer:
            stack.callback(pointer.move, pointer.position())
            for number, monitor in enumerate(monitors, start=1):
                trial = partial(_try_clicks, capture, pointer, target, monitor, clock or WallClock())
                yield _attempt(_("monitor {number}").format(number=number), trial)


def examine_phone(serial: str) -> Iterator[Finding]:
    from autoplayer.desktop.android import BLACK_SCREEN

    try:
        phone = open_phone(serial)
    except BadEnvironment as error:
        yield Finding(_("device"), False, str(error))
        return
    [screen] = phone.areas()
    yield Finding(_("device"), True, f"{phone.serial}, {screen.width}x{screen.height}")
    timed = _("{ms:.0f} ms for a screenshot").format(ms=phone.screenshot_seconds * 1000)
    yield Finding(_("capture"), not phone.is_black, _(BLACK_SCREEN) if phone.is_black else timed)

    def send_nothing() -> str:
        start = time.perf_counter()
        phone.input("keyevent KEYCODE_UNKNOWN")  # It needs the same permission as a tap.
        return _("{ms:.0f} ms for an event").format(ms=(time.perf_counter() - start) * 1000)

    yield _attempt(_("input"), send_nothing)


def _attempt(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except BadEnvironment as error:
        return Finding(subject, False, str(error))


def _time_capture(capture: Capture, monitor: Region) -> str:
    require_capture_permission()
    seconds = []
    for _capture in range(TIMED_CAPTURES):
        start = time.perf_counter()
        capture.grab(monitor)
        seconds.append(time.perf_counter() - start)
    timed = _("{ms:.1f} ms for a whole monitor.").format(ms=statistics.median(seconds) * 1000)
    return " ".join([timed, *capture.remarks()])


def _count_windows() -> str:
    if this_system() is System.WAYLAND:
        return no_window_list()
    with closing(open_window_list()) as windows:
        return _("{count} with a title for --window to match").format(count=len(windows.front_to_back()))


def _try_clicks(capture: Capture, pointer: Pointer, target: Target, monitor: Region, clock: Clock) -> str:
    scale, offset, latency_seconds = Trial(capture.grab, pointer, target, clock).run(monitor)
    return _(
        "scale {scale:g} (pixels to a point), click offset {x:+},{y:+}, latency {ms:.0f} ms from click to picture"
    ).format(scale=scale, x=offset.x, y=offset.y, ms=latency_seconds * 1000)
