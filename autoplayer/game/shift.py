"""How tiles close the gaps after a pair."""

from enum import StrEnum
from functools import lru_cache

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE, Board
from autoplayer.language import _

Line = tuple[int, ...]


class Shift(StrEnum):
    NONE = "none"
    DOWN = "down"
    UP = "up"
    LEFT = "left"
    RIGHT = "right"
    SPLIT_H = "split-h"
    MERGE_H = "merge-h"
    SPLIT_V = "split-v"
    MERGE_V = "merge-v"

    @property
    def vertical(self) -> bool:
        return self in (Shift.DOWN, Shift.UP, Shift.SPLIT_V, Shift.MERGE_V)


def shift_named(name: str) -> Shift:
    try:
        return Shift(name)
    except ValueError:
        problem = _("there is no shift {name}; use one of {shifts}")
        raise BadInput(problem.format(name=repr(name), shifts=", ".join(Shift))) from None


def shifted(board: Board, shift: Shift) -> Board:
    """The board after every tile has slid as far as it can."""
    if shift is Shift.NONE:
        return board
    if shift.vertical:
        columns = (slid(column, shift) for column in zip(*board.grid, strict=True))
        return Board(tuple(zip(*columns, strict=True)))
    return Board(tuple(slid(row, shift) for row in board.grid))


@lru_cache(maxsize=2048)  # A move changes two lines at most, so the others come again.
def slid(line: Line, shift: Shift) -> Line:
    """One row, or one column under a vertical shift, after its tiles have slid."""
    half = len(line) // 2
    match shift:
        case Shift.NONE:
            return line
        case Shift.LEFT | Shift.UP:
            return _to_start(line)
        case Shift.RIGHT | Shift.DOWN:
            return _to_end(line)
        case Shift.SPLIT_H | Shift.SPLIT_V:
            return _to_start(line[:half]) + _to_end(line[half:])
        case _:
            return _to_end(line[:half]) + _to_start(line[half:])


def _to_start(line: Line) -> Line:
    packed = [EMPTY] * len(line)
    free = 0
    for index, value in enumerate(line):
        if value == OBSTACLE:
            free = index
        if value != EMPTY:
            packed[free] = value
            free += 1
    return tuple(packed)


def _to_end(line: Line) -> Line:
    return _to_start(line[::-1])[::-1]
