"""Finding each cell's likeliest twins before anything is known about the tiles."""

from functools import cached_property

import numpy as np

from autoplayer.vision.cells import SIZE, Floats, Indices, Mask
from autoplayer.vision.features import (
    FAINTEST_PICTURE,
    Features,
    corners,
    detail,
    edge_agreement,
    nearest_colour,
    squared,
    steepness,
    typical,
    window,
)
from autoplayer.vision.match import edge_likeness, waves
from autoplayer.vision.noise import Noise

_PAIRS_IN_CACHE = 24
_CANDIDATES = 4  # By edges, and as many by colours.
_RIM_LEVELS = 10.0
_TEXTURE_LEVELS = 7.0
_SAME_LEVELS, _SAME_OF_SLOPE = 4.0, 0.4
_FACE = window(SIZE, 0.9)
_FEW_PIXELS = 30
# Only a twin on another ground shows which pixels are ground, so it is worth more.
_OTHER_GROUND, _OTHER_CHEQUER = 1.3, 2.0
_LEVELS_TO_OTHER_GROUND = 30
_PLAIN_PIXEL = 0.005  # It counts just enough to pair tiles of a plain colour.
_OF_USUAL_FOR_A_TILE, _OF_USUAL_BY_CHANCE = 0.2, 0.06


class Twins:
    """Cheap measures name a few candidates for each cell. The picture that they share with it ranks them."""

    def __init__(self, cells: Features, places: Indices, inside: Mask) -> None:
        """The cells that are not `inside` lie in the ring around the lattice."""
        self.cells, self._inside = cells, inside
        self._steepness = steepness(cells.colours)
        self._figure = _unlike_rim(cells.colours)
        shared = np.full((len(cells), len(cells)), -1, np.float32)
        first, second = self._candidates()
        shared[first, second] = shared[second, first] = self.shared(first, second)
        np.fill_diagonal(shared, -2)
        worth = shared * _worth_of_grounds(cells, places)
        # A candidate that has a much better twin elsewhere is a worse one here.
        self.ranked = np.argsort(-worth / np.sqrt(shared.max(axis=1) + 2), axis=1, kind="stable")[:, : _CANDIDATES + 1]
        self.best = self.ranked[:, 0]
        self.best_shared: Floats = shared[np.arange(len(cells)), self.best]
        self._of_usual = self.best_shared / (typical(self.best_shared.clip(0)) + 1)

    def shared(self, first: Indices, second: Indices) -> Floats:
        """The pixels on which two cells agree, of those that chance would not match: edges, and colours of a figure."""
        batches = (slice(start, start + _PAIRS_IN_CACHE) for start in range(0, len(first), _PAIRS_IN_CACHE))
        return np.concatenate([self._shared(first[batch], second[batch]) for batch in batches])

    def _shared(self, first: Indices, second: Indices) -> Floats:
        colours, edges = self.cells.colours, self.cells.edges
        steep = np.minimum(self._steepness[first], self._steepness[second])
        errors = squared(colours[first] - colours[second]) / (_SAME_LEVELS**2 + _SAME_OF_SLOPE * steep)
        same_edge = edge_agreement(edges[first], edges[second]).repeat(2, axis=1).repeat(2, axis=2)
        texture = same_edge * steep / (steep + _TEXTURE_LEVELS**2)
        telling = texture + self._figure[first] * self._figure[second] + _PLAIN_PIXEL
        return np.asarray((telling / (1 + errors * errors)).reshape(len(first), -1) @ _FACE.ravel(), np.float32)

    @cached_property
    def paired(self) -> Mask:
        """The cells that seem to be tiles with a picture."""
        common = detail(self.cells.colours, edge_agreement(self.cells.edges, self.cells.edges[self.best]) ** 2)
        paired = (self._of_usual > _OF_USUAL_FOR_A_TILE) & (common > FAINTEST_PICTURE)
        paired &= self.best_shared > 0.7 * self.best_shared[self.best]
        return np.asarray(paired & (common > 0.15 * np.median(common[paired])) if paired.any() else paired)

    @cached_property
    def noise(self) -> Noise:
        """Buttons and counters in the ring resemble each other without being twins, and may outnumber the tiles."""
        chosen = next(cells for cells in (self.paired & self._inside, self.paired, ~self.paired) if cells.any())
        return Noise.between(self.cells.colours[chosen], self.cells.colours[self.best[chosen]])

    @property
    def mutual(self) -> Indices:
        """The cells that are the best twin of their best twin, and by more than chance."""
        own = self.best[self.best] == np.arange(len(self.cells))
        return np.flatnonzero(own & (self._of_usual > _OF_USUAL_BY_CHANCE))

    def two_best(self, labels: Indices) -> Indices:
        """For each cell, its two best twins that have its label. If there are fewer, the best one stands twice."""
        alike = (labels[self.ranked] == labels[:, None]) & (self.ranked != np.arange(len(labels))[:, None])
        ordered = np.take_along_axis(self.ranked, np.argsort(~alike, axis=1, kind="stable"), axis=1)
        return np.column_stack([ordered[:, 0], np.where(alike.sum(axis=1) > 1, ordered[:, 1], ordered[:, 0])])

    def _candidates(self) -> Indices:
        """Pairs of cells, each pair once: all the first cells, then all the second."""
        count = len(self.cells)
        telling = ((self._figure + 0.15) * _FACE).reshape(count, -1)
        colours = waves(self.cells.colours) * np.tile(telling, 2) / np.sqrt(squared(telling) + _FEW_PIXELS)[:, None]
        pairs = []
        for alike in (edge_likeness(self.cells, self.cells), colours @ colours.T):
            np.fill_diagonal(alike, -1)
            rounded = np.round(alike - alike.max(axis=0) / 2, 3)  # So that the processor's rounding breaks no tie.
            best = np.argsort(-rounded, axis=1, kind="stable")[:, : min(_CANDIDATES, count - 1)]
            pairs.append([np.indices(best.shape)[0].ravel(), best.ravel()])
        return np.asarray(np.unique(np.sort(np.hstack(pairs), axis=0), axis=1))


def _worth_of_grounds(cells: Features, places: Indices) -> Floats:
    """For each two cells, 1 if they stand on the same ground, and more the more plainly they do not."""
    grounds, dark = np.median(corners(cells.colours), axis=1), places.sum(axis=1) % 2 > 0
    between = grounds[:, None] - grounds
    steps = between[dark][:, ~dark].reshape(-1, 3)
    usual = np.median(steps, axis=0) if len(steps) else np.zeros(3)
    chequered = usual @ usual > _SAME_LEVELS**2 and np.mean(squared(steps - usual) < usual @ usual / 4) > 0.3
    by_colour = np.interp(np.sqrt(squared(between)), [0, _LEVELS_TO_OTHER_GROUND], [1, _OTHER_GROUND])
    return np.asarray(np.where((dark[:, None] != dark) & bool(chequered), _OTHER_CHEQUER, by_colour), np.float32)


def _unlike_rim(colours: Floats) -> Floats:
    """1 for a pixel whose colour is found nowhere around the cell's rim or in its corners."""
    along = slice(1, -1, 4)
    sides = colours[:, 1, along], colours[:, -2, along], colours[:, along, 1], colours[:, along, -2]
    rim = np.hstack([*sides, corners(colours)])
    return np.clip(nearest_colour(colours, rim) / _RIM_LEVELS**2 - 0.3, 0, 1)
