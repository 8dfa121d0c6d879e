"""How alike two patches are: template matching to line them up, then their difference block by block."""

from typing import NamedTuple

import cv2
import numpy as np

from autoplayer.vision.patches import RIM, SIZE, Floats, Patches, faces, pooled, steepness

BLOCK = 5
"""The side of a block. One stroke fills much of a block, though little of a face."""
BLOCKS = (SIZE - 2 * RIM) // BLOCK

_NOISE = 4.0  # Levels of colour by which equal pixels may differ.
_SLIP = 0.5  # Patch pixels by which equal edges may lie apart.


class Match(NamedTuple):
    score: float
    """The correlation at the best place, from -1 to 1."""
    x: float
    y: float
    """How far the template's picture lies from the centre of the patch, in patch pixels."""


def match(patch: Floats, template: Floats) -> Match:
    """Slide the face of the patch `template` over `patch`. Both are in colour, or both grey."""
    face = template[RIM:-RIM, RIM:-RIM]
    if face.std(axis=(0, 1)).max() < 1:
        return Match(0, 0, 0)  # OpenCV scores a flat template 1 against anything.
    scores = np.asarray(cv2.matchTemplate(patch, face, cv2.TM_CCOEFF_NORMED), np.float32)
    _, best, _, (x, y) = cv2.minMaxLoc(scores)
    return Match(best, _summit(scores[y], x) - RIM, _summit(scores[:, x], y) - RIM)


def _summit(scores: Floats, best: int) -> float:
    """The top of the parabola through the best score and its neighbours."""
    if not 0 < best < len(scores) - 1:
        return best
    before, here, after = scores[best - 1 : best + 2].tolist()
    return float(best + (after - before) / (2 * (2 * here - before - after) + 1e-9))


def differences(patches: Patches, weights: Floats, leeway: Floats) -> Floats:
    """How far each patch is from each other, once lined up: the error of their worst block.

    The unit is what noise and resampling do to equal pictures, so twins mostly lie under 1.
    `weights` scale each pixel's squared error, and `leeway` is a further squared error to forgive in each block.
    """
    split = faces((patches - 128) * np.sqrt(weights)[..., None]).reshape(len(patches), BLOCKS, BLOCK, BLOCKS, BLOCK * 3)
    blocks = split.transpose(1, 3, 0, 2, 4).reshape(BLOCKS * BLOCKS, len(patches), -1)
    worst = np.zeros((len(patches), len(patches)), np.float32)
    for block, allowed in zip(blocks, allowance(patches, weights) + leeway[:, None] / 2, strict=True):
        error = block @ (-2 * block.T)
        squares = error.diagonal() / -2
        error += squares
        error += squares[:, None]
        error /= np.add.outer(allowed, allowed)
        np.maximum(worst, error, out=worst)
    return np.sqrt(worst / blocks.shape[2])


def pixel_errors(residuals: Floats) -> Floats:
    """The square of each pixel, averaged over the colours."""
    return np.asarray(np.square(residuals) @ np.full(3, 1 / 3, np.float32))


def allowance(patches: Patches, weights: Floats) -> Floats:
    """One patch's half of the squared error to expect of twins: block, then patch."""
    steep = block_means(steepness(patches) * weights)
    return np.asarray((_NOISE**2 + _SLIP**2 * steep.T) / 2, np.float32)


def block_means(stack: Floats) -> Floats:
    """The mean of each block of each face: face, then block."""
    return pooled(faces(stack), BLOCK).reshape(len(stack), -1)
