"""The faces of one game's tiles as thumbnails, and how well a cell matches each.

Colour says that a tile is there, untouched. Shape (the edges of its picture) survives a highlight, a link drawn
across it and a change of background.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from autoplayer.devices import Frame
from autoplayer.game.board import Board, Cell

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

SIDE = 20
_RIM = 2  # A cell's rim changes with its neighbours' shadows and edges.
_LEAST_TOLERANCE_LEVELS = 9.0
_STEADY_LEVELS = 12.0  # A pixel that differs by more between twins is background, and counts for less.
_BLANK_EDGE_LEVELS = 5.0
_SPRITE_LEVELS, _SMALLEST_SPRITE, _SPRITE_NOISE = 30, 16, 10
_SAME_SHAPE = 0.62
_TRACE_OF_SHAPE = 0.45
_SHAPE_TIE = 0.08
_LEVELS_PER_SHAPE = 150  # When no face matches plainly, how far a better shape outweighs a better colour.


class Look(NamedTuple):
    kind: int
    twins: Frame
    """Thumbnails of tiles that look this way."""


class Faces:
    """A face for each look. A kind has a second look when one of its tiles is unlike the others."""

    def __init__(self, looks: Sequence[Look]) -> None:
        self._looks = looks
        self._kinds = np.array([look.kind for look in looks])
        self.slots = int(self._kinds.max()) + 1
        self._owners = (self._kinds[:, None] == np.arange(self.slots)).astype(np.float32)
        self._first = {look.kind: index for index, look in reversed(list(enumerate(looks)))}
        usual = [_without_highlighted(look.twins.astype(np.float32)) for look in looks]
        faces = np.stack([own.mean(axis=0) for own in usual])
        variance = np.stack([own.var(axis=0).mean(axis=-1, keepdims=True) for own in usual]).repeat(3, axis=-1)
        variance = np.maximum(variance, variance.mean(axis=0))
        steadiness = 1 / (1 + variance / _STEADY_LEVELS**2)
        self._weights: Floats = _inner(steadiness) / _inner(steadiness).sum(axis=1, keepdims=True)
        self._weighted = self._weights * _inner(faces)
        self._energy = (self._weighted * _inner(faces)).sum(axis=1)

        self._edges = _edges(faces)
        strength = np.abs(self._edges).reshape(len(looks), -1, 3).max(axis=2).repeat(3, axis=1)
        # Edges of the background, where the picture has none or its twins disagree, must not count against it.
        self._focus = (0.15 + strength / (strength + 3 * _BLANK_EDGE_LEVELS)) * _at_edges(steadiness) ** 0.5
        self._focus /= self._focus.sum(axis=1, keepdims=True)
        self._edge_energy = (self._focus * np.square(self._edges)).sum(axis=1)
        blank = np.square(self._edges).mean(axis=1) < _BLANK_EDGE_LEVELS**2
        self._contrast = _contrast(faces)
        corners = (_RIM + 1, SIDE - _RIM - 2)
        self._grounds = np.median(faces[:, corners][:, :, corners], axis=(1, 2))
        self._likeness = self._shapes(faces)
        self._sprites = _Sprites(faces, self._grounds)

        spreads = [spread for face, own in enumerate(usual) if len(own) > 1 for spread in self._distances(own)[:, face]]
        tolerance = max(_LEAST_TOLERANCE_LEVELS, 2.5 * float(np.percentile(spreads or [0], 90)))
        # However noisy the game, a patch of one colour must not pass for a tile with a picture.
        to_flat = np.diagonal(self._distances(np.broadcast_to(_face_colour(faces)[:, None, None], faces.shape)))
        self._tolerance = np.where(blank, tolerance, np.minimum(tolerance, 0.7 * to_flat))

    @classmethod
    def learn(cls, thumbnails: Frame, board: Board, doubtful: Collection[Cell], older: "Faces | None") -> "Faces":
        """From cells that are known to show `board`. Kinds that it lacks keep their `older` looks."""
        cells: defaultdict[int, list[Cell]] = defaultdict(list)
        for cell, kind in board.tiles().items():
            cells[kind].append(cell)
        sure = {kind: [cell for cell in own if cell not in doubtful] or own for kind, own in cells.items()}
        looks = [Look(kind, np.stack([thumbnails[cell] for cell in own])) for kind, own in sure.items()]
        kept = [look for look in older._looks if look.kind not in sure] if older else []
        faces = cls([*looks, *kept])
        known = [Look(look.kind, twin[None]) for look in looks for twin in look.twins]
        fits = faces.judge(np.concatenate([look.twins for look in known]))[2]
        unlike = [look for look, fit in zip(known, fits, strict=True) if not fit[look.kind]]
        return cls([*looks, *kept, *unlike]) if unlike else faces

    def likeness(self, first: int, second: int) -> float:
        """From 1 for the same shape down to about 0."""
        return float(self._likeness[self._first[first], self._first[second]])

    def standing_out(self) -> list[int]:
        """The kind, if there is just one, whose ground is of another colour than all the others share."""
        offsets = np.linalg.norm(self._grounds - np.median(self._grounds, axis=0), axis=1)
        if len(offsets) < 3 or offsets.max() < 2 * np.sort(offsets)[-2] + _STEADY_LEVELS:
            return []
        return [int(self._kinds[offsets.argmax()])]

    def judge(self, thumbnails: Frame) -> tuple[NDArray[np.int_], Mask, Mask, Mask]:
        """The fields of a View for these cells: kinds, plain, fits and traces."""
        cells = thumbnails.astype(np.float32)
        # A white window has the colour of a blank tile, but not its outline.
        possible = _contrast(cells)[:, None] >= 0.25 * self._contrast
        distances = np.where(possible, self._distances(cells), np.inf)
        shapes = np.where(possible, np.maximum(self._shapes(cells), self._sprites.kept(cells)), 0)

        near = distances < self._tolerance
        plain = np.asarray(near.any(axis=1))
        by_colour = near & (distances <= 1.5 * distances.min(axis=1, keepdims=True) + 3)
        by_shape = shapes > np.maximum(_SAME_SHAPE, shapes.max(axis=1, keepdims=True) - _SHAPE_TIE)
        fits = np.where(plain[:, None], by_colour, by_shape)
        cost = np.where(plain[:, None], distances, distances - _LEVELS_PER_SHAPE * shapes)
        kinds = np.where(fits.any(axis=1), self._kinds[np.where(fits, cost, np.inf).argmin(axis=1)], 0)
        traces = fits | (shapes > _TRACE_OF_SHAPE)
        return kinds, plain, fits @ self._owners > 0, traces @ self._owners > 0

    def _distances(self, cells: Floats) -> Floats:
        """The weighted root mean square difference of each cell from each face."""
        colours = _inner(cells)
        squares = np.square(colours) @ self._weights.T - 2 * colours @ self._weighted.T + self._energy
        distances: Floats = np.sqrt(np.maximum(squares, 0))
        return distances

    def _shapes(self, cells: Floats) -> Floats:
        """The weighted correlation of each cell's edges with each face's. Faint edges correlate with nothing."""
        edges, floor = _edges(cells), _BLANK_EDGE_LEVELS**2
        energies = (np.square(edges) @ self._focus.T + floor) * (self._edge_energy + floor)
        shapes: Floats = edges @ (self._focus * self._edges).T / np.sqrt(energies)
        return shapes


class _Sprites:
    """The inside of each picture. A highlight that turns a dark face bright reverses its outline, but spares this."""

    def __init__(self, faces: Floats, grounds: Floats) -> None:
        own = (np.abs(faces - grounds[:, None, None]).max(axis=-1) > _SPRITE_LEVELS).astype(np.uint8)
        own &= np.pad(np.ones((SIDE - 4 * _RIM,) * 2, np.uint8), 2 * _RIM)  # The rim may be the backdrop itself.
        inside = np.stack([cv2.erode(mask, np.ones((3, 3), np.uint8)) for mask in own]).astype(np.float32)
        area = inside.sum(axis=(1, 2))[:, None, None]
        weights = (inside / np.maximum(area, 1))[..., None].repeat(3, axis=-1)
        spread = (weights * np.square(faces - (weights * faces).sum(axis=(1, 2), keepdims=True))).sum(axis=(1, 2, 3))
        self._spread = np.where((area.ravel() >= _SMALLEST_SPRITE) & (spread > 3 * _STEADY_LEVELS**2), spread, 1e-3)
        self._weights, self._weighted = (each.reshape(len(faces), -1) for each in (weights, weights * faces))
        self._energy = (self._weighted * faces.reshape(len(faces), -1)).sum(axis=1) + _SPRITE_NOISE

    def kept(self, cells: Floats) -> Floats:
        """How much of the variation inside each picture each cell has: 1 for all, and 0 or less for a flat patch."""
        colours = cells.reshape(len(cells), -1)
        squares = np.square(colours) @ self._weights.T - 2 * colours @ self._weighted.T + self._energy
        return np.asarray(1 - 2 * squares / self._spread, np.float32)


def _face_colour(thumbnails: Floats) -> Floats:
    colour: Floats = np.median(thumbnails[..., _RIM:-_RIM, _RIM:-_RIM, :], axis=(-3, -2)).astype(np.float32)
    return colour


def _without_highlighted(twins: Floats) -> Floats:
    offsets = np.sqrt(np.square(_inner(twins - np.median(twins, axis=0).astype(np.float32))).mean(axis=1))
    usual: Floats = twins[offsets <= 2 * np.median(offsets) + 3]
    return usual


def _inner(cells: Floats) -> Floats:
    return cells[:, _RIM:-_RIM, _RIM:-_RIM].reshape(len(cells), -1)


def _contrast(cells: Floats) -> Floats:
    contrast: Floats = cells.reshape(len(cells), -1, 3).std(axis=1).max(axis=1)
    return contrast


def _edges(cells: Floats) -> Floats:
    """The step in colour across each pixel: all those downward, then all those to the right."""
    inner = cells[:, _RIM + 1 : -_RIM - 1, _RIM + 1 : -_RIM - 1]
    steps = (inner[:, 2:] - inner[:, :-2], inner[:, :, 2:] - inner[:, :, :-2])
    return np.hstack([step.reshape(len(cells), -1) for step in steps])


def _at_edges(cells: Floats) -> Floats:
    """The pixels across which `_edges` steps, in its order."""
    inner = cells[:, _RIM + 1 : -_RIM - 1, _RIM + 1 : -_RIM - 1]
    return np.hstack([middle.reshape(len(cells), -1) for middle in (inner[:, 1:-1], inner[:, :, 1:-1])])
