"""Which patches are worth comparing closely, and which of those are likely twins, whatever lies around them."""

from typing import NamedTuple

import numpy as np

from autoplayer.vision.matching import pixel_errors
from autoplayer.vision.patches import Floats, Indices, Mask, Patches, faces, pooled

_NEIGHBOURS = 10
_LIKELIEST = 3
_CORE_RIM = 10
_COVERED = (0.65, 0.5, 0.35, 0.2)
_SAME_COLOUR = 10
_COLOUR_PER_SHAPE = 150  # Levels of colour that count as much as wholly different shapes.


class Neighbours(NamedTuple):
    """Pairs of patches."""

    first: Indices
    second: Indices
    colours: Floats
    """The `core_difference` of each pair."""
    likely: Mask


def cores(patches: Patches) -> Floats:
    """The very middle of each patch, where even a bare sprite hides the background: patch, pixel, colour."""
    return pooled(faces(patches, _CORE_RIM), 2).reshape(len(patches), -1, 3)


def core_difference(first: Floats, second: Floats, share: float) -> Floats:
    """How far apart cores are in colour, over the share of their pixels that agrees best. Twins: under 1."""
    errors = np.sort(pixel_errors(first - second), axis=1)
    return np.asarray(np.sqrt(errors[:, int(share * errors.shape[1])]) / _SAME_COLOUR, np.float32)


def find_neighbours(patches: Patches, shape: Floats) -> Neighbours:
    core = cores(patches)
    rows = core.reshape(len(core), -1) - 128
    squares = np.square(rows).sum(axis=1)
    colour_gap = np.sqrt(np.maximum(0, squares[:, None] + squares - 2 * rows @ rows.T) / rows.shape[1])
    unlike = 1 - shape @ shape.T + colour_gap / _COLOUR_PER_SHAPE
    np.fill_diagonal(unlike, np.inf)
    nearest = np.argsort(unlike, axis=1)[:, : min(_NEIGHBOURS, len(patches) - 1)]
    usual_twin = np.median(unlike.min(axis=1))
    ranks = np.full(unlike.shape, _NEIGHBOURS)
    np.put_along_axis(ranks, nearest, np.arange(nearest.shape[1]), axis=1)
    ranks = np.minimum(ranks, ranks.T)
    first, second = np.nonzero(np.triu(ranks < _NEIGHBOURS))
    close = (ranks[first, second] < _LIKELIEST) & (unlike[first, second] <= 3 * usual_twin + 0.03)
    # Plump sprites cover more of their cores than spindly ones.
    for share in _COVERED:
        colours = core_difference(core[first], core[second], share)
        if np.quantile(_least(colours[close], first[close], second[close]), 0.97) <= 1:
            break
    strict = core_difference(core[first], core[second], _COVERED[0])
    return Neighbours(first, second, colours, close & (strict <= max(1, np.median(strict[close]))))


def _least(values: Floats, first: Indices, second: Indices) -> Floats:
    """For each patch that is in a pair, the least value among its pairs."""
    least = np.full(max(first.max(), second.max()) + 1, np.inf, np.float32)
    np.minimum.at(least, np.r_[first, second], np.r_[values, values])
    return least[np.isfinite(least)]
