"""How long a search may go on."""

import math
import time
from dataclasses import dataclass


class Spent(Exception):
    """The time or the steps ran out. The search still holds the best that it found."""


@dataclass
class Effort:
    """A deadline, and a count of steps for work that must end at the same point on any machine.

    A step is one look at a position.
    """

    deadline: float = math.inf
    steps: float = math.inf

    def spend(self) -> None:
        self.steps -= 1
        if self.steps < 0 or time.perf_counter() >= self.deadline:
            raise Spent

    def check(self) -> None:
        if time.perf_counter() >= self.deadline:
            raise Spent

    def at_most(self, steps: float) -> "Effort":
        return Effort(self.deadline, min(steps, self.steps))
