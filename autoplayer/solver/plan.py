"""What the solver answers."""

from dataclasses import dataclass
from enum import StrEnum

from autoplayer.game.board import Move


class Verdict(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # Proved, never assumed from a timeout.
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Plan:
    """Moves that clear the board, or else the longest sequence found and the reason why it falls short."""

    verdict: Verdict
    moves: tuple[Move, ...]
    reason: str | None
    seconds: float
