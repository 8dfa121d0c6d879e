"""Cutting each cell of a lattice exactly where its tile lies."""

from typing import NamedTuple

import numpy as np

from autoplayer.devices import Frame
from autoplayer.vision.pack.compare import correlations, detail, misfits
from autoplayer.vision.pack.locate import Grid
from autoplayer.vision.pack.templates import Cells, Templates
from autoplayer.vision.patches import Floats, Indices, Mask, Patches

SOME_LIKENESS, SAME_SHAPE = 0.5, 0.8
"""Correlations with the nearest picture."""
STEPS = 3
IN_PLACE = 0.004
"""A step, in cells, that is not worth taking."""
FARTHEST_OFF = 0.14
"""How far from the lattice, in cells, a tile may lie. A photograph of a screen is bent a little."""


class Lineup(NamedTuple):
    grid: Grid
    """The lattice, fitted to the tiles."""
    patches: Patches
    pictures: Patches
    """The pack's pictures, as sharp as the patches."""
    likeness: Floats
    """The correlation of each patch with each picture. It is 0 where either is blank, and so has no shape."""
    busy: Mask
    """Which patches have detail enough to be pictures."""


def line_up(frame: Frame, templates: Templates, grid: Grid, cells: Indices) -> Lineup | None:
    """None when fewer than two cells have the shape of a picture."""
    softness, centres, weights = templates.softness(grid.pitch), grid.centres(cells), templates.face_weights
    cutter, pictures = Cells(frame, centres, grid.pitch, softness), templates.softened(softness)
    patches, cut_at = cutter.cut(centres, grid.pitch), centres.copy()
    likeness = np.zeros((len(cells), len(pictures)), np.float32)
    # Blur takes most from the finest picture, which must still count as one.
    busy = detail(patches) > min(templates.faint, detail(pictures)[~templates.plain].min(initial=np.inf) / 2)

    def compare(chosen: Indices) -> None:
        if len(chosen):
            likeness[chosen] = correlations(patches[chosen], pictures, weights) * ~templates.plain

    def cut_again(chosen: Indices) -> None:
        if len(chosen):
            cut_at[chosen] = centres[chosen]
            patches[chosen] = cutter.cut(centres[chosen], grid.pitch)
            compare(chosen[busy[chosen]])

    compare(np.flatnonzero(busy))
    moving = np.flatnonzero(likeness.max(axis=1) > SOME_LIKENESS)
    for _ in range(STEPS):
        if len(moving):
            nearest = likeness[moving].argmax(axis=1)
            step = misfits(patches[moving], pictures[nearest], weights[nearest])
            centres[moving] += step * grid.pitch
            moving = moving[np.abs(step).max(axis=1) > IN_PLACE]
            cut_again(moving)

    tiles = np.flatnonzero(likeness.max(axis=1) > SAME_SHAPE)
    for _ in range(2):  # The second fit is free of whatever lay off the first.
        if len(tiles) < 2:
            return None
        grid = grid.refitted(cells[tiles], centres[tiles])
        tiles = tiles[(np.abs(centres[tiles] - grid.centres(cells[tiles])) < FARTHEST_OFF * grid.pitch).all(axis=1)]
    others = np.setdiff1d(np.arange(len(cells)), tiles)
    centres[others] = grid.centres(cells[others])
    cut_again(np.flatnonzero((np.abs(centres - cut_at) > IN_PLACE * grid.pitch).any(axis=1)))
    return Lineup(grid, patches, pictures, likeness, busy) if (likeness.max(axis=1) > SAME_SHAPE).sum() > 1 else None
