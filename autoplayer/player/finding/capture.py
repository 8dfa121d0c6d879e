"""The board's part of the screen."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from autoplayer.devices import Screen, Shot
from autoplayer.game.board import EMPTY, OBSTACLE, Board, Cell
from autoplayer.geometry import Pixel, Point, Region
from autoplayer.player.evidence import cells_of, covered_around
from autoplayer.player.learning.groups import picture_of
from autoplayer.vision.cells import Mask
from autoplayer.vision.labeller import Labeller
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.tracker import Tracker, View

_MARGIN_CELLS = 0.75  # Enough to show a link in the lane.
_PARKING_CELLS = 0.3
_TRIES_WHEN_BLACK = 4


class SteadyScreen:
    """Some systems give a black capture now and then, so a black one is taken again."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def areas(self) -> Sequence[Region]:
        return self._screen.areas()

    def grab(self, area: Region) -> Shot:
        for _ in range(_TRIES_WHEN_BLACK):
            if (shot := self._screen.grab(area)).frame[::8, ::8].any():
                break
        return shot


class BoardCapture:
    """Captures the board alone, and knows where on the desktop each cell is."""

    def __init__(self, screen: Screen, shot: Shot, lattice: Lattice, labeller: Labeller) -> None:
        """`lattice` is in the pixels of `shot`, a capture of one of the screen's areas."""
        self._screen, self._shot, self._lattice_in_shot = screen, shot, lattice
        left, top = shot.to_point(self._at(-0.5 - _MARGIN_CELLS, -0.5 - _MARGIN_CELLS))
        width = math.ceil((lattice.cols + 2 * _MARGIN_CELLS) * lattice.pitch_x / shot.scale)
        height = math.ceil((lattice.rows + 2 * _MARGIN_CELLS) * lattice.pitch_y / shot.scale)
        self.area = Region(left, top, width, height).overlap(shot.area) or shot.area
        origin = shot.to_pixel(Point(self.area.x, self.area.y))
        self.lattice = replace(lattice, first=Pixel(lattice.first.x - origin.x, lattice.first.y - origin.y))
        self._tracker = Tracker(self.lattice, labeller)

    @property
    def labeller(self) -> Labeller:
        return self._tracker.labeller

    def look(self) -> View:
        return self._tracker.look(self._screen.grab(self.area).frame)

    def moved_to(self, shot: Shot, lattice: Lattice) -> "BoardCapture":
        return BoardCapture(self._screen, shot, lattice, self.labeller)

    def relearn(self, view: View, board: Board, unseen: Collection[Cell]) -> None:
        """Games draw their tiles a little differently at another size."""
        seen = board.with_cells(
            {cell: EMPTY if cell in unseen else picture_of(kind) for cell, kind in board.tiles().items()}
        )
        if not seen.cleared:
            self._tracker.use(Labeller.learn(view.crops, seen, (), self.labeller))

    def learn_twins(self, view: View, board: Board, cells: Mask) -> bool:
        """Tiles that turn face up are twins, as the parts of a window are not. Nor does a window hide just one cell."""
        alone = [board[cell] == OBSTACLE and not covered_around(view, board, cell) for cell in cells_of(cells)]
        if labeller := self.labeller.with_twins(view.crops[cells], np.array(alone)):
            self._tracker.use(labeller)
        return labeller is not None

    def learn_ground(self, view: View, board: Board, *, before: Board | None = None) -> None:
        """From the empty cells, or only from those that had a tile `before`, when something may lie over the others."""
        stale = {cell: OBSTACLE for cell in board.cells() if before[cell] == EMPTY} if before else {}
        self._tracker.learn_ground(view, board.with_cells(stale))

    def look_in(self, shot: Shot) -> View:
        """The board in a capture of the area that this was opened on."""
        return Tracker(self._lattice_in_shot, self.labeller).look(shot.frame)

    def point(self, cell: Cell) -> Point:
        return self._shot.to_point(self._lattice_in_shot.centre(cell))

    def cell_at(self, point: Point) -> Cell:
        return self._lattice_in_shot.cell_at(self._shot.to_pixel(point))

    @property
    def parking(self) -> Point:
        """Just beside the board, where the pointer lights no tile."""
        middle = (self.lattice.rows - 1) / 2
        beside = (-0.5 - _PARKING_CELLS, self.lattice.cols - 0.5 + _PARKING_CELLS)
        spots = (self._shot.to_point(self._at(middle, col)) for col in beside)
        return next(filter(self.area.holds, spots), Point(self.area.x, self.area.y + self.area.height // 2))

    def _at(self, row: float, col: float) -> Pixel:
        lattice = self._lattice_in_shot
        return Pixel(lattice.first.x + col * lattice.pitch_x, lattice.first.y + row * lattice.pitch_y)
