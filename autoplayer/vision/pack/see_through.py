"""Which pixels of a pack's pictures are the game's background, and so say nothing about the tile."""

import cv2
import numpy as np

from autoplayer.vision.pack.compare import SLIP, steepness
from autoplayer.vision.patches import Floats, Indices, Mask, Patches

HALF_WEIGHT = 12.0
"""Levels by which the pictures of one kind differ where a pixel counts half."""
LEAST_WEIGHT = 0.001
SHOWS_THROUGH = 5.0
"""Levels by which the pictures of many kinds differ at a pixel of the border, if the background shows there."""
SMOOTH = 5.0
"""The steepest slope, in levels a pixel, that the background is followed over. A tile's outline is steeper."""
LEAST_SPRITE = 0.03
SAME_COLOUR = 30.0
FADE, LEAST_CORE = 2.2, 0.25
FRINGE = np.ones((5, 5), np.uint8)
"""Blur mixes the background into the pixels this near to it."""


def pixel_weights(patches: Patches, numbers: Indices) -> Floats:
    """A weight from 0 to 1 for each pixel of each picture. `numbers` gives the kind of each picture."""
    kinds = [numbers == number for number in np.unique(numbers)]
    spreads = np.stack([_spread(patches[own]) for own in kinds])
    usual = np.quantile(spreads, 0.75, axis=0)
    border = np.ones(usual.shape, bool)
    border[1:-1, 1:-1] = False
    openings = border & (usual > SHOWS_THROUGH)
    weights = np.empty(patches.shape[:3], np.float32)
    for own, spread in zip(kinds, spreads, strict=True):
        # A background shows through many kinds. One kind that varies alone was merged, or caught selected.
        weight = 1 / (1 + np.square(np.minimum(spread, 3 * usual) / HALF_WEIGHT) ** 2)
        # All the pictures of a kind may have stood before the same sky, and then they agree on it.
        if openings.any():
            background = np.any([_background(patch, openings, usual > SHOWS_THROUGH) for patch in patches[own]], axis=0)
            if weight[~background].sum() > LEAST_SPRITE * weight.size:  # A faint sprite can pass for background.
                weight[background] = 0
        weights[own] = np.maximum(weight / weight.max(), LEAST_WEIGHT)
    return weights


def cores(weights: Floats) -> Floats:
    """The weights fading toward the background, which tints a sprite's outline and shows between its limbs."""
    inside = np.stack([cv2.GaussianBlur(weight, (0, 0), FADE) for weight in weights])
    faded = np.maximum(weights * inside**6, LEAST_WEIGHT)
    # Pictures that disagree all over, as in a photograph of a screen, would have nothing left.
    has_core = faded.sum(axis=(1, 2), keepdims=True) > LEAST_CORE * weights.sum(axis=(1, 2), keepdims=True)
    return np.asarray(np.where(has_core, faded, weights), np.float32)


def _spread(pictures: Patches) -> Floats:
    """How far the pictures of one kind disagree at each pixel, beyond what a slip of their edges explains."""
    if len(pictures) == 1:
        return np.zeros(pictures.shape[1:3], np.float32)
    variance = np.square(pictures - pictures.mean(axis=0)).sum(axis=0) / (len(pictures) - 1)
    spread = np.sqrt(np.maximum(np.maximum(variance[..., 0], variance[..., 1]), variance[..., 2]))
    return np.asarray(np.maximum(0, spread - SLIP * np.sqrt(steepness(pictures).mean(axis=0))), np.float32)


def _background(patch: Floats, openings: Mask, varying: Mask) -> Mask:
    """The smooth areas that reach in from where the background shows at the border, and keep its colour."""
    smooth = steepness(patch[None])[0] < SMOOTH**2
    count, labels = cv2.connectedComponents(smooth.astype(np.uint8), connectivity=4)
    background = np.zeros(smooth.shape, bool)
    for label in np.unique(labels[openings & smooth]) if count > 1 else ():
        area = labels == label
        if varying[area].mean() < 0.5:  # The face of a tile that reaches to the border.
            continue
        colour = patch[area & openings].mean(axis=0)
        background |= area & (np.square(patch - colour) @ np.full(3, 1 / 3, np.float32) < SAME_COLOUR**2)
    return np.asarray(cv2.dilate(background.astype(np.uint8), FRINGE) > 0)
