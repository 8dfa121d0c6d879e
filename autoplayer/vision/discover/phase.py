"""Where one cell ends and the next begins: twins agree up to that line, and their neighbours do not."""

import numpy as np

from autoplayer.vision.discover.echoes import Echoes
from autoplayer.vision.patches import Floats, sample

_STEPS = 48  # Trial places for the line, in one pitch.
_STRIP = np.linspace(-0.12, 0.12, 3)  # The lines of a strip, in pitches from its echo.
_NEARLY_BEST = 0.25


def find_centre(echoes: Echoes, pitch: Floats) -> Floats:
    """The centre of some cell, in the picture that was searched."""
    return (np.array([_boundary(echoes, pitch, axis) for axis in (0, 1)], np.float32) + 0.5) * pitch


def _boundary(echoes: Echoes, pitch: Floats, axis: int) -> float:
    """The place of the line between cells along one axis, in pitches."""
    along = (np.arange(-_STEPS, _STEPS) + 0.5) / _STEPS
    across, down = (along, _STRIP) if axis == 0 else (_STRIP, along)
    here, there = (
        sample(echoes.picture, ends, across * pitch[0], down * pitch[1]) for ends in (echoes.here, echoes.there)
    )
    unlike = np.abs(here - there).sum(axis=(1 + axis, 3))
    running = np.cumsum(unlike, axis=1)
    in_cell = (running[:, _STEPS:] - running[:, :_STEPS]) / (running[:, -1:] + _STEPS)
    starts = np.round(echoes.here[:, axis, None] / pitch[axis] * _STEPS).astype(int) + np.arange(1, _STEPS + 1)
    cost = np.bincount((starts % _STEPS).ravel(), (in_cell * echoes.weight[:, None]).ravel(), _STEPS)
    # The cost is level across the gap between two pictures; the line is in the middle of that.
    merit = np.maximum(0, cost.min() + _NEARLY_BEST * np.ptp(cost) - cost)
    return float(np.angle(merit @ np.exp(2j * np.pi * np.arange(_STEPS) / _STEPS)) / (2 * np.pi))
