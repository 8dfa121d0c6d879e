"""Reading a known board again, many times a second.

The first read has to work out what the tiles are. This one only asks which of them each cell shows now, and only for
the cells that changed.
"""

import math
from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from autoplayer.devices import Frame
from autoplayer.game.board import EMPTY, Board, Cell
from autoplayer.vision.cells import SIZE, Cropper, Indices, Mask, places_of
from autoplayer.vision.features import Features
from autoplayer.vision.ground import Ground
from autoplayer.vision.labeller import COVERED, Labeller, Labels
from autoplayer.vision.lattice import Lattice

_NOISE_LEVELS = 3
_LEAST_CHANGE = 4.0  # Root mean square, in levels. A thin outline around a tile gives about three times that.
_SAME_PIXEL_LEVELS = 8
_FEW_TILES = 7  # Highlights can change most of so few, but only noise changes them all.
_REACH_CELLS, _REACH_PIXELS = 0.57, 3  # From the centre of a cell to the last pixel that the blur brings into its crop.


@dataclass(frozen=True, eq=False)
class View:
    """What each cell showed in one frame, with its `Labels`. Each array but `frame` starts with row and column."""

    frame: Frame
    crops: Frame
    kinds: Indices
    plain: Mask
    fits: Mask
    traces: Mask
    possible: Mask
    """As `traces`, and blank kinds where the cell has their colour. Their rims change with their neighbours."""

    def shows(self, cell: Cell, kind: int) -> bool:
        return bool(self.fits[cell][kind])

    def changed(self, cell: Cell, since: "View") -> bool:
        """Whether this cell changed by clearly more than video noise or a moving background changes the others."""
        if np.array_equal(self.crops[cell], since.crops[cell]):
            return False
        others = self.plain & since.plain
        others[cell] = False
        sample = np.argwhere(others)[:: 1 + others.sum() // 12].tolist()
        changes = [_difference(self.crops[row, col], since.crops[row, col]) for row, col in sample]
        usual = median if others.sum() > _FEW_TILES else min
        noise = usual(changes) if len(changes) > 2 else 0.0
        return _difference(self.crops[cell], since.crops[cell]) > _LEAST_CHANGE + 2.5 * noise

    def keeps_highlight(self, cell: Cell, unlit: "View", lit: "View") -> bool:
        """Whether the cell still looks for the most part as in `lit`, whatever is drawn across it."""
        same = _largest_change(self.crops[cell], lit.crops[cell]) < _SAME_PIXEL_LEVELS
        highlight = _largest_change(unlit.crops[cell], lit.crops[cell]) > 2 * _SAME_PIXEL_LEVELS
        return _is_mostly_true(same) and _is_mostly_true(same[highlight])


class Tracker:
    def __init__(self, lattice: Lattice, labeller: Labeller) -> None:
        self.lattice = lattice
        self._ground, self._steady_ground = Ground(lattice.rows, lattice.cols), 0
        self._ground_is_news = False
        self.use(labeller)

    def use(self, labeller: Labeller) -> None:
        """Label every cell anew from the next look on. The ground is kept."""
        self.labeller, shape = labeller, (self.lattice.rows, self.lattice.cols)
        self._last: View | None = None
        self._labelled = np.zeros((*shape, SIZE, SIZE, 3), np.uint8)
        fits = np.zeros((*shape, labeller.slots), bool)
        self._labels = Labels(np.zeros(shape, int), np.zeros(shape, bool), fits, fits.copy())

    @classmethod
    def learn(cls, frame: Frame, lattice: Lattice, board: Board, doubtful: Collection[Cell] = ()) -> "Tracker":
        """Learn each kind's looks from a frame that is known to show `board`."""
        return cls(lattice, Labeller.learn(_crops(frame, lattice), board, doubtful, None))

    def learn_ground(self, view: View, board: Board) -> None:
        """Remember what the view shows where `board` is empty, but for what may be the last of a tile."""
        self._ground.learn(view.crops, (np.array(board.grid) == EMPTY) & ~view.traces.any(axis=2))
        self._ground_is_news = True

    def look(self, frame: Frame) -> View:
        last = self._last
        same = last is not None and last.frame.shape == frame.shape and not cv2.norm(last.frame, frame, cv2.NORM_INF)
        if last and same and not self._ground_is_news:
            return last
        crops, self._ground_is_news = last.crops if last and same else self._cut(frame), False
        drift = cv2.absdiff(crops.reshape(-1, SIZE * SIZE * 3), self._labelled.reshape(-1, SIZE * SIZE * 3))
        stale = (drift.max(axis=1) > _NOISE_LEVELS).reshape(crops.shape[:2]) | (last is None)
        if stale.any():
            self._labelled[stale] = crops[stale]
            fresh = self.labeller.label(Features.of(crops[stale].astype(np.float32)))
            for answers, new in zip(self._labels, fresh, strict=True):
                answers[stale] = new
        kinds, plain, fits, traces = deepcopy(self._labels)
        ground = self._ground.shown(crops)
        if plain.any():
            self._steady_ground = int(ground.sum()) * bool(ground.sum() > np.sum(kinds == COVERED) / 2)
        elif ground.sum() < self._steady_ground / 3:  # A dialog has dimmed it, which is no highlight.
            kinds[:], fits[:], traces[:] = COVERED, False, False
        kinds[(kinds == COVERED) & ground] = EMPTY
        possible = traces.copy()
        possible[kinds <= EMPTY] |= self.labeller.blank_middles(crops[kinds <= EMPTY]) & ground.any()
        self._last = View(frame, crops, kinds, plain, fits, traces, possible)
        return self._last

    def _cut(self, frame: Frame) -> Frame:
        """Only the rows and columns in which the frame has changed are cut anew."""
        last, lattice = self._last, self.lattice
        if last is None or last.frame.shape != frame.shape:
            return _crops(frame, lattice)
        changed = cv2.absdiff(frame, last.frame).reshape(len(frame), -1)
        rows = _lines_near(np.flatnonzero(changed.max(axis=1)), lattice.first.y, lattice.pitch_y, lattice.rows)
        cols = _lines_near(np.flatnonzero(changed.max(axis=0)) // 3, lattice.first.x, lattice.pitch_x, lattice.cols)
        crops, cells = last.crops.copy(), np.outer(rows, cols)
        if len(places := np.argwhere(cells)):
            crops[cells] = Cropper(frame, lattice, only=places).cut(places)
        return crops


def _lines_near(pixels: Indices, first: float, pitch: float, count: int) -> Mask:
    centres, reach = first + pitch * np.arange(count), _REACH_CELLS * pitch + _REACH_PIXELS
    return np.asarray(pixels.searchsorted(centres - reach, "right") < pixels.searchsorted(centres + reach))


def _largest_change(first: Frame, second: Frame) -> Frame:
    """For each pixel, among its colours. numpy's `max` is many times slower along so short an axis."""
    change = cv2.absdiff(first, second)
    return np.asarray(np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2]), np.uint8)


def _is_mostly_true(mask: Mask) -> bool:
    return bool(np.count_nonzero(mask) > mask.size / 2)


def _difference(first: Frame, second: Frame) -> float:
    return cv2.norm(first, second) / math.sqrt(first.size)


def _crops(frame: Frame, lattice: Lattice) -> Frame:
    return (
        Cropper(frame, lattice)
        .cut(places_of(lattice))
        .astype(np.uint8)
        .reshape(lattice.rows, lattice.cols, SIZE, SIZE, 3)
    )
