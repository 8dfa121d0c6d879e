"""Things that are due to happen, in the order of their times."""

import heapq
import math
from collections.abc import Callable
from itertools import count


class Timeline:
    def __init__(self) -> None:
        self.now = 0.0
        self._due: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    @property
    def next_time(self) -> float:
        return self._due[0][0] if self._due else math.inf

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        self.at(self.now + seconds, action)

    def at(self, time: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._due, (time, next(self._order), action))

    def advance(self, time: float) -> None:
        """Do all that is due up to `time`, each at its own moment: the outcome is the same for any size of step."""
        while self.next_time <= time:
            self.now, _, action = heapq.heappop(self._due)
            action()
        self.now = time
