"""The pointer, and the checks that keep it safe."""

import _thread
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from autoplayer.devices import Clock, Pointer
from autoplayer.geometry import Point
from autoplayer.language import _
from autoplayer.player.controls import Controls
from autoplayer.player.endings import Cause, Interrupted, Outcome, Stop
from autoplayer.player.events import Clicked, Observer, Said

_POLL_SECONDS = 0.02
_ARRIVAL_SECONDS = 0.5
_STILL_SECONDS = 2.0
_SLACK_POINTS = 1  # Display scaling can round the pointer's place.


class RunClock:
    """It stands still during a pause, so that no wait and no time limit runs out."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._paused_seconds = clock, 0.0

    def now(self) -> float:
        return self._clock.now() - self._paused_seconds

    def sleep(self, seconds: float) -> None:
        self._clock.sleep(seconds)

    def stand_still(self, seconds: float) -> None:
        start = self._clock.now()
        self._clock.sleep(seconds)
        self._paused_seconds += self._clock.now() - start


class SafePointer:
    def __init__(
        self,
        pointer: Pointer,
        clock: Clock,
        tell: Observer,
        timeout_seconds: float | None,
        controls: Controls | None = None,
    ) -> None:
        self._pointer, self._tell, self._controls = pointer, tell, controls or Controls()
        self.clock = RunClock(clock)
        self._deadline = None if timeout_seconds is None else clock.now() + timeout_seconds
        self._left_at = pointer.position()
        self.is_touch = pointer.is_touch
        self.first_click_at: float | None = None

    def check_stop(self) -> Point:
        """End the run if the time is up or the user asks for it. Otherwise say where the mouse is."""
        position = self._pointer.position()
        if wish := _("you stopped it") if self._controls.is_stopped else self._pointer.wish_to_stop(position):
            raise Stop(Outcome.STOPPED, wish, Cause.USER)
        if self._deadline is not None and self.clock.now() >= self._deadline:
            raise Stop(Outcome.STOPPED, _("the time given with --timeout is up"))
        return position

    def check(self) -> None:
        """As `check_stop`; and after a pause, or once a person who moved the mouse has let go, raise Interrupted."""
        if self._waited_out_a_pause():
            self._left_at = self.check_stop()
            raise Interrupted
        if not _near(self.check_stop(), self._left_at):
            self._give_way()

    def _waited_out_a_pause(self) -> bool:
        if not self._controls.is_paused:
            return False
        while self._controls.is_paused:
            self.check_stop()
            self.clock.stand_still(_POLL_SECONDS)
        return True

    def _give_way(self) -> NoReturn:
        self._tell(Said(_("Paused while you move the mouse. Let go of it to go on.")))
        still_since = self.clock.now()
        while self.clock.now() - still_since < _STILL_SECONDS:
            self.clock.sleep(_POLL_SECONDS)
            if (position := self.check_stop()) != self._left_at:
                self._left_at, still_since = position, self.clock.now()
        raise Interrupted

    def idle(self, seconds: float) -> None:
        """Wait while the mouse is the user's to move."""
        until = self.clock.now() + seconds
        while True:
            self._waited_out_a_pause()
            self._left_at = self.check_stop()
            if self.clock.now() >= until:
                return
            self.clock.sleep(_POLL_SECONDS)

    def move(self, target: Point) -> None:
        self.check()
        self._pointer.move(target)
        give_up = self.clock.now() + _ARRIVAL_SECONDS
        while not _near(position := self.check_stop(), target):
            if not _near(position, self._left_at):
                self._give_way()
            if self.clock.now() > give_up:
                raise Stop(Outcome.STUCK, _("the pointer does not go where it is sent"), Cause.MACHINE)
            self.clock.sleep(_POLL_SECONDS / 4)
        self._left_at = target

    def click(self, hold_seconds: float, *, secondary: bool = False) -> None:
        self.check()
        if not self.is_touch and any(place.holds(self._left_at) for place in self._controls.kept_out):
            raise Stop(Outcome.STUCK, _("the bot's own window lies where it must click; move it off the game"))
        try:
            self._pointer.press(secondary=secondary)
            if self.first_click_at is None:
                self.first_click_at = self.clock.now()
            if hold_seconds:
                self.clock.sleep(hold_seconds)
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
        can_interrupt = threading.current_thread() is threading.main_thread()

        def keep_watch() -> None:
            while not done.wait(_POLL_SECONDS):
                try:
                    self.check_stop()
                except Stop as stop:
                    stops.append(stop)
                    if can_interrupt:
                        _thread.interrupt_main()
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
        if stops:  # In another thread, or where SIGINT is ignored, the work has run to its end.
            raise stops[0]


def _near(a: Point, b: Point) -> bool:
    return abs(a.x - b.x) <= _SLACK_POINTS and abs(a.y - b.y) <= _SLACK_POINTS
