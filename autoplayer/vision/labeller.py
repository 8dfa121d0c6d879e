"""Telling which kind each cell of a game in play shows, plainly or under a highlight."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from autoplayer.devices import Frame
from autoplayer.game.board import Board, Cell
from autoplayer.vision.cells import SIZE, Indices, Mask
from autoplayer.vision.face import Face
from autoplayer.vision.features import FADED, FAINTEST_PICTURE, Features, colours_of, corners, detail, squared
from autoplayer.vision.match import Matcher
from autoplayer.vision.noise import Noise
from autoplayer.vision.tileset import Tileset

COVERED = -2
"""The label of a cell that shows neither a tile nor ground that has been seen."""

_LEAST_TOLERANCE = 6.0
_MIDDLE, _SAME_BLANK_LEVELS = np.s_[:, SIZE // 4 : -SIZE // 4, SIZE // 4 : -SIZE // 4], 4.0
_SAME_PICTURE, _TRACE, _AS_LIKE = 0.6, 0.45, 0.08  # Likenesses.
_OTHER_FACE_LEVELS, _VARIED_GROUND_LEVELS, _OPAQUE_SHARE = 8, 3, 0.15


class Labels(NamedTuple):
    """Each array starts with the axes of the cells."""

    kinds: Indices
    """The likeliest kind, or else COVERED. A tracker, which knows the ground, also gives EMPTY."""
    plain: Mask
    """The tile looks as it usually does, with no highlight."""
    fits: Mask
    """For each kind: the cell may be showing it, plain or highlighted."""
    traces: Mask
    """For each kind: something of it can still be made out, as under a link."""


class Look(NamedTuple):
    kind: int
    twins: Features
    """Tiles that look this way."""


class Labeller:
    """Has a template for each look. A kind has a second look when one of its tiles is unlike the others."""

    def __init__(self, looks: Sequence[Look], noise: Noise) -> None:
        self._looks, self._noise = looks, noise
        self._kinds = np.array([look.kind for look in looks])
        self.slots = int(self._kinds.max()) + 1
        self._owners = self._kinds[:, None] == np.arange(self.slots)
        cells, sizes = Features.joined([look.twins for look in looks]), [len(look.twins) for look in looks]
        tileset = Tileset.of_sets(cells, np.split(np.arange(len(cells)), np.cumsum(sizes)[:-1]), noise)
        self._templates, self._matcher = tileset.templates, Matcher(tileset)
        own = self._matcher.distances(cells)[np.arange(len(cells)), np.repeat(np.arange(len(looks)), sizes)]
        self._tolerance = max(_LEAST_TOLERANCE, noise.tolerance, 2.5 * float(np.quantile(own, 0.85)))
        self._details = detail(self._templates.colours)
        self._face = Face.of(self._templates, see_through=True)
        self._in_outline = (self._details < FAINTEST_PICTURE) & (self._face.outlined(cells).mean() > 0.8)

    @classmethod
    def learn(cls, crops: Frame, board: Board, doubtful: Collection[Cell], older: "Labeller | None") -> "Labeller":
        """From cells that are known to show `board`. Kinds that it lacks keep their `older` looks."""
        cells: defaultdict[int, list[Cell]] = defaultdict(list)
        for cell, kind in board.tiles().items():
            cells[kind].append(cell)
        sure = {kind: [cell for cell in own if cell not in doubtful] or own for kind, own in cells.items()}
        twins = {kind: Features.of(np.array([crops[cell] for cell in own], np.float32)) for kind, own in sure.items()}
        kept = [look for look in older._looks if look.kind not in sure] if older else []
        noise = _noise([*twins.values(), *(look.twins for look in kept)])
        looks = [Look(kind, own[_unlit(own, noise)]) for kind, own in twins.items()]
        labeller = cls([*looks, *kept], noise)
        every = [Look(kind, own[np.array([index])]) for kind, own in twins.items() for index in range(len(own))]
        fits = labeller.label(Features.joined(list(twins.values()))).fits
        unlike = [look for look, fit in zip(every, fits, strict=True) if not fit[look.kind]]
        return cls([*looks, *kept, *unlike], noise) if unlike else labeller

    def with_twins(self, crops: Frame, may_be_single: Mask) -> "Labeller | None":
        """With a new kind for each set of twins among the crops. None unless each is a picture and has a twin."""
        cells = Features.of(crops.astype(np.float32))
        singles = Tileset.of_sets(cells, list(np.arange(len(cells))[:, None]), self._noise)
        twins = Matcher(singles).distances(cells) < self._tolerance
        if (
            not (may_be_single | (twins.sum(axis=1) > 1)).all()
            or detail(cells.colours).min() < np.median(self._details) / 3
        ):
            return None
        looks = [Look(kind, cells[own]) for kind, own in enumerate(np.unique(twins, axis=0), self.slots)]
        return Labeller([*self._looks, *looks], self._noise)

    def label(self, cells: Features) -> Labels:
        far = self._matcher.distances(cells)
        if self._in_outline.any():  # A white page has the colour of a blank tile, but not its outline.
            far[np.ix_(~self._face.edged(cells), self._in_outline)] = np.inf
        details = detail(cells.colours)[:, None]
        pictured = self._details >= FAINTEST_PICTURE
        far[pictured & (details < FADED * self._details)] = np.inf
        nearest = far.min(axis=1, keepdims=True)
        plain = nearest[:, 0] < self._tolerance
        fits, alike = far < np.minimum(self._tolerance, 1.5 * nearest + 3), np.zeros_like(far)

        may_be_lit = pictured & np.isfinite(far) & ~plain[:, None]
        if (chosen := may_be_lit.any(axis=1)).any():
            alike[chosen] = self._matcher.likeness(cells[chosen]) * may_be_lit[chosen]
            fits |= alike > np.maximum(_SAME_PICTURE, alike.max(axis=1, keepdims=True) - _AS_LIKE)
        best = self._kinds[np.where(plain, far.argmin(axis=1), alike.argmax(axis=1))]
        kinds = np.where(fits.any(axis=1), best, COVERED)
        return Labels(kinds, plain, fits @ self._owners, (fits | (alike > _TRACE)) @ self._owners)

    def blank_middles(self, crops: Frame) -> Mask:
        """For each crop and kind: the kind is blank, and the crop's middle has its colour. Its rim may differ."""
        blank = self._details < FAINTEST_PICTURE
        same = np.zeros((len(crops), len(blank)), bool)
        if blank.any() and len(crops):
            middles = colours_of(crops[_MIDDLE].astype(np.float32))
            errors = squared(middles[:, None] - self._templates.colours[blank][_MIDDLE]).mean(axis=(2, 3))
            same[:, blank] = errors < _SAME_BLANK_LEVELS**2
        return np.asarray(same @ self._owners)

    def likeness(self, first: int, second: int) -> float:
        """Of two kinds: from 1 for the same shape down to about 0, as for a kind that was learned later."""
        return self._likeness.get((first, second), 0.0)

    @cached_property
    def _likeness(self) -> dict[tuple[int, int], float]:
        pairs = product(self._kinds.tolist(), repeat=2)
        alike = zip(pairs, self._matcher.likeness(self._templates).ravel().tolist(), strict=True)
        return dict(sorted(alike))  # Of a kind's several looks, the likest comes last and stays.

    def standing_out(self) -> list[int]:
        """Kinds that may be obstacles: the one face of another colour, or those that alone hide the ground."""
        faces = np.median(corners(self._templates.colours), axis=1)
        colours = np.linalg.norm(faces - np.median(faces, axis=0), axis=1)
        if len(colours) >= 3 and colours.max() >= 2 * np.sort(colours)[-2] + _OTHER_FACE_LEVELS:
            return [int(self._kinds[colours.argmax()])]
        ground = {kind: corners(twins.colours).std(axis=0).mean() for kind, twins in self._looks if len(twins) > 1}
        usual = np.median([*ground.values(), 0])
        return [kind for kind in ground if usual > _VARIED_GROUND_LEVELS and ground[kind] < _OPAQUE_SHARE * usual]


def _noise(kinds: Sequence[Features]) -> Noise:
    twins = [kind.colours for kind in kinds if len(kind) > 1]
    if not twins:
        return Noise()
    return Noise.between(np.concatenate([each[1:] for each in twins]), np.concatenate([each[:-1] for each in twins]))


def _unlit(twins: Features, noise: Noise) -> Mask:
    """The twins that show no highlight."""
    weights = 1 / (noise.anywhere + noise.behind)
    offsets = np.sqrt((squared(twins.colours - np.median(twins.colours, axis=0)) * weights).mean(axis=(1, 2)))
    return np.asarray(offsets <= 2 * np.median(offsets) + 1)
