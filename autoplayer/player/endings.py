"""How a run ends, and what cuts a step of it short."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Outcome(StrEnum):
    CLEARED = "cleared"
    STUCK = "stuck"
    STOPPED = "stopped"
    NO_BOARD = "no-board"


class Cause(Enum):
    GAME = auto()
    USER = auto()
    MACHINE = auto()


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    pairs: int
    refused: int
    """Pairs that the game did not take."""
    games: int
    """Boards cleared."""
    first_click_seconds: float | None
    seconds: float
    reason: str | None
    """Why the run ended, when it was not by clearing the board."""


class Stop(Exception):
    """The run is over."""

    def __init__(self, outcome: Outcome, reason: str | None, cause: Cause = Cause.GAME) -> None:
        super().__init__(reason)
        self.outcome, self.reason, self.cause = outcome, reason, cause


class Surprise(Exception):
    """The screen is not as expected: look again before the next click."""


class Interrupted(Surprise):
    """A person had the mouse, and may have played."""
