"""What the user has chosen in the window."""

from dataclasses import dataclass
from enum import StrEnum

from autoplayer import FoundBoard
from autoplayer.geometry import Region

_SLOWEST_PACE_SECONDS = 3.0


class Length(StrEnum):
    ONE_BOARD = "one board"
    LEVELS = "levels"
    TO_THE_END = "to the end"


@dataclass
class Choices:
    board: FoundBoard | None = None
    """It stays chosen while its game shows a dialog."""
    region: Region | None = None
    length: Length = Length.TO_THE_END
    levels: int = 3
    speed: float = 1.0
    """From 0 to 1."""
    hints: bool = False

    @property
    def pace_seconds(self) -> float:
        return _SLOWEST_PACE_SECONDS * (1 - self.speed) ** 2

    @property
    def games(self) -> int | None:
        return {Length.ONE_BOARD: 1, Length.LEVELS: self.levels, Length.TO_THE_END: None}[self.length]

    @property
    def board_area(self) -> Region | None:
        """What the window must keep off. A phone's board is on another screen."""
        return self.board.area if self.board and self.board.screenshot.device is None else None
