"""How far each tile is from each other, leaving out the background that shows around them or through them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from autoplayer.vision.discover.alignment import unstretched
from autoplayer.vision.discover.look import detail
from autoplayer.vision.discover.neighbours import Neighbours, find_neighbours
from autoplayer.vision.matching import allowance, block_means, differences, pixel_errors
from autoplayer.vision.patches import SIZE, Floats, Indices, Mask, Patches, faces, pooled, steepness

_UNEVEN = 3  # How much stronger the error from a backdrop may grow on its way in. One from a gap only fades.
_FAR = 100.0
_QUIET = 36.0  # A squared error that is no sign of a background.
_SEE_THROUGH = 0.1  # The share of a face that must leak before each pair's own backdrops are worth working out.
_MOST_TWINS = 200
_SHAPE_NOISE = 0.15
_NEAR = 0.6, 3.0
_ROUGHER = 0.7  # Twins over a backdrop differ more than twins on a face.
_PLAIN = 3  # With less detail, a shape is only noise.
_AKIN = 1.5
_NOISIEST = 80
_MOST, _NEARLY_ALL = 0.75, 0.98  # Shares of the twins.
_ONE_OUTLINE = 0.75  # How much of what most twins cover must be covered in nearly all.
_BATCH = 64
_FROM_EDGE = np.minimum.outer(*[np.minimum(np.arange(SIZE), np.arange(SIZE)[::-1])] * 2)
_TAPER = np.clip((_FROM_EDGE - 2) / 4, 0, 1).astype(np.float32)  # A border looks different beside a gap.


class Distances(NamedTuple):
    """Of each patch from each."""

    apart: Floats
    """In the unit of `differences`."""
    akin: Mask
    """Bare sprites of one shape and colour, which only a busy background may have parted."""
    opaque: bool
    """Whether the tiles hide what lies behind them."""


def tile_distances(patches: Patches, shape: Floats) -> Distances:
    """For patches that are lined up."""
    pairs = find_neighbours(patches, shape)
    twins = np.flatnonzero(pairs.likely)[:: 1 + pairs.likely.sum() // _MOST_TWINS]
    first, second = pairs.first[twins], pairs.second[twins]
    errors = pixel_errors(patches[first] - patches[second])
    leak, noise = _leak(errors)
    if (faces(leak[None]) > 3 * (_QUIET + noise)).mean() > _SEE_THROUGH:
        return _over_backdrops(patches, shape, pairs, twins)
    weights = _weights(leak, noise)
    usual = _usual(errors, weights)
    distances = differences(patches, weights, usual)
    # A rare neighbour or backdrop can still part two twins, at their rims only, and so can a pixel's stretch.
    strict = distances[pairs.first, pairs.second]
    near = np.flatnonzero((strict > _NEAR[0]) & (strict < _NEAR[1]))
    near = near[np.argsort(-strict[near], kind="stable")[: 2 * _MOST_TWINS]]
    first, second = pairs.first[near], pairs.second[near]
    inside = _worst_enclosed(patches, first, second, weights, usual, 1, partial(unstretched, weights=weights))
    inside = np.maximum(inside, pairs.colours[near])
    distances[first, second] = distances[second, first] = np.clip(inside, strict[near] / _NEAR[1], strict[near])
    return Distances(distances, np.zeros(distances.shape, bool), opaque=True)


def _leak(errors: Floats) -> tuple[Floats, float]:
    """The error between twins that reaches each pixel from the rim, and the error that is everywhere."""
    high = np.sort(errors, axis=0)[int(0.93 * len(errors))]
    return _joined_to_rim(high[None])[0], float(np.quantile(high, 0.1))


def _joined_to_rim(errors: Floats) -> Floats:
    """How much of each error continues, undiminished, along some path to the edge of its picture."""
    joined = errors.copy()
    inner = faces(joined, 1)
    inner[:] = 0
    for _ in range(errors.shape[1] // 2):
        sideways = np.maximum(joined[:, 1:-1, :-2], joined[:, 1:-1, 2:])
        around = np.maximum(np.maximum(joined[:, :-2, 1:-1], joined[:, 2:, 1:-1]), sideways)
        np.maximum(inner, np.minimum(faces(errors, 1), around), out=inner)
    return joined


def _usual(errors: Floats, weights: Floats) -> Floats:
    """The usual error of each block between twins. The limit is for a grid whose likeliest twins are none."""
    return np.minimum(np.median(block_means(errors * weights), axis=0), _NOISIEST)


def _weights(leak: Floats, noise: float) -> Floats:
    excess = np.maximum(0, leak - 2 * noise)
    return np.asarray(_TAPER**2 * _QUIET / (_QUIET + 2 * excess), np.float32)


def _over_backdrops(patches: Patches, shape: Floats, pairs: Neighbours, twins: Indices) -> Distances:
    """Twins have one shape, agree at their cores, and differ only in what reaches in from the rim."""
    first, second = pairs.first, pairs.second
    errors = _enclosed(pixel_errors(patches[first[twins]] - patches[second[twins]]), _UNEVEN)
    weights = _weights(*_leak(errors))
    inside = _worst_enclosed(patches, first, second, weights, _usual(errors, weights), _UNEVEN, np.subtract)
    unlike = 1 - (shape @ shape.T)[first, second]
    unlike[np.maximum(*detail(patches)[np.array([first, second])]) < _PLAIN] = 0
    outline = unlike / (_SHAPE_NOISE + min(np.median(unlike[twins]), _SHAPE_NOISE))
    distances = np.full((len(patches), len(patches)), _FAR, np.float32)
    distances[first, second] = np.maximum.reduce([_ROUGHER * inside, outline, pairs.colours])
    covered = _where_all_cover(patches, first[twins], second[twins])
    distances = np.maximum(distances, _ROUGHER * covered)
    akin = np.zeros(distances.shape, bool)
    akin[first, second] = (pairs.colours < 1) & (outline < _AKIN)
    return Distances(np.minimum(distances, distances.T), akin | akin.T, opaque=False)


def _where_all_cover(patches: Patches, first: Indices, second: Indices) -> Floats:
    """The differences within an outline that all these twins share, as balls or flags do. Zero if they share none."""
    errors = pixel_errors(patches[first] - patches[second])
    steep = steepness(patches)
    agreeing = (errors - steep[first] - steep[second] < _QUIET).mean(axis=0)
    opaque = agreeing >= _NEARLY_ALL
    if opaque.sum() < _ONE_OUTLINE * (agreeing > _MOST).sum():
        return np.zeros((len(patches), len(patches)), np.float32)
    weights = _TAPER**2 * cv2.erode(opaque.astype(np.uint8), np.ones((3, 3), np.uint8))
    return differences(patches, weights, _usual(errors, weights))


def _worst_enclosed(
    patches: Patches,
    first: Indices,
    second: Indices,
    weights: Floats,
    usual: Floats,
    growth: float,
    subtract: Callable[[Patches, Patches], Floats],
) -> Floats:
    """As `differences`, for some pairs only, and less what reaches in from the rim."""
    allowed = allowance(patches, weights).T + usual / 2
    worst = np.empty(len(first), np.float32)
    for start in range(0, len(first), _BATCH):
        a, b = first[start : start + _BATCH], second[start : start + _BATCH]
        blocks = block_means(_enclosed(pixel_errors(subtract(patches[a], patches[b])), growth) * weights)
        worst[start : start + _BATCH] = (blocks / (allowed[a] + allowed[b])).max(axis=1)
    return np.sqrt(worst)


def _enclosed(errors: Floats, growth: float) -> Floats:
    """The errors, less what an error that comes in from the rim explains."""
    coarse = pooled(errors, 2)
    left = np.maximum(0, 1 - growth * _joined_to_rim(coarse) / (coarse + 1))
    return np.asarray(errors * left.repeat(2, axis=1).repeat(2, axis=2), np.float32)
