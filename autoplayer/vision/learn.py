"""Sorting cells into sets of equal ones, with no labels to go by: every tile has a twin."""

from dataclasses import dataclass

import numpy as np

from autoplayer.devices import Frame
from autoplayer.vision.align import lined_up, shifts
from autoplayer.vision.cells import Cropper, Floats, Indices, Mask, on_lattice
from autoplayer.vision.clusters import Clusters, cluster
from autoplayer.vision.features import Features
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.match import Matcher, edge_likeness
from autoplayer.vision.noise import Noise
from autoplayer.vision.tileset import Tileset
from autoplayer.vision.twins import Twins

_MOST_SORTED = 500
"""Sorting compares each cell with each other. The rest of a larger board is matched against what that finds."""
_AS_MUCH_SHARED = 0.9


@dataclass(frozen=True, eq=False)
class Sorted:
    cells: Features
    offsets: Floats
    """Where each cell was cut, from its place on the lattice."""
    clusters: Clusters
    noise: Noise
    paired: Mask
    """The cells that seem to be tiles with a picture."""
    shared: Floats
    """How much of a picture each cell has in common with the others of its set."""


def sort_cells(frame: Frame, lattice: Lattice, places: Indices) -> Sorted:
    """`places` may lie in the ring around the lattice."""
    if len(places) <= _MOST_SORTED:
        return _sort_all(frame, lattice, places, whole=True)
    order = np.random.default_rng(0).permutation(len(places))
    sample = _sort_all(frame, lattice, places[order[:_MOST_SORTED]], whole=False)
    return _with_the_rest(sample, Cropper(frame, lattice), places, order)


def _sort_all(frame: Frame, lattice: Lattice, places: Indices, *, whole: bool) -> Sorted:
    cells, offsets = lined_up(Cropper(frame, lattice), places)
    inside = on_lattice(places, lattice)
    twins = Twins(cells, places, inside)
    if twins.noise.see_through:  # Blur mixes the background into a thin sprite, and many games need none.
        sharp = Twins(Features.of(Cropper(frame, lattice, sharp=True).cut(places)), places, inside)
        if sharp.best_shared.sum() > _AS_MUCH_SHARED * twins.best_shared.sum():
            twins, offsets = sharp, np.zeros_like(offsets)
    counted = twins.paired & inside
    clusters = _clustered(twins, twins.ranked[:, :1], counted, whole)
    if twins.noise.see_through:  # Two twins give a truer mask than one.
        clusters = _clustered(twins, twins.two_best(clusters.labels), counted, whole)
    mates = np.arange(len(places))
    for members in clusters.sets:
        mates[members] = np.roll(members, 1)
    return Sorted(
        twins.cells, offsets, clusters, twins.noise, twins.paired, twins.shared(np.arange(len(places)), mates)
    )


def _clustered(twins: Twins, masked_by: Indices, counted: Mask, whole: bool) -> Clusters:
    apart = Matcher(Tileset.of_twins(twins.cells, masked_by, twins.noise)).distances(twins.cells)
    if twins.noise.see_through:  # A thin sprite leaves too little of a mask to be matched by.
        pairs = twins.mutual, twins.best[twins.mutual]
        apart[pairs] = np.minimum(apart[pairs], 0.6 * twins.noise.tolerance)
    return cluster(np.maximum(apart, apart.T), counted, twins.noise.tolerance, whole=whole)


def _with_the_rest(sample: Sorted, cropper: Cropper, places: Indices, order: Indices) -> Sorted:
    """Each cell outside the sample joins the set that it matches, or else none."""
    tileset = Tileset.of_sets(sample.cells, sample.clusters.sets, sample.noise)
    matcher = Matcher(tileset)
    cells, offsets, labels = [sample.cells], [sample.offsets], [sample.clusters.labels]
    for start in range(_MOST_SORTED, len(places), _MOST_SORTED):
        some = places[order[start : start + _MOST_SORTED]]
        rough = Features.of(cropper.cut(some))
        offsets.append(shifts(rough, tileset.templates[edge_likeness(rough, tileset.templates).argmax(axis=1)])[0])
        cells.append(Features.of(cropper.cut(some, offsets[-1])))
        far = matcher.distances(cells[-1])
        labels.append(np.where(far.min(axis=1) < sample.clusters.tolerance, far.argmin(axis=1), -1))
    back = np.argsort(order)
    label = np.concatenate(labels)[back]
    like = np.array([members[0] for members in sample.clusters.sets])[label]
    sets = [np.flatnonzero(label == index) for index in range(len(tileset))]
    clusters = Clusters(sets, sample.clusters.tolerance, sample.clusters.margins[like])
    return Sorted(
        Features.joined(cells)[back],
        np.vstack(offsets)[back],
        clusters,
        sample.noise,
        sample.paired[like],
        sample.shared[like],
    )
