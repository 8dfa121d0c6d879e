"""Putting a lattice on the middle of the pictures, once it is known which cells are twins."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from autoplayer.devices import Frame
from autoplayer.game.board import Cell
from autoplayer.geometry import Pixel
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.patches import SIZE, Cutter
from autoplayer.vision.reading import Reading

_OFF_CENTRE = 0.14  # In pitches.
_FEWEST_KINDS = 4


def centred(frame: Frame, reading: Reading) -> Lattice | None:
    """The reading's lattice moved to where kinds differ and twins agree, if that is well off its centres.

    A lattice that is off sees only part of each picture, so it can be sure of look-alikes that the whole tells apart.
    """
    cells: defaultdict[int, list[Cell]] = defaultdict(list)
    for cell, kind in reading.board.tiles().items():
        cells[kind].append(cell)
    lattice = reading.lattice
    cutter = Cutter(frame, lattice)
    kinds = [cutter.cut(twins) for twins in cells.values() if len(twins) > 1]
    if len(kinds) < _FEWEST_KINDS:
        return None
    between = np.var([twins.mean(axis=0) for twins in kinds], axis=0).sum(axis=-1)
    within = np.mean([twins.var(axis=0, ddof=1) for twins in kinds], axis=0).sum(axis=-1)
    telling = np.sqrt(np.maximum(0, between - 2 * within))
    steps = (np.arange(SIZE) + 0.5) / SIZE - 0.5
    x, y = (float(telling.sum(axis=axis) @ steps / (telling.sum() + 1)) for axis in (0, 1))
    if max(abs(x), abs(y)) < _OFF_CENTRE:
        return None
    return replace(lattice, first=Pixel(lattice.first.x + x * lattice.pitch_x, lattice.first.y + y * lattice.pitch_y))
