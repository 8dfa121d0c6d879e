"""The first cells known to be tiles: they hold a picture, and another cell holds the same."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from autoplayer.vision.discover.linkage import groups, spanning_links
from autoplayer.vision.discover.look import likeness
from autoplayer.vision.discover.sheet import Sheet
from autoplayer.vision.patches import Floats, Indices, Mask

_FAINTEST_PICTURE = 3
_TWINS = 0.85
_FEWEST_SAMPLES, _MOST_SAMPLES = 6, 48
_REPEATS_BY_CHANCE = 4


class Seeds(NamedTuple):
    cells: Indices
    samples: Indices
    """A few of each picture, so that a common one has no more say than a rare one."""
    wallpaper: Mask
    """Cells that have twins only because the background repeats."""


def find_seeds(sheet: Sheet) -> Seeds | None:
    cells = np.flatnonzero(sheet.detail > _FAINTEST_PICTURE)
    if len(cells) < 2:
        return None
    unlike = 1 - likeness(sheet.patches[cells])
    np.fill_diagonal(unlike, 2)
    twins = _twins(unlike)
    repeating = _repeating(sheet, cells, twins)
    wallpaper = sheet.mask(cells[repeating])
    kept = twins[:, ~repeating].any(axis=1) & ~repeating
    cells, twins, closeness = cells[kept], twins[kept][:, kept], 1 - unlike[kept].min(axis=1, initial=2) / (1 - _TWINS)
    if len(cells) < 2:
        return None
    earlier_twins = np.tril(twins).sum(axis=1)
    crowds = _crowds(sheet, cells, twins)
    # The parts of a window repeat along a line; a deal scatters twins both ways.
    scattered = (twins & (sheet.places[cells, None] != sheet.places[cells]).all(axis=2)).any(axis=1)
    ours = crowds == np.bincount(crowds, (earlier_twins < 2) * (scattered + 0.2) * closeness**3).argmax()
    typical = ours & scattered if (ours & scattered).sum() >= _FEWEST_SAMPLES else ours
    samples = cells[typical & (np.tril(twins)[:, typical].sum(axis=1) < 2)]
    samples = samples[sheet.detail[samples] >= np.quantile(sheet.detail[samples], 0.75) / 3]
    return Seeds(cells[ours], samples[:: 1 + len(samples) // _MOST_SAMPLES], wallpaper)


def _twins(unlike: Floats) -> Mask:
    """Pairs that are alike, and nearly as alike as the best pair of either: a bold border makes all tiles alike."""
    nearly_best = np.minimum(3 * unlike.min(axis=1) + 0.02, 1 - _TWINS)
    return np.asarray(unlike < np.maximum.outer(nearly_best, nearly_best))


def _repeating(sheet: Sheet, cells: Indices, twins: Mask) -> Mask:
    """The cells that look like part of a three-by-three block that shows twice, as no shuffled deal does."""
    index = np.full((sheet.lattice.rows + 2, sheet.lattice.cols + 2), -1)
    rows, cols = sheet.places[cells].T + 1
    index[rows, cols] = np.arange(len(cells))
    padded = np.pad(twins, (0, 1))
    first, second = np.nonzero(np.triu(twins))
    for down, across in product((-1, 0, 1), repeat=2):
        neighbour = index[rows + down, cols + across]
        still = padded[neighbour[first], neighbour[second]]
        first, second = first[still], second[still]
    if len(first) <= _REPEATS_BY_CHANCE:
        return np.zeros(len(cells), bool)
    centres = np.union1d(first, second)
    blocks = [index[rows[centres] + down, cols[centres] + across] for down, across in product((-1, 0, 1), repeat=2)]
    return np.asarray(twins[np.unique(blocks)].any(axis=0))


def _crowds(sheet: Sheet, cells: Indices, twins: Mask) -> Indices:
    """Labels that join cells which touch or are twins."""
    if sheet.all_board:
        return np.zeros(len(cells), np.intp)
    _, islands = cv2.connectedComponents(sheet.mask(cells).astype(np.uint8).reshape(-1, sheet.lattice.cols))
    island = islands.ravel()[cells]
    together = (island[:, None] == island) | twins
    return groups(spanning_links((~together).astype(np.float32)), 0)
