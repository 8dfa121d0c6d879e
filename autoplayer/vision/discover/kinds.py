"""Sorting cells into sets of equals."""

import numpy as np

from autoplayer.vision.discover.alignment import Slip, offsets
from autoplayer.vision.discover.distances import Distances, tile_distances
from autoplayer.vision.discover.linkage import groups, spanning_links
from autoplayer.vision.discover.look import shapes
from autoplayer.vision.discover.scene import Scene
from autoplayer.vision.discover.threshold import SURELY_APART, noise_floor, widest_twins
from autoplayer.vision.patches import Indices


class Kinds:
    """A scene's candidates in sets, given the distance of each from each."""

    def __init__(self, scene: Scene, distances: Distances) -> None:
        self._cells, self._distances = scene.candidates, distances
        self.opaque = distances.opaque
        links = spanning_links(distances.apart)
        credible = scene.credible[self._cells]
        self.floor = noise_floor(links, credible)
        self.widest = widest_twins(links, credible, self.floor)
        labels = groups(links, self.widest)
        for lone in np.flatnonzero(np.bincount(labels)[labels] == 1):  # A near miss, which parity could not mend alone.
            apart = np.where(np.arange(len(labels)) == lone, np.inf, distances.apart[lone])
            if apart.min() < SURELY_APART:
                labels[lone] = labels[apart.argmin()]
        self.sets = [self._cells[labels == label] for label in np.unique(labels)]

    def between(self, first: Indices, second: Indices) -> Distances:
        chosen = np.ix_(np.searchsorted(self._cells, first), np.searchsorted(self._cells, second))
        return Distances(self._distances.apart[chosen], self._distances.akin[chosen], self.opaque)


def sort_into_kinds(scene: Scene, slips: list[Slip]) -> Kinds:
    cells = scene.candidates
    patches = scene.sheet.cut(cells, offsets(slips, len(cells)))
    return Kinds(scene, tile_distances(patches, shapes(patches)))
