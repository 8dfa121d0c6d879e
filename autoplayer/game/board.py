"""Cells, moves and the board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

from autoplayer.errors import BadInput
from autoplayer.language import _, ngettext

EMPTY = 0
OBSTACLE = -1
SIGNS = {EMPTY: ".", OBSTACLE: "#"}

Grid = tuple[tuple[int, ...], ...]


class Cell(NamedTuple):
    row: int
    col: int


class Move(NamedTuple):
    """Two cells to clear, named as they stand when the move is played."""

    first: Cell
    second: Cell


@dataclass(frozen=True)
class Board:
    """Rows of cells: 0 is empty, -1 an obstacle, 1 and up a kind of tile."""

    grid: Grid

    @classmethod
    def of(cls, rows: Iterable[Iterable[int]]) -> "Board":
        """Check rows of numbers from outside, and make a board of them."""
        try:
            grid = [list(row) for row in rows]
        except TypeError:
            raise BadInput(_("the grid is not a list of rows; give each row as a list of numbers")) from None
        if not grid or not grid[0]:
            raise BadInput(_("the grid is empty; give at least one row with one cell"))
        for number, row in enumerate(grid, 1):
            if len(row) != len(grid[0]):
                problem = ngettext(
                    "row {row} has {count} cell, but row 1 has {cols}; write 0 for an empty cell",
                    "row {row} has {count} cells, but row 1 has {cols}; write 0 for an empty cell",
                    len(row),
                )
                raise BadInput(problem.format(row=number, count=len(row), cols=len(grid[0])))
            for value in row:
                if isinstance(value, bool) or not isinstance(value, Integral) or value < OBSTACLE:
                    problem = _("row {row} holds {value}; write 0 (empty), -1 (obstacle) or a picture's number from 1")
                    raise BadInput(problem.format(row=number, value=repr(value)))
        return cls(tuple(tuple(map(int, row)) for row in grid))

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @property
    def cleared(self) -> bool:
        return max(map(max, self.grid)) <= EMPTY

    def __getitem__(self, cell: Cell) -> int:
        return self.grid[cell.row][cell.col]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.rows and 0 <= cell.col < self.cols

    def cells(self) -> Iterator[Cell]:
        return (Cell(row, col) for row in range(self.rows) for col in range(self.cols))

    def tiles(self) -> dict[Cell, int]:
        """The kind of each tile, in reading order."""
        return {Cell(r, c): kind for r, row in enumerate(self.grid) for c, kind in enumerate(row) if kind > EMPTY}

    def counts(self) -> Counter[int]:
        return Counter(kind for row in self.grid for kind in row if kind > EMPTY)

    def without(self, cells: Iterable[Cell]) -> "Board":
        """With these cells empty, and nothing moved."""
        return self.with_cells(dict.fromkeys(cells, EMPTY))

    def with_cells(self, changes: Mapping[Cell, int]) -> "Board":
        rows = list(self.grid)
        for (row, col), value in changes.items():
            rows[row] = (*rows[row][:col], value, *rows[row][col + 1 :])
        return Board(tuple(rows))
