"""Why a read may be wrong: a small margin to a cell's second label, or counts that no deal has."""

from collections import Counter

import numpy as np

from autoplayer.game.board import EMPTY
from autoplayer.game.rules import Groups
from autoplayer.language import marked
from autoplayer.vision.cells import Floats, Indices, Mask
from autoplayer.vision.deal import has_flowers, is_two_kinds
from autoplayer.vision.known import KnownTiles
from autoplayer.vision.occupancy import Occupancy

_SURE_MARGIN = 1.0


def doubts(values: Indices, margins: Floats, occupancy: Occupancy, known: KnownTiles | None) -> dict[str, Mask]:
    """The cells that each reason puts in doubt. `margins` are those of the choice of each cell's kind, or of none."""
    found, tiles = occupancy.found, values > EMPTY
    labels, counts = found.clusters.labels, Counter(values[tiles].tolist())
    # Sets that were joined need no doubt on whether they are one.
    rejoined = np.isin(values, [kind for kind in counts if np.ptp(labels[values == kind])])
    alike = tiles & ~rejoined & (found.clusters.margins < _SURE_MARGIN)
    if found.noise.see_through and not known:  # A mask can forgive the one part in which two sprites differ.
        alike |= np.isin(values, [kind for kind in counts if is_two_kinds(counts[kind], Counter(counts.values()))])
    unsure = margins < _SURE_MARGIN
    holes = occupancy.within & (values == EMPTY)
    if found.noise.see_through and not known and set(counts.values()) == {holes.sum()}:
        unsure |= holes  # Just one kind is missing from a full deal, and a thin sprite can pass for scenery.
    covered = (values == EMPTY) & occupancy.covered[labels]
    odd = np.isin(values, _odd_kinds(counts, known.groups if known else ()))
    return {
        marked("some tiles are too alike to tell whether they show the same picture"): alike,
        marked("some cells could be tiles or background"): unsure,
        marked("some cells are covered, or hold something that is no tile"): covered,
        marked("some pictures have an odd count: a tile is hidden, or they belong in a group"): odd,
    }


def _odd_kinds(counts: Counter[int], groups: Groups) -> list[int]:
    matching = [*groups, *((kind,) for kind in counts if not any(kind in group for group in groups))]
    sizes = [sum(counts[kind] for kind in group) for group in matching]
    if has_flowers(filter(None, sizes)):
        return []
    return [kind for group, size in zip(matching, sizes, strict=True) if size % 2 for kind in group]
