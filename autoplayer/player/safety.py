"""The pointer, and the checks that keep it safe."""

import _thread
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from autoplayer.devices import Clock, Pointer
from autoplayer.geometry import Point
from autoplayer.player.endings import Cause, Interrupted, Outcome, Stop
from autoplayer.player.events import Clicked, Observer, Said

_POLL_SECONDS = 0.02
_ARRIVAL_SECONDS = 0.5
_STILL_SECONDS = 2.0
_SLACK_POINTS = 1  # Display scaling can round the pointer's place.


class SafePointer:
    def __init__(self, pointer: Pointer, clock: Clock, tell: Observer, timeout_seconds: float | None) -> None:
        self._pointer, self._clock, self._tell = pointer, clock, tell
        self._deadline = None if timeout_seconds is None else clock.now() + timeout_seconds
        self._left_at = pointer.position()
        self.is_touch = pointer.is_touch
        self.first_click_at: float | None = None

    def check_stop(self) -> Point:
        """End the run if the time is up or the user asks for it. Otherwise say where the mouse is."""
        position = self._pointer.position()
        if wish := self._pointer.wish_to_stop(position):
            raise Stop(Outcome.STOPPED, wish, Cause.USER)
        if self._deadline is not None and self._clock.now() >= self._deadline:
            raise Stop(Outcome.STOPPED, "the time given with --timeout is up")
        return position

    def check(self) -> None:
        """As `check_stop`; and if a person has moved the mouse, wait until they let go, then raise Interrupted."""
        if not _near(self.check_stop(), self._left_at):
            self._give_way()

    def _give_way(self) -> NoReturn:
        self._tell(Said("Paused while you move the mouse. Let go of it to go on, or put it in a corner to stop."))
        still_since = self._clock.now()
        while self._clock.now() - still_since < _STILL_SECONDS:
            self._clock.sleep(_POLL_SECONDS)
            if (position := self.check_stop()) != self._left_at:
                self._left_at, still_since = position, self._clock.now()
        raise Interrupted

    def idle(self, seconds: float) -> None:
        """Wait while the mouse is the user's to move."""
        until = self._clock.now() + seconds
        while True:
            self._left_at = self.check_stop()
            if self._clock.now() >= until:
                return
            self._clock.sleep(_POLL_SECONDS)

    def move(self, target: Point) -> None:
        self.check()
        self._pointer.move(target)
        give_up = self._clock.now() + _ARRIVAL_SECONDS
        while not _near(position := self.check_stop(), target):
            if not _near(position, self._left_at):
                self._give_way()
            if self._clock.now() > give_up:
                raise Stop(Outcome.STUCK, "the pointer does not go where it is sent", Cause.MACHINE)
            self._clock.sleep(_POLL_SECONDS / 4)
        self._left_at = target

    def click(self, hold_seconds: float, *, secondary: bool = False) -> None:
        self.check()
        try:
            self._pointer.press(secondary=secondary)
            if self.first_click_at is None:
                self.first_click_at = self._clock.now()
            if hold_seconds:
                self._clock.sleep(hold_seconds)
        finally:
            self._pointer.release()
        self._tell(Clicked(self._left_at))

    def scroll(self, notches: int) -> None:
        self.check()
        self._pointer.scroll(notches)

    @contextmanager
    def thinking(self) -> Iterator[None]:
        """Keep an eye on the corner during work that never calls `check`. The work must leave the pointer alone."""
        done = threading.Event()
        stops: list[Stop] = []

        def keep_watch() -> None:
            while not done.wait(_POLL_SECONDS):
                try:
                    self.check_stop()
                except Stop as stop:
                    stops.append(stop)
                    _thread.interrupt_main()
                    return

        if threading.current_thread() is not threading.main_thread():
            yield  # Only the main thread can be interrupted.
            return
        watcher = threading.Thread(target=keep_watch)
        watcher.start()
        try:
            try:
                yield
            finally:
                done.set()
                watcher.join()
        except KeyboardInterrupt:
            if not stops:
                raise
        if stops:  # Where SIGINT is ignored, as in a shell's background, the work has run to its end.
            raise stops[0]


def _near(a: Point, b: Point) -> bool:
    return abs(a.x - b.x) <= _SLACK_POINTS and abs(a.y - b.y) <= _SLACK_POINTS
