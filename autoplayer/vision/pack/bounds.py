"""A board's true bounds, which a game in progress hides."""

import cv2
import numpy as np

from autoplayer.devices import Frame
from autoplayer.game.board import EMPTY, Board, Cell
from autoplayer.language import marked
from autoplayer.vision.cells import Floats, pooled, sample
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.pack.model import Pack
from autoplayer.vision.reading import Reading

DOTS = 6
"""Pixels to a cell's side in a thumbnail of the surroundings."""
SAMPLES = 4  # To a side of each of those pixels.
WORST_ERROR = 60
"""The most levels that one pixel counts, so that a pointer or a clock weighs little."""
SAME_PLACE = 12
"""The mean error, in levels, up to which the surroundings are the pack's."""
AS_GOOD = 1.3
"""A place whose error is under this many times the best, plus a little, cannot be ruled out."""
SNUG = 2
"""A frame with fewer cells than this to spare was cut around the board."""


def surroundings(frame: Frame, lattice: Lattice) -> Frame:
    """A thumbnail of the ring of cells around the board, with the board itself blacked out."""
    thumbnail = _thumbnail(frame, lattice, 1, 1).round().astype(np.uint8)
    thumbnail[DOTS:-DOTS, DOTS:-DOTS] = 0
    return thumbnail


def with_true_bounds(
    reading: Reading, frame: Frame, pack: Pack | None, rows: int | None, cols: int | None, *, outlined: bool
) -> Reading:
    """Widen a reading of the tiles in sight to `rows` and `cols`, or else to the pack's size, where its place shows.

    `outlined` says that the user cut the frame around the board.
    """
    seen = reading.lattice
    size = rows or (pack or seen).rows, cols or (pack or seen).cols
    spare_rows, spare_cols = size[0] - seen.rows, size[1] - seen.cols
    top = left = None
    if pack and size == (pack.rows, pack.cols) and min(spare_rows, spare_cols) >= 0 and spare_rows + spare_cols:
        top, left = _margins(frame, seen, pack)
    middle = seen.centre(Cell(0, 0)), seen.centre(Cell(seen.rows - 1, seen.cols - 1))
    if top is None and rows and spare_rows > 0 and (outlined or frame.shape[0] / seen.pitch_y < rows + SNUG):
        top = _centred((middle[0].y + middle[1].y - frame.shape[0]) / 2 / seen.pitch_y, spare_rows)
    if left is None and cols and spare_cols > 0 and (outlined or frame.shape[1] / seen.pitch_x < cols + SNUG):
        left = _centred((middle[0].x + middle[1].x - frame.shape[1]) / 2 / seen.pitch_x, spare_cols)
    above, below = (0, 0) if top is None else (top, spare_rows - top)
    before, after = (0, 0) if left is None else (left, spare_cols - left)
    board = Board.of(np.pad(reading.board.grid, ((above, below), (before, after)), constant_values=EMPTY).tolist())
    lattice = Lattice(seen.centre(Cell(-above, -before)), seen.pitch_x, seen.pitch_y, board.rows, board.cols)
    doubtful = frozenset(Cell(row + above, col + before) for row, col in reading.doubtful)
    doubts = reading.doubts
    if (rows and spare_rows < 0) or (cols and spare_cols < 0):
        doubts += (marked("the tiles span more rows or columns than --rows and --cols give"),)
    return Reading(board, lattice, doubtful, doubts, reading.groups)


def _centred(cells_past_middle: float, spare: int) -> int:
    """With nothing else to go by, the board lies in the middle of where we were told to look."""
    return min(max(round(spare / 2 + cells_past_middle), 0), spare)


def _margins(frame: Frame, seen: Lattice, pack: Pack) -> tuple[int | None, int | None]:
    """The empty rows above the tiles in sight and the empty columns to their left, each if it is beyond doubt."""
    fits = (pack.rows - 1) * seen.pitch_y < frame.shape[0] and (pack.cols - 1) * seen.pitch_x < frame.shape[1]
    if pack.surroundings is None or not fits:
        return None, None
    spare_rows, spare_cols = pack.rows - seen.rows, pack.cols - seen.cols
    height, width = (pack.rows + 2) * DOTS, (pack.cols + 2) * DOTS
    ring = np.ones((height, width), bool)
    ring[DOTS - 1 : 1 - DOTS, DOTS - 1 : 1 - DOTS] = False  # Tiles that are gone cast no shadow.
    expected = cv2.resize(pack.surroundings.pixels, (width, height))[ring]
    around = _thumbnail(frame, seen, spare_rows + 1, spare_cols + 1)
    errors = np.empty((spare_rows + 1, spare_cols + 1))
    for top, left in np.ndindex(errors.shape):
        found = around[(spare_rows - top) * DOTS :, (spare_cols - left) * DOTS :][:height, :width][ring]
        errors[top, left] = np.minimum(np.abs(found - expected), WORST_ERROR).mean()
    if errors.min() > SAME_PLACE:
        return None, None
    tops, lefts = np.nonzero(errors <= AS_GOOD * errors.min() + 0.2)
    return (int(tops[0]) if np.ptp(tops) == 0 else None), (int(lefts[0]) if np.ptp(lefts) == 0 else None)


def _thumbnail(frame: Frame, lattice: Lattice, more_rows: int, more_cols: int) -> Floats:
    """The lattice and so many cells more on each side."""
    fine = DOTS * SAMPLES
    across = (np.arange((lattice.cols + 2 * more_cols) * fine) + 0.5) / fine - 0.5 - more_cols
    down = (np.arange((lattice.rows + 2 * more_rows) * fine) + 0.5) / fine - 0.5 - more_rows
    first = np.array([lattice.first]) - 0.5
    thumbnail: Floats = pooled(sample(frame, first, across * lattice.pitch_x, down * lattice.pitch_y), SAMPLES)[0]
    return thumbnail
