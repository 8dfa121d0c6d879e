"""The path of at most two turns that joins two cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from autoplayer.game.board import EMPTY, Board, Cell


@dataclass(frozen=True)
class Link:
    """A path by its ends and its corners. A corner in the lane lies one cell outside the board."""

    start: Cell
    corners: tuple[Cell, ...]
    end: Cell

    @property
    def points(self) -> tuple[Cell, ...]:
        return (self.start, *self.corners, self.end)

    @property
    def length(self) -> int:
        return sum(abs(a.row - b.row) + abs(a.col - b.col) for a, b in pairwise(self.points))


def find_link(board: Board, start: Cell, end: Cell, *, lane: bool = True) -> Link | None:
    """The link with the fewest turns, and the shortest of those. It does not ask whether the tiles match."""
    return min(_links(board, start, end, lane), key=lambda link: (len(link.corners), link.length), default=None)


def is_linked(board: Board, start: Cell, end: Cell, *, lane: bool = True) -> bool:
    return next(_links(board, start, end, lane), None) is not None


def _links(board: Board, start: Cell, end: Cell, lane: bool) -> Iterator[Link]:
    """Each link is an arm from either end, perhaps of no length, and a clear crossbar between their tips."""
    if start == end:
        return
    for down, right in ((1, 0), (0, 1)):
        # The crossbar runs across the arms, so ends in line with the arms are the other direction's case.
        if (start.col == end.col) if down else (start.row == end.row):
            continue
        far_arm = _arm(board, end, down, right, lane)
        for tip in _arm(board, start, down, right, lane):
            far_tip = Cell(tip.row, end.col) if down else Cell(end.row, tip.col)
            if far_tip in far_arm and _clear_between(board, tip, far_tip):
                yield Link(start, tuple(cell for cell in (tip, far_tip) if cell not in (start, end)), end)


def _arm(board: Board, origin: Cell, down: int, right: int, lane: bool) -> list[Cell]:
    """`origin`, and the empty cells that it sees both ways along one axis."""
    cells = [origin]
    grid, rows, cols = board.grid, board.rows, board.cols
    for sign in (-1, 1):
        row, col = origin.row + sign * down, origin.col + sign * right
        while 0 <= row < rows and 0 <= col < cols and grid[row][col] == EMPTY:
            cells.append(Cell(row, col))
            row, col = row + sign * down, col + sign * right
        if lane and not (0 <= row < rows and 0 <= col < cols):
            cells.append(Cell(row, col))
    return cells


def _clear_between(board: Board, a: Cell, b: Cell) -> bool:
    if not board.holds(a):
        return True  # The lane is always empty.
    if a.row == b.row:
        return not any(board.grid[a.row][min(a.col, b.col) + 1 : max(a.col, b.col)])
    return not any(row[a.col] for row in board.grid[min(a.row, b.row) + 1 : max(a.row, b.row)])
