"""Where the cells of a board lie in a frame."""

from dataclasses import dataclass

from autoplayer.game.board import Cell
from autoplayer.geometry import Pixel


@dataclass(frozen=True)
class Lattice:
    first: Pixel
    """The centre of cell (0, 0)."""
    pitch_x: float
    pitch_y: float
    rows: int
    cols: int

    def centre(self, cell: Cell) -> Pixel:
        return Pixel(self.first.x + cell.col * self.pitch_x, self.first.y + cell.row * self.pitch_y)

    def cell_at(self, pixel: Pixel) -> Cell:
        """The cell whose centre is nearest. It may lie outside the board."""
        return Cell(round((pixel.y - self.first.y) / self.pitch_y), round((pixel.x - self.first.x) / self.pitch_x))
