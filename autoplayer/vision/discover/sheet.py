"""Every cell of a lattice, cut out and numbered in reading order."""

import cv2
import numpy as np

from autoplayer.devices import Frame
from autoplayer.game.board import Cell
from autoplayer.geometry import Pixel
from autoplayer.vision.discover.look import detail
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.patches import SIZE, Cutter, Floats, Indices, Mask, Patches, pooled


class Sheet:
    def __init__(self, frame: Frame, lattice: Lattice, *, all_board: bool) -> None:
        self.all_board = all_board
        """Whether every cell is known to lie on the board."""
        self.lattice = lattice
        self.places: Indices = np.argwhere(np.ones((lattice.rows, lattice.cols)))
        """The row and column of each cell."""
        self._cutter = Cutter(frame, lattice)
        self._offsets = np.zeros((len(self.places), 2), np.float32)
        self.bend(self._offsets)

    def bend(self, offsets: Floats) -> None:
        """Cut every cell afresh, further by its offset."""
        self._offsets = self._offsets + offsets
        self.patches = self._cutter.cut(self.places, self._offsets)
        self.colour = pooled(self.patches, SIZE).reshape(-1, 3)
        self.detail = detail(self.patches)

    def fitted(self, cells: Indices) -> Lattice:
        """The straight lattice that lies closest to where `cells` were cut."""
        old, xy = self.lattice, self.places[cells, ::-1]
        if not self._offsets.any() or np.ptp(xy, axis=0).min() == 0:
            return old
        centres = old.first + (xy + self._offsets[cells] / SIZE) * (old.pitch_x, old.pitch_y)
        (pitch_x, x), (pitch_y, y) = (np.polyfit(xy[:, axis], centres[:, axis], 1).tolist() for axis in (0, 1))
        return Lattice(Pixel(x, y), pitch_x, pitch_y, old.rows, old.cols)

    def cut(self, cells: Indices, offsets: Floats) -> Patches:
        return self._cutter.cut(self.places[cells], self._offsets[cells] + offsets)

    def cell(self, number: int) -> Cell:
        return Cell(*self.places[number].tolist())

    def mask(self, cells: Indices) -> Mask:
        chosen = np.zeros(len(self.places), bool)
        chosen[cells] = True
        return chosen

    def box(self, cells: Indices, margin: int = 0) -> Mask:
        """The smallest rectangle that holds `cells`, grown by `margin` each way."""
        low, high = self.places[cells].min(axis=0) - margin, self.places[cells].max(axis=0) + margin
        return np.asarray(((self.places >= low) & (self.places <= high)).all(axis=1))

    def board_around(self, tiles: Indices, margin: int = 0) -> Mask:
        """The cells that lie on the board or within `margin` of it, as far as these tiles show."""
        return self.box(tiles, len(self.places) if self.all_board else margin)

    def beside(self, chosen: Mask) -> Mask:
        """The chosen cells and those that share a side with one."""
        cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
        return cv2.dilate(chosen.astype(np.uint8).reshape(-1, self.lattice.cols), cross).ravel() > 0

    def in_line(self, cells: Indices) -> bool:
        return bool(np.ptp(self.places[cells], axis=0).min() == 0)
