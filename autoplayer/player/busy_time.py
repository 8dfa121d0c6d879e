"""For how long after a pair the game ignores clicks, found by bisection."""

import math
from collections import deque

_CLOSE_SECONDS = 0.04
_FIRST_STEP_SECONDS = 0.15
_LONGEST_STEP_SECONDS = 0.4
_FIRST_DOUBT = 0.2  # A dropped click can pass for a busy game, until more clicks are ignored as early.
_LEAST_DOUBT, _GROWTH_OF_DOUBT = 0.0005, 1.06  # Or each mistake would slow the rest of a long run.
_SURPRISES_BEFORE_DOUBTING = 3


class BusyTime:
    """Each time runs from the second click of one pair to the first click of the next."""

    def __init__(self) -> None:
        self._ignored_at, self._heard_at = 0.0, math.inf
        self._doubt, self._last_was_ignored = _FIRST_DOUBT, False
        self._surprises: deque[bool] = deque([False], maxlen=2 * _SURPRISES_BEFORE_DOUBTING)

    @property
    def is_settled(self) -> bool:
        return not self._ignored_at or self._heard_at - self._ignored_at <= _CLOSE_SECONDS

    @property
    def seconds(self) -> float:
        """When to try the next click."""
        if not self._ignored_at:
            return 0.0
        middle = min((self._ignored_at + self._heard_at) / 2, self._ignored_at + _FIRST_STEP_SECONDS)
        return self._heard_at + _CLOSE_SECONDS / 4 if self.is_settled else middle

    def ignored(self, at: float, removal_seconds: float, *, drops_clicks: bool) -> bool:
        """Says whether the game may have been busy. Otherwise the click was lost in some other way."""
        by_chance, self._last_was_ignored = drops_clicks and not self._last_was_ignored, True
        if by_chance or at > max(removal_seconds, self._ignored_at) + _LONGEST_STEP_SECONDS:
            return False
        if at >= self._heard_at:
            self._surprises[-1] = True
            if sum(self._surprises) < _SURPRISES_BEFORE_DOUBTING and not self._ignored_at > at - 2 * _CLOSE_SECONDS:
                return False
            self._surprises.extend([False] * len(self._surprises))  # Too many or too close for chance.
            self._heard_at = math.inf
        self._ignored_at, self._doubt = max(self._ignored_at, at), self._doubt / 4
        return True

    def heard(self, at: float) -> None:
        self._surprises.append(False)
        self._doubt = min(max(self._doubt, _LEAST_DOUBT) * _GROWTH_OF_DOUBT, _FIRST_DOUBT)
        self._last_was_ignored &= at == math.inf  # The retry of an ignored click says nothing of the time.
        self._heard_at = min(self._heard_at, at)
        self._ignored_at = min(self._ignored_at * (1 - self._doubt), self._heard_at)
