"""Lining tiles up with their twins, by template matching, to a fraction of a pixel."""

from typing import NamedTuple

import numpy as np

from autoplayer.vision.discover.linkage import spanning_links
from autoplayer.vision.matching import match
from autoplayer.vision.patches import SIZE, Floats, Indices, Patches, slopes, steepness

_ALIGNED = 0.4  # The match above which two patches share enough to say how they lie to each other.
_STRIPES = 0.3  # How far apart in shape half a pixel of slip can put striped twins.
_SLIPS_PER_TERM = 3
_TRUSTED = 0.8
_BENT, _SNAP = 1.0, 0.8  # In patch pixels.


class Slip(NamedTuple):
    """How far the picture of patch `new` lies from where patch `old` has it."""

    old: int
    new: int
    x: float
    y: float


def find_slips(patches: Patches, shape: Floats) -> list[Slip]:
    """Matches edges, not colours, which differ behind bare sprites. Each `old` comes before it is used."""
    edges = np.sqrt(steepness(patches))
    links = spanning_links(1 - shape @ shape.T)
    likely_twins = 2 * np.quantile([link.length for link in links], 0.4) + _STRIPES
    matches = ((link, match(edges[link.new], edges[link.old])) for link in links if link.length <= likely_twins)
    return [Slip(link.old, link.new, found.x, found.y) for link, found in matches if found.score > _ALIGNED]


def offsets(slips: list[Slip], count: int) -> Floats:
    """The offset (x, y) of each patch's picture from where its twins have it, on average."""
    found = np.zeros((count, 2), np.float32)
    family = np.arange(count)
    for slip in slips:
        found[slip.new] = found[slip.old] + (slip.x, slip.y)
        family[slip.new] = family[slip.old]
    for head in np.unique(family):
        found[family == head] -= found[family == head].mean(axis=0)
    return found


def unstretched(first: Patches, second: Patches, weights: Floats) -> Floats:
    """`first - second`, less what a slight shift and stretch explain: a browser snaps each picture to whole pixels."""
    across, down = (slope.reshape(len(first), -1) for slope in slopes((first + second) / 2))
    y, x = (np.repeat(place, 3) for place in np.mgrid[-1 : 1 : SIZE * 1j, -1 : 1 : SIZE * 1j].astype(np.float32))
    terms = np.stack([across, down, across * x, down * y], axis=1)
    weighted = terms * np.repeat(weights, 3)
    residuals = (first - second).reshape(len(first), -1, 1)
    factors = np.linalg.solve(weighted @ terms.mT + np.eye(4, dtype=np.float32), weighted @ residuals)
    return np.asarray(residuals - terms.mT @ factors.clip(-_SNAP, _SNAP), np.float32).reshape(first.shape)


def bend(slips: list[Slip], cells: Indices, places: Indices) -> Floats | None:
    """A smooth offset for each of `places` that explains most of the slips between `cells`, if they need one.

    It mends a pitch that is slightly off, and the perspective of a photograph of a screen.
    """
    low, high = places[cells].min(axis=0), places[cells].max(axis=0)
    y, x = ((places.clip(low - 1, high + 1) - (low + high) / 2) / (high - low + 1)).T
    terms = np.column_stack([x, y, x * y, x * x, y * y])
    if len(slips) < _SLIPS_PER_TERM * 2:
        return None
    terms = terms[:, : len(slips) // _SLIPS_PER_TERM]
    change = terms[cells[[slip.new for slip in slips]]] - terms[cells[[slip.old for slip in slips]]]
    moved = np.array([(slip.x, slip.y) for slip in slips])
    trusted = np.ones(len(slips), bool)
    for _ in range(3):  # A few slips join cells that are no twins.
        factors = np.linalg.lstsq(change[trusted], moved[trusted], rcond=0.05)[0]
        misfit = np.square(moved - change @ factors).sum(axis=1)
        trusted = misfit <= np.quantile(misfit, _TRUSTED)
    field = (terms - terms[cells].mean(axis=0)) @ factors
    before = np.square(moved).sum(axis=1)
    explained = misfit[trusted].sum() < before[trusted].sum() / 2 and np.median(misfit) < np.median(before)
    return field.astype(np.float32) if explained and np.abs(field[cells]).max() > _BENT else None
