"""Spots of a frame that look the same as another spot. Every tile has a twin, so a board is full of them."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from autoplayer.devices import Frame
from autoplayer.vision.discover.look import looks
from autoplayer.vision.patches import Floats, Indices, Mask, sample, shrunk

_SPOT = np.arange(-6, 7, 2, dtype=np.float32)  # Where a spot is sampled, each way from its corner.
_CONTEXT = np.arange(-10, 11, 2.5, dtype=np.float32)
_SMALL_TILE = np.linspace(-20, 20, 8, dtype=np.float32)
_SAME_TILE = 0.85
_CORNER_SPACING = 7
_FAINTEST_CORNER = 1e-4
_SAME_SPOT = 0.9  # The correlation of two spots that look the same.
_AS_ALIKE = 0.05
_MOST_COMPARED = 2000  # Spots are compared all with all in districts of this many, so time stays linear.


@dataclass(frozen=True)
class Echoes:
    """Pairs of spots that look the same."""

    picture: Frame
    """The frame as it was searched: shrunk and smoothed."""
    shrink: int
    here: Floats
    there: Floats
    """Places (x, y) in `picture`."""
    weight: Floats
    """Low for a look that many spots have (a wallpaper, the corner of any tile), and for a letter."""

    @property
    def steps(self) -> Floats:
        return self.there - self.here

    def only(self, chosen: Mask | Indices) -> "Echoes":
        return Echoes(self.picture, self.shrink, self.here[chosen], self.there[chosen], self.weight[chosen])

    def of_whole_pictures(self) -> "Echoes":
        """Those that agree as far out as a small tile reaches, which a letter in two words does not."""
        return self.only(_agreement(self.picture, self.here, self.there, _SMALL_TILE / self.shrink**0.5) > _SAME_TILE)


def find_echoes(frame: Frame, shrink: int) -> Echoes:
    picture = np.asarray(cv2.GaussianBlur(shrunk(frame, shrink), (0, 0), 1), np.uint8)
    pairs = [_pair_up(picture, district) for district in _districts(_corners(picture)) if len(district) > 1]
    table = np.concatenate([np.empty((0, 5), np.float32), *pairs])
    here, there = table[:, :2], table[:, 2:4]
    return Echoes(picture, shrink, here, there, table[:, 4] * _shared_context(picture, here, there))


def _shared_context(picture: Frame, here: Floats, there: Floats) -> Floats:
    """Near 1 where the surroundings agree too, as within a tile; little for one letter in two words."""
    return np.asarray(np.clip(_agreement(picture, here, there, _CONTEXT), 0.4, 1) ** 5, np.float32)


def _agreement(picture: Frame, here: Floats, there: Floats, steps: Floats) -> Floats:
    if not len(here):
        return np.empty(0, np.float32)
    first, second = (looks(sample(picture, ends, steps, steps)) for ends in (here, there))
    return np.asarray((first * second).sum(axis=1), np.float32)


def _corners(picture: Frame) -> Floats:
    """Each local peak of cornerness, however faint: a pale board must not lose out to black text beside it."""
    strength = np.asarray(cv2.cornerMinEigenVal(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 3), np.float32)
    strongest = cv2.dilate(strength, np.ones((_CORNER_SPACING, _CORNER_SPACING), np.uint8))
    peaks = ((strength >= strongest) & (strength > _FAINTEST_CORNER))[1:-1, 1:-1]
    y, x = np.array(np.divmod(np.flatnonzero(peaks), max(1, peaks.shape[1]))) + 1

    def nudge(before: Floats, after: Floats) -> Floats:
        return np.asarray((after - before) / (2 * (2 * strength[y, x] - before - after) + 1e-9), np.float32)

    across, down = nudge(strength[y, x - 1], strength[y, x + 1]), nudge(strength[y - 1, x], strength[y + 1, x])
    return np.column_stack([x + across, y + down]).astype(np.float32)


def _districts(corners: Floats) -> Iterator[Floats]:
    if len(corners) <= _MOST_COMPARED:
        yield corners
        return
    along_longer_side = corners[:, np.ptp(corners, axis=0).argmax()]
    for half in np.array_split(corners[np.argsort(along_longer_side, kind="stable")], 2):
        yield from _districts(half)


def _pair_up(picture: Frame, corners: Floats) -> Floats:
    """Each corner with the one that looks most like it, if they look the same, and one over their rivals."""
    spots = looks(sample(picture, corners, _SPOT, _SPOT))
    likeness = spots @ spots.T
    np.fill_diagonal(likeness, 0)
    each, best = np.arange(len(corners)), likeness.argmax(axis=1)
    counted_already = (best[best] == each) & (best < each)
    kept = (likeness[each, best] > _SAME_SPOT) & ~counted_already
    rivals = np.count_nonzero(likeness[kept] > likeness[each, best][kept, None] - _AS_ALIKE, axis=1)
    return np.column_stack([corners[kept], corners[best[kept]], 1 / rivals]).astype(np.float32)
