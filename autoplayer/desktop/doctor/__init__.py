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
from autoplayer.desktop.system import require_capture_permission, this_system
from autoplayer.desktop.windows import open_window_list
from autoplayer.devices import Clock, Pointer, WallClock
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Region

TIMED_CAPTURES = 5


class Finding(NamedTuple):
    subject: str
    passed: bool
    detail: str
    """What was measured, or what is wrong and how to mend it."""


def examine(open_target: Callable[[], Target] = TargetWindow, clock: Clock | None = None) -> Iterator[Finding]:
    """Each check in turn. One that depends on a failed one is left out."""
    with ExitStack() as stack:
        try:
            capture = stack.enter_context(open_capture())
        except BadEnvironment as error:
            yield Finding("display", False, str(error))
            return
        monitors = capture.layout().monitors
        places = ", ".join(f"{each.width}x{each.height} at {each.x},{each.y}" for each in monitors)
        yield Finding("display", True, f"{this_system().value}, {places}")
        yield (seeing := _attempt("capture", partial(_time_capture, capture, monitors[0])))
        yield _attempt("windows", _count_windows)
        target = pointer = None
        try:
            target = stack.enter_context(closing(open_target()))
        except BadEnvironment as error:
            yield Finding("tkinter", False, str(error))
        try:
            pointer = stack.enter_context(open_pointer())
        except BadEnvironment as error:
            yield Finding("mouse", False, str(error))
        if seeing.passed and target and pointer:
            stack.callback(pointer.move, pointer.position())
            for number, monitor in enumerate(monitors, start=1):
                trial = partial(_try_clicks, capture, pointer, target, monitor, clock or WallClock())
                yield _attempt(f"monitor {number}", trial)


def examine_phone(serial: str) -> Iterator[Finding]:
    from autoplayer.desktop.android import BLACK_SCREEN

    try:
        phone = open_phone(serial)
    except BadEnvironment as error:
        yield Finding("device", False, str(error))
        return
    [screen] = phone.areas()
    yield Finding("device", True, f"{phone.serial}, {screen.width}x{screen.height}")
    timed = f"{phone.screenshot_seconds * 1000:.0f} ms for a screenshot"
    yield Finding("capture", not phone.is_black, BLACK_SCREEN if phone.is_black else timed)

    def send_nothing() -> str:
        start = time.perf_counter()
        phone.input("keyevent KEYCODE_UNKNOWN")  # It needs the same permission as a tap.
        return f"{(time.perf_counter() - start) * 1000:.0f} ms for an event"

    yield _attempt("input", send_nothing)


def _attempt(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except BadEnvironment as error:
        return Finding(subject, False, str(error))


def _time_capture(capture: Capture, monitor: Region) -> str:
    require_capture_permission()
    seconds = []
    for _ in range(TIMED_CAPTURES):
        start = time.perf_counter()
        capture.grab(monitor)
        seconds.append(time.perf_counter() - start)
    return " ".join([f"{statistics.median(seconds) * 1000:.1f} ms for a whole monitor.", *capture.remarks()])


def _count_windows() -> str:
    with closing(open_window_list()) as windows:
        return f"{len(windows.front_to_back())} with a title for --window to match"


def _try_clicks(capture: Capture, pointer: Pointer, target: Target, monitor: Region, clock: Clock) -> str:
    scale, offset, latency_seconds = Trial(capture.grab, pointer, target, clock).run(monitor)
    return (
        f"scale {scale:g} (pixels to a point), click offset {offset.x:+},{offset.y:+},"
        f" latency {latency_seconds * 1000:.0f} ms from click to picture"
    )
